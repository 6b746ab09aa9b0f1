"""Moves raw bits into and out of NumPy's and ml_dtypes' types, at run time and in a script."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dtypespec.arrays.formats import format_of
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import (
    MATRIX_FORMS,
    MATRIX_ROWS,
    Bits,
    Job,
    Malformed,
    Output,
    Refused,
    Unsupported,
)

Array: TypeAlias = NDArray[Any]


@cache
def numpy_type(dtype: DType) -> np.dtype[Any]:
    """The NumPy dtype that is exactly this one. Raises Unsupported."""
    found = format_of(dtype).dtype
    if found.name != dtype.name:
        raise Unsupported(f"there is no array type for {dtype.name}")
    return found


@cache
def type_source(dtype: np.dtype[Any]) -> str:
    return f"{'np' if hasattr(np, dtype.name) else 'ml_dtypes'}.{dtype.name}"


def typed(bits: Bits, dtype: DType) -> Array:
    return bits.view(numpy_type(dtype))


def lay_out(x: Any, form: str, offset: int, put: Any) -> Any:
    if form == "strided":
        return put(x.repeat(2, axis=-1))[..., ::2]
    if form == "reversed":
        return put(x[..., ::-1].copy())[..., ::-1]
    if form == "transposed":
        return put(x.swapaxes(-1, -2).copy()).swapaxes(-1, -2)
    if form == "padded":
        return put(np.concatenate([x, np.ones((*x.shape[:-1], 3), x.dtype)], axis=-1))[..., :-3]
    if form == "offset":
        return put(np.concatenate([np.ones((*x.shape[:-1], offset), x.dtype), x], axis=-1))[..., offset:]
    return put(x)


def shaped(job: Job, index: int) -> Bits:
    """An input's bits in the shape that the system gets, after the axis of calls."""
    bits = job.arrays[index]
    if job.form not in MATRIX_FORMS or bits.ndim != 2 or job.result is not None:
        return bits
    matrices = bits.reshape(job.calls, MATRIX_ROWS, -1)
    if job.form in ("column", "row") and job.is_marked(index):
        return matrices[:, :, :1] if job.form == "column" else matrices[:, 0]
    return matrices


def layout(job: Job, index: int) -> tuple[str, int]:
    """The arguments of `lay_out` for an input."""
    return job.form if job.is_marked(index) else "array", job.offset


def operand_source(job: Job, index: int, dtype: np.dtype[Any], put: str) -> str:
    """An input of a job of one call, for a script that quotes `lay_out`."""
    array, (form, offset) = array_source(shaped(job, index)[0, ...], dtype), layout(job, index)
    if job.form == "number" and job.is_scalar(index):
        return f"{array}.item()"
    return f"lay_out({array}, {form!r}, {offset}, {put})"


def changed_input(index: int) -> Malformed:
    return Malformed(f"a write to input {index + 1}, or beside it")


def collect(results: Sequence[Array], job: Job) -> Output:
    """Join the results of a job's calls."""
    first = results[0]
    if len({(each.dtype, each.shape) for each in results}) > 1:
        if job.form == "number":
            raise Refused("the value of a Python number chose the result's dtype")
        raise Malformed("calls with inputs of one dtype and shape gave results of several")
    joined = np.array(results, first.dtype.newbyteorder("="))
    if joined.itemsize not in (1, 2, 4, 8) or joined.dtype.hasobject:
        raise Malformed("no result" if first.tolist() is None else f"a result of dtype {joined.dtype}")
    bits = joined.view(f"u{joined.itemsize}")
    name = _name(joined.dtype)
    if name == job.out.name and job.out.kind == "int" and job.out.bits < 8:
        bits = bits & (1 << job.out.bits) - 1  # ml_dtypes ignores the high bits
    if job.result is not None:
        if first.shape != job.result:
            raise Malformed(f"a result of shape {first.shape}, not {job.result}")
        return Output(name, bits.reshape(job.shape))
    if job.form in MATRIX_FORMS and job.arrays[0].ndim == 2:
        if first.shape != (shape := (MATRIX_ROWS, job.shape[1] // MATRIX_ROWS)):
            raise Malformed(f"a result of shape {first.shape}, not {shape}")
        bits = bits.reshape(job.shape)
    return Output(name, bits.reshape(job.shape) if first.size == 1 == job.shape[1] else bits)


@cache
def _name(dtype: np.dtype[Any]) -> str:
    """NumPy works a name out anew each time, which takes longer than a short call."""
    return dtype.name


def call_together(
    function: Callable[..., Sequence[Array]], inputs: Sequence[Any], jobs: Sequence[Job]
) -> list[Output]:
    """Call a model that holds several jobs. A job with fewer calls than the rest repeats its own."""
    calls = max(job.calls for job in jobs)
    columns = [islice(cycle(each_call(operand)), calls) for operand in inputs]
    try:
        results = list(map(function, *columns)) if columns else [function()]
    except Exception as error:
        raise Refused(f"{type(error).__name__}: {error}") from error
    return [collect([each[at] for each in results[: job.calls]], job) for at, job in enumerate(jobs)]


def each_call(operand: Any) -> Sequence[Any]:
    """An operand's value in each call. Plain iteration would turn arrays of no dimensions into scalars."""
    if isinstance(operand, np.ndarray) and operand.ndim == 1:
        return [operand[call, ...] for call in range(len(operand))]
    return list(operand)


def _period(flat: Bits) -> int | None:
    """A long array is a few cases over and over."""
    starts = np.flatnonzero(flat[: flat.size // 4] == flat[:1])[1:].tolist()
    return next(
        (at for at in starts if flat[at + 1] == flat[1] and np.array_equal(flat[at:], flat[:-at])), None
    )


def array_source(bits: Bits, dtype: np.dtype[Any]) -> str:
    """An expression for this array, exact to the bit."""
    flat = bits.ravel()

    def listed(values: Bits) -> str:
        words = (f"0x{each:0{bits.itemsize * 2}x}" for each in values.tolist())
        return f"np.array([{', '.join(words)}], np.{bits.dtype})"

    starts = np.flatnonzero(np.concatenate([[True], flat[1:] != flat[:-1]]))
    if len(starts) * 4 <= flat.size:
        source = f"{listed(flat[starts])}.repeat({np.diff(starts, append=flat.size).tolist()})"
    elif period := _period(flat):
        source = f"np.resize({listed(flat[:period])}, {flat.size})"
    else:
        source = listed(flat)
    source += f".reshape({bits.shape})" * (bits.ndim != 1)
    return source if dtype == bits.dtype else f"{source}.view({type_source(dtype)})"


def assemble(imports: Sequence[str], shared: Sequence[Callable[..., Any]], body: Sequence[str]) -> str:
    """A script from the very functions that the adapter calls, and a body that leaves an array in `y`."""
    sources = [inspect.getsource(function) for function in shared]
    ending = ["print(y.dtype, y)", 'print(*(hex(bits) for bits in y.ravel().view(f"u{y.itemsize}")))']
    rest = "\n\n".join([*sources, "\n".join([*body, *ending])])
    needed = {"Any": "from typing import Any", "ml_dtypes": "import ml_dtypes", "np": "import numpy as np"}
    head = [line for name, line in needed.items() if name in rest]
    return "\n".join(dict.fromkeys([*head, *imports])) + f"\n\n\n{rest}\n"
