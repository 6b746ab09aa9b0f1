"""Cases, grouped by the rule that they test."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from dtypespec.analysis.solve import Inputs
from dtypespec.cases.core import core_inputs
from dtypespec.cases.depths import deep_inputs, full_inputs
from dtypespec.cases.landmarks import plain
from dtypespec.cases.ordinary import ordinary_inputs
from dtypespec.errors import UsageError, unknown
from dtypespec.exact.allow import fixed_result
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower, rules_for
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import AttrValue, Row, show_attr
from dtypespec.spec.outcomes import Fixed

Depth: TypeAlias = Literal["core", "full", "deep"]
DEPTHS: tuple[Depth, ...] = ("core", "full", "deep")


class Case(NamedTuple):
    inputs: Inputs  # bits: one for each input, or all the elements of a reduction
    allowed: Allowed
    row: Row


@dataclass(frozen=True)
class Batch:
    rule: Rule
    cases: tuple[Case, ...]
    ordinary: range = range(0)  # the places of the many that stand for no boundary

    @property
    def id(self) -> str:
        """Made of the call alone, so that no edit to a table changes it."""
        rule = self.rule
        dtypes = [*(dtype.name for dtype in rule.inputs), *([rule.out.name] if rule.op.chooses_out else [])]
        attrs = (f"{name}={show_attr(value)}" for name, value in sorted(rule.attrs.items()))
        return "/".join((rule.op.name, "-".join(dtypes), *attrs))

    def case_id(self, case: Case) -> str:
        return f"{self.id}/{'-'.join(f'{bits:x}' for bits in case.inputs) or 'empty'}"


@dataclass(frozen=True)
class Selection:
    """What `--from`, `--to` and `--attr` keep."""

    inputs: tuple[DType, ...] = ()  # one for all inputs, or one for each
    out: DType | None = None
    attrs: Mapping[str, AttrValue] = field(default_factory=dict)

    def keeps(self, inputs: tuple[DType, ...], out: DType) -> bool:
        wanted = self.inputs * len(inputs) if len(self.inputs) == 1 else self.inputs
        return wanted in ((), inputs) and self.out in (None, out)

    def rules(self, semantics: Semantics, op: str) -> Iterator[Rule]:
        for inputs, out in semantics.signatures(op):
            if not self.keeps(inputs, out):
                continue
            known = semantics.spec.op(op).attributes
            pinned = {name: value for name, value in self.attrs.items() if name in known}
            if not pinned:
                yield from rules_for(semantics, op, inputs, out)
                continue
            choices = ({**rule.attrs, **pinned} for rule in rules_for(semantics, op, inputs, out))
            for attrs in dict.fromkeys(tuple(sorted(choice.items())) for choice in choices):
                try:
                    yield lower(semantics, op, inputs, out, dict(attrs))
                except NotTaken:
                    continue
        for inputs, out in semantics.rejected_signatures(op):
            if self.keeps(inputs, out):
                yield lower(semantics, op, inputs, out)


def cases_for(rule: Rule, inputs: Iterable[Inputs]) -> Batch:
    return Batch(rule, tuple(Case(one, *evaluate(rule, one)) for one in dict.fromkeys(inputs)))


def plain_input(rule: Rule) -> Inputs:
    """One that no op objects to."""
    return tuple((dict(enumerate(map(plain, rule.inputs))) | left_out(rule)).values())


def left_out(rule: Rule) -> dict[int, int]:
    """By its place, the bits that each optional input has when the caller leaves it out."""
    found = {}
    for place, (name, dtype) in enumerate(zip(rule.op.inputs, rule.inputs, strict=True)):
        default = rule.op.optional.get(name)
        if isinstance(default, Fixed) and (held := fixed_result(default, dtype)) and held.values:
            found[place] = held.values[0]
    return found


class Chosen(NamedTuple):
    """The inputs of a batch, before they are evaluated."""

    rule: Rule
    inputs: list[Inputs]
    ordinary: range = range(0)


def batches(
    semantics: Semantics, op: str, depth: Depth = "full", selection: Selection | None = None
) -> Iterator[Batch]:
    """One batch for each rule, made as it is asked for.

    `core` reaches every row and every dtype; `full` has every boundary of every signature; `deep` adds
    every code of a narrow format and seeded random inputs.
    """
    for rule, inputs, ordinary in chosen_inputs(semantics, op, depth, selection):
        yield replace(cases_for(rule, inputs), ordinary=ordinary)


def chosen_inputs(
    semantics: Semantics, op: str, depth: Depth, selection: Selection | None, only_plain: Container[str] = ()
) -> Iterator[Chosen]:
    """A rule named in `only_plain` gets one input."""
    if depth not in DEPTHS:
        raise UsageError(unknown("depth", depth, DEPTHS))
    rules = (selection or Selection()).rules(semantics, op)
    if depth == "core":
        yield from (Chosen(rule, list(dict.fromkeys(inputs))) for rule, inputs in core_inputs(list(rules)))
        return
    for rule in rules:
        yield Chosen(rule, [plain_input(rule)]) if str(rule) in only_plain else _whole(rule, depth)


def _whole(rule: Rule, depth: Depth) -> Chosen:
    """The deep cases start with the full ones, so that a pin made on those can be held against them."""
    derived = dict.fromkeys(full_inputs(rule))
    full = derived | dict.fromkeys(ordinary_inputs(rule))
    deep = dict.fromkeys(deep_inputs(rule) if depth == "deep" else ())
    return Chosen(rule, list(full | deep), range(len(derived), len(full)))
