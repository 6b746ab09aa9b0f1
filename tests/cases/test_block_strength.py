"""The vectors of whole blocks, read as the manual describes them, on honest quantisers and on wrong ones."""

import json
from collections import namedtuple
from functools import cache
from types import SimpleNamespace

import jsonschema
import numpy as np
import pytest

from arrays.block_support import LOOSE, kernels, plain_quantizer, spec
from arrays.kernel_support import array_of, bits_of
from dtypespec.cases.blocks.calls import block_calls
from dtypespec.emit.vectors import vector_files
from dtypespec.ir.semantics import Semantics
from dtypespec.request import selection
from dtypespec.spec.blocks import DEQUANTIZE, FUNCTIONS, QUANTIZE, blocks_of
from support import ROOT, run_cli

PLAIN = ("mxfp4", "nvfp4", "q8_0", "q4_0", "nf4", "uint4_g128", "fp8_1x128", "fp8_128x128")
Quantized = namedtuple("Quantized", "elements scales tensor_scale zero_points", defaults=[None, None])


@cache
def group_of(function, format, profile="default"):
    semantics, rule = Semantics(spec(), profile), blocks_of(spec()).format(format).rule
    attrs = {"format": format} | ({"rule": rule} if rule else {})
    chosen = selection(spec(), [function], "float32", "float32", attrs)
    (file,) = vector_files(semantics, {function: list(block_calls(semantics, function, "full", chosen))})
    (group,) = json.loads(file.text)["groups"]
    return group


def spelled_out(runs, dtype):
    parts = (run.partition("*") for run in runs)
    lists = (np.resize([int(x, 16) for x in bits.split(":")], int(count or 1)) for bits, _, count in parts)
    return array_of(spec().dtype(dtype), np.concatenate(list(lists)))


def admits(allow, dtype, bits):
    datum = dtype.decode(bits)
    if "open" in allow or dtype.hex(bits) in allow.get("bits", ()):
        return True
    if datum.is_nan:
        return allow.get("nan") in ("any", "+-"[datum.negative])
    spans = ([dtype.rank(int(span[end], 16)) for end in ("low", "high")] for span in allow.get("spans", ()))
    return any(low <= dtype.rank(bits) <= high for low, high in spans)


@np.errstate(all="ignore")
def broken_rows(module, function, group, step=1):
    found, format = set(), group["attrs"]["format"]
    for case in group["cases"][::-step]:
        x, *shared = map(spelled_out, case["inputs"], group["from"])
        x, high = x.reshape(case["shape"]), -(-case["shape"][0] // group["block_shape"][0])
        if function == QUANTIZE:
            parts = [part for part in module.quantize_blocks(x, format) if part is not None]
        else:
            scales, *last = (each.reshape(high, -1) if each.size >= high else each for each in shared)
            stored = Quantized(x, scales, *[None] * ("int4" in format), *last)
            parts = [module.dequantize_blocks(stored, format)]
        for (name, dtype), part in zip(group["results"].items(), parts, strict=True):
            runs, bits = case["results"][name], bits_of(np.ravel(part))
            *pieces, rest = np.split(bits, np.cumsum([run["count"] for run in runs]))
            assert pieces[-1].size == runs[-1]["count"] and not rest.size
            for run, piece in zip(runs, pieces, strict=True):
                if not all(admits(run["allow"], spec().dtype(dtype), one) for one in set(piece.tolist())):
                    found.add(run["row"])
    return found


def plain_breaks(format, *changes, function=QUANTIZE, profile="default"):
    exec(plain_quantizer(*changes), names := {})
    return broken_rows(SimpleNamespace(**names), function, group_of(function, format, profile))


@pytest.mark.slow
@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("format", PLAIN)
def test_honest_quantisers_pass(format, function):
    assert not broken_rows(kernels(), function, group_of(function, format), step=3)
    assert not plain_breaks(format, function=function)


LARGEST, EXPONENT, SHIFTED = "np.abs(x).max(-1, ", "np.frexp(top)[1] - 3", "(x.astype(float), -exponent)"
NV_QUOTIENT, ROUNDED = (
    "over(x, scales.astype(float) * whole)",
    "np.trunc(product + np.copysign(0.5, product))",
)
SCALE, WHOLE = "scale.floor.in_range", "element.float_to_int.in_range"
# For each format: a text, what replaces it, and a row that must then be broken.
FAULTS = {
    "mxfp4": {
        "ceil for floor": (EXPONENT, "np.frexp(np.nextafter(top, 0))[1] - 2", SCALE),
        "even for floor": (EXPONENT, "np.frexp(top * (8 / 7))[1] - 3", SCALE),
        "a rounded logarithm": (EXPONENT, "np.floor(np.log2(top)).astype(int) - 2", SCALE),
        "the least scale too high": ("3, -127, 127)", "3, -126, 127)", "scale.floor.underflow"),
        "a scale of 1 for zeros": ("== 0] = -127", "== 0] = 0", "scale.floor.zero"),
        "infinity as a number": ("np.isfinite(top)", "top == top", "scale.floor.inf"),
        "a maximum that drops NaN": (LARGEST, "np.fmax.reduce(np.abs(x), -1, ", "scale.floor.nan"),
        "the last lane left out": (LARGEST, "np.abs(x[..., :-1]).max(-1, ", SCALE),
        "a middle lane left out": (LARGEST, "np.abs(np.delete(x, 21, -1)).max(-1, ", SCALE),
        "no magnitude": (LARGEST, "x.max(-1, ", SCALE),
        "ties away from zero": (SHIFTED, f"{SHIFTED} * (1 + 1e-12)", "element.to_float.in_range"),
        "-0 lost": (SHIFTED, f"{SHIFTED} + 0.0", "element.to_float.zero"),
        "a short block that runs into the next row": (
            "np.pad(x, [(0, -len(x) % high), (0, -x.shape[1] % wide)])",
            "np.hstack([x, np.vstack([x[1:], 0 * x[:1]])[:, : -x.shape[1] % wide]])",
            SCALE,
        ),
        "a short block that wraps": ("% wide)])", "% wide)], 'wrap')", SCALE),
    },
    "nvfp4": {
        "a tensor scale from one block": ("(x).max() /", "(x[0, 0]).max() /", "tensor_scale.ratio.in_range"),
        "an unrounded scale": (NV_QUOTIENT, "over(x, largest(x) / 6)", "element.to_float.in_range"),
    },
    "q8_0": {
        "ties to even": (ROUNDED, "np.rint(product)", WHOLE),
        "the stored scale": ("(x * over(f32(1), step))", "(x * over(f32(1), np.float16(step)))", WHOLE),
        "a division": ("(x * over(f32(1), step))", "over(x, step)", WHOLE),
    },
    "q4_0": {
        "the last peak": ("np.abs(x).argmax(-1)", "(31 - abs(x)[..., ::-1].argmax(-1))", WHOLE),
        "the code 16": ("f32(8.5), 15)", "f32(8.5), 16)", "element.float_to_int.too_high"),
        "an offset of 7": ("-= 8 if", "-= 7 if", "value.floats.exact"),
        "a scale without its sign": ("* quantized.scales", "* abs(quantized.scales)", "value.floats.exact"),
    },
    "nf4": {
        "ties to the higher code": ('"left"', '"right"', "element.to_listed.in_range"),
        "exact midpoints": ("LEVELS[1:] +", "LEVELS[1:].astype(float) +", "element.to_listed.in_range"),
    },
    "uint4_g128": {
        "a range without zero": ("keepdims=True), 0), np", "keepdims=True), 1e9), np", "scale.all.x_wins"),
        "a zero point cut short": ("np.rint(low", "np.trunc(low", "zero_point.float_to_int.in_range"),
        "a shift before the rounding": ("(1 / scales)) + zeros,", "(1 / scales) + zeros),", WHOLE),
    },
    "fp8_1x128": {
        "zero over zero": ("over(x, scales), -448", "x / scales, -448", "element.to_float.zero"),
        "no clamp": ("-448, 448)", "-1e9, 1e9)", "element.to_float.overflow_saturated"),
        "NaN read as 0": ("in_tensor(numbers", "in_tensor(np.nan_to_num(numbers)", "value.floats.nan"),
    },
    "fp8_128x128": {
        "the last row left out": (LARGEST, "np.abs(x[..., :-128]).max(-1, ", "scale.floats.inexact"),
    },
}


@pytest.mark.slow
@pytest.mark.parametrize(("format", "fault"), [(name, fault) for name in FAULTS for fault in FAULTS[name]])
def test_a_wrong_quantiser_fails(format, fault):
    old, new, row = FAULTS[format][fault]
    function = DEQUANTIZE if row.startswith("value") else QUANTIZE
    assert row in plain_breaks(format, (old, new), function=function)


# Changes that the profile allows, and one that it must not.
RECIPROCALS = {
    "fp8_1x128": [
        ("over(x, scales), -448", "np.where(scales < 1e-37, over(x, scales), x * (1 / scales)), -448"),
        ("largest(x) / 448", "largest(x) * f32(1 / 448)"),
        ("over(x, scales), -448", "np.nextafter(over(x, scales), 2 * x / scales), -448"),
    ],
    "nvfp4": [
        (NV_QUOTIENT, f"x * (1 / whole / scales.astype(f32)) if 1e-30 < whole < 1e30 else {NV_QUOTIENT}"),
        ("over(largest(x), 6 * np.float64(whole))", "over(largest(x) * f32(1 / 6), whole)"),
        (NV_QUOTIENT, f"{NV_QUOTIENT} * (1 + 1e-12)"),
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("format", RECIPROCALS)
def test_a_profile_allows_a_rounded_reciprocal_and_no_other_ties(format):
    *honest, ties_away = RECIPROCALS[format]
    assert all(plain_breaks(format, change) for change in honest)
    assert not plain_breaks(format, *honest, profile=LOOSE)
    assert not broken_rows(kernels().profile(LOOSE), QUANTIZE, group_of(QUANTIZE, format, LOOSE), step=3)
    assert plain_breaks(format, ties_away, profile=LOOSE)


def test_the_command_writes_files_that_follow_the_schema(tmp_path):
    call = "vectors", "--spec", ROOT / "spec", "--out", tmp_path, "--depth", "core"
    assert run_cli(*call, "--op", ",".join(FUNCTIONS), "--attr", "format=nf4").exit_code == 0
    for function in FUNCTIONS:
        file = json.loads((tmp_path / f"default/{function}.json").read_text())
        (group,) = file["groups"]
        assert file["count"] == len({case["id"] for case in group["cases"]}) > 10
        assert file["dtypes"]["nf4"]["values"][::15] == [-1, 1]
        del group["cases"][3:]  # validation is slow
        jsonschema.validate(file, json.loads((ROOT / "schema/vectors.schema.json").read_text()))
    assert "only as json" in run_cli(*call, "--op", QUANTIZE, "--format", "cpp").output
