"""Random lists that tell one unit from another: by its order, its cuts, and the ends of its range."""

import random
from collections.abc import Iterator, Sequence

from dtypespec.cases.sums.drafts import Place, Writer, held, listed, nearest, precision
from dtypespec.numerics.dtype import DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.rounding import spacing
from dtypespec.numerics.runs import Key, runs_of

WHOLE_BLOCKS = 32  # a real unit pads a shorter list with zeros, which may change the sign of a zero
_FAR = 200  # a float64 product stays this near to 1, in bits, so that float64 can hold its low part


def _exponents(dtype: DType) -> range:
    if not dtype.is_float:
        return range(dtype.bits)
    return range(max(floor_log2(dtype.smallest), -_FAR), min(floor_log2(dtype.max), _FAR) + 1)


class UnitLists:
    """`probe` learns from these, and `check` judges by them."""

    def __init__(self, writer: Writer, seed: str, has_addend: bool) -> None:
        self._writer, self._seeded, self._rule, self._has_addend = (
            writer,
            random.Random(seed),
            writer.rule,
            has_addend,
        )
        self._ranges = [_exponents(dtype) for dtype in writer.dtypes]
        self._products = range(sum(own[0] for own in self._ranges), sum(own[-1] for own in self._ranges) + 1)

    def _pick(self, choices: Sequence[int]) -> int:
        return choices[self._seeded.getrandbits(32) % len(choices)]

    def _number(self, dtype: DType, exponent: int) -> int:
        if not dtype.is_float:  # the extremes are what saturates
            ends = (
                held(dtype, dtype.max) or 0,
                held(dtype, dtype.min) or 0,
                self._seeded.getrandbits(dtype.bits),
            )
            return self._pick(ends)
        bits = self._pick((1, 2, *[precision(dtype)] * 4)) - 1
        size = Rational((1 << bits) + self._seeded.getrandbits(64) % (1 << bits), 1 << bits) * power_of_two(
            exponent
        )
        return nearest(dtype, size * self._pick((1, -1)))

    def _place(self, exponent: int) -> Place:
        """Its product has about this exponent."""
        exponent = min(max(exponent, self._products[0]), self._products[-1])
        first, *rest = self._ranges
        if not rest:
            return (self._number(self._writer.dtypes[0], exponent),)
        own = range(max(first[0], exponent - rest[0][-1]), min(first[-1], exponent - rest[0][0]) + 1)
        chosen = self._pick(
            own if self._pick(range(4)) == 0 else own[len(own) // 3 : len(own) - len(own) // 3]
        )
        return tuple(map(self._number, self._writer.dtypes, (chosen, *[exponent - chosen] * len(rest))))

    def _opposite(self, place: Place) -> Place:
        x = self._writer.dtypes[0]
        return held(x, -x.decode(place[0]).value) or 0, *place[1:]

    def _near_tie(self, exponent: int) -> list[Rational]:
        """A number, half a step or a whole one, and a term so small that a cut may lose it."""
        out, pick = self._rule.out, self._pick
        start = power_of_two(exponent) * (exponent >= out.min_exponent)
        step, sign = spacing(start or out.smallest, out), pick((1, -1))
        small = step * power_of_two(-pick(range(2, 26))) * pick((1, -1))
        return [sign * start, sign * step * pick((1, 1, -1, 2)) / 2, small]

    def draw(self, length: int, is_extreme: bool = False) -> Key:
        out, pick = _exponents(self._rule.out), self._pick
        low, high = max(out[0] + 8, self._products[0] + 4, -20), min(out[-1] - 6, self._products[-1] - 4, 8)
        centre = pick(range(min(low, high), max(low, high) + 1))
        if is_extreme:
            floor = max(out[0], self._products[0])
            centre = pick((*range(floor - 6, floor + 30), *range(out[-1] - 4, out[-1] + 3)))
        spread, zero = pick((1, 2, 4, 8, 14, 28)), self._writer.near(0)
        share = pick((1, 1, 1, 2, max(length // 3, 1)))  # of the places, one in so many has a term
        places = [
            self._place(centre - pick(range(spread))) if not pick(range(share)) else zero
            for _ in range(length)
        ]
        large = centre + pick(range(36))
        if length > 1 and pick(
            range(2)
        ):  # what is lost beside a large pair shows once the pair has cancelled
            first = pick(range(length))
            second = (first + pick(range(1, min(length, pick((2, 4, 8, 32, length + 1)))))) % length
            places[first] = self._place(large)
            places[second] = self._opposite(places[first])
        if is_tie := not pick(range(4)) and self._rule.out.is_float:
            start, *terms = self._near_tie(centre)
            first, places = pick(range(length)), [zero] * length
            for at, value in enumerate([*terms, *[start] * (not self._has_addend)]):
                places[(first + at) % length] = self._writer.term(value) or zero
        key = self._writer.key(listed(places))
        assert key
        for name in self._rule.lists.per_block:
            dtype, count = self._rule.dtypes[name], -(-length // (self._rule.table.block or length))
            reach = range(-(far := pick((2, 6, 9, 14))), far + 1)
            exponents = [
                min(max(pick(reach), _exponents(dtype)[0]), _exponents(dtype)[-1]) for _ in range(count)
            ]
            if dtype.has_zero:
                key += (runs_of(self._number(dtype, each) & ~dtype.sign_bit for each in exponents),)
            else:
                key += (runs_of(nearest(dtype, power_of_two(each)) for each in exponents),)
        if self._has_addend:
            exponent = pick((centre, centre, centre - pick(range(30)), centre + pick(range(30))))
            addend = self._number(self._rule.out, min(exponent, out[-1]))
            key += (nearest(self._rule.out, start) if is_tie else addend,)
        return key

    def several(self, length: int, count: int) -> Iterator[Key]:
        """At a length of whole blocks, a third of them lie at the ends of the range."""
        return (self.draw(length, not length % WHOLE_BLOCKS and turn % 3 == 2) for turn in range(count))
