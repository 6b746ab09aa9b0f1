"""Tells the infinities that a model means, such as a mask's, from those that spoil its results.

An infinity does no harm if the model gives the same with the largest finite value in its place.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from typing import NamedTuple

import ml_dtypes
import numpy as np
from onnx import NodeProto

from dtypespec.commands.models.nodes import SHAPES
from dtypespec.commands.trace.calls import Call, computes, kind_of, reads
from dtypespec.commands.trace.numbers import classes, infinities, is_number, nans, numbers
from dtypespec.commands.trace.reach import Reach
from dtypespec.commands.trace.seen import Event
from dtypespec.commands.trace.sides import Side, SideFailed, by_reference, simulated
from dtypespec.runtimes.arrays import Array

_DEEPEST = 32  # nodes in a row. No mask goes as far, and the work stays in step with the model.


class _Followed(NamedTuple):
    elements: Array  # the infinite ones that come from the event
    finite: Array  # the tensor with finite values there
    depth: int


def is_absorbed(
    event: Event, nodes: Sequence[NodeProto], readers: Mapping[str, list[int]], reach: Reach
) -> bool:
    """Follows the infinities until no tensor holds one of them. `readers` has places in `nodes`."""
    side, made, first = event.seen.side, event.seen.result, event.seen.tensor
    outputs = {one.name for one in side.calls.model.proto.graph.output}
    followed = {first: _Followed(event.elements, np.where(event.elements, _held(made), made), 0)}
    pending, done, is_used = [] if first in outputs else list(readers.get(first, ())), -1, False
    while pending:
        if (number := heappop(pending)) == done or kind_of(node := nodes[number]) in SHAPES:
            continue
        done, given = number, {at: followed[x] for at, x in enumerate(reads(node)) if x in followed}
        depth = 1 + max(one.depth for one in given.values())
        is_used |= computes(node, side.calls.model.opset)
        for output, name in ((at, name) for at, name in enumerate(node.output) if name):
            result = side.tensor(name)
            if result is None or not (found := _both_ways(side, node, output, result, given)):
                return False
            actual, other, touched = found
            is_finite = classes(actual) == 0
            differs = (classes(actual) != classes(other)) | (is_finite & (numbers(actual) != numbers(other)))
            if np.any(differs & ~infinities(actual) & reach.of(name)):
                return False
            if np.any(kept := (differs | touched) & infinities(actual)):
                if name in outputs or depth > _DEEPEST:
                    return False
                followed[name] = _Followed(kept, np.where(kept, _held(other), result), depth)
                for later in readers.get(name, ()):
                    heappush(pending, later)
    return is_used


def _held(x: Array) -> Array:
    """Within the finite range."""
    most = float(ml_dtypes.finfo(x.dtype).max)
    return np.asarray(np.clip(numbers(x), -most, most)).astype(x.dtype)


def _both_ways(
    side: Side, node: NodeProto, output: int, result: Array, given: Mapping[int, _Followed]
) -> tuple[Array, Array, Array] | None:
    """An output with the infinities and without, by the same kernels, and the elements that they go into."""
    calls, inputs, nowhere = side.calls, side.inputs(node), np.array(False)
    changed = [given[at].finite if at in given else x for at, x in enumerate(inputs)]
    with suppress(SideFailed, ValueError):
        if not isinstance(call := calls.of(node, inputs, output, result), Call):
            is_moved = not computes(node, calls.model.opset)
            actual = result if is_moved else side.alone(node, inputs)[output]
            other = (by_reference(calls, node, changed) if is_moved else side.alone(node, changed))[output]
            if isinstance(actual, np.ndarray) and isinstance(other, np.ndarray) and is_number(actual):
                return (actual, other, np.array(not is_moved)) if actual.shape == other.shape else None
            return None
        if call.detects(node):
            return result, result, nowhere
        lists, x, y = call.rules[0].op.lists, inputs[0], changed[0]
        if lists and lists.skips and x is not None and y is not None and not nans(result).any():
            # A mask may hold the lowest finite value too, and an overflow lies below that.
            changed[0] = np.where(numbers(y) <= -float(ml_dtypes.finfo(y.dtype).max) / 2, x, y)
        marked = {at: one.elements for at, one in given.items()}
        touched = nowhere if call.selects else call.structure.touched(inputs, marked)
        return simulated(call, side.rules(call), inputs), simulated(call, side.rules(call), changed), touched
    return None
