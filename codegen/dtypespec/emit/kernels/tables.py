"""Compiles one op of one profile: a function for each table, whose rows keep their names and their order."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from dtypespec.emit.kernels import python
from dtypespec.emit.kernels.layout import (
    Bracket,
    Chain,
    Code,
    call,
    comment,
    dict_of,
    docstring,
    joined,
    lines,
    literal,
    tuple_of,
)
from dtypespec.emit.kernels.python import variable
from dtypespec.ir.resolve import ResolvedOp
from dtypespec.ir.rule import thresholds_of
from dtypespec.numerics.classes import ANY, EMPTY, FINITE
from dtypespec.numerics.expression import WIDTH, Node
from dtypespec.numerics.rounding import ALL_FITS, NO_VALUE
from dtypespec.spec.conditions import attribute_value
from dtypespec.spec.model import (
    OUT,
    VALUE,
    AttributeClause,
    FlushClause,
    Guard,
    Match,
    Op,
    Row,
    Spec,
    Step,
    Table,
)
from dtypespec.spec.outcomes import names_used


def _all(parts: Sequence[Code]) -> Code:
    flattened: list[Code] = []
    for part in parts:
        is_and = isinstance(part, Chain) and part.links[1][0] == "& "
        flattened += [code for _, code in part.links] if is_and and isinstance(part, Chain) else [part]
    return joined("&", *flattened) if flattened else "ALWAYS"


def _class_tests(op: Op, table: Table, match: Match, is_own: bool) -> list[Code]:
    """A row's own match wants finite the operands that it does not name. An override's leaves them be."""
    masks = {name: wanted.mask for name, wanted in match.classes.items()}
    has_value = table.value and not masks.get(VALUE, ALL_FITS) & NO_VALUE
    finite = {name for name, attribute in op.attributes.items() if attribute.dtype}
    finite |= set(table.value.operands if table.value and has_value else ())
    everything = ANY | EMPTY * bool(op.fold)
    found = []
    for name in table.operands:
        mask = masks.get(name, FINITE if is_own else everything)
        if everything & ~mask and not (name in finite and not FINITE & ~mask):
            found.append(python.classes(name, mask))
    found += [python.classes(VALUE, masks[VALUE])] if masks.get(VALUE, ALL_FITS) != ALL_FITS else []
    for name, wanted in match.classes.items():
        for negation, cut in zip(("", "~"), wanted.band, strict=True):
            if cut:
                test = "above" if cut.strict else "at_least"
                found.append(f"{negation}{variable(name)}.{test}({literal(str(cut.number))})")
    return found


def _row(spec: Spec, op: Op, table: Table, row: Row) -> Iterator[str]:
    settled: dict[str, Code] = {}  # conditions on the whole call, which become an `if`
    parts: list[Code] = []
    for way in (row.when, *row.only):
        options = []
        for match in way:
            tests, masks = python.tests(spec, match.guard), _class_tests(op, table, match, way is row.when)
            if len(way) == 1 and not tests.keys() & settled.keys():
                settled |= tests
            elif tests:
                masks.insert(0, call("c.where", **tests))
            options.append(masks)
        parts += options[0] if len(way) == 1 else [joined("|", *map(_all, options))]
    yield from comment(row.why, 1)
    if settled:
        yield lines(call("c.has", **settled), 1, "if ", ":")
    code = call("Row", literal(row.name), _all(parts), python.outcome(row.then, op.inputs[0]))
    yield lines(code, 1 + bool(settled), "yield ")


def _step(spec: Spec, op: Op, step: Step) -> str:
    settings = {
        name: f"c.settings[{literal(text)}]"
        if text in op.attributes
        else literal(attribute_value(spec.ops[step.op].attributes[name], text))
        for name, text in step.attrs.items()
    }
    if isinstance(step.dtype, str):
        dtype = "c.out" if step.dtype == OUT else f"{variable(step.dtype)}.format"
    else:
        dtype = python.dtype(step.dtype)
    arguments = (literal(step.op), *map(variable, step.inputs))
    return lines(
        call("c.step", *arguments, dtype=dtype if step.dtype else None, **settings),
        1,
        f"{variable(step.name)} = ",
    )


def _used_value(table: Table) -> Node | None:
    matches = (match for row in table.rows for way in (row.when, *row.only) for match in way)
    tested = any(VALUE in match.classes and match.classes[VALUE].mask != ALL_FITS for match in matches)
    given = any(VALUE in names_used(row.then) for row in table.rows)
    return table.value.to_compute if table.value and (tested or given) else None


def _given(op: Op) -> list[str]:
    return [*op.inputs, *(name for name, attribute in op.attributes.items() if attribute.dtype)]


def _operands(op: Op, table: Table) -> list[str]:
    """What the rows take."""
    if not table.steps:
        return _given(op)
    if not table.rows:
        return [table.steps[-1].name]
    return sorted(table.operands, key=lambda name: name in _given(op))


def _signature(op: Op, function: str, names: Sequence[str], result: str) -> str:
    kinds = ("Elements" if op.fold and name in op.inputs else "Operand" for name in names)
    parameters = (f"{variable(name)}: {kind}" for name, kind in zip(names, kinds, strict=True))
    return lines(call(f"def {function}", "c: Call", *parameters), after=f" -> {result}:")


def _functions(spec: Spec, op: Op, table: Table) -> Iterator[str]:
    if table.steps:
        steps = (_step(spec, op, step) for step in table.steps)
        result = lines(tuple_of(map(variable, _operands(op, table))), 1, "return ")
        yield "\n".join([_signature(op, f"{table.name}_steps", _given(op), "Operands"), *steps, result])
    yield _rows(spec, op, table)


def _rows(spec: Spec, op: Op, table: Table) -> str:
    head = [_signature(op, f"{table.name}_rows", _operands(op, table), "Rows")]
    head += [docstring([table.about], 1)] if table.about else []
    if not table.rows:
        last = table.steps[-1].name
        return "\n".join([*head, f'    yield Row("{last}", ALWAYS, then.copy({variable(last)}))'])
    if value := _used_value(table):
        code = python.expression(value, lambda n: "c.width" if n == WIDTH else f"{variable(n)}.number")
        head.append(
            lines(call("c.value", code, random=table.random and variable(table.random)), 1, "value = ")
        )
    return "\n".join([*head, *(line for row in table.rows for line in _row(spec, op, table, row))])


def _when(spec: Spec, guard: Guard) -> Code:
    return call("When", **python.tests(spec, guard))


def _table(spec: Spec, op: Op, table: Table) -> Code:
    value = _used_value(table)
    names = _operands(op, table) if table.steps else op.inputs
    form = python.form(value, dict(zip(names, ascii_lowercase, strict=False))) if value else ""
    # A shortcut is checked only at the edges of classes, so a table with thresholds gets none.
    matches = (match for row in table.rows for way in (row.when, *row.only) for match in way)
    has_thresholds = bool(thresholds_of(matches, table.operands))
    return call(
        "Table",
        literal(table.name),
        _when(spec, table.guard),
        f"{table.name}_rows",
        steps=f"{table.name}_steps" if table.steps else None,
        rounding=None if table.rounding == "nearest_even" else literal(table.rounding),
        form=None if len(form) > 40 or has_thresholds else literal(form),
    )


def _names(names: Sequence[str]) -> Bracket:
    return tuple_of(map(literal, names))


def _unless_empty(code: Bracket) -> Code | None:
    return code if code.items else None


def op_module(spec: Spec, op: Op) -> list[str]:
    """The blocks of the default profile's module."""
    attributes = {
        name: call("Attribute", literal(each.default), dtype=python.dtype(each.dtype))
        if each.dtype
        else call(
            "Attribute",
            literal(each.default),
            tuple_of(map(literal, each.values)),
            see=_unless_empty(dict_of((value, literal(other)) for value, other in each.see)),
        )
        for name, each in op.attributes.items()
    }
    declaration = call(
        "Op",
        literal(op.name),
        inputs=_names(op.inputs),
        tied=_names(op.tied_inputs),
        tables=tuple_of(_table(spec, op, table) for table in op.tables),
        attributes=_unless_empty(dict_of(attributes.items())),
        optional=_unless_empty(dict_of((name, python.outcome(then)) for name, then in op.optional.items())),
        along_axis=_unless_empty(_names(op.along_axis)),
        chooses_out="True" if op.chooses_out else None,
        fold=op.fold and literal(op.fold),
    )
    functions = (function for table in op.tables for function in _functions(spec, op, table))
    return [*functions, lines(declaration, before="OP = ")]


def flush_clauses(spec: Spec, clauses: Sequence[FlushClause]) -> Code | None:
    sets = (
        (_when(spec, c.guard), python.dtypes(spec, c.inputs), python.dtypes(spec, c.result)) for c in clauses
    )
    return _unless_empty(
        tuple_of(call("Flush", when, inputs=ins, result=result) for when, ins, result in sets)
    )


def _attribute_clause(spec: Spec, clause: AttributeClause) -> Code:
    return call(
        "AttributeClause",
        _when(spec, clause.guard),
        status=None if clause.status == "present" else literal(clause.status),
        default=None if clause.default is None else literal(clause.default),
        values=_unless_empty(tuple_of(map(literal, clause.values or ()))),
    )


def changes_module(spec: Spec, resolved: ResolvedOp) -> list[str]:
    """The blocks of another profile's module. A table that it leaves alone is only named."""
    op, own = resolved.op, resolved.own
    assert own and resolved.parent
    changed = [table for table in resolved.tables if table not in resolved.parent.tables]
    tables = (
        _table(spec, op, table) if table in changed else literal(table.name) for table in resolved.tables
    )
    attributes = {
        name: tuple_of(_attribute_clause(spec, clause) for clause in clauses)
        for name, clauses in own.attributes.items()
    }

    def guards(some: Sequence[Guard] | None) -> Code | None:
        return None if some is None else tuple_of(_when(spec, guard) for guard in some)

    declaration = call(
        "Changes",
        tables=tuple_of(tables) if changed else None,
        takes=guards(own.takes),
        rejects=guards(own.rejects),
        attributes=_unless_empty(dict_of(attributes.items())),
        rounding=_unless_empty(
            tuple_of(tuple_of([_when(spec, c.guard), literal(c.mode)]) for c in own.rounding)
        ),
        through=_unless_empty(
            tuple_of(tuple_of([_when(spec, c.guard), python.dtype(c.dtype)]) for c in own.through)
        ),
        flush=flush_clauses(spec, own.flush),
    )
    functions = (function for table in changed for function in _functions(spec, op, table))
    return [*functions, lines(declaration, before="CHANGES = ")]
