"""Random lists that tell one unit from another: by its order, its cuts, and the ends of its range."""

import random
from collections.abc import Iterator, Sequence
from itertools import product

from dtypespec.cases.sums.drafts import Draft, Place, Writer, held, listed, nearest, precision
from dtypespec.numerics.dtype import ZERO, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.rounding import spacing
from dtypespec.numerics.runs import Key, runs_of

WHOLE_BLOCKS = 32  # a real unit pads a shorter list with zeros, which may change the sign of a zero
_PERIOD = 257  # of a long list of one sign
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

    def _number(self, dtype: DType, exponent: int, is_full: bool = False) -> int:
        if not dtype.is_float:  # the extremes are what saturates
            ends = (
                held(dtype, dtype.max) or 0,
                held(dtype, dtype.min) or 0,
                self._seeded.getrandbits(dtype.bits),
            )
            return self._pick(ends)
        bits = (precision(dtype) if is_full else self._pick((1, 2, *[precision(dtype)] * 4))) - 1
        size = Rational((1 << bits) + self._seeded.getrandbits(64) % (1 << bits), 1 << bits) * power_of_two(
            exponent
        )
        return nearest(dtype, size * self._pick((1, -1)))

    def _place(self, exponent: int, is_full: bool = False) -> Place:
        """Its product has about this exponent."""
        exponent = min(max(exponent, self._products[0]), self._products[-1])
        first, *rest = self._ranges
        if not rest:
            return (self._number(self._writer.dtypes[0], exponent, is_full),)
        own = range(max(first[0], exponent - rest[0][-1]), min(first[-1], exponent - rest[0][0]) + 1)
        chosen = self._pick(
            own if self._pick(range(4)) == 0 else own[len(own) // 3 : len(own) - len(own) // 3]
        )
        exponents = chosen, *[exponent - chosen] * len(rest)
        return tuple(
            self._number(*each, is_full) for each in zip(self._writer.dtypes, exponents, strict=True)
        )

    def _opposite(self, place: Place) -> Place:
        x = self._writer.dtypes[0]
        return held(x, -x.decode(place[0]).value) or 0, *place[1:]

    def _centre(self) -> int:
        """An exponent that both the products and the result can have, with room on each side."""
        out = _exponents(self._rule.out)
        low, high = max(out[0] + 8, self._products[0] + 4, -20), min(out[-1] - 6, self._products[-1] - 4, 8)
        return self._pick(range(min(low, high), max(low, high) + 1))

    def _scattered(self, length: int, is_extreme: bool) -> Key:
        out, pick, centre = _exponents(self._rule.out), self._pick, self._centre()
        if is_extreme:
            floor = max(out[0], self._products[0])
            centre = pick((*range(floor - 6, floor + 30), *range(out[-1] - 4, out[-1] + 3)))
        spread, zero = pick((1, 2, 4, 8, 14, 28)), self._writer.near(0)
        share = pick((1, 1, 1, 2, max(length // 3, 1)))  # of the places, one in so many has a term
        places = [
            self._place(centre - pick(range(spread))) if not pick(range(share)) else zero
            for _ in range(length)
        ]
        # What is lost beside a large pair shows once the pair has cancelled.
        if length > 1 and pick(range(2)):
            first = pick(range(length))
            second = (first + pick(range(1, min(length, pick((2, 4, 8, 32, length + 1)))))) % length
            places[first] = self._place(centre + pick(range(36)))
            places[second] = self._opposite(places[first])
        exponent = pick((centre, centre, centre - pick(range(30)), centre + pick(range(30))))
        return self._key(listed(places), self._number(self._rule.out, min(exponent, out[-1])))

    def _of_one_sign(self, length: int) -> Key:
        """The sums carry, so that the last rounding counts, and the cuts add up along the list."""
        pick, dtypes = self._pick, self._writer.dtypes
        centre = min(self._centre(), _exponents(self._rule.out)[-1] - 4 - length.bit_length())
        spread, period = pick((1, 1, 2, 6, 12)), min(length, _PERIOD)
        drawn = (self._place(centre - pick(range(spread)), is_full=True) for _ in range(period))
        places = [
            tuple(x & ~d.sign_bit if d.is_float else x for x, d in zip(one, dtypes, strict=True))
            for one in drawn
        ]
        places = list(map(self._opposite, places)) if pick(range(2)) else places
        return self._key([(places, length)], self._number(self._rule.out, centre))

    def cuts(self, length: int) -> Iterator[Key]:
        """A tie or a whole step, beside a term so small that a cut may lose it, at each distance."""
        out, pick, zero = self._rule.out, self._pick, self._writer.near(0)
        top = power_of_two(min(self._products[-1] - 2, _exponents(out)[-1] - 2, 8))
        for start, depth, is_tie in product((ZERO, top), range(1, 26), (False, True)) if out.is_float else ():
            step, sign = spacing(start or out.smallest, out), pick((1, -1))
            small = step * power_of_two(-depth - is_tie)
            terms = [step / 2, small] if is_tie else [start or step, -small]
            places = [
                self._writer.term(sign * x) for x in (*terms, *[start] * (is_tie and not self._has_addend))
            ]
            if None not in places and len(places) <= length:
                yield self._key(
                    [*listed(places), ([zero], length - len(places))], nearest(out, sign * start * is_tie)
                )

    def _key(self, draft: Draft, addend: int) -> Key:
        key, length = self._writer.key(draft), sum(count for _, count in draft)
        assert key
        for name in self._rule.lists.per_block:
            dtype, count = self._rule.dtypes[name], -(-length // (self._rule.table.block or length))
            far, held_exponents = self._pick((0, 2, 6, 9, 14)), _exponents(dtype)
            reach = range(max(-far, held_exponents[0]), min(far, held_exponents[-1]) + 1)
            exponents = [self._pick(reach) for _ in range(count)]
            if dtype.has_zero:
                key += (runs_of(self._number(dtype, each) & ~dtype.sign_bit for each in exponents),)
            else:
                key += (runs_of(nearest(dtype, power_of_two(each)) for each in exponents),)
        return (*key, addend) if self._has_addend else key

    def several(self, length: int, count: int) -> Iterator[Key]:
        """A quarter have one sign. At a length of whole blocks, a quarter lie at the ends of the range."""
        for turn in range(count):
            is_extreme = not length % WHOLE_BLOCKS and turn % 4 == 2
            yield self._scattered(length, is_extreme) if turn % 4 else self._of_one_sign(length)
