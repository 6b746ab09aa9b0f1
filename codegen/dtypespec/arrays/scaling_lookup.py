"""Shortcuts for blocks of float32.

They suppose that the largest magnitude has the largest bits, and that an element depends only on
x / (scale * factor). Their tables are filled by the rows, and both suppositions are tried against the rows.
A block for which one fails, or that holds NaN or infinity, is left to the rows.
"""

from typing import Protocol

import numpy as np

from dtypespec.arrays.arguments import Input, find_format
from dtypespec.arrays.arrays import NEVER, Array, Bits, Mask
from dtypespec.arrays.core import CORE
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.formats import Format
from dtypespec.arrays.lookup import TABLES, fold, shift_for, tabulate
from dtypespec.arrays.plan import Plan
from dtypespec.arrays.router import Router
from dtypespec.arrays.scalars import convert

MIN_SIZE = 1 << 19  # a smaller call would not pay for the tables
MIN_CALL = 1 << 14  # nor, once they are built, for trying a new factor
_INFINITY, _MAGNITUDE, _SMALLEST_NORMAL = 0x7F800000, 0x7FFFFFFF, 2.0**-126
_SCALE_SHIFT = 15
_UINT32 = np.dtype(np.uint32)
_CODES = _UNSURE = 256  # beyond every scale's code
_SLACK = 4  # ULPs; rounding a reciprocal and then a product moves a quotient by less


class Plain(Protocol):
    """The way through the rows, in parts."""

    engine: Engine
    scale: Plan
    element: Plan
    size: int
    limit: Bits
    unit: Bits
    factor: Bits  # the unit, or the tensor's scale

    def largest(self, blocks: Bits) -> Bits: ...
    def scales(self, largest: Bits) -> Bits: ...
    def elements(self, x: Bits, scales: Bits, factor: Bits) -> Bits: ...


def _largest(blocks: Bits) -> Bits:
    largest: Bits
    if CORE:
        largest = CORE.largest_magnitudes(blocks)
    elif blocks.flags.c_contiguous:
        starts = np.arange(0, blocks.size, blocks.shape[1])
        largest = np.maximum.reduceat(blocks.ravel() & _MAGNITUDE, starts)
    else:
        largest = np.maximum.reduce(blocks.T & _MAGNITUDE)
    return largest


def _some(blocks: Mask) -> Array | slice:
    """An index of these blocks at least. To pick most of them costs more than to take all."""
    return slice(None) if np.count_nonzero(blocks) > len(blocks) // 2 else np.flatnonzero(blocks)


def _landmarks() -> Bits:
    """Finite float32 of every class that a row can test, with both signs."""
    plain = np.array([0, 1e-45, 1e-40, _SMALLEST_NORMAL, 0.3, 1, 1.5, 2, 3, 1e30], np.float32)
    bits = np.append(plain.view(np.uint32), np.uint32(_INFINITY - 1))
    return np.concatenate([bits, bits | 1 << 31])


def _finds_largest(plain: Plain) -> bool:
    first, second = (column.ravel() for column in np.meshgrid(_landmarks(), _landmarks()))
    blocks = np.repeat(first[:, None], min(max(plain.size, 2), 64), axis=1)
    blocks[np.arange(len(blocks)), np.arange(len(blocks)) % blocks.shape[1]] = second
    return np.array_equal(plain.largest(blocks), _largest(blocks))


def _numbers(engine: Engine, f: Format, bits: Bits) -> Array:
    wide = find_format(engine.spec, "float64")
    return convert(engine, Input(f, bits), wide).bits.view(np.float64)


def element_table(plain: Plain, count: int) -> Bits | None:
    """The element for each folded quotient. None where no shortcut applies, or pays for `count` elements."""
    plan, engine = plain.element, plain.engine
    (source, scale, _), shift = plan.inputs, shift_for(plan.inputs[0], plan.out)
    if (
        not isinstance(engine.router, Router)
        or source.name != "float32"
        or max(scale.bits, plan.out.bits) > 8
    ):
        return None

    def build() -> Bits | None:
        one = convert(engine, Input(source, np.ones(1, np.float32).view(np.uint32)), scale).bits
        table, sure = tabulate(lambda x: plain.elements(x, one, plain.unit), _UINT32, shift, 1 << 32 - shift)
        return table if sure.all() and _finds_largest(plain) else None

    return TABLES.get((plan, plain.size, plain.unit.item(), "elements"), build, count >= MIN_SIZE)


def finite_largest(blocks: Bits) -> Bits | None:
    """Holds only where there is an element table."""
    largest = _largest(blocks)
    return largest if largest.max() < _INFINITY else None


def lookup_for(plain: Plain, table: Bits) -> "Lookup | None":
    """Without the core, it serves only scales and factors that are powers of two."""
    engine, (_, scale, factor) = plain.engine, plain.element.inputs
    whole = _numbers(engine, factor, plain.factor) / _numbers(engine, factor, plain.unit)
    is_exact = scale.mantissa_bits == 0 and np.frexp(whole)[0] == 0.5
    if not (is_exact or CORE):
        return None
    divisors = _numbers(engine, scale, np.arange(_CODES, dtype=np.uint8)) * whole
    return Lookup(plain, table, (1 / divisors).astype(np.float32), 0 if is_exact else _SLACK)


class Lookup:
    """For one call. A block is a row of an array that is contiguous in C order or in Fortran order."""

    def __init__(self, plain: Plain, table: Bits, reciprocals: Array, slack: int) -> None:
        self._plain, self._table, self._reciprocals, self._slack = plain, table, reciprocals, slack
        self._shift = shift_for(plain.element.inputs[0], plain.element.out)
        key = plain.scale, plain.element, *(x.item() for x in (plain.limit, plain.unit, plain.factor))
        trusted = TABLES.get((key, "trusted"), self._try_scales, True)
        self._trusted = np.zeros(_CODES, np.bool_) if trusted is None else trusted
        # A tensor scale differs from call to call, so a table of scales would serve only once.
        self._scales = TABLES.get((key, "scales"), self._scale_table, not slack)

    def _try_scales(self) -> Mask:
        """Whether the table serves under each scale: on the landmarks, and wherever the element changes."""
        usable = (self._reciprocals >= _SMALLEST_NORMAL) & np.isfinite(self._reciprocals)
        codes = np.flatnonzero(usable).astype(np.uint8)
        trusted = np.zeros(_CODES, np.bool_)
        if len(codes):
            changes = np.flatnonzero(np.diff(self._table)).astype(np.uint32)
            edges = np.unique((changes + 1 & ~np.uint32(1)) << self._shift).view(np.float32)
            moved = (edges / self._reciprocals[codes, None]).view(np.uint32)
            step = 4 * self._slack or 1
            probes = np.hstack([moved - step, moved, moved + step, np.tile(_landmarks(), (len(codes), 1))])
            probes[probes & _INFINITY == _INFINITY] = 0
            wanted = self._plain.elements(probes, codes[:, None], self._plain.factor)
            found, doubts = self._elements(probes.reshape(-1, 1), codes.repeat(probes.shape[1]))
            agrees = (found.ravel() == wanted.ravel()) | doubts
            trusted[codes] = agrees.reshape(probes.shape).all(axis=1)
        return trusted

    def _scale_table(self) -> Bits:
        scales, sure = tabulate(self._plain.scales, _UINT32, _SCALE_SHIFT, 1 << 31 - _SCALE_SHIFT)
        sure[_INFINITY >> _SCALE_SHIFT :] = False
        return np.where(sure, scales, np.uint16(_UNSURE))

    def _elements(self, blocks: Bits, codes: Bits) -> tuple[Bits, Mask]:
        """With the blocks in which a quotient is so near to a tie that it may have been rounded across it."""
        reciprocals = self._reciprocals.take(codes)
        if CORE:
            elements, doubts = CORE.scaled_elements(
                blocks, reciprocals, self._table, self._shift, self._slack
            )
            return elements, doubts
        if in_rows := blocks.flags.c_contiguous:
            quotients = reciprocals.repeat(blocks.shape[1]).reshape(blocks.shape)
            quotients *= blocks.view(np.float32)
        else:
            quotients = blocks.T.view(np.float32) * reciprocals
        elements = self._table.take(fold(quotients.view(np.uint32), self._shift).astype(np.intp), mode="wrap")
        return elements if in_rows else elements.T, NEVER

    def _scales_of(self, blocks: Bits) -> tuple[Bits, Mask]:
        """With the blocks whose scales the rows had to find."""
        plain, largest = self._plain, _largest(blocks)
        if self._scales is None:
            scales, unsure = plain.scales(largest), largest >= _INFINITY
        else:
            codes = self._scales.take(fold(largest, _SCALE_SHIFT))
            scales, unsure = codes.astype(np.uint8), codes == _UNSURE
        if unsure.any():
            chosen = _some(unsure)
            scales[chosen] = plain.scales(plain.largest(blocks[chosen]))
        return scales, unsure

    def quantize(self, blocks: Bits) -> tuple[Bits, Bits]:
        """The elements and the scales."""
        scales, unsure = self._scales_of(blocks)
        elements, doubts = self._elements(blocks, scales)
        if (left := unsure | doubts | ~self._trusted.take(scales)).any():
            chosen = _some(left)
            elements[chosen] = self._plain.elements(blocks[chosen], scales[chosen, None], self._plain.factor)
        return elements, scales
