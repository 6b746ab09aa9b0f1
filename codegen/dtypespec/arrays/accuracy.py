"""How far each primitive's result may lie from the true value, given how far its operands may.

An error is the logarithm to base 2 of an absolute distance: -inf for an exact value, and inf where nothing is
known, not even whether there is a value.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from dtypespec.arrays import real
from dtypespec.arrays.arrays import Floats, Mask, clamp
from dtypespec.arrays.real import ONE, STICKY, Real

_LONG, _SHORT = 103, 53  # the bits of a result from a pair of float64, and of one from NumPy's function
_FAR = 1 << 17  # past this exponent, a magnitude says only that it is huge or tiny
_HUGGING = -16  # below this exponent, a function's difference from its first term is computed apart
_LOG2_E = 1.4427


class Estimate(NamedTuple):
    value: Real
    error: Floats
    size: Floats  # the logarithm of the magnitude

    @staticmethod
    def of(value: Real, error: Floats | None = None) -> "Estimate":
        size = np.log2(np.abs(value.hi)) + value.exponent
        return Estimate(value, np.array([-np.inf]) if error is None else error, size)

    @property
    def may_be_zero(self) -> Mask:
        """Though it is not known to be."""
        return (self.error > -np.inf) & (self.error > self.size - 2)

    @property
    def is_far(self) -> Mask:
        return (np.abs(self.size) > _FAR) & (self.size > -np.inf)

    @property
    def is_plain(self) -> Mask:
        plain: Mask = self.value.lo == 0
        return plain

    def ends(self) -> tuple[Real, Real]:
        is_set = self.error > -np.inf
        slack = Real.of(
            is_set * 1.0, exponent=clamp(np.nan_to_num(self.error), -_FAR, _FAR).astype(np.int32) + 1
        )
        return self.value - slack, self.value + slack


def _total(*errors: Floats) -> Floats:
    """A NaN comes from 0 * inf, and is no error."""
    return reduce(np.logaddexp2, (np.fmax(each, -np.inf) for each in errors))


def _unknown(where: Mask, error: Floats) -> Floats:
    return np.where(where, np.inf, error)


def _lost(result: Estimate, *operands: Estimate) -> Mask:
    """Where a magnitude that was only known to be far would decide one that is not."""
    return reduce(np.logical_or, (x.is_far for x in operands)) & ~result.is_far


def _sum(result: Estimate, x: Estimate, y: Estimate) -> Floats:
    high, low = np.maximum(x.size, y.size), np.minimum(x.size, y.size)
    own = np.where(x.is_plain & y.is_plain, -np.inf, np.minimum(high - _LONG, low - _SHORT + 1))
    own = np.where((low > -np.inf) & (low < high - STICKY + 2), high - STICKY + 2, own)
    is_negated = np.signbit(x.value.hi) != np.signbit(y.value.hi)
    return _unknown(x.is_far & y.is_far & is_negated & (x.size * y.size > 0), _total(own, x.error, y.error))


def _difference(result: Estimate, x: Estimate, y: Estimate) -> Floats:
    return _sum(result, x, y._replace(value=-y.value))


def _product(result: Estimate, x: Estimate, y: Estimate) -> Floats:
    own = np.where(x.is_plain & y.is_plain, -np.inf, result.size - _LONG)
    error = _total(own, x.error + y.size, y.error + x.size, x.error + y.error)
    is_lost = (_lost(result, x, y) & (result.size > -np.inf)) | (x.is_far & y.is_far & (x.size * y.size < 0))
    return _unknown(is_lost, error)


def _quotient(result: Estimate, x: Estimate, y: Estimate) -> Floats:
    own = np.where(x.is_plain & y.is_plain & result.is_plain, -np.inf, result.size - _LONG)
    error = _total(own, x.error - y.size, y.error - y.size + result.size)
    is_lost = (_lost(result, x, y) & (result.size > -np.inf)) | (x.is_far & y.is_far & (x.size * y.size > 0))
    return _unknown(is_lost | y.may_be_zero, error)


def _extreme(result: Estimate, x: Estimate, y: Estimate) -> Floats:
    gap = x.value - y.value
    either, is_first = np.maximum(x.error, y.error), (result.value - x.value).hi == 0
    is_clear = Estimate.of(gap).size > either + 2
    is_lost = x.is_far & y.is_far & (x.size * y.size > 0) & (x.value.hi * y.value.hi > 0)
    return _unknown(is_lost, np.where(is_clear, np.where(is_first, x.error, y.error), either))


def _jump(function: Callable[[Real], Real]) -> Callable[[Estimate, Estimate], Floats]:
    """For a function that rises in steps."""

    def rule(result: Estimate, x: Estimate) -> Floats:
        low, high = map(function, x.ends())
        is_sure = ((high - low).hi == 0) | (np.isnan(low.hi) & np.isnan(high.hi))
        return _unknown(~is_sure | (x.size > _FAR), np.array([-np.inf]))

    return rule


def _to_integer(function: Callable[[Real], Real]) -> Callable[[Estimate, Estimate], Floats]:
    """A jump in a large value is a small error, but never one that tells on which side the value lies."""
    jump = _jump(function)
    return lambda result, x: np.minimum(jump(result, x), _total(x.error, np.zeros(1), result.size - _LONG))


def _after(
    outer: Callable[[Estimate, Estimate], Floats], rule: Callable[..., Floats], inner: Callable[..., Real]
) -> Callable[..., Floats]:
    def composed(result: Estimate, x: Estimate, y: Estimate) -> Floats:
        middle = Estimate.of(inner(x.value, y.value))
        return outer(result, middle._replace(error=rule(middle, x, y)))

    return composed


_floor_div = _after(_to_integer(real.floor), _quotient, Real.__truediv__)


def _remainder(result: Estimate, x: Estimate, y: Estimate) -> Floats:
    is_short = x.is_plain & y.is_plain & (x.error == -np.inf) & (y.error == -np.inf)
    error = _total(x.error, y.error + np.maximum(x.size - y.size, 0), np.maximum(x.size, y.size) - _LONG)
    own = np.where(result.size < y.size - 1, -np.inf, result.size - STICKY + 2)  # a tiny x, plus y
    return np.where(is_short, own, _unknown(_floor_div(result, x, y) > -np.inf, error))


def _of_integers(result: Estimate, *operands: Estimate) -> Floats:
    return _unknown(reduce(np.logical_or, (x.error > -np.inf for x in operands)), np.array([-np.inf]))


def _bitwise(result: Estimate, *operands: Estimate) -> Floats:
    return _unknown(result.size >= 64, _of_integers(result, *operands))


def _shift(result: Estimate, x: Estimate, count: Estimate) -> Floats:
    return _of_integers(result, x, count)


def _root(result: Estimate, x: Estimate) -> Floats:
    own = np.where(x.is_plain & result.is_plain, -np.inf, result.size - _LONG)
    return _unknown(x.may_be_zero | _lost(result, x), _total(own, x.error - result.size - 1))


def _hugging(result: Estimate, x: Estimate, power: int) -> Floats:
    """A function's own error, where near 0 it is its first term times 1 + c * x**power."""
    bits = np.where(x.size < _HUGGING - 1, np.maximum(power * x.size - _SHORT, -STICKY + 2), -_SHORT)
    floor = np.where(x.is_plain, -np.inf, -_LONG)
    return np.where(x.size == -np.inf, -np.inf, result.size + np.maximum(bits, floor))


def _inner(x: Estimate) -> Floats:
    """The least magnitude that x may have, as far as a float64 holds it."""
    least: Floats = np.maximum(np.exp2(np.minimum(x.size, 500)) - np.exp2(np.minimum(x.error, 500)), 0)
    return least


def _saturating(result: Estimate, x: Estimate, own: Floats, slope: Floats) -> Floats:
    """A result that is far stays so, whatever the last bits of x."""
    is_far = result.is_far & (x.size > 0)
    return np.where(is_far, _unknown(x.may_be_zero, own), _total(own, x.error + slope))


def _exponential(result: Estimate, x: Estimate) -> Floats:
    reach = np.where(x.value.hi > 0, np.exp2(np.minimum(x.size, 500)) + np.exp2(x.error), -_inner(x))
    return _saturating(
        result, x, _hugging(result, x, 1), _LOG2_E * np.where(x.may_be_zero, np.exp2(x.error), reach)
    )


def _logarithm(result: Estimate, x: Estimate) -> Floats:
    return _unknown(x.may_be_zero | x.is_far, _total(result.size - _SHORT, x.error - x.size + 1))


def _log1p(result: Estimate, x: Estimate) -> Floats:
    whole = Estimate.of(x.value + ONE, x.error)
    return _unknown(whole.may_be_zero | whole.is_far, _total(_hugging(result, x, 1), x.error - whole.size))


def _wave(result: Estimate, x: Estimate, slope: Floats | int = 0) -> Floats:
    of_low = np.minimum(np.log2(np.abs(x.value.lo)) + x.value.exponent, 0) - _SHORT + 1
    of_low = np.where(x.size < _HUGGING - 1, -np.inf, of_low)
    return _unknown(x.size > 1024, _total(_hugging(result, x, 2), of_low, x.error + slope))


def _cosine(result: Estimate, x: Estimate) -> Floats:
    return _wave(result, x, np.minimum(_total(x.size, x.error), 0))


def _limited(result: Estimate, x: Estimate, falloff: Floats) -> Floats:
    """For tanh and erf, whose distance from 1 is computed apart."""
    falloff = np.maximum(falloff, -_FAR)
    own = np.minimum(_hugging(result, x, 2), np.maximum(falloff - _SHORT + 1, -STICKY + 2))
    return _total(own, x.error + falloff)


def _erfc(result: Estimate, x: Estimate) -> Floats:
    return _saturating(
        result,
        x,
        np.minimum(result.size, np.maximum(x.size, -STICKY)) - _SHORT,
        0.2 - _LOG2_E * _inner(x) ** 2,
    )


def _power(result: Estimate, x: Estimate, y: Estimate) -> Floats:
    logarithm = np.log2(np.abs(x.size))
    relative = _total(y.size + x.error - x.size, logarithm + y.error)
    own = _total(np.array([-_SHORT], float), np.where(result.is_far, -np.inf, y.size + logarithm - 65))
    is_zero = (x.size == -np.inf) & ~y.may_be_zero
    is_open = x.may_be_zero | _lost(result, x) | ((x.value.hi < 0) & (y.error > -np.inf))
    is_open = is_open | ((relative > -2) & ~is_zero) | ((x.size == -np.inf) & y.may_be_zero)
    return _unknown(is_open, np.where(is_zero, -np.inf, result.size + _total(own, relative)))


def _angle(result: Estimate, y: Estimate, x: Estimate) -> Floats:
    error = _total(y.error + x.size, x.error + y.size) - 2 * np.maximum(x.size, y.size)
    is_open = y.may_be_zero & (x.may_be_zero | (x.value.hi <= 0)) | x.may_be_zero & (y.size == -np.inf)
    return _unknown(is_open | (x.is_far & y.is_far), _total(result.size - _SHORT, error))


def _of_two(result: Estimate, x: Estimate) -> Floats:
    is_exact = (x.error == -np.inf) & real.is_whole(x.value) & ~result.is_far
    error = _saturating(result, x, _hugging(result, x, 1), result.size + 1)
    return np.where(is_exact, -np.inf, _unknown(x.error > -1, error))


def _cube_root(result: Estimate, x: Estimate) -> Floats:
    own = np.where(x.is_plain & result.is_plain, -np.inf, result.size - _LONG + 3)
    return _unknown(x.may_be_zero | _lost(result, x), _total(own, x.error - 2 * result.size))


def _smooth(slope: Callable[[Estimate, Estimate], Floats], hugs: bool = True) -> Callable[..., Floats]:
    """`slope` gives the logarithm of a bound on it, which must hold nearby too."""

    def rule(result: Estimate, x: Estimate) -> Floats:
        own = _hugging(result, x, 2) if hugs else result.size - _SHORT
        steepness = slope(result, x)
        is_rough = (x.error > -np.inf) & (x.error + steepness > np.maximum(result.size, 0) - 8)
        return _unknown(is_rough | _lost(result, x), _total(own + 1, x.error + steepness + 1))

    return rule


def _near_one(power: float, hugs: bool = True) -> Callable[..., Floats]:
    """For a function whose domain ends at a magnitude of 1, where the slope is the gap to this power."""

    def gap(x: Estimate) -> Estimate:
        return Estimate.of(abs(x.value) - ONE, x.error)

    smooth = _smooth(lambda _, x: power * gap(x).size, hugs)
    return lambda result, x: _unknown(gap(x).may_be_zero, smooth(result, x))


def _tangent(result: Estimate, x: Estimate) -> Floats:
    slope = 1 + 2 * np.maximum(result.size, 0)
    error = _wave(result, x) - np.where(x.size < _HUGGING - 1, 0, np.maximum(result.size, 0)) + slope
    return _unknown(error + np.maximum(result.size, 0) > slope - 8, error)


_RULES: Mapping[str, Callable[..., Floats]] = {
    "+": _sum,
    "-": _difference,
    "*": _product,
    "/": _quotient,
    "neg": lambda _, x: x.error,
    "abs": lambda _, x: x.error,
    "min": _extreme,
    "max": _extreme,
    "compare": _after(lambda _, x: _unknown(x.may_be_zero, np.array([-np.inf])), _difference, Real.__sub__),
    "floor": _to_integer(real.floor),
    "ceil": _to_integer(real.ceil),
    "trunc": _to_integer(real.trunc),
    "round": _to_integer(real.round_to_even),
    "floor_div": _floor_div,
    "trunc_div": _floor_div,
    "mod": _remainder,
    "fmod": _remainder,
    "floor_log2": _jump(real.floor_log2),
    "ceil_log2": _jump(real.ceil_log2),
    **dict.fromkeys(("and", "or", "xor", "not"), _bitwise),
    **dict.fromkeys(("shift_left", "shift_right"), _shift),
    "sqrt": _root,
    "pow": _power,
    "exp": _exponential,
    "expm1": _exponential,
    "log": _logarithm,
    "log2": _logarithm,
    "log1p": _log1p,
    "sin": _wave,
    "cos": _cosine,
    "tanh": lambda result, x: _limited(result, x, np.minimum(2 - 2 * _LOG2_E * _inner(x), 0)),
    "erf": lambda result, x: _limited(result, x, 0.2 - _LOG2_E * _inner(x) ** 2),
    "tan": _tangent,
    "asin": _near_one(-0.5),
    "acos": _near_one(-0.5, hugs=False),
    "acosh": _near_one(-0.5, hugs=False),
    "atanh": _near_one(-1),
    **dict.fromkeys(("atan", "asinh"), _smooth(lambda _, x: -np.maximum(x.size, 0))),
    **dict.fromkeys(("sinh", "cosh"), _smooth(lambda result, _: np.maximum(result.size, 0) + 1)),
    "exp2": _of_two,
    "log10": _logarithm,
    "cbrt": _cube_root,
    "erfc": _erfc,
    "atan2": _angle,
}


def error_of(primitive: str, result: Real, operands: Sequence[Estimate]) -> Floats:
    error = np.fmax(_RULES[primitive](Estimate.of(result), *operands), -np.inf)
    for x in operands:
        error = _unknown(x.error == np.inf, error)
    for x in operands:  # one that surely has no value settles it
        error = np.where(np.isnan(x.value.hi) & (x.error < np.inf), -np.inf, error)
    return np.where(np.isnan(result.hi) & (error < np.inf), -np.inf, error)
