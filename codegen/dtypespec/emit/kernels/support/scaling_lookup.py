"""A shortcut for blocks of float32 whose scales are powers of two.

It supposes that the largest magnitude has the largest bits, and that an element depends only on x / scale.
Its tables are filled by the rows, and both suppositions are tried against the rows. A block for which one
fails, or that holds NaN or infinity, is left to the rows, so an edit to a table is always followed.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arrays import Array, Bits
from .formats import Format
from .lookup import TABLES
from .plan import Plan
from .router import Router

MIN_SIZE = 1 << 19  # a smaller call would not pay for the tables
_INFINITY, _MAGNITUDE = 0x7F800000, 0x7FFFFFFF
_SCALE_SHIFT = 15
_UNSURE = 256  # beyond every scale's code


class Steps(NamedTuple):
    """The plain way, in parts."""

    largest: Callable[[Bits], Bits]
    scales: Callable[[Bits], Bits]
    elements: Callable[[Bits, Bits], Bits]


def _fold(bits: Bits, shift: int, out: Bits | None = None) -> Bits:
    """An even index stands for one float32, and an odd one for the run of them up to the next."""
    low = (1 << shift) - 1
    index: Bits = np.bitwise_and(bits, low, out=out)
    index += low  # carries unless the low bits are zero
    index |= bits
    index >>= shift
    return index


def _tabulate(function: Callable[[Bits], Bits], shift: int, count: int) -> tuple[Bits, Array]:
    """The result for each index, and whether it is the same at both ends of the run."""
    middles, low = np.arange(count, dtype=np.uint32) << shift, (1 << shift) - 1
    table, sure = function(middles), np.ones(count, np.bool_)
    for ends in (middles[1::2] - low, middles[1::2] + low):
        sure[1::2] &= function(ends) == table[1::2]
    return table, sure


def _largest(blocks: Bits, work: Bits | None = None) -> Bits:
    magnitudes = np.bitwise_and(blocks.reshape(-1), _MAGNITUDE, out=work)
    return np.maximum.reduceat(magnitudes, np.arange(0, blocks.size, blocks.shape[1]))


def _landmarks() -> Bits:
    """Finite float32 of every class that a row can test, with both signs."""
    plain = np.array([0, 1e-45, 1e-40, 2**-126, 0.3, 1, 1.5, 2, 3, 1e30], np.float32).view(np.uint32)
    bits = np.append(plain, np.uint32(_INFINITY - 1))
    return np.concatenate([bits, bits | 1 << 31])


def _finds_largest(steps: Steps, size: int) -> bool:
    marks = _landmarks()
    first, second = (column.ravel() for column in np.meshgrid(marks, marks))
    blocks = np.repeat(first[:, None], min(max(size, 2), 64), axis=1)
    blocks[np.arange(len(blocks)), np.arange(len(blocks)) % blocks.shape[1]] = second
    return np.array_equal(steps.largest(blocks), _largest(blocks))


class Lookup:
    def __init__(self, scale: Format, element: Format) -> None:
        # The element's fraction, a bit for the tie, and one for all that lies below.
        self._shift = 21 - (element.mantissa_bits - (not element.is_float))
        self._one = np.array(scale.bias, np.uint8)
        self._reciprocals = np.ldexp(1.0, scale.bias - np.arange(_UNSURE + 1)).astype(np.float32)
        self._scales: Bits
        self._elements: Bits
        self._work: dict[int, tuple[Bits, Array]] = {}

    def _looked_up(self, blocks: Bits, codes: Bits, work: Bits, index: Array) -> Bits:
        scaled = np.repeat(self._reciprocals.take(codes), blocks.shape[1])
        scaled *= blocks.reshape(-1).view(np.float32)
        index[:] = _fold(scaled.view(np.uint32), self._shift, work)
        return self._elements.take(index, mode="clip").reshape(blocks.shape)

    def _buffers(self, size: int) -> tuple[Bits, Array]:
        if size not in self._work:
            self._work[size] = np.empty(size, np.uint32), np.empty(size, np.intp)
        return self._work[size]

    def quantize(self, blocks: Bits) -> tuple[Bits, Bits, Array]:
        """The elements, the scales, and the indices of the blocks that are left to the rows."""
        work, index = self._buffers(blocks.size)
        codes = self._scales.take(_fold(_largest(blocks, work), _SCALE_SHIFT))
        elements = self._looked_up(blocks, codes, work, index)
        return elements, codes.astype(np.uint8), np.flatnonzero(codes == _UNSURE)

    def _element_table(self, steps: Steps) -> Bits | None:
        table, sure = _tabulate(lambda x: steps.elements(x, self._one), self._shift, 1 << 32 - self._shift)
        return table if sure.all() else None

    def _scale_table(self, steps: Steps, size: int) -> Bits | None:
        if not _finds_largest(steps, size):
            return None
        codes, sure = _tabulate(steps.scales, _SCALE_SHIFT, 1 << 31 - _SCALE_SHIFT)
        sure[_INFINITY >> _SCALE_SHIFT :] = False
        # Each scale is tried on the landmarks, and around every place where the element changes.
        changes = np.flatnonzero(np.diff(self._elements)).astype(np.uint32)
        edges = ((changes + 1 & ~np.uint32(1)) << self._shift).view(np.float32)
        used = np.unique(codes[sure])
        moved = (np.unique(edges[np.isfinite(edges)]) / self._reciprocals[used, None]).view(np.uint32)
        marks = np.broadcast_to(_landmarks(), (len(used), len(_landmarks())))
        probes = np.hstack([moved - 1, moved, moved + 1, marks])
        probes[probes & _INFINITY == _INFINITY] = 0
        got = self._looked_up(probes, used, np.empty(probes.size, np.uint32), np.empty(probes.size, np.intp))
        agreeing = used[(got == steps.elements(probes, used[:, None])).all(axis=1)]
        return np.where(sure & np.isin(codes, agreeing), codes.astype(np.uint16), np.uint16(_UNSURE))

    def load(self, key: object, steps: Steps, size: int, worth_building: bool) -> bool:
        elements = TABLES.get((key, "elements"), lambda: self._element_table(steps), worth_building)
        if elements is None:
            return False
        self._elements = elements
        scales = TABLES.get((key, "scales"), lambda: self._scale_table(steps, size), worth_building)
        if scales is not None:
            self._scales = scales
        return scales is not None


def find_lookup(
    scale: Plan, element: Plan, steps: Steps, size: int, unit: float, count: int
) -> Lookup | None:
    """For one call on `count` elements. None where the shortcut does not apply, or does not pay."""
    if not (
        isinstance(scale.engine.router, Router)
        and element.inputs[0].name == "float32"
        and (scale.out.bits, scale.out.mantissa_bits, scale.out.has_zero) == (8, 0, False)
        and element.out.bits <= 8
    ):
        return None
    lookup = Lookup(scale.out, element.out)
    return lookup if lookup.load((scale, element, size, unit), steps, size, count >= MIN_SIZE) else None
