"""What a row's `then` may say: the result to give, and the other results that the row allows."""

import operator
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, reduce
from typing import Literal, NamedTuple

import numpy as np

from dtypespec.arrays import number as n
from dtypespec.arrays.arrays import ALWAYS, NEVER, Bits, Mask
from dtypespec.arrays.formats import Format
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.real import ONE
from dtypespec.arrays.value import Value
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.numerics.dtype import Datum, Rational
from dtypespec.numerics.rounding import spacing
from dtypespec.spec import outcomes as o
from dtypespec.spec.model import VALUE

Sign = Mask | bool | None  # where the sign bit is to be set; None leaves it as it is
Gap = Literal["error", "unspecified", "undefined"]


class Outcome:
    gap: Gap | None = None
    is_choice = False  # whether an ancestor profile's result may be preferred to the first

    def first(self, out: Format) -> Bits:
        raise NotImplementedError

    def admits(self, out: Format, bits: Bits) -> Mask:
        same: Mask = bits == self.first(out)
        return same

    def vagueness(self, out: Format) -> int:
        """Among options, a value comes before a bound, and a bound before a free NaN."""
        return 0


class Given(Outcome):
    """Bits that are computed only if the row applies."""

    def __init__(self, compute: Callable[[Format], Bits]) -> None:
        self._compute = compute

    def first(self, out: Format) -> Bits:
        return self._compute(out)


class _NoResult(Outcome):
    def __init__(self, gap: Gap) -> None:
        self.gap, self.is_choice = gap, gap != "error"

    def first(self, out: Format) -> Bits:
        return np.zeros(1, out.unsigned)

    def admits(self, out: Format, bits: Bits) -> Mask:
        return NEVER if self.gap == "error" else ALWAYS


ERROR, UNSPECIFIED, UNDEFINED = _NoResult("error"), _NoResult("unspecified"), _NoResult("undefined")


class _Held(NamedTuple):
    """A constant in one dtype. `free` has the bits in which any other NaN may differ."""

    bits: int
    free: int = 0


class Fixed(Outcome):
    """A constant. `hold(out, negative)` gives None where the dtype cannot hold it."""

    def __init__(
        self, hold: Callable[[Format, bool | None], _Held | None], sign: Sign = None, is_nan: bool = False
    ) -> None:
        self._hold, self._sign, self._is_nan = hold, sign, is_nan

    def signed(self, sign: Sign) -> "Fixed":
        return Fixed(self._hold, sign, self._is_nan)

    def as_option(self, out: Format, negative: bool | None) -> _Held | None:
        """The sign of a list reaches each option that has none, except a NaN."""
        return self._hold(
            out, self._sign if isinstance(self._sign, bool) else None if self._is_nan else negative
        )

    def _columns(self, out: Format) -> Bits:
        """The bits and the free bits, as two rows."""

        def column(negative: bool | None) -> Bits:
            return np.array(self._hold(out, negative) or _Held(0), out.unsigned)[:, None]

        if isinstance(self._sign, np.ndarray):
            return np.where(self._sign, column(True), column(False))
        return column(self._sign)

    def first(self, out: Format) -> Bits:
        bits: Bits = self._columns(out)[0]
        return bits

    def admits(self, out: Format, bits: Bits) -> Mask:
        own, free = self._columns(out)
        admitted: Mask = (bits == own) | Operand(out, bits).nan & (free != 0) & (bits | free == own | free)
        return admitted

    def vagueness(self, out: Format) -> int:
        return 2 * bool(self._columns(out)[1].any())


def _exactly(magnitude: n.Number, out: Format, negative: bool) -> _Held | None:
    value = Value(-magnitude if negative else magnitude, out, "nearest_even")
    return _Held(value.rounded.item()) if (value.exact | value.zero & out.has_zero).item() else None


@lru_cache(maxsize=1 << 12)
def _literal(magnitude: Rational | None, own: bool, out: Format, sign: bool | None) -> _Held | None:
    """None is infinity. A zero drops a sign that the dtype cannot spell, unless it was written -0."""
    negative = own if sign is None else sign
    if magnitude == 0 and not out.values:
        held = out.has_zero and (out.has_negative_zero or sign is not None or not own)
        return _Held(out.sign_bit * (negative and out.has_negative_zero)) if held else None
    if magnitude is not None:
        return _exactly(n.constant(magnitude), out, negative)
    if out.infinity is None or (negative and not out.signed):
        return None
    return _Held(out.infinity | out.sign_bit * negative)


def _number(datum: Datum) -> Fixed:
    magnitude = None if datum.kind == "inf" else abs(datum.value)
    return Fixed(lambda out, sign: _literal(magnitude, datum.negative, out, sign))


def _resigned(pattern: int, out: Format, sign: bool | None) -> _Held | None:
    x = Operand(out, np.array([pattern], out.unsigned))
    if sign is None or sign == x.sign_set.item():
        return _Held(pattern)
    return _literal(0, False, out, sign) if x.zero.item() else _exactly(n.abs(x.number), out, sign)


def _nearest(constant: n.Number, varies: bool) -> Fixed:
    def hold(out: Format, sign: bool | None) -> _Held | None:
        negative = bool(Value(constant, out, "nearest_even").negative.item()) if sign is None else sign
        value = Value(-n.abs(constant) if negative else n.abs(constant), out, "nearest_even")
        if value.out_of_range.item():
            return fixed(o.TOO_LARGE).as_option(out, negative) if varies else None
        if value.none.item() or ((value.underflow | value.zero).item() and out.is_float and not out.has_zero):
            return fixed(o.NOT_A_VALUE).as_option(out, None) if varies else None
        return (
            _literal(0, False, out, negative)
            if value.zero.item() and out.is_float
            else _Held(value.rounded.item())
        )

    return Fixed(cache(hold))


def _nan(out: Format, sign: bool | None) -> _Held | None:
    if out.quiet_nan is None:
        return None
    if sign is None or not out.has_signed_nan:
        return _Held(out.quiet_nan, out.bit_mask)
    return _Held(out.quiet_nan | out.sign_bit * sign, out.bit_mask ^ out.sign_bit)


ZERO, INF = _number(Datum.of(0)), _number(Datum("inf", False))
NAN = Fixed(_nan, is_nan=True)


@lru_cache(maxsize=1 << 10)
def fixed(outcome: o.Fixed) -> Fixed:
    """Without its sign, which may differ from one element to the next."""
    match outcome:
        case o.Numeral(datum):
            return _number(datum)
        case o.Bits(pattern):
            return Fixed(lambda out, _: None if pattern & ~out.bit_mask else _Held(pattern))
        case o.Limit(which):
            return Fixed(cache(lambda out, sign: _resigned(out.bits_of(getattr(out, which)), out, sign)))
        case o.Nearest(constant, _, _, varies):
            return _nearest(n.evaluate(constant.to_compute, dict[str, n.Number]().__getitem__), varies)
        case o.FirstHeld(options, _, shared):
            held = [_option(each, shared) for each in options if isinstance(each, o.Fixed)]
            return Fixed(lambda out, sign: next(filter(None, (x.as_option(out, sign) for x in held)), None))
    return NAN


def _option(outcome: o.Fixed, shared: o.Sign | None) -> Fixed:
    own = o.sign_of(outcome)
    is_own = own is not None and (own != shared or isinstance(outcome, o.Nan))
    return fixed(outcome).signed(own.negated if own and is_own else None)


class _Copy(Outcome):
    """The same bits, or in another dtype the same value."""

    def __init__(self, x: Operand, sign: Sign) -> None:
        self._x, self._sign = x, sign

    def first(self, out: Format) -> Bits:
        x, sign = self._x, self._sign
        if x.format is out and sign is None:
            return x.bits
        negative = x.sign_set if sign is None else np.atleast_1d(sign)
        if x.format is out and out.is_float:
            signed = x.bits & (out.bit_mask ^ out.sign_bit) | negative * out.unsigned.type(out.sign_bit)
            return signed if out.has_negative_zero else np.where(x.zero | x.nan, x.bits, signed)
        size = n.abs(x.number)
        plus, minus = (Value(each, out, "nearest_even").rounded for each in (size, -size))
        specials = [
            each.first(out) for each in (NAN.signed(sign), INF.signed(negative), ZERO.signed(negative))
        ]
        return np.select([x.nan, x.inf, x.zero, negative], [*specials, minus], plus)

    def admits(self, out: Format, bits: Bits) -> Mask:
        converted = NEVER if self._x.format is out else self._x.nan
        return super().admits(out, bits) | converted & NAN.signed(self._sign).admits(out, bits)


class _Rounded(Outcome):
    def __init__(self, value: Value, zero_sign: Sign) -> None:
        self._value, self._zero_sign = value, zero_sign

    def first(self, out: Format) -> Bits:
        if self._zero_sign is None:
            return self._value.rounded
        return np.where(self._value.zero, ZERO.signed(self._zero_sign).first(out), self._value.rounded)


class _Wrapped(_Rounded):
    def first(self, out: Format) -> Bits:
        return self._value.wrapped


class _Neighbour(_Rounded):
    is_choice = True

    def admits(self, out: Format, bits: Bits) -> Mask:
        admitted = super().admits(out, bits)
        for mode in ("down", "up"):
            side = Value(self._value.estimate, out, mode)
            beyond = Operand(out, bits).inf & INF.signed(side.negative).admits(out, bits)
            admitted = admitted | side.nonzero & np.where(side.out_of_range, beyond, bits == side.rounded)
        return admitted


def reach_of(margin: o.Margin, exact: n.Number, out: Format) -> n.Number:
    """How far from the exact value a result may lie."""
    ulp = n.constant(spacing(out.smallest, out))
    if out.is_float:
        exponent = np.maximum(exact.real.floor_log2, out.min_exponent) - out.mantissa_bits
        ulp = n.Number(lambda: ONE.scaled(exponent))
    by_size = n.max(ulp * n.constant(margin.ulps), n.abs(exact) * n.constant(margin.relative))
    return n.max(by_size, n.constant(margin.absolute))


class _Within(_Rounded):
    def __init__(self, value: Value, zero_sign: Sign, bound: o.Within) -> None:
        super().__init__(value, zero_sign)
        self._ulps, self._margin = DEFAULT_TOLERANCE if bound.ulps is None else bound.ulps, bound.margin
        self._absolute = n.constant(bound.absolute) if bound.absolute else None

    def admits(self, out: Format, bits: Bits) -> Mask:
        best, other = Operand(out, self.first(out)), Operand(out, bits)
        distance = n.abs(best.number - other.number)
        if out.values:
            places = np.argsort(np.argsort(out.values))
            close = np.abs(places[best.bits] - places[bits]) <= self._ulps
        elif out.is_float:
            apart = np.maximum(best.code, other.code) - np.minimum(best.code, other.code)
            close = (apart <= self._ulps) & (best.sign_set == other.sign_set)
        else:
            close = (distance - n.constant(self._ulps)).real.hi <= 0
        if self._absolute:
            close = close | ((distance - self._absolute).real.hi <= 0)
        if self._margin:
            exact = self._value.number
            close = close | ((n.abs(other.number - exact) - reach_of(self._margin, exact, out)).real.hi <= 0)
        admitted: Mask = close & other.finite
        return admitted

    def vagueness(self, out: Format) -> int:
        return 1


class _OneOf(Outcome):
    is_choice = True

    def __init__(self, options: list[Outcome]) -> None:
        self._options = options

    def first(self, out: Format) -> Bits:
        return min(self._options, key=lambda option: option.vagueness(out)).first(out)

    def admits(self, out: Format, bits: Bits) -> Mask:
        admitted = NEVER
        for option in self._options:
            admitted = admitted | option.admits(out, bits)
        return admitted


def _one_of(*options: Outcome) -> Outcome:
    for anything in (UNDEFINED, UNSPECIFIED):
        if anything in options:
            return anything
    results = [option for option in options if option is not ERROR]
    return _OneOf(results) if results else ERROR


def outcome_of(outcome: o.Outcome, operands: Mapping[str, Operand], value: Callable[[], Value]) -> Outcome:
    """The array form of a row's `then`."""
    sign: Sign = None
    if own := o.sign_of(outcome):
        factors = [(value() if name == VALUE else operands[name]).sign_set for name in own.factors]
        sign = reduce(operator.xor, factors) ^ own.negated if factors else own.negated
    match outcome:
        case o.SameAs(name):
            return _Copy(operands[name], sign)
        case o.Rounded(how):
            return {"rounded": _Rounded, "neighbour": _Neighbour, "wrapped": _Wrapped}[how](value(), sign)
        case o.Within():
            return _Within(value(), sign, outcome)
        case o.Folded(what):
            given: Outcome = getattr(next(iter(operands.values())), what)
            return given
        case o.NoResult(kind):
            return {"error": ERROR, "unspecified": UNSPECIFIED, "undefined": UNDEFINED}[kind]
        case o.OneOf(options):
            return _one_of(*(outcome_of(option, operands, value) for option in options))
    return fixed(outcome).signed(sign)
