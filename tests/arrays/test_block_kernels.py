"""Axes, layouts and bad input for the block kernels, their shortcut, and packing."""

import importlib
import tracemalloc

import ml_dtypes
import numpy as np
import pytest
from onnx import numpy_helper

from arrays.block_support import MX, OPS, hard_blocks, kernels, same
from arrays.kernel_support import build, edited_spec
from dtypespec.arrays.core import CORE


@pytest.mark.parametrize("axis", [0, 1, -1])
@pytest.mark.parametrize("name", ["mxfp6_e2m3", "nvfp4"])
def test_any_axis_and_layout_with_a_short_last_block(name, axis):
    k, x = kernels(), np.random.default_rng(0).normal(size=(3, 70, 33)).astype(np.float32)
    size, length = 16 if name == "nvfp4" else 32, x.shape[axis]
    rows = np.moveaxis(x, axis, -1)
    padded = k.quantize_blocks(np.pad(rows, [(0, 0), (0, 0), (0, -length % size)]), name)
    wanted = [np.moveaxis(each, -1, axis) for each in (padded.elements[..., :length], padded.scales)]
    got = k.quantize_blocks(np.asfortranarray(x.astype(">f4")), name, axis)
    assert same(got, [*wanted, padded.tensor_scale])
    back = np.moveaxis(k.dequantize_blocks(padded, name)[..., :length], -1, axis)
    assert np.array_equal(k.dequantize_blocks(got, name, axis), back)


@pytest.mark.parametrize("name", ["q4_0", "int4_g128"])
def test_a_format_of_steps_takes_any_axis(name):
    k, x = kernels(), np.random.default_rng(0).normal(size=(2, 150, 20)).astype(np.float32)
    rows = k.quantize_blocks(np.ascontiguousarray(x.swapaxes(1, 2)), name)
    got = k.quantize_blocks(x, name, 1)
    assert same(got, [None if part is None else part.swapaxes(1, 2) for part in rows])
    assert np.array_equal(k.dequantize_blocks(got, name, 1), k.dequantize_blocks(rows, name).swapaxes(1, 2))


@pytest.mark.parametrize("axis", [1, -1])
def test_a_tile_covers_its_axis_and_the_one_before(axis):
    k, x = kernels(), np.random.default_rng(0).normal(size=(130, 140, 2)).astype(np.float32)
    wanted = [[np.abs(x[y : y + 128, at : at + 128]).max((0, 1)) / 448 for at in (0, 128)] for y in (0, 128)]
    x, wanted = (each if axis == 1 else np.moveaxis(each, 2, 0) for each in (x, np.array(wanted)))
    got = k.quantize_blocks(x, "fp8_128x128", axis)
    assert np.array_equal(got.scales, wanted)
    assert np.allclose(k.dequantize_blocks(got, "fp8_128x128", axis), x, rtol=1 / 16, atol=1e-4)


@pytest.mark.parametrize(("shape", "scales"), [((0,), (0,)), ((2, 0), (2, 0)), ((0, 40), (0, 2))])
@pytest.mark.parametrize("name", ["mxfp4", "nvfp4"])
def test_no_elements(name, shape, scales):
    quantized = kernels().quantize_blocks(np.zeros(shape), name)
    assert quantized.scales.shape == (scales if name == "mxfp4" or not shape[-1] else (0, 3))
    assert kernels().dequantize_blocks(quantized, name).shape == shape


def test_bad_input_names_its_cause():
    k, x = kernels(), np.ones((2, 40), np.float32)
    mx, nv = k.quantize_blocks(x, "mxfp4"), k.quantize_blocks(x, "nvfp4")
    groups = k.quantize_blocks(x, "int4_g128")
    for error, message, call in [
        (ValueError, "there are mxfp8_e4m3", lambda: k.quantize_blocks(x, "mxfp8")),
        (ValueError, "only floor or ceil", lambda: k.quantize_blocks(x, "mxfp4", rule="up")),
        (ValueError, "axis 2 is out of bounds", lambda: k.quantize_blocks(x, "mxfp4", 2)),
        (TypeError, "convert x to a float", lambda: k.quantize_blocks(np.arange(4), "mxfp4")),
        (TypeError, "has no tensor_scale", lambda: k.quantize_blocks(x, "mxfp4", tensor_scale=1)),
        (TypeError, "needs a tensor_scale", lambda: k.dequantize_blocks(nv[:2], "nvfp4")),
        (TypeError, "must have the dtype int8", lambda: k.dequantize_blocks(mx, "mxint8")),
        (ValueError, r"must have the shape \(1, 40\)", lambda: k.dequantize_blocks(mx, "mxfp4", 0)),
        (TypeError, r"expected \(elements, scales\)", lambda: k.dequantize_blocks(mx.elements, "mxfp4")),
        (ValueError, "no choice of rule", lambda: k.quantize_blocks(x, "q8_0", rule="ceil")),
        (ValueError, "needs an axis before", lambda: k.quantize_blocks(x, "fp8_128x128", 0)),
        (TypeError, "needs zero_points", lambda: k.dequantize_blocks(groups[:2], "int4_g128")),
        (TypeError, "has no op block_scale", lambda: k.profile("onnx").quantize_blocks(x, "mxfp4")),
    ]:
        with pytest.raises(error, match=message):
            call()


def share_left_to_the_rows(k, monkeypatch, x, name, **options):
    """Asserts that the shortcut, which only large calls take, gives what the rows give."""
    lookup = importlib.import_module(f"{k.__name__}._support.arrays.scaling_lookup")
    done, quantize = [], lookup.Lookup.quantize

    def watched(self, blocks):
        def counted(x, *shared):
            done.append(-len(x))
            return elements(x, *shared)

        elements = self._plain.elements
        done.append(len(blocks))
        with monkeypatch.context() as patch:
            patch.setattr(self._plain, "elements", counted)
            return quantize(self, blocks)

    monkeypatch.setattr(lookup, "MIN_SIZE", 0)
    monkeypatch.setattr(lookup.Lookup, "quantize", watched)
    plain = k.Kernels(shortcuts=False).quantize_blocks(x, name, **options)
    assert not done
    assert same(k.quantize_blocks(x, name, **options), plain)
    return 1 - sum(done) / len(x)


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        pytest.param(name, rule, marks=[] if (name, rule) == ("mxfp4", "floor") else pytest.mark.slow)
        for name in MX
        for rule in ("floor", "ceil", "rceil", "even", "ratio")
    ],
)
def test_the_shortcut_gives_what_the_rows_give(monkeypatch, name, rule):
    x = hard_blocks(4000, special=True)
    assert share_left_to_the_rows(kernels(), monkeypatch, x, name, rule=rule) < 0.3


@pytest.mark.parametrize(
    "tensor_scale", [0.37, *(pytest.param(x, marks=pytest.mark.slow) for x in (None, 0.25, 1e-36, 0, np.nan))]
)
def test_the_shortcut_gives_what_the_rows_give_under_a_tensor_scale(monkeypatch, tensor_scale):
    """Each block's largest element sets a scale, and the rest lie within 20 ULPs of a tie."""
    random, factor = np.random.default_rng(0), np.float32(tensor_scale or 0.61)
    scales = random.integers(0, 127, (1200, 1), np.uint8).view(ml_dtypes.float8_e4m3fn).astype(float)
    ties = random.choice([0, 0.25, 0.75, -1.25, 1.75, -2.5, 3.5, 5], (1200, 16))
    ties[:, 0] = 5.9
    x = (ties * scales * np.nan_to_num(factor, nan=1)).astype(np.float32)
    nudges = random.integers(-12, 13, x.shape, np.int32)
    far = random.random(x.shape) < 0.98  # or else each block would be in doubt, and left to the rows
    x.view(np.int32)[x != 0] += np.where(far, np.where(nudges < 0, nudges - 8, nudges + 8), nudges)[x != 0]
    x[0, 0] = 6 * 448 * 0.61
    if tensor_scale is not None:
        x[::50, 3] = np.inf
    left = share_left_to_the_rows(kernels(), monkeypatch, x, "nvfp4", tensor_scale=tensor_scale)
    assert left < 0.25 or not CORE or tensor_scale not in (None, 0.37, 0.25)


EDITS = {
    "ties": ("ops/block_element.yaml", "  to_float:\n", "  to_float:\n    rounding: nearest_away\n"),
    "up": ("ops/block_element.yaml", "  to_float:\n", "  to_float:\n    rounding: up\n"),
    "subnormals": ("ops/block_element.yaml", "zero:       {x: zero,", "zero:       {x: [zero, subnormal],"),
    "small scales": ("ops/block_element.yaml", "scale: zero}", "scale: [zero, below_one]}"),
    "value": ("ops/block_element.yaml", "x / (scale * factor)\n\n", "x / (2 * scale * factor)\n\n"),
    "infinity": ("ops/block_scale.yaml", "inf: {some: inf, then: nan", "inf: {some: inf, then: max"),
    "scale": ("ops/block_scale.yaml", "floor_log2(abs(x))", "floor_log2(abs(x) * 1.1)"),
    "fold": ("ops/reduce_max.yaml", "fold: maximum", "fold: minimum"),
    "magnitude": ("ops/abs.yaml", 'nonzero, then: x, sign: "+"}', "nonzero, then: x}"),
}


@pytest.mark.slow
@pytest.mark.parametrize("edit", EDITS)
def test_the_shortcut_follows_an_edit(tmp_path, monkeypatch, edit):
    path, *change = EDITS[edit]
    k, x = build(edited_spec(tmp_path, {path: change}, OPS)), hard_blocks(1000, special=True)
    assert not same(k.quantize_blocks(x, "mxfp4"), kernels().quantize_blocks(x, "mxfp4"))
    share_left_to_the_rows(k, monkeypatch, x, "mxfp4")
    monkeypatch.undo()
    share_left_to_the_rows(k, monkeypatch, x.reshape(-1, 16), "nvfp4", tensor_scale=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mxfp4", "nvfp4"])
def test_a_row_that_is_an_error_stops_only_the_calls_that_reach_it(tmp_path, name):
    edit = "inf: {some: inf, then: nan", "inf: {some: inf, then: error"
    k = build(edited_spec(tmp_path, {"ops/block_scale.yaml": edit}, OPS))
    x = np.random.default_rng(0).standard_normal(1 << 19, np.float32)
    assert same(k.quantize_blocks(x, name), kernels().quantize_blocks(x, name))
    x[-1] = np.inf
    with pytest.raises(ValueError, match=r"block_scale's row \w+\.inf"):
        k.quantize_blocks(x, name)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "axis"), [("mxfp8_e5m2", -1), ("mxint8", 0), ("nvfp4", -1), ("q4_0", -1)])
def test_extra_memory_is_bounded(monkeypatch, name, axis):
    monkeypatch.setenv("DTYPESPEC_THREADS", "1")
    x = np.random.default_rng(0).standard_normal((2048, 2048), np.float32)
    tracemalloc.start()
    quantized = kernels().quantize_blocks(x, name, axis)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - quantized.elements.nbytes - quantized.scales.nbytes < 16e6


@pytest.mark.parametrize(
    "name", ["int2", "uint2", "int4", "uint4", "float4_e2m1fn", "float6_e2m3fn", "float6_e3m2fn"]
)
@pytest.mark.newest
def test_packing_agrees_with_onnx(name):
    k, dtype, random = kernels(), getattr(ml_dtypes, name), np.random.default_rng(0)
    width = int(name.partition("_")[0][-1])
    for shape in [(), (0,), *((length,) for length in range(1, 10)), (3, 5), (3, 90001)]:
        x = np.asarray(random.integers(0, 1 << width, shape, np.uint8)).view(dtype).T
        raw = numpy_helper.from_array(x).raw_data
        assert k.pack(x).tobytes() == raw
        assert same([k.unpack(raw, name, x.shape), k.unpack(k.pack(x), dtype, x.shape)], [x, x])


def test_packing_ignores_spare_bits_and_refuses_bad_input():
    k = kernels()
    assert k.pack(np.int8([1, -2, 3]).view(ml_dtypes.int4)).tolist() == [0xE1, 0x03]
    with pytest.raises(TypeError, match="fewer than 8 bits"):
        k.pack(np.int8([1]))
    with pytest.raises(ValueError, match=r"takes 2 byte\(s\), but data has 1"):
        k.unpack(b"\0", "int4", 3)
    with pytest.raises(TypeError, match="array of uint8"):
        k.unpack(np.int32([1]), "int4", 2)
    with pytest.raises(ValueError, match="negative length"):
        k.unpack(b"\0", "int4", (-1, -2))
