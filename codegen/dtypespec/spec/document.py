"""Reads a YAML file into maps, lists and text that know where they stand.

Every scalar stays text, since YAML's own typing would turn `-0` into 0 and `010` into 8.
"""

import re
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from dtypespec.spec.location import Location, SourceFile, Text
from dtypespec.spec.problems import Problem, SpecError, lines_of

MAX_BYTES = 1 << 20
MAX_DEPTH = 32
MAX_NODES = 100_000  # after aliases are expanded
MAX_TEXT = 2_000_000  # characters, likewise
MAX_PROBLEMS = 100  # of syntax or schema, after which the rest of a file is not looked at

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Seq(list[Any]):
    at: Location


class Map(dict[str, Any]):
    at: Location

    def key_at(self, key: str) -> Location:
        return next(own.at for own in self if own == key and isinstance(own, Text))

    def pairs(self) -> list[tuple[Text, Any]]:
        return [(key, value) for key, value in self.items() if isinstance(key, Text)]


Node: TypeAlias = Text | Seq | Map


def listed(node: Any) -> list[Any]:
    """One item may stand for a list of one."""
    return [] if node is None else node if isinstance(node, list) else [node]


def read_document(path: Path, label: str | None = None) -> Map:
    """Raises `SpecError`."""
    file = SourceFile(path, label or path.name)
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise SpecError([Problem(Location(file), f"cannot read the file: {error.strerror}")]) from None
    if len(content) > MAX_BYTES:
        raise SpecError([Problem(Location(file), f"the file is over the limit of {MAX_BYTES >> 20} MiB")])
    return parse_document(SourceFile(path, file.label, content))


def parse_document(file: SourceFile) -> Map:
    return _Reader(file).document()


class _Reader:
    """Builds the tree from parser events, so that each limit applies before the work that it bounds."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.events = yaml.parse(file.content, _Loader)
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.problems: list[Problem] = []
        self.nodes = self.text = 0

    def at(self, mark: Any) -> Location:
        return Location(self.file, mark.line + 1, mark.column + 1)

    def stop(self, at: Location, message: str) -> SpecError:
        return SpecError([*self.problems, Problem(at, message)])

    def document(self) -> Map:
        try:
            next(self.events)
            if isinstance(next(self.events), yaml.StreamEndEvent):
                raise self.stop(Location(self.file), "the file is empty")
            root = self.node(next(self.events), 0)
            next(self.events)
            if isinstance(second := next(self.events), yaml.DocumentStartEvent):
                raise self.stop(self.at(second.start_mark), "a file holds one YAML document, not several")
        except yaml.MarkedYAMLError as error:
            at = self.at(error.problem_mark)
            cause = _unseen_cause(lines_of(self.file)[: at.line]) or error.problem
            raise self.stop(at, f"not valid YAML: {cause}") from None
        except yaml.reader.ReaderError as error:
            at = Location(self.file, self.file.content[: error.position].count(b"\n") + 1)
            raise self.stop(at, f"not UTF-8 or UTF-16 text: {error.reason}") from None
        if not isinstance(root, Map):
            raise self.stop(root.at, "the file must be a map of keys" if root else "the file is empty")
        if self.problems:
            raise SpecError(self.problems)
        return root

    def node(self, event: Any, depth: int) -> Node:
        at, nodes_before, text_before = self.at(event.start_mark), self.nodes, self.text
        if depth > MAX_DEPTH:
            raise self.stop(at, f"nested deeper than the limit of {MAX_DEPTH} levels")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.stop(at, f"no finished anchor &{event.anchor} comes before this alias")
            aliased, nodes, text = self.anchors[event.anchor]
            self.grow(nodes, text, at)
            if depth + _height(aliased) > MAX_DEPTH:
                raise self.stop(at, f"nested deeper than the limit of {MAX_DEPTH} levels")
            return aliased
        self.grow(1, len(getattr(event, "value", "")), at)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = Text(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Seq()
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                node.append(self.node(item, depth + 1))
        else:
            node = self.mapping(depth)
        node.at = at
        if event.anchor:
            self.anchors[event.anchor] = node, self.nodes - nodes_before, self.text - text_before
        return node

    def grow(self, nodes: int, text: int, at: Location) -> None:
        self.nodes += nodes
        self.text += text
        if self.nodes > MAX_NODES or self.text > MAX_TEXT:
            limit = f"{MAX_NODES:,} nodes" if self.nodes > MAX_NODES else f"{MAX_TEXT:,} characters"
            raise self.stop(at, f"with aliases expanded, the file is over the limit of {limit}")

    def mapping(self, depth: int) -> Map:
        found, own = Map(), dict[str, Location]()
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key, value = self.node(event, depth + 1), self.node(next(self.events), depth + 1)
            if not isinstance(key, Text):
                raise self.stop(key.at, "a key must be plain text")
            if key == "<<" and all(isinstance(item, Map) for item in listed(value)):
                for merged in listed(value):
                    found.update({name: item for name, item in merged.items() if name not in found})
            elif key in own:
                self.problems.append(
                    Problem(key.at, f"duplicate key {key[:80]!r}; it is also on line {own[key].line}")
                )
                if len(self.problems) == MAX_PROBLEMS:
                    raise SpecError(self.problems)
            else:
                found[key], own[key] = value, key.at
        return found


def _unseen_cause(lines: list[str]) -> str:
    """White space or a threshold that would explain a fault on the last of these lines."""
    if lines and "\t" in lines[-1]:
        return "this line holds a tab; indent with spaces"
    if lines and re.search(r"[:,\[-]\s*>", lines[-1]):
        return 'a threshold that starts with > needs quotes, as in x: "> 88"'
    pasted = (number for number, line in enumerate(lines, start=1) if re.match(r" *[\w.]+:\xa0", line))
    return next((f"line {number} has a no-break space after its key" for number in pasted), "")


def _height(node: Node) -> int:
    children = node.values() if isinstance(node, Map) else node if isinstance(node, Seq) else ()
    return max((1 + _height(child) for child in children), default=0)
