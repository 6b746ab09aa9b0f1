"""One op with its profile, dtypes and attributes settled: all that is left to know is the elements."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from dtypespec.ir.resolve import ResolvedOp
from dtypespec.numerics.classes import ANY, EMPTY, FINITE
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.rounding import ALL_FITS
from dtypespec.numerics.thresholds import Cut, Thresholds
from dtypespec.spec.model import OUT, VALUE, AttrValue, Guard, Match, Op, Row, Source, Table, show_attr

if TYPE_CHECKING:
    from dtypespec.ir.semantics import Semantics

# A set of cells: a mask of atoms for each of the table's operands, a mask of bands for each of the rule's
# `thresholds`, and last a mask of `Fit` for the value.
Box: TypeAlias = tuple[int, ...]


class BoundRow(NamedTuple):
    row: Row
    boxes: tuple[Box, ...]


class BoundStep(NamedTuple):
    name: str
    rule: "Rule"
    inputs: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Rule:
    semantics: "Semantics"
    resolved: ResolvedOp
    inputs: tuple[DType, ...]
    out: DType
    attrs: Mapping[str, AttrValue]  # what the caller passed
    settings: Mapping[str, AttrValue | None]  # what holds for each of the op's attributes
    table: Table
    rounding: str
    rows: tuple[BoundRow, ...]  # those that these dtypes and settings leave; with none, the last step decides
    steps: tuple[BoundStep, ...] = ()
    thresholds: tuple[Thresholds, ...] = ()  # of the operands that these rows compare, then of `value`
    constants: Mapping[str, int] = field(default_factory=dict)  # the bits of each number attribute
    fold: "Rule | None" = None
    flush_inputs: frozenset[DType] = frozenset()
    flush_result: bool = False
    rejected: bool = False  # the profile must refuse these dtypes; the one row says `error`

    @property
    def op(self) -> Op:
        return self.resolved.op

    @cached_property
    def value(self) -> Expression | None:
        return self.table.value if self.rows else None

    @cached_property
    def dtypes(self) -> Mapping[str, DType]:
        """The dtype of each input, number attribute and step, and of `out`."""
        named = dict(zip(self.op.inputs, self.inputs, strict=True)) | {OUT: self.out}
        named |= {name: attribute.dtype for name, attribute in self.op.attributes.items() if attribute.dtype}
        return named | {step.name: step.rule.out for step in self.steps}

    @cached_property
    def band_axes(self) -> Mapping[str, tuple[int, Thresholds]]:
        """For each name that has thresholds, the place of its bands in a box."""
        return {one.name: (axis, one) for axis, one in enumerate(self.thresholds, len(self.table.operands))}

    @cached_property
    def first_rows(self) -> dict[Box, int | None]:
        """A memo of the row that decides each cell met so far."""
        return {}

    def box(self, atoms: Iterable[int], fits: int = ALL_FITS) -> Box:
        """The cells with these atoms and fits, in any band."""
        return (*atoms, *(one.everything for one in self.thresholds), fits)

    def element_dtypes(self, count: int) -> tuple[DType, ...]:
        """The dtype of each value of a case. A reduction's case holds all its elements."""
        return self.inputs * count if self.op.fold else self.inputs

    def source_of(self, row: Row) -> Source | None:
        """The document to cite for a row, which for an agreed row is the standard's."""
        resolved = self.semantics.resolved(row.op)
        while resolved.parent and resolved.profile.name != row.profile:
            for agreement in resolved.own.agreed if resolved.own else ():
                if agreement.row == row.id:
                    return agreement.source
            resolved = resolved.parent
        return row.source

    def row_label(self, row: Row) -> str:
        """`table.row`, with the op in front where a step's row decided."""
        return row.id if row.op == self.op.name else f"{row.op}.{row.id}"

    def __str__(self) -> str:
        attrs = "".join(f", {name}={show_attr(value)}" for name, value in self.attrs.items())
        return f"{self.op.name}({', '.join(dtype.name for dtype in self.inputs)}{attrs}) -> {self.out.name}"


def bind_rows(
    table: Table, dtypes: Mapping[str, DType], version: int | None, settings: Mapping[str, AttrValue | None]
) -> tuple[tuple[BoundRow, ...], tuple[Thresholds, ...]]:
    guards, _ = _guards(table)
    return _bound_rows(table, tuple([guard.admits(dtypes, version, settings) for guard in guards]))


@lru_cache(maxsize=1 << 12)
def _guards(table: Table) -> tuple[list[Guard], dict[Guard, int]]:
    """The distinct conditions of a table's rows, which are few, and the place of each guard among them."""
    alike: dict[object, list[Guard]] = {}
    for guard in (match.guard for row in table.rows for way in (row.when, *row.only) for match in way):
        if not guard.is_empty:
            tests = (tuple(each.items()) for each in (guard.dtypes, guard.same, guard.attrs))
            alike.setdefault((guard.versions, *tests), []).append(guard)
    places = {guard: place for place, same in enumerate(alike.values()) for guard in same}
    return [same[0] for same in alike.values()], places


@lru_cache(maxsize=1 << 13)
def _bound_rows(table: Table, holds: tuple[bool, ...]) -> tuple[tuple[BoundRow, ...], tuple[Thresholds, ...]]:
    (_, places), left = _guards(table), []
    for row in table.rows:
        ways = tuple(
            tuple([match for match in way if match.guard not in places or holds[places[match.guard]]])
            for way in (row.when, *row.only)
        )
        if all(ways):
            left.append((row, ways))
    thresholds = thresholds_of((match for _, ways in left for way in ways for match in way), table.operands)
    return tuple([_bound_row(row, table.operands, thresholds, ways) for row, ways in left]), thresholds


def thresholds_of(matches: Iterable[Match], operands: tuple[str, ...]) -> tuple[Thresholds, ...]:
    cuts: dict[str, set[Cut]] = {name: set() for name in (*operands, VALUE)}
    for match in matches:
        for name, classes in match.classes.items():
            if any(classes.band):
                cuts[name].update(classes.band.cuts)
    return tuple([Thresholds(name, tuple(sorted(own))) for name, own in cuts.items() if own])


@lru_cache(maxsize=1 << 15)
def _bound_row(
    row: Row,
    operands: tuple[str, ...],
    thresholds: tuple[Thresholds, ...],
    ways: tuple[tuple[Match, ...], ...],
) -> BoundRow:
    boxes = []
    for own, *narrowing in product(*ways):
        box: Box | None = match_box(own, operands, thresholds, FINITE)
        for match in narrowing:
            box = box and intersect(box, match_box(match, operands, thresholds))
        if box and all(box):
            boxes.append(box)
    return BoundRow(row, tuple(boxes))


def match_box(
    match: Match, operands: tuple[str, ...], thresholds: tuple[Thresholds, ...], unnamed: int = ANY | EMPTY
) -> Box:
    classes = match.classes
    masks = (classes[name].mask if name in classes else unnamed for name in operands)
    bands = (
        one.mask(classes[one.name].band) if one.name in classes else one.everything for one in thresholds
    )
    return (*masks, *bands, classes[VALUE].mask if VALUE in classes else ALL_FITS)


def intersect(first: Box, second: Box) -> Box | None:
    common = tuple([a & b for a, b in zip(first, second, strict=True)])
    return common if all(common) else None
