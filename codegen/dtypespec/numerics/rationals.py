"""The primitives that keep a rational rational. They take `Fraction` or `mpq`, and return the same type.

The kernel package holds a copy of this file, so it needs the standard library alone.
"""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

Ratio: TypeAlias = Any


class Undefined(ArithmeticError):
    """Some point of the arguments lies outside the primitive's domain."""


class Unsure(ArithmeticError):
    """The bounds hold a pole, a jump or the edge of a domain. More bits may tell."""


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


def _divide(x: Ratio, y: Ratio) -> Ratio:
    if not y:
        raise Undefined
    return x / y


def _positive(x: Ratio) -> Ratio:
    if x <= 0:
        raise Undefined
    return x


def _whole(function: Callable[..., Any]) -> Callable[..., Ratio]:
    return lambda *args: type(args[0])(function(*args))


def _bitwise(function: Callable[..., int]) -> Callable[..., Ratio]:
    def apply(*args: Ratio) -> Ratio:
        if any(arg.denominator != 1 for arg in args):
            raise Undefined
        return type(args[0])(function(*map(int, args)))

    return apply


def _shift_right(x: int, count: int) -> int:
    if count < 0:
        raise Undefined
    return x >> min(count, x.bit_length())


EXACT: Mapping[str, Callable[..., Ratio]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "compare": _whole(lambda x, y: (x > y) - (x < y)),
    "floor": _whole(math.floor),
    "ceil": _whole(math.ceil),
    "trunc": _whole(math.trunc),
    "round": _whole(round),
    "floor_div": _whole(lambda x, y: math.floor(_divide(x, y))),
    "trunc_div": _whole(lambda x, y: math.trunc(_divide(x, y))),
    "mod": lambda x, y: x - y * math.floor(_divide(x, y)),
    "fmod": lambda x, y: x - y * math.trunc(_divide(x, y)),
    "floor_log2": _whole(lambda x: floor_log2(_positive(x))),
    "ceil_log2": _whole(lambda x: -floor_log2(1 / _positive(x))),
    "and": _bitwise(operator.and_),
    "or": _bitwise(operator.or_),
    "xor": _bitwise(operator.xor),
    "not": _bitwise(operator.invert),
    "shift_right": _bitwise(_shift_right),
}
