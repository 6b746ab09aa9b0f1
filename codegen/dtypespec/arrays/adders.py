"""A unit's additions, on float64 arrays. The limits on a unit's parameters keep each step exact."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from dtypespec.arrays.arrays import Exponents, Floats
from dtypespec.arrays.real import sum_to_odd, two_product, two_sum
from dtypespec.ir.order import accumulate
from dtypespec.numerics.dtype import DType
from dtypespec.spec.units import Rounder, Stage, Unit

_NONE = -(1 << 20)  # the exponent of a zero term, below every other
_SAFE = 2.0**480
Factor = tuple[DType, Floats]  # its first axis is the list's


class _Term(NamedTuple):
    value: Floats
    exponent: Exponents | None = None  # by which it is aligned; it is worked out only for a unit that aligns
    low: Floats | None = None  # the rest of a product that float64 cannot hold


def unit_sums(
    unit: Unit, factors: Sequence[Factor], scales: Sequence[Factor], addend: Factor | None
) -> Floats:
    """The factors broadcast against each other and the addend. There is at least one term."""
    machine = _Machine(unit, factors, scales)
    start = machine.read(*addend) if addend else None
    return accumulate(unit, len(factors[0][1]), start, machine).value


def _whole(x: Floats, mode: str) -> Floats:
    found: Floats
    if mode == "odd":
        kept = np.trunc(x)
        found = np.where((kept != x) & (kept % 2 == 0), kept + np.sign(x), kept)
    elif mode == "nearest_away":
        kept = np.trunc(x)
        found = np.where(np.abs(x - kept) >= 0.5, kept + np.sign(x), kept)
    else:
        found = {"nearest_even": np.rint, "toward_zero": np.trunc, "up": np.ceil, "down": np.floor}[mode](x)
    return found


def _cut(x: Floats, exponent: Exponents, mode: str) -> Floats:
    """To a multiple of 2 to this power."""
    scaled = np.ldexp(x, -exponent)
    if mode in ("up", "down", "odd"):  # these must see even what scaling has lost
        scaled = np.where(scaled == 0, np.sign(x) / 4, scaled)
    found: Floats = np.copysign(np.ldexp(_whole(scaled, mode), exponent), x)
    return found


def _exponent(x: Floats, least: int) -> Exponents:
    return np.where(x == 0, _NONE, np.maximum(np.frexp(x)[1] - 1, least))


def _stored(x: Floats, rounder: Rounder) -> Floats:
    """An inexact x has an odd last bit, unless the register is a float64."""
    into = rounder.into
    assert into
    if not into.is_float:
        low, high = float(into.min), float(into.max)
        return np.clip(x, low, high) if rounder.saturate else (x - low) % 2.0**into.bits + low
    size = np.frexp(x)[1] - 1
    unit = (size if rounder.flush else np.maximum(size, into.min_exponent)) - (
        rounder.bits or into.mantissa_bits
    )
    x = _cut(x, unit, rounder.rounding)
    x = np.where(np.abs(x) > float(into.max), x * np.inf, x)
    if rounder.flush:
        x = np.where(np.abs(x) < float(into.smallest_normal), x * 0, x)
    return x + 0.0 if rounder.zero == "positive" else x


def _summed(parts: list[Floats], is_float64: bool) -> Floats:
    """The exact sum, rounded to odd, or else to the nearest float64."""
    plain = reduce(np.add, parts)
    if len(parts) == 2:
        return (
            plain
            if is_float64
            else np.where(np.isfinite(plain), sum_to_odd(*np.broadcast_arrays(*parts)), plain)
        )
    finite = reduce(np.logical_and, map(np.isfinite, parts))
    special = reduce(np.add, (np.where(np.isfinite(part), 0, part) for part in parts))
    if not np.isfinite(plain[finite]).all():
        raise ValueError("a fused sum of float64 numbers this large is not supported")
    parts, before = [np.where(finite, part, 0) for part in parts], None
    while before is None or not all(map(np.array_equal, parts, before)):  # until no two of them overlap
        before = list(parts)
        for at in range(1, len(parts)):
            parts[at], parts[at - 1] = two_sum(parts[at], parts[at - 1])
    total = parts[-1] + sum_to_odd(parts[-2], parts[-3]) if is_float64 else sum_to_odd(parts[-1], parts[-2])
    return np.where(finite, np.where(total == 0, np.where(plain == 0, plain, 0.0), total), special)


class _Machine:
    def __init__(self, unit: Unit, factors: Sequence[Factor], scales: Sequence[Factor]) -> None:
        self._unit, self._aligns = unit, any(stage.adder.align for stage in unit.sum.stages)
        self._scales = [self.read(*each) for each in scales]
        self._factors = [self.read(*each, is_factor=True) for each in factors]
        precisions = ((unit.inputs.into if unit.inputs else None) or dtype for dtype, _ in factors)
        self._is_long = factors[0][0].is_float and sum(dtype.mantissa_bits + 1 for dtype in precisions) > 53

    def _held(self, x: Floats, dtype: DType | None) -> _Term:
        return _Term(x, _exponent(x, dtype.min_exponent if dtype else _NONE) if self._aligns else None)

    def zero(self) -> _Term:
        return self._held(np.full(1, -0.0 if self._unit.negative_start else 0.0), None)

    def read(self, dtype: DType, x: Floats, is_factor: bool = False) -> _Term:
        unit = self._unit
        if unit.flush_inputs:
            tiny = (np.abs(x) < float(dtype.smallest_normal)) & (x != 0)
            x = np.where(tiny, x * 0 if unit.flush_inputs == "signed" else 0.0, x)
        if is_factor and unit.inputs:
            return self._held(_stored(x, unit.inputs), unit.inputs.into)
        return self._held(x, dtype)

    def term(self, place: int) -> _Term:
        unit, low = self._unit, None
        values = [each.value[place] for each in (*self._factors, *self._scales)]
        value = reduce(np.multiply, values)
        is_float64 = unit.products and unit.products.into and unit.products.into.mantissa_bits == 52
        if self._is_long and not (is_float64 and len(values) == 2):
            sizes = np.abs(np.concatenate([each[np.isfinite(each) & (each != 0)] for each in values]))
            if self._scales or (sizes > _SAFE).any() or (sizes < 1 / _SAFE).any():
                raise ValueError("a fused product of float64 numbers this far from 1 is not supported")
            low = np.where(np.isfinite(value) & (value != 0), two_product(*values)[1], -0.0)
        if unit.product_limit is not None:
            value = np.where(np.abs(value) >= np.ldexp(1.0, unit.product_limit), value * np.inf, value)
        if unit.products:
            value = value if low is None else _summed([value, low], False)
            return self._held(_stored(value, unit.products), unit.products.into)
        if unit.exponent == "product" or not self._aligns:
            return self._held(value, None)._replace(low=low)
        aligned = self._scales if unit.exponent == "scales" else (*self._factors, *self._scales)
        exponent = sum(each.exponent[place] for each in aligned if each.exponent is not None)
        return _Term(value, np.where(value == 0, _NONE, exponent))

    def add(self, stage: Stage, total: _Term, parts: Sequence[_Term]) -> _Term:
        adder, into = stage.adder, stage.adder.result.into
        if adder.align is None:
            assert into
            pieces = [x for each in (total, *parts) for x in (each.value, each.low) if x is not None]
            exact = _summed(pieces, into.mantissa_bits == 52 and not adder.result.bits)
            return self._held(_stored(exact, adder.result), into)
        top = reduce(np.maximum, (each.exponent for each in (total, *parts) if each.exponent is not None))
        is_empty = top == _NONE
        top = np.maximum(top, -4000 if adder.min_exponent is None else adder.min_exponent)
        kept = _cut(total.value, top - (adder.align_total or adder.align), adder.cut)
        if adder.drop_total and total.exponent is not None:
            kept = np.where((top - total.exponent > adder.drop_total) & np.isfinite(kept), 0, kept)
        value = sum((_cut(each.value, top - adder.align, adder.cut) for each in parts), kept + 0.0)
        if into is None:
            return _Term(value, np.where(is_empty, _NONE, top))
        if adder.guard:
            value = _cut(
                value, np.maximum(np.frexp(value)[1] - 1, into.min_exponent) - adder.guard, adder.cut
            )
        return self._held(_stored(value, adder.result), into)
