"""Transcendental functions on `Real`.

NumPy's float64 functions do the work on a reduced argument, so a result is good to about 53 bits at any
magnitude. Where a function hugs its argument or a limit, the small difference is computed apart, so that it
still decides a tie.
"""

from collections.abc import Callable, Sequence
from math import factorial

import numpy as np

from dtypespec.arrays.arrays import Floats, clamp
from dtypespec.arrays.loops import barely_reduced
from dtypespec.arrays.real import NO_LOW, ONE, TWO, ZERO, Real, floor, is_whole, piecewise, select, sqrt

PI = Real.ratio(314159265358979323846264338327950288419717, 10**41)
_LN2 = Real.ratio(693147180559945309417232121458176568075500, 10**42)
_TWO_BY_ROOT_PI = TWO / sqrt(PI)
_LOG10_OF_2 = Real.ratio(301029995663981195213738894724493026768190, 10**42)
_THREE = Real.of(3.0)
_TINY = -16  # below 2**_TINY, a few terms of a series are better than float64
_HUGE = 20  # exp(2**_HUGE) is as far out of every format's range as any larger value


def _polynomial(x: Floats, coefficients: Sequence[float]) -> Floats:
    total = np.zeros_like(x)
    for coefficient in reversed(coefficients):
        total = total * x + coefficient
    return total


def _hugging(x: Real, otherwise: Callable[[Real], Real], *series: float, odd: bool = False) -> Real:
    """Near 0 this is x * (1 + series[0] * t + series[1] * t**2 ...), where t is x, or x * x if odd."""

    def near_zero(x: Real) -> Real:
        t = x * x if odd else x
        return x + x * t * Real.of(_polynomial(t.floats()[0], series))

    return piecewise(x.exponent < _TINY, near_zero, otherwise, x)


def _small_expm1(x: Real) -> Real:
    def by_numpy(x: Real) -> Real:
        hi, lo = x.floats()
        result = np.expm1(hi)
        return Real.of(result, lo * (1 + result))

    return _hugging(x, by_numpy, 1 / 2, 1 / 6, 1 / 24)


def _bounded(x: Real) -> Real:
    return Real(x.hi, x.lo, np.minimum(x.exponent, _HUGE))


def exp(x: Real) -> Real:
    x = _bounded(x)
    count = np.nan_to_num(np.rint(x.floats()[0] / np.log(2)))
    return (ONE + _small_expm1(x - Real.of(count) * _LN2)).scaled(count.astype(np.int32))


def exp2(x: Real) -> Real:
    x = _bounded(x)
    count = np.nan_to_num(np.rint(x.floats()[0]))
    return (ONE + _small_expm1((x - Real.of(count)) * _LN2)).scaled(count.astype(np.int32))


def expm1(x: Real) -> Real:
    return piecewise(x.exponent <= 0, _small_expm1, lambda x: exp(x) - ONE, x)


def _around_one(x: Real) -> tuple[Real, Real]:
    """(n, m), where x is m * 2**n and m is within a factor of sqrt(2) of 1."""
    count = np.where(x.hi > 0, x.exponent - (x.hi < 0.5**0.5), 0)
    return Real.of(count.astype(np.float64)), x.scaled(-count).only(x.hi > 0)


def _small_log1p(x: Real) -> Real:
    def by_numpy(x: Real) -> Real:
        hi, lo = x.floats()
        return Real.of(np.log1p(hi), lo / (1 + hi))

    return _hugging(x, by_numpy, -1 / 2, 1 / 3, -1 / 4)


def log(x: Real) -> Real:
    count, rest = _around_one(x)
    return count * _LN2 + _small_log1p(rest - ONE)


def log2(x: Real) -> Real:
    count, rest = _around_one(x)
    return count + _small_log1p(rest - ONE) / _LN2


def log1p(x: Real) -> Real:
    return piecewise(x.exponent < 0, _small_log1p, lambda x: log(ONE + x), x)


def _long_log2(x: Real) -> Real:
    """Good to 65 bits, as a power needs: the series of 2 * atanh((m - 1) / (m + 1))."""
    count, rest = _around_one(x)
    s = (rest - ONE) / (rest + ONE)
    square = s * s
    z = square.floats()[0]
    tail = Real.of(z * z * _polynomial(z, [1 / n for n in range(5, 29, 2)]))
    return count + (s + s * (square / _THREE + tail)).scaled(1) / _LN2


def log10(x: Real) -> Real:
    """A power of ten that a float64 holds gives a whole number."""
    found = _long_log2(x) * _LOG10_OF_2
    whole = np.nan_to_num(np.rint(found.floats()[0]))
    is_power = (whole >= 0) & (whole <= 22) & (x.floats()[0] == 10.0 ** clamp(whole, 0, 22)) & (x.lo == 0)
    return select(is_power, Real.of(whole), found)


def cbrt(x: Real) -> Real:
    """Two of Newton's steps. The second starts from the nearest float64, so an exact root stays exact."""
    shift = np.where(x.hi == 0, 0, x.exponent // 3).astype(np.int32)
    rest = x.scaled(-3 * shift)
    root = Real.of(np.cbrt(rest.floats()[0]))
    for _ in range(2):
        root = Real(root.hi, NO_LOW, root.exponent)
        square = root * root
        root = root + (rest - square * root) / (square * _THREE)
    return select(x.hi == 0, x, root.scaled(shift))


def _algebraic_power(x: Real, y: Real) -> Real:
    """By roots and products, which are exact whenever the result is a float or a tie."""
    count = np.abs(y.floats()[0])
    while (fractional := count != np.floor(count)).any():
        x, count = select(fractional, sqrt(x), x), np.where(fractional, 2 * count, count)
    result, left = ONE, count.astype(np.int32)
    while left.any():
        result = select(left & 1 == 1, result * x, result)
        x, left = x * x, left >> 1
    return select(y.hi < 0, ONE / result, result)


def power(x: Real, y: Real) -> Real:
    # Past these bounds only a power of two has a power that fits 54 bits, and its logarithm is exact.
    simple = is_whole(y.scaled(5)) & (y.exponent <= 6) & (np.abs(x.hi) > 0.5)
    size = piecewise(simple, _algebraic_power, lambda x, y: exp2(y * _long_log2(x)), abs(x), y)
    size = select(x.hi == 0, select(y.hi == 0, ONE, ZERO).only(y.hi >= 0), size)
    odd = ~is_whole(y.scaled(-1))
    return size.signed(np.where((x.hi < 0) & odd, -1.0, 1.0)).only((x.hi >= 0) | is_whole(y))


def shift_left(x: Real, count: Real) -> Real:
    steps = np.nan_to_num(clamp(count.floats()[0], 0, 2**_HUGE)).astype(np.int32)
    return x.scaled(steps).only(is_whole(x) & is_whole(count) & (count.hi >= 0))


def shift_right(x: Real, count: Real) -> Real:
    return floor(x / shift_left(ONE, count)).only(is_whole(x))


def _sine(x: Floats, quarters: int = 0) -> Floats:
    """sin(x + quarters * pi / 2), for 0 or 1 quarter."""
    result: Floats = np.cos(x) if quarters else np.sin(x)
    if (doubt := barely_reduced(x, np.abs(result))) is not None and doubt.any():
        from dtypespec.arrays.decimals import sine_of_float

        result[doubt] = [sine_of_float(angle, quarters) for angle in x[doubt].tolist()]
    return result


def sin(x: Real) -> Real:
    def by_numpy(x: Real) -> Real:
        hi, lo = x.floats()
        if lo is NO_LOW:
            return Real.of(_sine(hi))
        return Real.of(_sine(hi) * np.cos(lo), _sine(hi, 1) * np.sin(lo))

    return _hugging(x, by_numpy, -1 / 6, 1 / 120, odd=True)


def cos(x: Real) -> Real:
    def near_zero(x: Real) -> Real:
        half = sin(x.scaled(-1))
        return ONE - (half * half).scaled(1)

    def by_numpy(x: Real) -> Real:
        hi, lo = x.floats()
        if lo is NO_LOW:
            return Real.of(_sine(hi, 1))
        return Real.of(_sine(hi, 1) * np.cos(lo), -_sine(hi) * np.sin(lo))

    return piecewise(x.exponent < _TINY, near_zero, by_numpy, x)


def tanh(x: Real) -> Real:
    def by_expm1(x: Real) -> Real:
        grown = expm1(abs(x).scaled(1))
        size = select(x.exponent > 0, ONE - TWO / (grown + TWO), grown / (grown + TWO))
        return size.signed(x.sign)

    return _hugging(x, by_expm1, -1 / 3, 2 / 15, odd=True)


def tan(x: Real) -> Real:
    return _hugging(x, lambda x: sin(x) / cos(x), 1 / 3, 2 / 15, odd=True)


def sinh(x: Real) -> Real:
    def by_expm1(x: Real) -> Real:
        grown = expm1(abs(x))
        return (grown + grown / (grown + ONE)).scaled(-1).signed(x.sign)

    return _hugging(x, by_expm1, 1 / 6, 1 / 120, odd=True)


def cosh(x: Real) -> Real:
    def near_zero(x: Real) -> Real:
        half = sinh(x.scaled(-1))
        return ONE + (half * half).scaled(1)

    def by_exp(x: Real) -> Real:
        grown = exp(abs(x))
        return (grown + ONE / grown).scaled(-1)

    return piecewise(x.exponent < -2, near_zero, by_exp, x)


def asinh(x: Real) -> Real:
    def by_log1p(x: Real) -> Real:
        square = x * x
        return log1p(abs(x) + square / (ONE + sqrt(ONE + square))).signed(x.sign)

    return _hugging(x, by_log1p, -1 / 6, 3 / 40, odd=True)


def acosh(x: Real) -> Real:
    past = x - ONE
    return log1p(past + sqrt(past * (x + ONE))).only(past.hi >= 0)


def atanh(x: Real) -> Real:
    def by_log1p(x: Real) -> Real:
        left = ONE - abs(x)
        return log1p(abs(x).scaled(1) / left).scaled(-1).signed(x.sign).only(left.hi > 0)

    return _hugging(x, by_log1p, 1 / 3, 1 / 5, odd=True)


def atan(x: Real) -> Real:
    return atan2(x, ONE)


def asin(x: Real) -> Real:
    return _hugging(x, lambda x: atan2(x, sqrt((ONE - x) * (ONE + x))), 1 / 6, 3 / 40, odd=True)


def acos(x: Real) -> Real:
    return atan2(sqrt((ONE - x) * (ONE + x)), x)


def atan2(y: Real, x: Real) -> Real:
    def by_numpy(t: Real) -> Real:
        hi, lo = t.floats()
        return Real.of(np.arctan(hi), lo / (1 + hi * hi))

    steep = (abs(y) - abs(x)).hi > 0
    angle = _hugging(abs(select(steep, x, y) / select(steep, y, x)), by_numpy, -1 / 3, 1 / 5, odd=True)
    angle = select(steep, PI.scaled(-1) - angle, angle)
    return select(x.hi < 0, PI - angle, angle).signed(np.where(y.hi < 0, -1.0, 1.0))


_ERF_SERIES = [(-1) ** n / (factorial(n) * (2 * n + 1)) for n in range(2, 21)]


def _small_erf(x: Real) -> Real:
    """For |x| < 1, by the Maclaurin series."""
    square = x * x
    z = square.floats()[0]
    tail = square * square * Real.of(_polynomial(z, _ERF_SERIES))
    return _TWO_BY_ROOT_PI * x * (ONE - square / _THREE + tail)


def _large_erfc(x: Real) -> Real:
    """For |x| >= 1, erfc(|x|) by the even part of Laplace's continued fraction."""
    x = _bounded(abs(x))
    square = x * x
    z = 2 * square.floats()[0]
    tail = np.zeros_like(z)
    for n in range(110, 0, -1):
        tail = (2 * n - 1) * (2 * n) / (z + (4 * n + 1) - tail)
    return _TWO_BY_ROOT_PI * x * exp(-square) / (square.scaled(1) + ONE - Real.of(tail))


def erf(x: Real) -> Real:
    return piecewise(x.exponent <= 0, _small_erf, lambda x: (ONE - _large_erfc(x)).signed(x.sign), x)


def erfc(x: Real) -> Real:
    def large(x: Real) -> Real:
        tail = _large_erfc(x)
        return select(x.hi < 0, TWO - tail, tail)

    return piecewise(x.exponent <= 0, lambda x: ONE - _small_erf(x), large, x)
