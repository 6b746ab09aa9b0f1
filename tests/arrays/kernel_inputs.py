"""Inputs for holding the kernels against the evaluator, and a way to afford millions of them."""

import operator
import random
from collections import defaultdict
from functools import lru_cache
from itertools import compress, product, repeat, starmap

import gmpy2

from dtypespec.exact.evaluate import evaluate
from dtypespec.numerics.classes import classify
from dtypespec.numerics.exact import exact_value
from dtypespec.numerics.expression import Apply, Constant, Name
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.spec.outcomes import SameAs

_WIDE = gmpy2.context(precision=200)
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "abs": abs}
_ARITHMETIC |= {"neg": operator.neg, "pow": operator.pow, "max": max, "min": min}
_ARITHMETIC |= {"floor_log2": lambda x: gmpy2.mpfr(gmpy2.get_exp(x) - 1)}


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


def _by_rationals(expression, names, points):
    root = expression.root
    if isinstance(root, Apply) and root.args == tuple(map(Name, names)) and not expression.is_partial:
        return starmap(PRIMITIVES[root.primitive].exact, points)  # the same, with less overhead
    return (exact_value(expression, dict(zip(names, p, strict=True))) for p in points)


@lru_cache(maxsize=16)
def every_value(expression, names, dtypes, is_float):
    """For each of `every_code`: a rational, 200 bits straight from MPFR, or None for an input not finite."""
    data = [[dtype.decode(bits) for bits in dtype.all_bits()] for dtype in dtypes]
    points = list(product(*([d.value if d.kind == "finite" else None for d in each] for each in data)))
    is_finite = list(map(all, product(*([d.kind == "finite" for d in each] for each in data))))
    finite = list(compress(points, is_finite))
    if not is_float or (expression.is_rational and expression.primitives not in ({"/"}, {"fmod"})):
        values = _by_rationals(expression, names, finite)
    else:
        with gmpy2.context(_WIDE):
            columns = {name: [gmpy2.mpfr(point[at]) for point in finite] for at, name in enumerate(names)}
            values = iter(list(_by_mpfr(expression.root, columns)))
    return [next(values) if wanted else None for wanted in is_finite]


def values_of(rule):
    if not rule.value:
        return [None] * 2 ** sum(dtype.bits for dtype in rule.inputs)
    return every_value(rule.value, rule.op.inputs, rule.inputs, rule.out.is_float)


def _place(out):
    """Makes a key that two values share only if every rounding to the dtype treats them alike."""
    if not out.is_float:
        return lambda value: value
    down = gmpy2.context(precision=out.mantissa_bits + 2, round=gmpy2.RoundToZero)
    far, near = 4 * float(out.max), float(out.smallest) / 64

    def place(value):
        if value is None or not gmpy2.is_finite(cut := gmpy2.mpfr(value, 0, down)):
            return None
        if near < abs(short := float(cut)) < far:
            return short, cut == value
        return gmpy2.sign(cut), abs(short) > 1, None

    return place


def alike(rule, among=None):
    """Groups `every_code` by all that a row can see: classes, rounded value, and any input that it copies.

    The evaluator gives one result to a whole group, so it need be asked only once. Groups hold indices.
    """
    cases, names = every_code(rule), rule.op.inputs
    atoms = product(*([classify(dtype, bits)[1] for bits in dtype.all_bits()] for dtype in rule.inputs))
    place, groups = _place(rule.out), defaultdict(list)
    for at, (atom, value) in enumerate(zip(atoms, values_of(rule), strict=True)):
        if among is None or among[at]:
            groups[atom, place(value)].append(at)
    copies = any(isinstance(bound.row.then, SameAs) for bound in rule.rows)
    for group in groups.values():
        then = evaluate(rule, cases[group[0]]).row.then if copies and len(group) > 1 else None
        if isinstance(then, SameAs):
            parts, source = defaultdict(list), names.index(then.name)
            for at in group:
                parts[cases[at][source]].append(at)
            yield from parts.values()
        else:
            yield group
