"""One example of each way in which a runtime departs from the default by design.

The results are those that the real systems give on x86-64.
"""

import pytest

import dtypespec
from support import ROOT

# profile, op, inputs, from, to, the system's result
HABITS = {
    "x86's lowest integer": ("numpy", "cast", ["inf"], "float32", "int32", 0x80000000),
    "narrowing through int32": ("torch", "cast", ["300"], "float32", "int8", 0x2C),
    "another result in the body": ("torch", "cast", ["nan"], "float32", "uint32", 0x80000000),
    "zero for what does not fit": ("numpy", "cast", ["300"], "float32", "int4", 0),
    "NaN with nowhere to go": ("numpy", "cast", ["nan"], "float32", "float4_e2m1fn", 0x8),
    "rounding twice": ("jax", "cast", ["65519.99999999999"], "float64", "float16", 0x7C00),
    "saturating unasked": ("torch", "cast", ["1e6"], "float32", "float8_e4m3fn", 0x7E),
    "a dropped sign": ("torch", "cast", ["-1"], "float32", "float8_e8m0fnu", 0x7F),
    "a flushed input": ("jax", "cast", ["smallest"], "float32", "bool", 0),
    "a flushed result": ("jax", "multiply", ["0x1p-126", "0.5"], "float32", None, 0),
    "either zero": ("numpy", "maximum", ["0", "-0"], "float32", None, 0x80000000),
    "a zero that keeps its sign": ("torch", "remainder", ["-4", "2"], "float32", None, 0x80000000),
    "a comparison that misses NaN": ("torch", "sign", ["nan"], "float32", None, 0),
    "every bit set": ("jax", "trunc_divide", ["7", "0"], "int32", None, 0xFFFFFFFF),
    "a half computed in float32": ("numpy", "exp", ["0x1f79"], "float16", None, 0x3C08),
    "an overflow on the way": ("jax", "sigmoid", ["-11.09375"], "float16", None, 0),
    "a zero point added early": ("torch", "quantize", ["0.5", "1", "1"], "float32,float32,int8", None, 2),
}


def allowed(profile, op, inputs, dtypes, out=None):
    return dtypespec.explain(op, *inputs, from_=dtypes, to=out, profile=profile, spec=ROOT / "spec").allowed


@pytest.mark.parametrize("habit", HABITS)
def test_a_profile_allows_what_the_default_does_not(habit):
    profile, *call, result = HABITS[habit]
    own = allowed(profile, *call)
    assert not own.open
    assert own.admits(result)
    assert not allowed("default", *call).admits(result)


@pytest.mark.parametrize(("profile", "op", "y"), [("torch", "remainder", "0"), ("numpy", "pow", "-1")])
def test_a_refusal_is_demanded(profile, op, y):
    assert allowed(profile, op, ["2", y], "int32").describe() == "an error"


@pytest.mark.parametrize("profile", ["numpy", "torch"])
def test_a_bug_is_not_semantics(profile):
    """Both give NaN here if the exponent is a number. That belongs in their known deviations."""
    assert allowed(profile, "pow", ["-inf", "0.5"], "float32").values == (0x7F800000,)
