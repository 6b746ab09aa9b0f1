"""Rounds a `Real` to an integer, or to a code of a float format."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtypespec.arrays.arrays import ALWAYS, NEVER, Array, Bits, Exponents, Floats, Mask, clamp
from dtypespec.arrays.formats import Format
from dtypespec.arrays.real import NO_LOW, STICKY, Real
from dtypespec.arrays.whole import Whole


@dataclass(frozen=True)
class Stochastic:
    """Rounds away from zero where the discarded fraction plus `chance` reaches 1."""

    chance: Floats

    @staticmethod
    def of(random: Bits, bits: int) -> "Stochastic":
        return Stochastic(random / 2.0**bits)


Rounding = str | Stochastic


class _Count(NamedTuple):
    """A magnitude, rounded to `coarse + fine` units. Both parts are integers."""

    coarse: Floats
    fine: Floats
    inexact: Mask
    grew: Mask


def _is_odd(values: Floats) -> Mask:
    half = values * 0.5
    odd: Mask = half != np.floor(half)
    return odd


def _count(x: Real, unit: Exponents | int, rounding: Rounding) -> _Count:
    """Rounds |x| to a multiple of 2**unit."""
    hi, lo = abs(x).parts(clamp(x.exponent - unit, -STICKY, 900))
    coarse = np.floor(hi)
    fraction, fine = hi - coarse, lo
    if lo is not NO_LOW:
        fine = np.trunc(lo)
        lo = lo - fine
        borrow = (fraction == 0) & (lo < 0)
        fraction, fine = fraction + borrow, fine - borrow
    # What is discarded is now fraction + lo, which may not be a float64, but compares exactly.
    inexact = (fraction > 0) | (lo > 0)
    if isinstance(rounding, Stochastic):
        grew = (fraction - (1 - rounding.chance)) + lo >= 0
    elif rounding == "nearest_even":
        past_half = (fraction - 0.5) + lo
        grew = (past_half > 0) | (past_half == 0) & (_is_odd(coarse) != _is_odd(fine))
    elif rounding == "nearest_away":
        grew = (fraction - 0.5) + lo >= 0
    elif rounding == "toward_zero":
        grew = NEVER
    elif rounding == "odd":
        grew = inexact & (_is_odd(coarse) == _is_odd(fine))
    else:
        grew = inexact & (x.hi > 0 if rounding == "up" else x.hi < 0)
    return _Count(coarse, fine + grew, inexact, grew)


def to_integer(x: Real, rounding: Rounding) -> tuple[Whole, Mask, Mask]:
    """The integer, where it is inexact, and where its magnitude grew."""
    count = _count(x, 0, rounding)
    size = Whole.of_floats(count.coarse, count.fine)
    return size.negated(x.hi < 0), count.inexact, count.grew


def to_short_integer(x: Real, rounding: Rounding) -> tuple[Floats, Array, Mask, Mask]:
    """As `to_integer`, with the integer as a rounded float64 and as its low 32 bits."""
    count, sign = _count(x, 0, rounding), x.sign
    low = sum(part - np.floor(part / 2**32) * 2**32 for part in (count.coarse, count.fine))
    return (count.coarse + count.fine) * sign, (low * sign).astype(np.int64), count.inexact, count.grew


def _significand(count: _Count) -> Bits:
    significand: Bits = (count.coarse.astype(np.int64) + count.fine.astype(np.int64)).view(np.uint64)
    return significand


def to_code(x: Real, f: Format, rounding: Rounding) -> tuple[Bits, Mask, Mask]:
    """The code of |x|, where it is inexact, and where it grew. Overflow gives a code past the last."""
    exponent = np.maximum(x.floor_log2, f.min_exponent)
    count = _count(x, exponent - f.mantissa_bits, rounding)
    # The significand's leading bit adds one to the exponent field, and a carry out of it adds another.
    field = np.minimum(exponent, f.max_exponent) + (f.bias - 1)
    code = (field.astype(np.int64) << f.mantissa_bits).view(np.uint64) + _significand(count)
    if not f.has_zero:
        code = np.where(x.floor_log2 < f.min_exponent, np.uint64(0), code)
    return np.where(exponent > f.max_exponent, np.uint64(f.max_code + 1), code), count.inexact, count.grew


def is_tiny(x: Real, f: Format, rounding: Rounding) -> Mask:
    """Where |x|, rounded with an unbounded exponent, is below the smallest normal number."""
    exponent = x.floor_log2
    carried = _significand(_count(x, exponent - f.mantissa_bits, rounding)) >> f.mantissa_bits > 1
    tiny: Mask = exponent + carried < f.min_exponent
    return tiny


def to_listed(x: Real, f: Format, rounding: Rounding) -> tuple[Bits, Mask]:
    """The code of a dtype that is given by a list, and where it is inexact. It stops at the list's ends."""
    codes = np.argsort(f.values)
    values = np.array(f.values)[codes]
    place = clamp(np.searchsorted(values, x.floats()[0]) - 1, 0, len(values) - 2)
    # Its low part may take it past one more.
    place += (place < len(values) - 2) & ((x - Real.of(values[place + 1])).hi > 0)
    below, above = Real.of(values[place]), Real.of(values[place + 1])
    past, short, is_odd = x - below, above - x, place % 2 == 1
    past_half, negative = (x.scaled(1) - (below + above)).hi, x.hi < 0
    if isinstance(rounding, Stochastic):
        reach = Real.of(rounding.chance) * (above - below)
        rises = np.where(negative, (past - reach).hi > 0, (short - reach).hi <= 0)
    elif rounding.startswith("nearest"):
        rises = (past_half > 0) | (past_half == 0) & (is_odd if rounding == "nearest_even" else ~negative)
    else:
        rises = {"up": ALWAYS, "down": NEVER, "toward_zero": negative, "odd": ~is_odd}[rounding]
    rises = (short.hi <= 0) | rises & (past.hi > 0)
    return codes[place + rises].astype(f.unsigned), (past.hi != 0) & (short.hi != 0)
