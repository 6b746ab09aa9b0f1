"""One op with its profile, dtypes and attributes settled, and the plain way to run its rows."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from . import number as n
from .arrays import ALWAYS, NEVER, Bits, Mask
from .blocks import Path, Refusal
from .formats import Format
from .model import Facts, Op, Operands, Rows, Setting, Table, When
from .operand import Operand
from .rounding import Stochastic
from .value import Value

if TYPE_CHECKING:
    from .engine import Engine

BLOCK = 1 << 13  # the row code keeps dozens of float64 arrays of this length


class Gap(NamedTuple):
    """Some elements for which a row gives no one result."""

    row: str
    kind: str
    where: Mask


@dataclass
class History:
    """What earlier calls of a plan have cost, and what that has paid for. Any value of these is safe."""

    work: int = 0  # in elements
    probed: bool = False
    shortcut: Path | None = None
    after_steps: "Plan | None" = None


@dataclass(frozen=True, eq=False)
class Plan:
    engine: "Engine"
    op: Op
    inputs: tuple[Format, ...]
    out: Format
    settings: Mapping[str, Setting]
    strict: bool
    table: Table
    rounding: str
    facts: Facts
    flush_inputs: Container[Format] = ()
    flush_result: bool = False
    leaves_choices: bool = False  # it sees only the results of steps, so it cannot ask its parent

    @cached_property
    def history(self) -> History:
        return History()

    @cached_property
    def constants(self) -> list[Operand]:
        """The number attributes, each rounded to its dtype."""
        found = []
        for name, attribute in self.op.attributes.items():
            if (f := attribute.dtype) is not None:
                top = Operand(f, np.array([f.max_code << f.padding], f.unsigned)).number
                held = n.min(n.max(n.constant(float(self.settings[name] or 0)), -top), top)
                found.append(Operand(f, Value(held, f, "nearest_even").rounded))
        return found

    @cached_property
    def parent(self) -> "Plan | None":
        if self.op.parent is None:
            return None
        try:
            return self.engine.plan(self.op.parent, self.inputs, self.out, self.settings)
        except TypeError:
            return None

    def operands(self, inputs: Sequence[Bits]) -> list[Operand]:
        operands = map(Operand.of_array, self.inputs, inputs)
        return [x.flushed() if x.format in self.flush_inputs else x for x in operands]

    def stepped(self, call: "Call", inputs: Sequence[Bits]) -> Operands:
        """What the rows take."""
        operands = (*self.operands(inputs), *self.constants)
        return self.table.steps(call, *operands) if self.table.steps else operands

    def evaluate(self, inputs: Sequence[Bits], gaps: list[Gap]) -> Bits:
        """The result for one block. Elements that have none are added to `gaps`."""

        def inherited(parent: Plan, refusals: list[Gap]) -> Bits:
            return parent.evaluate(inputs, refusals)

        call = Call(self, gaps)
        rows = self.table.rows(call, *self.stepped(call, inputs))
        return self.decide(rows, max(map(len, inputs)), gaps, inherited)

    def decide(
        self, rows: Rows, size: int, gaps: list[Gap], inherited: Callable[["Plan", list[Gap]], Bits]
    ) -> Bits:
        result, left = np.empty(size, self.out.unsigned), np.ones(size, np.bool_)
        ancestral, refusals = None, list[Gap]()
        for name, where, outcome in rows:
            hit = where & left
            if not hit.any():
                continue
            bits = outcome.first(self.out)
            if outcome.gap == "error" or (outcome.gap and self.strict):
                gaps.append(Gap(f"{self.op.name}'s row {self.table.name}.{name}", outcome.gap, hit))
            elif outcome.is_choice and self.leaves_choices:
                gaps.append(Gap(name, "a choice", hit))
            elif outcome.is_choice and self.parent:
                ancestral = inherited(self.parent, refusals) if ancestral is None else ancestral
                allowed = outcome.admits(self.out, ancestral)
                for refusal in refusals:
                    allowed = allowed & ~refusal.where
                bits = np.where(allowed, ancestral, bits)
            np.copyto(result, bits, where=hit)
            left ^= hit
            if not left.any():
                return result
        raise RuntimeError(f"no row of {self.op.name}'s table {self.table.name} decides an input")

    @cached_property
    def plain(self) -> Path:
        def fill(out: Bits, *inputs: Bits) -> None:
            gaps: list[Gap] = []
            result = self.evaluate(inputs, gaps)
            refuse(gaps)
            out[...] = result

        return Path(fill, BLOCK)


def refuse(gaps: Sequence[Gap]) -> None:
    """Raises for the first element in a gap."""
    if gaps:
        first = min(gaps, key=lambda gap: int(gap.where.argmax()))
        raise Refusal(first.row, first.kind, int(first.where.argmax()))


class Call:
    """What a table's code sees of its call."""

    def __init__(self, plan: Plan, gaps: list[Gap]) -> None:
        self.plan, self.out, self.settings, self._gaps = plan, plan.out, plan.settings, gaps

    def has(self, /, **tests: Container[object] | str) -> bool:
        return When(**tests).holds(self.plan.facts)

    def where(self, /, **tests: Container[object] | str) -> Mask:
        return ALWAYS if self.has(**tests) else NEVER

    @property
    def width(self) -> n.Number:
        return n.constant(self.out.bits)

    def value(self, number: n.Number, random: Operand | None = None) -> Value:
        plan = self.plan
        if random is not None and plan.rounding == "stochastic":
            return Value(number, self.out, Stochastic.of(random.bits, random.format.bits), plan.flush_result)
        return Value(number, self.out, plan.rounding, plan.flush_result)

    def step(self, op: str, /, *inputs: Operand, dtype: Format | None = None, **settings: Setting) -> Operand:
        """Another op of the same profile."""
        engine, formats = self.plan.engine, tuple(x.format for x in inputs)
        return self.follow(engine.plan(engine.op(op), formats, dtype, settings, self.plan.strict), *inputs)

    def follow(self, plan: Plan, *inputs: Operand) -> Operand:
        return Operand(plan.out, plan.engine.router.evaluate(plan, [x.bits for x in inputs], self._gaps))
