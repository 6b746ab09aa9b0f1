"""A rule as the array engine runs it, and the plain way to do so: through its steps and its rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dtypespec.arrays.arrays import Bits, Mask
from dtypespec.arrays.blocks import Refusal, Route
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.rows import Rows
from dtypespec.ir.lower import inherited
from dtypespec.ir.rule import Rule
from dtypespec.spec.model import Row

BLOCK = 1 << 13  # the rows keep dozens of float64 arrays of this length


class Gap(NamedTuple):
    """Some elements for which a row gives no one result."""

    row: str
    kind: str
    where: Mask


def refuse(gaps: Sequence[Gap]) -> None:
    """Raises for the first element in a gap."""
    if gaps:
        first = min(gaps, key=lambda gap: int(gap.where.argmax()))
        raise Refusal(first.row, first.kind, int(first.where.argmax()))


@dataclass
class History:
    """What earlier calls of a plan have cost, and what that has paid for. Any value of these is safe."""

    work: int = 0  # in elements
    probed: bool = False
    shortcut: Route | None = None
    is_compiled: bool = False
    compiled: Route | None = None


class PlainRouter:
    """Sends every element through the rows."""

    def path(self, plan: "Plan", inputs: Sequence[Bits], size: int, paid: int = 0) -> Route:
        return plan.plain

    def evaluate(self, plan: "Plan", inputs: Sequence[Bits], gaps: list[Gap]) -> Bits:
        return plan.evaluate(inputs, gaps)


class Plan:
    """With `after_steps` it is the rows alone, and its inputs are what they test."""

    def __init__(self, rule: Rule, strict: bool, router: PlainRouter, after_steps: bool = False) -> None:
        self.rule, self.strict, self.router, self.after_steps = rule, strict, router, after_steps
        self.names = rule.op.inputs
        if after_steps:
            self.names = tuple(
                sorted(rule.table.operands, key=lambda name: name in (*rule.op.inputs, *rule.constants))
            )
        self.inputs = tuple(format_of(rule.dtypes[name]) for name in self.names)
        self.out, self.history = format_of(rule.out), History()
        self.steps = (
            [] if after_steps else [(step, plan_for(step.rule, strict, router)) for step in rule.steps]
        )

    @cached_property
    def rows_alone(self) -> "Plan":
        return Plan(self.rule, self.strict, self.router, after_steps=True)

    @cached_property
    def parent(self) -> "Plan | None":
        rule = inherited(self.rule)
        return plan_for(rule, False, self.router) if rule else None

    @cached_property
    def constants(self) -> Mapping[str, Operand]:
        formats = {name: format_of(self.rule.dtypes[name]) for name in self.rule.constants}
        return {
            name: Operand(f, np.array([self.rule.constants[name]], f.unsigned)) for name, f in formats.items()
        }

    def operands(self, inputs: Sequence[Bits]) -> dict[str, Operand]:
        named = dict(zip(self.names, map(Operand.of_array, self.inputs, inputs), strict=True))
        for name in named if self.rule.flush_inputs and not self.after_steps else ():
            if self.rule.dtypes[name] in self.rule.flush_inputs:
                named[name] = named[name].flushed()
        return {**named, **self.constants}

    def evaluate(self, inputs: Sequence[Bits], gaps: list[Gap]) -> Bits:
        """The result for one block. Elements that have none are added to `gaps`."""
        named = self.operands(inputs)
        for step, plan in self.steps:
            given = [named[name].bits for name in step.inputs]
            named[step.name] = Operand(plan.out, self.router.evaluate(plan, given, gaps))
        if not self.rule.rows:
            return named[self.rule.steps[-1].name].bits
        rows, size = Rows(self.rule, named), max(map(len, inputs))
        return self.decide(rows, rows.matches(), size, gaps, lambda parent, own: parent.evaluate(inputs, own))

    def decide(
        self,
        rows: Rows,
        matches: Iterable[tuple[Row, Mask]],
        size: int,
        gaps: list[Gap],
        ask: Callable[["Plan", list[Gap]], Bits],
    ) -> Bits:
        """Where a row leaves a choice, `ask` gets the parent's result."""
        result, left = np.empty(size, self.out.unsigned), np.ones(size, np.bool_)
        ancestral, refusals = None, list[Gap]()
        for row, where in matches:
            hit = where & left
            if not hit.any():
                continue
            outcome = rows.outcome(row.then)
            bits = outcome.first(self.out)
            if outcome.gap == "error" or (outcome.gap and self.strict):
                gaps.append(Gap(f"{row.op}'s row {row.id}", outcome.gap, hit))
            elif outcome.is_choice and self.parent and self.after_steps:  # the parent needs the inputs
                gaps.append(Gap(row.id, "a choice", hit))
            elif outcome.is_choice and self.parent:
                ancestral = ask(self.parent, refusals) if ancestral is None else ancestral
                allowed = outcome.admits(self.out, ancestral)
                for refusal in refusals:
                    allowed = allowed & ~refusal.where
                bits = np.where(allowed, ancestral, bits)
            np.copyto(result, bits, where=hit)
            left ^= hit
            if not left.any():
                return result
        raise RuntimeError(f"no row of {self.rule} decides an input")

    @cached_property
    def plain(self) -> Route:
        def fill(out: Bits, *inputs: Bits) -> None:
            gaps: list[Gap] = []
            result = self.evaluate(inputs, gaps)
            refuse(gaps)
            out[...] = result

        return Route(fill, BLOCK)


@lru_cache(maxsize=1 << 11)
def plan_for(rule: Rule, strict: bool, router: PlainRouter) -> Plan:
    """Callers share a plan, and so its history and its tables."""
    return Plan(rule, strict, router)
