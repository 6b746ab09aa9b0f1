"""Runs a table that has steps as a series of calls, each of which takes its own fastest way."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .arrays import Bits
from .blocks import Path, Refusal, run
from .operand import Operand
from .plan import BLOCK, Call, Plan

_BLOCK = 1 << 16


def _run(plan: Plan, out: Bits, operands: Sequence[Operand]) -> None:
    inputs = [x.bits for x in operands]
    run(plan.engine.router.path(plan, inputs, len(out), plan.history.work), out, inputs)


class _WholeSteps(Call):
    def follow(self, plan: Plan, *inputs: Operand) -> Operand:
        result = np.empty(max(len(x.bits) for x in inputs), plan.out.unsigned)
        _run(plan, result, inputs)
        return Operand(plan.out, result)


def _rows_alone(plan: Plan, operands: Sequence[Operand]) -> Plan:
    """A plan whose inputs are the results of the steps."""
    return replace(
        plan,
        op=replace(plan.op, attributes={}, parent=None),
        inputs=tuple(x.format for x in operands),
        table=replace(plan.table, steps=None),
        flush_inputs=(),
        leaves_choices=plan.parent is not None,
    )


def by_steps(plan: Plan, size: int) -> Path | None:
    if not plan.table.steps or size <= BLOCK:
        return None
    history = plan.history

    def fill(out: Bits, *inputs: Bits) -> None:
        try:
            operands = plan.stepped(_WholeSteps(plan, []), inputs)
            history.after_steps = history.after_steps or _rows_alone(plan, operands)
            _run(history.after_steps, out, operands)
        except Refusal:  # the plain way makes the choice, or finds the first element with no result
            run(plan.plain, out, inputs)

    return Path(fill, _BLOCK)
