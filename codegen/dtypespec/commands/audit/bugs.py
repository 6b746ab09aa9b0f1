"""The known deviations that a node may meet. A profile leaves them out, but they change results too."""

from collections.abc import Iterator, Sequence

from dtypespec.analysis.cells import regions
from dtypespec.commands.diff.values import Values
from dtypespec.ir.rule import Rule
from dtypespec.spec.deviations import Deviation
from dtypespec.spec.model import ROUNDING, show_attr
from dtypespec.spec.pins import Attrs, Call


def bugs_met(
    bugs: Sequence[Deviation], rule: Rule, inputs: Sequence[Values], feeders: frozenset[str]
) -> Iterator[Deviation]:
    """`feeders` are the ops that give the node its inputs: an optimiser may merge one of them with it."""
    pair = Call.of(rule.inputs, rule.out).pair
    for bug in bugs:
        *earlier, last = bug.op.split("+")
        if last != rule.op.name:
            continue
        calls = [*bug.pins, *(Call(*each, bug.attrs) for each in bug.pairs)]
        if earlier:
            if earlier[-1] in feeders and any(call.out == rule.out.name for call in calls):
                yield bug
        elif any(x.pair == pair and _has_settings(rule, x.attrs) for x in calls) and _may_reach(
            rule, bug.row, inputs
        ):
            yield bug


def _has_settings(rule: Rule, attrs: Attrs) -> bool:
    """A list names only the numbers that were tried, so a bug may hold for any other."""
    settings = {**rule.settings, ROUNDING: rule.rounding}
    numbers = {name for name, attribute in rule.op.attributes.items() if attribute.dtype}
    return all(name in numbers or show_attr(settings.get(name)) == value for name, value in attrs)


def _may_reach(rule: Rule, label: str, inputs: Sequence[Values]) -> bool:
    """By the inputs' classes alone. After a step or a flush those are not known, so any row may decide."""
    if rule.steps or rule.flush_inputs:
        return True
    masks = {name: values.mask for name, values in zip(rule.op.inputs, inputs, strict=True)}
    return any(
        row
        and rule.row_label(row) == label
        and all(mask & masks.get(name, mask) for name, mask in zip(rule.table.operands, box, strict=False))
        for row, box in regions(rule)
    )
