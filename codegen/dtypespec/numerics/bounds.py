"""The primitives on one real number, which is a rational where we know it and a pair of bounds elsewhere.

Bounds are open: the number is never at either end. That is what shows erf(x) to be below 1 however large x
is. MPFR rounds each end outward, and an end past its range becomes zero or infinite, which still bounds.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import gmpy2
from gmpy2 import mpfr, mpq

from dtypespec.numerics.dtype import ONE, ZERO, Rational, power_of_two
from dtypespec.numerics.primitives import PRIMITIVES, Interval, Undefined

LONGEST = 1 << 16  # bits of a rational that is worth holding


class Unsure(ArithmeticError):
    """The bounds hold a pole, a jump or the edge of a domain. More bits may tell."""


class Bounds(NamedTuple):
    low: Any
    high: Any
    residue: Callable[[int], int] | None = None  # of an integer that is too long to hold, by a modulus


Real: TypeAlias = Rational | Bounds


def apply(primitive: str, args: Sequence[Real], precision: int) -> Real:
    """Raises `Undefined` or `Unsure`."""
    known = PRIMITIVES[primitive]
    if known.exact and primitive != "shift_left" and Bounds not in map(type, args):
        if known.domain and not known.domain(*map(Interval.point, args)):
            raise Undefined
        return known.exact(*args)
    return _RULES[primitive](precision, *args)


def sign(x: Real) -> int:
    if not isinstance(x, Bounds):
        return int(gmpy2.sign(x))
    if x.low < 0 < x.high:
        raise Unsure
    return 1 if x.high > 0 else -1


def clamped(end: Any) -> Rational:
    """An end as a rational, held between 2^-LONGEST and 2^LONGEST in size."""
    if not end:
        return ZERO
    exponent = gmpy2.get_exp(end) if gmpy2.is_finite(end) else LONGEST
    if abs(exponent) < LONGEST:
        return mpq(end)
    return gmpy2.sign(end) * power_of_two(LONGEST if exponent > 0 else -LONGEST)


@cache
def _down(precision: int) -> Any:
    return gmpy2.context(precision=precision, round=gmpy2.RoundDown)


def _above(precision: int, below: Any) -> Any:
    """What a result that was rounded down would be if rounded up."""
    return _down(precision).next_above(below) if below.rc else below


_PLUS_ZERO, _MINUS_ZERO = mpfr(0), mpfr("-0")


def _between(low: Any, high: Any) -> Bounds:
    """A zero takes the sign of the numbers beside it, which division and atan2 go by."""
    return Bounds(low or _PLUS_ZERO, high or _MINUS_ZERO)


def _ends(precision: int, x: Real) -> tuple[Any, ...]:
    """One end, if it is the number itself."""
    if isinstance(x, Bounds):
        return x[:2]
    below = mpfr(x, 0, _down(precision))
    return (below, _above(precision, below)) if below.rc else (below,)


def _widened(precision: int, low: Any, high: Any) -> Bounds:
    """For a number that may be at an end."""
    return _between(_down(precision).next_below(low), _down(precision).next_above(high))


def _corners(name: str, precision: int, *args: Real) -> Real:
    """For a function that is strictly monotone in each argument, or else constant."""
    function = getattr(_down(precision), name)
    found = [function(*corner) for corner in product(*[_ends(precision, arg) for arg in args])]
    if len(found) > 1:  # a NaN is 0 * inf or the like, and the corners beside it bound it
        found = [each for each in found if not gmpy2.is_nan(each)] or [_PLUS_ZERO]
    low, high = min(found), max([_above(precision, each) for each in found])
    if low != high:
        return _between(low, high)
    return mpq(low) if abs(gmpy2.get_exp(low)) < LONGEST else _widened(precision, low, high)


def _residue(x: Real) -> Callable[[int], int] | None:
    if isinstance(x, Bounds):
        return x.residue
    return (lambda modulus: int(x % modulus)) if x.denominator == 1 else None


def _ring(name: str) -> Callable[..., Real]:
    def rule(precision: int, x: Real, y: Real) -> Real:
        result = _corners(name, precision, x, y)
        if isinstance(result, Bounds) and (first := _residue(x)) and (second := _residue(y)):
            return result._replace(residue=lambda m: getattr(operator, name)(first(m), second(m)) % m)
        return result

    return rule


def _negate(precision: int, x: Real) -> Real:
    return apply("*", (-ONE, x), precision)


def _abs(precision: int, x: Real) -> Real:
    return _extreme(max, precision, x, _negate(precision, x))


def _extreme(choose: Callable[..., Any], precision: int, x: Real, y: Real) -> Real:
    first, second = _ends(precision, x), _ends(precision, y)
    if first[-1] <= second[0] or second[-1] <= first[0]:
        return x if (first[-1] <= second[0]) == (choose is min) else y
    return _widened(precision, choose(first[0], second[0]), choose(first[-1], second[-1]))


def _divide(precision: int, x: Real, y: Real) -> Real:
    if not sign(y):
        raise Undefined
    return _corners("div", precision, x, y)


def _monotone(name: str, edge: int | None = None) -> Callable[..., Real]:
    """The domain is all above `edge`."""

    def rule(precision: int, x: Real) -> Real:
        if edge is not None and sign(apply("-", (x, mpq(edge)), precision) if edge else x) <= 0:
            raise Undefined
        return _corners(name, precision, x)

    return rule


def _wave(name: str, slope: str) -> Callable[..., Real]:
    def rule(precision: int, x: Real) -> Real:
        down, ends = _down(precision), _ends(precision, x)
        if len(ends) == 1:
            return _corners(name, precision, x)
        width = _above(precision, down.sub(ends[1], ends[0]))
        if not width < 1:
            return _widened(precision, down.plus(-1.0), down.plus(1.0))
        first, last = (gmpy2.sign(getattr(down, slope)(end)) for end in ends)
        if first * last >= 0 and (first or last):
            return _corners(name, precision, x)
        near = _corners(name, precision, Bounds(ends[0], ends[0]))
        return apply("+", (near, Bounds(down.minus(width), width)), precision)  # no slope exceeds 1

    return rule


def _atan2(precision: int, y: Real, x: Real) -> Real:
    is_right = _ends(precision, x)[0] > 0
    if not is_right and not sign(y) and not sign(x):  # or unsure, across the cut
        raise Undefined
    return _corners("atan2", precision, y, x)


def _to_integer(name: str) -> Callable[..., Real]:
    def rule(precision: int, x: Bounds) -> Real:
        if x.residue:
            return x
        finer = _down(precision + 2)  # no jump lies between an end and its neighbour here
        ends = finer.next_above(finer.plus(x.low)), finer.next_below(finer.plus(x.high))
        low, high = (apply(name, [clamped(end)], precision) for end in ends)
        if low == high and abs(clamped(x.high)) < power_of_two(precision):
            return low
        return apply("+", (x, Bounds(mpfr(-1), mpfr(1))), precision)

    return rule


def _is_integer(precision: int, x: Real) -> bool:
    if _residue(x) is None and isinstance(apply("floor", (x,), precision), Bounds):
        raise Unsure
    return _residue(x) is not None


def _root(x: Real, degree: int) -> Rational | None:
    """The root of a positive rational, if that is rational too."""
    if isinstance(x, Bounds) or x <= 0 or degree > max(x.numerator, x.denominator).bit_length():
        return None
    (top, is_exact), (bottom, too) = (gmpy2.iroot(part, degree) for part in (x.numerator, x.denominator))
    return mpq(top, bottom) if is_exact and too else None


def _sqrt(precision: int, x: Real) -> Real:
    if sign(x) < 0:
        raise Undefined
    return _root(x, 2) or _corners("sqrt", precision, x)


def _power(precision: int, x: Real, y: Real) -> Real:
    if (
        not isinstance(y, Bounds)
        and (base := x if y.denominator == 1 else _root(x, y.denominator)) is not None
    ):
        return _whole_power(precision, base, int(y.numerator))
    if sign(x) > 0:
        return _corners("pow", precision, x, y)
    if not sign(x) and sign(y) > 0:
        return ZERO
    if sign(x) and _is_integer(precision, y) and (residue := _residue(y)):
        size = _power(precision, _negate(precision, x), y)
        return _negate(precision, size) if residue(2) else size
    raise Undefined


def _whole_power(precision: int, x: Real, count: int) -> Real:
    if count < 0 and not sign(x):
        raise Undefined
    if isinstance(x, Bounds):
        if x.low < 0 < x.high and count:
            largest = _ends(precision, _abs(precision, x))[-1]
            end = _ends(precision, _corners("pow", precision, Bounds(_PLUS_ZERO, largest), mpq(count)))[-1]
            return Bounds(_down(precision).minus(end), end)
    elif abs(x) in (0, 1):
        return x ** (2 - count % 2) if count else ONE
    elif max(abs(x.numerator), x.denominator).bit_length() * abs(count) <= LONGEST:
        return x**count
    if sign(x) < 0:
        size = _whole_power(precision, _negate(precision, x), count)
        return _negate(precision, size) if count % 2 else size
    result = _corners("pow", precision, x, mpq(count))
    if isinstance(result, Bounds) and count > 0 and (base := _residue(x)):
        return result._replace(residue=lambda modulus: pow(base(modulus), count, modulus))
    return result


def _remainder(to_integer: str) -> Callable[..., Real]:
    def rule(precision: int, x: Real, y: Real) -> Real:
        if (residue := _residue(x)) and not isinstance(y, Bounds) and y:
            size = abs(int(y.numerator))  # a whole multiple of y
            return apply("mod" if to_integer == "floor" else "fmod", (_alike(x, residue, size), y), precision)
        times = apply(to_integer, (_divide(precision, x, y),), precision)
        return apply("-", (x, apply("*", (y, times), precision)), precision)

    return rule


def _alike(x: Real, residue: Callable[[int], int], modulus: int) -> Rational:
    """A short integer with the sign and the residue of a long one."""
    return mpq(residue(modulus) - modulus * (sign(x) < 0))


def _bitwise(name: str) -> Callable[..., Real]:
    def rule(precision: int, *args: Real) -> Real:
        is_shift = name.startswith("shift")
        if not all(_is_integer(precision, arg) for arg in args) or (is_shift and sign(args[1]) < 0):
            raise Undefined
        if is_shift:
            scale = _power(precision, 2 * ONE, args[1])
            return apply("*" if name == "shift_left" else "floor_div", (args[0], scale), precision)
        if name == "not":
            return apply("-", (-ONE, *args), precision)
        long, mask = args if isinstance(args[0], Bounds) else args[::-1]
        if isinstance(mask, Bounds) or mask < 0 or not (residue := _residue(long)):
            raise Unsure
        common = mpq(residue(1 << int(mask).bit_length()) & int(mask))
        # x | m is x + m - (x & m), and x ^ m takes the common bits away twice.
        rest = mask - common * (1 + (name == "xor"))
        return common if name == "and" else apply("+", (long, rest), precision)

    return rule


def _composed(outer: str, inner: str) -> Callable[..., Real]:
    return lambda precision, *args: apply(outer, (apply(inner, args, precision),), precision)


_RULES: Mapping[str, Callable[..., Real]] = {
    "+": _ring("add"),
    "-": _ring("sub"),
    "*": _ring("mul"),
    "/": _divide,
    "neg": _negate,
    "abs": _abs,
    "min": lambda *args: _extreme(min, *args),
    "max": lambda *args: _extreme(max, *args),
    "compare": lambda precision, *args: mpq(sign(apply("-", args, precision))),
    **{name: _to_integer(name) for name in ("floor", "ceil", "trunc", "round")},
    "floor_div": _composed("floor", "/"),
    "trunc_div": _composed("trunc", "/"),
    "mod": _remainder("floor"),
    "fmod": _remainder("trunc"),
    "floor_log2": _composed("floor", "log2"),
    "ceil_log2": _composed("ceil", "log2"),
    **{name: _bitwise(name) for name in ("and", "or", "xor", "not", "shift_left", "shift_right")},
    "pi": lambda precision: _corners("const_pi", precision),
    "pow": _power,
    "sqrt": _sqrt,
    **{name: _monotone(name) for name in ("exp", "expm1", "tanh", "erf", "erfc")},
    "log": _monotone("log", 0),
    "log2": _monotone("log2", 0),
    "log1p": _monotone("log1p", -1),
    "sin": _wave("sin", "cos"),
    "cos": _wave("cos", "sin"),
    "atan2": _atan2,
}
