"""Says what a call gives, and which row says so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import evaluate, locate, preferred, step_results
from dtypespec.exact.known_bugs import in_words, known_bugs, recorded
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.classes import INPUT_CLASSES, classify
from dtypespec.numerics.dtype import DType, Rational, floor_log2
from dtypespec.numerics.literals import parse_value, show, show_bits, show_number
from dtypespec.numerics.rationals import REACH
from dtypespec.numerics.rounding import UNDERFLOW
from dtypespec.spec.deviations import Deviation
from dtypespec.spec.model import Row, Source
from dtypespec.spec.outcomes import describe
from dtypespec.words import one_line


@dataclass(frozen=True)
class Explanation:
    rule: Rule
    inputs: tuple[int, ...]
    allowed: Allowed
    result: int | None  # the bits that the generated kernel gives; None if it refuses
    row: Row
    source: Source | None
    exact: str | None  # the table's `value`, before rounding
    steps: tuple["Explanation", ...]
    value_flushed: bool
    promoted: tuple[str, ...] = ()  # in words, each input that was converted first
    other_results: tuple["Explanation", ...] = ()  # of an op with several; this one is of the first

    @property
    def known_bugs(self) -> list[Deviation]:
        """Of the profile's system. With one of these, the system may not give the result."""
        return known_bugs(self.rule, self.inputs, self.row)

    @property
    def parts(self) -> tuple["Explanation", ...]:
        """One for each result."""
        return (self, *self.other_results)

    def input_lines(self) -> list[str]:
        return [f"  {name} = {value}" for name, value in self._input_facts()]

    def to_json(self) -> dict[str, object]:
        rule, out = self.rule, self.rule.out
        return {
            "profile": rule.semantics.name,
            "op": rule.op.name,
            "attrs": {name: value for name, value in rule.settings.items() if value is not None},
            "from": [dtype.name for dtype in rule.inputs],
            "to": out.name,
            "inputs": self._hex_inputs(),
            "promoted": list(self.promoted),
            "exact": self.exact,
            "allowed": self.allowed.describe(),
            "result": None if self.result is None else show(out, self.result),
            "bits": None if self.result is None else out.hex(self.result),
            "row": rule.row_label(self.row),
            "location": str(self.row.at),
            "why": self.row.why or None,
            "source": self.source
            and {"id": self.source.id, "title": self.source.title, "url": self.source.url},
            "known_bugs": [{"reason": x.reason, "forms": list(x.forms), "at": x.at} for x in self.known_bugs],
            "steps": [step.to_json() for step in self.steps],
            **({"other_results": [x.to_json() for x in self.other_results]} if self.other_results else {}),
        }

    def _hex_inputs(self) -> list[str]:
        return list(map(DType.hex, self.rule.element_dtypes(len(self.inputs)), self.inputs))

    def __str__(self) -> str:
        return "\n".join(
            [
                f"{self.rule}, profile {self.rule.semantics.name}",
                *self._lines(),
                *map(str, self.other_results),
            ]
        )

    def _lines(self) -> Iterator[str]:
        facts = list(self._facts())
        width = max(len(label) for label, _ in facts)
        return (f"  {label:<{width}}  {text}" for label, text in facts)

    def _input_facts(self) -> Iterator[tuple[str, str]]:
        op, dtypes = self.rule.op, self.rule.element_dtypes(len(self.inputs))
        values = list(map(show_bits, dtypes, self.inputs))
        return zip(op.inputs, [f"[{', '.join(values)}]"] if op.is_reduction else values, strict=True)

    def _bug_facts(self) -> Iterator[tuple[str, str]]:
        for bug in self.known_bugs:
            words = one_line(f"{in_words(bug)} {recorded(bug, self.rule, self.inputs)}")
            yield "known bug", f"{words} ({bug.at})"

    def _facts(self) -> Iterator[tuple[str, str]]:
        rule, row, out = self.rule, self.row, self.rule.out
        dtypes = rule.element_dtypes(len(self.inputs))
        yield from (("promoted", note) for note in self.promoted)
        yield from self._input_facts()
        for dtype, bits in dict.fromkeys(zip(dtypes, self.inputs, strict=True)):
            if dtype in rule.flush_inputs and classify(dtype, bits)[1] & INPUT_CLASSES["subnormal"]:
                yield "flushed", f"the input {show_bits(dtype, bits)} is subnormal, and counts as zero"
        for bound, step in zip(rule.steps, self.steps, strict=False):
            yield "step", f"{bound.name} = {step.allowed.describe()}, by {step.row.op}.{step.row.id}"
        if self.exact and rule.value:
            yield "value", f"{rule.value.text} = {self.exact}, rounding {rule.rounding}"
        if self.value_flushed:
            yield "flushed", "the value is below the smallest normal number"
        yield "result", self.allowed.describe()
        if self.result is not None and self.allowed.values != (self.result,):
            yield "kernel", show_bits(out, self.result)
        yield from self._bug_facts()
        yield "row", f"{rule.row_label(row)}: {describe(row.then)}"
        yield from self._citation()

    def _citation(self) -> Iterator[tuple[str, str]]:
        yield "at", str(self.row.at)
        if self.row.why:
            yield "why", self.row.why
        if self.source:
            yield "source", " ".join(filter(None, (self.source.title, self.source.url)))


def show_exact(value: Rational) -> str:
    """Far beyond every format, the evaluator knows only the sign and the side."""
    if not value or abs(floor_log2(abs(value))) < REACH:
        return show_number(value)
    size = f"at least 2^{REACH}" if abs(value) > 1 else f"at most 2^-{REACH}"
    return f"a {'negative' if value < 0 else 'positive'} number of magnitude {size}"


def parse_inputs(rule: Rule, texts: Sequence[str]) -> tuple[int, ...]:
    dtypes = rule.element_dtypes(len(texts))
    if len(dtypes) != len(texts):
        raise UsageError(
            f"{rule.op.name} takes {len(dtypes)} value(s) ({', '.join(rule.op.inputs)}), not {len(texts)}"
        )
    try:
        return tuple(map(parse_value, texts, dtypes))
    except ValueError as error:
        raise UsageError(str(error)) from None


def explain_bits(rule: Rule, inputs: Sequence[int]) -> Explanation:
    allowed, row = evaluate(rule, inputs)
    named = None if rule.op.is_reduction or rule.rejected else step_results(rule, inputs)
    point = locate(rule, named) if named and rule.value else None
    steps = (
        [explain_bits(step.rule, [named[name] for name in step.inputs]) for step in rule.steps]
        if named
        else []
    )
    exact = None if point is None or point.value is None else show_exact(point.value)
    flushed = bool(rule.flush_result and point and point.cell[-1] & UNDERFLOW)
    result = preferred(rule, inputs)
    source = rule.source_of(row)
    return Explanation(rule, tuple(inputs), allowed, result, row, source, exact, tuple(steps), flushed)
