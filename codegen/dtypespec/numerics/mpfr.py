"""The floats of the exact evaluator. MPFR rounds every function correctly."""

from functools import cache
from itertools import product
from typing import Any

import gmpy2
from gmpy2 import mpfr, mpq

from dtypespec.numerics.bounds import LONGEST, End
from dtypespec.numerics.dtype import ZERO, Rational, power_of_two
from dtypespec.numerics.intervals import INFINITE, Interval
from dtypespec.numerics.rationals import REACH


@cache
class MpfrFloats:
    zeros = mpfr(0), mpfr("-0")
    ratio = mpq

    def __init__(self, bits: int) -> None:
        self.bits, self._down = bits, gmpy2.context(precision=bits, round=gmpy2.RoundDown)

    def ends(self, x: Rational) -> tuple[End, ...]:
        below = mpfr(x, 0, self._down)
        return (below, self._down.next_above(below)) if below.rc else (below,)

    def call(self, name: str, *args: End) -> tuple[End, End] | None:
        below = getattr(self._down, name)(*args)
        return None if gmpy2.is_nan(below) else (below, self._down.next_above(below) if below.rc else below)

    def widened(self, low: End, high: End) -> tuple[End, End]:
        return self._down.next_below(low), self._down.next_above(high)

    def clamped(self, end: End) -> Rational:
        if not end:
            return ZERO
        exponent = gmpy2.get_exp(end) if gmpy2.is_finite(end) else LONGEST
        if abs(exponent) < LONGEST:
            return mpq(end)
        return gmpy2.sign(end) * power_of_two(LONGEST if exponent > 0 else -LONGEST)


_DOWN = gmpy2.context(precision=128, round=gmpy2.RoundDown, emax=2 * REACH, emin=-2 * REACH)
_VANISHING = 1 / INFINITE


def _bracket(below: Any) -> list[Any]:
    """The floats on both sides of a result that was rounded down."""
    return [below, _DOWN.next_above(below)] if below.rc else [below]


def _ends(below: Any) -> list[Rational]:
    """As `_bracket`, in rationals. An inexact result is never zero, and its sign must survive."""
    ends = []
    for side, end in zip((1, -1), _bracket(below), strict=False):
        if gmpy2.is_infinite(end):
            ends.append(INFINITE if end > 0 else -INFINITE)
        else:
            ends.append(side * _VANISHING if below.rc and not end else Rational(end))
    return ends


def corners(name: str, *args: Interval) -> Interval:
    """The least and the most that a function gives at the ends of its arguments."""
    choices = [
        {side for end in {arg.low, arg.high} for side in _bracket(mpfr(end, 0, _DOWN))} for arg in args
    ]
    ends = []
    for corner in product(*choices):
        # An argument too small for MPFR stands as zero, but the result that it gives is not zero.
        lost = [arg.low for arg, side in zip(args, corner, strict=True) if not side and not arg.has_zero]
        least = gmpy2.sign(lost[0]) * _VANISHING if lost else ZERO
        ends += [end or least for end in _ends(getattr(_DOWN, name)(*corner))]
    return Interval(min(ends), max(ends))
