"""The primitives on closed intervals, each of which bounds a class of inputs."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple, TypeAlias

from dtypespec.numerics.dtype import ONE, ZERO, Rational, power_of_two
from dtypespec.numerics.rationals import REACH

INFINITE = power_of_two(4 * REACH)


class Interval(NamedTuple):
    low: Rational
    high: Rational
    only_integers: bool = False

    @staticmethod
    def point(value: Rational) -> "Interval":
        return Interval(value, value, value.denominator == 1)

    @property
    def is_point(self) -> bool:
        return bool(self.low == self.high)

    @property
    def has_zero(self) -> bool:
        return bool(self.low <= 0 <= self.high)

    @property
    def magnitude(self) -> Rational:
        return max(-self.low, self.high)


Corners: TypeAlias = Callable[..., Interval]  # takes the name of a function of MPFR, then its arguments
Enclosure: TypeAlias = Callable[..., Interval]  # takes `Corners`, then a primitive's arguments
Ends: TypeAlias = tuple[Rational, Rational]


def rational(exact: Callable[..., Rational], ends: Callable[..., Ends] | None, integers: str) -> Enclosure:
    """Without `ends` the function must be monotone in each argument, so that its extremes are corners."""

    def enclose(_: Corners, *args: Interval) -> Interval:
        if all(arg.is_point for arg in args):
            return Interval.point(exact(*(arg.low for arg in args)))
        corners = product(*((arg.low, arg.high) for arg in args))
        found = ends(*args) if ends else [exact(*corner) for corner in corners]
        whole = integers == "always" or (integers == "kept" and all(arg.only_integers for arg in args))
        return Interval(min(found), max(found), whole)

    return enclose


def monotone(name: str) -> Enclosure:
    return lambda corners, *args: corners(name, *args)


def wave(name: str) -> Enclosure:
    def enclose(corners: Corners, x: Interval) -> Interval:
        if x.magnitude > power_of_two(REACH):
            return Interval(-ONE, ONE)
        start = corners("plus", Interval.point(x.low)).low
        near = corners(name, Interval.point(start))
        slack = max(x.high - start, start - x.low)  # the slope never exceeds 1
        return Interval(max(near.low - slack, -ONE), min(near.high + slack, ONE))

    return enclose


def even(name: str) -> Enclosure:
    """For a function that rises with the magnitude."""
    return lambda corners, x: corners(name, Interval(*abs_ends(x)))


def tangent(corners: Corners, x: Interval) -> Interval:
    return corners("tan", x) if x.magnitude < ONE * 3 / 2 else Interval(-INFINITE, INFINITE)


def atan2(corners: Corners, y: Interval, x: Interval) -> Interval:
    if y.low < 0 <= y.high and x.low < 0:  # across the cut
        return Interval(-4 * ONE, 4 * ONE)
    return corners("atan2", y, x)


def _whole_power(base: Rational, exponent: int) -> Rational | None:
    """None if the exact result is too long to hold."""
    size = max(base.numerator.bit_length(), base.denominator.bit_length())
    if abs(base) in (0, 1):
        return base ** (2 - exponent % 2) if exponent else ONE
    if size * abs(exponent) <= 4 * REACH:
        return base**exponent
    if base.denominator == 1 and exponent > 0:
        # Beyond every format, so only the sign and the low bits can matter.
        stand_in = INFINITE + pow(abs(int(base)), exponent, 1 << 64)
        return -stand_in if base < 0 and exponent % 2 else stand_in
    return None


def power(corners: Corners, x: Interval, y: Interval) -> Interval:
    if x.is_point and y.is_point and y.only_integers:
        exact = _whole_power(x.low, int(y.low))
        if exact is not None:
            return Interval.point(exact)
    if x.low >= 0:
        return corners("pow", x, y)
    size = corners("pow", Interval(*abs_ends(x)), y)
    if y.is_point and x.high < 0:
        return Interval(-size.high, -size.low) if y.low % 2 else size
    return Interval(-size.high, size.high)


def abs_ends(x: Interval) -> Ends:
    return (ZERO if x.has_zero else min(abs(x.low), abs(x.high))), x.magnitude


def remainder_ends(signed_as: Interval, divisor: Interval) -> Ends:
    size = divisor.magnitude
    return (-size if signed_as.low < 0 else ZERO), (size if signed_as.high > 0 else ZERO)


def bitwise_ends(x: Interval, y: Interval) -> Ends:
    size = power_of_two(int(max(x.magnitude, y.magnitude)).bit_length())
    return (-size if min(x.low, y.low) < 0 else ZERO), size - 1
