"""The kernels' arithmetic against the exact evaluator's, one expression at a time and without any table."""

import random

import numpy as np
import pytest
from gmpy2 import mpq

from dtypespec.arrays import number
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.rounding import Stochastic
from dtypespec.arrays.value import Value
from dtypespec.numerics.classes import INPUT_CLASSES, bits_around, classify, members
from dtypespec.numerics.dtype import Datum, DType
from dtypespec.numerics.exact import exact_value
from dtypespec.numerics.formula import parse_expression
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.numerics.rounding import NO_VALUE, OVERFLOW, ROUNDINGS, VALUE_CLASSES, encode_signed, round_to

F64 = DType("float64", "float", 64, True, 11, 1023, "ieee", True)
F32 = DType("float32", "float", 32, True, 8, 127, "ieee", True)
TF32 = DType("tf32", "float", 19, True, 8, 127, "ieee", True, carrier="float32", padding=13)
BF16 = DType("bfloat16", "float", 16, True, 8, 127, "ieee", True)
E4M3 = DType("float8_e4m3fn", "float", 8, True, 4, 7, "all_ones")
E8M0 = DType("float8_e8m0fnu", "float", 8, False, 8, 127, "all_ones", has_zero=False)
P3109 = DType("binary8p3", "float", 8, True, 5, 16, "negative_zero", True)
E2M1 = DType("float4_e2m1fn", "float", 4, True, 2, 1)
LONG = DType("e7m56", "float", 64, True, 7, 63, "ieee", True)
I64, U64 = DType("int64", "int", 64, True), DType("uint64", "int", 64, False)
I4, U8, BOOL = DType("int4", "int", 4, True), DType("uint8", "int", 8, False), DType("bool", "bool", 1, False)
DTYPES = [F64, F32, TF32, BF16, E4M3, E8M0, P3109, E2M1, LONG, I64, U64, I4, U8, BOOL]

ALGEBRAIC = [
    *("x + y", "x - y", "x * y", "x / y", "x * y + z", "-x", "abs(x)", "sqrt(x)", "1 / sqrt(x)", "x * 0.1"),
    *("floor(x)", "ceil(x)", "trunc(x)", "round(x)", "round(x / y)", "min(x, y)", "max(x, y)"),
    *("compare(x, y)", "fmod(x, y)", "mod(x, y)", "floor_div(x, y)", "trunc_div(x, y)"),
    *("floor_log2(x)", "ceil_log2(x)", "pow(2, floor_log2(x) - floor_log2(y))"),
]
INTEGRAL = [
    *("x + y", "x - y", "x * y", "x * y + z", "-x", "abs(x)", "min(x, y)", "max(x, y)", "compare(x, y)"),
    *("fmod(x, y)", "mod(x, y)", "floor_div(x, y)", "trunc_div(x, y)", "x / y", "pow(x, y)"),
    *("and(x, y)", "or(x, y)", "xor(x, y)", "not(x)", "shift_left(x, y)", "shift_right(x, y)"),
    "shift_left(x, mod(y, 64))",
]
TRANSCENDENTAL = [
    *(f"{name}(x)" for name in ("exp", "expm1", "log", "log1p", "log2", "sin", "cos", "tanh", "erf", "erfc")),
    *(f"{name}(x)" for name in ("tan", "asin", "acos", "atan", "sinh", "cosh", "asinh", "acosh", "atanh")),
    *("cbrt(x)", "exp2(x)", "log10(x)"),
    *("pow(x, y)", "atan2(x, y)", "1 / (1 + exp(-x))", "max(x, 0) + log1p(exp(-abs(x)))"),
    "x * erfc(-x / sqrt(2)) / 2",
    "x / (1 + exp(-2 * sqrt(2 / pi) * (x + 0.044715 * x * x * x)))",
]


def operand(dtype, bits):
    return Operand(format_of(dtype), np.array(bits, f"uint{dtype.storage_bits}"))


def samples(dtype, count, rng):
    """A third each: edges of the classes, values of modest size, and any bits."""
    edges = [bits for member in members(dtype).values() for bits in member.samples]
    for _ in range(count):
        modest = mpq(rng.randint(-(2**62), 2**62) >> rng.choice([0, 54]) << 54, 2 ** rng.choice([58, 112]))
        yield rng.choice(
            [
                rng.choice(edges),
                rng.choice(bits_around(modest if abs(modest) < 99 else modest / 2**54, dtype)),
                rng.getrandbits(dtype.bits) << dtype.padding,
            ]
        )


def compare(text, dtype, out, count, rounding="nearest_even", ulps=0, flush=False, columns=None):
    rng = random.Random(f"{text} {dtype} {out} {rounding}")
    expression = parse_expression(text, "xyz")
    columns = columns or {name: list(samples(dtype, count, rng)) for name in expression.operands}
    chances = [rng.choice([0, 2**31, 2**32 - 1, rng.getrandbits(32)]) for _ in range(count)]
    mode = Stochastic.of(np.array(chances, np.uint32), 32) if rounding == "stochastic" else rounding
    with np.errstate(all="ignore"):
        value = Value(
            number.evaluate(expression.root, lambda name: operand(dtype, columns[name]).number),
            format_of(out),
            mode,
            flush,
        )
        classes = {name: np.broadcast_to(getattr(value, name), count).tolist() for name in VALUE_CLASSES}
    for at, got in enumerate(value.rounded.tolist()):
        data = {name: dtype.decode(bits[at]) for name, bits in columns.items()}
        case = f"{text} at {[dtype.hex(bits[at]) for bits in columns.values()]} to {out}, {rounding}"
        exact = None
        if all(datum.kind == "finite" for datum in data.values()):
            exact = exact_value(expression, {name: datum.value for name, datum in data.items()})
        fit, rounded = NO_VALUE, None
        if exact is not None:
            fit, rounded = round_to(exact, out, rounding, flush=flush, random=mpq(chances[at], 2**32))
        loose = {"exact", "inexact"} if ulps else set()
        wanted = {name for name, mask in VALUE_CLASSES.items() if mask & fit}
        assert {name for name in classes if classes[name][at]} - loose == wanted - loose, case
        if rounded is None:
            continue
        if not out.is_float:
            assert got == int(rounded) % 2**out.bits, case
        elif not fit & OVERFLOW and (out.has_zero or rounded >= out.smallest):
            expected = encode_signed(Datum("finite", exact < 0, rounded), out)
            assert abs(got - expected) <= ulps, case


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_input_classes(dtype):
    bits = list(dtype.all_bits() if dtype.bits <= 8 else samples(dtype, 600, random.Random(1)))
    x = operand(dtype, bits)
    for name, mask in INPUT_CLASSES.items():
        if name != "empty":
            with np.errstate(all="ignore"):
                got = np.broadcast_to(getattr(x, name), len(bits)).tolist()
            assert got == [bool(classify(dtype, each)[1] & mask) for each in bits], name


@pytest.mark.parametrize("dtype", [F64, BF16, LONG, I64, U64], ids=str)
@pytest.mark.parametrize("rounding", [*ROUNDINGS, "stochastic"])
def test_rounding(dtype, rounding):
    for out in DTYPES:
        compare("x", dtype, out, 40, rounding)
    compare("x", dtype, P3109, 100, rounding, flush=True)


@pytest.mark.parametrize("text", ALGEBRAIC)
def test_algebra_is_correctly_rounded(text):
    compare(text, F64, F64, 200)
    compare(text, E4M3, E4M3, 100, "up")


@pytest.mark.parametrize("text", INTEGRAL)
def test_integers_are_exact(text):
    for dtype in (I64, U64, I4):
        compare(text, dtype, dtype, 100, "toward_zero")


@pytest.mark.parametrize("text", TRANSCENDENTAL)
def test_transcendentals_are_close(text):
    compare(text, F64, F64, 100, ulps=2)
    compare(text, BF16, BF16, 100)


def test_every_primitive_is_tried():
    texts = [*ALGEBRAIC, *INTEGRAL, *TRANSCENDENTAL]
    assert set().union(*(parse_expression(text, "xyz").primitives for text in texts)) == set(number.FORMS)
    assert set(number.FORMS) == {name for name, each in PRIMITIVES.items() if not each.is_internal}


@pytest.mark.parametrize("text", ["sqrt(x)", "1 / sqrt(x)", "1 / x", "x * x", "x * x + x"])
@pytest.mark.parametrize("rounding", ROUNDINGS)
def test_near_ties_around_powers_of_two(text, rounding):
    bits = [each for centre in (1, 2) for each in bits_around(mpq(centre), F64, reach=12)]
    compare(text, F64, F64, len(bits), rounding, columns={"x": bits})


def test_exact_powers_stay_exact():
    pairs = [(x, mpq(y, 4)) for x in (3, 9, 16, 25, 81, 625, 6561) for y in range(-8, 40)]
    columns = {name: [F32.bits_of(pair[at]) for pair in pairs] for at, name in enumerate("xy")}
    for rounding in ("up", "down"):
        compare("pow(x, y)", F32, F32, len(pairs), rounding, columns=columns)


@pytest.mark.slow
@pytest.mark.parametrize("text", ALGEBRAIC + TRANSCENDENTAL)
def test_many_wide_inputs(text):
    compare(text, F64, F64, 1000, ulps=2 * (text in TRANSCENDENTAL))
