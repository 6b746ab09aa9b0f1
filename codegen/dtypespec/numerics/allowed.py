"""The set of results that a case allows, and the judgement of a result against it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from dtypespec.numerics.dtype import ZERO, Datum, DType, Rational
from dtypespec.numerics.literals import show, show_bits
from dtypespec.numerics.rounding import nearest_bits

# Where a standard gives no bound. It passes a usual vector maths library, and no wrong formula.
DEFAULT_TOLERANCE = 4


def order(dtype: DType, bits: int) -> int:
    """As `DType.rank`, but with -0 just below +0."""
    return dtype.rank(bits) - bool(dtype.is_float and bits & dtype.sign_bit)


def ulps_between(dtype: DType, first: int, second: int) -> int:
    return abs(dtype.rank(first) - dtype.rank(second))


class Span(NamedTuple):
    """Every value from `low` to `high`, around the rounded `best`. No ends means no stated bound."""

    best: int
    low: int | None = None
    high: int | None = None

    @staticmethod
    def around(dtype: DType, best: int, ulps: int, absolute: Rational = ZERO) -> "Span":
        """A bound in ULPs reaches neither infinity nor the other sign."""
        centre, negative = dtype.rank(best), bool(best & dtype.sign_bit)
        low, high = max(centre - ulps, dtype.ranks[0]), min(centre + ulps, dtype.ranks[-1])
        if dtype.is_float:
            low, high = (low, min(high, 0)) if negative else (max(low, 0), high)
        zero = dtype.sign_bit if negative and dtype.has_negative_zero else dtype.unrank(0)
        ends = [dtype.unrank(rank) if rank else zero for rank in (low, high)]
        span, value = Span(best, *ends), dtype.decode(best).value if absolute else ZERO
        return span.holding(dtype, value - absolute, value + absolute) if absolute else span

    def holding(self, dtype: DType, low: Rational, high: Rational) -> "Span":
        """Widened to each finite value from one number to another."""
        first, last = nearest_bits(low, dtype, "up"), nearest_bits(high, dtype, "down")
        ends = [*self.ends(dtype, 0), *(x for x in (first, last) if low <= dtype.decode(x).value <= high)]
        if low <= 0 <= high and low != high and dtype.has_negative_zero:
            ends += [0, dtype.sign_bit]
        ends.sort(key=lambda bits: order(dtype, bits))
        return Span(self.best, ends[0], ends[-1])

    def ends(self, dtype: DType, tolerance: int) -> tuple[int, int]:
        if self.low is None or self.high is None:
            return Span.around(dtype, self.best, tolerance).ends(dtype, tolerance)
        return self.low, self.high


class Allowed(NamedTuple):
    """A result is right if any field admits it."""

    dtype: DType
    values: tuple[int, ...] = ()  # exactly these bits
    nan: Literal["any", "+", "-"] | None = None
    spans: tuple[Span, ...] = ()
    refusal: bool = False
    open: Literal["unspecified", "undefined"] | None = None  # any result; `undefined` even allows a crash

    def admits(self, bits: int, tolerance: int = DEFAULT_TOLERANCE) -> bool:
        if self.open or bits in self.values:
            return True
        dtype = self.dtype
        if not dtype.is_valid(bits):
            return False
        if not self.spans and not self.nan:
            return False
        datum = dtype.decode(bits)
        if datum.is_nan:
            return self.nan in ("any", "-" if datum.negative else "+")
        ends = (span.ends(dtype, tolerance) for span in self.spans)
        return any(order(dtype, low) <= order(dtype, bits) <= order(dtype, high) for low, high in ends)

    @property
    def first(self) -> int | None:
        """The result to give when nothing else decides. None is a refusal."""
        if self.values or self.spans:
            return self.values[0] if self.values else self.spans[0].best
        if self.nan:
            return self.quiet_nans[0]
        return 0 if self.open else None

    @property
    def quiet_nans(self) -> list[int]:
        """One NaN of each sign that `nan` allows."""
        signs = {"any": "+-", None: ""}.get(self.nan, self.nan or "")
        return [self.dtype.encode(Datum("qnan", sign == "-")) or 0 for sign in signs]

    def describe(self) -> str:
        if self.open:
            return self.open
        dtype = self.dtype
        reaches: dict[int, list[str]] = {span.best: [] for span in self.spans}
        for best, low, high in self.spans:
            if low is None or high is None:
                reaches[best].append("near it")
            elif low != high:
                reaches[best].append(f"from {show(dtype, low)} to {show(dtype, high)}")
        bounded = Allowed(dtype, tuple(reaches), spans=tuple(s for s in self.spans if s.low is not None))
        others: dict[int, list[str]] = {bits: [] for bits in self.values if not bounded.admits(bits)}
        parts = [", or ".join([show_bits(dtype, bits), *reach]) for bits, reach in (reaches | others).items()]
        if self.nan:
            parts.append({"any": "any NaN", "+": "a positive NaN", "-": "a negative NaN"}[self.nan])
        if self.refusal:
            parts.append("an error")
        return " or ".join(parts)


def union(choices: Iterable[Allowed]) -> Allowed:
    total, *rest = choices
    for other in rest:
        total = Allowed(
            total.dtype,
            tuple(dict.fromkeys(total.values + other.values)),
            "any" if total.nan and other.nan and total.nan != other.nan else total.nan or other.nan,
            tuple(dict.fromkeys(total.spans + other.spans)),
            total.refusal or other.refusal,
            "undefined" if other.open == "undefined" else total.open or other.open,
        )
    return Allowed(total.dtype, open=total.open) if total.open else total
