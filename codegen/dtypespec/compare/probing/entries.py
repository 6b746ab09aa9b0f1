"""Writes what was learned of an op as its entry in a profile, in as few clauses as will do."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...numerics.dtype import DType
from ...rules.semantics import Signature
from ...spec.model import OUT, ROUNDING, AttrValue, Op, Spec, Table
from ..naming import as_blocks
from .habits import Habits
from .rows import UNEXPLAINED, Clause, Condition, Guess

Key = TypeVar("Key", bound=Hashable)

_GROUPS = ("float", "integer", "signed_integer", "unsigned_integer", "float8", "basic_float")


@dataclass
class Lesson:
    op: Op
    habits: dict[Signature, Habits]  # has every signature that the system takes
    values: Mapping[Signature, Mapping[str, tuple[AttrValue, ...]]] | None = (
        None  # of attributes; None is all
    )
    clauses: dict[str, dict[Signature, list[Clause]]] = field(
        default_factory=dict
    )  # where each row was reached
    spelled_out: bool = False  # give rows to every table of steps, so that there is something to override


def entry(spec: Spec, lesson: Lesson, taken: Collection[DType] | None = None) -> dict[str, Any]:
    """`taken` is all that the profile takes. With it, a group's name may stand for its members."""
    writer = _Writer(spec, lesson, taken)
    rows = writer.rows()
    wordless = (table for table in lesson.op.tables if not table.rows)
    needed = [t for t in wordless if lesson.spelled_out or any(row.startswith(f"{t.name}.") for row in rows)]
    found = {
        "attributes": {name: own for name in lesson.op.attributes if (own := writer.attribute(name))},
        "rounding": writer.setting(ROUNDING, "mode"),
        "through": writer.setting("through", "dtype"),
        "flush_subnormals": writer.flush(),
        "tables": {table.name: _with_rows(lesson.op, table) for table in needed},
        "rows": rows,
    }
    return {key: value for key, value in found.items() if value}


def dtype_limits(spec: Spec, lesson: Lesson, taken: Collection[DType], offered: Collection[Signature]) -> Any:
    """The op's `dtypes`, or None if it takes all that the profile's dtypes offer."""
    guards = _Writer(spec, lesson, taken).guards(lesson.habits, offered)
    return (
        None if guards == [{}] else _one_or_list([{**guard.pop("dtypes", {}), **guard} for guard in guards])
    )


@dataclass
class _Writer:
    spec: Spec
    lesson: Lesson
    taken: Collection[DType] | None

    def grouped(self, key: Callable[[Signature], Key | None]) -> Iterator[tuple[Key, dict[str, Any]]]:
        """Each value that `key` has, once for each guard that it needs."""
        groups: dict[Key, list[Signature]] = defaultdict(list)
        for signature in self.lesson.habits:
            if own := key(signature):
                groups[own].append(signature)
        for own, signatures in sorted(groups.items(), key=lambda pair: len(pair[1])):
            yield from ((own, guard) for guard in self.guards(signatures, self.lesson.habits))

    def habit(self, signature: Signature, kind: str, attribute: str = "") -> tuple[AttrValue] | None:
        found = (own for own in self.lesson.habits[signature] if own[:2] == (kind, attribute))
        return next(((own.value,) for own in found), None)

    def setting(self, kind: str, word: str) -> Any:
        clauses = [
            {**guard, word: value} for (value,), guard in self.grouped(lambda own: self.habit(own, kind))
        ]
        return clauses[0][word] if [list(clause) for clause in clauses] == [[word]] else _one_or_list(clauses)

    def flush(self) -> Any:
        def sides(signature: Signature) -> tuple[str, ...]:
            return tuple(side for side in ("inputs", "result") if self.habit(signature, f"flush_{side}"))

        flushing = {own: sides(own) for own in self.lesson.habits if sides(own)}
        floats = {own: {dtype for dtype in (*own[0], own[1]) if dtype.is_float} for own in flushing}
        if all(len(floats[own]) == 1 and len(flushing[own]) == 1 + own[1].is_float for own in flushing):
            if not self.lesson.op.chooses_out and len(self.columns(self.lesson.habits)) == 1:
                return listed_dtypes(self.spec, set().union(*floats.values()), self.taken)
        return _one_or_list([{**guard, **dict.fromkeys(own, "float")} for own, guard in self.grouped(sides)])

    def attribute(self, name: str) -> Any:
        def said(signature: Signature) -> tuple[tuple[str, Any], ...]:
            every = self.lesson.op.attributes[name].values
            values = self.lesson.values[signature][name] if self.lesson.values else every
            status = (
                "absent" if not values else "ignored" if self.habit(signature, "ignored", name) else "present"
            )
            default = self.habit(signature, "default", name)
            return (
                *([("status", status)] if status != "present" else []),
                *([("default", default[0])] if default else []),
                *([("values", values)] if values and values != every else []),
            )

        groups = list(self.grouped(said))
        if groups and all(map(said, self.lesson.habits)):  # the largest group can be "all the rest"
            groups = [*(pair for pair in groups if pair[0] != groups[-1][0]), (groups[-1][0], {})]
        clauses = [{**guard, **dict(own)} for own, guard in groups]
        return _one_or_list(
            [clause["status"] if list(clause) == ["status"] else clause for clause in clauses]
        )

    def rows(self) -> dict[str, Any]:
        found = {}
        order = {row.id: place for place, row in enumerate(r for t in self.lesson.op.tables for r in t.rows)}
        for row, reached in sorted(self.lesson.clauses.items(), key=lambda pair: order.get(pair[0], 0)):
            groups: dict[tuple[Condition, Guess], list[Signature]] = defaultdict(list)
            for signature, clauses in reached.items():
                for condition, guess, _ in clauses:
                    groups[condition, guess].append(signature)
            written = [
                {**guard, **dict(condition), **guess.written()}
                | ({"why": "No rule explains the results."} if guess == UNEXPLAINED else {})
                for (condition, guess), signatures in groups.items()
                for guard in self.guards(signatures, reached)
            ]
            if written:
                found[row] = _one_or_list(written)
        return found

    def columns(self, signatures: Collection[Signature]) -> dict[str, int]:
        """The inputs, and perhaps the result, whose dtypes do not just repeat another's."""
        op = self.lesson.op
        table = list(zip(*((*inputs, out) for inputs, out in signatures), strict=True))
        free = {name: at for at, name in enumerate(op.inputs) if name not in op.tied_inputs[1:]}
        varied = {name: at for name, at in free.items() if len(free) == 1 or len(set(table[at])) > 1}
        return varied | ({OUT: len(op.inputs)} if op.chooses_out else {})

    def guards(self, chosen: Collection[Signature], universe: Collection[Signature]) -> list[dict[str, Any]]:
        """Guards that select just the chosen signatures of the universe."""
        if len(chosen) == len(universe):
            return [{}]
        columns = self.columns(universe)

        def cut(signatures: Collection[Signature]) -> list[tuple[DType, ...]]:
            return [tuple((*inputs, out)[at] for at in columns.values()) for inputs, out in signatures]

        known, picked = cut(universe), cut(chosen)
        outline = tuple(map(frozenset, zip(*picked, strict=True)))
        is_whole = sum(all(map(frozenset.__contains__, outline, own)) for own in known) == len(picked)
        guards = []
        for block in [outline] if is_whole else as_blocks(picked):
            limits = {
                name: listed_dtypes(self.spec, own, self.taken)
                for name, own, every in zip(columns, block, zip(*known, strict=True), strict=True)
                if own != set(every)
            }
            out = {OUT: limits.pop(OUT)} if OUT in limits else {}
            guards.append(({"dtypes": limits} if limits else {}) | out)
        return guards


def listed_dtypes(spec: Spec, dtypes: Collection[DType], taken: Collection[DType] | None = None) -> Any:
    left, names = set(dtypes), []
    for group in _GROUPS if taken else ():
        members = spec.groups.get(group, frozenset()) & frozenset(taken or ())
        if len(members) > 2 and members <= left:
            names.append(group)
            left -= members
    return _one_or_list([*names, *(name for name, dtype in spec.dtypes.items() if dtype in left)])


def _one_or_list(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else items


def _with_rows(op: Op, table: Table) -> dict[str, Any]:
    """A table of steps, said again with rows that hand on the last result."""
    guard, last = table.guard, table.steps[-1].name
    anything = dict.fromkeys(op.inputs, "any")
    steps = {
        step.name: {"op": step.op, "inputs": list(step.inputs)}
        | ({"dtype": getattr(step.dtype, "name", step.dtype)} if step.dtype else {})
        | ({"attributes": dict(step.attrs)} if step.attrs else {})
        for step in table.steps
    }
    dtypes = {name: _one_or_list(own.text.split(" or ")) for name, own in guard.dtypes.items()} | dict(
        guard.same
    )
    rows = {
        "nan": {**anything, last: "nan", "then": "nan"},
        "number": {**anything, last: ["finite", "inf"], "then": last},
    }
    attributes = {"attributes": {name: list(own) for name, own in guard.attrs.items()}} if guard.attrs else {}
    return {"dtypes": dtypes, **attributes, "steps": steps, "rows": rows}
