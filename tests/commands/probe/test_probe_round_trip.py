"""A profile's generated kernels, probed as a black box, give that profile back.

This is a part of the round trip. `python benchmarks/probe_round_trip.py` makes it for every op and dtype.
"""

import pytest
from benchmarks.probe_round_trip import SPEC, round_trip, runtime_profiles, write_kernels

from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.literals import parse_value
from dtypespec.spec import load_spec

# For each profile, some ops that it changes, each with the dtype of its inputs.
SCOPES = {
    "cuda": [("cast", "float16")],
    "executorch": [("relu,floor_divide", "float16"), ("remainder", "int8")],
    "executorch-xnnpack": [("add", "float32")],
    "jax": [("remainder,fmax,leaky_relu", "bfloat16"), ("cast", "float64")],
    "numpy": [("cast,sign", "float32")],
    "onnxruntime": [("cast,leaky_relu", "float16"), ("pow", "int64")],
    "openvino": [("add,trunc_divide", "int8"), ("maximum", "float16")],
    "rten": [("quantize", "float32,float32,int8"), ("relu,remainder", "float32")],
    "torch": [("cast", "float64"), ("trunc_divide", "float16")],
    "torch-compile": [("trunc_divide", "float16")],
    "tvm": [("cast,relu,maximum", "float32")],
}


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    ops = {op for scopes in SCOPES.values() for listed, _ in scopes for op in listed.split(",")}
    write_kernels(folder := tmp_path_factory.mktemp("kernels"), list(SCOPES), sorted({*ops, "dequantize"}))
    return folder


@pytest.mark.slow
def test_every_runtime_profile_is_tried():
    assert runtime_profiles() == list(SCOPES)


@pytest.mark.slow
def test_no_size_is_claimed_for_a_result_whose_digits_cancel(kernels):
    """torch rounds x and the zero point to float32 before it subtracts, so a difference of 3 may be 0."""
    round_trip(kernels, "torch", ops="dequantize", from_="int32,float32,int32")
    spec = load_spec(SPEC, ops=["dequantize"], profiles=[learned := str(kernels / "learned-torch.yaml")])
    whole, real = spec.dtype("int32"), spec.dtype("float32")
    rule = lower(Semantics(spec, learned), "dequantize", [whole, real, whole])
    for scale in ("max", "0.1", "smallest"):
        assert evaluate(rule, [2**30 + 3, parse_value(scale, real), 2**30]).allowed.admits(0)


@pytest.mark.slow
@pytest.mark.parametrize("name", SCOPES)
def test_probe_finds_a_runtime_profile_in_its_kernels(kernels, name):
    for ops, from_ in SCOPES[name]:
        probed, difference, faults = round_trip(kernels, name, ops=ops, from_=from_)
        assert difference.ops_compared == len(ops.split(",")) and probed.confirmed_on
        assert not faults, "\n".join(faults)
