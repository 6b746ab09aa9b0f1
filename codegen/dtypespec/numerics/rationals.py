"""Exact arithmetic. Each function takes `Fraction` or `mpq`, and returns the same type."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

Ratio: TypeAlias = Any
REACH = 3000  # no format reaches near 2^±REACH, so all magnitudes beyond it round alike


class Undefined(ArithmeticError):
    """Some point of the arguments lies outside the primitive's domain."""


class Unsure(ArithmeticError):
    """The bounds hold a pole, a jump or the edge of a domain. More bits may tell."""


def as_fraction(x: Ratio) -> Fraction:
    """With Python's own integers, which `decimal` and the algebra on formulas need."""
    return Fraction(int(x.numerator), int(x.denominator))


def floor_log2(x: Ratio) -> int:
    """Of a positive number."""
    top, bottom = x.numerator, x.denominator
    shift = top.bit_length() - bottom.bit_length()
    return int(shift - ((top < bottom << shift) if shift >= 0 else (top << -shift < bottom)))


def whole_root(number: int, degree: int) -> int | None:
    """The root of a positive integer, if that is an integer too."""
    if number == 1 or degree > number.bit_length():
        return 1 if number == 1 else None
    root = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == number else None


def divide(x: Ratio, y: Ratio) -> Ratio:
    if not y:
        raise Undefined
    return x / y


def positive(x: Ratio) -> Ratio:
    if x <= 0:
        raise Undefined
    return x


def whole(function: Callable[..., Any]) -> Callable[..., Ratio]:
    """For a function that gives an int."""
    return lambda *args: type(args[0])(function(*args))


def bitwise(function: Callable[..., int]) -> Callable[..., Ratio]:
    def apply(*args: Ratio) -> Ratio:
        if any(arg.denominator != 1 for arg in args):
            raise Undefined
        return type(args[0])(function(*map(int, args)))

    return apply


def shift_right(x: int, count: int) -> int:
    if count < 0:
        raise Undefined
    return x >> min(count, x.bit_length())
