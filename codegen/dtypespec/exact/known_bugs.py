"""The known deviations of a profile's system that one call may meet."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_

from dtypespec.ir.rule import Rule, Sum
from dtypespec.numerics.classes import INPUT_CLASSES, classify
from dtypespec.spec.deviations import Deviation, Deviations
from dtypespec.spec.model import ROUNDING, Row, show_attr
from dtypespec.spec.pins import Attrs, Call, Pin

_SPECIAL = reduce(or_, (INPUT_CLASSES[name] for name in ("nan", "inf", "zero", "one", "min", "max")))
_WITHOUT_RESULT = {"crash": "crashed", "refusal": "raised an error", "hang": "hung"}
_listed = lru_cache(maxsize=32)(Deviations.of_profile)


def pins_of(bug: Deviation, rule: Rule, exactly: bool = False) -> Iterator[Pin | None]:
    """One for each call that the entry lists and that the rule may be. None is a call with no pin."""
    pair = Call.of(rule.inputs[: rule.told_by if isinstance(rule, Sum) else None], rule.out).pair
    for call in (*bug.pins, *(Call(*each, bug.attrs) for each in bug.pairs)):
        if call.pair == pair and _has_settings(rule, call.attrs, exactly):
            yield bug.pins.get(call)


def _has_settings(rule: Rule, attrs: Attrs, exactly: bool) -> bool:
    """A list names only the numbers that were tried, so a bug may hold for any other."""
    settings = {**rule.settings, ROUNDING: rule.rounding}
    numbers = {name for name, attribute in rule.op.attributes.items() if attribute.dtype and not exactly}
    return all(name in numbers or show_attr(settings.get(name)) == value for name, value in attrs)


def few_values(pin: Pin) -> dict[int, tuple[int, ...]]:
    """By input, the only values that fail. Ordinary ones that each failed once or twice are just a sample."""

    def is_special(at: int, bits: int) -> bool:
        datum, atom = classify(pin.dtypes[at % len(pin.dtypes)], bits)
        return bool(atom & _SPECIAL) or abs(datum.value) in (0.5, 2)  # powers that have rewrites

    listed = pin.only.items()
    return {at: few for at, few in listed if pin.failed > 2 * len(few) or all(is_special(at, x) for x in few)}


def _may_fail(pin: Pin | None, rule: Rule, inputs: Sequence[int]) -> bool:
    if pin is None or rule.op.is_reduction or rule.op.lists:
        return True
    return tuple(inputs) not in pin.right and all(inputs[at] in few for at, few in few_values(pin).items())


def known_bugs(rule: Rule, inputs: Sequence[int], row: Row) -> list[Deviation]:
    """One entry for each reason. `row` decides these inputs."""
    label, semantics = rule.row_label(row), rule.semantics
    own = (
        x
        for x in _listed(semantics.spec, semantics.profile.name).entries
        if (x.op, x.row) == (rule.op.name, label)
    )
    met = (bug for bug in own if any(_may_fail(pin, rule, inputs) for pin in pins_of(bug, rule)))
    # Of the entries with one reason, one that has these very inputs says most.
    ranked = list(met)
    ranked += [bug for bug in ranked if recorded(bug, rule, inputs)]
    return list({bug.reason: bug for bug in ranked}.values())


def recorded(bug: Deviation, rule: Rule, inputs: Sequence[int]) -> str:
    """What the system did with these very inputs, if the entry has them among its examples."""
    for pin in filter(None, pins_of(bug, rule, exactly=True)):
        if (results := pin.wrong.get(tuple(inputs))) is not None:
            did = f"gave {pin.show_results(results)}" if results else _WITHOUT_RESULT.get(bug.kind, "failed")
            return f"On this input it {did}."
    return ""


def in_words(bug: Deviation) -> str:
    forms = f" It shows only in the {'forms' if bug.forms[1:] else 'form'} {', '.join(bug.forms)}."
    return bug.reason + forms * bool(bug.forms)
