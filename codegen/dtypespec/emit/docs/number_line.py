"""A picture of where a narrow format's values lie."""

from collections.abc import Callable
from typing import NamedTuple

import gmpy2

from dtypespec.emit.docs.markup import xml
from dtypespec.emit.output import render
from dtypespec.numerics.dtype import ONE, ZERO, Datum, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.literals import show_short

_MAX_BITS = 16
_LEFT, _LENGTH = 50, 620  # pixels
_LABEL_GAP = 44


class Axis(NamedTuple):
    title: str
    tall: str  # path data for the normal values' ticks
    short: str  # and for those of the subnormal values
    labels: list[tuple[int, str, str]]  # position, text, superscript


def has_number_line(dtype: DType) -> bool:
    return dtype.kind != "bool" and dtype.bits <= _MAX_BITS


def number_line(dtype: DType) -> str:
    axes = [_linear(dtype)]
    if dtype.is_float and dtype.smallest < dtype.max:
        axes.append(_logarithmic(dtype))
    return render("docs/number_line.svg.j2", name=xml(dtype.name), axes=axes, left=_LEFT, length=_LENGTH)


def _linear(dtype: DType) -> Axis:
    low = min(dtype.min, ZERO)

    def position(value: Rational) -> int:
        return _LEFT + int((value - low) / (dtype.max - low) * _LENGTH + ONE / 2)

    top = power_of_two(floor_log2(dtype.max))
    named = [dtype.max, dtype.min, ZERO, *(sign * top / part for part in (1, 2, 4) for sign in (1, -1))]
    held = (dtype.encode(Datum.of(value)) for value in named)
    labels = [
        (position(dtype.decode(bits).value), show_short(dtype, bits), "") for bits in held if bits is not None
    ]
    gap = max(_LABEL_GAP, 8 * max(len(label) for _, label, _ in labels))
    return Axis("Every finite value", *_ticks(dtype, dtype.ranks, position), _spaced(labels, gap))


def _logarithmic(dtype: DType) -> Axis:
    # MPFR rounds its logarithm correctly, so the picture is the same on every host.
    low, high = gmpy2.log2(dtype.smallest), gmpy2.log2(dtype.max)

    def position(value: Rational) -> int:
        return _LEFT + int(gmpy2.rint((gmpy2.log2(value) - low) / (high - low) * _LENGTH))

    first, last = floor_log2(dtype.smallest), floor_log2(dtype.max)
    step = 1 << (max(last - first, 1) * _LABEL_GAP // _LENGTH).bit_length()
    exponents = [first, dtype.min_exponent, *range(-(-first // step) * step, last + 1, step)]
    labels = [(position(power_of_two(e)), "2", str(e)) for e in exponents if e <= last]
    ranks = range(int(dtype.has_zero), dtype.ranks.stop)
    title = "The positive values, on a logarithmic scale"
    return Axis(title, *_ticks(dtype, ranks, position), _spaced(labels, _LABEL_GAP * 3 // 4))


def _spaced(labels: list[tuple[int, str, str]], gap: int) -> list[tuple[int, str, str]]:
    """Of two labels that would collide, the earlier stays."""
    kept: list[tuple[int, str, str]] = []
    for label in labels:
        if all(abs(label[0] - other[0]) >= gap for other in kept):
            kept.append(label)
    return sorted(kept)


def _ticks(dtype: DType, ranks: range, position: Callable[[Rational], int]) -> tuple[str, str]:
    """Halve the ranks until neighbours touch, so that 65,536 values cost no more than the pixels do."""
    columns: dict[bool, set[int]] = {False: set(), True: set()}

    def mark(rank: int) -> int:
        value = dtype.decode(dtype.unrank(rank)).value
        column = position(value)
        columns[0 < abs(value) < dtype.smallest_normal].add(column)
        return column

    def fill(low: int, high: int, left: int, right: int) -> None:
        if high - low > 1 and right - left > 1:
            middle = (low + high) // 2
            column = mark(middle)
            fill(low, middle, left, column)
            fill(middle, high, column, right)

    fill(ranks[0], ranks[-1], mark(ranks[0]), mark(ranks[-1]))
    tall = "".join(f"M{column} 0v-26" for column in sorted(columns[False]))
    return tall, "".join(f"M{column} 0v-12" for column in sorted(columns[True] - columns[False]))
