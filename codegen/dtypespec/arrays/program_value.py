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
from dtypespec.arrays.program import NOWHERE, Node, Test, Unsupported, holds
from dtypespec.arrays.program_operand import Input, Runs, as_test, float_layout, is_single
from dtypespec.arrays.real import Real
from dtypespec.arrays.rounding import to_listed
from dtypespec.arrays.value import Value
from dtypespec.numerics.thresholds import Cut

_LARGEST_INTEGER = 2.0**80  # that `_integer_bits` can wrap


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))


def _integer_bits(x: Node, f: Format, is_short: bool) -> Node:
    """The low bits of a whole number."""
    if is_short and f.bits <= 32:
        return x.apply("to_integer", f.bit_mask).resized(f.unsigned.itemsize)
    high = x.apply("product", x.graph.real(2.0**-32)).apply("floor")
    low = x.apply("sum_high", high.apply("product", x.graph.real(-(2.0**32)))).apply("to_integer", f.bit_mask)
    if f.bits <= 32:
        return low.resized(f.unsigned.itemsize)
    return high.apply("to_integer", f.bit_mask >> 32).apply("halves", low)


def _float_bits(x: Node, f: Format) -> Node:
    if f.is_float64:
        return holds(x, "larger", 0.0).select(x, x.graph.real(0.0))
    if is_single(f) and f.storage_bits == 32:
        return x.apply("to_single")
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
        return (
            x.apply("stochastic", rounding, *grid) if isinstance(rounding, Node) else x.apply(rounding, *grid)
        )

    @cached_property
    def _rounded(self) -> Node:
        low, high = (self._on_grid(end, self._rounding) for end in self._x.inside)
        self._unsure |= NOWHERE if low is high else holds(low, "less", high)
        return low

    @cached_property
    def _flushed(self) -> Test:
        if not (self._flush and self._out.is_float):
            return NOWHERE
        normal = _fraction(self._out.smallest_normal)
        return ~self._agreed(
            lambda x: exceeds(size_of(self._on_grid(x, self._rounding, False)), normal, False)
        )

    @cached_property
    def rounded(self) -> Node:
        f = self._out
        if f.values:
            if isinstance(self._rounding, Node):
                raise Unsupported
            low, high = (_listed_bits(end, f, self._rounding) for end in self._x.inside)
            self._unsure |= NOWHERE if low is high else ~Test(low.on_word("same", high))
            return low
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
        highest, lowest = _fraction(self._out.max), _fraction(self._out.min)
        if self._out.is_float64:
            return NOWHERE
        if self._out.is_float:
            large = holds(x, "larger", float(highest))
            return large if self._out.signed else large | self._is_negative
        return exceeds(x, highest) | ~exceeds(x, lowest, strict=False)

    @property
    def _is_negative(self) -> Test:
        return holds(self._x.low, "below", 0.0)

    @property
    def _is_zero(self) -> Test:
        return ~holds(self._x.inside[0], "larger", 0.0)

    @cached_property
    def _overflows(self) -> Test:
        if self._out.values:
            return self._agreed(self._beyond)
        return self._beyond(self._rounded)

    @cached_property
    def _is_fringe(self) -> Test:
        return NOWHERE if self._out.values else self._agreed(self._beyond) & ~self._overflows

    @cached_property
    def _underflows(self) -> Test:
        small = ~self._agreed(lambda x: exceeds(size_of(x), _fraction(self._out.smallest), strict=False))
        others = self._is_zero | self._overflows | (NOWHERE if self._out.is_float else self._is_fringe)
        return (small | self._flushed) & ~others

    @cached_property
    def _is_inexact(self) -> Test:
        if self._out.values:
            raise Unsupported
        low, high = (self._on_grid(end, "toward_zero") for end in self._x.inside)
        self._unsure |= NOWHERE if low is high else holds(low, "less", high)
        return holds(size_of(low), "less", size_of(self._x.inside[0]))

    def __getattr__(self, name: str) -> Test:
        if name not in _CLASSES:
            raise AttributeError(name)
        return self._formula.none if name == "none" else _CLASSES[name](self) & ~self._formula.none

    @property
    def _is_ordinary(self) -> Test:
        return ~(self._is_zero | self._overflows | self._is_fringe | self._underflows)


_CLASSES: dict[str, Callable[[Placed], Test]] = {
    **dict.fromkeys(("any", "none"), lambda _: ~NOWHERE),
    **dict.fromkeys(("negative", "sign_set"), lambda x: x._is_negative),
    "zero": lambda x: x._is_zero,
    "nonzero": lambda x: ~x._is_zero,
    "positive": lambda x: holds(x._x.high, "above", 0.0),
    "underflow": lambda x: x._underflows,
    "fringe": lambda x: x._is_fringe,
    "exact": lambda x: x._is_ordinary & ~x._is_inexact,
    "inexact": lambda x: x._is_ordinary & x._is_inexact,
    "out_of_range": lambda x: x._overflows,
    "in_range": lambda x: ~x._overflows,
    "above_range": lambda x: x._overflows & ~x._is_negative,
    "below_range": lambda x: x._overflows & x._is_negative,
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

    def __getattr__(self, name: str) -> Any:
        if name in ("exact", "inexact") or name not in _CLASSES:
            return super().__getattr__(name)
        return Runs(self._source, getattr(self._samples, name))

    @cached_property
    def rounded(self) -> Node:
        """Two conversions need no float64."""
        f, bits = self._out, self._source.bits
        if bits.width == 4 and is_single(f) and f.storage_bits == 16 and self._rounding == "nearest_even":
            return self._source.zero.test.select(bits.graph.fill(0, 2), bits.apply("upper_half"))
        if bits.width == 4 and f.kind == "int" and f.max_code < 1 << 31 and self._rounding == "toward_zero":
            whole = bits.apply("truncate_single").resized(f.unsigned.itemsize)
            return whole if f.bits == f.storage_bits else whole.on_word("and_xor", f.bit_mask, 0)
        return super().rounded
