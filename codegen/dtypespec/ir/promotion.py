"""Chooses the dtypes in which an op sees inputs of mixed dtypes, by the profile's promotion table."""

from collections.abc import Mapping, Sequence

from dtypespec.errors import UsageError
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import PYTHON_NUMBERS, Op, Operand, Promotion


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
    table = semantics.promotion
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


def has_mixed_table(semantics: Semantics, op: Op, operands: Mapping[str, Operand]) -> bool:
    """Whether the profile has a table for these mixed dtypes, which then stay as they are."""
    dtypes = {name: operand for name, operand in operands.items() if isinstance(operand, DType)}
    if not dtypes.keys() >= {*op.tied_inputs} or len({dtypes[name] for name in op.tied_inputs}) == 1:
        return False
    return any(
        all(dtypes[name] in allowed.members for name, allowed in guard.dtypes.items() if name in dtypes)
        and all(dtypes[name] is dtypes.get(leader) for name, leader in guard.same.items() if name in dtypes)
        for guard in (table.guard for table in semantics.resolved(op.name).tables)
    )


def check_widening(op: Op, source: DType, out: DType) -> None:
    """No input may change its value on the way, so that there is still one rounding. Raises `NotTaken`."""
    specials = ("has_nan", "has_inf", "has_zero", "has_negative_zero")
    if not out.includes(source) or any(getattr(source, each) > getattr(out, each) for each in specials):
        raise NotTaken(f"{op.name} cannot give {out.name}, which does not hold every {source.name}")


def promoted_inputs(
    semantics: Semantics, op: str, operands: Sequence[Operand], out: DType | None = None
) -> tuple[DType, ...]:
    """The dtypes that an op's tables see. Only its tied inputs may be Python numbers. Raises `NotTaken`."""
    definition = semantics.spec.op(op)
    if len(operands) != len(definition.inputs):
        raise UsageError(f"{op} takes {len(definition.inputs)} input(s), not {len(operands)}")
    named = dict(zip(definition.inputs, operands, strict=True))
    if out and definition.can_widen:
        for operand in (named[name] for name in definition.tied_inputs):
            if isinstance(operand, DType):
                check_widening(definition, operand, out)
        named |= dict.fromkeys(definition.tied_inputs, out)
    elif not has_mixed_table(semantics, definition, named):
        common = common_dtype(semantics, definition, [named[name] for name in definition.tied_inputs])
        named |= dict.fromkeys(definition.tied_inputs, common)
    for name, operand in named.items():
        if isinstance(operand, str):
            raise UsageError(f"{op} does not promote {name}, so give it a dtype")
    return tuple(dtype for dtype in named.values() if isinstance(dtype, DType))


def number_source(semantics: Semantics, op: str, number: float, dtype: DType) -> tuple[DType | None, bool]:
    """The dtype in which a Python number is read, if any, and whether it may lie outside `dtype`."""
    clause = semantics.promotion.number_clause(op, dtype)
    choices = clause.read_int_as if clause else (dtype,)
    fitting = (wide for wide in choices if wide.min <= number <= wide.max)
    source = semantics.spec.dtype("float64") if isinstance(number, float) else next(fitting, None)
    return source, bool(clause and clause.converts_out_of_range)
