"""Integers of any size, as far as a result needs them: the low 64 bits exactly, and the size roughly."""

from collections.abc import Callable

import numpy as np

from dtypespec.arrays.arrays import Array, Bits, Floats, Mask, clamp
from dtypespec.arrays.real import Real

_WORD = 2.0**64
_FAR = 2.0**400  # any count of words from here on is just "out of range"


class Whole:
    """high * 2**64 + low, where low is a uint64 and high a float64. A NaN in high means no value."""

    __slots__ = ("high", "low")

    def __init__(self, high: Floats, low: Bits) -> None:
        self.high, self.low = high, low

    @staticmethod
    def of(values: Array | int) -> "Whole":
        """From an array of NumPy's integers, or one Python integer."""
        if isinstance(values, int):
            return Whole(np.array([float(values >> 64)]), np.array([values % 2**64], np.uint64))
        return Whole(0.0 - (values < 0), values.astype(np.uint64))

    @staticmethod
    def of_floats(coarse: Floats, fine: Floats) -> "Whole":
        """The sum of two whole float64. It is limited only afterwards, or two large parts might cancel."""

        def part(values: Floats) -> Whole:
            high = np.floor(np.abs(values) / _WORD)
            return Whole(high, (np.abs(values) - high * _WORD).astype(np.uint64)).negated(values < 0)

        total = part(coarse) + part(fine)
        return Whole(clamp(total.high, -_FAR, _FAR), total.low)

    @staticmethod
    def near(estimate: Floats, low: Bits) -> "Whole":
        """The integer with these low bits that is nearest to the estimate."""
        return Whole(clamp(np.rint((estimate - low) / _WORD), -_FAR, _FAR), low)

    def _balanced(self) -> tuple[Floats, Array]:
        """The same value with a signed low word, so that a small negative one loses nothing."""
        low = self.low.view(np.int64)
        return (self.high + (low < 0)) * _WORD, low

    @property
    def estimate(self) -> Floats:
        high, low = self._balanced()
        return high + low

    @property
    def real(self) -> Real:
        high, low = self._balanced()
        bottom = low & 0xFFFFFFFF
        return Real.of(high + (low - bottom), bottom.astype(np.float64))

    @property
    def negative(self) -> Mask:
        return self.high < 0

    @property
    def zero(self) -> Mask:
        zero: Mask = (self.high == 0) & (self.low == 0)
        return zero

    @property
    def fits(self) -> Mask:
        """Where the magnitude is not past 2**64 - 1."""
        return ~(abs(self).high > 0)

    def only(self, domain: Mask) -> "Whole":
        """No value outside the domain."""
        return Whole(np.where(domain, self.high, np.nan), self.low)

    def negated(self, where: Mask) -> "Whole":
        return select(where, -self, self)

    def __neg__(self) -> "Whole":
        return Whole(-self.high - (self.low != 0), -self.low)

    def __abs__(self) -> "Whole":
        return self.negated(self.negative)

    def __invert__(self) -> "Whole":
        return Whole(-self.high - 1, ~self.low)

    def __add__(self, other: "Whole") -> "Whole":
        low = self.low + other.low
        return Whole(self.high + other.high + (low < self.low), low)

    def __sub__(self, other: "Whole") -> "Whole":
        return Whole(self.high - other.high - (self.low < other.low), self.low - other.low)

    def __mul__(self, other: "Whole") -> "Whole":
        return Whole.near(self.estimate * other.estimate, self.low * other.low)


def select(mask: Mask, chosen: Whole, other: Whole) -> Whole:
    return Whole(np.where(mask, chosen.high, other.high), np.where(mask, chosen.low, other.low))


def _defined(x: Whole, y: Whole) -> Mask:
    defined: Mask = ~np.isnan(x.high + y.high)
    return defined


def compare(x: Whole, y: Whole) -> Whole:
    gap = x - y
    return Whole.of(np.where(gap.negative, -1, ~gap.zero)).only(_defined(x, y))


def minimum(x: Whole, y: Whole) -> Whole:
    return select((x - y).negative, x, y).only(_defined(x, y))


def maximum(x: Whole, y: Whole) -> Whole:
    return select((x - y).negative, y, x).only(_defined(x, y))


def trunc_div(x: Whole, y: Whole) -> Whole:
    """For operands that fit."""
    size = Whole.of(abs(x).low // abs(y).low)
    return size.negated(x.negative != y.negative).only(_defined(x, y) & ~y.zero)


def fmod(x: Whole, y: Whole) -> Whole:
    return x - trunc_div(x, y) * y


def floor_div(x: Whole, y: Whole) -> Whole:
    quotient = trunc_div(x, y)
    too_high = (x.negative != y.negative) & (quotient.low * y.low != x.low)
    return quotient - Whole.of(too_high)


def mod(x: Whole, y: Whole) -> Whole:
    return x - floor_div(x, y) * y


def power(x: Whole, y: Whole) -> Whole:
    """No value where y is negative."""
    size = np.abs(x.estimate) ** y.estimate
    estimate = np.where(x.negative & (y.low & 1 == 1), -size, size)
    return Whole.near(estimate, x.low**y.low).only(_defined(x, y) & ~y.negative)


def _steps(count: Whole) -> Bits:
    return np.where(count.high == 0, np.minimum(count.low, 256), 256)


def shift_left(x: Whole, count: Whole) -> Whole:
    steps = _steps(count)  # NumPy shifts every bit out when the count is 64 or more
    return Whole.near(np.ldexp(x.estimate, steps.astype(np.int32)), x.low << steps).only(count.high >= 0)


def shift_right(x: Whole, count: Whole) -> Whole:
    """For operands that fit."""
    steps = _steps(count)
    return Whole(x.high, np.where(x.negative, ~(~x.low >> steps), x.low >> steps)).only(count.high >= 0)


def bitwise(function: Callable[[Array, Array], Array], x: Whole, y: Whole) -> Whole:
    words = (clamp(z.high, -(2.0**62), 2.0**62).astype(np.int64) for z in (x, y))
    return Whole(function(*words).astype(np.float64), function(x.low, y.low)).only(_defined(x, y))
