"""Names the setting that sets two rules apart, where their rows alone do not."""

from collections.abc import Iterable
from typing import NamedTuple

from dtypespec.ir.rule import Rule, Sum
from dtypespec.spec.location import Location
from dtypespec.spec.model import ACCUMULATOR, ROUNDING, Guard, Row, show_attr


class Origin(NamedTuple):
    text: str  # with {a} and {b} for the two sides' names; it holds no other braces
    at: Location | None = None


def cause_of(a: Rule, b: Rule, rows: tuple[Row, Row], flushed: tuple[bool, bool]) -> Origin | None:
    sides = (("{a}", a), ("{b}", b))
    if a.rejected or b.rejected:
        side, rule = sides[b.rejected]
        return Origin(f"{side} rejects these dtypes", rule.table.at)
    if flushed[0] != flushed[1] or (
        flushed[0] and (a.flush_inputs, a.flush_result) != (b.flush_inputs, b.flush_result)
    ):
        side, rule = sides[flushed[1]]
        return Origin(f"{side} flushes subnormals", _place(rule, (c.guard for c in rule.resolved.flush)))
    if rows[0].id == rows[1].id and rows[0].then != rows[1].then:
        return None
    for name, setting in a.settings.items():
        other = b.settings.get(name, setting)
        if other != setting and name != ROUNDING:
            text = f"{name} is {_plain(setting)} in {{a}} and {_plain(other)} in {{b}}"
            guards = (c.guard for rule in (b, a) for c in rule.resolved.attributes.get(name, ()))
            return Origin(text, _place(a, guards, b))
    if _middle(a) != _middle(b):
        side, rule = sides[bool(_middle(b))]
        guards = (clause.guard for clause in rule.resolved.through)
        if rows[0].profile == rows[1].profile or rows[0].then == rows[1].then:
            return Origin(f"{side} works through {_middle(rule)}", _place(rule, guards))
    if a.rounding != b.rounding:
        guards = (clause.guard for rule in (b, a) for clause in rule.resolved.rounding)
        return Origin(f"rounding is {a.rounding} in {{a}} and {b.rounding} in {{b}}", _place(a, guards, b))
    if a.value != b.value and a.value and b.value:
        return Origin(f"value is {a.value.text} in {{a}} and {b.value.text} in {{b}}", b.table.at)
    return None


def cause_of_sums(a: Sum, b: Sum) -> Origin | None:
    if a.accumulator and a.accumulator == b.accumulator:
        return Origin(f"the accumulator {a.accumulator} differs", b.unit.at if b.unit else None)
    if a.accumulator != b.accumulator:
        guards = (c.guard for rule in (b, a) for c in rule.resolved.attributes.get(ACCUMULATOR, ()))
        names = a.accumulator or "any", b.accumulator or "any"
        return Origin(f"the accumulator is {names[0]} in {{a}} and {names[1]} in {{b}}", _place(a, guards, b))
    own, other = (rule.works_in.name if rule.works_in else "exact numbers" for rule in (a, b))
    if own != other:
        guards = (clause.guard for rule in (b, a) for clause in rule.resolved.works_in)
        return Origin(f"{{a}} works in {own}, and {{b}} in {other}", _place(a, guards, b) or b.table.at)
    flushed = [x.flush_result or not x.flush_inputs.isdisjoint((*x.inputs, x.works_in)) for x in (a, b)]
    row = a.table.rows[0]
    return cause_of(a, b, (row, row), (flushed[0], flushed[1]))


def _plain(setting: bool | str | float | None) -> str:
    return show_attr(setting).replace("{", "(").replace("}", ")")


def _middle(rule: Rule) -> str:
    is_through = rule.steps and rule.steps[0].name not in (step.name for step in rule.table.steps)
    return rule.steps[0].rule.out.name if is_through else ""


def _place(rule: Rule, guards: Iterable[Guard], *others: Rule) -> Location | None:
    fitting = (
        g for g in guards for one in (rule, *others) if g.admits_dtypes(one.dtypes, one.semantics.version)
    )
    return next((guard.at for guard in fitting), None)
