"""The spec as frozen, typed data. Every node knows where it was written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.classes import FINITE
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.literals import parse_value
from dtypespec.numerics.thresholds import WHOLE_LINE, Band
from dtypespec.spec.location import Location
from dtypespec.spec.outcomes import Outcome
from dtypespec.spec.units import Accumulator

DEFAULT = "default"
OUT = "out"
VALUE = "value"
ROUNDING = "rounding"
ACCUMULATOR = "accumulator"
RESULT = "result"  # the attribute that picks one of an op's several results
NOTHING = "nothing"  # the kind of term that an empty list has

MOST_TRIED_INPUTS = 19  # in a case of an op that takes any number

AttrValue: TypeAlias = bool | str | float


def show_attr(value: AttrValue | None) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Source:
    id: str
    title: str
    url: str
    at: Location
    reading: bool = False  # it does not say what its rows say in so many words; we read it so


@dataclass(frozen=True)
class DTypeSet:
    text: str  # as written, with "or" for a list
    members: frozenset[DType]


@dataclass(frozen=True)
class ClassSet:
    text: str
    mask: int  # of atoms for an input, of `Fit` for `value`
    band: Band = WHOLE_LINE  # from thresholds such as `> 88`; the mask and the band must both hold


@dataclass(frozen=True, eq=False)
class Guard:
    """Conditions that are settled before any element is seen."""

    at: Location
    dtypes: Mapping[str, DTypeSet] = field(default_factory=dict)  # input name or `out` -> its dtypes
    same: Mapping[str, str] = field(default_factory=dict)  # name -> the input whose dtype it shares
    attrs: Mapping[str, tuple[AttrValue, ...]] = field(default_factory=dict)
    versions: range | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.dtypes or self.same or self.attrs or self.versions)

    def admits_dtypes(self, dtypes: Mapping[str, DType], version: int | None) -> bool:
        if self.versions is not None and version not in self.versions:
            return False
        for name, allowed in self.dtypes.items():
            if dtypes[name] not in allowed.members:
                return False
        return not self.same or all(dtypes[name] is dtypes[other] for name, other in self.same.items())

    def admits(
        self, dtypes: Mapping[str, DType], version: int | None, settings: Mapping[str, AttrValue | None]
    ) -> bool:
        for name, values in self.attrs.items():
            if settings.get(name) not in values:
                return False
        return self.admits_dtypes(dtypes, version)


@dataclass(frozen=True)
class Presence:
    """A test of which kinds of term a list holds."""

    has: tuple[str, ...] = ()  # each of these
    beside: tuple[str, ...] | None = ()  # the special kinds that may be there too; None is any
    only: tuple[str, ...] | None = None  # no other kind, special or not

    def holds(self, present: frozenset[str], special: frozenset[str]) -> bool:
        if self.only is not None:
            return present.issuperset(self.has) and present.issubset(self.only)
        is_named = self.beside is None or (present & special).issubset((*self.has, *self.beside))
        return is_named and present.issuperset(self.has)


@dataclass(frozen=True, eq=False)
class Match:
    """One way for a row to apply: the guard holds, and each named operand is in its classes."""

    guard: Guard
    classes: Mapping[str, ClassSet]  # input, step or `value` -> classes
    terms: Presence = Presence()


@dataclass(frozen=True, eq=False)
class Row:
    op: str
    table: str
    name: str
    when: tuple[Match, ...]  # any of these; an operand that a match does not name must be finite
    then: Outcome
    at: Location
    why: str = ""
    source: Source | None = None
    profile: str = DEFAULT  # the profile whose file says this
    shared: str = ""  # the list of rows in common.yaml that it was included from
    only: tuple[tuple[Match, ...], ...] = ()  # from overrides: one match of each must hold too
    replaces: "Row | None" = None  # the inherited row that this is a part of
    written: "Row | None" = (
        None  # the row of the table, if the lowering has put numbers into this one's outcome
    )

    @cached_property
    def id(self) -> str:
        return f"{self.table}.{self.name}"


@dataclass(frozen=True)
class TableStep:
    name: str
    op: str
    inputs: tuple[str, ...]  # each a name, or a constant as it is written
    dtype: DType | str | None  # for an op whose caller chooses it: a dtype, an input's name, or `out`
    attrs: Mapping[str, str]  # each a value as text, or the name of one of the table's own attributes
    at: Location


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    guard: Guard  # gives every input, and `out`, either its dtypes or the input that it follows
    operands: tuple[str, ...]  # what the rows test: the inputs, or with steps just the names that they use
    rows: tuple[Row, ...]  # with none, the last step's result is the table's
    at: Location
    value: Expression | None = None
    rounding: str = "nearest_even"
    random: str | None = None  # the input that holds the bits for stochastic rounding
    steps: tuple[TableStep, ...] = ()
    about: str = ""
    profile: str = DEFAULT
    also: tuple[Expression, ...] = ()  # other ways in which a kernel may work out a `value` over lists
    works_in: tuple[DType, ...] = ()  # it does so in the first of these that holds the lists, or a wider one
    block: int | None = None  # the places that share one value of a `per_block` input; None is all


@dataclass(frozen=True, eq=False)
class Kind:
    """Each place of a list is of the first kind that it matches."""

    name: str
    when: tuple[Match, ...]
    at: Location


@dataclass(frozen=True, eq=False)
class Lists:
    """What makes an op a sum: the inputs that run along an axis, and how its results lie."""

    inputs: tuple[str, ...]
    gives: Literal["one", "each", "running", "matrix"]
    kinds: tuple[Kind, ...]
    per_block: Mapping[str, str] = field(default_factory=dict)  # input -> the list that it goes with
    skips: tuple[str, ...] = ()  # the kinds that aggregates leave out
    tried: tuple[Guard, ...] = ()  # the dtypes that get cases unless others are asked for

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The inputs that have a value at each place."""
        return (*self.inputs, *self.per_block)

    @cached_property
    def first_side(self) -> tuple[str, ...]:
        return tuple(name for name in self.names if self.per_block.get(name, name) == self.inputs[0])

    @cached_property
    def boxes(self) -> tuple[tuple[str, tuple[int, ...]], ...]:
        """In order, each way to be of a kind, as a mask of atoms for each of `names`."""
        return tuple(
            (kind.name, tuple(m.classes[name].mask if name in m.classes else FINITE for name in self.names))
            for kind in self.kinds
            for m in kind.when
        )

    @cached_property
    def special(self) -> frozenset[str]:
        """The kinds that leave no value. A row matches them only by naming them."""
        unbounded = {kind for kind, box in self.boxes if any(mask & ~FINITE for mask in box)}
        return frozenset(unbounded.difference(self.skips) | {NOTHING})


@dataclass(frozen=True)
class Attribute:
    name: str
    values: tuple[AttrValue, ...]  # for a number, the ones that vectors try
    default: AttrValue | None  # None for `rounding` and `accumulator` alone: the table then decides
    at: Location
    dtype: DType | None = None  # set for a finite number, which rows and `value` use as they do an input
    about: str = ""
    see: tuple[tuple[str, str], ...] = ()  # values that this op does not take, each with the op that does
    picks_result: bool = False
    on_request: tuple[AttrValue, ...] = ()  # values that get cases only if a caller or a profile names them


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


@dataclass(frozen=True)
class Example:
    inputs: tuple[str, ...]  # values as typed
    dtypes: tuple[DType, ...]
    out: DType | None
    attrs: Mapping[str, AttrValue]
    at: Location


@dataclass(frozen=True, eq=False)
class Op:
    name: str
    inputs: tuple[str, ...]
    attributes: Mapping[str, Attribute]
    tables: tuple[Table, ...]
    at: Location
    about: str = ""
    value: Expression | None = None  # for the tables that give none
    fold: str | None = None  # set for a reduction: the op that it folds
    optional: Mapping[str, Outcome] = field(default_factory=dict)  # input -> the `Fixed` value if left out
    along_axis: tuple[str, ...] = ()  # inputs that may be per-tensor, per-axis or blocked
    examples: tuple[Example, ...] = ()
    lists: Lists | None = None  # set for a sum
    is_variadic: bool = False  # the elements of its one list are separate inputs, as many as the caller likes
    reduced: Mapping[str, str] = field(default_factory=dict)  # input -> the reduction of the first that it is
    typical: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # input -> values that cases use
    dtype_only: tuple[str, ...] = ()  # inputs whose values and shapes do not matter

    @property
    def results(self) -> tuple[str, ...]:
        """The names of its results, if it has several. Each table gives one of them."""
        attribute = self.attributes.get(RESULT)
        return tuple(map(str, attribute.values)) if attribute and attribute.picks_result else ()

    @cached_property
    def options(self) -> Mapping[str, Attribute]:
        """The attributes that a caller sets."""
        return {name: each for name, each in self.attributes.items() if not each.picks_result}

    def gives_one(self, result: str) -> bool:
        """Whether a result follows from the reductions alone, and so is one number for the whole tensor."""
        tables = (table for table in self.tables if result in table.guard.attrs[RESULT])
        read = (names for table in tables for names in (table.operands, *(x.inputs for x in table.steps)))
        return bool(self.reduced) and not any(self.inputs[0] in names for names in read)

    @cached_property
    def can_widen(self) -> bool:
        """Whether a caller may ask for a wider result, because it has the dtype of the tied inputs."""
        is_plain = not (self.is_reduction or self.lists or self.results or self.reduced)
        return is_plain and all(table.guard.same.get(OUT) in self.tied_inputs for table in self.tables)

    @property
    def is_reduction(self) -> bool:
        return self.fold is not None

    @cached_property
    def chooses_out(self) -> bool:
        """Whether the caller names the result's dtype. Of a sum the caller may leave it out."""
        outs = [table.guard.dtypes.get(OUT) for table in self.tables]
        return any(out and len(out.members) > 1 for out in outs)

    @cached_property
    def input_dtypes(self) -> Mapping[str, frozenset[DType]]:
        """For each input, those that some table takes."""
        guards = [table.guard for table in self.tables]
        return {
            name: frozenset().union(*(guard.dtypes[guard.same.get(name, name)].members for guard in guards))
            for name in self.inputs
        }

    def sharing(self, dtype: DType) -> tuple[bool, ...]:
        """Which inputs get a dtype that is named once for all. An exponent, say, may be unable to."""
        return tuple(name in self.tied_inputs or dtype in self.input_dtypes[name] for name in self.inputs)

    @cached_property
    def tied_inputs(self) -> tuple[str, ...]:
        """The inputs that every table wants in one dtype. These are the ones that promotion joins."""
        pairs = [{pair for pair in table.guard.same.items() if OUT not in pair} for table in self.tables]
        tied = {name for pair in set.intersection(*pairs) for name in pair}
        return tuple(name for name in self.inputs if name in tied) or self.inputs[:1]


@dataclass(frozen=True)
class AttributeClause:
    guard: Guard
    status: Literal["present", "ignored", "absent"] = "present"
    default: AttrValue | None = None  # also the value that holds while it is ignored or absent
    values: tuple[AttrValue, ...] | None = None


@dataclass(frozen=True)
class RoundingClause:
    guard: Guard
    mode: str


@dataclass(frozen=True)
class ThroughClause:
    guard: Guard
    dtype: DType | None  # None undoes an inherited clause


@dataclass(frozen=True)
class WorksInClause:
    guard: Guard
    dtypes: tuple[DType, ...]


@dataclass(frozen=True)
class FlushClause:
    guard: Guard
    inputs: frozenset[DType]
    result: frozenset[DType]


@dataclass(frozen=True)
class ExtraPrecision:
    """Results that a system may hand to the next op before they are rounded to their dtype."""

    dtypes: frozenset[DType]
    held_in: DType | None  # None is the exact value
    makers: frozenset[str] | None  # the ops that give such results; None is all
    readers: frozenset[str] | None  # the ops that get them
    at: Location


@dataclass(frozen=True, eq=False)
class Override:
    """One clause of a profile on one row."""

    row: str  # table.row
    when: tuple[Match, ...]
    then: Outcome
    at: Location
    why: str = ""
    source: Source | None = None
    before: str | None = None  # set for a new row: the name of the row that it goes ahead of


@dataclass(frozen=True)
class Agreement:
    row: str
    source: Source
    at: Location


@dataclass(frozen=True, eq=False)
class ProfileOp:
    """What one profile's file says of one op. In each list of clauses the first that matches decides."""

    op: str
    at: Location
    takes: tuple[Guard, ...] | None = None  # None keeps the parent's
    rejects: tuple[Guard, ...] | None = None
    attributes: Mapping[str, tuple[AttributeClause, ...]] = field(default_factory=dict)
    rounding: tuple[RoundingClause, ...] = ()
    through: tuple[ThroughClause, ...] = ()
    flush: tuple[FlushClause, ...] = ()
    tables: tuple[Table, ...] = ()
    overrides: tuple[Override, ...] = ()
    agreed: tuple[Agreement, ...] = ()
    about: str = ""
    source: Source | None = None
    binding: Mapping[str, str] = field(default_factory=dict)  # how a system's own code names the op
    works_in: tuple[WorksInClause, ...] = ()


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    parent: "Profile | None"
    at: Location
    kind: Literal["standard", "runtime", "custom"] = "custom"
    about: str = ""
    describes: str = ""  # the release, and the platform of a runtime
    versions: range | None = None  # inherited; `extends: onnx@21` narrows it to one
    dtypes: DTypeSet | None = None  # no op takes or gives any other
    only_listed_ops: bool = False
    flush: tuple[FlushClause, ...] = ()  # for every op, after the op's own clauses
    extra_precision: tuple[ExtraPrecision, ...] = ()  # inherited
    ops: Mapping[str, ProfileOp] = field(default_factory=dict)

    @property
    def lineage(self) -> tuple["Profile", ...]:
        """Itself, then each ancestor."""
        return (self, *(self.parent.lineage if self.parent else ()))


PYTHON_NUMBERS = ("python_bool", "python_int", "python_float")  # each can stand for those before it
Operand: TypeAlias = DType | str  # an array's dtype, or one of PYTHON_NUMBERS


class Promoted(NamedTuple):
    dtype: DType | None  # None is a refusal
    at: Location


@dataclass(frozen=True)
class NumberClause:
    """How a Python number reaches the dtype that the table gives."""

    ops: tuple[str, ...] | None  # None is every op
    to: DTypeSet
    read_int_as: tuple[DType, ...]  # the first whose range holds it
    converts_out_of_range: bool  # else it is an error
    at: Location


@dataclass(frozen=True)
class FloatClause:
    """What an op that takes only floats does with bools and integers."""

    ops: tuple[str, ...] | None  # None is every such op
    to: Mapping[DType, Promoted]
    each: DTypeSet | None  # arrays that all have these dtypes are converted first, and then joined
    at: Location


@dataclass(frozen=True, eq=False)
class Promotion:
    profile: str  # the one whose table this is
    about: str
    pairs: Mapping[tuple[Operand, Operand], Promoted]  # in both orders; a pair that is missing is refused
    numbers: tuple[NumberClause, ...] = ()  # in each list of clauses the first that matches decides
    float_ops: tuple[FloatClause, ...] = ()
    source: Source | None = None

    def join(self, first: Operand, second: Operand) -> DType | None:
        if first is second and isinstance(first, DType):
            return first
        cell = self.pairs.get((first, second))
        return cell.dtype if cell else None

    def number_clause(self, op: str, dtype: DType) -> NumberClause | None:
        clauses = (clause for clause in self.numbers if clause.ops is None or op in clause.ops)
        return next((clause for clause in clauses if dtype in clause.to.members), None)

    def float_clause(self, op: str) -> FloatClause | None:
        return next((clause for clause in self.float_ops if clause.ops is None or op in clause.ops), None)


@dataclass(frozen=True)
class Project:
    """What `generate` makes of a spec."""

    package: str = "dtypespec_kernels"
    namespace: str = "dtypespec"
    outputs: tuple[str, ...] = ("python", "cpp", "vectors", "docs")
    profiles: tuple[str, ...] | None = None  # those that get kernels and docs; None is all
    vector_profiles: tuple[str, ...] = (DEFAULT,)  # those that get a core of vectors and headers


@dataclass(frozen=True, eq=False)
class Spec:
    root: Path
    project: Project
    dtypes: Mapping[str, DType]
    groups: Mapping[str, frozenset[DType]]
    sources: Mapping[str, Source]
    results: Mapping[str, Outcome]  # the named outcomes of common.yaml
    conversion: str  # the op that `through` and promotion convert with
    ops: Mapping[str, Op]
    profiles: Mapping[str, Profile]
    promotion: Callable[["Spec", Profile], Promotion]  # reads a table only when a call needs it
    accumulators: Mapping[str, Accumulator] = field(default_factory=dict)  # read only beside a sum

    @cached_property
    def _dtype_names(self) -> Mapping[str, DType]:
        return dtype_names(self.dtypes)

    def dtype(self, name: str) -> DType:
        """Look a dtype up by its name or an alias."""
        if name not in self._dtype_names:
            raise UsageError(unknown("dtype", name, self.dtypes))
        return self._dtype_names[name]

    def op(self, name: str) -> Op:
        if name not in self.ops:
            raise UsageError(unknown("op", name, self.ops))
        return self.ops[name]


def dtype_names(dtypes: Mapping[str, DType]) -> dict[str, DType]:
    """Every spelling of every dtype."""
    return {alias: dtype for dtype in dtypes.values() for alias in dtype.aliases.values()} | dict(dtypes)
