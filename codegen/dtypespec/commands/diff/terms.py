"""Results as formulas of the inputs, and what is known of each formula inside one cell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dtypespec.commands.diff.values import FRACTIONAL, INF, Values, on_grid, rounds_from, stand_in
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, Span
from dtypespec.numerics.classes import FINITE, SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.dtype import ONE, ZERO, DType, Rational, power_of_two
from dtypespec.numerics.exact import HUGE, enclose, exact_value
from dtypespec.numerics.expression import Apply, Constant, Name, Node, fold
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.intervals import Interval
from dtypespec.numerics.rationals import Undefined
from dtypespec.numerics.rounding import STOCHASTIC, spacing
from dtypespec.spec.outcomes import Within


@dataclass(frozen=True, slots=True)
class InputTerm:
    index: int


@dataclass(frozen=True, slots=True)
class Known:
    dtype: DType
    bits: int


@dataclass(frozen=True, slots=True)
class Negated:
    of: "Term"
    dtype: DType


@dataclass(frozen=True, slots=True)
class Exact:
    """A table's `value`: a real number, in no dtype."""

    expression: Expression
    args: tuple["Term", ...]


@dataclass(frozen=True, slots=True)
class Round:
    """A nonzero number that does not overflow, rounded."""

    of: "Real"
    dtype: DType
    mode: str
    random: "Term | None" = None


@dataclass(frozen=True, slots=True)
class Wrap:
    of: Round


@dataclass(frozen=True, slots=True)
class Near:
    """Any value within a bound of the rounded one; with no bound, either neighbour."""

    of: Round
    bound: Within | None
    or_zero: bool = False  # a flushed result has zero beside its neighbours


Term: TypeAlias = InputTerm | Known | Negated | Round | Wrap | Near
Real: TypeAlias = Term | Exact
Range: TypeAlias = tuple[Rational, Rational]


class Grid(NamedTuple):
    """The numbers with at most `digits` significant bits that are multiples of `unit`."""

    digits: int
    unit: Rational

    def fits(self, dtype: DType) -> bool:
        """Whether the dtype holds each of them that is in its range."""
        if not dtype.is_float:
            return dtype.is_whole and bool(self.unit >= 1)
        return self.digits <= dtype.mantissa_bits + 1 and (self.unit >= dtype.smallest or not dtype.has_zero)


_NO_GRID = Grid(1 << 20, ZERO)
_FLOAT64_GRID = Grid(53, power_of_two(-1074))


def grid_of(dtype: DType) -> Grid:
    return _FLOAT64_GRID if dtype.values else Grid(dtype.mantissa_bits + dtype.is_float, dtype.smallest)


class Facts(NamedTuple):
    """What holds of every input in a cell. A narrowing gives None where no input is left."""

    sets: Mapping[Term, Values]
    ranges: Mapping[Exact, Range]
    held: Mapping[tuple[Real, DType], bool]  # whether a number is one of a dtype's values

    @staticmethod
    def of(inputs: Sequence[Values]) -> "Facts":
        return Facts({InputTerm(index): values for index, values in enumerate(inputs)}, {}, {})

    def inputs(self) -> tuple[Values, ...]:
        return tuple(values for term, values in self.sets.items() if isinstance(term, InputTerm))

    def values(self, term: Term) -> Values:
        match term:
            case InputTerm():
                return self.sets[term]
            case Known(dtype, bits):
                return Values.just(dtype, bits)
            case Negated(of, dtype):
                found = self.values(of).seen_as(dtype, negated=True)
            case Round(of, dtype, mode):
                found = _rounded(dtype, mode, *self.range(of))
            case Wrap(of):
                found = Values.of(of.dtype)
            case Near(of, bound, or_zero):
                found = nearby(of.dtype, bound, or_zero, *self.range(of.of))
        return found.meet(self.sets[term]) if term in self.sets else found

    def range(self, real: Real) -> Range:
        """Bounds on a finite number. They cross where it cannot exist."""
        if not isinstance(real, Exact):
            values = self.values(real)
            return (values.low, values.high) if values.mask & FINITE else (ONE, ZERO)
        low, high = self.enclosure(real) or (-HUGE, HUGE)
        known = self.ranges.get(real)
        return (max(low, known[0]), min(high, known[1])) if known else (low, high)

    def enclosure(self, exact: Exact) -> Range | None:
        """None if some operands may lie outside the domain."""
        return _enclosure(exact.expression, tuple(map(self.values, exact.args)))

    def narrowed(self, term: Term, dtype: DType, mask: int) -> "Facts | None":
        """Given that the term, as a value of `dtype`, is in some atoms."""
        now = self.values(term)
        if now.dtype is dtype:
            return self._with(term, now, now.within(mask))
        seen = now.seen_as(dtype)
        wanted = seen.within(mask)
        if wanted is seen and seen.mask:
            return self
        return self._with(term, now, now.meet(wanted.seen_as(now.dtype)))

    def bounded(self, real: Real, low: Rational, high: Rational) -> "Facts | None":
        if not isinstance(real, Exact):
            now = self.values(real)
            return self._with(real, now, now.between(low, high))
        now_low, now_high = self.range(real)
        low, high = max(low, now_low), min(high, now_high)
        if low > high:
            return None
        facts = self._replace(ranges={**self.ranges, real: (low, high)})
        root = real.expression.root
        if (
            isinstance(root, Apply)
            and root.primitive == "compare"
            and root.args == tuple(map(Name, real.expression.operands))
        ):
            # So that the result of clipping is known to lie between the bounds.
            if high < 1:
                return facts._ordered(*real.args)
            if low > -1:
                return facts._ordered(*reversed(real.args))
        return facts

    def _ordered(self, smaller: Term, larger: Term) -> "Facts | None":
        facts = self.bounded(smaller, -HUGE, self.range(larger)[1])
        return facts and facts.bounded(larger, self.range(smaller)[0], HUGE)

    def _with(self, term: Term, now: Values, wanted: Values) -> "Facts | None":
        if not wanted.mask:
            return None
        if wanted == now:
            return self
        facts = self._replace(sets={**self.sets, term: wanted})
        if isinstance(term, Round):
            ends = ((wanted.low, False), (wanted.high, True))
            return facts.bounded(term.of, *(rounds_from(term.dtype, term.mode, *end) for end in ends))
        return facts

    def holding(self, real: Real, dtype: DType, held: bool) -> "Facts | None":
        """Given that a number in the dtype's range is, or is not, one of its values."""
        known = self.is_held(real, dtype)
        if known is not None:
            return self if known == held else None
        facts = self._replace(held={**self.held, (real, dtype): held})
        if dtype.is_whole and not isinstance(real, Exact):
            return facts.narrowed(real, self.values(real).dtype, ~FRACTIONAL if held else FRACTIONAL)
        return facts

    def is_held(self, real: Real, dtype: DType) -> bool | None:
        for (other, holder), held in self.held.items():
            if other == real and (grid_of(holder).fits(dtype) if held else grid_of(dtype).fits(holder)):
                return held
        if isinstance(real, Round) and self.is_held(real.of, real.dtype):
            return self.is_held(real.of, dtype)
        return self._is_plainly_held(real, dtype)

    def _is_plainly_held(self, real: Real, dtype: DType) -> bool | None:
        low, high = self.range(real)
        if low == high and dtype.values:
            return low in dtype.ordered
        if low == high:
            return not low or not low % spacing(abs(low), dtype)
        if self.grid(real).fits(dtype):
            return True
        return None if Values.of(dtype, FINITE, low, high).mask or max(-low, high) > dtype.max else False

    def grid(self, real: Real) -> Grid:
        if isinstance(real, Exact):
            names = real.expression.operands
            found = _grid(real.expression.root, dict(zip(names, map(self.grid, real.args), strict=True)))
            low, high = self.range(real)
            count = int(max(-low, high) / found.unit) if found.unit else None
            return found if count is None else Grid(min(found.digits, count.bit_length()), found.unit)
        if isinstance(real, Negated):
            return self.grid(real.of)
        values = self.values(real)
        digits, unit = grid_of(values.dtype)
        if (values.low > 0 or values.high < 0) and not values.dtype.values:
            unit = spacing(min(abs(values.low), abs(values.high)), values.dtype)
        if not values.mask & FRACTIONAL:
            unit = max(unit, ONE)
        digits = min(digits, int(max(-values.low, values.high) / unit).bit_length())
        if isinstance(real, Round) and not real.dtype.values:
            digits = min(digits, self.grid(real.of).digits)
        return Grid(digits, unit)

    def is_possible(self) -> bool:
        """Whether facts that were learnt early survive those that came later."""
        return (
            all(self.values(term).mask for term in self.sets)
            and all(map(self._meets_grid, self.ranges))
            and not any(map(self._is_false_tie, self.sets))
            and all(self._is_plainly_held(*key) in (None, held) for key, held in self.held.items())
        )

    def _meets_grid(self, exact: Exact) -> bool:
        low, high = self.range(exact)
        if low > high:
            return False
        unit = self.grid(exact).unit
        # A stand-in is near the true bound, not on it, so only a range of tiny numbers is judged.
        return not (low > 0 or high < 0) or bool(max(-low, high) >= unit)

    def _is_false_tie(self, term: Term) -> bool:
        """Whether the cell needs a number to round to a tie that `keeps_off_ties` keeps it from."""
        if not (isinstance(term, Round) and isinstance(term.of, Exact)):
            return False
        values, (low, high) = self.values(term), self.range(term.of)
        if values.low != values.high or not values.low or low <= values.low <= high:
            return False
        size = abs(values.low).numerator
        return self.keeps_off_ties(term, size.bit_length() - size.bit_scan1() - 1)

    def keeps_off_ties(self, rounded: Round, digits: int) -> bool:
        """Whether the result is a tie between numbers of so many digits only if the exact value is.

        A sum, quotient or root of p-digit numbers cannot come within 2p + 2 digits of a tie that it misses.
        """
        exact, wide = rounded.of, rounded.dtype
        if not (isinstance(exact, Exact) and wide.is_float and rounded.mode == "nearest_even"):
            return False
        root = exact.expression.root
        if not isinstance(root, Apply) or not all(
            isinstance(arg, Name) or arg == Constant(ONE) for arg in root.args
        ):
            return False
        own = max((self.grid(arg).digits for arg in exact.args), default=1)
        low, high = self.range(exact)
        if root.primitive in ("+", "-"):
            is_safe = own <= digits
        else:
            is_safe = root.primitive in ("/", "sqrt") and bool(max(low, -high) >= wide.smallest_normal)
        return is_safe and wide.mantissa_bits + 1 >= 2 * max(own, digits) + 2

    def admits(self, inputs: Sequence[int]) -> bool:
        ranges = self.inputs()
        if not all(map(Values.holds, ranges, inputs)):
            return False
        points = Facts.of(
            [Values.just(values.dtype, bits) for values, bits in zip(ranges, inputs, strict=True)]
        )
        return self._replace(sets={**self.sets, **points.sets}).is_possible()


def rounded_parts(real: Real) -> Iterator[Round]:
    """Each rounding on the way from a term back to an input or a `value`."""
    while isinstance(real, Round | Near | Wrap | Negated):
        if isinstance(real, Round):
            yield real
        real = real.of


@lru_cache(maxsize=1 << 15)
def _enclosure(expression: Expression, args: tuple[Values, ...]) -> Range | None:
    if not all(values.mask & FINITE for values in args):
        return ONE, ZERO
    named = dict(zip(expression.operands, args, strict=True))
    if all(values.low == values.high for values in args):
        value = exact_value(expression, {name: one.low for name, one in named.items()})
        return None if value is None else (stand_in(value),) * 2
    spans = {name: Interval(one.low, one.high, not one.mask & FRACTIONAL) for name, one in named.items()}
    try:
        low, high, _ = enclose(expression.root, spans)
    except Undefined:
        return None
    return stand_in(low), stand_in(high)


def _signed(dtype: DType, low: Rational, high: Rational) -> int:
    """A result that rounds to zero keeps its sign, where the dtype can spell that."""
    if not dtype.has_negative_zero:
        return FINITE
    return FINITE & (SIGN_CLEAR * bool(high >= 0) | SIGN_SET * bool(low <= 0))


@lru_cache(maxsize=1 << 15)
def _rounded(dtype: DType, mode: str, low: Rational, high: Rational) -> Values:
    if low > high:
        return Values(dtype, 0)
    down, up = ("down", "up") if mode == STOCHASTIC else (mode, mode)
    return Values.of(dtype, _signed(dtype, low, high), on_grid(dtype, low, down), on_grid(dtype, high, up))


@lru_cache(maxsize=1 << 13)
def nearby(dtype: DType, bound: Within | None, or_zero: bool, low: Rational, high: Rational) -> Values:
    found = _rounded(dtype, STOCHASTIC, low, high)
    if not found.mask:
        return found
    if or_zero:
        found = found.join(Values.of(dtype, _signed(dtype, low, high), ZERO, ZERO))
    if bound is None:
        past = INF & (SIGN_CLEAR * bool(high > dtype.max) | SIGN_SET * bool(low < dtype.min))
        return found.join(Values.of(dtype, past))
    ulps = DEFAULT_TOLERANCE if bound.ulps is None else bound.ulps
    first, last = (Span.around(dtype, dtype.bits_of(end), ulps, bound.absolute) for end in found[2:])
    low_end, high_end = (dtype.decode(end or 0).value for end in (first.low, last.high))
    if bound.margin:
        widest = bound.margin.around(size := max(-low, high), dtype)[1] - size
        low_end, high_end = min(low_end, low - widest), max(high_end, high + widest)
    mask = FINITE if bound.absolute or bound.margin or not dtype.is_float else _signed(dtype, low, high)
    return Values.of(dtype, mask, low_end, high_end)


def _grid(node: Node, operands: Mapping[str, Grid]) -> Grid:
    return fold(node, operands.__getitem__, _constant_grid, _result_grid)


def _constant_grid(value: Fraction) -> Grid:
    return Grid(value.numerator.bit_length(), ONE) if value.denominator == 1 else _NO_GRID


def _result_grid(primitive: str, args: list[Grid]) -> Grid:
    digits, unit = max((a.digits for a in args), default=0), min((a.unit for a in args), default=ZERO)
    match primitive:
        case "neg" | "abs" | "min" | "max" | "fmod":
            return Grid(digits, unit)
        case "floor" | "ceil" | "trunc" | "round":
            return Grid(max(digits, 1), max(unit, ONE))
        case "*":
            return Grid(args[0].digits + args[1].digits, args[0].unit * args[1].unit)
        case "+" | "-" | "mod":
            return _NO_GRID._replace(unit=unit)
        case "compare":
            return Grid(1, ONE)
        case "floor_div" | "trunc_div" | "and" | "or" | "xor" | "not" | "shift_left" | "shift_right":
            return _NO_GRID._replace(unit=ONE)
    return _NO_GRID
