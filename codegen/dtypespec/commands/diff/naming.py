"""Names a set of calls in a few words, by groups of dtypes where they fit."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product
from typing import TypeAlias

from dtypespec.commands.diff.calls import Choice
from dtypespec.commands.diff.normal_forms import shared
from dtypespec.ir.semantics import Signature
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import Op, Spec, show_attr

Block: TypeAlias = tuple[frozenset[DType], ...]  # every combination of these

_MAX_BLOCKS = 3
# Groups that follow from a trait read poorly in a sum, so they serve only where they fit exactly.
_TRAITS = ("with_", "signed_float", "narrow", "numeric")


class Namer:
    """A group's name stands for those of its dtypes that are in question: the `universe`."""

    def __init__(self, *specs: Spec) -> None:
        self.order = list(dict.fromkeys(shared(dtype) for spec in specs for dtype in spec.dtypes.values()))
        self.groups: dict[str, frozenset[DType]] = {}
        for name, group in (pair for spec in specs for pair in spec.groups.items()):
            self.groups[name] = self.groups.get(name, frozenset()) | frozenset(map(shared, group))

    def dtypes(self, chosen: Collection[DType], universe: Collection[DType]) -> str:
        wanted, scope = frozenset(chosen), frozenset(universe)
        if len(wanted) <= 2:
            return self._list(wanted)
        groups = {name: group & scope for name, group in self.groups.items()}
        # Of two groups that fit, the one that leans least on the universe is the clearer.
        names = sorted(groups, key=lambda n: (-len(groups[n]), n.startswith(_TRAITS), len(self.groups[n])))
        if exact := next((name for name in names if groups[name] == wanted), None):
            return exact
        plain = [name for name in names if not name.startswith(_TRAITS)]
        parts, left = [], wanted
        for name in plain:
            if groups[name] <= wanted and len(groups[name] & left) > 2:
                parts.append(name)
                left -= groups[name]
        best = ", ".join(filter(None, [*parts, self._list(left)]))
        for name in plain:
            missing = groups[name] - wanted
            if wanted < groups[name] and len(missing) < len(wanted):
                best = min(best, f"{name} except {self.dtypes(missing, scope)}", key=len)
        return best

    def _list(self, dtypes: Collection[DType]) -> str:
        return ", ".join(dtype.name for dtype in self.order if dtype in dtypes)

    def signatures(self, op: Op, chosen: Collection[Signature], universe: Collection[Signature]) -> str:
        """Past a few blocks, only their outline is named."""
        rows = [(*inputs, out) for inputs, out in universe]
        columns = list(zip(*rows, strict=True))
        count = len(columns) - 1
        shown = [at for at in range(count) if columns[at] not in columns[:at]] + [count] * op.chooses_out
        picked = {tuple((*inputs, out)[at] for at in shown) for inputs, out in chosen}
        known = {tuple(row[at] for at in shown) for row in rows}
        outline = tuple(frozenset(column) for column in zip(*picked, strict=True))
        blocks = [outline] if known.intersection(product(*outline)) == picked else as_blocks(picked)

        def text(block: Block) -> str:
            names = [self.dtypes(own, columns[at]) for at, own in zip(shown, block, strict=True)]
            result = f" to {names.pop()}" if op.chooses_out else ""
            if len(names) > 1:
                limits = zip(shown, names, block, strict=False)
                names = [
                    f"{op.inputs[at]} {name}" for at, name, own in limits if own != set(columns[at])
                ] or ["any"]
            return " and ".join(names) + result

        if len(blocks) <= _MAX_BLOCKS:
            return "; ".join(sorted(map(text, blocks)))
        mixed = {row for row in known if len(set(row)) > 1}
        if picked == mixed and not op.chooses_out:
            return "inputs of different dtypes"
        return f"{text(outline)} ({len(picked)} of these combinations)"

    def calls(
        self,
        op: Op,
        chosen: Mapping[Signature, Collection[Choice]],
        universe: Mapping[Signature, Collection[Choice]],
    ) -> str:
        by_attrs: dict[str, list[Signature]] = {}
        for signature, choices in chosen.items():
            by_attrs.setdefault(_attributes(choices, universe[signature]), []).append(signature)
        if len(by_attrs) > 2:
            return f"{self.signatures(op, chosen, universe)}, with some settings"
        parts = (
            self.signatures(op, own, universe) + (attrs and f", {attrs}") for attrs, own in by_attrs.items()
        )
        return "; ".join(parts)


def as_blocks(rows: Iterable[tuple[DType, ...]]) -> list[Block]:
    """Join blocks that differ in one column, in whichever direction gives fewer."""
    start = [tuple(frozenset([dtype]) for dtype in row) for row in rows]
    attempts = []
    for order in (range(len(start[0])), reversed(range(len(start[0])))):
        blocks = start
        for at in order:
            joined: dict[Block, frozenset[DType]] = {}
            for block in blocks:
                rest = (*block[:at], *block[at + 1 :])
                joined[rest] = joined.get(rest, frozenset()) | block[at]
            blocks = [(*rest[:at], own, *rest[at:]) for rest, own in joined.items()]
        attempts.append(blocks)
    return min(attempts, key=len)


def _attributes(chosen: Collection[Choice], universe: Collection[Choice]) -> str:
    if len(chosen) == len(universe):
        return ""
    hit, every = _columns(chosen), _columns(universe)
    if len(chosen) != len([one for one in universe if all(map(lambda pair, own: pair in own, one, hit))]):
        return "with some settings"
    words = (
        f"{own[0][0]} {' or '.join('left out' if value is None else show_attr(value) for _, value in own)}"
        for own, whole in zip(hit, every, strict=True)
        if len(own) < len(whole)
    )
    return "with " + " and ".join(words)


def _columns(choices: Iterable[Choice]) -> Sequence[Choice]:
    return [tuple(dict.fromkeys(column)) for column in zip(*choices, strict=True)]
