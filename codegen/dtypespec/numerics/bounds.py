"""The primitives on one real number, which is a rational where we know it and a pair of bounds elsewhere.

Bounds are open: the number is never at either end. That is what shows erf(x) to be below 1 however large x
is. Each end is rounded outward, and an end past the range of its type becomes zero or infinite, which still
bounds. The kernel package holds a copy of this file, so it needs the standard library alone.
"""

import operator
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple, Protocol, TypeAlias

from dtypespec.numerics.rationals import EXACT, Ratio, Undefined, Unsure, whole_root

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


def apply(primitive: str, args: Sequence[Real], floats: Floats) -> Real:
    """Raises `Undefined` or `Unsure`."""
    if primitive in EXACT and Bounds not in map(type, args):
        return EXACT[primitive](*args)
    return _RULES[primitive](floats, *args)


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


def _ring(name: str) -> Callable[..., Real]:
    def rule(floats: Floats, x: Real, y: Real) -> Real:
        result = _corners(name, floats, x, y)
        if isinstance(result, Bounds) and (first := _residue(x)) and (second := _residue(y)):
            return result._replace(residue=lambda m: getattr(operator, name)(first(m), second(m)) % m)
        return result

    return rule


def _negate(floats: Floats, x: Real) -> Real:
    return apply("*", (floats.ratio(-1), x), floats)


def _abs(floats: Floats, x: Real) -> Real:
    return _extreme(max, floats, x, _negate(floats, x))


def _extreme(choose: Callable[..., Any], floats: Floats, x: Real, y: Real) -> Real:
    first, second = _ends(floats, x), _ends(floats, y)
    if first[-1] <= second[0] or second[-1] <= first[0]:
        return x if (first[-1] <= second[0]) == (choose is min) else y
    return _widened(floats, choose(first[0], second[0]), choose(first[-1], second[-1]))


def _divide(floats: Floats, x: Real, y: Real) -> Real:
    if not sign(y):
        raise Undefined
    return _corners("div", floats, x, y)


def _monotone(name: str, edge: int | None = None) -> Callable[..., Real]:
    """The domain is all above `edge`."""

    def rule(floats: Floats, x: Real) -> Real:
        if edge is not None and sign(apply("-", (x, floats.ratio(edge)), floats) if edge else x) <= 0:
            raise Undefined
        return _corners(name, floats, x)

    return rule


def _wave(name: str, slope: str) -> Callable[..., Real]:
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
        return apply("+", (near, _either_sign(floats, width)), floats)  # no slope exceeds 1

    return rule


def _atan2(floats: Floats, y: Real, x: Real) -> Real:
    is_right = _ends(floats, x)[0] > 0
    if not is_right and not sign(y) and not sign(x):  # or unsure, across the cut
        raise Undefined
    return _corners("atan2", floats, y, x)


def _to_integer(name: str) -> Callable[..., Real]:
    def rule(floats: Floats, x: Bounds) -> Real:
        if x.residue:
            return x
        low, high = floats.clamped(x.low), floats.clamped(x.high)
        # The ends are open, and no jump lies this near to one.
        low, high = low + floats.ratio(1, 4 * low.denominator), high - floats.ratio(1, 4 * high.denominator)
        if (whole := EXACT[name](low)) == EXACT[name](high) and abs(high) < 1 << floats.bits:
            return whole
        return apply("+", (x, _either_sign(floats, *floats.ends(floats.ratio(1)))), floats)

    return rule


def _is_integer(floats: Floats, x: Real) -> bool:
    if _residue(x) is None and isinstance(apply("floor", (x,), floats), Bounds):
        raise Unsure
    return _residue(x) is not None


def _root(x: Real, degree: int) -> Ratio | None:
    """The root of a positive rational, if that is rational too."""
    if isinstance(x, Bounds) or x <= 0:
        return None
    top, bottom = (whole_root(part, degree) for part in (x.numerator, x.denominator))
    return type(x)(top, bottom) if top and bottom else None


def _sqrt(floats: Floats, x: Real) -> Real:
    if sign(x) < 0:
        raise Undefined
    return _root(x, 2) or _corners("sqrt", floats, x)


def _power(floats: Floats, x: Real, y: Real) -> Real:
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
        size = _power(floats, _negate(floats, x), y)
        return _negate(floats, size) if residue(2) else size
    raise Undefined


def _whole_power(floats: Floats, x: Real, count: int) -> Real:
    if count < 0 and not sign(x):
        raise Undefined
    if isinstance(x, Bounds):
        if x.low < 0 < x.high and count:
            largest = _ends(floats, _abs(floats, x))[-1]
            end = _ends(
                floats, _corners("pow", floats, Bounds(floats.zeros[0], largest), floats.ratio(count))
            )[-1]
            return _either_sign(floats, end)
    elif abs(x) in (0, 1):
        return x ** (2 - count % 2) if count else floats.ratio(1)
    elif max(abs(x.numerator), x.denominator).bit_length() * abs(count) <= LONGEST:
        return x**count
    if sign(x) < 0:
        size = _whole_power(floats, _negate(floats, x), count)
        return _negate(floats, size) if count % 2 else size
    result = _corners("pow", floats, x, floats.ratio(count))
    if isinstance(result, Bounds) and count > 0 and (base := _residue(x)):
        return result._replace(residue=lambda modulus: pow(base(modulus), count, modulus))
    return result


def _remainder(to_integer: str) -> Callable[..., Real]:
    def rule(floats: Floats, x: Real, y: Real) -> Real:
        if (residue := _residue(x)) and not isinstance(y, Bounds) and y:
            size = abs(int(y.numerator))  # a whole multiple of y
            return apply(
                "mod" if to_integer == "floor" else "fmod", (_alike(floats, x, residue, size), y), floats
            )
        times = apply(to_integer, (_divide(floats, x, y),), floats)
        return apply("-", (x, apply("*", (y, times), floats)), floats)

    return rule


def _alike(floats: Floats, x: Real, residue: Callable[[int], int], modulus: int) -> Ratio:
    """A short integer with the sign and the residue of a long one."""
    return floats.ratio(residue(modulus) - modulus * (sign(x) < 0))


def _bitwise(name: str) -> Callable[..., Real]:
    def rule(floats: Floats, *args: Real) -> Real:
        is_shift = name.startswith("shift")
        if not all(_is_integer(floats, arg) for arg in args) or (is_shift and sign(args[1]) < 0):
            raise Undefined
        if is_shift:
            scale = _power(floats, floats.ratio(2), args[1])
            return apply("*" if name == "shift_left" else "floor_div", (args[0], scale), floats)
        if name == "not":
            return apply("-", (floats.ratio(-1), *args), floats)
        long, mask = args if isinstance(args[0], Bounds) else args[::-1]
        if isinstance(mask, Bounds) or mask < 0 or not (residue := _residue(long)):
            raise Unsure
        common = floats.ratio(residue(1 << int(mask).bit_length()) & int(mask))
        # x | m is x + m - (x & m), and x ^ m takes the common bits away twice.
        rest = mask - common * (1 + (name == "xor"))
        return common if name == "and" else apply("+", (long, rest), floats)

    return rule


def _erfcx(floats: Floats, x: Real) -> Real:
    """exp(x^2) * erfc(x), for x > 1. Algebra brings it in, where erfc alone would underflow."""
    square = apply("*", (x, x), floats)
    if _ends(floats, square)[0] < 1 << 24:
        return apply("*", (apply("exp", (square,), floats), apply("erfc", (x,), floats)), floats)
    total = term = apply(
        "/", (floats.ratio(1), apply("*", (x, _sqrt(floats, apply("pi", (), floats))), floats)), floats
    )
    for n in range(1, floats.bits // 8):  # the series alternates, so the last term bounds the rest
        term = apply("/", (apply("*", (term, floats.ratio(1 - 2 * n, 2)), floats), square), floats)
        total = apply("+", (total, term), floats)
    return apply("+", (total, _either_sign(floats, _ends(floats, _abs(floats, term))[-1])), floats)


def _composed(outer: str, inner: str) -> Callable[..., Real]:
    return lambda floats, *args: apply(outer, (apply(inner, args, floats),), floats)


_RULES: Mapping[str, Callable[..., Real]] = {
    "+": _ring("add"),
    "-": _ring("sub"),
    "*": _ring("mul"),
    "/": _divide,
    "neg": _negate,
    "abs": _abs,
    "min": lambda *args: _extreme(min, *args),
    "max": lambda *args: _extreme(max, *args),
    "compare": lambda floats, *args: floats.ratio(sign(apply("-", args, floats))),
    **{name: _to_integer(name) for name in ("floor", "ceil", "trunc", "round")},
    "floor_div": _composed("floor", "/"),
    "trunc_div": _composed("trunc", "/"),
    "mod": _remainder("floor"),
    "fmod": _remainder("trunc"),
    "floor_log2": _composed("floor", "log2"),
    "ceil_log2": _composed("ceil", "log2"),
    **{name: _bitwise(name) for name in ("and", "or", "xor", "not", "shift_left", "shift_right")},
    "pi": lambda floats: _corners("const_pi", floats),
    "pow": _power,
    "sqrt": _sqrt,
    **{name: _monotone(name) for name in ("exp", "expm1", "tanh", "erf", "erfc")},
    "erfcx": _erfcx,
    "log": _monotone("log", 0),
    "log2": _monotone("log2", 0),
    "log1p": _monotone("log1p", -1),
    "sin": _wave("sin", "cos"),
    "cos": _wave("cos", "sin"),
    "atan2": _atan2,
}
