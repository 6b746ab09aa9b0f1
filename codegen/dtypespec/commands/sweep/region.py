"""The inputs of a signature that a sweep takes: all of them, or those within a range of values."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from dtypespec.commands.sweep.columns import Array
from dtypespec.errors import UsageError
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_number

End = Fraction | float  # a float only for an infinity
Interval = tuple[End, End]
Codes = tuple[range, ...]  # ascending


def parse_interval(text: str) -> Interval:
    ends = [parse_number(part.strip()) for part in text.split(":")]
    values = [_value(end.kind, end.negative, end.value) for end in ends if end and not end.is_nan]
    if not len(ends) == len(values) == 2:
        raise UsageError(f"{text!r} is not a range: write LOW:HIGH, as in -1:1 or 0x1p-3:inf")
    if values[0] > values[1]:
        raise UsageError(f"the range {text} is empty: its low end comes first")
    return values[0], values[1]


def _value(kind: str, negative: bool, value: object) -> End:
    return Fraction(str(value)) if kind == "finite" else -math.inf if negative else math.inf


def _ranks(dtype: DType, low: End, high: End) -> range:
    """For a float, each end is rounded to the dtype, as a literal in a program would be."""

    def value(rank: int) -> End:
        datum = dtype.decode(dtype.unrank(rank))
        return _value(datum.kind, datum.negative, datum.value)

    finite = dtype.ranks
    start, stop = bisect_left(finite, low, key=value), bisect_right(finite, high, key=value)
    if dtype.is_float:
        if 0 < start < len(finite) and value(finite[start - 1]) + value(finite[start]) > 2 * low:
            start -= 1
        if 0 < stop < len(finite) and value(finite[stop - 1]) + value(finite[stop]) < 2 * high:
            stop += 1
    start, stop = finite.start + start, finite.start + stop
    if dtype.has_inf:
        start, stop = start - (low == -math.inf), stop + (high == math.inf)
    return range(start, stop)


def _codes(dtype: DType, interval: Interval) -> Codes:
    ranks = _ranks(dtype, *interval)
    parts = [range(max(ranks.start, 0), ranks.stop)]
    if below := range(ranks.start, min(ranks.stop, 0)):
        ends = sorted(dtype.unrank(rank) >> dtype.padding for rank in (below[0], below[-1]))
        parts.append(range(ends[0], ends[1] + 1))
    if dtype.is_float and dtype.signed and 0 in ranks and dtype.decode(dtype.sign_bit).kind == "finite":
        minus_zero = dtype.sign_bit >> dtype.padding
        parts.append(range(minus_zero, minus_zero + 1))
    return tuple(sorted(filter(None, parts), key=lambda part: part.start))


def _at(codes: Codes, places: Array) -> Array:
    """The codes at some places of their ascending order."""
    starts = np.cumsum([0, *map(len, codes[:-1])])
    shifts = np.array([part.start for part in codes]) - starts
    found: Array = places + shifts[np.searchsorted(starts, places, side="right") - 1]
    return found


@dataclass(frozen=True)
class Region:
    """A place counts the region's inputs from 0, in the order of their indices in the `Space`."""

    widths: tuple[int, ...]
    codes: tuple[Codes, ...]

    @staticmethod
    def of(dtypes: Sequence[DType], intervals: Sequence[Interval] = ()) -> "Region":
        """One interval holds for every input."""
        widths = tuple(dtype.bits for dtype in dtypes)
        if not intervals:
            return Region(widths, tuple((range(1 << width),) for width in widths))
        each = list(intervals) * len(dtypes) if len(intervals) == 1 else intervals
        return Region(widths, tuple(_codes(*pair) for pair in zip(dtypes, each, strict=True)))

    @property
    def sizes(self) -> list[int]:
        return [sum(map(len, codes)) for codes in self.codes]

    @property
    def size(self) -> int:
        return math.prod(self.sizes)

    @property
    def is_whole(self) -> bool:
        return self.size == 1 << sum(self.widths)

    def indices(self, places: range) -> Array:
        if self.is_whole:
            return np.arange(places.start, places.stop, places.step, dtype=np.uint32)
        flat = np.arange(places.start, places.stop, places.step)
        if len(self.codes) == 1:
            return _at(self.codes[0], flat).astype(np.uint32)
        first, second = map(_at, self.codes, np.divmod(flat, self.sizes[1]))
        return np.asarray(first << self.widths[1] | second, np.uint32)

    def holds(self, dtypes: Sequence[DType], bits: Sequence[int]) -> bool:
        return all(
            any(each >> dtype.padding in part for part in codes)
            for dtype, each, codes in zip(dtypes, bits, self.codes, strict=True)
        )
