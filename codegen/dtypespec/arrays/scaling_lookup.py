"""Shortcuts for blocks of float32.

They suppose that the largest magnitude has the largest bits, and that an element depends only on
x / (scale * factor). Their tables are filled by the rows, and both suppositions are tried against the rows.
A block for which one fails, or that holds NaN or infinity, is left to the rows.
"""

from typing import Protocol

import numpy as np

from dtypespec.arrays.arguments import Input, find_format
from dtypespec.arrays.arrays import Array, Bits, Mask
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
_UNSURE = 256  # beyond every scale's code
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


def _largest(blocks: Bits, work: Bits | None = None) -> Bits:
    magnitudes = np.bitwise_and(blocks.ravel("K"), _MAGNITUDE, out=work)
    if blocks.flags.c_contiguous:
        return np.maximum.reduceat(magnitudes, np.arange(0, blocks.size, blocks.shape[1]))
    largest: Bits = np.maximum.reduce(magnitudes.reshape(blocks.T.shape))
    return largest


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


class Lookup:
    """For one call. A block is a row of an array that is contiguous in C order or in Fortran order."""

    def __init__(self, plain: Plain, table: Bits) -> None:
        self._plain, self._table, self._shift = (
            plain,
            table,
            shift_for(plain.element.inputs[0], plain.element.out),
        )
        self._work: dict[int, tuple[Bits, Array]] = {}
        engine, (_, scale, factor) = plain.engine, plain.element.inputs
        scales = _numbers(engine, scale, np.arange(_UNSURE + 1).astype(np.uint8))
        whole = _numbers(engine, factor, plain.factor) / _numbers(engine, factor, plain.unit)
        self._reciprocals = (1 / (scales * whole)).astype(np.float32)
        self._is_exact = scale.mantissa_bits == 0 and np.frexp(whole)[0] == 0.5
        key = plain.scale, plain.element, *(x.item() for x in (plain.limit, plain.unit, plain.factor))
        trusted = TABLES.get((key, "trusted"), self._try_scales, True)
        self._trusted = np.full(_UNSURE, _UNSURE, np.uint16) if trusted is None else trusted
        # A tensor scale differs from call to call, so a table of scales would serve only once.
        self._scales = TABLES.get((key, "scales"), self._scale_table, bool(self._is_exact))

    def _try_scales(self) -> Bits:
        """Each code, or _UNSURE. It is tried on the landmarks, and wherever the element changes."""
        usable = (self._reciprocals >= _SMALLEST_NORMAL) & np.isfinite(self._reciprocals)
        codes = np.flatnonzero(usable[:_UNSURE]).astype(np.uint8)
        trusted = np.full(_UNSURE, _UNSURE, np.uint16)
        if len(codes):
            changes = np.flatnonzero(np.diff(self._table)).astype(np.uint32)
            edges = np.unique((changes + 1 & ~np.uint32(1)) << self._shift).view(np.float32)
            moved = (edges / self._reciprocals[codes, None]).view(np.uint32)
            step = 1 if self._is_exact else 4 * _SLACK
            probes = np.hstack([moved - step, moved, moved + step, np.tile(_landmarks(), (len(codes), 1))])
            probes[probes & _INFINITY == _INFINITY] = 0
            wanted = self._plain.elements(probes, codes[:, None], self._plain.factor)
            agreeing = codes[(self._elements(probes, codes) == wanted).all(axis=1)]
            trusted[agreeing] = agreeing
            self._work.clear()
        return trusted

    def _codes(self, scales: Bits, sure: Mask) -> Bits:
        return np.where(sure, self._trusted[scales], np.uint16(_UNSURE))

    def _scale_table(self) -> Bits:
        scales, sure = tabulate(self._plain.scales, _UINT32, _SCALE_SHIFT, 1 << 31 - _SCALE_SHIFT)
        sure[_INFINITY >> _SCALE_SHIFT :] = False
        return self._codes(scales, sure)

    def _buffers(self, size: int) -> tuple[Bits, Array]:
        if size not in self._work:
            self._work[size] = np.empty(size, np.uint32), np.empty(size, np.intp)
        return self._work[size]

    def _elements(self, blocks: Bits, codes: Bits) -> Bits:
        (work, index), x, width = self._buffers(blocks.size), blocks.ravel("K"), blocks.shape[1]
        reciprocals, in_rows = self._reciprocals.take(codes), blocks.flags.c_contiguous
        if in_rows:
            quotients = np.repeat(reciprocals, width)
            quotients *= x.view(np.float32)
        else:
            quotients = (blocks.T.view(np.float32) * reciprocals).reshape(-1)
        bits = quotients.view(np.uint32)
        index[:] = fold(bits, self._shift, work)
        elements = self._table.take(index, mode="wrap")
        if not self._is_exact:  # a quotient this near to a tie may have been rounded across it
            near = np.flatnonzero((bits + _SLACK & (2 << self._shift) - 1 <= 2 * _SLACK) & (x << 1 != 0))
            scales = codes[near // width if in_rows else near % len(codes)]
            near, scales = near[scales != _UNSURE], scales[scales != _UNSURE].astype(np.uint8)
            if len(near):
                elements[near] = self._plain.elements(x[near], scales, self._plain.factor)
        return elements.reshape(blocks.shape, order="C" if in_rows else "F")

    def quantize(self, blocks: Bits) -> tuple[Bits, Bits, Array]:
        """The elements, the scales, and the indices of the blocks that are left to the rows."""
        largest = _largest(blocks, self._buffers(blocks.size)[0])
        if self._scales is None:
            codes = self._codes(self._plain.scales(largest), largest < _INFINITY)
        else:
            codes = self._scales.take(fold(largest, _SCALE_SHIFT))
        return self._elements(blocks, codes), codes.astype(np.uint8), np.flatnonzero(codes == _UNSURE)
