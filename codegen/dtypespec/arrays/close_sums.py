"""Bounds on the aggregates of one long list, a thousand times closer than float64 gives.

They settle nearly every doubt that is left, where decimal arithmetic would take 100 microseconds an element.
"""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import accumulate, repeat
from typing import Any

import numpy as np

from dtypespec.arrays import number as n
from dtypespec.arrays.arrays import Floats
from dtypespec.arrays.decimals import DecimalFloats
from dtypespec.arrays.exact_sums import ExactSum, Parts, product_of
from dtypespec.arrays.formats import Format
from dtypespec.arrays.plan import BLOCK
from dtypespec.arrays.real import Real, two_product
from dtypespec.ir.rule import Sum
from dtypespec.numerics import bounds
from dtypespec.numerics.expression import Apply, Constant, Name, Node, names
from dtypespec.numerics.lists import ListValue, Places, aggregates, factors, is_aggregate
from dtypespec.numerics.rationals import Undefined, Unsure, floor_log2

_STEPS, _REACH = 1024, 400  # an exponent is a whole number within the reach, some steps of 1, and a rest
_SPECK = 2.0**-570  # above exp(-_REACH), and above what any term loses by underflow


def _powers(start: int, step: Decimal, count: int) -> Floats:
    """exp(start), exp(start + step) and so on, each as two float64."""
    wide = Context(prec=50)
    values = accumulate(repeat(wide.exp(step), count - 1), wide.multiply, initial=wide.exp(Decimal(start)))
    return np.array([(float(x), float(Fraction(x) - Fraction(float(x)))) for x in values]).T


@cache
def _tables() -> tuple[Floats, Floats]:
    return _powers(-_REACH, Decimal(1), 2 * _REACH + 1), _powers(0, Decimal(1 / _STEPS), _STEPS)


def _exponentials(hi: Floats, lo: Floats) -> Parts:
    """Within a relative 2**-61, or within a speck. The rest is so small that one float64 holds it."""
    is_kept = hi > -_REACH
    hi, lo = np.where(is_kept, hi, 0), np.where(is_kept, lo, 0)
    count = np.rint(hi * _STEPS)
    rest, (whole, steps) = hi - count / _STEPS + lo, np.divmod(count.astype(np.intp), _STEPS)
    (a, a_lo), (b, b_lo) = _tables()[0][:, whole + _REACH], _tables()[1][:, steps]
    product, lost = two_product(a, b)
    excess = rest + rest * rest * (1 / 2 + rest * (1 / 6 + rest * (1 / 24 + rest / 120)))
    return [product * is_kept, (product * excess + (lost + a * b_lo + a_lo * b) * (1 + excess)) * is_kept]


def _total(term: Node, x: Floats) -> tuple[Fraction, Fraction]:
    """The sum of an algebraic term, or of the exponential of one, and a bound on its error."""
    inner = term.args[0] if isinstance(term, Apply) and term.primitive == "exp" else term
    number = n.evaluate(product_of(list(factors(inner))), lambda _: n.Number(lambda: Real.of(x)))
    if not number.is_algebraic:
        raise Unsure
    parts = [np.broadcast_to(part, x.shape) for part in number.real.floats()]
    error = np.zeros(1) if number.error is None else np.exp2(number.error)
    if inner is not term:
        error = np.where(parts[0] + 2 * error < -_REACH, 0, error)
        if not (parts[0].max() < _REACH and error.max() < 2.0**-20):
            raise Unsure
        parts = _exponentials(*parts)
        error = parts[0] * (error + 2.0**-61)
    # Twice the errors covers their own rounding.
    slack = 2 * np.broadcast_to(error + _SPECK, x.shape).sum()
    if not (np.isfinite(slack) and np.abs(parts).max() < 1 / _SPECK):
        raise Unsure
    kept = [np.where(np.abs(part) < _SPECK / 4, 0, part)[None, None] for part in parts]
    (total,) = ExactSum(kept, None, "one").fractions((1, 1, 1), (np.zeros(1, np.intp),) * 3)
    return total, Fraction(slack)


def _no_places() -> Places:
    raise Unsure


class CloseValue:
    """`exact` gives some aggregates by the `id` of their nodes."""

    def __init__(self, rule: Sum, x: Floats, exact: Mapping[int, Fraction], out: Format) -> None:
        self._rule, self._x, self._out, self._known = rule, x, out, dict[int, Any](exact)
        for node in aggregates(rule.formula):
            with suppress(Unsure):
                self._aggregate(node)

    @staticmethod
    def serves(rule: Sum, out: Format) -> bool:
        """The bounds are too wide for a float64, and `settled` does not keep to the side of a threshold."""
        is_one_list = len(rule.op.inputs) == 1 and rule.lists.gives in ("one", "each") and not rule.unit
        return is_one_list and out.is_float and out.bits <= 32 and not (out.values or rule.thresholds)

    def _aggregate(self, node: Apply) -> bounds.Real:
        if id(node) not in self._known:
            self._known[id(node)] = self._worked_out(node)
        found: bounds.Real = self._known[id(node)]
        return found

    def _with_constants(self, node: Node) -> Node:
        if not isinstance(node, Apply):
            return node
        if not is_aggregate(node):
            return Apply(node.primitive, tuple(map(self._with_constants, node.args)))
        if not isinstance(value := self._aggregate(node), Fraction):
            raise Unsure
        return Constant(value)

    def _worked_out(self, node: Apply) -> bounds.Real:
        x, own, term = self._x, self._rule.lists.inputs, self._with_constants(node.args[0])
        if node.primitive in ("highest", "lowest") and term == Name(own[0]):
            return Fraction(x.max() if node.primitive == "highest" else x.min())
        if node.primitive not in ("sum", "mean") or names(term) != own:
            raise Unsure
        parts = [_total(term, x[at : at + BLOCK]) for at in range(0, len(x), BLOCK)]
        count = len(x) if node.primitive == "mean" else 1
        total, slack = (sum(each, Fraction()) / count for each in zip(*parts, strict=True))
        floats = DecimalFloats(96)
        return bounds.Bounds(floats.ends(total - slack)[0], floats.ends(total + slack)[-1])

    def _between(self, floats: bounds.Floats, value: bounds.Real, _: bool) -> Fraction:
        """A number from bounds that hold no value of the result's format, and no tie."""
        if not isinstance(value, bounds.Bounds):
            return Fraction(value)
        low, high = Fraction(floats.clamped(value.low)), Fraction(floats.clamped(value.high))
        step = Fraction(2) ** (floor_log2(abs(low) or 1) - self._out.mantissa_bits - 2)
        if not low % step or low // step != high // step:
            raise Unsure
        return (low + high) / 2

    def settled(self, operands: Mapping[str, Fraction]) -> Fraction | None:
        """None if a doubt is left."""
        with suppress(Unsure, Undefined):
            value = ListValue(DecimalFloats, _no_places, len(self._x), operands, self._known)
            return Fraction(value.settled(self._rule.formula, operands, finish=self._between))
        return None
