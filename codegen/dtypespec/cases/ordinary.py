"""Many inputs that are special in no way. A poor approximation is wrong on a few in a hundred of them."""

import random
from collections.abc import Iterator
from functools import cache

from dtypespec.analysis.solve import Inputs, stages
from dtypespec.cases.effort import Effort, effort_for
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import DType, floor_log2

_BUSY = range(-4, 7)  # the exponents at which the usual functions curve, and reduce their arguments
_NEAR = range(-14, 16)
_MOST_BINADES = 128  # beyond those


def ordinary_inputs(rule: Rule) -> Iterator[Inputs]:
    effort, values = effort_for(rule), [stage.rule.value for stage in stages(rule)]
    if rule.rejected or rule.op.is_reduction or effort is Effort.BRIEF or not values:
        return
    if rule.op.chooses_out and effort < Effort.RICH:
        return
    is_rational = all(value and value.is_rational for value in values)
    count = (4, 8, 64, 256)[2 * (not is_rational) + (effort is Effort.RICH)]
    if len(rule.inputs) == 1:
        yield from ((bits,) for bits in _spread(rule.inputs[0], count, far=effort is Effort.RICH))
    elif rule.out.kind != "bool" and len(set(rule.inputs)) == 1:
        pool, seeded = _spread(rule.inputs[0], 64, far=False), random.Random(0)
        for _ in range(min(count * 16, 1024) if pool else 0):
            yield tuple(pool[seeded.getrandbits(24) % len(pool)] for _ in rule.inputs)


@cache
def _spread(dtype: DType, count: int, far: bool) -> list[int]:
    """A busy binade of each sign is cut into `count` parts, with one value from each. Others get fewer."""
    if not dtype.is_float or dtype.bits <= 8:
        return []
    seeded, found, size = random.Random(count), [], 1 << dtype.mantissa_bits
    exponents = range(dtype.min_exponent, floor_log2(dtype.max))
    for exponent in exponents:
        is_far = far and exponent % (len(exponents) // _MOST_BINADES + 1) == 0
        parts = min(size, count if exponent in _BUSY else count // 16 if exponent in _NEAR else is_far)
        for sign in sorted({0, dtype.sign_bit}) if parts else ():
            codes = ((part * size + seeded.getrandbits(64) % size) // parts for part in range(parts))
            found += [sign | ((exponent + dtype.bias) * size + code) << dtype.padding for code in codes]
    return found
