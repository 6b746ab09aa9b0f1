"""The full and the deep set of a rule's inputs."""

import random
from collections.abc import Iterator
from itertools import product

from dtypespec.analysis.solve import Inputs
from dtypespec.cases import landmarks
from dtypespec.cases.coverage import border_inputs, missing_witnesses
from dtypespec.cases.effort import Effort, effort_for
from dtypespec.cases.inputs import derived_inputs, special_inputs, total_bits
from dtypespec.cases.typical import typical_inputs
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import DType

_RANDOM_CASES = 1000
_DEEP_BITS = 16  # a deep set has every input of up to so many bits in all


def full_inputs(rule: Rule) -> list[Inputs]:
    if rule.rejected:
        return list(special_inputs(rule))
    found = [*derived_inputs(rule, effort_for(rule)), *typical_inputs(rule, effort_for(rule))]
    if rule.rows:
        found += border_inputs(rule)
        found += missing_witnesses(rule, found)
    return found


def deep_inputs(rule: Rule) -> Iterator[Inputs]:
    """Those that a deep set adds to the full one."""
    if rule.rejected:
        return
    effort = effort_for(rule)
    yield from derived_inputs(rule, Effort.RICH)
    if total_bits(rule) <= (_DEEP_BITS if effort > Effort.BRIEF else 8):
        yield from product(*(dtype.all_bits() for dtype in rule.inputs))
        if not rule.op.is_reduction:
            return
    seeded = random.Random(str(rule))
    for _ in range(_RANDOM_CASES if effort > Effort.BRIEF else _RANDOM_CASES // 10):
        if rule.op.is_reduction:
            # Few different values, so that ties are common and every order of folding can be tried.
            pool = [random_bits(seeded, rule.inputs[0]) for _ in range(4)]
            yield tuple(pool[seeded.getrandbits(2)] for _ in range(1 + seeded.getrandbits(6)))
        else:
            yield tuple(random_bits(seeded, dtype) for dtype in rule.inputs)


def random_bits(seeded: random.Random, dtype: DType) -> int:
    """Uniform bits are nearly all huge or tiny, so half the draws are ordinary values or landmarks."""
    kind = seeded.getrandbits(3)
    if kind < 4:
        return seeded.getrandbits(dtype.bits) << dtype.padding
    pool = landmarks.class_ends(dtype) if kind == 4 else landmarks.dense(dtype, 1024, 0)
    return pool[seeded.getrandbits(20) % len(pool)]
