"""Asks a system what it takes, and what it gives."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TypeAlias

from dtypespec.analysis.solve import Inputs
from dtypespec.cases import Selection, cases_for
from dtypespec.commands.check.observe import Observer
from dtypespec.commands.check.suites import expected_of
from dtypespec.commands.probe.questions import ROUNDS, drawn, inputs_by_round, variations
from dtypespec.exact.evaluate import Verdict
from dtypespec.ir.lower import lower, rules_for
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics, Signature
from dtypespec.numerics.allowed import Allowed
from dtypespec.runtimes.base import Crashed, Malformed, Refused
from dtypespec.spec.model import RESULT, AttrValue

Values: TypeAlias = dict[Signature, dict[str, tuple[AttrValue, ...]]]  # those of each attribute

_CHUNK = 16  # signatures that are asked about together, so that each is compiled once
_FRESH_A_ROUND = 4096  # random inputs, shared among an op's signatures
_FRESH_A_CALL = range(8, 129)


@dataclass(eq=False)
class Answer:
    """All that a system did with one input, in every form."""

    call: Rule  # under the default profile
    inputs: Inputs
    default: Verdict
    results: set[int] = field(default_factory=set)
    refused: bool = False
    crashed: bool = False
    verdicts: dict[object, tuple[Verdict, bool]] = field(default_factory=dict)  # kept here by the judges

    @property
    def signature(self) -> Signature:
        return self.call.inputs, self.call.out

    def fits(self, allowed: Allowed) -> bool:
        return all(map(allowed.admits, self.results)) and (
            not self.refused or allowed.refusal or bool(allowed.open)
        )


@dataclass
class Answers:
    """What a system did with one op."""

    values: Values = field(default_factory=dict)  # has every signature that it takes
    first: list[Answer] = field(default_factory=list)
    held_back: list[list[Answer]] = field(default_factory=lambda: [[] for _ in range(ROUNDS)])


class Questioner:
    def __init__(self, default: Semantics, quick: Observer, thorough: Observer) -> None:
        self._default, self._quick, self._thorough = default, quick, thorough
        self.malformed: dict[str, str] = {}  # by op: the first call whose result was no answer at all

    def evidence(self, op: str, selection: Selection) -> Answers:
        found = Answers()
        signatures = selection.signatures(self._default.spec.op(op), self._default.signatures(op))
        share = _FRESH_A_ROUND // max(len(signatures), 1)
        count = min(max(share, _FRESH_A_CALL[0]), _FRESH_A_CALL[-1])
        for start in range(0, len(signatures), _CHUNK):
            calls = self._calls(op, signatures[start : start + _CHUNK], found.values)
            rounds = {call: inputs_by_round(call, count) for call in calls}
            for answer in self._ask(self._thorough, calls, rounds.__getitem__):
                [found.first, *found.held_back][rounds[answer.call][answer.inputs]].append(answer)
        return found

    def follow_up(self, surprises: Iterable[Answer], evidence: Answers) -> list[Answer]:
        """Answers to variations on some inputs. They join those to learn from."""
        wanted = ((one.call, inputs) for one in surprises for inputs in variations(one.call, one.inputs))
        evidence.first += (answers := self._ask_anew(wanted, evidence))
        return answers

    def another_round(self, signatures: Collection[Signature], evidence: Answers) -> list[Answer]:
        """Fresh answers to test on, for signatures that have used theirs up."""
        calls = dict.fromkeys(one.call for one in evidence.first if one.signature in signatures)
        number = len(evidence.held_back) + 1
        wanted = ((call, inputs) for call in calls for inputs in drawn(call, number, _FRESH_A_CALL[-1]))
        evidence.held_back.append(self._ask_anew(wanted, evidence))
        return evidence.held_back[-1]

    def _ask_anew(self, wanted: Iterable[tuple[Rule, Inputs]], evidence: Answers) -> list[Answer]:
        new: dict[Rule, dict[Inputs, None]] = defaultdict(dict)
        for call, inputs in wanted:
            new[call][inputs] = None
        for one in chain(evidence.first, *evidence.held_back) if new else ():
            new.get(one.call, {}).pop(one.inputs, None)
        calls = [call for call in new if new[call]]
        chunks = (calls[start : start + _CHUNK] for start in range(0, len(calls), _CHUNK))
        return [one for chunk in chunks for one in self._ask(self._thorough, chunk, new.__getitem__)]

    def _calls(self, op: str, signatures: Sequence[Signature], values: Values) -> list[Rule]:
        """The calls that the system takes. Fills in `values`."""
        default, calls = self._default, list[Rule]()
        every = [call for signature in signatures for call in _plain_calls(default, op, signature)]
        plain = self._taken(every)
        # A system that lacks an attribute's default value takes only calls that name another.
        # A cast has too many pairs of dtypes to ask each of them that.
        asked = [call for call in every if call in plain or not call.op.chooses_out]
        singles = self._taken(
            lower(default, op, call.inputs, call.out, {**call.attrs, name: value})
            for call in asked
            for name, attribute in call.op.options.items()
            for value in attribute.values
            if value not in attribute.on_request
        )
        for call in (*plain, *singles):
            own = values.setdefault((call.inputs, call.out), dict.fromkeys(call.op.options, ()))
            own.update(
                {name: (*own[name], x) for name, x in call.attrs.items() if x not in own.get(name, [x])}
            )
        for call in (call for call in asked if (call.inputs, call.out) in values):
            own, is_plain = values[call.inputs, call.out], call in plain
            if is_plain:  # one value is then no choice: the attribute is as good as absent
                own.update({name: () for name, taken in own.items() if len(taken) == 1})
            varied = (rule.attrs.items() for rule in rules_for(default, op, call.inputs, call.out))
            kept = (
                tuple((name, value) for name, value in pairs if value in own.get(name, ()))
                for pairs in varied
            )
            settings = (attrs for attrs in dict.fromkeys([(), *kept]) if attrs or is_plain)
            calls += (
                lower(default, op, call.inputs, call.out, {**call.attrs, **dict(attrs)}) for attrs in settings
            )
        return calls

    def _taken(self, calls: Iterable[Rule]) -> list[Rule]:
        answers = self._ask(self._quick, calls, lambda call: [tuple(d.bits_of(1) for d in call.inputs)])
        return [answer.call for answer in answers if answer.results]

    def _ask(
        self, observer: Observer, calls: Iterable[Rule], choose: Callable[[Rule], Iterable[Inputs]]
    ) -> list[Answer]:
        trials, groups = [], list[list[Answer]]()
        for batch in (cases_for(call, choose(call)) for call in calls):
            by_length = defaultdict(list)
            for inputs, allowed, row in batch.cases:
                by_length[len(inputs)].append(Answer(batch.rule, inputs, Verdict(allowed, row)))
            groups += by_length.values()
            trials += [expected.trial() for expected in expected_of(batch)]
        for answers, observation in zip(groups, observer.observe(trials), strict=True):
            for placement, bits in observation.seen:
                pairs = zip(placement.cases.ravel().tolist(), bits.ravel().tolist(), strict=True)
                for case, result in set(pairs):
                    answers[case].results.add(result)
            for _, cases, failure, _ in observation.faults:
                if isinstance(failure, Malformed) and len(cases):
                    call = answers[cases[0]].call
                    self.malformed.setdefault(call.op.name, f"{call}: {failure}")
                for case in cases.tolist():
                    answers[case].refused |= isinstance(failure, Refused)
                    answers[case].crashed |= isinstance(failure, Crashed)
        return [one for one in chain(*groups) if one.results or one.refused or one.crashed]


def _plain_calls(default: Semantics, op: str, signature: Signature) -> list[Rule]:
    """Those that name no attribute: one for each result."""
    results = default.attribute_choices(op, *signature)[RESULT] if default.spec.op(op).results else ()
    return [lower(default, op, *signature, own) for own in [{RESULT: name} for name in results] or [{}]]
