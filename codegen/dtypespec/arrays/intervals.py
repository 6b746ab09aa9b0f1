"""A `value` as instructions of the core, in intervals of float64 that are rounded outward.

An interval with equal ends is exact. Any other is open, so (0, 1e-300) is surely positive, and (1e300, inf)
is surely finite. Where an interval cannot tell what a primitive does, the element is left in doubt.
"""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from dtypespec.arrays.program import NOWHERE, Graph, Node, Test, Unsupported, holds
from dtypespec.numerics import expression

_SIGN = 1 << 63
_DIGITS, _REACH = 53, 1000
# Relative. The core's functions are right to 48 bits, and so are the rows' own estimates.
_MARGIN = 2.0**-46
_POWER_MARGIN = 2.0**-39  # the error of a logarithm grows with the exponent


def float_below(number: Fraction) -> float:
    """The greatest float64 that is not above it."""
    if abs(number) >= 2**1023 * Fraction(2**53 - 1, 2**52):
        return math.nextafter(math.inf, 0) if number > 0 else -math.inf
    nearest = float(number)
    return nearest if nearest <= number else math.nextafter(nearest, -math.inf)


def float_above(number: Fraction) -> float:
    return -float_below(-number) + 0.0


def exceeds(x: Node, number: Fraction, strict: bool = True) -> Test:
    """Whether x is above a number, or without `strict` at least that."""
    return holds(x, "above", float_below(number)) if strict else ~holds(x, "below", float_above(number))


def negated(x: Node) -> Node:
    return x.on_word("and_xor", -1, _SIGN)


def size_of(x: Node) -> Node:
    return x.on_word("and_xor", _SIGN - 1, 0)


class Interval(NamedTuple):
    """If it is known to be exact, its ends are one node, of `digits` bits from 2**-reach to 2**reach."""

    low: Node
    high: Node
    digits: int = _DIGITS
    reach: int = 2 * _REACH
    is_whole: bool = False
    estimate: Node | None = None  # if both ends are this, moved by the margin
    margin: float = 0.0
    nearest: Node | None = None  # of one operation on float32, for which rounding twice does no harm

    @property
    def is_exact(self) -> bool:
        return self.low is self.high

    @property
    def inside(self) -> tuple[Node, Node]:
        """What stands for the numbers at its two ends, in any comparison with a short float."""
        if self.is_exact:
            return self.low, self.low
        if self.estimate:
            return self.estimate.apply("times", 1 - self.margin), self.estimate.apply(
                "times", 1 + self.margin
            )
        return self.low.apply("inside", self.high), self.high.apply("inside", self.low)

    @property
    def is_open(self) -> Test:
        return NOWHERE if self.is_exact else holds(self.low, "less", self.high)

    @property
    def _for_sign(self) -> Node | None:
        return self.estimate or self.nearest

    @property
    def spans_zero(self) -> Test:
        return NOWHERE if self.is_exact or self._for_sign else self.is_negative & self.is_positive

    @property
    def is_negative(self) -> Test:
        """In part, at least."""
        return holds(self._for_sign or self.low, "below", 0.0)

    @property
    def is_positive(self) -> Test:
        return holds(self._for_sign or self.high, "above", 0.0)

    @property
    def is_zero(self) -> Test:
        return ~holds(self._for_sign or self.inside[0], "larger", 0.0)

    def map(self, function: Callable[[Node], Node]) -> "Interval":
        return Interval(function(self.low), function(self.high), self.digits, self.reach, self.is_whole)

    def __neg__(self) -> "Interval":
        return Interval(self.high, self.low, self.digits, self.reach, self.is_whole).map(negated)


def exactly(x: Node, digits: int = _DIGITS, reach: int = 2 * _REACH, is_whole: bool = False) -> Interval:
    return Interval(x, x, digits, reach, is_whole)


def select(test: Test, chosen: Interval, other: Interval) -> Interval:
    low, high = test.select(chosen.low, other.low), test.select(chosen.high, other.high)
    return Interval(low, high, max(chosen.digits, other.digits), max(chosen.reach, other.reach))


def _outward(kind: str, *operands: Interval) -> Interval:
    """For one of the processor's operations, if it rises with each operand or they are exact."""
    graph, lows, highs = operands[0].low.graph, [x.low for x in operands], [x.high for x in operands]
    is_single = all(x.is_exact and x.digits <= 24 and x.reach <= 149 for x in operands)
    nearest = graph.add(kind, *lows, to="nearest_even") if is_single else None
    return Interval(graph.add(kind, *lows, to="down"), graph.add(kind, *highs, to="up"), nearest=nearest)


def add(x: Interval, y: Interval) -> Interval:
    if x.is_whole and y.is_whole and (reach := max(x.reach, y.reach) + 1) <= _DIGITS:
        return exactly(x.low.apply("sum", y.low), reach, reach, is_whole=True)
    return _outward("sum", x, y)


def multiply(x: Interval, y: Interval) -> Interval:
    digits = x.digits + y.digits if min(x.digits, y.digits) > 1 else x.digits * y.digits
    if x.is_exact and y.is_exact and digits <= _DIGITS and x.reach + y.reach < _REACH:
        return exactly(x.low.apply("product", y.low), digits, x.reach + y.reach, x.is_whole and y.is_whole)
    if x.is_exact:
        x, y = y, x
    lows = [x.low.apply("product_end", x.high, end, to="down") for end in y[:2]]
    highs = [x.high.apply("product_end", x.low, end, to="up") for end in y[:2]]
    if y.is_exact:
        return Interval(lows[0], highs[0])
    return Interval(lows[0].apply("lesser", lows[1]), highs[0].apply("greater", highs[1]))


def estimate(low: Node, high: Node, margin: float = _MARGIN) -> Interval:
    """Around two results of a function of the core."""
    ends = low.apply("estimate_end", -margin), high.apply("estimate_end", margin)
    return Interval(*ends, estimate=low if low is high else None, margin=margin)


def _rising(kind: str, x: Interval, *parameters: float) -> Interval:
    return estimate(x.low.apply(kind, *parameters), x.high.apply(kind, *parameters))


def _point(x: Interval) -> Node:
    if not x.is_exact:
        raise Unsupported
    return x.low


def is_whole(x: Node) -> Test:
    return ~holds(x.apply("floor"), "less", x)


def is_odd(x: Node) -> Test:
    return is_whole(x) & ~is_whole(x.apply("times", 0.5))


class Formula:
    """Evaluates expressions, and notes where they have no value and where that, or the value, is in doubt."""

    def __init__(self, graph: Graph, none: Test = NOWHERE) -> None:
        self._graph, self.none, self.doubt = graph, none, NOWHERE

    def evaluate(self, node: expression.Node, named: Callable[[str], Interval]) -> Interval:
        return expression.fold(node, named, self.constant, self.apply)

    def apply(self, primitive: str, operands: list[Interval]) -> Interval:
        if primitive not in _FORMS:
            raise Unsupported
        return _FORMS[primitive](self, *operands)

    def constant(self, number: Fraction | int) -> Interval:
        low, high = float_below(Fraction(number)), float_above(Fraction(number))
        if low != high:
            return Interval(self._graph.real(low), self._graph.real(high))
        top, bottom = low.as_integer_ratio()
        digits = (abs(top) // (top & -top or 1)).bit_length()
        return exactly(self._graph.real(low), digits, max(top.bit_length(), bottom.bit_length()), bottom == 1)

    def _unsure(self, where: Test) -> None:
        self.doubt |= where & ~self.none

    def _outside(self, surely: Test, perhaps: Test) -> None:
        self._unsure(perhaps & ~surely)
        self.none |= surely

    def _at_least(self, x: Interval, limit: int, strict: bool = False) -> Interval:
        """States a domain. An open end may lie on its limit."""
        under = ~holds(x.high, "above", float(limit))
        if not strict:
            under = holds(x.low, "below", float(limit)) & (~NOWHERE if x.is_exact else under)
        self._outside(under, NOWHERE if x.is_exact else holds(x.low, "below", float(limit)))
        return x

    def _within_one(self, x: Interval, strict: bool) -> Interval:
        self._at_least(-x, -1, strict)
        return self._at_least(x, -1, strict)

    def _abs(self, x: Interval) -> Interval:
        if x.is_exact:
            return x.map(size_of)
        self._unsure(x.spans_zero)
        low, high = size_of(x.low), size_of(x.high)
        return Interval(low.apply("lesser", high), low.apply("greater", high))

    def _extreme(self, x: Interval, y: Interval, kind: str) -> Interval:
        if not (x.is_exact and y.is_exact):  # where they overlap, the result might lie on an open end
            self._unsure(holds(x.low, "less", y.high) & holds(y.low, "less", x.high))
        low, high = x.low.apply(kind, y.low), x.high.apply(kind, y.high)
        return Interval(low, high, max(x.digits, y.digits), max(x.reach, y.reach))

    def _compare(self, x: Interval, y: Interval) -> Interval:
        if x.is_exact and y.is_exact:
            return exactly(x.low.apply("compare", y.low), 1, 1, is_whole=True)
        gap = add(x, -y)
        self._unsure(gap.spans_zero)
        return exactly(gap.inside[0].apply("compare", self._graph.real(0.0)), 1, 1, is_whole=True)

    def _divide(self, x: Interval, y: Interval) -> Interval:
        self._outside(y.is_zero, y.spans_zero)
        is_power = y.is_exact and y.digits == 1 and y.reach < _REACH
        if is_power and (y.low.constant is not None or x.is_exact):
            inverse = self._graph.real(1.0).apply("quotient", y.low)
            return multiply(x, exactly(inverse, 1, y.reach))
        if x.is_exact and y.is_exact:
            return _outward("quotient", x, y)
        low = x.low.apply("quotient_low", x.high, y.low, y.high, to="down")
        return Interval(low, x.low.apply("quotient_high", x.high, y.low, y.high, to="up"))

    def _to_whole(self, x: Interval, kind: str) -> Interval:
        if x.is_exact:
            return exactly(x.low.apply(kind), x.digits, x.reach + 1, is_whole=True)
        low, high = (end.apply(kind) for end in x.inside)
        is_vague = ~Test(low.on_word("same", high)) | x.is_open & holds(x.low, "larger", 2.0**50)
        around = Interval(self._graph.real(-1.0), self._graph.real(1.0))
        return select(is_vague, add(x, around), exactly(low))

    def _whole_quotient(self, x: Interval, y: Interval, kind: str) -> Interval:
        return self._to_whole(self._divide(x, y), kind)

    def _remainder(self, x: Interval, y: Interval, kind: str) -> Interval:
        return add(x, -multiply(y, self._whole_quotient(x, y, kind)))

    def _whole_log2(self, x: Interval, kind: str) -> Interval:
        low, high = (end.apply(kind) for end in self._at_least(x, 0, strict=True).inside)
        if not x.is_exact:
            self._unsure(~Test(low.on_word("same", high)) | holds(low, "larger", 800.0))
        digits = (x.reach + 1 if x.is_exact else 2 * _REACH).bit_length()
        return exactly(low, digits, digits, is_whole=True)

    def _sqrt(self, x: Interval) -> Interval:
        self._at_least(x, 0)
        return _outward("root", x)

    def _log(self, x: Interval, base: float = math.e) -> Interval:
        return _rising("log", self._at_least(x, 0, strict=True), 1 / math.log(base))

    def _exp2(self, x: Interval) -> Interval:
        if x.is_whole:
            power = x.low.apply("power_of_two")
            if x.reach < 10:
                return exactly(power, 1, 1 << x.reach)
            # So small a margin moves only the powers that say no more than "huge" or "tiny".
            low, high = (power.apply("estimate_end", side * 2.0**-60, to="nearest_even") for side in (-1, 1))
            return Interval(low, high)
        is_power = ~x.is_open & is_whole(x.low) & ~holds(x.low, "larger", 850.0)
        return select(is_power, exactly(x.low.apply("exp2")), _rising("exp2", x))

    def _power(self, x: Interval, y: Interval) -> Interval:
        if x == self.constant(2):
            return self._exp2(y)
        base, exponent, real = _point(x), _point(y), self._graph.real
        self._outside(x.is_zero & y.is_negative | x.is_negative & ~is_whole(exponent), NOWHERE)
        size = x.is_zero.select(real(0.0), base.apply("power", exponent))
        found = y.is_zero.select(real(1.0), (x.is_negative & is_odd(exponent)).flip(size, _SIGN))
        return estimate(found, found, _POWER_MARGIN)

    def _wave(self, x: Interval, which: int) -> Interval:
        angle = _point(x)
        near = angle.apply("tan") if which == 2 else angle.apply("sin", which)
        return estimate(found := angle.apply("far_wave", near, which), found)

    def _atan2(self, y: Interval, x: Interval) -> Interval:
        self._outside(y.is_zero & x.is_zero, NOWHERE)
        return estimate(angle := _point(y).apply("atan2", _point(x)), angle)

    def _atan(self, x: Interval) -> Interval:
        low, high = (end.apply("atan2", self._graph.real(1.0)) for end in x[:2])
        return estimate(low, high)

    def _asin(self, x: Interval) -> Interval:
        low, high = (end.apply("atan2", end.apply("other_side")) for end in self._within_one(x, False)[:2])
        return estimate(low, high)

    def _acos(self, x: Interval) -> Interval:
        high, low = (end.apply("other_side").apply("atan2", end) for end in self._within_one(x, False)[:2])
        return estimate(low, high)

    def _pi(self) -> Interval:
        return Interval(self._graph.real(math.pi), self._graph.real(math.nextafter(math.pi, 4)))


def _plain(kind: str) -> Callable[[Formula, Interval], Interval]:
    return lambda _, x: _rising(kind, x)


# The bitwise primitives have none: NumPy's own loops serve them.
_FORMS: Mapping[str, Callable[..., Interval]] = {
    "+": lambda _, x, y: add(x, y),
    "-": lambda _, x, y: add(x, -y),
    "*": lambda _, x, y: multiply(x, y),
    "/": Formula._divide,
    "neg": lambda _, x: -x,
    "abs": Formula._abs,
    "min": partial(Formula._extreme, kind="lesser"),
    "max": partial(Formula._extreme, kind="greater"),
    "compare": Formula._compare,
    **{kind: partial(Formula._to_whole, kind=kind) for kind in ("floor", "ceil", "trunc", "round")},
    **{f"{kind}_div": partial(Formula._whole_quotient, kind=kind) for kind in ("floor", "trunc")},
    "mod": partial(Formula._remainder, kind="floor"),
    "fmod": partial(Formula._remainder, kind="trunc"),
    **{kind: partial(Formula._whole_log2, kind=kind) for kind in ("floor_log2", "ceil_log2")},
    "pi": Formula._pi,
    "sqrt": Formula._sqrt,
    "pow": Formula._power,
    "exp2": Formula._exp2,
    **{kind: _plain(kind) for kind in ("exp", "expm1", "cbrt", "sinh", "tanh", "asinh", "erf")},
    "log": Formula._log,
    "log2": partial(Formula._log, base=2),
    "log10": partial(Formula._log, base=10),
    "log1p": lambda self, x: _rising("log1p", self._at_least(x, -1, strict=True)),
    "cosh": lambda self, x: _rising("cosh", self._abs(x)),
    "acosh": lambda self, x: _rising("acosh", self._at_least(x, 1)),
    "atanh": lambda self, x: _rising("atanh", self._within_one(x, strict=True)),
    "erfc": lambda _, x: estimate(x.high.apply("erfc"), x.low.apply("erfc")),
    **{kind: partial(Formula._wave, which=at) for at, kind in enumerate(("sin", "cos", "tan"))},
    "asin": Formula._asin,
    "acos": Formula._acos,
    "atan": Formula._atan,
    "atan2": Formula._atan2,
}
