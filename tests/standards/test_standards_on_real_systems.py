"""Profiles of standards, against systems that set out to follow them."""

import json

import pytest

from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from support import ops_but_sums, require_module, run_cli


def check(*arguments):
    return json.loads(run_cli("check", *arguments, "--json").stdout)


@pytest.mark.runtime
def test_wasmtime_follows_wasm():
    require_module("wasmtime")
    report = check("wasmtime", "--profile", "wasm")
    assert (report["findings"], report["open"], report["unsupported"]) == ([], 0, 0)
    assert report["passed"] > 10_000


@pytest.mark.runtime
def test_wasmtime_breaks_the_default_profile_where_wasm_differs():
    require_module("wasmtime")
    report = check("wasmtime", "--profile", "default", "--op", "cast,bitwise_left_shift", "--from", "int32")
    assert {(finding["op"], finding["row"]) for finding in report["findings"]} == {
        ("bitwise_left_shift", "integers.negative_count"),
        ("bitwise_left_shift", "integers.past_width"),
        ("cast+cast", "to_float.inexact"),  # the largest int32 rounds to 2^31, and the way back traps
    }


@pytest.mark.slow
def test_numpy_follows_the_array_api_but_for_its_shortcut_to_sqrt():
    ops = ",".join(ops_but_sums(Semantics(load_spec(profiles=["array-api"]), "array-api")))
    findings = check("numpy", "--profile", "array-api", "--op", ops)["findings"]
    assert {(finding["op"], finding["row"]) for finding in findings} == {
        ("pow", "floats.zero"),
        ("pow", "floats.pole"),
    }
    assert all(finding["depends_on_form"] for finding in findings)


@pytest.mark.runtime
def test_onnx_runtime_has_swish_at_one_opset():
    require_module("onnxruntime")
    request = "onnxruntime", "--op", "silu", "--from", "float32", "--form", "body", "--attr", "alpha=1"
    report = check(*request, "--profile", "onnxruntime@24")
    assert report["passed"] > 1000 and not report["findings"]
    assert "NOT_IMPLEMENTED" in run_cli("check", *request, "--profile", "onnx@25").stderr


@pytest.mark.runtime
@pytest.mark.parametrize("op", ["cast_like", "swiglu"])
def test_a_node_that_does_not_broadcast_gets_no_scalar(op):
    request = "--op", op, "--from", "float64", "--form", "scalar", "--depth", "core", "--sample", "2"
    report = check("onnx-reference", *request)
    assert report["passed"] and not [each for each in report["findings"] if each["kind"] != "mismatch"]
