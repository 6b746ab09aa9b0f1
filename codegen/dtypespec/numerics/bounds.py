"""The primitives on one real number, which is a rational where we know it and a pair of bounds elsewhere.

Bounds are open: the number is never at either end. That is what shows erf(x) to be below 1 however large x
is. Each end is rounded outward, and an end past the range of its type becomes zero or infinite, which still
bounds.
"""

import math
import operator
from collections.abc import Callable, Hashable
from itertools import product
from typing import Any, NamedTuple, Protocol, TypeAlias

from dtypespec.numerics import rationals
from dtypespec.numerics.rationals import Ratio, Undefined, Unsure, whole_root

LONGEST = 1 << 16  # bits of a rational that is worth holding
End: TypeAlias = Any  # a float of some precision, with signed zeros and infinities


class Floats(Hashable, Protocol):
    """Floating-point arithmetic of one precision."""

    bits: int
    zeros: tuple[End, End]  # +0 and -0

    def ratio(self, top: int, bottom: int = 1) -> Ratio: ...

    def ends(self, x: Ratio) -> tuple[End, ...]:
        """The floats on both sides of a rational, or the one that it is."""

    def call(self, name: str, *args: End) -> tuple[End, End] | None:
        """The floats on both sides of a function's result, which are equal if it is exact. None for NaN."""

    def widened(self, low: End, high: End) -> tuple[End, End]: ...

    def clamped(self, end: End) -> Ratio:
        """An end as a rational, held between 2^-LONGEST and 2^LONGEST in size."""


class Bounds(NamedTuple):
    low: End
    high: End
    residue: Callable[[int], int] | None = None  # of an integer that is too long to hold, by a modulus


Real: TypeAlias = Ratio | Bounds
Function: TypeAlias = Callable[..., Real]  # takes `Floats`, then reals; raises `Undefined` or `Unsure`


def sign(x: Real) -> int:
    if not isinstance(x, Bounds):
        return int(x > 0) - int(x < 0)
    if x.low < 0 < x.high:
        raise Unsure
    return 1 if x.high > 0 else -1


def _between(floats: Floats, low: End, high: End) -> Bounds:
    """A zero takes the sign of the numbers beside it, which division and atan2 go by."""
    return Bounds(low or floats.zeros[0], high or floats.zeros[1])


def _ends(floats: Floats, x: Real) -> tuple[End, ...]:
    """One end, if it is the number itself."""
    return x[:2] if isinstance(x, Bounds) else floats.ends(x)


def _widened(floats: Floats, low: End, high: End) -> Bounds:
    """For a number that may be at an end."""
    return _between(floats, *floats.widened(low, high))


def _either_sign(floats: Floats, size: End) -> Bounds:
    negated = floats.call("sub", floats.zeros[0], size)
    assert negated
    return _widened(floats, negated[0], size)


def _corners(name: str, floats: Floats, *args: Real) -> Real:
    """For a function that is strictly monotone in each argument, or else constant."""
    low = high = None
    for corner in product(*[arg[:2] if isinstance(arg, Bounds) else floats.ends(arg) for arg in args]):
        if pair := floats.call(name, *corner):  # a NaN is 0 * inf or the like; the other corners bound it
            low = pair[0] if low is None or pair[0] < low else low
            high = pair[1] if high is None or pair[1] > high else high
    if low is None:
        low, high = floats.zeros
    if low != high:
        return _between(floats, low, high)
    return exact if floats.ends(exact := floats.clamped(low)) == (low,) else _widened(floats, low, high)


def _residue(x: Real) -> Callable[[int], int] | None:
    if isinstance(x, Bounds):
        return x.residue
    return (lambda modulus: int(x % modulus)) if x.denominator == 1 else None


def _ring(name: str) -> Function:
    exact = getattr(operator, name)

    def rule(floats: Floats, x: Real, y: Real) -> Real:
        if Bounds not in (type(x), type(y)):
            return exact(x, y)
        result = _corners(name, floats, x, y)
        if isinstance(result, Bounds) and (first := _residue(x)) and (second := _residue(y)):
            return result._replace(residue=lambda modulus: exact(first(modulus), second(modulus)) % modulus)
        return result

    return rule


add, subtract, multiply = map(_ring, ("add", "sub", "mul"))


def divide(floats: Floats, x: Real, y: Real) -> Real:
    if not sign(y):
        raise Undefined
    return _corners("div", floats, x, y) if Bounds in (type(x), type(y)) else rationals.divide(x, y)


def negate(floats: Floats, x: Real) -> Real:
    return multiply(floats, floats.ratio(-1), x)


def compare(floats: Floats, x: Real, y: Real) -> Real:
    return floats.ratio(sign(subtract(floats, x, y)))


def pi(floats: Floats) -> Real:
    return _corners("const_pi", floats)


def absolute(floats: Floats, x: Real) -> Real:
    return extreme(max, floats, x, negate(floats, x))


def extreme(choose: Callable[..., Any], floats: Floats, x: Real, y: Real) -> Real:
    first, second = _ends(floats, x), _ends(floats, y)
    if first[-1] <= second[0] or second[-1] <= first[0]:
        return x if (first[-1] <= second[0]) == (choose is min) else y
    return _widened(floats, choose(first[0], second[0]), choose(first[-1], second[-1]))


def monotone(name: str, edge: int | None = None) -> Function:
    """The domain is all above `edge`."""

    def rule(floats: Floats, x: Real) -> Real:
        if edge is not None and sign(subtract(floats, x, floats.ratio(edge)) if edge else x) <= 0:
            raise Undefined
        return _corners(name, floats, x)

    return rule


def wave(name: str, slope: str) -> Function:
    def rule(floats: Floats, x: Real) -> Real:
        ends = _ends(floats, x)
        if len(ends) == 1:
            return _corners(name, floats, x)
        _, width = floats.call("sub", ends[1], ends[0]) or (0, 1)
        if not width < 1:
            return _either_sign(floats, *floats.ends(floats.ratio(1)))
        first, last = (_corners(slope, floats, Bounds(end, end)) for end in ends)
        if sign(first) * sign(last) >= 0 and (sign(first) or sign(last)):
            return _corners(name, floats, x)
        near = _corners(name, floats, Bounds(ends[0], ends[0]))
        return add(floats, near, _either_sign(floats, width))  # no slope exceeds 1

    return rule


def tangent(floats: Floats, x: Real) -> Real:
    if len(_ends(floats, x)) == 1:
        return _corners("tan", floats, x)
    return divide(floats, wave("sin", "cos")(floats, x), wave("cos", "sin")(floats, x))


def within_one(name: str, closed: bool) -> Function:
    def rule(floats: Floats, x: Real) -> Real:
        one = floats.ratio(1)
        if min(sign(subtract(floats, one, x)), sign(add(floats, one, x))) < (not closed):
            raise Undefined
        return _corners(name, floats, x)

    return rule


def acosh(floats: Floats, x: Real) -> Real:
    if sign(subtract(floats, x, floats.ratio(1))) < 0:
        raise Undefined
    return _corners("acosh", floats, x)


def cosh(floats: Floats, x: Real) -> Real:
    """It rises with the magnitude, whose lower bound may have been widened past zero."""
    size = absolute(floats, x)
    if isinstance(size, Bounds) and size.low < 0:
        return _widened(floats, *_corners("cosh", floats, Bounds(floats.zeros[0], size.high))[:2])
    return _corners("cosh", floats, size)


def cbrt(floats: Floats, x: Real) -> Real:
    root = None if isinstance(x, Bounds) else _root(abs(x), 3)
    return _corners("cbrt", floats, x) if root is None else root * sign(x)


def exp2(floats: Floats, x: Real) -> Real:
    if isinstance(x, Bounds) or x.denominator != 1:
        return _corners("exp2", floats, x)
    return _whole_power(floats, floats.ratio(2), int(x))


def log10(floats: Floats, x: Real) -> Real:
    if sign(x) <= 0:
        raise Undefined
    if not isinstance(x, Bounds) and 1 in (x.numerator, x.denominator):
        size = int(x.numerator * x.denominator)
        if size == 10 ** (digits := round(math.log10(size))):
            return floats.ratio(digits if x >= 1 else -digits)
    return _corners("log10", floats, x)


def atan2(floats: Floats, y: Real, x: Real) -> Real:
    is_right = _ends(floats, x)[0] > 0
    if not is_right and not sign(y) and not sign(x):  # or unsure, across the cut
        raise Undefined
    return _corners("atan2", floats, y, x)


def to_integer(exact: Callable[[Ratio], int]) -> Function:
    def rule(floats: Floats, x: Real) -> Real:
        if not isinstance(x, Bounds):
            return floats.ratio(exact(x))
        if x.residue:
            return x
        low, high = floats.clamped(x.low), floats.clamped(x.high)
        # The ends are open, and no jump lies this near to one.
        low, high = low + floats.ratio(1, 4 * low.denominator), high - floats.ratio(1, 4 * high.denominator)
        if (whole := exact(low)) == exact(high) and abs(high) < 1 << floats.bits:
            return floats.ratio(whole)
        return add(floats, x, _either_sign(floats, *floats.ends(floats.ratio(1))))

    return rule


_floor = to_integer(math.floor)


def composed(outer: Function, inner: Function) -> Function:
    return lambda floats, *args: outer(floats, inner(floats, *args))


def _is_integer(floats: Floats, x: Real) -> bool:
    if _residue(x) is None and isinstance(_floor(floats, x), Bounds):
        raise Unsure
    return _residue(x) is not None


def _root(x: Real, degree: int) -> Ratio | None:
    """The root of a positive rational, if that is rational too."""
    if isinstance(x, Bounds) or x <= 0:
        return None
    top, bottom = (whole_root(part, degree) for part in (x.numerator, x.denominator))
    return type(x)(top, bottom) if top and bottom else None


def sqrt(floats: Floats, x: Real) -> Real:
    if sign(x) < 0:
        raise Undefined
    return _root(x, 2) or _corners("sqrt", floats, x)


def power(floats: Floats, x: Real, y: Real) -> Real:
    if (
        not isinstance(y, Bounds)
        and (base := x if y.denominator == 1 else _root(x, y.denominator)) is not None
    ):
        return _whole_power(floats, base, int(y.numerator))
    if sign(x) > 0:
        return _corners("pow", floats, x, y)
    if not sign(x) and sign(y) > 0:
        return x
    if sign(x) and _is_integer(floats, y) and (residue := _residue(y)):
        size = power(floats, negate(floats, x), y)
        return negate(floats, size) if residue(2) else size
    raise Undefined


def _whole_power(floats: Floats, x: Real, count: int) -> Real:
    if count < 0 and not sign(x):
        raise Undefined
    if isinstance(x, Bounds):
        if x.low < 0 < x.high and count:
            largest = _ends(floats, absolute(floats, x))[-1]
            end = _ends(
                floats, _corners("pow", floats, Bounds(floats.zeros[0], largest), floats.ratio(count))
            )[-1]
            return _either_sign(floats, end)
    elif abs(x) in (0, 1):
        return x ** (2 - count % 2) if count else floats.ratio(1)
    elif max(abs(x.numerator), x.denominator).bit_length() * abs(count) <= LONGEST:
        return x**count
    if sign(x) < 0:
        size = _whole_power(floats, negate(floats, x), count)
        return negate(floats, size) if count % 2 else size
    result = _corners("pow", floats, x, floats.ratio(count))
    if isinstance(result, Bounds) and count > 0 and (base := _residue(x)):
        return result._replace(residue=lambda modulus: pow(base(modulus), count, modulus))
    return result


def remainder(exact_integer: Callable[[Ratio], int]) -> Function:
    quotient = composed(to_integer(exact_integer), divide)

    def rule(floats: Floats, x: Real, y: Real) -> Real:
        if (residue := _residue(x)) and not isinstance(y, Bounds) and y:
            x = _alike(floats, x, residue, abs(int(y.numerator)))  # a whole multiple of y
        return subtract(floats, x, multiply(floats, y, quotient(floats, x, y)))

    return rule


def _alike(floats: Floats, x: Real, residue: Callable[[int], int], modulus: int) -> Ratio:
    """A short integer with the sign and the residue of a long one."""
    return floats.ratio(residue(modulus) - modulus * (sign(x) < 0))


def bitwise(name: str) -> Function:
    def rule(floats: Floats, *args: Real) -> Real:
        is_shift = name.startswith("shift")
        if not all(_is_integer(floats, arg) for arg in args) or (is_shift and sign(args[1]) < 0):
            raise Undefined
        if is_shift:
            scale = power(floats, floats.ratio(2), args[1])
            return (multiply if name == "shift_left" else composed(_floor, divide))(floats, args[0], scale)
        if name == "not":
            return subtract(floats, floats.ratio(-1), *args)
        long, mask = args if isinstance(args[0], Bounds) else args[::-1]
        if isinstance(mask, Bounds) or mask < 0 or not (residue := _residue(long)):
            raise Unsure
        common = floats.ratio(residue(1 << int(mask).bit_length()) & int(mask))
        # x | m is x + m - (x & m), and x ^ m takes the common bits away twice.
        rest = mask - common * (1 + (name == "xor"))
        return common if name == "and" else add(floats, long, rest)

    return rule


def erfcx(floats: Floats, x: Real) -> Real:
    """exp(x^2) * erfc(x), for x > 1. Algebra brings it in, where erfc alone would underflow."""
    square = multiply(floats, x, x)
    if _ends(floats, square)[0] < 1 << 24:
        return multiply(floats, _corners("exp", floats, square), _corners("erfc", floats, x))
    total = term = divide(floats, floats.ratio(1), multiply(floats, x, sqrt(floats, pi(floats))))
    for n in range(1, floats.bits // 8):  # the series alternates, so the last term bounds the rest
        term = divide(floats, multiply(floats, term, floats.ratio(1 - 2 * n, 2)), square)
        total = add(floats, total, term)
    return add(floats, total, _either_sign(floats, _ends(floats, absolute(floats, term))[-1]))
