"""Real numbers with about 106 bits and no limit on the exponent: exact enough to round once.

A sum, product, quotient or square root of float64 values, or a product plus a third, comes out on the same
side of every rounding boundary as the exact result. A term too small to hold survives as a sticky bit.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dtypespec.arrays.arrays import Exponents, Floats, Mask, clamp

NO_LOW: Floats = np.zeros(1)  # the low part of a plain float64, known by identity so that work can be skipped
STICKY = 200  # a term this many bits down only tells on which side of the rest the value lies
_ZERO_EXPONENT = np.int32(-(1 << 28))  # below every other, so that a zero never sets the scale of a sum


def two_sum(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The rounded sum, and exactly what the rounding lost."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def _halves(a: Floats) -> tuple[Floats, Floats]:
    spread = a * (2.0**27 + 1)
    top = spread - (spread - a)
    return top, a - top


def two_product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The rounded product, and exactly what the rounding lost."""
    product = a * b
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def sum_to_odd(a: Floats, b: Floats) -> Floats:
    """An inexact sum gets an odd last bit, so that a later rounding cannot take it for a tie."""
    total, lost = two_sum(a, b)
    inexact = np.abs(lost) > 0
    toward_zero = total.view(np.int64) - (inexact & ((lost < 0) != (total < 0)))
    odd: Floats = (toward_zero | inexact).view(np.float64)
    return odd


class Real:
    """(hi + lo) * 2**exponent, where 0.5 <= |hi| < 1 and hi is hi + lo rounded. A NaN hi means no value."""

    __slots__ = ("exponent", "hi", "lo")

    def __init__(self, hi: Floats, lo: Floats, exponent: Exponents) -> None:
        self.hi, self.lo, self.exponent = hi, lo, exponent

    @staticmethod
    def of(hi: Floats | float, lo: Floats = NO_LOW, exponent: Exponents | int = 0) -> "Real":
        """Normalises any two parts."""
        top: Floats = np.array([hi], np.float64) if isinstance(hi, float | int) else hi
        if lo is not NO_LOW:
            top, lo = two_sum(top, lo)
        top, shift = np.frexp(top)
        if lo is not NO_LOW:
            lo = np.ldexp(lo, -shift)
        return Real(top, lo, np.where(np.abs(top) > 0, shift + exponent, _ZERO_EXPONENT))

    @staticmethod
    def ratio(top: int, bottom: int) -> "Real":
        shift = top.bit_length() - bottom.bit_length()
        top, bottom = (top, bottom << shift) if shift > 0 else (top << -shift, bottom)
        hi = top / bottom
        taken, scale = hi.as_integer_ratio()
        lo = (top * scale - taken * bottom) / (bottom * scale)
        return Real.of(hi, np.array([lo]) if lo else NO_LOW, shift)

    def parts(self, shift: Exponents) -> tuple[Floats, Floats]:
        """hi and lo, times 2**shift, which must be a normal float64."""
        scale = ((shift + 1023).astype(np.int64) << 52).view(np.float64)  # several times faster than ldexp
        return self.hi * scale, NO_LOW if self.lo is NO_LOW else self.lo * scale

    def floats(self) -> tuple[Floats, Floats]:
        """The value as two float64. One that is very large or small is only roughly so."""
        hi, lo = self.parts(clamp(self.exponent, -900, 1024) - 1)
        return 2 * hi, lo if lo is NO_LOW else 2 * lo

    def scaled(self, shift: Exponents | int) -> "Real":
        return Real(self.hi, self.lo, self.exponent + shift)

    def signed(self, sign: Floats) -> "Real":
        """Times 1, -1 or NaN."""
        return Real(self.hi * sign, NO_LOW if self.lo is NO_LOW else self.lo * sign, self.exponent)

    def only(self, domain: Mask) -> "Real":
        """No value outside the domain."""
        hi = np.where(domain, self.hi, np.nan)
        return Real(hi, self.lo, np.where(domain, self.exponent, _ZERO_EXPONENT))

    @property
    def sign(self) -> Floats:
        """1 or -1."""
        sign: Floats = np.copysign(1.0, self.hi)
        return sign

    @property
    def floor_log2(self) -> Exponents:
        if self.lo is NO_LOW:
            return self.exponent - 1
        just_below: Mask = (np.abs(self.hi) == 0.5) & (self.hi * self.lo < 0)
        return np.where(just_below, self.exponent - 2, self.exponent - 1)

    def __neg__(self) -> "Real":
        return self.signed(np.array([-1.0]))

    def __abs__(self) -> "Real":
        return self.signed(self.sign)

    def __add__(self, other: "Real") -> "Real":
        exponent = np.maximum(self.exponent, other.exponent)
        a, a_low = self.parts(np.maximum(self.exponent - exponent, -STICKY))
        b, b_low = other.parts(np.maximum(other.exponent - exponent, -STICKY))
        if a_low is NO_LOW and b_low is NO_LOW:
            return Real.of(a, b, exponent)
        total, lost = two_sum(a, b)
        lows = a_low + b_low if a_low is NO_LOW or b_low is NO_LOW else sum_to_odd(a_low, b_low)
        return Real.of(total, sum_to_odd(lost, lows), exponent)

    def __sub__(self, other: "Real") -> "Real":
        return self + -other

    def __mul__(self, other: "Real") -> "Real":
        product, lost = two_product(self.hi, other.hi)
        if self.lo is not NO_LOW or other.lo is not NO_LOW:
            lost = sum_to_odd(lost, self.hi * other.lo + self.lo * other.hi)
        return Real.of(product, lost, self.exponent + other.exponent)

    def __truediv__(self, other: "Real") -> "Real":
        def correction(quotient: Floats) -> Floats:
            product, lost = two_product(quotient, other.hi)
            remainder = (self.hi - product) - lost
            if not plain:
                remainder = sum_to_odd(remainder, self.lo - quotient * other.lo)
            step: Floats = remainder / other.hi
            return step

        plain = self.lo is NO_LOW and other.lo is NO_LOW
        quotient = self.hi / other.hi
        if not plain:  # once the quotient is the nearest float64, an exact division leaves no remainder
            quotient = quotient + correction(quotient)
        return Real.of(quotient, correction(quotient), self.exponent - other.exponent)


ZERO, ONE, TWO = Real.of(0.0), Real.of(1.0), Real.of(2.0)


def select(mask: Mask, chosen: Real, other: Real) -> Real:
    plain = chosen.lo is NO_LOW and other.lo is NO_LOW
    return Real(
        np.where(mask, chosen.hi, other.hi),
        NO_LOW if plain else np.where(mask, chosen.lo, other.lo),
        np.where(mask, chosen.exponent, other.exponent),
    )


def piecewise(mask: Mask, chosen: Callable[..., Real], other: Callable[..., Real], *operands: Real) -> Real:
    """Like `select`, but each function sees only its own elements."""
    size = max(len(mask), *(len(x.hi) for x in operands))
    result = Real(np.empty(size), np.empty(size), np.empty(size, np.int32))
    mask = np.broadcast_to(mask, size)
    for function, where in ((chosen, np.flatnonzero(mask)), (other, np.flatnonzero(~mask))):
        if len(where):
            taken = ([p if len(p) == 1 else p[where] for p in (x.hi, x.lo, x.exponent)] for x in operands)
            part = function(*(Real(*parts) for parts in taken))
            result.hi[where], result.lo[where], result.exponent[where] = part.hi, part.lo, part.exponent
    return result


def sqrt(x: Real) -> Real:
    hi, lo = x.parts(x.exponent & 1)
    root = np.sqrt(hi)
    square, lost = two_product(root, root)
    remainder = ((hi - square) - lost) + lo
    # Newton's step overshoots, and would make a tie of sqrt(1 + 2**-52).
    step = np.where(root == 0, 0.0, remainder / (2 * root))
    return Real.of(root, np.where(step > 0, step * (1 - 2.0**-53), step), x.exponent >> 1)


def compare(x: Real, y: Real) -> Real:
    return Real.of(np.sign((x - y).hi))


def minimum(x: Real, y: Real) -> Real:
    return select(((x - y).hi < 0) | np.isnan(x.hi), x, y)


def maximum(x: Real, y: Real) -> Real:
    return select(((x - y).hi > 0) | np.isnan(x.hi), x, y)


class _Fixed(NamedTuple):
    """A value with its units in place, unless it is too large to have a fraction."""

    hi: Floats
    lo: Floats
    excess: Exponents

    @staticmethod
    def of(x: Real) -> "_Fixed":
        shift = clamp(x.exponent, -STICKY, 900)
        return _Fixed(*x.parts(shift), np.maximum(x.exponent - shift, 0))


def floor(x: Real) -> Real:
    hi, lo, excess = _Fixed.of(x)
    whole = np.floor(hi)
    return Real.of(whole, lo if lo is NO_LOW else np.where(whole == hi, np.floor(lo), 0.0), excess)


def ceil(x: Real) -> Real:
    return -floor(-x)


def trunc(x: Real) -> Real:
    return floor(abs(x)).signed(x.sign)


def round_to_even(x: Real) -> Real:
    hi, lo, excess = _Fixed.of(x)
    whole = np.rint(hi)
    if lo is not NO_LOW:
        past_tie = (np.abs(hi - whole) == 0.5) & ((hi - whole) * lo > 0)
        lo = np.where(past_tie, np.sign(lo), np.rint(lo))
    return Real.of(whole, lo, excess)


def is_whole(x: Real) -> Mask:
    hi, lo, _ = _Fixed.of(x)
    whole: Mask = (np.floor(hi) == hi) & (np.floor(lo) == lo)
    return whole


def floor_div(x: Real, y: Real) -> Real:
    return floor(x / y)


def trunc_div(x: Real, y: Real) -> Real:
    return trunc(x / y)


def _short_fmod(x: Real, y: Real) -> Real:
    gap = np.where(np.abs(y.hi) > 0, np.maximum(x.exponent - y.exponent, 0), 0)
    rest = np.fmod(x.hi, y.hi)
    while gap.any():
        step = np.minimum(gap, 1000)
        rest, gap = np.fmod(np.ldexp(rest, step), y.hi), gap - step
    return select(x.exponent < y.exponent, x, Real.of(rest, NO_LOW, y.exponent))


def fmod(x: Real, y: Real) -> Real:
    return piecewise((x.lo == 0) & (y.lo == 0), _short_fmod, lambda a, b: a - trunc_div(a, b) * b, x, y)


def mod(x: Real, y: Real) -> Real:
    rest = fmod(x, y)
    return select(rest.hi * y.hi < 0, rest + y, rest)


def floor_log2(x: Real) -> Real:
    return Real.of(x.floor_log2.astype(np.float64)).only(x.hi > 0)


def ceil_log2(x: Real) -> Real:
    is_power = (x.hi == 0.5) & (x.lo == 0)
    return Real.of((x.floor_log2 + ~is_power).astype(np.float64)).only(x.hi > 0)
