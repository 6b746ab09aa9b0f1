"""Selects some signatures and not others, in few clauses and few words. The rest may go either way."""

from collections.abc import Collection, Iterable, Iterator
from itertools import permutations
from typing import Any, TypeAlias

from dtypespec.ir.semantics import Signature
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import OUT, Op, Spec

Point: TypeAlias = tuple[DType, ...]
Block: TypeAlias = list[set[DType]]  # every combination of these

_GROUPS = ("numeric", "float", "integer", "signed_integer", "unsigned_integer", "basic_float", "float8")
_SEEDS = 6


class Guards:
    """`universe` is every signature to which a clause could apply."""

    def __init__(self, spec: Spec, op: Op, universe: Collection[Signature]) -> None:
        self._spec = spec
        names = [name for name in op.inputs if name not in op.tied_inputs[1:]] + [OUT] * op.chooses_out
        self.columns = {name: (*op.inputs, OUT).index(name) for name in names}
        self._points = {signature: self._point(signature) for signature in universe}
        self._domains = [set(column) for column in zip(*self._points.values(), strict=True)]

    def cover(
        self, wanted: Iterable[Signature], banned: Iterable[Signature]
    ) -> Iterator[tuple[dict[str, Any], set[Signature]]]:
        """Disjoint guards, each with all that it selects."""
        left, closed = list(dict.fromkeys(map(self._point, wanted))), set(map(self._point, banned))
        while left:
            seeds = left[:: -(-len(left) // _SEEDS)]
            orders = list(permutations(range(len(self.columns))))
            grown = (_grown(seed, order, left, closed) for seed in seeds for order in orders)
            covered = max(([own for own in left if _holds(block, own)] for block in grown), key=len)
            block = [set(column) for column in zip(*covered, strict=True)]
            guard = self._widened(block, closed)
            selected = {signature for signature, own in self._points.items() if _holds(block, own)}
            closed.update(map(self._point, selected))
            left = [own for own in left if not _holds(block, own)]
            yield guard, selected

    def _point(self, signature: Signature) -> Point:
        return tuple((*signature[0], signature[1])[at] for at in self.columns.values())

    def _widened(self, block: Block, closed: set[Point]) -> dict[str, Any]:
        """Widens the block to what has the shortest name, and gives its guard."""
        limits = {}
        for at, name in reversed(list(enumerate(self.columns))):
            barred = _barred(block, at, closed)
            if barred:
                limits[name], block[at] = name_dtypes(self._spec, block[at], barred)
            else:
                block[at] = self._domains[at]
        out = {OUT: limits.pop(OUT)} if OUT in limits else {}
        return ({"dtypes": dict(reversed(limits.items()))} if limits else {}) | out


def _holds(block: Block, point: Point) -> bool:
    return all(map(set.__contains__, block, point))


def _barred(block: Block, at: int, closed: Iterable[Point]) -> set[DType]:
    """The dtypes that this column cannot gain."""
    points = list(closed)
    for other, dtypes in enumerate(block):
        if other != at:
            points = [own for own in points if own[other] in dtypes]
    return {own[at] for own in points}


def _grown(seed: Point, order: Iterable[int], wanted: Collection[Point], closed: set[Point]) -> Block:
    block = [{dtype} for dtype in seed]
    for reach in (_barred, None):  # first only toward what is wanted in line with the block
        for at in order:
            useful = reach(block, at, wanted) if reach else {own[at] for own in wanted}
            block[at] |= useful - _barred(block, at, closed)
    return block


def name_dtypes(spec: Spec, wanted: set[DType], barred: set[DType]) -> tuple[Any, set[DType]]:
    """The shortest words for all of `wanted` and none of `barred`, and the dtypes that they stand for."""
    groups = {name: set(spec.groups[name]) for name in _GROUPS if name in spec.groups}

    def summed(dtypes: set[DType], avoided: set[DType]) -> dict[str, set[DType]]:
        words, left = {}, set(dtypes)
        for name, members in groups.items():
            if not members & avoided and len(members & left) > 2:
                words[name] = members
                left -= members
        return words | {name: {dtype} for name, dtype in spec.dtypes.items() if dtype in left}

    ways = [summed(wanted, barred)]
    for name, members in reversed(groups.items()):
        if len(members & wanted) > 3 and 0 < len(without := summed(members & barred, wanted)) <= 2:
            kept = members.difference(*without.values())
            ways.append({" not ".join([name, *without]): kept} | summed(wanted - kept, barred))
    best = min(ways, key=lambda words: len(", ".join(words)))
    return one_or_list(list(best)), set[DType]().union(*best.values())


def one_or_list(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else items
