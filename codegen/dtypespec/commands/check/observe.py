"""Finds out what a system does with each case in each form, narrowing a failure to the inputs that cause it.

Nothing here knows what is right. Judging comes after.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtypespec.cases.effort import Effort
from dtypespec.commands.check.forms import ARRANGED, FORMS, SAMPLED, Placer, Reach, available
from dtypespec.commands.check.mixing import Mixer
from dtypespec.commands.check.placements import Indices, Inputs, Placement, in_rows
from dtypespec.commands.check.serve import System, well_formed
from dtypespec.commands.check.worker import Hung, Worker
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import (
    Bits,
    Crashed,
    Excluded,
    Failure,
    Job,
    Malformed,
    Output,
    Refused,
    Rejected,
    Result,
    Unsupported,
)

CUT_SHORT = "cut short"  # starts the reason for a form that we gave up on
_ORDINARY = 64  # cases that are not special, in the forms that arrange cases
_PARTS = 16  # into how many a failing group of cases is split
_FAULTS_A_ROW = {Hung: 1, Crashed: 8, Malformed: 8, Refused: 16}  # then the rest of a row is left unjudged
_CRASHES_AN_OP = 240  # and after so many, the rest of an op
_HANG_COST = 16  # in crashes
_SHORT = 2048  # elements in a call that any system has time for
_LONGEST_ROWS = 1 << 18  # a longer row of a reduction runs only alone
_LENGTHS = ("alone", "tail", "lengths", "mixed", "long")  # whoever takes a call must take it in these
_ELECTIVE = ("empty", "transposed", "padded", "broadcast", "in_place")  # any error turns these down


@dataclass(frozen=True, eq=False)
class Trial:
    """Inputs, simplest first, with what helps to isolate a failure. Each array has an entry for each case."""

    inputs: Inputs
    rows: Indices  # cases with one number here are likely to fail together
    may_refuse: NDArray[np.bool_]  # these run apart, since one refusal hides the other results of its call
    may_crash: NDArray[np.bool_]  # a failure among these is not narrowed
    effort: Effort = Effort.RICH
    ordinary: range = range(0)  # these are too many for a call each
    only: str | None = None  # the one form of a reduction's stretched cases
    must_refuse: NDArray[np.bool_] | None = None  # these allow no result at all


class Seen(NamedTuple):
    placement: Placement
    bits: Bits


class Fault(NamedTuple):
    """Each of `cases` met this failure."""

    placement: Placement
    cases: Indices
    failure: Failure
    stands_in: bool = False  # no one input is to blame, so the one case stands for the whole call


@dataclass(eq=False)
class Observation:
    """A case that is neither seen nor in a fault was given up on."""

    trial: Trial
    form: str = "body"  # the one that ran first, and decides whether the system supports the cases
    seen: list[Seen] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    declined: dict[str, str] = field(default_factory=dict)  # a form that did not run, or not whole, and why

    @property
    def is_unsupported(self) -> bool:
        return any(isinstance(fault.failure, Unsupported) for fault in self.faults)

    def answered(self) -> NDArray[np.bool_]:
        found = np.zeros(len(self.trial.rows), bool)
        for each in self.seen:
            if each.placement.form == self.form:
                found[each.placement.cases] = True
        return found

    def is_over(self, form: str) -> bool:
        """Whether more calls would only meet a fault again. A hang is too dear to meet twice."""
        return any(
            (isinstance(each.failure, Hung) and each.stands_in) or each.placement.form == form in ARRANGED
            for each in self.faults
        )


class _Attempt(NamedTuple):
    observation: Observation
    placement: Placement


class Observer:
    """`sample` is the most cases of a row to replay in the forms that take a call for every few cases."""

    def __init__(self, worker: Worker, forms: Collection[str] = FORMS, sample: int | None = None) -> None:
        self._worker, self._sample, self.is_sampled = worker, sample, sample is not None
        self.forms = available({"body", *forms}, worker.system.forms)
        self._crashes = Counter[tuple[str, ...]]()
        self._pace: dict[object, float] = {}  # the least seconds for an element, by ops, dtypes and form

    def reach(self, effort: Effort, dtypes: Sequence[DType]) -> Reach:
        system = self._worker.system
        dear = is_dear(system, effort)
        if self._sample or (system.shares_loops and not (effort is Effort.RICH and dtypes[0].is_float)):
            effort = Effort.BRIEF
        return Reach(effort, dear, {FORMS[form][0] for form in self.forms}, system.hand_written)

    def observe(self, trials: Sequence[Trial]) -> list[Observation]:
        """Trials go through each form together, so that a slow compiler gets them in batches."""
        observations = [Observation(trial, trial.only or "body") for trial in trials]
        self._first_form(observations)
        if "scalar" in self._worker.system.forms:
            # Some ops exist only with scalar operands, such as ONNX's Clip.
            retry = [
                each for each in observations if _lacks_form(each) and len(each.trial.inputs.columns) > 2
            ]
            for each in retry:
                each.form, each.faults = "scalar", []
            self._first_form(retry)
        whole = [each for each in observations if not each.trial.only]
        answered = [(each, np.flatnonzero(each.answered())) for each in whole]
        self._attempt(
            [
                _Attempt(each, placement)
                for form in self.forms
                for each, cases in answered
                if form != each.form and form not in ARRANGED
                for placement in Placer(each.trial.inputs, self._sampled(form, each.trial, cases)).place(form)
            ]
        )
        placers = [(each, self._placer(each)) for each in whole]
        for form in (form for form in self.forms if form in ARRANGED):
            self._attempt([_Attempt(each, one) for each, placer in placers for one in placer.place(form)])
        if "offset" in self.forms and self._worker.system.hand_written:
            for each in whole:
                self._attempt([_Attempt(each, one) for one in self._placer(each, ordinary=None).heads()])
        return observations

    def _placer(self, observation: Observation, ordinary: int | None = _ORDINARY) -> Placer:
        """It places the cases that gave no trouble, with only so many of the ordinary ones."""
        trial = observation.trial
        sound = observation.answered() & ~trial.may_refuse & ~trial.may_crash
        if ordinary is not None:
            sound[trial.ordinary.start + ordinary : trial.ordinary.stop] = False
        for fault in observation.faults:
            if fault.placement.job.form == "array" and not fault.stands_in:
                sound[fault.cases] = False
        return Placer(
            trial.inputs, np.flatnonzero(sound), trial.rows, self.reach(trial.effort, trial.inputs.dtypes)
        )

    def _first_form(self, observations: Sequence[Observation]) -> None:
        asked = [(each, self._askable(each)) for each in observations]
        self._attempt(
            [
                _Attempt(each, placement)
                for apart in (False, True)
                for each, cases in asked
                for placement in _placed(each.form, each.trial, cases[each.trial.may_refuse[cases] == apart])
            ]
        )

    def _askable(self, observation: Observation) -> Indices:
        """Where only an error is right, a function that cannot report one leaves the check to its caller."""
        trial, step = observation.trial, observation.trial.inputs.steps[0]
        call = step.op, tuple(dtype.name for dtype in trial.inputs.dtypes)
        is_silent = any((x.op, x.inputs) == call and not x.can_refuse for x in self._worker.system.offers)
        if not is_silent or trial.must_refuse is None:
            return np.arange(len(trial.rows))
        cases = np.flatnonzero(trial.must_refuse)
        for placement in _placed(observation.form, trial, cases[:1]):
            why = Excluded("the profile demands an error, and the function returns no status")
            observation.faults.append(Fault(placement, cases, why))
        return np.flatnonzero(~trial.must_refuse)

    def _sampled(self, form: str, trial: Trial, cases: Indices) -> Indices:
        if form != "strided" and (form != "tail" or self._worker.system.compiles):
            cases = cases[(cases < trial.ordinary.start) | (cases >= trial.ordinary.stop)]
        if self._sample is None or form not in SAMPLED or len(cases) <= self._sample:
            return cases
        count = self._sample
        picks = [
            row[np.linspace(0, len(row) - 1, min(count, len(row)), dtype=int)]
            for row in _by_row(trial, cases)
        ]
        return np.sort(np.concatenate(picks))

    def _attempt(self, attempts: Sequence[_Attempt]) -> None:
        """Long calls go shortest first, so that each shows whether the system has time for the next."""
        rounds: dict[int, list[_Attempt]] = {}
        for each in attempts:
            rounds.setdefault((_length(each.placement) // _SHORT).bit_length(), []).append(each)
        for _, waiting in sorted(rounds.items()):
            while waiting := [each for each in waiting if self._is_worth_running(each)]:
                results = self._worker.run_until_hang([each.placement.work for each in waiting])
                for (observation, placement), result, seconds in zip(
                    waiting, results, self._worker.times, strict=False
                ):
                    if isinstance(result, Output) and (size := max(x.size for x in placement.job.arrays)):
                        key = _pace_key(observation.trial, placement.job)
                        self._pace[key] = min(self._pace.get(key, seconds), seconds / size)
                    if not observation.is_over(placement.form):
                        self._settle(observation, placement, result, Counter())
                del waiting[: len(results)]

    def _is_worth_running(self, attempt: _Attempt) -> bool:
        observation, placement = attempt
        job, form, length = placement.job, placement.form, _length(placement)
        if observation.is_over(form) and form in ARRANGED:
            return False
        if observation.is_over(form) or not self._has_patience(observation.trial):
            observation.declined.setdefault(form, f"{CUT_SHORT} after a failure")
            return False
        pace = self._pace.get(_pace_key(observation.trial, job), 0)
        if form == "long" and length > _SHORT and pace * length * job.calls > self._worker.patience / 8:
            observation.declined.setdefault(form, f"{CUT_SHORT}: too slow for {length:,} elements")
            return False
        return True

    def _has_patience(self, trial: Trial) -> bool:
        return self._crashes[_ops(trial)] < _CRASHES_AN_OP

    def _run(self, job: Job) -> Result:
        return well_formed(self._worker.run([job])[0], job)

    def _settle(
        self, observation: Observation, placement: Placement, result: Result, spent: Counter[int]
    ) -> None:
        trial = observation.trial
        if isinstance(result := well_formed(result, placement.job), Output):
            every = result.every(placement.job)
            return observation.seen.extend(Seen(replace(placement, job=job), bits) for job, bits in every)
        if isinstance(result, Crashed):
            self._crashes[_ops(trial)] += _HANG_COST if isinstance(result, Hung) else 1
        if self._is_declined(observation, placement, result):
            observation.declined.setdefault(placement.form, str(result))
            return
        if placement.pieces:
            return self._split(observation, placement, result)
        cases = np.unique(placement.cases)
        if isinstance(result, Unsupported):
            if placement.form == observation.form and not self._takes_plain_input(placement.job, result):
                return observation.faults.append(Fault(placement, cases, result))
            result = Refused(str(result))
        fault = Fault(placement, cases, result)
        if not len(cases) or self._fails_on_any_input(fault):
            is_first = placement.form == observation.form
            observation.faults.append(fault if is_first else _standing_in(observation, fault))
        elif len(np.unique(trial.rows[cases])) == 1 and trial.may_crash[cases].all():
            observation.faults.append(fault)
        elif len(cases) > 1:
            self._narrow(observation, fault, spent)
        else:
            observation.faults.append(fault)
            if not (isinstance(result, Refused) and trial.may_refuse[cases[0]]):
                spent[int(trial.rows[cases[0]])] += _FAULTS_A_ROW[Refused] // _FAULTS_A_ROW[type(result)]

    def _is_declined(self, observation: Observation, placement: Placement, failure: Failure) -> bool:
        """Whether the system lacks this form, as it may. It has taken the call in another."""
        form, job = placement.form, placement.job
        if form == observation.form or isinstance(failure, Crashed):
            return False
        if isinstance(failure, Excluded):
            return True
        if form == "number":  # it may change the result's dtype, or not fit the other operand's
            return True
        if not isinstance(failure, Unsupported | Refused if form in _ELECTIVE else Unsupported):
            return False
        if form in _LENGTHS and job.form == "array":
            return observation.form == "scalar"
        if job.form == "constant" and isinstance(failure, Rejected):
            return False  # the model is as valid as the one that ran
        return not isinstance(self._run(job.with_ones()), Output)

    def _takes_plain_input(self, job: Job, failure: Unsupported) -> bool:
        if isinstance(failure, Excluded):
            return False
        reduces = job.arrays[0].ndim == 3
        if isinstance(failure, Rejected) and self._worker.system.compiles and not reduces:
            return False  # it has seen no value yet
        plain = job.with_ones()
        if reduces:
            plain = replace(plain, arrays=(plain.arrays[0][..., :1],))
        return isinstance(self._run(plain), Output)

    def _fails_on_any_input(self, fault: Fault) -> bool:
        placement, failure = fault.placement, fault.failure
        if placement.job.form == "constant" and isinstance(failure, Refused):
            return isinstance(self._run(placement.job.with_ones()), Refused | Rejected)
        if isinstance(failure, Malformed) or placement.form in ARRANGED:
            return not isinstance(self._run(placement.job.with_ones()), Output)
        return False

    def _split(self, observation: Observation, series: Placement, failure: Failure) -> None:
        """Run the calls of a series one by one, up to the first that fails."""
        for piece in series.split():
            self._settle(observation, piece, self._run(piece.job), Counter())
            if observation.is_over(series.form):
                return
        if isinstance(failure, Hung):  # it was only slow
            self._crashes[_ops(observation.trial)] -= _HANG_COST
        else:
            failure = Refused(str(failure)) if isinstance(failure, Unsupported) else failure
            observation.faults.append(_standing_in(observation, Fault(piece, piece.cases[0], failure)))

    def _narrow(self, observation: Observation, fault: Fault, spent: Counter[int]) -> None:
        trial, before, complete = observation.trial, len(observation.faults), True
        whole, start = fault.placement, self._worker.seconds
        for part in _parts(trial, fault):
            if spent[int(trial.rows[part[0]])] >= _FAULTS_A_ROW[Refused] or not self._has_patience(trial):
                complete = False
                continue
            is_arranged = whole.form in ARRANGED and not trial.only
            for each in (
                [whole.refilled(trial.inputs, part)] if is_arranged else _placed(whole.form, trial, part)
            ):
                self._settle(observation, each, self._run(each.job), spent)
        if len(observation.faults) > before or (not complete and self._has_patience(trial)):
            return
        if complete and isinstance(fault.failure, Hung):
            # Slow parts explain it. Otherwise the inputs hang only together, or the machine stalled.
            is_slow = self._worker.seconds - start > self._worker.patience / 4
            if is_slow or not isinstance(self._run(whole.job), Hung):
                self._crashes[_ops(trial)] -= _HANG_COST
                return
        observation.faults.append(_standing_in(observation, fault))


def is_dear(system: System, effort: Effort) -> bool:
    """Whether a further call costs more than it is likely to show."""
    return system.compiles and (not system.any_length or effort is Effort.BRIEF)


def _pace_key(trial: Trial, job: Job) -> object:
    return _ops(trial), job.dtypes, job.out, job.form


def _placed(form: str, trial: Trial, cases: Indices) -> list[Placement]:
    if not trial.only or not len(cases):
        return Placer(trial.inputs, cases).place(form)
    # One long row to a call makes a system split the row itself among its threads.
    grid, inputs = in_rows(cases, 1 if form == "long" else len(cases)), trial.inputs
    job = Job(inputs.steps, inputs.dtypes, (inputs.columns[0][grid],), version=inputs.version)
    if form == "long" and inputs.columns[0].shape[1] < _LONGEST_ROWS:  # a path for long rows may mix them up
        rows = in_rows(cases, max(len(cases), 2))
        return [
            Placement(form, job, grid),
            Placement(form, replace(job, arrays=(inputs.columns[0][rows],)), rows),
        ]
    return [Placement(form, job, grid)]


def _standing_in(observation: Observation, fault: Fault) -> Fault:
    """Blame an ordinary case, whose row is the same however many cases there are."""
    trial = observation.trial
    cases = fault.cases if len(fault.cases) else np.flatnonzero(observation.answered())
    strict = cases[~(trial.may_refuse | trial.may_crash)[cases]]
    cases = strict if len(strict) else cases
    if not trial.inputs.reduces:
        cases = Mixer(trial.inputs, cases, None).ordinary
    return fault._replace(cases=cases[:1], stands_in=True)


def _length(placement: Placement) -> int:
    """Of the longest call."""
    return 0 if placement.pieces else max(array[0].size for array in placement.job.arrays)


def _ops(trial: Trial) -> tuple[str, ...]:
    return tuple(step.op for step in trial.inputs.steps)


def _lacks_form(observation: Observation) -> bool:
    failures = [x.failure for x in observation.faults if not observation.trial.inputs.steps[0].reduced]
    return any(
        isinstance(each, Unsupported) and not isinstance(each, Rejected | Excluded) for each in failures
    )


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
