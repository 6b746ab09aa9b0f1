"""Brings an op's tied inputs to one dtype, by the profile's promotion table."""

import importlib
import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from .arguments import Input, as_bits, find_format
from .engine import Engine
from .formats import Format
from .model import Op
from .operand import Operand
from .plan import Call, Plan
from .scalars import complete, convert
from .value import Value

_NUMBERS = {bool: "python_bool", int: "python_int", float: "python_float"}  # narrowest first


class Numbers(NamedTuple):
    """How a Python number reaches one of these dtypes."""

    to: Container[Format]
    read_int_as: tuple[Format, ...]  # the first whose range holds it
    converts_out_of_range: bool
    ops: tuple[str, ...] | None = None  # None is every op


class FloatOps(NamedTuple):
    """What ops that take only floats do with bools and integers. No `ops` means all of them."""

    to: Mapping[Format, Format]
    ops: tuple[str, ...] | None = None
    each: Container[object] = ()  # arrays that all have these dtypes are converted first, and then joined


@dataclass(frozen=True, eq=False)
class Promotion:
    lines: str  # each says "a + b c = d": a with b gives d, and so does a with c, in either order
    numbers: tuple[Numbers, ...] = ()
    float_ops: tuple[FloatOps, ...] = ()

    @cached_property
    def pairs(self) -> dict[tuple[str, str], str]:
        found = {}
        for first, _, *others, _, result in map(str.split, self.lines.strip().splitlines()):
            for other in others:
                found[first, other] = found[other, first] = result
        return found


def _table(engine: Engine) -> Promotion:
    table: Promotion = importlib.import_module(f"{engine.catalogue.package}._promotion").TABLES[
        engine.profile
    ]
    return table


def _joined(engine: Engine, operands: Sequence[Format | str]) -> Format:
    # Floats go first, so that two integers do not widen each other only to meet a float.
    arrays = sorted((x for x in operands if isinstance(x, Format)), key=lambda f: (not f.is_float, -f.bits))
    numbers = [kind for kind in _NUMBERS.values() if kind in operands][-1:]
    name, *rest = [f.name for f in arrays] + numbers if arrays else numbers * 2
    for other in rest:
        if other != name or not arrays:
            name = _table(engine).pairs.get((name, other), "")
    if not name:
        given = " with ".join(map(str, dict.fromkeys(operands)))
        raise TypeError(f"the profile {engine.name} does not promote {given}; convert to one dtype first")
    return find_format(engine.catalogue, name)


def _takes_only_floats(engine: Engine, op: Op) -> bool:
    others = [f for f in engine.catalogue.formats if not f.is_float]
    for tests in (table.when.tests for table in op.tables):
        taken = tests[op.tied[0]]
        taken = tests[taken] if isinstance(taken, str) else taken
        if any(f in taken for f in others):
            return False
    return not op.chooses_out


@lru_cache(maxsize=1 << 10)
def _common(engine: Engine, op: Op, operands: tuple[Format | str, ...]) -> Format:
    joined = _joined(engine, operands)
    if joined.is_float or not _takes_only_floats(engine, op):
        return joined
    clause = next((c for c in _table(engine).float_ops if c.ops is None or op.name in c.ops), None)
    arrays = [x for x in operands if isinstance(x, Format)]
    if clause is None:
        return joined
    if not arrays:
        return _joined(engine, [_NUMBERS[float]])
    sources = arrays if all(x in clause.each for x in operands) else [joined]
    # With no float to go to, the op itself refuses the integer.
    return _joined(engine, [clause.to[f] for f in sources]) if clause.to.keys() >= {*sources} else joined


@lru_cache(maxsize=1 << 10)
def _has_table(op: Op, operands: tuple[Format | str, ...]) -> bool:
    """Whether the profile has a table for mixed dtypes, which then stay as they are."""
    if len(operands) < len(op.tied) or len(set(operands)) == 1 or any(isinstance(x, str) for x in operands):
        return False
    return any(table.when.holds(dict(zip(op.tied, operands, strict=True))) for table in op.tables)


def _reaches(f: Format, number: float) -> bool:
    if f.is_float:
        return abs(number) <= math.ldexp(2 - 2.0**-f.mantissa_bits, f.max_exponent)
    return f.min_integer <= number <= f.max_code


def _in_range(x: Input, f: Format) -> bool:
    number = Operand.of_array(x.format, x.bits.reshape(1))
    if not number.finite[0]:
        return f.nan != "none" if number.nan[0] else f.has_inf and bool(f.signed or number.sign_clear[0])
    return f.has_zero if number.zero[0] else bool(Value(number.number, f, "nearest_even").in_range[0])


@lru_cache(maxsize=1 << 8, typed=True)
def _number(engine: Engine, op: Op, number: float, f: Format, _negative_zero: bool) -> Input:
    clauses = (c for c in _table(engine).numbers if f in c.to and (c.ops is None or op.name in c.ops))
    clause = next(clauses, Numbers((), (f,), False))
    source: Format | None = find_format(engine.catalogue, "float64")
    if not isinstance(number, float):
        source = next((wide for wide in clause.read_int_as if _reaches(wide, number)), None)
    if source is not None:
        x = Input(source, as_bits(np.array(number, source.dtype), source))
        if clause.converts_out_of_range or (_in_range(x, f) if f.is_float else _reaches(f, number)):
            return convert(engine, x, f)
    shown = f" {number}" if source else ""
    raise OverflowError(f"in the profile {engine.name}, {f} cannot hold the Python number{shown}")


def promote(
    engine: Engine, op: Op, values: Sequence[Any], arrays: Sequence[Input | None]
) -> tuple[list[Input], tuple[Format, ...]]:
    """The inputs, and the dtypes in which the op's tables see them. Arrays are left for `converting`."""
    tied = [at for at, name in enumerate(op.inputs) if name in op.tied]
    operands = tuple(
        [
            x.format if (x := arrays[at]) else _NUMBERS[type(values[at])]
            for at in tied
            if values[at] is not None
        ]
    )
    filled, common = list(arrays), None
    # A lone number that is about to be converted anyway must not be rounded first.
    if operands and not (op.chooses_out and len(tied) == 1) and not _has_table(op, operands):
        common = _common(engine, op, operands)
        for at in tied:
            value, name = values[at], op.inputs[at]
            if value is None and name in op.optional:
                filled[at] = Input(common, op.optional[name].first(common).reshape(()))
            elif value is not None and arrays[at] is None:
                # The cache cannot tell the zeros apart by itself.
                filled[at] = _number(engine, op, value, common, value == 0 and math.copysign(1, value) < 0)
    inputs = complete(engine, op, values, filled)
    return inputs, tuple([common if common and at in tied else x.format for at, x in enumerate(inputs)])


@lru_cache(maxsize=1 << 10)
def converting(plan: Plan, given: tuple[Format, ...]) -> Plan:
    """The plan for inputs of other dtypes. It converts a block at a time, so no array is copied whole."""
    if given == plan.inputs:
        return plan

    def result(c: Call, *inputs: Operand) -> Operand:
        converted = (
            x if x.format is f else c.step(plan.engine.catalogue.conversion, x, dtype=f)
            for x, f in zip(inputs, plan.inputs, strict=False)
        )
        return c.follow(plan, *converted)

    return replace(plan, inputs=given, table=plan.table.in_steps("promoted", result), flush_inputs=())
