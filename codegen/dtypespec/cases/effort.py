"""How many cases a rule gets. It depends on the call alone, so that selecting dtypes changes no case."""

from enum import IntEnum

from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken


class Effort(IntEnum):
    BRIEF = 0  # every row, the special values, and the boundaries at which this rounding changes its answer
    USUAL = 1  # both ends of every class, and the boundaries of every rounding
    RICH = 2  # every combination of classes, more ties, longer reductions


def effort_for(rule: Rule) -> Effort:
    """Rich for the commonest calls, and one level less for each way in which a call is a variation."""
    data = next((dtype for dtype in rule.inputs if dtype.kind != "bool"), rule.inputs[0])
    variations = (data.bits != 32) + (not has_default_attributes(rule))
    if len({*rule.inputs, rule.out}) > 2:
        variations += 1 + bool(rule.table.steps)  # a step's own op covers its mixed dtypes
    variations += len({rule.dtypes[name] for name in rule.op.tied_inputs}) > 1
    return Effort(max(Effort.RICH - variations, Effort.BRIEF))


def has_default_attributes(rule: Rule) -> bool:
    if not rule.attrs:
        return True
    try:
        plain = lower(rule.semantics, rule.op.name, rule.inputs, rule.out)
    except NotTaken:
        return False
    defaults = {name: plain.rounding if value is None else value for name, value in plain.settings.items()}
    return all(defaults[name] == value for name, value in rule.attrs.items())


def familiarity(rule: Rule) -> list[int]:
    return [dtype.unfamiliarity for dtype in (*rule.inputs, rule.out)]
