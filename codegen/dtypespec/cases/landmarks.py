"""The values of one dtype that kernels get wrong, whatever the op."""

import random
from collections.abc import Iterable
from functools import cache

from gmpy2 import mpq

from dtypespec.analysis.solve import near
from dtypespec.numerics.classes import FINITE, bits_around, members, special_bits
from dtypespec.numerics.dtype import ONE, Datum, DType, Rational, floor_log2, power_of_two

Values = tuple[int, ...]

PI = mpq(0x3243F6A8885A308D3, 1 << 64)
# Where a narrower integer ends, and where the usual floats stop holding every integer.
_WIDTHS = (7, 8, 11, 15, 16, 24, 31, 32, 53, 63)


def _unique(bits: Iterable[int | None]) -> Values:
    return tuple(each for each in dict.fromkeys(bits) if each is not None)


def held(dtype: DType, values: Iterable[Rational | int]) -> Values:
    """The closest bits to each number that lies in the dtype's range."""
    return _unique(near(dtype, mpq(value)) for value in values if dtype.min <= value <= dtype.max)


@cache
def plain(dtype: DType) -> int:
    """A value that is special in no way, as far as the dtype has one."""
    return near(dtype, mpq(3) if dtype.is_whole else dtype.max / 2 if dtype.values else mpq(3, 2))


@cache
def largest_subnormal(dtype: DType) -> int:
    return bits_around(dtype.smallest_normal, dtype)[0]


@cache
def quiet_nan(dtype: DType) -> Values:
    return _unique([dtype.encode(Datum("qnan", False))])


@cache
def infinities(dtype: DType) -> Values:
    return _unique(dtype.encode(Datum("inf", negative)) for negative in (False, True))


@cache
def limits(dtype: DType) -> Values:
    return held(dtype, (dtype.min, dtype.max))


@cache
def specials(dtype: DType) -> Values:
    """Zeros, infinities and one NaN. An integer has its limits, 0 and -1 instead."""
    if not dtype.is_float:
        return held(dtype, (0, -1, dtype.min, dtype.max))
    zeros = (dtype.encode(Datum("finite", negative)) for negative in (False, True))
    return _unique([*zeros, *infinities(dtype), *quiet_nan(dtype)])


@cache
def essentials(dtype: DType) -> Values:
    """Each kind of special value, and the limits."""
    return _unique([*special_bits(dtype), *held(dtype, (dtype.min, dtype.max, dtype.smallest))])


@cache
def extremes(dtype: DType) -> Values:
    return held(dtype, (ONE, -ONE, dtype.smallest, -dtype.smallest, dtype.max, dtype.min, 0))


@cache
def least(dtype: DType) -> Values:
    """The zeros, and the smallest value and the smallest normal one of each sign."""
    zeros = (dtype.encode(Datum("finite", negative)) for negative in (False, True))
    sizes = (dtype.smallest, dtype.smallest_normal)
    return _unique([*zeros, *held(dtype, (sign * size for size in sizes for sign in (1, -1)))])


@cache
def nans(dtype: DType) -> Values:
    """Quiet and signalling, of both signs, with the lowest and with the fullest payload."""
    found = [bits for bits in special_bits(dtype) if dtype.decode(bits).is_nan]
    if dtype.nan == "ieee":
        payload = ((1 << dtype.mantissa_bits - 1) - 1) << dtype.padding
        found += [bits | payload for bits in found]
    return _unique(found)


@cache
def representatives(dtype: DType) -> Values:
    """One value of each class that a row can test."""
    return tuple(found.samples[0] for found in members(dtype).values())


@cache
def class_ends(dtype: DType) -> Values:
    """The values on both sides of every boundary between classes, and every kind of NaN."""
    ends = [end for atom, found in members(dtype).items() if atom & FINITE for end in (found.low, found.high)]
    top_binade = [power_of_two(floor_log2(dtype.max))]  # where a decoder may see an infinity
    return _unique([*special_bits(dtype), *nans(dtype), *held(dtype, ends + top_binade)])


@cache
def edges(dtype: DType) -> Values:
    """The few of `class_ends` that matter most."""
    ends = [dtype.min, dtype.max, ONE, -ONE, dtype.smallest, -dtype.smallest]
    normal = bits_around(dtype.smallest_normal, dtype)[:2]
    width = () if dtype.is_float else held(dtype, (dtype.bits - 1, dtype.bits, dtype.bits + 1))
    return _unique([*specials(dtype), *nans(dtype)[1::3], *held(dtype, ends), *normal, *width])


@cache
def powers(dtype: DType) -> Values:
    """2^k and its neighbours, where a detour through another dtype would show."""
    if dtype.is_float:
        return held(dtype, (sign * power_of_two(k) for k in (31, 32, 63, 64) for sign in (1, -1)))
    values = [(1 << k) + step for k in _WIDTHS for step in (-1, 0, 1)]
    return held(dtype, [*values, *(-(1 << k) - 1 for k in _WIDTHS)])


@cache
def ladder(dtype: DType) -> Values:
    """Full significands, from where only a series' first term counts to where a square overflows."""
    precision, top = dtype.mantissa_bits + 1, floor_log2(dtype.max)
    exponents = [-precision - 2, -precision // 2, -3, -1, 0, 1, 2, 3]
    if dtype.bits > 8:
        exponents += [-precision + 2, -precision // 4, -2, 4, 5, 6, 7, 10, precision, top // 2 + 1]
    seeded = random.Random(1)
    rungs = [
        _significand(seeded) * power_of_two(exponent) * sign for exponent in exponents for sign in (1, -1)
    ]
    return held(dtype, [*rungs, PI / 2, PI, -2 * PI])


def _significand(seeded: random.Random) -> Rational:
    return 1 + mpq(seeded.getrandbits(64), 1 << 64)


@cache
def dense(dtype: DType, count: int, seed: int) -> Values:
    """Ordinary values that use every bit: floats near 1, and integers of every length."""
    if dtype.values:
        return scattered(dtype, count, seed)
    seeded, found = random.Random(seed), []
    for index in range(count):
        exponent = (
            seeded.getrandbits(2) - 1 if dtype.is_float else seeded.getrandbits(16) % dtype.mantissa_bits
        )
        negative = dtype.signed and index >> seed % 2 & 1
        found.append(near(dtype, _significand(seeded) * power_of_two(exponent) * (-1 if negative else 1)))
    return tuple(found)


@cache
def scattered(dtype: DType, count: int, seed: int) -> Values:
    """Codes from the whole range, so that operands differ widely and no result is right by coincidence."""
    seeded = random.Random(seed + 2)
    return tuple(seeded.getrandbits(dtype.bits) << dtype.padding for _ in range(count))
