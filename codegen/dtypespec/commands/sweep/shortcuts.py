"""Two ways to spare most inputs the rows: runs that no row can tell apart, and the array engine."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from dtypespec.arrays.blocks import Refusal, run
from dtypespec.arrays.environment import in_usual_state
from dtypespec.arrays.plan import plan_for
from dtypespec.arrays.router import FAST
from dtypespec.commands.sweep.columns import Array
from dtypespec.exact.allow import fixed_result
from dtypespec.ir.rule import Rule
from dtypespec.numerics.classes import ANY, ATOMS, INPUT_CLASSES, Atom, atoms_of
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import Name
from dtypespec.runtimes.base import Bits
from dtypespec.spec.outcomes import Fixed, Outcome, Rounded, SameAs, alternatives, sign_of

_LEAST_GRAIN = 4  # shorter runs save too little


def _outcomes(rule: Rule) -> list[Outcome]:
    return [each for row, _ in rule.rows for each in alternatives(row.then)]


@lru_cache(maxsize=1 << 10)
def _tests_parity(dtype: DType, mask: int) -> bool:
    answers: dict[Atom, bool] = {}
    return any(
        answers.setdefault(atom._replace(parity=""), bool(mask & bit)) != bool(mask & bit)
        for atom, bit in ATOMS.items()
        if bit & atoms_of(dtype)
    )


def grain(rule: Rule) -> int:
    """How many low bits of the input's code matter only as "zero or not". It is 0 where that is not known.

    In a conversion to a shorter float, every value, tie and limit of the result lies on a coarser grid, and
    so does every edge of a class but parity and the largest value.
    """
    source, out, name = rule.inputs[0], rule.out, rule.op.inputs[0]
    if len(rule.inputs) > 1 or source.nan != "ieee" or not source.has_zero or out.values:
        return 0
    found = min([source.mantissa_bits - 1, *(grain(step.rule) for step in rule.steps if name in step.inputs)])
    if rule.thresholds or any(len(step.inputs) > 1 for step in rule.steps):
        return 0
    if rule.rows and name in rule.table.operands:
        axis, outcomes = rule.table.operands.index(name), _outcomes(rule)
        if any(_tests_parity(source, box[axis]) for _, boxes in rule.rows for box in boxes):
            return 0
        if rule.uses_value or any(isinstance(each, SameAs) for each in outcomes):
            if rule.uses_value and rule.value and rule.value.root != Name(name):
                return 0
            if out.is_float and (not out.has_zero or out.min_exponent < source.min_exponent):
                return 0
            if any(isinstance(each, Rounded) and each.how == "wrapped" for each in outcomes):
                return 0
            # One bit for ties, and one for the finer step by which a result is judged to be tiny.
            found = min(found, source.mantissa_bits - (out.mantissa_bits if out.is_float else out.bits) - 2)
    return found if found >= _LEAST_GRAIN else 0


def run_starts(source: DType, low_bits: int, start: int, got: Bits) -> Array:
    """Where each run begins in which neither the result nor the verdict can change. `start` is a code."""
    marks, step = np.empty(len(got), np.bool_), 1 << low_bits
    np.not_equal(got[1:], got[:-1], out=marks[1:])
    marks[0] = marks[-start % step :: step] = marks[(1 - start) % step :: step] = True
    for largest in (source.max_code, source.max_code | source.sign_bit >> source.padding):
        if 0 <= largest - start < len(got):
            marks[largest - start] = True
    return np.flatnonzero(marks)


def nans_are_free(rule: Rule) -> bool:
    """Whether any NaN is allowed wherever one is."""
    out = rule.out
    if not rule.rows:
        return nans_are_free(rule.steps[-1].rule)
    for row, boxes in rule.rows:
        for outcome in alternatives(row.then):
            if isinstance(outcome, SameAs):
                masks = (dict(zip(rule.table.operands, box, strict=False)) for box in boxes)
                if any(each.get(outcome.name, ANY) & INPUT_CLASSES["nan"] for each in masks):
                    return False
            elif isinstance(outcome, Fixed):
                for sign in (False, True) if sign_of(outcome) else (None,):
                    held = fixed_result(outcome, out, sign)
                    if held and (held.nan in ("+", "-") or any(out.decode(b).is_nan for b in held.values)):
                        return False
    return out.has_nan and out.bits == out.storage_bits


@in_usual_state
def kernel_results(rule: Rule, inputs: Sequence[Bits]) -> Bits | None:
    """An allowed result for each input, or None if the cell of any is open or an error."""
    plan = plan_for(rule, True, FAST)
    results = np.empty(len(inputs[0]), plan.out.unsigned)
    try:
        run(FAST.path(plan, inputs, len(results)), results, inputs)
    except Refusal:
        return None
    return results
