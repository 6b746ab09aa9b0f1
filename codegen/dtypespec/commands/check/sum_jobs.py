"""Lays lists of one length out as the arrays of a sum's call."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from dtypespec.cases.sums.inputs import CROSSED, takes_addend
from dtypespec.commands.check.placements import Indices
from dtypespec.ir.rule import Sum
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.runs import Key, Runs, pattern_of
from dtypespec.runtimes.base import Bits, Job, Step, bits_type

Shape: TypeAlias = tuple[int, int]  # the rows and columns of a product's result
SMALL_MATRIX = (8, 4)


class Laid(NamedTuple):
    job: Job
    lanes: Indices  # for each call and each result or list of results, the lane that it is of; -1 is none


def _array(runs: Runs, dtype: DType) -> Bits:
    kind = bits_type(dtype)
    if all(isinstance(bits, int) for bits, _ in runs):
        return np.array([bits for bits, _ in runs], kind).repeat(
            np.array([count for _, count in runs], np.intp)
        )
    return np.concatenate(
        [
            np.tile(np.array(pattern_of(run), kind), -(-run[1] // len(pattern_of(run))))[: run[1]]
            for run in runs
        ]
    )


def columns_of(rule: Sum, keys: Sequence[Key]) -> list[Bits]:
    """For each input that the keys give, an array with an entry or a row for each."""
    return [
        np.array([x if isinstance(x, int) else _array(x, dtype) for x in own], bits_type(dtype))
        for dtype, own in zip(rule.inputs, zip(*keys, strict=True), strict=False)
    ]


def _job(rule: Sum, step: Step, arrays: Sequence[Bits], result: tuple[int, ...], axis: int | None) -> Job:
    count, whole = len(arrays), tuple(map(np.ascontiguousarray, arrays))
    step = replace(
        step, args=tuple(range(count)), axis=axis, keywords=rule.op.inputs[len(rule.lists.names) : count]
    )
    marked = tuple(range(len(rule.lists.inputs)))
    return Job(
        (step,), rule.inputs[:count], whole, version=rule.semantics.version, marked=marked, result=result
    )


def in_rows(rule: Sum, step: Step, columns: Sequence[Bits], lanes: Indices, is_outer: bool = False) -> Laid:
    """`lanes` has a row for each call. With `is_outer`, each list is a column of the call's matrix."""
    arrays, length = [column[lanes] for column in columns], columns[0].shape[1]
    result = (lanes.shape[1], *[length] * (rule.lists.gives != "one"))
    if is_outer:
        arrays, result = [x.swapaxes(1, 2) if x.ndim == 3 else x for x in arrays], result[::-1]
    return Laid(_job(rule, step, arrays, result, 0 if is_outer else -1), lanes)


def shared_places(rule: Sum) -> list[int]:
    """The inputs of a matrix product that are one value for a whole call."""
    lists, is_matrix = rule.lists, rule.lists.gives == "matrix"
    zero_points = () if rule.table.block else lists.first_side[1:]
    factors = rule.per_result[takes_addend(rule) :] if is_matrix else ()
    return [rule.op.inputs.index(name) for name in (*zero_points, *factors)]


def in_matrices(rule: Sum, step: Step, columns: Sequence[Bits], shape: Shape | None = SMALL_MATRIX) -> Laid:
    """A lane is one row with one column. Each call takes a few of both, over and over to fill the shape.

    With no shape, it is the least that holds them.
    """
    lists, (high, wide) = rule.lists, SMALL_MATRIX
    named = dict(zip(rule.op.inputs, columns, strict=False))
    alike: dict[bytes, list[int]] = {}
    for lane in range(len(columns[0])):
        own = (named[name][lane].tobytes() for name in lists.names if name not in lists.first_side)
        alike.setdefault(b"".join(own), []).append(lane)
    calls: list[list[list[int]]] = []  # for each, the lanes of each of its columns
    for group in (own[start : start + high] for own in alike.values() for start in range(0, len(own), high)):
        if not calls or len(calls[-1]) == wide or sum(map(len, calls[-1])) + len(group) > high:
            calls.append([])
        calls[-1].append(group)
    shape = shape or (max(sum(map(len, call)) for call in calls), max(map(len, calls)))
    rows = np.array([np.resize(np.concatenate(call), shape[0]) for call in calls])
    firsts = np.array([np.resize([group[0] for group in call], shape[1]) for call in calls])
    leaders = np.zeros(len(columns[0]), np.intp)
    for group in (group for call in calls for group in call):
        leaders[group] = group[0]
    lanes = np.where(leaders[rows][:, :, None] == firsts[:, None, :], rows[:, :, None], -1)
    return _matrices(rule, step, columns, rows, firsts, lanes)


def in_tiles(rule: Sum, step: Step, columns: Sequence[Bits], shape: Shape) -> Laid:
    """For lanes that pair each of some rows with each of some columns, so that every result is judged."""
    rows, firsts = (np.arange(size)[None] % count for size, count in zip(shape, CROSSED, strict=True))
    rows = rows * CROSSED[1]
    return _matrices(rule, step, columns, rows, firsts, rows[:, :, None] + firsts[:, None, :])


def _matrices(
    rule: Sum, step: Step, columns: Sequence[Bits], rows: Indices, firsts: Indices, lanes: Indices
) -> Laid:
    """`rows` has the lane that gives each row of each call, and `firsts` the one for each column."""
    lists, shared, arrays = rule.lists, shared_places(rule), []
    for at, (name, column) in enumerate(zip(rule.op.inputs, columns, strict=False)):
        if at in shared:
            arrays.append(column[rows[:, 0]].reshape(-1))
        elif name not in lists.names:
            arrays.append(np.where(lanes < 0, column.dtype.type(rule.dtypes[name].bits_of(1)), column[lanes]))
        elif name in lists.first_side:
            arrays.append(column[rows])
        elif name in lists.per_block and not rule.table.block:
            arrays.append(column[firsts, 0])
        else:
            arrays.append(column[firsts].swapaxes(1, 2))
    return Laid(_job(rule, step, arrays, lanes.shape[1:], None), lanes)
