"""ExecuTorch: an exported program, run on the kernels that the wheel registers."""

from importlib.metadata import version
from typing import Any, ClassVar

import torch
from executorch.exir import EdgeCompileConfig, to_edge
from executorch.runtime import Runtime

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Job, Rejected, Unsupported
from dtypespec.runtimes.expressions import ExpressionAdapter
from dtypespec.runtimes.torch_ import get, put, torch_type

_NOT_DECOMPOSED = (
    "signbit",
    "copysign",
    "fmax",
    "fmin",
    "exp2",
    "erfc",
    "hypot",
    "nextafter",
    "ldexp",
    "frexp",
)


def export(kernel: Any, examples: Any) -> Any:
    methods = {"forward": lambda self, *inputs: kernel(*inputs[: len(examples)])}
    module = type("Model", (torch.nn.Module,), methods)()
    # A program with no input cannot be lowered.
    return torch.export.export(module, tuple(each.clone() for each in examples or [torch.zeros(1)]))


def start(edge: Any, examples: Any) -> Any:
    program = Runtime.get().load_program(edge.to_executorch().buffer)
    method, spare = program.load_method("forward"), [] if examples else [torch.zeros(1)]
    return lambda *inputs, keep_alive=program: [get(y).copy() for y in method.execute([*inputs, *spare])]


def load(kernel: Any, examples: Any) -> Any:
    # With this check off, the kernels decide which dtypes they take.
    config = EdgeCompileConfig(_check_ir_validity=False)
    return start(to_edge(export(kernel, examples), compile_config=config), examples)


class ExecuTorch(ExpressionAdapter):
    name = "executorch"
    forms = frozenset({"array", "scalar", "constant"})
    compiles = True
    batch = 96
    imports: ClassVar[tuple[str, ...]] = (
        "import torch",
        "from executorch.exir import EdgeCompileConfig, to_edge",
        "from executorch.runtime import Runtime",
    )
    bindings = "torch"
    put = staticmethod(put)
    load = staticmethod(load)
    helpers: ClassVar[tuple[Any, ...]] = (get, export, start)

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
