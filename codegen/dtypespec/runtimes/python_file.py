"""A user's Python file, whose functions have the names and signatures of the generated kernels."""

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path
from typing import Any, get_args

import numpy as np

from dtypespec.errors import UsageError
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import (
    assemble,
    changed_input,
    collect,
    each_call,
    lay_out,
    layout,
    numpy_type,
    operand_source,
    shaped,
)
from dtypespec.runtimes.base import (
    Adapter,
    Form,
    Job,
    Malformed,
    Output,
    Refused,
    Step,
    Unsupported,
    bits_type,
)
from dtypespec.runtimes.block_jobs import BlockJob, call_blocks, collect_parts
from dtypespec.spec.blocks import DEQUANTIZE, FORMAT_NAME, FUNCTIONS, QUANTIZE
from dtypespec.spec.model import RESULT

# A kernel may name a dtype that NumPy knows only once ml_dtypes is imported.
_IMPORTS = ("import importlib.util", "import sys", "from pathlib import Path", "import ml_dtypes")


def load(path: str) -> Any:
    file = Path(path).resolve()
    packages = [folder for folder in file.parents if (folder / "__init__.py").is_file()]
    if file.parent in packages:  # import it by name, so that its relative imports work
        root = next(folder for folder in file.parents if folder not in packages)
        sys.path.insert(0, str(root))
        name = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        return importlib.import_module(name)
    sys.path.insert(0, str(file.parent))
    spec: Any = importlib.util.spec_from_file_location("kernels_under_test", file)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def aligned(x: Any) -> Any:
    room = np.full(x.nbytes + 192, 0xFF, np.uint8)  # a read past either end meets NaN
    start = 64 + -room.ctypes.data % 64
    y = room[start : start + x.nbytes].view(x.dtype).reshape(x.shape)
    y[...] = x
    return y


@cache
def _holder(dtype: DType) -> np.dtype[Any]:
    """The type of the arrays that hold a dtype: its own, its carrier's, or raw bits."""
    try:
        return numpy_type(dtype)
    except Unsupported:
        return np.dtype(dtype.carrier) if dtype.carrier else bits_type(dtype)


@cache
def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except ValueError:  # a built-in with no signature
        return {}


def _takes(function: Callable[..., Any], keyword: str) -> bool:
    parameters = _parameters(function)
    return keyword in parameters or any(each.kind is each.VAR_KEYWORD for each in parameters.values())


def _fit_keywords(function: Callable[..., Any], step: Step, keywords: dict[str, object], given: int) -> None:
    """Drops those that the function lacks and can do without. It gets so many arguments by position."""
    for name in [name for name in keywords if not _takes(function, name)]:
        if name not in step.defaults:
            raise Unsupported(f"{step.op} has no keyword {name}")
        del keywords[name]
    for name, each in list(_parameters(function).items())[given:]:
        if name in step.defaults and name not in keywords and each.default is each.empty:
            raise Unsupported(f"{step.op} has no default for {name}")


def _check_count(function: Callable[..., Any], step: Step) -> None:
    kinds = [each.kind for each in _parameters(function).values()]
    if kinds and inspect.Parameter.VAR_POSITIONAL not in kinds:
        raise Unsupported(f"{step.op} must take any number of inputs, as `def {step.op}(*inputs)` does")


def _picked(results: Any, step: Step) -> Any:
    if step.result is None:
        return results
    if not isinstance(results, tuple | list) or len(results) != step.results:
        raise Malformed(f"a {type(results).__name__}, not a tuple of {step.results} results")
    return results[step.result]


def call_sum(function: Any, names: Any, by_rows: bool, *arrays: Any, **keywords: Any) -> Any:
    if by_rows:
        rows = ([x[at] if x.ndim else x for x in arrays] for at in range(len(arrays[0])))
        return np.array([np.array(call_sum(function, names, False, *row, **keywords)) for row in rows])
    count = len(arrays) - len(names)
    return function(*arrays[:count], **dict(zip(names, arrays[count:], strict=True)), **keywords)


@contextmanager
def _as_failures() -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise Unsupported(str(error) or "NotImplementedError") from error
    except (TypeError, ValueError, ArithmeticError) as error:
        raise Refused(f"{type(error).__name__}: {error}") from error


def _out_form(job: Job) -> str:
    return "strided" if job.offset else "array"


class PythonFile(Adapter):
    forms = frozenset(get_args(Form)) - {"number", "constant"}

    def __init__(self, path: str) -> None:
        self.name = path
        np.seterr(all="ignore")
        try:
            self._module = load(path)
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f":{each.lineno}" for each in frames if each.filename == str(Path(path).resolve())]
            where = path + "".join(lines[-1:])
            raise UsageError(f"cannot load {where}: {type(error).__name__}: {error}") from error
        self.block_functions = frozenset(x for x in FUNCTIONS if callable(getattr(self._module, x, None)))

    def version(self) -> str:
        return str(getattr(self._module, "__version__", ""))

    def _call(self, job: Job, step: Step) -> tuple[Callable[..., Any], list[str], dict[str, object]]:
        """A step's function, its positional arguments after the arrays, and its keywords."""
        function = getattr(self._module, step.op, None)
        if not callable(function):
            near = get_close_matches(step.op, dir(self._module), 1, 0.8)
            raise Unsupported(
                f"{self.name} defines no {step.op}" + "".join(f", only {name}" for name in near)
            )
        keywords: dict[str, object] = dict(step.attrs)
        if step.result is not None:
            del keywords[RESULT]
        if step.widens:
            keywords["dtype"] = step.out.name
        inputs = job.inputs_of(step)
        if any(_holder(dtype).name != dtype.name for dtype in inputs):
            is_one = len(inputs) == 1 or step.is_variadic
            keywords["in_dtype"] = inputs[0].name if is_one else tuple(each.name for each in inputs)
        # A kernel that has never heard of such dtypes cannot be asked for one either.
        if _holder(step.out).name != step.out.name and not _takes(function, "in_dtype"):
            raise Unsupported(f"{step.op} has no keyword in_dtype, so it is not asked for {step.out.name}")
        if job.result is not None:
            return self._call_of_sum(function, step, keywords, inputs[0])
        if any(job.arrays[index].ndim == 3 for index in step.args if index < len(job.arrays)):
            keywords["axis"] = -1
        extra = [step.out.name] if (step.chooses_out and not step.is_variadic) or step.op == "cast" else []
        _fit_keywords(function, step, keywords, len(inputs) + len(extra))
        if step.is_variadic:
            _check_count(function, step)
        if job.form == "in_place" and ("out" not in _parameters(function) or step.result is not None):
            raise Unsupported(f"{step.op} has no keyword out")
        return function, extra, keywords

    def _call_of_sum(
        self, function: Callable[..., Any], step: Step, keywords: dict[str, object], first: DType
    ) -> tuple[Callable[..., Any], list[str], dict[str, object]]:
        """Its optional inputs go by name. One that knows no axis gets a list at a time."""
        count = len(step.args) - len(step.keywords)
        if step.chooses_out and step.out.name != (first.carrier or first.name):
            keywords["dtype"] = step.out.name
        if step.accumulator and "accumulator" in _parameters(function):
            keywords["accumulator"] = step.accumulator
        if step.axis == 0 or (step.axis is not None and _takes(function, "axis")):
            keywords["axis"] = step.axis
        for name, each in list(_parameters(function).items())[count:]:
            if name == "dtype" and each.default is each.empty:
                keywords[name] = step.out.name
            is_required = each.default is each.empty and each.kind not in (
                each.VAR_KEYWORD,
                each.VAR_POSITIONAL,
            )
            if is_required and name not in (*keywords, *step.keywords):
                raise Unsupported(f"{step.op} has no default for {name}")
        for name in (name for name in step.keywords if name not in _parameters(function)):
            raise Unsupported(f"{step.op} has no input {name}")
        _fit_keywords(function, step, keywords, len(_parameters(function)))
        by_rows = step.axis is not None and "axis" not in keywords
        return partial(call_sum, function, step.keywords, by_rows), [], keywords

    def _block_keywords(self, job: BlockJob) -> dict[str, object]:
        """A function gets no keyword that has its usual value."""
        (step,), keywords = job.steps, dict[str, object](job.steps[0].attrs)
        keywords |= {"axis": 0} if step.axis == 0 else {}
        keywords |= {"dtype": step.out.name} if step.op == DEQUANTIZE and step.out.name != "float32" else {}
        needed = [*keywords, *(job.names[1:] if step.op == QUANTIZE else ())]
        if _holder(step.out).name != step.out.name:
            raise Unsupported(f"there is no array type for {step.out.name}")
        for name in (x for x in needed if x != FORMAT_NAME and not _takes(getattr(self._module, step.op), x)):
            raise Unsupported(f"{step.op} has no keyword {name}")
        return keywords

    def _run_blocks(self, job: BlockJob) -> Output:
        keywords: Any = self._block_keywords(job)
        arrays = [
            lay_out(job.arrays[at][0, ...].view(_holder(dtype)), *layout(job, at), aligned)
            for at, dtype in enumerate(job.dtypes)
        ]
        before = [x.base.tobytes() for x in arrays]
        with _as_failures():
            function = getattr(self._module, job.steps[0].op)
            results = call_blocks(function, dict(zip(job.names, arrays, strict=True)), **keywords)
        for at in (at for at, x in enumerate(arrays) if x.base.tobytes() != before[at]):
            raise changed_input(at)
        return collect_parts(results, job, _holder)

    def run(self, job: Job) -> Output:
        if isinstance(job, BlockJob):
            return self._run_blocks(job)
        calls = [(step, *self._call(job, step)) for step in job.steps]
        columns = [each_call(shaped(job, at).view(_holder(dtype))) for at, dtype in enumerate(job.dtypes)]
        # Every call gets the same arrays with new contents, which shows a result that was kept by address.
        arrays = [lay_out(column[0], *layout(job, at), aligned) for at, column in enumerate(columns)]
        out = None
        if job.form == "in_place":
            fresh = np.ones(job.shape[1], _holder(job.out))
            out = arrays[job.marked[0]] if job.marked else lay_out(fresh, _out_form(job), 0, aligned)
            calls[-1][-1]["out"] = out
        guarded = [(at, array.base) for at, array in enumerate(arrays) if array is not out]
        numbers = [at for at in range(len(arrays)) if job.form == "number" and job.is_scalar(at)]
        results = []
        with _as_failures():
            for inputs in zip(*columns, strict=True):
                for array, contents in zip(arrays, inputs, strict=True):
                    array[...] = contents
                before, values = [room.tobytes() for _, room in guarded], list(arrays)
                for at in numbers:
                    values[at] = values[at].item()
                for step, function, extra, keywords in calls:
                    given = [values[index] for index in step.args]
                    values.append(_picked(function(*given, *extra, **keywords), step))
                # A copy, since a kernel may reuse its buffer.
                results.append(np.array(values[-1] if out is None else out))
                for (at, room), contents in zip(guarded, before, strict=True):
                    if room.tobytes() != contents:
                        raise changed_input(at)
        output = collect(results, job)
        return Output(job.out.name, output.bits) if output.dtype == _holder(job.out).name else output

    def script(self, job: Job) -> str:
        body, names = [f"kernels = load({self.name!r})"], []
        for index, dtype in enumerate(job.dtypes):
            body.append(f"x{index} = {operand_source(job, index, _holder(dtype), 'aligned')}")
            names.append(f"x{index}")
        if isinstance(job, BlockJob):
            arrays = ", ".join(f"{name!r}: {x}" for name, x in zip(job.names, names, strict=True))
            call = f"call_blocks(kernels.{job.steps[0].op}, {{{arrays}}}, **{self._block_keywords(job)!r})"
            body.append(f"y = np.array({call}[{job.shown}])")
            imports = [*_IMPORTS, "from collections import namedtuple"]
            return assemble(imports, [load, aligned, lay_out, call_blocks], body)
        for step in job.steps:
            _, extra, keywords = self._call(job, step)
            args = [*(names[index] for index in step.args), *map(repr, extra)]
            args += [f"{name}={value!r}" for name, value in keywords.items()]
            if job.result is not None:
                by_rows = step.axis is not None and "axis" not in keywords
                args[:0] = f"kernels.{step.op}", repr(step.keywords), repr(by_rows)
            names.append(f"{f'kernels.{step.op}' if job.result is None else 'call_sum'}({', '.join(args)})")
            names[-1] += "" if step.result is None else f"[{step.result}]"
        if job.form == "in_place":
            fresh = (
                f"lay_out(np.ones({job.shape[1]}, {_holder(job.out).name!r}), {_out_form(job)!r}, 0, aligned)"
            )
            body += [f"y = {names[job.marked[0]] if job.marked else fresh}", f"{names[-1][:-1]}, out=y)"]
        else:
            body.append(f"y = np.array({names[-1]})")
        return assemble(_IMPORTS, [load, aligned, lay_out, *[call_sum] * (job.result is not None)], body)
