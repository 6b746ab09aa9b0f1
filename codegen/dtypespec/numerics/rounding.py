"""Rounds an exact number to a dtype, once, and says where it fell."""

from bisect import bisect_left
from enum import IntFlag, auto
from itertools import pairwise
from typing import NamedTuple

from dtypespec.numerics.dtype import ONE, ZERO, Datum, DType, Rational, floor_log2, power_of_two

ROUNDINGS = ("nearest_even", "nearest_away", "toward_zero", "up", "down", "odd")
STOCHASTIC = "stochastic"


class Fit(IntFlag):
    """The class of an exact value against the output dtype. Each value is in exactly one."""

    NONE = auto()  # an operand is not finite, or is outside a primitive's domain
    ZERO = auto()
    POS_UNDERFLOW = auto()  # below the smallest positive value, or flushed
    POS_EXACT = auto()
    POS_INEXACT = auto()
    POS_FRINGE = auto()  # past the limit before rounding, inside it after
    POS_OVERFLOW = auto()
    NEG_UNDERFLOW = auto()
    NEG_EXACT = auto()
    NEG_INEXACT = auto()
    NEG_FRINGE = auto()
    NEG_OVERFLOW = auto()


# Plain integers: these masks are tested for every case, and enum arithmetic is slow.
NO_VALUE, ZERO_VALUE = int(Fit.NONE), int(Fit.ZERO)
UNDERFLOW = int(Fit.POS_UNDERFLOW | Fit.NEG_UNDERFLOW)
EXACT = int(Fit.POS_EXACT | Fit.NEG_EXACT)
INEXACT = int(Fit.POS_INEXACT | Fit.NEG_INEXACT)
FRINGE = int(Fit.POS_FRINGE | Fit.NEG_FRINGE)
OVERFLOW = int(Fit.POS_OVERFLOW | Fit.NEG_OVERFLOW)
POSITIVE = sum(int(fit) for name, fit in Fit.__members__.items() if name.startswith("POS"))
NEGATIVE = sum(int(fit) for name, fit in Fit.__members__.items() if name.startswith("NEG"))
SOME_VALUE = ZERO_VALUE | POSITIVE | NEGATIVE
ALL_FITS = SOME_VALUE | NO_VALUE

VALUE_CLASSES: dict[str, int] = {
    "any": SOME_VALUE,
    "none": NO_VALUE,
    "zero": ZERO_VALUE,
    "nonzero": POSITIVE | NEGATIVE,
    "positive": POSITIVE,
    "negative": NEGATIVE,
    "underflow": UNDERFLOW,
    "exact": EXACT,
    "inexact": INEXACT,
    "fringe": FRINGE,
    "in_range": SOME_VALUE & ~OVERFLOW,
    "out_of_range": OVERFLOW,
    "above_range": OVERFLOW & POSITIVE,
    "below_range": OVERFLOW & NEGATIVE,
}


class Fitted(NamedTuple):
    fit: int
    value: Rational  # rounded with no upper limit on the exponent


def spacing(magnitude: Rational, dtype: DType, *, subnormals: bool = True) -> Rational:
    """The gap between the dtype's values around a nonzero magnitude. Of a list, it is the narrowest gap."""
    if dtype.values:
        return min(above - below for below, above in pairwise(dtype.ordered))
    if not dtype.is_float:
        return power_of_two(0)
    exponent = floor_log2(magnitude)
    if subnormals and dtype.has_zero:
        exponent = max(exponent, dtype.min_exponent)
    return power_of_two(exponent - dtype.mantissa_bits)


def round_to_multiple(value: Rational, step: Rational, mode: str, random: Rational = ZERO) -> Rational:
    """`random` lies in [0, 1) and serves stochastic rounding alone."""
    top, whole = (value / step).as_integer_ratio()
    if whole == 1:
        return value
    negative = top < 0
    steps, rest = divmod(abs(top), whole)
    if mode == "nearest_even":
        away = 2 * rest > whole or (2 * rest == whole and steps % 2 == 1)
    elif mode == "nearest_away":
        away = 2 * rest >= whole
    elif mode == "odd":
        away = steps % 2 == 0
    elif mode == STOCHASTIC:
        away = Rational(rest, whole) + random >= 1
    else:
        away = mode == ("down" if negative else "up")
    return (-steps - away if negative else steps + away) * step


def round_in_list(value: Rational, dtype: DType, mode: str, random: Rational = ZERO) -> Rational:
    """It stops at the ends of the list. Even and odd go by the place in it, counted from the lowest."""
    place = min(max(bisect_left(dtype.ordered, value), 1), len(dtype.ordered) - 1) - 1
    below, above = dtype.ordered[place : place + 2]
    fraction = min(max((value - below) / (above - below), ZERO), ONE)
    # This has the parity of the place, and the value's sign.
    start = place - 2 * len(dtype.ordered) * (value < 0)
    return above if round_to_multiple(start + fraction, ONE, mode, random) > start else below


def _fitted_to_list(value: Rational, dtype: DType, rounded: Rational) -> Fitted:
    """Nothing lies beyond a list to round to, so it has no fringe."""
    side = NEGATIVE if value < 0 else POSITIVE
    if not dtype.min <= value <= dtype.max:
        return Fitted(side & OVERFLOW, rounded)
    if abs(value) < dtype.smallest:
        return Fitted(side & UNDERFLOW if value else ZERO_VALUE, rounded)
    return Fitted(side & (EXACT if rounded == value else INEXACT), rounded)


def round_to(
    value: Rational, dtype: DType, mode: str = "nearest_even", *, flush: bool = False, random: Rational = ZERO
) -> Fitted:
    if dtype.values:
        return _fitted_to_list(value, dtype, round_in_list(value, dtype, mode, random))
    if not value:
        return Fitted(ZERO_VALUE, value)
    magnitude = abs(value)
    side = NEGATIVE if value < 0 else POSITIVE
    rounded = round_to_multiple(value, spacing(magnitude, dtype), mode, random)
    if side == NEGATIVE and dtype.is_float and not dtype.signed:
        return Fitted(side & OVERFLOW, rounded)
    if value > dtype.max or (side == NEGATIVE and value < dtype.min):
        return Fitted(side & (FRINGE if dtype.min <= rounded <= dtype.max else OVERFLOW), rounded)
    if flush and magnitude < dtype.smallest_normal and dtype.is_float:
        # Tininess is judged after rounding, as x86 does.
        unbounded = round_to_multiple(value, spacing(magnitude, dtype, subnormals=False), mode, random)
        if abs(unbounded) < dtype.smallest_normal:
            return Fitted(side & UNDERFLOW, ZERO)
    if magnitude < dtype.smallest:
        return Fitted(side & UNDERFLOW, rounded)
    return Fitted(side & (EXACT if rounded == value else INEXACT), rounded)


def nearest_bits(value: Rational, dtype: DType, mode: str = "nearest_even") -> int:
    """The finite value of the dtype that a number rounds to, stopping at the dtype's limits."""
    if dtype.values:
        return dtype.bits_of(round_in_list(value, dtype, mode))
    if not (value := min(max(value, dtype.min), dtype.max)):
        return dtype.bits_of(value)
    return dtype.bits_of(round_to_multiple(value, spacing(abs(value), dtype), mode))


def encode_signed(datum: Datum, dtype: DType) -> int | None:
    """As `DType.encode`, except that a zero drops a sign that the dtype cannot spell."""
    if datum.kind == "finite" and not datum.value and not dtype.has_negative_zero:
        datum = Datum.of(0)
    return dtype.encode(datum)
