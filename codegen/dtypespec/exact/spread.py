"""Bounds on what a kernel can get for a formula over a list, if it may round each operation.

It rounds to the working dtype or to a wider one, or not at all where it fuses two operations. So each result
is widened to the working dtype's values on both sides of it, and one that this dtype holds stays exact.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

import gmpy2

from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.numerics.dtype import ONE, ZERO, DType, Rational, power_of_two
from dtypespec.numerics.expression import AGGREGATES, LENGTH, Apply, Constant, Name, Node
from dtypespec.numerics.intervals import Interval, abs_ends
from dtypespec.numerics.lists import Places, aggregates
from dtypespec.numerics.mpfr import corners
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.numerics.rationals import Undefined
from dtypespec.numerics.rounding import round_to_multiple, spacing

_ROOT_ULPS = 2  # a kernel may multiply by an estimate of 1 / sqrt
_ARGUMENT_ULPS = 2  # exp(x) may be a power of two of x * log2(e)
_RESCALING = 12  # roundings' worth of error each time that a one-pass kernel corrects its running sum
_MEAN_STEPS = 4  # roundings in the update of a running mean
_IEEE = {"+": "add", "-": "sub", "*": "mul", "/": "div", "neg": "minus", "min": "minnum", "max": "maxnum"}
_CONTEXT = gmpy2.context(precision=128)


class Spread(NamedTuple):
    """Finite results lie from `low` to `high`. An overflow on the way may give the others."""

    low: Rational
    high: Rational
    infinities: frozenset[int] = frozenset()  # their signs
    nan: bool = False
    may_vanish: bool = False  # a part of a product may underflow to zero

    @property
    def size(self) -> Rational:
        return max(-self.low, self.high)

    def join(self, other: "Spread") -> "Spread":
        low, high = min(self.low, other.low), max(self.high, other.high)
        flags = self.nan or other.nan, self.may_vanish or other.may_vanish
        return Spread(low, high, self.infinities | other.infinities, *flags)


_Terms = Sequence[tuple[Spread, int]]


def _lowest_bit(value: Rational) -> Rational:
    """Of a nonzero number that some float holds."""
    top = abs(value.numerator)
    return Rational(top & -top, value.denominator)


class Spreader:
    """For one list. Raises `Undefined` where a rounding could take an operation out of its domain."""

    def __init__(
        self,
        dtype: DType,
        places: Places,
        length: int,
        constants: Mapping[str, Rational],
        flushed: Mapping[str, Rational] = {},
        flushes: bool = False,
        known: Mapping[int, Rational] = {},
    ) -> None:
        """A kernel may flush an input below its entry in `flushed`, and with `flushes` any subnormal."""
        self._dtype, self._places, self._constants = dtype, places, constants
        self._flushed, self._flushes, self._known = flushed, flushes, known
        self._length, self._unit = length, power_of_two(-1 - dtype.mantissa_bits)
        self._memo: dict[int, Spread] = {}
        self._terms: dict[int, _Terms] = {}

    def of(self, node: Node, operands: Mapping[str, Rational]) -> Spread:
        if isinstance(node, Constant):
            return self._rounded(Spread(Rational(node.value), Rational(node.value)))
        if isinstance(node, Name):
            value = Rational(self._length) if node.name == LENGTH else operands.get(node.name)
            value = self._constants[node.name] if value is None else value
            ends = sorted([value, ZERO if abs(value) < self._flushed.get(node.name, 0) else value])
            return self._rounded(Spread(*ends))
        if node.primitive in AGGREGATES:
            if node.args[1:]:
                return self._aggregate(node, [(self.of(node.args[1], operands), 1)])
            if id(node) not in self._memo:
                self._memo[id(node)] = self._aggregate(node, [])
            return self._memo[id(node)]
        args = [self.of(arg, operands) for arg in node.args]
        if (node.primitive == "*" and node.args[0] is node.args[1]) or (
            node.primitive == "pow" and args[1][:2] == (2, 2)
        ):
            size = args[0]._replace(infinities=frozenset(map(abs, args[0].infinities)))
            low, high = abs_ends(Interval(size.low, size.high))
            return self._operation("*", [size._replace(low=low, high=high)] * 2)
        if node.primitive == "/":  # a kernel may multiply by a rounded reciprocal
            reciprocal = self._operation("/", [Spread(ONE, ONE), args[1]])
            return self._operation("*", [args[0], reciprocal])
        return self._operation(node.primitive, args)

    def _outward(self, value: Rational, mode: str, ulps: int = 0) -> Rational:
        if not value:
            return value
        step = spacing(abs(value), self._dtype)
        found = round_to_multiple(value, step, mode) + (ulps if mode == "up" else -ulps) * step
        return found if found * value > 0 else ZERO

    def _rounded(self, x: Spread, ulps: int = 0) -> Spread:
        low, high = self._outward(x.low, "down", ulps), self._outward(x.high, "up", ulps)
        if self._flushes:
            least = self._dtype.smallest_normal
            low, high = ZERO if 0 < low < least else low, ZERO if -least < high < 0 else high
        if high > self._dtype.max or low < self._dtype.min:
            signs = {sign for sign, end in ((1, high), (-1, -low)) if end > self._dtype.max}
            return Spread(low, high, x.infinities | signs, *x[3:])
        return Spread(low, high, *x[2:])

    def _operation(self, name: str, args: Sequence[Spread]) -> Spread:
        primitive = PRIMITIVES[name]
        if name in ("exp", "expm1"):
            args = [self._rounded(args[0], _ARGUMENT_ULPS)]
        intervals = [Interval.point(x.low) if x.low == x.high else Interval(x.low, x.high) for x in args]
        if primitive.domain and not primitive.domain(*intervals):
            raise Undefined
        low, high, _ = primitive.enclose(corners, *intervals)
        if name == "exp" and low < self._dtype.smallest_normal:  # vector libraries give up on subnormals
            low, high = ZERO, max(high, self._dtype.smallest_normal)
        found = Spread(low, high, nan=any(x.nan for x in args), may_vanish=any(x.may_vanish for x in args))
        if any(x.infinities for x in args):
            found = _with_infinities(name, args, found)
        return self._rounded(
            found, 0 if primitive.is_rational else _ROOT_ULPS if name == "sqrt" else DEFAULT_TOLERANCE
        )

    def _aggregate(self, node: Apply, addends: _Terms) -> Spread:
        if id(node) in self._known:
            return self._rounded(Spread(self._known[id(node)], self._known[id(node)]))
        if id(node) not in self._terms:
            self._terms[id(node)] = [(self.of(node.args[0], place), count) for place, count in self._places]
        terms = [*self._terms[id(node)], *addends]
        if node.primitive == "product":
            return self._product(terms)
        if not terms:
            if node.primitive != "sum":
                raise Undefined
            return Spread(ZERO, ZERO)
        signs = frozenset().union(*(term.infinities for term, _ in terms))
        nan = any(term.nan for term, _ in terms)
        if node.primitive in ("highest", "lowest"):
            choose = max if node.primitive == "highest" else min
            return Spread(choose(x.low for x, _ in terms), choose(x.high for x, _ in terms), signs, nan)
        # A term that needs another aggregate may be summed in one pass, with a running value of that one.
        is_nested = bool(aggregates(node.args[0]))
        roundings = _RESCALING * (len(self._places) - 1) * is_nested
        total = self._sum(terms, roundings) if node.primitive == "sum" else self._mean(terms, roundings)
        signs |= total.infinities
        return Spread(total.low, total.high, signs, nan or len(signs) > 1 or bool(signs and is_nested))

    def _least_step(self) -> Rational:
        return self._dtype.smallest_normal if self._flushes else self._dtype.smallest

    def _mean(self, terms: _Terms, extra: int) -> Spread:
        """A running mean rounds at every place. Only a power of two of equal terms is sure to be exact."""
        length = self._length
        is_constant = len(terms) == 1 and length.bit_count() == 1
        total = self._sum(terms, extra, 0 if is_constant else length + _MEAN_STEPS)
        underflows = any(0 < term.size < self._dtype.smallest_normal * length for term, _ in terms)
        slack = length * self._least_step() * underflows
        low, high = total.low / length - slack, total.high / length + slack
        return total._replace(low=max(low, ZERO) if total.low >= 0 else low, high=high)

    def _sum(self, terms: _Terms, extra: int, least: int = 0) -> Spread:
        """In any order, each addition is off by at most half an ULP of the sum of the magnitudes."""
        dtype, nonzero = self._dtype, [(term, count) for term, count in terms if term.low or term.high]
        low = sum((term.low * count for term, count in nonzero), ZERO)
        high = sum((term.high * count for term, count in nonzero), ZERO)
        above = sum((term.high * count for term, count in nonzero if term.high > 0), ZERO)
        below = sum((-term.low * count for term, count in nonzero if term.low < 0), ZERO)
        additions = max(sum(count for _, count in nonzero) - 1, 0)
        grain = min((_lowest_bit(end) for term, _ in nonzero for end in term[:2] if end), default=ONE)
        fits = max(above, below) * self._unit <= grain and all(x.low == x.high for x, _ in nonzero)
        roundings = max(0 if fits else additions, least) + extra
        size = sum((term.size * count for term, count in nonzero), ZERO)
        error = size * roundings * self._unit * (1 + self._unit)
        error += additions * dtype.smallest_normal * (self._flushes and grain < dtype.smallest_normal)
        signs = {sign for sign, reach in ((1, above), (-1, below)) if reach and reach + error > dtype.max}
        low, high = low - error, high + error
        if not below:  # adding never takes a sum below one of its terms
            low = max(low, max((term.low for term, _ in nonzero), default=ZERO) * (not least and not extra))
        if not above:
            high = min(
                high, min((term.high for term, _ in nonzero), default=ZERO) * (not least and not extra)
            )
        return Spread(low, high, frozenset(signs))

    def _product(self, terms: _Terms) -> Spread:
        dtype, flags = self._dtype, any(term.nan or term.infinities for term, _ in terms)
        nonzero = [(term, count) for term, count in terms if term.size]
        if flags or any(term.low < 0 < term.high for term, _ in nonzero):
            raise Undefined
        sizes = [(*abs_ends(Interval(*term[:2])), count) for term, count in nonzero]
        near, far = (prod((each[end] ** each[2] for each in sizes), start=ONE) for end in (0, 1))
        largest = prod((high**count for _, high, count in sizes if high > 1), start=ONE)
        smallest = prod((low**count for low, _, count in sizes if low < 1), start=ONE)
        # A power of two only moves the exponent.
        rounding = [
            (high / _lowest_bit(high), n)
            for low, high, n in sizes
            if low != high or high != _lowest_bit(high)
        ]
        fits = near == far and prod((odd**count for odd, count in rounding), start=ONE) * self._unit < 1
        error = (1 + self._unit) ** (0 if fits else sum(count for _, count in rounding)) - 1
        underflows = smallest * (1 - error) < dtype.smallest_normal
        scalings = sum(count for low, high, count in sizes if not low == high == 1)
        lost = scalings * self._least_step() * largest * (1 + error) * underflows
        overflows, has_zero = largest * (1 + error) > dtype.max, len(nonzero) < len(terms)
        sign = -1 if sum(count for term, count in nonzero if term.low < 0) % 2 else 1
        may_vanish = has_zero or smallest * (1 - error) < self._least_step()
        if has_zero:
            return Spread(ZERO, ZERO, nan=overflows, may_vanish=True)
        low, high = sorted([sign * max(near * (1 - error) - lost, ZERO), sign * (far * (1 + error) + lost)])
        return Spread(low, high, frozenset([sign] * overflows), overflows and may_vanish, may_vanish)


def _with_infinities(name: str, args: Sequence[Spread], finite: Spread) -> Spread:
    """Adds what IEEE 754 gives where an argument has overflowed."""
    function = getattr(_CONTEXT, _IEEE.get(name, name), None)
    if function is None:
        raise Undefined
    choices = [
        [*map(gmpy2.mpfr, {x.low, x.high, *[ZERO] * (x.low < 0 < x.high)}), *map(gmpy2.inf, x.infinities)]
        for x in args
    ]
    for corner in (corner for corner in product(*choices) if any(map(gmpy2.is_infinite, corner))):
        result = function(*corner)
        if gmpy2.is_finite(result):
            finite = finite.join(Spread(Rational(result), Rational(result)))
        elif gmpy2.is_nan(result):
            finite = finite._replace(nan=True)
        else:
            finite = finite._replace(infinities=finite.infinities | {gmpy2.sign(result)})
    return finite
