"""Tells the infinities that a model means, such as a mask's, from those that spoil its results.

An infinity does no harm if the model gives the same with the largest finite value in its place.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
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
    infinite: Array  # the tensor with them, though a runtime with extra precision may have lost them
    finite: Array  # and with finite values there
    depth: int


def absorbing_nodes(
    event: Event, nodes: Sequence[NodeProto], readers: Mapping[str, list[int]], reach: Reach
) -> set[str]:
    """The numbers of the nodes that the infinities pass through, or none if they do harm or are never used.

    `readers` has places in `nodes`.
    """
    side, made, first = event.seen.side, event.seen.result, event.seen.tensor
    outputs = {one.name for one in side.calls.model.proto.graph.output}
    followed = {first: _Followed(event.elements, made, np.where(event.elements, _held(made), made), 0)}
    pending, done, is_used = [] if first in outputs else list(readers.get(first, ())), -1, False
    passed = set[str]()
    while pending:
        if (number := heappop(pending)) == done or kind_of(node := nodes[number]) in SHAPES:
            continue
        done, given = number, {at: followed[x] for at, x in enumerate(reads(node)) if x in followed}
        depth = 1 + max(one.depth for one in given.values())
        passed.add(node.doc_string)
        is_used |= computes(node, side.calls.model.opset)
        for output, name in ((at, name) for at, name in enumerate(node.output) if name):
            result = side.tensor(name)
            if result is None or not (found := _both_ways(side, node, output, result, given)):
                return set()
            actual, other, touched = found
            is_finite = classes(actual) == 0
            differs = (classes(actual) != classes(other)) | (is_finite & (numbers(actual) != numbers(other)))
            if np.any(differs & ~infinities(actual) & reach.of(name)):
                return set()
            if np.any(kept := (differs | touched) & infinities(actual)):
                if name in outputs or depth > _DEEPEST:
                    return set()
                both = np.where(kept, actual, result), np.where(kept, _held(other), result)
                followed[name] = _Followed(kept, *both, depth)
                for later in readers.get(name, ()):
                    heappush(pending, later)
    return passed if is_used else set()


def _held(x: Array) -> Array:
    """Within the finite range."""
    most = float(ml_dtypes.finfo(x.dtype).max)
    return np.asarray(np.clip(numbers(x), -most, most)).astype(x.dtype)


def _both_ways(
    side: Side, node: NodeProto, output: int, result: Array, given: Mapping[int, _Followed]
) -> tuple[Array, Array, Array] | None:
    """An output with the infinities and without, by the same kernels, and the elements that they go into."""
    calls, nowhere = side.calls, np.array(False)
    inputs = [given[at].infinite if at in given else x for at, x in enumerate(side.inputs(node))]
    changed = [given[at].finite if at in given else x for at, x in enumerate(inputs)]
    with suppress(SideFailed, ValueError):
        if not isinstance(call := calls.of(node, inputs, output, result), Call):
            is_moved = not computes(node, calls.model.opset)
            run = partial(by_reference, calls) if is_moved else side.alone
            actual, other = run(node, inputs)[output], run(node, changed)[output]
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
