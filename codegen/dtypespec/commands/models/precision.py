"""Follows the results that a system may hand to the next node before it has rounded them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dtypespec.commands.diff.normal_forms import shared
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.spec.model import ExtraPrecision


class Rounding(NamedTuple):
    """A rounding that a tensor's values went through, and that a system may have left out."""

    op: str | None  # None for an op that is not modelled
    dtype: DType


def rounds(rule: Rule) -> bool:
    """Whether a result may be other than the exact value. The negative of an integer may overflow."""
    if rule.op.lists:
        return True
    if rule.table.steps and any(rounds(step.rule) for step in rule.steps):  # not those of `through`
        return True
    if (value := rule.table.value) is None or rule.out.kind == "bool":
        return False
    if not rule.out.is_float and value.primitives & {"neg", "abs"}:
        return True
    selects = all(PRIMITIVES[name].selects for name in value.primitives - {"compare"})
    return not (selects and all(map(rule.out.includes, rule.inputs)))


def left_out(
    clauses: Iterable[ExtraPrecision], roundings: Iterable[Rounding], reader: str
) -> Iterator[ExtraPrecision]:
    """The clauses by which an op may get a value without one of these roundings."""
    for clause in clauses:
        dtypes = set(map(shared, clause.dtypes))
        if clause.readers is None or reader in clause.readers:
            own = (each for each in roundings if each.dtype in dtypes)
            if any(clause.makers is None or each.op in clause.makers for each in own):
                yield clause
