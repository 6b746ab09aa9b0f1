"""Builds the right side of a row: its outcome."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.dtype import ZERO, Rational
from dtypespec.numerics.exact import exact_value
from dtypespec.numerics.expression import ExpressionError
from dtypespec.numerics.formula import Expression, parse_expression
from dtypespec.numerics.literals import parse_bits, parse_number
from dtypespec.spec.conditions import Scope
from dtypespec.spec.context import Context
from dtypespec.spec.document import Map
from dtypespec.spec.location import Invalid, Text
from dtypespec.spec.model import VALUE
from dtypespec.spec.outcomes import (
    Bits,
    FirstHeld,
    Fixed,
    Folded,
    Limit,
    Margin,
    Nan,
    Nearest,
    NoResult,
    Numeral,
    OneOf,
    Outcome,
    Rounded,
    SameAs,
    Sign,
    Within,
    names_used,
    with_sign,
)

WORDS: Mapping[str, Outcome] = {
    "max": Limit("max"),
    "min": Limit("min"),
    "smallest": Limit("smallest"),
    "rounded": Rounded("rounded"),
    "neighbour": Rounded("neighbour"),
    "wrapped": Rounded("wrapped"),
    "approximate": Within(None),
    "folded": Folded("folded"),
    "first_index": Folded("first_index"),
    "last_index": Folded("last_index"),
    "error": NoResult("error"),
    "unspecified": NoResult("unspecified"),
    "undefined": NoResult("undefined"),
}
_BOUNDS = ("ulps", "absolute", "relative")


def expression(text: Text, operands: tuple[str, ...], over_lists: bool = False) -> Expression:
    try:
        return parse_expression(text, operands, over_lists)
    except ExpressionError as error:
        raise Invalid(text.at, str(error)) from None


def row_outcome(context: Context, scope: Scope, node: Map) -> Outcome:
    """The outcome of a map that holds `then`, and perhaps `sign`."""
    found = outcome(context, scope, node["then"])
    if "sign" in node:
        signed = with_sign(found, _sign(scope, node["sign"]))
        if signed == found:
            raise Invalid(node["sign"].at, "this outcome takes no sign")
        found = signed
    if VALUE in names_used(found) and not scope.has_value:
        raise Invalid(node["then"].at, "this outcome needs a `value`, and the table has none")
    return found


def outcome(context: Context, scope: Scope, node: Any) -> Outcome:
    if isinstance(node, Text):
        return _word(context, scope, node)
    builders: dict[str, Callable[[], Outcome]] = {
        "then": lambda: row_outcome(context, scope, node),
        "one_of": lambda: OneOf(tuple(outcome(context, scope, option) for option in node["one_of"])),
        "first_held": lambda: FirstHeld(tuple(fixed(context, option) for option in node["first_held"])),
        "nearest": lambda: _nearest(scope, node["nearest"]),
        "near": lambda: replace(_nearest(scope, node["near"]), is_approximate=True),
        "bound": lambda: _within(node),
    }
    kinds = {"bound" if key in _BOUNDS else key for key in node} - {"sign"}
    if len(kinds) != 1 or ("sign" in node and "then" not in node):
        raise Invalid(
            node.at, "give just one of `one_of`, `first_held`, `nearest`, `near`, `then` or a bound"
        )
    return builders[kinds.pop()]()


def fixed(context: Context, node: Any) -> Outcome:
    """An outcome that does not depend on the inputs."""
    found = outcome(context, Scope((), {}), node)
    if not isinstance(found, Fixed) or (isinstance(found, Nearest) and found.varies):
        raise Invalid(node.at, "only a literal, `nan`, `max`, `min`, `smallest` or `nearest` can stand here")
    return found


def _word(context: Context, scope: Scope, text: Text) -> Outcome:
    if text in WORDS:
        if isinstance(WORDS[text], Folded) and not scope.is_reduction:
            raise Invalid(text.at, f"only a reduction can give `{text}`")
        return WORDS[text]
    if text in scope.numbers:
        return _nearest(scope, text)
    if text in scope.testable and not scope.is_reduction:
        return SameAs(str(text))
    if text in context.results:
        # Without the other names, a result cannot refer to itself.
        named = fixed(replace(context, results={}), context.results[text]["then"])
        return FirstHeld(named.options if isinstance(named, FirstHeld) else (named,), str(text))
    if (bits := parse_bits(text)) is not None:
        return Bits(bits)
    datum = parse_number(text)
    if datum is None and text.removeprefix("-") in set(scope.testable) - set(scope.numbers):
        return SameAs(text[1:], _sign(scope, text))
    if datum is None and not text.isidentifier() and any(mark in text for mark in "+-*/("):
        return _nearest(scope, text)
    if datum is None or datum.kind == "snan":
        known = [*WORDS, *scope.operands, *context.results, "nan", "inf", "true", "false"]
        raise Invalid(text.at, unknown("outcome", text, known))
    if datum.is_nan:
        return Nan(Sign(datum.negative) if text[0] in "+-" else None)
    spelling = text.lower().replace(".inf", "inf").replace("infinity", "inf")
    return Numeral(datum, spelling)


def _nearest(scope: Scope, text: Text) -> Nearest:
    constant = expression(text, (*scope.inputs, *scope.operands, *scope.numbers))
    if others := [name for name in constant.operands if name not in scope.numbers]:
        raise Invalid(
            text.at,
            f"an outcome may compute only with attributes, and {others[0]} is none. Make this the table's "
            "`value` and say `then: rounded`; `min` and `max` can join the pieces of a formula",
        )
    if constant.operands or constant.limits:
        return Nearest(constant, varies=True)
    try:
        if exact_value(constant, {}) is None:
            raise Invalid(text.at, "this is not a constant")
    except UsageError as error:
        raise Invalid(text.at, str(error)) from None
    return Nearest(constant)


def _within(node: Map) -> Within:
    """Whole `ulps`, and an `absolute` beside them, count from the rounded value. The rest is a margin."""
    sizes: dict[str, Rational] = {}
    for key, text in node.pairs():
        size = parse_number(text)
        if size is None or size.kind != "finite" or size.negative or not (size.value or key == "ulps"):
            raise Invalid(text.at, f"`{key}` is a positive finite number")
        if key == "relative" and size.value >= 1:
            raise Invalid(text.at, "a relative error is below 1")
        sizes[str(key)] = size.value
    if node.get("ulps", "").isdigit():
        steps, absolute = int(sizes.pop("ulps")), sizes.pop("absolute", ZERO)
        return Within(steps, absolute, margin=Margin(**sizes) if sizes else None)
    return Within(0, margin=Margin(**sizes))


def _sign(scope: Scope, text: Text) -> Sign:
    body = text.strip().removeprefix("-").removeprefix("+")
    factors = tuple(factor.strip() for factor in body.split("*")) if body or not text else ()
    known = () if scope.is_reduction else (*scope.operands, VALUE)
    if scope.lists and scope.lists.gives != "one":  # else a list stands for the product of its signs
        known = (*scope.testable, VALUE)
    for factor in factors:
        if factor not in known:
            raise Invalid(text.at, unknown("sign", factor, ("+", "-", *known)))
    return Sign(text.strip().startswith("-"), factors)
