"""The exact `value` of a sum, for a slab of lists: bounds, then slow arithmetic where they leave a doubt."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import partial, reduce

import numpy as np

from dtypespec.arrays import enclosures
from dtypespec.arrays.arrays import Array, Floats, Mask
from dtypespec.arrays.enclosures import UNKNOWN, Enclosure
from dtypespec.arrays.exact_sums import ExactSum, Parts, Total, parts_of, product_of
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.real import Real, two_sum
from dtypespec.arrays.rounding import to_code
from dtypespec.ir.rule import Sum
from dtypespec.numerics.expression import LENGTH, Apply, Constant, Name, Node
from dtypespec.numerics.lists import ListValue, Places, aggregates, factors, is_aggregate, sides
from dtypespec.numerics.rationals import Undefined, Unsure

_WHOLE = 2.0**100  # a `Real` holds the low bits of any integer below this
_LONG = 64  # places from which closer bounds cost less than decimals do


class SumValue:
    """Every array has three axes, and the results have `shape`."""

    def __init__(
        self,
        rule: Sum,
        inputs: Mapping[str, Parts],
        shape: tuple[int, ...],
        counted: Mask | None,
        known: Mapping[int, Floats] = {},
    ) -> None:
        """Aggregates take the places that are `counted`. `known` gives some by the `id` of their nodes."""
        self._rule, self._inputs, self._shape, self._counted, self._known = (
            rule,
            inputs,
            shape,
            counted,
            known,
        )
        self._running, self._out = rule.lists.gives == "running", format_of(rule.out)
        self._memo: dict[int, Enclosure] = {}
        self._sums: dict[int, ExactSum | None] = {}
        self._list_shape = np.broadcast_shapes(*(inputs[name][0].shape for name in rule.lists.first_side))
        if rule.lists.gives != "matrix":
            self._list_shape = np.broadcast_shapes(*(inputs[name][0].shape for name in rule.lists.names))
        kept = np.ones((1, 1, self._list_shape[-1])) if counted is None else counted.astype(np.float64)
        self._length = kept.cumsum(-1) if self._running else kept.sum(-1, keepdims=True)

    def real(self, wanted: Mask) -> Real:
        """Flat, with no value but at the wanted results."""
        low, high, is_exact = self._bounds()
        sure = is_exact & np.isfinite(low.hi)
        if self._out.is_float and not sure.all():
            codes = [to_code(end, self._out, self._rule.rounding)[0] for end in (low, high)]
            is_finite = np.isfinite(low.hi) & np.isfinite(high.hi)
            sure |= is_finite & (np.sign(low.hi) * np.sign(high.hi) > 0) & (codes[0] == codes[1])
        hi, lo, exponent = (np.broadcast_to(x, wanted.shape).copy() for x in (low.hi, low.lo, low.exponent))
        if len(doubts := np.flatnonzero(wanted & ~sure)):
            for at, found in zip(
                doubts.tolist(), self._slowly(np.unravel_index(doubts, self._shape)), strict=True
            ):
                hi[at], lo[at], exponent[at] = found.hi[0], found.lo[0], found.exponent[0]
        return Real(hi, lo, exponent).only(wanted)

    def _flat(self, x: Array) -> Array:
        return np.broadcast_to(x, self._shape).ravel()

    def _bounds(self) -> tuple[Real, Real, Mask]:
        root = self._rule.formula
        if isinstance(root, Apply) and root.primitive == "sum" and (total := self._total(root)):
            hi, lo, error = map(self._flat, total)  # in two float64, for a result that needs all of one
            margin = np.where(error == 0, 0, error + np.abs(lo) * 2.0**-51)
            is_exact = (error == 0) & (self._out.is_float or np.abs(hi) < _WHOLE)
            return Real.of(hi, lo - margin), Real.of(hi, lo + margin), is_exact
        low, high = map(self._flat, self._of(root))
        return Real.of(low), Real.of(high), low == high

    def _exact_sum(self, node: Apply) -> ExactSum | None:
        if id(node) not in self._sums:
            lists, term = self._rule.lists, node.args[0]
            each = list(factors(term))
            halves = sides(term, lists.first_side) if lists.gives == "matrix" else (each[:1], each[1:])
            is_plain = (
                node.primitive in ("sum", "mean") and self._counted is None and id(node) not in self._known
            )
            parts = [parts_of(product_of(half), self._read) for half in halves or () if half and is_plain]
            found = [own for own in parts if own is not None]
            if lists.gives != "matrix":
                found = [[np.broadcast_to(part, self._list_shape) for part in own] for own in found]
            is_whole = found and len(found) == len(parts) and self._list_shape[-1]
            self._sums[id(node)] = (
                ExactSum(found[0], found[1] if found[1:] else None, lists.gives) if is_whole else None
            )
        return self._sums[id(node)]

    def _read(self, name: str) -> Parts:
        return [self._length] if name == LENGTH else self._inputs[name]

    def _total(self, node: Apply) -> Total | None:
        if (exact := self._exact_sum(node)) is None:
            return None
        return exact.total([x for arg in node.args[1:] for x in parts_of(arg, self._read) or ()])

    def _of(self, node: Node) -> Enclosure:
        if id(node) not in self._memo:
            self._memo[id(node)] = self._worked_out(node)
        return self._memo[id(node)]

    def _worked_out(self, node: Node) -> Enclosure:
        if isinstance(node, Name):
            return reduce(enclosures.add, map(Enclosure.exactly, self._read(node.name)))
        if isinstance(node, Constant):
            value = np.full(1, float(node.value) if abs(node.value) < _WHOLE else np.nan)
            is_held = not np.isnan(value[0]) and Fraction(value[0]) == node.value
            return Enclosure.around(value, np.full(1, 0 if is_held else 2.0**-1074))
        if id(node) in self._known:
            return Enclosure.exactly(self._known[id(node)])
        if is_aggregate(node):
            return self._aggregate(node)
        inner = node.args[0] if node.args else None
        if node.primitive == "log" and isinstance(inner, Apply) and self._is_open_sum(inner):
            return enclosures.log_of_total(self._terms(inner, 0))
        return enclosures.apply(node.primitive, [self._of(arg) for arg in node.args])

    def _is_open_sum(self, node: Apply) -> bool:
        """Whether it is a sum whose terms are at hand, and inexact."""
        is_plain = node.primitive == "sum" and len(node.args) == 1 and id(node) not in self._known
        has_terms = self._rule.lists.gives in ("one", "each") and self._list_shape[-1] > 0
        return is_plain and has_terms and not self._exact_sum(node)

    def _terms(self, node: Apply, neutral: float) -> Enclosure:
        terms = self._of(node.args[0]).where(self._counted, neutral)
        low = np.broadcast_to(terms.low, self._list_shape)
        return Enclosure(low, low if terms.is_exact else np.broadcast_to(terms.high, self._list_shape))

    def _aggregate(self, node: Apply) -> Enclosure:
        name = node.primitive
        if total := self._total(node):
            found = Enclosure.around(*_nearest(total))
        elif self._rule.lists.gives == "matrix" or not self._list_shape[-1]:
            return UNKNOWN
        elif name in ("highest", "lowest"):
            choose, neutral = (np.maximum, -np.inf) if name == "highest" else (np.minimum, np.inf)
            return enclosures.extreme(self._terms(node, neutral), choose, self._running)
        elif name == "product":
            out = self._out
            is_narrow = (
                node is self._rule.formula and out.is_float and max(out.max_exponent, -out.min_exponent) < 800
            )
            return (
                UNKNOWN
                if self._running
                else enclosures.product(self._terms(node, 1), 900 if is_narrow else 1000)
            )
        else:
            found = enclosures.total(self._terms(node, 0), self._running)
            found = reduce(enclosures.add, map(self._of, node.args[1:]), found)
        return enclosures.divide(found, Enclosure.exactly(self._length)) if name == "mean" else found

    def _slowly(self, where: tuple[Array, ...]) -> list[Real]:
        # These take longer to import than most calls do.
        from dtypespec.arrays.close_sums import CloseValue
        from dtypespec.arrays.decimals import DecimalFloats
        from dtypespec.arrays.precise import near_enough, real_of

        rule, wraps = self._rule, not self._out.is_float
        lists, lengths = rule.lists, np.broadcast_to(self._length, self._shape)[where].astype(int).tolist()

        def fractions(parts: Parts) -> list[Fraction]:
            columns = (np.broadcast_to(part, self._shape)[where].tolist() for part in parts)
            return [sum(map(Fraction, each), Fraction()) for each in zip(*columns, strict=True)]

        known = {key: fractions([total]) for key, total in self._known.items()}
        for node in aggregates(rule.formula):
            if exact := self._exact_sum(node):
                totals = exact.fractions(self._shape, where)
                known[id(node)] = (
                    list(map(Fraction.__truediv__, totals, lengths)) if node.primitive == "mean" else totals
                )
        own = [name for name in self._inputs if name not in lists.names or lists.gives == "each"]
        operands = {name: fractions(self._inputs[name]) for name in own}
        is_served = CloseValue.serves(rule, self._out) and len(self._inputs[lists.names[0]]) == 1
        results, found, last = list[Real](), dict[object, Real](), None
        for at, index in enumerate(zip(*(axis.tolist() for axis in where), strict=True)):
            named, lane = (
                {name: each[at] for name, each in operands.items()},
                index[: 2 + (lists.gives != "each")],
            )
            if lane != last:  # the results of one list share its aggregates
                given, found, last = {key: each[at] for key, each in known.items()}, {}, lane
                value = ListValue(DecimalFloats, partial(self._places, index), lengths[at], named, given)
                is_long = is_served and lengths[at] >= _LONG
                close = CloseValue(rule, self._numbers(index), given, self._out) if is_long else None
            if (key := tuple(named.values())) not in found:
                try:
                    near = close.settled(named) if close else None
                    found[key] = real_of(
                        near or value.settled(rule.formula, named, wraps, near_enough), wraps
                    )
                except Undefined:
                    found[key] = Real.of(np.nan)
                except Unsure:
                    raise ValueError(f"no number of digits settles a value of {rule}") from None
            results.append(found[key])
        return results

    def _numbers(self, index: tuple[int, ...]) -> Floats:
        """What is counted of the only list of one result."""
        ((part,),) = (self._inputs[name] for name in self._rule.lists.names)
        numbers: Floats = part[index[0], 0]
        return numbers if self._counted is None else numbers[self._counted[index[0], 0]]

    def _places(self, index: tuple[int, ...]) -> Places:
        """The list of one result."""
        lists, (batch, row, column) = self._rule.lists, index
        length = self._list_shape[-1]

        def lane(x: Array, at: int) -> Array:
            picked = x[min(batch, len(x) - 1), min(at, x.shape[1] - 1)]
            return np.broadcast_to(picked, length)[: column + 1 if self._running else None]

        kept = slice(None) if self._counted is None else lane(self._counted, 0)
        columns = []
        for name in lists.names:
            at = column if lists.gives == "matrix" and name not in lists.first_side else row
            columns.append(zip(*(lane(part, at)[kept].tolist() for part in self._inputs[name]), strict=True))
        return [
            (
                {
                    name: sum(map(Fraction, parts), Fraction())
                    for name, parts in zip(lists.names, place, strict=True)
                },
                n,
            )
            for place, n in Counter(zip(*columns, strict=True)).items()
        ]


def _nearest(total: Total) -> tuple[Floats, Floats]:
    """One float64, and a bound on its error."""
    value, lost = two_sum(total.hi, total.lo)
    return value, np.abs(lost) + total.error
