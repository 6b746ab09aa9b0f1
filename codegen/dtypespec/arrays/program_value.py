"""`Value` for a program: an interval, placed against the output dtype. Its two ends must agree."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from dtypespec.arrays.formats import Format
from dtypespec.arrays.intervals import Formula, Interval, exceeds, size_of
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.program import DIRECTIONS, NOWHERE, Node, Test, Unsupported, holds
from dtypespec.arrays.program_operand import Input, Runs, as_test, float_layout, is_single
from dtypespec.arrays.real import Real
from dtypespec.arrays.rounding import to_listed
from dtypespec.arrays.value import Value
from dtypespec.numerics.rationals import as_fraction
from dtypespec.numerics.thresholds import Cut

_LARGEST_INTEGER = 2.0**80  # that `_integer_bits` can wrap


def _integer_bits(x: Node, f: Format, is_short: bool) -> Node:
    """The low bits of a whole number."""
    if is_short and f.bits <= 32:
        return x.apply("to_integer", f.bit_mask).resized(f.unsigned.itemsize)
    high = x.apply("times", 2.0**-32).apply("floor")
    low = x.apply("sum", high.apply("times", -(2.0**32))).apply("to_integer", f.bit_mask)
    if f.bits <= 32:
        return low.resized(f.unsigned.itemsize)
    return high.apply("to_integer", f.bit_mask >> 32).apply("halves", low)


def _float_bits(x: Node, f: Format) -> Node:
    if f.is_float64:
        return holds(x, "larger", 0.0).select(x, x.graph.real(0.0))
    if not f.has_zero:
        if f.signed:
            raise Unsupported
        x = x.apply("greater", x.graph.real(float(f.smallest)))
    bits = x.apply("to_float", *float_layout(f)).resized(f.unsigned.itemsize)
    if f.signed and not f.has_negative_zero:
        bits = Test(bits.on_word("within", -1, f.sign_bit, 0)).select(x.graph.fill(0, bits.width), bits)
    return bits


def _listed_bits(x: Node, f: Format, rounding: str) -> Node:
    """The code can change only at a value or a midpoint, so `to_listed` is asked at and just after each."""
    values = [Fraction(value) for value in sorted(f.values)]
    marks = sorted([*values, *((below + above) / 2 for below, above in pairwise(values))])
    places = np.array([float(mark) for mark in marks])
    if marks != places.tolist() or (places.view(np.uint64) & 1).any():
        raise Unsupported
    asked = np.column_stack([places, places + np.diff(places, append=places[-1] + 1) / 2]).ravel()
    codes = to_listed(Real.of(asked), f, rounding)[0].tolist()
    bits = x.graph.fill(codes[0], f.unsigned.itemsize)
    for at, (before, code) in enumerate(pairwise(codes), start=1):
        if code != before:
            bits = exceeds(x, marks[at // 2], strict=bool(at % 2)).select(
                x.graph.fill(code, bits.width), bits
            )
    return bits


class Placed:
    """It has each class of `Value`. Each one that is asked for adds to `doubt`.

    `rounding` is a mode, or for stochastic rounding the chance.
    """

    def __init__(
        self, formula: Formula, x: Interval, out: Format, rounding: str | Node, flush: bool = False
    ) -> None:
        self._formula, self._x, self._out, self._rounding, self._flush = formula, x, out, rounding, flush
        self._unsure = x.spans_zero
        if out.is_float64 or isinstance(rounding, Node):
            self._unsure |= x.is_open
        if (
            out.bits > 48 and not out.is_float
        ):  # the ends of an open interval stand for it only on a coarse grid
            self._unsure |= x.is_open & holds(x.low, "larger", 2.0**48)
        if out.is_float and not out.is_float64:
            float_layout(out)

    @property
    def doubt(self) -> Test:
        return self._formula.doubt | self._unsure & ~self._formula.none

    def _agreed(self, test: Callable[[Node], Test]) -> Test:
        """For a test that changes once at most among the numbers of one sign."""
        low, high = map(test, self._x.inside)
        self._unsure |= low ^ high
        return low

    def _on_grid(self, x: Node, rounding: str | Node, subnormals: bool = True) -> Node:
        f = self._out
        if f.is_float64:
            return x
        grid = 0.0, 1.0, _LARGEST_INTEGER
        if f.is_float:
            least = f.min_exponent - f.mantissa_bits - (0 if subnormals else 4)
            grid = 2.0**-f.mantissa_bits, 2.0**least, 2.0 ** (f.max_exponent + 1)
        if isinstance(rounding, Node):
            return x.apply("stochastic", rounding, *grid, to="up")
        if rounding in DIRECTIONS:
            return x.apply("to_grid", *grid, to=rounding)
        return x.apply(rounding, *grid, to="up")  # so that no tiny number becomes zero on the way

    def _same(self, low: Node, high: Node) -> Node:
        self._unsure |= NOWHERE if low is high else ~Test(low.on_word("same", high))
        return low

    @cached_property
    def _rounded(self) -> Node:
        return self._same(*(self._on_grid(end, self._rounding) for end in self._x.inside))

    @cached_property
    def _single(self) -> Node | None:
        """The processor's own conversion, if that is the one wanted."""
        x, f, to = self._x, self._out, self._rounding
        if not is_single(f) or f.bits != 32 or self._flush or not (isinstance(to, str) and to in DIRECTIONS):
            return None
        if x.estimate:
            return self._same(
                *(x.estimate.apply("to_single", 1 + side * x.margin, to=to) for side in (-1, 1))
            )
        ends = (x.nearest, x.nearest) if x.nearest and to == "nearest_even" else x.inside
        return self._same(*(end.apply("to_single", 1.0, to=to) for end in ends))

    @property
    def implied(self) -> list[tuple[Test, Node]]:
        """Results that `rounded` has anyway, so that a row which gives one needs no instruction."""
        f, fill = self._out, self.rounded.graph.fill
        found = [(self.zero, fill(0, f.unsigned.itemsize))] if f.has_zero and not f.values else []
        if self._single and self._rounding == "nearest_even":
            infinities = (fill(f.max_code + 1 | sign, 4) for sign in (f.sign_bit, 0))
            found.append((self.out_of_range, self.negative.select(*infinities)))
        return found

    @cached_property
    def _flushed(self) -> Test:
        if not (self._flush and self._out.is_float):
            return NOWHERE
        normal = as_fraction(self._out.smallest_normal)
        return ~self._agreed(
            lambda x: exceeds(size_of(self._on_grid(x, self._rounding, False)), normal, False)
        )

    @cached_property
    def rounded(self) -> Node:
        return self._encoded()

    def _encoded(self) -> Node:
        f = self._out
        if f.values:
            if isinstance(self._rounding, Node):
                raise Unsupported
            return self._same(*(_listed_bits(end, f, self._rounding) for end in self._x.inside))
        if self._single:
            return self._single
        if not f.is_float:
            return _integer_bits(self._rounded, f, is_short=True)
        zero = self._rounded.on_word("and_xor", 1 << 63, 0)
        return _float_bits(self._flushed.select(zero, self._rounded), f)

    @cached_property
    def wrapped(self) -> Node:
        if self._out.is_float or self._out.values:
            return self.rounded
        self._unsure |= ~holds(size_of(self._rounded), "below", _LARGEST_INTEGER)
        self._unsure |= self._x.is_open & holds(self._x.low, "larger", 2.0**48)
        return _integer_bits(self._rounded, self._out, is_short=False)

    def passes(self, cut: Cut) -> Test:
        low, high = self._x[:2]
        if not self._x.is_exact:
            self._unsure |= exceeds(high, cut.number) & ~exceeds(low, cut.number, strict=False)
        return self.any & (exceeds(low, cut.number, cut.strict) | self._x.is_open & exceeds(high, cut.number))

    def _beyond(self, x: Node) -> Test:
        highest, lowest = as_fraction(self._out.max), as_fraction(self._out.min)
        if self._out.is_float64:
            return NOWHERE
        if self._out.is_float:
            large = holds(x, "larger", float(highest))
            return large if self._out.signed else large | self._x.is_negative
        return exceeds(x, highest) | ~exceeds(x, lowest, strict=False)

    @cached_property
    def _overflows(self) -> Test:
        if self._out.values:
            return self._agreed(self._beyond)
        x, f = self._x, self._out
        if x.is_exact and f.is_float and f.signed and x.reach < f.max_exponent:
            return NOWHERE
        if self._single and self._rounding == "nearest_even":
            return Test(self._single.on_word("within", self._out.sign_bit - 1, self._out.max_code + 1, 0))
        return self._beyond(self._rounded)

    @cached_property
    def _is_fringe(self) -> Test:
        return NOWHERE if self._out.values else self._agreed(self._beyond) & ~self._overflows

    @cached_property
    def _underflows(self) -> Test:
        small = ~self._agreed(lambda x: exceeds(size_of(x), as_fraction(self._out.smallest), strict=False))
        others = self._x.is_zero | self._overflows | (NOWHERE if self._out.is_float else self._is_fringe)
        return (small | self._flushed) & ~others

    @cached_property
    def _is_inexact(self) -> Test:
        if self._out.values:
            raise Unsupported
        low = self._same(*(self._on_grid(end, "toward_zero") for end in self._x.inside))
        return holds(size_of(low), "less", size_of(self._x.inside[0]))

    def __getattr__(self, name: str) -> Test:
        if name not in _CLASSES:
            raise AttributeError(name)
        return self._formula.none if name == "none" else _CLASSES[name](self) & ~self._formula.none

    @property
    def _is_ordinary(self) -> Test:
        return ~(self._x.is_zero | self._overflows | self._is_fringe | self._underflows)


_CLASSES: dict[str, Callable[[Placed], Test]] = {
    **dict.fromkeys(("any", "none"), lambda _: ~NOWHERE),
    **dict.fromkeys(("negative", "sign_set"), lambda x: x._x.is_negative),
    "zero": lambda x: x._x.is_zero,
    "nonzero": lambda x: ~x._x.is_zero,
    "positive": lambda x: x._x.is_positive,
    "underflow": lambda x: x._underflows,
    "fringe": lambda x: x._is_fringe,
    "exact": lambda x: x._is_ordinary & ~x._is_inexact,
    "inexact": lambda x: x._is_ordinary & x._is_inexact,
    "out_of_range": lambda x: x._overflows,
    "in_range": lambda x: ~x._overflows,
    "above_range": lambda x: x._overflows & ~x._x.is_negative,
    "below_range": lambda x: x._overflows & x._x.is_negative,
}


@lru_cache(maxsize=1 << 8)
def limits_in(source: Format, out: Format) -> frozenset[int]:
    """The bits of float32 or float64 magnitudes around those at which a converted value changes its class."""
    top = float(out.max)
    step = 2.0 ** (out.max_exponent - out.mantissa_bits) if out.is_float else 1.0
    numbers = [top + step * halves / 2 for halves in range(5)] + [float(out.smallest), 0.5]
    bits = np.array(numbers, source.dtype).view(source.unsigned).tolist()
    return frozenset(
        each + away for each in bits for away in (-1, 0, 1) if 0 <= each + away < source.sign_bit
    )


class Converted(Placed):
    """A `value` that is one float input. Most of its classes are then ranges of that input's bits."""

    def __init__(self, source: Input, out: Format, rounding: str) -> None:
        formula = Formula(source.bits.graph, as_test(~source.finite))
        super().__init__(formula, source.number, out, rounding)
        self._source, self._samples = source, Value(source.samples.number, out, rounding)

    @property
    def implied(self) -> list[tuple[Test, Node]]:
        return []

    def simplified(self, bits: Node) -> Node:
        """For rows that test ranges and give a constant or the rounded value: drops what the conversion does.

        A conversion only rises within a run. So a constant that it gives at both ends, it gives throughout.
        """
        x, graph = self._source, bits.graph
        if self._direct is None or self._direct.kind not in ("upper_half", "truncate_single"):
            return bits
        ends = np.stack([x.samples.bits, np.roll(x.samples.bits, -1) - 1])
        wanted, found = (graph.evaluate(y, x.bits, ends.ravel()).reshape(2, -1) for y in (bits, self._direct))
        differs, result = (wanted != found).any(axis=0), self._direct
        if (differs & (wanted[0] != wanted[1])).any():
            return bits
        for constant in np.unique(wanted[0, differs]).tolist():
            alike = (wanted == constant).all(axis=0)
            where = min(Runs(x, alike & differs), Runs(x, alike), key=lambda runs: len(runs.ranges))
            if result is self._direct and len(where.ranges) == 1 and not where.test.negated:
                result = x.bits.apply(f"{result.kind}_or", *where.ranges[0], constant)  # one pass fewer
            else:
                result = where.test.select(graph.fill(constant, bits.width), result)
        return result

    def __getattr__(self, name: str) -> Any:
        if name in ("exact", "inexact") or name not in _CLASSES:
            return super().__getattr__(name)
        return Runs(self._source, getattr(self._samples, name))

    @cached_property
    def _direct(self) -> Node | None:
        """Two conversions need no float64."""
        f, bits = self._out, self._source.bits
        if bits.width == 4 and is_single(f) and f.storage_bits == 16 and self._rounding == "nearest_even":
            return bits.apply("upper_half")
        if bits.width == 4 and f.kind == "int" and f.max_code < 1 << 31 and self._rounding == "toward_zero":
            whole = bits.apply("truncate_single").resized(f.unsigned.itemsize)
            return whole if f.bits == f.storage_bits else whole.on_word("and_xor", f.bit_mask, 0)
        return None

    @cached_property
    def rounded(self) -> Node:
        bits = self._direct
        if bits and self._out.is_float:
            return as_test(self._source.zero).select(bits.graph.fill(0, bits.width), bits)
        return bits or self._encoded()
