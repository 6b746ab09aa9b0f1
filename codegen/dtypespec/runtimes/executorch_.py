"""ExecuTorch: an exported program, run on the kernels that the wheel registers."""

from importlib.metadata import version
from typing import Any

import ml_dtypes
import numpy as np
import torch
from executorch.exir import EdgeCompileConfig, to_edge
from executorch.runtime import Runtime

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Job, Rejected, Unsupported
from dtypespec.runtimes.expressions import ExpressionAdapter
from dtypespec.runtimes.torch_ import put, torch_type

_NOT_DECOMPOSED = ("signbit", "copysign", "fmax", "fmin")


def load(kernel: Any, examples: Any) -> Any:
    spare = [] if examples else [torch.zeros(1)]  # a program with no input cannot be lowered
    methods = {"forward": lambda self, *inputs: kernel(*inputs[: len(examples)])}
    module = type("Model", (torch.nn.Module,), methods)()
    exported = torch.export.export(module, tuple(each.clone() for each in [*examples, *spare]))
    # With this check off, the kernels decide which dtypes they take.
    edge = to_edge(exported, compile_config=EdgeCompileConfig(_check_ir_validity=False))
    program = Runtime.get().load_program(edge.to_executorch().buffer)
    method = program.load_method("forward")

    def get(y: Any) -> Any:
        if y.dtype == torch.bfloat16:
            return np.array(y.view(torch.int16).numpy()).view(ml_dtypes.bfloat16)
        return np.array(y.numpy())

    return lambda *inputs, keep_alive=program: [get(y) for y in method.execute([*inputs, *spare])]


class ExecuTorch(ExpressionAdapter):
    name = "executorch"
    forms = frozenset({"array", "scalar", "constant"})
    compiles = True
    batch = 96
    imports = (
        "import torch",
        "from executorch.exir import EdgeCompileConfig, to_edge",
        "from executorch.runtime import Runtime",
    )
    bindings = "torch"
    put = staticmethod(put)
    load = staticmethod(load)

    def __init__(self) -> None:
        super().__init__()
        torch.set_num_threads(1)
        self._kernels = Runtime.get().operator_registry.operator_names

    def type_source(self, dtype: DType) -> str:
        if dtype.is_float and dtype.bits == 8:
            raise Unsupported("ExecuTorch has no float8")
        return torch_type(dtype)

    def admit(self, job: Job) -> None:
        """Export is slow, so first learn what is cheap to know."""
        super().admit(job)
        for step in job.steps:
            function = self.bind(job, step).binding.name.removeprefix("torch.")
            if function in _NOT_DECOMPOSED and not any(
                f"aten::{function}." in name for name in self._kernels
            ):
                raise Unsupported(f"ExecuTorch has no kernel for {function}")
        try:
            ones = [job.with_ones()]
            self._define(ones)(*(each[0] for each in self._inputs(ones)))
        except Exception as error:
            raise Rejected(f"{type(error).__name__}: {error}") from error

    def version(self) -> str:
        return f"{version('executorch')} (torch {torch.__version__})"
