"""Builds the left side of a row or a clause: what it tests."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any

from dtypespec.errors import unknown
from dtypespec.numerics.classes import ANY, EMPTY
from dtypespec.numerics.rounding import (
    ROUNDINGS,
    STOCHASTIC,
)
from dtypespec.spec.classes import class_sets
from dtypespec.spec.context import Context
from dtypespec.spec.document import Map, listed
from dtypespec.spec.location import Invalid, Text
from dtypespec.spec.model import (
    NOTHING,
    OUT,
    ROUNDING,
    VALUE,
    Attribute,
    AttrValue,
    ClassSet,
    Guard,
    Lists,
    Match,
    Presence,
    attribute_value,
)

GUARD_KEYS = frozenset({"dtypes", OUT, "versions"})
ROW_KEYS = frozenset({"then", "sign", "why", "source", "before", "when"})
TERM_KEYS = frozenset({"has", "beside", "only"})
NO_END = 10_000  # where a range of versions such as `13-` stops
_MAX_ALTERNATIVES = 256


@dataclass(frozen=True)
class Scope:
    """The names that one op, or one of its tables, can use."""

    inputs: tuple[str, ...]
    attributes: Mapping[str, Attribute]
    operands: tuple[str, ...] = ()
    has_value: bool = False
    is_reduction: bool = False
    versions: range | None = None
    lists: Lists | None = None

    @property
    def numbers(self) -> tuple[str, ...]:
        """The attributes that are numbers."""
        return tuple(name for name, attribute in self.attributes.items() if attribute.dtype)

    @property
    def testable(self) -> tuple[str, ...]:
        """The operands whose classes a row may test. Of a list, that is the element beside the result."""
        hidden = self.lists.names if self.lists and self.lists.gives != "each" else ()
        return tuple(name for name in self.operands if name not in hidden)


def attribute_node(attribute: Attribute, node: Any) -> AttrValue:
    if not isinstance(node, Text):
        raise Invalid(node.at, "expected a single value here")
    try:
        return attribute_value(attribute, node)
    except ValueError as error:
        raise Invalid(node.at, str(error)) from None


def version_range(text: Text, within: range | None = None) -> range:
    first, dash, last = (part.strip() for part in text.partition("-"))
    versions = range(int(first), (int(last or NO_END - 1) if dash else int(first)) + 1)
    within = within or versions
    shared = range(max(versions.start, within.start), min(versions.stop, within.stop))
    if not shared:
        raise Invalid(text.at, f"the profile has no version in {text}")
    return range(shared.start, NO_END) if versions.stop == NO_END else shared


def dtype_guard(context: Context, scope: Scope, node: Map) -> Guard:
    """For a map whose keys are the op's inputs and `out`, and whose values are dtypes."""
    return _guard(context, scope, node, [(k, v) for k, v in node.pairs() if k != "versions"], {})


def clause_guard(context: Context, scope: Scope, node: Map, own_keys: frozenset[str] = frozenset()) -> Guard:
    """For a row or a clause, where dtypes stand under `dtypes` and `out`."""
    attrs = {}
    for key, values in node.pairs():
        if key in own_keys or key in GUARD_KEYS:
            continue
        attribute = scope.attributes.get(key)
        if key == ROUNDING:
            attribute = Attribute(ROUNDING, (*ROUNDINGS, STOCHASTIC), None, key.at)
        if attribute is None:
            known = {*own_keys, *GUARD_KEYS, *scope.attributes, ROUNDING}
            raise Invalid(key.at, unknown("key", key, known))
        attrs[attribute.name] = tuple(attribute_node(attribute, value) for value in listed(values))
    pairs = [*node.get("dtypes", Map()).pairs(), *((k, v) for k, v in node.pairs() if k == OUT)]
    return _guard(context, scope, node, pairs, attrs)


def _guard(
    context: Context,
    scope: Scope,
    node: Map,
    pairs: list[tuple[Text, Any]],
    attrs: Mapping[str, tuple[AttrValue, ...]],
) -> Guard:
    dtypes, same = {}, {}
    for name, wanted in pairs:
        if name not in (*scope.inputs, OUT):
            raise Invalid(name.at, unknown("input", name, (*scope.inputs, OUT)))
        if wanted in scope.inputs or (wanted == OUT != name and scope.lists):
            same[str(name)] = str(wanted)
        else:
            dtypes[str(name)] = context.dtype_set(wanted)
    versions = None
    if "versions" in node:
        if scope.versions is None:
            raise Invalid(node["versions"].at, "only a profile that has versions can test them")
        versions = version_range(node["versions"], scope.versions)
    return Guard(node.at, dtypes, same, attrs, versions)


def matches(context: Context, scope: Scope, node: Map) -> tuple[Match, ...]:
    """`when` lists alternatives; conditions beside it hold for all of them."""
    found: list[Match] = []
    for alternative in listed(node.get("when", Map())):
        for key, _ in alternative.pairs():
            if key in node or key in ROW_KEYS:
                raise Invalid(key.at, f"{key!r} belongs either beside `when` or inside it, once")
        merged = Map({**node, **alternative})
        merged.at = node.at
        found += (_over_lists if scope.lists else _matches)(context, scope, merged)
    return tuple(found)


def _over_lists(context: Context, scope: Scope, node: Map) -> list[Match]:
    assert scope.lists
    known = {name: name for name in (*(kind.name for kind in scope.lists.kinds), NOTHING)}

    def kinds(items: list[Text]) -> tuple[str, ...]:
        for item in items:
            if wrong := [word for word in item.split() or [""] if word not in known]:
                raise Invalid(item.at, unknown("kind of term", wrong[0], known))
        return tuple(word for item in items for word in item.split())

    for key, _ in node.pairs():
        if key == "some" or (key in scope.operands and key not in scope.testable):
            raise Invalid(key.at, "a row tests a list by the kinds of its terms, with `has` or `only`")
    rest = Map(pair for pair in node.pairs() if pair[0] not in TERM_KEYS)
    rest.at = node.at
    beside = None if node.get("beside") == "any" else kinds(listed(node.get("beside")))
    only = kinds(listed(node["only"])) if "only" in node else None
    tests = [Presence(has, beside, only) for has in [kinds([x]) for x in listed(node.get("has"))] or [()]]
    found = _matches(context, scope, rest)
    if any(classes.band.cuts for match in found for classes in match.classes.values()):
        raise Invalid(node.at, "the rows of a sum cannot have thresholds")
    return [replace(match, terms=terms) for match in found for terms in tests]


def _matches(context: Context, scope: Scope, node: Map) -> list[Match]:
    guard = clause_guard(context, scope, node, ROW_KEYS | {*scope.operands, VALUE, "some"})
    classes = {name: _input_classes(scope, name, node[name]) for name in scope.operands if name in node}
    if VALUE in node:
        if not scope.has_value:
            raise Invalid(node.key_at(VALUE), "this table has no `value` to test")
        classes[VALUE] = _alternatives(VALUE, node[VALUE])
    ways = [classes]
    if "some" in node:
        some = _input_classes(scope, "some", node["some"])
        free = {name: [ClassSet("any", ANY)] for name in scope.operands if name not in classes}
        ways = [{**free, name: some, **classes} for name in free]
    if sum(prod(map(len, way.values())) for way in ways) > _MAX_ALTERNATIVES:
        raise Invalid(node.at, f"these thresholds have over the limit of {_MAX_ALTERNATIVES} combinations")
    return [Match(guard, dict(zip(way, one, strict=True))) for way in ways for one in product(*way.values())]


def _input_classes(scope: Scope, name: str, node: Any) -> list[ClassSet]:
    found = _alternatives(name, node)
    if any(classes.mask & EMPTY for classes in found) and not scope.is_reduction:
        raise Invalid(node.at, "only a reduction's input can be `empty`")
    if any(classes.band.cuts for classes in found) and scope.is_reduction:
        raise Invalid(node.at, "a reduction's rows cannot have thresholds; put them in the op that it folds")
    return found


def _alternatives(name: str, node: Any) -> list[ClassSet]:
    for item in listed(node):
        if not isinstance(item, Text):
            raise Invalid(item.at, "expected a class here")
    return class_sets(name, listed(node))
