"""Compares two rules for the same call: each cell that differs, with an input that shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product, zip_longest
from math import prod
from typing import Literal, NamedTuple, TypeAlias

from ..numerics.allowed import Allowed
from ..numerics.classes import EMPTY
from ..rules import Rule, evaluate
from ..rules.witness import Inputs
from ..spec.model import Row
from .causes import Cause, cause_of
from .examples import plain_inputs, plainness
from .inclusion import Relation, relation
from .plans import shared
from .reductions import reduction_suspects
from .suspects import Suspect, suspects
from .values import Values

# `open`: both leave the result open in the same way. `unproven`: no proof of equality, and no example.
Kind: TypeAlias = Relation | Literal["open", "unproven"]

EXHAUSTIVE = 600  # a cell with no more inputs is settled by evaluating them all
_TRIES = 1500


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

    @property
    def b_in_a(self) -> bool:
        """Whether it is certain that B allows nothing here that A forbids, as far as this kind goes."""
        if self.kind == "unproven":
            return all(part.b_in_a for part in self.parts)
        return self.kind in ("b_stricter", "open")

    def holds(self, inputs: Inputs) -> bool:
        return any(part.admits(inputs) for part in self.parts)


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
    return [
        cell
        for (rows, cause), parts in groups.items()
        for cell in _Search(a, b, parts, with_open).cells(rows, cause, exhaustive)
    ]


def _whole_call(a: Rule, b: Rule, inputs: tuple[Values, ...]) -> Suspect:
    inputs = tuple(values.within(~EMPTY) for values in inputs)
    first = next(plain_inputs(inputs), None) or next(plain_inputs(any_inputs(a)))
    rows = evaluate(a, first).row, evaluate(b, first).row

    def some() -> Iterator[Inputs]:
        return plain_inputs(inputs)

    return Suspect(rows, (False, False), inputs, False, False, False, lambda _: True, some, some)


class _Search:
    """Looks for an example of each kind that the proofs leave possible."""

    def __init__(self, a: Rule, b: Rule, parts: list[Suspect], with_open: bool) -> None:
        self.rules, self.parts, self.with_open = (a, b), parts, with_open
        self.found: dict[Kind, Example] = {}
        self.seen: dict[Inputs, tuple[Kind | None, Example]] = {}
        self.cleared: set[Suspect] = set()

    def cells(self, rows: tuple[Row, Row], cause: Cause | None, exhaustive: int) -> Iterator[Cell]:
        self.run(exhaustive)
        for kind in ["conflict"] if "conflict" in self.found else self.found:
            example = self.found[kind]  # type: ignore[index]
            yield Cell(kind, self.rules, self.rows_at(example, rows), cause, example, tuple(self.parts))  # type: ignore[arg-type]
        if left := self.unsettled():
            yield Cell("unproven", self.rules, rows, cause, None, tuple(left))

    def rows_at(self, example: Example, rows: tuple[Row, Row]) -> tuple[Row, Row]:
        """A cell that joins two rows is named after the later one, but the example may be in the other."""
        a, b = (
            row if rule.steps or rule.fold else evaluate(rule, example.inputs).row
            for rule, row in zip(self.rules, rows, strict=True)
        )
        return a, b

    def run(self, exhaustive: int) -> None:
        count = self.rules[0].element_dtypes
        firsts = [(inputs, part) for part in self.parts for inputs in islice(part.likely(), 1)]
        for inputs, part in sorted(firsts, key=lambda pair: plainness(count(len(pair[0])), pair[0])):
            self.attempt(part, inputs)
        for stage in ("likely", "unlikely"):
            streams = [self.while_unsettled(part, stage) for part in self.unsettled()]
            for pair in islice(filter(None, chain.from_iterable(zip_longest(*streams))), _TRIES):
                self.attempt(*pair)
        for part in self.parts:
            if not self.is_settled(part) and not self.rules[0].op.fold:
                self.exhaust(part, exhaustive)

    def while_unsettled(self, part: Suspect, stage: str) -> Iterator[tuple[Suspect, Inputs]]:
        stream = part.likely() if stage == "likely" else part.unlikely()
        while not self.is_settled(part) and (inputs := next(stream, None)) is not None:
            yield part, inputs

    def exhaust(self, part: Suspect, limit: int) -> None:
        each = [values.each(limit) for values in part.inputs]
        if prod(limit + 1 if listed is None else len(listed) for listed in each) <= limit:
            for inputs in product(*(listed or () for listed in each)):
                if self.attempt(part, inputs):
                    return
            self.cleared.add(part)

    def attempt(self, part: Suspect, inputs: Inputs) -> bool:
        """Whether the part is now settled."""
        if self.is_settled(part):
            return True
        if inputs not in self.seen:
            a, b = (evaluate(rule, inputs).allowed for rule in self.rules)
            kind = relation(a, b) or ("open" if self.with_open and a.open else None)
            self.seen[inputs] = kind, Example(inputs, a, b)
        kind, example = self.seen[inputs]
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
