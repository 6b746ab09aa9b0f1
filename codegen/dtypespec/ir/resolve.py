"""Folds a profile's ancestry into one set of tables and clauses for each op."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import (
    AttributeClause,
    FlushClause,
    Guard,
    Op,
    Override,
    Presence,
    Profile,
    ProfileOp,
    RoundingClause,
    Row,
    Source,
    Table,
    ThroughClause,
    WorksInClause,
)


@dataclass(frozen=True, eq=False)
class ResolvedOp:
    """An op in a profile, for all its versions. In each list the first entry that matches decides.

    A profile that says nothing of an op shares its parent's object.
    """

    op: Op
    tables: tuple[Table, ...]  # an overridden row comes once for each clause, then once for what is left
    profile: Profile  # the nearest one that changed anything
    parent: "ResolvedOp | None" = None
    listed: bool = True  # if not, the op serves only as a step of others
    only_dtypes: frozenset[DType] | None = None
    takes: tuple[Guard, ...] | None = None
    rejects: tuple[Guard, ...] = ()
    attributes: Mapping[str, tuple[AttributeClause, ...]] = field(default_factory=dict)
    rounding: tuple[RoundingClause, ...] = ()
    through: tuple[ThroughClause, ...] = ()
    flush: tuple[FlushClause, ...] = ()
    works_in: tuple[WorksInClause, ...] = ()
    agreed: Mapping[str, Source] = field(default_factory=dict)  # row id -> the standard that says it too

    @property
    def own(self) -> ProfileOp | None:
        return self.profile.ops.get(self.op.name)

    @cached_property
    def attribute_clauses(self) -> dict[str, tuple[AttributeClause, ...]]:
        """For every attribute, and ending in one that always holds and changes nothing."""
        return {
            name: (*self.attributes.get(name, ()), AttributeClause(Guard(attribute.at)))
            for name, attribute in self.op.attributes.items()
        }

    @cached_property
    def guards(self) -> tuple[Guard, ...]:
        return (*(self.takes or ()), *self.rejects, *self.rule_guards)

    @cached_property
    def rule_guards(self) -> tuple[Guard, ...]:
        """Those that shape the rule of a call, once it is taken."""
        return tuple(self._rule_guards())

    def _rule_guards(self) -> Iterator[Guard]:
        yield from (clause.guard for clauses in self.attributes.values() for clause in clauses)
        yield from (clause.guard for clause in self.rounding + self.through + self.flush + self.works_in)
        for table in self.tables:
            yield table.guard
            yield from (match.guard for row in table.rows for way in (row.when, *row.only) for match in way)

    def eras(self, versions: range | None) -> list[range | None]:
        """The runs of versions in which nothing about the op changes."""
        if versions is None:
            return [None]
        edges = {edge for g in self.guards if g.versions for edge in (g.versions.start, g.versions.stop)}
        starts = sorted({versions.start, *(edge for edge in edges if edge in versions)})
        return [range(*ends) for ends in zip(starts, [*starts[1:], versions.stop], strict=True)]


@lru_cache(maxsize=1 << 14)
def resolve(profile: Profile, op: Op) -> ResolvedOp:
    if profile.parent is None:
        return ResolvedOp(op, op.tables, profile)
    parent = resolve(profile.parent, op)
    own = profile.ops.get(op.name)
    if not (own or profile.only_listed_ops or profile.dtypes or profile.flush):
        return parent
    said = own or ProfileOp(op.name, profile.at)
    replaced = {table.name for table in said.tables}
    tables = (*said.tables, *(table for table in parent.tables if table.name not in replaced))
    return ResolvedOp(
        op,
        tuple(_overridden(table, said.overrides, profile) for table in tables),
        profile,
        parent,
        listed=own is not None or (parent.listed and not profile.only_listed_ops),
        only_dtypes=profile.dtypes.members if profile.dtypes else parent.only_dtypes,
        takes=parent.takes if said.takes is None else said.takes,
        rejects=parent.rejects if said.rejects is None else said.rejects,
        attributes={
            name: said.attributes.get(name, ()) + parent.attributes.get(name, ()) for name in op.attributes
        },
        rounding=said.rounding + parent.rounding,
        through=said.through + parent.through,
        flush=said.flush + profile.flush + parent.flush,
        works_in=said.works_in + parent.works_in,
        agreed={**parent.agreed, **{agreement.row: agreement.source for agreement in said.agreed}},
    )


def _overridden(table: Table, overrides: tuple[Override, ...], profile: Profile) -> Table:
    relevant = [override for override in overrides if override.row.partition(".")[0] == table.name]
    if not relevant:
        return table
    rows = list(table.rows)
    for new in (override for override in relevant if override.before):
        place = next((index for index, row in enumerate(rows) if row.name == new.before), len(rows))
        name = new.row.partition(".")[2]
        row = Row(rows[0].op, table.name, name, new.when, new.then, new.at, new.why, new.source, profile.name)
        rows.insert(place, row)
    pieces = []
    for row in rows:
        clauses = [override for override in relevant if override.row == row.id and not override.before]
        pieces += [_piece(row, clause, profile) for clause in clauses]
        if not any(map(_is_unconditional, clauses)):
            pieces.append(row)
    return replace(table, rows=tuple(pieces))


def _is_unconditional(override: Override) -> bool:
    return any(
        match.guard.is_empty and not match.classes and match.terms == Presence() for match in override.when
    )


def _piece(row: Row, clause: Override, profile: Profile) -> Row:
    return replace(
        row,
        then=clause.then,
        at=clause.at,
        why=clause.why,
        source=clause.source,
        profile=profile.name,
        shared="",
        only=row.only if _is_unconditional(clause) else (*row.only, clause.when),
        replaces=row,
    )
