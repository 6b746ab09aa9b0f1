"""Mutates an op's tables, and finds which mutants a set of inputs tells from the original.

A mutant is told apart by an input if the result that it would give is one that the original does not allow.
Where a mutant gives no result, which `validate` would refuse, it counts as the original.

outcome:  a row gives a constant, a limit, an operand, the rounded or wrapped value, an error or another sign.
class:    a row gains or loses one signed class of one input, or one class of `value`.
step:     a row takes the inputs that lie one value past its border, in one input and direction.
rounding: the table, or one of its steps, uses another rounding.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import takewhile
from typing import NamedTuple

from dtypespec.cases import Depth, batches
from dtypespec.errors import UsageError
from dtypespec.exact.allow import NotHeld, Point, allowed_by
from dtypespec.exact.evaluate import describe_call, evaluate, locate, reduction_cell, step_results
from dtypespec.ir.boxes import BoundRow
from dtypespec.ir.lower import rules_of
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics import rounding as fits
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.classes import EMPTY, INPUT_CLASSES, SIGN_CLEAR, SIGN_SET, classify
from dtypespec.numerics.dtype import Datum
from dtypespec.numerics.expression import Name
from dtypespec.spec import outcomes as then
from dtypespec.spec.model import VALUE, Row

from .probes import Inputs, probes

KINDS = ("outcome", "class", "step", "rounding")

_CLASSES = ("qnan", "snan", "inf", "zero", "subnormal", "normal", "below_one", "one", "above_one")
_CLASSES += ("odd", "even", "fractional", "min", "max", "past_width")
_INPUT_PARTS = {"empty": EMPTY} | {
    sign + name: INPUT_CLASSES[name] & side
    for name in _CLASSES
    for sign, side in (("+", SIGN_CLEAR), ("-", SIGN_SET))
}
_VALUE_PARTS = {name.lower(): int(fit) for name, fit in fits.Fit.__members__.items()}
_NOTHING_TO_ROUND = fits.NO_VALUE | fits.ZERO_VALUE | fits.EXACT


class Mutant(NamedTuple):
    kind: str
    table: str
    text: str


class Move(NamedTuple):
    """A mutant under which another row, or another outcome, decides some cell."""

    mutant: Mutant
    outcome: then.Outcome


@dataclass(frozen=True)
class Score:
    different: set[Mutant]
    escaped: dict[Mutant, str]  # each with an input that shows it
    probes: int

    @property
    def caught(self) -> set[Mutant]:
        return self.different - self.escaped.keys()


def score(semantics: Semantics, op: str, depth: Depth = "full", scale: int = 1) -> Score:
    """The probes find the mutants that behave differently. The vectors then run until none is left."""
    rules = [rule for rule in rules_of(semantics, op) if not rule.rejected]
    rules = [rule for rule in rules if rule.rows or next(_other_roundings(rule), None)]
    left: dict[Mutant, str] = {}
    count = 0
    for rule in rules:
        inputs = list(dict.fromkeys(probes(rule, len(rules), scale)))
        count += len(inputs)
        for mutant, example in _told_apart(rule, inputs, lambda each: each not in left):
            left[mutant] = describe_call(rule, example)
    different = set(left)
    for batch in takewhile(lambda _: left, batches(semantics, op, depth)):
        kinds = {mutant.kind for mutant in left if mutant.table == batch.rule.table.name}
        for mutant, _ in _told_apart(batch.rule, [c.inputs for c in batch.cases], left.__contains__, kinds):
            del left[mutant]
    _moves.cache_clear()
    return Score(different, left, count)


def _told_apart(
    rule: Rule, inputs: Sequence[Inputs], is_wanted: Callable[[Mutant], bool], kinds: Collection[str] = KINDS
) -> Iterator[tuple[Mutant, Inputs]]:
    """The wanted mutants that these inputs tell apart. The caller stops wanting each one as it comes."""
    points = cache(partial(_point, rule))

    @cache
    def allowed(one: Inputs) -> Allowed:
        point = None if rule.steps or rule.op.is_reduction else points(one)
        row = point and _decider(rule.rows, point.cell)
        return allowed_by(row.then, rule, point) if point and row else evaluate(rule, one).allowed

    def differs(outcome: then.Outcome, point: Point, one: Inputs) -> bool:
        return _disagrees(allowed(one), _result(rule, outcome, point, one))

    for mutant, other in _other_roundings(rule):
        for one in inputs if is_wanted(mutant) else ():
            is_exact = not rule.steps and (point := points(one)) and point.cell[-1] & _NOTHING_TO_ROUND
            if not is_exact and _disagrees(allowed(one), _evaluated(other, one)):
                yield mutant, one
                break

    cells: dict[tuple[int, ...], list[tuple[Point, Inputs]]] = defaultdict(list)
    for one in inputs if set(kinds) - {"rounding"} else ():
        if point := points(one):
            cells[point.cell].append((point, one))
    for cell, members in cells.items():
        outcomes = defaultdict(list)
        for mutant, outcome in _moves(rule.rows, rule.table.operands, rule.op.is_reduction, cell):
            if is_wanted(mutant):
                outcomes[outcome].append(mutant)
        for outcome, mutants in outcomes.items():
            example = next((one for point, one in members if differs(outcome, point, one)), None)
            if example is not None:
                yield from ((mutant, example) for mutant in mutants if is_wanted(mutant))
        row = _decider(rule.rows, cell)
        for point, one in members if "step" in kinds else ():
            for where, beside in _neighbours(rule, one):
                taker = (there := points(beside)) and _decider(rule.rows, there.cell)
                if row and taker and taker is not row:
                    mutant = Mutant("step", row.table, f"{taker.id} takes from {row.name} the input {where}")
                    if is_wanted(mutant) and differs(taker.then, point, one):
                        yield mutant, one


def _disagrees(allowed: Allowed, mutated: Allowed | None) -> bool:
    if mutated is None:
        return False
    return (
        not (allowed.refusal or allowed.open) if mutated.first is None else not allowed.admits(mutated.first)
    )


def _point(rule: Rule, inputs: Inputs) -> Point | None:
    if rule.op.is_reduction:
        return Point({}, reduction_cell(rule, inputs))
    named = step_results(rule, inputs) if rule.rows else None
    return None if named is None else locate(rule, named)


def _evaluated(rule: Rule, inputs: Inputs) -> Allowed | None:
    try:
        return evaluate(rule, inputs).allowed
    except UsageError:
        return None


def _result(rule: Rule, outcome: then.Outcome, point: Point, inputs: Inputs) -> Allowed | None:
    if isinstance(outcome, then.Folded):
        rows = tuple(BoundRow(replace(row, then=outcome), boxes) for row, boxes in rule.rows)
        is_index = outcome.what != "folded"
        return (
            _evaluated(replace(rule, rows=rows), inputs) if is_index or rule.out is rule.inputs[0] else None
        )
    try:
        return allowed_by(outcome, rule, point)
    except NotHeld:
        return None


@cache
def _decider(rows: tuple[BoundRow, ...], cell: tuple[int, ...]) -> Row | None:
    return next((row for row, boxes in rows if any(all(map(int.__and__, box, cell)) for box in boxes)), None)


@cache
def _moves(
    rows: tuple[BoundRow, ...], operands: tuple[str, ...], is_reduction: bool, cell: tuple[int, ...]
) -> list[Move]:
    """The mutants of outcomes and of classes that touch one cell."""
    row = _decider(rows, cell)
    assert row
    moves = [
        Move(Mutant("outcome", row.table, f"{row.id} gives {then.describe(outcome)}"), outcome)
        for outcome in _other_outcomes(row.then, operands, is_reduction)
    ]
    place = [each.row for each in rows].index(row)
    heir = _decider(rows[place + 1 :], cell)
    for axis, name in enumerate((*operands, VALUE)):
        parts = _VALUE_PARTS if name == VALUE else _INPUT_PARTS
        for part in (part for part, mask in parts.items() if mask & cell[axis]):
            if heir:
                moves.append(Move(Mutant("class", row.table, f"{row.id} loses {name}: {part}"), heir.then))
            for earlier, boxes in rows[:place]:
                widened = ((*box[:axis], cell[axis], *box[axis + 1 :]) for box in boxes)
                if any(all(map(int.__and__, box, cell)) for box in widened):
                    moves.append(
                        Move(Mutant("class", row.table, f"{earlier.id} gains {name}: {part}"), earlier.then)
                    )
    return moves


@cache
def _other_outcomes(own: then.Outcome, operands: tuple[str, ...], is_reduction: bool) -> list[then.Outcome]:
    literals = {"0": Datum.of(0), "-0": Datum("finite", True), "1": Datum.of(1), "-1": Datum.of(-1)}
    literals |= {"inf": Datum("inf", False), "-inf": Datum("inf", True)}
    found: list[then.Outcome] = [then.Numeral(datum, text) for text, datum in literals.items()]
    found += [
        then.Nan(),
        then.Limit("max"),
        then.Limit("min"),
        then.Limit("smallest"),
        then.NoResult("error"),
    ]
    if is_reduction:
        is_index = isinstance(own, then.Folded) and own.what != "folded"
        return found + [then.Folded("first_index"), then.Folded("last_index")] * is_index
    found += [*map(then.SameAs, operands), then.Rounded("rounded"), then.Rounded("wrapped")]
    signs = [then.Sign(False), then.Sign(True)]
    signs += [then.Sign(negated, (name,)) for name in (*operands, VALUE) for negated in (False, True)]
    return found + [_with_sign(own, sign) for sign in signs if hasattr(own, "sign")]


def _with_sign(outcome: then.Outcome, sign: then.Sign) -> then.Outcome:
    if isinstance(outcome, then.FirstHeld):
        options = (each if isinstance(each, then.Nan) else _with_sign(each, sign) for each in outcome.options)
        return replace(outcome, options=tuple(options), sign=sign)
    return replace(outcome, sign=sign) if hasattr(outcome, "sign") else outcome  # type: ignore[call-arg]


def _other_roundings(rule: Rule) -> Iterator[tuple[Mutant, Rule]]:
    table, root = rule.table.name, rule.value and rule.value.root
    is_copy = isinstance(root, Name) and rule.out.includes(rule.dtypes[root.name])
    if rule.value and "compare" not in rule.value.primitives and not is_copy:
        for mode in (mode for mode in fits.ROUNDINGS if mode != rule.rounding):
            text = f"{table} rounds {mode} for {rule.rounding}"
            yield Mutant("rounding", table, text), replace(rule, rounding=mode)
    for at, step in enumerate(rule.steps):
        for mutant, inner in _other_roundings(step.rule):
            steps = (*rule.steps[:at], step._replace(rule=inner), *rule.steps[at + 1 :])
            text = f"{table}, step {step.name}, {mutant.text}"
            yield Mutant("rounding", table, text), replace(rule, steps=steps)


def _neighbours(rule: Rule, inputs: Inputs) -> Iterator[tuple[str, Inputs]]:
    """The inputs one finite value away, in each operand."""
    if rule.op.is_reduction:
        return
    for at, (name, dtype, bits) in enumerate(zip(rule.op.inputs, rule.inputs, inputs, strict=True)):
        rank = dtype.rank(bits)
        for side, step in (("above", -1), ("below", 1)):
            if rank in dtype.ranks and rank + step in dtype.ranks and not classify(dtype, bits)[0].is_nan:
                yield (
                    f"just {side} it in {name}",
                    (*inputs[:at], dtype.unrank(rank + step), *inputs[at + 1 :]),
                )
