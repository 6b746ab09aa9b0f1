"""Builds an op and its tables."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import prod
from typing import Any

from dtypespec.errors import unknown
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.literals import parse_bits, parse_number
from dtypespec.numerics.rounding import ROUNDINGS, STOCHASTIC
from dtypespec.spec.conditions import GUARD_KEYS, ROW_KEYS, Scope, attribute_node, clause_guard, matches
from dtypespec.spec.context import Context, flag, identifier, pick, prose
from dtypespec.spec.document import MAX_DEPTH, Map, listed
from dtypespec.spec.location import Invalid, Text
from dtypespec.spec.model import (
    DEFAULT,
    OUT,
    RESULT,
    ROUNDING,
    VALUE,
    Attribute,
    Example,
    Guard,
    Op,
    Row,
    Table,
    TableStep,
    attribute_value,
    show_attr,
)
from dtypespec.spec.outcomes import names_used
from dtypespec.spec.results import expression, fixed, row_outcome
from dtypespec.spec.sums import TABLE_KEYS, list_value, with_lists, working_dtypes

MAX_INPUTS = 4  # a sum may have twice as many
MAX_SETTINGS = 256  # of an op's attributes, each of which the proof goes through
# Keys of a row, and keywords of a kernel.
_RESERVED = {*ROW_KEYS, *GUARD_KEYS, VALUE, "width", "pi", "some", "dtype", "in_dtype", "strict"}
_RESERVED |= {"axis", "keepdims", "block_size"}


def op_scope(op: Op) -> Scope:
    return Scope(op.inputs, op.attributes, is_reduction=op.is_reduction, lists=op.lists)


def table_scope(scope: Scope, table: Table) -> Scope:
    return replace(scope, operands=table.operands, has_value=table.value is not None)


def build_op(context: Context, node: Map) -> Op:
    inputs: list[str] = []
    for name in node["inputs"]:
        inputs.append(identifier(name, {*_RESERVED, ROUNDING, *inputs}))
    attributes = {
        identifier(name, {*_RESERVED, *inputs}): _attribute(context, name, entry)
        for name, entry in node.get("attributes", Map()).pairs()
    }
    if "results" in node:
        attributes = {RESULT: _result_attribute(node, [*inputs, *attributes]), **attributes}
    if prod(len(attribute.values) for attribute in attributes.values()) > MAX_SETTINGS:
        raise Invalid(node.key_at("attributes"), f"these have over the limit of {MAX_SETTINGS} combinations")
    if "fold" in node and len(inputs) != 1:
        raise Invalid(node["inputs"].at, "a reduction has one input")
    if len(inputs) > MAX_INPUTS and "lists" not in node:
        raise Invalid(
            node["inputs"].at, f"this has {len(inputs)} entries, which is over the limit of {MAX_INPUTS}"
        )
    known = {name: name for name in inputs}
    op = Op(
        identifier(node["op"], {"profile", "pack", "unpack", "quantize_blocks", "dequantize_blocks"}),
        tuple(inputs),
        attributes,
        (),
        node["op"].at,
        prose(node, "about"),
        None,
        str(node["fold"]) if "fold" in node else None,
        {
            pick("input", name, known): fixed(context, value)
            for name, value in node.get("optional", Map()).pairs()
        },
        tuple(pick("input", name, known) for name in node.get("along_axis", ())),
    )
    op = _with_given_inputs(context, with_lists(context, op, node), node)
    if VALUE in node:
        op = replace(op, value=_value(op, node[VALUE], [*inputs, *_numbers(attributes)]))
    examples = []
    for example in node.get("examples", ()):
        with context.recover():
            examples.append(_example(context, op, example))
    tables = build_tables(context, op, op_scope(op), node["tables"])
    for name in op.results if len(tables) == len(node["tables"]) else ():
        if not any(name in table.guard.attrs[RESULT] for table in tables):
            raise Invalid(node.key_at("results"), f"no table gives the result {name}")
    return replace(op, tables=tables, examples=tuple(examples))


def _result_attribute(node: Map, taken: list[str]) -> Attribute:
    """Everything else then sees one result at a time."""
    at, results = node.key_at("results"), list[str]()
    if "fold" in node or "lists" in node:
        raise Invalid(at, "a reduction or a sum has one result")
    if RESULT in taken:
        raise Invalid(at, f"an op with several results has no input or attribute called {RESULT!r}")
    for name in node["results"]:
        results.append(identifier(name, results))
    return Attribute(RESULT, tuple(results), results[0], at, about="Which result.", picks_result=True)


def _with_given_inputs(context: Context, op: Op, node: Map) -> Op:
    """The keys that say how a caller gives the inputs."""
    later = {name: name for name in op.inputs[1:]}
    reduced = {pick("later input", name, later): str(by) for name, by in node.get("reduced", Map()).pairs()}
    if reduced and (op.lists or op.optional or op.along_axis or tuple(reduced) != op.inputs[1:]):
        raise Invalid(node.key_at("reduced"), "`reduced` lists every input but the first, in order")
    is_variadic = flag(node, "variadic", False)
    is_one_list = op.is_reduction or (op.lists and op.lists.gives == "one" and not later)
    if is_variadic and not is_one_list:
        raise Invalid(node.key_at("variadic"), "a variadic op has one input, and a `fold` or `lists`")
    typical = {}
    for name, values in node.get("typical", Map()).pairs():
        typical[pick("later input", name, later)] = tuple(_literal(text, []) for text in values)
    if prod(map(len, typical.values())) > MAX_SETTINGS:
        raise Invalid(node.key_at("typical"), f"these have over the limit of {MAX_SETTINGS} combinations")
    unread = tuple(pick("later input", name, later) for name in node.get("dtype_only", ()))
    return replace(op, is_variadic=is_variadic, reduced=reduced, typical=typical, dtype_only=unread)


def _literal(text: Text, names: list[str]) -> str:
    """A constant as it is written. `names` are what else could have stood here."""
    if parse_number(text) is None and parse_bits(text) is None and text not in ("max", "min", "smallest"):
        raise Invalid(
            text.at, unknown("input or earlier step", text, names) if names else "expected a number"
        )
    return str(text)


def _value(op: Op, text: Text, operands: list[str]) -> Expression:
    return list_value(op, text, operands) if op.lists else expression(text, tuple(operands))


def _numbers(attributes: Mapping[str, Attribute]) -> list[str]:
    return [name for name, attribute in attributes.items() if attribute.dtype]


def _attribute(context: Context, name: Text, node: Map) -> Attribute:
    see = tuple((str(value), str(op)) for value, op in node.get("see", {}).items())
    attribute = Attribute(str(name), (), None, name.at, about=prose(node, "about"), see=see)
    values: tuple[Any, ...]
    if "dtype" in node:
        attribute = replace(attribute, dtype=context.dtype(node["dtype"]))
        values = tuple(attribute_node(attribute, value) for value in node["values"])
    else:
        words = {"true": True, "false": False}
        values = tuple(words.get(value.lower(), value.lower()) for value in node["values"])
        for text, value in zip(node["values"], values, strict=True):
            if name == ROUNDING and value not in ROUNDINGS:
                raise Invalid(text.at, unknown(ROUNDING, text, ROUNDINGS))
            if not (text.isascii() and text.isidentifier()):
                raise Invalid(text.at, "a choice is a word; for a number, give the attribute a `dtype`")
    attribute = replace(attribute, values=tuple(dict.fromkeys(values)))
    rare = tuple(attribute_node(attribute, value) for value in node.get("on_request", ()))
    attribute = replace(attribute, on_request=rare)
    if "default" in node:
        return replace(attribute, default=attribute_node(attribute, node["default"]))
    if name != ROUNDING:
        raise Invalid(node.at, "missing key 'default'")
    return attribute


def _example(context: Context, op: Op, node: Map) -> Example:
    dtypes = tuple(map(context.dtype, listed(node["from"])))
    attrs = {
        str(name): attribute_node(pick("attribute", name, op.attributes), value)
        for name, value in node.get("attributes", Map()).pairs()
    }
    return Example(
        tuple(map(str, listed(node["inputs"]))),
        dtypes * len(op.inputs) if len(dtypes) == 1 and not op.lists else dtypes,
        context.dtype(node["to"]) if "to" in node else None,
        attrs,
        node.at,
    )


def build_tables(
    context: Context, op: Op, scope: Scope, node: Map, profile: str = DEFAULT
) -> tuple[Table, ...]:
    tables = []
    for name, entry in node.pairs():
        with context.recover():
            tables.append(_table(context, op, scope, name, entry, profile))
    return tuple(tables)


def _table(context: Context, op: Op, scope: Scope, name: Text, node: Map, profile: str) -> Table:
    steps: list[TableStep] = []
    available = [*op.inputs, *_numbers(op.attributes)]
    for step_name, entry in node.get("steps", Map()).pairs():
        steps.append(_step(context, op, available, step_name, entry))
        available.append(steps[-1].name)
    if not steps and "rows" not in node:
        raise Invalid(name.at, "a table needs `rows` or `steps`")
    if op.is_reduction and (steps or VALUE in node or op.value):
        raise Invalid(name.at, "a reduction has no `steps` or `value`")
    value: Expression | None = op.value if "rows" in node else None
    if VALUE in node:
        value = _value(op, node[VALUE], available)
    for key in (key for key in (("steps", "random") if op.lists else TABLE_KEYS) if key in node):
        raise Invalid(node.key_at(key), f"{'a sum has no' if op.lists else 'only a sum has'} `{key}`")
    if op.lists and value is None:
        raise Invalid(name.at, "a sum needs a `value`")
    random = pick("input", node["random"], {own: own for own in op.inputs}) if "random" in node else None
    rounding = str(node.get(ROUNDING, "nearest_even"))
    if (rounding == STOCHASTIC) != (random is not None):
        raise Invalid(name.at, "`rounding: stochastic` and `random` go together")

    scope = replace(scope, operands=tuple(available), has_value=value is not None)
    # A table that includes its namesake only changes the dtypes, so those rows count as inherited.
    is_retyped = node.get("rows", {}).get("include") == f"{op.name}.{name}"
    rows = []
    for row_name, entry, shared in _written_rows(context, node.get("rows", Map()), set()):
        with context.recover():
            if steps and any("some" in part for part in (entry, *listed(entry.get("when")))):
                raise Invalid(entry.at, "`some` is unclear beside steps; list the operands under `when`")
            when, then = matches(context, scope, entry), row_outcome(context, scope, entry)
            why, source = prose(entry, "why"), context.source(entry)
            owner = DEFAULT if shared and is_retyped else profile
            rows.append(
                Row(op.name, str(name), str(row_name), when, then, row_name.at, why, source, owner, shared)
            )
    if steps:
        used = {random, *(value.operands if value else ())}
        used.update(*(names_used(row.then) for row in rows), *(m.classes for row in rows for m in row.when))
        available = [own for own in available if own in used]
    if bool(op.results) != (RESULT in node):
        needed = f"say which of {', '.join(op.results)} this table gives, with `{RESULT}`"
        raise Invalid(
            name.at, needed if op.results else f"a table has `{RESULT}` only if the op lists `results`"
        )
    guard = _table_guard(context, scope, node)
    operands, about = tuple(available), prose(node, "about")
    return Table(
        str(name),
        guard,
        operands,
        tuple(rows),
        name.at,
        value,
        rounding,
        random,
        tuple(steps),
        about,
        profile,
        tuple(_value(op, text, available) for text in listed(node.get("also"))),
        working_dtypes(context, node.get("works_in")),
        _block(node["block"]) if "block" in node else None,
    )


def _block(text: Text) -> int:
    if not int(text):
        raise Invalid(text.at, "a block has at least one element")
    return int(text)


def _table_guard(context: Context, scope: Scope, node: Map) -> Guard:
    """Whatever the table does not name follows its first input."""
    tests = Map(pair for pair in node.pairs() if pair[0] in (*GUARD_KEYS, RESULT))
    tests.update(node.get("attributes", {}))
    tests.at = node["dtypes"].at
    guard = clause_guard(context, scope, tests)
    first = scope.inputs[0]
    same = {name: guard.same.get(name, first) for name in (*scope.inputs, OUT) if name not in guard.dtypes}
    for name, leader in same.items():
        if leader not in guard.dtypes:
            raise Invalid(
                guard.at, f"give the dtypes of {leader!r}" + f", which {name!r} follows" * (name != leader)
            )
    return replace(guard, same=same)


def _written_rows(
    context: Context, rows: Map, done: set[str], trail: tuple[str, ...] = ()
) -> Iterator[tuple[Text, Map, str]]:
    """The rows in order, with `include` expanded. A row of the table's own hides an included namesake."""
    seen = set(rows)
    for name, entry in rows.pairs():
        if name != "include":
            yield name, entry, trail[-1] if trail else ""
            continue
        for wanted in listed(entry):
            if wanted in trail:
                raise Invalid(wanted.at, f"rows include themselves: {' -> '.join((*trail, wanted))}")
            if len(trail) == MAX_DEPTH:
                raise Invalid(wanted.at, f"includes are nested deeper than the limit of {MAX_DEPTH} levels")
            if wanted in done:  # each of its rows is in the table already, or hidden
                continue
            done.add(wanted)
            included = pick("list of rows", wanted, context.row_lists)
            for row in _written_rows(context, included, done, (*trail, str(wanted))):
                if row[0] not in seen:
                    seen.add(row[0])
                    yield row


def _step(context: Context, op: Op, available: list[str], name: Text, node: Map) -> TableStep:
    dtype = node.get("dtype")
    return TableStep(
        identifier(name, {*_RESERVED, *available, *op.attributes}),
        str(node["op"]),
        tuple(str(text) if text in available else _literal(text, available) for text in node["inputs"]),
        None if dtype is None else str(dtype) if dtype in (*op.inputs, OUT) else context.dtype(dtype),
        {str(key): str(value) for key, value in node.get("attributes", {}).items()},
        node["op"].at,
    )


def check_step(owner: Op, step: TableStep, ops: Mapping[str, Op]) -> None:
    """What can be checked only once every op is built."""
    op = ops[step.op]
    if op.is_reduction or op.lists or op.reduced:
        raise Invalid(step.at, "a step cannot be a reduction or a sum")
    if op.results and RESULT not in step.attrs:
        raise Invalid(
            step.at,
            f"{op.name} has several results; name one, as in `attributes: {{{RESULT}: {op.results[0]}}}`",
        )
    if len(step.inputs) != len(op.inputs):
        raise Invalid(step.at, f"{op.name} takes {len(op.inputs)} input(s), not {len(step.inputs)}")
    if op.chooses_out != (step.dtype is not None):
        raise Invalid(step.at, f"{op.name} {'needs a' if op.chooses_out else 'takes no'} `dtype`")
    for name, text in step.attrs.items():
        if name not in op.attributes:
            raise Invalid(step.at, unknown(f"attribute of {op.name}", name, op.attributes))
        try:
            for value in (
                map(show_attr, owner.attributes[text].values) if text in owner.attributes else [text]
            ):
                attribute_value(op.attributes[name], value)
        except ValueError as error:
            raise Invalid(step.at, str(error)) from None
