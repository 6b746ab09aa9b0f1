"""Applies a profile's promotion table to one call."""

from collections.abc import Mapping, Sequence
from math import isfinite, isnan

from gmpy2 import mpq

from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import preferred
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_value
from dtypespec.numerics.rounding import OVERFLOW, nearest_bits, round_to
from dtypespec.spec.model import OUT, Op
from dtypespec.spec.promotion import PYTHON_NUMBERS, Operand, Promotion, promotion_of


def takes_only_floats(semantics: Semantics, op: Op) -> bool:
    """Whether no table, the profile's own included, is for a bool or an integer."""
    name = op.tied_inputs[0]
    guards = (table.guard for table in semantics.resolved(op.name).tables)
    sets = (guard.dtypes[guard.same.get(name, name)] for guard in guards)
    return not op.chooses_out and all(dtype.is_float for each in sets for dtype in each.members)


def _joined(table: Promotion, operands: Sequence[Operand]) -> DType | None:
    # Floats go first, so that two integers do not widen each other only to meet a float.
    arrays = sorted((x for x in operands if isinstance(x, DType)), key=lambda x: (not x.is_float, -x.bits))
    numbers = [kind for kind in PYTHON_NUMBERS if kind in operands][-1:]
    if not arrays:
        return table.join(numbers[0], numbers[0])
    joined: DType | None = arrays[0]
    rest: list[Operand] = [*arrays[1:], *numbers]
    for operand in rest:
        joined = joined and table.join(joined, operand)
    return joined


def common_dtype(semantics: Semantics, op: Op, operands: Sequence[Operand]) -> DType:
    """The dtype that an op's tied inputs are converted to. Raises `NotTaken`."""
    first = operands[0]
    uniform = isinstance(first, DType) and all(operand is first for operand in operands)
    if isinstance(first, DType) and uniform and (first.is_float or not takes_only_floats(semantics, op)):
        return first  # the usual call reads no file
    table = promotion_of(semantics.spec, semantics.profile)
    dtype = _joined(table, operands)
    if dtype is None:
        names = " with ".join(map(str, dict.fromkeys(operands)))
        raise NotTaken(f"{semantics.name} does not promote {names}; convert to one dtype first")
    clause = table.float_clause(op.name)
    if dtype.is_float or clause is None or not takes_only_floats(semantics, op):
        return dtype
    arrays = [operand for operand in operands if isinstance(operand, DType)]
    if not arrays:
        return _joined(table, PYTHON_NUMBERS) or dtype
    sources = arrays if clause.each and clause.each.members.issuperset(operands) else [dtype]
    floats = [cell.dtype for source in sources if (cell := clause.to.get(source)) and cell.dtype]
    # With no float to go to, the op itself refuses the integer.
    return (_joined(table, floats) if len(floats) == len(sources) else None) or dtype


def _has_table(semantics: Semantics, op: Op, operands: Mapping[str, Operand]) -> bool:
    """Whether the profile has a table for mixed dtypes, which then stay as they are."""
    dtypes = {name: operand for name, operand in operands.items() if isinstance(operand, DType)}
    if dtypes != operands or len({dtypes[name] for name in op.tied_inputs}) == 1:
        return False
    return any(
        all(dtypes[name] in allowed.members for name, allowed in guard.dtypes.items() if name != OUT)
        and all(dtypes[name] is dtypes.get(leader) for name, leader in guard.same.items() if name != OUT)
        for guard in (table.guard for table in semantics.resolved(op.name).tables)
    )


def promoted_inputs(semantics: Semantics, op: str, operands: Sequence[Operand]) -> tuple[DType, ...]:
    """The dtypes that an op's tables see. Only its tied inputs may be Python numbers. Raises `NotTaken`."""
    definition = semantics.spec.op(op)
    if len(operands) != len(definition.inputs):
        raise UsageError(f"{op} takes {len(definition.inputs)} input(s), not {len(operands)}")
    named = dict(zip(definition.inputs, operands, strict=True))
    if not _has_table(semantics, definition, named):
        common = common_dtype(semantics, definition, [named[name] for name in definition.tied_inputs])
        named |= dict.fromkeys(definition.tied_inputs, common)
    for name, operand in named.items():
        if isinstance(operand, str):
            raise UsageError(f"{op} does not promote {name}, so give it a dtype")
    return tuple(dtype for dtype in named.values() if isinstance(dtype, DType))


def converted(semantics: Semantics, bits: int, source: DType, target: DType) -> int:
    """One element after promotion, by the profile's conversion. The spec must have that op loaded."""
    if source is target:
        return bits
    rule = semantics.inner_rule(semantics.resolved(semantics.spec.conversion), (source,), target, {})
    result = preferred(rule, [bits])
    if result is None:
        raise NotTaken(f"{semantics.name} refuses to convert this {source.name} to {target.name}")
    return result


def number_bits(semantics: Semantics, op: str, number: bool | int | float, dtype: DType) -> int:
    """A Python number in the dtype that promotion chose. Raises `OverflowError`."""
    clause = promotion_of(semantics.spec, semantics.profile).number_clause(op, dtype)
    refusal = OverflowError(f"in {semantics.name}, {dtype.name} cannot hold this Python number")
    if isinstance(number, float):
        source = semantics.spec.dtype("float64")
        bits = parse_value(number.hex(), source)
    else:
        choices = clause.read_int_as if clause else (dtype,)
        found = next((wide for wide in choices if wide.min <= number <= wide.max), None)
        if found is None:
            raise refusal
        source, bits = found, nearest_bits(mpq(number), found)
    if not (clause and clause.converts_out_of_range) and not _in_range(number, dtype):
        raise refusal
    return converted(semantics, bits, source, dtype)


def _in_range(number: float, dtype: DType) -> bool:
    if isinstance(number, float) and not isfinite(number):
        return dtype.has_nan if isnan(number) else dtype.has_inf and (dtype.signed or number > 0)
    return not round_to(mpq(number), dtype).fit & OVERFLOW if number else dtype.has_zero
