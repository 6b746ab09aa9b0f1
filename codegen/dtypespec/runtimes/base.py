"""What an adapter is given, and what it gives back.

Values travel as raw bits in unsigned arrays, so no conversion on the way can hide or cause a fault.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dtypespec.numerics.dtype import DType

__all__ = [
    "Adapter",
    "BatchAdapter",
    "Bits",
    "Crashed",
    "Failure",
    "Form",
    "Job",
    "Malformed",
    "Output",
    "Refused",
    "Rejected",
    "Result",
    "Step",
    "Unsupported",
    "bits_type",
    "is_usual_rounding",
]

Bits: TypeAlias = NDArray[np.unsignedinteger[Any]]
Attrs: TypeAlias = Mapping[str, bool | str | float]

# array       every operand is a contiguous array
# scalar      some operands have no dimensions, and broadcast
# number      as scalar, but those operands are Python numbers
# constant    one call, with operands that the compiler can see: those with no dimensions, or else all
# strided     the marked operands are views that skip elements
# reversed    they are views that run backwards in memory
# transposed  they are matrices stored by columns; the other operands are matrices stored by rows
# padded      they are matrices with a gap after each row
# column, row the operands are matrices, but the marked ones have a single column or row, which is broadcast
# offset      they start some elements past an aligned address
# in_place    the result is written over the marked operand, or with none into a given array, which
#             is strided if there is an offset
Form: TypeAlias = Literal[
    "array",
    "scalar",
    "number",
    "constant",
    "strided",
    "reversed",
    "transposed",
    "padded",
    "column",
    "row",
    "offset",
    "in_place",
]
MATRIX_FORMS = ("transposed", "padded", "column", "row")
MATRIX_ROWS = 5  # of an operand in those forms, unless it is a reduction's and has its own


def bits_type(dtype: DType) -> np.dtype[Any]:
    return np.dtype(f"uint{dtype.storage_bits}")


def is_usual_rounding(rounding: object, source: DType, out: DType) -> bool:
    """Whether a cast that offers no choice is meant to round this way."""
    if out.is_float:
        return rounding == "nearest_even"
    return rounding == "toward_zero" or out.kind == "bool" or not source.is_float


@dataclass(frozen=True)
class Step:
    """One op. `args` index the job's inputs followed by the results of the earlier steps.

    An attribute that is missing is left at the system's default. `out` is the dtype that the profile
    expects: an adapter passes it only to an op that takes it, such as a cast.
    """

    op: str
    args: tuple[int, ...]
    out: DType
    attrs: Attrs = field(default_factory=dict)
    defaults: frozenset[str] = frozenset()  # the attributes whose values are the profile's defaults
    chooses_out: bool = False  # whether the caller names the result's dtype
    ignored: frozenset[str] = frozenset()  # the attributes that the profile says have no effect here
    since: int | None = None  # the oldest version of the profile that says the same of this op as the job's
    left_out: Mapping[int, int] = field(default_factory=dict)  # optional args -> the bits of their defaults
    spec: Path | None = None  # the folder whose bindings say what the op is called; None is the shipped one
    axis: int | None = None  # of a sum's lists, 0 or -1; a matrix product has none
    keywords: tuple[str, ...] = ()  # for a sum, the names of the last `args`, which are optional inputs
    accumulator: str | None = None  # for a sum, the one that it is judged by; a simulator may need to know
    result: int | None = None  # of an op with several, the place of the one that is wanted
    results: int = 1
    widens: bool = False  # whether the caller asks for a result that is wider than the inputs
    is_variadic: bool = False  # the checker's job has lists, and an adapter's has an input for each place
    reduced: int = 0  # so many of the checker's last inputs follow from the first, and an adapter gets none
    dtype_only: tuple[int, ...] = ()  # the places among `args` of those whose shapes do not matter
    gives_one: bool = False  # whether the result is one number for the whole input

    @cached_property
    def key(self) -> str:
        """Equal steps have one."""
        return repr(self)


@dataclass(frozen=True, eq=False)
class Job:
    """One op, or a short chain, to call once for each index of the first axis of `arrays`.

    An input's array has the shape (calls, n), or (calls,) for an operand with no dimensions. A reduction's
    has the shape (calls, n, length), and is reduced along its last axis, which may be empty.
    The result has the shape (calls, n).

    A sum's job has a `result`. Each array then has the axis of calls and the shape of the op's own input, and
    each call's result is flattened.
    """

    steps: tuple[Step, ...]
    dtypes: tuple[DType, ...]
    arrays: tuple[Bits, ...]
    form: Form = "array"
    version: int | None = None  # the profile's version: the opset, for an ONNX system
    marked: tuple[int, ...] | None = None  # the inputs that the form applies to; None is all
    offset: int = 0
    result: tuple[int, ...] | None = None  # for a sum, the shape of one call's result
    repeat: int = field(default=0, kw_only=True)  # if not 0, it asks for this one of an Output's `repeats`

    @property
    def out(self) -> DType:
        return self.steps[-1].out

    @property
    def calls(self) -> int:
        return len(self.arrays[0])

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of the result."""
        if self.result is not None:
            return self.calls, prod(self.result)
        return self.calls, max((array.shape[1] for array in self.arrays if array.ndim > 1), default=1)

    def is_scalar(self, index: int) -> bool:
        return self.arrays[index].ndim == 1

    def is_marked(self, index: int) -> bool:
        return self.marked is None or index in self.marked

    def is_constant(self, index: int) -> bool:
        return self.form == "constant" and (self.is_scalar(index) or all(a.ndim > 1 for a in self.arrays))

    def inputs_of(self, step: Step) -> list[DType]:
        values = [*self.dtypes, *(each.out for each in self.steps)]
        return [values[index] for index in step.args]

    def with_ones(self) -> "Job":
        """One call of this job on inputs that no op objects to: ones, or an optional input's default."""
        bits = dict(enumerate(dtype.bits_of(1) for dtype in self.dtypes))
        for step in self.steps:
            bits |= step.left_out
        kept = 1 if self.result is not None else 2  # an empty list gets an element
        arrays = tuple(
            np.full(
                (1, *array.shape[1:kept], *(max(n, 1) for n in array.shape[kept:])), bits[index], array.dtype
            )
            for index, array in enumerate(self.arrays)
        )
        return replace(self, arrays=arrays)

    def only_step(self) -> Step:
        """For an adapter that runs no chains."""
        if len(self.steps) > 1:
            raise Unsupported("chains of ops")
        return self.steps[0]


@dataclass(frozen=True, eq=False)
class Output:
    """What the system returned, as it returned it. The checker compares dtype and shape with the job's."""

    dtype: str  # our name for it where we have one
    bits: Bits
    # A library's function gets each call several times. These are the later results that differ, by number.
    repeats: Mapping[int, Bits] = field(default_factory=dict, kw_only=True)

    def every(self, job: Job) -> list[tuple[Job, Bits]]:
        """Each result, with a job that asks for it."""
        return [(job, self.bits), *((replace(job, repeat=at), bits) for at, bits in self.repeats.items())]


class Failure(Exception):
    """A job gave no output."""


class Unsupported(Failure):
    """The system has no such op, dtype, attribute or form.

    If it takes the same call with other values, or at another length, this counts as a refusal.
    """


class Rejected(Unsupported):
    """The system itself turned down these dtypes, whatever the values.

    This passes where the profile demands a refusal, and counts as unsupported elsewhere.
    """


class Excluded(Unsupported):
    """The user has said that the system is never given such values, so this is no refusal."""


class Refused(Failure):
    """The system reported an error in good order. The checker finds out which inputs cause it."""


class Malformed(Failure):
    """The result has a dtype or shape that no Output can hold, or the call misused its buffers."""


class Crashed(Failure):
    """The system died, hung or broke its protocol. The checker finds out which inputs cause it.

    An adapter that raises this must be ready for its next job.
    """


class Misbound(Failure):
    """A binding names what the system lacks. It ends the command."""


Result: TypeAlias = Output | Failure


class Offer(NamedTuple):
    """A call that a system has, with its dtypes by name."""

    op: str
    inputs: tuple[str, ...]
    out: str
    attrs: Attrs  # the values that the user stated
    fixed: Attrs  # those, and every other attribute of which it serves just one value
    can_refuse: bool  # whether it has any way to report an error


class Adapter(ABC):
    """Drives one system. It is built, used and closed in a worker process.

    Its options are keyword arguments of its constructor, which raises ImportError or UsageError if the
    system cannot be started.
    """

    name: str
    forms: frozenset[Form] = frozenset({"array"})
    standard: ClassVar[str] = "default"  # the profile to check against when the system has none of its own
    compiles: ClassVar[bool] = False  # whether it has an optimiser, so that chains are worth running
    any_length: ClassVar[bool] = False  # whether what it compiles serves every length
    shares_loops: ClassVar[bool] = False  # whether all dtypes' loops come from one source, as a compiler's do
    hand_written: ClassVar[bool] = (
        False  # whether its loops are, so that heads and whole tiles are worth running
    )
    batch: ClassVar[int] = 1  # the most jobs that `run_many` gains from having at once
    block_functions: frozenset[str] = frozenset()  # those for which `run` takes a `BlockJob`
    opset: int | None = None  # for an ONNX system, the newest that it implements
    offers: tuple[Offer, ...] = ()  # if any, the only calls that it has

    @abstractmethod
    def version(self) -> str:
        """The system's version, with anything else that its results depend on, such as the device."""

    @abstractmethod
    def run(self, job: Job) -> Output:
        """Run a job, or raise a Failure. Any other exception counts as a crash."""

    def script(self, job: Job) -> str | None:
        """A Python program that runs a job of one call without dtypespec, and prints the result.

        Its last line of output is the result's bits in hex, separated by spaces.
        """
        return None

    def close(self) -> None:  # noqa: B027 (most adapters hold nothing)
        """Release what the adapter holds."""

    def run_many(self, jobs: Sequence[Job]) -> list[Result]:
        results: list[Result] = []
        for job in jobs:
            try:
                results.append(self.run(job))
            except Failure as failure:
                results.append(failure)
            except Exception as error:
                results.append(Crashed(f"{type(error).__name__}: {error}"))
        return results


class BatchAdapter(Adapter):
    """For a system that can hold many jobs in one model. A model that fails is halved."""

    compiles = True
    batch = 32

    @abstractmethod
    def run_together(self, jobs: Sequence[Job]) -> list[Output]:
        """Run all the jobs in one model, or raise."""

    def admit(self, job: Job) -> None:
        """Raise a Failure for a job that is known not to compile, so that it spoils no batch."""

    def run(self, job: Job) -> Output:
        self.admit(job)
        try:
            return self.run_together([job])[0]
        except Refused:
            # Systems have no one way to say "no kernel", so see whether the values matter.
            try:
                self.run_together([job.with_ones()])
            except Refused as refusal:
                raise Rejected(str(refusal)) from refusal
            raise

    def run_many(self, jobs: Sequence[Job]) -> list[Result]:
        if len(jobs) == 1:
            return super().run_many(jobs)
        results: dict[Job, Result] = {}
        groups: dict[tuple[int | None, int], list[Job]] = {}
        for job in jobs:
            try:
                self.admit(job)
                # A model runs as often as its longest job needs, so like goes with like.
                groups.setdefault((job.version, job.calls.bit_length() // 3), []).append(job)
            except Failure as failure:
                results[job] = failure
        for group in groups.values():
            results.update(zip(group, self._halving(group), strict=True))
        return [results[job] for job in jobs]

    def _halving(self, jobs: Sequence[Job]) -> list[Result]:
        if len(jobs) == 1:
            return super().run_many(jobs)
        try:
            return list(self.run_together(jobs))
        except Exception:
            half = len(jobs) // 2
            return self._halving(jobs[:half]) + self._halving(jobs[half:])
