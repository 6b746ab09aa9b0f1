"""Lays the same inputs out in each form that a kernel may treat differently."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtypespec.cases import arrangements
from dtypespec.cases.effort import Effort
from dtypespec.commands.check.mixing import Mixer
from dtypespec.commands.check.placements import Indices, Inputs, Piece, Placement, in_rows, repeated, turned
from dtypespec.numerics.dtype import Datum, DType
from dtypespec.request import Names, names
from dtypespec.runtimes.base import MATRIX_FORMS, MATRIX_ROWS, Bits, Form, Job

# Each of the checker's forms, with the form of its jobs and its description.
FORMS: dict[str, tuple[Form, str]] = {
    "body": ("array", "in a vector's body"),
    "alone": ("array", "alone"),
    "tail": ("array", "in a vector with a tail"),
    "strided": ("strided", "strided"),
    "scalar": ("scalar", "with a scalar operand"),
    "number": ("number", "with a Python number"),
    "constant": ("constant", "as a constant"),
    "literal": ("constant", "with a literal operand"),
    "defaults": ("array", "with its attributes left out"),
    "lengths": ("array", "at another length"),
    "mixed": ("array", "beside other values"),
    "offset": ("offset", "at an unaligned start"),
    "reversed": ("reversed", "reversed"),
    "transposed": ("transposed", "transposed"),
    "padded": ("padded", "in a matrix with gaps between its rows"),
    "broadcast": ("column", "beside a broadcast row or column"),
    "in_place": ("in_place", "with `out`"),
    "empty": ("array", "in an empty array"),
    "long": ("array", "in a long array"),
    "outer": ("array", "along the outer axis"),
    "tiles": ("array", "in a matrix of another shape"),
}
OF_SUMS = ("outer", "tiles")  # no other op has these
# In these a case's place depends on the other cases, so they run last, on the cases that gave no trouble.
ARRANGED = tuple(FORMS)[tuple(FORMS).index("defaults") :]
SAMPLED = ("alone", "tail", "scalar", "number")  # they take a call for every few cases
LAYOUT = 1  # goes up with any change to where cases sit, which tells a pin what it can compare

BODY = 256  # a multiple of every unrolled vector loop
TAIL_START, TAIL = 64, 3
BROADCAST = 64  # the length of the array beside a scalar
REDUCED_ROWS = 16
TENSORS = 40  # of each long length, for an op that reduces its whole input
SEPARATE_INPUTS = 2  # an op that takes any number gets so many in its further forms


class Reach(NamedTuple):
    """How many lengths a call is worth, on one system."""

    effort: Effort = Effort.RICH
    is_dear: bool = False  # each further length is
    forms: Collection[Form] = ()
    hand_written: bool = False

    def lengths(self, dtypes: Sequence[DType]) -> Sequence[int]:
        if self.is_dear:
            return (7, 127) if self.effort is Effort.RICH else ()
        return arrangements.lengths(arrangements.block(dtypes), every=self.effort > Effort.BRIEF)

    def long(self, dtypes: Sequence[DType]) -> Sequence[int]:
        if self.is_dear:
            return arrangements.LONG[1:4:2] if self.effort is Effort.RICH else ()
        return arrangements.LONG[: (2, 4, 4 + dtypes[0].is_float)[self.effort]]

    def round(self) -> Sequence[int]:
        return arrangements.ROUND[: 3 if self.effort is Effort.BRIEF else None] if self.hand_written else ()


def available(wanted: Collection[str], forms: Collection[Form]) -> list[str]:
    return [name for name, (form, _) in FORMS.items() if name in wanted and form in forms]


class _Grid(NamedTuple):
    """The case for each element of each call, with what else shapes the job."""

    cases: Indices
    scalars: tuple[int, ...] = ()
    pieces: tuple[Piece, ...] = ()
    marked: tuple[int, ...] | None = None
    form: Form | None = None  # if not the usual one
    offset: int = 0


@dataclass(frozen=True, eq=False)
class Placer:
    """Places some of the cases. `rows` has an entry for every case, and like cases share one."""

    inputs: Inputs
    cases: Indices
    rows: Indices | None = None
    reach: Reach = Reach()  # noqa: RUF009 (a tuple)

    def place(self, form: str) -> list[Placement]:
        """The jobs that run the cases in this form: none, if it does not apply to them."""
        inputs, steps, found = self.inputs, self.inputs.steps, []
        if form == "defaults":
            steps = tuple(
                replace(step, attrs={name: x for name, x in step.attrs.items() if name not in step.defaults})
                for step in steps
            )
        if not len(self.cases) or form in OF_SUMS or (form == "defaults" and steps == inputs.steps):
            return []
        grids = (
            self._of_reduction
            if inputs.reduces
            else self._of_tensors
            if steps[0].reduced
            else self._of_elements
        )
        for grid in grids(form):
            small = grid.marked if form == "broadcast" else grid.scalars
            if steps[0].dtype_only and len({*(small or ()), *steps[0].dtype_only}) == len(inputs.columns):
                continue  # no input would give the result its shape
            columns = enumerate(inputs.columns)
            arrays = tuple(x[grid.cases[:, 0] if at in grid.scalars else grid.cases] for at, x in columns)
            kind = grid.form or FORMS[form][0]
            job = Job(steps, inputs.dtypes, arrays, kind, inputs.version, grid.marked, grid.offset)
            found.append(Placement(form, job, grid.cases, grid.pieces))
        return found

    def heads(self) -> list[Placement]:
        """Each case as the first element after an aligned address, where a loop that peels must take it."""
        inputs = self.inputs
        if inputs.reduces or not len(self.cases):  # a reduction's form `offset` has a call for each case
            return []
        grid = self.cases[:, None].repeat(2 * arrangements.block(inputs.dtypes) + TAIL, axis=1)
        arrays = tuple(column[grid] for column in inputs.columns)
        return [
            Placement(
                "offset", Job(inputs.steps, inputs.dtypes, arrays, "offset", inputs.version, offset=1), grid
            )
        ]

    @cached_property
    def _mixer(self) -> Mixer:
        return Mixer(self.inputs, self.cases, self.rows)

    def _of_reduction(self, form: str) -> Iterator[_Grid]:
        """Its own cases put each value in every position."""
        widths = dict.fromkeys(("body", "strided", "defaults"), REDUCED_ROWS)
        widths |= dict.fromkeys(("offset", "reversed", "transposed", "padded"), REDUCED_ROWS + 3)
        widths |= {"alone": 1, "constant": max(len(self.cases), 2)}
        if form in widths:
            yield _Grid(in_rows(self.cases, widths[form]), offset=int(form == "offset"))
        elif self.inputs.steps[0].is_variadic and self.inputs.columns[0].shape[1] == SEPARATE_INPUTS:
            if form == "scalar":  # the first input is one, so a call holds one case
                yield _Grid(self.cases[:, None].repeat(REDUCED_ROWS, axis=1))
            elif form == "long":
                for length in self.reach.long(self.inputs.dtypes)[:4]:
                    yield _Grid(turned(self.cases, length))

    def _of_tensors(self, form: str) -> Iterator[_Grid]:
        """Each case becomes a tensor of its own, as long as the call that holds it."""
        lengths = {
            "body": [BODY],
            "tail": [TAIL_START + TAIL],
            "long": [*self.reach.long(self.inputs.dtypes)[:4], *self.reach.round()[:2]],
        }
        for length in lengths.get(form, ()):
            count = {"body": len(self.cases), "tail": BODY, "long": TENSORS}[form]
            yield _Grid(in_rows(self.cases[:: -(-len(self.cases) // count)], length))

    def _of_elements(self, form: str) -> Iterator[_Grid]:
        cases, count = self.cases, len(self.inputs.columns)
        widths = {"body": BODY, "strided": BODY, "defaults": BODY, "alone": 1, "constant": max(len(cases), 2)}
        if form in widths:
            yield _Grid(in_rows(cases, widths[form]))
        elif form == "tail":
            yield _Grid(in_rows(cases, TAIL)[:, (np.arange(TAIL_START + TAIL) - TAIL_START) % TAIL])
        elif form in ("scalar", "number", "literal"):
            for scalars in _scalar_choices(count):
                yield from (
                    _Grid(grid, scalars) for grid in _beside_scalars(form, self.inputs, cases, scalars)
                )
        elif form == "lengths":
            yield from self._lengths()
        elif form == "mixed":
            yield _Grid(self._mixer.mixtures(arrangements.EVERY_STEP, self.reach.effort))
        elif form == "long":
            lengths, whole = self.reach.long(self.inputs.dtypes), self.reach.round()
            for length in (*lengths, *whole):
                calls = 2 if length == arrangements.LONG[1] else 1  # the same shape again, with other data
                yield _Grid(repeated(self._mixer.shuffled, calls * length).reshape(calls, length))
            for grid in self._with_a_scalar() if self.reach.effort > Effort.BRIEF else ():
                for length in (*lengths[1:4:2], *whole[2:3]):
                    yield grid._replace(cases=repeated(grid.cases, length)[None])
        elif form == "empty":
            if not self.reach.is_dear:
                yield _Grid(cases[None, :0])
        elif form == "in_place":
            out, rows = self.inputs.steps[-1].out, in_rows(self._mixer.shuffled, arrangements.EVERY_STEP)
            alike = [(at,) for at, dtype in enumerate(self.inputs.dtypes) if dtype is out]
            if len(self.inputs.steps) == 1:
                yield from (_Grid(rows, marked=marked) for marked in (*alike, ()))
                yield from [_Grid(rows, marked=(), offset=1)] if alike else []
        elif form == "broadcast":
            for scalars in _scalar_choices(count):
                (groups,) = _beside_scalars("scalar", self.inputs, cases, scalars)
                chosen = groups[:: len(groups) // BROADCAST + 1]
                yield _Grid(
                    chosen[in_rows(np.arange(len(chosen)), MATRIX_ROWS)].reshape(-1, MATRIX_ROWS * BROADCAST),
                    marked=scalars,
                )
                columns = chosen[repeated(np.arange(len(chosen)), TAIL_START + TAIL), :MATRIX_ROWS]
                yield _Grid(columns.T.reshape(1, -1), marked=scalars, form="row")
        else:
            yield from (self._view(form)._replace(marked=marked) for marked in self._markings(form))

    def _markings(self, form: str) -> list[tuple[int, ...] | None]:
        """All inputs, then each one, since a kernel may look at the layout of just one."""
        count = len(self.inputs.columns)
        if form == "offset" and self.reach.hand_written:  # it may align one pointer, and trust the others
            return [None, *((at,) for at in range(count)), ()]
        return [None, *((at,) for at in range(count) if count > 1 and self.reach.effort > Effort.BRIEF)]

    def _view(self, form: str) -> _Grid:
        if form != "offset":
            width = TAIL_START + TAIL
            return _Grid(in_rows(self._mixer.shuffled, width * (MATRIX_ROWS if form in MATRIX_FORMS else 1)))
        starts = arrangements.offsets(self.inputs.dtypes[0])[
            : None if self.reach.effort > Effort.BRIEF else 1
        ]
        # The first length may end before the elements that a kernel peels do.
        sizes = TAIL, 2 * arrangements.block(self.inputs.dtypes) + TAIL
        return _series(self._mixer.shuffled, [Piece(size, start) for size in sizes for start in starts])

    def _lengths(self) -> Iterator[_Grid]:
        reach, shuffled = self.reach, self._mixer.shuffled
        lengths = reach.lengths(self.inputs.dtypes)
        if reach.is_dear:
            yield from (_Grid(in_rows(shuffled, length)) for length in lengths)
            return
        yield _series(shuffled, [*map(Piece, lengths)])
        if reach.effort is Effort.BRIEF:
            return
        steps = arrangements.STEPS
        rows = [in_rows(self.cases, step) for step in steps]
        pieces = tuple(Piece(step) for step, own in zip(steps, rows, strict=True) for _ in own)
        yield _Grid(np.concatenate(rows, axis=None)[None], pieces=pieces)
        # A scalar operand or a stride has a loop of its own.
        few = [*map(Piece, arrangements.lengths(64, every=False))]
        for grid in self._with_a_scalar():
            yield _series(grid.cases, few)._replace(scalars=grid.scalars, form=grid.form)
        for marked in self._markings("strided") if "strided" in reach.forms else ():
            yield _series(shuffled, few)._replace(marked=marked, form="strided")

    def _with_a_scalar(self) -> Iterator[_Grid]:
        """For each choice of scalar operands, the most cases that agree on them."""
        for scalars in _scalar_choices(len(self.inputs.columns)) if "scalar" in self.reach.forms else ():
            ordered, starts, sizes = _by_scalars(self.inputs, self.cases, scalars)
            yield _Grid(ordered[starts[sizes.argmax()] :][: sizes.max()], scalars, form="scalar")


def _series(cases: Indices, pieces: Sequence[Piece]) -> _Grid:
    return _Grid(repeated(cases, sum(piece.length for piece in pieces))[None], pieces=tuple(pieces))


def _scalar_choices(count: int) -> list[tuple[int, ...]]:
    return [(1,), (0,)] if count == 2 else [tuple(range(1, count))] if count > 2 else []


def _by_scalars(inputs: Inputs, cases: Indices, scalars: tuple[int, ...]) -> tuple[Indices, Indices, Indices]:
    """The cases in groups that share their scalar operands, with each group's start and size."""
    keys = [inputs.columns[at][cases] for at in scalars]
    order = np.lexsort(keys)
    changes = np.logical_or.reduce([key[order][1:] != key[order][:-1] for key in keys])
    starts = np.flatnonzero(np.concatenate([[True], changes]))
    return cases[order], starts, np.diff(starts, append=len(cases))


def _beside_scalars(form: str, inputs: Inputs, cases: Indices, scalars: tuple[int, ...]) -> Iterator[Indices]:
    """Grids in which the cases of a row share their scalar operands."""
    if form == "literal":
        if len(scalars) == 1:
            dtype, column = inputs.dtypes[scalars[0]], inputs.columns[scalars[0]]
            for bits in _literals(dtype, first=scalars == (0,)):
                if len(chosen := cases[column[cases] == bits]):
                    yield in_rows(chosen, max(len(chosen), 2))
        return
    if form == "number":
        for at in scalars:
            cases = cases[~_signalling(inputs.dtypes[at], inputs.columns[at][cases])]
        if not len(cases):
            return
    ordered, starts, sizes = _by_scalars(inputs, cases, scalars)
    rows = -(-sizes // BROADCAST)
    group = np.repeat(np.arange(len(starts)), rows)
    offset = (np.arange(len(group)) - (np.cumsum(rows) - rows)[group]) * BROADCAST
    yield ordered[starts[group, None] + (offset[:, None] + np.arange(BROADCAST)) % sizes[group, None]]


def _literals(dtype: DType, first: bool) -> list[int]:
    encoded = (dtype.encode(Datum.of(value)) for value in arrangements.LITERALS[: 2 if first else None])
    return [bits for bits in encoded if bits is not None]


def _signalling(dtype: DType, bits: Bits) -> NDArray[Any]:
    """A signalling NaN does not survive as a Python float."""
    values, inverse = np.unique(bits, return_inverse=True)
    return np.array([dtype.decode(each).kind == "snan" for each in values.tolist()], bool)[inverse]


def chosen_forms(given: Names) -> tuple[str, ...]:
    """As with ops, None means all."""
    return tuple(FORMS if given is None else names(given))
