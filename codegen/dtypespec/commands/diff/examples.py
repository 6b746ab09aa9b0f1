"""Proposes inputs inside a cell. The evaluator has the last word on each."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, product

from dtypespec.analysis.solve import Inputs
from dtypespec.analysis.witness import diagonal
from dtypespec.commands.diff.paths import Choice
from dtypespec.commands.diff.terms import Exact, Facts, InputTerm, Term, rounded_parts
from dtypespec.commands.diff.values import Values, intricacy, samples
from dtypespec.exact.evaluate import preferred
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.classes import FINITE, bits_around
from dtypespec.numerics.dtype import ONE, Datum, DType, Rational, power_of_two
from dtypespec.numerics.exact import HUGE, TINY
from dtypespec.numerics.rounding import nearest_bits, round_to_multiple, spacing

_PLAIN, _COMBINED, _RANDOM, _AIMED = 6, 80, 40, 4
_AWKWARD = (ONE * 7 / 10, ONE * 3, ONE * 11 / 100)


def plainness(dtypes: Sequence[DType], inputs: Inputs) -> int:
    """Lowest for the inputs that a person finds easiest to read."""
    return sum(map(intricacy, dtypes, inputs)) + len(inputs)


def plain_inputs(inputs: Sequence[Values]) -> Iterator[Inputs]:
    return islice(diagonal([samples(values) for values in inputs]), _PLAIN)


def by_aiming(facts: Facts, choices: Sequence[Choice]) -> Iterator[Inputs]:
    """Inputs beside the ties of each rounding, then others, then some that solve for the cell's `value`."""
    inputs = facts.inputs()
    terms = (*facts.sets, *(choice for choice in choices if not isinstance(choice, Allowed)))
    grids = list(dict.fromkeys(part.dtype for term in terms for part in rounded_parts(term)))
    pools = [(*_near_ties(values, tuple(grids)), *samples(values)) for values in inputs]
    if len(inputs) == 1:
        yield from product(*pools)
    else:
        yield from islice(diagonal([samples(values) for values in inputs]), _PLAIN, _COMBINED)
    seeded = random.Random(0)
    pools = [(*pool, *_pool(values)) for pool, values in zip(pools, inputs, strict=True)]
    if not all(pools):
        return
    for exact in facts.ranges:
        yield from _solutions(facts, exact, grids, pools, seeded)
    for _ in range(_RANDOM * len(inputs)):
        yield tuple(seeded.choice(pool[-_RANDOM:] if seeded.random() < 0.7 else pool) for pool in pools)


def _ties(grid: DType, near: Rational) -> list[Rational]:
    step = spacing(abs(near) or grid.smallest, grid)
    start = round_to_multiple(near, step, "down")
    return [start + step * halves / 2 for halves in (1, 3, -1, -3)]


@lru_cache(maxsize=1 << 12)
def _near_ties(values: Values, grids: tuple[DType, ...]) -> tuple[int, ...]:
    dtype = values.dtype
    marks = [dtype.decode(bits).value for bits in samples(values)[:2]] + [values.low, values.high]
    marks += [sign * power_of_two(grid.mantissa_bits + 2) for grid in grids for sign in (ONE, -ONE)]
    ties = [tie for mark in marks for grid in grids for tie in _ties(grid, mark)]
    return tuple(filter(values.holds, dict.fromkeys(b for tie in ties for b in bits_around(tie, dtype))))


def _scattered(values: Values, seeded: random.Random) -> list[int]:
    """Half from anywhere in the range, and half from around its plainest value."""
    dtype = values.dtype
    if not values.mask & FINITE:
        return []
    first, last = (dtype.rank(dtype.bits_of(end)) for end in (values.low, values.high))
    plain = next((dtype.rank(b) for b in samples(values) if dtype.decode(b).value), first)
    reach = 4 << dtype.mantissa_bits if dtype.is_float else 100
    spans = [(first, last), (max(first, plain - reach), min(last, plain + reach))] * (_RANDOM // 2)
    return list(filter(values.holds, (dtype.unrank(seeded.randint(*span)) for span in spans)))


def _solutions(
    facts: Facts, exact: Exact, grids: Sequence[DType], pools: Sequence[Sequence[int]], seeded: random.Random
) -> Iterator[Inputs]:
    """Hold all inputs but one, and bisect that one to an end of the value's range, or to a tie."""
    inputs, (low, high) = facts.inputs(), facts.ranges[exact]
    inner = min(max(ONE, low), high)
    targets = [low, high, *(tie for grid in grids for tie in _ties(grid, inner)[:3] if low <= tie <= high)]
    for attempt, (index, values) in product(range(_AIMED), enumerate(inputs)):
        if not values.mask & FINITE or (attempt and len(inputs) == 1):
            continue
        start = [samples(one) for one in inputs]
        held = [
            own[-attempt] if attempt < 2 and own else seeded.choice(pool)
            for own, pool in zip(start, pools, strict=True)
        ]
        dtype = values.dtype

        def at(rank: int, held: list[int] = held, index: int = index, dtype: DType = dtype) -> Inputs:
            return (*held[:index], dtype.unrank(rank), *held[index + 1 :])

        def value(rank: int, at: Callable[[int], Inputs] = at) -> Rational | None:
            points: dict[Term, Values] = {
                InputTerm(n): Values.just(one.dtype, bits)
                for n, (one, bits) in enumerate(zip(inputs, at(rank), strict=True))
            }
            found = Facts(points, {}, {}).enclosure(exact)
            return found and found[0]

        ends = [dtype.rank(dtype.bits_of(end)) for end in (values.low, values.high)]
        for target in targets:
            yield from map(at, _bisect(value, ends[0], ends[1], target))


def _bisect(value: Callable[[int], Rational | None], low: int, high: int, target: Rational) -> list[int]:
    start, end = value(low), value(high)
    if start is None or end is None or (start >= target) == (end >= target):
        return []
    first, last = low, high
    while high - low > 1:
        middle = (low + high) // 2
        is_same_side = ((value(middle) or 0) >= target) == (start >= target)
        low, high = (middle, high) if is_same_side else (low, middle)
    return list(range(max(first, low - 1), min(last, high + 1) + 1))


def from_step(
    inputs: Sequence[Values], given: Sequence[Values], wanted: Callable[[], Iterator[Inputs]]
) -> Iterator[Inputs]:
    """Put what a step should be given into the op's own inputs, beside values that tend to change nothing."""
    neutral = [converted(values, map(Datum.of, (1, 0, values.high))) for values in inputs]
    seen = set()
    for found in islice(wanted(), _PLAIN):
        data = [values.dtype.decode(bits) for values, bits in zip(given, found, strict=True)]
        pools = [
            [*converted(values, data[at:] + data[:at]), *plain] or samples(values)
            for at, (values, plain) in enumerate(zip(inputs, neutral, strict=True))
        ]
        alone = (
            (*(own[0] for own in neutral[:at]), bits, *(own[0] for own in neutral[at + 1 :]))
            for at in range(len(inputs) * all(neutral))
            for bits in pools[at][: len(data)]
        )
        for one in chain(alone, islice(diagonal(pools), _COMBINED // 2)) if all(pools) else ():
            if one not in seen:
                seen.add(one)
                yield one


def at_random(inputs: Sequence[Values]) -> Iterator[Inputs]:
    pools = [_pool(values) for values in inputs]
    seeded = random.Random(0)
    while all(pools):
        yield tuple(map(seeded.choice, pools))


@lru_cache(maxsize=1 << 10)
def _pool(values: Values) -> Sequence[int]:
    return _scattered(values, random.Random(0)) or samples(values)


def at_edges(rule: Rule, inputs: Sequence[Values]) -> Iterator[Inputs]:
    """Inputs at which the result just changes. Only there can a small difference in an early step show."""
    for number, index in product(_AWKWARD, reversed(range(min(len(inputs), 2)))):
        held = [converted(values, [Datum.of(number)]) or samples(values) for values in inputs]
        if all(held):
            yield from _edge(rule, tuple(own[0] for own in held), index, inputs[index].between(TINY, HUGE))


@lru_cache(maxsize=64)
def _edge(rule: Rule, held: Inputs, index: int, values: Values) -> list[Inputs]:
    dtype = values.dtype

    def at(rank: int) -> Inputs:
        return (*held[:index], dtype.unrank(rank), *held[index + 1 :])

    if not values.mask & FINITE:
        return []
    low, high = (dtype.rank(dtype.bits_of(end)) for end in (values.low, values.high))
    start = min(max(dtype.rank(held[index]), low), high)
    first = preferred(rule, at(start))
    ranks = _bisect(lambda rank: ONE * (preferred(rule, at(rank)) != first), start, high, ONE)
    return list(map(at, ranks))


def converted(values: Values, data: Iterable[Datum]) -> list[int]:
    """The nearest bits to each datum, as far as they are among the values."""
    found = (_nearest(values.dtype, datum) for datum in data)
    return [bits for bits in dict.fromkeys(found) if bits is not None and values.holds(bits)]


@lru_cache(maxsize=1 << 12)
def _nearest(dtype: DType, datum: Datum) -> int | None:
    return nearest_bits(datum.value, dtype) if datum.value else dtype.encode(datum)
