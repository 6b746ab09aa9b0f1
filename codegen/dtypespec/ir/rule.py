"""The lowered form: an op with its profile, dtypes and attributes settled, as a small frozen tree.

A `Rule` runs its steps, which are other rules, and then its named rows. Either part may be missing.
A `Reduce` has a rule for each pair of elements, and rows for the whole.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from dtypespec.ir.boxes import BoundRow, Box
from dtypespec.ir.resolve import ResolvedOp
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.rounding import ALL_FITS
from dtypespec.numerics.thresholds import Thresholds
from dtypespec.spec.model import OUT, VALUE, AttrValue, Op, Row, Source, Table, show_attr
from dtypespec.spec.outcomes import names_used


class BoundStep(NamedTuple):
    name: str
    rule: "Rule"
    inputs: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Rule:
    semantics: Semantics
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
    def uses_value(self) -> bool:
        """Whether a row tests `value` or gives it."""
        return self.value is not None and any(
            VALUE in names_used(row.then)
            or VALUE in self.band_axes
            or any(box[-1] != ALL_FITS for box in boxes)
            for row, boxes in self.rows
        )

    @property
    def inner(self) -> tuple["Rule", ...]:
        """The nodes right below this one."""
        return tuple(step.rule for step in self.steps)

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
        return self.inputs * count if self.op.is_reduction else self.inputs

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


@dataclass(frozen=True, eq=False, kw_only=True)
class Reduce(Rule):
    """A row matches if any element is in its class. The elements may be paired in any order."""

    pair: Rule

    @property
    def inner(self) -> tuple[Rule, ...]:
        return (self.pair,)
