"""Chooses how to run a plan: by a NumPy loop, a table, the core, steps or rows. All give the same bits."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from dtypespec.arrays import lookup, native, stages
from dtypespec.arrays.arrays import Bits
from dtypespec.arrays.blocks import Refusal, Route, run
from dtypespec.arrays.compiled import route_of
from dtypespec.arrays.core import CORE
from dtypespec.arrays.plan import Gap, PlainRouter, Plan

# Costs are counted in elements that go through the rows.
_CALL_COST = 1 << 10
_COMPILE_COST = 1 << 14
_PROBE_COST = 1 << 16
_BUILD_IN_COST = 1 << 20
_PROGRAM_BYTES = 1 << 15  # charged against the limit on tables
_FULL_BLOCK = 1 << 12  # a step on this many elements is taken to be part of a large call


def _compiled(plan: Plan, fixed: Sequence[int | None] = ()) -> Route | None:
    from dtypespec.arrays.compiler import compile_plan  # a short script never needs it

    program = compile_plan(plan, fixed)
    return program and route_of(program, plan.plain)


def _with_numbers_built_in(plan: Plan, inputs: Sequence[Bits], size: int) -> Route | None:
    """Most rows drop out of a program in which a scale or a bound is a constant."""
    fixed = tuple(x.item() if x.size == 1 else None for x in inputs)
    if not plan.history.compiled or size == 1 or all(bits is None for bits in fixed):
        return None

    def build() -> lookup.Kept | None:
        route = _compiled(plan, fixed)
        return route and lookup.Kept(route, _PROGRAM_BYTES)

    kept = lookup.TABLES.get((plan, fixed, "program"), build, size >= _BUILD_IN_COST)
    return kept.route if kept else None


class Router(PlainRouter):
    def path(self, plan: Plan, inputs: Sequence[Bits], size: int, paid: int = 0) -> Route:
        """The fastest way that exists already, or that this call pays for, with `paid` earlier elements."""
        history, paid = plan.history, paid if size >= _FULL_BLOCK else 0
        history.work += size + _CALL_COST
        if CORE and not history.is_compiled and history.work >= _COMPILE_COST:
            history.compiled, history.is_compiled = _compiled(plan), True
        if not history.probed and history.work >= _PROBE_COST:
            history.shortcut, history.probed = native.find(plan), True
        return (
            history.shortcut
            or lookup.by_codes(plan, inputs, size + paid)
            or lookup.by_folding(plan, size + paid)
            or _with_numbers_built_in(plan, inputs, size)
            or history.compiled
            or stages.by_steps(plan, size)
            or plan.plain
        )

    def evaluate(self, plan: Plan, inputs: Sequence[Bits], gaps: list[Gap]) -> Bits:
        """One block of a step."""
        size = max(map(len, inputs))
        if (path := self.path(plan, inputs, size, plan.history.work)) is not plan.plain:
            result = np.empty(size, plan.out.unsigned)
            with suppress(Refusal):  # the rows then say which elements have no result
                run(path, result, inputs)
                return result
        return plan.evaluate(inputs, gaps)


FAST, PLAIN = Router(), PlainRouter()
