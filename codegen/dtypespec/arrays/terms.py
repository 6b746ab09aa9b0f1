"""The lists of a sum as arrays: the numbers that they hold, and which kinds of term each result has."""

from collections.abc import Mapping
from functools import lru_cache, reduce

import numpy as np

from dtypespec.arrays.arrays import Array, Bits, Floats, Mask
from dtypespec.arrays.classes import among
from dtypespec.arrays.exact_sums import Parts
from dtypespec.arrays.formats import Format, format_of
from dtypespec.arrays.operand import Operand
from dtypespec.ir.rule import Sum
from dtypespec.numerics.classes import ANY
from dtypespec.spec.model import NOTHING

_TABLED = 16  # bits of the widest dtype whose every code is worked out in advance


def _every_code(f: Format) -> Bits:
    return np.arange(1 << 8 * f.unsigned.itemsize).astype(f.unsigned)


def _floats(f: Format, bits: Bits) -> Floats:
    x = Operand.of_array(f, bits)
    if not f.is_float:
        return x.integers.astype(np.float64)
    size = np.where(x.inf, np.inf, np.ldexp(np.abs(x.real.hi), np.maximum(x.real.exponent, -2000)))
    return np.where(x.sign_set, -size, size)


@lru_cache(maxsize=64)
def _float_table(f: Format) -> Floats:
    return _floats(f, _every_code(f))


def as_floats(f: Format, bits: Bits) -> Floats:
    """Exact, but for an integer of more than 53 bits."""
    if f.storage_bits <= _TABLED:
        return _float_table(f)[bits]
    if f.is_float and f.dtype.kind == "f":
        return bits.view(f.dtype).astype(np.float64)
    return _floats(f, bits.ravel()).reshape(bits.shape)


def as_parts(f: Format, bits: Bits) -> Parts:
    """With zero in the place of what is not finite."""
    if not f.is_float and f.bits > 53:
        integers = Operand.of_array(f, bits).integers
        if np.abs(floats := integers.astype(np.float64)).max(initial=0) < 2.0**53:
            return [floats]
        return [(integers >> 32 << 32).astype(np.float64), (integers & (1 << 32) - 1).astype(np.float64)]
    floats = as_floats(f, bits)
    return [floats if (finite := np.isfinite(floats)).all() else np.where(finite, floats, 0)]


def _boxes(f: Format, masks: tuple[int, ...], bits: Bits) -> Array:
    x, found = Operand.of_array(f, bits), np.zeros(len(bits), np.uint32)
    for mask in set(masks) - {0}:
        places = np.uint32(sum(1 << at for at, own in enumerate(masks) if own == mask))
        found |= places if mask & ANY == ANY else among(x, mask & ANY) * places
    return found


@lru_cache(maxsize=256)
def _box_table(f: Format, masks: tuple[int, ...]) -> Array:
    return _boxes(f, masks, _every_code(f))


class Kinds:
    """A set of kinds is a number with a bit for each of the op's boxes."""

    def __init__(self, rule: Sum, lists: Mapping[str, Bits]) -> None:
        self._lists, self._fitting = rule.lists, dict[str, Array]()
        for at, name in enumerate(rule.lists.names):
            f, masks = format_of(rule.dtypes[name]), tuple(box[at] for _, box in rule.lists.boxes)
            bits = lists[name]
            is_short = f.storage_bits <= _TABLED
            found = _box_table(f, masks)[bits] if is_short else _boxes(f, masks, bits.ravel())
            self._fitting[name] = found.reshape(bits.shape)

    def _of(self, names: tuple[str, ...]) -> Array:
        """The boxes that each place of these lists fits."""
        found: Array = reduce(np.bitwise_and, map(self._fitting.__getitem__, names))
        return found

    def _first(self) -> Array:
        fitting = self._of(self._lists.names)
        first: Array = fitting & -fitting
        return first

    def counted(self) -> Mask | None:
        """The places that aggregates take, if that is not all."""
        skipped = sum(1 << at for at, (kind, _) in enumerate(self._lists.boxes) if kind in self._lists.skips)
        kept: Mask | None = self._first() & np.uint32(skipped) == 0 if skipped else None
        return None if kept is None or kept.all() else kept

    def present(self) -> Array:
        """For each result, or in an array that broadcasts to them."""
        lists, found = self._lists, np.zeros((1, 1, 1), np.uint32)
        if lists.gives != "matrix":
            first, join = self._first(), np.bitwise_or
            found = (
                join.accumulate(first, -1)
                if lists.gives == "running"
                else join.reduce(first, -1, keepdims=True)
            )
            return found
        rows, columns = self._of(lists.first_side), self._of(tuple(set(lists.names) - set(lists.first_side)))
        pairs: dict[str, dict[int, list[int]]] = {}
        others = np.unique(columns).tolist()
        for row in np.unique(rows).tolist():
            for column in others:
                box = (row & column & -(row & column)).bit_length() - 1
                pairs.setdefault(lists.boxes[box][0], {}).setdefault(row, []).append(column)
        for kind, own in pairs.items():
            bit = np.uint32(self.bit(kind))
            if len(pairs) == 1:
                return found | bit
            for row, partners in own.items():
                left, right = (rows == row).astype(np.float32), np.isin(columns, partners).astype(np.float32)
                found = found | (left @ right.swapaxes(1, 2) > 0) * bit
        return found

    def named(self, present: int) -> frozenset[str]:
        kinds = [kind for at, (kind, _) in enumerate(self._lists.boxes) if present >> at & 1]
        return frozenset(kinds or [NOTHING])

    def bit(self, kind: str) -> int:
        return 1 << [name for name, _ in self._lists.boxes].index(kind)
