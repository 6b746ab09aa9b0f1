"""The functions that `value` may use, on rationals and on closed intervals that bound a class of inputs."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import gmpy2
from gmpy2 import mpfr, mpq

from dtypespec.numerics.dtype import ONE, ZERO, Rational, power_of_two
from dtypespec.numerics.rationals import EXACT
from dtypespec.numerics.settling import REACH

_INFINITE = power_of_two(4 * REACH)
_VANISHING = 1 / _INFINITE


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


@dataclass(frozen=True)
class Primitive:
    arity: int
    enclose: Callable[[Sequence[Interval], int], Interval]  # (arguments, bits of precision)
    exact: Callable[..., Rational] | None = None  # where every result is rational
    domain: Callable[..., bool] | None = None  # true if the whole of each interval lies inside it


def _rational(
    arity: int,
    exact: Callable[..., Rational],
    domain: Callable[..., bool] | None = None,
    *,
    bounds: Callable[..., tuple[Rational, Rational]] | None = None,
    integers: str = "kept",
) -> Primitive:
    """Without `bounds` the function must be monotone in each argument, so that its extremes are corners."""

    def enclose(args: Sequence[Interval], _precision: int) -> Interval:
        if all(arg.is_point for arg in args):
            return Interval.point(exact(*(arg.low for arg in args)))
        corners = product(*((arg.low, arg.high) for arg in args))
        ends = bounds(*args) if bounds else [exact(*corner) for corner in corners]
        whole = integers == "always" or (integers == "kept" and all(arg.only_integers for arg in args))
        return Interval(min(ends), max(ends), whole)

    return Primitive(arity, enclose, exact, domain)


@cache
def _downward(precision: int) -> Any:
    return gmpy2.context(precision=precision, round=gmpy2.RoundDown, emax=2 * REACH, emin=-2 * REACH)


def _bracket(below: Any, context: Any) -> list[Any]:
    """The floats on both sides of a result that was rounded down."""
    return [below, context.next_above(below)] if below.rc else [below]


def _ends(below: Any, context: Any) -> list[Rational]:
    """As `_bracket`, in rationals. An inexact result is never zero, and its sign must survive."""
    ends = []
    for side, end in zip((1, -1), _bracket(below, context), strict=False):
        if gmpy2.is_infinite(end):
            ends.append(_INFINITE if end > 0 else -_INFINITE)
        else:
            ends.append(side * _VANISHING if below.rc and not end else mpq(end))
    return ends


def _corners(name: str, args: Sequence[Interval], precision: int) -> Interval:
    context = _downward(precision)
    choices = [
        {side for end in {arg.low, arg.high} for side in _bracket(mpfr(end, 0, context), context)}
        for arg in args
    ]
    ends = []
    for corner in product(*choices):
        # An argument too small for MPFR stands as zero, but the result that it gives is not zero.
        lost = [arg.low for arg, side in zip(args, corner, strict=True) if not side and not arg.has_zero]
        least = gmpy2.sign(lost[0]) * _VANISHING if lost else ZERO
        ends += [end or least for end in _ends(getattr(context, name)(*corner), context)]
    return Interval(min(ends), max(ends))


def _monotone(name: str, domain: Callable[..., bool] | None = None, arity: int = 1) -> Primitive:
    return Primitive(arity, lambda args, precision: _corners(name, args, precision), domain=domain)


def _wave(name: str) -> Primitive:
    def enclose(args: Sequence[Interval], precision: int) -> Interval:
        (x,) = args
        if x.magnitude > power_of_two(REACH):
            return Interval(-ONE, ONE)
        start = mpq(mpfr(x.low, 0, _downward(precision)))
        near = _corners(name, [Interval.point(start)], precision)
        slack = x.high - start  # the slope never exceeds 1
        return Interval(max(near.low - slack, -ONE), min(near.high + slack, ONE))

    return Primitive(1, enclose)


def _atan2(args: Sequence[Interval], precision: int) -> Interval:
    y, x = args
    if y.low < 0 <= y.high and x.low < 0:  # across the cut
        return Interval(-4 * ONE, 4 * ONE)
    return _corners("atan2", args, precision)


def _whole_power(base: Rational, exponent: int) -> Rational | None:
    """None if the exact result is too long to hold."""
    size = max(base.numerator.bit_length(), base.denominator.bit_length())
    if abs(base) in (0, 1):
        return base ** (2 - exponent % 2) if exponent else ONE
    if size * abs(exponent) <= 4 * REACH:
        return base**exponent
    if base.denominator == 1 and exponent > 0:
        # Beyond every format, so only the sign and the low bits can matter.
        stand_in = _INFINITE + pow(abs(int(base)), exponent, 1 << 64)
        return -stand_in if base < 0 and exponent % 2 else stand_in
    return None


def _power(args: Sequence[Interval], precision: int) -> Interval:
    x, y = args
    if x.is_point and y.is_point and y.only_integers:
        exact = _whole_power(x.low, int(y.low))
        if exact is not None:
            return Interval.point(exact)
    if x.low >= 0:
        return _corners("pow", args, precision)
    size = _corners("pow", [Interval(*_abs_bounds(x)), y], precision)
    if y.is_point and x.high < 0:
        return Interval(-size.high, -size.low) if y.low % 2 else size
    return Interval(-size.high, size.high)


def _power_domain(x: Interval, y: Interval) -> bool:
    return (x.low >= 0 or y.only_integers) and (not x.has_zero or y.low >= 0)


def _abs_bounds(x: Interval) -> tuple[Rational, Rational]:
    return (ZERO if x.has_zero else min(abs(x.low), abs(x.high))), x.magnitude


def _remainder_bounds(signed_as: Interval, divisor: Interval) -> tuple[Rational, Rational]:
    size = divisor.magnitude
    return (-size if signed_as.low < 0 else ZERO), (size if signed_as.high > 0 else ZERO)


def _bitwise(name: str) -> Primitive:
    def bounds(x: Interval, y: Interval) -> tuple[Rational, Rational]:
        size = power_of_two(int(max(x.magnitude, y.magnitude)).bit_length())
        return (-size if min(x.low, y.low) < 0 else ZERO), size - 1

    return _rational(2, EXACT[name], _integers, bounds=bounds)


def _shift(function: Callable[[int, int], int]) -> Primitive:
    return _rational(
        2,
        lambda x, n: mpq(function(int(x), min(int(n), REACH + int(x).bit_length()))),
        lambda x, n: _integers(x, n) and n.low >= 0,
    )


def _integers(*args: Interval) -> bool:
    return all(arg.only_integers for arg in args)


def _divisor(_x: Interval, y: Interval) -> bool:
    return not y.has_zero


def _positive(x: Interval) -> bool:
    return bool(x.low > 0)


def _pi(_args: Sequence[Interval], precision: int) -> Interval:
    context = _downward(precision)
    below = context.const_pi()
    return Interval(mpq(below), mpq(context.next_above(below)))


PRIMITIVES: Mapping[str, Primitive] = {
    **{name: _rational(2, EXACT[name]) for name in ("+", "-", "*", "min", "max")},
    "/": _rational(2, EXACT["/"], _divisor, integers="lost"),
    "neg": _rational(1, EXACT["neg"]),
    "abs": _rational(1, EXACT["abs"], bounds=_abs_bounds),
    "compare": _rational(2, EXACT["compare"], integers="always"),
    **{name: _rational(1, EXACT[name], integers="always") for name in ("floor", "ceil", "trunc", "round")},
    **{name: _rational(2, EXACT[name], _divisor, integers="always") for name in ("floor_div", "trunc_div")},
    "mod": _rational(2, EXACT["mod"], _divisor, bounds=lambda x, y: _remainder_bounds(y, y)),
    "fmod": _rational(2, EXACT["fmod"], _divisor, bounds=_remainder_bounds),
    **{name: _rational(1, EXACT[name], _positive, integers="always") for name in ("floor_log2", "ceil_log2")},
    **{name: _bitwise(name) for name in ("and", "or", "xor")},
    "not": _rational(1, EXACT["not"], _integers),
    "shift_left": _shift(operator.lshift),
    "shift_right": _shift(operator.rshift),
    "pi": Primitive(0, _pi),
    "pow": Primitive(2, _power, domain=_power_domain),
    "sqrt": _monotone("sqrt", lambda x: x.low >= 0),
    "exp": _monotone("exp"),
    "expm1": _monotone("expm1"),
    "log": _monotone("log", _positive),
    "log2": _monotone("log2", _positive),
    "log1p": _monotone("log1p", lambda x: x.low > -1),
    "tanh": _monotone("tanh"),
    "erf": _monotone("erf"),
    "erfc": _monotone("erfc"),
    "sin": _wave("sin"),
    "cos": _wave("cos"),
    "atan2": Primitive(2, _atan2, domain=lambda y, x: not (y.has_zero and x.has_zero)),
}
