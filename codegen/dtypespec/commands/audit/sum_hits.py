"""Finds the results of a sum's node that land on a cell, in a real run."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import prod
from typing import Any, NamedTuple

import numpy as np

from dtypespec.commands.audit.tensors import NodeOperand, bits_in
from dtypespec.commands.audit.walk import Site
from dtypespec.commands.diff.cells import CellPair, Witness
from dtypespec.commands.diff.inclusion import relation
from dtypespec.commands.diff.normal_forms import shared
from dtypespec.commands.diff.sums import sum_parts, verdicts
from dtypespec.commands.diff.values import Values
from dtypespec.commands.models import nodes
from dtypespec.ir.rule import Sum
from dtypespec.numerics.classes import EMPTY, FINITE
from dtypespec.numerics.runs import Key, runs_of
from dtypespec.runtimes.arrays import Array
from dtypespec.runtimes.base import bits_type

_BUDGET = 1 << 12  # terms that are evaluated exactly, for each cell, each time that a node runs
_FIRST_SOFTMAX = 13  # the opset before which such an op took all the later axes too


class SumHits(NamedTuple):
    """Counts lists, each of which may have several results."""

    reached: int
    unexamined: int
    first: tuple[int, tuple[int, ...], Witness] | None  # its place, its index and its results


def sum_hits(site: Site, opset: int, inputs: Sequence[Any]) -> Iterator[tuple[CellPair, SumHits]]:
    a, b = site.rules
    assert isinstance(a, Sum)
    assert isinstance(b, Sum)
    shape, columns = _lists(a, nodes.attributes(site.node, opset), opset, inputs, site.fixed)
    length, dtypes = columns[0].shape[-1], list(map(shared, a.inputs))
    operands = [NodeOperand(bits, dtype) for bits, dtype in zip(columns, dtypes, strict=False)]
    present = [operand.present for operand in operands]
    present += (Values.just(dtypes[at], site.fixed[at]) for at in range(len(present), len(dtypes)))
    if not length:
        present[0] = present[0]._replace(mask=EMPTY)
    parts = sum_parts(a, b, present, with_open=True)
    is_finite = np.ones(shape, bool)
    for operand in operands:
        is_finite &= operand.among(Values.of(operand.dtype, FINITE)).all(axis=-1)
    order = np.argsort(is_finite.ravel(), kind="stable")  # the special ones are the likeliest

    def key_at(place: int) -> Key:
        index = np.unravel_index(place, shape)
        return tuple(runs_of(np.broadcast_to(x, (*shape, x.shape[-1]))[index].tolist()) for x in columns)

    for cell in site.cells:
        places = order if cell.of_sum in parts else order[:0]
        few = np.sort(places[: _BUDGET // max(length, 1) + 1]).tolist()
        found = [
            (place, example) for place in few for example in islice(_examples(a, b, cell, key_at(place)), 1)
        ]
        first = found and (found[0][0], tuple(map(int, np.unravel_index(found[0][0], shape))), found[0][1])
        yield cell, SumHits(len(found), len(places) - len(few), first or None)


def _examples(a: Sum, b: Sum, cell: CellPair, key: Key) -> Iterator[Witness]:
    for inputs, first, second in verdicts(a, b, key):
        is_notable = relation(first.allowed, second.allowed) or first.allowed.open
        if cell.of_sum and cell.of_sum.holds(first, second) and is_notable:
            yield Witness(inputs, first.allowed, second.allowed)


def _lists(
    rule: Sum, attrs: Mapping[str, Any], opset: int, inputs: Sequence[Any], fixed: Mapping[int, int]
) -> tuple[tuple[int, ...], list[Array]]:
    """The shape in which the lists lie, and each input with its lists along a last axis."""
    bits = [
        np.array(fixed[at], bits_type(dtype)) if at in fixed else bits_in(inputs[at], shared(dtype))
        for at, dtype in enumerate(rule.inputs[: len(rule.lists.names)])
    ]
    if rule.lists.gives == "matrix":
        x, y, *zeros = bits
        x, y = (
            np.atleast_2d(x)[..., :, None, :],
            (y[:, None] if y.ndim == 1 else y).swapaxes(-1, -2)[..., None, :, :],
        )
        bits = [
            x,
            y,
            *(z.reshape(*z.shape[:-2], *((-1, 1, 1), (1, -1, 1))[at]) for at, z in enumerate(zeros)),
        ]
    else:
        axes = nodes.reduced_axes(attrs, inputs) if len(bits) == 1 else [-1]
        if rule.lists.gives == "each" and opset < _FIRST_SOFTMAX:
            axes = list(range(axes[0] % bits[0].ndim, bits[0].ndim))
        moved = [np.moveaxis(x, axes, range(-len(axes), 0)) for x in bits]
        kept = moved[0].ndim - len(axes)
        bits = [x.reshape(*x.shape[:kept], prod(x.shape[kept:])) for x in moved]
    return np.broadcast_shapes(*(x.shape[:-1] for x in bits)), bits
