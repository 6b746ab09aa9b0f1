"""Lists for a sum of terms that come out the same in every order, so that each allows one result.

Their terms are multiples of one power of two, and their partial sums fit the working dtype. They mostly
cancel, so that even a narrow result shows a single wrong term.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from dtypespec.cases.sums.drafts import Draft, Place, Writer, filled, listed, precision
from dtypespec.numerics.dtype import ONE, Rational, floor_log2, power_of_two
from dtypespec.numerics.rounding import spacing

# Its terms add up to zero, and its length is a prime, so that no lane or block lines up with it.
_PATTERN = ((1, 1), (-2, -1), (3, 1), (-1, -1), (2, 2), (1, 1), (-4, 2))


class ExactLists:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._out = writer, writer.rule.out
        self._bits = precision(writer.rule.works_in or max(*writer.dtypes, self._out, key=precision))

    def dense(self, unit: Rational = ONE) -> list[Place | None]:
        found = [self._writer.term(value * unit, second) for value, second in _PATTERN]
        return (
            found
            if None not in found
            else [self._writer.term(value * unit) for value in (1, 1, -1, 1, -1, -1)]
        )

    @cached_property
    def _span(self) -> tuple[Rational, Rational]:
        """A unit, and a term so large that its sum with the unit needs all the bits, or as many as can be."""
        term, unit, big = self._writer.term, ONE, power_of_two(self._bits - 1)
        while not (term(big) and term(-big)) and big > 1:
            if unit / 2 >= self._out.smallest_normal and None not in self.dense(unit / 2):
                unit /= 2
            big /= 2
        return unit, big

    def at_any_length(self, length: int) -> Iterator[Draft]:
        """A term that is dropped or counted twice shows in these."""
        term, half = self._writer.term, length // 2
        yield filled(self.dense(), length)
        yield [([term(1)], half), ([term(3) or term(1)], length % 2), ([term(-1)], half)]
        if length > 2:
            unit, big = self._span
            yield filled(self.dense(unit), length, {0: term(big), -1: term(-big)})

    def wide_sums(self, length: int) -> Iterator[Draft]:
        """A partial sum that is held in fewer bits shows in these, wherever it is."""
        (unit, big), term, middle = self._span, self._writer.term, length // 2
        pattern = self.dense(unit)
        yield filled([term(1)], length)
        yield filled(pattern, length, {middle: term(big)})
        for first, second in ((1, middle), (middle, -2), (-1, 0), (-3, 2), (length // 3, -5)):
            yield filled(pattern, length, {first: term(big), second: term(-big)})
        # Where one term cannot be large enough, many together are.
        if (count := min(length // 3, int(power_of_two(self._bits - 1) * unit / big))) > 1:
            yield [([term(big)], count), (pattern, length - 2 * count), ([term(-big)], count)]

    def wide_terms(self, length: int) -> Iterator[Draft]:
        """A factor or a product that is cut to fewer bits shows in these."""
        writer, zero = self._writer, self._writer.term(0)
        widths = [
            min(precision(dtype), self._bits - 1 + (dtype.is_float and length > 1)) for dtype in writer.dtypes
        ]
        for side, width in enumerate(widths[:2]):
            step = power_of_two(1 - width)
            for odd, scale in product((1 + step, 2 - step), (1, 1 / step)):
                terms = [(odd * scale, 1), (-round(odd) * scale, 1)]
                places = [writer.pair(*(each[::-1] if side else each)) for each in terms]
                yield filled([zero], length, dict(zip((length // 2, -1), places, strict=True)))
                yield filled([zero], length, {0: places[0]})
        if len(widths) > 1 and length > 2:
            first = min(widths[0], max(self._bits // 2, self._bits - widths[1]))
            a, b = power_of_two(first - 1), power_of_two(min(widths[1], self._bits - first) - 1)
            for scale, at in product((ONE, 1 / a), (0, length // 2, -3)):
                terms = [(a + 1, b + 1), (-a, b + 1), (-1, b)]
                places = [writer.pair(x * scale, y * scale) for x, y in terms]
                yield filled([zero], length, dict(zip((at, -1, -2), places, strict=True)))

    def roundings(self) -> Iterator[Draft]:
        """Ties and near ties of the result's dtype, and its limit."""
        term, out = self._writer.term, self._out
        top = power_of_two(precision(out))
        for sign, scale in product((1, -1), (ONE, 1 / top)):
            for rest in (
                (1,),
                (3,),
                (1, ONE / 16),
                (1, -ONE / 16),
                (3, -ONE / 16),
                (1, top / power_of_two(self._bits - 1)),
            ):
                yield listed([term(sign * scale * value) for value in (top, *rest)])
        step, high = spacing(out.max, out), power_of_two(floor_log2(out.max))
        for sign, share in product((1, -1), (ONE / 4, ONE / 2, 1)):
            yield listed([term(sign * value) for value in (high, high, -step * (1 + share))])
            yield listed([term(sign * value) for value in (high, high - step, step * share)])

    def ranges(self, length: int) -> Iterator[Draft]:
        """Terms and partial sums that leave the range of the inputs' dtypes, but not of the working one."""
        writer, zero = self._writer, self._writer.term(0)
        x, y = writer.dtypes[0], writer.dtypes[-1]
        yield filled([writer.pair(x.max, y.max)], length, {0: writer.pair(x.smallest, y.smallest)})
        seconds = (1, y.max, y.min, y.smallest) if writer.dtypes[1:] else (1,)
        for first, second in product((x.max, x.min, x.smallest, x.smallest_normal), seconds):
            one, opposite = writer.pair(first, second), writer.pair(-first, second)
            yield filled([one], length)
            yield [([one], length // 2), ([zero], length % 2), ([opposite], length // 2)]
            yield filled([one, opposite], length)

    def wide_integers(self, length: int) -> Iterator[Draft]:
        """Odd numbers just past what each float holds."""
        for width in (8, 11, 24, 53):
            odd = (1 << width) + 1
            for place in (self._writer.pair(odd, 1), self._writer.pair(-1, odd), self._writer.term(odd - 1)):
                yield filled([self._writer.term(1)], length, {length // 2: place})
