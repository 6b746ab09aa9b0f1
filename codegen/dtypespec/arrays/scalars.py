"""Gives a dtype to the inputs that have none: Python numbers, and optional inputs that were left out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dtypespec.arrays.arguments import Input, as_bits, format_of_array
from dtypespec.arrays.blocks import run
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.formats import Format, format_of
from dtypespec.arrays.then import fixed
from dtypespec.spec.model import Op
from dtypespec.spec.outcomes import Fixed, sign_of

_KINDS = ("bool", "int", "float")


def convert(engine: Engine, x: Input, f: Format) -> Input:
    if x.format is f:
        return x
    plan = engine.conversion(x.format, f)
    result = np.empty(x.bits.shape, f.unsigned)
    if result.size:
        run(engine.router.path(plan, [x.bits], result.size), result, [x.bits])
    return Input(f, result)


def left_out(op: Op, name: str, f: Format) -> Input:
    default = op.optional[name]
    assert isinstance(default, Fixed)
    sign = sign_of(default)
    return Input(f, fixed(default).signed(sign.negated if sign else None).first(f).reshape(()))


def _alone(engine: Engine, number: Any) -> Input:
    array = np.asarray(number)
    if array.dtype.hasobject:
        raise OverflowError(f"the Python integer {number} does not fit 64 bits")
    f = format_of_array(engine.spec, array)
    return Input(f, as_bits(array, f))


def number_in(engine: Engine, number: Any, f: Format) -> Input:
    """A Python number, in the dtype that a table gives its input."""
    x = _alone(engine, number)
    if not f.is_float and isinstance(number, float):
        raise TypeError(f"the Python float {number} cannot stand for an {f}")
    if not (f.is_float or f.min_integer <= number <= f.max_code):
        raise OverflowError(f"the Python integer {number} does not fit {f}")
    return convert(engine, x, f)


def _leader(op: Op, name: str, known: dict[str, Format]) -> Format | None:
    """The dtype of the inputs that this one must match, or else of the first input."""
    peers = op.tied_inputs if name in op.tied_inputs else op.inputs[:1]
    return next((known[peer] for peer in peers if peer in known), None)


def _own_integer(op: Op, name: str) -> Format | None:
    """For an input such as an exponent: always an integer, and with no say in the result's dtype."""
    guards = [table.guard for table in op.tables]
    if (
        name == op.inputs[0]
        or any(table.random for table in op.tables)
        or any(name not in x.dtypes or name in x.same.values() for x in guards)
    ):
        return None
    dtypes = frozenset.intersection(*(guard.dtypes[name].members for guard in guards))
    is_integer = {dtype.kind for dtype in dtypes} == {"int"}
    return format_of(max(dtypes, key=lambda dtype: (dtype.signed, dtype.bits))) if is_integer else None


def complete(engine: Engine, op: Op, values: Sequence[Any], arrays: Sequence[Input | None]) -> list[Input]:
    """A number takes the dtype of the array beside it, unless it is of a higher kind."""
    known = {name: x.format for name, x in zip(op.inputs, arrays, strict=True) if x}
    inputs = []
    for name, value, x in zip(op.inputs, values, arrays, strict=True):
        leader = _leader(op, name, known)
        if x is None and value is None:
            if name not in op.optional or leader is None:
                raise TypeError(f"{op.name} needs an array for {name}")
            x = left_out(op, name, leader)
        elif x is None and isinstance(value, int) and (whole := _own_integer(op, name)):
            x = number_in(engine, value, whole)
        elif x is None:
            x = _alone(engine, value)
            if leader and not leader.values and _KINDS.index(x.format.kind) <= _KINDS.index(leader.kind):
                x = number_in(engine, value, leader)
            known[name] = x.format
        inputs.append(x)
    return inputs
