"""`torch.compile`, with Inductor's C++ kernels for the CPU."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import torch
import torch.fx.experimental._config
from torch._dynamo.utils import counters

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import Array, call_together, each_call, numpy_type
from dtypespec.runtimes.base import Adapter, Failure, Job, Output, Rejected, Result, Unsupported
from dtypespec.runtimes.expressions import ExpressionAdapter
from dtypespec.runtimes.torch_ import get, put, torch_type


def load(kernel: Any, examples: Any) -> Any:
    def traced(*inputs: Any) -> Any:
        if not torch.compiler.is_compiling():
            raise NotImplementedError("Dynamo ran the call in eager mode")
        return kernel(*inputs)

    traced.__code__ = traced.__code__.replace()  # Dynamo limits the compiles of each code object
    torch._dynamo.config.recompile_limit = 256
    torch.fx.experimental._config.use_duck_shape = False  # inputs of one length need not stay so
    compiled = torch.compile(traced, fullgraph=True, dynamic=True, options={"compile_threads": 1})
    before = counters["inductor"]["extern_calls"]
    compiled(*examples)
    if counters["inductor"]["extern_calls"] != before:
        raise NotImplementedError("Inductor leaves the call to an eager kernel")
    return lambda *inputs, pick=slice(None): [get(y) for y in compiled(*inputs)[pick]]


# The first compile of a process takes seconds more than the next. A worker forks after this import.
torch.set_num_threads(1)
load(lambda x: [-x], [torch.ones(2)])


class TorchCompile(ExpressionAdapter):
    """Compiling many jobs takes little longer than compiling one, so new jobs share a model.

    Each has its own inputs and its own loops there. While one runs, the others get ones.
    """

    name = "torch-compile"
    forms = frozenset({"array", "scalar", "constant", "strided", "transposed"})
    compiles = True
    any_length = True
    batch = 24
    imports = (
        "import torch",
        "import torch.fx.experimental._config",
        "from torch._dynamo.utils import counters",
    )
    bindings = "torch"
    put = staticmethod(put)
    load = staticmethod(load)
    helpers = (get,)

    def __init__(self) -> None:
        super().__init__()
        self._models: dict[object, Callable[..., Sequence[Array]] | Failure] = {}

    def type_source(self, dtype: DType) -> str:
        return torch_type(dtype)

    def version(self) -> str:
        return f"{torch.__version__} (inductor, cpu, {torch.backends.cpu.get_cpu_capability()})"

    def _expression(self, job: Job, names: Sequence[str]) -> str:
        """Dynamo makes an input of a global tensor, so a constant must stand in the source."""
        written = [self._literal(job, at) if job.is_constant(at) else name for at, name in enumerate(names)]
        return super()._expression(job, written)

    def _literal(self, job: Job, index: int) -> str:
        """A Python number, which has rewrites of its own, if the function takes one."""
        if not job.is_scalar(index):
            raise Unsupported("Inductor does not look into a constant array")
        number = job.arrays[index].view(numpy_type(job.dtypes[index])).item()
        source = repr(number) if np.isfinite(number) else f"float('{number}')"
        probe = [replace(job.with_ones(), form="number")]
        try:
            [result] = self._define(probe)(*(each[0] for each in self._inputs(probe)))
            if str(result.dtype) == self.type_source(job.out):
                return source
        except (TypeError, RuntimeError):
            pass
        return f"torch.tensor({source}, dtype={self.type_source(job.dtypes[index])})"

    def _key(self, job: Job) -> object:
        """Dynamo compiles apart for the lengths 0 and 1."""
        sizes = tuple(tuple(min(n, 2) for n in array.shape[1:]) for array in job.arrays)
        return self._kernel([job])[0], job.dtypes, job.form, job.marked, sizes

    def _examples(self, job: Job) -> list[Any]:
        ones = zip(job.with_ones().arrays, job.arrays, strict=True)
        plain = replace(job, arrays=tuple(np.resize(one, array[:1].shape) for one, array in ones))
        return [each_call(operand)[0] for operand in self._inputs([plain])]

    def _compile(self, jobs: Sequence[Job]) -> None:
        """A model that fails is halved."""
        examples = [self._examples(job) for job in jobs]
        try:
            model = load(self._define(jobs), [each for own in examples for each in own])
        except Exception as error:
            if len(jobs) > 1:
                self._compile(jobs[: len(jobs) // 2])
                self._compile(jobs[len(jobs) // 2 :])
            else:
                self._models[self._key(jobs[0])] = _failure(error)
            return
        for place, job in enumerate(jobs):
            self._models[self._key(job)] = partial(_call_one, model, examples, place)

    def _prepare(self, jobs: Sequence[Job]) -> None:
        new = {}
        for job in jobs:
            try:
                if (key := self._key(job)) not in self._models:
                    new[key] = job
            except Failure:
                continue  # `run` meets it again
        if new:
            self._compile(list(new.values()))

    def run_many(self, jobs: Sequence[Job]) -> list[Result]:
        self._prepare(jobs)
        return Adapter.run_many(self, jobs)

    def run_together(self, jobs: Sequence[Job]) -> list[Output]:
        self._prepare(jobs)
        outputs = []
        for job in jobs:
            if isinstance(model := self._models[self._key(job)], Failure):
                raise model
            outputs += call_together(model, self._inputs([job]), [job])
        return outputs


def _call_one(model: Any, examples: Sequence[Sequence[Any]], place: int, *own: Any) -> Any:
    inputs = [each for given in (*examples[:place], own, *examples[place + 1 :]) for each in given]
    return model(*inputs, pick=slice(place, place + 1))


def _failure(error: Exception) -> Failure:
    """A call that is not compiled says nothing of whether the compiled op takes its dtypes."""
    if isinstance(error, NotImplementedError | torch._dynamo.exc.Unsupported):
        return Unsupported(str(error).partition("\n")[0])
    return Rejected(f"{type(error).__name__}: {error}")
