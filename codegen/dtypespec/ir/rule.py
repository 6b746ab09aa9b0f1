"""The lowered form: an op with its profile, dtypes and attributes settled, as a small frozen tree.

A `Rule` runs its steps, which are other rules, and then its named rows. Either part may be missing.
A `Reduce` has a rule for each pair of elements, and rows for the whole. A `Sum` has a formula over lists.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

from dtypespec.errors import UsageError
from dtypespec.ir.boxes import BoundRow, Box, Terms, bind_rows
from dtypespec.ir.numbers import with_attributes
from dtypespec.ir.resolve import ResolvedOp
from dtypespec.ir.semantics import Semantics, ValueNotTaken
from dtypespec.numerics.classes import ATOMS, Atom
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import Node
from dtypespec.numerics.formula import Expression, limits_of
from dtypespec.numerics.lists import aggregates, with_addends
from dtypespec.numerics.rounding import ALL_FITS
from dtypespec.numerics.thresholds import Thresholds
from dtypespec.spec.model import (
    ACCUMULATOR,
    OUT,
    ROUNDING,
    VALUE,
    AttrValue,
    Lists,
    Op,
    Row,
    Source,
    Table,
    show_attr,
)
from dtypespec.spec.outcomes import names_used
from dtypespec.spec.units import Unit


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
    constants: Mapping[str, int] = field(
        default_factory=dict
    )  # the bits of each number attribute and literal
    literals: Mapping[str, DType] = field(default_factory=dict)  # the constants that steps take
    flush_inputs: frozenset[DType] = frozenset()
    flush_result: bool = False
    rejected: bool = False  # the profile must refuse these dtypes; the one row says `error`
    widens: bool = False  # the caller asked for a result that is wider than the inputs

    @property
    def op(self) -> Op:
        return self.resolved.op

    @cached_property
    def value(self) -> Expression | None:
        written = self.table.value if self.rows else None
        if written and written.limits:
            return written.given({name: limits_of(self.out)[name] for name in written.limits})
        return written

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
        return named | dict(self.literals) | {step.name: step.rule.out for step in self.steps}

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

    @property
    def on_request(self) -> frozenset[str]:
        """The attributes whose values get cases only if they are asked for."""
        return frozenset(
            name
            for name, value in self.attrs.items()
            if value in self.op.attributes[name].on_request
            and not any(value in (each.values or ()) for each in self.resolved.attribute_clauses[name])
        )

    def row_label(self, row: Row) -> str:
        """`table.row`, with the op in front where a step's row decided."""
        return row.id if row.op == self.op.name else f"{row.op}.{row.id}"

    @property
    def id(self) -> str:
        """Made of the call alone, so that no edit to a table changes it."""
        dtypes = [
            *(dtype.name for dtype in self.inputs),
            *[self.out.name] * (self.op.chooses_out or self.widens),
        ]
        attrs = (f"{name}={show_attr(value)}" for name, value in sorted(self.attrs.items()))
        return "/".join((self.op.name, "-".join(dtypes), *attrs))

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


@dataclass(frozen=True, eq=False, kw_only=True)
class Sum(Rule):
    """Its `value` runs along lists. The kinds of term that they hold select an ordinary rule."""

    lists: Lists
    works_in: DType | None  # a kernel may round each operation to this; None demands the exact value
    unit: Unit | None  # if set, this does the formula's one sum

    @cached_property
    def formulas(self) -> tuple[Node, ...]:
        """The table's `value`, then the other ways to it."""
        assert self.table.value
        return tuple(
            with_addends(each.root, self.per_result) for each in (self.table.value, *self.table.also)
        )

    @property
    def formula(self) -> Node:
        return self.formulas[0]

    @cached_property
    def accumulator(self) -> str | None:
        """The name of the one that holds. A profile's own does not where it has no unit."""
        name = self.settings.get(ACCUMULATOR)
        return (
            str(name)
            if name and (self.unit or not self.semantics.spec.accumulators[str(name)].units)
            else None
        )

    @cached_property
    def per_result(self) -> tuple[str, ...]:
        """The inputs that have one value for each result."""
        return self.op.inputs[len(self.lists.names) :]

    @cached_property
    def told_by(self) -> int:
        """How many of the inputs' dtypes it takes to name the call. A table ties the others to them."""
        chosen = [name for name in self.table.guard.dtypes if name in self.lists.per_block]
        return max(map(self.op.inputs.index, (*self.lists.inputs, *chosen))) + 1

    @cached_property
    def required(self) -> int:
        return len(self.op.inputs) - len(self.op.optional)

    @cached_property
    def _cells(self) -> dict[frozenset[str], Rule]:
        return {}

    def lacks_value(self, present: frozenset[str]) -> bool:
        """A special term leaves none. Nor is there a highest or a mean if every term is skipped."""
        needs_terms = any(node.primitive not in ("sum", "product") for node in aggregates(self.formula))
        return bool(present & self.lists.special) or (needs_terms and present.issubset(self.lists.skips))

    def with_terms(self, present: frozenset[str]) -> Rule:
        """The rows for lists with these kinds of term. In a sum a flush is optional, so they have none."""
        if present not in self._cells:
            terms, tested = Terms(present, self.lists.special), {**self.settings, ROUNDING: self.rounding}
            rows, _ = bind_rows(self.table, self.dtypes, self.semantics.version, tested, terms)
            own: dict[str, Any] = {each.name: getattr(self, each.name) for each in fields(Rule)}
            table = replace(self.table, value=None) if self.lacks_value(present) else self.table
            own.update(
                rows=with_attributes(rows, self.op, self.constants, self.out), table=table, flush_result=False
            )
            self._cells[present] = Rule(**own)
        return self._cells[present]

    def kind_of_total(self, kind: str, negative: bool) -> str:
        """The rows see a unit's result as a list of one term. `kind` is qnan, inf, zero or normal."""
        shape = {"zero": ("below_one", "even"), "normal": ("one", "odd")}.get(kind, ())
        others = [ATOMS[Atom(False, "normal", "one", "odd")]] * (len(self.lists.names) - 1)
        return self.kind_of([ATOMS[Atom(negative, kind, *shape)], *others])

    def check_length(self, length: int) -> None:
        if self.unit and self.unit.lengths and length and length not in self.unit.lengths:
            known = self.unit.describe_lengths()
            raise ValueNotTaken(
                f"the accumulator {self.accumulator} has an entry only for {known}, not for {length}"
            )

    def kind_of(self, atoms: Sequence[int]) -> str:
        """Of a place at which the lists have these atoms."""
        for kind, box in self.lists.boxes:
            if all(map(int.__and__, box, atoms)):
                return kind
        raise UsageError(f"{self.op.at}: a term of {self} is of no kind; run `dtypespec validate`")
