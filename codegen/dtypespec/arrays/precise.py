"""One element of a `value`, with as many digits as it takes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from dtypespec.arrays.decimals import MOST_BITS, DecimalFloats
from dtypespec.arrays.number import Number
from dtypespec.arrays.real import Real
from dtypespec.numerics import bounds
from dtypespec.numerics.expression import Apply, Constant, Node, unparse
from dtypespec.numerics.rationals import Undefined, Unsure, floor_log2
from dtypespec.numerics.settling import GRID_BITS, settle, stand_in

_WRAPPED = 1 << 100  # past every integer dtype, and short enough for a `Real` to hold with its low bits


def _node(number: Number, values: Iterator[Fraction]) -> Node:
    if number.primitive is None:
        return Constant(next(values) if number.ratio is None else number.ratio)
    return Apply(number.primitive, tuple(_node(operand, values) for operand in number.operands))


def near_enough(floats: bounds.Floats, value: bounds.Real, wraps: bool, least_bits: int = 512) -> Fraction:
    """A value that hugs a boundary this closely is within the kernels' accuracy on either side of it.

    An algebraic value is to be correctly rounded, so it first gets bits enough for any square of a float64.
    """
    try:
        return Fraction(stand_in(floats, value, wraps))
    except Unsure:
        low, high = floats.clamped(value.low), floats.clamped(value.high)
        if floats.bits < least_bits or (high - low) * (1 << 256) > (1 if wraps else abs(high)):
            raise
        return Fraction(low + high) / 2


def precisely(number: Number, values: Sequence[Fraction], wraps: bool) -> Real:
    """`values` has one for each operand, in the order in which they are written."""
    node = _node(number, iter(values))
    try:
        finish = partial(near_enough, least_bits=MOST_BITS) if number.is_algebraic else near_enough
        return real_of(settle(node, {}, DecimalFloats, wraps, finish), wraps)
    except Undefined:
        return Real.of(np.nan)
    except Unsure:
        raise ValueError(f"no number of digits settles the value of {unparse(node)}") from None


def real_of(value: Fraction, wraps: bool) -> Real:
    """One that rounds as the value does, or that has its low bits."""
    size = abs(value)
    if wraps and size > _WRAPPED:
        size = _WRAPPED + size % (1 << 64)
    # What is left off the grid becomes one bit, so that no tie is made.
    step = Fraction(1, 2) if wraps and size > 1 << 64 else Fraction(2) ** (floor_log2(size or 1) - GRID_BITS)
    size = size // step * step + bool(size % step) * step / 2
    return Real.ratio(*(size if value > 0 else -size).as_integer_ratio())
