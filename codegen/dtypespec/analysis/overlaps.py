"""Finds two tables, or two clauses of one override, that claim the same cells."""

from collections.abc import Iterator
from itertools import combinations, product

from dtypespec.ir.resolve import ResolvedOp
from dtypespec.ir.rule import intersect, match_box
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import OUT, Guard, Op
from dtypespec.spec.problems import Problem


def overlapping_tables(resolved: ResolvedOp) -> Iterator[Problem]:
    """A profile's own tables may hide inherited ones, but not each other."""
    op = resolved.op
    own = [table for table in resolved.tables if table.profile == resolved.profile.name]
    for first, second in combinations(own, 2):
        # Unless the caller chooses the result's dtype, the inputs alone must pick the table.
        if example := _common_dtypes(op, [first.guard, second.guard], with_out=op.chooses_out):
            message = f"tables {first.name} (line {first.at.line}) and {second.name} claim the same dtypes"
            yield Problem(second.at, message, example)


def overlapping_clauses(resolved: ResolvedOp) -> Iterator[Problem]:
    tables = {table.name: table for table in resolved.tables}
    for first, second in combinations(resolved.own.overrides if resolved.own else (), 2):
        if first.row != second.row or first.before:
            continue
        table = tables[first.row.partition(".")[0]]
        for one, other in product(first.when, second.when):
            shares_cells = intersect(match_box(one, table.operands), match_box(other, table.operands))
            if shares_cells and (
                example := _common_dtypes(resolved.op, [table.guard, one.guard, other.guard])
            ):
                message = f"this clause and the one on line {first.at.line} both claim part of {first.row}"
                yield Problem(second.at, message, example)


def _common_dtypes(op: Op, guards: list[Guard], *, with_out: bool = True) -> str:
    """Dtypes that all the guards admit, or nothing if they are disjoint. The first guard is a table's."""
    for first, second in combinations(guards, 2):
        if first.versions and second.versions and not set(first.versions) & set(second.versions):
            return ""
        if any(
            not set(first.attrs[name]) & set(second.attrs[name]) for name in first.attrs.keys() & second.attrs
        ):
            return ""
    names = (*op.inputs, OUT) if with_out else op.inputs
    tied = {name: {name} for name in names}
    for name, other in (pair for guard in guards for pair in guard.same.items() if pair[0] in tied):
        joined = tied[name] | tied[other]
        tied.update(dict.fromkeys(joined, joined))
    chosen: list[DType] = []
    for name in names:
        limits = [guard.dtypes[own].members for guard in guards for own in tied[name] if own in guard.dtypes]
        if not (common := frozenset.intersection(*limits)):
            return ""
        chosen.append(min(common, key=lambda dtype: (dtype.unfamiliarity, dtype.name)))
    return ", ".join(f"{name}: {dtype.name}" for name, dtype in zip(names, chosen, strict=True))
