"""A user's Python file, whose functions have the names and signatures of the generated kernels."""

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from dtypespec.errors import UsageError
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import array_source, assemble, collect, each_call, numpy_type, spread
from dtypespec.runtimes.base import Adapter, Job, Output, Refused, Step, Unsupported, bits_type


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


def _holder(dtype: DType) -> np.dtype[Any]:
    """The type of the arrays that hold a dtype: its own, its carrier's, or raw bits."""
    try:
        return numpy_type(dtype)
    except Unsupported:
        return np.dtype(dtype.carrier) if dtype.carrier else bits_type(dtype)


def _takes(function: Callable[..., Any], keyword: str) -> bool:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a built-in with no signature
        return False
    return any(each.name == keyword or each.kind is each.VAR_KEYWORD for each in parameters)


class PythonFile(Adapter):
    forms = frozenset({"array", "strided", "scalar"})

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

    def version(self) -> str:
        return str(getattr(self._module, "__version__", ""))

    def _call(self, job: Job, step: Step) -> tuple[Callable[..., Any], list[str], dict[str, object]]:
        """A step's function, its positional arguments after the arrays, and its keywords."""
        function = getattr(self._module, step.op, None)
        if not callable(function):
            raise Unsupported(f"{self.name} defines no {step.op}")
        keywords: dict[str, object] = dict(step.attrs)
        inputs = job.inputs_of(step)
        if any(_holder(dtype).name != dtype.name for dtype in inputs):
            keywords["in_dtype"] = inputs[0].name if len(inputs) == 1 else tuple(each.name for each in inputs)
        # A kernel that has never heard of such dtypes cannot be asked for one either.
        if _holder(step.out).name != step.out.name and not _takes(function, "in_dtype"):
            raise Unsupported(f"{step.op} has no keyword in_dtype, so it is not asked for {step.out.name}")
        if any(job.arrays[index].ndim == 3 for index in step.args if index < len(job.arrays)):
            keywords["axis"] = -1
        for name in [name for name in keywords if not _takes(function, name)]:
            if name not in step.defaults:
                raise Unsupported(f"{step.op} has no keyword {name}")
            del keywords[name]
        return function, [step.out.name] if step.chooses_out or step.op == "cast" else [], keywords

    def run(self, job: Job) -> Output:
        calls = [(step.args, *self._call(job, step)) for step in job.steps]
        # Copies, since a kernel may write to its input.
        arrays = [
            bits.view(_holder(dtype)).copy() for bits, dtype in zip(job.arrays, job.dtypes, strict=True)
        ]
        if job.form == "strided":
            arrays = [spread(array)[..., ::2] for array in arrays]
        columns: list[Sequence[Any]] = [each_call(array) for array in arrays]
        if job.form == "number":
            columns = [
                a.tolist() if a.ndim == 1 else column for a, column in zip(arrays, columns, strict=True)
            ]
        results = []
        try:
            for inputs in zip(*columns, strict=True):
                values = list(inputs)
                for args, function, extra, keywords in calls:
                    values.append(function(*[values[index] for index in args], *extra, **keywords))
                results.append(np.array(values[-1]))  # a copy, since a kernel may reuse its buffer
        except NotImplementedError as error:
            raise Unsupported(str(error) or "NotImplementedError") from error
        except (TypeError, ValueError, ArithmeticError) as error:
            raise Refused(f"{type(error).__name__}: {error}") from error
        output = collect(results, job)
        return Output(job.out.name, output.bits) if output.dtype == _holder(job.out).name else output

    def script(self, job: Job) -> str:
        body, names = [f"kernels = load({self.name!r})"], []
        for index, (bits, dtype) in enumerate(zip(job.arrays, job.dtypes, strict=True)):
            suffix = ".repeat(2, axis=-1)[..., ::2]" if job.form == "strided" else ""
            suffix = ".item()" if job.form == "number" and job.is_scalar(index) else suffix
            body.append(f"x{index} = {array_source(bits[0, ...], _holder(dtype))}{suffix}")
            names.append(f"x{index}")
        for step in job.steps:
            _, extra, keywords = self._call(job, step)
            args = [*(names[index] for index in step.args), *map(repr, extra)]
            args += [f"{name}={value!r}" for name, value in keywords.items()]
            names.append(f"kernels.{step.op}({', '.join(args)})")
        body.append(f"y = np.array({names[-1]})")
        # The kernel may name a dtype that NumPy knows only once ml_dtypes is imported.
        imports = ["import importlib.util", "import sys", "from pathlib import Path", "import ml_dtypes"]
        return assemble(imports, [load], body)
