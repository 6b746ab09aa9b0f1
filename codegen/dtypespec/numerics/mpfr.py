"""The floats of the exact evaluator. MPFR rounds every function correctly."""

from functools import cache

import gmpy2
from gmpy2 import mpfr, mpq

from dtypespec.numerics.bounds import LONGEST, End
from dtypespec.numerics.dtype import ZERO, Rational, power_of_two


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
