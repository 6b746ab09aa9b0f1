"""Runs a swept signature in the forms of `check`, which find what one long, ascending array cannot.

A fault may hang on an array's length, an element's place or neighbours, the layout, or earlier calls.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from dtypespec.cases import Batch, Selection, cases_for
from dtypespec.commands.check.checking import Settings, run_cases
from dtypespec.commands.check.findings import Breach
from dtypespec.commands.check.report_data import describe, finding_data
from dtypespec.commands.check.suites import Suite
from dtypespec.commands.check.worker import Worker
from dtypespec.commands.sweep.region import Region
from dtypespec.commands.sweep.space import Space
from dtypespec.ir.rule import Rule

_SPACED = 64  # inputs spread over a range, which may hold none of the cases of `check`


@dataclass(frozen=True)
class FormFinding:
    """A finding of `check`, as plain values that can cross a cluster."""

    row: str
    kind: str
    breach: Breach
    reason: str | None  # set when a known deviation excuses it
    changed: str | None  # how it differs from a pin
    text: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Formed:
    forms: tuple[str, ...] = ()  # those that ran
    findings: tuple[FormFinding, ...] = ()


def _within(swept: Rule, region: Region, batch: Batch) -> Batch:
    rule = batch.rule
    if str(rule) != str(swept):
        return Batch(rule, ())
    if region.is_whole:
        return batch
    kept = {case.inputs: case for case in batch.cases if region.holds(rule.inputs, case.inputs)}
    indices = region.indices(range(0, region.size, (region.size // _SPACED) | 1))
    spaced = (Space(rule.inputs).input(index) for index in indices.tolist())
    cases = (*kept.values(), *cases_for(rule, [each for each in spaced if each not in kept]).cases)
    return Batch(rule, cases, range(len(kept), len(cases)))


def run_forms(worker: Worker, rule: Rule, region: Region, settings: Settings) -> Formed:
    selection = Selection(rule.inputs, rule.out, dict(rule.attrs))
    suite = Suite(rule.semantics, (rule.op.name,), selection, deviations=settings.deviations)
    cases = replace(suite, narrowed=partial(_within, rule, region)).cases(settings.observer(worker))
    report = run_cases(worker, cases, rule.semantics.name, settings)
    findings = (
        FormFinding(x.cause.row, x.kind, x.breach, x.reason, x.changed, describe(x), finding_data(x, report))
        for x in report.findings + report.known
    )
    return Formed(report.forms, tuple(findings))
