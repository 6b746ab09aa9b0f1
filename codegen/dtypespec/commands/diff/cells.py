"""Compares two rules for the same call: each cell that differs, with an input that shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice, product, takewhile, zip_longest
from math import prod
from typing import Literal, NamedTuple, TypeAlias

from dtypespec.analysis.solve import Inputs
from dtypespec.commands.diff.candidates import Candidate, candidates
from dtypespec.commands.diff.causes import Origin, cause_of
from dtypespec.commands.diff.examples import converted, plain_inputs, plainness
from dtypespec.commands.diff.inclusion import Relation, relation
from dtypespec.commands.diff.normal_forms import shared
from dtypespec.commands.diff.reductions import reduction_candidates
from dtypespec.commands.diff.sums import Listed, SumPart, Trials, sum_parts
from dtypespec.commands.diff.values import Values
from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.rule import Reduce, Rule, Sum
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


class Witness(NamedTuple):
    inputs: Inputs | Listed
    a: Allowed
    b: Allowed


@dataclass(frozen=True, eq=False)
class CellPair:
    """The inputs of one call that reach one pair of rows."""

    kind: Kind
    rules: tuple[Rule, Rule]
    rows: tuple[Row, Row]
    cause: Origin | None
    example: Witness | None
    parts: tuple[Candidate, ...]
    doubts: tuple[Candidate | SumPart, ...] = ()  # the parts that may also differ in some other way
    of_sum: SumPart | None = None  # in place of `parts`

    @property
    def b_in_a(self) -> bool:
        """Whether it is certain that B allows nothing here that A forbids, as far as this kind goes."""
        return self.kind not in BREACHES and all(part.b_in_a for part in self.doubts)

    def holds(self, inputs: Inputs) -> bool:
        return any(part.admits(inputs) for part in self.parts)


@dataclass
class SearchHistory:
    """What searches of one pair of rows have taught, for the next dtypes."""

    hints: dict[DType | None, tuple[Datum, ...]] = field(default_factory=dict)  # by the result's dtype
    failures: int = 0


SearchHistories: TypeAlias = dict[tuple[str, ...], SearchHistory]


def any_inputs(rule: Rule) -> tuple[Values, ...]:
    found = tuple(Values.of(shared(dtype)) for dtype in rule.inputs)
    may_be_empty = rule.op.is_reduction or rule.op.lists
    return (found[0]._replace(mask=found[0].mask | EMPTY), *found[1:]) if may_be_empty else found


def differing_cells(
    a: Rule,
    b: Rule,
    inputs: tuple[Values, ...] | None = None,
    *,
    with_open: bool = False,
    exhaustive: int = EXHAUSTIVE,
    histories: SearchHistories | None = None,
) -> list[CellPair]:
    """Every input on which the rules differ is in one of these. A conflict hides milder kinds beside it."""
    inputs = inputs or any_inputs(a)
    if a.rejected and b.rejected:
        return []
    if isinstance(a, Sum) and isinstance(b, Sum):
        trials = Trials(a, b, inputs)
        return [x for part in sum_parts(a, b, inputs, with_open) for x in _sum_cells(a, b, part, trials)]
    if a.op.lists or b.op.lists:
        raise UsageError(f"{a.op.name} is a sum on only one side; compare the other ops with --op")
    if a.op.is_reduction and b.op.is_reduction and not (a.rejected or b.rejected):
        found: Sequence[Candidate] = list(reduction_candidates(a, b, inputs[0], with_open))
    elif a.rejected or b.rejected or a.op.is_reduction or b.op.is_reduction:
        found = [_whole_call(a, b, inputs)]
    else:
        found = candidates(a, b, inputs, with_open)
    groups: dict[tuple[tuple[Row, Row], Origin | None], list[Candidate]] = {}
    for one in found:
        groups.setdefault((one.rows, cause_of(a, b, one.rows, one.flushed)), []).append(one)
    cells: list[CellPair] = []
    for (rows, cause), parts in groups.items():
        # Ops with other inputs may share a row, through their steps.
        key = *a.op.inputs, *(f"{row.op}.{row.id}" for row in rows), cause.text if cause else ""
        history = SearchHistory() if histories is None else histories.setdefault(key, SearchHistory())
        cells += _Search(a, b, parts, with_open, history).cells(rows, cause, exhaustive)
    return cells


@lru_cache(maxsize=1 << 12)
def judged(a: Rule, b: Rule, inputs: Inputs, with_open: bool) -> tuple[Kind | None, Witness]:
    first, second = (evaluate(rule, inputs).allowed for rule in (a, b))
    return relation(first, second) or ("open" if with_open and first.open else None), Witness(
        inputs, first, second
    )


def _sum_cells(a: Sum, b: Sum, part: SumPart, trials: Trials) -> Iterator[CellPair]:
    """A difference in the arithmetic shows in lists where the rows agree."""
    found: dict[Kind, tuple[tuple[Row, Row], Witness]] = {}
    last: Kind = "open" if part.a_in_b else "b_stricter"
    last = last if part.b_in_a else "a_stricter" if part.a_in_b else "conflict"
    for inputs, first, second in trials:
        kind = relation(first.allowed, second.allowed) or (
            "open" if last == "open" and first.allowed.open else None
        )
        if kind and part.holds(first, second) and last in ("conflict", kind):
            if part.rows or first.row.then == second.row.then or first.row.id != second.row.id:
                found.setdefault(
                    kind, ((first.row, second.row), Witness(inputs, first.allowed, second.allowed))
                )
            if last in found:
                break
    doubts = () if last in found else (part,)
    for shown, (rows, example) in found.items():
        if shown == "conflict" or "conflict" not in found:
            yield CellPair(shown, (a, b), rows, part.cause, example, (), doubts, part)
    if not found:
        rows = part.rows or (a.rows[-1].row, b.rows[-1].row)
        yield CellPair("unproven", (a, b), rows, part.cause, None, (), doubts, part)


def _whole_call(a: Rule, b: Rule, inputs: tuple[Values, ...]) -> Candidate:
    inputs = tuple(values.within(~EMPTY) for values in inputs)
    first = next(plain_inputs(inputs), None) or next(plain_inputs(any_inputs(a)))
    rows = evaluate(a, first).row, evaluate(b, first).row

    def some() -> Iterator[Inputs]:
        return plain_inputs(inputs)

    return Candidate(rows, (False, False), inputs, False, False, False, lambda _: True, some, some)


class _Search:
    """Looks for an example of each kind that the proofs leave possible."""

    def __init__(
        self, a: Rule, b: Rule, parts: list[Candidate], with_open: bool, history: SearchHistory
    ) -> None:
        self.rules, self.parts, self.with_open, self.history = (a, b), parts, with_open, history
        self.found: dict[Kind, Witness] = {}
        self.cleared: set[Candidate] = set()

    def cells(self, rows: tuple[Row, Row], cause: Origin | None, exhaustive: int) -> Iterator[CellPair]:
        self.run(exhaustive)
        doubts = tuple(self.unsettled())
        for kind, example in self.found.items():
            if kind == "conflict" or "conflict" not in self.found:
                yield CellPair(
                    kind, self.rules, self.rows_at(example, rows), cause, example, tuple(self.parts), doubts
                )
        if doubts and not self.found:
            yield CellPair("unproven", self.rules, rows, cause, None, doubts, doubts)

    def rows_at(self, example: Witness, rows: tuple[Row, Row]) -> tuple[Row, Row]:
        """A cell that joins two rows is named after the later one, but the example may be in the other."""
        assert not isinstance(example.inputs, Listed)
        a, b = (
            row if rule.inner else evaluate(rule, example.inputs).row
            for rule, row in zip(self.rules, rows, strict=True)
        )
        return a, b

    def run(self, exhaustive: int) -> None:
        rule, history = self.rules[0], self.history
        firsts = [(inputs, part) for part in self.parts for inputs in islice(part.likely(), 1)]
        firsts.sort(key=lambda pair: plainness(rule.element_dtypes(len(pair[0])), pair[0]))
        for inputs, part in firsts[:_GLANCE]:
            self.attempt(part, inputs)
        if not self.unsettled():
            return
        hints = filter(None, map(history.hints.get, (rule.out, None)))
        for hint, part in product(hints, self.parts) if not rule.op.is_reduction else ():
            for inputs in product(
                *(converted(values, [d]) for values, d in zip(part.inputs, hint, strict=True))
            ):
                self.attempt(part, inputs)
        # Steps are slow to evaluate, and there are many dtypes for them.
        is_hasty = history.failures >= _PATIENCE and len(rule.inputs) > 1
        for stage, tries in _TRIES.items():
            streams = [self.while_unsettled(part, stage) for part in self.unsettled()]
            limit = (
                _GLANCE if is_hasty else tries // (4 if rule.table.steps or isinstance(rule, Reduce) else 1)
            )
            for pair in islice(filter(None, chain.from_iterable(zip_longest(*streams))), limit):
                self.attempt(*pair)
        for part in self.parts:
            if not self.is_settled(part) and not rule.op.is_reduction:
                self.exhaust(part, exhaustive)
        history.failures = history.failures + 1 if self.unsettled() else 0
        for example in self.found.values():
            assert not isinstance(example.inputs, Listed)
            history.hints[rule.out] = history.hints[None] = tuple(
                map(DType.decode, rule.inputs, example.inputs)
            )

    def while_unsettled(self, part: Candidate, stage: str) -> Iterator[tuple[Candidate, Inputs]]:
        stream = part.likely() if stage == "likely" else part.unlikely()
        while not self.is_settled(part) and (inputs := next(stream, None)) is not None:
            yield part, inputs

    def exhaust(self, part: Candidate, limit: int) -> None:
        each = list(takewhile(bool, (values.each(limit) for values in part.inputs)))
        if len(each) == len(part.inputs) and prod(len(listed or ()) for listed in each) <= limit:
            for inputs in product(*(listed or () for listed in each)):
                if self.attempt(part, inputs):
                    return
            self.cleared.add(part)

    def attempt(self, part: Candidate, inputs: Inputs) -> bool:
        """Whether the part is now settled."""
        if self.is_settled(part):
            return True
        kind, example = judged(*self.rules, inputs, self.with_open)
        if kind and kind not in self.found and _expected(part) in (None, kind) and part.admits(inputs):
            self.found[kind] = example
        return self.is_settled(part)

    def is_settled(self, part: Candidate) -> bool:
        return part in self.cleared or any(
            kind in self.found for kind in ("conflict", _expected(part) or "overlap")
        )

    def unsettled(self) -> list[Candidate]:
        return [part for part in self.parts if not self.is_settled(part)]


def _expected(part: Candidate) -> Kind | None:
    """The one kind that the proofs leave, if they leave just one."""
    if part.a_in_b or part.b_in_a:
        return "open" if part.a_in_b and part.b_in_a else "a_stricter" if part.a_in_b else "b_stricter"
    return part.relation
