"""Lists of elements for a reduction."""

from collections.abc import Iterator
from itertools import combinations, permutations

from dtypespec.analysis.solve import Inputs, replaced
from dtypespec.cases import landmarks
from dtypespec.cases.arrangements import LONG, PAST_FLOAT32, odd_places
from dtypespec.cases.effort import Effort
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import DType, power_of_two
from dtypespec.numerics.runs import Repeats
from dtypespec.spec.outcomes import Folded, alternatives

# Lengths at which the odd element takes every place. They straddle vectors of 4, 8, 16 and 32 lanes.
_SHORT = {Effort.BRIEF: (2, 3), Effort.USUAL: (2, 3, 4, 9), Effort.RICH: (2, 3, 4, 5, 8, 9, 19, 35)}
# Past an unrolled loop of the widest vectors, it takes the first, a middle and the last place.
_LONG = {Effort.BRIEF: 19, Effort.USUAL: 67, Effort.RICH: 259}
_WRAPS = (1 << 8, 1 << 16)  # a narrow count of so many is zero


def reduction_inputs(dtype: DType, effort: Effort) -> Iterator[Inputs]:
    yield ()
    yield from ((bits,) for bits in landmarks.essentials(dtype))
    ends = (dtype.unrank(dtype.ranks[0]), dtype.unrank(dtype.ranks[-1]))
    specials = landmarks.specials(dtype)
    for bits in (*specials, *ends):
        yield (bits,) * 3
    filler = landmarks.plain(dtype)
    odd_ones = [bits for bits in (*landmarks.quiet_nan(dtype), *ends) if bits != filler]
    for odd in odd_ones:
        yield from _in_every_place(odd, filler, _SHORT[effort])
        length = _LONG[effort]
        yield from (replaced((filler,) * length, at, odd) for at in (0, length // 2, length - 1))
        # Tied winners, side by side and in different lanes.
        for length, places in ((3, (0, 1, 2)), (19, (1, 8, 18)))[: 1 + (effort > Effort.BRIEF)]:
            for pair in combinations(places, 2):
                yield tuple(odd if at in pair else filler for at in range(length))
    yield from permutations(specials if effort > Effort.BRIEF else specials[:2], 2)
    if effort > Effort.BRIEF:
        # Neighbours, which a narrower dtype or a flush would take for equal.
        for rank in (dtype.ranks[0], 0, dtype.ranks[-1] - 1):
            yield from permutations((dtype.unrank(rank), dtype.unrank(rank + 1)))
        yield from (pair for nan in landmarks.nans(dtype)[1::3] for pair in permutations((nan, filler)))
    if effort is Effort.RICH:
        for odd in landmarks.infinities(dtype):
            yield from _in_every_place(odd, filler, (3, 9))
            yield (odd,) * 35
        for nan in landmarks.quiet_nan(dtype):
            yield from _in_every_place(filler, nan, (3, 4, 5, 9))
        for odd, other in permutations(specials[:2]):
            yield from _in_every_place(odd, other, (3, 9))


def tests_truth(rule: Rule) -> bool:
    """Whether its rows give constants, as those of `any` do. A kernel may then count, or add."""
    return not any(isinstance(each, Folded) for row, _ in rule.rows for each in alternatives(row.then))


def truth_inputs(dtype: DType, effort: Effort) -> Iterator[Inputs]:
    """Zeros beside other values, and values whose sum or product is zero."""
    plain, tiny = landmarks.plain(dtype), dtype.bits_of(dtype.smallest)
    for zero in landmarks.held(dtype, [0]):
        for odd, filler in ((zero, plain), (plain, zero), (tiny, zero)):
            yield from _in_every_place(odd, filler, _SHORT[effort])
    yield from ((bits,) * _WRAPS[0] for bits in landmarks.held(dtype, [0, 1]))
    yield landmarks.held(dtype, [1, -1])
    yield from ((bits,) * 4 for bits in (tiny, *landmarks.held(dtype, [power_of_two(dtype.bits - 2)])))


def stretched_inputs(rule: Rule, length: int, every_place: bool = False) -> list[Repeats]:
    """Lists of one length in which one element decides, or two tie."""
    (dtype,), places = rule.inputs, odd_places(length)
    filler = landmarks.plain(dtype)
    odd_ones = [*landmarks.limits(dtype), *landmarks.quiet_nan(dtype)]
    choices: list[tuple[int, ...]] = [(at,) for at in (range(length) if every_place else places)]
    choices.append(tuple(places[1::2]))
    if length >= PAST_FLOAT32:  # one list must serve for a maximum and a minimum
        low, high = odd_ones[:2]
        return [((filler, length - 6), (low, 1), (filler, 1), (high, 1), (filler, 3))]
    if length > LONG[1]:  # each case is dear
        choices = [(at,) for at in places[1:3]]

    def runs(odd: int, chosen: tuple[int, ...], filler: int = filler) -> Repeats:
        found, start = [], 0
        for at in chosen:
            found += [(filler, at - start), (odd, 1)]
            start = at + 1
        return tuple(run for run in (*found, (filler, length - start)) if run[1])

    found = [runs(odd, chosen) for odd in odd_ones if odd != filler for chosen in choices]
    if tests_truth(rule) and dtype.has_zero:
        pairs = list(permutations((dtype.bits_of(0), filler)))
        found = [runs(odd, chosen, other) for odd, other in pairs for chosen in choices]
        found += (((odd, n), (other, length - n)) for odd, other in pairs for n in _WRAPS if n < length)
    return list(dict.fromkeys(found))


def _in_every_place(odd: int, filler: int, lengths: tuple[int, ...]) -> Iterator[Inputs]:
    return (replaced((filler,) * length, at, odd) for length in lengths for at in range(length))
