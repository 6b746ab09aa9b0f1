"""Lays cases out as calls with one expected array, for a format that can allow nothing else."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from dtypespec.cases import AnyBatch, Batch, Case
from dtypespec.cases.sums.batches import SumBatch, SumCase
from dtypespec.cases.sums.inputs import MIDDLE, PAST_NARROW, list_length
from dtypespec.commands.check.forms import BODY, TAIL
from dtypespec.commands.check.suites import step_of, step_of_sum
from dtypespec.commands.check.sum_jobs import columns_of, in_matrices, in_rows, shared_places
from dtypespec.exact.evaluate import evaluate
from dtypespec.exact.sums import Lane
from dtypespec.ir.rule import Rule, Sum
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, Allowed
from dtypespec.numerics.runs import Key
from dtypespec.runtimes.base import Bits, Job, bits_type
from dtypespec.runtimes.unpacking import as_separate_inputs
from dtypespec.spec.model import Row

LONGEST = PAST_NARROW[1]  # a tensor holds every element, where the other formats hold runs
LONGEST_RUNNING = MIDDLE[0]  # each of its results is a sum of its own

SEVERAL = "with several allowed results"
REFUSAL = "where an error is expected"
TOO_LONG = "with too long a list"

_Item = TypeVar("_Item")


class DataSet(NamedTuple):
    job: Job  # of one call
    expected: Bits
    rows: tuple[Row, ...]  # that decide its results
    cases: int


def one_result(allowed: Allowed) -> int | None:
    """The result, if all that are allowed are equal to a comparer for which NaN is NaN and -0 is 0."""
    if allowed.open or allowed.refusal:
        return None
    dtype = allowed.dtype
    ends = (end for span in allowed.spans for end in span.ends(dtype, DEFAULT_TOLERANCE))
    results = [*allowed.values, *ends, *allowed.quiet_nans]
    distinct = {None if dtype.decode(bits).is_nan else dtype.rank(bits) for bits in results}
    return results[0] if len(distinct) == 1 else None


def data_sets(batch: AnyBatch, left_out: Counter[str], scalars: Sequence[int] = ()) -> Iterator[DataSet]:
    """Each case is in one data set, or is counted in `left_out`. `scalars` are inputs with no dimensions."""
    if isinstance(batch, SumBatch):
        return _of_sums(batch, left_out)
    if batch.rule.op.reduced:
        return _of_tensors(batch, left_out)
    return _of_elements(batch, left_out, scalars)


def _results(each: Iterable[Allowed], left_out: Counter[str], cases: int = 1) -> list[int] | None:
    """One result without a single value spoils the whole array."""
    found = []
    for allowed in each:
        if (bits := one_result(allowed)) is None:
            left_out[REFUSAL if allowed.first is None else SEVERAL] += cases
            return None
        found.append(bits)
    return found


def _grouped(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> Iterable[list[_Item]]:
    groups: dict[Hashable, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups.values()


def _places(rule: Rule, count: int) -> Bits:
    """Elements repeat, so that each meets a kernel's vector loop and some meet its tail."""
    is_list = (rule.op.is_reduction or rule.op.lists) and not rule.op.is_variadic
    return np.arange(count if is_list else -(-count // BODY) * BODY + TAIL, dtype=np.uint32) % count


def _as_called(job: Job) -> Job:
    return as_separate_inputs(job) if job.steps[0].is_variadic else job


def _of_elements(batch: Batch, left_out: Counter[str], scalars: Sequence[int]) -> Iterator[DataSet]:
    def key(case: Case) -> Hashable:
        return case.row, len(case.inputs), *(case.inputs[at] for at in scalars)

    rule = batch.rule
    results = {case: found[0] for case in batch.cases if (found := _results([case.allowed], left_out))}
    step = step_of(rule, tuple(range(len(rule.inputs)))) if results else None
    for cases in _grouped(results, key):
        assert step
        places = _places(rule, len(cases))
        table = np.array([case.inputs for case in cases], np.uint64)[places]
        columns = enumerate(zip([table] if rule.op.is_reduction else table.T, rule.inputs, strict=True))
        arrays = tuple((x[:1] if at in scalars else x[None]).astype(bits_type(t)) for at, (x, t) in columns)
        job = Job((step,), rule.inputs, arrays, "scalar" if scalars else "array", rule.semantics.version)
        expected = np.array([results[case] for case in cases], bits_type(rule.out))[places]
        yield DataSet(_as_called(job), expected, (cases[0].row,), len(cases))


def _of_tensors(batch: Batch, left_out: Counter[str]) -> Iterator[DataSet]:
    """The later inputs are reductions of the first, so cases that agree on them make one tensor with them."""
    rule, step = batch.rule, step_of(batch.rule, tuple(range(len(batch.rule.inputs))))
    kept = (case for case in batch.cases if _results([case.allowed], left_out))
    for cases in _grouped(kept, lambda case: (case.row, case.inputs[1:])):
        reduced = cases[0].inputs[1:]
        tensor = [*(case.inputs[0] for case in cases), *reduced]
        if results := _results((evaluate(rule, (x, *reduced)).allowed for x in tensor), left_out, len(cases)):
            places = _places(rule, len(tensor))
            array = np.array(tensor, bits_type(rule.inputs[0]))[places]
            job = Job(
                (replace(step, args=(0,)),), rule.inputs[:1], (array[None],), "array", rule.semantics.version
            )
            expected = np.array(results, bits_type(rule.out))
            yield DataSet(
                job, expected[0, ...] if step.gives_one else expected[places], (cases[0].row,), len(cases)
            )


class _List(NamedTuple):
    key: Key
    results: list[int]
    rows: tuple[Row, ...]
    cases: int


def _lists(batch: SumBatch, left_out: Counter[str]) -> Iterator[_List]:
    longest = LONGEST_RUNNING if batch.rule.lists.gives == "running" else LONGEST
    for cases in _grouped(batch.cases, lambda case: case.inputs):
        key, results = cases[0].inputs, _results((case.allowed for case in cases), left_out, len(cases))
        if results and list_length(key) > longest:
            left_out[TOO_LONG] += len(cases)
            continue
        if results and cases[0].at is not None:
            results = _results(_every_result(batch.rule, cases), left_out, len(cases))
        if results:
            rows = sorted({case.row for case in cases}, key=lambda row: row.id)
            yield _List(key, results, tuple(rows), len(cases))


def _every_result(rule: Sum, cases: Sequence[SumCase]) -> Iterator[Allowed]:
    """The cases judge only some results of a list."""
    lane = Lane(rule, cases[0].inputs)
    return (each.verdict.allowed for each in lane.judgements(range(lane.length)))


def _of_sums(batch: SumBatch, left_out: Counter[str]) -> Iterator[DataSet]:
    rule, step, lists = batch.rule, step_of_sum(batch.rule), batch.rule.lists
    is_matrix = lists.gives == "matrix"
    # Rows that meet the same column, so that a product has no result but those of its cases.
    shared = [
        at for at, name in enumerate(rule.op.inputs) if name in lists.names and name not in lists.first_side
    ]
    shared = [*shared, *shared_places(rule)] if is_matrix else []

    def call(one: _List) -> Hashable:
        return one.rows, list_length(one.key), len(one.key), *(one.key[at : at + 1] for at in shared)

    for group in _grouped(_lists(batch, left_out), call):
        columns = columns_of(rule, [one.key for one in group])
        results = np.array([one.results for one in group], bits_type(rule.out))
        if is_matrix:
            job, lanes = in_matrices(rule, step, columns, None)
        else:
            job, lanes = in_rows(rule, step, columns, _places(rule, len(group)).astype(np.intp)[None])
        assert job.result is not None
        for at, own in enumerate(lanes):
            part = _as_called(replace(job, arrays=tuple(array[at : at + 1] for array in job.arrays)))
            count = sum(group[lane].cases for lane in np.unique(own))
            yield DataSet(part, results[own].reshape(job.result), group[0].rows, count)
