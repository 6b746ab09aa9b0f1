"""The functions that `value` may use: one record for each. `arrays/number.py` has their array forms."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from dtypespec.numerics import bounds, intervals
from dtypespec.numerics.bounds import Bounds, Floats, Real
from dtypespec.numerics.intervals import Interval
from dtypespec.numerics.rationals import (
    REACH,
    Ratio,
    bitwise,
    divide,
    floor_log2,
    positive,
    shift_right,
    whole,
)

_Exact = Callable[..., Ratio]
_Domain = Callable[..., bool]  # true if the whole of each interval lies inside it


@dataclass(frozen=True)
class Primitive:
    arity: int
    at_point: bounds.Function
    enclose: intervals.Enclosure
    domain: _Domain | None = None
    exact: _Exact | None = None  # on rationals, if the result is always a short one
    is_rational: bool = False
    is_algebraic: bool = False
    selects: bool = False  # a float's result is a value of the same format, so it loses no bits
    is_internal: bool = False  # only algebra brings it in


def _rational(
    arity: int,
    exact: _Exact,
    at_point: bounds.Function,
    domain: _Domain | None = None,
    *,
    ends: Callable[..., intervals.Ends] | None = None,
    integers: str = "kept",
    selects: bool = False,
) -> Primitive:
    """`integers` says whether a result is whole: always, never for sure, or if the arguments are."""
    return Primitive(
        arity, at_point, intervals.rational(exact, ends, integers), domain, exact, True, True, selects
    )


def _monotone(name: str, above: int | None = None) -> Primitive:
    """A function of MPFR that only rises or only falls."""
    domain = None if above is None else lambda x: x.low > above
    return Primitive(1, bounds.monotone(name, above), intervals.monotone(name), domain)


def _within_one(name: str, closed: bool) -> Primitive:
    """A monotone function from -1 to 1."""
    is_inside = operator.le if closed else operator.lt
    return Primitive(
        1, bounds.within_one(name, closed), intervals.monotone(name), lambda x: is_inside(x.magnitude, 1)
    )


def _wave(name: str, slope: str) -> Primitive:
    return Primitive(1, bounds.wave(name, slope), intervals.wave(name))


def _extreme(choose: _Exact) -> Primitive:
    return _rational(2, choose, lambda *args: bounds.extreme(choose, *args), selects=True)


def _to_integer(rounding: _Exact) -> Primitive:
    return _rational(1, whole(rounding), bounds.to_integer(rounding), integers="always", selects=True)


def _quotient(rounding: _Exact) -> Primitive:
    at_point = bounds.composed(bounds.to_integer(rounding), bounds.divide)
    return _rational(2, whole(lambda x, y: rounding(divide(x, y))), at_point, _divisor, integers="always")


def _remainder(rounding: _Exact, ends: Callable[..., intervals.Ends]) -> Primitive:
    return _rational(
        2, lambda x, y: x - y * rounding(divide(x, y)), bounds.remainder(rounding), _divisor, ends=ends
    )


def _whole_log2(exact: _Exact, rounding: _Exact) -> Primitive:
    at_point = bounds.composed(bounds.to_integer(rounding), bounds.monotone("log2", 0))
    return _rational(1, whole(lambda x: exact(positive(x))), at_point, lambda x: x.low > 0, integers="always")


def _bitwise(name: str, function: _Exact) -> Primitive:
    return _rational(2, bitwise(function), bounds.bitwise(name), _integers, ends=intervals.bitwise_ends)


def _shift(name: str, function: _Exact) -> Primitive:
    return _rational(2, bitwise(function), bounds.bitwise(name), lambda x, n: _integers(x, n) and n.low >= 0)


def _integers(*args: Interval) -> bool:
    return all(arg.only_integers for arg in args)


def _turns(angle: Ratio) -> int | None:
    """How many poles of the tangent lie between it and zero. None if float64's pi cannot tell."""
    if abs(angle) > 1 << 20:
        return None
    count = float(angle) / math.pi + 0.5
    return math.floor(count) if abs(count - round(count)) > 2**-20 else None


def _between_poles(x: Interval) -> bool:
    """No rational number is a pole of the tangent."""
    return x.is_point or x.magnitude < 1.5 or _turns(x.low) == _turns(x.high) is not None


def _divisor(_: Interval, y: Interval) -> bool:
    return not y.has_zero


def _power_domain(x: Interval, y: Interval) -> bool:
    return (x.low >= 0 or y.only_integers) and (not x.has_zero or y.low >= 0)


PRIMITIVES: Mapping[str, Primitive] = {
    "+": _rational(2, operator.add, bounds.add),
    "-": _rational(2, operator.sub, bounds.subtract),
    "*": _rational(2, operator.mul, bounds.multiply),
    "/": _rational(2, divide, bounds.divide, _divisor, integers="lost"),
    "neg": _rational(1, operator.neg, bounds.negate, selects=True),
    "abs": _rational(1, abs, bounds.absolute, ends=intervals.abs_ends, selects=True),
    "min": _extreme(min),
    "max": _extreme(max),
    "compare": _rational(2, whole(lambda x, y: (x > y) - (x < y)), bounds.compare, integers="always"),
    "floor": _to_integer(math.floor),
    "ceil": _to_integer(math.ceil),
    "trunc": _to_integer(math.trunc),
    "round": _to_integer(round),
    "floor_div": _quotient(math.floor),
    "trunc_div": _quotient(math.trunc),
    "mod": _remainder(math.floor, lambda x, y: intervals.remainder_ends(y, y)),
    "fmod": _remainder(math.trunc, intervals.remainder_ends),
    "floor_log2": _whole_log2(floor_log2, math.floor),
    "ceil_log2": _whole_log2(lambda x: -floor_log2(1 / x), math.ceil),
    "and": _bitwise("and", operator.and_),
    "or": _bitwise("or", operator.or_),
    "xor": _bitwise("xor", operator.xor),
    "not": _rational(1, bitwise(operator.invert), bounds.bitwise("not"), _integers),
    # An interval may stop at REACH bits. A point may not.
    "shift_left": replace(_shift("shift_left", lambda x, n: x << min(n, REACH + x.bit_length())), exact=None),
    "shift_right": _shift("shift_right", shift_right),
    "pi": Primitive(0, bounds.pi, intervals.monotone("const_pi")),
    "pow": Primitive(2, bounds.power, intervals.power, _power_domain),
    "sqrt": Primitive(1, bounds.sqrt, intervals.monotone("sqrt"), lambda x: x.low >= 0, is_algebraic=True),
    "exp": _monotone("exp"),
    "expm1": _monotone("expm1"),
    "log": _monotone("log", above=0),
    "log2": _monotone("log2", above=0),
    "log1p": _monotone("log1p", above=-1),
    "tanh": _monotone("tanh"),
    "erf": _monotone("erf"),
    "erfc": _monotone("erfc"),
    "sin": _wave("sin", slope="cos"),
    "cos": _wave("cos", slope="sin"),
    "tan": Primitive(1, bounds.tangent, intervals.tangent, _between_poles),
    "asin": _within_one("asin", closed=True),
    "acos": _within_one("acos", closed=True),
    "atanh": _within_one("atanh", closed=False),
    "acosh": Primitive(1, bounds.acosh, intervals.monotone("acosh"), lambda x: x.low >= 1),
    "cosh": Primitive(1, bounds.cosh, intervals.even("cosh")),
    "cbrt": Primitive(1, bounds.cbrt, intervals.monotone("cbrt"), is_algebraic=True),
    "log10": Primitive(1, bounds.log10, intervals.monotone("log10"), lambda x: x.low > 0),
    **{name: _monotone(name) for name in ("atan", "sinh", "asinh")},
    "exp2": Primitive(1, bounds.exp2, intervals.monotone("exp2")),
    "atan2": Primitive(2, bounds.atan2, intervals.atan2, lambda y, x: not (y.has_zero and x.has_zero)),
    "erfcx": Primitive(1, bounds.erfcx, lambda *_: Interval(0, 1), is_internal=True),
}


def apply(name: str, args: Sequence[Real], floats: Floats) -> Real:
    """Raises `Undefined` or `Unsure`."""
    primitive = PRIMITIVES[name]
    if primitive.exact and Bounds not in map(type, args):
        return primitive.exact(*args)
    return primitive.at_point(floats, *args)
