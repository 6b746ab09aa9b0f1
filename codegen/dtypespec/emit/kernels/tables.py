"""Prints one op of one profile as Python data, in which each row keeps its name, order and words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from dtypespec.emit.kernels import python
from dtypespec.emit.kernels.layout import Code, Commented, Words, call, dict_of, list_of, literal, tuple_of
from dtypespec.spec.model import (
    AttributeClause,
    FlushClause,
    Lists,
    Op,
    Override,
    ProfileOp,
    Row,
    Spec,
    Table,
    TableStep,
)
from dtypespec.spec.units import Unit


def _names(names: Iterable[str]) -> Code:
    return list_of(map(literal, names))


def _unless_empty(items: Iterable[Code]) -> Code | None:
    code = list_of(items)
    return code if code.items else None


def _commented(text: str, code: Code) -> Code:
    return Commented(text, code) if text else code


def _row(spec: Spec, row: Row) -> Code:
    parts = python.condition(spec, row.when), python.outcome(spec, row.then)
    return _commented(row.why, call("row", literal(row.name), *parts))


def _runs(spec: Spec, table: Table) -> Iterator[tuple[str, tuple[Code, ...]]]:
    """The rows that come from one list of common.yaml, or from none."""
    for name, rows in groupby(table.rows, lambda row: row.shared):
        yield name, tuple(_row(spec, row) for row in rows)


@lru_cache(maxsize=2)
def shared_rows(spec: Spec) -> Mapping[str, tuple[Code, ...]]:
    """The lists of common.yaml that name no input, and so read the same in every op."""
    found: dict[str, tuple[Code, ...]] = {}
    for table in (table for op in spec.ops.values() for table in op.tables):
        for name, codes in _runs(spec, table):
            matches = (match for row in table.rows if row.shared == name for match in row.when)
            if name.isidentifier() and not any(match.classes.keys() & table.operands for match in matches):
                found.setdefault(name, codes)
    return dict(sorted(found.items()))


def _rows(spec: Spec, table: Table) -> Iterator[Code]:
    for name, codes in _runs(spec, table):
        yield from [f"*shared.{name.upper()}"] if shared_rows(spec).get(name) == codes else codes


def _step(step: TableStep) -> Code:
    dtype = literal(step.dtype) if isinstance(step.dtype, str) else python.dtype(step.dtype)
    attrs = dict_of((name, literal(text)) for name, text in step.attrs.items()) if step.attrs else None
    return call(
        "step",
        literal(step.name),
        literal(step.op),
        _names(step.inputs),
        dtype=dtype if step.dtype else None,
        attrs=attrs,
    )


def _table(spec: Spec, table: Table) -> Code:
    code = call(
        "table",
        literal(table.name),
        dtypes=python.tests(spec, table.guard),
        operands=_names(table.operands),
        steps=_unless_empty(map(_step, table.steps)),
        value=Words(table.value.text) if table.value else None,
        rounding=None if table.rounding == "nearest_even" else literal(table.rounding),
        random=table.random and literal(table.random),
        block=str(table.block) if table.block else None,
        rows=_unless_empty(_rows(spec, table)),
    )
    return _commented(table.about, code)


def _lists(spec: Spec, lists: Lists) -> Code:
    return call(
        "lists",
        _names(lists.inputs),
        gives=literal(lists.gives),
        terms=dict_of((kind.name, python.condition(spec, kind.when)) for kind in lists.kinds),
        per_block=dict_of((name, literal(own)) for name, own in lists.per_block.items())
        if lists.per_block
        else None,
        skips=_names(lists.skips) if lists.skips else None,
    )


def accumulators_code(spec: Spec) -> Code:
    def unit(own: Unit) -> Code:
        dtypes = dict_of((name, python.dtypes(spec, members)) for name, members in own.dtypes.items())
        return call("unit", dtypes, **python.changed_fields(spec, own, without=["dtypes"]))

    return call(
        "accumulators", **{name: list_of(map(unit, own.units)) for name, own in spec.accumulators.items()}
    )


def op_code(spec: Spec, op: Op) -> Code:
    attributes = (
        call(
            "attribute",
            literal(name),
            default=literal(each.default),
            values=None if each.dtype else list_of(map(literal, each.values)),
            dtype=python.dtype(each.dtype) if each.dtype else None,
            picks_result="True" if each.picks_result else None,
            see=dict_of((value, literal(other)) for value, other in each.see) if each.see else None,
        )
        for name, each in op.attributes.items()
    )
    optional = dict_of((name, python.outcome(spec, then)) for name, then in op.optional.items())
    return call(
        "op",
        literal(op.name),
        inputs=_names(op.inputs),
        attributes=_unless_empty(attributes),
        optional=optional if op.optional else None,
        along_axis=_names(op.along_axis) if op.along_axis else None,
        fold=op.fold and literal(op.fold),
        lists=_lists(spec, op.lists) if op.lists else None,
        reduced=dict_of((name, literal(by)) for name, by in op.reduced.items()) if op.reduced else None,
        dtype_only=_unless_empty(map(literal, op.dtype_only)),
        tables=list_of(_table(spec, table) for table in op.tables),
    )


def flush_clauses(spec: Spec, clauses: Sequence[FlushClause]) -> Code | None:
    return _unless_empty(
        call(
            "flush",
            python.tests(spec, clause.guard),
            inputs=python.dtypes(spec, clause.inputs) if clause.inputs else None,
            result=python.dtypes(spec, clause.result) if clause.result else None,
        )
        for clause in clauses
    )


def _setting(spec: Spec, clause: AttributeClause) -> Code:
    return call(
        "setting",
        python.tests(spec, clause.guard),
        status=None if clause.status == "present" else literal(clause.status),
        default=None if clause.default is None else literal(clause.default),
        values=_unless_empty(map(literal, clause.values or ())),
    )


def _override(spec: Spec, clause: Override) -> Code:
    parts = literal(clause.row), python.condition(spec, clause.when), python.outcome(spec, clause.then)
    return _commented(clause.why, call("override", *parts, before=clause.before and literal(clause.before)))


def changes_code(spec: Spec, own: ProfileOp) -> Code:
    """Only what the profile says itself."""
    takes, rejects = (
        None if guards is None else list_of(python.tests(spec, guard) for guard in guards)
        for guards in (own.takes, own.rejects)
    )
    settings = [
        (name, list_of(_setting(spec, x) for x in clauses)) for name, clauses in own.attributes.items()
    ]
    return call(
        "changes",
        literal(own.op),
        takes=takes,
        rejects=rejects,
        attributes=dict_of(settings) if settings else None,
        rounding=_unless_empty(
            tuple_of([python.tests(spec, c.guard), literal(c.mode)]) for c in own.rounding
        ),
        through=_unless_empty(
            tuple_of([python.tests(spec, c.guard), python.dtype(c.dtype)]) for c in own.through
        ),
        flush=flush_clauses(spec, own.flush),
        tables=_unless_empty(_table(spec, table) for table in own.tables),
        rows=_unless_empty(_override(spec, clause) for clause in own.overrides),
    )
