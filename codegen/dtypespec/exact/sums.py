"""The exact evaluator for sums: what one list allows for each of its results."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

from dtypespec.errors import UsageError
from dtypespec.exact.adders import Addition, unit_sum
from dtypespec.exact.allow import Point, fixed_result
from dtypespec.exact.evaluate import Verdict, decide
from dtypespec.exact.spread import Spread, Spreader
from dtypespec.ir.lower import inherited
from dtypespec.ir.rule import Rule, Sum
from dtypespec.ir.sums import unit_factors
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, Allowed, Span, order, union
from dtypespec.numerics.classes import INPUT_CLASSES, classify
from dtypespec.numerics.dtype import ONE, ZERO, Datum, Rational
from dtypespec.numerics.exact import HUGE
from dtypespec.numerics.expression import Name
from dtypespec.numerics.lists import ListValue, aggregates, lone_sum
from dtypespec.numerics.literals import show_number
from dtypespec.numerics.mpfr import MpfrFloats
from dtypespec.numerics.rationals import Undefined, Unsure
from dtypespec.numerics.rounding import NO_VALUE, encode_signed, round_to
from dtypespec.numerics.runs import Key, elements_of, length_of, pattern_of
from dtypespec.spec.model import NOTHING
from dtypespec.spec.outcomes import Fixed, sign_of

Place = tuple[int, ...]  # the bits of each list, and of each input per block


class Judgement(NamedTuple):
    verdict: Verdict
    first: int | None  # what the kernels give
    value: Rational | None
    spread: Spread | None


def default_bits(rule: Rule, name: str) -> int:
    """Of an optional input that is left out."""
    default = rule.op.optional[name]
    assert isinstance(default, Fixed)
    held = fixed_result(default, rule.dtypes[name], sign.negated if (sign := sign_of(default)) else None)
    if held is None or held.first is None:
        raise UsageError(f"{rule.dtypes[name].name} cannot hold the default of {name} in {rule}")
    return held.first


class Lane:
    """The inputs of one result, or of one list of results. Optional inputs at the end may be missing."""

    def __init__(self, rule: Sum, inputs: Key) -> None:
        assert not isinstance(inputs[0], int)
        self.rule, self.length = rule, length_of(inputs[0])
        self._given = dict(zip(rule.op.inputs, inputs, strict=False))
        rule.check_length(self.length)

    @cached_property
    def columns(self) -> dict[str, Sequence[int]]:
        """The bits at each place, for each list and each input per block."""
        rule, found = self.rule, dict[str, Sequence[int]]()
        for name in rule.lists.names:
            given = self._given[name] if name in self._given else default_bits(rule, name)
            if isinstance(given, int):
                found[name] = (given,) * self.length
            elif name in rule.lists.inputs:
                found[name] = elements_of(given)
            else:
                block = rule.table.block or self.length
                found[name] = elements_of(tuple((bits, block) for bits in elements_of(given)))[: self.length]
        return found

    @cached_property
    def _scalars(self) -> tuple[int, ...]:
        given = (self._given.get(name) for name in self.rule.per_result)
        return tuple(
            bits if isinstance(bits, int) else default_bits(self.rule, name)
            for name, bits in zip(self.rule.per_result, given, strict=True)
        )

    def _counts(self, start: int, stop: int) -> Counter[Place]:
        first, *others = (self._given.get(name) for name in self.rule.lists.names)
        if others or stop - start < self.length or not isinstance(first, tuple):
            return Counter(zip(*(column[start:stop] for column in self.columns.values()), strict=True))
        counts = Counter[Place]()  # a long list need not be written out
        for run in first:
            turns, rest = divmod(run[1], len(pattern := pattern_of(run)))
            for at, bits in enumerate(pattern):
                counts[bits,] += turns + (at < rest)
        return +counts

    @cached_property
    def by_unit(self) -> tuple[Datum, list[Addition]] | None:
        rule = self.rule
        if rule.unit is None or not self.length:
            return None
        named, total = unit_factors(rule), lone_sum(rule.formula)
        assert named and total
        lists, scales = ([(rule.dtypes[name], self.columns[name]) for name in own] for own in named)
        starts = (x.name for x in total.args[1:] if isinstance(x, Name))
        addends = [(rule.dtypes[x], bits) for x in starts if isinstance(bits := self._given.get(x), int)]
        return unit_sum(rule.unit, lists, scales, addends[0] if addends else None)

    def judgements(self, places: Sequence[int] = (0,)) -> Iterator[Judgement]:
        """For the results at these places, in rising order. An op that gives one result has only place 0."""
        rule, counts, done = self.rule, Counter[Place](), 0
        if rule.lists.gives != "running":
            total = self.by_unit[0] if self.by_unit else None
            tally = _tally(rule, frozenset(self._counts(0, self.length).items()), self._scalars, total)
        for at in places:
            if rule.lists.gives == "running":
                counts += self._counts(done, done := at + 1)
                tally = _tally(rule, frozenset(counts.items()), self._scalars, None)
            is_each = rule.lists.gives == "each"
            yield tally.judgement(tuple(column[at] for column in self.columns.values()) if is_each else None)

    def judgement(self, at: int = 0) -> Judgement:
        return next(self.judgements([at]))

    def exact_value(self) -> Rational | None:
        """Of an op that gives one result, whatever its unit makes of it."""
        counts = frozenset(self._counts(0, self.length).items())
        return _tally(self.rule, counts, self._scalars, None).judgement(None).value


class _Tally:
    """A list as the rows see it. Its order does not matter, since a kernel may take any."""

    def __init__(
        self, rule: Sum, counts: frozenset[tuple[Place, int]], scalars: tuple[int, ...], total: Datum | None
    ) -> None:
        """`total` is what the rule's unit made of the list."""
        self._rule, self._memo, self._has_total = rule, dict[Place | None, Judgement](), total is not None
        names, dtypes = rule.lists.names, rule.dtypes
        self._scalars = dict(zip(rule.per_result, scalars, strict=True)) | dict(rule.constants)
        self._places: list[tuple[Mapping[str, Rational], int]] = []
        present, self._negative = set[str](), dict.fromkeys(names, False)
        for place, count in sorted(counts):
            data, atoms = zip(*map(classify, map(dtypes.__getitem__, names), place), strict=True)
            present.add(kind := rule.kind_of(atoms))
            if kind not in rule.lists.special and kind not in rule.lists.skips:
                self._places.append(({name: x.value for name, x in zip(names, data, strict=True)}, count))
            for name, datum in zip(names, data, strict=True):
                self._negative[name] ^= datum.negative and count % 2 == 1
        self._known: dict[int, Rational] = {}
        if total is not None and (node := lone_sum(rule.formula)):
            kind = total.kind if total.kind != "finite" else "normal" if total.value else "zero"
            present, self._known = {rule.kind_of_total(kind, total.negative)}, {id(node): total.value}
            self._scalars |= {
                x.name: default_bits(rule, x.name) for x in node.args[1:] if isinstance(x, Name)
            }
        self._present = frozenset(present or [NOTHING])
        self._constants = {
            name: classify(dtypes[name], bits)[0].value for name, bits in self._scalars.items()
        }
        self._length = sum(count for _, count in (counts if self._has_total else self._places))
        self._value = ListValue(MpfrFloats, lambda: self._places, self._length, self._constants, self._known)

    @cached_property
    def _spreader(self) -> Spreader | None:
        rule = self._rule
        if rule.works_in is None or (self._has_total and id(rule.formula) in self._known):
            return None
        flushed = {
            name: rule.dtypes[name].smallest_normal
            for name in rule.op.inputs
            if rule.dtypes[name] in rule.flush_inputs
        }
        flushes = rule.works_in in rule.flush_inputs
        return Spreader(
            rule.works_in, self._places, self._length, self._constants, flushed, flushes, self._known
        )

    def judgement(self, own: Place | None) -> Judgement:
        if own not in self._memo:
            self._memo[own] = self._judged(own)
        return self._memo[own]

    def _judged(self, own: Place | None) -> Judgement:
        rule, cell = self._rule, self._rule.with_terms(self._present)
        if own is None:  # a list stands for the product of its signs
            signs = (Datum.of(-ONE if self._negative[name] else ONE) for name in rule.lists.names)
            own = tuple(
                encode_signed(x, rule.dtypes[name]) or 0
                for x, name in zip(signs, rule.lists.names, strict=True)
            )
        named = dict(zip(rule.lists.names, own, strict=True)) | self._scalars
        classified = {name: classify(rule.dtypes[name], named[name]) for name in rule.table.operands}
        atoms = tuple(atom for _, atom in classified.values())
        operands = {name: datum.value for name, (datum, _) in classified.items() if datum.kind == "finite"}
        value = self._exact(operands) if cell.table.value and len(operands) == len(classified) else None

        def at(number: Rational | None, cell: Rule = cell) -> Verdict:
            if number is None:
                return decide(cell, Point(named, (*atoms, NO_VALUE)))
            fit, rounded = round_to(number, rule.out, rule.rounding)
            return decide(cell, Point(named, (*atoms, fit), number, rounded))

        def preferred(own: Sum) -> int | None:
            found = at(value, own.with_terms(self._present)).allowed
            is_choice = found.open or len(found.values) + len(found.spans) + bool(found.nan) > 1
            parent = inherited(own) if is_choice else None
            bits = (
                preferred(parent)
                if isinstance(parent, Sum) and parent.table.value == own.table.value
                else None
            )
            return bits if bits is not None and found.admits(bits) else found.first

        (allowed, row), first = at(value), preferred(rule)
        if self._has_total and first is not None and len(allowed.values) > 1:  # a unit leaves no choice
            allowed = Allowed(rule.out, (first,))
        if self._has_total and rule.unit and rule.unit.nan and first in allowed.quiet_nans:
            first = rule.unit.nan
        if self._spreader is None or allowed.open:
            return Judgement(Verdict(allowed, row), first, value, None)
        if value is None:
            is_lost = not self._has_total and self._may_meet_its_opposite(allowed)
            return Judgement(Verdict(union([allowed, *[_invalid(rule)] * is_lost]), row), first, None, None)
        ways = rule.formulas[: 1 if self._has_total else None]
        try:
            spread = reduce(Spread.join, (self._spreader.of(way, operands) for way in ways))
        except Undefined:
            return Judgement(Verdict(Allowed(rule.out, open="unspecified"), row), first, value, None)
        low, high = spread.low, spread.high
        if rule.flush_result:
            least = rule.out.smallest_normal
            low, high = ZERO if 0 < low < least else low, ZERO if -least < high < 0 else high
        if low == high and not (spread.infinities or spread.nan):
            return Judgement(Verdict(allowed, row), first, value, spread)
        inside = [x for x in (ZERO, rule.out.max, rule.out.min) if low < x < high]
        if rule.flush_result and low < 0 <= high + rule.out.smallest_normal:
            inside.append(-1 / HUGE)  # a flush keeps the sign
        choices = [_hull([allowed, *(at(x).allowed for x in (low, high, *inside))])]
        choices += [at(sign * HUGE).allowed for sign in sorted(spread.infinities)] + [
            _invalid(rule)
        ] * spread.nan
        return Judgement(Verdict(union(choices), row), first, value, spread)

    def _exact(self, operands: Mapping[str, Rational]) -> Rational | None:
        try:
            return self._value.settled(self._rule.formula, operands, wraps=not self._rule.out.is_float)
        except Undefined:
            return None
        except Unsure:
            rule, places = self._rule, self._places[:4]
            lists = (
                f"{x} = [{', '.join(show_number(own[x]) for own, _ in places)}]" for x in rule.lists.inputs
            )
            raise UsageError(
                f"{rule.table.at}: cannot round the value of {rule} for lists with {' and '.join(lists)}: "
                "it lies on a rounding boundary or the edge of a domain. Write the formula another way."
            ) from None

    def _may_meet_its_opposite(self, allowed: Allowed) -> bool:
        """Whether the finite terms can give what turns an infinite result into NaN."""
        rule, out = self._rule, self._rule.out
        infinite = [out.decode(x) for x in allowed.values if classify(out, x)[1] & INPUT_CLASSES["inf"]]
        node, *others = aggregates(rule.formula)
        if not (infinite and self._places and self._spreader) or others:
            return False
        try:
            spread = self._spreader.of(node, {})
        except Undefined:
            return True
        opposite = 1 if infinite[0].negative else -1
        return spread.may_vanish if node.primitive == "product" else opposite in spread.infinities


_tally = lru_cache(maxsize=1 << 12)(_Tally)


def _invalid(rule: Rule) -> Allowed:
    """A NaN on the way. A result that cannot hold one may be anything."""
    return Allowed(rule.out, nan="any") if rule.out.has_nan else Allowed(rule.out, open="unspecified")


def _hull(choices: Sequence[Allowed]) -> Allowed:
    """Every finite value between those of the choices, around the first one's."""
    total = union(choices)
    out, ends = (
        total.dtype,
        [end for span in total.spans for end in span.ends(total.dtype, DEFAULT_TOLERANCE)],
    )
    others = tuple(bits for bits in total.values if out.decode(bits).kind != "finite")
    finite = [bits for bits in (*total.values, *ends) if bits not in others]
    if total.open or len(set(finite)) < 2:
        return total
    low, high = (choose(finite, key=lambda bits: order(out, bits)) for choose in (min, max))
    best = choices[0].first if choices[0].first in finite or choices[0].spans else finite[0]
    return total._replace(values=others, spans=(Span(best or 0, low, high),))
