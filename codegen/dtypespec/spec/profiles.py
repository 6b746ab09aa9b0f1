"""Builds a profile: what its own file says, before anything is inherited."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from dtypespec.errors import unknown
from dtypespec.spec.conditions import Scope, attribute_node, clause_guard, dtype_guard, matches, version_range
from dtypespec.spec.context import Context, flag, pick, prose
from dtypespec.spec.document import Map, listed
from dtypespec.spec.location import Invalid, Text
from dtypespec.spec.model import (
    ACCUMULATOR,
    Agreement,
    Attribute,
    AttributeClause,
    DTypeSet,
    ExtraPrecision,
    FlushClause,
    Guard,
    Op,
    Override,
    Profile,
    ProfileOp,
    RoundingClause,
    Source,
    Table,
    ThroughClause,
    WorksInClause,
)
from dtypespec.spec.ops import build_tables, op_scope, table_scope
from dtypespec.spec.results import row_outcome
from dtypespec.spec.sums import working_dtypes


def build_profile(context: Context, node: Map, parent: Profile, ops: Mapping[str, Op]) -> Profile:
    context = replace(context, groups=dict(context.groups))
    context.add_groups(node.get("groups", Map()))
    kind = node.get("kind", "custom")
    profile = Profile(
        str(node["profile"]),
        parent,
        node["profile"].at,
        kind=str(kind),  # type: ignore[arg-type]
        about=prose(node, "about"),
        describes=prose(node, "describes"),
        versions=_versions(node, parent),
        dtypes=context.dtype_set(node["dtypes"]) if "dtypes" in node else _unlisted(context, node, parent),
        only_listed_ops=flag(node, "only_listed_ops", kind == "standard"),
        flush=_flush(context, Scope((), {}), node),
        extra_precision=tuple(_extra_precision(context, clause) for clause in node["extra_precision"])
        if "extra_precision" in node
        else parent.extra_precision,
    )
    built = {}
    for name, entry in node.get("ops", Map()).pairs():
        with context.recover():
            if name in ops:  # the loader has reported the others
                built[str(name)] = _profile_op(context, profile, ops[name], name, entry)
    return replace(profile, ops=built)


def _unlisted(context: Context, node: Map, parent: Profile) -> DTypeSet | None:
    """A standard has a dtype that is given by a list only if it names it."""
    is_first = node.get("kind") == "standard" and not any(each.dtypes for each in parent.lineage)
    return DTypeSet("any", context.groups["any"]) if is_first else None


def _versions(node: Map, parent: Profile) -> range | None:
    _, pinned, version = node["extends"].partition("@")
    if "versions" in node:
        if parent.versions is not None:
            raise Invalid(node["versions"].at, f"the versions come from {parent.name}; pin one with `@`")
        if node["versions"].strip().endswith("-"):
            raise Invalid(node["versions"].at, "give the newest version too, as in 13-28")
    if pinned and int(version) not in (parent.versions or ()):
        raise Invalid(node["extends"].at, f"{parent.name} has no version {version}")
    if pinned:
        return range(int(version), int(version) + 1)
    return version_range(node["versions"]) if "versions" in node else parent.versions


def _extra_precision(context: Context, node: Map) -> ExtraPrecision:
    dtypes = context.dtype_set(node["dtypes"]).members
    held_in = None if node["held_in"] == "exact" else context.dtype(node["held_in"])
    if held_in and any(one.kind != held_in.kind or one.bits >= held_in.bits for one in dtypes):
        raise Invalid(
            node["held_in"].at, f"{held_in.name} must be wider than these dtypes, and of their kind"
        )
    makers, readers = (
        frozenset(map(str, listed(node[key]))) if key in node else None for key in ("from", "into")
    )
    return ExtraPrecision(dtypes, held_in, makers, readers, node.at)


def _profile_op(context: Context, profile: Profile, op: Op, name: Text, node: Map) -> ProfileOp:
    scope = replace(op_scope(op), versions=profile.versions)

    def guards(key: str) -> tuple[Guard, ...] | None:
        return tuple(dtype_guard(context, scope, item) for item in listed(node[key])) if key in node else None

    op_source = context.source(node)
    cited = op_source if profile.kind == "standard" else None  # by each row that names no other
    written = build_tables(context, op, scope, node.get("tables", Map()), profile.name)
    own_tables = tuple(_citing(table, cited) for table in written)
    tables = {table.name: table for table in (*op.tables, *_inherited_tables(profile, op), *own_tables)}
    rows = _row_ids(profile, op, tables)
    overrides: list[Override] = []
    for row, entry in node.get("rows", Map()).pairs():
        for clause in listed(entry):
            with context.recover():
                override = _override(context, scope, tables, rows, row, clause)
                overrides.append(replace(override, source=override.source or cited))
                rows.add(row)
    agreed = []
    for source, listing in node.get("agreed", Map()).pairs():
        for row in listed(listing):
            with context.recover():
                if row not in rows:
                    raise Invalid(row.at, unknown("row", row, rows))
                agreed.append(Agreement(str(row), pick("source", source, context.sources), row.at))
    for key in ("through", "rejects") if op.lists else (ACCUMULATOR, "works_in"):
        if key in node:
            raise Invalid(node.key_at(key), f"{'a sum has no' if op.lists else 'only a sum has'} `{key}`")
    attributes = {
        str(key): _attribute_clauses(context, scope, pick("attribute", key, op.attributes), entry)
        for key, entry in node.get("attributes", Map()).pairs()
    }
    if ACCUMULATOR in node:
        attributes[ACCUMULATOR] = tuple(
            AttributeClause(guard, default=attribute_node(op.attributes[ACCUMULATOR], clause["name"]))
            for guard, clause in _clauses(context, scope, node[ACCUMULATOR], "name")
        )
    return ProfileOp(
        op.name,
        name.at,
        takes=guards("dtypes"),
        rejects=guards("rejects"),
        attributes=attributes,
        rounding=tuple(
            RoundingClause(guard, str(clause["mode"]))
            for guard, clause in _clauses(context, scope, node.get("rounding"), "mode")
        ),
        through=tuple(
            ThroughClause(guard, None if clause["dtype"] == "none" else context.dtype(clause["dtype"]))
            for guard, clause in _clauses(context, scope, node.get("through"), "dtype")
        ),
        flush=_flush(context, scope, node),
        tables=own_tables,
        overrides=tuple(overrides),
        agreed=tuple(agreed),
        about=prose(node, "about"),
        source=op_source,
        binding={str(key): str(value) for key, value in node.get("binding", {}).items()},
        works_in=tuple(
            WorksInClause(guard, working_dtypes(context, clause["dtype"]))
            for guard, clause in _clauses(context, scope, node.get("works_in"), "dtype")
        ),
    )


def _citing(table: Table, source: Source | None) -> Table:
    rows = (row if row.source or row.shared else replace(row, source=source) for row in table.rows)
    return replace(table, rows=tuple(rows))


def _ancestors(profile: Profile, op: Op) -> list[ProfileOp]:
    """What the ancestors say of the op, oldest first."""
    return [one.ops[op.name] for one in reversed(profile.lineage[1:]) if op.name in one.ops]


def _inherited_tables(profile: Profile, op: Op) -> Iterator[Table]:
    return (table for ancestor in _ancestors(profile, op) for table in ancestor.tables)


def _row_ids(profile: Profile, op: Op, tables: Mapping[str, Table]) -> set[str]:
    rows = {row.id for table in tables.values() for row in table.rows}
    return rows | {override.row for ancestor in _ancestors(profile, op) for override in ancestor.overrides}


def _override(
    context: Context, scope: Scope, tables: Mapping[str, Table], rows: set[str], row: Text, node: Map
) -> Override:
    table = tables.get(row.partition(".")[0])
    before = node.get("before")
    if table is None or (before is None and row not in rows):
        raise Invalid(row.at, unknown("row", row, rows) + "; a new row needs `before`" * (table is not None))
    if before is not None:
        names = [own.partition(".")[2] for own in rows if own.startswith(f"{table.name}.")]
        if row in rows:
            raise Invalid(before.at, f"{row} exists already, so it keeps its place")
        if before not in names:
            raise Invalid(before.at, unknown(f"row of {table.name}", before, names))
    scope = table_scope(scope, table)
    when, then = matches(context, scope, node), row_outcome(context, scope, node)
    return Override(
        str(row), when, then, node.at, prose(node, "why"), context.source(node), before and str(before)
    )


def _clauses(context: Context, scope: Scope, node: Any, *keys: str) -> Iterator[tuple[Guard, Map]]:
    """A bare word stands for one clause that always applies and gives it to the first key."""
    for clause in listed(node):
        if isinstance(clause, Text):
            yield Guard(clause.at), Map({keys[0]: clause})
        else:
            yield clause_guard(context, scope, clause, frozenset(keys)), clause


def _attribute_clauses(
    context: Context, scope: Scope, attribute: Attribute, node: Any
) -> tuple[AttributeClause, ...]:
    return tuple(
        AttributeClause(
            guard,
            str(clause.get("status", "present")),  # type: ignore[arg-type]
            attribute_node(attribute, clause["default"]) if "default" in clause else None,
            tuple(attribute_node(attribute, value) for value in clause["values"])
            if "values" in clause
            else None,
        )
        for guard, clause in _clauses(context, scope, node, "status", "default", "values")
    )


def _flush(context: Context, scope: Scope, owner: Map) -> tuple[FlushClause, ...]:
    node = owner.get("flush_subnormals")
    if node is None:
        return ()
    if not any(isinstance(item, Map) for item in listed(node)):
        both = context.dtype_set(node).members
        return (FlushClause(Guard(node.at), both, both),)
    return tuple(
        FlushClause(guard, *(context.dtype_set(clause.get(key, [])).members for key in ("inputs", "result")))
        for guard, clause in _clauses(context, scope, node, "inputs", "result")
    )
