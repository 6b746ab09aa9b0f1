"""What the adapters for array libraries share: a job becomes Python source, which is both run and quoted."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import (
    Array,
    assemble,
    call_together,
    changed_input,
    lay_out,
    layout,
    numpy_type,
    operand_source,
    shaped,
    type_source,
)
from dtypespec.runtimes.base import (
    BatchAdapter,
    Job,
    Output,
    Rejected,
    Step,
    Unsupported,
)
from dtypespec.runtimes.binding import Binder, Bound
from dtypespec.runtimes.library_names import module_of
from dtypespec.spec.bindings import SYSTEMS, Argument, BoundCall, BoundOperand, ListShape
from dtypespec.spec.location import Location


def _call_of(job: Job) -> object:
    """All that a kernel's source depends on."""
    return job.steps, job.form, job.marked, job.dtypes


class ExpressionAdapter(BatchAdapter):
    """A library whose ops are Python expressions.

    The source is made of a binding's checked names and of constants.
    `put` and `load` stand alone, since scripts quote them.
    """

    compiles = False
    shares_loops = True
    batch = 1
    bindings: ClassVar[str]  # the system whose bindings it follows
    imports: ClassVar[tuple[str, ...]] = ()
    put: Callable[..., Any]  # from a NumPy array and the options to the library's array
    load: Callable[..., Any]  # from a kernel and example inputs to a function that returns NumPy arrays
    helpers: ClassVar[tuple[Callable[..., Any], ...]] = ()  # what `load` calls, which scripts quote too

    def __init__(self, **options: str) -> None:
        self.options = options
        self._namespace: dict[str, Any] = {}
        exec("\n".join(["import ml_dtypes", "import numpy as np", *self.imports]), self._namespace)
        self._last: tuple[object, Callable[..., Sequence[Array]]] | None = None
        self._admitted: object = None
        self._binder, self._imported = Binder(self.bindings), dict[str, None]()

    def type_source(self, dtype: DType) -> str:
        """The library's name for a dtype. Raises Unsupported."""
        return type_source(numpy_type(dtype))

    def admit(self, job: Job) -> None:
        if self._admitted != _call_of(job):
            for dtype in job.dtypes:
                self.type_source(dtype)
            self._expression(job, [""] * len(job.arrays))
            self._admitted = _call_of(job)

    def _expression(self, job: Job, names: Sequence[str]) -> str:
        values = list(names)
        for step in job.steps:
            binding, keywords = self.bind(job, step)
            operands = [values[index] for index in step.args]
            args = (
                [self._argument(each, operands, step) for each in binding.args] if binding.args else operands
            )
            args = [*args, *(f"{name}={value!r}" for name, value in keywords.items())]
            args += [f"{binding.axis_as}={step.axis}"] if binding.axis_as and step.axis is not None else []
            args += [f"{binding.out_as}={self.type_source(step.out)}"] if binding.out_as else []
            if job.form == "in_place":
                if not job.marked or args != operands or step.result is not None:
                    raise Unsupported(f"{self.name} has no {step.op} in place")
                args.append(f"out={names[job.marked[0]]}")
            picked = "" if step.result is None else f"[{step.result}]"
            values.append(f"{self._name(binding.name, binding.at)}({', '.join(args)}){picked}")
        return values[-1]

    def bind(self, job: Job, step: Step) -> Bound:
        self.type_source(step.out)
        return self._binder.bind(job, step)

    def _argument(self, argument: Argument, operands: Sequence[str], step: Step) -> str:
        if isinstance(argument, BoundOperand):
            return self.type_source(step.out) if argument.place < 0 else operands[argument.place]
        if isinstance(argument, ListShape):
            return f"{operands[0]}.shape[-1:]"
        if not isinstance(argument, BoundCall):
            return repr(argument)
        name = self._name(argument.name, argument.at, is_called=argument.args is not None)
        if argument.args is None:
            return name
        return f"{name}({', '.join(self._argument(each, operands, step) for each in argument.args)})"

    def _name(self, name: str, at: Location, is_called: bool = True) -> str:
        module = module_of(name, at, SYSTEMS[self.bindings][1], is_called)
        if (line := f"import {module}") not in self._imported:
            package = module.partition(".")[0]
            self._imported[line], self._namespace[package] = None, sys.modules[package]
        return name

    def _kernel(self, jobs: Sequence[Job]) -> tuple[str, dict[str, tuple[Job, int]]]:
        """The source of one function for all the jobs, and its operands. Constants are its globals."""
        operands: dict[str, tuple[Job, int]] = {}
        results = []
        for number, job in enumerate(jobs):
            names = [f"x{index}_{number}" if number else f"x{index}" for index in range(len(job.arrays))]
            operands |= {name: (job, index) for index, name in enumerate(names)}
            results.append(self._expression(job, names))
        parameters = [name for name, (job, index) in operands.items() if not job.is_constant(index)]
        return f"def kernel({', '.join(parameters)}):\n    return [{', '.join(results)}]\n", operands

    def _operand(self, job: Job, index: int) -> Any:
        array: Array = shaped(job, index).view(numpy_type(job.dtypes[index]))
        if job.form == "number" and job.is_scalar(index):
            return array.tolist()
        return lay_out(array.copy(), *layout(job, index), partial(self.put, **self.options))

    def _inputs(self, jobs: Sequence[Job]) -> list[Any]:
        """Each of the kernel's inputs, for every call."""
        return [
            self._operand(job, at) for job in jobs for at in range(len(job.arrays)) if not job.is_constant(at)
        ]

    def _define(self, jobs: Sequence[Job]) -> Any:
        source, operands = self._kernel(jobs)
        constants = {
            name: self._operand(*at)[0, ...] for name, at in operands.items() if at[0].is_constant(at[1])
        }
        namespace = self._namespace | constants
        exec(source, namespace)
        return namespace["kernel"]

    def run_together(self, jobs: Sequence[Job]) -> list[Output]:
        # One kernel runs at hundreds of lengths, and again to narrow a failure, so the last one is kept.
        key = [(_call_of(job), [x.shape[1:] for x in job.arrays if self.compiles]) for job in jobs]
        try:
            inputs = self._inputs(jobs)
            if not self._last or self._last[0] != key or any(job.form == "constant" for job in jobs):
                examples = [each[0] if isinstance(each, list) else each[0, ...] for each in inputs]
                self._last = key, self.load(self._define(jobs), examples)
        except Exception as error:
            raise Rejected(f"{type(error).__name__}: {error}") from error
        outputs = call_together(self._last[1], inputs, jobs)
        if not self.compiles:
            self._compare_inputs(jobs[0], inputs)
        return outputs

    def _compare_inputs(self, job: Job, inputs: Sequence[Any]) -> None:
        for index, operand in enumerate(inputs):
            if not (isinstance(operand, list) or (job.form == "in_place" and job.is_marked(index))):
                (after,) = self.load(lambda x: [x], [operand])(operand)
                if after.tobytes() != job.arrays[index].tobytes():
                    raise changed_input(index)

    def script(self, job: Job) -> str:
        source, operands = self._kernel([job])
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        body, put = [source, ""], f"lambda x: put(x{options})" if options else "put"
        for name, (_, index) in operands.items():
            body.append(f"{name} = {operand_source(job, index, numpy_type(job.dtypes[index]), put)}")
        inputs = ", ".join(name for name, (_, index) in operands.items() if not job.is_constant(index))
        body.append(f"[y] = load(kernel, [{inputs}])({inputs})")
        quoted = [self.put, lay_out, *self.helpers, self.load]
        return assemble([*self.imports, *self._imported], quoted, body)
