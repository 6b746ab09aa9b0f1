"""Whether one set of results lies inside another: for one input, and by formula for a whole cell."""

from collections.abc import Sequence
from dataclasses import replace
from operator import le
from typing import Literal, NamedTuple, TypeAlias

from dtypespec.commands.diff.paths import Choice
from dtypespec.commands.diff.terms import (
    Exact,
    Facts,
    Known,
    Near,
    Negated,
    Real,
    Round,
    Wrap,
    grid_of,
    nearby,
)
from dtypespec.commands.diff.values import NAN
from dtypespec.exact.allow import fixed_result, no_result
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, Allowed, Span, order, union
from dtypespec.numerics.classes import SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.dtype import DType, Rational
from dtypespec.numerics.rounding import encode_signed, nearest_bits
from dtypespec.spec.outcomes import Fixed, Margin, NoResult, Outcome, Within, sign_of

# `overlap`: each allows a result that the other forbids, and some result suits both.
Relation: TypeAlias = Literal["conflict", "overlap", "a_stricter", "b_stricter"]

_NEAREST = ("nearest_even", "nearest_away")


def relation(a: Allowed, b: Allowed) -> Relation | None:
    """None if the two allow the same."""
    if a[1:] == b[1:]:
        return None
    a_in_b, b_in_a = is_inside(a, b), is_inside(b, a)
    if a_in_b or b_in_a:
        return None if a_in_b and b_in_a else "a_stricter" if a_in_b else "b_stricter"
    return "overlap" if _meets(a, b) or _meets(b, a) else "conflict"


def is_inside(inner: Allowed, outer: Allowed) -> bool:
    if outer.open == "undefined" or inner.open:
        return outer.open in ("undefined", inner.open)
    if inner.refusal and not outer.refusal:
        return False
    if outer.open:
        return True
    if not all(map(outer.admits, (*inner.values, *_nans(inner)))):
        return False
    runs = sorted(_runs(outer))
    for reached, last in _runs(inner):
        for start, end in runs:
            if start <= reached <= end:
                reached = end + 1 + (end == -2 and inner.dtype.is_float and not inner.dtype.has_negative_zero)
        if reached <= last:
            return False
    return True


def _meets(one: Allowed, other: Allowed) -> bool:
    ends = [end for span in one.spans for end in span.ends(one.dtype, DEFAULT_TOLERANCE)]
    return (one.refusal and other.refusal) or any(map(other.admits, (*one.values, *_nans(one), *ends)))


def _runs(allowed: Allowed) -> list[tuple[int, int]]:
    dtype = allowed.dtype
    ends = [(bits, bits) for bits in allowed.values if not dtype.decode(bits).is_nan]
    ends += [span.ends(dtype, DEFAULT_TOLERANCE) for span in allowed.spans]
    return [(order(dtype, low), order(dtype, high)) for low, high in ends]


def _nans(allowed: Allowed) -> list[int]:
    """All the NaNs allowed, or more of them than a list of values would ever name."""
    if not allowed.nan:
        return []
    dtype = allowed.dtype
    if dtype.has_signed_nan or dtype.nan != "negative_zero":
        first, last = dtype.max_code + 1 + dtype.has_inf, 1 << (dtype.bits - dtype.signed)
        signs = {"any": (0, dtype.sign_bit), "+": (0,), "-": (dtype.sign_bit,)}[allowed.nan]
        return [sign | code << dtype.padding for sign in signs for code in range(first, last)[:16]]
    return [dtype.sign_bit]


class Results(NamedTuple):
    """What a path allows, in its simplest form."""

    fixed: Allowed  # the choices that are the same throughout the cell
    formulas: frozenset[Real]
    bounds: tuple[Near, ...]  # as the path gave them, since the facts speak of those

    @staticmethod
    def of(choices: Sequence[Choice], facts: Facts, out: DType) -> "Results":
        fixed, formulas = [Allowed(out)], set()
        for choice in choices:
            if isinstance(choice, Allowed):
                fixed.append(choice)
            elif isinstance(simple := _simplest(choice, facts), Known):
                datum = simple.dtype.decode(simple.bits)
                bits = simple.bits if simple.dtype is out else encode_signed(datum, out) or 0
                fixed.append(Allowed(out, (bits,)))
            else:
                formulas.add(simple)
        return Results(union(fixed), frozenset(formulas), tuple(c for c in choices if isinstance(c, Near)))

    def is_inside(self, outer: "Results", facts: Facts) -> bool:
        """False means only that no proof was found."""

        def is_covered(real: Real) -> bool:
            near = (_is_near(real, other, facts) for other in outer.formulas)
            return real in outer.formulas or _is_allowed_nan(real, outer.fixed, facts) or any(near)

        rest = (b for b in self.fixed.values if not any(_is_always_near(b, n, facts) for n in outer.bounds))
        if not is_inside(self.fixed._replace(values=tuple(rest)), outer.fixed):
            return False
        return bool(outer.fixed.open) or all(map(is_covered, self.formulas))


def _is_always_near(bits: int, near: Near, facts: Facts) -> bool:
    """What is near both ends of a range is near all of it."""
    dtype, bound = near.of.dtype, near.bound
    for end in facts.range(near.of.of):
        if bound is None:
            holds = nearby(dtype, None, False, end, end).holds(bits)
        elif near.or_zero or near.of.random:
            return False
        else:
            best = nearest_bits(end, dtype, near.of.mode) | dtype.sign_bit * (
                end < 0 and dtype.has_negative_zero
            )
            holds = Allowed(dtype, spans=(Span.around(dtype, best, _ulps(bound), bound.absolute),)).admits(
                bits
            )
        if not holds:
            return False
    return True


def _is_allowed_nan(real: Real, allowed: Allowed, facts: Facts) -> bool:
    if isinstance(real, Exact) or not allowed.nan:
        return False
    signs = {"any": NAN, "+": NAN & SIGN_CLEAR, "-": NAN & SIGN_SET}[allowed.nan]
    return not facts.values(real).mask & ~signs


def _is_near(real: Real, near: Real, facts: Facts) -> bool:
    if not isinstance(near, Near):
        return False
    target, dtype, bound = near.of.of, near.of.dtype, near.bound
    if isinstance(real, Near) and real.bound and bound and real.of == near.of:
        return all(map(le, _sizes(real.bound), _sizes(bound)))
    if bound and not _ulps(bound):
        return real == near.of
    if (
        isinstance(real, Near)
        and real.bound is None
        and (real.of.of, real.of.dtype) == (target, dtype)
        and not real.or_zero
    ):
        low, high = facts.range(target)
        return bound is None or bool(dtype.min <= low and high <= dtype.max)
    return real == target or _is_neighbour(real, target, dtype)


def _is_neighbour(real: Real, target: Real, dtype: DType) -> bool:
    """Rounding by way of finer grids cannot pass a value of the dtype."""
    if not (isinstance(real, Round) and grid_of(dtype).fits(real.dtype)):
        return False
    inner, is_nearest = real.of, real.mode in _NEAREST
    if (
        isinstance(inner, Near)
        and inner.bound
        and not (inner.bound.absolute or inner.bound.margin)
        and is_nearest
    ):
        # Nor can an error of a few fine steps, if it is then rounded to nearest.
        fine = inner.of.dtype
        spare = min(
            fine.mantissa_bits - dtype.mantissa_bits, int(dtype.smallest / fine.smallest).bit_length() - 1
        )
        if not dtype.is_float or spare < 3 or _ulps(inner.bound) + 1 >= 1 << (spare - 2):
            return False
        inner = inner.of
    while inner != target and isinstance(inner, Round) and grid_of(dtype).fits(inner.dtype):
        inner = inner.of
    return inner == target


def _ulps(bound: Within) -> int:
    return DEFAULT_TOLERANCE if bound.ulps is None else bound.ulps


def _sizes(bound: Within) -> tuple[Rational, ...]:
    margin = bound.margin or Margin()
    return _ulps(bound), bound.absolute, margin.ulps, margin.absolute, margin.relative


def _simplest(real: Real, facts: Facts) -> Real:
    if not isinstance(real, Known | Exact):
        values = facts.values(real)
        if (bits := values.only) is not None:
            return Known(values.dtype, bits)
    return _simpler(real, facts)


def _simpler(real: Real, facts: Facts) -> Real:
    if isinstance(real, Exact):
        return replace(real, args=tuple(_simplest(arg, facts) for arg in real.args))  # type: ignore[misc]
    match real:
        case Round(of, dtype) | Near(Round(of, dtype), None, False) if facts.is_held(of, dtype):
            return _simplest(of, facts)
        case Round(of) if isinstance(of, Round) and (
            facts.is_held(of.of, of.dtype) or _is_harmless(of, real, facts)
        ):
            return _simplest(replace(real, of=of.of), facts)
        case Near(of, None):
            return replace(real, of=Round(_simplest(of.of, facts), of.dtype, "down"))
        case Near(of) | Wrap(of):
            mode = "down" if facts.is_held(of.of, of.dtype) else of.mode
            return replace(real, of=replace(of, of=_simplest(of.of, facts), mode=mode))
        case Round(of):
            return replace(real, of=_simplest(of, facts), mode=_plain_mode(real, facts))
        case Negated(of, dtype):
            own = facts.values(of).dtype
            dtype = own if own.has_negative_zero and dtype.has_negative_zero else dtype
            return replace(real, dtype=dtype, of=_simplest(of, facts))  # type: ignore[arg-type]
    return real


def _plain_mode(rounded: Round, facts: Facts) -> str:
    if rounded.mode != "toward_zero":
        return rounded.mode
    low, high = facts.range(rounded.of)
    return "down" if low >= 0 else "up" if high <= 0 else rounded.mode


def _is_harmless(first: Round, second: Round, facts: Facts) -> bool:
    """Whether rounding twice gives what the second rounding gives alone."""
    wide, narrow, exact = first.dtype, second.dtype, first.of
    if not grid_of(narrow).fits(wide) or first.random or second.random:
        return False
    if first.mode == second.mode not in _NEAREST:
        return True
    # Below the normal range the narrow dtype has fewer digits, but a sum of its values is exact there.
    is_own = isinstance(exact, Exact) and all(facts.grid(arg).fits(narrow) for arg in exact.args)
    return (
        is_own
        and narrow.is_float
        and second.mode in _NEAREST
        and facts.keeps_off_ties(first, narrow.mantissa_bits + 1)
    )


def settled(option: Outcome, out: DType) -> Outcome | Allowed:
    """As a set of results, if that is the same for every input."""
    sign = sign_of(option)
    if isinstance(option, Fixed) and not (sign and sign.factors):
        return fixed_result(option, out, sign and sign.negated) or option
    return no_result(option, out) if isinstance(option, NoResult) else option


def is_among(inner: Sequence[Outcome | Allowed], outer: Sequence[Outcome | Allowed]) -> bool:
    sets = [one for one in outer if isinstance(one, Allowed)]
    return all(
        any(is_inside(one, other) for other in sets)
        if isinstance(one, Allowed)
        else one in outer or any(other.open for other in sets)
        for one in inner
    )
