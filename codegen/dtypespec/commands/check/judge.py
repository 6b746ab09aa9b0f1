"""Compares what a system did with what each case allows, and adds the verdicts to a report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtypespec.commands.check.findings import (
    Accuracy,
    Cause,
    Example,
    Finding,
    Kind,
    Note,
    Report,
    Signature,
    Tally,
)
from dtypespec.commands.check.forms import FORMS, Inputs, Placement
from dtypespec.commands.check.observe import Observation, Trial
from dtypespec.commands.check.worker import Hung
from dtypespec.numerics.allowed import Allowed, ulps_between
from dtypespec.numerics.literals import show
from dtypespec.runtimes.base import Crashed, Failure, Malformed, Refused, Rejected, Unsupported
from dtypespec.words import one_line

_CANDIDATES = 48  # how many failing cases are weighed for the simplest
_KINDS: dict[type[Failure], Kind] = {
    Refused: "refusal",
    Hung: "hang",  # before Crashed, which it is too
    Crashed: "crash",
    Malformed: "malformed",
}
_GRAVITY: tuple[Kind, ...] = ("crash", "hang", "malformed", "mismatch", "refusal")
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

    def trial(self) -> Trial:
        may_refuse = np.array([each.refusal for each in self.allowed], bool)
        may_crash = np.array([each.open == "undefined" for each in self.allowed], bool)
        return Trial(self.inputs, np.array(self.rows, np.intp), may_refuse, may_crash)


class Evidence(NamedTuple):
    """A finding, with the job that shows it."""

    finding: Finding
    placement: Placement
    case: int


class _Wrong(NamedTuple):
    placement: Placement
    result: int | str


def judge(expected: Expected, observation: Observation, report: Report) -> list[Evidence]:
    """Add the counts and notes for one signature to the report, and return its findings."""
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
        self.answered, self.unsupported = np.zeros(count, bool), np.zeros(count, bool)
        self.first = np.zeros(count, np.uint64)  # each case's result in the form that ran first
        self.others: dict[int, dict[str, int | str]] = {}  # its results that are not that one
        self.wrong: dict[int, dict[tuple[Kind, str], _Wrong]] = {}
        self.worst: tuple[int, int] | None = None  # ULPs, and the case
        self.depends: dict[int, int] = {}  # row -> a case whose allowed result depends on the form

    def run(self) -> list[Evidence]:
        self._read_results()
        self._read_faults()
        evidence = self._findings()
        self._tally()
        return evidence

    def _read_results(self) -> None:
        seen = self.observation.seen
        for placement, bits in seen:
            if placement.form == self.observation.form:
                self.first[placement.cases] = bits
                self.answered[placement.cases] = True
        first, bad = self.first.tolist(), np.zeros(len(self.allowed), bool)
        for case in np.flatnonzero(self.answered).tolist():
            if first[case] not in self.allowed[case].values:
                bad[case] = not self._admits(case, first[case])
        for placement, bits in seen:
            cases = placement.cases
            # Most results repeat the first, and so does their verdict.
            doubtful = (cases >= 0) & ((bits != self.first[cases]) | bad[cases])
            for case, got in dict.fromkeys(
                zip(cases[doubtful].tolist(), bits[doubtful].tolist(), strict=True)
            ):
                repeats = got == first[case]
                if repeats or not self._admits(case, got):
                    self._blame(case, "mismatch", placement, got)
                elif not (self._is_nan(got) and self._is_nan(first[case])):
                    self.depends.setdefault(self.expected.rows[case], case)
                if not repeats:
                    self.others.setdefault(case, {})[placement.form] = got

    def _is_nan(self, bits: int) -> bool:
        return self.out.is_valid(bits) and self.out.decode(bits).is_nan

    def _admits(self, case: int, bits: int) -> bool:
        allowed = self.allowed[case]
        if allowed.spans and bits not in allowed.values:
            if any(bits == span.best for span in allowed.spans):
                self.worst = self.worst or (0, case)
                return True
            if self.out.is_valid(bits) and self.out.decode(bits).kind == "finite":
                ulps = min(ulps_between(self.out, span.best, bits) for span in allowed.spans)
                if not self.worst or ulps > self.worst[0]:
                    self.worst = ulps, case
        return allowed.admits(bits, self.report.tolerance)

    def _blame(self, case: int, kind: Kind, placement: Placement, result: int | str) -> None:
        self.wrong.setdefault(case, {}).setdefault((kind, placement.form), _Wrong(placement, result))

    def _read_faults(self) -> None:
        for placement, cases, failure in self.observation.faults:
            words, kind = _words(failure), kind_of(failure)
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
                excused = allowed.open == "undefined" or (
                    kind == "refusal" and (allowed.refusal or allowed.open)
                )
                if kind and not excused:
                    self._blame(case, kind, placement, words)

    def _example(self, case: int) -> Example:
        results: dict[str, int | str] = {}
        for placement, _ in self.observation.seen:
            if placement.form not in results and (placement.cases == case).any():
                results[placement.form] = int(self.first[case])
        results |= self.others.get(case, {})
        results |= {form: wrong.result for (_, form), wrong in self.wrong.get(case, {}).items()}
        operands = (column[case].tolist() for column in self.expected.inputs.columns)
        inputs = tuple(tuple(each) if isinstance(each, list) else each for each in operands)
        ordered = {form: results[form] for form in FORMS if form in results}
        return Example(
            self.expected.case_id(case), self.expected.signature, inputs, self.allowed[case], ordered
        )

    def _simplest(self, cases: Sequence[int]) -> int:
        inputs = self.expected.inputs
        pairs = list(zip(inputs.dtypes, inputs.columns, strict=True))

        def length(case: int) -> int:
            return sum(
                len(show(dtype, bits)) for dtype, column in pairs for bits in column[case].ravel().tolist()
            )

        return min(cases[:: len(cases) // _CANDIDATES + 1], key=length)

    def _findings(self) -> list[Evidence]:
        groups: dict[tuple[int, Kind], list[int]] = {}
        for case, faults in sorted(self.wrong.items()):
            # A case counts once, under the gravest way in which it fails.
            kinds = {kind for kind, _ in faults}
            kind = next(each for each in _GRAVITY if each in kinds)
            groups.setdefault((self.expected.rows[case], kind), []).append(case)
        return [self._finding(row, kind, cases) for (row, kind), cases in groups.items()]

    def _finding(self, row: int, kind: Kind, cases: list[int]) -> Evidence:
        case = self._simplest(cases)
        faults, example = self.wrong[case], self._example(case)
        position = next(form for form in ("alone", *FORMS) if (kind, form) in faults)
        placement, result = faults[kind, position]
        shown = placement.cases == case
        if kind == "mismatch":
            shown &= next(bits for each, bits in self.observation.seen if each is placement) == result
        call, index = np.argwhere(shown)[0].tolist()
        forms = {form for each in cases for found, form in self.wrong[each] if found == kind}
        finding = Finding(
            cause=self.expected.causes[row],
            kind=kind,
            count=len(cases),
            forms=tuple(form for form in FORMS if form in forms),
            depends_on_form=bool(example.results.keys() - {form for _, form in faults}),
            example=example,
            position=position,
            index=index,
            length=placement.cases.shape[1],
        )
        return Evidence(
            finding, Placement(position, placement.call(call), placement.cases[call : call + 1]), case
        )

    def _tally(self) -> None:
        report, expected = self.report, self.expected
        rows = np.array(expected.rows, np.intp)
        failed = np.zeros(len(rows), bool)
        failed[list(self.wrong)] = True
        is_open = np.array([bool(each.open) for each in self.allowed], bool)
        states = {"failed": failed, "open": self.answered & is_open, "passed": self.answered}
        state = np.select([*states.values(), self.unsupported], range(4), 4)
        counts = np.bincount(rows * 5 + state, minlength=len(expected.causes) * 5).reshape(-1, 5).tolist()
        for row, (cause, count) in enumerate(zip(expected.causes, counts, strict=True)):
            tally = Tally(**dict(zip([*states, "unsupported", "unjudged"], count, strict=True)))
            report.rows.setdefault((expected.signature, cause.row), Tally()).add(tally)
            if tally.open:
                case = self.depends.get(row)
                if case is None:
                    case = self._simplest(np.flatnonzero((rows == row) & (state == 1))[:8].tolist())
                report.open_cells.append(Note(cause, self._example(case)))
            elif row in self.depends and not tally.failed:
                report.form_dependent.append(Note(cause, self._example(self.depends[row])))
        if self.worst:
            ulps, case = self.worst
            stated = self.allowed[case].spans[0].low is not None
            report.accuracy.append(Accuracy(ulps, stated, self._example(case)))
