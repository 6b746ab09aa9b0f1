"""`probe` learns an accumulator from results alone, and `check` then passes bit for bit."""

import pytest
import yaml

import dtypespec
from support import ROOT, require_module, write

BOX = """
import sys
sys.path.append({folder!r})
import dtypespec_kernels as k

def vecdot(x, y, addend=None, axis=-1, dtype=None, in_dtype=None):
    return k.vecdot(x, y, addend, axis=axis, dtype=dtype, in_dtype=in_dtype, accumulator={name!r})

def matmul_scaled(x, y, x_scale, y_scale, dtype=None):
    return k.matmul_scaled(x, y, x_scale, y_scale, dtype=dtype, accumulator={name!r})
"""
TWO_BLOCKS = [at for half in (0, 2) for at in range(32) if at % 4 - half in (0, 1)]
# For each shipped accumulator, a call and some of what the outermost two stages must be found to do.
SHIPPED = {
    "exact": ("float16>float32", None),
    "volta": ("float16>float16", [{"fuse": 4, "align": 23}]),
    "turing": ("float16>float32", [{"fuse": 8, "align": 24, "rounding": "toward_zero"}]),
    "ampere": ("tf32>float32", [{"fuse": 4, "align": 24, "rounding": "toward_zero"}]),
    "ada": ("float8_e5m2>float32", [{"fuse": 16, "align": 13, "bits": 13}]),
    "hopper": ("float8_e4m3fn>float32", [{"fuse": 32, "align": 13, "bits": 13, "rounding": "toward_zero"}]),
    "blackwell": ("float8_e4m3fn>float32", [{"fuse": 32, "align": 25, "rounding": "toward_zero"}]),
    "hopper_mma_sync": ("float8_e4m3fn>float32", [{"every": 32}, {"order": TWO_BLOCKS, "align": 25}]),
    "blackwell_mma_sync": ("float8_e5m2>float16", [{"every": 32}, {"order": TWO_BLOCKS, "fuse": 16}]),
    "cdna2": ("float16>float32", [{"every": 4}, {"order": "pairs"}]),
    "cdna3": ("bfloat16>float32", [{"every": 8, "cut": "down", "align_total": 24}, {"fuse": 8, "align": 24}]),
    "amx": ("bfloat16>float32", [{"every": 32, "flush": True}, {"lanes": 2}]),
    "avx512_bf16": ("bfloat16>float32", [{"order": [1, 0], "flush": True}]),
    "arm_bfdot": ("bfloat16>float32", [{"every": 2, "rounding": "odd"}, {"rounding": "odd"}]),
    "pmaddubsw": ("uint8,int8>int32", [{"every": 2}, {"into": "int16", "saturate": True}]),
}
IN_CI = ("exact", "hopper_mma_sync")


def learned(target, op, dtypes, folder):
    """The result of probing, and its unit's stages."""
    inputs, out = dtypes.split(">")
    found = dtypespec.probe(target, name="box", ops=op, from_=inputs, to=out)
    path = write(folder / "box.yaml", found.text)
    assert dtypespec.validate(ops=op, profiles=path) == [] == found.unconfirmed
    assert dtypespec.check(target, profile=path).ok
    stages = []
    for accumulator in yaml.safe_load(found.text).get("accumulators", {}).values():
        stages.append(accumulator["units"][0]["sum"])
        while "each" in stages[-1]:
            stages.append(stages[-1]["each"])
    return found, stages


def box(folder, name):
    return write(folder / "box.py", BOX.format(folder=str(ROOT / "generated/python"), name=name))


def test_every_shipped_accumulator_is_listed():
    assert list(SHIPPED) == list(
        yaml.safe_load((ROOT / "spec/accumulators.yaml").read_text())["accumulators"]
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in IN_CI else pytest.mark.longest) for name in SHIPPED]
)
def test_a_shipped_accumulator_as_a_black_box(name, tmp_path):
    dtypes, wanted = SHIPPED[name]
    found, stages = learned(box(tmp_path, name), "vecdot", dtypes, tmp_path)
    assert not found.unexplained
    assert len(stages) >= len(wanted) if wanted else "name: exact" in found.text
    for stage, keys in zip(stages, wanted or (), strict=False):
        assert keys.items() <= stage.items()


@pytest.mark.slow
@pytest.mark.longest
def test_an_order_that_depends_on_the_values_is_unexplained(tmp_path):
    source = """
    import numpy as np

    def reduce_sum(x, axis=-1):
        ordered = np.take_along_axis(x, np.argsort(abs(x), axis), axis)
        return np.cumsum(ordered, axis).take(-1, axis) if x.shape[axis] else x.sum(axis)
    """
    found, stages = learned(write(tmp_path / "sorted.py", source), "reduce_sum", "float32>float32", tmp_path)
    assert not stages and "no accumulator gives these results" in found.unexplained[0]


@pytest.mark.runtime
@pytest.mark.parametrize(
    ("system", "op", "dtypes", "wanted"),
    [
        (
            "numpy",
            "reduce_sum",
            "float32>float32",
            [{"halve": 128, "multiple": 8}, {"lanes": 8, "rest": "after"}],
        ),
        ("numpy", "reduce_sum", "bfloat16>bfloat16", [{}]),
        ("torch", "reduce_sum", "float32>float32", [{"lanes": 8}, {"lanes": 4}, {"every": 16}]),
        ("onnxruntime", "reduce_sum", "float32>float32", [{}]),
        pytest.param("onnxruntime", "matmul", "float32>float32", [{}], marks=pytest.mark.longest),
    ],
)
def test_a_real_system(system, op, dtypes, wanted, tmp_path):
    require_module(system)
    _, stages = learned(system, op, dtypes, tmp_path)
    assert len(stages) >= len(wanted)
    for stage, keys in zip(stages, wanted, strict=False):
        assert keys.items() <= stage.items()
