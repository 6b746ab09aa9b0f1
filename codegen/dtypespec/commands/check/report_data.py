"""A report for a program: JSON, or JUnit XML."""

import json
from itertools import cycle
from typing import Any

from dtypespec.commands.check.findings import (
    Finding,
    Note,
    Report,
    ShownCase,
    Signature,
    Tally,
    gravity,
)
from dtypespec.commands.check.junit import TestCase, as_xml, outcome_of
from dtypespec.commands.check.report_text import finding_details, why_of
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.runs import Runs, elements_of, length_of, spell_runs
from dtypespec.spec.schema import FORMAT
from dtypespec.words import one_line

_MOST_LISTED = 1024  # elements of a reduction; a longer list is given as runs


def as_json(report: Report) -> str:
    """One object, as in schema/check-report.schema.json."""
    document = {
        "format": FORMAT,
        "target": report.target,
        "version": report.version,
        "profile": report.profile,
        "forms": report.forms,
        "sample": report.sample,
        "other_release": report.other_release,
        "tolerance": report.tolerance,
        **vars(report.tally),
        "ops": {op: vars(tally) for op, tally in report.by_op().items()},
        "findings": [finding_data(each, report) for each in sorted(report.findings, key=gravity)],
        "known_findings": [finding_data(each, report) for each in report.known],
        "stale": [each._asdict() for each in report.stale],
        "open_cells": [_note(each) for each in report.open_cells],
        "form_dependent": [_note(each) for each in report.form_dependent],
        "accuracy": [
            {**_example(e.example), "ulps": e.ulps, "stated": e.stated}
            for e in report.accuracy
            if not e.absolute
        ],
        "absolute_errors": [
            {**_example(e.example), "error": e.absolute} for e in report.accuracy if e.absolute
        ],
        "declined_forms": [
            {**_signature(key), "form": form, "reason": why} for (key, form), why in report.declined.items()
        ],
        "unsupported_signatures": [
            {**_signature(key), "reason": why} for key, why in report.unsupported.items()
        ],
        "seconds": round(report.seconds, 3),
        "seconds_in_target": round(report.seconds_in_target, 3),
    }
    return (
        "{\n"
        + ",\n".join(f"  {json.dumps(key)}: {_one_a_line(value)}" for key, value in document.items())
        + "\n}\n"
    )


def _one_a_line(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"    {json.dumps(each)}" for each in value) + "\n  ]"
    return json.dumps(value)


def _signature(signature: Signature) -> dict[str, Any]:
    op, dtypes, out, attrs, _ = signature
    return {"op": op, "attrs": dict(attrs), "from": [each.name for each in dtypes], "to": out.name}


def _elements(dtype: DType, runs: Runs) -> list[str]:
    if length_of(runs) <= _MOST_LISTED:
        return [dtype.hex(bits) for bits in elements_of(runs)]
    return spell_runs(runs, dtype.hex)


def _example(example: ShownCase) -> dict[str, Any]:
    signature = example.signature
    inputs = [
        dtype.hex(operand) if isinstance(operand, int) else _elements(dtype, operand)
        for dtype, operand in zip(cycle(signature.dtypes), example.inputs, strict=False)
    ]
    results = {
        form: got if isinstance(got, str) else signature.out.hex(got) for form, got in example.results.items()
    }
    expected = example.allowed.describe()
    return {
        "id": example.id,
        **_signature(signature),
        "inputs": inputs,
        "expected": expected,
        "results": results,
    }


def _note(note: Note) -> dict[str, Any]:
    return {**_example(note.example), "row": note.cause.row}


def finding_data(finding: Finding, report: Report) -> dict[str, Any]:
    example, cause = _example(finding.example), finding.cause
    optional: dict[str, object] = {
        "script": finding.script,
        "reason": finding.reason,
        "changed": finding.changed,
    }
    optional |= {"pinned": finding.pinned} if finding.reason is not None else {}
    return {
        **example,
        "profile": report.profile,
        "row": cause.row,
        "kind": finding.kind,
        "class": finding.breach,
        "got": example["results"][finding.position],
        "position": finding.position,
        "index": finding.index or 0,
        "length": finding.length,
        "count": finding.count,
        "forms": finding.forms,
        "depends_on_form": finding.depends_on_form,
        "at": cause.at,
        "why": why_of(finding),
        "source": cause.source.url if cause.source else None,
        **{key: value for key, value in optional.items() if value is not None},
    }


def describe(finding: Finding) -> str:
    lines = (f"{label:<9}{one_line(value)}" for label, value in finding_details(finding))
    return "\n".join([f"{finding.signature.op} {finding.cause.row}: {finding.count} failed", *lines])


def as_junit(report: Report) -> str:
    """A test for each row and signature. One with no case to judge is skipped."""
    findings: dict[tuple[Signature, str], list[Finding]] = {}
    for finding in sorted(report.findings, key=gravity):
        findings.setdefault((finding.signature, finding.cause.row), []).append(finding)
    entries = []
    for signature, row in dict.fromkeys([*findings, *report.rows]):
        tally, test = report.rows[signature, row], (signature.op, f"{row} [{signature}]")
        if failures := findings.get((signature, row)):
            worst, text = failures[0], "\n\n".join(map(describe, failures))
            message = f"{tally.failed} failed, of class {worst.breach}"
            entries.append(
                TestCase(*test, outcome_of(worst.breach, report.fail_on), message, worst.kind, text)
            )
        elif reason := skip_reason(report, signature, tally):
            entries.append(TestCase(*test, "skipped", reason))
        else:
            entries.append(TestCase(*test))
    for each in report.stale:
        message = f"this known deviation no longer reproduces on {'; '.join(each.dtypes)}"
        entries.append(TestCase(each.op, f"{each.row} [{each.at}]", "failure", message, "stale"))
    return as_xml(report.target, report.profile, entries, report.seconds)


def skip_reason(report: Report, signature: Signature, tally: Tally) -> str | None:
    """Why a row with no failure is no pass either."""
    if tally.known:
        return "a known deviation"
    if tally.passed:
        return None
    if tally.unsupported:
        return f"unsupported: {report.unsupported[signature]}"
    return "an open cell" if tally.open else "not judged, after too many failures beside it"
