"""Floats of any precision from the standard library, for the few elements that two float64 cannot settle."""

import decimal
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from itertools import count

from dtypespec.numerics.bounds import LONGEST
from dtypespec.numerics.rationals import Unsure

MOST_BITS = 8192  # past these, one function would take seconds
_GUARD = 12  # digits
_LONGEST = LONGEST * 3 // 10  # in digits
_INF, _ONE = Decimal("inf"), Decimal(1)


def _context(digits: int, rounding: str = decimal.ROUND_HALF_EVEN) -> decimal.Context:
    return decimal.Context(digits, rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, clamp=0, traps=[])


def _series(first: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """Term n is the last one times ratio(n)."""
    total = term = first
    for n in count(1):
        term *= ratio(n)
        if total == (total := total + term):
            break
    return total


@lru_cache(maxsize=32)
def _pi_to(digits: int) -> Decimal:
    with decimal.localcontext(_context(digits + _GUARD)):
        return 16 * _atan(_ONE / 5) - 4 * _atan(_ONE / 239)


def _pi() -> Decimal:
    return +_pi_to(1 << decimal.getcontext().prec.bit_length())


def _atan(x: Decimal) -> Decimal:
    if x > Decimal("0.25"):
        return 2 * _atan(x / (1 + (1 + x * x).sqrt()))
    square = -x * x
    return _series(x, lambda n: square * (2 * n - 1) / (2 * n + 1))


def _atan2(y: Decimal, x: Decimal) -> Decimal:
    if abs(y) == abs(x) and abs(y) in (0, _INF):
        return Decimal("nan")
    angle = _pi() / 2 - _atan(abs(x / y)) if abs(y) > abs(x) else _atan(abs(y / x))
    return (_pi() - angle if x.is_signed() else angle).copy_sign(y)


def _expm1(x: Decimal) -> Decimal:
    return x.exp() - 1 if abs(x) > Decimal("0.01") else _series(x, lambda n: x / (n + 1))


def _log1p(x: Decimal) -> Decimal:
    return (1 + x).ln() if abs(x) > Decimal("0.01") else _series(x, lambda n: -x * n / (n + 1))


def _tanh(x: Decimal) -> Decimal:
    grown = _expm1(-2 * abs(x))
    return (grown / (grown + 2)).copy_sign(x)


def _sine(x: Decimal, quarters: int) -> Decimal:
    """sin(x + quarters * pi / 2). The argument may lie as near to a multiple of pi as its digits allow."""
    digits = decimal.getcontext().prec
    if abs(x) > 1:
        with decimal.localcontext(_context(2 * digits + x.adjusted())):
            turns = (x / (_pi() / 2)).to_integral_value()
            x, quarters = x - turns * _pi() / 2, (quarters + int(turns)) % 4
    square, odd = -x * x, 1 - quarters % 2
    value = _series(+x if odd else _ONE, lambda n: square / ((2 * n + odd) * (2 * n + odd - 1)))
    return -value if quarters > 1 else value


def sine_of_float(x: float, quarters: int) -> float:
    with decimal.localcontext(_context(40)):
        return float(_sine(Decimal(x), quarters))


def _sinh(x: Decimal) -> Decimal:
    return (_expm1(x) - _expm1(-x)) / 2


def _asinh(x: Decimal) -> Decimal:
    size = abs(x)
    if size > 1:
        return (size.ln() + (1 + (1 + 1 / (size * size)).sqrt()).ln()).copy_sign(x)
    return _log1p(size + size * size / (1 + (1 + size * size).sqrt())).copy_sign(x)


def _acosh(x: Decimal) -> Decimal:
    return (
        x.ln() + (1 + (1 - 1 / (x * x)).sqrt()).ln() if x > 2 else _log1p(x - 1 + ((x - 1) * (x + 1)).sqrt())
    )


def _cosine_of_asin(x: Decimal) -> Decimal:
    return max((1 - x) * (1 + x), Decimal(0)).sqrt()


def _erf(x: Decimal) -> Decimal:
    if x * x > 3 * decimal.getcontext().prec:
        return _ONE.copy_sign(x)
    square = 2 * x * x
    return _series(x, lambda n: square / (2 * n + 1)) * (-x * x).exp() * 2 / _pi().sqrt()


def _erfc(x: Decimal) -> Decimal:
    digits = decimal.getcontext().prec
    if x < 0 or x * x <= 3 * digits:
        with decimal.localcontext(
            _context(digits + (int(x * x) // 2 if x > 0 else 0))
        ):  # what 1 - erf(x) loses
            return 1 - _erf(x)
    with decimal.localcontext(_context(2 * digits)):
        square = x * x
    size = square.copy_negate().exp() / (x * _pi().sqrt())
    return size and size * _series(_ONE, lambda n: (1 - 2 * n) / (2 * x * x))


_FUNCTIONS: Mapping[str, Callable[..., Decimal]] = {
    "const_pi": _pi,
    "sqrt": Decimal.sqrt,
    "pow": lambda x, y: x**y,
    "exp": Decimal.exp,
    "expm1": _expm1,
    "log": Decimal.ln,
    "log2": lambda x: x.ln() / Decimal(2).ln(),
    "log1p": _log1p,
    "sin": lambda x: _sine(x, 0),
    "cos": lambda x: _sine(x, 1),
    "tanh": _tanh,
    "tan": lambda x: _sine(x, 0) / _sine(x, 1),
    "asin": lambda x: _atan2(x, _cosine_of_asin(x)),
    "acos": lambda x: _atan2(_cosine_of_asin(x), x),
    "atan": lambda x: _atan2(x, _ONE),
    "sinh": _sinh,
    "cosh": lambda x: (x.exp() + (-x).exp()) / 2,
    "asinh": _asinh,
    "acosh": _acosh,
    "atanh": lambda x: (_log1p(2 * abs(x) / (1 - abs(x))) / 2).copy_sign(x),
    "cbrt": lambda x: (abs(x).ln() / 3).exp().copy_sign(x),
    "exp2": lambda x: 2**x,
    "log10": Decimal.log10,
    "erf": _erf,
    "erfc": _erfc,
    "atan2": _atan2,
}
_ARITHMETIC = {"add": "add", "sub": "subtract", "mul": "multiply", "div": "divide"}
_RANGES = {
    **dict.fromkeys(("sin", "cos", "tanh", "erf"), (-_ONE, _ONE)),
    **dict.fromkeys(("sqrt", "pow", "exp", "exp2", "acos", "acosh"), (Decimal(0), _INF)),
    "cosh": (_ONE, _INF),
    "expm1": (-_ONE, _INF),
    "erfc": (Decimal(0), Decimal(2)),
}


def _limits(name: str, args: tuple[Decimal, ...], estimate: Decimal) -> Iterator[tuple[Decimal, Decimal]]:
    """What is known of a result beside its estimate."""
    yield _RANGES.get(name, (-_INF, _INF))
    if name in ("exp", "exp2"):
        yield _ONE if args[0] >= 0 else -_INF, _ONE if args[0] <= 0 else _INF
    elif (name in ("cos", "cosh", "erfc") and not args[0]) or not (estimate or name in ("pow", "erfc")):
        yield estimate, estimate


@cache
class DecimalFloats:
    zeros = Decimal(0), Decimal("-0")
    ratio = Fraction

    def __init__(self, bits: int) -> None:
        self.bits, self._digits = bits, bits // 3
        self._sides = (
            _context(self._digits, decimal.ROUND_FLOOR),
            _context(self._digits, decimal.ROUND_CEILING),
        )

    def ends(self, x: Fraction) -> tuple[Decimal, ...]:
        low, high = (side.divide(x.numerator, x.denominator) for side in self._sides)
        return (low,) if low == high else (low, high)

    def call(self, name: str, *args: Decimal) -> tuple[Decimal, Decimal] | None:
        if name in _ARITHMETIC:
            low, high = (getattr(side, _ARITHMETIC[name])(*args) for side in self._sides)
            return None if low.is_nan() else (low, high)
        if self.bits > MOST_BITS:
            raise Unsure
        if name in ("sin", "cos") and args[0].adjusted() > _LONGEST:
            return _RANGES[name]
        with decimal.localcontext(_context(self._digits + _GUARD)):
            estimate = _FUNCTIONS[name](*args)
        if estimate.is_nan():
            return None
        low, high = self.widened(*(side.plus(estimate) for side in self._sides))
        lows, highs = zip((low, high), *_limits(name, args, estimate), strict=True)
        return max(lows), min(highs)

    def widened(self, low: Decimal, high: Decimal) -> tuple[Decimal, Decimal]:
        return self._sides[0].next_minus(low), self._sides[1].next_plus(high)

    def clamped(self, end: Decimal) -> Fraction:
        exponent = end.adjusted() if end.is_finite() else _LONGEST
        if not end or abs(exponent) < _LONGEST:
            return Fraction(end) if end else Fraction(0)
        return (1 if end > 0 else -1) * Fraction(2) ** (LONGEST if exponent > 0 else -LONGEST)
