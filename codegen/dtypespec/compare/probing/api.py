"""`probe` as a function."""

import platform
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from ...conform.forms import FORMS
from ...conform.observe import Observer
from ...conform.worker import DEFAULT_TIMEOUT, System, Worker
from ...errors import UsageError
from ...numerics.literals import show
from ...request import Folder, Names, names
from ...rules import Semantics
from ...rules.evaluate import describe_call
from ...runtimes.targets import Target
from ...spec.drafts import Drafts
from ...spec.model import DEFAULT, Op
from ...spec.schema import FORMAT
from .answers import Answer, Questioner, first_inputs, random_inputs
from .entries import dtype_limits, entry, listed_dtypes
from .lessons import Learner, parts_of
from .profile_text import profile_text
from .rows import UNEXPLAINED

_ROUNDS = 4
_FRESH = 48  # inputs for each call in each round


@dataclass
class Probed:
    """A learned profile. Each list has a line for each op or row, with an example."""

    text: str = ""
    learned_from: int = 0
    confirmed_on: int = 0  # inputs that the profile was not learned from
    unexplained: list[str] = field(default_factory=list)  # written as `unspecified`
    unconfirmed: list[str] = field(default_factory=list)  # the profile as written is wrong here
    bugs: list[str] = field(default_factory=list)  # crashes, and breaches of the system's standard


def probe(
    target: str | Path | Target,
    *,
    name: str | None = None,
    ops: Names = None,
    forms: Collection[str] = tuple(FORMS),
    sample: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    spec: Folder = None,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Probed:
    """Run a system, and find the smallest profile on top of `default` that explains it."""
    found = Probed()
    with Worker(target if isinstance(target, Target) else Target.find(target), timeout) as worker:
        system = worker.system
        conversion = Drafts(spec, (), ()).spec.conversion
        drafts = Drafts(spec, [*names(ops), conversion] if ops else None, [system.standard])
        standard = None if system.standard == DEFAULT else Semantics(drafts.spec, system.standard)
        observers = Observer(worker, ()), Observer(worker, forms, sample)
        questioner, learner = Questioner(Semantics(drafts.spec), standard, *observers), Learner(drafts)
        parts = {own: sorted(parts_of(op, conversion)) for own, op in drafts.spec.ops.items()}
        order = [op for op in TopologicalSorter(parts).static_order() if op in (names(ops) or parts)]
        for place, op in enumerate(order):
            progress(op, place, len(order))
            _study(drafts.spec.ops[op], questioner, learner, found)
    if not learner.lessons:
        raise UsageError(f"{system.name} takes none of these ops")
    found.text = profile_text(_profile(learner, system, name or system.name))
    return found


def _study(op: Op, questioner: Questioner, learner: Learner, found: Probed) -> None:
    """Learn, then test on fresh inputs. If that fails, they join the evidence and newer ones are drawn."""
    support = questioner.support(op.name)
    if not support.calls:
        return
    answers, fresh = questioner.ask(support.calls, first_inputs), list[Answer]()
    for seed in range(1, _ROUNDS + 1):
        answers += fresh
        lesson = learner.learn(op, support, answers)
        judge, known = learner.judge(lesson), {(answer.call, answer.inputs) for answer in answers}
        fresh = questioner.ask(support.calls, partial(random_inputs, seed=seed, count=_FRESH))
        fresh = [answer for answer in fresh if (answer.call, answer.inputs) not in known]
        if all(answer.is_bug or judge.explains(answer) for answer in fresh):
            break
    found.learned_from += len(answers)
    found.confirmed_on += len(fresh)
    wrong = [answer for answer in (*answers, *fresh) if answer.crashed or not judge.explains(answer)]
    found.unconfirmed += _line(op.name, [answer for answer in wrong if not answer.is_bug])
    found.bugs += _line(op.name, [answer for answer in wrong if answer.is_bug])
    for row, reached in lesson.clauses.items():
        clauses = (clause for own in reached.values() for clause in own if clause.guess == UNEXPLAINED)
        found.unexplained += _line(f"{op.name} {row}", [one for clause in clauses for one in clause.evidence])


def _line(place: str, answers: Sequence[Answer]) -> list[str]:
    if not answers:
        return []
    first = answers[0]
    results = [show(first.call.out, bits) for bits in sorted(first.results)]
    results += ["an error"] * first.refused + ["a crash"] * first.crashed
    return [
        f"{place}: {len(answers)}, such as {describe_call(first.call, first.inputs)}: {' or '.join(results)}"
    ]


def _profile(learner: Learner, system: System, name: str) -> dict[str, Any]:
    spec, lessons = learner.drafts.spec, learner.lessons
    taken = {
        dtype for lesson in lessons.values() for inputs, out in lesson.habits for dtype in (*inputs, out)
    }
    entries = {}
    for op, lesson in sorted(lessons.items()):
        offered = [own for own in Semantics(spec).signatures(op) if taken.issuperset((*own[0], own[1]))]
        limits = dtype_limits(spec, lesson, taken, offered)
        entries[op] = ({"dtypes": limits} if limits else {}) | entry(spec, lesson, taken)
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
        "dtypes": listed_dtypes(spec, taken),
        "ops": entries,
    }
