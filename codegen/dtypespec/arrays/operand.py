"""An input of a table: its bits, the classes that a row may test, and the number that it stands for."""

from functools import cache

import numpy as np

from dtypespec.arrays.arrays import ALWAYS, NEVER, Array, Bits, Mask, clamp
from dtypespec.arrays.formats import Format
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.number import Number
from dtypespec.arrays.real import NO_LOW, Real
from dtypespec.arrays.thresholds import passes
from dtypespec.arrays.whole import Whole
from dtypespec.numerics.classes import INPUT_CLASSES, classify
from dtypespec.numerics.thresholds import Cut


@cache
def _classes_of_list(f: Format) -> dict[str, Mask]:
    atoms = [classify(f, bits)[1] for bits in f.all_bits()]
    return {name: np.array([bool(atom & mask) for atom in atoms]) for name, mask in INPUT_CLASSES.items()}


class Operand:
    """Each class is a mask, worked out when a row first asks for it."""

    def __init__(self, format: Format, bits: Bits) -> None:
        self.format, self.bits = format, bits
        if format.values:
            self._look_up()

    def _look_up(self) -> None:
        """A dtype that is given by a list has no fields to test, so each class is a table."""
        numbers = np.array(self.format.values)[self.bits & self.format.bit_mask]
        vars(self).update(sign_set=numbers < 0, real=Real.of(numbers))
        for name, members in _classes_of_list(self.format).items():
            vars(self)[name] = members[self.bits & self.format.bit_mask]

    @staticmethod
    def of_array(format: Format, bits: Bits) -> "Operand":
        """From an array's elements, whose spare bits may hold anything."""
        if format.kind == "bool":
            return Operand(format, (bits != 0).view(np.uint8))
        return Operand(format, bits if format.bits == 8 * bits.itemsize else bits & format.bit_mask)

    @cached_property
    def integers(self) -> Array:
        """An integer's value, in one of NumPy's dtypes."""
        if not self.format.signed:
            return self.bits
        spare = 8 * self.bits.itemsize - self.format.bits
        signed: Array = self.bits.view(f"i{self.bits.itemsize}")
        return signed << spare >> spare if spare else signed

    @cached_property
    def code(self) -> Bits:
        """A float's bits without sign and padding, or an integer's magnitude."""
        f = self.format
        if not f.is_float:
            return np.where(self.sign_set, -self.bits & f.bit_mask, self.bits)
        code: Bits = self.bits & (f.bit_mask ^ f.sign_bit)
        return code >> f.padding if f.padding else code

    def _code_from(self, first: int) -> Mask:
        return self.code >= first

    @cached_property
    def sign_set(self) -> Mask:
        """A NaN that takes the place of -0 has no sign."""
        f = self.format
        if not f.signed:
            return NEVER
        return self.bits >= f.sign_bit + (f.nan == "negative_zero")

    @cached_property
    def sign_clear(self) -> Mask:
        return ~self.sign_set

    @cached_property
    def positive(self) -> Mask:
        return self.nonzero & self.sign_clear

    @cached_property
    def negative(self) -> Mask:
        return self.nonzero & self.sign_set

    @cached_property
    def nan(self) -> Mask:
        f = self.format
        if f.nan == "negative_zero":
            nan: Mask = self.bits == f.sign_bit
            return nan
        return NEVER if f.nan == "none" else self._code_from(f.max_code + 1 + f.has_inf)

    @cached_property
    def snan(self) -> Mask:
        f = self.format
        if f.nan != "ieee":
            return NEVER
        return self.nan & ~self._code_from(f.max_code + 1 + (1 << f.mantissa_bits >> 1))

    @cached_property
    def qnan(self) -> Mask:
        return self.nan & ~self.snan

    @cached_property
    def inf(self) -> Mask:
        inf: Mask = self.code == self.format.max_code + 1 if self.format.has_inf else NEVER
        return inf

    @cached_property
    def finite(self) -> Mask:
        return ~(self.nan | self.inf)

    @cached_property
    def zero(self) -> Mask:
        zero: Mask = (self.code == 0) & ~self.nan if self.format.has_zero else NEVER
        return zero

    @cached_property
    def nonzero(self) -> Mask:
        """Finite, and not zero."""
        return self.finite & ~self.zero

    @cached_property
    def subnormal(self) -> Mask:
        f = self.format
        return self.nonzero & ~self._code_from(1 << f.mantissa_bits) if f.is_float and f.has_zero else NEVER

    @cached_property
    def normal(self) -> Mask:
        return self.nonzero & ~self.subnormal

    @cached_property
    def below_one(self) -> Mask:
        """In magnitude."""
        return self.finite & (self.real.floor_log2 < 0) if self.format.is_float else self.zero

    @cached_property
    def one(self) -> Mask:
        """1 or -1."""
        one: Mask = (self.real.exponent == 1) & (np.abs(self.real.hi) == 0.5) & (self.real.lo == 0)
        return one

    @cached_property
    def above_one(self) -> Mask:
        """Finite, and of a magnitude above 1."""
        return self.nonzero & ~(self.below_one | self.one)

    @cached_property
    def _last_digits(self) -> tuple[Mask, Mask]:
        """The units bit, and whether any bit below it is set."""
        if not self.format.is_float:
            return self.bits & 1 == 1, NEVER
        significand, exponent = self._unpacked
        places = clamp(-exponent, 0, 64).astype(np.uint64)
        units = significand >> places
        return (units & 1 == 1) & (exponent <= 0), units << places != significand

    @cached_property
    def fractional(self) -> Mask:
        return self.nonzero & self._last_digits[1]

    @cached_property
    def odd(self) -> Mask:
        return self.nonzero & self._last_digits[0] & ~self.fractional

    @cached_property
    def even(self) -> Mask:
        return self.whole & ~self.odd

    @cached_property
    def whole(self) -> Mask:
        return self.finite & ~self.fractional

    @cached_property
    def max(self) -> Mask:
        largest: Mask = self.bits == self.format.max_code << self.format.padding
        return largest

    @cached_property
    def min(self) -> Mask:
        f = self.format
        lowest: Mask = self.bits == f.sign_bit | (f.max_code << f.padding if f.is_float and f.signed else 0)
        return lowest

    @cached_property
    def past_width(self) -> Mask:
        """An integer whose magnitude is at least its dtype's width."""
        return NEVER if self.format.is_float else self._code_from(max(self.format.bits, 2))

    def passes(self, cut: Cut) -> Mask:
        return passes(self.number, cut) | self.inf & self.sign_clear

    @property
    def empty(self) -> Mask:
        """Only a reduction can have no elements."""
        return NEVER

    @property
    def any(self) -> Mask:
        return ALWAYS

    @cached_property
    def _unpacked(self) -> tuple[Bits, Array]:
        """A float's magnitude, as significand * 2**exponent."""
        f = self.format
        field = np.maximum((self.code >> f.mantissa_bits).astype(np.int32), int(f.has_zero))
        significand = self.code.astype(np.uint64) - ((field - 1).astype(np.uint64) << f.mantissa_bits)
        return significand, field - (f.bias + f.mantissa_bits)

    @cached_property
    def real(self) -> Real:
        f = self.format
        if not f.is_float:
            return Whole.of(self.integers).real if f.bits > 53 else Real.of(self.integers.astype(np.float64))
        significand, exponent = self._unpacked
        sign = np.where(self.finite, 1.0 - 2.0 * self.sign_set, np.nan)
        if f.mantissa_bits > 52:
            return Whole.of(significand).real.scaled(exponent).signed(sign).only(self.finite)
        return Real.of(significand.view(np.int64) * sign, NO_LOW, exponent)

    @property
    def number(self) -> Number:
        """Not kept, since a cycle would hold each block's arrays until the next collection."""
        number = Number(lambda: self.real, Whole.of(self.integers) if self.format.is_whole else None)
        if self.format.is_float64:
            number.floats = self.bits.view(np.float64)
        return number

    def flushed(self) -> "Operand":
        """With each subnormal replaced by the zero of its sign."""
        f = self.format
        zero = self.bits & (f.sign_bit if f.has_negative_zero else 0)
        return Operand(f, np.where(self.subnormal, zero, self.bits))
