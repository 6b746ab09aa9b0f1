"""Learns one sum: a unit where one explains it, and otherwise its working dtype and its rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from dtypespec.cases import Selection
from dtypespec.cases.sums.batches import SumCase, sum_cases
from dtypespec.cases.sums.inputs import SumInputs, list_length
from dtypespec.commands.check.suites import sum_expected
from dtypespec.commands.check.sum_observe import SumObserver
from dtypespec.commands.check.worker import Worker
from dtypespec.commands.probe.black_box import BlackBox
from dtypespec.commands.probe.guards import one_or_list
from dtypespec.commands.probe.orders import Written
from dtypespec.commands.probe.units import UnitLearner
from dtypespec.exact.sums import Lane
from dtypespec.exact.typed_lists import shortened, show_inputs
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Sum
from dtypespec.ir.semantics import Semantics
from dtypespec.ir.sums import unit_factors
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.literals import show
from dtypespec.runtimes.base import Crashed, Malformed, Refused
from dtypespec.spec.drafts import DRAFT, Drafts
from dtypespec.spec.model import OUT, Row
from dtypespec.spec.outcomes import Rounded

_FIXED = ("nan", "inf", "-inf", "0", "-0", "1", "max", "min", "error")


class _Answer(NamedTuple):
    case: SumCase
    results: set[int | None]  # None is a refusal


@dataclass
class LearnedSum:
    rules: list[Sum] = field(default_factory=list)  # the calls that the system takes
    clauses: dict[str, list[Written]] = field(default_factory=lambda: defaultdict(list))  # by key, or by row
    units: list[Written] = field(default_factory=list)
    unexplained: list[str] = field(default_factory=list)
    unconfirmed: list[str] = field(default_factory=list)
    bugs: list[str] = field(default_factory=list)
    learned_from: int = 0
    confirmed_on: int = 0

    def entry(self, accumulator: str) -> Written:
        """`accumulator` is the name that the profile gives to the units."""
        clauses = dict(self.clauses)
        if self.units:
            clauses["accumulator"] = [*clauses.get("accumulator", ()), {"name": accumulator}]
        guards = [{**guard["dtypes"], OUT: guard[OUT]} for guard in map(_guard, self.rules)]
        return {"dtypes": one_or_list(guards)} | _entry(clauses)


def _entry(clauses: dict[str, list[Written]]) -> Written:
    rows = {key: one_or_list(own) for key, own in clauses.items() if "." in key}
    others = {key: one_or_list(own) for key, own in clauses.items() if "." not in key}
    return others | ({"rows": rows} if rows else {})


def _guard(rule: Sum) -> Written:
    return {"dtypes": {x: rule.dtypes[x].name for x in rule.op.inputs[: rule.told_by]}, OUT: rule.out.name}


class SumLearner:
    def __init__(self, drafts: Drafts, worker: Worker, forms: Sequence[str]) -> None:
        self._drafts, self._worker, self._observer = drafts, worker, SumObserver(worker, forms)

    def learn(self, op: str, selection: Selection) -> LearnedSum:
        default, found = Semantics(self._drafts.spec), LearnedSum()
        for signature in selection.signatures(default.spec.op(op), default.signatures(op)):
            rule = lower(default, op, *signature)
            assert isinstance(rule, Sum)
            if any(answer.results - {None} for answer in self._ask(rule, SumInputs(rule).plain(), found)):
                found.rules.append(rule)
                self._learn_call(rule, found)
        return found

    def _ask(self, rule: Sum, keys: Sequence[Any], found: LearnedSum) -> list[_Answer]:
        cases = list(sum_cases(rule, keys, few=True))
        (observation,), answers = (
            self._observer.observe([sum_expected(rule, cases)]),
            [_Answer(x, set()) for x in cases],
        )
        for placement, bits in observation.seen:
            for case, result in set(
                zip(placement.cases.ravel().tolist(), bits.ravel().tolist(), strict=True)
            ):
                answers[case].results.add(result)
        for _, failed, failure, _ in observation.faults:
            if isinstance(failure, Crashed):
                found.bugs.append(f"{_call(rule, cases[failed[0]])}: a crash")
            if isinstance(failure, Malformed) and self._worker.system.offers and not found.bugs:
                found.bugs.append(f"{_call(rule, cases[failed[0]])}: {failure}")
            for case in failed.tolist() if isinstance(failure, Refused) else ():
                answers[case].results.add(None)
        return [answer for answer in answers if answer.results]

    def _learn_call(self, rule: Sum, found: LearnedSum) -> None:
        inputs = SumInputs(rule)
        answers = self._ask(rule, [*inputs.body(), *inputs.landmarks()], found)
        has_misses = not all(_fits(answer, answer.case.allowed) for answer in answers)
        found.learned_from += len(answers)
        if unit_factors(rule) and (rule.out.is_float or has_misses) and self._learn_unit(rule, found):
            self._learn_rows(rule, [x for x in answers if not list_length(x.case.inputs)], {}, found)
            return
        settings = min(
            self._settings(rule) if has_misses else [{}], key=lambda x: len(self._misses(rule, x, answers))
        )
        settings = self._learn_rows(rule, answers, settings, found)
        known = {answer.case.inputs for answer in answers}
        fresh = self._ask(rule, [key for key in SumInputs(rule, "fresh").body() if key not in known], found)
        found.confirmed_on += len(fresh)
        found.unconfirmed += _line(rule, rule.op.name, [x for x, _ in self._misses(rule, settings, fresh)])

    def _learn_unit(self, rule: Sum, found: LearnedSum) -> bool:
        box = BlackBox(self._worker, rule)
        learned = UnitLearner(self._drafts, box).learn()
        if learned is None:
            found.unexplained.append(f"{rule}: no accumulator gives these results, so the profile names none")
            return False
        found.learned_from += box.asked - learned.confirmed_on
        found.confirmed_on += learned.confirmed_on
        if learned.written:
            found.units.append(learned.written)
        else:
            accumulators = self._drafts.spec.accumulators.values()
            exact = [_guard(rule) | {"name": one.name} for one in accumulators if not one.units]
            found.clauses["accumulator"] += exact[:1]
        if lengths := learned.unexplained:
            listed = ", ".join(map(str, lengths[:8])) + ", ..." * (len(lengths) > 8)
            found.unexplained.append(f"{rule}: the order at the lengths {listed}, which the entry leaves out")
        return True

    def _settings(self, rule: Sum) -> Iterator[dict[str, list[Written]]]:
        """Mildest first."""
        floats = [
            dtype for dtype in dict.fromkeys((rule.out, *rule.inputs)) if dtype.is_float and dtype.has_inf
        ]
        narrower = [{"dtype": x.name} for x in floats if rule.works_in and not x.includes(rule.works_in)]
        for works_in, flush in product([None, *narrower], (None, {"inputs": "float", "result": "float"})):
            said = {"works_in": works_in, "flush_subnormals": flush}
            yield {key: [_guard(rule) | own] for key, own in said.items() if own}

    def _misses(
        self, rule: Sum, clauses: dict[str, list[Written]], answers: Sequence[_Answer]
    ) -> list[tuple[_Answer, Row]]:
        if not clauses:
            return [(x, x.case.row) for x in answers if not _fits(x, x.case.allowed)]
        spec = self._drafts.with_profile({rule.op.name: _entry(clauses)})
        own = lower(Semantics(spec, DRAFT), rule.op.name, rule.inputs, rule.out)
        assert isinstance(own, Sum)
        verdicts = (Lane(own, x.case.inputs).judgement(x.case.at or 0).verdict for x in answers)
        return [
            (x, row) for x, (allowed, row) in zip(answers, verdicts, strict=True) if not _fits(x, allowed)
        ]

    def _learn_rows(
        self, rule: Sum, answers: Sequence[_Answer], settings: dict[str, list[Written]], found: LearnedSum
    ) -> dict[str, list[Written]]:
        """A row gets a few fixed results, or else is left open."""
        clauses = dict(settings)
        for row in dict.fromkeys(row.id for _, row in self._misses(rule, settings, answers)):
            own = [answer for answer in answers if answer.case.row.id == row]
            words = {_word(rule, bits) for answer in own for bits in answer.results}
            if words <= set(_FIXED) and len(words) <= 2 and not isinstance(own[0].case.row.then, Rounded):
                options = sorted(words, key=_FIXED.index)
                clauses[row] = [_guard(rule) | {"then": {"one_of": options} if options[1:] else options[0]}]
            else:
                clauses[row] = [_guard(rule) | {"then": "unspecified", "why": "No rule fits."}]
                found.unexplained += _line(
                    rule, f"{rule.op.name} {row}", [x for x, _ in self._misses(rule, settings, own)]
                )
        for key, own_clauses in clauses.items():
            found.clauses[key] += own_clauses
        return clauses


def _fits(answer: _Answer, allowed: Allowed) -> bool:
    may_refuse = allowed.refusal or bool(allowed.open)
    return all(may_refuse if bits is None else allowed.admits(bits) for bits in answer.results)


def _word(rule: Sum, bits: int | None) -> str:
    if bits is None:
        return "error"
    datum = rule.out.decode(bits)
    limit = {rule.out.max: "max", rule.out.min: "min"}.get(datum.value) if datum.value else None
    return "nan" if datum.is_nan else limit or show(rule.out, bits)


def _call(rule: Sum, case: SumCase) -> str:
    return f"{rule} on {', '.join(map(shortened, show_inputs(rule, case.inputs)))}"


def _line(rule: Sum, place: str, answers: Sequence[_Answer]) -> list[str]:
    if not answers:
        return []
    first = min(answers, key=lambda answer: list_length(answer.case.inputs))
    results = " or ".join(sorted(_word(rule, bits) for bits in first.results))
    return [f"{place}: {len(answers)}, such as {_call(rule, first.case)}: {results}"]
