"""Finds the results of a sum's node that land on a cell, in a real run."""

from bisect import insort
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from dtypespec.commands.audit.arguments import site_pieces
from dtypespec.commands.audit.tensors import NodeOperand
from dtypespec.commands.audit.walk import Site
from dtypespec.commands.diff.cells import CellPair, Witness
from dtypespec.commands.diff.inclusion import relation
from dtypespec.commands.diff.normal_forms import shared
from dtypespec.commands.diff.sums import sum_parts, verdicts
from dtypespec.commands.diff.values import Values
from dtypespec.commands.models.kernels import lane_key
from dtypespec.exact.sums import default_bits
from dtypespec.ir.rule import Sum
from dtypespec.numerics.classes import EMPTY, FINITE
from dtypespec.numerics.runs import Key
from dtypespec.runtimes.arrays import Array

_BUDGET = 1 << 12  # terms that are evaluated exactly, for each cell, each time that a node runs


class SumHits(NamedTuple):
    """Counts lists, each of which may have several results."""

    reached: int
    unexamined: int
    first: tuple[int, tuple[int, ...], Witness] | None  # its place, its index and its results


def sum_hits(site: Site, inputs: Sequence[Array | None]) -> Iterator[tuple[CellPair, SumHits]]:
    (a, b), structure = site.rules, site.structure
    assert isinstance(a, Sum)
    assert isinstance(b, Sum)
    dtypes = {name: shared(a.dtypes[name]) for name in a.op.inputs}
    present = {name: Values(dtype, 0) for name, dtype in dtypes.items()}
    shape, pieces = site_pieces(site, inputs)
    likeliest, total, lacks_terms = list[tuple[bool, int, Key]](), 0, False
    for piece, given in pieces:
        operands = {name: NodeOperand(bits, dtypes[name]) for name, bits in given.items()}
        length = given[a.op.inputs[0]].shape[-1]
        for name, own in present.items():
            found = operands[name].present if name in given else Values.just(own.dtype, default_bits(a, name))
            present[name] = own.join(found)
        lacks_terms |= not length
        sources = dict(zip(a.op.inputs, structure.steps[len(site.earlier)].inputs, strict=True))
        masks = {sources[name]: ~x.among(Values.of(x.dtype, FINITE)) for name, x in operands.items()}
        is_special = structure.touches(piece, masks)
        each = piece.shape[2] if structure.gives in ("each", "running") else 1
        is_plain, few = ~np.asarray(is_special.reshape(-1, each).any(-1)), _BUDGET // max(length, 1) + 1
        total += len(is_plain)
        for at in np.argsort(is_plain, kind="stable")[:few].tolist():
            rank = bool(is_plain[at] and length), int(piece.places()[at * each])
            if len(likeliest) < few or rank < likeliest[-1][:2]:
                single, _ = structure.single(
                    piece._replace(arrays={sources[x]: given[x] for x in given}), at * each
                )
                insort(
                    likeliest, (*rank, lane_key(a, {name: single.arrays[sources[name]] for name in given}))
                )
                del likeliest[few:]
    lead, *others = present.values()
    parts = (
        sum_parts(a, b, [lead._replace(mask=lead.mask | EMPTY * lacks_terms), *others], with_open=True)
        if total
        else []
    )
    for cell in site.cells:
        tried = sorted(each[1:] for each in likeliest) if cell.of_sum in parts else []
        hits = [(place, example) for place, key in tried for example in islice(_examples(a, b, cell, key), 1)]
        first = hits and (hits[0][0], tuple(map(int, np.unravel_index(hits[0][0], shape))), hits[0][1])
        yield cell, SumHits(len(hits), total - len(tried) if tried else 0, first or None)


def _examples(a: Sum, b: Sum, cell: CellPair, key: Key) -> Iterator[Witness]:
    for inputs, first, second in verdicts(a, b, key):
        is_notable = relation(first.allowed, second.allowed) or first.allowed.open
        if cell.of_sum and cell.of_sum.holds(first, second) and is_notable:
            yield Witness(inputs, first.allowed, second.allowed)
