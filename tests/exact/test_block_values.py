"""Block formats against gfloat, against NVFP4's published formula, and against the exact evaluator."""

from fractions import Fraction

import gfloat
import gfloat.formats
import ml_dtypes
import numpy as np
import pytest

from arrays.block_support import MX, OPS, STEPPED, hard_blocks, kernels, spec
from arrays.kernel_support import array_of, bits_of, edited_spec
from dtypespec.exact.blocks import BlockRules, block_problems
from dtypespec.ir.semantics import Semantics


def listed(array):
    return bits_of(array).ravel().tolist()


def shown(array):
    """Tells -0 from 0, but no NaN from another."""
    return list(map(repr, array.astype(float).ravel().tolist()))


@pytest.mark.parametrize("name", MX)
def test_mx_agrees_with_gfloat(name):
    info = getattr(gfloat.formats, f"format_info_{'mxfp4_e2m1' if name == 'mxfp4' else name}")
    x = hard_blocks(80)
    x[3, :4] = np.float32([-1.999, 1.999, -1.99, 0.3]) * 2**127
    quantized = kernels().quantize_blocks(x, name)
    back = kernels().dequantize_blocks(quantized, name, dtype="float64")
    for at, block in enumerate(x.astype(np.float64)):
        scale = gfloat.compute_scale_amax(info.etype.emax, block)
        codes = list(gfloat.encode_block(info, scale, block / scale))
        assert listed(quantized.scales[at]) + listed(quantized.elements[at]) == codes
        assert back[at].tolist() == list(gfloat.decode_block(info, codes))


def nearest(number, significant, least_exponent, largest):
    """To a binary format, with ties to even, clamped."""
    step = Fraction(2) ** least_exponent
    while abs(number) >= step * 2**significant:
        step *= 2
    return max(-largest, min(round(number / step) * step, largest))


@pytest.mark.parametrize("magnitude", [1, 2688, 1e-30, pytest.param(3e37, marks=pytest.mark.slow)])
def test_nvfp4_follows_its_published_formula(magnitude):
    random = np.random.default_rng(0)
    x = random.integers(-48, 49, (40, 16)) / 48 * 0.5 ** random.integers(0, 22, (40, 1))
    x[0, 0] = 1
    x = (x * magnitude).astype(np.float32)
    quantized = kernels().quantize_blocks(x, "nvfp4")
    back = kernels().dequantize_blocks(quantized, "nvfp4")
    blocks = [list(map(Fraction, block)) for block in x.tolist()]
    whole = nearest(max(abs(one) for block in blocks for one in block) / (448 * 6), 24, -149, 2**128)
    assert quantized.tensor_scale.item() == whole
    for at, block in enumerate(blocks):
        scale = nearest(max(map(abs, block)) / 6 / whole, 4, -9, 448)
        elements = [scale and nearest(one / (scale * whole), 2, -1, 6) for one in block]
        assert float(quantized.scales[at, 0]) == scale
        assert quantized.elements[at].astype(float).tolist() == elements
        assert back[at].tolist() == [nearest(one * scale * whole, 24, -149, 2**128) for one in elements]


@pytest.mark.parametrize(
    ("largest", "scales"),
    [(4, [1, 1, 1]), (5, [1, 2, 1]), (6, [1, 2, 1]), (7, [1, 2, 2]), (3, [0.5, 1, 0.5]), (3.5, [0.5, 1, 1])],
)
def test_rules_for_the_scale(largest, scales):
    x = np.float32([0.1, -largest])
    found = [
        kernels().quantize_blocks(x, "mxfp4", rule=rule).scales[0] for rule in ("floor", "ceil", "rceil")
    ]
    assert list(map(float, found)) == scales


@pytest.mark.parametrize("name", MX)
def test_zero_nan_and_infinity_stay_in_their_block(name):
    x = np.ones((4, 32), np.float32)
    x[0], x[1, 5], x[2, 31] = 0, np.nan, -np.inf
    quantized = kernels().quantize_blocks(x.ravel(), name)
    assert listed(quantized.scales)[:3] == [0, 0xFF, 0xFF]
    assert not any(listed(quantized.elements)[:96])
    back = kernels().dequantize_blocks(quantized, name).reshape(4, 32)
    assert (back[0] == 0).all() and np.isnan(back[1:3]).all() and (back[3] == 1).all()


@pytest.mark.parametrize("name", STEPPED[:-1])
def test_zero_nan_and_infinity_in_a_format_of_steps(name):
    x = np.ones((4, 32), np.float32)
    x[0], x[1, 5], x[2, 31] = 0, np.nan, -np.inf
    quantized = kernels().quantize_blocks(x, name)
    scales, back = quantized.scales[:, 0], kernels().dequantize_blocks(quantized, name)
    assert scales[0] == (2.0**-126 if "int4" in name else 0) and np.isnan(scales[1]) and np.isinf(scales[2])
    assert not back[0].any() and np.isnan(back[1]).all() and not np.isfinite(back[2]).any()
    assert np.allclose(back[3], 1, rtol=1e-3)


def test_nvfp4_of_zeros_and_of_nan():
    k, x = kernels(), np.zeros(32, np.float32)
    assert k.dequantize_blocks(k.quantize_blocks(x, "nvfp4"), "nvfp4").tolist() == [0] * 32
    x[0], x[16] = np.nan, 3
    assert np.isnan(k.dequantize_blocks(k.quantize_blocks(x, "nvfp4"), "nvfp4")).all()
    back = k.dequantize_blocks(k.quantize_blocks(x, "nvfp4", tensor_scale=0.25), "nvfp4")
    assert np.isnan(back[:16]).all() and back[16:18].tolist() == [3, 0]


def test_the_rule_even_rounds_the_largest_magnitude_first():
    """7 is halfway from float4's 6 to 8, and 496 from 480 to 512 at float8_e4m3fn's precision."""
    for name, tie in (("mxfp4", 7), ("mxfp8_e4m3", 496)):
        x = np.float32([[np.nextafter(np.float32(tie), 0)], [-tie]])
        assert kernels().quantize_blocks(x, name, rule="even").scales.astype(float).tolist() == [[1], [2]]


@pytest.mark.parametrize(
    ("name", "rule", "dtype"),
    [
        *((name, None, np.float32) for name in (*MX, "nvfp4", *STEPPED)),
        *(("mxint8", rule, np.float32) for rule in ("ceil", "rceil", "even", "ratio")),
        ("mxfp8_e4m3", "rceil", np.float64),
        ("mxfp4", None, ml_dtypes.bfloat16),
        ("nvfp4", None, np.float64),
        ("q8_0", None, np.float64),
        ("q4_0", None, ml_dtypes.bfloat16),
    ],
)
def test_kernels_agree_with_the_exact_evaluator(name, rule, dtype):
    rules = BlockRules(Semantics(spec()), name, rule)
    width = rules.format.shape[-1]
    x = hard_blocks(9, special=name != "nvfp4").repeat(max(width // 32, 1)).astype(dtype)[None, :-5]
    wanted = rules.quantize(spec().dtype(x.dtype.name), listed(x))
    got = kernels().quantize_blocks(x, name, rule=rule)
    assert shown(got.elements) == shown(array_of(rules.format.element, wanted.elements))
    assert shown(got.scales) == shown(array_of(rules.format.scale, wanted.scales))
    assert wanted.tensor_scale == (None if got.tensor_scale is None else listed(got.tensor_scale)[0])
    assert wanted.zero_points == (None if got.zero_points is None else listed(got.zero_points))
    exact = np.uint32(rules.dequantize(wanted, spec().dtype("float32"))).view(np.float32)
    assert shown(kernels().dequantize_blocks(got, name)) == shown(exact)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("element: int8", "element: int88", "did you mean 'int8'"),
        ("element: int8", "element: int16", "block_element does not take"),
        ("rule: ratio", "rule: ration", "did you mean 'ratio'"),
        ("size: 16", "size: 0", "from 1 to"),
        ("unit: 0x1p-6", "unit: 0.1", "cannot hold 0.1 exactly"),
        ("unit: 0x1p-6", "unit: -1", "a positive number"),
        ("largest: reduce_max", "largest: abs", "that `largest` needs"),
        ("magnitude: abs", "magnitude: abz", "did you mean 'abs'"),
        ("inputs: [product, 8.5]", "inputs: [produce, 8.5]", "did you mean 'product'"),
        ("inputs: [product, 8.5]", "inputs: [product]", "add takes 2"),
        ("inputs: [magnitude], pick: x}", "inputs: [magnitude]}", "`pick` and a reduction"),
        ("inputs: [step], dtype: scale}", "inputs: [x], dtype: scale}", "one float16 for each block"),
        ("like: int4_g128", "like: fp8_1x128", "earlier format"),
    ],
)
def test_a_fault_in_blocks_yaml_is_located(tmp_path, old, new, message):
    (problem,) = block_problems(edited_spec(tmp_path, {"blocks.yaml": (old, new)}, OPS))
    assert message in problem.message
    assert problem.at.file.label == "spec/blocks.yaml" and problem.at.line > 4
