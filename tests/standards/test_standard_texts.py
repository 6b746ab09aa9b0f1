"""What each standard's profile allows and forbids, case by case from the standard's text."""

import math
import shutil
from functools import cache

import numpy as np
import pytest

from dtypespec.analysis.proof import prove
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.literals import parse_value
from dtypespec.spec import load_spec
from oracles.oracle_support import bits_of, every_code, numpy_type, rule_for
from support import ROOT, edit

STANDARDS = ["onnx", "rust", "wasm", "array-api"]
PLAIN = {"saturate": False}
SATURATE = {"saturate": True}
NEAREST = {"saturate": False, "rounding": "nearest_even"}


@cache
def spec():
    return load_spec(ROOT / "spec", profiles=STANDARDS)


def allowed(profile, op, inputs, source, out, attrs):
    names = source.split() if " " in source else [source] * len(spec().op(op).inputs)
    rule = lower(
        Semantics(spec(), profile), op, map(spec().dtype, names), spec().dtype(out or names[0]), attrs
    )
    texts = inputs.split()
    bits = [parse_value(*pair) for pair in zip(texts, rule.element_dtypes(len(texts)), strict=True)]
    return evaluate(rule, bits).allowed


@pytest.mark.parametrize(
    ("profile", "op", "inputs", "source", "out", "attrs", "right", "wrong"),
    [
        # Each of these wrong results has come from a real runtime.
        ("onnx", "cast", "nan", "float32", "bool", {}, "true", "false"),
        ("onnx", "cast", "0.5", "float32", "bool", {}, "true", "false"),
        ("onnx", "cast", "-0", "float8_e4m3fn", "bool", {}, "false", "true"),
        ("onnx", "cast", "0", "float8_e4m3fn", "float32", {}, "0", "0.0078125 -0"),
        ("onnx", "cast", "1000", "float32", "float8_e4m3fn", {}, "448", "-0.015625 nan"),
        ("onnx", "cast", "61440", "float32", "float8_e5m2", PLAIN, "inf", "nan 57344"),
        ("onnx", "cast", "480", "float32", "float8_e4m3fn", PLAIN, "nan -nan", "448"),
        ("onnx@19", "cast", "inf", "float32", "float8_e4m3fnuz", {}, "nan", "240"),
        ("onnx@23", "cast", "inf", "float32", "float8_e4m3fnuz", {}, "nan", "240"),
        ("onnx@24", "cast", "inf", "float32", "float8_e4m3fnuz", {}, "240", "nan"),
        ("onnx", "cast", "2.5", "float32", "int4", {}, "2", "3"),
        ("onnx", "cast", "nan", "float32", "float4_e2m1fn", {}, "6", "-0"),
        ("onnx", "cast", "inf", "float32", "float8_e8m0fnu", {}, "max", "nan"),
        ("onnx", "cast", "0", "float32", "float8_e8m0fnu", NEAREST, "nan", "smallest"),
        # The rest of the text.
        ("onnx", "cast", "464", "float32", "float8_e4m3fn", PLAIN, "448", "nan"),
        ("onnx", "cast", "-inf", "float32", "float8_e4m3fn", PLAIN, "-nan", "nan"),
        ("onnx", "cast", "1e6", "float32", "float16", SATURATE, "inf", "65504"),
        ("onnx", "cast", "200", "int16", "int8", SATURATE, "-56", "127"),
        ("onnx", "cast", "2.7", "float32", "int32", {}, "2 3", "1 4"),
        ("onnx", "cast", "257", "int32", "bfloat16", {}, "256 258", "260"),
        ("onnx", "cast", "1.25", "float32", "float8_e8m0fnu", {}, "2", "1"),
        ("onnx", "cast", "3", "float32", "float8_e8m0fnu", NEAREST, "4", "2"),
        ("onnx", "add", "inf 1", "float16", None, {}, "inf", "65504 nan"),
        ("onnx", "maximum", "0 -0", "float32", None, {}, "0 -0", "smallest"),
        ("onnx", "relu", "-inf", "float32", None, {}, "0", "-0 nan"),
        ("onnx", "clip", "0 3 1", "float32", None, {}, "1", "3"),
        ("onnx@11", "clip", "0 1 3", "float32", None, {}, "1", "0 3"),
        ("onnx", "trunc_divide", "-11 3", "int32", None, {}, "-3", "-4"),
        ("onnx", "fmod", "-0 2", "float32", None, {}, "0 -0", "nan"),
        ("onnx", "bitwise_right_shift", "-7 32", "int32", None, {}, "-1", "0 -7"),
        ("onnx", "quantize", "2.5 1 1", "float32 float32 uint8", "uint8", {}, "3", "4"),
        ("onnx", "reduce_max", "", "float32", None, {}, "-inf", "min 0"),
        ("onnx", "argmax", "5 5", "float32", "int64", {}, "0", "1"),
        ("onnx", "sigmoid", "-20", "float32", None, {}, "2.0611537e-9", "0"),
        ("onnx", "silu", "-80", "float32", None, {}, "-1.4438811e-33", "0 -0 -1.4439e-33"),
        ("onnx", "elu", "-0.001", "float32", None, {}, "-0.0009995 -0.00099945", "-0.001 0"),
        ("onnx", "mish", "100", "float32", None, {}, "100", "nan inf"),
        ("onnx", "sinh", "89", "float32", None, {}, "2.2448064e38", "inf"),
        ("onnx", "swiglu", "0 inf", "float32", None, {}, "nan", "0 inf"),
        ("onnx", "swiglu", "-1 2", "float32", None, {}, "-0.53788284", "-0.5379 -1.7615942"),
        ("onnx", "thresholded_relu", "nan", "float32", None, {}, "0", "nan"),
        ("onnx", "thresholded_relu", "1", "float32", None, {}, "0", "1"),
        ("onnx", "shrink", "-0.5", "float16", None, {}, "0", "-0.5"),
        ("onnx", "shrink", "-2", "float16", None, {}, "-2", "2 0"),
        ("onnx", "cast_like", "1000 0", "float32 float8_e4m3fn", "float8_e4m3fn", {}, "448", "nan"),
        ("onnx", "cast_like", "1.25 1", "float32 float8_e8m0fnu", "float8_e8m0fnu", {}, "2", "1"),
        ("rust", "cast", "nan", "float32", "int32", {}, "0", "min"),
        ("wasm", "cast", "-0.9", "float32", "uint32", {}, "0", "max"),
        ("wasm", "cast", "nan", "float32", "int32", SATURATE, "0", "min"),
        ("wasm", "fmod", "min -1", "int32", None, {}, "0", "min"),
        ("wasm", "bitwise_left_shift", "1 33", "int32", None, {}, "2", "0"),
        ("wasm", "negative", "0x7fa00001", "float32", None, {}, "0xffa00001", "0xffe00001"),
        ("array-api", "maximum", "nan 1", "float32", None, {}, "nan", "1"),
        ("array-api", "floor_divide", "1 -inf", "float32", None, {}, "-0 -1", "0"),
        ("array-api", "floor_divide", "1 0.1", "float64", None, {}, "9 10", "8 11"),
        ("array-api", "copysign", "nan -1", "float32", None, {}, "-nan", "nan"),
        ("array-api", "multiply", "0x1p-100 0x1p-30", "float32", None, {}, "0x1p-130 0", "0x1p-120"),
        ("array-api", "divide", "1 3", "float32", None, {}, "0x3eaaaaab", "0x3eaaaaaa"),
        ("array-api", "tan", "-0", "float32", None, {}, "-0", "0"),
        ("array-api", "tan", "inf", "float32", None, {}, "nan", "inf"),
        ("array-api", "asin", "1.0000001", "float32", None, {}, "nan", "1.5707964"),
        ("array-api", "acos", "1", "float32", None, {}, "0", "-0 smallest"),
        ("array-api", "atan", "-inf", "float32", None, {}, "-1.5707964 -1.5707963", "-1.57 nan"),
        ("array-api", "sinh", "89", "float32", None, {}, "2.2448064e38", "inf"),
        ("array-api", "cosh", "-0", "float32", None, {}, "1", "1.0000001"),
        ("array-api", "asinh", "-inf", "float32", None, {}, "-inf", "nan"),
        ("array-api", "acosh", "0.99999994", "float32", None, {}, "nan", "0"),
        ("array-api", "atanh", "-1", "float32", None, {}, "-inf", "min nan"),
        ("array-api", "log10", "1000", "float32", None, {}, "3 2.9999998", "2.9999"),
        ("array-api", "log10", "-0", "float32", None, {}, "-inf", "nan"),
        ("array-api", "hypot", "nan -inf", "float32", None, {}, "inf", "nan"),
        ("array-api", "hypot", "-3 0", "float32", None, {}, "3", "3.0000002"),
        ("array-api", "hypot", "3 4", "float32", None, {}, "5 5.0000005", "5.001"),
        ("array-api", "hypot", "3e30 4e30", "float32", None, {}, "5e30", "inf"),
        ("array-api", "logaddexp", "inf -inf", "float32", None, {}, "inf", "nan"),
        ("array-api", "logaddexp", "-inf -inf", "float32", None, {}, "-inf", "nan"),
        ("array-api", "logaddexp", "1000 1000", "float32", None, {}, "1000.6932", "inf"),
        ("array-api", "nextafter", "0 -0", "float32", None, {}, "-0", "0"),
        ("array-api", "nextafter", "1 0", "float32", None, {}, "0x3f7fffff", "1 0x3f7ffffe"),
        ("array-api", "nextafter", "0 1", "float32", None, {}, "smallest 0 0x1p-126", "0x1p-125"),
        ("array-api", "reduce_any", "-0 nan", "float32", "bool", {}, "true", "false"),
        ("array-api", "reduce_any", "smallest 1", "float32", "bool", {}, "true", "false"),
        ("array-api", "reduce_any", "", "float32", "bool", {}, "false", "true"),
        ("array-api", "reduce_all", "inf nan", "float32", "bool", {}, "true", "false"),
        ("array-api", "reduce_all", "smallest -0", "float32", "bool", {}, "false", "true"),
        ("array-api", "reduce_all", "", "float32", "bool", {}, "true", "false"),
    ],
)
def test_closed_cells(profile, op, inputs, source, out, attrs, right, wrong):
    found = allowed(profile, op, inputs, source, out, attrs)
    admitted = [text for text in f"{right} {wrong}".split() if found.admits(parse_value(text, found.dtype))]
    assert admitted == right.split()


@pytest.mark.parametrize(
    ("profile", "op", "inputs", "source", "out", "verdict"),
    [
        ("onnx", "cast", "3e9", "float32", "int32", "undefined"),
        ("onnx", "cast", "nan", "float32", "int32", "unspecified"),
        ("onnx", "cast", "-1", "float32", "float8_e8m0fnu", "undefined"),
        ("onnx@11", "cast", "3e9", "float32", "int32", "unspecified"),
        ("onnx@11", "cast", "nan", "float32", "bool", "unspecified"),
        ("onnx", "relu", "nan", "float32", None, "unspecified"),
        ("onnx", "clip", "nan 0 1", "float32", None, "unspecified"),
        ("onnx@12", "clip", "0 3 1", "float32", None, "unspecified"),
        ("onnx@12", "reduce_max", "", "float32", None, "unspecified"),
        ("onnx@27", "bitwise_left_shift", "1 32", "uint32", None, "unspecified"),
        ("onnx", "pow", "1 -1", "int32", None, "unspecified"),
        ("wasm", "cast", "nan", "float32", "int32", "an error"),
        ("wasm", "trunc_divide", "min -1", "int32", None, "an error"),
        ("array-api", "clip", "0 3 1", "int8", None, "unspecified"),
        ("array-api", "pow", "1 nan", "float32", None, "unspecified"),
        ("array-api", "log10", "smallest", "float32", None, "unspecified"),
        ("array-api", "nextafter", "smallest 1", "float32", None, "unspecified"),
        ("array-api", "reduce_any", "0 smallest", "float32", "bool", "unspecified"),
    ],
)
def test_open_and_refused_cells(profile, op, inputs, source, out, verdict):
    assert allowed(profile, op, inputs, source, out, {}).describe() == verdict


def erf(x):
    return np.vectorize(math.erf, otypes=[float])(x.astype(float)).astype(x.dtype)


def gelu_by_tanh(x, c):
    return c(0.5) * x * (c(1) + np.tanh(np.sqrt(c(0.63661975)) * (x + c(0.044715) * x ** c(3))))


def elu(x, c, alpha):
    return np.where(x < 0, c(alpha) * (np.exp(x) - c(1)), x)


def swish(x, c, alpha):
    return x * (c(1) / (c(1) + np.exp(-c(alpha) * x)))


def hard_sigmoid(x, c, alpha):
    return np.maximum(np.minimum(x * c(alpha) + c(0.5), c(1)), c(0))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", ["float16", "bfloat16", "float32", "float64"])
@pytest.mark.parametrize(
    ("op", "attrs", "formula"),
    [
        ("sigmoid", {}, lambda x, c: c(1) / (c(1) + np.exp(-x))),
        ("softplus", {}, lambda x, c: np.log(np.exp(x) + c(1))),
        ("leaky_relu", {}, lambda x, c: np.where(x < 0, c(0.01) * x, x)),
        ("gelu", {}, lambda x, c: c(0.5) * x * (c(1) + erf(x / np.sqrt(c(2))))),
        ("gelu", {"approximate": "tanh"}, gelu_by_tanh),
        ("silu", {}, lambda x, c: swish(x, c, 1)),
        ("silu", {"alpha": 1.702}, lambda x, c: swish(x, c, 1.702)),
        ("silu", {"alpha": -0.5}, lambda x, c: swish(x, c, -0.5)),
        ("elu", {}, lambda x, c: elu(x, c, 1)),
        ("elu", {"alpha": 0.3}, lambda x, c: elu(x, c, 0.3)),
        ("elu", {"alpha": -2}, lambda x, c: elu(x, c, -2)),
        ("selu", {}, lambda x, c: c(1.050701) * np.where(x > 0, x, c(1.6732632) * np.exp(x) - c(1.6732632))),
        (
            "celu",
            {"alpha": 0.3},
            lambda x, c: c(0.3) * elu(x / c(0.3), c, 1),
        ),
        ("mish", {}, lambda x, c: x * np.tanh(np.log(c(1) + np.exp(x)))),
        ("softsign", {}, lambda x, c: x / (c(1) + np.abs(x))),
        ("hard_sigmoid", {}, lambda x, c: hard_sigmoid(x, c, 0.2)),
        ("hard_swish", {}, lambda x, c: x * hard_sigmoid(x, c, 1 / 6)),
        ("thresholded_relu", {"alpha": 0.1}, lambda x, c: np.where(x > c(0.1), x, c(0))),
    ],
)
def test_onnx_allows_its_own_formula_worked_in_the_dtype(name, op, attrs, formula):
    dtype = numpy_type(name)
    spread = every_code("bfloat16")[::128].astype(float)
    edges = [-745, -710, -400, -100, -89, -50, -37, -17, -3, 0.1, 3, 89, 710, 62400, 3.24e38]
    x = np.concatenate([spread, np.linspace(-12, 6, 997), edges]).astype(dtype)
    if op not in ("sigmoid", "softplus", "leaky_relu", "gelu"):  # there are many, and steps take long
        x = np.concatenate([x[::7], x[-len(edges) :]])
    y = formula(x, lambda constant: np.float32(constant).astype(dtype))
    assert y.dtype == dtype
    rule = rule_for(op, [x], name, attrs, "onnx")
    pairs = zip(x, y, bits_of(x).tolist(), bits_of(y).tolist(), strict=True)
    assert [(a, b) for a, b, bits, got in pairs if not evaluate(rule, [bits]).allowed.admits(got)] == []


@pytest.mark.slow
def test_a_new_dtype_changes_no_standard(tmp_path):
    root = shutil.copytree(ROOT / "spec", tmp_path / "spec")
    new = "  float8_new: {kind: float, bits: 8, exponent: 2, bias: 2, nan: negative_zero}\n"
    edit(root / "dtypes.yaml", r"(?m)^dtypes:\n", f"dtypes:\n{new}  int6: {{kind: int, bits: 6}}\n")
    grown = load_spec(root, profiles=STANDARDS)

    def names(of, profile):
        semantics = Semantics(of, profile)
        return {op: repr(semantics.signatures(op)) for op in semantics.ops()}

    assert "float8_new" in repr(Semantics(grown).signatures("add"))
    for profile in STANDARDS:
        assert names(grown, profile) == names(spec(), profile)
    assert prove(grown, ["isinf", "relu", "add"]) == []
