"""Which lists a sum gets, at which lengths."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, product

from dtypespec.cases.arrangements import LONG, PAST_FLOAT32, odd_places
from dtypespec.cases.sums.drafts import Draft, Writer, filled, held, listed, nearest, precision
from dtypespec.cases.sums.exact import ExactLists
from dtypespec.cases.sums.shapes import ShapedLists, border_places
from dtypespec.cases.sums.specials import SpecialLists, alphabet
from dtypespec.cases.sums.units import WHOLE_BLOCKS, UnitLists
from dtypespec.exact.sums import default_bits
from dtypespec.ir.rule import Sum
from dtypespec.numerics.dtype import ONE, power_of_two
from dtypespec.numerics.expression import LENGTH, Name, names
from dtypespec.numerics.lists import aggregates, factors, lone_sum
from dtypespec.numerics.runs import Key, Runs, length_of, runs_of
from dtypespec.spec.model import MOST_TRIED_INPUTS

# A compiler builds a kernel for each length, so most cases share these few.
SHORT, MIDDLE = (2, 4, 19), (64, 259)
# Past where a count or a sum gives out in bfloat16 (256), float16 (2048, 65504) and 16-bit integers.
PAST_NARROW = (4096, 5000, 70001)
SWEPT = (*range(5, 301), *(size + step for size in (384, 512, 1000, 1024, 2048) for step in (-1, 0, 1)))
WHOLE_CHUNKS = (768, 1536, 3072, 8192, 16384, 65536)  # a loop over chunks ends with a full one
# Rows and columns that are all paired. They are primes, so that no offset of a tile lines up with them.
CROSSED, SWEPT_IN_SHAPES = (7, 5), 7
UNIT_LENGTHS = (1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 24, 31, 32, 33, 48, 64, 65, 96, 128, 129, 200, 256, 400)
UNIT_LONG = (512, 777, 1024, 2048, 4128)
UNIT_LONGEST = (8320, 33024)  # past where a library may split the sum
_RICH = 24  # lists of one length


def list_length(key: Key) -> int:
    assert not isinstance(key[0], int)
    return length_of(key[0])


def takes_addend(rule: Sum) -> bool:
    total = lone_sum(rule.formula)
    return total is not None and total.args[1:] == tuple(map(Name, rule.per_result[:1])) != ()


class SumInputs:
    """Each method gives the cases of one of `check`'s forms."""

    def __init__(self, rule: Sum, seed: str = "") -> None:
        self._rule, self._writer, self._seed = rule, Writer(rule), f"{rule.op.name}{rule.inputs}{seed}"
        self._exact, self._shaped = ExactLists(self._writer), ShapedLists(self._writer)
        self._special = SpecialLists(self._writer)

    @cached_property
    def _is_linear(self) -> bool:
        """Whether it is one sum, in which each list is a factor once."""
        node, *others = aggregates(self._rule.formula)
        used = [name for factor in factors(node.args[0]) for name in names(factor)]
        is_once = all(used.count(name) == 1 for name in self._rule.lists.inputs)
        return node.primitive in ("sum", "mean") and is_once and not others

    def short(self) -> list[Key]:
        """Enough to reach every row."""
        drafts = chain([listed([])] * (self._rule.lists.gives in ("one", "matrix")), self._special.short())
        drafts = chain(
            drafts, self._exact.roundings() if self._rule.out.is_float else (), self._exact.ranges(2)
        )
        return self._keys(chain(drafts, self._shaped.scales(4), self._shaped.constants(1)))

    def specials(self) -> list[Key]:
        return self._keys(self._special.short())

    def plain(self) -> list[Key]:
        """One that no system objects to."""
        known = self._rule.unit and self._rule.unit.lengths
        return self._keys([filled([self._writer.near(1)], known[0] if known else SHORT[0])])

    def landmarks(self) -> list[Key]:
        """One long list, on which a narrow sum gives out."""
        if self._rule.unit:
            return self.for_unit([2 * WHOLE_BLOCKS], 1)
        length, near = MOST_TRIED_INPUTS if self._rule.op.is_variadic else PAST_NARROW[1], self._writer.near
        odd = {-1: near(-3)} if self._rule.lists.gives == "each" or self._shaped.multiplies else {}
        return self._keys([filled([near(1)], length, odd)])

    def sample(self) -> list[Key]:
        """A few on which the arithmetic shows."""
        if self._rule.unit:
            return self.for_unit((SHORT[1], WHOLE_BLOCKS, 2 * WHOLE_BLOCKS, 512), 4)
        ordinary = self._shaped.ordinary(SHORT[-1], 3, random.Random(self._seed))
        drafts = chain(self._exact.wide_sums(SHORT[1]), self._shaped.constants(SHORT[0]), ordinary)
        return [*self._keys(drafts), *self._with_optional(SHORT[:1])]

    def body(self) -> list[Key]:
        if self._rule.unit:
            return self.for_unit(UNIT_LENGTHS, _RICH) + self.specials()
        drafts = [draft for length in (*SHORT, *MIDDLE) for draft in self._rich(length)]
        return list(dict.fromkeys([*self.short(), *self._keys(drafts), *self._with_optional()]))

    def lengths(self) -> list[Key]:
        if self._rule.unit:
            return []
        source = self._exact if self._is_linear else self._shaped
        block = self._rule.table.block
        swept = (*(range(block, 33 * block, block) if block else SWEPT), *WHOLE_CHUNKS)
        drafts = [draft for length in swept for draft in source.at_any_length(length)]
        if self._is_linear:  # a mean of a power of two of terms is exact too
            drafts += [*self._exact.wide_sums(WHOLE_CHUNKS[-1])][1::2]
        elif not self._shaped.multiplies:
            drafts += (
                draft for length in (*SWEPT[-13::3], 768) for draft in self._shaped.near_constants(length)
            )
        return self._keys(drafts)

    def crossed(self) -> list[Key]:
        """For a matrix product: each of some rows with each of some columns, in that order."""
        rule, near, found = self._rule, self._writer.near, list[Key]()
        block, count = rule.table.block or 1, len(rule.lists.inputs)
        swept = (
            (*range(2, 41), 64, 65, 130, MIDDLE[-1]) if rule.lists.gives == "matrix" and not rule.unit else ()
        )
        for length in dict.fromkeys(length + -length % block for length in swept):
            seeded = random.Random(f"{self._seed}{length}")
            rows, columns = (
                [
                    [near(x := seeded.getrandbits(8) % 7 - 3, x)[side] for _ in range(length)]
                    for _ in range(size)
                ]
                for side, size in enumerate(CROSSED)
            )
            keys: list[Key] = []
            for (i, row), (j, column) in product(enumerate(rows), enumerate(columns)):
                turns = (
                    i * bool(rule.table.block) if x in rule.lists.first_side else j
                    for x in rule.lists.per_block
                )
                others = map(self._in_turn, rule.lists.per_block, [length] * count, turns)
                keys.append((runs_of(row), runs_of(column), *others))
            if len(set(keys)) == len(keys):
                found += keys
                if takes_addend(rule) and length in (SHORT[-1], MIDDLE[0]):
                    found += ((*key, nearest(rule.out, at % 11)) for at, key in enumerate(keys))
        return found

    def _in_turn(self, name: str, length: int, turn: int) -> Runs:
        """Small values of an input per block, which differ from one row or column to the next."""
        count = -(-length // (self._rule.table.block or length))
        return runs_of(nearest(self._rule.dtypes[name], (1, 2, 4)[(at + turn) % 3]) for at in range(count))

    def long(self) -> list[Key]:
        if self._rule.unit:
            return self.long_for_unit()
        keys = self._keys(draft for length in PAST_NARROW for draft in self._long(length))
        keys += [key for key in self._with_optional((PAST_NARROW[1],)) if list_length(key) > MIDDLE[-1]]
        return list(dict.fromkeys(keys + self._past_the_limit()))  # two addends may round to one

    def _past_the_limit(self) -> list[Key]:
        """So many extreme integers that their sum leaves the result's dtype, with each zero point."""
        rule, near = self._rule, self._writer.near
        x, y = self._writer.dtypes[0], self._writer.dtypes[-1]
        if x.is_float or not self._is_linear:
            return []
        first, second = (max(dtype.max, dtype.min, key=abs) for dtype in (x, y))
        length = int(rule.out.max / abs(first * (second if rule.lists.inputs[1:] else 1))) + 3
        drafts = [filled([near(first, second)], length)] if PAST_NARROW[-1] < length < LONG[-1] // 4 else []
        pairs = ((x.max, y.max), (x.min, y.max)) if rule.lists.per_block else ()
        extremes = self._keys(filled([near(*pair)], PAST_NARROW[-1], {0: near(1)}) for pair in pairs)
        return self._keys(drafts) + list(self._with_other_blocks(extremes))

    def _with_other_blocks(self, keys: Iterable[Key]) -> Iterator[Key]:
        lists = self._rule.lists
        turns = range((6 if self._rule.table.block else 4) * bool(lists.per_block))
        for key, turn in product(keys, turns):
            others = (self._per_block(name, list_length(key), turn) for name in lists.per_block)
            yield *key[: len(lists.inputs)], *others

    def longest(self) -> list[Key]:
        """These take long enough that only a fast kernel gets them."""
        rule, near = self._rule, self._writer.near
        if rule.unit or rule.lists.gives != "one" or rule.inputs[0].storage_bits not in (16, 32):
            return []
        drafts = [*self._shaped.spikes(LONG[-1], odd_places(LONG[-1]))][:1]
        drafts += [*self._exact.at_any_length(LONG[-1])][:1] if self._is_linear else []
        if LENGTH in names(rule.formula) and rule.inputs[0] is rule.out is rule.works_in:
            drafts.append(filled([near(0)], PAST_FLOAT32, {-1: near(1 << 24)}))  # a count in float32 stops
        return self._keys(drafts)

    def _rich(self, length: int) -> Iterator[Draft]:
        exact, shaped, is_float = self._exact, self._shaped, self._rule.inputs[0].is_float
        every = range(length) if length < MIDDLE[0] else border_places(length)
        if length > SHORT[1]:
            yield from self._special.placed(length, every if length < MIDDLE[-1] else odd_places(length))
        yield from shaped.constants(length, few=length not in (SHORT[0], MIDDLE[0]))
        yield from shaped.ordinary(
            length, 9 if length < MIDDLE[0] else 3, random.Random(f"{self._seed}{length}")
        )
        yield from shaped.spikes(length, range(length))
        if self._is_linear:
            yield from chain(exact.at_any_length(length), exact.wide_sums(length), exact.wide_terms(length))
        if self._is_linear or not is_float:
            yield from chain(exact.ranges(length), () if is_float else exact.wide_integers(length))
        if shaped.multiplies:
            yield from chain(shaped.near_one(length), shaped.at_any_length(length), exact.wide_terms(length))
        elif not self._is_linear:
            yield from chain(shaped.offsets(length), shaped.scales(length), shaped.ramps(length))
            yield from shaped.near_constants(length) if length == MIDDLE[-1] else ()
            yield from shaped.outliers(length, every if length < MIDDLE[-1] else odd_places(length))

    def _long(self, length: int) -> Iterator[Draft]:
        exact, shaped, is_dear = self._exact, self._shaped, length == PAST_NARROW[-1]
        yield from shaped.spikes(length, odd_places(length) if is_dear else border_places(length))
        if length == PAST_NARROW[1]:
            yield from self._special.placed(length, [length - 1])
        if self._is_linear:
            yield from exact.at_any_length(length)
            yield from [*exact.wide_sums(length)][:: 3 if is_dear else 1]
            yield from [*exact.wide_terms(length)][::2] if length == PAST_NARROW[0] else ()
        else:
            yield from [*shaped.constants(length, few=True)][: 1 if is_dear else None]
            yield next(shaped.at_any_length(length))
        if not self._rule.inputs[0].is_float and not shaped.multiplies:
            x, y = self._writer.dtypes[0], self._writer.dtypes[-1]
            yield from (
                filled([self._writer.near(a, b)], length)
                for a, b in ((x.max, y.max), (x.max, y.min), (x.min, 1))
            )
        if shaped.multiplies:
            yield from shaped.near_one(length)
        elif not is_dear:
            yield from shaped.ordinary(length, 1, random.Random(f"{self._seed}{length}"))
            if not self._is_linear:
                yield from chain(
                    shaped.ramps(length), [*shaped.offsets(length)][2::2], [*shaped.scales(length)][::4]
                )
                yield from chain(shaped.outliers(length, [length - 1]), shaped.near_constants(length))

    def for_any_unit(self) -> list[Key]:
        """All that a unit would be judged by."""
        return [*self.for_unit(UNIT_LENGTHS, _RICH), *self.long_for_unit(), *self.specials()]

    def long_for_unit(self) -> list[Key]:
        count = len(self._rule.lists.names)
        return self.for_unit(UNIT_LONG, 4) + [
            key for key in self.for_unit(UNIT_LONGEST, 2) if len(key) == count
        ]

    def for_unit(self, lengths: Iterable[int], count: int) -> list[Key]:
        rule, block = self._rule, self._rule.table.block or 1
        known = (rule.unit and rule.unit.lengths) or range(1 << 62)
        step = max(known.step, block)
        rounded = dict.fromkeys(length + (known.start - length) % step for length in lengths)
        keys: list[Key] = []
        for has_addend in (False, True)[: 1 + takes_addend(rule)]:
            for length in (length for length in rounded if length in known):
                lists = UnitLists(self._writer, f"{self._seed}{length}{has_addend}", has_addend)
                is_edge = length in (WHOLE_BLOCKS, 2 * WHOLE_BLOCKS)
                keys += lists.several(length, count * (6 if is_edge else 1) // (1 + (length > 128)))
                keys += lists.cuts(length) if length == WHOLE_BLOCKS and count >= _RICH else ()
        return keys

    def _keys(self, drafts: Iterable[Draft]) -> list[Key]:
        """With each input per block at its default, and the lists made up to whole blocks."""
        rule, block, found = self._rule, self._rule.table.block, dict[Key, None]()
        known = rule.unit.lengths if rule.unit else None
        for draft in drafts:
            length = sum(count for _, count in draft)
            if rule.op.is_variadic and not 0 < length <= MOST_TRIED_INPUTS:
                continue
            whole = length + -length % (block or 1)
            key = self._writer.key([*draft, ([self._writer.near(0)], whole - length)])
            if key is not None and (known is None or whole in known):
                count = whole // block if block else 1
                found[*key, *(runs_of([self._default(name)] * count) for name in rule.lists.per_block)] = None
        return list(found)

    def _default(self, name: str) -> int:
        rule = self._rule
        return default_bits(rule, name) if name in rule.op.optional else nearest(rule.dtypes[name], 1)

    def _with_optional(self, lengths: Iterable[int] = (*SHORT, *MIDDLE)) -> Iterator[Key]:
        """Other values for the inputs per block, and for those per result."""
        rule, exact = self._rule, self._exact
        sources = [exact.at_any_length, *[exact.ranges] * (not rule.inputs[0].is_float)]
        plain = self._keys(draft for length in lengths for source in sources for draft in source(length))
        yield from self._with_other_blocks(plain)
        if not rule.per_result:
            return
        few = [listed([]), *(listed(places[:1]) for places in self._special.by_kind.values())]
        for at, name in enumerate(rule.per_result):
            dtype, others = rule.dtypes[name], [self._default(other) for other in rule.per_result]
            top = power_of_two(precision(dtype))
            pairs = [*product(self._keys(few), alphabet(dtype))]
            pairs += product(plain, [nearest(dtype, value) for value in (3, 1 + 2 / top, 0.3, -1.1)])
            zeros = self._keys(filled([self._writer.near(0)], length) for length in (SHORT[0], MIDDLE[0]))
            pairs += product(zeros, [nearest(dtype, 1 + 2 / top), nearest(dtype, dtype.max)])
            # A sum that is rounded to the result's dtype before the addend joins it loses its last unit.
            for scale in (ONE, 1 / top):
                sums = self._keys([listed([self._writer.term(top * scale), self._writer.term(scale)])])
                pairs += [(key, bits) for key in sums if (bits := held(dtype, -top * scale)) is not None]
            yield from ((*key, *others[:at], bits, *others[at + 1 :]) for key, bits in pairs)

    def _per_block(self, name: str, length: int, turn: int) -> tuple[tuple[int, int], ...]:
        rule, dtype = self._rule, self._rule.dtypes[name]
        is_first, count = name in rule.lists.first_side, -(-length // (rule.table.block or length))
        if not dtype.is_float:
            choices = (42, dtype.max, dtype.min, 1) if is_first else (dtype.max - 26, dtype.min, dtype.max, 0)
            return runs_of([nearest(dtype, choices[turn])] * count)
        far = power_of_two(100 if is_first else -100)
        ends = (dtype.smallest,), (power_of_two(100),)
        values = [(1, 2, 0.5, 4, 1), (1.5, 1, 0.75), (far, 2 * far), (1,), *ends[:: -1 if is_first else 1]][
            turn
        ]
        bits = [nearest(dtype, values[(at + is_first) * (1 + is_first) % len(values)]) for at in range(count)]
        special = [each for each in alphabet(dtype) if dtype.decode(each).kind != "finite"]
        return runs_of(
            [*bits[:-1], *special[:1]] if turn == 3 and special and is_first == count % 2 else bits
        )
