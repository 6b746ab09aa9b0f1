"""Learns the conventions of a whole call: flushing, a rounding, an attribute's default, a detour."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from dtypespec.commands.probe.answers import Answer
from dtypespec.commands.probe.judges import Judge
from dtypespec.errors import UsageError
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Signature
from dtypespec.numerics.classes import INPUT_CLASSES, classify
from dtypespec.numerics.rounding import ROUNDINGS
from dtypespec.spec.model import ROUNDING, AttrValue

_WITNESSES = 8  # of each kind of miss


class Convention(NamedTuple):
    kind: str  # flush_inputs, flush_result, rounding, through, default, ignored
    attribute: str = ""
    value: AttrValue = ""


Conventions: TypeAlias = frozenset[Convention]
JudgeOf: TypeAlias = Callable[[Conventions], Judge]


def learn_conventions(answers: Sequence[Answer], judge_of: JudgeOf) -> Conventions:
    """For one signature. Of rivals, such as the roundings, the one with the fewest misses wins."""
    conventions: Conventions = frozenset()
    for rivals in _guesses(answers[0].call):
        judge = judge_of(conventions)
        if not (witnesses := _witnesses(judge, answers)):
            break
        steps = (conventions | step for step in rivals if _can_join(step, conventions))
        gains = {step: _gain(judge, judge_of(step), witnesses, answers) for step in steps}
        conventions = max((step for step in gains if gains[step]), key=gains.__getitem__, default=conventions)
    return conventions


def spread_conventions(
    learned: Mapping[Signature, Conventions], answers: Mapping[Signature, Sequence[Answer]], judge_of: JudgeOf
) -> dict[Signature, Conventions]:
    """Fill the gaps between the dtypes that show a convention, where it does no harm, to save clauses."""
    spread = dict(learned)
    for convention in sorted(frozenset().union(*learned.values()), key=repr):
        if convention.kind.startswith("flush") and next(iter(answers.values()))[0].call.op.chooses_out:
            continue  # each conversion is its own routine, and most hide no subnormal that could tell
        showing = [
            (*inputs, out) for (inputs, out), conventions in learned.items() if convention in conventions
        ]
        columns = [set(column) for column in zip(*showing, strict=True)]
        for (inputs, out), conventions in spread.items():
            is_between = all(map(set.__contains__, columns, (*inputs, out)))
            if is_between and _can_join(frozenset([convention]), conventions):
                own = answers.get((inputs, out), ())
                if _spoils_none(judge_of(conventions), judge_of(conventions | {convention}), own):
                    spread[inputs, out] = conventions | {convention}
    return spread


def _guesses(call: Rule) -> Iterator[list[Conventions]]:
    for name, attribute in call.op.options.items():
        if name != ROUNDING and not attribute.dtype:
            others = (value for value in attribute.values if value != attribute.default)
            yield [frozenset([Convention("default", name, value)]) for value in others]
        yield [frozenset([Convention("ignored", name)])]
    flushes = [Convention("flush_inputs")] * any(dtype.is_float for dtype in call.inputs)
    flushes += [Convention("flush_result")] * call.out.is_float
    yield [frozenset(some) for some in (flushes, flushes[:1], flushes[1:]) if some]
    # After the flushes, since rounding toward zero would pass for one where a bound hides its other effects.
    if call.value and not call.table.random:
        yield [frozenset([Convention(ROUNDING, value=mode)]) for mode in ROUNDINGS if mode != call.rounding]


def _can_join(step: Conventions, conventions: Conventions) -> bool:
    return not {convention[:2] for convention in step} & {convention[:2] for convention in conventions}


def _witnesses(judge: Judge, answers: Sequence[Answer]) -> list[Answer]:
    """A few misses of each kind. A convention that mends none of them is not worth a full trial."""
    kinds: dict[Hashable, list[Answer]] = defaultdict(list)
    for answer in answers:
        if not judge.explains(answer):
            call = answer.call
            atoms = map(classify, call.element_dtypes(len(answer.inputs)), answer.inputs)
            has_subnormal = any(atom & INPUT_CLASSES["subnormal"] for _, atom in atoms)
            is_zero = not answer.results.isdisjoint((0, call.out.sign_bit))
            kinds[call, judge.verdict(answer).row, has_subnormal, is_zero].append(answer)
    return [answer for own in kinds.values() for answer in own[:: -(-len(own) // _WITNESSES)]]


def _gain(before: Judge, after: Judge, witnesses: Sequence[Answer], answers: Sequence[Answer]) -> int:
    """How many misses a convention mends. None count if it spoils an answer, or most of its changes fail."""
    try:
        if not (any(map(after.explains, witnesses)) and _spoils_none(before, after, answers)):
            return 0
        misses = (answer for answer in answers if not before.explains(answer))
        changed = [answer for answer in misses if before.allowed(answer) != after.allowed(answer)]
    except UsageError:  # the tables give nothing that the dtype holds under this convention
        return 0
    mended = sum(map(after.explains, changed))
    return mended if 2 * mended >= len(changed) else 0


def _spoils_none(before: Judge, after: Judge, answers: Sequence[Answer]) -> bool:
    try:
        return all(after.explains(answer) or not before.explains(answer) for answer in answers)
    except UsageError:
        return False
