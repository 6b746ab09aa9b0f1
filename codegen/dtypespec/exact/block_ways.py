"""Follows the steps of a block format through one block, exactly, with every result that they allow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import Verdict, describe_call, evaluate_inner, possible_results, preferred
from dtypespec.ir.block_steps import LoweredStep
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken
from dtypespec.numerics.allowed import Allowed, union
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import Row

Value = tuple[Allowed, Row | None]  # a given one has no row
_MAX_WAYS = 1 << 12


def given(dtype: DType, bits: int) -> Value:
    return Allowed(dtype, (bits,)), None


@dataclass(frozen=True, eq=False)
class Way:
    """One choice of each result that a block's elements share."""

    steps: Sequence[LoweredStep]
    name: str  # of an element's own value
    dtype: DType
    shared: Mapping[str, Value]
    only_preferred: bool  # follow what the generated kernel gives, and nothing else
    _known: dict[int, Mapping[str, Value]] = field(default_factory=dict)

    def at(self, bits: int) -> Mapping[str, Value]:
        """Every value, for an element of the block."""
        if bits not in self._known:
            values = {**self.shared, self.name: given(self.dtype, bits)}
            for step in self.steps:
                if not step.is_shared:
                    values[step.name] = self._result(step, values)
            self._known[bits] = values
        return self._known[bits]

    def then(self, step: LoweredStep, elements: Sequence[int]) -> Iterator["Way"]:
        choices: list[Value | None] = [None]
        if step.is_shared:
            is_reduction = step.rule.op.is_reduction
            choices = [
                *_apart(self._reduced(step, elements) if is_reduction else self._result(step, self.shared))
            ]
        for choice in choices:
            shared = {**self.shared, step.name: choice} if choice else self.shared
            yield Way((*self.steps, step), self.name, self.dtype, shared, self.only_preferred)

    def _result(self, step: LoweredStep, values: Mapping[str, Value]) -> Value:
        pairs = zip(step.inputs, step.rule.inputs, strict=True)
        inputs = tuple([values[x] if isinstance(x, str) else given(dtype, x) for x, dtype in pairs])
        return _applied(step.rule, inputs, self.only_preferred)

    def _reduced(self, step: LoweredStep, elements: Sequence[int]) -> Value:
        """Two at a time, since the evaluator tries every pair of a reduction's elements."""
        rule, source = step.rule, str(step.inputs[0])
        if not step.pick:
            first, *rest = (self.at(bits)[source] for bits in dict.fromkeys(elements))
            for value in rest or [first]:
                first = _applied(rule, (first, value), self.only_preferred)
            return first
        leaders, index = elements[:1], None
        for bits in elements[1:] or elements:
            ahead = []
            for pair in ((leader, bits) for leader in leaders):
                index = _applied(rule, tuple(self.at(x)[source] for x in pair), self.only_preferred)
                if index[0].open or index[0].refusal:
                    return Allowed(step.dtype, refusal=index[0].refusal, open=index[0].open), index[1]
                ahead += [pair[place] for place in index[0].values]
            leaders = list(dict.fromkeys(ahead))
        return union(self.at(bits)[step.pick][0] for bits in leaders), index and index[1]


def ways_of(start: Way, steps: Sequence[LoweredStep], elements: Sequence[int]) -> list[Way]:
    """`elements` are in order, and a run of equal ones may be given once. The first way is the usual one."""
    ways = [start]
    for step in steps:
        ways = [later for way in ways for later in way.then(step, elements)]
        if len(ways) > _MAX_WAYS:
            raise UsageError(
                f"by the step {step.name}, the profile allows over {_MAX_WAYS} results for a block"
            )
    return ways


def verdict_of(value: Value) -> Verdict:
    allowed, row = value
    assert row is not None
    return Verdict(allowed, row)


def _apart(value: Value) -> list[Value]:
    """Each number alone. NaNs stay together, or each step would double them."""
    allowed, row = value
    numbers = possible_results(allowed._replace(nan=None))
    if numbers is None:
        return [value]
    rest = [Allowed(allowed.dtype, nan=allowed.nan)] * bool(allowed.nan)
    rest += [Allowed(allowed.dtype, refusal=True)] * allowed.refusal
    return [(one, row) for one in (*(Allowed(allowed.dtype, (bits,)) for bits in numbers), *rest)]


@lru_cache(maxsize=1 << 16)
def _applied(rule: Rule, inputs: tuple[Value, ...], only_preferred: bool) -> Value:
    choices, refusal = [], Allowed(rule.out, refusal=any(allowed.refusal for allowed, _ in inputs))
    for allowed, row in inputs:
        found = possible_results(allowed)
        if not found:  # anything may follow from what has no bound, and nothing from a refusal
            return refusal if found == [] else Allowed(rule.out, open=allowed.open or "unspecified"), row
        choices.append(found)
    verdicts = [evaluate_inner(rule, each) for each in product(*choices)]
    allowed, row = verdicts[0]
    if only_preferred:
        bits, each = allowed.first, [found[0] for found in choices]
        if (bits := bits if allowed == Allowed(rule.out, (bits or 0,)) else preferred(rule, each)) is None:
            raise NotTaken(f"{rule.semantics.name} refuses {describe_call(rule, each)}")
        return Allowed(rule.out, (bits,)), row
    if len(verdicts) > 1 or refusal.refusal:
        allowed = union([*(verdict.allowed for verdict in verdicts), refusal])
    return allowed, next(each.row for each in verdicts if each.allowed.open == allowed.open)
