"""Does nodes again in float64, to learn the values that overflowed a narrower dtype."""

from contextlib import suppress

import numpy as np
from onnx import NodeProto

from dtypespec.commands.trace.calls import Call, Calls, Tensors, computes, reads
from dtypespec.commands.trace.numbers import infinities
from dtypespec.commands.trace.sides import Side, SideFailed, by_reference, simulated
from dtypespec.runtimes.arrays import Array

_NARROW = ("float8_e5m2", "float16", "bfloat16", "float32")  # the floats that have an infinity
_FURTHEST = 8  # nodes back from a tensor to the overflow that it holds


def widened(x: Array) -> Array:
    return x.astype(np.float64) if x.dtype.name in _NARROW else x


def in_float64(calls: Calls, node: NodeProto, output: int, inputs: Tensors, like: Array) -> Array | None:
    """By the standard, for widened inputs. `like` is the old result. Raises SideFailed or ValueError."""
    wide = widened(np.empty(0, like.dtype))
    call = calls.of(node, inputs, output, wide) if computes(node, calls.model.opset) else None
    if isinstance(call, Call):
        return simulated(call, call.rules, inputs)
    found = by_reference(calls, node, inputs)[output]
    return widened(found) if isinstance(found, np.ndarray) else None


class Unbounded:
    """A side's tensors in float64, with the values that its infinities stand for, where those are known."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self._known: dict[str, Array] = {}

    def tensor(self, name: str, depth: int = 0) -> Array | None:
        calls, x = self._side.calls, self._side.tensor(name)
        if x is None or name in self._known:
            return self._known.get(name)
        found, node = widened(x), calls.makers.get(name)
        if node is None or depth > _FURTHEST or not infinities(x).any():
            return found
        inputs = [self.tensor(each, depth + 1) for each in reads(node)]
        with suppress(SideFailed, ValueError):
            again = in_float64(calls, node, list(node.output).index(name), inputs, x)
            if again is not None and again.shape == x.shape:
                found = np.where(infinities(x) & np.isfinite(again), again, found)
        self._known[name] = found
        return found
