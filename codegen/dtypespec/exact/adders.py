"""A unit's additions, on exact numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from dtypespec.ir.order import accumulate
from dtypespec.numerics.classes import classify
from dtypespec.numerics.dtype import ZERO, Datum, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.rounding import round_to_multiple
from dtypespec.spec.units import Rounder, Stage, Unit

_NAN = Datum("qnan", False)
Factor = tuple[DType, Sequence[int]]  # its bits at each place


class Term(NamedTuple):
    datum: Datum
    exponent: int | None = None  # by which it is aligned; a zero term has none
    places: tuple[int, int] | None = None  # the first and the last that went into it


class Addition(NamedTuple):
    """One that a stage has made."""

    stage: Stage
    result: Term


def unit_sum(
    unit: Unit, factors: Sequence[Factor], scales: Sequence[Factor], addend: tuple[DType, int] | None
) -> tuple[Datum, list[Addition]]:
    """The result, and each addition on the way. There is at least one term."""
    machine = _Machine(unit, factors, scales)
    start = machine.read(*addend) if addend else None
    return accumulate(unit, len(factors[0][1]), start, machine).datum, machine.additions


def _cut(value: Rational, exponent: int, mode: str) -> Rational:
    """To a multiple of 2 to this power."""
    return round_to_multiple(value, power_of_two(exponent), mode)


def _held(datum: Datum, dtype: DType) -> Term:
    """A subnormal has the least exponent of its format."""
    return Term(datum, max(floor_log2(abs(datum.value)), dtype.min_exponent) if datum.value else None)


def _stored(datum: Datum, rounder: Rounder) -> Term:
    into, value = rounder.into, datum.value
    assert into
    if not into.is_float:
        wrapped = (value - into.min) % (1 << into.bits) + into.min
        return Term(Datum.of(min(max(value, into.min), into.max) if rounder.saturate else wrapped))
    if value:
        size, bits = floor_log2(abs(value)), rounder.bits or into.mantissa_bits
        value = _cut(
            value, (size if rounder.flush else max(size, into.min_exponent)) - bits, rounder.rounding
        )
        if abs(value) > into.max:
            return Term(Datum("inf", datum.negative))
        if abs(value) < into.smallest_normal and rounder.flush:
            value = ZERO
    is_plus = datum.kind == "finite" and not value and rounder.zero == "positive"
    return _held(Datum(datum.kind, datum.negative and not is_plus, value), into)


class _Machine:
    def __init__(self, unit: Unit, factors: Sequence[Factor], scales: Sequence[Factor]) -> None:
        self._unit, self._factors, self._scales = unit, factors, scales
        self.additions: list[Addition] = []

    def zero(self) -> Term:
        return Term(Datum("finite", self._unit.negative_start))

    def read(self, dtype: DType, bits: int, is_factor: bool = False) -> Term:
        datum, unit = classify(dtype, bits)[0], self._unit
        if unit.flush_inputs and 0 < abs(datum.value) < dtype.smallest_normal:
            datum = Datum("finite", datum.negative and unit.flush_inputs == "signed")
        return _stored(datum, unit.inputs) if is_factor and unit.inputs else _held(datum, dtype)

    def term(self, place: int) -> Term:
        unit = self._unit
        scales = [self.read(dtype, bits[place]) for dtype, bits in self._scales]
        read = [*(self.read(dtype, bits[place], True) for dtype, bits in self._factors), *scales]
        negative, value = sum(each.datum.negative for each in read) % 2 == 1, Rational(1)
        for each in read:
            value *= each.datum.value if each.datum.kind == "finite" else 1
        kinds = {each.datum.kind for each in read}
        if kinds & {"qnan", "snan"} or ("inf" in kinds and not value):
            found = Term(_NAN)
        elif "inf" in kinds or (
            unit.product_limit is not None and abs(value) >= power_of_two(unit.product_limit)
        ):
            found = Term(Datum("inf", negative))
        elif unit.products:
            found = _stored(Datum("finite", negative, value), unit.products)
        elif not value or unit.exponent == "product":
            found = Term(Datum("finite", negative, value), floor_log2(abs(value)) if value else None)
        else:
            aligned = scales if unit.exponent == "scales" else read
            found = Term(Datum("finite", negative, value), sum(each.exponent or 0 for each in aligned))
        return found._replace(places=(place, place))

    def add(self, stage: Stage, total: Term, parts: Sequence[Term]) -> Term:
        ends = [end for each in (total, *parts) for end in each.places or ()]
        result = _added(stage, total, parts)._replace(places=(min(ends), max(ends)) if ends else None)
        self.additions.append(Addition(stage, result))
        return result


def _added(stage: Stage, total: Term, parts: Sequence[Term]) -> Term:
    adder, data = stage.adder, [each.datum for each in (total, *parts)]
    infinities = {each.negative for each in data if each.kind == "inf"}
    if len(infinities) > 1 or any(each.is_nan for each in data):
        return Term(_NAN)
    if infinities:
        return Term(Datum("inf", infinities.pop()))
    if adder.align is None:
        value = sum(each.value for each in data)
        negative = value < 0 if value else all(each.negative and not each.value for each in data)
        return _stored(Datum("finite", negative, value), adder.result)
    exponents = [each.exponent for each in (total, *parts) if each.exponent is not None]
    if not exponents:
        return Term(Datum.of(0))
    top = max(exponents if adder.min_exponent is None else (*exponents, adder.min_exponent))
    value = sum(_cut(each.datum.value, top - adder.align, adder.cut) for each in parts)
    if total.exponent is not None and not (adder.drop_total and top - total.exponent > adder.drop_total):
        value += _cut(total.datum.value, top - (adder.align_total or adder.align), adder.cut)
    into = adder.result.into
    if into is None:
        return Term(Datum.of(value), top)
    if adder.guard and value:
        value = _cut(value, max(floor_log2(abs(value)), into.min_exponent) - adder.guard, adder.cut)
    return _stored(Datum.of(value), adder.result)
