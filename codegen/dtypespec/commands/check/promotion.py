"""Tests promotion: the dtype in which mixed inputs meet, and Python ints out of an array's range."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from dtypespec.cases.landmarks import edges
from dtypespec.commands.check.checking import Settings
from dtypespec.commands.check.deviations import excuse, stale
from dtypespec.commands.check.findings import Cause, Finding, Report, ShownCase, Signature, Tally
from dtypespec.commands.check.pinning import Record
from dtypespec.commands.check.serve import System
from dtypespec.commands.check.suites import Suite, breach_in, step_of
from dtypespec.commands.check.worker import Worker
from dtypespec.exact.evaluate import evaluate
from dtypespec.exact.promote import number_bits
from dtypespec.ir.lower import lower, lower_step
from dtypespec.ir.promotion import promoted_inputs, takes_only_floats
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken
from dtypespec.numerics.allowed import Allowed, union
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Crashed, Job, Output, Refused, Rejected, Result, bits_type
from dtypespec.spec.model import DEFAULT, PYTHON_NUMBERS, Op, Operand

ROW = "promotion"
_OPS_A_MIX = 2  # every op shares the one table, so the ops take turns with its cells
_CARRIERS = dict(zip(PYTHON_NUMBERS, ("bool", "int64", "float64"), strict=True))


class _Call(NamedTuple):
    rule: Rule  # after promotion
    operands: tuple[Operand, ...]


class _Misfit(NamedTuple):
    """A call whose last inputs are Python ints, at least one of them out of the array's range."""

    rule: Rule  # for the array's dtype
    wide: DType  # holds the numbers
    numbers: tuple[int, ...]


Verdict: TypeAlias = Finding | bool  # True is a pass, and False a call that the target does not support


def _is_python(system: System) -> bool:
    return "number" in system.forms or system.name.endswith(".py")


def is_expected(system: System, suite: Suite) -> bool:
    """Whether the user has asked for mixed dtypes, or for a library's table on a target in Python."""
    semantics, chosen = suite.semantics, suite.selection.inputs
    if len(set(chosen)) > 1:
        return True
    table = semantics.promotion
    mixes = any(isinstance(first, DType) and isinstance(second, DType) for first, second in table.pairs)
    return _is_python(system) and mixes and table.profile != DEFAULT


def check_promotion(worker: Worker, suite: Suite, settings: Settings, report: Report) -> None:
    """Add to a report that holds the suite's ordinary cases. A mix that the target refuses is unsupported."""
    mixes = list(_calls(suite, report, "number" in report.offered))
    tries_numbers = "number" in settings.forms and _is_python(worker.system)
    is_stated = suite.semantics.profile.kind != "standard"  # none says what such a number gives
    misfits = list(_misfits(suite, report)) if tries_numbers and is_stated else []
    calls: list[_Call | _Misfit] = [*mixes, *misfits]
    jobs = [*map(_job, mixes), *map(_misfit_job, misfits)]
    reported = set()
    for call, job, result in zip(calls, jobs, worker.run(jobs), strict=True):
        signature = Signature(call.rule.op.name, job.dtypes, job.out)
        tally = report.rows.setdefault((signature, ROW), Tally())
        if isinstance(call, _Misfit):
            verdict = _judge_misfit(call, job, signature, result)
        else:
            verdict = _judge_mix(call, job, signature, result)
        if verdict and job.form == "number":
            report.ran.add("number")
        if isinstance(verdict, bool):
            tally.add(Tally(passed=1) if verdict else Tally(unsupported=1))
        elif (signature, verdict.kind) not in reported:
            reported.add((signature, verdict.kind))
            tally.failed += 1
            example = verdict.example
            got = example.results[verdict.position]
            failure = verdict.position, got if isinstance(got, int) else None
            record = Record(
                {example.inputs: frozenset([failure])},
                {example.inputs: None},
                (),
                [example.inputs],
                verdict.position,
            )
            verdict = replace(verdict, breach=breach_in(call.rule, verdict.cause.source), record=record)
            (verdict,) = excuse([verdict], settings.deviations, report)
            if verdict.reason is None:
                script = worker.script(job) if settings.scripts else None
                report.findings.append(replace(verdict, script=script))
    report.stale = stale(settings.deviations, report, settings.narrowed)


def _calls(suite: Suite, report: Report, numbers: bool) -> Iterator[_Call]:
    semantics, chosen = suite.semantics, suite.selection
    # A dtype that an op lacks, or gets wrong, by itself says nothing about promotion.
    working = {(each.op, each.dtypes) for (each, _), tally in report.rows.items() if tally.passed}
    wrong = {(each.signature.op, each.signature.dtypes) for each in report.findings + report.known} - working
    known = {dtype for _, dtypes in working for dtype in dtypes}
    ops = [
        op for op in map(semantics.spec.op, suite.ops) if not (op.chooses_out or op.is_reduction or op.lists)
    ]
    ops = [op for op in ops if semantics.resolved(op.name).listed]
    mixes: dict[object, list[_Call]] = {}
    for op in ops:
        only_floats = takes_only_floats(semantics, op)
        for operands in _operands(suite, op, known, numbers, only_floats):
            try:
                rule = lower(semantics, op.name, promoted_inputs(semantics, op.name, operands))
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


def _judge_mix(call: _Call, job: Job, signature: Signature, result: Result) -> Verdict:
    if isinstance(result, Output) and result.dtype == job.out.name:
        return True
    if not (isinstance(result, Output) or (isinstance(result, Crashed) and job.form == "array")):
        return False
    rule, names = call.rule, [str(operand) for operand in call.operands]
    table = rule.semantics.promotion
    cell = table.pairs.get((call.operands[0], call.operands[-1]))
    place = cell or table.float_clause(rule.op.name)
    cause = Cause(
        ROW,
        place.at.file_and_line if place else "",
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
    example = ShownCase(f"{rule.op.name}/{'-'.join(names)}/{ROW}", signature, ones, allowed, {form: got})
    kind = "malformed" if isinstance(result, Output) else "crash"
    return Finding(cause, kind, 1, (form,), False, example, form, 0, job.shape[1])  # type: ignore[arg-type]


def _misfits(suite: Suite, report: Report) -> Iterator[_Misfit]:
    """Python ints just past each limit, and far past, for each op and integer dtype that has no finding."""
    semantics, wide = suite.semantics, suite.semantics.spec.dtype(_CARRIERS["python_int"])
    wrong = {finding.signature for finding in report.findings + report.known}
    for signature in dict.fromkeys(each for (each, _), tally in report.rows.items() if tally.passed):
        op, dtype = semantics.spec.ops.get(signature.op), signature.dtypes[-1]
        if (
            op is None
            or op.lists
            or signature in wrong
            or signature.attrs
            or dtype.kind != "int"
            or dtype.bits >= wide.bits
        ):
            continue
        count = len(op.tied_inputs) - 1
        if not count or op.inputs[-count - 1 :] != op.tied_inputs:
            continue
        rule = lower(semantics, op.name, signature.dtypes)
        if rule.rejected or semantics.promotion.join(dtype, "python_int") is not dtype:
            continue
        beyond = int(dtype.max) + 1, int(dtype.min) - 1, (4 << dtype.bits) + 3
        for numbers in product((*beyond, 1), repeat=count):
            if set(numbers) != {1}:
                yield _Misfit(rule, wide, numbers)


def _misfit_job(call: _Misfit) -> Job:
    rule, wide, numbers = call
    dtypes = rule.inputs[: -len(numbers)]
    columns = zip(*product(*map(edges, dtypes)), strict=True)
    arrays = (
        *(np.array([column], bits_type(dtype)) for column, dtype in zip(columns, dtypes, strict=True)),
        *(np.array([wide.bits_of(number)], bits_type(wide)) for number in numbers),
    )
    step = step_of(rule, tuple(range(len(arrays))))
    return Job((step,), (*dtypes, *[wide] * len(numbers)), arrays, "number", rule.semantics.version)


def _allowed_beside(call: _Misfit, elements: Sequence[int]) -> Allowed:
    """What the table makes of the numbers. The exact answer is right too, if the result can hold it."""
    rule, wide, numbers = call
    semantics, op = rule.semantics, rule.op
    try:
        narrowed = [number_bits(semantics, op.name, number, rule.inputs[-1]) for number in numbers]
        by_table = evaluate(rule, [*elements, *narrowed]).allowed
    except OverflowError:
        by_table = Allowed(rule.out, refusal=True)
    dtypes = tuple(wide if name in op.tied_inputs else rule.dtypes[name] for name in op.inputs)
    values = [*(int(d.decode(bits).value) for d, bits in zip(rule.inputs, elements, strict=False)), *numbers]
    inputs = [dtype.bits_of(value) for dtype, value in zip(dtypes, values, strict=True)]
    exact = evaluate(lower_step(semantics, rule.resolved, dtypes, None, rule.settings), inputs).allowed
    held = (rule.out.encode(exact.dtype.decode(bits)) for bits in exact.values)
    return union([by_table, Allowed(rule.out, tuple(bits for bits in held if bits is not None))])


def _judge_misfit(call: _Misfit, job: Job, signature: Signature, result: Result) -> Verdict:
    rule, arrays = call.rule, job.arrays[: -len(call.numbers)]
    elements = list(zip(*(array[0].tolist() for array in arrays), strict=True))
    allowed = [_allowed_beside(call, each) for each in elements]
    if isinstance(result, Refused | Rejected):
        return any(each.refusal for each in allowed)
    if not isinstance(result, Output) or result.dtype != job.out.name or result.bits.shape != job.shape:
        return False  # a target that widens the result has wrapped nothing
    got = result.bits[0].tolist()
    at = next((at for at, each in enumerate(allowed) if not (each.open or each.admits(got[at]))), None)
    if at is None:
        return True
    table = rule.semantics.promotion
    clause = table.number_clause(rule.op.name, rule.inputs[-1])
    fate = "converted by a cast" if clause and clause.converts_out_of_range else "an error"
    why = f"In the table of {table.profile}, a Python int that the array's dtype cannot hold is {fate}."
    cause = Cause(ROW, clause.at.file_and_line if clause else "", why, table.source)
    inputs = (*elements[at], *map(call.wide.bits_of, call.numbers))
    name = "-".join(
        [*(dtype.name for dtype in rule.inputs[: len(arrays)]), *["python_int"] * len(call.numbers)]
    )
    case = "-".join(f"{bits:x}" for bits in inputs)
    example = ShownCase(f"{rule.op.name}/{name}/{case}", signature, inputs, allowed[at], {"number": got[at]})
    return Finding(cause, "mismatch", 1, ("number",), False, example, "number", at, job.shape[1])
