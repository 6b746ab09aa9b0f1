"""`check` as a function."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Generic, TypeVar

from dtypespec.cases import Depth
from dtypespec.commands.check import deviation_file
from dtypespec.commands.check.chains import Chains
from dtypespec.commands.check.checking import Settings, run_cases
from dtypespec.commands.check.deviations import updated
from dtypespec.commands.check.findings import Breach, Report
from dtypespec.commands.check.forms import FORMS, chosen_forms
from dtypespec.commands.check.offers import offered_ops
from dtypespec.commands.check.promotion import check_promotion, is_expected
from dtypespec.commands.check.suites import Suite, other_release, profile_for
from dtypespec.commands.check.worker import DEFAULT_TIMEOUT, Worker
from dtypespec.errors import UsageError
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.request import Names, op_names
from dtypespec.runtimes.library_kernels import with_kernels
from dtypespec.runtimes.targets import Target
from dtypespec.spec.deviations import Deviations
from dtypespec.spec.document import read_document
from dtypespec.spec.model import AttrValue

_Report = TypeVar("_Report")


class NotJudged(UsageError, Generic[_Report]):
    """Some of what was asked for was not judged. `report` has the rest."""

    def __init__(self, message: str, report: _Report) -> None:
        super().__init__(message)
        self.report = report


def check(
    target: str | Path | Target,
    *,
    profile: str | Path | None = None,
    spec: str | Path | None = None,
    ops: Names = None,
    from_: Names = None,
    to: str | None = None,
    attrs: Mapping[str, AttrValue] | None = None,
    depth: Depth = "full",
    forms: Names = tuple(FORMS),
    sample: int | None = None,
    tolerance: int = DEFAULT_TOLERANCE,
    timeout: float = DEFAULT_TIMEOUT,
    deviations: str | Path | None = None,
    write_deviations: str | Path | None = None,
    fail_on: Breach = "profile",
    scripts: bool = False,
    promotion: bool | None = None,
    chains: bool | None = None,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Report:
    """Run a profile's cases on a system's name, a file or a `Target`. See docs/check.md for the keywords.

    `progress` gets the current op, its index and the number of ops. Raises UsageError if no case was judged,
    or none of an op that `ops` names.
    """
    narrowed, shallow = tuple(attrs or ()), depth == "core"
    if deviations:  # a file that cannot be read need not wait for the target to start
        read_document(Path(deviations), str(deviations))
    target = with_kernels(target, spec=spec, profile=profile, ops=ops, from_=from_, to=to, attrs=attrs)
    forms, ops = chosen_forms(forms), op_names(spec, ops, from_, to)
    settings = Settings(
        forms, sample, tolerance, narrowed=narrowed, scripts=scripts, shallow=shallow, fail_on=fail_on
    )
    with Worker(target, timeout) as worker:
        reference = profile_for(worker.system, spec, profile, deviations)
        suite = Suite.select(spec, reference, ops, from_, to, attrs, depth, worker.system)
        name = suite.semantics.name
        if deviations:
            settings = replace(settings, deviations=read_deviations(Path(deviations), suite))
        output = Path(write_deviations) if write_deviations else None
        existing = read_deviations(output, suite) if output and output.exists() else settings.deviations

        def advance(op: str) -> None:
            progress(op, suite.names.index(op), len(suite.names))

        chained = Chains(suite) if (worker.system.compiles if chains is None else chains) else None
        if chained:
            worker.meanwhile = chained.make_one
        cases = (
            replace(suite, deviations=Deviations(settings.deviations.entries + existing.entries))
            .for_system(worker)
            .cases_with_pauses(settings.observer(worker))
        )
        report = run_cases(worker, cases, name, settings, lambda done: advance(done.signature.op))
        report.other_release = other_release(worker.system, suite.semantics.profile)
        if chained:
            # A rewrite of the graph does not depend on the length or the stride.
            whole = replace(settings, forms={"constant"} & set(forms))
            run_cases(worker, chained.cases(report), name, whole, report=report)
        if is_expected(worker.system, suite) if promotion is None else promotion:
            check_promotion(worker, suite, settings, report)
    if not report.tally.judged:
        raise UsageError(f"the check judged no case: {why_none(report)}")
    if output:
        deviation_file.write_deviations(updated(existing, report, narrowed), output)
    tallies = report.by_op()
    wanted = ops or offered_ops(worker.system.offers)
    if missed := [op for op in wanted if op not in tallies or not tallies[op].judged]:
        reasons = (f"{op}: {why_none(report, op)}" for op in missed)
        raise NotJudged(f"the check judged no case of {'; nor of '.join(reasons)}", report)
    return report


def read_deviations(path: Path, suite: Suite) -> Deviations:
    spec, name = suite.semantics.spec, suite.semantics.name
    known = Deviations.read(path, spec)
    if known.profile not in (None, name, suite.semantics.profile.name):
        raise UsageError(f"{path} lists deviations from {known.profile}, but this check is against {name}")
    return known


def why_none(report: Report, op: str | None = None) -> str:
    tally = report.by_op().get(op) if op else report.tally if report.rows else None
    if tally is None:
        return f"{report.profile} has none for these ops, dtypes and attributes"
    if tally.open:
        return f"{report.profile} leaves open all {tally.open} that {report.target} supports"
    reasons = (why for signature, why in report.unsupported.items() if op in (None, signature.op))
    return next(reasons, "each one failed to run")
