"""`Operand` for a program: the classes of an input are ranges of its bits, and its number is an interval."""

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any

import numpy as np

from dtypespec.arrays import intervals
from dtypespec.arrays.arrays import Mask
from dtypespec.arrays.formats import Format
from dtypespec.arrays.intervals import Interval, exactly, exceeds
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.program import NOWHERE, Node, Test, Unsupported
from dtypespec.numerics.thresholds import Cut

_MOST_RANGES = 6  # past these, a table is quicker


def is_single(f: Format) -> bool:
    """Whether its bits are a float32's, or the upper ones of those."""
    return (f.signed, f.exponent_bits, f.bias, f.nan, f.has_zero) == (True, 8, 127, "ieee", True) and (
        f.storage_bits == 32 == f.bits + f.padding or (f.bits, f.storage_bits) == (16, 16)
    )


def float_layout(f: Format) -> tuple[int, int, int, float]:
    """The parameters of `from_float` and `to_float`."""
    if f.storage_bits > 32 or max(-f.min_exponent, f.max_exponent) > 400:
        raise Unsupported
    shift = 52 - f.mantissa_bits - f.padding
    return f.sign_bit, shift, 1023 - f.bias << 52, 2.0**f.min_exponent * f.has_zero


@cache
def _edges(f: Format) -> frozenset[int]:
    """Bits at which a class other than a parity may begin."""
    if f.bits <= 8:
        return frozenset(code << f.padding for code in range(1 << f.bits))
    if f.values:
        raise Unsupported
    marks = {0, f.max_code, f.bits, *(1 << at for at in range(f.bits))}
    if not f.is_float:
        return frozenset(
            sign * mark + step & f.bit_mask for mark in marks for sign in (1, -1) for step in (0, 1)
        )
    marks |= {max(f.bias, 0) << f.mantissa_bits, f.max_code + 1, f.max_code + 1 + (1 << f.mantissa_bits >> 1)}
    codes = {mark + step << f.padding & f.bit_mask for mark in marks for step in (0, 1)}
    return frozenset(code & ~f.sign_bit | sign for code in codes for sign in (0, f.sign_bit))


@lru_cache(maxsize=1 << 8)
def _samples(f: Format, more: frozenset[int]) -> Operand:
    return Operand(f, np.array(sorted(_edges(f) | more), f.unsigned))


class Runs:
    """Some of the runs between an input's edges. Sets of one input are joined before the program runs."""

    def __init__(self, x: "Input", inside: Mask) -> None:
        self._x, self._inside = x, np.broadcast_to(inside, x.samples.bits.shape)

    def _join(self, other: "Runs | Test", join: Callable[[Any, Any], Any]) -> "Runs | Test":
        if isinstance(other, Runs) and other._x is self._x:
            return Runs(self._x, join(self._inside, other._inside))
        if isinstance(other, Test) and other.node is None:
            return Runs(self._x, join(self._inside, not other.negated))
        joined: Test = join(self.test, as_test(other))
        return joined

    def __invert__(self) -> "Runs":
        return Runs(self._x, ~self._inside)

    def __and__(self, other: "Runs | Test") -> "Runs | Test":
        return self._join(other, operator.and_)

    def __or__(self, other: "Runs | Test") -> "Runs | Test":
        return self._join(other, operator.or_)

    def __xor__(self, other: "Runs | Test") -> "Runs | Test":
        return self._join(other, operator.xor)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    @cached_property
    def ranges(self) -> list[tuple[int, int, int]]:
        """As parameters of `within`. They are those of the complement if the set holds the bits 0."""
        f, starts = self._x.format, self._x.samples.bits
        inside, half, kept = self._inside != self._inside[0], len(starts) // 2, (1 << f.bits + f.padding) - 1
        if f.is_float and f.signed and np.array_equal(inside[:half], inside[half:]):
            starts, inside, kept = starts[:half], inside[:half], f.sign_bit - 1
        turns = [*starts[np.flatnonzero(np.diff(inside, prepend=False))].tolist(), kept + 1]
        return [
            (kept, first, after - 1 - first) for first, after in zip(turns[::2], turns[1::2], strict=False)
        ]

    @cached_property
    def test(self) -> Test:
        word = self._x.bits
        if len(self.ranges) > _MOST_RANGES and word.width == 1 and not self._x.format.padding:
            return Test(word.apply("look_up1", table=np.resize(self._inside, 256).tobytes()))
        found = reduce(operator.or_, (Test(word.on_word("within", *each)) for each in self.ranges), NOWHERE)
        return ~found if self._inside[0] else found


def as_test(where: Runs | Test) -> Test:
    return where.test if isinstance(where, Runs) else where


class Input:
    """It has each class of `Operand`. `cuts` are magnitudes at which other sets of its values may begin."""

    def __init__(self, format: Format, bits: Node, cuts: Iterable[int] = ()) -> None:
        self.format, self.bits = format, bits
        more = frozenset(cut | sign for cut in cuts for sign in (0, format.sign_bit))
        self.samples = _samples(format, more)

    @staticmethod
    def of_array(format: Format, bits: Node) -> "Input":
        """From an array's elements, whose spare bits may hold anything."""
        if format.kind == "bool":
            return Input(format, bits.on_word("within", -1, 1, -2))
        is_full = format.bits == 8 * bits.width
        return Input(format, bits if is_full else bits.on_word("and_xor", format.bit_mask, 0))

    def __getattr__(self, name: str) -> Any:
        if name in ("fractional", "whole", "odd", "even") and self.format.bits > 8:
            return self._parity(name)
        return Runs(self, getattr(self.samples, name))

    def _parity(self, name: str) -> Runs | Test:
        if self.format.is_float:
            whole, odd = intervals.is_whole(self.number.low), intervals.is_odd(self.number.low)
        else:
            whole, odd = ~NOWHERE, Test(self.bits.on_word("within", 1, 1, 0))
        found: Test = (
            self.finite & {"fractional": ~whole, "whole": whole, "odd": odd, "even": whole & ~odd}[name]
        )
        return found

    def passes(self, cut: Cut) -> Runs | Test:
        if not self.number.is_exact:
            raise Unsupported
        found: Test = (
            exceeds(self.number.low, cut.number, cut.strict) & self.finite | self.inf & self.sign_clear
        )
        return found

    @cached_property
    def number(self) -> Interval:
        """It means nothing where the input is not finite."""
        f, word = self.format, self.bits
        if f.is_float64:
            return exactly(word)
        if word.constant is not None or f.values:
            return self._looked_up()
        digits, reach = f.mantissa_bits + 1, max(f.max_exponent + 1, f.mantissa_bits - f.min_exponent)
        if is_single(f) and word.width == 4:
            return exactly(word.apply("from_single"), digits, reach)
        if f.is_float:
            return exactly(word.resized(4).apply("from_float", *float_layout(f)), digits, reach)
        if word.width < 8:
            return _integer(word.resized(4), f.bits, f.signed)
        high = _integer(word.apply("half", 32), f.bits - 32, f.signed)
        scale = exactly(word.graph.real(2.0**32), 1, 33)
        return intervals.add(intervals.multiply(high, scale), _integer(word.apply("half", 0), 32, False))

    def _looked_up(self) -> Interval:
        f, word = self.format, self.bits
        if word.constant is None:
            return exactly(word.apply("look_up8", table=np.resize(np.array(f.values, float), 256).tobytes()))
        x = Operand(f, np.array([word.constant], f.unsigned))
        hi, lo, exponent = (part.item() for part in (x.real.hi, x.real.lo, x.real.exponent))
        number = (Fraction(hi) + Fraction(lo)) * Fraction(2) ** exponent if x.nonzero.item() else 0
        return intervals.Formula(word.graph).constant(number)

    def flushed(self) -> "Input":
        """With each subnormal replaced by the zero of its sign."""
        f = self.format
        zero = self.bits.on_word("and_xor", f.sign_bit * f.has_negative_zero, 0)
        return Input(f, self.subnormal.test.select(zero, self.bits))


def _integer(word: Node, bits: int, signed: bool) -> Interval:
    """The core converts signed words. A shorter or unsigned one is moved into their range, and back."""
    top = 1 << bits - 1
    flip, offset = ((0, 0) if signed else (top, -top)) if bits == 32 else (top * signed, top * signed)
    return exactly(
        word.apply("from_integer", (1 << bits) - 1, flip, float(offset)), bits, bits, is_whole=True
    )
