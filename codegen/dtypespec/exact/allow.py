"""Turns a row's outcome into the set of results that it allows for one input."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed, Span, union
from dtypespec.numerics.dtype import ZERO, Datum, DType, Rational
from dtypespec.numerics.exact import exact_value
from dtypespec.numerics.rounding import OVERFLOW, encode_signed, round_to
from dtypespec.spec.model import VALUE
from dtypespec.spec.outcomes import (
    NOT_A_VALUE,
    TOO_LARGE,
    Bits,
    FirstHeld,
    Fixed,
    Folded,
    Limit,
    Nan,
    Nearest,
    NoResult,
    Numeral,
    OneOf,
    Outcome,
    Rounded,
    SameAs,
    Sign,
    Within,
    sign_of,
)


class NotHeld(ValueError):
    """The output dtype cannot hold the result. The proof rules this out."""


class Point(NamedTuple):
    """One input as a table's rows see it."""

    bits: Mapping[str, int]  # for each operand
    cell: tuple[int, ...]  # a `Box` with one bit in each mask
    value: Rational | None = None
    rounded: Rational = ZERO


def first_match(rule: Rule, cell: tuple[int, ...]) -> int | None:
    """The place in `rule.rows` of the first row that matches."""
    if cell not in rule.first_rows:
        matches = (any(all(map(int.__and__, box, cell)) for box in boxes) for _, boxes in rule.rows)
        rule.first_rows[cell] = next((index for index, match in enumerate(matches) if match), None)
    return rule.first_rows[cell]


def allowed_by(outcome: Outcome, rule: Rule, point: Point) -> Allowed:
    out = rule.out
    negative = _is_negative(sign_of(outcome), rule, point)
    match outcome:
        case Rounded("rounded"):
            return Allowed(out, (_rounded_bits(point.rounded, out, point, negative),))
        case Rounded("neighbour"):
            return Allowed(out, _neighbours(out, point, negative))
        case Rounded("wrapped") if not out.is_float:
            return Allowed(out, (int(point.rounded) % (1 << out.bits),))
        case Within(ulps, absolute, _, margin):
            best = _rounded_bits(point.rounded, out, point, negative)
            span = Span(best) if ulps is None else Span.around(out, best, ulps, absolute)
            return Allowed(
                out, spans=(span.holding(out, *margin.around(point.value, out)) if margin else span,)
            )
        case SameAs(name):
            return operand_result(rule.dtypes[name], point.bits[name], out, negative)
        case NoResult():
            return no_result(outcome, out)
        case OneOf(options):
            return union(allowed_by(option, rule, point) for option in options)
        case Rounded() | Folded():
            raise NotHeld
    held = fixed_result(outcome, out, negative)
    if held is None:
        raise NotHeld
    return held


def no_result(outcome: NoResult, out: DType) -> Allowed:
    return Allowed(out, refusal=True) if outcome.kind == "error" else Allowed(out, open=outcome.kind)


@lru_cache(maxsize=1 << 14)
def fixed_result(outcome: Fixed, out: DType, negative: bool | None = None) -> Allowed | None:
    """What a constant outcome allows once its `sign` is known, or None if the dtype cannot hold it."""
    match outcome:
        case FirstHeld(options, _, sign):
            for option in options:
                own = sign_of(option)
                wanted = negative if own == sign else own and own.negated
                if isinstance(option, Fixed) and (held := fixed_result(option, out, wanted)):
                    return held
            return None
        case Nan():
            free = negative is None or not out.has_signed_nan
            return Allowed(out, nan="any" if free else "-" if negative else "+") if out.has_nan else None
        case Bits(bits):
            return Allowed(out, (bits,)) if out.is_valid(bits) else None
        case Numeral(datum):
            pass
        case Limit(which):
            datum = Datum.of(getattr(out, which))
        case Nearest():
            return _nearest(outcome, out, negative)
    encoded = out.encode(datum) if negative is None else encode_signed(_signed(datum, negative), out)
    return None if encoded is None else Allowed(out, (encoded,))


def _nearest(outcome: Nearest, out: DType, negative: bool | None) -> Allowed | None:
    value = exact_value(outcome.constant, {})
    if value is not None:
        negative = value < 0 if negative is None else negative
        fit, rounded = round_to(-abs(value) if negative else abs(value), out)
        if fit & OVERFLOW:
            return fixed_result(TOO_LARGE, out, negative) if outcome.varies else None
        if (bits := encode_signed(Datum("finite", negative, rounded), out)) is not None:
            return Allowed(out, spans=(Span(bits),)) if outcome.is_approximate else Allowed(out, (bits,))
    return fixed_result(NOT_A_VALUE, out) if outcome.varies else None


def operand_result(dtype: DType, bits: int, out: DType, negative: bool | None) -> Allowed:
    datum = dtype.decode(bits)
    if datum.is_nan and dtype is out:
        if negative is not None and out.has_signed_nan:
            bits = bits & ~out.sign_bit | out.sign_bit * negative
        return Allowed(out, (bits,))
    if datum.is_nan:
        held = fixed_result(Nan(), out, negative)
    else:
        encoded = encode_signed(datum if negative is None else _signed(datum, negative), out)
        held = None if encoded is None else Allowed(out, (encoded,))
    if held is None:
        raise NotHeld
    return held


def _signed(datum: Datum, negative: bool) -> Datum:
    return Datum(datum.kind, negative, -abs(datum.value) if negative else abs(datum.value))


def _is_negative(sign: Sign | None, rule: Rule, point: Point) -> bool | None:
    if sign is None:
        return None
    negative = sign.negated
    for name in sign.factors:
        negative ^= (
            (point.value or 0) < 0 if name == VALUE else rule.dtypes[name].decode(point.bits[name]).negative
        )
    return negative


def _rounded_bits(rounded: Rational, out: DType, point: Point, zero_is_negative: bool | None) -> int:
    if point.value is None:
        raise NotHeld
    negative = point.value < 0 if point.value else bool(zero_is_negative)
    bits = out.encode(Datum("finite", negative and bool(rounded or out.has_negative_zero), rounded))
    if bits is None:
        raise NotHeld
    return bits


def _neighbours(out: DType, point: Point, zero_is_negative: bool | None) -> tuple[int, ...]:
    """The rounded value first. Past the largest float, the other neighbour is infinity."""
    found = [_rounded_bits(point.rounded, out, point, zero_is_negative)]
    for mode in ("down", "up") if point.value else ():
        fit, rounded = round_to(point.value, out, mode)
        if not fit & OVERFLOW:
            found.append(_rounded_bits(rounded, out, point, None))
        elif (infinity := out.encode(Datum("inf", rounded < 0))) is not None:
            found.append(infinity)
    return tuple(dict.fromkeys(found))
