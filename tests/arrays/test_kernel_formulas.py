"""Kernels of users' own formulas are as accurate as the manual says, in any state of the processor."""

import ctypes
import platform
import random

import numpy as np
import pytest
from gmpy2 import mpq

import dtypespec
from arrays.kernel_support import build, shipped_kernels
from dtypespec.arrays.forms import form
from dtypespec.arrays.plan import plan_for
from dtypespec.arrays.router import PLAIN
from dtypespec.arrays.shortcuts import _BY_FORM
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.expression import parse
from dtypespec.spec import load_spec
from numerics.formulas import OutOfReach, random_formula, reference
from support import copy_spec, edit, write

OP = """
    format: 1
    op: {name}
    inputs: [x]
    value: {value}
    tables:
      floats:
        dtypes: {{x: [float16, float32, float64]}}
        rows:
          none: {{x: any, value: none, then: nan}}
          include: float_result
"""
PAPERS = {
    "asinh": "log(x + sqrt(x * x + 1))",
    "versine": "1 - cos(x)",
    "cube_root": "pow(abs(x), 1 / 3)",
    "textbook_gelu": "x * (1 + erf(x / sqrt(2))) / 2",
    "textbook_softplus": "log(1 + exp(x))",
    "sinpi": "sin(pi * x)",
    "logistic": "exp(x) / (1 + exp(x))",
    "bernoulli": "x / (exp(x) - 1)",
    "shrink": "x - tanh(x)",
    "cubic": "x * x * x - 3 * x * x + 3 * x - 1",
    "turn": "mod(x, 2 * pi)",
}
INPUTS = [2 * np.pi, -3e38, -1e19, 1e-40, 1e-10, 1.0000001, -0.3, 2.5, -9.0, 20.0, 1e30]


def spec_of(folder, formulas):
    spec = copy_spec(folder, ["cast"])
    for name, value in formulas.items():
        write(spec / f"ops/{name}.yaml", OP.format(name=name, value=value))
    return spec


def assert_accurate(kernel, text, inputs):
    """Returns how many results were compared."""
    compared = 0
    for dtype, ulps in ((np.float32, 1), (np.float64, 4)):
        for x in np.array(inputs, dtype):
            try:
                wanted = reference(text, float(x))
            except OutOfReach:
                continue
            (got,), compared = kernel(np.array([x])).tolist(), compared + 1
            if wanted is None:
                assert np.isnan(got), (text, x)
            elif abs(wanted) < float(np.finfo(dtype).max):
                step = mpq(float(np.spacing(dtype(abs(float(wanted))))))
                assert abs(mpq(got) - wanted) <= ulps * step, (text, dtype, x)
    return compared


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    return spec_of(tmp_path_factory.mktemp("papers"), PAPERS)


def test_formulas_from_papers(papers):
    kernels = build(load_spec(papers))
    for name, text in PAPERS.items():
        assert assert_accurate(getattr(kernels, name), text, INPUTS) >= 10
    assert kernels.asinh(np.float32(-3e38)) == pytest.approx(-89.29, abs=0.005)
    assert kernels.sinpi(np.float32([1, 3e38, 0.5, -7])).tolist() == [0, 0, 1, 0]
    assert kernels.logistic(np.float32([-1e30, 1e30])).tolist() == [0, 1]


@pytest.mark.slow
def test_their_vectors_can_be_made_and_their_kernels_pass_them(papers, tmp_path):
    assert {x.message for x in dtypespec.validate(spec=papers)} == set()
    dtypespec.generate(tmp_path, spec=papers)
    path = write(tmp_path / "python/k.py", "from dtypespec_kernels import *")
    report = dtypespec.check(path, spec=papers, ops=list(PAPERS), from_="float32", forms=["body"])
    assert report.ok and report.tally.passed > 10_000


@pytest.mark.slow
def test_random_formulas(tmp_path):
    chance = random.Random(1)
    formulas = {f"f{n}": f"0 * x + {random_formula(chance, chance.choice((2, 3)))}" for n in range(80)}
    kernels = build(load_spec(spec_of(tmp_path, formulas)))
    assert (
        sum(assert_accurate(getattr(kernels, name), text, INPUTS) for name, text in formulas.items()) > 1000
    )


def test_a_remainder_of_a_long_power(tmp_path):
    spec = copy_spec(tmp_path, ["cast"])
    tables = "{all: {dtypes: {x: int32}, rows: {all: {then: wrapped}}}}"
    write(
        spec / "ops/f.yaml", f"format: 1\nop: f\ninputs: [x]\nvalue: mod(pow(3, abs(x)), 7)\ntables: {tables}"
    )
    exponents = [100001, -50, 5, 2**31 - 1]
    assert build(load_spec(spec)).f(np.int32(exponents)).tolist() == [pow(3, abs(n), 7) for n in exponents]


@pytest.mark.parametrize(("fold", "picks"), [("add", False), ("bitwise_or", False), ("minimum", True)])
def test_a_fold_must_pick_an_operand(tmp_path, fold, picks):
    spec = copy_spec(tmp_path, ["cast", fold])
    tables = "{all: {dtypes: {x: int32}, rows: {empty: {x: empty, then: 0}, some: {then: folded}}}}"
    write(spec / "ops/total.yaml", f"format: 1\nop: total\ninputs: [x]\nfold: {fold}\ntables: {tables}")
    messages = [problem.message for problem in dtypespec.validate(spec=spec, ops="total")]
    assert messages == ([] if picks else [f"a fold must pick one of its operands, and {fold} does not"])


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it sets bits of MXCSR")
@pytest.mark.parametrize("mode", [0x8040, 0x2000, 0x4000, 0x6000], ids=["flush", "down", "up", "to zero"])
def test_results_do_not_depend_on_the_state_of_the_processor(mode):
    k, x = shipped_kernels(), np.resize(np.float32([1e-40, -1e-42, 0.1, 3.3]), 1 << 17)
    calls = (
        lambda: k.add(x, x[::-1]),
        lambda: k.log(x),
        lambda: k.ceil(x),
        lambda: k.tanh(x),
        lambda: k.cast(x, "bool"),
    )
    wanted = [call().tobytes() for call in calls]
    libm, usual, odd = ctypes.CDLL(None), (ctypes.c_uint32 * 8)(), (ctypes.c_uint32 * 8)()
    libm.fegetenv(usual), libm.fegetenv(odd)
    odd[7] |= mode
    libm.fesetenv(odd)
    try:
        got = [call().tobytes() for call in calls]
        libm.fegetenv(odd)
    finally:
        libm.fesetenv(usual)
    assert got == wanted and odd[7] & mode == mode


def test_odd_arguments():
    k = shipped_kernels()
    with pytest.raises(TypeError, match="masked array"):
        k.relu(np.ma.array([1.0, -2.0], mask=[True, False]))
    assert k.max(deep := np.ones((1,) * 33, np.float32), deep).shape == deep.shape
    assert k.cast([2**63 + 1, 1], "uint64").tolist() == [2**63 + 1, 1]
    odd = np.full(1 << 17, 0xC4, np.uint8).view(bool)
    for result in (k.cast(odd, "bool"), k.cast(odd, "uint8"), k.maximum(odd, odd), k.where(odd, odd, odd)):
        assert set(result.view(np.uint8).tolist()) == {1}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["half", "float8_e3m4"])
def test_a_dtype_is_not_taken_for_numpys_by_its_name(tmp_path, name):
    spec = copy_spec(tmp_path, ["cast"])
    bits = 16 if name == "half" else 8
    text = (spec / "dtypes.yaml").read_text()
    entry = f"\ndtypes:\n  {name}: {{kind: float, bits: {bits}, exponent: 2, bias: 1, nan: ieee}}\n"
    text = text.replace(name, f"old_{name}")
    write(spec / "dtypes.yaml", text.replace("\ndtypes:\n", entry, 1))
    one = build(load_spec(spec)).cast(np.float32([1]), name)
    assert (one.dtype, one.tolist()) == (f"uint{bits}", [1 << bits - 3])
    assert dtypespec.explain("cast", "1", spec=spec, from_="float32", to=name).result == 1 << bits - 3
    with pytest.raises(dtypespec.UsageError, match="no array type"):
        dtypespec.check("numpy", spec=spec, ops="cast", from_="float32", to=name, forms=["body"])


@pytest.mark.parametrize(
    ("text", "rounding", "x", "result"),
    [
        ("cos(pi * x)", "down", 1, -1),
        ("pow(abs(x), 1 / 3)", "up", 27, 3),
        ("log(1 + abs(x)) / log(10)", "down", 999, 3),
        ("(exp(x) - exp(-x)) / (exp(x) + exp(-x))", "down", 50, 1 - 2**-11),
    ],
)
def test_a_directed_rounding_of_an_exact_value_or_a_limit(tmp_path, text, rounding, x, result):
    spec = spec_of(tmp_path, {"f": text})
    edit(spec / "ops/f.yaml", "    rows:", f"    rounding: {rounding}\n    rows:")
    assert build(load_spec(spec)).f(np.float16([x])).tolist() == [result]


TWO_INPUTS = """
    format: 1
    op: f
    inputs: [x, y]
    value: {value}
    tables:
      all:
        dtypes: {{x: float64, out: [int64, float32, float64]}}
        rounding: {rounding}
        rows:
          none: {{x: any, value: none, then: 0}}
          high: {{value: above_range, then: max}}
          low: {{value: below_range, then: min}}
          rest: {{value: in_range, then: rounded}}
"""


@pytest.mark.parametrize(
    ("value", "rounding", "inputs", "out", "result"),
    [
        ("x * y", "toward_zero", (10, 1.7e308), "int64", 2**63 - 1),
        ("x * y", "toward_zero", (-88.72283999999998, 1e300), "int64", -(2**63)),
        ("exp(x + y)", "toward_zero", (400, 0), "int64", 2**63 - 1),
        ("sqrt(x * x + y * y)", "up", (32, 1e-100), "float32", 32 + 2**-18),
        ("sqrt(x * x + y * y)", "nearest_even", (-144.5, 5.2e-235), "int64", 145),
        ("sqrt(x + y)", "down", (4, -5e-324), "float64", 2 - 2**-52),
        ("trunc(x + y)", "up", (1e100, 0.5), "float64", 1e100),
    ],
)
def test_a_huge_or_a_tiny_part_is_not_lost(tmp_path, value, rounding, inputs, out, result):
    spec = copy_spec(tmp_path, ["cast"])
    write(spec / "ops/f.yaml", TWO_INPUTS.format(value=value, rounding=rounding))
    loaded = load_spec(spec)
    plan = plan_for(
        lower(Semantics(loaded), "f", [loaded.dtype("float64")] * 2, loaded.dtype(out)), False, PLAIN
    )
    with np.errstate(all="ignore"):
        bits = plan.evaluate([np.float64([x]).view(np.uint64) for x in inputs], [])
    assert bits.view(out).tolist() == [result]


def test_a_row_that_only_the_proof_needs_is_not_unreachable(tmp_path):
    spec = spec_of(tmp_path, {"f": PAPERS["asinh"]})
    edit(
        spec / "ops/f.yaml", "none: {x: any, value", "special: {x: [nan, inf], then: nan}\n      none: {value"
    )
    assert dtypespec.validate(spec=spec, ops="f") == []
    edit(spec / "ops/f.yaml", "none: .*", "")
    assert "`value` is `none`" in dtypespec.validate(spec=spec, ops="f")[0].message


def test_a_fast_way_goes_by_what_a_formula_means():
    spellings = {"1 / (1 + exp(-a))": "1 / (exp(-x) + 1)", "a + b": "y + x", "a * b + c": "z + y * x"}
    for known, text in spellings.items():
        assert form(parse(text), {"x": "a", "y": "b", "z": "c"}) == known
    assert all(form(parse(text), {name: name for name in "abc"}) == text for text in _BY_FORM if text)
