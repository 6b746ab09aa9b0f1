"""The default profile against NumPy and its validation files, Python's math and fractions, and C's fma."""

import ctypes
import ctypes.util
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from oracles.oracle_support import Ledger, compare, grid, listed, semantics, spec

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def in_float64(function):
    """For what NumPy only approximates. float32 is computed in float64 and rounded once."""
    return lambda *arrays: function(*(array.astype(np.float64) for array in arrays)).astype(arrays[0].dtype)


def c_fma(x, y, z):
    name, kind = ("fmaf", ctypes.c_float) if x.dtype == np.float32 else ("fma", ctypes.c_double)
    function = ctypes.CFUNCTYPE(kind, kind, kind, kind)((name, ctypes.CDLL(ctypes.util.find_library("m"))))
    return np.vectorize(function, otypes=[x.dtype])(x, y, z)


def truncated_quotient(x, y):
    """By fractions, where the quotient is finite and at least 1."""
    rough = np.trunc(np.float64(x) / y)
    return float(math.trunc(Fraction(x) / Fraction(y))) if 1 <= abs(rough) < math.inf else rough


def cube_root(x):
    """One of Newton's steps, in fractions, since C libraries miss even the root of an exact cube."""
    rough = math.cbrt(x)
    if not 0 < abs(rough) < math.inf:
        return rough
    return float((2 * Fraction(rough) + Fraction(x) / Fraction(rough) ** 2) / 3)


def integer_quotient(x, y):
    return (x - np.fmod(x, y)) // y


def saturating(function):
    def held(x, y):
        info = np.iinfo(x.dtype)
        return np.clip(function(x.astype(object), y.astype(object)), info.min, info.max).astype(x.dtype)

    return held


def each(function):
    return np.vectorize(function, otypes=[np.float64])


SAME_NAME = """abs add ceil clip copysign divide equal floor floor_divide fmax fmin fmod greater greater_equal
    isfinite isinf isnan less less_equal maximum minimum multiply negative not_equal reciprocal remainder
    round sign signbit sqrt square subtract trunc bitwise_and bitwise_or bitwise_xor bitwise_invert
    bitwise_left_shift bitwise_right_shift logical_and logical_or logical_xor logical_not nextafter"""
EXACT = {name: getattr(np, name) for name in SAME_NAME.split()} | {"relu": lambda x: np.maximum(x, 0)}
APPROXIMATE = """acos acosh asin asinh atan atan2 atanh cos cosh exp exp2 expm1 hypot log log10 log1p log2
    logaddexp pow sin sinh tan tanh"""
ON_INTEGERS = EXACT | {
    "trunc_divide": integer_quotient,
    "fma": lambda x, y, z: x * y + z,
    "saturating_add": saturating(np.add),
    "saturating_subtract": saturating(np.subtract),
}
ON_FLOATS = EXACT | {
    "fma": c_fma,
    "trunc_divide": in_float64(each(truncated_quotient)),
    "leaky_relu": in_float64(lambda x: np.where(x < 0, x * np.float32(0.01), x)),
    "rsqrt": in_float64(lambda x: 1 / np.sqrt(x)),
    "sigmoid": in_float64(lambda x: np.exp(-np.logaddexp(0, -x))),
    "softplus": in_float64(lambda x: np.logaddexp(0, x)),
    "erf": in_float64(each(math.erf)),
    "gelu": in_float64(lambda x: x / 2 * each(math.erfc)(-x / math.sqrt(2))),
    "erfc": in_float64(each(math.erfc)),
    "cbrt": in_float64(each(cube_root)),
    "nan_to_num": np.nan_to_num,
    **{name: in_float64(getattr(np, name)) for name in APPROXIMATE.split()},
}
REDUCTIONS = {"reduce_max": np.max, "reduce_min": np.min, "argmax": np.argmax, "argmin": np.argmin}
REDUCTIONS |= {"reduce_any": np.any, "reduce_all": np.all}


def picks_the_other_zero(case):
    operands = np.hstack(case.inputs)
    signs = set(np.signbit(operands[operands == 0]))
    chooses = case.op in ("maximum", "minimum", "fmax", "fmin", "clip", "reduce_max", "reduce_min")
    return chooses and case.theirs == 0 and len(signs) == 2 and operands.dtype.kind == "f"


def fails(op, row, theirs):
    return lambda case: (case.op, case.row, repr(float(case.theirs))) == (op, row, theirs)


CAUSES = {
    "zero-order": picks_the_other_zero,
    "sign-of-zero": fails("sign", "all.zero", "0.0"),
    "floor-divide-inf": fails("floor_divide", "floats.x_inf", "nan"),
    "floor-divide-by-inf": fails("floor_divide", "floats.by_inf", "-1.0"),
    "gelu-limit": fails("gelu", "by_erf.neg_inf", "nan"),
}


def specials(name, few=False):
    if name == "bool":
        return np.array([False, True])
    if "int" in name:
        info = np.iinfo(name)
        values = [0, 1, 3, info.max] if few else [0, 1, 2, 7, info.bits - 1, info.bits, info.max]
        return np.array([*values, *([-1, -2, -7, info.min] if info.min else [])], name)
    info = np.finfo(name)
    sizes = [0, 1, 1.5, info.max, np.inf, np.nan]
    sizes += [] if few else [0.1, 0.5, 2, 3, info.smallest_subnormal, info.smallest_normal]
    return np.array([sign * np.float64(size) for size in sizes for sign in (1, -1)], name)


def takes(op, name):
    return any(inputs[0].name == name for inputs, _ in semantics().signatures(op))


def elementwise(ledger, name):
    for op, function in (ON_FLOATS if "float" in name else ON_INTEGERS).items():
        if takes(op, name):
            count = len(spec().op(op).inputs)
            arrays = grid(*[specials(name, few=count > 2)] * count)
            ledger.compare(op, arrays, function(*arrays))


def others(ledger, name):
    values = specials(name, few=True)
    arrays = grid(specials("bool"), values, values)
    ledger.compare("where", arrays, np.where(*arrays))
    rows = np.column_stack(grid(values, values, values[:3]))
    for op, function in REDUCTIONS.items():
        ledger.compare(op, [rows], function(rows, axis=1))
    x = specials(name)
    for out in ("bool", "float32", "float64") if "float" in name else ("bool", "int8", "uint64", "float32"):
        ledger.compare("cast", [x], x.astype(out))
    if "int" in name:
        x, y = grid(x, x[x >= 0])  # NumPy refuses a negative exponent
        ledger.compare("pow", [x, y], np.pow(x, y))


def quantisation(ledger):
    scales = np.array([0.1, 0.5, -2, 1e-30], np.float32)
    x = np.append(specials("float32"), np.array([0.35, 0.25, 0.75, 63.75], np.float32))
    x, scale, zero = grid(x[~np.isnan(x)], scales, specials("int8", few=True))
    theirs = np.clip(np.rint(x / scale).astype(np.float64) + zero, -128, 127).astype(np.int8)
    ledger.compare("quantize", [x, scale, zero], theirs)
    x, scale, zero = grid(specials("int8"), specials("float32"), specials("int8", few=True))
    ledger.compare("dequantize", [x, scale, zero], (x.astype(np.float32) - zero) * scale)


@pytest.mark.slow
@pytest.mark.newest
def test_special_values_disagree_only_as_listed():
    ledger = Ledger(CAUSES)
    for name in ("float32", "float64", "int8", "uint8", "int64"):
        elementwise(ledger, name)
        others(ledger, name)
    for op in (op for op in EXACT if op.startswith("logical") or op in ("bitwise_and", "bitwise_invert")):
        arrays = grid(*[specials("bool")] * len(spec().op(op).inputs))
        ledger.compare(op, arrays, EXACT[op](*arrays))
    quantisation(ledger)
    assert ledger.seen == listed("NumPy and Python")


@pytest.mark.parametrize("name", ["float16", "float32", "float64"])
def test_ldexp_frexp_and_nextafter_at_the_ends_of_the_range(name):
    info = np.finfo(name)
    powers = np.ldexp(1.0, [info.minexp - info.nmant + 1, info.minexp, info.minexp + 1, 0, info.maxexp - 1])
    sizes = [0, info.max, np.inf, *np.outer(powers, [1, 1 - float(info.epsneg), 0.5, 1.25, 1.5]).ravel()]
    x = np.array([np.nan, *sizes, *np.negative(sizes)], name)
    span, lowest = info.maxexp - info.minexp + info.nmant, info.minexp - info.nmant
    n = [-1, -2, -info.nmant - 1, lowest, lowest - 1, info.maxexp, span - 1, span, -span, 2**31 - 1, -(2**31)]
    arrays = grid(x, np.array(n, np.int32))
    assert compare("ldexp", arrays, np.ldexp(*arrays)) == []
    arrays = grid(x, np.array([-np.inf, 0.5, np.inf], name))
    assert compare("nextafter", arrays, np.nextafter(*arrays)) == []
    x = x[np.isfinite(x)]  # C leaves the exponent of the others open
    for result, expected in zip(("mantissa", "exponent"), np.frexp(x), strict=True):
        assert compare("frexp", [x], expected, {"result": result}) == []


@pytest.mark.slow
def test_numpys_validation_files():
    """With none of the files' own tolerances: our rows must allow each result."""
    folder, count, found = Path(np.__file__).parent / "_core/tests/data", 0, []
    for path in sorted(folder.glob("umath-validation-set-*.csv")):
        op = path.stem.rpartition("-")[2].replace("arc", "a")
        lines = [line.split(",") for line in path.read_text().splitlines() if line.startswith("np.")]
        for name in {line[0] for line in lines}:
            dtype = np.dtype(name.removeprefix("np."))
            bits = [[int(text, 16) for text in line[1:3]] for line in lines if line[0] == name]
            x, y = np.array(bits, f"u{dtype.itemsize}").T.copy().view(dtype)
            found += [(op, row, x[place], y[place]) for row, place in compare(op, [x], y)]
            count += len(x)
    assert found == []
    assert count > 26_000
