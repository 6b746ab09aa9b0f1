"""Lists for any formula: their shapes are those on which a softmax, a norm or a product goes wrong."""

import random
from collections.abc import Iterator, Sequence

from dtypespec.cases.sums.drafts import Draft, Number, Place, Writer, filled, listed, precision
from dtypespec.numerics.dtype import ONE, Rational, power_of_two
from dtypespec.numerics.lists import aggregates

_WAVE = (-1.5, 0.25, 1, -0.5, 2, 0.75, -1.25)
_FINE = (0.3, -1.1, 0.7, 1.9, -0.6, 0.1, -1.7)  # these need every bit
_SPIKES = 8  # in one list; even in 8 bits of precision, the loss of one of them shows
_GAP = 24  # beside exp(0), a million of exp(-24) count for little


def border_places(length: int) -> list[int]:
    """The ends, and the places on both sides of where a first or a last block of any usual size ends."""
    sizes = [1 << power for power in range(1, length.bit_length())] + [1000, length // 2, length // 3]
    edges = {edge for size in sizes if size for edge in (size, (length - 1) // size * size)}
    return sorted({at for edge in (0, length, *edges) for at in (edge - 1, edge) if 0 <= at < length})


def normal(seeded: random.Random) -> Rational:
    """Nearly normal, from integers alone, so that every host draws the same."""
    return Rational(sum(seeded.getrandbits(60) for _ in range(3)) - (3 << 59), 1 << 59)


class ShapedLists:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._x = writer, writer.dtypes[0]
        self.multiplies = any(node.primitive == "product" for node in aggregates(writer.rule.formula))

    def _wave(
        self, values: Sequence[float], scale: Rational = ONE, offset: Rational | int = 0
    ) -> list[Place]:
        pairs = zip(values, (*_WAVE[3:], *_WAVE[:3]), strict=False)
        return [self._writer.near(Rational(x) * scale + offset, y) for x, y in pairs]

    def at_any_length(self, length: int) -> Iterator[Draft]:
        near = self._writer.near
        yield filled([near(-1)] if self.multiplies else self._wave(_WAVE), length)
        yield from self.spikes(length, sorted({0, length // 2, max(length - 2, 0), length - 1}))

    def spikes(self, length: int, places: Sequence[int]) -> Iterator[Draft]:
        """A few terms decide, so that each one counts however long the list is."""
        near, count = self._writer.near, -(-len(places) // _SPIKES)
        for some in (places[turn::count] for turn in range(count)):
            if self.multiplies:
                yield filled(
                    [near(1)], length, {at: near((2, -3, 0.5, -1.5)[n % 4]) for n, at in enumerate(some)}
                )
            else:
                yield filled([near(0)], length, dict.fromkeys(some, near(_GAP)))
                yield filled([near(-_GAP)], length, dict.fromkeys(some, near(0)))

    def constants(self, length: int, few: bool = False) -> Iterator[Draft]:
        x, values = self._x, tuple[Number, ...]()
        values += (1, -1) if self.multiplies and length > 67 else (1, 0.1, 60000, -1000)
        if not (few or (self.multiplies and length > 67)):
            values += (0, 3, 1234, 10000, 1e20, x.max, x.min, x.smallest, x.smallest_normal)
        return (filled([self._writer.near(value)], length) for value in values)

    def offsets(self, length: int) -> Iterator[Draft]:
        """Small differences between large numbers. An exponential overflows, and a variance cancels."""
        near, bits = self._writer.near, precision(self._x)
        for offset in (12, -20, 100, -100, 1000, -1000, 10000):
            yield filled(self._wave(_WAVE, max(ONE, abs(offset) * power_of_two(3 - bits)), offset), length)
        for size, gap in ((100, 1), (1500, 1), (3, 1), (3000, 1 << bits // 2)):
            first = near(size)
            other = self._x.unrank(min(self._x.rank(first[0]) + gap, self._x.ranks[-1]))
            yield filled([first], length, {length // 2: (other, *first[1:])})

    def near_constants(self, length: int) -> Iterator[Draft]:
        """One odd term, whose share of the variance is about the rounding of a mean square.

        It still stands far above the error that any order can give the mean.
        """
        near, works_in = self._writer.near, self._writer.rule.works_in or self._x
        gap = power_of_two((length.bit_length() - precision(works_in)) // 2)
        for size, share in ((4096, 1), (3000, 2), (1500, 2), (1234, 4), (100, 4), (777, 8)):
            yield filled([near(size)], length, {0: near(size * (1 + gap / share))})

    def scales(self, length: int) -> Iterator[Draft]:
        """Epsilon counts beside small numbers, and the squares of large ones leave a narrow dtype."""
        for power in (0, 2, 4, 5, 8, 14, 40, -4, -8, -10, -13, -40):
            yield filled(self._wave(_FINE, power_of_two(power)), length)

    def outliers(self, length: int, places: Sequence[int]) -> Iterator[Draft]:
        """One term far above the others, which a search for the highest must find."""
        near = self._writer.near
        yield from (filled(self._wave(_WAVE), length, {at: near(200)}) for at in places)
        yield filled([near(self._x.min)], length, {length // 2: near(1)})
        yield filled([near(self._x.min)], length, {-1: near(self._x.max)})

    def ramps(self, length: int) -> Iterator[Draft]:
        """The highest term so far keeps rising, so that a one-pass kernel must keep rescaling."""
        steps = min(length, 24)
        for slope in (ONE / 4, -ONE / 2, 3):
            counts = [(length * (at + 1)) // steps - (length * at) // steps for at in range(steps)]
            yield [([self._writer.near(slope * at)], count) for at, count in enumerate(counts)]

    def near_one(self, length: int) -> Iterator[Draft]:
        """Products that need many bits, or that leave a narrow dtype's range on the way."""
        near, step = self._writer.near, power_of_two(1 - precision(self._x))
        yield [([near(1 + step)], min(length, 5000)), ([near(1)], max(length - 5000, 0))]
        for size in (3, 300, ONE / 300):
            ends = {0: near(size), 1: near(size), -2: near(1 / Rational(size)), -1: near(1 / Rational(size))}
            yield filled([near(1)], length, ends)

    def ordinary(self, length: int, count: int, seeded: random.Random) -> Iterator[Draft]:
        writer, period = self._writer, min(length, 67)
        for turn in range(count):
            if self._x.is_float:
                scale, centre = (ONE / 16, 1) if self.multiplies else ((1, 0), (4, 0), (1, 3))[turn % 3]
                places = [writer.near(normal(seeded) * scale + centre, normal(seeded)) for _ in range(period)]
            else:  # an odd factor never makes a product zero
                places = [
                    tuple(seeded.getrandbits(x.bits) | self.multiplies for x in writer.dtypes)
                    for _ in range(period)
                ]
            yield listed(places) if length == period else filled(places, length)
