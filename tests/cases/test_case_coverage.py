"""What each depth promises to reach."""

import os
import shutil
import subprocess
import sys
from functools import cache
from itertools import product

import numpy as np
import pytest

from dtypespec.analysis.cells import regions
from dtypespec.analysis.witness import cell_of, find_witness, is_inside
from dtypespec.cases import Selection, batches
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import rules_of
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from support import ROOT, ops_but_sums


@cache
def semantics(profile="default"):
    return Semantics(load_spec(profiles=[] if profile == "default" else [profile]), profile)


def batch(op, inputs, out=None, depth="full", **attrs):
    spec = semantics().spec
    selection = Selection(tuple(map(spec.dtype, inputs.split(","))), out and spec.dtype(out), attrs)
    return next(batches(semantics(), op, depth, selection))


def numbers(found):
    """The finite cases as Python numbers."""
    decoded = (
        [dtype.decode(bits) for dtype, bits in zip(found.rule.inputs, case.inputs, strict=True)]
        for case in found.cases
    )
    return {
        tuple(each.value for each in case) for case in decoded if all(each.kind == "finite" for each in case)
    }


def with_neighbours(values, dtype=np.float32):
    centres = np.array(values, dtype)
    return {
        (float(x),)
        for x in (*centres, *np.nextafter(centres, dtype(np.inf)), *np.nextafter(centres, dtype(-np.inf)))
    }


def test_a_cast_gets_each_limit_and_tie_with_its_neighbours():
    limits = [65504, 65520, 2**-24, 2**-25]
    ties = [1 + 2**-11, 1 + 3 * 2**-11]  # above an even value, and above an odd one
    wanted = with_neighbours([sign * value for value in limits + ties for sign in (1, -1)])
    assert wanted <= numbers(batch("cast", "float32", "float16"))


def test_a_cast_gets_every_kind_of_nan_and_the_ends_of_the_subnormals():
    nans = {0x7F800001, 0x7FBFFFFF, 0x7FC00000, 0x7FFFFFFF}
    wanted = {bits | sign for bits in nans | {1, 0x7FFFFF, 0x800000} for sign in (0, 1 << 31)}
    assert wanted <= {case.inputs[0] for case in batch("cast", "float32", "bfloat16").cases}


def test_an_integer_gets_its_limits_and_the_neighbours_of_powers_of_two():
    wanted = {-(2**63), 2**63 - 1, *(2**k + step for k in (24, 31, 32, 53) for step in (-1, 0, 1))}
    assert {(value,) for value in wanted} <= numbers(batch("cast", "int64", "float32"))


def test_every_float8_code_is_decoded():
    assert len(batch("cast", "float8_e4m3fnuz", "float32").cases) == 256


def test_the_limits_of_a_transcendental_value_are_solved_for():
    inputs = np.array(sorted(float(x) for (x,) in numbers(batch("exp", "float32"))), np.float32)
    adjacent = np.nextafter(inputs[:-1], np.float32(np.inf)) == inputs[1:]
    with np.errstate(all="ignore"):
        results = np.exp(inputs.astype(np.float64)).astype(np.float32)
    for test in (np.isinf(results), results == 0, results < np.finfo(np.float32).smallest_normal):
        assert np.any(adjacent & (test[:-1] != test[1:]))


@pytest.mark.parametrize(
    ("op", "exact"),
    [("add", lambda x, y: x + y), ("multiply", lambda x, y: x * y), ("fma", lambda x, y, z: x * y + z)],
)
def test_several_inputs_make_ties_above_even_and_odd_values(op, exact):
    steps = {exact(*case) * 2**10 for case in numbers(batch(op, "float16")) if 1 <= exact(*case) < 2}
    assert {int(step) % 2 for step in steps if step.denominator == 2} == {0, 1}


def test_ties_are_solved_for_through_steps():
    cases = numbers(batch("quantize", "float32,float32,int8"))
    ties = {
        (int(abs(x / scale)) % 2, zero % 2)
        for x, scale, zero in cases
        if scale and (x / scale).denominator == 2
    }
    assert ties == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_stochastic_rounding_gets_both_sides_of_its_threshold():
    found = batch("cast_stochastic", "float32,uint8", "float8_e4m3fn")
    results = {case.inputs: case.allowed.values for case in found.cases}
    flips = [x for (x, random), result in results.items() if results.get((x, random + 1), result) != result]
    assert {np.signbit(np.uint32(x).view(np.float32)) for x in flips} == {False, True}


def test_a_reduction_has_nan_in_every_place_and_all_minus_infinity_and_no_elements():
    rows = [
        np.array(case.inputs, np.uint32).view(np.float32) for case in batch("reduce_max", "float32").cases
    ]
    places = {(len(row), int(np.isnan(row).argmax())) for row in rows if np.isnan(row).sum() == 1}
    assert {(length, at) for length in (2, 3, 4, 5, 8, 9, 19, 35) for at in range(length)} <= places
    assert any(len(row) > 1 and np.all(row == -np.inf) for row in rows)
    assert any(len(row) == 0 for row in rows)
    assert max(map(len, rows)) > 256


def test_deep_holds_full_and_every_pair_of_a_narrow_format():
    assert len(batch("add", "float4_e2m1fn", depth="deep").cases) == 256
    full, deep = (
        {case.inputs for case in batch("add", "float32", depth=depth).cases} for depth in ("full", "deep")
    )
    assert full < deep and len(deep - full) > 500


def test_selecting_dtypes_changes_no_case():
    fresh = Semantics(semantics().spec)
    everything = {each.id: each.cases for each in batches(fresh, "maximum")}
    chosen = batch("maximum", "float8_e8m0fnu")
    assert chosen.cases == everything[chosen.id]


def chosen_inputs(spec, op, depth):
    found = batches(Semantics(load_spec(spec, ops=[op], profiles=[])), op, depth)
    return {each.id: [case.inputs for case in each.cases] for each in found}


@pytest.mark.parametrize(
    ("op", "depth", "old", "new"),
    [
        pytest.param("cast", "core", "{x: nan, then: true,", "{x: nan, then: false,", marks=pytest.mark.slow),
        ("relu", "full", "{x: -inf, then: 0}", "{x: -inf, then: x}"),
        ("add", "core", "then: -0,", "then: 0,"),
    ],
)
def test_an_edit_to_an_outcome_changes_no_input(tmp_path, op, depth, old, new):
    edited = shutil.copytree(ROOT / "spec", tmp_path / "spec")
    path = edited / "ops" / f"{op}.yaml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    assert chosen_inputs(edited, op, depth) == chosen_inputs(ROOT / "spec", op, depth)


@pytest.mark.slow
@pytest.mark.longest  # `generate --check` in CI covers the committed cases
def test_inputs_do_not_depend_on_the_process():
    program = """
from dtypespec.cases import batches
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
depths = {"cast": "core", "subtract": "full", "argmin": "core", "signbit": "deep"}
semantics = Semantics(load_spec(ops=list(depths), profiles=[]))
for op, depth in depths.items():
    print([batch.case_id(case) for batch in batches(semantics, op, depth) for case in batch.cases])
"""

    def output(seed):
        env = {**os.environ, "PYTHONHASHSEED": seed}
        return subprocess.run(
            [sys.executable, "-c", program], env=env, cwd=ROOT, capture_output=True, check=True
        ).stdout

    assert output("1") == output("2")


def reached(found):
    """As written: a row whose result names an attribute has a copy for each value of that."""
    return {case.row.written or case.row for each in found for case in each.cases}


def places(rules):
    return {place for rule in rules for place in enumerate((*rule.inputs, rule.out))}


def all_inputs(rule):
    return product(*(dtype.all_bits() for dtype in rule.inputs))


@pytest.mark.parametrize("op", ["relu", "add", "round", "clip"])
def test_core_reaches_each_row_that_the_full_set_does(op):
    assert reached(batches(semantics(), op, "core")) >= reached(batches(semantics(), op, "full"))


@pytest.mark.slow
@pytest.mark.parametrize("profile", ["default", "onnx"])
def test_core_is_small_and_reaches_every_dtype_and_row(profile):
    """A row is reachable if it is written for the op, or if brute force on a narrow dtype gets there."""
    count = 0
    for op in ops_but_sums(semantics(profile)):
        rules, core = list(rules_of(semantics(profile), op)), list(batches(semantics(profile), op, "core"))
        count += sum(len(each.cases) for each in core)
        assert places(each.rule for each in core if each.cases) == places(rules), op
        rows = reached(core)
        for rule in rules:
            missed = {row for row, boxes in rule.rows if boxes and (row.written or row) not in rows}
            if missed and not rule.op.is_reduction and sum(dtype.bits for dtype in rule.inputs) <= 8:
                assert not missed & {evaluate(rule, inputs).row for inputs in all_inputs(rule)}, rule
        if profile == "default":
            written = {
                row.at for table in semantics().spec.op(op).tables for row in table.rows if not row.shared
            }
            # A call with no inputs has no dtype, so it cannot be a case.
            uncallable = {x.at for x, _ in rules[0].rows if x.name == "empty" and rules[0].op.is_variadic}
            assert written - uncallable <= {row.at for row in rows}, op
    assert count <= 32_000


@pytest.mark.parametrize(
    "op",
    [
        "add",
        "multiply",
        "divide",
        "remainder",
        "log",
        *(pytest.param(op, marks=pytest.mark.slow) for op in ("pow", "fma", "cast")),
    ],
)
def test_every_region_that_brute_force_reaches_has_a_witness_and_a_case(op):
    spec = semantics().spec
    narrow = spec.dtype("float8_e4m3fnuz" if op in ("log", "cast") else "float4_e2m1fn")
    out = spec.dtype("float6_e2m3fn") if op == "cast" else None
    for found in batches(
        semantics(), op, "full", Selection((narrow,), out, {"saturate": True, "rounding": "up"})
    ):
        rule = found.rule
        cells = {cell_of(rule, inputs) for inputs in all_inputs(rule)}
        boxes = [box for _, box in regions(rule) if any(is_inside(cell, box) for cell in cells)]
        assert len(boxes) > 2
        for box in boxes:
            assert find_witness(rule, box) is not None
            assert any(is_inside(cell_of(rule, case.inputs), box) for case in found.cases)


@pytest.mark.parametrize("out", ["int8", "float8_e4m3fn"])
def test_special_values_meet_a_zero_point_of_zero(out):
    cases = batch("quantize", f"float32,float32,{out}").cases
    assert {0x7FC00000, 0x7F800000, 0xFF800000, 0x80000000} <= {
        c.inputs[0] for c in cases if c.inputs[2] == 0
    }
