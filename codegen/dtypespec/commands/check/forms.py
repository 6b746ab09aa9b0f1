"""Lays the same inputs out in each form that a kernel may treat differently."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dtypespec.numerics.dtype import Datum, DType
from dtypespec.runtimes.base import Bits, Form, Job, Step

Indices: TypeAlias = NDArray[np.intp]

# Each of the checker's forms, with the form of its jobs and its description.
FORMS: dict[str, tuple[Form, str]] = {
    "body": ("array", "in a vector's body"),
    "alone": ("array", "alone"),
    "tail": ("array", "in a vector's tail"),
    "strided": ("strided", "strided"),
    "scalar": ("scalar", "with a scalar operand"),
    "number": ("number", "with a Python number"),
    "constant": ("constant", "as a constant"),
    "literal": ("constant", "with a literal operand"),
}

BODY = 256  # a multiple of every unrolled vector loop
TAIL_START, TAIL = 64, 3
BROADCAST = 64  # the length of the array beside a scalar
REDUCED_ROWS = 16
_LITERALS = (0, 1, -1, 2, 0.5)  # the operands for which optimisers have rewrites


@dataclass(frozen=True, eq=False)
class Inputs:
    """Cases for one op or chain on one tuple of dtypes. A column has an entry, or a row, for each case."""

    steps: tuple[Step, ...]
    dtypes: tuple[DType, ...]
    columns: tuple[Bits, ...]
    version: int | None = None

    @property
    def reduces(self) -> bool:
        return self.columns[0].ndim == 2


@dataclass(frozen=True, eq=False)
class Placement:
    """A job, and which case each element of its result belongs to. -1 marks filling that is not judged."""

    form: str
    job: Job
    cases: Indices

    def call(self, call: int) -> Job:
        return replace(self.job, arrays=tuple(array[call : call + 1] for array in self.job.arrays))


def available(wanted: Collection[str], forms: Collection[Form]) -> list[str]:
    return [name for name, (form, _) in FORMS.items() if name in wanted and form in forms]


def place(form: str, inputs: Inputs, cases: Indices) -> list[Placement]:
    """The jobs that run these cases in this form: none, if it does not apply to them."""
    return [
        Placement(form, _job(form, inputs, grid, scalars), judged)
        for grid, judged, scalars in (_grids(form, inputs, cases) if len(cases) else ())
    ]


def _job(form: str, inputs: Inputs, grid: Indices, scalars: Collection[int]) -> Job:
    arrays = tuple(column[grid[:, 0] if at in scalars else grid] for at, column in enumerate(inputs.columns))
    return Job(inputs.steps, inputs.dtypes, arrays, FORMS[form][0], inputs.version)


def _rows(cases: Indices, width: int) -> Indices:
    """The cases in rows of this width, repeated to fill the last."""
    rows = -(-len(cases) // width)
    return cases.take(np.arange(rows * width), mode="wrap").reshape(rows, width)


def _grids(form: str, inputs: Inputs, cases: Indices) -> Iterator[tuple[Indices, Indices, Collection[int]]]:
    if form in ("body", "strided", "alone", "constant"):
        widths = {"alone": 1, "constant": max(len(cases), 2)}
        grid = _rows(cases, widths.get(form, REDUCED_ROWS if inputs.reduces else BODY))
        yield grid, grid, ()
    elif inputs.reduces:
        return  # a reduction's own cases put each value in every position
    elif form == "tail":
        grid = _rows(cases, TAIL)[:, (np.arange(TAIL_START + TAIL) - TAIL_START) % TAIL]
        yield grid, np.where(np.arange(TAIL_START + TAIL) < TAIL_START, -1, grid), ()
    else:
        count = len(inputs.columns)
        for scalars in [(1,), (0,)] if count == 2 else [tuple(range(1, count))] if count > 2 else []:
            for grid in _beside_scalars(form, inputs, cases, scalars):
                yield grid, grid, scalars


def _beside_scalars(form: str, inputs: Inputs, cases: Indices, scalars: tuple[int, ...]) -> Iterator[Indices]:
    """Grids in which the cases of a row share their scalar operands."""
    if form == "literal":
        if len(scalars) == 1:
            dtype, column = inputs.dtypes[scalars[0]], inputs.columns[scalars[0]]
            for bits in _literals(dtype, first=scalars == (0,)):
                if len(chosen := cases[column[cases] == bits]):
                    yield _rows(chosen, max(len(chosen), 2))
        return
    if form == "number":
        for at in scalars:
            cases = cases[~_signalling(inputs.dtypes[at], inputs.columns[at][cases])]
        if not len(cases):
            return
    keys = [inputs.columns[at][cases] for at in scalars]
    order = np.lexsort(keys)
    changes = np.logical_or.reduce([key[order][1:] != key[order][:-1] for key in keys])
    starts = np.flatnonzero(np.concatenate([[True], changes]))
    sizes = np.diff(starts, append=len(cases))
    rows = -(-sizes // BROADCAST)
    group = np.repeat(np.arange(len(starts)), rows)
    offset = (np.arange(len(group)) - (np.cumsum(rows) - rows)[group]) * BROADCAST
    yield cases[order][starts[group, None] + (offset[:, None] + np.arange(BROADCAST)) % sizes[group, None]]


def _literals(dtype: DType, first: bool) -> list[int]:
    encoded = (dtype.encode(Datum.of(value)) for value in _LITERALS[: 2 if first else None])
    return [bits for bits in encoded if bits is not None]


def _signalling(dtype: DType, bits: Bits) -> NDArray[Any]:
    """A signalling NaN does not survive as a Python float."""
    values, inverse = np.unique(bits, return_inverse=True)
    return np.array([dtype.decode(each).kind == "snan" for each in values.tolist()], bool)[inverse]
