"""Builds the model from Python, for the kernel package, which reads no YAML.

A condition is a dict in the words of the YAML. Text gives classes, a set gives dtypes, and a tuple gives the
values of an attribute.
"""

import importlib
from collections import UserDict
from collections.abc import Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypeAlias

from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import LENGTH, LIMITS, names, parse
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.literals import parse_number
from dtypespec.spec import model as m
from dtypespec.spec.classes import class_sets
from dtypespec.spec.location import Location, SourceFile, Text
from dtypespec.spec.outcomes import Numeral, Outcome
from dtypespec.spec.units import Accumulator, Stage, Unit

Tests: TypeAlias = Mapping[str, Any]
DTypes: TypeAlias = AbstractSet[DType]

_AT = Location(SourceFile(Path(), "the kernels"))


def _dtypes(members: DTypes) -> m.DTypeSet:
    return m.DTypeSet("", frozenset(members))


def guard(tests: Tests) -> m.Guard:
    """Here text names the input whose dtype is shared."""
    return m.Guard(
        _AT,
        {name: _dtypes(wanted) for name, wanted in tests.items() if isinstance(wanted, AbstractSet)},
        {name: wanted for name, wanted in tests.items() if isinstance(wanted, str)},
        {name: wanted for name, wanted in tests.items() if isinstance(wanted, tuple)},
        tests.get("versions"),
    )


def _match(tests: Tests) -> m.Match:
    classes, rest, terms = {}, dict(tests.get("dtypes", {})), m.Presence()
    for name, wanted in tests.items():
        if isinstance(wanted, str) and name != m.OUT:
            (classes[name],) = class_sets(name, [_text(item) for item in wanted.split(" or ")])
        elif isinstance(wanted, m.Presence):
            terms = wanted
        elif name != "dtypes":
            rest[name] = wanted
    return m.Match(guard(rest), classes, terms)


def _text(item: str) -> Text:
    text = Text(item)
    text.at = _AT
    return text


def _matches(when: Tests | list[Tests]) -> tuple[m.Match, ...]:
    return tuple(map(_match, when if isinstance(when, list) else [when]))


def formula(text: str, operands: Sequence[str] = ()) -> Expression:
    root = parse(text, [*operands, *LIMITS, LENGTH] if operands else None)
    return Expression(text, root, frozenset(LIMITS).intersection(names(root)).difference(operands))


def number(text: str) -> Numeral:
    datum = parse_number(text)
    assert datum
    return Numeral(datum, text)


def row(name: str, when: Tests | list[Tests], then: Outcome) -> m.Row:
    """A list holds alternatives. An input that they do not name must be finite."""
    return m.Row("", "", name, _matches(when), then, _AT)


def override(row: str, when: Tests | list[Tests], then: Outcome, before: str | None = None) -> m.Override:
    return m.Override(row, _matches(when), then, _AT, before=before)


def step(
    name: str, op: str, inputs: Sequence[str], dtype: DType | str | None = None, attrs: Mapping[str, str] = {}
) -> m.TableStep:
    return m.TableStep(name, op, tuple(inputs), dtype, attrs, _AT)


def table(
    name: str,
    dtypes: Tests,
    operands: Sequence[str],
    *,
    steps: Sequence[m.TableStep] = (),
    value: str | None = None,
    rows: Sequence[m.Row] = (),
    rounding: str = "nearest_even",
    random: str | None = None,
    block: int | None = None,
) -> m.Table:
    expression = formula(value, operands) if value else None
    parts = name, guard(dtypes), tuple(operands), tuple(rows), _AT, expression, rounding, random, tuple(steps)
    return m.Table(*parts, block=block)


def lists(
    inputs: Sequence[str],
    gives: Literal["one", "each", "running", "matrix"],
    terms: Mapping[str, Tests | list[Tests]],
    per_block: Mapping[str, str] = {},
    skips: Sequence[str] = (),
) -> m.Lists:
    kinds = tuple(m.Kind(name, _matches(when), _AT) for name, when in terms.items())
    return m.Lists(tuple(inputs), gives, kinds, per_block, tuple(skips))


def unit(dtypes: Mapping[str, DTypes], sum: Stage, **others: Any) -> Unit:
    return Unit({name: frozenset(members) for name, members in dtypes.items()}, sum, _AT, **others)


def accumulators(**units: Sequence[Unit]) -> dict[str, Accumulator]:
    return {name: Accumulator(name, tuple(own), _AT) for name, own in units.items()}


def _owned(op: str, tables: Sequence[m.Table]) -> tuple[m.Table, ...]:
    return tuple(
        replace(each, rows=tuple(replace(row, op=op, table=each.name) for row in each.rows))
        for each in tables
    )


def attribute(
    name: str,
    default: m.AttrValue | None,
    values: Sequence[m.AttrValue] = (),
    dtype: DType | None = None,
    see: Mapping[str, str] = {},
    picks_result: bool = False,
) -> m.Attribute:
    return m.Attribute(
        name, tuple(values), default, _AT, dtype, see=tuple(see.items()), picks_result=picks_result
    )


def op(
    name: str,
    inputs: Sequence[str],
    *,
    tables: Sequence[m.Table],
    attributes: Sequence[m.Attribute] = (),
    optional: Mapping[str, Outcome] = {},
    along_axis: Sequence[str] = (),
    fold: str | None = None,
    lists: m.Lists | None = None,
    reduced: Mapping[str, str] = {},
    dtype_only: Sequence[str] = (),
) -> m.Op:
    named = {each.name: each for each in attributes}
    return m.Op(
        name,
        tuple(inputs),
        named,
        _owned(name, tables),
        _AT,
        "",
        None,
        fold,
        optional,
        tuple(along_axis),
        (),
        lists,
        reduced=reduced,
        dtype_only=tuple(dtype_only),
    )


def setting(
    when: Tests,
    status: Literal["present", "ignored", "absent"] = "present",
    default: m.AttrValue | None = None,
    values: Sequence[m.AttrValue] = (),
) -> m.AttributeClause:
    return m.AttributeClause(guard(when), status, default, tuple(values) or None)


def flush(when: Tests, inputs: DTypes = frozenset(), result: DTypes = frozenset()) -> m.FlushClause:
    return m.FlushClause(guard(when), frozenset(inputs), frozenset(result))


def changes(
    op: str,
    *,
    takes: Sequence[Tests] | None = None,
    rejects: Sequence[Tests] | None = None,
    attributes: Mapping[str, Sequence[m.AttributeClause]] = {},
    rounding: Sequence[tuple[Tests, str]] = (),
    through: Sequence[tuple[Tests, DType | None]] = (),
    flush: Sequence[m.FlushClause] = (),
    tables: Sequence[m.Table] = (),
    rows: Sequence[m.Override] = (),
) -> m.ProfileOp:
    return m.ProfileOp(
        op,
        _AT,
        None if takes is None else tuple(map(guard, takes)),
        None if rejects is None else tuple(map(guard, rejects)),
        {name: tuple(clauses) for name, clauses in attributes.items()},
        tuple(m.RoundingClause(guard(when), mode) for when, mode in rounding),
        tuple(m.ThroughClause(guard(when), dtype) for when, dtype in through),
        tuple(flush),
        _owned(op, tables),
        tuple(rows),
    )


class Modules(Mapping[str, Any]):
    """The `OP` of a module for each op, imported when it is first wanted."""

    def __init__(self, package: str, ops: Sequence[str]) -> None:
        self._package, self._ops = package, ops

    def __getitem__(self, op: str) -> Any:
        if op not in self._ops:
            raise KeyError(op)
        return importlib.import_module(f"{self._package}.{op}").OP

    def __iter__(self) -> Iterator[str]:
        return iter(self._ops)

    def __len__(self) -> int:
        return len(self._ops)


class _Accumulators(UserDict[str, Accumulator]):
    """Imported when one is first wanted."""

    def __init__(self, module: str) -> None:
        super().__init__()
        self._module = module

    def __missing__(self, name: str) -> Accumulator:
        found: Accumulator = importlib.import_module(self._module).ACCUMULATORS[name]
        return found


def profile(
    name: str,
    parent: m.Profile | None = None,
    *,
    ops: Mapping[str, m.ProfileOp] = {},
    versions: range | None = None,
    dtypes: DTypes | None = None,
    only_listed_ops: bool = False,
    flush: Sequence[m.FlushClause] = (),
) -> m.Profile:
    only = None if dtypes is None else _dtypes(dtypes)
    return m.Profile(
        name, parent, _AT, "custom", "", "", versions, only, only_listed_ops, tuple(flush), (), ops
    )


def numbers(
    to: DTypes, read_int_as: Sequence[DType], converts_out_of_range: bool, ops: Sequence[str] = ()
) -> m.NumberClause:
    return m.NumberClause(tuple(ops) or None, _dtypes(to), tuple(read_int_as), converts_out_of_range, _AT)


def float_ops(to: Mapping[Any, DType], ops: Sequence[str] = (), each: DTypes | None = None) -> m.FloatClause:
    cells = {source: m.Promoted(dtype, _AT) for source, dtype in to.items()}
    return m.FloatClause(tuple(ops) or None, cells, None if each is None else _dtypes(each), _AT)


def promotion(
    dtypes: DTypes,
    lines: str,
    numbers: Sequence[m.NumberClause] = (),
    float_ops: Sequence[m.FloatClause] = (),
) -> m.Promotion:
    """Each line says "a + b c = d": a with b gives d, and so does a with c, in either order."""
    named, pairs = {dtype.name: dtype for dtype in dtypes}, dict[tuple[m.Operand, m.Operand], m.Promoted]()
    for first, _, *others, _, result in map(str.split, lines.strip().splitlines()):
        for other in others:
            pair = named.get(first, first), named.get(other, other)
            pairs[pair] = pairs[pair[1], pair[0]] = m.Promoted(named[result], _AT)
    return m.Promotion("", "", pairs, tuple(numbers), tuple(float_ops))


def spec(
    package: str, dtypes: Sequence[DType], conversion: str, ops: Sequence[str], profiles: Sequence[m.Profile]
) -> m.Spec:
    """`package` has a folder for each profile, and the promotion tables."""

    def promotion_of(_: m.Spec, profile: m.Profile) -> m.Promotion:
        table: m.Promotion = importlib.import_module(f"{package}._promotion").TABLES[profile.name]()
        return table

    named, modules = {dtype.name: dtype for dtype in dtypes}, Modules(f"{package}.{m.DEFAULT}", ops)
    by_name, units = {each.name: each for each in profiles}, _Accumulators(f"{package}._accumulators")
    return m.Spec(Path(), m.Project(), named, {}, {}, {}, conversion, modules, by_name, promotion_of, units)
