"""Sets of a dtype's values, and the stretches of the number line that rounding tells apart."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from dtypespec.numerics import rounding as fits
from dtypespec.numerics.classes import (
    ANY,
    FINITE,
    INPUT_CLASSES,
    SIGN_CLEAR,
    SIGN_SET,
    bits_around,
    classify,
    members,
    simplicity,
    special_bits,
)
from dtypespec.numerics.dtype import ZERO, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.exact import HUGE, TINY
from dtypespec.numerics.rounding import nearest_bits, round_to_multiple, spacing
from dtypespec.numerics.settling import GRID_BITS
from dtypespec.numerics.thresholds import Band

NAN, INF, ZEROS = INPUT_CLASSES["nan"], INPUT_CLASSES["inf"], INPUT_CLASSES["zero"]
SUBNORMAL, FRACTIONAL = INPUT_CLASSES["subnormal"], INPUT_CLASSES["fractional"]

_NUDGE = power_of_two(-GRID_BITS - 3)
_MIRRORED = {"up": "down", "down": "up"}
_KINDS = tuple(INPUT_CLASSES[name] for name in ("qnan", "snan", "inf", "zero", "odd", "even"))


class Values(NamedTuple):
    """The values of some atoms; of the finite ones, only those from `low` to `high`."""

    dtype: DType
    mask: int
    low: Rational = ZERO
    high: Rational = ZERO

    @staticmethod
    def of(dtype: DType, mask: int = ANY, low: Rational = -HUGE, high: Rational = HUGE) -> "Values":
        return _tightened(dtype, mask, low, high)

    @staticmethod
    def just(dtype: DType, bits: int) -> "Values":
        datum, atom = classify(dtype, bits)
        return Values(dtype, atom, datum.value, datum.value)

    def within(self, mask: int) -> "Values":
        return _tightened(self.dtype, self.mask & mask, self.low, self.high) if self.mask & ~mask else self

    def between(self, low: Rational, high: Rational) -> "Values":
        if low <= self.low and self.high <= high:
            return self
        return _tightened(self.dtype, self.mask, max(low, self.low), min(high, self.high))

    def meet(self, other: "Values") -> "Values":
        return self.within(other.mask).between(other.low, other.high)

    def join(self, other: "Values") -> "Values":
        finite = [one for one in (self, other) if one.mask & FINITE] or [self]
        low, high = min(one.low for one in finite), max(one.high for one in finite)
        return Values(self.dtype, self.mask | other.mask, low, high)

    def holds(self, bits: int) -> bool:
        datum, atom = classify(self.dtype, bits)
        return bool(atom & self.mask) and (
            datum.kind != "finite" or bool(self.low <= datum.value <= self.high)
        )

    @property
    def only(self) -> int | None:
        """The bits, if there is just one value."""
        mask = self.mask
        if self.low != self.high or mask & (mask - 1) or not mask & ~NAN:
            return None
        return self.dtype.bits_of(self.low) if self.low else members(self.dtype)[mask].samples[0]

    def each(self, limit: int) -> list[int] | None:
        """Every value, or None past the limit. Two payloads stand for a kind of NaN, as no row reads one."""
        dtype, found = self.dtype, set[int]()
        for atom, part in members(dtype).items():
            if atom & self.mask & (NAN | INF | ZEROS):
                found.update(with_payloads(dtype, part.samples[0]))
            elif atom & self.mask:
                ends = max(part.low, self.low), min(part.high, self.high)
                first, last = (dtype.rank(dtype.bits_of(end)) for end in ends)
                if last - first > limit:
                    return None
                found.update(map(dtype.unrank, range(first, last + 1)))
        return sorted(filter(self.holds, found)) if len(found) <= limit else None

    def seen_as(self, dtype: DType, *, negated: bool = False) -> "Values":
        """The same numbers, or their negatives, as far as another dtype holds them."""
        if dtype is self.dtype and not negated:
            return self
        low, high = (-self.high, -self.low) if negated else (self.low, self.high)
        return _tightened(dtype, _image(self.dtype, self.mask, dtype, negated), low, high)


@lru_cache(maxsize=1 << 15)
def intricacy(dtype: DType, bits: int) -> int:
    datum = classify(dtype, bits)[0]
    rarity = {"finite": 0, "inf": 3, "qnan": 3, "snan": 6}[datum.kind] + 4 * (
        bits not in special_bits(dtype)
    ) * datum.is_nan
    return simplicity(dtype, bits)[0] + datum.negative + rarity


@lru_cache(maxsize=1 << 13)
def samples(values: Values) -> tuple[int, ...]:
    """Some of each atom, the ends, and the roundest number between them; the plainest first."""
    dtype = values.dtype
    found = [bits for atom, part in members(dtype).items() if atom & values.mask for bits in part.samples]
    found = [bits for one in found for bits in with_payloads(dtype, one)]
    if values.mask & FINITE:
        ends = [values.low, values.high]
        ends += [power_of_two(floor_log2(abs(end)) + 1) * (1 if end > 0 else -1) for end in ends if end]
        found += [bits for end in ends for bits in bits_around(end, dtype)]
    return tuple(sorted(filter(values.holds, set(found)), key=lambda bits: (intricacy(dtype, bits), bits)))


def with_payloads(dtype: DType, bits: int) -> Iterator[int]:
    yield bits
    datum = dtype.decode(bits)
    if datum.is_nan and dtype.nan == "ieee" and dtype.mantissa_bits > 1:
        yield bits | ((1 << (dtype.mantissa_bits - 1)) - 1) << dtype.padding


@lru_cache(maxsize=1 << 16)
def _tightened(dtype: DType, mask: int, low: Rational, high: Rational) -> Values:
    if low > dtype.max or high < dtype.min:
        mask &= ~FINITE
    if mask & FINITE:
        low, high = on_grid(dtype, low, "up"), on_grid(dtype, high, "down")
    kept, lows, highs = 0, [], []
    for atom, part in members(dtype).items():
        if atom & mask & FINITE:
            first, last = max(low, part.low), min(high, part.high)
            if first > last or (first == last and first and classify(dtype, dtype.bits_of(first))[1] != atom):
                continue
            lows.append(first)
            highs.append(last)
        kept |= atom & mask
    return Values(dtype, kept, min(lows, default=ZERO), max(highs, default=ZERO))


@lru_cache(maxsize=1 << 15)
def on_grid(dtype: DType, value: Rational, mode: str) -> Rational:
    return classify(dtype, nearest_bits(value, dtype, mode))[0].value


@lru_cache(maxsize=1 << 14)
def _image(source: DType, mask: int, target: DType, negated: bool) -> int:
    found = 0
    for atom, part in members(source).items():
        if not atom & mask:
            continue
        alike = next((kind for kind in _KINDS if atom & kind), FRACTIONAL)
        if not atom & (ZEROS | NAN) or (source.has_negative_zero and target.has_negative_zero):
            alike &= SIGN_SET if bool(atom & SIGN_SET) != negated else SIGN_CLEAR
        low, high = (-part.high, -part.low) if negated else (part.low, part.high)
        found |= _tightened(target, alike, low, high).mask
    return found


def stand_in(value: Rational) -> Rational:
    """A number that every rounding treats as it does this one, and that `above` and `below` cannot pass."""
    size = abs(value)
    if not size:
        return value
    size = min(max(size, TINY), HUGE)
    step = power_of_two(floor_log2(size) - GRID_BITS)
    if rest := size % step:
        size += step / 2 - rest
    return size if value > 0 else -size


def above(value: Rational) -> Rational:
    """The closed end that stands for an open one, among stand-ins."""
    return value + (abs(value) * _NUDGE or TINY)


def below(value: Rational) -> Rational:
    return -above(-value)


def closed(band: Band) -> tuple[Rational, Rational]:
    """The ends of a band, among stand-ins."""
    first, last = band
    low = stand_in(first.rational) if first else -HUGE
    high = stand_in(last.rational) if last else HUGE
    return above(low) if first and first.strict else low, below(high) if last and not last.strict else high


def _threshold(lower: Rational, upper: Rational, mode: str) -> tuple[Rational, Rational]:
    """The last number that may round to one neighbour, and the first that may round to the next."""
    step, middle = upper - lower, (lower + upper) / 2
    if mode == fits.STOCHASTIC:
        return below(upper), above(lower)
    for edge, start in ((lower, above(lower)), (middle, middle), (middle, above(middle))):
        if round_to_multiple(start, step, mode) == upper:
            return (below(edge) if start == edge else edge), start
    return below(upper), upper


@lru_cache(maxsize=1 << 14)
def rounds_from(dtype: DType, mode: str, value: Rational, upward: bool) -> Rational:
    """The farthest number above or below a value of the dtype that may round to it."""
    if dtype.values:  # no further than the next value, which is enough to know
        rank = dtype.rank(dtype.bits_of(value)) + (1 if upward else -1)
        return dtype.decode(dtype.unrank(rank)).value if rank in dtype.ranks else value
    if not upward:
        return -rounds_from(dtype, _MIRRORED.get(mode, mode), -value, True)
    if not dtype.has_zero and abs(value) <= dtype.smallest and value <= 0:
        return ZERO
    step = spacing(abs(above(value)), dtype)
    return _threshold(value, value + step, mode)[0]


class Stretch(NamedTuple):
    fits: int
    low: Rational
    high: Rational


@cache
def stretches(out: DType, mode: str, flush: bool) -> tuple[Stretch, ...]:
    """Where each class of `value` lies. Only under stochastic rounding do they overlap."""
    found = [Stretch(fits.ZERO_VALUE, ZERO, ZERO), *_half_line(out, out.max, mode, flush, fits.POSITIVE)]
    if out.is_float and not out.signed:
        return (*found, Stretch(fits.OVERFLOW & fits.NEGATIVE, -HUGE, -TINY))
    mirrored = _half_line(out, -out.min, _MIRRORED.get(mode, mode), flush, fits.NEGATIVE)
    return (*found, *(Stretch(fit, -high, -low) for fit, low, high in mirrored))


def _half_line(out: DType, limit: Rational, mode: str, flush: bool, side: int) -> list[Stretch]:
    last_tiny, first_held = below(out.smallest), out.smallest
    if flush and out.is_float:
        normal = out.smallest_normal
        last_tiny, first_held = _threshold(normal - spacing(normal / 2, out, subnormals=False), normal, mode)
        last_tiny, first_held = max(last_tiny, below(out.smallest)), max(first_held, out.smallest)
    last_fringe, first_over = _threshold(limit, limit + spacing(above(limit), out), mode)
    if out.values:
        last_fringe, first_over = limit, above(limit)
    parts = [
        (fits.EXACT | fits.INEXACT, first_held, limit),
        (fits.UNDERFLOW, TINY, min(last_tiny, limit)),
        (fits.FRINGE, above(limit), last_fringe),
        (fits.OVERFLOW, first_over, HUGE),
    ]
    return [Stretch(fit & side, low, high) for fit, low, high in parts if low <= high]
