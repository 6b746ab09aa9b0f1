"""Lines up the calls that two profiles both take, and notes those that only one does."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeAlias

from dtypespec.cases import Selection
from dtypespec.cases.sums.batches import is_asked_for
from dtypespec.commands.diff.fingerprints import units_of
from dtypespec.commands.diff.normal_forms import shared
from dtypespec.ir.lower import lower, rules_for
from dtypespec.ir.rule import Rule, Sum
from dtypespec.ir.semantics import NotTaken, Semantics, Signature
from dtypespec.spec.model import ACCUMULATOR, ROUNDING, AttrValue, Op, show_attr

Choice: TypeAlias = tuple[tuple[str, AttrValue | None], ...]  # None where the caller leaves an attribute out


class CallPair(NamedTuple):
    signature: Signature
    choice: Choice
    a: Rule
    b: Rule


@dataclass
class Lineup:
    """One op on two sides. A side is 0 for A and 1 for B."""

    op: str
    sides: tuple[Semantics, Semantics]
    chosen: Selection
    taken: tuple[dict[Signature, Signature], ...] = field(init=False)  # shared dtypes -> the side's own
    signatures: tuple[dict[Signature, Signature], ...] = field(init=False)  # those of them that were chosen
    lone_attributes: dict[tuple[int, str], list[Signature]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.taken = tuple(map(self._taken, self.sides))
        self.signatures = tuple(
            {key: own for key, own in taken.items() if self._is_chosen(key)} for taken in self.taken
        )

    @cached_property
    def _ops(self) -> list[Op]:
        return [side.spec.ops[self.op] for side in self.sides if self.op in side.spec.ops]

    @cached_property
    def _sum(self) -> Op | None:
        return next((op for op in self._ops if op.lists), None)

    def _is_chosen(self, signature: Signature) -> bool:
        inputs, out = signature
        if self._sum:
            return is_asked_for(self._sum, inputs, self.chosen.inputs) and self.chosen.out in (None, out)
        return self.chosen.keeps(inputs, out, self._ops[0])

    def _taken(self, side: Semantics) -> dict[Signature, Signature]:
        if self.op not in side.spec.ops:
            return {}
        own = (*side.signatures(self.op), *side.rejected_signatures(self.op))
        return {(tuple(map(shared, inputs)), shared(out)): (inputs, out) for inputs, out in own}

    @property
    def common(self) -> list[Signature]:
        return [signature for signature in self.signatures[0] if signature in self.signatures[1]]

    def only(self, side: int) -> list[Signature]:
        return [
            signature for signature in self.signatures[side] if signature not in self.signatures[1 - side]
        ]

    def calls(self) -> Iterator[CallPair]:
        if self._sum:
            yield from self._calls_of_sum()
            return
        for signature in self.common:
            try:
                plain = self._rules(signature, {})
            except NotTaken:
                continue
            if any(rule.rejected for rule in plain):
                yield CallPair(signature, (), *plain)
                continue
            options = self._options(signature, plain)
            for picked in product(*options.values()):
                attrs = {
                    name: given for name, (_, given) in zip(options, picked, strict=True) if given is not None
                }
                choice = tuple((name, shown) for name, (shown, _) in zip(options, picked, strict=True))
                try:
                    yield CallPair(signature, choice, *(self._rules(signature, attrs) if attrs else plain))
                except NotTaken:
                    continue

    def _calls_of_sum(self) -> Iterator[CallPair]:
        """There are thousands, so the most familiar stands for all with the same rows and arithmetic."""
        seen, known = set[object](), [side.spec.op(self.op).attributes for side in self.sides]
        pinned = {name: x for name, x in self.chosen.attrs.items() if all(name in own for own in known)}
        choices = [pinned]
        if self.sides[0].spec is not self.sides[1].spec and ACCUMULATOR not in pinned:
            own, other = (side.spec.accumulators for side in self.sides)
            changed = (x for x in own if x in other and units_of(own[x]) != units_of(other[x]))
            choices += ({**pinned, ACCUMULATOR: name} for name in changed if ACCUMULATOR in known[0])
        ranked = sorted(self.common, key=lambda each: [dtype.unfamiliarity for dtype in (each[1], *each[0])])
        for signature, attrs in product(ranked, choices):
            with suppress(NotTaken):
                rules = self._rules(signature, attrs)
                key = signature[1], len(set(signature[0])) == 1 and signature[0], *map(_family, rules)
                if key not in seen:
                    seen.add(key)
                    yield CallPair(signature, (), *rules)

    def _rules(self, signature: Signature, attrs: Mapping[str, AttrValue]) -> tuple[Rule, Rule]:
        a, b = (
            lower(side, self.op, *own[signature], attrs)
            for side, own in zip(self.sides, self.signatures, strict=True)
        )
        return a, b

    def _options(
        self, signature: Signature, plain: tuple[Rule, Rule]
    ) -> dict[str, list[tuple[AttrValue | None, AttrValue | None]]]:
        """For each attribute that matters, its values as a reader is told them and as they are passed."""
        if not any(rule.op.attributes for rule in plain):
            return {}
        offered = [rule.semantics.attribute_choices(self.op, rule.inputs, rule.out) for rule in plain]
        matter = [
            next(rules_for(rule.semantics, self.op, rule.inputs, rule.out), rule).attrs for rule in plain
        ]
        options: dict[str, list[tuple[AttrValue | None, AttrValue | None]]] = {}
        for name in dict.fromkeys((*matter[0], *matter[1])):
            pinned = self.chosen.attrs.get(name)
            lists = [own.get(name, ()) for own in offered]
            is_number = all(lists) and all(rule.op.attributes[name].dtype for rule in plain)
            if is_number:
                lists = [(*lists[0], *lists[1]) if pinned is None else (pinned,)] * 2
            for side in (0, 1):
                lone = [
                    value for value in lists[side] if value not in lists[1 - side] and pinned in (None, value)
                ]
                if lone and name in matter[side]:
                    values = f"={','.join(map(show_attr, lone))}" if lists[1 - side] else ""
                    self.lone_attributes.setdefault((side, name + values), []).append(signature)
            both = [
                value for value in dict.fromkeys(lists[0]) if value in lists[1] and pinned in (None, value)
            ]
            defaults = {_default(rule, name) for rule in plain}
            usual = defaults.pop() if len(defaults) == 1 else None
            options[name] = [(value, None if value == usual else value) for value in both]
            if pinned is None and usual not in both:
                options[name].insert(0, (None, None))
            options[name].sort(key=lambda option: option[1] is not None)
        return options


def _family(rule: Rule) -> object:
    flushed = [dtype in rule.flush_inputs for dtype in rule.inputs]
    adding = (rule.works_in, id(rule.unit)) if isinstance(rule, Sum) else None
    return rule.table, rule.rows, rule.rounding, *flushed, adding, *rule.settings.items()


def _default(rule: Rule, name: str) -> AttrValue | None:
    """The value that it is the same to pass as to leave out, if there is one."""
    if name != ROUNDING:
        return rule.settings.get(name)
    is_simple = not rule.resolved.through and not any(clause.guard.attrs for clause in rule.resolved.rounding)
    return rule.rounding if is_simple else rule.settings.get(name)
