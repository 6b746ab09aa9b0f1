"""Apache TVM: Relax's ONNX front end, compiled for llvm."""

import re
from typing import Any

import numpy as np
import onnx
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx, onnx_frontend

from dtypespec.runtimes.base import Job, Unsupported
from dtypespec.runtimes.onnx_model import OnnxAdapter


def load(model: Any) -> Any:
    main = relax.VirtualMachine(tvm.compile(from_onnx(model), target="llvm"), tvm.cpu())["main"]
    return lambda *inputs: [main(*map(tvm.runtime.tensor, inputs)).numpy()]


class Tvm(OnnxAdapter):
    name = "tvm"
    any_length = True  # compile time grows with the number of ops, so a batch would save nothing
    static = ("LayerNormalization", "PRelu")
    imports = ("import tvm", "from tvm import relax", "from tvm.relax.frontend.onnx import from_onnx")
    load = staticmethod(load)

    def __init__(self) -> None:
        super().__init__()
        # It loads any opset, and runs the newest of its converters, whose methods are named _impl_v<opset>.
        names = {
            name for each in vars(onnx_frontend).values() if isinstance(each, type) for name in dir(each)
        }
        newest = max(int(name.removeprefix("_impl_v")) for name in names if re.fullmatch(r"_impl_v\d+", name))
        self.opset = min(newest, onnx.defs.onnx_opset_version())

    def admit(self, job: Job) -> None:
        super().admit(job)
        # TVM's copies to and from NumPy disagree on how these are packed, which would be blamed on the op.
        if any(dtype.bits < 8 and dtype.kind != "bool" for dtype in (*job.dtypes, job.out)):
            raise Unsupported("TVM's tensors do not carry sub-byte dtypes to and from NumPy")

    def load_file(self, path: str, interface: Any) -> Any:
        shapes = {
            x.name: [dim.dim_value for dim in x.type.tensor_type.shape.dim] for x in interface.graph.input
        }
        module = from_onnx(onnx.load(path), shapes)
        main = relax.VirtualMachine(tvm.compile(module, target="llvm"), tvm.cpu())["main"]

        def run(*inputs: Any) -> Any:
            found = main(*map(tvm.runtime.tensor, inputs))
            each = found if len(interface.graph.output) > 1 else [found]
            return [y.numpy() if isinstance(y, tvm.runtime.Tensor) else np.array(y) for y in each]

        return run

    def version(self) -> str:
        return f"{tvm.__version__} (llvm)"
