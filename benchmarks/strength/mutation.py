"""Mutates an op's tables, and finds which mutants a set of inputs tells from the original.

A mutant is told apart by an input if the result that it would give is one that the original does not allow.
Where a mutant gives no result, which `validate` would refuse, it counts as the original.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from dtypespec.cases import Depth, batches
from dtypespec.errors import UsageError
from dtypespec.numerics import rounding as fits
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.classes import EMPTY, INPUT_CLASSES, SIGN_CLEAR, SIGN_SET, classify
from dtypespec.numerics.dtype import Datum
from dtypespec.rules import Rule, Semantics, evaluate
from dtypespec.rules.allow import NotHeld, Point, allowed_by
from dtypespec.rules.evaluate import describe_call, locate, reduction_cell, step_results
from dtypespec.rules.rule import BoundRow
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
    text: str


class Move(NamedTuple):
    """A mutant under which another row, or another outcome, decides some cell."""

    mutant: Mutant
    outcome: then.Outcome


@dataclass
class Score:
    different: set[Mutant] = field(default_factory=set)
    caught: set[Mutant] = field(default_factory=set)
    escaped: dict[Mutant, str] = field(default_factory=dict)  # each with an input that shows it
    probes: int = 0


def score(semantics: Semantics, op: str, depth: Depth = "full", scale: int = 1) -> Score:
    found = Score()
    for batch in batches(semantics, op, depth):
        found.caught.update(_told_apart(batch.rule, (case.inputs for case in batch.cases), found.caught))
    rules = [rule for rule in semantics.rules(op) if not rule.rejected]
    rules = [rule for rule in rules if rule.rows or next(_other_roundings(rule), None)]
    found.different = set(found.caught)
    for rule in rules:
        inputs = list(dict.fromkeys(probes(rule, len(rules), scale)))
        found.probes += len(inputs)
        shown = _told_apart(rule, inputs, found.different)
        found.escaped |= {mutant: describe_call(rule, example) for mutant, example in shown.items()}
        found.different.update(shown)
    _moves.cache_clear()
    return found


def _told_apart(rule: Rule, inputs: Iterable[Inputs], known: set[Mutant]) -> dict[Mutant, Inputs]:
    """The mutants that these inputs tell apart, less those already known."""
    shown: dict[Mutant, Inputs] = {}
    rerounded = [pair for pair in _other_roundings(rule) if pair[0] not in known]
    pending: dict[tuple[int, ...], dict[then.Outcome, list[Mutant]]] = {}
    points = cache(lambda one: _point(rule, one))
    for one in inputs:
        allowed, row = evaluate(rule, one)
        point = points(one)
        is_exact = point is not None and not rule.steps and point.cell[-1] & _NOTHING_TO_ROUND
        for mutant, other in () if is_exact else rerounded:
            if mutant not in shown and _disagrees(allowed, _evaluated(other, one)):
                shown[mutant] = one
        if point is None:
            continue
        if point.cell not in pending:
            pending[point.cell] = defaultdict(list)
            for mutant, outcome in _moves(rule.rows, rule.table.operands, bool(rule.op.fold), point.cell):
                if mutant not in known and mutant not in shown:
                    pending[point.cell][outcome].append(mutant)
        for outcome, mutants in list(pending[point.cell].items()):
            if _disagrees(allowed, _result(rule, outcome, point, one)):
                shown.update(dict.fromkeys(mutants, one))
                del pending[point.cell][outcome]
        for where, beside in _neighbours(rule, one):
            if (there := points(beside)) and (taker := _decider(rule.rows, there.cell)) not in (row, None):
                assert taker
                mutant = Mutant("step", f"{taker.id} takes from {row.name} the input {where}")
                if mutant not in known and _disagrees(allowed, _result(rule, taker.then, point, one)):
                    shown.setdefault(mutant, one)
    return shown


def _disagrees(allowed: Allowed, mutated: Allowed | None) -> bool:
    if mutated is None:
        return False
    return (
        not (allowed.refusal or allowed.open) if mutated.first is None else not allowed.admits(mutated.first)
    )


def _point(rule: Rule, inputs: Inputs) -> Point | None:
    if rule.op.fold:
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
        Move(Mutant("outcome", f"{row.id} gives {then.describe(outcome)}"), outcome)
        for outcome in _other_outcomes(row.then, operands, is_reduction)
    ]
    place = [each.row for each in rows].index(row)
    heir = _decider(rows[place + 1 :], cell)
    for axis, name in enumerate((*operands, VALUE)):
        parts = _VALUE_PARTS if name == VALUE else _INPUT_PARTS
        for part in (part for part, mask in parts.items() if mask & cell[axis]):
            if heir:
                moves.append(Move(Mutant("class", f"{row.id} loses {name}: {part}"), heir.then))
            for earlier, boxes in rows[:place]:
                widened = ((*box[:axis], cell[axis], *box[axis + 1 :]) for box in boxes)
                if any(all(map(int.__and__, box, cell)) for box in widened):
                    moves.append(Move(Mutant("class", f"{earlier.id} gains {name}: {part}"), earlier.then))
    return moves


@cache
def _other_outcomes(own: then.Outcome, operands: tuple[str, ...], is_reduction: bool) -> list[then.Outcome]:
    literals = {"0": Datum.of(0), "-0": Datum("finite", True), "1": Datum.of(1), "-1": Datum.of(-1)}
    literals |= {"inf": Datum("inf", False), "-inf": Datum("inf", True)}
    found: list[then.Outcome] = [then.Number(datum, text) for text, datum in literals.items()]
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
    found += [*map(then.Operand, operands), then.Rounded("rounded"), then.Rounded("wrapped")]
    signs = [then.Sign(False), then.Sign(True)]
    signs += [then.Sign(negated, (name,)) for name in (*operands, VALUE) for negated in (False, True)]
    return found + [_with_sign(own, sign) for sign in signs if hasattr(own, "sign")]


def _with_sign(outcome: then.Outcome, sign: then.Sign) -> then.Outcome:
    if isinstance(outcome, then.FirstHeld):
        options = (each if isinstance(each, then.Nan) else _with_sign(each, sign) for each in outcome.options)
        return replace(outcome, options=tuple(options), sign=sign)
    return replace(outcome, sign=sign) if hasattr(outcome, "sign") else outcome  # type: ignore[call-arg]


def _other_roundings(rule: Rule, prefix: str = "") -> Iterator[tuple[Mutant, Rule]]:
    name = f"{prefix}{rule.table.name}"
    if rule.value and "compare" not in rule.value.primitives:
        for mode in (mode for mode in fits.ROUNDINGS if mode != rule.rounding):
            yield (
                Mutant("rounding", f"{name} rounds {mode} for {rule.rounding}"),
                replace(rule, rounding=mode),
            )
    for at, step in enumerate(rule.steps):
        for mutant, inner in _other_roundings(step.rule, f"{name}, step {step.name}, "):
            steps = (*rule.steps[:at], step._replace(rule=inner), *rule.steps[at + 1 :])
            yield mutant, replace(rule, steps=steps)


def _neighbours(rule: Rule, inputs: Inputs) -> Iterator[tuple[str, Inputs]]:
    """The inputs one finite value away, in each operand."""
    if rule.op.fold:
        return
    for at, (name, dtype, bits) in enumerate(zip(rule.op.inputs, rule.inputs, inputs, strict=True)):
        rank = dtype.rank(bits)
        for side, step in (("above", -1), ("below", 1)):
            if rank in dtype.ranks and rank + step in dtype.ranks and not classify(dtype, bits)[0].is_nan:
                yield (
                    f"just {side} it in {name}",
                    (*inputs[:at], dtype.unrank(rank + step), *inputs[at + 1 :]),
                )
