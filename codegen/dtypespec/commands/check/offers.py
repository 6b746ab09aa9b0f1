"""Selects the cases of a system that lists the only calls that it has."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from dtypespec.cases import Depth, Selection
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics, Signature
from dtypespec.runtimes.base import Offer
from dtypespec.spec.model import Op, Spec


@dataclass(frozen=True)
class _Offered(Selection):
    """Each call is selected by name, so it runs even with dtypes or attributes that are not usually tried."""

    parts: Sequence[tuple[Offer, Selection]] = ()
    only_served: bool = False  # or else other values of the attributes are counted as unsupported

    def signatures(self, op: Op, offered: Iterable[Signature]) -> list[Signature]:
        named = {(part.inputs, part.out) for offer, part in self.parts if offer.op == op.name}
        return [signature for signature in offered if signature in named]

    def rules(self, semantics: Semantics, op: str) -> Iterator[Rule]:
        found = {}
        for offer, part in (each for each in self.parts if each[0].op == op):
            for rule in part.rules(semantics, op):
                is_served = all(offer.fixed.get(name, x) == x for name, x in rule.attrs.items())
                if not rule.rejected and (is_served or not self.only_served):
                    found[str(rule)] = rule
        return iter(found.values())


def offered_ops(offers: Sequence[Offer]) -> list[str]:
    return list(dict.fromkeys(each.op for each in offers))


def within_offers(kept: Selection, offers: Sequence[Offer], spec: Spec, depth: Depth = "full") -> Selection:
    """The few core cases are shared out among calls, so none may go to one that cannot run."""
    if not offers:
        return kept
    parts = [
        (x, Selection(tuple(map(spec.dtype, x.inputs)), spec.dtype(x.out), {**kept.attrs, **x.attrs}))
        for x in offers
        if all(kept.attrs.get(name, value) == value for name, value in x.attrs.items())
    ]
    return _Offered(kept.inputs, kept.out, kept.attrs, parts, depth == "core")
