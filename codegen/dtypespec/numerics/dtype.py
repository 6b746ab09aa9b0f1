"""A dtype, given by its parameters, and the exact meaning of its bits.

"Bits" are always those of one element as it sits in an array: an int4 in the low four bits with no sign
extension, and a tf32 in the high 19 bits of a float32.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from dtypespec.numerics.rational_type import Rational as Rational
from dtypespec.numerics.rationals import floor_log2 as floor_log2

ZERO: Rational = Rational(0)
ONE: Rational = Rational(1)


@lru_cache(maxsize=1 << 13)
def power_of_two(exponent: int) -> Rational:
    return Rational(1 << exponent) if exponent >= 0 else Rational(1, 1 << -exponent)


class Datum(NamedTuple):
    """What some bits stand for. `value` is signed, and zero unless the datum is finite."""

    kind: Literal["finite", "inf", "qnan", "snan"]
    negative: bool
    value: Rational = ZERO

    @property
    def is_nan(self) -> bool:
        return self.kind in ("qnan", "snan")

    @staticmethod
    def of(value: Rational | int) -> "Datum":
        return Datum("finite", value < 0, Rational(value))


@dataclass(frozen=True, eq=False, repr=False)
class DType:
    name: str
    kind: Literal["bool", "int", "float", "list"]
    bits: int
    signed: bool
    exponent_bits: int = 0
    bias: int = 0
    nan: Literal["ieee", "all_ones", "negative_zero", "none"] = "none"
    has_inf: bool = False
    has_zero: bool = True  # without a zero there are no subnormals either
    carrier: str | None = None  # the wider float whose arrays hold this one
    padding: int = 0  # low bits of the carrier that stay zero
    values: tuple[float, ...] = ()  # of a dtype that is given by a list: what each code stands for
    aliases: Mapping[str, str] = field(default_factory=dict)  # system -> its name for this dtype
    about: str = ""

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def is_float(self) -> bool:
        return self.kind == "float"

    @cached_property
    def is_whole(self) -> bool:
        """Whether it holds each whole number in its range, and nothing else."""
        return self.kind in ("bool", "int")

    @cached_property
    def ordered(self) -> list[Rational]:
        """The values of a list, from the lowest."""
        return sorted(map(Rational, self.values))

    @cached_property
    def mantissa_bits(self) -> int:
        return self.bits - self.exponent_bits - self.signed

    @cached_property
    def unfamiliarity(self) -> int:
        """A sort key that puts first the dtypes that most systems have, in which examples read best."""
        return abs(self.bits - 32) + 64 * bool(self.carrier)

    @cached_property
    def storage_bits(self) -> int:
        """The width of the array element that holds one value."""
        return next(width for width in (8, 16, 32, 64) if width >= self.bits + self.padding)

    @cached_property
    def has_nan(self) -> bool:
        return self.nan != "none"

    @cached_property
    def has_signed_nan(self) -> bool:
        return self.signed and self.nan in ("ieee", "all_ones")

    @cached_property
    def has_negative_zero(self) -> bool:
        return self.is_float and self.signed and self.has_zero and self.nan != "negative_zero"

    @cached_property
    def min_exponent(self) -> int:
        """The exponent of the smallest normal number."""
        return self.has_zero - self.bias

    @cached_property
    def max_code(self) -> int:
        """The code of the largest finite value, before padding."""
        if self.values:
            return self.values.index(max(self.values))
        all_ones = (1 << (self.bits - self.signed)) - 1
        if self.nan == "ieee":
            return all_ones - (1 << self.mantissa_bits)
        return all_ones - (self.nan == "all_ones") - self.has_inf

    @cached_property
    def max(self) -> Rational:
        return self.decode(self.max_code << self.padding).value

    @cached_property
    def min(self) -> Rational:
        """The lowest finite value."""
        if self.values:
            return self.ordered[0]
        if self.signed:
            return -self.max if self.is_float else -self.max - 1
        return self.decode(0).value

    @cached_property
    def smallest(self) -> Rational:
        """The smallest positive value. In a list it is the least magnitude but zero, of either sign."""
        if self.values:
            return min(abs(value) for value in self.ordered if value)
        return self.decode(self.has_zero << self.padding).value

    @cached_property
    def smallest_normal(self) -> Rational:
        return power_of_two(self.min_exponent) if self.is_float else self.smallest

    @cached_property
    def sign_bit(self) -> int:
        return 0 if self.values else self.signed << (self.bits + self.padding - 1)

    def all_bits(self) -> Iterator[int]:
        return (code << self.padding for code in range(1 << self.bits))

    def is_valid(self, bits: int) -> bool:
        return 0 <= bits >> self.padding < 1 << self.bits and bits % (1 << self.padding) == 0

    def hex(self, bits: int) -> str:
        return f"0x{bits:0{self.storage_bits // 4}x}"

    def decode(self, bits: int) -> Datum:
        if self.values:
            return Datum.of(Rational(self.values[bits]))
        negative = bool(bits & self.sign_bit)
        if not self.is_float:
            return Datum("finite", negative, Rational(bits - (negative << self.bits)))
        code = (bits & ~self.sign_bit) >> self.padding
        if negative and code == 0 and self.nan == "negative_zero":
            return Datum("qnan", False)
        if code > self.max_code:
            if self.has_inf and code == self.max_code + 1:
                return Datum("inf", negative)
            quiet = self.nan != "ieee" or code >> (self.mantissa_bits - 1) & 1
            return Datum("qnan" if quiet else "snan", negative)
        exponent, significand = divmod(code, 1 << self.mantissa_bits)
        if exponent or not self.has_zero:
            significand += 1 << self.mantissa_bits
        scale = power_of_two(max(exponent - self.bias, self.min_exponent) - self.mantissa_bits)
        return Datum("finite", negative, (-significand if negative else significand) * scale)

    def encode(self, datum: Datum) -> int | None:
        """The bits of exactly this datum, if there are any. A NaN keeps its sign only where it can."""
        if datum.is_nan:
            return self._encode_nan(datum)
        if self.values:
            is_held = datum.kind == "finite" and datum.value in self.ordered
            return self.values.index(float(datum.value)) if is_held else None
        if not self.is_float:
            whole = datum.kind == "finite" and datum.value.denominator == 1
            return (
                int(datum.value) % (1 << self.bits) if whole and self.min <= datum.value <= self.max else None
            )
        if datum.negative and not self.signed:
            return None
        sign = self.sign_bit if datum.negative else 0
        if datum.kind == "inf":
            return sign | (self.max_code + 1) << self.padding if self.has_inf else None
        top, bottom = abs(int(datum.value.numerator)), int(datum.value.denominator)
        if not top:
            return sign if (self.has_negative_zero if datum.negative else self.has_zero) else None
        exponent = max(top.bit_length() - bottom.bit_length(), self.min_exponent)  # if bottom is a power of 2
        shift = self.mantissa_bits - exponent
        significand, rest = divmod(top << shift, bottom) if shift > 0 else divmod(top, bottom << -shift)
        code = ((exponent + self.bias - 1) << self.mantissa_bits) + significand
        return sign | code << self.padding if not rest and 0 <= code <= self.max_code else None

    def _encode_nan(self, datum: Datum) -> int | None:
        sign = self.sign_bit if datum.negative else 0
        if datum.kind == "snan":
            has_snan = self.nan == "ieee" and self.mantissa_bits > 1
            return sign | (self.max_code + 2) << self.padding if has_snan else None
        if self.nan == "ieee":
            return sign | (self.max_code + 1 + (1 << (self.mantissa_bits - 1))) << self.padding
        if self.nan == "all_ones":
            return sign | (self.max_code + 1 + self.has_inf) << self.padding
        return self.sign_bit if self.has_nan else None

    def bits_of(self, value: Rational | int) -> int:
        """The bits of a number that this dtype is known to hold."""
        bits = self.encode(Datum.of(value))
        if bits is None:
            raise ValueError(f"{self.name} cannot hold {value}")
        return bits

    def rank(self, bits: int) -> int:
        """The place of a non-NaN in value order. Neighbours differ by one, and both zeros are 0."""
        if self.values:
            return self.ranks[self.ordered.index(Rational(self.values[bits]))]
        if not self.is_float:
            return bits - (1 << self.bits) if bits & self.sign_bit else bits
        code = (bits & ~self.sign_bit) >> self.padding
        return -code if bits & self.sign_bit else code

    def unrank(self, rank: int) -> int:
        if self.values:
            return self.bits_of(self.ordered[self.ranks.index(rank)])
        if not self.is_float:
            return rank % (1 << self.bits)
        return (self.sign_bit if rank < 0 else 0) | abs(rank) << self.padding

    @cached_property
    def ranks(self) -> range:
        """The ranks of the finite values."""
        if self.values:
            below_zero = sum(value < 0 for value in self.values)
            return range(-below_zero, len(self.values) - below_zero)
        return range(self.rank(self.bits_of(self.min)), self.max_code + 1)

    def includes(self, other: "DType") -> bool:
        """Whether this dtype holds every nonzero finite value of the other."""
        if self.values or other.values:
            codes = (other.decode(other.unrank(rank)) for rank in other.ranks)
            return all(self.encode(datum) is not None for datum in codes if datum.value)
        if (other.signed and other.min < self.min) or other.max > self.max or other.smallest < self.smallest:
            return False
        precision = other.mantissa_bits + other.is_float
        return not self.is_float or precision <= self.mantissa_bits + 1
