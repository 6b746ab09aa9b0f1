"""A profile's verdicts on answers, each worked out once."""

from ...numerics.allowed import Allowed
from ...rules import NotTaken, Rule, Semantics, evaluate
from ...rules.evaluate import Verdict
from .answers import Answer


class Judge:
    def __init__(self, semantics: Semantics | None = None) -> None:
        """With no semantics, the judge is the default profile, whose verdict each answer carries."""
        self._semantics = semantics
        self._rules: dict[Rule, Rule] = {}
        self._verdicts: dict[Answer, tuple[Verdict, bool]] = {}

    def rule(self, answer: Answer) -> Rule:
        call = answer.call
        if self._semantics and call not in self._rules:
            self._rules[call] = self._semantics.rule(call.op.name, call.inputs, call.out, call.attrs)
        return self._rules.get(call, call)

    def verdict(self, answer: Answer) -> Verdict:
        return self._judged(answer)[0]

    def allowed(self, answer: Answer) -> Allowed:
        return self._judged(answer)[0].allowed

    def explains(self, answer: Answer) -> bool:
        return self._judged(answer)[1]

    def _judged(self, answer: Answer) -> tuple[Verdict, bool]:
        if answer not in self._verdicts:
            verdict = evaluate(self.rule(answer), answer.inputs) if self._semantics else answer.default
            self._verdicts[answer] = verdict, answer.fits(verdict.allowed)
        return self._verdicts[answer]


def is_bug(answer: Answer, standard: Judge | None) -> bool:
    """It crashed, or it breaks the system's standard. A bound that is not stated cannot be broken."""
    if answer.crashed or standard is None:
        return answer.crashed
    try:
        return not (standard.explains(answer) or standard.allowed(answer).spans)
    except NotTaken:
        return False
