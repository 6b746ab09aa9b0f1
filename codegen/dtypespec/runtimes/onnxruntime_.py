"""ONNX Runtime, with its default graph optimisations."""

import ctypes
from typing import Any

import numpy as np
import onnx
import onnxruntime as ort

from dtypespec.errors import UsageError, unknown
from dtypespec.runtimes.onnx_model import OnnxAdapter

CPU = "CPUExecutionProvider"


def load(model: Any, provider: str = "CPUExecutionProvider", path: str = "") -> Any:
    options = ort.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    if provider != "CPUExecutionProvider":
        options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    source = path or model.SerializeToString()
    session = ort.InferenceSession(source, options, [provider], enable_fallback=False)
    names, results = ([each.name for each in side] for side in (model.graph.input, model.graph.output))
    types = [each.type.tensor_type.elem_type for each in [*model.graph.input, *model.graph.output]]
    if max(types) < onnx.TensorProto.BFLOAT16:
        return lambda *inputs: session.run(None, dict(zip(names, inputs, strict=True)))

    # run() takes only NumPy's own dtypes, so the rest go in and out as bytes, packed if they are narrow.
    def get(value: Any) -> Any:
        data = ctypes.string_at(value.data_ptr(), value.tensor_size_in_bytes())
        dtype = onnx.helper.tensor_dtype_to_np_dtype(value.element_type())
        if value.element_type() < onnx.TensorProto.UINT4:
            return np.frombuffer(data, dtype).reshape(value.shape())
        tensor = onnx.TensorProto(dims=value.shape(), data_type=value.element_type(), raw_data=data)
        return np.asarray(onnx.numpy_helper.to_array(tensor))

    def run(*inputs: Any) -> Any:
        binding, buffers = session.io_binding(), []
        for name, x, kind in zip(names, inputs, types, strict=False):
            data = x.tobytes() if kind < onnx.TensorProto.UINT4 else onnx.numpy_helper.from_array(x).raw_data
            buffers.append(ctypes.create_string_buffer(data))
            binding.bind_input(name, "cpu", 0, kind, x.shape, ctypes.addressof(buffers[-1]))
        for name in results:
            binding.bind_output(name)
        session.run_with_iobinding(binding)
        values = binding.get_outputs_as_ortvaluevector()
        return [get(values[at]) for at in range(len(results))]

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

    def load_file(self, path: str, interface: Any) -> Any:
        return load(interface, path=path, **self.options)

    def version(self) -> str:
        return f"{ort.__version__} ({self.options.get('provider', CPU)})"
