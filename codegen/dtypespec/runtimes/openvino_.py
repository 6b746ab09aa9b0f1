"""OpenVINO on the CPU, at float32 precision."""

import sys
from typing import Any

import numpy as np
import onnx

from dtypespec.runtimes.base import Job, Unsupported
from dtypespec.runtimes.onnx_model import OnnxAdapter

# The model converter reports usage over the network when it is imported. An entry of None blocks an import.
BLOCK_TELEMETRY = 'sys.modules.update(dict.fromkeys(["openvino_telemetry", "openvino.tools.ovc"]))'
exec(BLOCK_TELEMETRY, {"sys": sys})

import openvino as ov  # noqa: E402

CORE = ov.Core()


def load(model: Any, path: str = "") -> Any:
    settings = {"INFERENCE_PRECISION_HINT": "f32", "INFERENCE_NUM_THREADS": 1}
    request = CORE.compile_model(
        CORE.read_model(path or model.SerializeToString()), "CPU", settings
    ).create_infer_request()
    sources = [request.get_tensor(each.name) for each in model.graph.input]
    types = [each.type.tensor_type.elem_type for each in model.graph.output]

    def get(tensor: Any, elem_type: int) -> Any:
        if elem_type < onnx.TensorProto.BFLOAT16:
            return np.array(tensor.data)
        packed = onnx.TensorProto(
            dims=list(tensor.shape), data_type=elem_type, raw_data=tensor.data.tobytes()
        )
        return onnx.numpy_helper.to_array(packed)

    def run(*inputs: Any) -> Any:
        for tensor, x in zip(sources, inputs, strict=True):
            if path:  # a model from a file may leave its shapes open
                tensor.shape = x.shape
            data = (
                x.tobytes() if tensor.element_type.bitwidth >= 8 else onnx.numpy_helper.from_array(x).raw_data
            )
            tensor.data.reshape(-1).view(np.uint8)[:] = np.frombuffer(data, np.uint8)
        request.infer(share_outputs=True)
        return [get(request.get_output_tensor(at), kind) for at, kind in enumerate(types)]

    return run


def _newest_opset() -> int:
    """It loads any opset, and falls back on its own. That shows in which of ONNX's new ops it can convert."""
    schemas = (each for each in onnx.defs.get_all_schemas_with_history() if not each.domain)
    for schema in sorted(schemas, key=lambda each: -each.since_version):
        opset = schema.since_version
        if opset > 1 and onnx.defs.has(schema.name, opset - 1):
            continue
        call = f"y = {schema.name}({', '.join(['x'] * schema.min_input)})"
        text = f'<ir_version: 7, opset_import: ["" : {opset}]> main (float x) => (float y) {{ {call} }}'
        try:
            CORE.read_model(onnx.parser.parse_model(text).SerializeToString())
        except Exception:
            continue
        return opset
    return onnx.defs.onnx_opset_version()


class OpenVino(OnnxAdapter):
    name = "openvino"
    batch = 32
    imports = (
        "import sys",
        BLOCK_TELEMETRY + "  # no telemetry",
        "import openvino as ov",
        "CORE = ov.Core()",
    )
    load = staticmethod(load)

    def __init__(self) -> None:
        super().__init__()
        self.opset = _newest_opset()

    def admit(self, job: Job) -> None:
        super().admit(job)
        for dtype in (*job.dtypes, *(step.out for step in job.steps)):
            if dtype.nan == "negative_zero" or dtype.bits in (2, 6):
                raise Unsupported(f"OpenVINO reads no {dtype.name} from ONNX")

    def load_file(self, path: str, interface: Any) -> Any:
        return load(interface, path)

    def version(self) -> str:
        return f"{ov.__version__.partition('-')[0]} (CPU)"
