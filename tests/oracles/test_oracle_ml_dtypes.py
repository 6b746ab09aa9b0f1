"""The default profile against ml_dtypes, and against NumPy for float16.

Every code of 16 bits or fewer is decoded. Casts from float32, float64 and int64 lie at and beside ties. Every
code of a float of 8 bits or fewer is cast to the other formats, and meets a sample of second operands.
"""

import math

import numpy as np
import pytest

from oracles.oracle_support import (
    Ledger,
    around,
    bits_of,
    every_code,
    grid,
    kernels,
    listed,
    numpy_type,
    spec,
    ties,
)

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

SMALL_FLOATS = [
    "float8_e3m4", "float8_e4m3", "float8_e4m3fn", "float8_e4m3fnuz", "float8_e4m3b11fnuz", "float8_e5m2",
    "float8_e5m2fnuz", "float8_e5m3fnu", "float8_e8m0fnu", "float6_e2m3fn", "float6_e3m2fn", "float4_e2m1fn",
]  # fmt: skip
FLOATS = [*SMALL_FLOATS, "float16", "bfloat16"]
SMALL_INTS = ["int2", "int4", "uint2", "uint4"]
UNARY = {
    "abs": np.abs, "sqrt": np.sqrt, "square": np.square, "reciprocal": np.reciprocal, "sign": np.sign,
    "floor": np.floor, "ceil": np.ceil, "trunc": np.trunc, "round": np.rint,
    "isnan": np.isnan, "isinf": np.isinf, "isfinite": np.isfinite,
    "exp": np.exp, "log": np.log, "log2": np.log2, "sin": np.sin, "cos": np.cos, "tanh": np.tanh,
}  # fmt: skip
BINARY = {
    "add": np.add, "subtract": np.subtract, "multiply": np.multiply, "divide": np.divide,
    "maximum": np.maximum, "minimum": np.minimum, "fmod": np.fmod, "equal": np.equal, "less": np.less,
}  # fmt: skip

CAUSES = {
    "no-nan": lambda case: (
        not spec().dtype(case.out).has_nan
        and case.row in ("to_float.nan", "floats.negative", "floats.indeterminate", "floats.by_zero")
        and case.theirs == 0
    ),
    "zero-order": lambda case: case.row == "all.mixed_zeros" and case.theirs == 0,
    "e8m0-underflow": lambda case: case.row == "floats.underflow" and np.isnan(case.theirs),
}


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[pytest.mark.newest] * (n == "float8_e5m3fnu")) for n in FLOATS + SMALL_INTS],
)
def test_every_code_has_the_value_that_ml_dtypes_gives_it(name):
    codes, dtype = every_code(name), spec().dtype(name)
    theirs = codes.astype(np.float64)
    data = map(dtype.decode, bits_of(codes).tolist())
    sizes = [(math.nan if d.is_nan else math.inf if d.kind == "inf" else float(d.value), d) for d in data]
    decoded = np.array([math.copysign(size, -1 if d.negative else 1) for size, d in sizes])
    numbers = ~np.isnan(theirs)
    for ours in (decoded, kernels().cast(codes, "float64")):
        assert np.array_equal(np.isnan(ours), ~numbers)
        assert np.array_equal(bits_of(ours)[numbers], bits_of(theirs)[numbers])


def casts_from_wide(ledger):
    for name in FLOATS:
        values = np.concatenate([ties(name, 48), [np.inf, -np.inf, np.nan, -np.nan, 1e30, -1e30, 1e-44]])
        for source in (np.float32, np.float64):
            x = around(values.astype(source))
            ledger.compare("cast", [x], x.astype(numpy_type(name)))
        whole = np.unique(values[np.abs(values) < 2.0**62].astype(np.int64))
        x = np.concatenate([whole - 1, whole, whole + 1])
        ledger.compare("cast", [x], x.astype(numpy_type(name)))
    for name in SMALL_INTS:
        x = every_code("int8")
        ledger.compare("cast", [x], x.astype(numpy_type(name)))


def ops_on(ledger, name, partners):
    codes = every_code(name)
    for op, function in UNARY.items():
        ledger.compare(op, [codes], function(codes))
    x, y = grid(codes, partners)
    for op, function in BINARY.items():
        ledger.compare(op, [x, y], function(x, y))


@pytest.mark.slow
@pytest.mark.newest
def test_casts_and_ops_disagree_only_as_listed():
    ledger = Ledger(CAUSES)
    casts_from_wide(ledger)
    ops_on(ledger, "float4_e2m1fn", every_code("float4_e2m1fn"))
    for name in ("float8_e4m3fn", "float8_e5m2", "float8_e8m0fnu"):
        ops_on(ledger, name, every_code(name)[[0x00, 0x3D, 0xFC]])
    assert ledger.seen == listed("ml_dtypes")


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL_FLOATS)
def test_every_small_format_disagrees_only_as_listed(name):
    ledger, codes = Ledger(CAUSES), every_code(name)
    ops_on(ledger, name, codes[[0, len(codes) // 2, *range(1, len(codes), len(codes) // 8 + 5), -1]])
    for out in [*FLOATS, "float32", "bool"]:
        # ml_dtypes lacks some direct casts, and float32 holds every one of these values.
        ledger.compare("cast", [codes], codes.astype(np.float32).astype(numpy_type(out)))
