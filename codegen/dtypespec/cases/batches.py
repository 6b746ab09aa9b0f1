"""Cases, grouped by the rule that they test."""

from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Literal, NamedTuple, TypeAlias

from dtypespec.analysis.solve import Inputs
from dtypespec.cases.callable import callable_inputs
from dtypespec.cases.core import core_inputs
from dtypespec.cases.depths import deep_inputs, full_inputs
from dtypespec.cases.landmarks import plain
from dtypespec.cases.ordinary import ordinary_inputs
from dtypespec.cases.sums.batches import SumBatch, core_batches, full_batch, is_asked_for, tried
from dtypespec.errors import UsageError, unknown
from dtypespec.exact.allow import fixed_result
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower, rules_for
from dtypespec.ir.rule import Rule, Sum
from dtypespec.ir.semantics import NotTaken, Semantics, Signature
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import ACCUMULATOR, AttrValue, Op, Row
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
        return self.rule.id

    def case_id(self, case: Case) -> str:
        return f"{self.id}/{'-'.join(f'{bits:x}' for bits in case.inputs) or 'empty'}"


AnyBatch: TypeAlias = Batch | SumBatch


@dataclass(frozen=True)
class Selection:
    """What `--from`, `--to` and `--attr` keep."""

    inputs: tuple[DType, ...] = ()  # one for all inputs, or one for each
    out: DType | None = None
    attrs: Mapping[str, AttrValue] = field(default_factory=dict)

    def keeps(self, inputs: tuple[DType, ...], out: DType, op: Op) -> bool:
        wanted = self.inputs
        if len(wanted) == 1:
            inputs = tuple(compress(inputs, op.sharing(wanted[0])))
            wanted *= len(inputs)
        return wanted in ((), inputs) and self.out in (None, out)

    def signatures(self, op: Op, offered: Iterable[Signature]) -> list[Signature]:
        """A sum takes thousands, so it gets only the usual ones unless others are asked for."""
        if op.lists is None:
            return [signature for signature in offered if self.keeps(*signature, op)]
        kept = [
            one for one in offered if is_asked_for(op, one[0], self.inputs) and self.out in (None, one[1])
        ]
        return tried(op, kept, bool(self.inputs), self.out is not None)

    def require_unit(self, semantics: Semantics, ops: Iterable[str]) -> None:
        """Raises `NoUnit` if an accumulator is named, and it can do none of the sums that are left."""
        sums = [op for op in map(semantics.spec.op, ops) if op.lists and ACCUMULATOR in self.attrs]
        if not any(next(self.rules(semantics, op.name), None) for op in sums):
            for op in sums:
                for signature in self.signatures(op, semantics.signatures(op.name))[::-1]:
                    lower(semantics, op.name, *signature, {ACCUMULATOR: self.attrs[ACCUMULATOR]})

    def _widened(self, semantics: Semantics, op: str) -> Iterator[Rule]:
        """A call with a wider result gets cases only where both ends are asked for."""
        definition = semantics.spec.op(op)
        inputs = self.inputs * len(definition.inputs) if len(self.inputs) == 1 else self.inputs
        if not (definition.can_widen and self.out and len(inputs) == len(definition.inputs)):
            return
        wide = tuple(
            self.out if name in definition.tied_inputs else x
            for name, x in zip(definition.inputs, inputs, strict=True)
        )
        for rule in replace(self, inputs=wide).rules(semantics, op) if wide != inputs else ():
            with suppress(NotTaken):
                if (found := lower(semantics, op, inputs, self.out, rule.attrs)).widens:
                    yield found

    def rules(self, semantics: Semantics, op: str) -> Iterator[Rule]:
        yield from self._widened(semantics, op)
        for inputs, out in self.signatures(semantics.spec.op(op), semantics.signatures(op)):
            known = semantics.spec.op(op).attributes
            pinned = {name: value for name, value in self.attrs.items() if name in known}
            usual = (x for x in rules_for(semantics, op, inputs, out) if x.on_request <= pinned.keys())
            if not pinned:
                yield from usual
                continue
            choices = ({**rule.attrs, **pinned} for rule in usual)
            for attrs in dict.fromkeys(tuple(sorted(choice.items())) for choice in choices):
                try:
                    yield lower(semantics, op, inputs, out, dict(attrs))
                except NotTaken:
                    continue
        for inputs, out in semantics.rejected_signatures(op):
            if self.keeps(inputs, out, semantics.spec.op(op)):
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
) -> Iterator[AnyBatch]:
    """One batch for each rule, made as it is asked for.

    `core` reaches every row and every dtype; `full` has every boundary of every signature; `deep` adds
    every code of a narrow format and seeded random inputs.
    """
    check_depth(depth)
    if semantics.spec.op(op).lists:
        rules = (rule for rule in (selection or Selection()).rules(semantics, op) if isinstance(rule, Sum))
        yield from (
            core_batches(list(rules)) if depth == "core" else (full_batch(x, depth == "deep") for x in rules)
        )
        return
    for rule, inputs, ordinary in chosen_inputs(semantics, op, depth, selection):
        yield replace(cases_for(rule, inputs), ordinary=ordinary)


def check_depth(depth: Depth) -> None:
    if depth not in DEPTHS:
        raise UsageError(unknown("depth", depth, DEPTHS))


def chosen_inputs(
    semantics: Semantics, op: str, depth: Depth, selection: Selection | None, only_plain: Container[str] = ()
) -> Iterator[Chosen]:
    """A rule named in `only_plain` gets one input."""
    check_depth(depth)
    rules = (selection or Selection()).rules(semantics, op)
    if depth == "core":
        yield from (
            Chosen(rule, list(callable_inputs(rule, inputs))) for rule, inputs in core_inputs(list(rules))
        )
        return
    for rule in rules:
        yield Chosen(rule, [plain_input(rule)]) if str(rule) in only_plain else _whole(rule, depth)


def _whole(rule: Rule, depth: Depth) -> Chosen:
    """The deep cases start with the full ones, so that a pin made on those can be held against them."""
    derived = callable_inputs(rule, full_inputs(rule))
    full = derived | callable_inputs(rule, ordinary_inputs(rule))
    deep = callable_inputs(rule, deep_inputs(rule) if depth == "deep" else ())
    return Chosen(rule, list(full | deep), range(len(derived), len(full)))
