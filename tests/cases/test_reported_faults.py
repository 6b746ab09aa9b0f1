"""Faults that users reported in real systems. Each URL credits the report that the input comes from.

The spec must give the right value there, and the vectors, which know nothing of the report, must catch a
kernel that has the same fault.
"""

from dataclasses import dataclass, field

import numpy as np
import pytest
from benchmarks.strength import catalogue
from benchmarks.strength.catalogue import FAULTS

import dtypespec
from dtypespec.exact.evaluate import evaluate
from dtypespec.exact.promote import number_bits
from dtypespec.ir.lower import lower
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.literals import parse_value
from support import ROOT


@dataclass(frozen=True)
class Report:
    url: str
    fault: str  # the catalogue's kernel that has it
    dtypes: str  # as in the catalogue
    lanes: str  # "inputs -> result", with semicolons between
    profile: str = "default"
    attrs: dict = field(default_factory=dict)
    open_in_onnx: bool = False  # the lanes are right by our default, but ONNX's text allows anything

    def cases(self, profile=None):
        inputs, _, out = self.dtypes.partition(">")
        spec, op = catalogue.spec(), FAULTS[self.fault].op
        dtypes = [spec.dtype(name) for name in inputs.split(",")]
        dtypes *= len(spec.op(op).inputs) // len(dtypes)
        semantics = catalogue.semantics(profile or self.profile)
        rule = lower(semantics, op, dtypes, spec.dtype(out) if out else None, self.attrs)
        for lane in self.lanes.split(";"):
            given, result = (side.split() for side in lane.split("->"))
            yield rule, list(map(parse_value, given, rule.element_dtypes(len(given)))), result[0]


def report(where, *args, **keywords):
    return pytest.param(Report(f"https://github.com/{where}", *args, **keywords), id=where)


E4M3 = "float32>float8_e4m3fn"
REPORTS = [
    report("apache/tvm/issues/19572", "relu turns NaN into zero", "float32", "nan -> nan; 1 -> 1; -2 -> 0"),
    report(
        "microsoft/onnxruntime/issues/10514",
        "reduce_max drops NaN in whole vectors",
        "float32",
        "nan nan nan 42 -> nan",
    ),
    report(
        "iree-org/iree/issues/24503",
        "reduce_max keeps NaN only in first place",
        "float32",
        "nan 1 -> nan; 2 nan -> nan",
    ),
    report(
        "microsoft/onnxruntime/issues/21455", "minimum drops NaN beside a scalar", "float32", "nan 10 -> nan"
    ),
    report("apache/tvm/issues/19558", "argmax skips all but a last NaN", "float32", "2 nan 7 4 1 -> 1"),
    report("tracel-ai/burn/pull/5665", "sign reads a NaN's sign bit", "float32", "nan -> nan; -nan -> nan"),
    report(
        "tenstorrent/tt-metal/issues/27993",
        "isnan never sees a bfloat16 NaN",
        "bfloat16",
        "nan -> true; inf -> false; -inf -> false",
        "onnx",
    ),
    report("apache/tvm/issues/18590", "round sends ties away from zero", "float32", "0.5 -> 0", "onnx"),
    report(
        "sonos/tract/pull/2850",
        "quantize sends ties away from zero",
        "float32,float32,uint8",
        "0.25 0.5 0 -> 0; 0.75 0.5 0 -> 2; 1.25 0.5 0 -> 2; 1.75 0.5 0 -> 4",
        "onnx",
    ),
    report(
        "ROCm/aiter/pull/3992",
        "float4 ties go away from zero",
        "float32>float4_e2m1fn",
        "0.25 -> 0; 1.25 -> 1; 2.5 -> 2; 5 -> 4",
    ),
    report("triton-lang/triton/pull/11753", "float8 through float16", E4M3, "1.0625001 -> 1.125", "onnx"),
    report(
        "intel/intel-xpu-backend-for-triton/issues/7771",
        "e4m3fn's NaN decodes as 480",
        "float8_e4m3fn>bfloat16",
        "0x7f -> nan; 0xff -> nan",
    ),
    report(
        "llvm/llvm-project/pull/214919",
        "e8m0's NaN decodes as infinity",
        "float8_e8m0fnu>float32",
        "0xff -> nan",
    ),
    report(
        "NVIDIA/cutlass/issues/3602",
        "e5m3fnu's top binade decodes as infinity",
        "float8_e5m3fnu>float32",
        "0xf8 -> 65536; 0xfe -> 114688",
    ),
    report(
        "onnx/onnx/issues/6220",
        "opset 21 saturates infinity into fnuz",
        "float32>float8_e4m3fnuz",
        "-inf -> nan; inf -> nan",
        "onnx@21",
        {"saturate": True},
    ),
    report(
        "jax-ml/ml_dtypes/issues/260",
        "saturate is ignored",
        E4M3,
        "464 -> 448; 465 -> 448; 3e10 -> 448",
        "onnx",
    ),
    report(
        "tinygrad/tinygrad/issues/17087",
        "float16 overflow stays finite",
        "float32>float16",
        "65536 -> inf",
        "onnx",
    ),
    report(
        "openvinotoolkit/openvino/issues/35651",
        "8-bit sums saturate",
        "int8",
        "100 100 -> -56; 127 10 -> -119; -128 -10 -> 118; -100 -50 -> 106",
    ),
    report(
        "apache/tvm/issues/19542",
        "float to int8 gives x86's sentinel",
        "float32>int8",
        "300 -> 127; nan -> 0; inf -> 127; -inf -> -128",
        open_in_onnx=True,
    ),
    report(
        "numpy/numpy/issues/20728",
        "float to uint16 wraps in the tail",
        "float32>uint16",
        "68469.13 -> 65535",
        open_in_onnx=True,
    ),
    report(
        "onnx/onnx/issues/7570",
        "integer division floors",
        "int64",
        "8 -3 -> -2; -8 3 -> -2; 7 -2 -> -3; -7 2 -> -3",
        "onnx",
    ),
    report(
        "pytorch/pytorch/issues/184406",
        "the lowest integer over -1 traps",
        "int32",
        "-2147483648 -1 -> -2147483648",
    ),
    report(
        "ml-explore/mlx/pull/4271", "a full-width shift is masked in the tail", "int32", "1 32 -> 0", "onnx"
    ),
    report("pytorch/pytorch/issues/194347", "minimum prefers +0", "float32", "-0 0 -> -0"),
    report(
        "ml-explore/mlx/issues/4205", "a subnormal is false", "float32>bool", "0x00000001 -> true", "onnx"
    ),
    report("llvm/llvm-project/issues/148846", "true is sign-extended", "bool>int32", "true -> 1", "onnx"),
]


@pytest.mark.parametrize("report", REPORTS)
def test_the_profile_allows_only_the_right_value(report):
    for rule, inputs, result in report.cases():
        allowed = evaluate(rule, inputs).allowed
        wanted = ((), True) if result == "nan" else ((parse_value(result, rule.out),), False)
        assert (allowed.values, bool(allowed.nan)) == wanted
        assert not (allowed.open or allowed.spans or allowed.refusal)
    if report.open_in_onnx:
        assert all(evaluate(rule, inputs).allowed.open for rule, inputs, _ in report.cases("onnx"))


def fails_on(kernel, rule, inputs):
    """The input fills a whole vector and a tail, beside arrays and beside scalars."""
    arrays = [
        np.array(bits, f"u{dtype.storage_bits // 8}").view(catalogue.array_type(dtype))
        for bits, dtype in zip([inputs] if rule.op.is_reduction else inputs, rule.inputs, strict=True)
    ]
    filled = [np.stack([array] * 11) for array in arrays]
    try:
        results = [catalogue.call(kernel, rule, each) for each in (filled, filled[:1] + arrays[1:])]
    except ArithmeticError:
        return True
    bits = np.concatenate(results).view(f"u{rule.out.storage_bits // 8}")
    return not all(map(evaluate(rule, inputs).allowed.admits, bits.tolist()))


@pytest.mark.parametrize("report", REPORTS)
def test_the_catalogue_reproduces_the_report(report):
    fault = FAULTS[report.fault]
    assert any(fails_on(fault.wrong, rule, inputs) for rule, inputs, _ in report.cases())
    assert not any(fails_on(fault.right, rule, inputs) for rule, inputs, _ in report.cases())


@pytest.mark.slow
@pytest.mark.parametrize("report", REPORTS)
def test_the_profiles_vectors_catch_the_fault(report):
    fault = FAULTS[report.fault]
    vectors = catalogue.vectors_for(fault, report.profile)
    assert catalogue.is_caught(fault.wrong, vectors)
    assert not catalogue.is_caught(fault.right, vectors)


def test_sign_of_nan_is_zero_in_torch_whatever_its_sign_bit():
    """https://github.com/tracel-ai/burn/pull/5665 follows PyTorch, where our default keeps the NaN."""
    fault = FAULTS["sign reads a NaN's sign bit"]
    for rule, inputs, _ in Report("", fault.name, "float32", "nan -> 0; -nan -> 0", "torch").cases():
        assert evaluate(rule, inputs).allowed == Allowed(rule.out, values=(0,))
    failures = catalogue.failures(fault.wrong, catalogue.vectors_for(fault, "torch"))
    assert any(line.startswith("sign/float32/ffc00000") for line in failures)


CLIP_REPORT = "https://github.com/pytorch/pytorch/issues/198071"  # wrapped, -1000 and 1000 cross and give -24


@pytest.mark.parametrize("profile", ["default", "torch"])
@pytest.mark.parametrize("bound", [-1000, 1000])
def test_a_python_bound_is_never_wrapped_into_int8(profile, bound):
    with pytest.raises(OverflowError):
        number_bits(catalogue.semantics(profile), "clip", bound, catalogue.spec().dtype("int8"))


CLIP = """
import numpy as np
def clip(x, low, high):
    low, high = (%s if isinstance(bound, int) else bound for bound in (low, high))
    result = np.minimum(np.maximum(x.astype(np.int64), low), high)
    return np.array(result.tolist(), np.int8)  # raises OverflowError rather than wrap
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bound", "is_right"),
    [("np.array(bound).astype(np.int8)", False), ("np.int8(bound)", True), ("np.int64(bound)", True)],
    ids=["wraps", "refuses", "widens"],
)
def test_check_catches_a_wrapped_python_bound(tmp_path, bound, is_right):
    """The report's two right answers, an error and the input itself, both pass."""
    (target := tmp_path / "clip.py").write_text(CLIP % bound)
    report = dtypespec.check(target, profile="torch", spec=ROOT / "spec", ops="clip", from_="int8")
    assert [finding.cause.row for finding in report.findings] == ([] if is_right else ["promotion"]), (
        CLIP_REPORT
    )
    assert sum(tally.judged for (_, row), tally in report.rows.items() if row == "promotion")


SINH = """
import numpy as np
def sinh(x):
    with np.errstate(all="ignore"):
        grown = np.expm1(np.abs(x), dtype=np.float64)
        grown = np.where(np.isinf(grown.astype(np.%s)), np.inf, grown)
        return np.copysign((grown + 1 / (1 + 1 / grown)) / 2, x).astype(x.dtype)
"""
LDEXP = """
import numpy as np
def ldexp(x, n):
    with np.errstate(all="ignore"):
        n = np.clip(n, -400, 400).astype(np.int64)
        wide, step = x.astype(np.float64), (n << 52).astype(np.%s)  # into float64's exponent field
        scaled = (wide.view(np.int64) + step).view(np.float64).astype(x.dtype)
        return np.where(np.isfinite(x) & (x != 0), scaled, x)
"""


@pytest.mark.parametrize(
    ("op", "dtypes", "inputs", "right", "wrong"),
    [
        pytest.param("sinh", "float32", ["89"], "2.2448063889081578e38", "inf", id="apache/tvm/issues/19559"),
        pytest.param("ldexp", "float32,int32", ["1", "1"], "2", "1", id="jax-ml/jax/issues/4053"),
    ],
)
def test_a_reported_value_in_a_maths_function(op, dtypes, inputs, right, wrong):
    spec = catalogue.spec()
    rule = lower(catalogue.semantics("default"), op, map(spec.dtype, dtypes.split(",")))
    allowed = evaluate(rule, list(map(parse_value, inputs, rule.inputs))).allowed
    assert allowed.first == parse_value(right, rule.out)
    assert not allowed.admits(parse_value(wrong, rule.out))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("op", "dtypes", "source", "wide", "narrow", "row"),
    [
        pytest.param(
            "sinh", "float32", SINH, "float64", "float32", "floats.inexact_wide", id="apache/tvm/issues/19559"
        ),
        pytest.param(
            "ldexp", "float32,int32", LDEXP, "int64", "int32", "floats.exact", id="jax-ml/jax/issues/4053"
        ),
    ],
)
def test_check_catches_a_step_in_too_narrow_a_dtype(tmp_path, op, dtypes, source, wide, narrow, row):
    """exp(x) overflows before it is halved, and a shift for float64's layout leaves nothing in 32 bits."""

    def failing_rows(middle):
        (target := tmp_path / f"in_{middle}.py").write_text(source % middle)
        report = dtypespec.check(target, spec=ROOT / "spec", ops=op, from_=dtypes, forms=["body"])
        return {finding.cause.row for finding in report.findings}

    assert failing_rows(wide) == set()
    assert row in failing_rows(narrow)
