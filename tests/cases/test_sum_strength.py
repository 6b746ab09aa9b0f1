"""Honest sums pass `check`, wrong ones fail, and so do units that differ in one setting."""

from dataclasses import replace

import numpy as np
import pytest
from benchmarks.strength import sum_faults

import dtypespec
from dtypespec.arrays.sum_rows import sum_results
from dtypespec.cases.sums.inputs import SumInputs, list_length
from dtypespec.commands.check.report_data import describe
from dtypespec.commands.check.sum_jobs import columns_of
from dtypespec.exact.sums import default_bits
from oracles.oracle_support import spec
from oracles.unit_support import unit_rule


@pytest.mark.slow
@pytest.mark.parametrize(("op", "dtypes"), sum_faults.CALLS)
def test_only_the_honest_kernels_pass(op, dtypes, tmp_path):
    for kernel, report in sum_faults.reports(op, dtypes, tmp_path):
        assert report.ok == kernel.is_honest, (kernel.id, list(map(describe, report.findings[:1])))
        assert {finding.kind for finding in report.findings} <= {"mismatch"}, kernel.id


# Each URL credits the report that the input comes from. The catalogue above has a kernel with each fault.
@pytest.mark.parametrize(
    ("url", "op", "values", "dtypes", "right", "wrong"),
    [
        (
            "microsoft/onnxruntime/issues/7524",
            "matmul_integer",
            ["238,115,94", "125,76,35", 42, -26],
            "uint8,int8>int32",
            [40214],
            34491,
        ),
        (
            "tracel-ai/burn/issues/315",
            "log_softmax",
            [890.25, -781.25],
            "float32>float32",
            [0, -1671.5],
            -np.inf,
        ),
        ("microsoft/onnxruntime/issues/21935", "layer_norm", ["1234*256"], "float32>float32", [0, 0], np.nan),
        (
            "ml-explore/mlx/issues/3762",
            "matmul_scaled",
            ["1*32,0*480", "1*512", "1*16", "1*16"],
            "float32,float4_e2m1fn,float8_e8m0fnu>float32",
            [32],
            4064,
        ),
        (
            "tenstorrent/tt-metal/pull/41371",
            "cumulative_sum",
            [[256, 0.5, 0.5, 0.5, 0.5]],
            "bfloat16>bfloat16",
            [256, 256, 256, 258, 258],
            256,
        ),
    ],
)
def test_a_reported_fault(url, op, values, dtypes, right, wrong):
    inputs, out = dtypes.split(">")
    found = dtypespec.explain(op, *values, from_=inputs, to=out)

    def bits(value):
        return int(np.array(value).astype(out).view(f"u{np.dtype(out).itemsize}"))

    for one, value in zip(found.each or [found], right, strict=True):
        assert one.allowed.admits(bits(value)) and float(one.to_json()["result"]) == value, url
    assert not found.allowed.admits(bits(wrong)), url


def near_misses(stage):
    adder, result = stage.adder, stage.adder.result
    yield replace(stage, fuse=stage.fuse * 2)
    yield replace(stage, fuse=stage.fuse // 2)
    yield replace(stage, order="backward")
    yield from (replace(stage, adder=replace(adder, align=adder.align + step)) for step in (-1, 1))
    yield replace(stage, adder=replace(adder, cut="down"))
    for other in {"toward_zero", "nearest_even", "odd", "up", "down"} - {result.rounding}:
        yield replace(stage, adder=replace(adder, result=replace(result, rounding=other)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "x", "out"),
    [
        ("volta", "float16", "float16"),
        ("ampere", "tf32", "float32"),
        ("ada", "float8_e5m2", "float16"),
        ("hopper", "bfloat16", "float32"),
        ("hopper", "float16", "float16"),
        ("hopper", "float8_e4m3fn", "float32"),
        ("blackwell", "float8_e4m3fn", "float32"),
    ],
)
def test_the_cases_tell_a_unit_from_its_near_misses(name, x, out):
    """A kernel with no addend gets only these."""
    rule, groups = unit_rule(name, x=x, y=x, out=out), {}
    for key in (key for key in SumInputs(rule).body() if len(key) == 2):
        groups.setdefault(list_length(key), []).append(key)
    samples = [
        dict(zip("xy", (c[:, None] for c in columns_of(rule, keys)), strict=True)) for keys in groups.values()
    ]
    defaults = {"addend": np.full((1, 1, 1), default_bits(rule, "addend"), f"u{spec().dtype(out).bits // 8}")}

    def results(unit):
        own = replace(rule, unit=unit)
        with np.errstate(all="ignore"):
            return [sum_results(own, x, defaults, (len(x["x"]), 1, 1), False).tobytes() for x in samples]

    others = [replace(rule.unit, sum=stage) for stage in near_misses(rule.unit.sum)]
    if x in ("bfloat16", "tf32") or x == out:  # other products cannot be so small
        stage, adder = rule.unit.sum, rule.unit.sum.adder
        shifted = (replace(adder, min_exponent=adder.min_exponent + step) for step in (-1, 1))
        others += (replace(rule.unit, sum=replace(stage, adder=each)) for each in shifted)
    right = results(rule.unit)
    assert [
        unit for unit in (*others, replace(rule.unit, exponent="product")) if results(unit) == right
    ] == []


@pytest.mark.slow
def test_a_right_kernel_leaves_no_long_list_unjudged(tmp_path):
    """In an unsigned dtype, two of the addends are the same number."""
    (tmp_path / "own.py").write_text("def matmul(x, y, addend=0):\n    return x @ y + addend\n")
    report = dtypespec.check(tmp_path / "own.py", ops="matmul", from_="uint8", to="uint8", forms=["long"])
    assert report.ok and report.tally.unjudged == 0
