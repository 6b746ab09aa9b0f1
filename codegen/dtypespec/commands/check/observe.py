"""Finds out what a system does with each case in each form, narrowing a failure to the inputs that cause it.

Nothing here knows what is right. Judging comes after.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtypespec.commands.check.forms import FORMS, Indices, Inputs, Placement, available, place
from dtypespec.commands.check.worker import Hung, Worker
from dtypespec.runtimes.base import (
    Bits,
    Crashed,
    Failure,
    Job,
    Malformed,
    Output,
    Refused,
    Rejected,
    Result,
    Unsupported,
)

_PARTS = 16  # into how many a failing group of cases is split
_FAULTS_A_ROW = {Hung: 1, Crashed: 8, Malformed: 8, Refused: 16}  # then the rest of a row is left unjudged
_CRASHES_AN_OP = 240  # and after so many, the rest of an op
_HANG_COST = 16  # in crashes
_CALL_A_CASE = ("alone", "tail", "scalar", "number")  # the forms that are dear enough to sample


@dataclass(frozen=True, eq=False)
class Trial:
    """Inputs, simplest first, with what helps to isolate a failure. Each array has an entry for each case."""

    inputs: Inputs
    rows: Indices  # cases with one number here are likely to fail together
    may_refuse: NDArray[np.bool_]  # these run apart, since one refusal hides the other results of its call
    may_crash: NDArray[np.bool_]  # a failure among these is not narrowed


class Seen(NamedTuple):
    placement: Placement
    bits: Bits


class Fault(NamedTuple):
    """Each of `cases` met this failure."""

    placement: Placement
    cases: Indices
    failure: Failure


@dataclass(eq=False)
class Observation:
    """A case that is neither seen nor in a fault was given up on."""

    trial: Trial
    form: str = "body"  # the one that ran first, and decides whether the system supports the cases
    seen: list[Seen] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def is_unsupported(self) -> bool:
        return any(isinstance(fault.failure, Unsupported) for fault in self.faults)


class _Attempt(NamedTuple):
    observation: Observation
    placement: Placement


class Observer:
    """`sample` is the most cases of a row to replay in the forms that take a call for every few cases."""

    def __init__(self, worker: Worker, forms: Collection[str] = FORMS, sample: int | None = None) -> None:
        self._worker, self._sample = worker, sample
        self.forms = available({"body", *forms}, worker.system.forms)
        self._crashes = Counter[tuple[str, ...]]()

    def observe(self, trials: Sequence[Trial]) -> list[Observation]:
        """Trials go through each form together, so that a slow compiler gets them in batches."""
        observations = [Observation(trial) for trial in trials]
        self._first_form(observations)
        if "scalar" in self._worker.system.forms:
            # Some ops exist only with scalar operands, such as ONNX's Clip.
            retry = [
                each for each in observations if _lacks_form(each) and len(each.trial.inputs.columns) > 2
            ]
            for each in retry:
                each.form, each.faults = "scalar", []
            self._first_form(retry)
        answered = [(each, _answered(each)) for each in observations]
        self._attempt(
            [
                _Attempt(each, placement)
                for form in self.forms
                for each, cases in answered
                if form != each.form
                for placement in place(form, each.trial.inputs, self._sampled(form, each.trial, cases))
            ]
        )
        return observations

    def _first_form(self, observations: Sequence[Observation]) -> None:
        self._attempt(
            [
                _Attempt(each, placement)
                for apart in (False, True)
                for each in observations
                for placement in place(
                    each.form, each.trial.inputs, np.flatnonzero(each.trial.may_refuse == apart)
                )
            ]
        )

    def _sampled(self, form: str, trial: Trial, cases: Indices) -> Indices:
        if self._sample is None or form not in _CALL_A_CASE or len(cases) <= self._sample:
            return cases
        count = self._sample
        picks = [
            row[np.linspace(0, len(row) - 1, min(count, len(row)), dtype=int)]
            for row in _by_row(trial, cases)
        ]
        return np.sort(np.concatenate(picks))

    def _attempt(self, attempts: list[_Attempt]) -> None:
        while attempts := [each for each in attempts if self._has_patience(each.observation.trial)]:
            results = self._worker.run_until_hang([each.placement.job for each in attempts])
            for (observation, placement), result in zip(attempts, results, strict=False):
                self._settle(observation, placement, result, Counter())
            del attempts[: len(results)]

    def _has_patience(self, trial: Trial) -> bool:
        return self._crashes[_ops(trial)] < _CRASHES_AN_OP

    def _settle(
        self, observation: Observation, placement: Placement, result: Result, spent: Counter[int]
    ) -> None:
        trial = observation.trial
        if isinstance(result := _well_formed(result, placement.job), Output):
            return observation.seen.append(Seen(placement, result.bits))
        if isinstance(result, Crashed):
            self._crashes[_ops(trial)] += _HANG_COST if isinstance(result, Hung) else 1
        # A Python number may change the result's dtype, or not fit the other operand's.
        optional = placement.form == "number" and not isinstance(result, Crashed)
        if placement.form != observation.form and (optional or isinstance(result, Unsupported)):
            return
        cases = np.unique(placement.cases[placement.cases >= 0])
        fault = Fault(placement, cases, result)
        one_row = len(np.unique(trial.rows[cases])) == 1
        if self._fails_on_any_input(fault) or (one_row and trial.may_crash[cases].all()):
            observation.faults.append(fault)
        elif len(cases) > 1:
            self._narrow(observation, fault, spent)
        else:
            observation.faults.append(fault)
            if not (isinstance(result, Refused) and trial.may_refuse[cases[0]]):
                spent[int(trial.rows[cases[0]])] += _FAULTS_A_ROW[Refused] // _FAULTS_A_ROW[type(result)]

    def _fails_on_any_input(self, fault: Fault) -> bool:
        if not isinstance(fault.failure, Malformed):
            return isinstance(fault.failure, Unsupported)
        plain = fault.placement.job.with_ones()
        return isinstance(_well_formed(self._worker.run([plain])[0], plain), Malformed)

    def _narrow(self, observation: Observation, fault: Fault, spent: Counter[int]) -> None:
        trial, before, complete = observation.trial, len(observation.faults), True
        for part in _parts(trial, fault):
            if spent[int(trial.rows[part[0]])] >= _FAULTS_A_ROW[Refused] or not self._has_patience(trial):
                complete = False
                continue
            for placement in place(fault.placement.form, trial.inputs, part):
                self._settle(observation, placement, self._worker.run([placement.job])[0], spent)
        # With no one input to blame, the whole call is the evidence. A hang that no part shows was slowness.
        unexplained = not isinstance(fault.failure, Hung) if complete else not self._has_patience(trial)
        if unexplained and len(observation.faults) == before:
            observation.faults.append(fault._replace(cases=fault.cases[:1]))


def _ops(trial: Trial) -> tuple[str, ...]:
    return tuple(step.op for step in trial.inputs.steps)


def _lacks_form(observation: Observation) -> bool:
    failures = [fault.failure for fault in observation.faults]
    return any(isinstance(each, Unsupported) and not isinstance(each, Rejected) for each in failures)


def _answered(observation: Observation) -> Indices:
    answered = np.zeros(len(observation.trial.rows), bool)
    for each in observation.seen:
        answered[each.placement.cases] = True
    return np.flatnonzero(answered)


def _by_row(trial: Trial, cases: Indices) -> list[Indices]:
    rows = trial.rows[cases]
    return [cases[rows == row] for row in np.unique(rows)]


def _parts(trial: Trial, fault: Fault) -> Iterator[Indices]:
    cases = fault.cases
    if len(rows := _by_row(trial, cases)) > 1:
        yield from rows
    elif isinstance(fault.failure, Refused) and trial.may_refuse[cases].all():
        yield from cases[:, None]
    else:
        yield cases[:1]  # most often the whole row fails, and this is its simplest case
        yield from np.array_split(cases[1:], min(_PARTS, len(cases) - 1))


def _well_formed(result: Result, job: Job) -> Result:
    if isinstance(result, Output) and result.dtype != job.out.name:
        return Malformed(f"a result of dtype {result.dtype}, not {job.out.name}")
    if isinstance(result, Output) and result.bits.shape != job.shape:
        return Malformed(f"a result of shape {result.bits.shape[1:]}, not {job.shape[1:]}")
    return result
