"""Learns one op from a system's answers: habits first, then rows, then detours that replace rows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from ...errors import UsageError
from ...rules import Semantics, evaluate
from ...rules.semantics import Signature
from ...spec.drafts import DRAFT, Drafts
from ...spec.model import Op, Row
from .answers import Answer, Judge, Support
from .entries import Lesson, entry
from .habits import DETOURS, Habit, Habits, learn_habits
from .rows import UNEXPLAINED, RowLearner


class Learner:
    def __init__(self, drafts: Drafts) -> None:
        self.drafts = drafts
        self.lessons: dict[str, Lesson] = {}

    def judge(self, lesson: Lesson, extra: Mapping[str, object] | None = None) -> Judge:
        """A judge for the lesson, on top of what has been learned of the ops that it is built from."""
        spec, op = self.drafts.spec, lesson.op
        entries = {
            name: entry(spec, self.lessons[name])
            for name in parts_of(op, spec.conversion) & self.lessons.keys()
        }
        entries[op.name] = {**entry(spec, lesson), **(extra or {})}
        return Judge(Semantics(self.drafts.with_profile(entries), DRAFT))

    def learn(self, op: Op, support: Support, answers: Sequence[Answer]) -> Lesson:
        grouped: dict[Signature, list[Answer]] = defaultdict(list)
        for answer in answers:
            if not answer.crashed:
                grouped[answer.signature].append(answer)

        @cache
        def judge_of(habits: Habits) -> Judge:
            return self.judge(Lesson(op, dict.fromkeys(support.values, habits), spelled_out=True))

        lesson = Lesson(op, learn_habits(grouped, judge_of), support.values, spelled_out=True)
        self._learn_rows(lesson, grouped)
        self._learn_detours(lesson, grouped)
        lesson.spelled_out = False
        self.lessons[op.name] = lesson
        return lesson

    def _learn_rows(self, lesson: Lesson, grouped: Mapping[Signature, Sequence[Answer]]) -> None:
        judge = self.judge(lesson)
        learners: dict[Row, RowLearner] = {}
        # Wide dtypes go first: their many answers leave the least room for chance.
        for signature in sorted(grouped, key=lambda own: -sum(dtype.bits for dtype in (*own[0], own[1]))):
            rows: dict[Row, tuple[list[Answer], list[Answer]]] = defaultdict(lambda: ([], []))
            for answer in grouped[signature]:
                allowed, row = evaluate(judge.rule(answer), answer.inputs)
                fits = answer.fits(allowed)
                if row.op == lesson.op.name and (fits or not answer.is_bug):
                    rows[row][0].append(answer)
                    rows[row][1].extend([] if fits else [answer])
            for row, (answers, misses) in rows.items():
                learner = learners.setdefault(row, RowLearner(self.drafts, judge, row))
                lesson.clauses.setdefault(row.id, {})[signature] = (
                    learner.learn(answers, misses) if misses else []
                )

    def _learn_detours(self, lesson: Lesson, grouped: Mapping[Signature, Sequence[Answer]]) -> None:
        """A detour through another dtype is adopted where it says more, or says it in fewer words."""
        if lesson.op.fold:
            return
        direct = self.judge(lesson)
        detours = {
            name: self.judge(lesson, {"through": name}) for name in DETOURS if name in self.drafts.spec.dtypes
        }
        for signature, answers in grouped.items():
            clauses = [clause for row in lesson.clauses.values() for clause in row.get(signature, ())]
            vague = [
                one
                for clause in clauses
                if clause.guess == UNEXPLAINED or clause.guess.ulps
                for one in clause.evidence
            ]
            if not vague:
                continue
            for name, judge in detours.items():
                ordered = (one for one in (*vague, *answers) if not one.is_bug)
                if _is_better(judge, direct, vague[0], ordered):
                    lesson.habits[signature] |= {Habit("through", value=name)}
                    for row in lesson.clauses.values():
                        row.pop(signature, None)
                    break


def _is_better(detour: Judge, direct: Judge, vague: Answer, answers: Iterable[Answer]) -> bool:
    """The detour explains every answer, settles one that was vague, and leaves no new one open."""
    try:
        if detour.rule(vague).rows or detour.allowed(vague).open:
            return False
        return all(
            answer.fits(allowed := detour.allowed(answer))
            and (not allowed.open or direct.allowed(answer).open)
            for answer in answers
        )
    except UsageError:  # the op does not take the detour's dtype
        return False


def parts_of(op: Op, conversion: str) -> set[str]:
    """The ops whose rows can decide one of this op's results."""
    steps = {step.op for table in op.tables for step in table.steps}
    return (steps | {conversion, op.fold or conversion}) - {op.name}
