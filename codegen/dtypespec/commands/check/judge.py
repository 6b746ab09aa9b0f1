"""Compares what a system did with what each case allows, and adds the verdicts to a report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtypespec.cases.effort import Effort
from dtypespec.commands.check.breaches import absolute_error, breach_of, ulps_off
from dtypespec.commands.check.findings import (
    Accuracy,
    Breach,
    Cause,
    Finding,
    Kind,
    Note,
    Report,
    ShownCase,
    Signature,
    Tally,
    mildness,
)
from dtypespec.commands.check.forms import FORMS
from dtypespec.commands.check.observe import CUT_SHORT, Observation, Trial
from dtypespec.commands.check.pinning import Record
from dtypespec.commands.check.placements import Indices, Inputs, Placement
from dtypespec.commands.check.worker import Hung
from dtypespec.numerics.allowed import Allowed, ulps_between
from dtypespec.numerics.runs import Key
from dtypespec.runtimes.base import (
    Bits,
    Crashed,
    Failure,
    Malformed,
    Refused,
    Rejected,
    Unsupported,
    bits_type,
)
from dtypespec.spec.outcomes import Outcome, Within, alternatives
from dtypespec.words import one_line

_CANDIDATES = 48  # how many failing cases are weighed for the simplest
_SEARCHED = 1 << 16  # elements of a call, which by then has repeated its cases
_KINDS: dict[type[Failure], Kind] = {
    Refused: "refusal",
    Hung: "hang",  # before Crashed, which it is too
    Crashed: "crash",
    Malformed: "malformed",
}
_WORDS = {"refusal": "an error", "crash": "a crash", "hang": "a hang"}


@dataclass(frozen=True, eq=False)
class Expected:
    """The cases of one signature, with what each allows. Any source of cases can fill this in."""

    signature: Signature
    inputs: Inputs
    allowed: Sequence[Allowed]
    rows: Sequence[int]  # for each case, its index in `causes`
    causes: Sequence[Cause]
    case_id: Callable[[int], str]
    is_flushed: Callable[[int], bool] = lambda _: False
    effort: Effort = Effort.RICH
    ordinary: range = range(0)
    only: str | None = None
    labels: Sequence[str] = ()  # words to show before the inputs of a case

    def cells(self) -> Iterator[tuple[Signature, str]]:
        """Each signature and row that a case may be counted under."""
        return ((self.signature, cause.row) for cause in self.causes)

    def trial(self) -> Trial:
        may_refuse = np.array([each.refusal for each in self.allowed], bool)
        may_crash = np.array([each.open == "undefined" for each in self.allowed], bool)
        rows = np.array(self.rows, np.intp)
        must = np.array(
            [x.refusal and not (x.values or x.nan or x.spans or x.open) for x in self.allowed], bool
        )
        return Trial(self.inputs, rows, may_refuse, may_crash, self.effort, self.ordinary, self.only, must)

    @property
    def weight(self) -> int:
        """In cases of an elementwise op."""
        return max(len(self.allowed), self.inputs.columns[0].size // 256)

    def place_of(self, case: int, length: int, index: int) -> tuple[int, int | None]:
        """The length and the index to report, for a case that failed at this index of a call this long."""
        if not self.inputs.reduces:
            return length, index
        return self.inputs.columns[0].shape[1], _odd_place(self.key(case))

    def keys(self) -> list[Key]:
        if self.inputs.reduces:
            return [*map(self.key, range(len(self.allowed)))]
        return list(zip(*(column.tolist() for column in self.inputs.columns), strict=True))

    def key(self, case: int) -> Key:
        if not self.inputs.reduces:
            return tuple(int(column[case]) for column in self.inputs.columns)
        elements = self.inputs.columns[0][case]
        starts = np.flatnonzero(np.append(True, elements[1:] != elements[:-1]))[: len(elements)]
        counts = np.diff(starts, append=len(elements))
        return (tuple(zip(elements[starts].tolist(), counts.tolist(), strict=True)),)


class Evidence(NamedTuple):
    """A finding, with the call that shows it."""

    finding: Finding
    expected: Expected
    placement: Placement
    case: int


class Judged(NamedTuple):
    expected: Expected
    evidence: list[Evidence]
    passed: Indices
    is_whole: bool  # nothing was given up on


class _Wrong(NamedTuple):
    """A result, or the words of a failure, and where in the shortest call it showed."""

    length: int
    placement: Placement
    place: int
    result: int | str


def judge(expected: Expected, observation: Observation, report: Report) -> Judged:
    """Add the counts and notes for some cases to the report, and return their findings."""
    return _Judge(expected, observation, report).run()


def kind_of(failure: Failure) -> Kind | None:
    """None for a call that is unsupported."""
    return next((kind for each, kind in _KINDS.items() if isinstance(failure, each)), None)


def _words(failure: Failure) -> str:
    text = one_line(str(failure))
    text = text if len(text) <= 240 else f"{text[:100]} ... {text[-135:]}"
    lead = _WORDS.get(kind_of(failure) or "")
    return f"{lead}: {text}" if lead else text


class _Judge:
    def __init__(self, expected: Expected, observation: Observation, report: Report) -> None:
        self.expected, self.observation, self.report = expected, observation, report
        self.allowed, self.out = expected.allowed, expected.signature.out
        count = len(self.allowed)
        self.answered, self.unsupported = observation.answered(), np.zeros(count, bool)
        self.first = np.zeros(count, np.uint64)  # each case's result in the form that ran first
        self.others: dict[int, dict[str, int | str]] = {}  # its results that are not that one
        self.wrong: dict[tuple[int, Kind], dict[tuple[str, int | None], _Wrong]] = {}  # by form and bits
        self.worst: dict[bool, tuple[float, int]] = {}  # the error and its case, by whether it is absolute
        self.depends: dict[int, int] = {}  # row -> a case whose allowed result depends on the form

    def run(self) -> Judged:
        self._read_results()
        self._read_faults()
        groups: dict[tuple[int, Kind], list[int]] = {}
        for case, kind in sorted(self.wrong):
            groups.setdefault((self.expected.rows[case], kind), []).append(case)
        evidence = [self._finding(row, kind, cases) for (row, kind), cases in groups.items()]
        state = self._tally()
        cut_short = any(why.startswith(CUT_SHORT) for why in self.observation.declined.values())
        return Judged(self.expected, evidence, np.flatnonzero(state == 2), not cut_short and 4 not in state)

    def _read_results(self) -> None:
        seen = self.observation.seen
        for placement, bits in seen:
            if placement.form == self.observation.form and not placement.job.repeat:
                self.first[placement.cases] = bits
        first, bad = self.first.tolist(), np.zeros(len(self.allowed), bool)
        for case in np.flatnonzero(self.answered).tolist():
            if first[case] not in self.allowed[case].values:
                bad[case] = not self._admits(case, first[case])
        usual, any_bad = self.first.astype(bits_type(self.out)), bad.any()
        verdicts: dict[tuple[int, int], bool] = {}
        for placement, bits in seen:
            # Most results repeat the first, and so does their verdict.
            doubtful = bits != usual.take(placement.cases)
            if any_bad:
                doubtful |= bad.take(placement.cases)
            for case, got, place, length in _distinct(placement, bits, doubtful):
                if got != first[case]:
                    self.others.setdefault(case, {})[placement.form] = got
                    if (case, got) not in verdicts:
                        verdicts[case, got] = self._admits(case, got)
                if not verdicts.get((case, got)):
                    self._blame(case, "mismatch", _Wrong(length, placement, place, got))
                elif not (self._is_nan(got) and self._is_nan(first[case])):
                    self.depends.setdefault(self.expected.rows[case], case)

    def _is_nan(self, bits: int) -> bool:
        return self.out.is_valid(bits) and self.out.decode(bits).is_nan

    def _admits(self, case: int, bits: int) -> bool:
        allowed, tolerance = self.allowed[case], self.report.tolerance
        if not allowed.spans or bits in allowed.values:
            return allowed.admits(bits, tolerance)
        if self.expected.signature.lists:  # its bound comes from its terms, so ULPs say little
            return allowed.admits(bits, tolerance)
        if bits == allowed.spans[0].best:
            self.worst.setdefault(False, (0, case))
            return True
        admitted = allowed.admits(bits, tolerance)
        if self.out.is_valid(bits) and self.out.decode(bits).kind == "finite":
            error: float = min(ulps_between(self.out, span.best, bits) for span in allowed.spans)
            # Near zero, a small absolute error is millions of ULPs.
            then = self.expected.causes[self.expected.rows[case]].then
            if is_absolute := admitted and error > _most_ulps(then, tolerance):
                error = absolute_error(allowed, bits)
            self.worst[is_absolute] = max(self.worst.get(is_absolute, (0, case)), (error, case))
        return admitted

    def _blame(self, case: int, kind: Kind, wrong: _Wrong) -> None:
        known = self.wrong.setdefault((case, kind), {})
        key = wrong.placement.form, wrong.result if isinstance(wrong.result, int) else None
        if key not in known or wrong.length < known[key].length:
            known[key] = wrong

    def _read_faults(self) -> None:
        for placement, cases, failure, stands_in in self.observation.faults:
            words, kind = _words(failure) + " (for the call as a whole)" * stands_in, kind_of(failure)
            for case in cases.tolist():
                allowed = self.allowed[case]
                if isinstance(failure, Unsupported) and not (
                    isinstance(failure, Rejected) and allowed.refusal
                ):
                    self.unsupported[case] = True
                    self.report.unsupported.setdefault(self.expected.signature, words)
                    continue
                self.answered[case] = True
                self.others.setdefault(case, {})[placement.form] = words
                excused = not isinstance(failure, Malformed) and (
                    allowed.open == "undefined" or (kind == "refusal" and (allowed.refusal or allowed.open))
                )
                if kind and not excused:
                    place = int((placement.cases == case).argmax()) if placement.cases.size else 0
                    self._blame(case, kind, _Wrong(placement.length_of_call, placement, place, words))

    def _example(self, case: int, shown: Sequence[_Wrong] = ()) -> ShownCase:
        results: dict[str, int | str] = {}
        for placement, _ in self.observation.seen:
            if placement.form not in results and (placement.cases[:, :_SEARCHED] == case).any():
                results[placement.form] = int(self.first[case])
        results |= self.others.get(case, {})
        results |= {wrong.placement.form: wrong.result for wrong in shown}
        expected, ordered = self.expected, {form: results[form] for form in FORMS if form in results}
        facts = expected.key(case), self.allowed[case], ordered, expected.is_flushed(case), expected.labels
        failing = frozenset(wrong.placement.form for wrong in shown)
        return ShownCase(expected.case_id(case), expected.signature, *facts, failing)

    def _simplest(self, cases: Sequence[int]) -> int:
        def length(case: int) -> int:
            return len(
                ShownCase(
                    "", self.expected.signature, self.expected.key(case), self.allowed[case], {}
                ).show_inputs()
            )

        return min(cases[:: len(cases) // _CANDIDATES + 1], key=length)

    def _finding(self, row: int, kind: Kind, cases: list[int]) -> Evidence:
        """The example is of the worst class, and then from the shortest call."""
        cause, wrong = self.expected.causes[row], {case: self.wrong[case, kind] for case in cases}

        @cache
        def breach(case: int, result: int | str) -> Breach:
            return breach_of(cause, self.allowed[case], result)

        def order(case: int, one: _Wrong) -> tuple[int, int]:
            return mildness(breach(case, one.result)), one.length

        least = {case: min(order(case, one) for one in own.values()) for case, own in wrong.items()}
        best = min(least.values())
        case = self._simplest([case for case in cases if least[case] == best])
        shown = sorted(wrong[case].values(), key=lambda one: order(case, one))
        example, (placement, index) = (
            self._example(case, shown[::-1]),
            shown[0].placement.call_at(shown[0].place),
        )
        forms = {form for own in wrong.values() for form, _ in own}
        keys = {each: self.expected.key(each) for each in cases}
        errors = {
            each: [ulps_off(self.allowed[each], x) for x in {one.result for one in own.values()}]
            for each, own in wrong.items()
        }
        length, place = self.expected.place_of(case, shown[0].length, index)
        failures, ulps = dict[Key, frozenset[tuple[str, int | None]]](), dict[Key, list[int | None]]()
        for each, key in keys.items():  # the results of one list share a key
            failures[key] = failures.get(key, frozenset()).union(wrong[each])
            ulps.setdefault(key, []).extend(errors[each])
        finding = Finding(
            cause=cause,
            kind=kind,
            count=len(cases),
            forms=tuple(form for form in FORMS if form in forms),
            depends_on_form=bool(example.results.keys() - {form for form, _ in wrong[case]}),
            example=example,
            position=placement.form,
            index=place,
            length=length,
            shape=placement.job.result,
            at_end=placement.job.repeat % 2 == 1,
            breach=breach(case, shown[0].result),
            record=Record(
                failures,
                {
                    key: None if None in own else max(filter(None, own), default=0)
                    for key, own in ulps.items()
                },
                first_form=self.observation.form,
            ),
        )
        return Evidence(finding, self.expected, placement, case)

    def _tally(self) -> Indices:
        """Returns each case's state: failed, open, passed, unsupported or unjudged, from 0 to 4."""
        report, expected = self.report, self.expected
        rows = np.array(expected.rows, np.intp)
        failed = np.zeros(len(rows), bool)
        failed[[case for case, _ in self.wrong]] = True
        is_open = np.array([bool(each.open) for each in self.allowed], bool)
        states = {"failed": failed, "open": self.answered & is_open, "passed": self.answered}
        state = np.select([*states.values(), self.unsupported], range(4), 4)
        counts = np.bincount(rows * 5 + state, minlength=len(expected.causes) * 5).reshape(-1, 5).tolist()
        for row, (cause, count) in enumerate(zip(expected.causes, counts, strict=True)):
            tally = Tally(**dict(zip([*states, "unsupported", "unjudged"], count, strict=True)))
            report.rows.setdefault((expected.signature, cause.row), Tally()).add(tally)
            if tally.open:
                case = self.depends.get(row)
                if case is None or state[case] != 1:  # in a sum, only some lists of a row may be open
                    case = self._simplest(np.flatnonzero((rows == row) & (state == 1))[:8].tolist())
                report.open_cells.append(Note(cause, self._example(case)))
            elif row in self.depends and not (
                tally.failed or expected.signature.lists
            ):  # a sum has any order
                report.form_dependent.append(Note(cause, self._example(self.depends[row])))
        for is_absolute, (error, case) in self.worst.items():
            stated = is_absolute or all(span.low is not None for span in self.allowed[case].spans)
            ulps, absolute = (0, error) if is_absolute else (int(error), 0)
            report.accuracy.append(Accuracy(ulps, stated, self._example(case), absolute))
        placements = [x.placement for x in self.observation.seen] + [
            x.placement for x in self.observation.faults
        ]
        ran = {placement.form for placement in placements} if self.answered.any() else set()
        report.ran |= ran
        for form, why in self.observation.declined.items():
            if form not in ran or why.startswith(CUT_SHORT):
                report.declined.setdefault((expected.signature, form), _words(Failure(why)))
        return state


def _distinct(placement: Placement, bits: Bits, chosen: NDArray[np.bool_]) -> Iterator[tuple[int, ...]]:
    """Each case and result among the chosen elements, with its first place and that call's length."""
    if not chosen.any():
        return iter(())
    places = np.flatnonzero(chosen)
    cases, got = placement.cases.ravel()[places], bits.ravel()[places]
    order = np.lexsort((got, cases))
    cases, got, places = cases[order], got[order], places[order]
    new = np.append(True, (cases[1:] != cases[:-1]) | (got[1:] != got[:-1]))
    columns = cases[new], got[new], places[new], placement.lengths_at(places[new])
    return zip(*(column.tolist() for column in columns), strict=True)


def _most_ulps(then: Outcome | None, tolerance: int) -> float:
    """Past this, a result that a row admits has passed by an absolute bound."""
    bounds = [one for one in (alternatives(then) if then else ()) if isinstance(one, Within)]
    if bounds and not any(one.absolute or (one.margin and one.margin.absolute) for one in bounds):
        return inf
    return max((tolerance if one.ulps is None else one.ulps for one in bounds), default=tolerance)


def _odd_place(key: Key) -> int:
    """Where a reduction's shortest run starts."""
    counts = [count for operand in key if not isinstance(operand, int) for _, count in operand]
    return sum(counts[: counts.index(min(counts))]) if counts else 0
