"""Runs the steps of a block format on many blocks at once."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import numpy as np

from dtypespec.arrays.arguments import Input
from dtypespec.arrays.arrays import Bits
from dtypespec.arrays.blocks import run
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.formats import Format
from dtypespec.arrays.plan import Gap, Plan, plan_for, refuse
from dtypespec.arrays.reduction import Lanes
from dtypespec.arrays.router import PLAIN
from dtypespec.errors import UsageError
from dtypespec.ir.block_steps import LoweredStep, lower_steps
from dtypespec.ir.semantics import NotTaken, ValueNotTaken
from dtypespec.spec.block_steps import BlockStep


def _is_only_steps(plan: Plan) -> bool:
    return plan.router is not PLAIN and not plan.rule.rows and not plan.rule.flush_inputs


def _step_by_step(plan: Plan, inputs: Sequence[Bits]) -> Bits:
    """A step that reads only what a block shares then runs once for the block."""
    values = {name: x.bits for name, x in plan.constants.items()} | dict(zip(plan.names, inputs, strict=True))
    for step, inner in plan.steps:
        values[step.name] = apply(inner, *(values[name] for name in step.inputs))
    return np.broadcast_to(values[plan.rule.steps[-1].name], np.broadcast_shapes(*(x.shape for x in inputs)))


def apply(plan: Plan, *inputs: Bits) -> Bits:
    """The result is in Fortran order if an input is. What a block shares is copied to each element."""
    if any(x.flags.fnc for x in inputs) and not any(x.T.flags.fnc for x in inputs):
        return apply(plan, *(x.T for x in inputs)).T
    if _is_only_steps(plan) and len({x.size for x in inputs} - {1}) > 1:
        return _step_by_step(plan, inputs)
    result = np.empty(np.broadcast_shapes(*(x.shape for x in inputs)), plan.out.unsigned)
    spread = [x if x.size in (1, result.size) else np.broadcast_to(x, result.shape).copy() for x in inputs]
    run(plan.router.path(plan, spread, result.size, plan.history.work), result, spread)
    return result


def reduce_rows(plan: Plan, rows: Bits) -> Bits:
    gaps: list[Gap] = []
    found = Lanes(plan, rows, 1, gaps).reduce()
    refuse(gaps)
    return found


@lru_cache(maxsize=1 << 8)
def planned(
    engine: Engine, steps: tuple[BlockStep, ...], given: tuple[tuple[str, Format], ...], rule: str | None
) -> list[tuple[LoweredStep, Plan]]:
    """Each element has its own of the first given value, and shares the others with its block."""
    dtypes = {name: engine.spec.dtypes[f.name] for name, f in given}
    try:
        lowered = lower_steps(engine.semantics, steps, dtypes, [given[0][0]], rule)
    except UsageError as error:
        is_of_dtypes = isinstance(error, NotTaken) and not isinstance(error, ValueNotTaken)
        raise (TypeError if is_of_dtypes else ValueError)(str(error)) from None
    return [(step, plan_for(step.rule, False, engine.router)) for step in lowered]


def run_steps(
    steps: Sequence[tuple[LoweredStep, Plan]], given: Mapping[str, Input], wanted: Collection[str]
) -> dict[str, Input]:
    """A block is a row, and what it shares is a column. Other values are dropped after their last use."""
    values = dict(given)
    last_uses = {name: step for step, _ in steps for name in (*step.inputs, step.pick)}
    for step, plan in steps:
        pairs = zip(step.inputs, plan.inputs, strict=True)
        inputs = [values[x].bits if isinstance(x, str) else np.array(x, f.unsigned) for x, f in pairs]
        bits = reduce_rows(plan, *inputs)[:, None] if step.rule.op.is_reduction else apply(plan, *inputs)
        if step.pick:
            f, source = values[step.pick]
            values[step.name] = Input(f, np.take_along_axis(source, bits.astype(np.intp), 1))
        else:
            values[step.name] = Input(plan.out, bits)
        values = {name: x for name, x in values.items() if name in wanted or last_uses.get(name) is not step}
    return values
