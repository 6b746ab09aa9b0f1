"""Emits the profiles' promotion tables as data for the kernels."""

import textwrap
from collections.abc import Sequence
from itertools import combinations_with_replacement

from dtypespec.emit.kernels import python
from dtypespec.emit.kernels.layout import (
    INDENT,
    WIDTH,
    Bracket,
    Code,
    call,
    dict_of,
    lines,
    list_of,
    literal,
    tuple_of,
)
from dtypespec.spec.model import PYTHON_NUMBERS, FloatClause, Operand, Promotion, Spec
from dtypespec.spec.promotion import promotion_of


def _pairs(spec: Spec, table: Promotion) -> str:
    """Each pair once, under the operand that the other gives way to, if there is one."""
    operands: list[Operand] = [*spec.dtypes.values(), *PYTHON_NUMBERS]
    groups: dict[Operand, dict[Operand, list[str]]] = {operand: {} for operand in operands}
    for first, second in combinations_with_replacement(operands, 2):
        if (cell := table.pairs.get((first, second))) and cell.dtype:
            leader, other = (second, first) if cell.dtype is second else (first, second)
            groups[leader].setdefault(cell.dtype, []).append(str(other))
    found = []
    for leader, results in groups.items():
        for result, others in results.items():
            start, end = f"{INDENT * 2}{leader} + ", f" = {result}"
            parts = textwrap.wrap(" ".join(others), max(WIDTH - len(start + end), 1), break_long_words=False)
            found += [start + part + end for part in parts]
    return "\n".join(['"""', *found, f'{INDENT * 2}"""'])


def _float_ops(spec: Spec, clause: FloatClause) -> Code:
    cells = ((source, clause.to.get(source)) for source in spec.dtypes.values())
    to = [
        f"{python.dtype(source)}: {python.dtype(cell.dtype)}" for source, cell in cells if cell and cell.dtype
    ]
    ops = tuple_of(map(literal, clause.ops)) if clause.ops else None
    each = python.dtypes(spec, clause.each.members, clause.each.text) if clause.each else None
    return call("float_ops", Bracket("{", tuple(to), "}"), ops=ops, each=each)


def _table(spec: Spec, table: Promotion) -> str:
    numbers: list[Code] = [
        call(
            "numbers",
            python.dtypes(spec, clause.to.members, clause.to.text),
            tuple_of(map(python.dtype, clause.read_int_as)),
            converts_out_of_range=literal(clause.converts_out_of_range),
            ops=tuple_of(map(literal, clause.ops)) if clause.ops else None,
        )
        for clause in table.numbers
    ]
    clauses = {"numbers": numbers, "float_ops": [_float_ops(spec, clause) for clause in table.float_ops]}
    rest = [lines(list_of(items), 2, f"{name}=", ",") for name, items in clauses.items() if items]
    return "\n".join(
        [
            f"{INDENT}return promotion(",
            *(f"{INDENT * 2}{x}," for x in ("d.ANY", _pairs(spec, table))),
            *rest,
            f"{INDENT})",
        ]
    )


def tables(spec: Spec, profiles: Sequence[str]) -> list[str]:
    """Profiles whose tables are the same share one."""
    variables: dict[str, str] = {}
    chosen = []
    for name in profiles:
        code = _table(spec, promotion_of(spec, spec.profiles[name]))
        chosen.append((name, variables.setdefault(code, f"as_{name.replace('-', '_')}")))
    definitions = [f"def {variable}() -> Promotion:\n{code}" for code, variable in variables.items()]
    return [*definitions, lines(dict_of(chosen), before="TABLES = ")]
