"""The language of a table's `value`: exact arithmetic on finite operands, with no value outside a domain."""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from dtypespec.arrays import elementary, real, whole
from dtypespec.arrays.accuracy import Estimate, error_of
from dtypespec.arrays.arrays import Floats, on_arrays
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.loops import PERIODIC, barely_reduced
from dtypespec.arrays.real import NO_LOW, Real
from dtypespec.arrays.rounding import to_integer
from dtypespec.arrays.whole import Whole
from dtypespec.numerics.dtype import Rational
from dtypespec.numerics.expression import Node, fold
from dtypespec.numerics.primitives import PRIMITIVES


def _is_short(ratio: Fraction) -> bool:
    top, bottom = ratio.as_integer_ratio()
    return not bottom & (bottom - 1) and (top // (top & -top or 1)).bit_length() <= 106


class Number:
    """Integers stay a `Whole`, which keeps their low bits. A `Real` is worked out only if it is needed.

    The whole may have gaps that the real fills, as in 2**-1.
    """

    primitive: str | None = None  # none for an operand or a constant
    operands: Sequence["Number"] = ()
    ratio: Fraction | None = None  # of a constant
    is_of_whole = False  # whether the real is the whole's, wherever that fits

    def __init__(self, compute: Callable[[], Real], whole: Whole | None = None, gaps: bool = False) -> None:
        self._compute, self.whole, self.gaps = compute, whole, gaps
        self.floats: Floats | None = None  # the array itself, for an operand that is a float64
        self.by_numpy: Callable[[], Floats] | None = None  # for one of NumPy's functions of such operands

    @cached_property
    def real(self) -> Real:
        return self._compute()

    def made_by(self, primitive: str, operands: Sequence["Number"], is_of_whole: bool = False) -> "Number":
        self.primitive, self.operands, self.is_of_whole = primitive, operands, is_of_whole
        return self

    @property
    def is_algebraic(self) -> bool:
        is_itself = self.primitive is None or PRIMITIVES[self.primitive].is_algebraic
        return is_itself and all(x.is_algebraic for x in self.operands)

    @property
    def _selects(self) -> bool:
        return self.primitive is not None and PRIMITIVES[self.primitive].selects

    @cached_property
    def is_faithful(self) -> bool:
        """One primitive of exact float64, or a sum with one longer term, needs no bound."""
        longer = sum(x.real.lo is not NO_LOW for x in self.operands)
        allowed = 1 if self.primitive in ("+", "-") or self._selects else 0
        return longer <= allowed and all(x.error is None for x in self.operands)

    @cached_property
    def error(self) -> Floats | None:
        """A bound on the error of the real, as `accuracy` gives it. None if it is exact."""
        if not self.operands:
            is_exact = self.primitive is None and (self.ratio is None or _is_short(self.ratio))
            return None if is_exact else self.real.exponent - 105.0
        assert self.primitive
        if (self.primitive == "*" or self._selects) and self.is_faithful:
            return None
        error = error_of(self.primitive, self.real, [Estimate.of(x.real, x.error) for x in self.operands])
        if self.is_of_whole and self.whole is not None:
            error = np.where(self.whole.fits & ~np.isnan(self.whole.high), -np.inf, error)
        return error if (error > -np.inf).any() else None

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
        self.top, self.bottom, self.ratio = constant(top), constant(bottom), Fraction(top, bottom)


@lru_cache(maxsize=1 << 10)
def constant(value: Rational | float) -> Number:
    top, bottom = map(int, value.as_integer_ratio())
    if bottom & (bottom - 1):
        return _Ratio(top, bottom)
    is_whole = bottom == 1 and top.bit_length() <= 64
    number = Number(lambda: Real.ratio(top, bottom), Whole.of(top) if is_whole else None)
    number.ratio = Fraction(top, bottom)
    return number


def _primitive(
    name: str,
    on_reals: Callable[..., Real],
    on_wholes: Callable[..., Whole] | None = None,
    divides: bool = False,
) -> Callable[..., Number]:
    def apply(*operands: Number) -> Number:
        result = work_out(operands)
        return result.made_by(name, operands, divides)

    def work_out(operands: Sequence[Number]) -> Number:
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


def _by_numpy(function: np.ufunc, *arrays: Floats) -> Floats:
    """NaN where NumPy's result is not to be trusted."""
    result: Floats = on_arrays(function, *arrays)
    doubt = barely_reduced(arrays[0], np.abs(result)) if function in PERIODIC else None
    return result if doubt is None else np.where(doubt, np.nan, result)


def _function(name: str, on_wholes: Callable[..., Whole] | None = None) -> Callable[..., Number]:
    """One that NumPy has too."""
    primitive = _primitive("pow" if name == "power" else name, getattr(elementary, name), on_wholes)

    def apply(*operands: Number) -> Number:
        result, arrays = primitive(*operands), [x.floats for x in operands if x.floats is not None]
        if len(arrays) == len(operands):
            # Adding 0 drops the sign of a zero, which a number does not have.
            result.by_numpy = lambda: _by_numpy(getattr(np, name), *(x + 0.0 for x in arrays))
        return result

    return apply


def _on_bits(name: str, on_wholes: Callable[..., Whole]) -> Callable[..., Number]:
    def as_whole(x: Number) -> Whole:
        if x.whole is not None:
            return x.whole
        return to_integer(x.real, "toward_zero")[0].only(real.is_whole(x.real))

    def apply(*operands: Number) -> Number:
        result = on_wholes(*map(as_whole, operands))
        if all(x.whole is not None and not x.gaps for x in operands):
            return Number(lambda: result.real, result).made_by(name, operands, is_of_whole=True)
        return Number(lambda: result.real).made_by(name, operands)

    return apply


def _same(x: Whole) -> Whole:
    return x


_negative = _primitive("neg", operator.neg, operator.neg)
_add = _primitive("+", operator.add, operator.add)
_subtract = _primitive("-", operator.sub, operator.sub)
_multiply = _primitive("*", operator.mul, operator.mul)
_divide = _primitive("/", operator.truediv)

abs = _primitive("abs", operator.abs, operator.abs)
min = _primitive("min", real.minimum, whole.minimum)
max = _primitive("max", real.maximum, whole.maximum)
compare = _primitive("compare", real.compare, whole.compare)
_PI = Number(lambda: elementary.PI).made_by("pi", ())

# The array form of each primitive. `accuracy` bounds its error.
FORMS: Mapping[str, Callable[..., Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "compare": compare,
    **{name: _primitive(name, getattr(real, name), _same) for name in ("floor", "ceil", "trunc")},
    "round": _primitive("round", real.round_to_even, _same),
    **{
        name: _primitive(name, getattr(real, name), getattr(whole, name), divides=True)
        for name in ("fmod", "mod", "floor_div", "trunc_div")
    },
    **{name: _primitive(name, getattr(real, name)) for name in ("sqrt", "floor_log2", "ceil_log2")},
    "pi": lambda: _PI,
    "pow": _function("power", whole.power),
    **{
        name: _function(name)
        for name in (
            *("exp", "expm1", "log", "log1p", "log2", "sin", "cos", "tan", "asin", "acos", "atan", "atan2"),
            *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
        )
    },
    # NumPy's own may miss an exact result.
    **{name: _primitive(name, getattr(elementary, name)) for name in ("exp2", "log10", "cbrt")},
    **{name: _primitive(name, getattr(elementary, name)) for name in ("erf", "erfc")},
    "shift_left": _primitive("shift_left", elementary.shift_left, whole.shift_left),
    "shift_right": _primitive("shift_right", elementary.shift_right, whole.shift_right, divides=True),
    "and": _on_bits("and", lambda x, y: whole.bitwise(np.bitwise_and, x, y)),
    "or": _on_bits("or", lambda x, y: whole.bitwise(np.bitwise_or, x, y)),
    "xor": _on_bits("xor", lambda x, y: whole.bitwise(np.bitwise_xor, x, y)),
    "not": _on_bits("not", operator.invert),
}


def evaluate(node: Node, named: Callable[[str], Number]) -> Number:
    return fold(node, named, constant, lambda primitive, args: FORMS[primitive](*args))
