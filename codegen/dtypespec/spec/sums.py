"""Builds what only a sum has: its lists, the kinds of its terms, and a `value` that runs along them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import LENGTH, Apply, Name, Node, names
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.lists import aggregates, is_aggregate, sides
from dtypespec.spec.conditions import TERM_KEYS, Scope, dtype_guard, matches
from dtypespec.spec.context import Context, identifier, pick
from dtypespec.spec.document import Map, listed
from dtypespec.spec.location import Invalid, Text
from dtypespec.spec.model import ACCUMULATOR, NOTHING, OUT, ROUNDING, Attribute, Guard, Kind, Lists, Op
from dtypespec.spec.results import expression

MAX_KINDS = 8  # the proof goes through every set of them
MAX_BOXES = 32
_OP_KEYS = ("gives", "terms", "per_block", "skips", "tried")
TABLE_KEYS = ("also", "works_in", "block")


def with_lists(context: Context, op: Op, node: Map) -> Op:
    if "lists" not in node:
        for key in (key for key in _OP_KEYS if key in node):
            raise Invalid(node.key_at(key), f"`{key}` is for a sum, so the op needs `lists` too")
        return op
    for key in (key for key in ("fold", "along_axis") if key in node):
        raise Invalid(node.key_at(key), f"an op with `lists` has no `{key}`")
    if "terms" not in node:
        raise Invalid(
            node.key_at("lists"), "missing key 'terms', which sorts the places of a list into kinds"
        )
    for name in (*node["inputs"], *node.get("attributes", ())):
        identifier(name, {*TERM_KEYS, LENGTH, ACCUMULATOR, ROUNDING})
    known = {name: name for name in op.inputs}
    inputs = tuple(pick("input", name, known) for name in listed(node["lists"]))
    per_block = {
        pick("input", name, known): pick("list", owner, {own: own for own in inputs})
        for name, owner in node.get("per_block", Map()).pairs()
    }
    lists = Lists(inputs, str(node.get("gives", "one")), (), per_block)  # type: ignore[arg-type]
    required = [name for name in op.inputs if name not in op.optional]
    if lists.names != op.inputs[: len(lists.names)] or required != list(op.inputs[: len(required)]):
        raise Invalid(
            node["inputs"].at, "put the lists first, then the inputs per block, and optional ones last"
        )
    if any(name in op.optional for name in inputs):
        raise Invalid(node.key_at("optional"), "a list cannot be optional")
    if lists.gives == "matrix" and len(inputs) != 2:
        raise Invalid(
            node["gives"].at, "a matrix comes from two lists: the rows of one, and the columns of the other"
        )
    if lists.gives == "matrix" and "skips" in node:
        raise Invalid(node.key_at("skips"), "a matrix cannot skip terms")
    lists = replace(lists, kinds=_kinds(context, lists, node["terms"]))
    if len(lists.boxes) > MAX_BOXES:
        raise Invalid(node["terms"].at, f"these kinds have over the limit of {MAX_BOXES} alternatives")
    kinds = {kind.name: kind.name for kind in lists.kinds}
    scope = Scope(op.inputs, op.attributes, lists=lists)
    lists = replace(
        lists,
        skips=tuple(pick("kind of term", name, kinds) for name in listed(node.get("skips"))),
        tried=tuple(dtype_guard(context, scope, item) for item in listed(node.get("tried")))
        or (Guard(node.at, same=dict.fromkeys((*inputs[1:], OUT), inputs[0])),),
    )
    about = "The unit that does the sum. Left out, any order is allowed, and the kernel is exact."
    choice = Attribute(ACCUMULATOR, tuple(context.accumulators), None, op.at, about=about)
    return replace(op, lists=lists, attributes={**op.attributes, ACCUMULATOR: choice})


def _kinds(context: Context, lists: Lists, node: Any) -> tuple[Kind, ...]:
    written = pick("list of terms", node, context.term_lists) if isinstance(node, Text) else node
    if len(written) > MAX_KINDS:
        raise Invalid(written.at, f"these are over the limit of {MAX_KINDS} kinds")
    scope, kinds = Scope(lists.names, {}, lists.names), []
    for name, entry in written.pairs():
        kinds.append(Kind(identifier(name, (NOTHING, "any")), matches(context, scope, entry), name.at))
        if any(not m.guard.is_empty or any(any(c.band) for c in m.classes.values()) for m in kinds[-1].when):
            raise Invalid(entry.at, "a kind of term tests only classes")
    return tuple(kinds)


def list_value(op: Op, text: Text, operands: Collection[str]) -> Expression:
    assert op.lists
    lists, written = op.lists, expression(text, tuple(operands), over_lists=True)
    per_result = [name for name in op.inputs if name not in lists.names]
    found = aggregates(written.root)
    if not found:
        raise Invalid(text.at, "a value over lists needs an aggregate, such as sum(...)")
    outside = [name for name in _outside(written.root) if name in lists.names]
    if outside and lists.gives != "each":
        raise Invalid(text.at, f"{outside[0]} is a list; put it inside an aggregate, or say `gives: each`")
    for node in found:
        if inside := [name for name in names(node) if name in per_result]:
            raise Invalid(
                text.at, f"{inside[0]} has one value for each result, so it cannot be in an aggregate"
            )
        if lists.gives == "matrix" and not (
            node.primitive == "sum" and sides(node.args[0], lists.first_side)
        ):
            raise Invalid(
                text.at, "for a matrix, each aggregate is a sum of a product with a factor from each list"
            )
        if lists.gives == "running" and aggregates(node.args[0]):
            raise Invalid(text.at, "a running result cannot have one aggregate inside another")
    return written


def _outside(node: Node) -> Iterator[str]:
    if isinstance(node, Name):
        yield node.name
    elif isinstance(node, Apply) and not is_aggregate(node):
        yield from (name for arg in node.args for name in _outside(arg))


def working_dtypes(context: Context, node: Any) -> tuple[DType, ...]:
    for name in listed(node):
        if not (context.dtype(name).is_float and context.dtype(name).signed and context.dtype(name).has_zero):
            raise Invalid(name.at, "a sum works in a float with a sign and a zero")
    return tuple(map(context.dtype, listed(node)))
