"""Builds the left side of a row or a clause: what it tests."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from dtypespec.errors import unknown
from dtypespec.numerics.classes import ANY, EMPTY, INPUT_CLASSES, SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.literals import parse_number, parse_value
from dtypespec.numerics.rounding import (
    ALL_FITS,
    NEGATIVE,
    NO_VALUE,
    POSITIVE,
    ROUNDINGS,
    STOCHASTIC,
    VALUE_CLASSES,
)
from dtypespec.numerics.thresholds import Band, Cut
from dtypespec.spec.context import Context, Invalid, set_of
from dtypespec.spec.document import Map, Text, listed
from dtypespec.spec.model import OUT, ROUNDING, VALUE, Attribute, AttrValue, ClassSet, Guard, Match, show_attr
from dtypespec.spec.problems import Location

GUARD_KEYS = frozenset({"dtypes", OUT, "versions"})
ROW_KEYS = frozenset({"then", "sign", "why", "source", "before", "when"})
NO_END = 10_000  # where a range of versions such as `13-` stops
_SPELLINGS = {".nan": "nan", ".inf": "inf", "infinity": "inf"}
_COMPARISON = re.compile(r"([<>]=?)\s*([^\s<>]*)")
_REACH = 1 << 1100  # past every value of a float64, in both directions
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


def attribute_value(attribute: Attribute, text: str) -> AttrValue:
    """Read a value as typed. Raises ValueError."""
    if attribute.dtype:
        datum = attribute.dtype.decode(parse_value(text, attribute.dtype))
        if datum.kind != "finite":
            raise ValueError(f"{attribute.name} must be finite")
        # Keep 0.01 as typed where that names the same value.
        return float(text) if text.lstrip("+-0123456789.eE") == "" else float(datum.value)
    choices = {show_attr(value): value for value in attribute.values}
    if "true" in choices:
        choices |= {"1": True, "0": False}
    if text.lower() not in choices:
        if op := dict(attribute.see).get(text.lower()):
            raise ValueError(f"for {attribute.name}={text}, use the op {op}")
        raise ValueError(unknown(f"value of {attribute.name}", text, map(show_attr, attribute.values)))
    return choices[text.lower()]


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
        if wanted in scope.inputs:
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
        found += _matches(context, scope, merged)
    return tuple(found)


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
    """One set for all the items of a list that are just classes, and one for each that has thresholds."""
    plain, found = [], []
    for item in listed(node):
        if not isinstance(item, Text):
            raise Invalid(item.at, "expected a class here")
        if re.search("[<>=]", item):
            found.append(_with_thresholds(name, item))
        else:
            plain.append(item)
    return [_classes(name, plain), *found] if plain else found


def _with_thresholds(name: str, item: Text) -> ClassSet:
    """As in IEEE 754, an infinity is compared like any number, and a NaN passes no comparison."""
    if re.search(r"\bnot\s*[<>]", item):
        raise Invalid(item.at, "`not` cannot stand before a threshold; write the opposite comparison")
    words = [word for word in _COMPARISON.sub(" ", item).split() if word != "and"]
    if name in words or "or" in words or any(re.match(r"=|[-+]?\.?\d", word) for word in words):
        forms = '`"> 1"`, `"> 1 <= 5"` for both, or `["< 1", "> 5"]` for either'
        raise Invalid(item.at, f"write thresholds as {forms}")
    lows, highs = list[Cut](), list[Cut]()
    for operator, text in _COMPARISON.findall(item):
        datum = parse_number(text)
        if datum is None or datum.kind != "finite":
            raise Invalid(
                item.at, f"`{operator}` needs a finite number after it, such as 88, -1e-3 or 0x1p24"
            )
        number = Fraction(int(datum.value.numerator), int(datum.value.denominator))
        if number and not Fraction(1, _REACH) <= abs(number) <= _REACH:
            raise Invalid(item.at, f"{text[:40]} is outside the range of every dtype")
        (lows if operator[0] == ">" else highs).append(Cut(number, operator in (">", "<=")))
    band = Band(max(lows, default=None), min(highs, default=None))
    if band.low and band.high and band.low >= band.high:
        raise Invalid(item.at, "no number passes all of these thresholds; a list means `or`")
    named = Text(" ".join(words) or "any")
    named.at = item.at
    mask = _classes(name, [named]).mask & ~(NO_VALUE if name == VALUE else INPUT_CLASSES["nan"])
    return ClassSet(" ".join(item.split()), mask, band)


def _classes(name: str, items: list[Text]) -> ClassSet:
    known, everything, plus, minus = (
        (VALUE_CLASSES, ALL_FITS, POSITIVE, NEGATIVE)
        if name == VALUE
        else (INPUT_CLASSES, ANY | EMPTY, SIGN_CLEAR, SIGN_SET)
    )

    def lookup(word: str, at: Location) -> int:
        signs = {"+": plus, "-": minus}
        name = word.lower()[word[0] in signs :]
        name = _SPELLINGS.get(name, name)
        if name not in known:
            hint = {"0": "zero", "1": "one"}.get(name.removesuffix(".0"), name)
            raise Invalid(at, unknown("class", word, known) if hint == name else f"write `{hint}` for {name}")
        return known[name] & signs.get(word[0], everything)

    for item in items:
        if item.split()[:1] == ["not"]:
            raise Invalid(item.at, f"say what it is before what it is not, as in `finite {item}`")
    return ClassSet(*set_of(items, everything, lookup))
