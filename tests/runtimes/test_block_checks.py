"""`check` passes honest block quantisers, and names the fault of each wrong one."""

import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import dtypespec
from arrays.block_support import kernels
from support import ROOT, run_cli, write

PLAIN = Path(__file__).with_name("plain_quantizer.py").read_text()
QUANTIZE, DEQUANTIZE = BOTH = "quantize_blocks", "dequantize_blocks"
LOOSE = "rounded-reciprocal"
pytestmark = pytest.mark.slow


def edited(folder, *changes):
    text = PLAIN
    for old, new in changes:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return str(write(folder / "quantizer.py", text))


def check(target, format=None, ops=BOTH, dtype="float32", **options):
    attrs = {"format": format} if format else {}
    report = dtypespec.check(
        target, spec=ROOT / "spec", ops=ops, attrs=attrs, from_=dtype, to=dtype, **options
    )
    assert report.tally.judged
    return report


def rows(report):
    return {finding.cause.row for finding in report.findings}


def test_a_plain_quantiser_passes(tmp_path):
    report = check(edited(tmp_path))
    assert not report.findings and report.tally.passed > 10_000


def test_the_generated_kernels_pass():
    report = check(kernels().__file__, dtype=None, depth="core")
    assert not report.findings and not report.tally.unsupported


LARGEST, EXPONENT, MX_ELEMENT = (
    "np.abs(x).max(-1, ",
    "np.frexp(top)[1] - 3",
    "np.ldexp(x.astype(float), -exponent)",
)
PADDING, NV_QUOTIENT = "(0, -x.shape[1] % wide)])", "over(x, scales.astype(float) * whole)"
# The format, the text and what replaces it, and a row that must be found, with the only form that shows it.
FAULTS = {
    "ceil for floor": ("mxfp4", EXPONENT, "np.frexp(np.nextafter(top, 0))[1] - 2", "scale.floor.in_range"),
    "even for floor": ("mxfp4", EXPONENT, "np.frexp(top * (8 / 7))[1] - 3", "scale.floor.in_range"),
    "a rounded logarithm": (
        "mxfp4",
        EXPONENT,
        "np.floor(np.log2(top)).astype(int) - 2",
        "scale.floor.in_range",
    ),
    "the least scale too high": ("mxfp4", "3, -127, 127)", "3, -126, 127)", "scale.floor.underflow"),
    "a scale of 1 for zeros": ("mxfp4", "== 0] = -127", "== 0] = 0", "scale.floor.zero"),
    "infinity as a number": ("mxfp4", "np.isfinite(top)", "top == top", "scale.floor.inf"),
    "a maximum that drops NaN": ("mxfp4", LARGEST, "np.fmax.reduce(np.abs(x), -1, ", "scale.floor.nan"),
    "the last lane left out": ("mxfp4", LARGEST, "np.abs(x[..., :-1]).max(-1, ", "scale.floor.in_range"),
    "a middle lane left out": (
        "mxfp4",
        LARGEST,
        "np.abs(np.delete(x, 21, -1)).max(-1, ",
        "scale.floor.in_range",
    ),
    "no magnitude": ("mxfp4", LARGEST, "x.max(-1, ", "scale.floor.in_range"),
    "ties away from zero": ("mxfp4", MX_ELEMENT, f"{MX_ELEMENT} * (1 + 1e-12)", "element.to_float.in_range"),
    "-0 lost": ("mxfp4", MX_ELEMENT, f"{MX_ELEMENT} + 0.0", "element.to_float.zero"),
    "a short block that wraps": (
        "mxfp4",
        PADDING,
        f"{PADDING[:-1]}, 'wrap')",
        "scale.floor.in_range",
        "tail",
    ),
    "the axis ignored": ("mxfp4", "x.T if axis == 0 else x", "x", "scale.floor.in_range", "outer"),
    "a tensor scale from one row": (
        "nvfp4",
        "np.abs(x).max() /",
        "np.abs(x[0]).max() /",
        "tensor_scale.ratio.in_range",
    ),
    "ties to even": (
        "q8_0",
        "np.trunc(product + np.copysign(0.5, product))",
        "np.rint(product)",
        "element.float_to_int.in_range",
    ),
    "elements from the stored scale": (
        "q8_0",
        "(x * over(f32(1), step))",
        "(x * over(f32(1), step.astype(np.float16)))",
        "element.float_to_int.in_range",
    ),
    "the last of two peaks": (
        "q4_0",
        "np.abs(x).argmax(-1)",
        "(31 - np.abs(x)[..., ::-1].argmax(-1))",
        "scale.to_float.inexact",
    ),
    "the code 16": ("q4_0", "f32(8.5), 15)", "f32(8.5), 16)", "element.float_to_int.too_high"),
    "a range without zero": (
        "uint4_g128",
        "np.minimum(x.min(-1, keepdims=True), 0)",
        "x.min(-1, keepdims=True)",
        "scale.floats.first",
    ),
    "a zero point cut short": (
        "uint4_g128",
        "np.rint(low",
        "np.trunc(low",
        "zero_point.float_to_int.in_range",
    ),
    "the zero point before the rounding": (
        "uint4_g128",
        "(1 / scales)) + zeros,",
        "(1 / scales) + zeros),",
        "element.float_to_int.in_range",
    ),
    "zero over zero": ("fp8_1x128", "over(x, scales), -448", "x / scales, -448", "element.to_float.zero"),
    "a tile's last row left out": (
        "fp8_128x128",
        LARGEST,
        "np.abs(x[..., :-128]).max(-1, ",
        "scale.all.quotient",
    ),
}
WRONG_READERS = {
    "an offset of 7": ("q4_0", "-= 8 if", "-= 7 if", "value.floats.exact"),
    "a scale without its sign": (
        "q4_0",
        "* quantized.scales",
        "* abs(quantized.scales)",
        "value.floats.exact",
    ),
    "a NaN scale as 0": (
        "mxfp4",
        "quantized.scales.astype(f32)",
        "np.nan_to_num(quantized.scales.astype(f32))",
        "value.all.nan",
    ),
}


@pytest.mark.parametrize("fault", FAULTS | WRONG_READERS)
def test_a_wrong_quantiser_fails(tmp_path, fault):
    format, old, new, row, *form = (FAULTS | WRONG_READERS)[fault]
    ops = [QUANTIZE if fault in FAULTS else DEQUANTIZE]
    report = check(edited(tmp_path, (old, new)), format, ops, forms=["body", *form])
    assert row in rows(report)
    assert not form or {each for finding in report.findings for each in finding.forms} == {*form}


RECIPROCALS = {
    "fp8_1x128": [
        ("over(x, scales), -448", "np.where(scales < 1e-37, over(x, scales), x * (1 / scales)), -448"),
        ("largest(x) / 448", "largest(x) * f32(1 / 448)"),
    ],
    "nvfp4": [
        (NV_QUOTIENT, f"x * (1 / whole / scales.astype(f32)) if 1e-30 < whole < 1e30 else {NV_QUOTIENT}"),
        ("over(largest(x), 6 * np.float64(whole))", "over(largest(x) * f32(1 / 6), whole)"),
    ],
}


@pytest.mark.parametrize("format", RECIPROCALS)
def test_a_profile_allows_a_rounded_reciprocal_and_no_other_ties(tmp_path, format):
    options = {"format": format, "ops": [QUANTIZE], "forms": ["body"]}
    target = edited(tmp_path, *RECIPROCALS[format])
    assert rows(check(target, **options)) and not rows(check(target, profile=LOOSE, **options))
    ties_away = {
        "fp8_1x128": ("over(x, scales), -448", "np.nextafter(over(x, scales), 2 * x / scales), -448"),
        "nvfp4": (NV_QUOTIENT, f"{NV_QUOTIENT} * (1 + 1e-12)"),
    }
    found = rows(check(edited(tmp_path, ties_away[format]), profile=LOOSE, **options))
    assert found and all(row.startswith("element.") for row in found)


def test_a_finding_has_a_report_a_script_and_a_known_deviation(tmp_path):
    target, known = edited(tmp_path, FAULTS["the code 16"][1:3]), tmp_path / "known.yaml"
    call = (
        "check",
        target,
        "--spec",
        ROOT / "spec",
        "--op",
        QUANTIZE,
        "--attr",
        "format=q4_0",
        "--depth",
        "core",
    )
    done = run_cli(*call, "--json", "--scripts", tmp_path / "scripts", "--write-deviations", known)
    report = json.loads(done.stdout)
    jsonschema.validate(report, json.loads((ROOT / "schema/check-report.schema.json").read_text()))
    (finding,), (script,) = report["findings"], (tmp_path / "scripts").iterdir()
    assert finding["got"] == "0x00" and "15" in finding["expected"]
    assert subprocess.check_output([sys.executable, script], text=True).split()[-1] == finding["got"]
    assert run_cli(*call, "--deviations", known).exit_code == 0
    edited(tmp_path)
    assert run_cli(*call, "--deviations", known).exit_code == 1, "the entry is stale"


def test_only_the_blocks_that_are_refused_fail(tmp_path):
    guard = "    x = x.T if axis"
    target = edited(tmp_path, (guard, f"    if np.isnan(x).any():\n        raise ValueError('NaN')\n{guard}"))
    report = check(target, "mxfp4", [QUANTIZE], depth="core")
    assert rows(report) == {"scale.floor.nan"} and report.tally.passed > 100
