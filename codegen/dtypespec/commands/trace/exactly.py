"""Hands one result of a node to the exact evaluator."""

import numpy as np

from dtypespec.commands.models.kernels import lane_key
from dtypespec.commands.models.layouts import Arrays
from dtypespec.commands.trace.numbers import nans, numbers
from dtypespec.exact.evaluate import Verdict, evaluate
from dtypespec.exact.sums import Lane
from dtypespec.ir.rule import Reduce, Rule, Sum
from dtypespec.runtimes.arrays import Array, numpy_type


def verdict_on(rule: Rule, given: Arrays, at: int) -> Verdict:
    """`given` has one list, or some elements. `at` is the result's place among theirs."""
    if isinstance(rule, Sum):
        return Lane(rule, lane_key(rule, given)).judgement(at).verdict
    if isinstance(rule, Reduce):
        return evaluate(rule, _fewer_values(rule, given[rule.op.inputs[0]].ravel()).tolist())
    return evaluate(rule, elements_at(given, at))


def elements_at(given: Arrays, at: int) -> list[int]:
    return [int(x.flat[at if x.size > 1 else 0]) for x in given.values()]


def _fewer_values(rule: Rule, bits: Array) -> Array:
    """A fold picks an extreme or a NaN, so the numbers in between may as well be equal."""
    values = numbers(bits.view(numpy_type(rule.inputs[0])))
    if not len(known := values[~nans(values)]):
        return bits
    is_between = (values > known.min()) & (values < known.max())
    return np.asarray(np.where(is_between, bits[is_between.argmax()], bits))
