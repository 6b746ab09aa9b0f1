"""A range goes through later steps. Trying every float16 value of the range gives the expected results."""

import random

import numpy as np
import pytest

from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from support import copy_spec, write

LATER = {
    "multiply": lambda t, y: t * y,
    "subtract": lambda t, y: t - y,
    "divide": lambda t, y: t / y,
    "less": lambda t, y: t < y,
    "sqrt": lambda t, y: np.sqrt(t),
    "floor": lambda t, y: np.floor(t),
    "sin": lambda t, y: np.sin(t.astype(float)).astype(np.float16),
}
EVERY = np.arange(1 << 16, dtype=np.uint16)
ROUGH = """
format: 1
op: rough
inputs: [x]
value: x
tables:
  t:
    dtypes: {x: float16}
    rows:
      special: {x: [nan, inf, zero], then: x}
      near: {then: {ulps: 40, absolute: 0.01}}
"""


@pytest.fixture(scope="module")
def semantics(tmp_path_factory):
    spec = copy_spec(tmp_path_factory.mktemp("ranges"), ["cast", *LATER])
    write(spec / "ops/rough.yaml", ROUGH)
    for op in LATER:
        inputs, out = "t" if op in ("sqrt", "floor", "sin") else "t, y", "bool" if op == "less" else "x"
        steps = f"{{t: {{op: rough, inputs: [x]}}, r: {{op: {op}, inputs: [{inputs}]}}}}"
        table = f"{{dtypes: {{x: float16, out: {out}}}, steps: {steps}}}"
        write(
            spec / f"ops/then_{op}.yaml",
            f"format: 1\nop: then_{op}\ninputs: [x, y]\ntables: {{t: {table}}}\n",
        )
    return Semantics(load_spec(spec))


@pytest.mark.parametrize("op", LATER)
@np.errstate(all="ignore")
def test_a_range_allows_each_result_and_little_else(semantics, op):
    half, seeded = semantics.spec.dtype("float16"), random.Random(op)
    pool = np.float16([1e-7, -3e-5, 0.004, -0.3, 1, 1.57, -2.5, 300, 65000]).view(np.uint16).tolist()
    for x in pool:
        y = seeded.choice(pool)
        (span,) = evaluate(lower(semantics, "rough", [half]), [x]).allowed.spans
        low, high = np.uint16([span.low, span.high]).view(np.float16)
        values = EVERY.view(np.float16)
        results = LATER[op](values[(low <= values) & (values <= high)], np.uint16(y).view(np.float16))
        allowed = evaluate(lower(semantics, f"then_{op}", [half, half]), [x, y]).allowed
        assert not allowed.open
        assert all(map(allowed.admits, np.unique(results.view(f"u{results.itemsize}")).tolist())), (x, y)
        if op not in ("less", "sin") and len(finite := results[np.isfinite(results)]):
            beyond = np.nextafter(np.float16([finite.min(), finite.max()]), np.float16([-np.inf, np.inf]))
            assert not any(map(allowed.admits, beyond[np.isfinite(beyond)].view(np.uint16).tolist())), (x, y)
