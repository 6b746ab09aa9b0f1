"""Learns the habits that hold for a whole call: flushing, a rounding, an attribute's default, a detour."""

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


class Habit(NamedTuple):
    kind: str  # flush_inputs, flush_result, rounding, through, default, ignored
    attribute: str = ""
    value: AttrValue = ""


Habits: TypeAlias = frozenset[Habit]
JudgeOf: TypeAlias = Callable[[Habits], Judge]


def learn_habits(answers: Sequence[Answer], judge_of: JudgeOf) -> Habits:
    """The habits of one signature. Of rivals, such as the roundings, the one with the fewest misses wins."""
    habits: Habits = frozenset()
    for rivals in _guesses(answers[0].call):
        judge = judge_of(habits)
        if not (witnesses := _witnesses(judge, answers)):
            break
        steps = (habits | step for step in rivals if _can_join(step, habits))
        gains = {step: _gain(judge, judge_of(step), witnesses, answers) for step in steps}
        habits = max((step for step in gains if gains[step]), key=gains.__getitem__, default=habits)
    return habits


def spread_habits(
    learned: Mapping[Signature, Habits], answers: Mapping[Signature, Sequence[Answer]], judge_of: JudgeOf
) -> dict[Signature, Habits]:
    """Fill the gaps between the dtypes that show a habit, where it does no harm, to save clauses."""
    spread = dict(learned)
    for habit in sorted(frozenset().union(*learned.values()), key=repr):
        if habit.kind.startswith("flush") and next(iter(answers.values()))[0].call.op.chooses_out:
            continue  # each conversion is its own routine, and most hide no subnormal that could tell
        showing = [(*inputs, out) for (inputs, out), habits in learned.items() if habit in habits]
        columns = [set(column) for column in zip(*showing, strict=True)]
        for (inputs, out), habits in spread.items():
            is_between = all(map(set.__contains__, columns, (*inputs, out)))
            if is_between and _can_join(frozenset([habit]), habits):
                own = answers.get((inputs, out), ())
                if _spoils_none(judge_of(habits), judge_of(habits | {habit}), own):
                    spread[inputs, out] = habits | {habit}
    return spread


def _guesses(call: Rule) -> Iterator[list[Habits]]:
    for name, attribute in call.op.attributes.items():
        if name != ROUNDING and not attribute.dtype:
            others = (value for value in attribute.values if value != attribute.default)
            yield [frozenset([Habit("default", name, value)]) for value in others]
        yield [frozenset([Habit("ignored", name)])]
    flushes = [Habit("flush_inputs")] * any(dtype.is_float for dtype in call.inputs)
    flushes += [Habit("flush_result")] * call.out.is_float
    yield [frozenset(some) for some in (flushes, flushes[:1], flushes[1:]) if some]
    # After the flushes, since rounding toward zero would pass for one where a bound hides its other effects.
    if call.value and not call.table.random:
        yield [frozenset([Habit(ROUNDING, value=mode)]) for mode in ROUNDINGS if mode != call.rounding]


def _can_join(step: Habits, habits: Habits) -> bool:
    return not {habit[:2] for habit in step} & {habit[:2] for habit in habits}


def _witnesses(judge: Judge, answers: Sequence[Answer]) -> list[Answer]:
    """A few misses of each kind. A habit that mends none of them is not worth a full trial."""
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
    """How many misses a habit mends. None count if it spoils an answer, or most of its changes fail."""
    try:
        if not (any(map(after.explains, witnesses)) and _spoils_none(before, after, answers)):
            return 0
        misses = (answer for answer in answers if not before.explains(answer))
        changed = [answer for answer in misses if before.allowed(answer) != after.allowed(answer)]
    except UsageError:  # the tables give nothing that the dtype holds under this habit
        return 0
    mended = sum(map(after.explains, changed))
    return mended if 2 * mended >= len(changed) else 0


def _spoils_none(before: Judge, after: Judge, answers: Sequence[Answer]) -> bool:
    try:
        return all(after.explains(answer) or not before.explains(answer) for answer in answers)
    except UsageError:
        return False
