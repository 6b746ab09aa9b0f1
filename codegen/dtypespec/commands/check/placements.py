"""A job together with the case that each of its elements belongs to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Bits, Job, Step

Indices: TypeAlias = NDArray[np.intp]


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


class Piece(NamedTuple):
    length: int
    offset: int = 0


class Series(NamedTuple):
    """Calls of many lengths, end to end in a job of one call. They travel and are judged as one."""

    job: Job
    pieces: tuple[Piece, ...]

    def spans(self) -> Iterator[slice]:
        ends = accumulate(piece.length for piece in self.pieces)
        return (slice(end - piece.length, end) for end, piece in zip(ends, self.pieces, strict=True))

    def jobs(self) -> Iterator[Job]:
        job = self.job
        for span, piece in zip(self.spans(), self.pieces, strict=True):
            arrays = tuple([array[:, span] if array.ndim > 1 else array for array in job.arrays])
            layout = job.form, job.version, job.marked, piece.offset
            yield Job(job.steps, job.dtypes, arrays, *layout, repeat=job.repeat)


@dataclass(frozen=True, eq=False)
class Placement:
    form: str
    job: Job
    cases: Indices  # in the shape of the result
    pieces: tuple[Piece, ...] = ()  # if any, the job is a series

    @property
    def work(self) -> Job | Series:
        return Series(self.job, self.pieces) if self.pieces else self.job

    @property
    def length_of_call(self) -> int:
        return int(self.cases.shape[1])

    def split(self) -> Iterator["Placement"]:
        series = Series(self.job, self.pieces)
        for job, span in zip(series.jobs(), series.spans(), strict=True):
            yield Placement(self.form, job, self.cases[:, span])

    def lengths_at(self, places: Indices) -> Indices:
        """The length of the call that holds each of these elements, counted through all calls."""
        if not self.pieces:
            return np.full(len(places), self.length_of_call)
        lengths = np.array([piece.length for piece in self.pieces], np.intp)
        return lengths[np.searchsorted(lengths.cumsum(), places, side="right")]

    def call_at(self, place: int) -> tuple["Placement", int]:
        """The one call that holds an element, and the element's index in it."""
        if not self.pieces:
            call, index = divmod(place, self.cases.shape[1] or 1)
            job = replace(self.job, arrays=tuple(array[call : call + 1] for array in self.job.arrays))
            return Placement(self.form, job, self.cases[call : call + 1]), index
        for piece in self.split():
            if place < piece.cases.size:
                break
            place -= piece.cases.size
        return piece, place

    def refilled(self, inputs: Inputs, cases: Indices, length: int | None = None) -> "Placement":
        """Calls like this one's, holding other cases. They must agree on any operand with no dimensions."""
        grid = in_rows(cases, length or self.cases.shape[1])
        pairs = enumerate(inputs.columns)
        arrays = tuple(column[grid[:, 0] if self.job.is_scalar(at) else grid] for at, column in pairs)
        return Placement(self.form, replace(self.job, arrays=arrays), grid)


def repeated(cases: Indices, count: int) -> Indices:
    return np.tile(cases, -(-count // len(cases)))[:count]


def in_rows(cases: Indices, width: int) -> Indices:
    """The cases in rows of this width, repeated to fill the last."""
    return repeated(cases, -(-len(cases) // width) * width).reshape(-1, width)


def turned(cases: Indices, length: int, calls: int = 6) -> Indices:
    """Rows that start at different cases, so that a fault at one place meets several."""
    return np.array([repeated(np.roll(cases, at * len(cases) // calls + at), length) for at in range(calls)])
