"""Conformance tests for a user's own pytest suite."""

import atexit
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from dtypespec.commands.check.api import read_deviations, why_none
from dtypespec.commands.check.checking import Settings, run_cases
from dtypespec.commands.check.findings import Report, Signature, Tally, mildness
from dtypespec.commands.check.forms import chosen_forms
from dtypespec.commands.check.report_data import describe, skip_reason
from dtypespec.commands.check.suites import Suite, profile_for
from dtypespec.commands.check.worker import DEFAULT_TIMEOUT, Worker
from dtypespec.errors import UsageError
from dtypespec.runtimes.library_kernels import with_kernels
from dtypespec.runtimes.targets import Target

__all__ = ["conformance"]

_SETTINGS = ("sample", "tolerance", "fail_on")


def conformance(
    target: str | Path | ModuleType | Target,
    *,
    profile: str | Path | None = None,
    spec: str | Path | None = None,
    deviations: str | Path | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    **keywords: Any,
) -> Callable[..., None]:
    """A test function with a parameter for each row and tuple of dtypes. Give it a name that pytest collects.

    It also takes `check`'s ops, from_, to, attrs, depth, forms, sample, tolerance and fail_on. An op is
    checked when the first of its tests runs.
    """
    request = {name: keywords.get(name) for name in ("ops", "from_", "to", "attrs")}
    target = str(target.__file__) if isinstance(target, ModuleType) else target
    worker = Worker(with_kernels(target, spec=spec, profile=profile, **request), timeout)
    atexit.register(worker.close)
    chosen = {name: keywords.pop(name) for name in _SETTINGS if name in keywords}
    chosen["forms"] = chosen_forms(keywords.pop("forms", None))
    suite = Suite.select(
        spec, profile_for(worker.system, spec, profile, deviations), **keywords, system=worker.system
    )
    if deviations:
        chosen["deviations"] = read_deviations(Path(deviations), suite)
        suite = replace(suite, deviations=chosen["deviations"])
    settings = Settings(narrowed=tuple(suite.selection.attrs), shallow=suite.depth == "core", **chosen)
    observer = settings.observer(worker)
    cases = {op: list(suite.cases(observer, op)) for op in suite.names}
    cells = {
        (op, row, signature.inputs, signature.out.name): None
        for op, expected in cases.items()
        for each in expected
        for signature, row in each.cells()
    }
    if not cells:
        raise UsageError(f"{suite.semantics.name} has no case for these ops, dtypes and attributes")
    if absent := [op for op in suite.names if keywords.get("ops") and not cases[op]]:
        raise UsageError(f"{suite.semantics.name} has no case of {absent[0]} for these dtypes and attributes")
    # A stale entry fails its own test even if its row has no cases now.
    ran = {(op, inputs, out) for op, _, inputs, out in cells}
    for entry in settings.deviations.entries:
        pairs = (*entry.pairs, *(call.pair for call in entry.pins))
        cells |= {(entry.op, entry.row, *pair): None for pair in pairs if (entry.op, *pair) in ran}

    @cache
    def checked(op: str) -> tuple[Report, dict[tuple[str, str, str], list[tuple[Signature, Tally]]]]:
        report = run_cases(worker, cases[op], suite.semantics.name, settings)
        tallies: dict[tuple[str, str, str], list[tuple[Signature, Tally]]] = {}
        for (signature, row), tally in report.rows.items():
            tallies.setdefault((row, signature.inputs, signature.out.name), []).append((signature, tally))
        return report, tallies

    @pytest.mark.parametrize(("op", "row", "inputs", "out"), list(cells))
    def test(op: str, row: str, inputs: str, out: str) -> None:
        report, tallies = checked(op)
        own = dict(tallies.get((row, inputs, out), ()))
        found = [each for each in report.findings if each.cause.row == row and each.signature in own]
        failures = [describe(each) for each in found if mildness(each.breach) <= mildness(settings.fail_on)]
        for stale in report.stale:
            if stale.row == row and f"{inputs} -> {out}" in stale.dtypes:
                failures.append(f"{stale.at}: this known deviation no longer reproduces")
        if failures:
            pytest.fail("\n\n".join(failures), pytrace=False)
        # With no ops named, a target may lack most, but not all.
        wanted = [op] if keywords.get("ops") else (op, *suite.names)
        if not any(checked(each)[0].tally.judged for each in wanted):
            pytest.fail(f"no case of {op} was judged: {why_none(report)}", pytrace=False)
        if found:
            pytest.xfail(f"a finding of class {found[0].breach}")
        if any(tally.known for tally in own.values()):
            pytest.xfail("a known deviation")
        if not any(tally.passed for tally in own.values()):
            reasons = (skip_reason(report, signature, tally) for signature, tally in own.items())
            pytest.skip(next(reasons, None) or "no cases")

    return test
