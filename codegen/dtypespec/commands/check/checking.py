"""Runs cases from any source on a worker, and gathers the report."""

import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby

from dtypespec.commands.check.block_observe import BlockExpected, BlockObserver
from dtypespec.commands.check.deviations import excuse, stale
from dtypespec.commands.check.findings import BREACHES, Breach, Report, mildness, plainness
from dtypespec.commands.check.forms import FORMS
from dtypespec.commands.check.judge import Evidence, Expected, Judged, judge
from dtypespec.commands.check.observe import Observation, Observer
from dtypespec.commands.check.pinning import Record
from dtypespec.commands.check.shortening import Shortener
from dtypespec.commands.check.sum_observe import SumExpected, SumObserver
from dtypespec.commands.check.worker import Worker
from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.numerics.runs import Key
from dtypespec.spec.deviations import Deviations

_CHUNK = 96  # signatures that go through the worker together: enough to fill a compiler's batches
_CASES_AHEAD = 300_000


@dataclass(frozen=True)
class Settings:
    forms: Collection[str] = tuple(FORMS)  # "body" always runs
    sample: int | None = None
    tolerance: int = DEFAULT_TOLERANCE
    deviations: Deviations = Deviations()  # noqa: RUF009 (frozen)
    narrowed: Collection[str] = ()  # attributes of which the cases have only one value
    scripts: bool = False
    shallow: bool = False  # the cases are only the core ones
    fail_on: Breach = "profile"

    def __post_init__(self) -> None:
        for form in self.forms:
            if form not in FORMS:
                raise UsageError(unknown("form", form, FORMS))
        if self.fail_on not in BREACHES:
            raise UsageError(unknown("class", self.fail_on, BREACHES))
        if self.tolerance < 0 or (self.sample is not None and self.sample < 1):
            raise UsageError("the tolerance must be at least 0, and the sample at least 1")

    def observer(self, worker: Worker) -> Observer:
        return Observer(worker, self.forms, self.sample)


def run_cases(
    worker: Worker,
    cases: Iterable[Expected | None],
    profile: str,
    settings: Settings = Settings(),
    progress: Callable[[Expected], None] = lambda _: None,
    report: Report | None = None,
) -> Report:
    """Start a report, or add to one. `progress` is called after each signature."""
    start, before = time.perf_counter(), worker.seconds
    chunks, spare_work = _Lookahead(iter(cases)), worker.meanwhile
    worker.meanwhile = lambda: chunks.make_one() or spare_work()
    try:
        system, observer = worker.system, settings.observer(worker)
        how = tuple(observer.forms), settings.tolerance, settings.sample, settings.shallow
        report = report or Report(system.name, system.version, profile, *how, fail_on=settings.fail_on)
        shortener = Shortener(worker, settings.scripts)
        blocks = partial(BlockObserver, worker, observer.forms, settings.sample)
        backlog = _Backlog(report, SumObserver(worker, observer.forms), blocks)
        worker.meanwhile = lambda: backlog.judge_one() or chunks.make_one() or spare_work()
        judged = backlog.through(observer, iter(chunks.take, []))
        for _, group in groupby(judged, lambda each: each.expected.signature):
            found = _joined(parts := list(group))
            verdicts = excuse([each.finding for each in found], settings.deviations, report)
            for evidence, finding in zip(found, verdicts, strict=True):
                if finding.reason is None:
                    report.findings.append(shortener.finding(evidence._replace(finding=finding)))
            progress(parts[0].expected)
    finally:
        worker.meanwhile = lambda: False
    report.stale = stale(settings.deviations, report, settings.narrowed)
    report.seconds += time.perf_counter() - start
    report.seconds_in_target += worker.seconds - before
    return report


class _Lookahead:
    """Makes the cases to come, a few at a time, while the worker is busy."""

    def __init__(self, cases: Iterator[Expected | None]) -> None:
        self._cases, self._ready, self._count = cases, list[Expected](), 0

    def make_one(self) -> bool:
        if self._count >= _CASES_AHEAD:
            return False
        for expected in self._cases:
            if expected:
                self._ready.append(expected)
                self._count += expected.weight
            return True
        return False

    def take(self) -> list[Expected]:
        while len(self._ready) < _CHUNK and self.make_one():
            pass
        chunk, self._ready = self._ready[:_CHUNK], self._ready[_CHUNK:]
        self._count -= sum(each.weight for each in chunk)
        return chunk


class _Backlog:
    """Judges one chunk while the worker is busy with the next."""

    def __init__(
        self, report: Report, sums: SumObserver, blocks: Callable[[BlockExpected], BlockObserver]
    ) -> None:
        self._report, self._sums, self._blocks = report, sums, blocks
        self._waiting, self._done = deque[tuple[Expected, Observation]](), deque[Judged]()

    def judge_one(self) -> bool:
        if not self._waiting:
            return False
        self._done.append(judge(*self._waiting.popleft(), self._report))
        return True

    def through(self, observer: Observer, chunks: Iterable[list[Expected]]) -> Iterator[Judged]:
        for chunk in chain(chunks, [[]]):
            trials = [each.trial() for each in chunk if not isinstance(each, SumExpected | BlockExpected)]
            plain = iter(observer.observe(trials))
            sums = iter(self._sums.observe([each for each in chunk if isinstance(each, SumExpected)]))
            seen: list[tuple[Expected, Observation]] = []
            for each in chunk:
                if isinstance(each, BlockExpected):
                    seen += self._blocks(each).observe()
                else:
                    seen.append((each, next(sums if isinstance(each, SumExpected) else plain)))
            while self._done or self.judge_one():
                yield self._done.popleft()
            self._waiting.extend(seen)


def _joined(parts: Sequence[Judged]) -> list[Evidence]:
    """The findings of one signature. A reduction runs each length apart, so it may find one several times."""
    groups: dict[object, list[Evidence]] = {}
    for evidence in (evidence for part in parts for evidence in part.evidence):
        groups.setdefault((evidence.finding.cause.row, evidence.finding.kind), []).append(evidence)
    if not groups:
        return []
    cases, passed = [], dict[str, list[Key]]()
    for expected, _, good, _ in (part for part in parts if not part.expected.only):
        keys = expected.keys()
        cases += keys
        for case in good.tolist():
            passed.setdefault(expected.causes[expected.rows[case]].row, []).append(keys[case])
    found = []
    for group in groups.values():
        findings = [each.finding for each in group]
        shown = min(
            group, key=lambda x: (mildness(x.finding.breach), x.finding.length, plainness(x.finding.example))
        )
        failures, ulps = dict[Key, frozenset[tuple[str, int | None]]](), dict[Key, int | None]()
        for each in findings:
            failures |= {key: own | failures.get(key, own) for key, own in each.record.failures.items()}
            ulps |= each.record.ulps
        first_form = "body" if shown.expected.only else shown.finding.record.first_form
        is_whole = all(part.is_whole for part in parts)
        right = [key for key in passed.get(shown.finding.cause.row, ()) if key not in failures]
        has_lists = isinstance(shown.expected, SumExpected) or bool(shown.expected.signature.lists)
        record = Record(failures, ulps, right, cases, first_form, is_whole, has_lists)
        forms = tuple(form for form in FORMS if any(form in each.forms for each in findings))
        finding = replace(
            shown.finding, count=sum(each.count for each in findings), forms=forms, record=record
        )
        found.append(shown._replace(finding=finding))
    return found
