"""ONNX Runtime, with its default graph optimisations."""

import ctypes
from typing import Any

import numpy as np
import onnx
import onnxruntime as ort

from dtypespec.errors import UsageError, unknown
from dtypespec.runtimes.onnx_model import OnnxAdapter

CPU = "CPUExecutionProvider"


def load(model: Any, provider: str = "CPUExecutionProvider") -> Any:
    options = ort.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    if provider != "CPUExecutionProvider":
        options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    session = ort.InferenceSession(model.SerializeToString(), options, [provider], enable_fallback=False)
    names = [each.name for each in model.graph.input]
    types = [each.type.tensor_type.elem_type for each in [*model.graph.input, *model.graph.output]]
    if max(types) < onnx.TensorProto.BFLOAT16:
        return lambda *inputs: session.run(None, dict(zip(names, inputs, strict=True)))

    # run() takes only NumPy's own dtypes, so the rest go in and out as packed bytes.
    def put(x: Any, elem_type: int) -> Any:
        value = ort.OrtValue.ortvalue_from_shape_and_type(x.shape, elem_type)
        size = value.tensor_size_in_bytes()
        data = x.tobytes() if size == x.nbytes > 1 else onnx.numpy_helper.from_array(x).raw_data
        ctypes.memmove(value.data_ptr(), data, size)
        return value

    def get(value: Any) -> Any:
        data = ctypes.string_at(value.data_ptr(), value.tensor_size_in_bytes())
        tensor = onnx.TensorProto(dims=value.shape(), data_type=value.element_type(), raw_data=data)
        return np.asarray(onnx.numpy_helper.to_array(tensor))

    def run(*inputs: Any) -> Any:
        feeds = dict(zip(names, map(put, inputs, types), strict=True))
        return [get(y) for y in session.run_with_ort_values(None, feeds)]

    return run


def _newest_opset(graph: str) -> int:
    for opset in range(onnx.defs.onnx_opset_version(), 13, -1):
        head = f'<ir_version: 7, opset_import: ["" : {opset}]>'
        try:
            load(onnx.parser.parse_model(f"{head} main {graph}"))
        except Exception:
            continue
        return opset
    return 13


class OnnxRuntime(OnnxAdapter):
    name = "onnxruntime"
    any_length = True
    imports = ("import ctypes", "import onnxruntime as ort")
    load = staticmethod(load)

    def __init__(self, provider: str = CPU) -> None:
        ort.disable_telemetry_events()
        if provider not in ort.get_available_providers():
            raise UsageError(unknown("provider", provider, ort.get_available_providers()))
        super().__init__(**({} if provider == CPU else {"provider": provider}))
        self.newest = self.opset = _newest_opset("(float x) => (float y) { y = Neg(x) }")
        # A release loads an opset before it has all of its kernels, such as those for quantising.
        opset = _newest_opset("(float x, float s) => (uint8 y) { y = QuantizeLinear(x, s) }")
        self.lagging = {"QuantizeLinear": opset, "DequantizeLinear": opset}

    def version(self) -> str:
        return f"{ort.__version__} ({self.options.get('provider', CPU)})"
