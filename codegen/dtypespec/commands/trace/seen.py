"""One result of one node on one side, with the judgement of each of its elements."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from onnx import NodeProto

from dtypespec.commands.trace.calls import Call, Tensors, computes
from dtypespec.commands.trace.findings import Cause, Kind
from dtypespec.commands.trace.judge import Judge
from dtypespec.commands.trace.sides import Side, SideFailed
from dtypespec.errors import UsageError
from dtypespec.runtimes.arrays import Array


@dataclass(frozen=True, eq=False)
class Seen:
    side: Side
    node: NodeProto
    output: int
    inputs: Tensors
    result: Array
    call: Call | None = None  # None if it is not judged
    why_not: str = ""
    states: Array | None = field(default=None, repr=False)  # in the result's shape

    @property
    def tensor(self) -> str:
        return str(self.node.output[self.output])

    def is_in(self, *states: int) -> Array:
        if self.states is None:
            return np.zeros(self.result.shape, bool)
        return np.asarray(np.logical_or.reduce([self.states == state for state in states]))

    def touched(self, marked: dict[int, Array]) -> Array:
        """Which results have a marked element among their operands. Any may, if the node is not modelled."""
        marked = {at: mask for at, mask in marked.items() if mask.any()}
        if self.call and marked:
            return self.call.structure.touched(self.inputs, marked)
        return np.full(self.result.shape, bool(marked))


class Event(NamedTuple):
    """Becomes a finding, unless the rest of the model shows that it is meant."""

    kind: Kind
    cause: Cause | None
    message: str
    elements: Array  # a mask of the result
    seen: Seen
    other: Seen | None = None  # another result for the same inputs: the other side's, alone, or fused
    fused: tuple[NodeProto, ...] = ()
    leaks: bool = False  # whether it is a NaN or an infinity that is known to reach an output as one


def judged(judge: Judge, side: Side, node: NodeProto, output: int, inputs: Tensors, result: Array) -> Seen:
    facts, calls = (side, node, output, inputs, result), side.calls
    call = calls.of(node, inputs, output, result) if computes(node, calls.model.opset) else ""
    if isinstance(call, str):
        return Seen(*facts, why_not=call)
    try:
        states = judge.states(call, side.rules(call), inputs, result)
    except (ValueError, UsageError) as error:
        return Seen(*facts, why_not=str(error))
    return Seen(*facts, call, states=states.reshape(result.shape))


def run_alone(judge: Judge, side: Side, seen: Seen) -> Seen | None:
    """What a side gives for the same node and inputs, with no model around it."""
    try:
        result = side.alone(seen.node, seen.inputs)[seen.output]
    except SideFailed:
        return None
    if not isinstance(result, np.ndarray):
        return None
    return judged(judge, side, seen.node, seen.output, seen.inputs, result)
