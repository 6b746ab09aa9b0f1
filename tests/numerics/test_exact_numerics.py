import math
import struct
from fractions import Fraction

import pytest
from gmpy2 import mpq
from hypothesis import given
from hypothesis import strategies as st

from dtypespec import UsageError
from dtypespec.numerics.allowed import Allowed, Span
from dtypespec.numerics.classes import classify, members
from dtypespec.numerics.exact import exact_value
from dtypespec.numerics.expression import ExpressionError
from dtypespec.numerics.formula import parse_expression
from dtypespec.numerics.literals import parse_number, parse_value, show
from dtypespec.numerics.rounding import Fit, round_to
from dtypespec.spec import load_spec

DTYPES = load_spec(ops=[], profiles=[]).dtypes
SMALL = [dtype for dtype in DTYPES.values() if dtype.bits <= 8]
F16, F32, F64 = (DTYPES[name] for name in ("float16", "float32", "float64"))


@pytest.mark.parametrize("dtype", SMALL, ids=repr)
def test_every_code_survives_decoding_and_printing(dtype):
    for bits in dtype.all_bits():
        if not dtype.decode(bits).is_nan:
            assert dtype.encode(dtype.decode(bits)) == bits
            assert parse_value(show(dtype, bits), dtype) == bits


@pytest.mark.parametrize("dtype", [*SMALL, F16], ids=repr)
def test_atoms_and_their_bounds_match_brute_force(dtype):
    values = {}
    for bits in dtype.all_bits():
        datum, atom = classify(dtype, bits)
        values.setdefault(atom, []).append(datum.value)
    found = {atom: (held.low, held.high) for atom, held in members(dtype).items()}
    assert found == {atom: (min(group), max(group)) for atom, group in values.items()}


def test_includes_matches_brute_force():
    for inner in SMALL:
        numbers = [datum for datum in map(inner.decode, inner.all_bits()) if datum.value]
        for outer in DTYPES.values():
            if outer.includes(inner):
                assert all(outer.encode(datum) is not None for datum in numbers), (inner, outer)


@given(st.fractions(min_value=-(2**80), max_value=2**80))
def test_rounding_to_float64_matches_python(number):
    assert round_to(mpq(number), F64).value == Fraction(float(number))


@given(st.floats(-65519, 65519))
def test_rounding_to_float16_matches_struct(number):
    assert round_to(mpq(number), F16).value == struct.unpack("e", struct.pack("e", number))[0]


@pytest.mark.parametrize(
    ("number", "dtype", "mode", "fit"),
    [
        (464, "float8_e4m3fn", "nearest_even", Fit.POS_FRINGE),
        (465, "float8_e4m3fn", "nearest_even", Fit.POS_OVERFLOW),
        (61440, "float8_e5m2", "nearest_even", Fit.POS_OVERFLOW),
        (-0.9, "uint8", "toward_zero", Fit.NEG_FRINGE),
        (-0.1, "uint8", "down", Fit.NEG_OVERFLOW),
        (2.0**-128, "float8_e8m0fnu", "nearest_even", Fit.POS_UNDERFLOW),
        (-(2.0**-100), "float8_e5m3fnu", "nearest_even", Fit.NEG_OVERFLOW),
    ],
)
def test_range_is_tested_after_rounding(number, dtype, mode, fit):
    assert round_to(mpq(number), DTYPES[dtype], mode).fit == fit


@pytest.mark.parametrize(
    ("text", "bits"),
    [
        *[(spelling, 0x7FC00000) for spelling in ("nan", "NaN", ".nan", ".NAN")],
        *[(spelling, 0xFF800000) for spelling in ("-inf", "-Inf", "-.inf", "-Infinity")],
        *[(spelling, 0x447A0000) for spelling in ("1e3", "1E+3", "1000.", "0x1.f4p9", "01000", "0x447A0000")],
        ("-0", 0x80000000),
        ("True", 0x3F800000),
        ("0.1", 0x3DCCCCCD),
        ("1e-45", 1),
    ],
)
def test_spellings_of_a_value(text, bits):
    assert parse_value(text, F32) == bits


@pytest.mark.parametrize(
    ("text", "dtype"),
    [("1e39", "float32"), ("1e-50", "float32"), ("1.5", "int8"), ("inf", "float8_e4m3fn"), ("0x100", "int8")],
)
def test_a_value_that_the_dtype_lacks_is_refused(text, dtype):
    with pytest.raises(ValueError, match=dtype):
        parse_value(text, DTYPES[dtype])


@pytest.mark.parametrize("text", ["", "-", "1e", "1e999999999", "9" * 5000, "0xp1", "--1", "1_0", "\u0661"])
def test_what_is_not_a_number(text):
    assert parse_number(text) is None


def value_of(text, **operands):
    return exact_value(parse_expression(text, operands), {name: mpq(v) for name, v in operands.items()})


@pytest.mark.parametrize(
    "name", ["exp", "expm1", "log", "log1p", "log2", "sin", "cos", "tanh", "erf", "sqrt"]
)
@given(x=st.floats(1e-3, 50))
def test_primitives_agree_with_libm(name, x):
    expected = getattr(math, name)(x)
    assert abs(value_of(f"{name}(x)", x=x) - mpq(expected)) <= 2 * math.ulp(expected)


def test_a_value_next_to_a_float_stays_on_its_side():
    assert round_to(value_of("tanh(x)", x=1e300), F64, "down").value == 1 - mpq(2) ** -53
    assert round_to(value_of("1 / (1 + exp(-x))", x=5e-324), F64, "up").value == mpq(1, 2) + mpq(2) ** -53
    assert round_to(value_of("x * erfc(-x / sqrt(2)) / 2", x=-1e300), F64).fit == Fit.NEG_UNDERFLOW


def test_a_vanishing_argument_does_not_give_an_exact_zero():
    assert round_to(value_of("log1p(exp(x))", x=-3e38), F32).fit == Fit.POS_UNDERFLOW


def test_the_sine_of_a_number_too_large_to_hold_is_refused():
    with pytest.raises(UsageError, match="cannot round"):
        value_of("sin(-exp(x))", x=1e18)


def test_a_huge_integer_power_keeps_its_low_bits():
    assert int(value_of("pow(x, y)", x=-3, y=2**62 + 1)) % 2**64 == pow(-3, 2**62 + 1, 2**64)


@pytest.mark.parametrize("text", ["1 / (x - 2)", "log(-x)", "sqrt(1 - x)", "pow(-x, 0.5)", "and(x / 4, 1)"])
def test_no_value_outside_a_domain(text):
    assert value_of(text, x=2) is None


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("x +", "found the end"),
        ("sqr(x)", "did you mean 'sqrt'"),
        ("x ** 2", r"found '\*'"),
        ("__import__('os')", "unknown function"),
        ("pow(x)", "takes 2"),
        ("(" * 500, "at most 200 tokens"),
    ],
)
def test_a_bad_expression_says_why(text, complaint):
    with pytest.raises(ExpressionError, match=complaint):
        parse_expression(text, ["x"])


def test_a_bound_in_ulps_reaches_neither_infinity_nor_the_other_sign():
    tiny, largest = Allowed(F32, spans=(Span(0x80000001),)), Allowed(F32, spans=(Span(0x7F7FFFFF),))
    assert [tiny.admits(bits) for bits in (0x80000000, 0x80000005, 0x80000006, 0)] == [
        True,
        True,
        False,
        False,
    ]
    assert [largest.admits(bits) for bits in (0x7F7FFFFB, 0x7F800000, 0x7FC00000)] == [True, False, False]


def test_an_allowed_set_names_each_value_once():
    one = 0x3C00
    allowed = Allowed(F16, (one, one + 1, 0x7C00), spans=(Span(one), Span(one, 0x3800, 0x4000)))
    assert allowed.describe() == "1 (0x3c00), or near it, or from 0.5 to 2 or inf (0x7c00)"
