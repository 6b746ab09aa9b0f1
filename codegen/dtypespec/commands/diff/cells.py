"""Compares two rules for the same call: each cell that differs, with an input that shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice, product, takewhile, zip_longest
from math import prod
from typing import Literal, NamedTuple, TypeAlias

from dtypespec.analysis.solve import Inputs
from dtypespec.commands.diff.causes import Cause, cause_of
from dtypespec.commands.diff.examples import converted, plain_inputs, plainness
from dtypespec.commands.diff.inclusion import Relation, relation
from dtypespec.commands.diff.plans import shared
from dtypespec.commands.diff.reductions import reduction_suspects
from dtypespec.commands.diff.suspects import Suspect, suspects
from dtypespec.commands.diff.values import Values
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.classes import EMPTY
from dtypespec.numerics.dtype import Datum, DType
from dtypespec.spec.model import Row

# `open`: both leave the result open in the same way. `unproven`: no proof of equality, and no example.
Kind: TypeAlias = Relation | Literal["open", "unproven"]

BREACHES = ("conflict", "overlap", "a_stricter")  # B allows what A forbids
EXHAUSTIVE = 600  # a cell with no more inputs is settled by evaluating them all
_TRIES = {"likely": 100, "unlikely": 1200}
_PATIENCE = 2  # fruitless searches of one pair of rows, after which other dtypes get only a glance
_GLANCE = 12


class Example(NamedTuple):
    inputs: Inputs
    a: Allowed
    b: Allowed


@dataclass(frozen=True, eq=False)
class Cell:
    """The inputs of one call that reach one pair of rows."""

    kind: Kind
    rules: tuple[Rule, Rule]
    rows: tuple[Row, Row]
    cause: Cause | None
    example: Example | None
    parts: tuple[Suspect, ...]
    doubts: tuple[Suspect, ...] = ()  # the parts that may also differ in some other way

    @property
    def b_in_a(self) -> bool:
        """Whether it is certain that B allows nothing here that A forbids, as far as this kind goes."""
        return self.kind not in BREACHES and all(part.b_in_a for part in self.doubts)

    def holds(self, inputs: Inputs) -> bool:
        return any(part.admits(inputs) for part in self.parts)


@dataclass
class Lesson:
    """What searches of one pair of rows have taught, for the next dtypes."""

    hints: dict[DType | None, tuple[Datum, ...]] = field(default_factory=dict)  # by the result's dtype
    failures: int = 0


Lessons: TypeAlias = dict[tuple[str, ...], Lesson]


def any_inputs(rule: Rule) -> tuple[Values, ...]:
    found = tuple(Values.of(shared(dtype)) for dtype in rule.inputs)
    return (found[0]._replace(mask=found[0].mask | EMPTY),) if rule.op.fold else found


def differing_cells(
    a: Rule,
    b: Rule,
    inputs: tuple[Values, ...] | None = None,
    *,
    with_open: bool = False,
    exhaustive: int = EXHAUSTIVE,
    lessons: Lessons | None = None,
) -> list[Cell]:
    """Every input on which the rules differ is in one of these. A conflict hides milder kinds beside it."""
    inputs = inputs or any_inputs(a)
    if a.rejected and b.rejected:
        return []
    if a.op.fold and b.op.fold and not (a.rejected or b.rejected):
        found: Sequence[Suspect] = list(reduction_suspects(a, b, inputs[0], with_open))
    elif a.rejected or b.rejected or a.op.fold or b.op.fold:
        found = [_whole_call(a, b, inputs)]
    else:
        found = suspects(a, b, inputs, with_open)
    groups: dict[tuple[tuple[Row, Row], Cause | None], list[Suspect]] = {}
    for one in found:
        groups.setdefault((one.rows, cause_of(a, b, one.rows, one.flushed)), []).append(one)
    cells: list[Cell] = []
    for (rows, cause), parts in groups.items():
        key = *(f"{row.op}.{row.id}" for row in rows), cause.text if cause else ""
        lesson = Lesson() if lessons is None else lessons.setdefault(key, Lesson())
        cells += _Search(a, b, parts, with_open, lesson).cells(rows, cause, exhaustive)
    return cells


@lru_cache(maxsize=1 << 12)
def judged(a: Rule, b: Rule, inputs: Inputs, with_open: bool) -> tuple[Kind | None, Example]:
    first, second = (evaluate(rule, inputs).allowed for rule in (a, b))
    return relation(first, second) or ("open" if with_open and first.open else None), Example(
        inputs, first, second
    )


def _whole_call(a: Rule, b: Rule, inputs: tuple[Values, ...]) -> Suspect:
    inputs = tuple(values.within(~EMPTY) for values in inputs)
    first = next(plain_inputs(inputs), None) or next(plain_inputs(any_inputs(a)))
    rows = evaluate(a, first).row, evaluate(b, first).row

    def some() -> Iterator[Inputs]:
        return plain_inputs(inputs)

    return Suspect(rows, (False, False), inputs, False, False, False, lambda _: True, some, some)


class _Search:
    """Looks for an example of each kind that the proofs leave possible."""

    def __init__(self, a: Rule, b: Rule, parts: list[Suspect], with_open: bool, lesson: Lesson) -> None:
        self.rules, self.parts, self.with_open, self.lesson = (a, b), parts, with_open, lesson
        self.found: dict[Kind, Example] = {}
        self.cleared: set[Suspect] = set()

    def cells(self, rows: tuple[Row, Row], cause: Cause | None, exhaustive: int) -> Iterator[Cell]:
        self.run(exhaustive)
        doubts = tuple(self.unsettled())
        for kind, example in self.found.items():
            if kind == "conflict" or "conflict" not in self.found:
                yield Cell(
                    kind, self.rules, self.rows_at(example, rows), cause, example, tuple(self.parts), doubts
                )
        if doubts and not self.found:
            yield Cell("unproven", self.rules, rows, cause, None, doubts, doubts)

    def rows_at(self, example: Example, rows: tuple[Row, Row]) -> tuple[Row, Row]:
        """A cell that joins two rows is named after the later one, but the example may be in the other."""
        a, b = (
            row if rule.steps or rule.fold else evaluate(rule, example.inputs).row
            for rule, row in zip(self.rules, rows, strict=True)
        )
        return a, b

    def run(self, exhaustive: int) -> None:
        rule, lesson = self.rules[0], self.lesson
        firsts = [(inputs, part) for part in self.parts for inputs in islice(part.likely(), 1)]
        firsts.sort(key=lambda pair: plainness(rule.element_dtypes(len(pair[0])), pair[0]))
        for inputs, part in firsts[:_GLANCE]:
            self.attempt(part, inputs)
        if not self.unsettled():
            return
        hints = filter(None, map(lesson.hints.get, (rule.out, None)))
        for hint, part in product(hints, self.parts) if not rule.op.fold else ():
            for inputs in product(
                *(converted(values, [d]) for values, d in zip(part.inputs, hint, strict=True))
            ):
                self.attempt(part, inputs)
        # Steps are slow to evaluate, and there are many dtypes for them.
        is_hasty = lesson.failures >= _PATIENCE and len(rule.inputs) > 1
        for stage, tries in _TRIES.items():
            streams = [self.while_unsettled(part, stage) for part in self.unsettled()]
            limit = _GLANCE if is_hasty else tries // (4 if rule.table.steps or rule.fold else 1)
            for pair in islice(filter(None, chain.from_iterable(zip_longest(*streams))), limit):
                self.attempt(*pair)
        for part in self.parts:
            if not self.is_settled(part) and not rule.op.fold:
                self.exhaust(part, exhaustive)
        lesson.failures = lesson.failures + 1 if self.unsettled() else 0
        for example in self.found.values():
            lesson.hints[rule.out] = lesson.hints[None] = tuple(
                map(DType.decode, rule.inputs, example.inputs)
            )

    def while_unsettled(self, part: Suspect, stage: str) -> Iterator[tuple[Suspect, Inputs]]:
        stream = part.likely() if stage == "likely" else part.unlikely()
        while not self.is_settled(part) and (inputs := next(stream, None)) is not None:
            yield part, inputs

    def exhaust(self, part: Suspect, limit: int) -> None:
        each = list(takewhile(bool, (values.each(limit) for values in part.inputs)))
        if len(each) == len(part.inputs) and prod(len(listed or ()) for listed in each) <= limit:
            for inputs in product(*(listed or () for listed in each)):
                if self.attempt(part, inputs):
                    return
            self.cleared.add(part)

    def attempt(self, part: Suspect, inputs: Inputs) -> bool:
        """Whether the part is now settled."""
        if self.is_settled(part):
            return True
        kind, example = judged(*self.rules, inputs, self.with_open)
        if kind and kind not in self.found and _expected(part) in (None, kind) and part.admits(inputs):
            self.found[kind] = example
        return self.is_settled(part)

    def is_settled(self, part: Suspect) -> bool:
        return part in self.cleared or any(
            kind in self.found for kind in ("conflict", _expected(part) or "overlap")
        )

    def unsettled(self) -> list[Suspect]:
        return [part for part in self.parts if not self.is_settled(part)]


def _expected(part: Suspect) -> Kind | None:
    """The one kind that the proofs leave, if they leave just one."""
    if part.a_in_b or part.b_in_a:
        return "open" if part.a_in_b and part.b_in_a else "a_stricter" if part.a_in_b else "b_stricter"
    return part.relation
