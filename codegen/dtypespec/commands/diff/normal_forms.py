"""A rule reduced to what decides its results, so that equal forms mean equal results, even across specs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from dtypespec.analysis.cells import RowRegion, partition
from dtypespec.errors import UsageError
from dtypespec.ir.boxes import Box, intersect
from dtypespec.ir.rule import Reduce, Rule
from dtypespec.numerics.classes import EMPTY, atoms_of
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.rounding import ALL_FITS, EXACT, INEXACT
from dtypespec.numerics.thresholds import Thresholds
from dtypespec.spec.model import Row
from dtypespec.spec.outcomes import Bits, Outcome, Rounded

_DTYPES: dict[object, DType] = {}


@cache
def shared(dtype: DType) -> DType:
    """One object for all the specs that define a dtype alike."""
    layout = dtype.kind, dtype.bits, dtype.signed, dtype.exponent_bits, dtype.bias, dtype.padding
    return _DTYPES.setdefault(
        (dtype.name, layout, dtype.nan, dtype.has_inf, dtype.has_zero, dtype.values), dtype
    )


@dataclass(frozen=True)
class Part:
    """Cells with one outcome. An undecided cell has no row, and is an error only if it can occur."""

    box: Box
    then: Outcome | None
    row: Row | None = field(compare=False)


@dataclass(frozen=True)
class NormalTable:
    """One table. Its arguments are `names`; the boxes range over `operands`."""

    names: tuple[str, ...]
    operands: tuple[str, ...]
    dtypes: tuple[DType, ...]  # for each of `names`
    out: DType
    thresholds: tuple[Thresholds, ...]
    parts: tuple[Part, ...]
    value: Expression | None
    rounding: str
    random: str | None
    constants: tuple[tuple[str, DType, int], ...]
    flushed: tuple[bool, ...]
    flush_result: bool
    rule: Rule = field(compare=False)

    def row_of(self, part: Part) -> Row:
        if part.row is None:
            where = self.rule.table.at
            raise UsageError(f"{where}: no row decides some inputs of {self.rule}; run `dtypespec validate`")
        return part.row


class Link(NamedTuple):
    form: "NormalForm"
    args: tuple[int, ...]  # places among the chain's inputs, followed by its links' results


@dataclass(frozen=True)
class Pipeline:
    """Steps, or a `through`. The last link gives the result."""

    dtypes: tuple[DType, ...]
    out: DType
    links: tuple[Link, ...]
    flushed: tuple[bool, ...]
    rule: Rule = field(compare=False)

    @property
    def shape(self) -> object:
        return self.flushed, [(link.args, link.form.dtypes, link.form.out) for link in self.links]


@dataclass(frozen=True)
class Reduction:
    table: NormalTable
    pair: "NormalForm"


NormalForm: TypeAlias = NormalTable | Pipeline


def reduction_of(rule: Rule) -> Reduction:
    assert isinstance(rule, Reduce)
    return Reduction(_lookup(rule, rule.op.inputs), normal_form(rule.pair))


@lru_cache(maxsize=1 << 11)
def normal_form(rule: Rule) -> NormalForm:
    if not rule.steps:
        return _lookup(rule, rule.op.inputs)
    constants = [name for name in rule.constants if any(name in step.inputs for step in rule.steps)]
    named = (*rule.op.inputs, *constants, *(step.name for step in rule.steps))
    places = {name: place for place, name in enumerate(named)}
    links = [Link(_constant(rule, name), ()) for name in constants]
    links += [Link(normal_form(x.rule), tuple(places[name] for name in x.inputs)) for x in rule.steps]
    if rule.rows:
        names = tuple(name for name in places if name in (*rule.table.operands, rule.table.random))
        links.append(Link(_lookup(rule, names), tuple(places[name] for name in names)))
    flushed = tuple(dtype in rule.flush_inputs for dtype in rule.inputs)
    return Pipeline(tuple(map(shared, rule.inputs)), shared(rule.out), tuple(links), flushed, rule)


def _constant(rule: Rule, name: str) -> NormalTable:
    """A table with no inputs."""
    then, table = Bits(rule.constants[name]), rule.table
    part = Part((ALL_FITS,), then, Row(rule.op.name, table.name, name, (), then, table.at))
    out = shared(rule.dtypes[name])
    return NormalTable((), (), (), out, (), (part,), None, table.rounding, None, (), (), False, rule)


def _lookup(rule: Rule, names: tuple[str, ...]) -> NormalTable:
    dtypes: Mapping[str, DType] = rule.dtypes
    limits = rule.box(atoms_of(shared(dtypes[name])) | EMPTY for name in rule.table.operands)
    return NormalTable(
        names,
        rule.table.operands,
        tuple(shared(dtypes[name]) for name in names),
        shared(rule.out),
        rule.thresholds,
        _parts(partition(rule), limits),
        rule.value,
        rule.rounding,
        rule.table.random,
        tuple((name, shared(dtypes[name]), bits) for name, bits in rule.constants.items()),
        tuple(not rule.steps and dtypes[name] in rule.flush_inputs for name in names),
        rule.flush_result,
        rule,
    )


@lru_cache(maxsize=1 << 13)
def _parts(regions: tuple[RowRegion, ...], limits: Box) -> tuple[Part, ...]:
    """Exact and inexact values join where both are just rounded: no bounds could tell them apart."""
    parts: list[Part] = []
    for row, whole in regions:
        box = intersect(whole, limits)
        if box is None:
            continue
        then = row.then if row else None
        if isinstance(then, Rounded) and box[-1] & INEXACT:
            for twin in list(parts):
                if twin.then == then and twin.box[:-1] == box[:-1] and not twin.box[-1] & ~EXACT:
                    parts.remove(twin)
                    box = (*box[:-1], box[-1] | twin.box[-1])
        parts.append(Part(box, then, row))
    return tuple(parts)
