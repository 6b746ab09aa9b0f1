"""Tells the infinities that a model means, such as a mask's, from those that spoil its results.

An infinity does no harm if the model gives the same with the largest finite value in its place.
"""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush

import ml_dtypes
import numpy as np
from onnx import NodeProto

from dtypespec.commands.models.nodes import SHAPES
from dtypespec.commands.trace.calls import Call, Tensors, kind_of, moved_inputs, reads
from dtypespec.commands.trace.numbers import classes, infinities, nans, numbers
from dtypespec.commands.trace.reach import Reach
from dtypespec.commands.trace.seen import Event
from dtypespec.commands.trace.sides import Side, SideFailed, by_reference, simulated
from dtypespec.runtimes.arrays import Array


def is_absorbed(
    event: Event, nodes: Sequence[NodeProto], readers: Mapping[str, list[int]], reach: Reach
) -> bool:
    """Follows the infinities until no tensor holds one of them. `readers` has places in `nodes`."""
    side, made = event.seen.side, event.seen.result
    outputs = {one.name for one in side.calls.model.proto.graph.output}
    finite = {event.seen.tensor: np.where(event.elements, _largest(made), made)}
    pending, done, is_used = list(readers.get(event.seen.tensor, ())), -1, False
    heapify(pending)
    while pending and outputs.isdisjoint(finite):
        if (number := heappop(pending)) == done or kind_of(node := nodes[number]) in SHAPES:
            continue
        done = number
        for output, name in enumerate(node.output):
            if not name:
                continue
            if number >= side.ran or (both := _both_ways(side, node, output, finite)) is None:
                return False
            (actual, other), is_used = both, is_used or moved_inputs(node, side.calls.model.opset) is None
            differs = (classes(actual) != classes(other)) | (
                (numbers(actual) != numbers(other)) & (classes(actual) == 0)
            )
            if np.any(differs & ~infinities(actual) & reach.of(name)):
                return False
            if np.any(kept := differs & infinities(actual)):
                finite[name] = np.where(kept, other, side.values[name])  # type: ignore[arg-type]
                for later in readers.get(name, ()):
                    heappush(pending, later)
    return is_used and outputs.isdisjoint(finite)


def _largest(x: Array) -> Array:
    return np.asarray(np.where(np.signbit(x), -1.0, 1.0) * float(ml_dtypes.finfo(x.dtype).max)).astype(
        x.dtype
    )


def _both_ways(
    side: Side, node: NodeProto, output: int, finite: Mapping[str, Array]
) -> tuple[Array, Array] | None:
    """One output with the infinities and without them, by the same kernels. None if we cannot tell."""
    calls, inputs, result = side.calls, side.inputs(node), side.tensor(node.output[output])
    changed: Tensors = [finite.get(name, x) for name, x in zip(reads(node), inputs, strict=True)]
    if result is None:
        return None
    try:
        if moved_inputs(node, calls.model.opset) is not None:
            moved = by_reference(calls, node, changed)[output]
            return None if moved is None or moved.shape != result.shape else (result, moved)
        if not isinstance(call := calls.of(node, inputs, output, result), Call):
            return None
        if call.detects(node):
            return result, result
        lists, (x, *_), (y, *rest) = call.rules[0].op.lists, inputs, changed
        if lists and lists.skips and x is not None and y is not None and not nans(result).any():
            # A mask may hold the lowest finite value too, and an overflow lies below that.
            changed = [np.where(numbers(y) <= -float(ml_dtypes.finfo(y.dtype).max) / 2, x, y), *rest]
        return simulated(call, side.rules(call), inputs), simulated(call, side.rules(call), changed)
    except (SideFailed, ValueError):
        return None
