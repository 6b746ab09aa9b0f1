"""The comparisons that a row may make of an operand or of `value`."""

from fractions import Fraction

import numpy as np

from . import number as n
from .arrays import Mask

_DIGITS = 98  # an estimate of a decimal such as 0.1 is right to more bits than these


def passes(x: n.Number, threshold: str, strict: bool) -> Mask:
    """Whether x is above the threshold, or unless `strict` equal to it. False where there is no x."""
    exact = Fraction(threshold)
    limit = n.constant(threshold)
    side = n.compare(x, limit).real.hi
    if exact.denominator & (exact.denominator - 1):
        is_equal = (x.real - limit.real).floor_log2 < limit.real.floor_log2 - _DIGITS
        side = np.where(is_equal, side * 0, side)
    passed: Mask = side > 0 if strict else side >= 0
    return passed
