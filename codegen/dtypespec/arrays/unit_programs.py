"""A unit as a program for the core: each addition in turn, with the places and registers that it reads."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import inf, ldexp, prod
from typing import Any, NamedTuple

import numpy as np

from dtypespec.arrays.arrays import Array, Bits, Floats
from dtypespec.arrays.core import CORE
from dtypespec.arrays.sources import is_readable, source, within_float32
from dtypespec.ir.order import accumulate
from dtypespec.ir.rule import Sum
from dtypespec.ir.sums import unit_factors
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.rounding import ROUNDINGS
from dtypespec.spec.units import Adder, Rounder, Stage, Unit

LONGEST = 1 << 17  # the core keeps a kilobyte for each place
_RANGE = 400  # the exponents of all numbers must be within this, so that float64 scales them exactly
# These are as in core/products.h, which also has the modes in the order of ROUNDINGS.
_PRODUCT, _ADDEND, _START, _FIXED_REGISTERS, _MAX_FACTORS = -1, ~0, ~1, 2, 8


def is_programmable(rule: Sum) -> bool:
    """Not if it has integers, float64, or an exact sum of more than two numbers."""
    unit, named = rule.unit, unit_factors(rule)
    assert unit and named
    lists, scales = ([rule.dtypes[name] for name in names] for names in named)
    stages = unit.sum.stages
    rounders = [unit.inputs, unit.products, *(stage.adder.result for stage in stages)]
    held = [unit.inputs.into if unit.inputs and unit.inputs.into else dtype for dtype in lists] + scales
    return (
        all(is_readable(dtype) for dtype in (*lists, *scales, rule.out))
        and all(within_float32(each.into) for each in rounders if each and each.into)
        and all(stage.adder.align or stage.fuse == 1 for stage in stages)
        and all((stage.adder.min_exponent or 0) < _RANGE for stage in stages)
        and len(held) <= _MAX_FACTORS
        and sum(dtype.mantissa_bits + 1 for dtype in held) <= 53
        and prod(max(dtype.max, 1 / dtype.smallest) for dtype in held) < 1 << _RANGE
    )


class _Program(NamedTuple):
    steps: Array
    registers: int
    result: int


class _Recorder:
    """A machine whose numbers are operands: a place, or the complement of a register."""

    def __init__(self, unit: Unit) -> None:
        self._adders = {id(stage): at for at, stage in enumerate(unit.sum.stages)}
        self._rounds_products = unit.products or unit.product_limit is not None or unit.exponent == "product"
        self.steps, self.registers, self._free = array("i"), _FIXED_REGISTERS, list[int]()

    def _step(self, adder: int, *operands: int) -> int:
        if not self._free:
            self._free.append(self.registers)
            self.registers += 1
        register = self._free.pop()
        self.steps.extend((adder, register, len(operands) - 1, *operands))
        self._free += (~each for each in operands if ~each >= _FIXED_REGISTERS)  # each is read only once
        return ~register

    def zero(self) -> int:
        return _START

    def term(self, place: int) -> int:
        return self._step(_PRODUCT, place) if self._rounds_products else place

    def add(self, stage: Stage, total: int, parts: Sequence[int]) -> int:
        return self._step(self._adders[id(stage)], total, *parts)


@lru_cache(maxsize=32)
def _program(rule: Sum, length: int, has_addend: bool) -> _Program:
    assert rule.unit
    recorder = _Recorder(rule.unit)
    result = accumulate(rule.unit, length, _ADDEND if has_addend else None, recorder)
    return _Program(np.array(recorder.steps, np.int32), recorder.registers, result)


def _power(exponent: int) -> float:
    return ldexp(1, exponent) if exponent < 1024 else inf


def _epsilon(bits: int | None) -> float:
    return _power(-bits) if bits else 0


def _rounder(rounder: Rounder | None) -> tuple[Any, ...]:
    if rounder is None or (into := rounder.into) is None:
        return 0, False, False, 0, 0, 0
    how = ROUNDINGS.index(rounder.rounding), rounder.flush, rounder.zero == "positive"
    return *how, _power(-(rounder.bits or into.mantissa_bits)), _power(into.min_exponent), float(into.max)


def _adder(adder: Adder) -> tuple[Any, ...]:
    least_top = 0 if adder.min_exponent is None else _power(adder.min_exponent)
    aligned = _epsilon(adder.align), _epsilon(adder.align_total or adder.align), least_top
    limits = _epsilon(adder.drop_total), _epsilon(adder.guard)
    return _rounder(adder.result), ROUNDINGS.index(adder.cut), *aligned, *limits


def _factor(unit: Unit, dtype: DType, bits: Bits, on_columns: bool, is_list: bool) -> tuple[Any, ...]:
    least, aligns = _power(dtype.min_exponent), not (is_list and unit.exponent == "scales")
    flush = least if unit.flush_inputs else 0, unit.flush_inputs == "signed"
    return source(dtype, bits), on_columns, aligns, *flush, _rounder(unit.inputs if is_list else None), least


def unit_totals(rule: Sum, named: Mapping[str, Bits], addend: str | None, shape: tuple[int, ...]) -> Floats:
    """As `unit_sums` in adders.py. The arrays have three axes, with a list as the last."""
    unit, length = rule.unit, named[rule.op.inputs[0]].shape[-1]
    lists, scales = unit_factors(rule) or ((), ())
    assert unit
    # The core works on many columns at once, so the longest axis of the results should play that part.
    axes = (1, 2, 0) if shape[1:] == (1, 1) else (0, 2, 1) if shape[2] < min(shape[1], 32) else (0, 1, 2)

    def factor(name: str) -> tuple[Any, ...]:
        bits, on_columns = named[name], (name in rule.lists.first_side) == (axes[2] == 1)
        if axes[2] == 0:
            bits, on_columns = bits.swapaxes(0, 1), True
        return _factor(unit, rule.dtypes[name], bits, on_columns, name in lists)

    start = addend and _factor(unit, rule.dtypes[addend], named[addend].transpose(axes), False, False)
    totals: Floats = CORE.unit_totals(
        (*(shape[axis] for axis in axes), length),
        tuple(map(factor, (*lists, *scales))),
        start,
        tuple(_adder(stage.adder) for stage in unit.sum.stages),
        _rounder(unit.products),
        inf if unit.product_limit is None else _power(unit.product_limit),
        -0.0 if unit.negative_start else 0.0,
        unit.exponent == "product",
        *_program(rule, length, addend is not None),
    )
    return np.ascontiguousarray(totals.transpose(np.argsort(axes)))
