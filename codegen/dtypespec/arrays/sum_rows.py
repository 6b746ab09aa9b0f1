"""The results of a sum for one slab of lists: its unit if it has one, its value, and then its rows."""

from collections.abc import Mapping
from math import prod
from typing import NamedTuple

import numpy as np

from dtypespec.arrays.adders import Factor, unit_sums
from dtypespec.arrays.arrays import Array, Bits, Floats
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.number import Number
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.plan import BLOCK, Gap, Plan, plan_for, refuse
from dtypespec.arrays.real import Real
from dtypespec.arrays.router import PLAIN
from dtypespec.arrays.rows import Rows
from dtypespec.arrays.sum_values import SumValue
from dtypespec.arrays.terms import Kinds, as_floats, as_parts
from dtypespec.ir.rule import Sum
from dtypespec.ir.sums import unit_factors
from dtypespec.numerics.expression import Name
from dtypespec.numerics.lists import lone_sum
from dtypespec.spec.outcomes import names_used


class Totals(NamedTuple):
    """The formula's one sum with its addend, where the caller has worked that out."""

    values: Floats  # the unit's, or else any that round as the exact ones do
    present: Array | None = None  # the kinds of term, if there is no unit


def sum_results(
    rule: Sum,
    inputs: Mapping[str, Bits],
    defaults: Mapping[str, Bits],
    shape: tuple[int, ...],
    strict: bool,
    totals: Totals | None = None,
) -> Bits:
    """Every array has three axes. `defaults` has each optional input, and `inputs` those that are given.

    A list is the last axis. For a matrix the second axis counts rows or columns, and otherwise it is 1 long.
    Raises `Refusal`.
    """
    constants = {
        name: np.full((1, 1, 1), bits, format_of(rule.dtypes[name]).unsigned)
        for name, bits in rule.constants.items()
    }
    named, length = {**defaults, **inputs, **constants}, inputs[rule.op.inputs[0]].shape[-1]
    formats = {name: format_of(rule.dtypes[name]) for name in named}
    kinds, known = Kinds(rule, named), dict[int, Floats]()
    if (rule.unit or totals) and length and (node := lone_sum(rule.formula)):
        addends = [arg.name for arg in node.args[1:] if isinstance(arg, Name)]
        addend = next((name for name in addends if name in inputs), None)
        total, present = totals or Totals(_by_unit(rule, named, addend))
        if present is None:
            named |= {name: defaults[name] for name in addends}
            present = _kinds_of_totals(rule, kinds, total)
        known = {id(node): np.where(np.isfinite(total), total, 0)}
    else:
        present = kinds.present()
    present = np.broadcast_to(present, shape).ravel()
    operands = {
        name: Operand.of_array(formats[name], _flat(_as_operand(rule, name, named[name]), shape))
        for name in rule.table.operands
    }
    cells = {code: kinds.named(code) for code in np.unique(present).tolist()}
    wanted = np.isin(present, [code for code, own in cells.items() if not own & rule.lists.special])
    for operand in operands.values():
        wanted &= operand.finite
    value = Real.of(np.full(len(present), np.nan))
    if wanted.any():
        parts = {name: as_parts(formats[name], bits) for name, bits in named.items()}
        value = SumValue(rule, parts, shape, None if known else kinds.counted(), known).real(wanted)
    result, gaps = np.empty(len(present), format_of(rule.out).unsigned), list[Gap]()
    for code, own in cells.items():
        places = np.flatnonzero(present == code)
        for chosen in (places[start : start + BLOCK] for start in range(0, len(places), BLOCK)):
            found, picked = (
                list[Gap](),
                {name: Operand(x.format, _at(x.bits, chosen)) for name, x in operands.items()},
            )
            real = Real(*(_at(part, chosen) for part in (value.hi, value.lo, value.exponent)))
            result[chosen] = _decided(rule, own, picked, real, len(chosen), strict, found)
            gaps += (gap._replace(where=np.isin(np.arange(len(result)), chosen[gap.where])) for gap in found)
    refuse(gaps)
    if known and rule.unit and rule.unit.nan:
        result[np.broadcast_to(Operand(format_of(rule.out), result).nan, len(result))] = rule.unit.nan
    return result.reshape(shape)


def _flat(x: Array, shape: tuple[int, ...]) -> Array:
    return x.reshape(1) if x.size == 1 < prod(shape) else np.broadcast_to(x, shape).ravel()


def _at(x: Array, places: Array) -> Array:
    return x if len(x) == 1 else x[places]


def _as_operand(rule: Sum, name: str, bits: Bits) -> Bits:
    """Unless each element has a result, a list stands for 1 with the product of its signs."""
    if name not in rule.lists.names or rule.lists.gives == "each":
        return bits
    f = format_of(rule.dtypes[name])
    one = np.full((1, 1, 1), f.bits_of(1), f.unsigned)
    if not (f.signed and any(name in names_used(row.then) for row, _ in rule.rows)):
        return one
    signs = np.broadcast_to(Operand.of_array(f, bits.ravel()).sign_set, bits.size).reshape(bits.shape)
    return np.where(np.logical_xor.reduce(signs, -1, keepdims=True), f.unsigned.type(f.bits_of(-1)), one)


def _by_unit(rule: Sum, named: Mapping[str, Bits], addend: str | None) -> Floats:
    length, lists = named[rule.op.inputs[0]].shape[-1], rule.lists
    assert rule.unit

    def factor(name: str) -> Factor:
        dtype = rule.dtypes[name]
        x = np.ascontiguousarray(np.moveaxis(as_floats(format_of(dtype), named[name]), -1, 0))
        is_column = lists.gives == "matrix" and name not in lists.first_side
        return dtype, np.expand_dims(np.broadcast_to(x, (length, *x.shape[1:])), 2 if is_column else 3)

    factors, scales = ([*map(factor, names)] for names in unit_factors(rule) or ())
    start = (
        None
        if addend is None
        else (rule.dtypes[addend], as_floats(format_of(rule.dtypes[addend]), named[addend]))
    )
    return unit_sums(rule.unit, factors, scales, start)


def _kinds_of_totals(rule: Sum, kinds: Kinds, total: Floats) -> Array:
    found = np.zeros(total.shape, np.uint32)
    classes = {"normal": total != 0, "zero": total == 0, "inf": np.isinf(total), "qnan": np.isnan(total)}
    for kind, where in classes.items():
        for negative in (False, True):
            if (chosen := where & (np.signbit(total) == negative)).any():
                found[chosen] = kinds.bit(rule.kind_of_total(kind, negative))
    return found


def _decided(
    rule: Sum,
    present: frozenset[str],
    operands: Mapping[str, Operand],
    value: Real,
    size: int,
    strict: bool,
    gaps: list[Gap],
) -> Bits:
    plan = plan_for(rule.with_terms(present), strict, PLAIN)
    rows = Rows(plan.rule, operands)
    rows.number = Number(lambda: value)

    def ask(parent: Plan, refusals: list[Gap]) -> Bits:
        if isinstance(parent.rule, Sum) and parent.rule.table.value == rule.table.value:
            return _decided(parent.rule, present, operands, value, size, False, refusals)
        refusals.append(Gap("", "", np.ones(1, bool)))
        return np.zeros(size, plan.out.unsigned)

    return plan.decide(rows, rows.matches(), size, gaps, ask)
