"""The accumulators, against results that Khattak and Mikaitis measured on GPUs."""

import numpy as np
import pytest

from oracles.unit_support import assert_both_give, unit_rule
from support import ROOT

pytestmark = pytest.mark.slow

GPUS = {"v100": "volta", "a100": "ampere", "a2": "ampere", "ada": "ada", "h100": "hopper", "h200": "hopper"}
DTYPES = {
    "f16": "float16",
    "bf16": "bfloat16",
    "f32": "float32",
    "e4m3": "float8_e4m3fn",
    "e5m2": "float8_e5m2",
}


@pytest.mark.parametrize(
    "path", sorted((ROOT.parent / "shared/tensor-cores").glob("*.npz")), ids=lambda x: x.stem
)
def test_every_row(path):
    gpu, x, out = path.stem.split("-")
    name = GPUS.get(gpu, "blackwell")
    name += "_mma_sync" * (x[0] == "e" and (name == "blackwell" or (name == "hopper" and out == "f16")))
    rows, rule = np.load(path), unit_rule(name, x=DTYPES.get(x, x), y=DTYPES.get(x, x), out=DTYPES[out])
    assert_both_give(rule, [rows["a"], rows["b"], rows["c"]], rows["d"])
