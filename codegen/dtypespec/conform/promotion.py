"""Tests the dtype of the result for inputs that promotion must join."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from dtypespec.conform.checking import Settings, excuse
from dtypespec.conform.findings import Cause, Example, Finding, Report, Signature, Tally
from dtypespec.conform.suites import Suite, step_of
from dtypespec.conform.worker import System, Worker
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.rules import NotTaken, Rule, evaluate
from dtypespec.rules.promote import promoted_inputs, takes_only_floats
from dtypespec.runtimes.base import Crashed, Job, Output, Result, bits_type
from dtypespec.spec.model import DEFAULT, Op
from dtypespec.spec.promotion import PYTHON_NUMBERS, Operand, promotion_of

__all__ = ["check_promotion", "is_expected"]

ROW = "promotion"
_OPS_A_MIX = 2  # every op shares the one table, so the ops take turns with its cells
_CARRIERS = dict(zip(PYTHON_NUMBERS, ("bool", "int64", "float64"), strict=True))


class _Call(NamedTuple):
    rule: Rule  # after promotion
    operands: tuple[Operand, ...]


def is_expected(system: System, suite: Suite) -> bool:
    """Whether the user has asked for mixed dtypes, or for a library's table on a target in Python."""
    semantics, chosen = suite.semantics, suite.selection.inputs
    if len(set(chosen)) > 1:
        return True
    table = promotion_of(semantics.spec, semantics.profile)
    is_python = "number" in system.forms or system.name.endswith(".py")
    mixes = any(isinstance(first, DType) and isinstance(second, DType) for first, second in table.pairs)
    return is_python and mixes and table.profile != DEFAULT


def check_promotion(worker: Worker, suite: Suite, settings: Settings, report: Report) -> None:
    """Add to a report that holds the suite's ordinary cases. A mix that the target refuses is unsupported."""
    numbers = "number" in report.forms
    calls = list(_calls(suite, report, numbers))
    jobs = [_job(call) for call in calls]
    for call, job, result in zip(calls, jobs, worker.run(jobs), strict=True):
        signature = Signature(call.rule.op.name, job.dtypes, job.out)
        tally = report.rows.setdefault((signature, ROW), Tally())
        if isinstance(result, Output) and result.dtype == job.out.name:
            tally.passed += 1
        elif isinstance(result, Output) or (isinstance(result, Crashed) and job.form == "array"):
            tally.failed += 1
            finding = _finding(call, job, signature, result)
            if not excuse(finding, settings.deviations, report):
                script = worker.script(job) if settings.scripts else None
                report.findings.append(replace(finding, script=script))
        else:
            tally.unsupported += 1
    report.stale = settings.deviations.stale(report, settings.narrowed)


def _calls(suite: Suite, report: Report, numbers: bool) -> Iterator[_Call]:
    semantics, chosen = suite.semantics, suite.selection
    # A dtype that an op lacks, or gets wrong, by itself says nothing about promotion.
    working = {(each.op, each.dtypes) for (each, _), tally in report.rows.items() if tally.passed}
    wrong = {(each.signature.op, each.signature.dtypes) for each in report.findings + report.known} - working
    known = {dtype for _, dtypes in working for dtype in dtypes}
    ops = [op for op in map(semantics.spec.op, suite.ops) if not op.chooses_out and not op.fold]
    ops = [op for op in ops if semantics.resolved(op.name).listed]
    mixes: dict[object, list[_Call]] = {}
    for op in ops:
        only_floats = takes_only_floats(semantics, op)
        for operands in _operands(suite, op, known, numbers, only_floats):
            try:
                rule = semantics.rule(op.name, promoted_inputs(semantics, op.name, operands))
            except NotTaken:
                continue
            if rule.inputs == operands or rule.rejected or chosen.out not in (None, rule.out):
                continue
            sound = not any((op.name, (x,) * len(operands)) in wrong for x in operands)
            if sound and (chosen.inputs or not working or (op.name, rule.inputs) in working):
                alone = len(operands) == 1
                mixes.setdefault((operands, only_floats, alone and op), []).append(_Call(rule, operands))
    for turn, calls in enumerate(mixes.values()):
        yield from (calls[(turn + step) % len(calls)] for step in range(min(_OPS_A_MIX, len(calls))))


def _operands(
    suite: Suite, op: Op, known: set[DType], numbers: bool, only_floats: bool
) -> Iterator[tuple[Operand, ...]]:
    chosen, count = suite.selection.inputs, len(op.inputs)
    if len(chosen) > 1:
        if len(chosen) == count:
            yield chosen
        return
    if op.tied_inputs != op.inputs or count > 2:
        return
    every = suite.semantics.spec.dtypes.values()
    dtypes: Sequence[Operand] = chosen or [d for d in every if d in known or (only_floats and not d.is_float)]
    yield from product(dtypes, repeat=count)
    if numbers and count == 2:
        # With a Python float, `float_ops` has no say, and the other ops try that cell.
        yield from product(dtypes, PYTHON_NUMBERS[:-1] if only_floats else PYTHON_NUMBERS)


def _job(call: _Call) -> Job:
    spec = call.rule.semantics.spec
    dtypes = tuple(x if isinstance(x, DType) else spec.dtype(_CARRIERS[x]) for x in call.operands)
    arrays = tuple(
        np.full((1, 2) if isinstance(x, DType) else 1, dtype.bits_of(1), bits_type(dtype))
        for x, dtype in zip(call.operands, dtypes, strict=True)
    )
    step, version = step_of(call.rule, tuple(range(len(arrays)))), call.rule.semantics.version
    return Job((step,), dtypes, arrays, "array" if dtypes == call.operands else "number", version)


def _finding(call: _Call, job: Job, signature: Signature, result: Result) -> Finding:
    rule, names = call.rule, [str(operand) for operand in call.operands]
    table = promotion_of(rule.semantics.spec, rule.semantics.profile)
    cell = table.pairs.get((call.operands[0], call.operands[-1]))
    place = cell or table.float_clause(rule.op.name)
    cause = Cause(
        ROW,
        place.at.file.label if place else "",
        f"Inputs are first promoted by the table of {table.profile}.",
        table.source,
    )
    form = "body" if job.form == "array" else "number"
    got = (
        f"a result of dtype {result.dtype}, not {job.out.name}"
        if isinstance(result, Output)
        else f"a crash: {result}"
    )
    allowed: Allowed = evaluate(rule, [dtype.bits_of(1) for dtype in rule.inputs]).allowed
    ones = tuple(dtype.bits_of(1) for dtype in job.dtypes)
    example = Example(f"{rule.op.name}/{'-'.join(names)}/{ROW}", signature, ones, allowed, {form: got})
    kind = "malformed" if isinstance(result, Output) else "crash"
    return Finding(cause, kind, 1, (form,), False, example, form, 0, job.shape[1])  # type: ignore[arg-type]
