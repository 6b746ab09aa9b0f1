"""The known deviations that a node may meet. A profile leaves them out, but they change results too."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dtypespec.analysis.cells import regions
from dtypespec.cases.arrangements import LITERALS
from dtypespec.commands.diff.sums import reachable_rows
from dtypespec.commands.diff.values import Values
from dtypespec.exact.known_bugs import few_values, pins_of
from dtypespec.ir.rule import Rule, Sum
from dtypespec.numerics.classes import classify
from dtypespec.numerics.dtype import Datum
from dtypespec.spec.deviations import Deviation
from dtypespec.spec.pins import Call, Pin


class NodeInput(NamedTuple):
    values: Values
    may_be_constant: bool = True
    may_be_scalar: bool = True
    may_be_empty: bool = False


def bugs_met(
    bugs: Sequence[Deviation], rule: Rule, operands: Sequence[NodeInput], feeders: frozenset[str]
) -> Iterator[Deviation]:
    """`feeders` are the ops that give the node its inputs: an optimiser may merge one of them with it."""
    inputs = [each.values for each in operands]
    for bug in bugs:
        *earlier, last = bug.op.split("+")
        if last != rule.op.name:
            continue
        if earlier:
            calls = [*bug.pins, *(Call(*each, bug.attrs) for each in bug.pairs)]
            if earlier[-1] in feeders and any(call.out == rule.out.name for call in calls):
                yield bug
            continue
        fits = (_fits(bug.forms, pin, operands, bool(rule.op.lists)) for pin in pins_of(bug, rule))
        if any(fits) and _may_reach(rule, bug.row, inputs):
            yield bug


def _fits(forms: Sequence[str], pin: Pin | None, operands: Sequence[NodeInput], is_sum: bool) -> bool:
    """Whether the node can be in a form that fails, with a value that fails."""
    for at, few in few_values(pin).items() if pin and not is_sum else ():
        values = operands[at].values
        classes = (classify(values.dtype, bits)[1] for bits in few)
        if values.only not in (None, *few) or not any(values.mask & atom for atom in classes):
            return False
    return not forms or any(_may_be_in(form, pin, operands) for form in forms)


def _may_be_in(form: str, pin: Pin | None, operands: Sequence[NodeInput]) -> bool:
    match form:
        case "constant":
            return all(each.may_be_constant for each in operands)
        case "literal":
            return any(_is_literal(each, at, pin) for at, each in enumerate(operands))
        case "scalar":
            return any(each.may_be_scalar for each in operands)
        case "number":
            return any(each.may_be_scalar and each.may_be_constant for each in operands)
        case "empty":
            return any(each.may_be_empty for each in operands)
    return True


def _is_literal(operand: NodeInput, at: int, pin: Pin | None) -> bool:
    """One for which the optimiser has the rewrite that fails."""
    bits, dtype = operand.values.only, operand.values.dtype
    if bits is None or not operand.may_be_constant:
        return False
    is_known = bits in (dtype.encode(Datum.of(number)) for number in LITERALS)
    return is_known and (pin is None or any(key[at] == bits for key in pin.wrong))


def _may_reach(rule: Rule, label: str, inputs: Sequence[Values]) -> bool:
    """By the inputs' classes alone. After a step or a flush those are not known, so any row may decide."""
    if isinstance(rule, Sum):
        return label in map(rule.row_label, reachable_rows(rule, inputs))
    if rule.steps or rule.flush_inputs:
        return True
    masks = {name: values.mask for name, values in zip(rule.op.inputs, inputs, strict=True)}
    return any(
        row
        and rule.row_label(row) == label
        and all(mask & masks.get(name, mask) for name, mask in zip(rule.table.operands, box, strict=False))
        for row, box in regions(rule)
    )
