"""A table's exact `value`, placed against the output dtype."""

from typing import NamedTuple

import numpy as np

from dtypespec.arrays import whole
from dtypespec.arrays.arrays import NEVER, Bits, Mask
from dtypespec.arrays.doubts import settled
from dtypespec.arrays.formats import Format
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.number import Number
from dtypespec.arrays.real import Real
from dtypespec.arrays.rounding import Rounding, is_tiny, to_code, to_integer, to_listed, to_short_integer
from dtypespec.arrays.thresholds import passes
from dtypespec.arrays.whole import Whole
from dtypespec.numerics.thresholds import Cut


class _Placed(NamedTuple):
    bits: Bits  # rounded; for an integer out of range, its low bits
    none: Mask
    zero: Mask
    negative: Mask
    overflow: Mask
    fringe: Mask
    underflow: Mask
    inexact: Mask


def _in_float(x: Real, f: Format, rounding: Rounding, flush: bool) -> _Placed:
    code, inexact, grew = to_code(x, f, rounding)
    negative, nonzero = x.hi < 0, np.abs(x.hi) > 0
    overflow = code > f.max_code if f.signed else (code > f.max_code) | negative
    fringe = (code == f.max_code) & inexact & ~grew & ~overflow
    underflow = x.floor_log2 < f.min_exponent - f.has_zero * f.mantissa_bits
    if flush:
        flushed = is_tiny(x, f, rounding)
        code, underflow = np.where(flushed, np.uint64(0), code), underflow | flushed
    signed = negative if f.has_negative_zero else negative & (code != 0)
    bits = (code.astype(f.unsigned) << f.padding) | signed * f.unsigned.type(f.sign_bit)
    underflow = underflow & nonzero & ~overflow
    return _Placed(bits, np.isnan(x.hi), x.hi == 0, negative, overflow & nonzero, fringe, underflow, inexact)


def _in_list(x: Real, f: Format, rounding: Rounding) -> _Placed:
    bits, inexact = to_listed(x, f, rounding)
    overflow = ((x - Real.of(float(f.max))).hi > 0) | ((x - Real.of(float(f.min))).hi < 0)
    underflow = ((abs(x) - Real.of(float(f.smallest))).hi < 0) & (x.hi != 0) & ~overflow
    return _Placed(bits, np.isnan(x.hi), x.hi == 0, x.hi < 0, overflow, NEVER, underflow, inexact)


def _in_short_integer(x: Real, f: Format, rounding: Rounding) -> _Placed:
    """As `_in_integer`, but faster, since a float64 holds each value of the dtype."""
    integer, low, inexact, grew = to_short_integer(x, rounding)
    negative = x.hi < 0
    overflow = (integer < f.min_integer) | (integer > f.max_code)
    fringe = ((integer == f.min_integer) & negative | (integer == f.max_code) & ~negative) & inexact & ~grew
    underflow = (x.floor_log2 < 0) & inexact & ~(overflow | fringe)
    bits = low.astype(f.unsigned) & f.bit_mask
    return _Placed(bits, np.isnan(x.hi), x.hi == 0, negative, overflow, fringe, underflow, inexact)


def _in_integer(x: Number, f: Format, rounding: Rounding) -> _Placed:
    if x.whole is None and f.bits <= 32:
        return _in_short_integer(x.real, f, rounding)
    inexact = grew = below_one = NEVER
    if x.whole is not None and not x.gaps:
        integer, negative = x.whole, x.whole.negative
    else:
        integer, inexact, grew = to_integer(x.real, rounding)
        negative, below_one = x.real.hi < 0, (x.real.floor_log2 < 0) & (np.abs(x.real.hi) > 0)
        if x.whole is not None:
            gap = np.isnan(x.whole.high)
            integer, negative = whole.select(gap, integer, x.whole), np.where(gap, negative, x.whole.negative)
            inexact, below_one = inexact & gap, below_one & gap
    room_below, room_above = integer - Whole.of(f.min_integer), Whole.of(f.max_code) - integer
    overflow = room_below.negative | room_above.negative
    fringe = np.where(negative, room_below.zero, room_above.zero) & inexact & ~grew
    bits = integer.low.astype(f.unsigned) & f.bit_mask
    none, zero = np.isnan(integer.high), integer.zero & ~inexact
    return _Placed(bits, none, zero, negative, overflow, fringe, below_one & ~(overflow | fringe), inexact)


class Value:
    """Each class is a mask. Nothing is computed until a row asks."""

    def __init__(self, number: Number, out: Format, rounding: Rounding, flush: bool = False) -> None:
        self.estimate, self._out, self._rounding, self._flush = number, out, rounding, flush

    @cached_property
    def number(self) -> Number:
        return settled(self.estimate, self._out, self._rounding in ("nearest_even", "nearest_away"))

    @cached_property
    def _placed(self) -> _Placed:
        if self._out.values:
            return _in_list(self.number.real, self._out, self._rounding)
        if not self._out.is_float:
            return _in_integer(self.number, self._out, self._rounding)
        placed = _in_float(self.number.real, self._out, self._rounding, self._flush)
        if (
            self.number.by_numpy
            and self._out.is_float64
            and self._rounding == "nearest_even"
            and not self._flush
        ):
            # NumPy's result is as close as ours, and with it a shortcut can give the same bits.
            result = self.number.by_numpy()
            usable = np.isfinite(result) & ~placed.zero
            return placed._replace(bits=np.where(usable, result.view(np.uint64), placed.bits))
        return placed

    @property
    def rounded(self) -> Bits:
        return self._placed.bits

    @property
    def wrapped(self) -> Bits:
        """An integer that is out of range keeps its low bits."""
        number = self.estimate
        if self._out.is_float or (number.whole is not None and not number.gaps):
            return self.rounded
        return _in_integer(settled(number, self._out, False, wraps=True), self._out, self._rounding).bits

    @property
    def none(self) -> Mask:
        """An operand is not finite, or is outside a primitive's domain."""
        return self._placed.none

    @cached_property
    def any(self) -> Mask:
        return ~self.none

    @property
    def zero(self) -> Mask:
        return self._placed.zero

    @cached_property
    def nonzero(self) -> Mask:
        return ~(self.none | self.zero)

    @property
    def negative(self) -> Mask:
        return self._placed.negative

    def passes(self, cut: Cut) -> Mask:
        return passes(self.number, cut)

    @property
    def sign_set(self) -> Mask:
        return self.negative

    @cached_property
    def positive(self) -> Mask:
        return self.nonzero & ~self.negative

    @property
    def underflow(self) -> Mask:
        """Below the smallest positive value in magnitude, or flushed."""
        return self._placed.underflow

    @property
    def fringe(self) -> Mask:
        """Out of range before rounding, and in range after."""
        return self._placed.fringe

    @cached_property
    def _ordinary(self) -> Mask:
        return self.nonzero & ~(self.out_of_range | self.fringe | self.underflow)

    @cached_property
    def exact(self) -> Mask:
        return self._ordinary & ~self._placed.inexact

    @cached_property
    def inexact(self) -> Mask:
        return self._ordinary & self._placed.inexact

    @property
    def out_of_range(self) -> Mask:
        """After rounding with an unbounded exponent."""
        return self._placed.overflow

    @cached_property
    def in_range(self) -> Mask:
        return ~(self.none | self.out_of_range)

    @cached_property
    def above_range(self) -> Mask:
        return self.out_of_range & ~self.negative

    @cached_property
    def below_range(self) -> Mask:
        return self.out_of_range & self.negative
