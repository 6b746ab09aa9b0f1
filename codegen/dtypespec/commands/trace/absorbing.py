"""Tells the infinities that a model means, such as a mask's, from those that spoil its results.

An overflow does no harm if the model gives the same with the exact value in its place. A true infinity, such
as the logarithm of 0, does none if it gives the same with the largest finite value.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from typing import NamedTuple

import ml_dtypes
import numpy as np
from onnx import NodeProto

from dtypespec.commands.models.nodes import SHAPES
from dtypespec.commands.trace.calls import Call, Tensors, computes, kind_of, reads
from dtypespec.commands.trace.evidence import first_of, standard_row
from dtypespec.commands.trace.numbers import (
    classes,
    half_precision,
    infinities,
    is_float,
    is_number,
    nans,
    numbers,
    typical,
)
from dtypespec.commands.trace.reach import Reach
from dtypespec.commands.trace.seen import Event
from dtypespec.commands.trace.sides import Side, SideFailed, by_reference, simulated
from dtypespec.commands.trace.unbounded import Unbounded, in_float64, widened
from dtypespec.runtimes.arrays import Array

_DEEPEST = 32  # nodes in a row. No mask goes as far, and the work stays in step with the model.


class _Followed(NamedTuple):
    elements: Array  # the infinite ones that come from the event, and the tiny ones that those led to
    infinite: Array  # the tensor with them, though a runtime with extra precision may have lost them
    finite: Array  # and with finite values there
    depth: int


def absorbing_nodes(
    event: Event, nodes: Sequence[NodeProto], readers: Mapping[str, list[int]], reach: Reach
) -> set[str]:
    """The numbers of the nodes that the infinities pass through, or none if they do harm or are never used.

    `readers` has places in `nodes`.
    """
    seen, passed = event.seen, set[str]()
    if any(one.name == seen.tensor for one in seen.side.calls.model.proto.graph.output):
        return passed
    for first, unbounded in _stand_ins(event):
        if not (passed := _follow(seen.side, {seen.tensor: first}, unbounded, nodes, readers, reach)):
            break
    return passed


def _stand_ins(event: Event) -> Iterator[tuple[_Followed, Unbounded | None]]:
    """The values to try in place of the infinities. Those of an overflow are followed in float64."""
    seen, elements = event.seen, event.elements
    unbounded = Unbounded(seen.side)
    exact = unbounded.tensor(seen.tensor)
    assert exact is not None
    beyond = elements & ~np.isfinite(exact)
    row = standard_row(seen, first_of(beyond)) if np.array_equal(beyond, elements) else None
    if row and "overflow" not in row.row:
        yield _Followed(elements, seen.result, np.where(elements, _held(seen.result), seen.result), 0), None
        return
    # We cannot tell which is the larger of two values that overflow float64 too, so we try both orders.
    shares = np.linspace(0.6, 1, exact.size).reshape(exact.shape)
    for share in (shares, np.flip(shares))[: 1 + bool(beyond.any())]:
        finite = np.where(beyond, _held(widened(seen.result)) * share, exact)
        yield _Followed(elements, widened(seen.result), finite, 0), unbounded


def _follow(
    side: Side,
    followed: dict[str, _Followed],
    unbounded: Unbounded | None,
    nodes: Sequence[NodeProto],
    readers: Mapping[str, list[int]],
    reach: Reach,
) -> set[str]:
    outputs = {one.name for one in side.calls.model.proto.graph.output}
    pending, done, is_used = [at for name in followed for at in readers.get(name, ())], -1, False
    passed = set[str]()
    while pending:
        if (number := heappop(pending)) == done or kind_of(node := nodes[number]) in SHAPES:
            continue
        done, given = number, {at: followed[x] for at, x in enumerate(reads(node)) if x in followed}
        depth = 1 + max(one.depth for one in given.values())
        if any(infinities(one.infinite).any() for one in given.values()):
            passed.add(node.doc_string)
        is_used |= computes(node, side.calls.model.opset)
        for output, name in ((at, name) for at, name in enumerate(node.output) if name):
            result = side.tensor(name)
            if result is None or not (found := _both_ways(side, node, output, result, given, unbounded)):
                return set()
            actual, other, touched = found
            differs, tiny = _compared(actual, other, result.dtype, is_exact=unbounded is not None)
            if np.any(differs & ~tiny & ~infinities(actual) & reach.of(name)):
                return set()
            kept = (differs | touched) & infinities(actual)
            if kept.any() and (name in outputs or depth > _DEEPEST):
                return set()
            # A later node may magnify a tiny error, as when a norm multiplies by a reciprocal.
            if np.any(kept := kept | (tiny & (depth <= _DEEPEST))):
                own = widened(result) if unbounded else result
                both = np.where(kept, actual, own), np.where(kept, _held(other), own)
                followed[name] = _Followed(kept, *both, depth)
                for later in readers.get(name, ()):
                    heappush(pending, later)
    return passed if is_used else set()


def _compared(
    actual: Array, other: Array, dtype: np.dtype[np.generic], is_exact: bool
) -> tuple[Array, Array]:
    """Where they differ, and where that is too little to count in such a tensor."""
    is_finite = classes(actual) == 0
    if not (is_exact and is_float(actual)):
        differs = (classes(actual) != classes(other)) | (is_finite & (numbers(actual) != numbers(other)))
        return differs, np.array(False)
    a, b, share = actual.astype(np.float64), other.astype(np.float64), half_precision(dtype)
    is_finite &= classes(other) == 0
    error = np.where(is_finite & (actual.astype(dtype) != other.astype(dtype)), np.abs(a - b), 0)
    is_off = error > share * np.maximum(np.abs(a), np.abs(b))
    slight = max(float(ml_dtypes.finfo(dtype).smallest_normal), share * typical(np.abs(a)))
    return is_off | (classes(actual) != classes(other)), is_off & (error <= slight)


def _held(x: Array) -> Array:
    """Within the finite range."""
    most = float(ml_dtypes.finfo(x.dtype).max)
    return np.asarray(np.clip(numbers(x), -most, most)).astype(x.dtype)


def _both_ways(
    side: Side,
    node: NodeProto,
    output: int,
    result: Array,
    given: Mapping[int, _Followed],
    unbounded: Unbounded | None,
) -> tuple[Array, Array, Array] | None:
    """An output with the infinities and without, by the same kernels, and the elements that they go into."""
    calls, nowhere, own = side.calls, np.array(False), side.inputs(node)
    call, is_moved = calls.of(node, own, output, result), not computes(node, calls.model.opset)
    touched = np.array(not is_moved)

    def run(inputs: Tensors) -> Array | None:
        if unbounded:
            return in_float64(calls, node, output, inputs, result, touched)
        if isinstance(call, Call):
            return simulated(call, side.rules(call), inputs)
        return (partial(by_reference, calls) if is_moved else side.alone)(node, inputs)[output]

    if isinstance(call, Call) and call.detects(node):
        return (widened(result) if unbounded else result,) * 2 + (nowhere,)
    plain = [widened(x) if unbounded and x is not None else x for x in own]
    inputs = [given[at].infinite if at in given else x for at, x in enumerate(plain)]
    # Another overflow that the node reads is undone too, or the two might each excuse the other.
    others = [unbounded.tensor(name) for name in reads(node)] if unbounded else plain
    changed = [given[at].finite if at in given else x for at, x in enumerate(others)]
    with suppress(SideFailed, ValueError):
        if isinstance(call, Call):
            touched = call.structure.touched(own, {at: one.elements for at, one in given.items()})
        if not (isinstance(actual := run(inputs), np.ndarray) and is_number(actual)):
            return None
        lists, x, y = isinstance(call, Call) and call.rules[0].op.lists, inputs[0], changed[0]
        if lists and lists.skips and x is not None and y is not None and not nans(actual).any():
            # A mask may hold the lowest finite value too, and an infinity lies below that.
            changed[0] = np.where(numbers(y) <= -float(ml_dtypes.finfo(y.dtype).max) / 2, x, y)
        if not (isinstance(other := run(changed), np.ndarray) and actual.shape == other.shape):
            return None
        if not isinstance(call, Call):
            return actual, other, touched
        return actual, np.where(touched, other, actual), nowhere if call.selects else touched
    return None
