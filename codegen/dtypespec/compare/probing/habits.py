"""Learns the habits that hold for a whole call: flushing, a rounding, an attribute's default, a detour."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ...errors import UsageError
from ...numerics.rounding import ROUNDINGS
from ...rules import Rule
from ...rules.semantics import Signature
from ...spec.model import ROUNDING, AttrValue
from .answers import Answer, Judge

DETOURS = ("float32", "float64", "float16", "int32", "int64")


class Habit(NamedTuple):
    kind: str  # flush_inputs, flush_result, rounding, through, default, ignored
    attribute: str = ""
    value: AttrValue = ""


Habits: TypeAlias = frozenset[Habit]
JudgeOf: TypeAlias = Callable[[Habits], Judge]


def learn_habits(answers: Mapping[Signature, Sequence[Answer]], judge_of: JudgeOf) -> dict[Signature, Habits]:
    """A habit is adopted if it explains answers that were unexplained, and spoils none."""
    learned: dict[Signature, Habits] = {}
    for signature, own in answers.items():
        habits: Habits = frozenset()
        misses = [answer for answer in own if not judge_of(habits).explains(answer)]
        for step in _guesses(own[0].call) if misses else ():
            if _can_join(step, habits) and _mends(judge := judge_of(habits | step), misses, own):
                habits |= step
                misses = [answer for answer in misses if not judge.explains(answer)]
        learned[signature] = habits
    for habit in sorted(frozenset().union(*learned.values()), key=repr):
        _spread(habit, learned, answers, judge_of)
    return learned


def _guesses(call: Rule) -> Iterator[Habits]:
    for name, attribute in call.op.attributes.items():
        if name != ROUNDING and not attribute.dtype:
            others = (value for value in attribute.values if value != attribute.default)
            yield from (frozenset([Habit("default", name, value)]) for value in others)
        yield frozenset([Habit("ignored", name)])
    flushes = [Habit("flush_inputs")] * any(dtype.is_float for dtype in call.inputs)
    flushes += [Habit("flush_result")] * call.out.is_float
    yield from (frozenset(some) for some in (flushes, flushes[:1], flushes[1:]) if some)
    if call.value and not call.table.random:
        yield from (frozenset([Habit(ROUNDING, value=mode)]) for mode in ROUNDINGS if mode != call.rounding)


def _can_join(step: Habits, habits: Habits) -> bool:
    return not {habit[:2] for habit in step} & {habit[:2] for habit in habits}


def _mends(judge: Judge, misses: Sequence[Answer], answers: Sequence[Answer]) -> bool:
    return any(map(judge.explains, misses)) and _spoils_none(judge, misses, answers)


def _spoils_none(judge: Judge, misses: Sequence[Answer], answers: Sequence[Answer]) -> bool:
    missed = set(misses)
    try:
        return all(judge.explains(answer) for answer in answers if answer not in missed)
    except UsageError:  # the tables give nothing that the dtype holds under this habit
        return False


def _spread(
    habit: Habit,
    learned: dict[Signature, Habits],
    answers: Mapping[Signature, Sequence[Answer]],
    judge_of: JudgeOf,
) -> None:
    """Fill the gaps between the dtypes that show a habit, where it does no harm, so that one clause says it."""
    showing = [(*inputs, out) for (inputs, out), habits in learned.items() if habit in habits]
    columns = [set(column) for column in zip(*showing, strict=True)]
    for (inputs, out), habits in learned.items():
        if all(map(set.__contains__, columns, (*inputs, out))) and _can_join(frozenset([habit]), habits):
            own = answers[inputs, out]
            misses = [answer for answer in own if not judge_of(habits).explains(answer)]
            if _spoils_none(judge_of(habits | {habit}), misses, own):
                learned[inputs, out] = habits | {habit}
