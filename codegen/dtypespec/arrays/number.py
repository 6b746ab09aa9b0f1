"""The language of a table's `value`: exact arithmetic on finite operands, with no value outside a domain."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

import numpy as np

from . import elementary, real, whole
from .arrays import Floats, on_arrays
from .lazy import cached_property
from .real import Real
from .rounding import to_integer
from .whole import Whole


class Number:
    """Integers stay a `Whole`, which keeps their low bits. A `Real` is worked out only if it is needed.

    The whole may have gaps that the real fills, as in 2**-1.
    """

    def __init__(self, compute: Callable[[], Real], whole: Whole | None = None, gaps: bool = False) -> None:
        self._compute, self.whole, self.gaps = compute, whole, gaps
        self.floats: Floats | None = None  # the array itself, for an operand that is a float64
        self.by_numpy: Callable[[], Floats] | None = None  # for one of NumPy's functions of such operands

    @cached_property
    def real(self) -> Real:
        return self._compute()

    def __neg__(self) -> "Number":
        return _negative(self)

    def __add__(self, other: "Number") -> "Number":
        return _add(self, other)

    def __sub__(self, other: "Number") -> "Number":
        return _subtract(self, other)

    def __mul__(self, other: "Number") -> "Number":
        if isinstance(self, _Ratio):
            self, other = other, self
        if isinstance(other, _Ratio):
            return _multiply(self, other.top) / other.bottom
        return _multiply(self, other)

    def __truediv__(self, other: "Number") -> "Number":
        if isinstance(other, _Ratio):
            return _divide(self * other.bottom, other.top)
        return _divide(self, other)


class _Ratio(Number):
    """A constant that is applied as a product and a quotient, so that 10 * 0.1 is exactly 1."""

    def __init__(self, top: int, bottom: int) -> None:
        super().__init__(lambda: Real.ratio(top, bottom))
        self.top, self.bottom = constant(top), constant(bottom)


@lru_cache(maxsize=1 << 10)
def constant(value: int | float | str) -> Number:
    """A string is read as an exact decimal."""
    top, bottom = Fraction(value).as_integer_ratio()
    if bottom & (bottom - 1):
        return _Ratio(top, bottom)
    is_whole = bottom == 1 and top.bit_length() <= 64
    return Number(lambda: Real.ratio(top, bottom), Whole.of(top) if is_whole else None)


def _primitive(
    on_reals: Callable[..., Real], on_wholes: Callable[..., Whole] | None = None, divides: bool = False
) -> Callable[..., Number]:
    def apply(*operands: Number) -> Number:
        def compute() -> Real:
            return on_reals(*(x.real for x in operands))

        wholes = [x.whole for x in operands if x.whole is not None]
        if on_wholes is None or len(wholes) < len(operands):
            return Number(compute)
        result, gaps = on_wholes(*wholes), any(x.gaps for x in operands)
        if not divides:
            return Number(compute, result, gaps or on_wholes is whole.power)
        # Division is exact on wholes below 2**64, and a real must stand in for larger ones.
        fits = np.logical_and.reduce(np.broadcast_arrays(*(x.fits for x in wholes)))
        if fits.all() and not gaps:
            return Number(lambda: result.real, result)
        result = result.only(fits)
        return Number(lambda: real.select(np.isnan(result.high), compute(), result.real), result, True)

    return apply


def _function(name: str, on_wholes: Callable[..., Whole] | None = None) -> Callable[..., Number]:
    """One that NumPy has too."""
    primitive = _primitive(getattr(elementary, name), on_wholes)

    def apply(*operands: Number) -> Number:
        result, arrays = primitive(*operands), [x.floats for x in operands if x.floats is not None]
        if len(arrays) == len(operands):
            # Adding 0 drops the sign of a zero, which a number does not have.
            result.by_numpy = lambda: on_arrays(getattr(np, name), *(x + 0.0 for x in arrays))
        return result

    return apply


def _on_bits(on_wholes: Callable[..., Whole]) -> Callable[..., Number]:
    def as_whole(x: Number) -> Whole:
        if x.whole is not None:
            return x.whole
        return to_integer(x.real, "toward_zero")[0].only(real.is_whole(x.real))

    def apply(*operands: Number) -> Number:
        result = on_wholes(*map(as_whole, operands))
        return Number(lambda: result.real, result)

    return apply


def _same(x: Whole) -> Whole:
    return x


_negative = _primitive(operator.neg, operator.neg)
_add = _primitive(operator.add, operator.add)
_subtract = _primitive(operator.sub, operator.sub)
_multiply = _primitive(operator.mul, operator.mul)
_divide = _primitive(operator.truediv)

pi = Number(lambda: elementary.PI)

abs = _primitive(operator.abs, operator.abs)
floor = _primitive(real.floor, _same)
ceil = _primitive(real.ceil, _same)
trunc = _primitive(real.trunc, _same)
round = _primitive(real.round_to_even, _same)
min = _primitive(real.minimum, whole.minimum)
max = _primitive(real.maximum, whole.maximum)
compare = _primitive(real.compare, whole.compare)

fmod = _primitive(real.fmod, whole.fmod, divides=True)
mod = _primitive(real.mod, whole.mod, divides=True)
floor_div = _primitive(real.floor_div, whole.floor_div, divides=True)
trunc_div = _primitive(real.trunc_div, whole.trunc_div, divides=True)

sqrt = _primitive(real.sqrt)
pow = _function("power", whole.power)
floor_log2 = _primitive(real.floor_log2)
ceil_log2 = _primitive(real.ceil_log2)
exp = _function("exp")
expm1 = _function("expm1")
log = _function("log")
log1p = _function("log1p")
log2 = _function("log2")
sin = _function("sin")
cos = _function("cos")
tanh = _function("tanh")
atan2 = _function("atan2")
erf = _primitive(elementary.erf)
erfc = _primitive(elementary.erfc)

shift_left = _primitive(elementary.shift_left, whole.shift_left)
shift_right = _primitive(elementary.shift_right, whole.shift_right, divides=True)
and_ = _on_bits(lambda x, y: whole.bitwise(np.bitwise_and, x, y))
or_ = _on_bits(lambda x, y: whole.bitwise(np.bitwise_or, x, y))
xor = _on_bits(lambda x, y: whole.bitwise(np.bitwise_xor, x, y))
not_ = _on_bits(operator.invert)
