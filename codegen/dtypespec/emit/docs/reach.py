"""What the tables reach: the included rows that matter, and the dtypes that an op takes."""

from collections.abc import Callable
from itertools import product

from dtypespec.analysis.cells import feasible, regions
from dtypespec.analysis.sums import sum_families, sum_problems
from dtypespec.ir.lower import rules_of
from dtypespec.ir.resolve import ResolvedOp
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import OUT, Guard, Row, Spec


def unreached_rows(spec: Spec, profile: str, op: str) -> set[Row]:
    """The included rows of the profile's own tables that no input reaches, in any version.

    A row that bounds on `value` cannot rule out counts as reached, so no row that matters is hidden.
    """
    newest = Semantics(spec, profile)
    resolved = newest.resolved(op)
    own = (table for table in resolved.tables if table.profile == profile)
    left = {row for table in own for row in map(_as_written, table.rows) if row.shared}
    for era in resolved.eras(newest.profile.versions) if left else ():
        semantics = Semantics(spec, f"{profile}@{era[-1]}") if era else newest
        if resolved.op.lists:
            reached: dict[Row | None, Callable[[], str]] = {}
            for family in sum_families(semantics, resolved):
                list(sum_problems(*family, reached))
            left -= {_as_written(row) for row in reached if row}
            continue
        for rule in rules_of(semantics, op):
            if not left:
                break
            if any(_as_written(row) in left for row, _ in rule.rows):
                for row, box in regions(rule):
                    if row and _as_written(row) in left and next(feasible(rule, box), None):
                        left.remove(_as_written(row))
    return left


def _as_written(row: Row) -> Row:
    return row.replaces or row.written or row


def dtypes_taken(resolved: ResolvedOp, version: int | None) -> frozenset[DType]:
    """The dtypes that a caller may pass or ask for.

    It is what `Semantics.signatures` mentions, found without testing every tuple of dtypes.
    """
    found: set[DType] = set()
    named = (*resolved.op.inputs, *[OUT] * resolved.op.chooses_out)
    offers = (Guard(resolved.op.at),) if resolved.takes is None else resolved.takes
    for table, offer in product(resolved.tables if resolved.listed else (), offers):
        if any(guard.versions and version not in guard.versions for guard in (table.guard, offer)):
            continue
        choices = {name: allowed.members for name, allowed in table.guard.dtypes.items()}
        for name, allowed in offer.dtypes.items():
            choices[table.guard.same.get(name, name)] &= allowed.members
        if resolved.only_dtypes is not None:
            choices = {name: members & resolved.only_dtypes for name, members in choices.items()}
        for choice in product(*choices.values()):
            if not found.issuperset(choice):
                dtypes = dict(zip(choices, choice, strict=True))
                dtypes |= {name: dtypes[leader] for name, leader in table.guard.same.items()}
                if offer.admits_dtypes(dtypes, version) and not any(
                    guard.admits_dtypes(dtypes, version) for guard in resolved.rejects
                ):
                    found.update(dtypes[name] for name in named)
    return frozenset(found)
