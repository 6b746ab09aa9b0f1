"""What every part of the model's builder shares: the names defined so far, and the problems found."""

import keyword
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from dtypespec.errors import unknown
from dtypespec.numerics.dtype import DType
from dtypespec.spec.classes import set_of
from dtypespec.spec.document import Map, listed
from dtypespec.spec.location import Invalid, Location, Text
from dtypespec.spec.model import DTypeSet, Source, dtype_names
from dtypespec.spec.problems import Problem
from dtypespec.spec.units import Accumulator

T = TypeVar("T")


def pick(what: str, name: Text, known: Mapping[str, T]) -> T:
    if name not in known:
        raise Invalid(name.at, unknown(what, name, known))
    return known[name]


def flag(node: Map, key: str, default: bool) -> bool:
    return bool(node[key].lower() == "true") if key in node else default


def prose(node: Map, key: str) -> str:
    return str(node.get(key, "")).strip()


def identifier(name: Text, taken: Collection[str] = ()) -> str:
    """A name that becomes an identifier in generated code."""
    if keyword.iskeyword(name) or name in taken:
        raise Invalid(name.at, f"the name {name!r} is reserved or already in use; choose another")
    return str(name)


@dataclass
class Context:
    problems: list[Problem]
    dtypes: dict[str, DType] = field(default_factory=dict)
    groups: dict[str, frozenset[DType]] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    results: dict[str, Map] = field(default_factory=dict)  # named outcomes, as written
    row_lists: dict[str, Map] = field(default_factory=dict)  # what `include` may name, as written
    term_lists: dict[str, Map] = field(default_factory=dict)  # what `terms` may name, as written
    accumulators: dict[str, Accumulator] = field(default_factory=dict)

    @contextmanager
    def recover(self) -> Iterator[None]:
        try:
            yield
        except Invalid as error:
            self.problems.append(Problem(error.at, error.message))

    def dtype(self, name: Text) -> DType:
        return dtype_names(self.dtypes).get(name) or pick("dtype", name, self.dtypes)

    def dtype_set(self, node: Any) -> DTypeSet:
        def lookup(word: str, at: Location) -> frozenset[DType]:
            if word in self.groups:
                return self.groups[word]
            if dtype := self.dtypes.get(word) or dtype_names(self.dtypes).get(word):
                return frozenset([dtype])
            raise Invalid(at, unknown("dtype or group", word, [*self.dtypes, *self.groups]))

        if not node and isinstance(node, list):
            return DTypeSet("none", frozenset())
        return DTypeSet(*set_of(listed(node), self.groups["any"], lookup))

    def add_groups(self, node: Map) -> None:
        for name, members in node.pairs():
            with self.recover():
                self.groups[identifier(name, [*self.groups, *self.dtypes])] = self.dtype_set(members).members

    def source(self, node: Map) -> Source | None:
        return pick("source", node["source"], self.sources) if "source" in node else None
