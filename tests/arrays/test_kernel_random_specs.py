"""A random valid format, or a random valid table, gives kernels that agree with the evaluator."""

from itertools import product

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from arrays.kernel_support import build, disagreements
from arrays.program_support import settled_share
from dtypespec.analysis.proof import prove
from dtypespec.cases.depths import full_inputs
from dtypespec.ir.lower import lower, rules_of
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.classes import INPUT_CLASSES
from dtypespec.numerics.rounding import ROUNDINGS, VALUE_CLASSES
from dtypespec.spec import SpecError, load_spec
from support import copy_spec, edit, write

QUICK = settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


@st.composite
def formats(draw):
    exponent, mantissa, signed = draw(st.integers(1, 7)), draw(st.integers(0, 12)), draw(st.booleans())
    nan = draw(st.sampled_from(["ieee", "all_ones", "negative_zero", "none"]))
    bias = (1 << exponent - 1) + draw(st.integers(-6, 6))
    inf = nan == "ieee" or draw(st.booleans())
    bits = exponent + mantissa + signed
    layout = f"bits: {bits}, exponent: {exponent}, bias: {bias}, signed: {signed}"
    return f"{{kind: float, {layout}, nan: {nan}, inf: {inf}}}"


@pytest.mark.slow
@QUICK
@given(formats(), st.sampled_from(ROUNDINGS))
def test_a_random_format(tmp_path_factory, entry, rounding):
    folder = copy_spec(tmp_path_factory.mktemp("format"), ["cast", "add", "maximum"])
    edit(folder / "dtypes.yaml", "\ndtypes:\n", f"\ndtypes:\n  new: {entry}\n")
    try:
        spec = load_spec(folder)
    except SpecError as error:
        assert all(problem.at.file.label == "spec/dtypes.yaml" for problem in error.problems)
        assume(False)
    assert prove(spec) == []
    new, default, kernels = spec.dtype("new"), Semantics(spec), build(spec)
    rules = [lower(default, op, [new, new]) for op in ("add", "maximum")]
    for other in map(spec.dtype, ("float64", "float32", "int64", "float8_e4m3fn")):
        rules += [
            lower(default, "cast", [a], b, {"rounding": rounding}) for a, b in ((new, other), (other, new))
        ]
    for rule in rules:
        settled_share(rule, 300)
    assert [line for rule in rules for line in disagreements(kernels, rule, full_inputs(rule))] == []


def classes(names):
    words = st.tuples(st.sampled_from(["", "+", "-"]), st.sampled_from(sorted(names))).map("".join)
    return st.lists(words, min_size=1, max_size=3).map(lambda own: f"[{', '.join(own)}]")


OPERAND = classes(set(INPUT_CLASSES) - {"empty"})
ROW = st.fixed_dictionaries(
    {
        "then": st.sampled_from(
            ["x", "y", "1", "0, sign: x * y", "max, sign: -y", "invalid", "smallest", "x, sign: y"]
        )
    },
    optional={"x": OPERAND, "y": OPERAND, "value": classes(VALUE_CLASSES)},
)
DTYPES = "[float4, float6_e3m2fn, float8_e5m2fnuz, float32]"
VALUES = [
    "x + y",
    "x * y - x",
    "x / y",
    "fmod(x, y)",
    "floor(x) - max(y, 0.5)",
    "sqrt(x) * 2",
    "compare(x, -y)",
]


@pytest.mark.slow
@QUICK
@given(st.lists(ROW, min_size=1, max_size=5), st.sampled_from(VALUES), st.sampled_from(ROUNDINGS))
def test_a_random_table(tmp_path_factory, rows, value, rounding):
    folder = copy_spec(tmp_path_factory.mktemp("table"), ["isnan"])
    lines = [f"row{n}: {{{', '.join(map(': '.join, row.items()))}}}" for n, row in enumerate(rows)]
    lines += ["special: {some: [nan, inf], then: invalid}", "none: {value: none, then: min}"]
    table = f"dtypes: {{x: {DTYPES}}}\n    rounding: {rounding}\n    rows:"
    body = "".join(f"\n      {line}" for line in [*lines, "include: float_result"])
    write(
        folder / "ops/new.yaml",
        f"format: 1\nop: new\ninputs: [x, y]\nvalue: {value}\ntables:\n  t:\n    {table}{body}\n",
    )
    spec = load_spec(folder)
    # A random row is often hidden by an earlier one, which does no harm here.
    assert [problem for problem in prove(spec) if "no input reaches" not in problem.message] == []
    kernels = build(spec)
    for rule in rules_of(Semantics(spec), "new"):
        every = list(product(rule.out.all_bits(), repeat=2)) if rule.out.bits == 4 else full_inputs(rule)
        assert disagreements(kernels, rule, every) == []
        settled_share(rule, 300)
