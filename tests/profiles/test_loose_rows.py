"""Lists every shipped row that is open or wide for ordinary inputs, so that a new one needs a decision."""

from fractions import Fraction
from itertools import product

import pytest

from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import rules_of
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.dtype import Datum
from dtypespec.spec import load_spec
from support import ops_but_sums

ORDINARY = [Datum.of(Fraction(x)) for x in (1, 2, 3, -2, 1.5, -0.75)]
DTYPES = {"float64", "float32", "float16", "int32", "int16", "int8", "uint8", "bool"}

SHIFTS = "bitwise_left_shift integers.negative_count, bitwise_right_shift integers.negative_count, "
SHIFTS += "bitwise_right_shift integers.negative_count_sign"
POWERS = "pow integers.unit_to_negative, pow integers.negative_exponent"
# In each of these the standard says nothing, or the system's answer depends on the machine.
OPEN = {
    "array-api": f"{SHIFTS}, {POWERS}, cast int_to_int.out_of_range, cast float_to_int.in_range, "
    "cast float_to_int.too_low, clip all.crossed, negative integers.overflow, subtract integers.overflow",
    "executorch": f"{SHIFTS}, cast float_to_int.too_low",
    "onnx": f"{POWERS}, cast float_to_int.in_range, cast float_to_int.too_low, subtract integers.overflow, "
    "dequantize from_int32.zero_point, pow integer_by_float.open, "
    "cast_like cast.float_to_int.in_range, cast_like cast.float_to_int.too_low, celu floats.open",
    "onnxruntime": "celu floats.no_alpha, celu floats.not_negative",
    "openvino": "celu floats.no_alpha",
    "rust": SHIFTS,
    "tvm": "cast float_to_int.too_low",
}
# These allow a result with under half of its bits right. Each formula cancels in the format itself,
# or magnifies the rounding of a constant.
WIDE = {
    "onnx": "gelu by_erf.inexact, gelu by_tanh.inexact, gelu by_tanh.inexact_float64, "
    "elu floats.inexact, selu floats.inexact, geglu by_tanh.number, swiglu floats.number, "
    "hard_swish floats.exact, hard_swish floats.inexact_float64",
    "openvino": "hard_sigmoid floats.exact_zero",
    "tvm": "gelu by_tanh.inexact",
}


def width(allowed):
    """The steps from the least result to the greatest."""
    dtype = allowed.dtype
    ends = [*allowed.values, *(end for span in allowed.spans for end in span.ends(dtype, 4))]
    ranks = [dtype.rank(bits) for bits in ends if not dtype.decode(bits).is_nan]
    return float("inf") if ranks and allowed.nan else max(ranks, default=0) - min(ranks, default=0)


def loose_rows(semantics):
    opened, wide = set(), set()
    for rule in (rule for op in ops_but_sums(semantics) for rule in rules_of(semantics, op)):
        if rule.rejected or not {dtype.name for dtype in (*rule.inputs, rule.out)} <= DTYPES:
            continue
        dtypes = rule.element_dtypes(2)
        pools = [{dtype.encode(datum) for datum in ORDINARY} - {None} for dtype in dtypes]
        for inputs in product(*pools):
            allowed, row = evaluate(rule, inputs)
            if allowed.open or width(allowed) > (
                2 << rule.out.mantissa_bits // 2 if rule.out.is_float else 1
            ):
                (opened if allowed.open else wide).add(f"{rule.op.name} {rule.row_label(row)}")
    return opened, wide


@pytest.mark.slow
def test_the_rows_that_are_open_or_wide_for_ordinary_inputs():
    spec = load_spec()
    found = {profile: loose_rows(Semantics(spec, profile)) for profile in spec.profiles}
    for place, listed in enumerate((OPEN, WIDE)):
        rows = {profile: both[place] for profile, both in found.items() if both[place]}
        assert rows == {profile: set(text.split(", ")) for profile, text in listed.items()}
