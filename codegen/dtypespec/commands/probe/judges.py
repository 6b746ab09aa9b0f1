"""A profile's verdicts on answers, each worked out once."""

from functools import lru_cache

from dtypespec.commands.probe.answers import Answer
from dtypespec.exact.evaluate import Verdict, evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.allowed import Allowed


class Judge:
    def __init__(self, semantics: Semantics | None = None) -> None:
        """With no semantics, the judge is the default profile, whose verdict each answer carries."""
        self._semantics = semantics
        self._rules: dict[Rule, Rule] = {}

    def rule(self, answer: Answer) -> Rule:
        call = answer.call
        if self._semantics and call not in self._rules:
            self._rules[call] = lower(self._semantics, call.op.name, call.inputs, call.out, call.attrs)
        return self._rules.get(call, call)

    def verdict(self, answer: Answer) -> Verdict:
        return self._judged(answer)[0]

    def allowed(self, answer: Answer) -> Allowed:
        return self._judged(answer)[0].allowed

    def explains(self, answer: Answer) -> bool:
        return self._judged(answer)[1]

    def _judged(self, answer: Answer) -> tuple[Verdict, bool]:
        rule = self.rule(answer)
        if (key := _essence(rule)) not in answer.verdicts:
            verdict = answer.default if key is _essence(answer.call) else evaluate(rule, answer.inputs)
            answer.verdicts[key] = verdict, answer.fits(verdict.allowed)
        return answer.verdicts[key]


@lru_cache(maxsize=1 << 13)
def _essence(rule: Rule) -> object:
    """One object for the rules that evaluate alike. Most drafts leave most calls as they were."""
    steps = tuple((step.name, step.inputs) for step in rule.steps), *map(_essence, rule.inner)
    numbers = rule.inputs, rule.out, rule.thresholds, rule.rounding, rule.flush_inputs, rule.flush_result
    return _token(numbers, rule.rows, rule.value, steps, *rule.constants.items())


@lru_cache(maxsize=1 << 13)
def _token(*_: object) -> object:
    return object()


def is_bug(answer: Answer, standard: Judge | None) -> bool:
    """It crashed, or it breaks the system's standard. A bound that is not stated cannot be broken."""
    if answer.crashed or standard is None:
        return answer.crashed
    try:
        return not (standard.explains(answer) or standard.allowed(answer).spans)
    except NotTaken:
        return False
