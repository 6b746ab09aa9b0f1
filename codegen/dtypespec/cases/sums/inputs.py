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
from dtypespec.numerics.runs import Key, length_of, runs_of

# A compiler builds a kernel for each length, so most cases share these few.
SHORT, MIDDLE = (2, 4, 19), (64, 259)
# Past where a count or a sum gives out in bfloat16 (256), float16 (2048, 65504) and 16-bit integers.
PAST_NARROW = (4096, 5000, 70001)
SWEPT = (*range(5, 301), *(size + step for size in (384, 512, 1000, 1024, 2048) for step in (-1, 0, 1)))
UNIT_LENGTHS = (1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 24, 31, 32, 33, 48, 64, 65, 96, 128, 129, 200, 256, 400)
UNIT_LONG = (512, 777, 1024, 2048, 4128)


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
        length, near = PAST_NARROW[1], self._writer.near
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
            return self.for_unit(UNIT_LENGTHS, 24) + self.specials()
        drafts = [draft for length in (*SHORT, *MIDDLE) for draft in self._rich(length)]
        return list(dict.fromkeys([*self.short(), *self._keys(drafts), *self._with_optional()]))

    def lengths(self) -> list[Key]:
        if self._rule.unit:
            return []
        source = self._exact if self._is_linear else self._shaped
        block = self._rule.table.block
        swept = range(block, 33 * block, block) if block else SWEPT
        return self._keys(draft for length in swept for draft in source.at_any_length(length))

    def long(self) -> list[Key]:
        if self._rule.unit:
            return self.for_unit(UNIT_LONG, 4)
        keys = self._keys(draft for length in PAST_NARROW for draft in self._long(length))
        return keys + [key for key in self._with_optional((PAST_NARROW[1],)) if list_length(key) > MIDDLE[-1]]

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
                yield from shaped.outliers(length, [length - 1])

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
        return keys

    def _keys(self, drafts: Iterable[Draft]) -> list[Key]:
        """With each input per block at its default, and the lists made up to whole blocks."""
        rule, block, found = self._rule, self._rule.table.block, dict[Key, None]()
        known = rule.unit.lengths if rule.unit else None
        for draft in drafts:
            length = sum(count for _, count in draft)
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
        rule, exact, count = self._rule, self._exact, len(self._rule.lists.inputs)
        sources = [exact.at_any_length, *[exact.ranges] * (not rule.inputs[0].is_float)]
        plain = self._keys(draft for length in lengths for source in sources for draft in source(length))
        for key, turn in product(plain, range(4 * bool(rule.lists.per_block))):
            yield (
                *key[:count],
                *(self._per_block(name, list_length(key), turn) for name in rule.lists.per_block),
            )
        if not rule.per_result:
            return
        few = [listed([]), *(listed(places[:1]) for places in self._special.by_kind.values())]
        for at, name in enumerate(rule.per_result):
            dtype, others = rule.dtypes[name], [self._default(other) for other in rule.per_result]
            top = power_of_two(precision(dtype))
            pairs = [*product(self._keys(few), alphabet(dtype))]
            pairs += product(plain, [nearest(dtype, 3), nearest(dtype, 1 + 2 / top)])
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
        values = [(1, 2, 0.5, 4, 1), (1.5, 1, 0.75), (far, 2 * far), (1,)][turn]
        bits = [nearest(dtype, values[(at + is_first) * (1 + is_first) % len(values)]) for at in range(count)]
        special = [each for each in alphabet(dtype) if dtype.decode(each).kind != "finite"]
        return runs_of(
            [*bits[:-1], *special[:1]] if turn == 3 and special and is_first == count % 2 else bits
        )
