"""A shared library, whose C functions are the kernels."""

import ctypes
import inspect
import json
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dtypespec.errors import UsageError
from dtypespec.runtimes import c_function, guarded_memory
from dtypespec.runtimes.arrays import array_source, assemble
from dtypespec.runtimes.base import (
    Adapter,
    Attrs,
    Excluded,
    Form,
    Job,
    Malformed,
    Offer,
    Output,
    Refused,
    Step,
    Unsupported,
)
from dtypespec.runtimes.c_function import (
    BufferMisuse,
    Call,
    CFunction,
    ErrorStatus,
    Operand,
    Parameter,
    Prototype,
    joined,
)
from dtypespec.spec.model import show_attr

_WIDEST_VECTOR = 64  # bytes


class Kernel(NamedTuple):
    """A C function, and the calls of an op that it serves. It is plain data, and travels as JSON."""

    prototype: Prototype
    op: str
    inputs: Sequence[str]  # dtypes
    outs: Sequence[str]  # the dtype of each result
    stated: Attrs  # the attributes that the user gave a value
    fixed: Attrs  # every attribute of which it serves one value
    defaults: Attrs  # the profile's
    single: Sequence[str]  # the attributes that are float32 numbers
    in_place: bool
    empty: bool

    @staticmethod
    def from_json(fields: Sequence[Any]) -> "Kernel":
        own = Prototype(*fields[0])
        prototype = own._replace(
            parameters=[Parameter(*each) for each in own.parameters],
            inputs=[Operand(*each) for each in own.inputs],
            outputs=[Operand(*each) for each in own.outputs],
        )
        return Kernel(prototype, *fields[1:])

    def attrs_of(self, step: Step) -> Attrs:
        return {**self.defaults, **step.attrs}


class SharedLibrary(Adapter):
    hand_written = True

    def __init__(self, path: str, kernels: str) -> None:
        """`kernels` is the JSON that `library_kernels.with_kernels` writes."""
        if sys.platform != "linux":
            raise UsageError("a shared library can be checked only on Linux")
        self.name, self._path = path, str(Path(path).absolute())
        try:
            library = ctypes.CDLL(self._path)
        except OSError as error:
            raise UsageError(_not_loaded(path, str(error).removeprefix(f"{self._path}: "))) from None
        self._kernels = [Kernel.from_json(each) for each in json.loads(kernels)]
        _require_functions(library, path, [each.prototype.symbol for each in self._kernels])
        self._functions = [CFunction(library, each.prototype) for each in self._kernels]
        self.offers = tuple(
            Offer(x.op, tuple(x.inputs), out, x.stated, x.fixed, x.prototype.returns == "status")
            for x in self._kernels
            for out in dict.fromkeys(x.outs)
        )
        roles = {parameter.role for each in self._kernels for parameter in each.prototype.parameters}
        has: dict[Form, bool] = {
            "array": True,
            "offset": "input" in roles,
            "scalar": "value" in roles and "input" in roles,
            "in_place": any(each.in_place for each in self._kernels),
        }
        self.forms = frozenset(form for form, is_had in has.items() if is_had)

    def version(self) -> str:
        return ""

    def run(self, job: Job) -> Output:
        kernel, function = self._serving(job)
        call = _call_of(kernel, job)
        try:
            results = [function.run([x[at] for x in job.arrays], call) for at in range(job.calls)]
        except BufferMisuse as error:
            raise Malformed(str(error)) from None
        except ErrorStatus as error:
            raise Refused(str(error)) from None
        found = {at: bits.reshape(job.calls, len(results[0][0])) for at, bits in joined(results).items()}
        first = found.pop(0)
        if job.repeat:
            return Output(job.out.name, found.get(job.repeat, first))
        return Output(job.out.name, first, repeats=found)

    def script(self, job: Job) -> str:
        kernel, _ = self._serving(job)
        quoted = [inspect.getsource(module) for module in (guarded_memory, c_function)]
        body = [
            *(re.sub(r"(?m)^from dtypespec.*\n", "", source) for source in quoted),
            f"function = CFunction(ctypes.CDLL({self._path!r}), {kernel.prototype!r})",
            f"inputs = [{', '.join(array_source(x[0, ...], x.dtype) for x in job.arrays)}]",
            f"results = function.run(inputs, {_call_of(kernel, job)!r})",
            f"y = results.get({job.repeat}, results[0])",
        ]
        return assemble([], [], body)

    def _serving(self, job: Job) -> tuple[Kernel, CFunction]:
        step, dtypes = job.only_step(), [dtype.name for dtype in job.dtypes]
        why = f"no symbol is given for {step.op} on these dtypes"
        for kernel, function in zip(self._kernels, self._functions, strict=True):
            if (kernel.op, kernel.inputs[: len(dtypes)]) != (step.op, dtypes):
                continue
            if kernel.outs[step.result or 0] != step.out.name:
                continue
            attrs = kernel.attrs_of(step)
            if not (others := [name for name, value in kernel.fixed.items() if attrs[name] != value]):
                return kernel, function
            why = f"{kernel.prototype.symbol} serves only {others[0]}={show_attr(kernel.fixed[others[0]])}"
        raise Unsupported(why)


def _call_of(kernel: Kernel, job: Job) -> Call:
    """Raises Unsupported for a job that the function's parameters cannot express."""
    prototype, step = kernel.prototype, job.steps[0]
    symbol, over, offsets = prototype.symbol, prototype.over, list[int]()
    if len(job.arrays) > len(prototype.inputs):
        raise Unsupported(f"{symbol} takes no {step.keywords[0]}")
    if step.axis == 0:
        raise Unsupported(f"{symbol} takes one contiguous list")
    if not kernel.empty and not job.arrays[0].size:
        raise Excluded(f"{symbol} is declared to take no empty array")
    if job.form == "offset":
        if prototype.align >= _WIDEST_VECTOR:
            raise Unsupported(f"{symbol} is declared to need addresses aligned to {prototype.align} bytes")
        # The output moves with all the inputs, or else alone.
        offsets = [job.offset * job.is_marked(at) for at in range(len(job.arrays))]
        offsets.append(job.offset * (not job.marked))
    if job.form == "in_place":
        arrays = [each.place for each in prototype.parameters if each.role == "input"]
        if not (kernel.in_place and job.marked and job.marked[0] in arrays):
            raise Unsupported(f"{symbol} is not declared to work in place")
        over = job.marked[0]
    return Call(_passed(kernel, kernel.attrs_of(step)), step.result or 0, over, offsets)


def _passed(kernel: Kernel, attrs: Attrs) -> Mapping[str, float]:
    """The attributes that are parameters, each with exactly the value that the expected results rest on."""
    passed = {}
    for _, name, _, c_type in (each for each in kernel.prototype.parameters if each.role == "attribute"):
        value: Any = attrs[name]
        passed[name] = ctypes.c_float(value).value if name in kernel.single else value
        if c_function.C_TYPES[c_type](passed[name]).value != passed[name]:
            raise Unsupported(f"a {c_type} cannot hold {name}={show_attr(value)}")
    return passed


def _not_loaded(path: str, cause: str) -> str:
    if Path(path).suffix in (".a", ".o", ".c", ".cc", ".cpp"):
        return f"{path} is not a shared library; build one, as in: cc -shared -fPIC -o libmine.so mine.c"
    return f"cannot load {path} as a shared library: {cause}"


def _require_functions(library: ctypes.CDLL, path: str, symbols: Sequence[str]) -> None:
    """The loader also finds data, and the functions of other libraries, such as libm's `tanh`."""
    maps = [line.split(maxsplit=5) for line in Path("/proc/self/maps").read_text().splitlines()]
    code = [
        range(*(int(end, 16) for end in span.split("-")))
        for span, access, *rest in maps
        if "x" in access and rest[-1] == str(Path(path).resolve())
    ]

    def is_own(symbol: str) -> bool:
        try:
            address = ctypes.cast(library[symbol], ctypes.c_void_p).value
        except AttributeError:
            return False
        return any(address in span for span in code)

    if missing := [symbol for symbol in dict.fromkeys(symbols) if not is_own(symbol)]:
        raise UsageError(
            f"{path} exports no function {', '.join(missing)}. "
            'A static or hidden function is not exported, and C++ needs extern "C".'
        )
