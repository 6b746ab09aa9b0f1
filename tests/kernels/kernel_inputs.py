"""Inputs for holding the kernels against the evaluator, and a way to afford millions of them."""

import operator
import random
from collections import defaultdict
from functools import lru_cache
from itertools import product, repeat

import gmpy2
import numpy as np

from dtypespec.numerics.classes import classify
from dtypespec.numerics.exact import exact_value
from dtypespec.numerics.expression import WIDTH, Constant, Name
from dtypespec.rules import evaluate
from dtypespec.spec.outcomes import Operand

_WIDE = gmpy2.context(precision=200)
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "abs": abs}
_ARITHMETIC |= {"neg": operator.neg, "pow": operator.pow, "max": max, "min": min}


def every_code(rule):
    return list(product(*(dtype.all_bits() for dtype in rule.inputs)))


def random_cases(rule, count):
    """Half are any bits. In the rest, wide floats are of a size at which few results are 0 or infinite."""
    seeded = random.Random(str(rule))

    def one(dtype, modest):
        code = seeded.getrandbits(dtype.bits)
        if modest and dtype.is_float and dtype.bits >= 16:
            field = (1 << dtype.exponent_bits) - 1 << dtype.mantissa_bits
            code = code & ~field | dtype.bias + seeded.randint(-8, 6) << dtype.mantissa_bits
        return code << dtype.padding

    return [tuple(one(dtype, at % 2) for dtype in rule.element_dtypes(5)) for at in range(count)]


def _by_mpfr(node, columns):
    if isinstance(node, Name):
        return columns[node.name]
    if isinstance(node, Constant) or not node.args:
        return repeat(gmpy2.mpfr(node.value) if isinstance(node, Constant) else gmpy2.const_pi())
    function = _ARITHMETIC.get(node.primitive) or getattr(gmpy2, node.primitive)
    return map(function, *(_by_mpfr(arg, columns) for arg in node.args))


@lru_cache(maxsize=32)
def every_value(expression, names, dtypes, out):
    """For each of `every_code`: a rational, 200 bits straight from MPFR, or None where an input is not finite."""
    data = [[dtype.decode(bits) for bits in dtype.all_bits()] for dtype in dtypes]
    points = list(product(*([d.value if d.kind == "finite" else None for d in each] for each in data)))
    finite = [point for point in points if None not in point]
    if expression.is_rational or not out.is_float:
        values = (
            exact_value(expression, {WIDTH: out.bits, **dict(zip(names, p, strict=True))}) for p in finite
        )
    else:
        with gmpy2.context(_WIDE):
            columns = {name: [gmpy2.mpfr(point[at]) for point in finite] for at, name in enumerate(names)}
            values = iter(list(_by_mpfr(expression.root, columns)))
    return [None if None in point else next(values) for point in points]


def _places(rule, values):
    """A key that two values share only if every rounding to the result's dtype treats them alike."""
    out = rule.out
    if not out.is_float:
        return values
    down, up = (
        gmpy2.context(precision=out.mantissa_bits + 3, round=mode)
        for mode in (gmpy2.RoundDown, gmpy2.RoundUp)
    )
    far, near = 4 * float(out.max), float(out.smallest) / 64

    def place(value):
        if value is None or value != value:
            return None
        if near < abs(value) < far:
            return gmpy2.mpfr(value, 0, down), gmpy2.mpfr(value, 0, up)
        return gmpy2.sign(value), abs(value) > 1

    return map(place, values)


def alike(rule, among=None):
    """Groups `every_code` by all that a row can see: classes, rounded value, and any input that it copies.

    The evaluator gives one result to a whole group, so it need be asked only once. Groups hold indices.
    """
    cases, names = every_code(rule), rule.op.inputs
    atoms = product(*([classify(dtype, bits)[1] for bits in dtype.all_bits()] for dtype in rule.inputs))
    values = every_value(rule.value, names, rule.inputs, rule.out) if rule.value else [None] * len(cases)
    groups = defaultdict(list)
    for at, key in enumerate(zip(atoms, _places(rule, values), strict=True)):
        if among is None or among[at]:
            groups[key].append(at)
    for group in groups.values():
        then = evaluate(rule, cases[group[0]]).row.then if len(group) > 1 else None
        if isinstance(then, Operand):
            copied = np.array([cases[at][names.index(then.name)] for at in group])
            yield from (np.array(group)[copied == bits] for bits in np.unique(copied))
        else:
            yield np.array(group)
