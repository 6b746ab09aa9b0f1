"""Outcomes over attributes, bounds, the rounding `odd` and listed dtypes, with values worked out by hand."""

import re

import numpy as np
import pytest

from dtypespec import UsageError, explain, validate, vectors
from dtypespec.spec.blocks import block_ops
from support import ROOT, write


def bits(value):
    return int(np.float32(value).view(np.uint32))


def overlay(folder, **files):
    write(folder / "dtypespec.yaml", "format: 1\nextends: shipped\n")
    for name, text in files.items():
        write(folder / f"{name.replace('__', '/')}.yaml", f"format: 1\n{text}\n")
    return folder


def profile(folder, op, rows):
    return write(
        folder / "p.yaml", f"format: 1\nprofile: p\nextends: default\nops: {{{op}: {{rows: {{{rows}}}}}}}"
    )


def one_op(folder, value, rows, more=""):
    table = f"tables: {{all: {{dtypes: {{x: float32}}, rows: {{{rows}}}}}}}"
    return overlay(folder, ops__mine=f"op: mine\ninputs: [x]\nvalue: {value}\n{more}\n{table}")


@pytest.mark.parametrize(
    ("op", "dtype", "attrs", "result"),
    [
        ("elu", "float32", {"alpha": 2}, bits(-2)),
        ("elu", "float16", {"alpha": 1e6}, 0xFC00),
        ("elu", "float8_e5m2", {"alpha": 0.3}, 0xB5),
        ("selu", "float32", {"alpha": 2, "gamma": -3}, bits(6)),
        ("selu", "float32", {}, bits(-float(np.float32(1.6732632)) * float(np.float32(1.050701)))),
    ],
)
def test_an_outcome_computes_with_attributes(op, dtype, attrs, result):
    assert explain(op, "-inf", from_=dtype, attrs=attrs).result == result


@pytest.mark.slow
def test_an_outcome_may_not_compute_with_an_input(tmp_path):
    (problem,) = validate(spec=one_op(tmp_path, "x", "all: {x: any, then: 2 * x}"), ops="mine")
    assert "only with attributes" in problem.message


def test_a_step_takes_constants_and_attributes(tmp_path):
    steps = "{a: {op: multiply, inputs: [x, gain]}, b: {op: add, inputs: [a, 1]}}"
    head = "op: mine\ninputs: [x]\nattributes: {gain: {dtype: float32, values: [0.1], default: 0.1}}"
    spec = overlay(tmp_path, ops__mine=f"{head}\ntables: {{all: {{dtypes: {{x: float16}}, steps: {steps}}}}}")
    assert validate(spec=spec, ops="mine") == []
    for x in np.float16([3, 1000, -9.99]):
        expected = x * np.float16(0.1) + np.float16(1)
        assert explain("mine", float(x), from_="float16", spec=spec).result == expected.view(np.uint16)


# sqrt(2) is 0x3fb504f3 and 0.203 ULP more. One ULP is 1.19e-7 there, which is 8.43e-8 of it.
@pytest.mark.parametrize(
    ("bound", "below", "above"),
    [
        ("{ulps: 1}", 1, 1),
        ("{ulps: 1.0}", 0, 1),
        ("{ulps: 1.5}", 1, 1),
        ("{ulps: 1.9}", 1, 2),
        ("{ulps: 0.1}", 0, 0),
        ("{absolute: 1e-6}", 8, 8),
        ("{relative: 1e-6}", 11, 12),
        ("{relative: 1e-6, ulps: 20.0}", 19, 20),
    ],
)
def test_a_bound_counts_from_the_exact_value(tmp_path, bound, below, above):
    chip = profile(tmp_path, "sqrt", f"floats.inexact: {{then: {bound}}}")
    allowed = explain("sqrt", 2, profile=chip).allowed
    assert [step for step in range(-30, 30) if allowed.admits(0x3FB504F3 + step)] == [
        *range(-below, above + 1)
    ]


def test_a_range_has_its_own_bound(tmp_path):
    rows = "[{x: 'finite >= -3.2 <= 3.2', then: {absolute: 1e-6}}, {x: '> 3.2', then: {relative: 0.01}}]"
    chip = profile(tmp_path, "sin", f"floats.inexact_wide: {rows}")
    assert validate(ops="sin", profiles=[chip]) == []
    near_pi, far = (explain("sin", x, profile=chip).allowed for x in (3.1415927, 100))
    assert near_pi.admits(bits(5e-7)) and not near_pi.admits(bits(1e-6))  # the sine is -8.7e-8
    assert far.admits(bits(-0.51)) and not far.admits(bits(-0.512))  # it is -0.50637
    assert not explain("sin", -100, profile=chip).allowed.admits(bits(0.51))


@pytest.mark.parametrize(
    ("x", "result"),
    [(1, 0x3C00), (1.0001, 0x3C01), (1.0015, 0x3C01), (1.002, 0x3C03), (-1e-30, 0x8001), (1e9, 0x7BFF)],
)
def test_rounding_to_odd(x, result):
    assert explain("cast", x, to="float16", attrs={"rounding": "odd"}).result == result


@pytest.mark.parametrize(("x", "code"), [(0.3, 11), (-0.0, 7), (0.039, 7), (0.04, 8), ("inf", 15), (-7, 0)])
def test_nf4_takes_the_nearest_value(x, code):
    assert explain("cast", x, to="nf4").result == code


def test_a_list_in_any_order(tmp_path):
    spec = overlay(tmp_path, dtypes="dtypes: {four: {kind: list, values: [0, 4, -1, 1]}}")
    assert validate(spec=spec, ops="cast", profiles=["default"]) == []
    # In order the values are -1, 0, 1, 4, so a tie goes to -1 or to 1.
    assert [explain("cast", x, to="four", spec=spec).result for x in (-0.5, 0.5, 2.5, 2.6)] == [2, 3, 3, 1]
    assert explain("cast", 4, from_="four", to="float32", spec=spec).result == bits(4)


@pytest.mark.parametrize(
    ("values", "words"), [("0, 1, 2", "has 3"), ("0, 1, 1.0, 2", "twice"), ("0, 1, 2, nan", "is 0")]
)
def test_a_bad_list(tmp_path, values, words):
    spec = overlay(tmp_path, dtypes=f"dtypes: {{bad: {{kind: list, values: [{values}]}}}}")
    assert any(words in problem.message for problem in validate(spec=spec, ops="isnan", profiles=["default"]))


@pytest.mark.parametrize(
    ("value", "has_pole"),
    [
        ("sin(x) / cos(x)", False),
        ("1 / (3 * x - 1)", False),
        ("1 / (4 * x - 1)", True),
        ("1 / sin(x)", True),
        ("tan(3 * x)", False),
        ("tan(pi * x)", True),
        ("tan(pi * x / 6)", True),
    ],
)
def test_only_a_pole_that_a_float_can_hit_needs_a_row(tmp_path, value, has_pole):
    rows = "special: {x: [nan, inf], then: nan}, include: float_result"
    assert bool(validate(spec=one_op(tmp_path, value, rows), ops="mine")) == has_pole
    guarded = one_op(tmp_path, value, f"none: {{value: none, then: nan}}, {rows}")
    assert has_pole or validate(spec=guarded, ops="mine") == []


def test_a_wider_result_is_rounded_once():
    assert explain("multiply", 448, 448, from_="float8_e4m3fn", to="float32").result == bits(448 * 448)
    assert explain("divide", 1, 3, from_="float16", to="float32").result == bits(1 / 3)
    with pytest.raises(UsageError, match="does not hold every bfloat16"):
        explain("add", 1, 1, from_="bfloat16", to="float16")


@pytest.mark.slow
def test_an_op_stored_before_its_name_was_shipped_still_opens(tmp_path):
    table = "tables: {mine: {dtypes: {a: float32}, rows: {all: {a: any, then: a}}}}"
    spec = overlay(
        tmp_path,
        ops__elu=f"op: elu\ninputs: [a]\n{table}",
        dtypes="dtypes: {nf4: {kind: int, bits: 4, signed: false}}",
    )
    assert validate(spec=spec, ops="elu,cast") == []
    assert explain("elu", -1, spec=spec).result == bits(-1)


@pytest.mark.slow
def test_rounding_to_odd_gets_cases_only_on_request(tmp_path):
    """A kernel that was written for the five usual roundings goes on passing."""
    chip = write(
        tmp_path / "p.yaml",
        "format: 1\nprofile: p\nextends: default\nops: {cast: {attributes: {rounding: {values: [up, odd]}}}}",
    )
    requests = [{}, {"attrs": {"saturate": True}}, {"attrs": {"rounding": "odd"}}, {"profile": chip}]
    for at, request in enumerate(requests):
        vectors(folder := tmp_path / str(at), ops="cast", from_="float32", to="float16", **request)
        assert ("rounding=odd" in next(folder.rglob("cast.json")).read_text()) == (at > 1)


@pytest.mark.slow
def test_a_cast_of_ones_own_need_not_serve_nf4(tmp_path):
    text = (ROOT / "spec/ops/cast.yaml").read_text()
    older = re.sub(r"(?ms)^  from_listed:.*?(?=^\S)|^[^\n]*to: nf4[^\n]*", "", text)
    write(overlay(tmp_path) / "ops/cast.yaml", older)
    assert "listed" not in older
    assert validate(spec=tmp_path, ops=block_ops(tmp_path), profiles=["default"]) == []
