"""Brings an op's tied inputs to the dtype that the profile's promotion table gives."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from dtypespec.arrays.arguments import Input, as_bits
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.formats import Format, format_of
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.scalars import complete, convert, left_out
from dtypespec.arrays.value import Value
from dtypespec.ir.promotion import check_widening, common_dtype, has_mixed_table, number_source
from dtypespec.ir.semantics import NotTaken
from dtypespec.spec.model import PYTHON_NUMBERS, Op

NUMBER_KINDS = dict(zip((bool, int, float), PYTHON_NUMBERS, strict=True))


@lru_cache(maxsize=1 << 10)
def _common(
    engine: Engine, op: Op, given: tuple[Format | str | None, ...], wide: Format | None
) -> Format | None:
    """`given` has None for a tied input that is left out. None means that the dtypes stay as they are."""
    operands = {
        name: x if isinstance(x, str) else engine.spec.dtypes[x.name]
        for name, x in zip(op.tied_inputs, given, strict=True)
        if x
    }
    # A lone number that is about to be converted anyway must not be rounded first.
    if not wide and (
        not operands
        or (op.chooses_out and len(given) == 1)
        or has_mixed_table(engine.semantics, op, operands)
    ):
        return None
    try:
        for operand in operands.values():
            if wide and not isinstance(operand, str):
                check_widening(op, operand, wide)
        return wide or format_of(common_dtype(engine.semantics, op, list(operands.values())))
    except NotTaken as error:
        raise TypeError(str(error)) from None


def _in_range(x: Input, f: Format) -> bool:
    number = Operand.of_array(x.format, x.bits.reshape(1))
    if not number.finite[0]:
        return f.nan != "none" if number.nan[0] else f.has_inf and bool(f.signed or number.sign_clear[0])
    return f.has_zero if number.zero[0] else bool(Value(number.number, f, "nearest_even").in_range[0])


@lru_cache(maxsize=1 << 8, typed=True)
def python_number(engine: Engine, op: Op, number: float, f: Format, _negative_zero: bool) -> Input:
    source, converts = number_source(engine.semantics, op.name, number, engine.spec.dtypes[f.name])
    if source is not None:
        x = Input(wide := format_of(source), as_bits(np.array(number, wide.dtype), wide))
        if converts or (_in_range(x, f) if f.is_float else f.min_integer <= number <= f.max_code):
            return convert(engine, x, f)
    shown = f" {number}" if source else ""
    raise OverflowError(f"in {engine.name}, {f} cannot hold the Python number{shown}")


def promote(
    engine: Engine, op: Op, values: Sequence[Any], arrays: Sequence[Input | None], wide: Format | None = None
) -> tuple[list[Input], tuple[Format, ...]]:
    """The inputs, and the dtypes in which the op's tables see them. The plan converts the arrays.

    `wide` is the result's dtype, if the caller asks for a wider one than promotion would give.
    """
    tied = [at for at, name in enumerate(op.inputs) if name in op.tied_inputs]
    given = [x.format if (x := arrays[at]) else NUMBER_KINDS.get(type(values[at])) for at in tied]
    filled = list(arrays)
    if common := _common(engine, op, tuple(given), wide):
        for at in tied:
            value, name = values[at], op.inputs[at]
            if value is None and name in op.optional:
                filled[at] = left_out(op, name, common)
            elif value is not None and arrays[at] is None:
                # The cache cannot tell the zeros apart by itself.
                filled[at] = python_number(
                    engine, op, value, common, value == 0 and math.copysign(1, value) < 0
                )
    inputs = complete(engine, op, values, filled)
    return inputs, tuple([common if common and at in tied else x.format for at, x in enumerate(inputs)])
