"""Lowers the steps of a block format, for the exact evaluator and the array engine alike."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from dtypespec.errors import UsageError, unknown
from dtypespec.ir.lower import lower, lower_step
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.dtype import Datum, DType, Rational
from dtypespec.numerics.rounding import OVERFLOW, round_to
from dtypespec.spec.block_steps import RULE, BlockStep
from dtypespec.spec.model import AttrValue, Op, attribute_value


class LoweredStep(NamedTuple):
    name: str
    rule: Rule
    inputs: tuple[str | int, ...]  # a name, or the bits of a number
    pick: str | None
    dtype: DType
    is_shared: bool  # a block has one result, and not one for each element


def lower_steps(
    semantics: Semantics,
    steps: Sequence[BlockStep],
    given: Mapping[str, DType],
    each: Collection[str],
    rule: str | None = None,
) -> list[LoweredStep]:
    """`each` names the given values of which each element has its own. Raises `UsageError`.

    A number takes the dtype of the step's first named input, or with none that of the first given value.
    """
    dtypes, varying, lowered = dict(given), set(each), []
    for step in steps:
        op, named = semantics.spec.op(step.op), [x for x in step.inputs if isinstance(x, str)]
        leader = dtypes[next(iter(named or given))]
        inputs = [dtypes[x] if isinstance(x, str) else leader for x in step.inputs]
        attrs = {name: _setting(op, name, rule if rule and x == RULE else x) for name, x in step.attrs}
        if op.lists or op.chooses_out != bool(step.dtype):
            fault = "is a sum" if op.lists else "needs a `dtype`" if op.chooses_out else "takes no `dtype`"
            raise UsageError(f"in the step {step.name}, {op.name} {fault}")
        call = lower(
            semantics, op.name, inputs, semantics.spec.dtype(step.dtype) if step.dtype else None, attrs
        )
        if call.rejected:
            raise semantics.not_taken(op, call.inputs, call.out)
        if op.is_reduction and not (named and varying.issuperset([*named, step.pick or named[0]])):
            raise UsageError(f"the step {step.name} reduces or picks from what has one value for a block")
        if bool(step.pick) != (op.is_reduction and call.out is not inputs[0]):
            raise UsageError(f"in the step {step.name}, `pick` and a reduction to an index go together")
        is_shared = op.is_reduction or varying.isdisjoint(named)
        varying.update([] if is_shared else [step.name])
        dtypes[step.name] = dtypes[step.pick] if step.pick else call.out
        operands = tuple(x if isinstance(x, str) else _bits(step, x, leader) for x in step.inputs)
        # Equal calls then share a rule, and so what is remembered of it.
        call = lower_step(semantics, call.resolved, call.inputs, call.out, call.settings)
        lowered.append(LoweredStep(step.name, call, operands, step.pick, dtypes[step.name], is_shared))
    return lowered


def _setting(op: Op, name: str, text: str) -> AttrValue:
    if name not in op.attributes:
        raise UsageError(unknown(f"attribute of {op.name}", name, op.attributes))
    try:
        return attribute_value(op.attributes[name], text)
    except ValueError as error:
        raise UsageError(str(error)) from None


def _bits(step: BlockStep, number: float, dtype: DType) -> int:
    """As in source code, a float is the nearest one."""
    fit, rounded = round_to(Rational(number), dtype)
    datum = Datum("finite", dtype.is_float and repr(number).startswith("-"), rounded)
    bits = None if fit & OVERFLOW or (rounded != number and not dtype.is_float) else dtype.encode(datum)
    if bits is None:
        raise UsageError(f"in the step {step.name}, {dtype.name} cannot hold {number}")
    return bits
