"""Learns one op from a system's answers: conventions first, then rows, then detours that replace rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from dtypespec.analysis.witness import cell_of
from dtypespec.commands.probe.answers import Answer, Values
from dtypespec.commands.probe.conventions import (
    Convention,
    Conventions,
    learn_conventions,
    spread_conventions,
)
from dtypespec.commands.probe.entries import LearnedOp, entry
from dtypespec.commands.probe.judges import Judge, is_bug
from dtypespec.commands.probe.rows import UNEXPLAINED, Clause, Guess, ReachedRow, RowLearner
from dtypespec.errors import UsageError
from dtypespec.ir.semantics import Semantics, Signature
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.rounding import OVERFLOW
from dtypespec.spec.drafts import DRAFT, Drafts
from dtypespec.spec.model import Op, Row
from dtypespec.spec.outcomes import Rounded

_DETOURS = ("int32", "int64", "float32", "float64", "float16")


class Learner:
    """`entries` has what was learned of the ops before this one."""

    def __init__(
        self, drafts: Drafts, op: Op, values: Values, entries: Mapping[str, Any], standard: Judge | None
    ) -> None:
        self._drafts, self._op, self._values = drafts, op, values
        self._entries, self._standard = entries, standard
        self._answers: dict[Signature, list[Answer]] = defaultdict(list)
        self._own_conventions: dict[Signature, Conventions] = dict.fromkeys(values, frozenset())
        self._judges: dict[Conventions, Judge] = {}
        self._reached: dict[Signature, tuple[Conventions, dict[Row, ReachedRow]]] = {}
        self._favourites: dict[str, list[Guess]] = defaultdict(list)

    def learn(self, answers: Iterable[Answer]) -> LearnedOp:
        """Add to the evidence. Only the signatures that it touches are learned again."""
        touched = set()
        for answer in answers:
            if not answer.crashed:
                self._answers[answer.signature].append(answer)
                touched.add(answer.signature)
        for signature in touched:
            self._own_conventions[signature] = learn_conventions(self._answers[signature], self._judge_of)
        conventions = spread_conventions(self._own_conventions, self._answers, self._judge_of)
        # Wide dtypes go first: their many answers leave the least room for chance.
        for signature in sorted(self._answers, key=lambda own: -sum(d.bits for d in (*own[0], own[1]))):
            if signature in touched or conventions[signature] != self._reached[signature][0]:
                self._reached[signature] = (
                    conventions[signature],
                    self._learn_rows(signature, conventions[signature]),
                )
        learned_op = LearnedOp(self._op, conventions, self._values)
        for signature in self._values:
            for row, reach in self._reached.get(signature, (None, {}))[1].items():
                learned_op.rows.setdefault(row.id, {})[signature] = reach
                if self._favourites[row.id] and _is_whole(reach.clauses):
                    reach.fitting = self._row_learner(row, conventions[signature]).fitting(reach.answers)
        for name in _DETOURS:
            if name in self._drafts.spec.dtypes and not self._op.is_reduction:
                learned_op = self._learn_detour(learned_op, self._drafts.spec.dtypes[name])
        return learned_op

    def judge(self, learned_op: LearnedOp) -> Judge:
        """A judge for what is learned, on top of what has been learned of the ops that it is built from."""
        spec, own = self._drafts.spec, entry(self._drafts.spec, learned_op)
        parts = parts_of(self._op, spec.conversion, converts="through" in own)
        entries = {name: self._entries[name] for name in parts if self._entries.get(name)}
        if not (own or entries):
            return Judge()
        return Judge(Semantics(self._drafts.with_profile({**entries, self._op.name: own}), DRAFT))

    def _judge_of(self, conventions: Conventions) -> Judge:
        if conventions not in self._judges:
            learned_op = LearnedOp(self._op, dict.fromkeys(self._values, conventions), spelled_out=True)
            self._judges[conventions] = self.judge(learned_op)
        return self._judges[conventions]

    def _row_learner(self, row: Row, conventions: Conventions) -> RowLearner:
        return RowLearner(self._drafts, self._judge_of(conventions), row, self._favourites[row.id])

    def _learn_rows(self, signature: Signature, conventions: Conventions) -> dict[Row, ReachedRow]:
        judge, reached = self._judge_of(conventions), dict[Row, ReachedRow]()
        for answer in self._answers[signature]:
            if (row := judge.verdict(answer).row).op == self._op.name:
                reached.setdefault(row, ReachedRow([], [])).answers.append(answer)
        for row, reach in reached.items():
            sound = [one for one in reach.answers if judge.explains(one) or not is_bug(one, self._standard)]
            if misses := [one for one in sound if not judge.explains(one)]:
                reach.clauses = self._row_learner(row, conventions).learn(sound, misses)
                favourites = self._favourites[row.id]
                favourites += (c.guess for c in reach.clauses if c.guess not in favourites)
        _distrust_sizes(reached, judge)
        return reached

    def _learn_detour(self, learned_op: LearnedOp, middle: DType) -> LearnedOp:
        """A detour is adopted where it settles what was vague, or takes the place of several clauses."""
        vague: dict[Signature, list[Answer]] = {}
        for signature, conventions in learned_op.conventions.items():
            clauses = [
                c for row in learned_op.rows.values() if signature in row for c in row[signature].clauses
            ]
            unsettled = [c for c in clauses if c.guess == UNEXPLAINED or c.guess.ulps]
            # A detour that changes no number would only point at another signature's clauses.
            is_lossy = not middle.is_float or not all(map(middle.includes, signature[0]))
            is_worthy = unsettled or (len(clauses) > 1 and is_lossy and self._op.chooses_out)
            is_apt = _is_plausible(middle, signature)
            is_direct = all(convention.kind != "through" for convention in conventions)
            if is_worthy and is_apt and is_direct:
                vague[signature] = [one for clause in unsettled or clauses for one in clause.evidence]
        if not vague:
            return learned_op
        judge = self.judge(_detoured(learned_op, middle, vague))
        adopted = [own for own, evidence in vague.items() if self._is_better(judge, evidence)]
        return _detoured(learned_op, middle, adopted)

    def _is_better(self, detour: Judge, evidence: Sequence[Answer]) -> bool:
        """The detour explains every answer, and leaves none open."""
        try:
            return not detour.rule(evidence[0]).rows and all(
                (detour.explains(one) or is_bug(one, self._standard)) and not detour.allowed(one).open
                for one in (*evidence, *self._answers[evidence[0].signature])
            )
        except UsageError:  # the op does not take the detour's dtype
            return False


def _distrust_sizes(reached: Mapping[Row, ReachedRow], judge: Judge) -> None:
    """Where plain arithmetic is in part unexplained, digits may cancel and a result be of any size.

    So the worst error seen is no bound, and a float that should overflow need not.
    """
    rounded = (c for row, reach in reached.items() if isinstance(row.then, Rounded) for c in reach.clauses)
    lost = next((clause for clause in rounded if clause.guess == UNEXPLAINED), None)
    if lost is None or not (value := judge.rule(lost.evidence[0]).value) or not value.is_rational:
        return
    for reach in reached.values():
        rule, inputs = judge.rule(reach.answers[0]), reach.answers[0].inputs
        if rule.out.is_float and len(inputs) > 1 and (cell := cell_of(rule, inputs)) and cell[-1] & OVERFLOW:
            reach.clauses = [lost._replace(condition=())]
        reach.clauses = [c._replace(guess=UNEXPLAINED) if c.guess.ulps else c for c in reach.clauses]


def _is_plausible(middle: DType, signature: Signature) -> bool:
    """Kernels go through a float of another width, or an integer that is wider than the result."""
    (first, *_), out = signature
    if middle.is_float:
        return middle is not out and not (first.is_float and first.bits == middle.bits)
    return middle is not first and not out.is_float and middle.bits > out.bits


def _is_whole(clauses: Sequence[Clause]) -> bool:
    return all(not clause.condition and len(clause.guess.options) == 1 for clause in clauses)


def _detoured(learned_op: LearnedOp, middle: DType, where: Collection[Signature]) -> LearnedOp:
    """These signatures take the detour, and lose their own clauses."""
    detour = Convention("through", value=middle.name)
    return replace(
        learned_op,
        conventions={
            own: conventions | {detour} if own in where else conventions
            for own, conventions in learned_op.conventions.items()
        },
        rows={row: {own: at[own] for own in at if own not in where} for row, at in learned_op.rows.items()},
    )


def parts_of(op: Op, conversion: str, *, converts: bool = True) -> set[str]:
    """The ops whose rows can decide one of this op's results. With a detour, it `converts`."""
    steps = {step.op for table in op.tables for step in table.steps}
    return {*steps, op.fold or op.name, conversion if converts else op.name} - {op.name}
