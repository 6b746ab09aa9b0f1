"""Runs cases from any source on a worker, and gathers the report."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtypespec.commands.check.deviations import Deviations
from dtypespec.commands.check.findings import Finding, Report, plainness
from dtypespec.commands.check.forms import FORMS, Placement, place
from dtypespec.commands.check.judge import Evidence, Expected, judge
from dtypespec.commands.check.observe import Observer
from dtypespec.commands.check.worker import Worker
from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.runtimes.base import Crashed, Output, Result

_CHUNK = 96  # signatures that go through the worker together: enough to fill a compiler's batches
_CASES_AHEAD = 150_000


@dataclass(frozen=True)
class Settings:
    forms: Collection[str] = tuple(FORMS)  # "body" always runs
    sample: int | None = None
    tolerance: int = DEFAULT_TOLERANCE
    deviations: Deviations = Deviations()  # noqa: RUF009 (frozen)
    narrowed: Collection[str] = ()  # attributes of which the cases have only one value
    scripts: bool = False
    shallow: bool = False  # the cases are only the core ones

    def __post_init__(self) -> None:
        for form in self.forms:
            if form not in FORMS:
                raise UsageError(unknown("form", form, FORMS))
        if self.tolerance < 0 or (self.sample is not None and self.sample < 1):
            raise UsageError("the tolerance must be at least 0, and the sample at least 1")


def run_cases(
    worker: Worker,
    cases: Iterable[Expected],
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
        system, observer = worker.system, Observer(worker, settings.forms, settings.sample)
        forms = tuple(observer.forms)
        report = report or Report(
            system.name, system.version, profile, forms, settings.tolerance, settings.sample, settings.shallow
        )
        while chunk := chunks.take():
            found: list[tuple[Expected, Evidence]] = []
            for expected, seen in zip(chunk, observer.observe([each.trial() for each in chunk]), strict=True):
                for evidence in judge(expected, seen, report):
                    if not excuse(evidence.finding, settings.deviations, report):
                        found.append((expected, evidence))
                progress(expected)
            report.findings += (
                _with_scripts(worker, found) if settings.scripts else [e.finding for _, e in found]
            )
    finally:
        worker.meanwhile = lambda: False
    report.findings, report.known = _merged(report.findings), _merged(report.known)
    report.stale = settings.deviations.stale(report, settings.narrowed)
    report.seconds += time.perf_counter() - start
    report.seconds_in_target += worker.seconds - before
    return report


class _Lookahead:
    """Makes the cases to come, a signature at a time, while the worker is busy."""

    def __init__(self, cases: Iterator[Expected]) -> None:
        self._cases, self._ready, self._count = cases, list[Expected](), 0

    def make_one(self) -> bool:
        if self._count >= _CASES_AHEAD or (expected := next(self._cases, None)) is None:
            return False
        self._ready.append(expected)
        self._count += len(expected.allowed)
        return True

    def take(self) -> list[Expected]:
        while len(self._ready) < _CHUNK and self.make_one():
            pass
        chunk, self._ready = self._ready[:_CHUNK], self._ready[_CHUNK:]
        self._count -= sum(len(each.allowed) for each in chunk)
        return chunk


def _merged(findings: Iterable[Finding]) -> list[Finding]:
    """A reduction runs each length apart, so one row may have been found wrong several times."""
    merged: dict[object, Finding] = {}
    for finding in findings:
        key = finding.signature, finding.cause, finding.kind
        if first := merged.get(key):
            forms = tuple(form for form in FORMS if form in first.forms + finding.forms)
            plainer = min(first, finding, key=lambda each: plainness(each.example))
            finding = replace(plainer, count=first.count + finding.count, forms=forms)
        merged[key] = finding
    return list(merged.values())


def excuse(finding: Finding, deviations: Deviations, report: Report) -> bool:
    reason = deviations.reason_for(finding)
    if reason is not None:
        report.known.append(replace(finding, reason=reason))
        tally = report.rows[finding.signature, finding.cause.row]
        tally.failed -= finding.count
        tally.known += finding.count
    return reason is not None


def _with_scripts(worker: Worker, found: Sequence[tuple[Expected, Evidence]]) -> list[Finding]:
    """A script holds only the failing input, if the fault still shows without its neighbours."""
    smaller = {
        at: placement
        for at, (expected, (_, shown, case)) in enumerate(found)
        if not np.isin(shown.cases, (-1, case)).all()
        for placement in place(shown.form, expected.inputs, np.array([case]))
        if [each.ndim for each in placement.job.arrays] == [each.ndim for each in shown.job.arrays]
    }
    results = dict(zip(smaller, worker.run([each.job for each in smaller.values()]), strict=True))
    findings = []
    for at, (_, (finding, placement, _)) in enumerate(found):
        if at in smaller and (index := _repeats_at(finding, smaller[at], results[at])) is not None:
            placement = smaller[at]
            finding = replace(finding, index=index, length=placement.job.shape[1])
        try:
            script = worker.script(placement.job)
        except Crashed:
            script = None
        findings.append(replace(finding, script=script and _preamble(finding) + script))
    return findings


def _repeats_at(finding: Finding, placement: Placement, result: Result) -> int | None:
    if (
        finding.kind != "mismatch"
        or not isinstance(result, Output)
        or result.bits.shape != placement.cases.shape
    ):
        return None
    same = (placement.cases[0] >= 0) & (result.bits[0] == finding.example.results[finding.position])
    return int(same.argmax()) if same.any() else None


def _preamble(finding: Finding) -> str:
    example = finding.example
    lines = [
        f"{example.signature.op} {example.signature}, {FORMS[finding.position][1]}: element {finding.index}",
        f"input:    {example.show_inputs()}",
        f"expected: {example.allowed.describe()}",
        f"got:      {example.show_result(finding.position)}",
    ]
    return "".join(f"# {line}\n" for line in lines)
