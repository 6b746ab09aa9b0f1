"""Runs a table that has steps as a series of calls, each of which takes its own fastest way."""

from collections.abc import Sequence

import numpy as np

from dtypespec.arrays.arrays import Bits
from dtypespec.arrays.blocks import Refusal, Route, run
from dtypespec.arrays.plan import BLOCK, Plan

_BLOCK = 1 << 16


def _run(plan: Plan, out: Bits, inputs: Sequence[Bits]) -> None:
    run(plan.router.path(plan, inputs, len(out), plan.history.work), out, inputs)


def by_steps(plan: Plan, size: int) -> Route | None:
    if not plan.steps or size <= BLOCK:
        return None
    stages = [(step.name, inner, step.inputs) for step, inner in plan.steps]
    stages += [("", plan.rows_alone, plan.rows_alone.names)] if plan.rule.rows else []

    def fill(out: Bits, *inputs: Bits) -> None:
        named = {name: x.bits for name, x in plan.operands(inputs).items()}
        try:
            for place, (name, inner, names) in enumerate(stages, start=1):
                given = [named[each] for each in names]
                is_last = place == len(stages)
                named[name] = out if is_last else np.empty(max(map(len, given)), inner.out.unsigned)
                _run(inner, named[name], given)
        except Refusal:  # the plain way makes the choice, or finds the first element with no result
            run(plan.plain, out, inputs)

    return Route(fill, _BLOCK)
