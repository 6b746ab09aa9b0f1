"""Asks a system what it takes, and what it gives."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from ...cases import cases_for
from ...cases.depths import full_inputs, random_bits
from ...conform.observe import Observer
from ...conform.suites import expected_of
from ...numerics.allowed import Allowed
from ...rules import NotTaken, Rule, Semantics, evaluate
from ...rules.semantics import Signature
from ...rules.witness import Inputs
from ...runtimes.base import Crashed, Refused
from ...spec.model import AttrValue

_CHUNK = 96  # calls that go through the worker together


@dataclass(eq=False)
class Answer:
    """All that a system did with one input, in every form."""

    call: Rule  # under the default profile
    inputs: Inputs
    results: set[int] = field(default_factory=set)
    refused: bool = False
    crashed: bool = False
    is_bug: bool = False  # it crashed, or it breaks the system's standard: no rule should explain it

    @property
    def signature(self) -> Signature:
        return self.call.inputs, self.call.out

    def fits(self, allowed: Allowed) -> bool:
        return all(map(allowed.admits, self.results)) and (
            not self.refused or allowed.refusal or bool(allowed.open)
        )


@dataclass
class Support:
    """The calls of one op that a system takes."""

    calls: list[Rule] = field(default_factory=list)
    values: dict[Signature, dict[str, tuple[AttrValue, ...]]] = field(default_factory=dict)  # of attributes


class Questioner:
    def __init__(
        self, default: Semantics, standard: Semantics | None, quick: Observer, thorough: Observer
    ) -> None:
        self._default, self._standard = default, standard
        self._quick, self._thorough = quick, thorough

    def support(self, op: str) -> Support:
        default, found = self._default, Support()
        plain = self._taken(default.rule(op, *signature) for signature in default.signatures(op))
        singles = self._taken(
            default.rule(op, call.inputs, call.out, {name: value})
            for call in plain
            for name, attribute in call.op.attributes.items()
            for value in attribute.values
        )
        for call in plain:
            found.values[call.inputs, call.out] = dict.fromkeys(call.op.attributes, ())
        for call in singles:
            for name, value in call.attrs.items():
                found.values[call.inputs, call.out][name] += (value,)
        for call in plain:
            values = found.values[call.inputs, call.out]
            # One value is no choice: the attribute is as good as absent.
            values.update({name: () for name, own in values.items() if len(own) == 1})
            varied = (rule.attrs.items() for rule in default.rules_for(op, call.inputs, call.out))
            kept = (
                tuple((name, value) for name, value in pairs if value in values[name]) for pairs in varied
            )
            found.calls += (
                default.rule(op, call.inputs, call.out, dict(own)) for own in dict.fromkeys([(), *kept])
            )
        return found

    def ask(self, calls: Sequence[Rule], choose: Callable[[Rule], Iterable[Inputs]]) -> list[Answer]:
        answers = self._ask(self._thorough, calls, choose)
        for answer in answers:
            answer.is_bug = answer.crashed or self._breaks_standard(answer)
        return answers

    def _taken(self, calls: Iterable[Rule]) -> list[Rule]:
        answers = self._ask(self._quick, list(calls), lambda call: [tuple(d.bits_of(1) for d in call.inputs)])
        return [answer.call for answer in answers if answer.results]

    def _ask(
        self, observer: Observer, calls: Sequence[Rule], choose: Callable[[Rule], Iterable[Inputs]]
    ) -> list[Answer]:
        found: list[Answer] = []
        for start in range(0, len(calls), _CHUNK):
            trials, groups = [], list[list[Answer]]()
            for batch in (cases_for(call, choose(call)) for call in calls[start : start + _CHUNK]):
                by_length = defaultdict(list)
                for case in batch.cases:
                    by_length[len(case.inputs)].append(Answer(batch.rule, case.inputs))
                groups += by_length.values()
                trials += (expected.trial() for expected in expected_of(batch))
            for answers, observation in zip(groups, observer.observe(trials), strict=True):
                for placement, bits in observation.seen:
                    for case, result in set(
                        zip(placement.cases.ravel().tolist(), bits.ravel().tolist(), strict=True)
                    ):
                        if case >= 0:
                            answers[case].results.add(result)
                for _, cases, failure in observation.faults:
                    for case in cases.tolist():
                        answers[case].refused |= isinstance(failure, Refused)
                        answers[case].crashed |= isinstance(failure, Crashed)
            found += (one for one in chain(*groups) if one.results or one.refused or one.crashed)
        return found

    def _breaks_standard(self, answer: Answer) -> bool:
        """A bound that the standard does not state cannot be broken."""
        call = answer.call
        try:
            rule = self._standard and _same_call(self._standard, call)
        except NotTaken:
            return False
        allowed = rule and evaluate(rule, answer.inputs).allowed
        return bool(allowed and not allowed.spans and not answer.fits(allowed))


def _same_call(semantics: Semantics, call: Rule) -> Rule:
    return semantics.rule(call.op.name, call.inputs, call.out, call.attrs)


class Judge:
    """A profile's verdict on answers."""

    def __init__(self, semantics: Semantics) -> None:
        self._semantics, self._rules = semantics, dict[Rule, Rule]()

    def rule(self, answer: Answer) -> Rule:
        if answer.call not in self._rules:
            self._rules[answer.call] = _same_call(self._semantics, answer.call)
        return self._rules[answer.call]

    def allowed(self, answer: Answer) -> Allowed:
        return evaluate(self.rule(answer), answer.inputs).allowed

    def explains(self, answer: Answer) -> bool:
        return answer.fits(self.allowed(answer))


def first_inputs(call: Rule) -> list[Inputs]:
    return [*full_inputs(call), *random_inputs(call, seed=0, count=16)]


def random_inputs(call: Rule, seed: int, count: int) -> list[Inputs]:
    seeded = random.Random(f"{call} {seed}")
    sizes = (seeded.randint(1, 5) for _ in range(count))
    return [tuple(random_bits(seeded, dtype) for dtype in call.element_dtypes(size)) for size in sizes]
