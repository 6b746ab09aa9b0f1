"""Each way in which the proof can fail."""

from itertools import product

import pytest

from dtypespec import validate
from dtypespec.analysis.cells import feasible
from dtypespec.analysis.witness import cell_of
from dtypespec.ir.lower import rules_of
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.classes import classify
from dtypespec.spec import load_spec
from support import copy_spec, edit, run_cli, write

NAN_ROW = r" +nan: +\{x: nan, then: true.*\n"


@pytest.fixture
def spec(tmp_path):
    return copy_spec(tmp_path, ["cast"])


def with_op(spec, rows, dtypes="{x: float32}", value="x"):
    lines = "".join(f"      {row}\n" for row in rows)
    text = f"format: 1\nop: new\ninputs: [x]\nvalue: {value}\n"
    text += f"tables:\n  t:\n    dtypes: {dtypes}\n    rows:\n"
    write(spec / "ops/new.yaml", text + lines)
    return validate(spec, ops="new")


def with_profile(spec, text, head=""):
    write(spec / "profiles/p.yaml", f"format: 1\nprofile: p\nextends: default\n{head}ops:\n  cast:\n{text}")
    return validate(spec)


@pytest.mark.slow
def test_the_shipped_spec_is_valid():
    assert validate() == []


def test_a_deleted_row_shows_nan_as_the_example(spec):
    edit(spec / "ops/cast.yaml", NAN_ROW, "")
    result = run_cli("validate", "--spec", spec)
    line = (spec / "ops/cast.yaml").read_text().splitlines().index("  to_bool:") + 1
    assert result.exit_code == 1
    assert f"cast.yaml:{line}:3: error: no row of cast.to_bool decides" in result.output
    assert "|   to_bool:" in result.output
    assert "x = nan in cast(float32" in result.output


def test_a_general_row_swallows_neither_nan_nor_infinity(spec):
    (problem,) = with_op(spec, ["nan: {x: nan, then: nan}", "rest: {then: 1}"])
    assert "x = inf" in problem.example


def test_a_gap_in_one_dtype_is_found(spec):
    rows = ["special: {x: [nan, inf], then: 0}", "other: {out: not float6_e3m2fn, then: 0}"]
    (problem,) = with_op(spec, rows, "{x: float8_e5m2, out: signed_float}")
    assert "-> float6_e3m2fn" in problem.example


def test_a_gap_as_narrow_as_the_fringe_is_found(spec):
    rows = ["special: {x: [nan, inf], then: 0}", "other: {value: any not fringe, then: 0}"]
    (problem,) = with_op(spec, rows, "{x: float32, out: float16}")
    assert 65504 < abs(float(problem.example.split()[2])) < 65520


def test_two_tables_claim_the_same_dtypes(spec):
    edit(spec / "ops/cast.yaml", r"x: \[bool, integer\], out", "x: [bool, integer, bfloat16], out")
    (problem,) = validate(spec)
    assert "float_to_int" in problem.message and "int_to_int" in problem.message
    assert "x: bfloat16" in problem.example


@pytest.mark.parametrize(
    "dead",
    [
        "{x: nan, then: 1}",
        "{x: subnormal odd, then: 1}",
        "{value: negative, then: 1}",
        "{out: int8, then: 1}",
    ],
)
def test_a_row_with_no_witness(spec, dead):
    rows = ["special: {x: [nan, inf], then: 0}", f"dead: {dead}", "rest: {then: 0}"]
    (problem,) = with_op(spec, rows, value="x * x")
    assert "no input reaches" in problem.message and "dead" in str(problem)


@pytest.mark.parametrize(
    ("out", "then", "complaint"),
    [
        ("int8", "300", "cannot hold"),
        ("int8", "nan", "cannot hold"),
        ("float8_e4m3fn", "inf", "cannot hold"),
        ("float8_e4m3fnuz", "-0", "cannot hold"),
        ("float32", "0.1", "cannot hold"),
        ("float16", "x", "cannot hold"),
        ("uint8", "max, sign: x", "cannot hold"),
        ("float16", "rounded, sign: x", "cannot hold"),
        ("float32", "rounded", "needs a `sign`"),
        ("float32", "wrapped", "only an integer"),
    ],
)
def test_a_result_that_the_output_cannot_hold(spec, out, then, complaint):
    rows = ["special: {x: [nan, inf], then: 0}", f"rest: {{then: {then}}}"]
    (problem,) = with_op(spec, rows, f"{{x: float32, out: {out}}}")
    assert complaint in problem.message and problem.example


def test_rounding_outside_the_domain(spec):
    rows = ["special: {x: [nan, inf], then: 0}", "rest: {then: rounded, sign: x}"]
    (problem,) = with_op(spec, rows, value="tanh(1 / x)")
    assert "where there is none" in problem.message and "x = 0 " in problem.example


def test_bounds_rule_out_what_cannot_happen(spec):
    rows = ["special: {x: [nan, inf], then: 0}", "rest: {value: any, then: rounded, sign: x}"]
    assert with_op(spec, rows, value="tanh(x)") == []


@pytest.mark.parametrize("op", ["add", "divide", "pow", "remainder", "atan2", "gelu", "log1p", "sin", "cast"])
def test_bounds_never_lose_a_cell(op):
    semantics = Semantics(load_spec(ops=[op], profiles=[]))
    limit = 4 if len(semantics.spec.ops[op].inputs) == 2 or op == "cast" else 6
    rules = [
        rule for rule in rules_of(semantics, op) if max(d.bits for d in (*rule.inputs, rule.out)) <= limit
    ]
    assert rules
    for rule in rules:
        for inputs in product(*(dtype.all_bits() for dtype in rule.inputs)):
            assert list(feasible(rule, cell_of(rule, inputs))), (
                str(rule),
                [*map(classify, rule.inputs, inputs)],
            )


def test_two_clauses_of_an_override_overlap(spec):
    clauses = "[{out: signed_integer, then: min}, {out: [int8, uint8], then: max}]"
    (problem,) = with_profile(spec, f"    rows:\n      float_to_int.nan: {clauses}\n")
    assert "both claim" in problem.message and "out: int8" in problem.example


def test_a_fault_in_one_old_version_is_found(spec):
    (problem,) = with_profile(
        spec, "    rows:\n      to_float.inf: {versions: 2, then: inf}\n", "versions: 1-5\n"
    )
    assert "cannot hold" in problem.message and "p@2" in problem.example


def test_a_standard_inherits_nothing_unseen(spec):
    text = """\
    dtypes: {x: float32, out: bool}
    agreed: {onnx-cast: [to_bool.zero]}
    rows:
      to_bool.other: {then: true}
"""
    unseen, uncited = with_profile(spec, text, "kind: standard\n")
    assert "to_bool.nan unseen" in unseen.message and "x = nan" in unseen.example
    assert "needs a `source`" in uncited.message


def test_errors_of_every_stage_come_at_once(tmp_path):
    spec = copy_spec(tmp_path, ["cast", "relu", "isnan"])
    edit(spec / "ops/cast.yaml", NAN_ROW, "")
    edit(spec / "ops/isnan.yaml", "tables:", "tabels:")
    edit(spec / "ops/relu.yaml", "x: negative", "x: negativ")
    edit(spec / "ops/relu.yaml", "then: nan", "then: nam")
    messages = "\n".join(problem.message for problem in validate(spec))
    for part in ("no row of cast.to_bool", "mean 'tables'", "mean 'negative'", "mean 'nan'"):
        assert part in messages
