"""The data that the generated modules declare: ops, their tables, and what each profile changes."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from .arrays import ALWAYS, Mask
from .formats import Format
from .operand import Operand
from .then import Fixed, Outcome, copy

Setting: TypeAlias = bool | str | float | None
Facts: TypeAlias = Mapping[str, object]  # each input's format and `out`, `versions`, and perhaps the settings


class When:
    """Conditions that hold for a whole call. Each gives the choices, or the input whose dtype it shares."""

    def __init__(self, /, **tests: Container[object] | str) -> None:
        self.tests = tests

    def holds(self, facts: Facts) -> bool:
        """A test of something that is not among the facts is passed over."""
        return all(
            facts[name] is facts[wanted] if isinstance(wanted, str) else facts[name] in wanted
            for name, wanted in self.tests.items()
            if name in facts
        )


class Row(NamedTuple):
    name: str
    where: Mask
    then: Outcome


Rows: TypeAlias = Iterator[Row]  # the first that matches an element decides it
Operands: TypeAlias = tuple[Operand, ...]


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    when: When
    rows: Callable[..., Rows]  # takes a `Call`, then an `Operand` for each input and number attribute
    steps: Callable[..., Operands] | None = None  # takes those in its place, and gives what it takes
    rounding: str = "nearest_even"
    form: str | None = None  # `value`, with the rows' operands named a, b, c; "" for none

    def in_steps(self, row: str, result: Callable[..., Operand]) -> "Table":
        """A stand-in for this table, whose one row gives what some steps work out."""

        def rows(_: object, x: Operand) -> Rows:
            yield Row(row, ALWAYS, copy(x))

        return Table(self.name, When(), rows, lambda *given: (result(*given),), form="")


@dataclass(frozen=True)
class Attribute:
    default: Setting
    values: tuple[Setting, ...] = ()
    dtype: Format | None = None  # set for a number
    see: Mapping[Setting, str] = field(default_factory=dict)  # the op that serves each of some other values


@dataclass(frozen=True)
class AttributeClause:
    when: When = field(default_factory=When)
    status: Literal["present", "ignored", "absent"] = "present"
    default: Setting = None
    values: tuple[Setting, ...] = ()


@dataclass(frozen=True)
class Flush:
    when: When
    inputs: Container[Format]
    result: Container[Format]


@dataclass(frozen=True, eq=False)
class Changes:
    """What a profile says of one op. In each list of clauses the first that matches decides."""

    tables: tuple[Table | str, ...] = ()  # all of them if any changed; a name stands for the parent's table
    takes: tuple[When, ...] | None = None
    rejects: tuple[When, ...] | None = None
    attributes: Mapping[str, tuple[AttributeClause, ...]] = field(default_factory=dict)
    rounding: tuple[tuple[When, str], ...] = ()
    through: tuple[tuple[When, Format | None], ...] = ()
    flush: tuple[Flush, ...] = ()


@dataclass(frozen=True, eq=False)
class Op:
    name: str
    inputs: tuple[str, ...]
    tied: tuple[str, ...]  # the inputs that must share a dtype
    tables: tuple[Table, ...]
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    optional: Mapping[str, Fixed] = field(default_factory=dict)
    along_axis: tuple[str, ...] = ()
    chooses_out: bool = False
    fold: str | None = None
    # The rest is filled in as profiles change the op.
    parent: "Op | None" = None
    listed: bool = True  # if not, it serves only as a step of others
    clauses: Changes = field(default_factory=Changes)


@dataclass(frozen=True, eq=False)
class Profile:
    folder: str
    parent: str | None = None
    ops: tuple[str, ...] = ()  # those that have a module in the folder
    versions: range | None = None
    dtypes: Container[Format] | None = None
    only_listed_ops: bool = False
    flush: tuple[Flush, ...] = ()


@dataclass(frozen=True, eq=False)
class Catalogue:
    package: str  # the one that holds the profiles' folders
    formats: tuple[Format, ...]
    conversion: str  # the op that converts between dtypes
    profiles: Mapping[str, Profile]
