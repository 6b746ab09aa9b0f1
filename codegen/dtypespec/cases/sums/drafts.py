"""Writes the lists of a sum from numbers. A list that the dtypes cannot hold comes out as None."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TypeAlias

from dtypespec.ir.rule import Sum
from dtypespec.numerics.dtype import ONE, Datum, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.numerics.runs import Key, Run, Runs

Place: TypeAlias = tuple[int, ...]  # the bits of each list
Number: TypeAlias = Rational | int | float
Draft: TypeAlias = Sequence[tuple[Sequence[Place | None], int]]  # runs of places


@cache
def held(dtype: DType, value: Number) -> int | None:
    """An integer dtype takes the low bits of a negative number."""
    if not dtype.is_float and not dtype.signed and -dtype.max <= value < 0:
        value += dtype.max + 1
    return dtype.encode(Datum.of(Rational(value)))


@cache
def nearest(dtype: DType, value: Number) -> int:
    return nearest_bits(Rational(value), dtype)


def precision(dtype: DType) -> int:
    return dtype.mantissa_bits + dtype.is_float


class Writer:
    def __init__(self, rule: Sum) -> None:
        self.rule, self.dtypes = rule, [rule.dtypes[name] for name in rule.lists.inputs]

    def pair(self, first: Number, second: Number) -> Place | None:
        """With one list, their product."""
        values = [first, second, *[1] * len(self.dtypes)] if self.dtypes[1:] else [Rational(first) * second]
        found = [held(dtype, value) for dtype, value in zip(self.dtypes, values, strict=False)]
        return None if None in found else tuple(bits or 0 for bits in found)

    def term(self, value: Number, second: Number = 1) -> Place | None:
        """A place with this product. Its second factor is the one given if it can be, else a power of two."""
        size = floor_log2(abs(Rational(value))) if value else 0
        seconds = (second, 1, power_of_two(size // 2), power_of_two(size - size // 2), power_of_two(size))
        return next(filter(None, (self.pair(Rational(value) / each, each) for each in seconds)), None)

    def near(self, first: Number, second: Number = 1) -> Place:
        values = [first, second, *[ONE] * len(self.dtypes)]
        return tuple(nearest(dtype, value) for dtype, value in zip(self.dtypes, values, strict=False))

    def key(self, draft: Draft) -> Key | None:
        runs = [(pattern[:count], count) for pattern, count in draft if count]
        if any(None in pattern for pattern, _ in runs):
            return None
        return tuple(
            _joined((tuple(place[at] for place in pattern if place), count) for pattern, count in runs)
            for at in range(len(self.dtypes))
        )


def _joined(runs: Iterable[tuple[tuple[int, ...], int]]) -> Runs:
    """A pattern that does not repeat is written out, and equal neighbours become one run."""
    found: list[Run] = []
    for pattern, count in runs:
        is_plain = len(set(pattern)) == 1
        for bits, times in (
            [(pattern[0], count)]
            if is_plain
            else [(pattern, count)]
            if count > len(pattern)
            else [(x, 1) for x in pattern]
        ):
            if found and found[-1][0] == bits and isinstance(bits, int):
                times += found.pop()[1]
            found.append((bits, times))
    return tuple(found)


def filled(pattern: Sequence[Place | None], length: int, odd: Mapping[int, Place | None] = {}) -> Draft:
    """A pattern over and over, but for the odd places. A negative place counts from the end."""
    found, start = list[tuple[Sequence[Place | None], int]](), 0
    for at, place in [*sorted({at % length: place for at, place in odd.items()}.items()), (length, None)]:
        turn = start % len(pattern)
        found += [([*pattern[turn:], *pattern[:turn]], at - start), ([place], int(at < length))]
        start = at + 1
    return found


def listed(places: Sequence[Place | None]) -> Draft:
    return [(places, len(places))]
