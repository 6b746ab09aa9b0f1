"""What a table allows when an operand is any of a range of values, as after a step with a wide bound.

The answer holds every result that some value of the range allows, and the values between those.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import ceil, floor
from typing import NamedTuple, TypeAlias

from gmpy2 import mpq

from dtypespec.exact.allow import NotHeld, Point, allowed_by, first_match
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, Allowed, Span, order, union
from dtypespec.numerics.classes import classify, special_bits
from dtypespec.numerics.dtype import ONE, ZERO, DType, Rational
from dtypespec.numerics.exact import TINY, enclose, exact_value
from dtypespec.numerics.intervals import Interval
from dtypespec.numerics.rationals import Undefined
from dtypespec.numerics.rounding import EXACT, INEXACT, NO_VALUE, nearest_bits, round_to, spacing
from dtypespec.spec.model import VALUE, Row
from dtypespec.spec.outcomes import Outcome, Rounded, alternatives

MAX_SPAN = 64  # a later step takes the values of a narrower span one by one


class Range(NamedTuple):
    """Nonzero values of one sign, by the bits of the least and the greatest."""

    low: int
    high: int


Value: TypeAlias = int | Range


def ends(value: Value) -> tuple[int, int]:
    return value if isinstance(value, Range) else (value, value)


def _between(dtype: DType, low: int, high: int) -> Value:
    return Range(dtype.unrank(low), dtype.unrank(high)) if low < high else dtype.unrank(low)


def passed_on(allowed: Allowed) -> list[Value]:
    """All that a step allows, for the next to take. The likeliest comes first."""
    dtype, found = allowed.dtype, list[Value](allowed.values)
    for span in allowed.spans:
        low, high = span.ends(dtype, DEFAULT_TOLERANCE)
        ranks = range(dtype.rank(low), dtype.rank(high) + 1)
        found.append(span.best)
        if span.low is not None and ranks[-1] - ranks[0] <= MAX_SPAN:
            found += [low, high, *map(dtype.unrank, ranks[1:-1])]
        else:
            sides = (ranks[0], min(ranks[-1], -1)), (max(ranks[0], int(dtype.has_zero)), ranks[-1])
            found += [_between(dtype, *side) for side in sides if side[0] <= side[1]]
        zeros = [bits for bits in special_bits(dtype)[:2] if dtype.decode(bits).kind == "finite"]
        found += [x for x in zeros if order(dtype, low) <= order(dtype, x) <= order(dtype, high)]
    return list(dict.fromkeys([*found, *allowed.quiet_nans]))


def pieces(rule: Rule, name: str, value: Value) -> Iterator[Value]:
    """Cuts a range wherever its class changes, other than from odd to even or to a fraction."""
    if not isinstance(value, Range):
        yield value
        return
    dtype, own = rule.dtypes[name], [one for one in rule.thresholds if one.name == name]

    def kind(rank: int) -> object:
        datum = dtype.decode(dtype.unrank(rank))
        size = abs(datum.value)
        edges = size < dtype.smallest_normal, size < 1, size <= 1, not dtype.is_float and size < dtype.bits
        return edges, [one.classify(datum) for one in own]

    ranks = range(dtype.rank(value.low), dtype.rank(value.high) + 1)
    while ranks:
        first = kind(ranks[0])
        if first == kind(ranks[-1]):
            yield _between(dtype, ranks[0], ranks[-1])
            return
        count = bisect_left(ranks, True, key=lambda rank: kind(rank) != first)
        yield _between(dtype, ranks[0], ranks[count - 1])
        ranks = ranks[count:]


def _atoms(dtype: DType, value: Value) -> set[int]:
    """Each atom of a piece has a member at one of its ends, or among its first whole numbers."""
    if not isinstance(value, Range):
        return {classify(dtype, value)[1]}
    low, high = map(dtype.rank, value)
    least, most = (dtype.decode(bits).value for bits in value)
    whole = (ceil(least), ceil(least) + 1, floor(most) - 1, floor(most))
    inside = [nearest_bits(mpq(each), dtype) for each in whole if least < each < most]
    return {classify(dtype, x)[1] for x in (*inside, *map(dtype.unrank, (low, low + 1, high - 1, high)))}


def decide_over(rule: Rule, named: Mapping[str, Value]) -> Iterator[tuple[Allowed, Row]]:
    """Each range must be one of `pieces`."""
    corners = [{name: ends(value)[side] for name, value in named.items()} for side in (0, 1)]
    try:
        stops = _stops(rule, corners)
    except Undefined:
        if not any(_has_value(rule, corner) for corner in corners):
            stops = [None]
        else:
            yield from (each for half in _halves(rule, named) for each in decide_over(rule, half))
            return
    dtypes = rule.dtypes
    axes = [_atoms(dtypes[name], named[name]) for name in rule.table.operands]
    tested = (one for one in rule.thresholds if one.name != VALUE)
    axes += [{one.classify(dtypes[one.name].decode(corners[0][one.name]))} for one in tested]
    found: dict[tuple[Row, Outcome, bool], list[Allowed]] = {}
    for value, atoms in product(stops, product(*axes)):
        for cell, rounded in _cells(rule, atoms, value):
            if (index := first_match(rule, cell)) is None:
                continue  # no input lies there, or the proof would have asked for a row
            row = rule.rows[index].row
            for outcome, corner in product(alternatives(row.then), corners):
                try:
                    allowed = allowed_by(outcome, rule, Point(corner, cell, value, rounded))
                except NotHeld:
                    continue
                found.setdefault((row, outcome, (value or 0) < 0), []).append(allowed)
    for (row, outcome, _), choices in found.items():
        yield _hull(union(dict.fromkeys(choices)), outcome == Rounded("wrapped") and len(stops) > 1), row


def _numbers(rule: Rule, named: Mapping[str, int]) -> dict[str, Rational] | None:
    data = {name: rule.dtypes[name].decode(named[name]) for name in rule.value.operands} if rule.value else {}
    if not rule.value or any(datum.kind != "finite" for datum in data.values()):
        return None
    return {name: datum.value for name, datum in data.items()}


def _has_value(rule: Rule, named: Mapping[str, int]) -> bool:
    return rule.value is not None and exact_value(rule.value, _numbers(rule, named) or {}) is not None


def _halves(rule: Rule, named: Mapping[str, Value]) -> Iterator[Mapping[str, Value]]:
    """To close in on a pole, or on the edge of a domain."""
    name = next(name for name in rule.value.operands if isinstance(named[name], Range)) if rule.value else ""
    dtype = rule.dtypes[name]
    low, high = map(dtype.rank, ends(named[name]))
    middle = (low + high) // 2
    return ({**named, name: _between(dtype, *half)} for half in ((low, middle), (middle + 1, high)))


def _stops(rule: Rule, corners: list[dict[str, int]]) -> list[Rational | None]:
    """The least and greatest `value`, and those on each side of where its class changes."""
    lows, highs = (_numbers(rule, corner) for corner in corners)
    if not rule.value or lows is None or highs is None:
        return [None]
    if lows == highs:
        return [exact_value(rule.value, lows)]
    is_whole = {name: rule.dtypes[name].is_whole for name in lows}
    spans = {
        name: Interval(low, highs[name], is_whole[name]) if low != highs[name] else Interval.point(low)
        for name, low in lows.items()
    }
    low, high, _ = enclose(rule.value.to_compute, spans)
    out, cuts = rule.out, rule.band_axes[VALUE][1].cuts if VALUE in rule.band_axes else ()
    step = spacing(out.max, out)
    sizes = ZERO, out.smallest, out.smallest_normal, *(out.max + step * k / 2 for k in range(3))
    edges = {*sizes, *(-size for size in sizes), out.min, out.min - ONE, *(cut.rational for cut in cuts)}
    near = (edge + side for edge in edges if low <= edge <= high for side in (-TINY, ZERO, TINY))
    return list(dict.fromkeys([low, high, *(each for each in near if low < each < high)]))


def _cells(
    rule: Rule, atoms: tuple[int, ...], value: Rational | None
) -> Iterator[tuple[tuple[int, ...], Rational]]:
    """With the rounded value. Beside an exact value lie inexact ones, and the other way round."""
    cuts = rule.band_axes[VALUE][1].cuts if VALUE in rule.band_axes else ()
    if value is None:
        yield (*atoms, *[1] * bool(cuts), NO_VALUE), ZERO
        return
    band = [1 << sum(cut.is_passed_by(value) for cut in cuts)] * bool(cuts)
    modes = ("down", "up") if rule.table.random else (rule.rounding,)
    for fit, rounded in (round_to(value, rule.out, mode, flush=rule.flush_result) for mode in modes):
        twin = fit << 1 if fit & EXACT else fit >> 1 if fit & INEXACT else fit
        yield from (((*atoms, *band, each), rounded) for each in {fit, twin})


def _finite_spans(allowed: Allowed) -> tuple[list[Span], Allowed]:
    """Its finite results as spans with ends, and the rest of it."""
    dtype = allowed.dtype
    finite = [bits for bits in allowed.values if dtype.decode(bits).kind == "finite"]
    spans = [Span(bits, bits, bits) for bits in finite]
    spans += [Span(span.best, *span.ends(dtype, DEFAULT_TOLERANCE)) for span in allowed.spans]
    return spans, allowed._replace(values=tuple(x for x in allowed.values if x not in finite), spans=())


def _joined(dtype: DType, spans: Iterable[Span], best: int | None = None) -> Span:
    """`best` moves to the nearer end if it is outside."""
    points = sorted({x for span in spans for x in span if x is not None}, key=lambda x: order(dtype, x))
    ordered = sorted(
        [points[0], points[0] if best is None else best, points[-1]], key=lambda x: order(dtype, x)
    )
    return Span(ordered[1], points[0], points[-1])


def _hull(allowed: Allowed, wraps: bool) -> Allowed:
    dtype, (spans, rest) = allowed.dtype, _finite_spans(allowed)
    if wraps:
        spans.append(Span(0, dtype.bits_of(dtype.min), dtype.bits_of(dtype.max)))
    return rest._replace(spans=(_joined(dtype, spans),)) if spans else allowed


def merged(allowed: Allowed, best: int | None) -> Allowed:
    """The same results in the fewest spans, with the one that holds `best` first."""
    dtype, (spans, rest) = allowed.dtype, _finite_spans(allowed)
    groups: list[list[Span]] = []
    reach = 0
    for span in sorted(spans, key=lambda span: order(dtype, span.ends(dtype, 0)[0])):
        low, high = (order(dtype, end) for end in span.ends(dtype, 0))
        if not groups or low > reach + 1:
            groups.append([])
            reach = high
        groups[-1].append(span)
        reach = max(reach, high)
    centre = best if best is not None and dtype.decode(best).kind == "finite" else None
    joined = sorted((_joined(dtype, group, centre) for group in groups), key=lambda span: span.best != best)
    points = tuple(span.best for span in joined if span.low == span.high)
    values = sorted(rest.values + points, key=lambda bits: bits != best)
    return rest._replace(values=tuple(values), spans=tuple(span for span in joined if span.low != span.high))
