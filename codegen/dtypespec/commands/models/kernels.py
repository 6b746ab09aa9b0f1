"""Runs the steps of a node on one piece of its operands, with the array engine."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from dtypespec.arrays.blocks import run
from dtypespec.arrays.environment import in_usual_state
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.plan import Gap, plan_for, refuse
from dtypespec.arrays.products import fill_products
from dtypespec.arrays.reduction import Lanes
from dtypespec.arrays.router import FAST
from dtypespec.arrays.sum_rows import sum_results
from dtypespec.commands.models.layouts import Arrays
from dtypespec.commands.models.structure import Step, Structure, bits_in
from dtypespec.exact.sums import default_bits
from dtypespec.ir.rule import Reduce, Rule, Sum
from dtypespec.numerics.runs import Key, runs_of
from dtypespec.runtimes.arrays import Array, numpy_type
from dtypespec.runtimes.base import bits_type


def _default(rule: Rule, name: str) -> Array:
    return np.full((1, 1, 1), default_bits(rule, name), bits_type(rule.dtypes[name]))


def arguments(structure: Structure, step: Step, rule: Rule, arrays: Arrays) -> dict[str, Array]:
    """By the op's own names. A sum's optional inputs may be missing. Any other op's get their defaults."""
    found = dict[str, Array]()
    for name, source in zip(rule.op.inputs, step.inputs, strict=True):
        if source not in arrays:
            found |= {} if isinstance(rule, Sum) else {name: _default(rule, name)}
        elif arrays[source].itemsize * 8 < rule.dtypes[name].storage_bits:  # the rule works in a wider dtype
            values = arrays[source].view(numpy_type(structure.dtypes[source]))
            found[name] = bits_in(values.astype(numpy_type(rule.dtypes[name])), rule.dtypes[name])
        else:
            found[name] = arrays[source]
    return found


def lane_key(rule: Sum, given: Arrays) -> Key:
    """The arguments of one list, as the exact evaluator takes them."""
    key = [
        default_bits(rule, name)
        if name not in given
        else runs_of(given[name].ravel().tolist())
        if name in rule.lists.inputs
        else given[name].item()
        for name in rule.op.inputs
    ]
    return tuple(key[: max(map(rule.op.inputs.index, given)) + 1])


def result_shape(rule: Rule, given: Arrays) -> tuple[int, ...]:
    shapes = [x.shape for x in given.values()]
    gives = rule.op.lists.gives if rule.op.lists else "one" if rule.op.is_reduction else None
    if gives == "matrix":
        return max(shape[0] for shape in shapes), shapes[0][1], shapes[1][1]
    return (shapes[0][0], 1, 1) if gives == "one" else np.broadcast_shapes(*shapes)


@in_usual_state
def results(rule: Rule, given: Arrays, strict: bool = False) -> Array:
    """Raises `Refusal` where the rule says `error`, or with `strict` where it is open."""
    shape, inputs = result_shape(rule, given), list(given.values())
    if isinstance(rule, Sum):
        rule.check_length(inputs[0].shape[-1])
        defaults = {name: _default(rule, name) for name in rule.op.optional}
        if fill_products(
            rule, given, defaults, strict, bits := np.empty(shape, format_of(rule.out).unsigned)
        ):
            return bits
        return sum_results(
            rule, {name: np.ascontiguousarray(x) for name, x in given.items()}, defaults, shape, strict
        )
    plan = plan_for(rule, strict, FAST)
    if isinstance(rule, Reduce):
        gaps = list[Gap]()
        found = Lanes(plan, inputs[0][:, 0], 1, gaps).reduce()
        refuse(gaps)
        return found.reshape(shape)
    found = np.empty(shape, format_of(rule.out).unsigned)
    if found.size:
        run(FAST.path(plan, inputs, found.size), found, inputs)
    return found


def run_steps(structure: Structure, rules: Sequence[Rule], arrays: Arrays) -> list[tuple[Arrays, Array]]:
    """The arguments and the results of each rule. A rule past the steps takes the last result."""
    named, found = dict(arrays), list[tuple[Arrays, Array]]()
    for step, rule in zip_longest(structure.steps, rules):
        given = arguments(structure, step, rule, named) if step else {rule.op.inputs[0]: found[-1][1]}
        found.append((given, results(rule, given)))
        if step:
            named[step.name] = found[-1][1]
    return found
