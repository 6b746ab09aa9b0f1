"""Spells the spec's dtypes, conditions and outcomes as Python, in the terms of `spec/declare.py`."""

import keyword
from collections.abc import Sequence
from dataclasses import MISSING, fields, is_dataclass
from decimal import Context, Decimal
from typing import Any

from dtypespec.emit.kernels.layout import Bracket, Code, call, dict_of, joined, list_of, literal, tuple_of
from dtypespec.numerics.dtype import DType, Rational
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.rationals import as_fraction
from dtypespec.spec import outcomes as o
from dtypespec.spec.model import OUT, Guard, Match, Presence, Spec


def variable(name: str) -> str:
    """The spec's names start with a letter, so a prefix cannot clash."""
    return f"_{name}" if keyword.iskeyword(name) else name


def number(value: Rational) -> str:
    """An int or a float, if one is exactly this. Else text."""
    fraction = as_fraction(value)
    if fraction.denominator == 1 and abs(fraction) < 10**20:
        return str(fraction)
    exact = Context(prec=10**4)
    decimal = exact.divide(Decimal(fraction.numerator), Decimal(fraction.denominator)).normalize(exact)
    if -300 < decimal.adjusted() < 300 and float(fraction) == fraction:
        return literal(float(fraction))
    return literal(str(decimal if decimal == fraction else fraction))


def dtype(one: DType | None) -> str:
    return "None" if one is None else f"d.{variable(one.name)}"


def dtypes(spec: Spec, members: frozenset[DType], text: str = "") -> Code:
    """By the groups that the text names, so that a new dtype changes few lines."""
    groups = {word: spec.groups[word] for word in text.split() if word in spec.groups}
    parts: list[Code] = [f"d.{name.upper()}" for name, group in groups.items() if group <= members]
    covered = frozenset().union(*(group for group in groups.values() if group <= members))
    for name, group in groups.items():
        if not parts and members == spec.groups["any"] - group:
            return joined("-", "d.ANY", f"d.{name.upper()}")
    if rest := [dtype(one) for one in spec.dtypes.values() if one in members - covered]:
        parts.append(Bracket("{", tuple(rest), "}"))
    return joined("|", *parts) if parts else "frozenset()"


def versions(within: range | None) -> str | None:
    return None if within is None else f"range({within.start}, {within.stop})"


def _dtype_tests(spec: Spec, guard: Guard) -> dict[str, Code]:
    found = {name: dtypes(spec, wanted.members, wanted.text) for name, wanted in guard.dtypes.items()}
    return found | {name: literal(leader) for name, leader in guard.same.items()}


def _other_tests(guard: Guard) -> dict[str, Code]:
    found: dict[str, Code] = {name: tuple_of(map(literal, values)) for name, values in guard.attrs.items()}
    return found | ({} if guard.versions is None else {"versions": str(versions(guard.versions))})


def tests(spec: Spec, guard: Guard) -> Code:
    return dict_of((_dtype_tests(spec, guard) | _other_tests(guard)).items())


def condition(spec: Spec, matches: Sequence[Match]) -> Code:
    """As the YAML has it: classes by name, then `dtypes` and `out`, then attributes."""
    found = []
    for match in matches:
        own: dict[str, Code] = {name: literal(classes.text) for name, classes in match.classes.items()}
        inputs = _dtype_tests(spec, match.guard)
        out = {OUT: inputs.pop(OUT)} if OUT in inputs else {}
        own |= {"terms": record(spec, match.terms)} if match.terms != Presence() else {}
        own |= {"dtypes": dict_of(inputs.items())} if inputs else {}
        found.append(dict_of((own | out | _other_tests(match.guard)).items()))
    return found[0] if len(found) == 1 else list_of(found)


def _sign(sign: o.Sign) -> Code:
    factors = tuple_of(map(literal, sign.factors)) if sign.factors else None
    return call("then.Sign", negated="True" if sign.negated else None, factors=factors)


def outcome(spec: Spec, then: o.Outcome) -> Code:
    sign = o.sign_of(then)
    if isinstance(then, o.FirstHeld) and then.name:
        named = o.FirstHeld(options_of(spec.results[then.name]), then.name)
        if then == (o.with_sign(named, sign) if sign else named):
            code = f"results.{then.name.upper()}"
            return call("then.with_sign", code, _sign(sign)) if sign else code
    if isinstance(then, o.Numeral):
        literal_number = call("number", literal(then.text))
        return call("then.with_sign", literal_number, _sign(sign)) if sign else literal_number
    given = [(each, getattr(then, each.name)) for each in fields(then)]
    first = [_part(spec, value) for each, value in given if each.default is MISSING]
    rest = {each.name: _part(spec, value) for each, value in given if each.default not in (MISSING, value)}
    return call(f"then.{type(then).__name__}", *first, **rest)


def options_of(result: o.Outcome) -> tuple[o.Outcome, ...]:
    return result.options if isinstance(result, o.FirstHeld) else (result,)


def _part(spec: Spec, value: Any) -> Code:
    """One field of an outcome."""
    if isinstance(value, tuple):
        return tuple_of(outcome(spec, option) for option in value)
    if isinstance(value, o.Sign):
        return _sign(value)
    if isinstance(value, o.Margin):
        return call("then.Margin", **{name: _part(spec, size) for name, size in vars(value).items() if size})
    if isinstance(value, Expression):
        return call("formula", literal(value.text))
    return literal(value) if isinstance(value, str | int | None) else call("Fraction", number(value))


def record(spec: Spec, value: Any) -> Code:
    """A frozen record of plain data, without the fields that are at their defaults."""
    if is_dataclass(value) and not isinstance(value, DType):
        return call(type(value).__name__, **changed_fields(spec, value))
    if isinstance(value, tuple):
        return tuple_of(record(spec, item) for item in value)
    return (
        dtype(value)
        if isinstance(value, DType)
        else repr(value)
        if isinstance(value, range)
        else literal(value)
    )


def changed_fields(spec: Spec, value: Any, without: Sequence[str] = ()) -> dict[str, Code]:
    given = (
        (each, getattr(value, each.name))
        for each in fields(value)
        if each.compare and each.name not in without
    )
    return {each.name: record(spec, own) for each, own in given if own != each.default}
