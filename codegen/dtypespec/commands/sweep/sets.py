"""`exact.evaluate` for whole arrays: the row that decides each input, and the results that it allows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from dtypespec.arrays import number as n
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.rows import Rows
from dtypespec.arrays.then import reach_of
from dtypespec.arrays.value import Value
from dtypespec.commands.sweep import columns
from dtypespec.commands.sweep.columns import ZERO_PLACE, Array, Mask, operand, place
from dtypespec.errors import UsageError
from dtypespec.exact.allow import fixed_result
from dtypespec.exact.ranges import MAX_SPAN
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.numerics.dtype import Datum, DType, Rational
from dtypespec.runtimes.base import Bits, bits_type
from dtypespec.spec.model import VALUE, Row
from dtypespec.spec.outcomes import (
    Fixed,
    Nan,
    NoResult,
    Outcome,
    Rounded,
    SameAs,
    Sign,
    Within,
    alternatives,
    describe,
    sign_of,
)

UNSPECIFIED, UNDEFINED = 1, 2
_NAN_SIGNS = {"+": 1, "-": 2, "any": 3}
_MARGIN = 2.0**-44  # far more than the relative error of an estimate of an irrational value


class Layer(NamedTuple):
    """One more allowed result, or span of results, for each of some elements."""

    where: Mask
    columns: tuple[Array, ...]


@dataclass(eq=False)
class Sets:
    """An `Allowed` for each element."""

    dtype: DType
    rows: list[Row]  # shared by all the sets of one evaluator
    size: int
    values: list[Layer] = field(default_factory=list)  # bits
    spans: list[Layer] = field(default_factory=list)  # the best bits, both ends' places, whether it is stated

    def __post_init__(self) -> None:
        self.row = np.full(self.size, -1, np.intp)
        self.open, self.nan = np.zeros(self.size, np.uint8), np.zeros(self.size, np.uint8)
        self.refusal, self.doubt = np.zeros(self.size, np.bool_), np.zeros(self.size, np.bool_)

    def add(self, layers: list[Layer], at: Array, *given: Array) -> None:
        """Each column has an entry for each of `at`. An element's choices keep their order."""
        if not len(at):
            return
        free = len(layers)
        while free and not layers[free - 1].where[at].any():
            free -= 1
        if free == len(layers):
            layers.append(
                Layer(np.zeros(self.size, bool), tuple(np.zeros(self.size, c.dtype) for c in given))
            )
        layers[free].where[at] = True
        for column, part in zip(layers[free].columns, given, strict=True):
            column[at] = part

    def lead(self, at: Array, row: Array, opened: Array) -> None:
        """The row to report is that of the first way that is as open as any."""
        self.row[at] = np.where((self.row[at] < 0) | (opened > self.open[at]), row, self.row[at])
        self.open[at] = np.maximum(self.open[at], opened)

    def include(self, at: Array, other: "Sets") -> None:
        self.lead(at, other.row, other.open)
        self.nan[at] |= other.nan
        self.refusal[at] |= other.refusal
        self.doubt[at] |= other.doubt
        for mine, theirs in ((self.values, other.values), (self.spans, other.spans)):
            for where, given in theirs:
                self.add(mine, at[where], *(column[where] for column in given))

    def names(self, got: Bits) -> Mask:
        """Whether a result is one that the row names: a value, a NaN, or the middle of a span."""
        x = operand(self.dtype, got)
        named: Mask = x.nan & columns.is_valid(self.dtype, got) & (self.nan >> x.sign_set & 1 == 1)
        for where, (bits, *_) in (*self.values, *self.spans):
            named |= where & (bits == got)
        return named

    def spans_hold(self, got: Bits) -> Mask:
        held = np.zeros(self.size, np.bool_)
        if self.spans:
            places = place(self.dtype, got)
            for where, (_, low, high, _) in self.spans:
                held |= where & (low <= places) & (places <= high)
            held &= columns.is_valid(self.dtype, got) & ~operand(self.dtype, got).nan
        return held

    def errors(self, got: Bits, at: Array) -> Array:
        """For some elements, the ULPs to the nearest finite value that is named, or 0 if there is none."""
        dtype, got, none = self.dtype, got[at], np.iinfo(np.uint64).max
        least, places = np.full(len(at), none, np.uint64), place(dtype, got)
        comparable = np.zeros(len(at), np.bool_)
        for where, (bits, *_) in (*self.values, *self.spans):
            usable = where[at] & operand(dtype, bits[at]).finite
            np.minimum(least, columns.ulps(dtype, places, place(dtype, bits[at])), out=least, where=usable)
            comparable |= usable
        return np.where(comparable & operand(dtype, got).finite & columns.is_valid(dtype, got), least, 0)

    def results(self, among: Mask) -> Iterator[tuple[Array, Bits]]:
        """What is allowed, for a later step to take. A wide span gives just the values near its middle."""
        for where, (bits,) in self.values:
            yield (at := np.flatnonzero(where & among)), bits[at]
        for where, (best, low, high, stated) in self.spans:
            yield (at := np.flatnonzero(where & among)), best[at]
            if not (is_narrow := stated & (columns.ulps(self.dtype, low, high) <= MAX_SPAN))[at].all():
                near = _span(self.dtype, best, DEFAULT_TOLERANCE)
                low = np.where(is_narrow, low, np.maximum(low, near[0]))
                high = np.where(is_narrow, high, np.minimum(high, near[1]))
            for step in range(int((high[at] - low[at]).max(initial=0)) + 1):
                at = at[high[at] - low[at] >= step]
                yield at, columns.unplace(self.dtype, low[at] + step)
        for sign in "+-":
            at = np.flatnonzero(among & (self.nan & _NAN_SIGNS[sign] != 0))
            nan = self.dtype.encode(Datum("qnan", sign == "-")) or 0
            yield at, np.full(len(at), nan, bits_type(self.dtype))


class Evaluator:
    """With `doubts`, it marks each input whose `value` is an estimate too near a rounding boundary.

    It also marks those at which a step has a wide span, since only the exact evaluator carries ranges.
    """

    def __init__(self, tolerance: int) -> None:
        self.tolerance, self.rows = tolerance, list[Row]()

    @np.errstate(all="ignore")
    def sets(self, rule: Rule, inputs: Sequence[Bits], doubts: bool = False) -> Sets:
        named = dict(zip(rule.op.inputs, inputs, strict=True))
        for name in named:
            if rule.dtypes[name] in rule.flush_inputs:
                named[name] = operand(rule.dtypes[name], named[name]).flushed().bits
        for name, bits in rule.constants.items():
            named[name] = np.full(len(inputs[0]), bits, bits_type(rule.dtypes[name]))
        return self._follow(rule, named, 0, doubts)

    def _follow(self, rule: Rule, named: Mapping[str, Bits], index: int, doubts: bool) -> Sets:
        total = Sets(rule.out, self.rows, len(named[rule.op.inputs[0]]))
        if index == len(rule.steps):
            _Decision(rule, named, total, self.tolerance).fill(doubts)
            return total
        step = rule.steps[index]
        sets = self.sets(step.rule, [named[name] for name in step.inputs], doubts)
        if index == len(rule.steps) - 1 and not rule.rows:
            return sets
        opened = sets.open
        for where, (_, low, high, stated) in sets.spans:
            sets.doubt |= where & (~stated | (columns.ulps(sets.dtype, low, high) > MAX_SPAN))
        at = np.flatnonzero((opened != 0) | sets.refusal)
        total.lead(at, sets.row[at], opened[at])
        total.refusal, total.doubt = sets.refusal, sets.doubt
        for at, bits in sets.results(opened == 0):
            if len(at):
                rest = {name: column[at] for name, column in named.items()}
                total.include(at, self._follow(rule, {**rest, step.name: bits}, index + 1, doubts))
        return total


class _Decision(Rows):
    """One table's rows, on operands that are all known."""

    def __init__(self, rule: Rule, named: Mapping[str, Bits], sets: Sets, tolerance: int) -> None:
        super().__init__(rule, {name: operand(rule.dtypes[name], bits) for name, bits in named.items()})
        self.sets, self.tolerance = sets, tolerance

    def fill(self, doubts: bool) -> None:
        rule, sets, left = self.rule, self.sets, np.ones(self.sets.size, np.bool_)
        for row, where in self.matches():
            if not len(at := np.flatnonzero(where & left)):
                continue
            if row not in sets.rows:
                sets.rows.append(row)
            sets.row[at], left[at] = sets.rows.index(row), False
            for outcome in alternatives(row.then):
                self._allow(row, outcome, at)
            if not left.any():
                break
        if left.any():
            raise UsageError(
                f"{rule.table.at}: no row decides this input of {rule}; run `dtypespec validate`"
            )
        if doubts and rule.value and not rule.value.is_rational:
            sets.doubt |= self._is_near_a_boundary()

    def _is_near_a_boundary(self) -> Mask:
        less, more = (self.placed(self.number * n.constant(1 + side * _MARGIN)) for side in (-1, 1))
        near: Mask = (less.rounded != more.rounded) | (less.out_of_range != more.out_of_range)
        near = near | self.value.exact  # an estimate may land on a float that the value only hugs
        for cut in (cut for one in self.rule.thresholds if one.name == VALUE for cut in one.cuts):
            near = near | (less.passes(cut) != more.passes(cut))
        return near & self.value.nonzero

    def _pick(self, column: Array, at: Array) -> Array:
        return np.broadcast_to(column, self.sets.size)[at]

    def _is_negative(self, sign: Sign | None) -> Mask | None:
        if sign is None:
            return None
        negative = np.full(self.sets.size, sign.negated)
        for name in sign.factors:
            negative ^= self.value.negative if name == VALUE else self.operands[name].sign_set
        return negative

    def _allow(self, row: Row, outcome: Outcome, at: Array) -> None:
        sets, negative = self.sets, self._is_negative(sign_of(outcome))
        match outcome:
            case NoResult("error"):
                sets.refusal[at] = True
            case NoResult(kind):
                sets.open[at] = np.maximum(sets.open[at], UNDEFINED if kind == "undefined" else UNSPECIFIED)
            case Rounded(how):
                sets.add(sets.values, at, self._pick(self.outcome(outcome).first(self.out), at))
                for mode in ("down", "up") if how == "neighbour" else ():
                    self._allow_neighbour(Value(self.number, self.out, mode), at)
            case Within(bound, absolute, _, margin):
                best = self._pick(self.outcome(outcome).first(self.out), at)
                ends = (
                    _span(self.out, best, self.tolerance)
                    if bound is None
                    else _span(self.out, best, bound, absolute)
                )
                if margin:
                    reach = reach_of(margin, self.number, self.out)
                    inside = _between(self.out, self.number - reach, self.number + reach)
                    ends = _joined(ends, *(self._pick(each, at) for each in inside))
                    sets.doubt[at] = True  # the ends of the span rest on an estimate too
                sets.add(sets.spans, at, best, *ends, np.full(len(at), bound is not None))
            case SameAs(name):
                x = self.operands[name]
                if x.format is not self.out:
                    converted = self._pick(x.nan, at)
                    self._allow_fixed(row, Nan(), negative, at[converted])
                    at = at[~converted]
                sets.add(sets.values, at, self._pick(self.outcome(outcome).first(self.out), at))
            case _:
                assert isinstance(outcome, Fixed)
                self._allow_fixed(row, outcome, negative, at)

    def _allow_neighbour(self, side: Value, at: Array) -> None:
        """Past the largest float, the other neighbour is infinity."""
        sets = self.sets
        inside = at[self._pick(side.nonzero & ~side.out_of_range, at)]
        sets.add(sets.values, inside, self._pick(side.rounded, inside))
        for negative, beyond in ((False, side.above_range), (True, side.below_range)):
            if (infinity := self.out.encode(Datum("inf", negative))) is not None:
                self._allow_bits(infinity, at[self._pick(beyond, at)])

    def _allow_bits(self, bits: int, at: Array) -> None:
        self.sets.add(self.sets.values, at, np.full(len(at), bits, bits_type(self.out)))

    def _allow_fixed(self, row: Row, outcome: Fixed, negative: Mask | None, at: Array) -> None:
        signs = (None,) if negative is None else (False, True)
        for sign in signs:
            part = at if negative is None else at[negative[at] == sign]
            if not len(part):
                continue
            if (held := fixed_result(outcome, self.out, sign)) is None:
                raise UsageError(
                    f"{row.at}: {self.rule} cannot give `{describe(row.then)}`; run `dtypespec validate`"
                )
            if held.nan:
                self.sets.nan[part] |= _NAN_SIGNS[held.nan]
            for bits in held.values:
                self._allow_bits(bits, part)
            for span in held.spans:
                best = np.full(len(part), span.best, bits_type(self.out))
                ends = _span(self.out, best, self.tolerance)
                self.sets.add(self.sets.spans, part, best, *ends, np.zeros(len(part), bool))


def _span(dtype: DType, best: Bits, bound: int, absolute: Rational = 0) -> tuple[Array, Array]:
    """As `Span.around`, in places."""
    x, centre, reach = operand(dtype, best), place(dtype, best), np.uint64(min(bound, 2**64 - 1))
    limits = np.array([[dtype.bits_of(dtype.min)], [dtype.bits_of(dtype.max)]], best.dtype)
    floor, ceiling = (place(dtype, limit) for limit in limits)
    if dtype.is_float:
        floor = np.where(x.sign_set, floor, np.uint64(ZERO_PLACE))
        ceiling = np.where(x.sign_set, np.uint64(ZERO_PLACE - dtype.has_negative_zero), ceiling)
    low, high = centre - np.minimum(reach, centre - floor), centre + np.minimum(reach, ceiling - centre)
    if absolute:
        slack = n.constant(absolute)
        return _joined((low, high), *_between(dtype, x.number - slack, x.number + slack))
    return low, high


def _between(dtype: DType, low: n.Number, high: n.Number) -> tuple[Array, Array]:
    """The places of the least and the greatest value between two numbers. They cross if there is none."""
    least, most = n.constant(dtype.min), n.constant(dtype.max)
    ends = (n.min(n.max(end, least), most) for end in (low, high))
    first, last = (
        place(dtype, Value(end, format_of(dtype), mode).rounded)
        for end, mode in zip(ends, ("up", "down"), strict=True)
    )
    if dtype.has_negative_zero:
        has_zero = (low.real.hi <= 0) & (high.real.hi >= 0) & (low.real.hi != high.real.hi)
        first = np.where(has_zero, np.minimum(first, ZERO_PLACE - 1), first)
        last = np.where(has_zero, np.maximum(last, ZERO_PLACE), last)
    return first, last


def _joined(span: tuple[Array, Array], first: Array, last: Array) -> tuple[Array, Array]:
    (low, high), holds = span, first <= last
    return np.where(holds, np.minimum(low, first), low), np.where(holds, np.maximum(high, last), high)
