"""Finds the elements whose estimate is too poor to round, and works them out again one at a time."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from dtypespec.arrays.accuracy import Estimate
from dtypespec.arrays.arrays import Exponents, Floats, Mask, clamp
from dtypespec.arrays.formats import Format
from dtypespec.arrays.number import Number
from dtypespec.arrays.real import Real
from dtypespec.arrays.rounding import to_listed

_TRUSTED = 48  # an irrational value with this many right bits is rounded to the nearest wide float as it is
_STICKY = 150  # an error this many bits down comes from a term that only tells the side
_FLOAT64 = 51  # the bits that keep a float64 within 4 ULPs


def _distance(x: Real, step: Exponents) -> Floats:
    """The logarithm of the distance to the nearest multiple of 2**step."""
    hi, lo = x.parts(clamp(x.exponent - step, -200, 200))
    rest = hi - np.rint(hi) + lo
    distance: Floats = np.log2(np.abs(rest - np.rint(rest))) + step
    return distance


def _near_an_edge(x: Estimate, out: Format) -> Mask:
    """Of a list: whether a value or a midpoint lies within the error."""
    low, high = x.ends()
    doubts: Mask = x.may_be_zero
    for mode in ("up", "nearest_even", "down"):
        doubts = doubts | (to_listed(low, out, mode)[0] != to_listed(high, out, mode)[0])
    return doubts


def _doubts(number: Number, out: Format, is_nearest: bool, wraps: bool) -> Mask:
    x = Estimate.of(number.real, number.error)
    relative = x.error - x.size
    if out.values:
        return _near_an_edge(x, out)
    if out.is_float:
        is_poor = relative > -min(out.mantissa_bits + 3, _FLOAT64)
        is_poor &= (x.error > out.min_exponent - out.mantissa_bits - 4) | x.may_be_zero
        is_strict = number.is_algebraic or not is_nearest or out.bits <= 16
        suspect = relative > -(_STICKY if is_strict else _TRUSTED)
        unit = np.maximum(x.value.exponent - 1, out.min_exponent) - out.mantissa_bits
    else:
        is_poor, suspect = x.may_be_zero, (relative > -_STICKY) & (wraps | (x.size < out.bits + 1))
        unit = np.zeros(1, np.int32)
    if suspect.any():
        is_near = _distance(x.value, unit - 1) <= x.error + 1
        if out.is_float and is_nearest:  # only a tie matters
            is_near &= _distance(x.value, unit) > x.error + 1
        is_poor = is_poor | (suspect & is_near)
    doubts: Mask = is_poor | (x.error == np.inf)
    return doubts if number.whole is None or out.is_float else doubts & np.isnan(number.whole.high)


def _leaves(number: Number) -> Iterator[Number]:
    if number.primitive is None and number.ratio is None:
        yield number
    for operand in number.operands:
        yield from _leaves(operand)


def _fraction(x: Real, at: int) -> Fraction:
    hi, lo, exponent = (part[at % len(part)].item() for part in (x.hi, x.lo, x.exponent))
    return (Fraction(hi) + Fraction(lo)) * Fraction(2) ** int(exponent) if hi else Fraction(0)


def settled(number: Number, out: Format, is_nearest: bool, wraps: bool = False) -> Number:
    """A number that rounds to this format as the true value does, or within the documented accuracy."""
    if out.is_float or out.values:
        is_sure = number.is_faithful
    else:
        is_sure = (
            not number.gaps
            if number.whole is not None
            else number.is_faithful and number.is_algebraic and not wraps
        )
    if is_sure:
        return number
    if number.error is None or not (doubts := _doubts(number, out, is_nearest, wraps)).any():
        return number
    from dtypespec.arrays.precise import precisely  # it takes longer to import than most calls do

    x, leaves = number.real, list(_leaves(number))
    size = max(len(x.hi), len(doubts))
    hi, lo, exponent = (np.broadcast_to(part, size).copy() for part in (x.hi, x.lo, x.exponent))
    known: dict[Sequence[Fraction], Real] = {}
    for at in np.flatnonzero(np.broadcast_to(doubts, size)).tolist():
        values = tuple(_fraction(leaf.real, at) for leaf in leaves)
        if values not in known:
            known[values] = precisely(number, values, wraps)
        hi[at], lo[at], exponent[at] = known[values].hi[0], known[values].lo[0], known[values].exponent[0]
    return Number(lambda: Real(hi, lo, exponent), number.whole, number.gaps)
