"""Holds a program of the core against the rows."""

import os

import numpy as np
import pytest

from arrays.lane_support import each_level
from dtypespec.arrays.compiler import compile_plan
from dtypespec.arrays.core import CORE
from dtypespec.arrays.plan import plan_for
from dtypespec.arrays.router import PLAIN
from dtypespec.numerics.classes import members

# CI must not lose the core unnoticed, so there the tests fail without it.
is_wanted = os.environ.get("DTYPESPEC_CORE") != "off"
needs_core = pytest.mark.skipif(not (CORE or (is_wanted and os.environ.get("CI"))), reason="no compiled core")


def column(dtype, size, rng):
    """Any bits, edges of classes, values near 1, and values with few digits, which make ties."""
    codes = rng.integers(0, 1 << dtype.bits, size, np.uint64)
    edges = np.array(
        [bits >> dtype.padding for m in members(dtype).values() for bits in m.samples], np.uint64
    )
    if dtype.is_float and dtype.bits >= 16:
        step = 1 << dtype.mantissa_bits
        fields = rng.integers(max(dtype.bias - 12, 0), dtype.bias + 12, size, np.uint64)
        modest = codes & (1 << dtype.bits - 1 | step - 1) | fields * step
    else:
        modest = rng.integers(-70, 70, size).astype(np.uint64) & (1 << dtype.bits) - 1
    short = modest & ~((1 << rng.integers(0, dtype.bits // 2 + 6, size, np.uint64)) - 1)
    mixed = np.choose(rng.integers(0, 4, size), [codes, rng.choice(edges, size), modest, short])
    return (mixed << dtype.padding).astype(f"uint{dtype.storage_bits}")


@np.errstate(all="ignore")
def settled_share(rule, size=1000, strict=False, fix_last=False):
    """The share of inputs that the program settles, at each level with the rows' bits. 0 if there is none."""
    plan, rng = plan_for(rule, strict, PLAIN), np.random.default_rng(list(str(rule).encode()))
    columns = [column(dtype, size, rng) for dtype in rule.inputs]
    fixed = [None] * (len(columns) - 1) + [columns[-1][0].item() if fix_last else None]
    columns[-1] = columns[-1][:1] if fix_last else columns[-1]
    if not CORE or (program := compile_plan(plan, fixed)) is None:
        return 0
    results, is_sure = {}, np.ones(size, bool)
    for level in each_level():
        results[level] = np.empty(size, plan.out.unsigned)
        is_sure[program.run(results[level], *columns)[1]] = False
    if is_sure.any():
        columns, gaps = [each[is_sure] if len(each) > 1 else each for each in columns], []
        wanted = plan.evaluate(columns, gaps)
        assert not gaps, f"{rule.semantics.name} {rule} gave a result for the row {gaps[0].row}"
        for level, found in results.items():
            for at in np.flatnonzero(found[is_sure] != wanted)[:1]:
                inputs = [hex(each[at % len(each)]) for each in columns]
                pytest.fail(
                    f"{rule.semantics.name} {rule} gives {found[is_sure][at]:#x} for {inputs} on {level}"
                )
    return is_sure.mean()
