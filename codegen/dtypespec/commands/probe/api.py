"""`probe` as a function."""

import platform
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import chain
from pathlib import Path
from typing import Any

from dtypespec.commands.check.forms import ARRANGED, FORMS, available, chosen_forms
from dtypespec.commands.check.observe import Observer
from dtypespec.commands.check.offers import offered_ops, within_offers
from dtypespec.commands.check.serve import System
from dtypespec.commands.check.worker import DEFAULT_TIMEOUT, Worker
from dtypespec.commands.probe.answers import Answer, Answers, Questioner
from dtypespec.commands.probe.entries import FLUSH, LearnedOp, dtype_limits, entry, listed_dtypes
from dtypespec.commands.probe.judges import Judge, is_bug
from dtypespec.commands.probe.learner import Learner, parts_of
from dtypespec.commands.probe.profile_text import profile_text
from dtypespec.commands.probe.rows import UNEXPLAINED
from dtypespec.commands.probe.sums import LearnedSum, SumLearner
from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import describe_call
from dtypespec.ir.semantics import Semantics, Signature
from dtypespec.numerics.literals import show
from dtypespec.request import Folder, Names, op_names, selection
from dtypespec.runtimes.library_kernels import with_kernels
from dtypespec.runtimes.targets import Target
from dtypespec.spec.drafts import Drafts
from dtypespec.spec.model import DEFAULT, Spec
from dtypespec.spec.schema import FORMAT

_FOLLOWED = 4  # of the answers behind a clause
_MOST_ROUNDS = 8


@dataclass
class Probed:
    """A learned profile. Each list has a line for each op or row, with an example."""

    text: str = ""
    learned_from: int = 0
    confirmed_on: int = 0  # inputs that the profile was not learned from
    unexplained: list[str] = field(default_factory=list)  # written as `unspecified`
    unconfirmed: list[str] = field(default_factory=list)  # the profile is wrong, or no fresh input was left
    left_out: list[str] = field(default_factory=list)  # ops that gave no result of the right dtype and shape
    bugs: list[str] = field(default_factory=list)  # crashes, and breaches of the system's standard


def probe(
    target: str | Path | Target,
    *,
    name: str | None = None,
    ops: Names = None,
    from_: Names = None,
    to: str | None = None,
    forms: Names = tuple(FORMS),
    sample: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    spec: Folder = None,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Probed:
    """Run a system, and find the smallest profile on top of `default` that explains it."""
    target = with_kernels(target, spec=spec, ops=ops, from_=from_, to=to)
    ops = op_names(spec, ops, from_, to)
    with Worker(target, timeout) as worker:
        system = worker.system
        ops = ops or offered_ops(system.offers)
        drafts = Drafts(spec, ops or None, [system.standard])
        chosen = within_offers(selection(drafts.spec, (), from_, to, None), system.offers, drafts.spec)
        # A fault of length or layout is no rule.
        fixed = [form for form in chosen_forms(forms) if form not in ARRANGED]
        questioner = Questioner(Semantics(drafts.spec), Observer(worker, ()), Observer(worker, fixed, sample))
        study, order = Study(drafts, system, questioner), in_order(drafts.spec, ops or drafts.spec.ops)
        sums = SumLearner(drafts, worker, available(chosen_forms(forms), system.forms))
        for place, op in enumerate(order):
            progress(op, place, len(order))
            if drafts.spec.op(op).lists:
                study.add_sum(op, sums.learn(op, chosen))
            else:
                study.add(op, questioner.evidence(op, chosen))
    return study.finish(name or system.name)


def in_order(spec: Spec, ops: Collection[str]) -> list[str]:
    """Each op comes after those that it is built from."""
    parts = {name: sorted(parts_of(op, spec.conversion)) for name, op in spec.ops.items()}
    return [op for op in TopologicalSorter(parts).static_order() if op in ops]


class Study:
    """All that has been learned of one system."""

    def __init__(self, drafts: Drafts, system: System, questioner: Questioner) -> None:
        self._drafts, self._system, self._questioner, self._found = drafts, system, questioner, Probed()
        self._standard = None if system.standard == DEFAULT else Semantics(drafts.spec, system.standard)
        self._taken: dict[str, LearnedOp] = {}
        self._entries: dict[str, dict[str, Any]] = {}
        self._sums: dict[str, LearnedSum] = {}

    def add_sum(self, op: str, learned: LearnedSum) -> None:
        if not learned.rules:
            self._found.left_out.append(op)
            return
        self._sums[op] = learned
        for name in ("unexplained", "unconfirmed", "bugs", "learned_from", "confirmed_on"):
            setattr(self._found, name, getattr(self._found, name) + getattr(learned, name))

    def add(self, op: str, evidence: Answers) -> None:
        if not evidence.values:
            self._found.left_out.append(op)
            return
        spec, found = self._drafts.spec, self._found
        standard = Judge(self._standard) if self._standard else None
        learner = Learner(self._drafts, spec.ops[op], evidence.values, self._entries, standard)
        learned_op, judge, fresh = self._learn(learner, evidence, standard)
        known = [*chain(evidence.first, *evidence.held_back)]
        found.learned_from += len(known) - len(fresh)
        found.confirmed_on += len(fresh)
        wrong = [answer for answer in known if answer.crashed or not judge.explains(answer)]
        found.bugs += _line(op, [answer for answer in wrong if is_bug(answer, standard)])
        if self._system.offers and op in self._questioner.malformed:  # a C function misused its buffers
            found.bugs.append(self._questioner.malformed[op])
        found.unconfirmed += _line(op, [answer for answer in wrong if not is_bug(answer, standard)])
        tested = {answer.signature for answer in fresh}
        spent = {one.signature: one.call for own in evidence.held_back for one in own}
        found.unconfirmed += (f"{spent[own]}: no fresh input was left" for own in spent if own not in tested)
        for row, reached in learned_op.rows.items():
            clauses = [c for reach in reached.values() for c in reach.clauses if c.guess == UNEXPLAINED]
            answers = [one for clause in clauses for one in clause.evidence]
            found.unexplained += _line(f"{op} {row}", answers, clauses[0].conflict if clauses else ())
        self._entries[op], self._taken[op] = (
            entry(spec, learned_op),
            LearnedOp(learned_op.op, learned_op.conventions),
        )

    def _learn(
        self, learner: Learner, evidence: Answers, standard: Judge | None
    ) -> tuple[LearnedOp, Judge, list[Answer]]:
        """Learn, then test. A round that fails joins the evidence. Those that never do are returned."""
        rounds = [_by_signature(answers) for answers in evidence.held_back]
        learned_op = learner.learn(evidence.first)
        news = self._questioner.follow_up(_surprises(learned_op), evidence)
        while True:
            learned_op = learner.learn(news) if news else learned_op
            judge, news = learner.judge(learned_op), []
            for signature in evidence.values:
                for own in rounds:
                    if not all(judge.explains(a) or is_bug(a, standard) for a in own.get(signature, ())):
                        news += own.pop(signature)
                        break
            if not news:
                return (
                    learned_op,
                    judge,
                    [one for own in rounds for answers in own.values() for one in answers],
                )
            spent = {one.signature for one in news}.difference(*rounds)
            if spent and len(rounds) < _MOST_ROUNDS:
                rounds.append(_by_signature(self._questioner.another_round(spent, evidence)))

    def finish(self, name: str) -> Probed:
        if not (self._taken or self._sums):
            why = "".join(f"; {each}" for each in list(self._questioner.malformed.values())[:1])
            raise UsageError(f"{self._system.name} takes none of these ops and dtypes{why}")
        spec = self._drafts.spec
        signatures = (own for learned_op in self._taken.values() for own in learned_op.conventions)
        taken = {dtype for inputs, out in signatures for dtype in (*inputs, out)}
        taken |= {x for one in self._sums.values() for rule in one.rules for x in (*rule.inputs, rule.out)}
        entries = {}
        for op, learned_op in sorted(self._taken.items()):
            limits = dtype_limits(spec, learned_op, taken)
            entries[op] = ({"dtypes": limits} if limits else {}) | self._entries[op]
        head = _head(self._system, name) | {"dtypes": listed_dtypes(spec, taken)}
        for op, learned in sorted(self._sums.items()):
            accumulator = f"{head['profile']}_{op}".replace("-", "_")
            entries[op] = learned.entry(accumulator)
            if learned.units:
                head.setdefault("accumulators", {})[accumulator] = {"units": learned.units}
        self._found.text = profile_text(head | _hoisted(entries))
        return self._found


def _surprises(learned_op: LearnedOp) -> Iterator[Answer]:
    """Some answers behind a clause. Its condition may hold by chance, and a riddle may touch other rows."""
    reaches = (reach for reached in learned_op.rows.values() for reach in reached.values())
    for clause in (clause for reach in reaches for clause in reach.clauses):
        is_doubtful = clause.condition or clause.guess == UNEXPLAINED
        several = [one for one in clause.evidence if is_doubtful and len(one.inputs) > 1]
        yield from several[:: len(several) // _FOLLOWED + 1]


def _by_signature(answers: Sequence[Answer]) -> dict[Signature, list[Answer]]:
    found: dict[Signature, list[Answer]] = {}
    for answer in answers:
        found.setdefault(answer.signature, []).append(answer)
    return found


def _hoisted(entries: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """A flush that all ops share is said once."""
    first, *others = (own.get(FLUSH) for own in entries.values())
    if not (first and others and all(own == first for own in others)):
        return {"ops": entries}
    rest = {op: {key: value for key, value in own.items() if key != FLUSH} for op, own in entries.items()}
    return {FLUSH: first, "ops": rest}


def _line(place: str, answers: Sequence[Answer], conflict: Sequence[Answer] = ()) -> list[str]:
    if not answers:
        return []
    return [f"{place}: {len(answers)}, such as {'; but '.join(map(_in_words, conflict or answers[:1]))}"]


def _in_words(answer: Answer) -> str:
    results = [show(answer.call.out, bits) for bits in sorted(answer.results)]
    results += ["an error"] * answer.refused + ["a crash"] * answer.crashed
    return f"{describe_call(answer.call, answer.inputs)}: {' or '.join(results)}"


def _head(system: System, name: str) -> dict[str, Any]:
    label = re.sub(r"[^a-z0-9_-]+", "-", Path(name).stem.lower()).lstrip("0123456789_-")[:64]
    return {
        "format": FORMAT,
        "profile": label if label not in ("", DEFAULT) else "probed",
        "extends": DEFAULT,
        "kind": "runtime",
        "about": "Learned by dtypespec probe.",
        "describes": " ".join(
            [
                *f"{Path(system.name).name} {system.version}".split(),
                "on",
                platform.machine(),
                platform.system(),
            ]
        ),
        "only_listed_ops": True,
    }
