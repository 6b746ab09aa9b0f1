"""Large calls on block formats give the bits of the rows, at each level, in any layout and on any thread."""

import importlib

import ml_dtypes
import numpy as np
import pytest

from arrays.block_support import MX, OPS, STEPPED, hard_blocks, kernels, same
from arrays.kernel_support import build, edited_spec
from arrays.lane_support import each_level

QUICK = ("mxfp8_e4m3", "nvfp4")


def module(name):
    return importlib.import_module(f"{kernels().__name__}._support.arrays.{name}")


@pytest.fixture(autouse=True)
def _small_calls_count_as_large(monkeypatch):
    monkeypatch.setenv("DTYPESPEC_THREADS", "2")
    monkeypatch.setattr(module("scaling_lookup"), "MIN_SIZE", 0)
    monkeypatch.setattr(module("scaling"), "_SLAB", 1 << 15)
    monkeypatch.setattr(module("scaling"), "_SLABS_FOR_A_THREAD", 1)


def matrix():
    """Ordinary rows, hard ones, and hard ones with special values. Each ends in a short block."""
    ordinary = np.random.default_rng(0).standard_normal((200, 133), np.float32)
    return np.vstack([ordinary, hard_blocks(80, 133), hard_blocks(40, 133, special=True)])


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow)
        for name in (*MX, "nvfp4", *STEPPED)
    ],
)
def test_both_ways_along_either_axis(name):
    k, x = kernels(), matrix()
    plain, options = k.Kernels(shortcuts=False), {"tensor_scale": 0.003} if name == "nvfp4" else {}
    wanted = plain.quantize_blocks(x, name, **options)
    back = plain.dequantize_blocks(wanted, name)
    turned = [part if part is None else part.T.copy() for part in wanted]
    for _ in each_level():
        assert same(k.quantize_blocks(x, name, **options), wanted)
        assert same([k.dequantize_blocks(wanted, name)], [back])
        axis = -1 if name == "fp8_128x128" else 0
        assert same(k.quantize_blocks(x.T.copy(), name, axis, **options), turned)
        assert same([k.dequantize_blocks(turned, name, axis)], [back.T])


@pytest.mark.slow
@pytest.mark.parametrize("dtype", [ml_dtypes.bfloat16, np.float32])
def test_the_tensor_scale_sees_the_last_element_and_unaligned_data(dtype):
    k, x = kernels(), matrix()[:200].repeat(3, 0).astype(dtype)
    x[-1, -1] = -21  # the tensor scale is then 1/128, under which short numbers are often ties
    wanted = k.Kernels(shortcuts=False).quantize_blocks(x, "nvfp4")
    assert wanted.tensor_scale == 1 / 128
    unaligned = np.frombuffer(b"\0" + x.tobytes(), dtype, offset=1).reshape(x.shape)
    for _ in each_level():
        assert same(k.quantize_blocks(unaligned, "nvfp4"), wanted)


@pytest.mark.slow
def test_blocks_of_odd_and_of_great_lengths(tmp_path):
    sizes = (1, 7, 600, [3, 5])
    lines = [
        f"  own{at}: {{size: {size}, element: float6_e3m2fn, scale: float8_e4m3fn, rule: ratio}}\n"
        for at, size in enumerate(sizes)
    ]
    edit = "formats:\n", "formats:\n" + "".join(lines)
    k = build(edited_spec(tmp_path, {"blocks.yaml": edit}, OPS))
    importlib.import_module(f"{k.__name__}._support.arrays.scaling_lookup").MIN_SIZE = 0
    x = np.random.default_rng(0).standard_normal((20, 1300), np.float32)
    for name in (f"own{at}" for at in range(len(sizes))):
        wanted = k.Kernels(shortcuts=False).quantize_blocks(x, name)
        for _ in each_level():
            assert same(k.quantize_blocks(x, name), wanted)
            assert same(k.quantize_blocks(np.asfortranarray(x), name), wanted)
