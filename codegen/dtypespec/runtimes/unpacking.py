"""Turns a job into a system's own call, for an op whose arguments are not the inputs of its cases."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtypespec.runtimes.base import MATRIX_FORMS, Adapter, Bits, Failure, Job, Output, Result, Unsupported


class _Unpacked(NamedTuple):
    job: Job
    packed: Callable[[Output], Output] = lambda output: output


def run_jobs(adapter: Adapter, jobs: Sequence[Job]) -> list[Result]:
    calls = [_unpacked(job) for job in jobs]
    results = iter(adapter.run_many([each.job for each in calls if not isinstance(each, Failure)]))
    found: list[Result] = []
    for each in calls:
        if isinstance(each, Failure):
            found.append(each)
        else:
            found.append(each.packed(result) if isinstance(result := next(results), Output) else result)
    return found


def script_of(adapter: Adapter, job: Job) -> str | None:
    call = _unpacked(job)
    return None if isinstance(call, Failure) else adapter.script(call.job)


def _unpacked(job: Job) -> _Unpacked | Failure:
    step = job.steps[0]
    if step.is_variadic:
        if job.form in MATRIX_FORMS or step.axis == 0:
            return Unsupported("its inputs are separate arrays")
        return _Unpacked(as_separate_inputs(job))
    return _as_tensors(job) if step.reduced else _Unpacked(job)


def as_separate_inputs(job: Job) -> Job:
    """Each place of the lists is an input."""
    arrays = tuple(np.ascontiguousarray(np.moveaxis(job.arrays[0], -1, 0)))
    if job.form == "scalar":
        arrays = (arrays[0][:, 0], *arrays[1:])
    step = replace(job.steps[0], args=tuple(range(len(arrays))), axis=None)
    return replace(
        job, steps=(step,), dtypes=job.dtypes * len(arrays), arrays=arrays, marked=None, result=None
    )


def _as_tensors(job: Job) -> _Unpacked:
    """A case becomes a tensor of its first input, which holds each of the others once."""
    table = np.stack([array.ravel() for array in job.arrays], axis=1)
    cases, inverse = np.unique(table, axis=0, return_inverse=True)
    length = max(job.shape[1], len(job.arrays))
    places = np.array([_places(case, length) for case in cases.tolist()])
    tensors, calls = cases[:, :1].repeat(length, axis=1), np.arange(len(cases))
    np.put_along_axis(tensors, places, cases, axis=1)

    def picked(bits: Bits) -> Bits:
        own: Bits = bits.reshape(len(cases), -1)[calls, 0 if step.gives_one else places[:, 0]]
        return own.take(inverse).reshape(job.shape)

    def packed(output: Output) -> Output:
        if output.bits.reshape(len(cases), -1).shape[1] != (1 if step.gives_one else length):
            return output
        repeats = {at: picked(bits) for at, bits in output.repeats.items()}
        return Output(output.dtype, picked(output.bits), repeats=repeats)

    step = replace(job.steps[0], args=(0,))
    whole = Job((step,), job.dtypes[:1], (tensors,), version=job.version, repeat=job.repeat)
    if job.form == "offset":
        whole = replace(whole, form="offset", offset=job.offset)
    return _Unpacked(whole, packed)


def _places(case: list[int], length: int) -> list[int]:
    """They follow from the case, so that it fails the same way in any job. Many are at an end."""
    chance = random.Random(str(case))
    places = chance.sample(range(length), len(case))
    for end in (length - 1, 0):
        if end not in places and chance.random() < 0.75:
            places[chance.randrange(len(case))] = end
    return places
