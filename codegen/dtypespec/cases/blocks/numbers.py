"""Blocks of numbers that tell a right quantiser from a nearly right one.

Nothing here knows a format's rule. Where a scale or an element changes is found by asking the evaluator.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from math import prod
from typing import TypeVar

from gmpy2 import mpq

from dtypespec.cases import landmarks
from dtypespec.cases.blocks.layout import Block, Grid, Shape
from dtypespec.cases.effort import Effort
from dtypespec.exact.blocks import BlockRules, Stored
from dtypespec.ir.semantics import NotTaken
from dtypespec.numerics.dtype import ONE, Datum, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.numerics.runs import runs_of
from dtypespec.spec.block_steps import ELEMENT, SCALE, ZERO_POINT

_T = TypeVar("_T")
_TIES = {Effort.BRIEF: 4, Effort.USUAL: 16, Effort.RICH: 256}  # under a scale of 1
_INEXACT_TIES = 32
_EVERY_LANE = 128  # a larger block gets the lanes at its edges, and one in each row
_COLUMN_STEP = 37  # from one row to the next, which meets every column of a square tile
_DISTINCT, _MOST_DISTINCT = 32, 256  # numbers in a block; a tile takes more, since each costs more to run
_PLAIN = mpq(37, 10)


def spaced(items: Sequence[_T], count: int) -> list[_T]:
    """The first, the last, and others evenly between."""
    if len(items) <= count:
        return list(items)
    return [items[at * (len(items) - 1) // max(count - 1, 1)] for at in range(count)]


def full_shape(rules: BlockRules) -> Shape:
    return prod(rules.format.shape[:-1]), rules.format.shape[-1]


def short_shapes(shape: Shape, effort: Effort) -> list[list[list[Shape]]]:
    """Grids of two blocks by two, whose last row and column are short."""
    rows, columns = ([max(x, 1) for x in (size // 2 + 1, 1, size - 1)] for size in shape)
    last = dict.fromkeys(zip(rows, [columns[0], *columns[:0:-1]], strict=True))
    grids = [[[shape, (shape[0], x[1])], [(x[0], shape[1]), x]] for x in last if x != shape]
    return grids[: None if effort > Effort.BRIEF else 1]


def filled(values: Sequence[int], shape: Shape, filler: int, start: int = 0) -> Block:
    """The values from the lane `start` on, as far as they fit. A negative one counts from the end."""
    size = prod(shape)
    values = values[:size] if start >= 0 else values[-size:]
    before = min(start, size - len(values)) if start >= 0 else size - len(values)
    runs = ((filler, before), *runs_of(values), (filler, size - before - len(values)))
    return Block(tuple(run for run in runs if run[1]), shape)


def _first_true(test: Callable[[int], bool], guess: int, ranks: range) -> int | None:
    """Where a test that rises with the rank turns true. It costs little if the guess is near."""
    low = high = min(max(guess, ranks[0]), ranks[-1])
    step = 1
    while test(low):
        if low == ranks[0]:
            return None
        low, high, step = max(low - step, ranks[0]), low, 4 * step
    while not test(high):
        if high == ranks[-1]:
            return None
        low, high, step = high, min(high + step, ranks[-1]), 4 * step
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if test(middle) else (middle, high)
    return high


class Numbers:
    """The blocks of one format, rule and dtype."""

    def __init__(self, rules: BlockRules, dtype: DType, effort: Effort, randoms: int) -> None:
        self.rules, self.form, self.dtype, self.effort = rules, rules.format, dtype, effort
        self.shape, self._randoms = full_shape(rules), randoms
        self.top = self.form.element.max * self.form.unit  # a block that reaches this has a scale near 1
        limit = self.form.element.max * self.form.scale.max
        self.largest = self._bits(limit) if self.form.tensor_rule else None  # it makes the tensor's scale 1

    def plain(self) -> Block:
        return self._peak(self._bits(_PLAIN))._replace(tensor=self.largest)

    def blocks(self) -> list[Block]:
        """The simplest first."""
        tensors = [self.largest]
        if self.largest is not None:
            tensors.append(self._bits(self._value(self.largest) / mpq(27, 10)))
        found = [self.plain()]
        for tensor in tensors:
            own = [*self._peaks(tensor), *self._ties(tensor), *self._random(tensor)]
            own += [*self._zeros(), *self._lanes()] if tensor == self.largest else []
            found += (block._replace(tensor=tensor) for block in own if self._fits(block, tensor))
        return list(dict.fromkeys([*found, *self._specials(), *self._other_tensors()]))

    def short(self) -> list[Grid]:
        """Each block ends with its largest number. A short one is far less than what lies past its end."""
        first = _PLAIN * 64 if self.largest is None else self._value(self.largest)

        def block(shape: Shape, at: int) -> Block:
            peak = self._bits(first / (1, -200, 3, -90)[at])
            return self._peak(peak, -1, shape)._replace(tensor=self.largest)

        return [
            [[block(shape, 2 * row + at) for at, shape in enumerate(own)] for row, own in enumerate(shapes)]
            for shapes in short_shapes(self.shape, self.effort)
        ]

    def _bits(self, value: Rational) -> int:
        return nearest_bits(value, self.dtype)

    def _value(self, bits: int) -> Rational:
        return self.dtype.decode(bits).value

    def _fits(self, block: Block, tensor: int | None) -> bool:
        return tensor is None or all(abs(self._value(x)) <= abs(self._value(tensor)) for x in block.values)

    def _peak(self, bits: int, start: int = 0, shape: Shape | None = None) -> Block:
        """One large number, with a few fractions of it."""
        others = [self._bits(self._value(bits) * share) for share in (mpq(-7, 10), mpq(13, 50), mpq(1, 11))]
        values = [bits, *others[:2]] if start >= 0 else [*others[:2], bits]
        return filled(values, shape or self.shape, others[2], start)

    def _usual(self, values: Sequence[int], tensor: int | None) -> tuple[Stored, int | None]:
        scales = [] if tensor is None else self.rules.tensor_scale(self.dtype, [tensor], True)
        whole = scales[0].allowed.first if scales else None
        return self.rules.stored(self.dtype, values, whole, True)[0], whole

    def _changes(self, result: Callable[[int], object], start: Rational, count: int) -> Iterator[int]:
        """The numbers on both sides of the next few places at which a result changes."""
        dtype = self.dtype

        def at(rank: int) -> object:
            try:
                return result(dtype.unrank(rank))
            except NotTaken:  # the profile makes it an error
                return None

        rank: int | None = dtype.rank(self._bits(start))
        while count and rank is not None:
            before, ranks = at(rank), range(rank, dtype.ranks.stop)
            guess = rank + (1 << dtype.mantissa_bits) // 64
            rank = _first_true(lambda later: at(later) != before, guess, ranks)  # noqa: B023
            yield from () if rank is None else map(dtype.unrank, (rank - 1, rank))
            count -= 1

    def _peaks(self, tensor: int | None) -> Iterator[Block]:
        """Largest magnitudes on both sides of where this rule, or a rival, changes the scale."""
        dtype, form, is_brief = self.dtype, self.form, self.effort is Effort.BRIEF
        top, gap = self.top / power_of_two(floor_log2(self.top)), mpq(form.epsilon)
        exponents = (0, -9, 12, -60, 40)[: (1, 3, 5)[self.effort]]
        marks = [
            dtype.rank(self._bits(mark * power_of_two(exponent)))
            for exponent in exponents
            for mark in (ONE, top, top + gap / 2, 2 - gap / 2, mpq(3, 2))
        ]
        peaks = [dtype.unrank(at) for mark in marks for at in (mark - 1, mark, mark + 1) if at in dtype.ranks]
        peaks += [dtype.bits_of(x) for x in (dtype.max, dtype.smallest, dtype.smallest_normal)]
        limits = (
            form.scale.smallest / 4,
            form.scale.smallest_normal * mpq(15, 16),
            form.scale.max * mpq(15, 16),
        )
        for start in (mpq(11, 10), *(() if is_brief else limits)):
            peaks += self._changes(lambda x: self._usual([x], tensor)[0].verdict(SCALE), start * self.top, 3)
        for at, bits in enumerate(dict.fromkeys(peaks)):
            yield self._peak(bits | dtype.sign_bit * (at % 4 == 3))
        if form.zero_point:
            high, span = self._bits(self.top), form.element.max - form.element.min

            def zero_point(low: int) -> object:
                return self._usual([high, low | dtype.sign_bit], tensor)[0].verdict(ZERO_POINT)

            for low in self._changes(zero_point, self.top / 3, 4):
                yield filled([high, low | dtype.sign_bit], self.shape, 0)
            for below in (mpq(5, 2), mpq(7, 2), mpq(1, 2), span - mpq(1, 2)):
                yield filled([self._bits(span - below), self._bits(-below)], self.shape, 0)

    def _ties(self, tensor: int | None) -> Iterator[Block]:
        """Under a scale of 1, one whose reciprocal is inexact, and some that are rounded themselves."""
        form, unit = self.form, ONE
        if tensor is not None and self.largest is not None:
            unit = self._value(tensor) / self._value(self.largest)
        scales = (ONE, mpq(7), mpq(13, 10), mpq(3, 17), mpq(41, 4))[: (2, 3, 5)[self.effort]]
        span = form.element.max - form.element.min
        below = span // 6 * 2 + 1  # an odd zero point shows whether it is added before the rounding
        top = self.top if form.element.signed else (span + 1) / 2
        ends = [span - below, -below] if form.zero_point else [top]
        for scale in (unit * each for each in scales):
            frame = [self._bits(x * scale) for x in ends]
            count = _TIES[self.effort] if scale == 1 else min(_TIES[self.effort], _INEXACT_TIES)
            values = list(dict.fromkeys(self._element_changes(frame, tensor, count)))
            room = max(min(prod(self.shape), _DISTINCT * self.shape[0], _MOST_DISTINCT) - len(frame), 1)
            for start in range(0, len(values), room):
                yield filled([*frame, *values[start : start + room]], self.shape, 0)

    def _element_changes(self, frame: Sequence[int], tensor: int | None, count: int) -> Iterator[int]:
        """The numbers on both sides of each tie, in a block whose scale the frame decides."""
        dtype, wide = self.dtype, self.rules.blocks.inputs[-1]
        stored, whole = self._usual(frame, tensor)
        shared = [stored.verdict(part).allowed.values[0] for part in self.form.shared]
        values = self.rules.values(shared, whole, wide, True)
        data = {x: wide.decode(values.verdict(x).allowed.values[0]) for x in self.form.element.all_bits()}
        levels = sorted({datum.value for datum in data.values() if datum.kind == "finite"})
        high = dtype.rank(frame[0])
        ranks, drift = range(dtype.rank(frame[1]) if frame[1:] else -high, high + 1), ONE

        def level(rank: int) -> Rational:
            return data[stored.verdict(ELEMENT, dtype.unrank(rank)).allowed.values[0]].value

        pairs = list(pairwise(levels))
        around_zero = sorted(pairs, key=lambda pair: abs(sum(pair)))[:4] if count > 4 else []
        for below, above in dict.fromkeys([*spaced(pairs, count), *around_zero]):
            middle = (below + above) / 2
            guess = dtype.rank(self._bits(middle * drift))
            if (rank := _first_true(lambda at: level(at) >= above, guess, ranks)) is not None:  # noqa: B023
                drift = self._value(dtype.unrank(rank)) / middle if middle else drift
                yield from map(dtype.unrank, (rank - 1, rank))

    def _lanes(self) -> Iterator[Block]:
        """The largest magnitude in each lane, with either sign, beside blocks of other sizes."""
        (high, wide), size = self.shape, prod(self.shape)
        edges = product({0, 1, high // 2, high - 1}, {0, wide // 2 - 1, wide - 1})
        lanes = sorted(range(size) if size <= _EVERY_LANE else {(y * wide + x) % size for y, x in edges})
        lanes = spaced(lanes, (2, 5, _EVERY_LANE)[self.effort])
        for (at, lane), sign in product(enumerate(lanes), (1, -1)):
            peak = _PLAIN * 4 ** (at % 3)
            yield filled([self._bits(sign * peak)], self.shape, self._bits(peak / 9), lane)
        for row in range(high) if size > _EVERY_LANE and self.effort is Effort.RICH else ():
            peak, lane = _PLAIN * (-2) ** (row % 3), row * wide + row * _COLUMN_STEP % wide
            yield filled([self._bits(peak)], self.shape, self._bits(peak / 9), lane)
        for sign, (lane, gap) in product((1, -1), ((0, 0), (0, size - 2), (size // 4 - 1, size // 4))):
            first, second, filler = (self._bits(_PLAIN * x) for x in (sign, -sign, mpq(1, 3)))
            yield filled([first, *[filler] * gap, second], self.shape, filler, max(lane, 0))

    def _zeros(self) -> Iterator[Block]:
        minus, plain = self.dtype.encode(Datum("finite", True)) or 0, self._bits(_PLAIN)
        tiny, negative = self.dtype.bits_of(self.dtype.smallest), self.dtype.sign_bit
        for values, filler in (
            ([], 0),
            ([0], minus),
            ([plain, minus, tiny, tiny | negative], 0),
            ([], plain),
            ([], plain | negative),
            ([self._bits(-_PLAIN * 2)], plain | negative),
        ):
            yield filled(values, self.shape, filler)

    def _specials(self) -> Iterator[Block]:
        dtype, plain = self.dtype, self._bits(_PLAIN)
        nans = [bits | sign for bits in landmarks.quiet_nan(dtype) for sign in (0, dtype.sign_bit)]
        for bits, lane in product((*nans, *landmarks.infinities(dtype)), (0, -1)):
            block = filled([bits], self.shape, plain, lane)
            yield block._replace(tensor=None if self.largest is None else bits)

    def _other_tensors(self) -> Iterator[Block]:
        dtype = self.dtype
        for value in () if self.largest is None else (-_PLAIN, dtype.max, dtype.smallest_normal * 4096, 0):
            for share in (1, mpq(1, 50)):
                yield self._peak(self._bits(value * share))._replace(tensor=self._bits(mpq(value)))

    def _random(self, tensor: int | None) -> Iterator[Block]:
        seeded, size = random.Random(self.form.name), prod(self.shape)
        count = min(size, _DISTINCT)
        for _ in range(self._randoms):
            scale = power_of_two(seeded.getrandbits(3) - 26)
            values = [(seeded.getrandbits(24) - seeded.getrandbits(24)) * scale for _ in range(count)]
            ends = [
                size * at // count + (0 < at < count and size > 2 * count) * (at % 2)
                for at in range(count + 1)
            ]
            lengths = (stop - start for start, stop in pairwise(ends))
            yield Block(tuple(zip(map(self._bits, values), lengths, strict=True)), self.shape)
