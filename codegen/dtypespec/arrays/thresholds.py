"""The comparisons that a row may make of an operand or of `value`."""

import numpy as np

from dtypespec.arrays import number as n
from dtypespec.arrays.arrays import Mask
from dtypespec.numerics.thresholds import Cut

_DIGITS = 98  # an estimate of a decimal such as 0.1 is right to more bits than these


def passes(x: n.Number, cut: Cut) -> Mask:
    """False where there is no x."""
    exact, strict = cut
    limit = n.constant(exact)
    side = n.compare(x, limit).real.hi
    if exact.denominator & (exact.denominator - 1):
        is_equal = (x.real - limit.real).floor_log2 < limit.real.floor_log2 - _DIGITS
        side = np.where(is_equal, side * 0, side)
    passed: Mask = side > 0 if strict else side >= 0
    return passed
