"""What ONNX's reference evaluator lacks."""

import onnx
from onnx.reference.op_run import OpRun
from onnx.reference.ops import load_op

_DEQUANTIZE_SINCE = 19  # the evaluator has no older DequantizeLinear. This one just adds dtypes.


def older_ops(opset: int) -> list[type[OpRun]]:
    if opset >= _DEQUANTIZE_SINCE:
        return []
    traits = {"op_domain": "", "op_schema": onnx.defs.get_schema("DequantizeLinear", _DEQUANTIZE_SINCE)}
    return [type("DequantizeLinear", (load_op("", "DequantizeLinear", _DEQUANTIZE_SINCE),), traits)]
