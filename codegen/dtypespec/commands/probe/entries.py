"""Writes what was learned of an op as its entry in a profile, in as few clauses as will do."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from dtypespec.commands.probe.answers import Values
from dtypespec.commands.probe.conventions import Conventions
from dtypespec.commands.probe.guards import Guards, name_dtypes, one_or_list
from dtypespec.commands.probe.rows import UNEXPLAINED, Condition, Guess, ReachedRow
from dtypespec.ir.semantics import Semantics, Signature
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import OUT, RESULT, ROUNDING, AttrValue, Op, Spec, Table

Key = TypeVar("Key", bound=Hashable)

FLUSH = "flush_subnormals"


@dataclass
class LearnedOp:
    op: Op
    conventions: dict[Signature, Conventions]  # has every signature that the system takes
    values: Values | None = None  # None is all
    rows: dict[str, dict[Signature, ReachedRow]] = field(default_factory=dict)  # where each row was reached
    spelled_out: bool = False  # give rows to every table of steps, so that there is something to override


def entry(spec: Spec, learned_op: LearnedOp) -> dict[str, Any]:
    writer = _Writer(spec, learned_op)
    order = {row.id: at for at, row in enumerate(row for table in learned_op.op.tables for row in table.rows)}
    ids = sorted(learned_op.rows, key=lambda row: order.get(row, 0))
    rows = {row: clauses for row in ids if (clauses := writer.row(row))}
    wordless = (table for table in learned_op.op.tables if not table.rows)
    needed = [
        t for t in wordless if learned_op.spelled_out or any(row.startswith(f"{t.name}.") for row in rows)
    ]
    found = {
        "attributes": {name: own for name in learned_op.op.options if (own := writer.attribute(name))},
        "rounding": writer.setting(ROUNDING, "mode"),
        "through": writer.setting("through", "dtype"),
        FLUSH: writer.flush(),
        "tables": {table.name: _with_rows(learned_op.op, table) for table in needed},
        "rows": rows,
    }
    return {key: value for key, value in found.items() if value}


def dtype_limits(spec: Spec, learned_op: LearnedOp, taken: Collection[DType]) -> Any:
    """The op's `dtypes`, or None if it takes all that the profile's dtypes offer."""
    writer = _Writer(spec, learned_op)
    offered = (own for own in writer.universe if all(dtype in taken for dtype in (*own[0], own[1])))
    banned = [own for own in offered if own not in learned_op.conventions]
    guards = [guard for guard, _ in writer.guards.cover(learned_op.conventions, banned)]
    return one_or_list([{**guard.pop("dtypes", {}), **guard} for guard in guards]) or None


def listed_dtypes(spec: Spec, dtypes: set[DType]) -> Any:
    return name_dtypes(spec, dtypes, set(spec.dtypes.values()) - dtypes)[0]


@dataclass
class _Writer:
    spec: Spec
    learned_op: LearnedOp

    @cached_property
    def universe(self) -> list[Signature]:
        return Semantics(self.spec).signatures(self.learned_op.op.name)

    @cached_property
    def guards(self) -> Guards:
        return Guards(self.spec, self.learned_op.op, self.universe)

    def grouped(
        self,
        key: Callable[[Signature], Key | None],
        is_idle: Callable[[Key, Signature], bool] = lambda *_: False,
    ) -> Iterator[tuple[Key, dict[str, Any]]]:
        """Each value of `key` with its guards. The first clause that matches decides, so rare ones lead."""
        groups: dict[Key, list[Signature]] = defaultdict(list)
        for signature in self.learned_op.conventions:
            if own := key(signature):
                groups[own].append(signature)
        undecided = set(self.learned_op.conventions)
        for own, signatures in sorted(groups.items(), key=lambda pair: len(pair[1])):
            undecided.difference_update(signatures)
            banned = [other for other in undecided if key(other) or not is_idle(own, other)]
            guards = self.guards.cover(signatures, banned) if banned else [({}, None)]
            yield from ((own, guard) for guard, _ in guards)

    def convention(self, signature: Signature, kind: str, attribute: str = "") -> tuple[AttrValue] | None:
        found = (own for own in self.learned_op.conventions[signature] if own[:2] == (kind, attribute))
        return next(((own.value,) for own in found), None)

    def setting(self, kind: str, word: str) -> Any:
        def is_idle(value: tuple[AttrValue], signature: Signature) -> bool:
            """A detour through the dtype at either end is none."""
            ends = (signature[0][0], signature[1]) if self.learned_op.op.chooses_out else ()
            return any(dtype.name == value[0] for dtype in ends)

        groups = self.grouped(lambda own: self.convention(own, kind), is_idle)
        clauses = [{**guard, word: value} for (value,), guard in groups]
        return clauses[0][word] if [list(clause) for clause in clauses] == [[word]] else one_or_list(clauses)

    def flush(self) -> Any:
        def sides(signature: Signature) -> tuple[str, ...]:
            return tuple(side for side in ("inputs", "result") if self.convention(signature, f"flush_{side}"))

        def sides_in(dtypes: set[DType], signature: Signature) -> tuple[str, ...]:
            has = {"inputs": not dtypes.isdisjoint(signature[0]), "result": signature[1] in dtypes}
            return tuple(side for side in has if has[side])

        signatures = self.learned_op.conventions
        floats = {dtype for own in signatures if sides(own) for dtype in (*own[0], own[1]) if dtype.is_float}
        is_plain = all(sides(own) == sides_in(floats, own) for own in signatures)
        if floats and is_plain and not self.learned_op.op.chooses_out:
            return listed_dtypes(self.spec, floats)
        return one_or_list([{**guard, **dict.fromkeys(own, "float")} for own, guard in self.grouped(sides)])

    def attribute(self, name: str) -> Any:
        def said(signature: Signature) -> tuple[tuple[str, Any], ...]:
            every = self.learned_op.op.attributes[name].values
            values = self.learned_op.values[signature][name] if self.learned_op.values else every
            status = (
                "absent"
                if not values
                else "ignored"
                if self.convention(signature, "ignored", name)
                else "present"
            )
            default = self.convention(signature, "default", name)
            if values and not default and self.learned_op.op.attributes[name].default not in (*values, None):
                default = (values[0],)
            return (
                *([("status", status)] if status != "present" else []),
                *([("default", default[0])] if default else []),
                *([("values", values)] if values and values != every else []),
            )

        clauses = [{**guard, **dict(own)} for own, guard in self.grouped(said)]
        return one_or_list([clause["status"] if list(clause) == ["status"] else clause for clause in clauses])

    def row(self, row: str) -> Any:
        """An override's clauses must be disjoint, even in dtypes that the system does not take."""
        op, reached = self.learned_op.op, self.learned_op.rows[row]
        if not (groups := _by_clause(reached)):
            return None
        guard = next(table.guard for table in op.tables if row.startswith(f"{table.name}."))
        named = {own: dict(zip((*op.inputs, OUT), (*own[0], own[1]), strict=True)) for own in self.universe}
        guards = Guards(self.spec, op, [own for own in named if guard.admits_dtypes(named[own], None)])
        written, claimed = [], set[Signature]()
        for (condition, guess), signatures in groups.items():
            unfit = {
                own
                for own, reach in reached.items()
                if condition or reach.clauses or guess not in reach.fitting
            }
            if guess == UNEXPLAINED:  # it should seem to say no more than it must
                unfit = set(self.learned_op.conventions)
            for limits, selected in guards.cover(signatures, (claimed | unfit).difference(signatures)):
                claimed |= selected
                why = {"why": "No rule fits."} if guess == UNEXPLAINED else {}
                written.append({**limits, **dict(condition), **guess.written(), **why})
        return one_or_list(written)


def _by_clause(reached: Mapping[Signature, ReachedRow]) -> dict[tuple[Condition, Guess], list[Signature]]:
    """Where several outcomes fit, the one that serves the most signatures is taken."""
    groups: dict[tuple[Condition, Guess], list[Signature]] = defaultdict(list)
    free = {own: reach.fitting for own, reach in reached.items() if reach.clauses and reach.fitting}
    while free:
        [(guess, _)] = Counter(guess for fitting in free.values() for guess in fitting).most_common(1)
        groups[(), guess] = [own for own in free if guess in free[own]]
        free = {own: fitting for own, fitting in free.items() if guess not in fitting}
    for own, reach in reached.items():
        for condition, guess, *_ in () if reach.fitting else reach.clauses:
            groups[condition, guess].append(own)
    return groups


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
    dtypes = {name: one_or_list(own.text.split(" or ")) for name, own in guard.dtypes.items()} | dict(
        guard.same
    )
    rows = {
        "nan": {**anything, last: "nan", "then": "nan"},
        "number": {**anything, last: ["finite", "inf"], "then": last},
    }
    tested = {name: list(own) for name, own in guard.attrs.items() if name in op.options}
    chosen = ({"attributes": tested} if tested else {}) | (
        {RESULT: guard.attrs[RESULT][0]} if op.results else {}
    )
    return {"dtypes": dtypes, **chosen, "steps": steps, "rows": rows}
