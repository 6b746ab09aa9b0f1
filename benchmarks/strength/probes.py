"""Inputs that decide whether a mutant behaves differently. They owe nothing to the vectors' derivation."""

import random
from collections.abc import Iterator
from itertools import product

from dtypespec.cases.effort import has_default_attributes
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import DType

Inputs = tuple[int, ...]

BRUTE_FORCE_BITS = 12
_DRAWS_FOR_AN_OP = 6000
_FEWEST_DRAWS = 16
_MANY_RULES = 1000  # in such an op, brute force takes the default attributes alone unless `scale` is raised


def probes(rule: Rule, rules_in_op: int, scale: int) -> Iterator[Inputs]:
    """Every input if there are few. Else random ones, and edges between rows found by bisecting them."""
    seeded = random.Random(str(rule))
    draws = scale * max(_FEWEST_DRAWS, _DRAWS_FOR_AN_OP // rules_in_op)
    if rule.op.is_reduction:
        for _ in range(draws // 4):
            pool = [_draw(seeded, rule.inputs[0]) for _ in range(3)]
            yield tuple(seeded.choices(pool, k=seeded.randrange(7)))
    elif sum(dtype.bits for dtype in rule.inputs) <= BRUTE_FORCE_BITS and (
        rules_in_op < _MANY_RULES or scale > 1 or has_default_attributes(rule)
    ):
        yield from product(*(dtype.all_bits() for dtype in rule.inputs))
    else:
        for count in range(draws):
            inputs = tuple(_draw(seeded, dtype) for dtype in rule.inputs)
            yield inputs
            if count % 20 == 0:
                at = seeded.randrange(len(inputs))
                yield from _edge(rule, inputs, at, _draw(seeded, rule.inputs[at]))


def _draw(seeded: random.Random, dtype: DType) -> int:
    """Each field is uniform, or a run of ones, or near its middle, as hardware test generators make them."""

    def field(width: int) -> int:
        low, high = sorted(seeded.choice((0, width, seeded.randint(0, width))) for _ in range(2))
        run = (1 << high) - (1 << low)
        middle = (1 << width) // 2 + seeded.randint(-4, 4)
        return seeded.choice((seeded.getrandbits(width), run, ~run, middle, 0)) % (1 << width)

    if not dtype.is_float:
        return field(dtype.bits)
    magnitude = field(dtype.exponent_bits) << dtype.mantissa_bits | field(dtype.mantissa_bits)
    return magnitude << dtype.padding | dtype.sign_bit * seeded.getrandbits(1)


def _edge(rule: Rule, inputs: Inputs, at: int, other: int) -> Iterator[Inputs]:
    dtype = rule.inputs[at]
    if dtype.decode(inputs[at]).is_nan or dtype.decode(other).is_nan:
        return

    def moved(rank: int) -> Inputs:
        return (*inputs[:at], dtype.unrank(rank), *inputs[at + 1 :])

    near, far = dtype.rank(inputs[at]), dtype.rank(other)
    row = evaluate(rule, moved(near)).row
    if evaluate(rule, moved(far)).row is not row:
        while abs(far - near) > 1:
            middle = (near + far) // 2
            near, far = (middle, far) if evaluate(rule, moved(middle)).row is row else (near, middle)
        yield from (moved(near), moved(far))
