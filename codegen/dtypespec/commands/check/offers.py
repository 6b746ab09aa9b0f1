"""Selects the cases of a system that lists the only calls that it has."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from dtypespec.cases import Selection
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics, Signature
from dtypespec.runtimes.base import Offer
from dtypespec.spec.model import Op, Spec


@dataclass(frozen=True)
class _Offered(Selection):
    """Each call is selected by name, so it runs even with dtypes or attributes that are not usually tried."""

    parts: Sequence[tuple[str, Selection]] = ()

    def signatures(self, op: Op, offered: Iterable[Signature]) -> list[Signature]:
        named = {(part.inputs, part.out) for name, part in self.parts if name == op.name}
        return [signature for signature in offered if signature in named]

    def rules(self, semantics: Semantics, op: str) -> Iterator[Rule]:
        rules = (rule for name, part in self.parts if name == op for rule in part.rules(semantics, op))
        return iter({str(rule): rule for rule in rules if not rule.rejected}.values())


def offered_ops(offers: Sequence[Offer]) -> list[str]:
    return list(dict.fromkeys(each.op for each in offers))


def within_offers(kept: Selection, offers: Sequence[Offer], spec: Spec) -> Selection:
    if not offers:
        return kept
    parts = [
        (x.op, Selection(tuple(map(spec.dtype, x.inputs)), spec.dtype(x.out), {**kept.attrs, **x.attrs}))
        for x in offers
        if all(kept.attrs.get(name, value) == value for name, value in x.attrs.items())
    ]
    return _Offered(kept.inputs, kept.out, kept.attrs, parts)
