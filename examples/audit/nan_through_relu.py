"""Audits a PyTorch model for a move to TVM, then runs it on both to show that the audit is right.

    pip install ".[torch,tvm]"
    python examples/audit/nan_through_relu.py

The model marks the positions whose score is above zero. A position with no weight scores 0 / 0, which is NaN.
"""

import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

import dtypespec

INPUTS = {"total": np.float32([3, -2, 0, 5]), "weight": np.float32([2, 4, 0, 1])}


class Gate(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.activation = torch.nn.ReLU()

    def forward(self, total, weight):
        return self.activation(total / weight).to(torch.bool)


def export(model, path):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # this exporter is deprecated, but needs no further package
        tensors = tuple(map(torch.from_numpy, INPUTS.values()))
        torch.onnx.export(model, tensors, path, input_names=list(INPUTS), opset_version=17, dynamo=False)


def on_torch(model):
    return model(*map(torch.from_numpy, INPUTS.values())).numpy()


def on_tvm(path):
    compiled = tvm.compile(from_onnx(onnx.load(path)), target="llvm")
    main = relax.VirtualMachine(compiled, tvm.cpu())["main"]
    return main(*map(tvm.runtime.tensor, INPUTS.values())).numpy()


def main(a="torch", b="tvm"):
    """The two arguments name the profiles. The exit status is 0 if the runtimes differ, as predicted."""
    model = Gate().eval()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "gate.onnx"
        export(model, path)
        report = dtypespec.audit(path, a, b, inputs=INPUTS)
        before, after = on_torch(model), on_tvm(path)
    print(report, "", f"torch gives {before.tolist()}", f"TVM gives   {after.tolist()}", sep="\n")
    predicted = {
        one.reach.first.element for one in report.findings if one.severity == "conflict" and one.reach.first
    }
    return int(not predicted or predicted != set(map(tuple, np.argwhere(before != after).tolist())))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
