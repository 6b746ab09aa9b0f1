"""Does nodes again in float64, to learn the values that overflowed a narrower dtype."""

from contextlib import suppress

import numpy as np
from onnx import NodeProto
from onnx.helper import make_node

from dtypespec.commands.models.kernels import run_steps
from dtypespec.commands.models.nodes import attributes
from dtypespec.commands.models.parts import ONE_AXIS
from dtypespec.commands.trace.calls import Call, Calls, Tensors, computes, reads
from dtypespec.commands.trace.numbers import infinities
from dtypespec.commands.trace.sides import Side, SideFailed, by_reference, simulated
from dtypespec.ir.rule import Sum
from dtypespec.runtimes.arrays import Array

_NARROW = ("float8_e5m2", "float16", "bfloat16", "float32")  # the floats that have an infinity
_FURTHEST = 8  # nodes back from a tensor to the overflow that it holds


def widened(x: Array) -> Array:
    return x.astype(np.float64) if x.dtype.name in _NARROW else x


def in_float64(
    calls: Calls, node: NodeProto, output: int, inputs: Tensors, like: Array, wanted: Array
) -> Array | None:
    """By the standard, for widened inputs. Raises SideFailed or ValueError.

    `like` is the old result, and it may stay where it is not `wanted`.
    """
    wide = widened(np.empty(0, like.dtype))
    call = calls.of(node, inputs, output, wide) if computes(node, calls.model.opset) else None
    if not isinstance(call, Call):
        found = by_reference(calls, node, inputs)[output]
        return widened(found) if isinstance(found, np.ndarray) else None
    if call.structure.gives == "matrix" or not any(isinstance(x, Sum) for x in call.rules):
        return simulated(call, call.rules, inputs)
    # Our kernels round any other float64 sum correctly, which takes long. So does the evaluator's pool.
    if "Pool" in node.op_type:
        return _some_windows(call, inputs, widened(like).copy(), np.broadcast_to(wanted, like.shape).ravel())
    if "Softmax" in node.op_type and calls.model.opset < ONE_AXIS and (x := inputs[0]) is not None:
        axis = attributes(node, calls.model.opset)["axis"] % x.ndim  # the evaluator takes that axis alone
        node = make_node(node.op_type, node.input, node.output, axis=axis)
        inputs = [x.reshape(*x.shape[:axis], -1)]
    found = by_reference(calls, node, inputs)[output]
    return None if found is None else found.reshape(like.shape)


def _some_windows(call: Call, inputs: Tensors, result: Array, wanted: Array) -> Array:
    for piece in call.structure.lay_out(inputs).pieces:
        if (some := wanted[piece.places()]).any():
            arrays = {name: x[some] if len(x) > 1 else x for name, x in piece.arrays.items()}
            bits = run_steps(call.structure, call.rules, arrays)[-1][1]
            result.flat[piece.places()[some]] = bits.ravel().view(result.dtype)
    return result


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
            again = in_float64(calls, node, list(node.output).index(name), inputs, x, infinities(x))
            if again is not None and again.shape == x.shape:
                found = np.where(infinities(x) & np.isfinite(again), again, found)
        self._known[name] = found
        return found
