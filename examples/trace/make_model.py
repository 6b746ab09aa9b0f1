"""Writes gate.onnx, and inputs on which it gives a NaN, for the manual's page on `trace`."""

import numpy as np
import onnx

GATE = """
<ir_version: 10, opset_import: ["" : 21]>
gate (float[n] x) => (float[n] y) <float one = {1}> {
    [exp] e = Exp(x)
    [add] d = Add(e, one)
    [div] s = Div(e, d)
    [relu] y = Relu(s)
}
"""

onnx.save(onnx.parser.parse_model(GATE), "gate.onnx")
np.savez("batch.npz", x=np.float32([-2, 0, 100, 3]))
