"""Finds two tables, or two clauses of one override, that claim the same cells."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product

from dtypespec.analysis.cells import band_fits
from dtypespec.ir.boxes import Box, intersect, match_box, thresholds_of
from dtypespec.ir.resolve import ResolvedOp
from dtypespec.numerics.classes import atoms_of
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.thresholds import Thresholds
from dtypespec.spec.model import OUT, VALUE, Guard, Op, Table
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
            has = frozenset([*one.terms.has, *other.terms.has])
            limits = [set(terms.only) for terms in (one.terms, other.terms) if terms.only is not None]
            if limits and not (set.intersection(*limits) and has <= set.intersection(*limits)):
                continue
            thresholds = thresholds_of((one, other), table.operands)
            common = intersect(*(match_box(match, table.operands, thresholds) for match in (one, other)))
            if not common:
                continue
            guards, is_held = (
                [table.guard, one.guard, other.guard],
                partial(_is_held, table, thresholds, common),
            )
            if example := _common_dtypes(resolved.op, guards, is_held=is_held):
                message = f"this clause and the one on line {first.at.line} both claim part of {first.row}"
                yield Problem(second.at, message, example)


def _is_held(table: Table, thresholds: tuple[Thresholds, ...], box: Box, name: str, dtype: DType) -> bool:
    """Whether an input of this dtype, or a result if `name` is `out`, can pass the box's thresholds."""
    for axis, one in enumerate(thresholds, len(table.operands)):
        bands = [band for _, band in one.bands(box[axis])]
        if one.name == name:
            return any(atoms_of(dtype, band) & box[table.operands.index(name)] for band in bands)
        if (one.name, name) == (VALUE, OUT):
            return any(band_fits(band, dtype, table.rounding, False) & box[-1] for band in bands)
    return True


def _common_dtypes(
    op: Op,
    guards: list[Guard],
    *,
    with_out: bool = True,
    is_held: Callable[[str, DType], bool] = lambda name, dtype: True,
) -> str:
    """Dtypes that all the guards admit, or nothing if they are disjoint. The first guard is a table's."""
    for first, second in combinations(guards, 2):
        if first.versions and second.versions and not set(first.versions) & set(second.versions):
            return ""
        if any(
            not set(first.attrs[name]) & set(second.attrs[name]) for name in first.attrs.keys() & second.attrs
        ):
            return ""
    names = (*op.inputs, OUT) if with_out or op.lists else op.inputs
    tied = {name: {name} for name in names}
    for name, other in (pair for guard in guards for pair in guard.same.items() if pair[0] in tied):
        joined = tied[name] | tied[other]
        tied.update(dict.fromkeys(joined, joined))
    chosen: list[DType] = []
    for name in names:
        limits = [guard.dtypes[own].members for guard in guards for own in tied[name] if own in guard.dtypes]
        common = [
            one for one in frozenset.intersection(*limits) if all(is_held(own, one) for own in tied[name])
        ]
        if not common:
            return ""
        chosen.append(min(common, key=lambda dtype: (dtype.unfamiliarity, dtype.name)))
    return ", ".join(f"{name}: {dtype.name}" for name, dtype in zip(names, chosen, strict=True))
