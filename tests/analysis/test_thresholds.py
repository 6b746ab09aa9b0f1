"""Thresholds in rows, from the YAML to every reader. Python's own comparisons give the expected values."""

import math
import operator
import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from arrays.kernel_support import build, call
from dtypespec import validate
from dtypespec.cases.core import core_inputs
from dtypespec.cases.depths import full_inputs
from dtypespec.commands.diff.cells import differing_cells
from dtypespec.commands.sweep.sets import Evaluator
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from support import copy_spec, run_cli, write

OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
CLASSES = {
    "": lambda x: True,
    "finite": math.isfinite,
    "odd": lambda x: math.isfinite(x) and x % 2 == 1,
    "fractional": lambda x: math.isfinite(x) and x % 1 != 0,
    "negative": lambda x: -math.inf < x < 0,
}
NUMBERS = ["-300", "-3", "-0.1", "0", "0.25", "1", "2.5", "3", "4", "88", "1e9"]
SPECIALS = "specials: {x: [nan, inf], then: nan}"


@pytest.fixture
def spec(tmp_path):
    return copy_spec(tmp_path, ["cast", "maximum"])


def write_op(spec, rows, dtypes="{x: float32}", value="x", inputs="x", name="new", head=""):
    text = f"format: 1\nop: {name}\ninputs: [{inputs}]\n" + f"value: {value}\n" * bool(value)
    text += f"{head}tables:\n  t:\n    dtypes: {dtypes}\n    rows:\n"
    write(spec / f"ops/{name}.yaml", text + "".join(f"      {row}\n" for row in rows))


def problems(spec, *args, **options):
    write_op(spec, *args, **options)
    return [f"{one.message}; {one.example}" for one in validate(spec, ops="new")]


def rule_of(spec, *dtypes, op="new", profile="default"):
    loaded = load_spec(spec)
    return lower(Semantics(loaded, profile), op, [loaded.dtype(name) for name in dtypes])


def bits(*numbers):
    return np.array(numbers, np.float32).view(np.uint32).tolist()


def test_the_proof_finds_the_one_value_between_two_thresholds(spec):
    rows = ["nan: {x: nan, then: nan}", 'high: {x: "> 88", then: 1}', 'low: {x: "< 88", then: 0}']
    (gap,) = problems(spec, rows)
    assert "no row of new.t decides" in gap and "x = 88 in" in gap
    assert problems(spec, [*rows[:2], "low: {x: <=88, then: 0}"]) == []


def test_a_gap_counts_only_in_a_dtype_that_has_a_value_there(spec):
    rows = ['high: {x: ">= 4", then: 1}', 'low: {x: "<= 3", then: 0}']
    assert problems(spec, rows, "{x: [int8, uint64]}") == []
    assert "x = 3." in problems(spec, ["nan: {x: nan, then: nan}", *rows])[0]


def test_a_nan_passes_no_threshold(spec):
    assert "x = nan" in problems(spec, ['high: {x: "> 0", then: 1}', 'low: {x: "<= 0", then: 0}'])[0]


def test_a_threshold_keeps_the_value_from_overflowing(spec):
    def rows(limit):
        return [SPECIALS, f'high: {{x: "> {limit}", then: inf}}', "rest: {then: rounded}"]

    assert problems(spec, rows(88.7), value="exp(x)") == []
    assert "cannot hold" in problems(spec, rows(88.8), value="exp(x)")[0]


def test_a_threshold_lets_a_narrower_dtype_hold_the_input(spec):
    def rows(limit):
        return [f'fits: {{x: ">= 0 and < {limit}", then: x}}', "rest: {then: 0}"]

    assert problems(spec, rows(256), "{x: int32, out: uint8}") == []
    assert "x = 256" in problems(spec, rows(257), "{x: int32, out: uint8}")[0]


@pytest.mark.parametrize(
    "dead", ['x: "> 100"', 'x: "negative > 1"', 'x: "odd > 1 < 3"', 'value: "> 1"', 'value: "zero > 0.5"']
)
def test_a_row_that_thresholds_leave_no_input_is_reported(spec, dead):
    rows = [SPECIALS, 'high: {x: "> 88", then: 1}', f"dead: {{{dead}, then: 2}}", "rest: {then: 0}"]
    (problem,) = problems(spec, rows, value="sin(x)")
    assert "no input reaches this row" in problem


def test_a_narrow_band_of_the_value_has_a_witness(spec):
    rows = [SPECIALS, 'narrow: {value: "> 1234.5 < 1234.6", then: 1}', "rest: {then: 0}"]
    assert problems(spec, rows, value="exp(x)") == []


@pytest.mark.parametrize(
    ("first", "second", "overlap"),
    [
        ('x: "> 88"', 'x: "<= 88"', False),
        ('x: ">= 88"', 'x: "<= 88"', True),
        ('x: "> 88"', "x: below_one", False),
        ('x: "> 0.5"', "x: below_one", True),
        ('value: "> 5"', 'value: "< 6"', True),
        ('value: "> 5"', "value: negative", False),
    ],
)
def test_clauses_overlap_only_where_their_thresholds_do(spec, first, second, overlap):
    write_op(spec, [SPECIALS, "rest: {then: 0}"])
    clauses = f"[{{{first}, then: 1}}, {{{second}, then: 2}}]"
    write(
        spec / "profiles/p.yaml",
        f"format: 1\nprofile: p\nextends: default\nops: {{new: {{rows: {{t.rest: {clauses}}}}}}}",
    )
    assert ["both claim" in one.message for one in validate(spec, ops="new")] == [True] * overlap


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("> 88", "needs quotes"),
        (">= 88", "needs quotes"),
        ('">"', "needs a finite number"),
        ('"> inf"', "needs a finite number"),
        ('"> y"', "needs a finite number"),
        ('"> 0x10"', "needs a finite number"),
        ('"> 1e999"', "outside the range"),
        ('"x > 1"', "write thresholds as"),
        ('"1 < x < 5"', "write thresholds as"),
        ('"< 1 or > 5"', "write thresholds as"),
        ('"> 5 < 1"', "no number passes"),
        ('"finite not > 5"', "opposite comparison"),
        ('"== 5"', "write thresholds as"),
        ('"=> 5"', "write thresholds as"),
    ],
)
def test_a_mistyped_threshold_is_explained(spec, condition, message):
    (problem,) = problems(spec, [f"a: {{x: {condition}, then: 0}}", "rest: {x: any, then: 0}"])
    assert message in problem


def test_a_reduction_has_no_thresholds(spec):
    (problem,) = problems(spec, ['a: {x: "> 1", then: folded}'], value="", head="fold: maximum\n")
    assert "cannot have thresholds" in problem


def test_cases_lie_on_both_sides_of_each_threshold(spec):
    rows = ["specials: {some: [nan, inf], then: nan}", 'high: {x: "> 88", y: negative, then: 1}']
    write_op(
        spec, [*rows, 'sum: {value: "<= -1000", then: 2}', "rest: {then: 0}"], value="x + y", inputs="x, y"
    )
    rule = rule_of(spec, "float32", "float32")
    ((_, core),) = core_inputs([rule])
    for cases in (full_inputs(rule), core):
        x, y = np.array(cases, np.uint32).view(np.float32).T
        for wanted in (88 - 2**-17, 88, 88 + 2**-17):
            assert ((x == wanted) & (y < 0)).any()
        with np.errstate(invalid="ignore"):
            assert {-1000 - 2**-14, -1000, -1000 + 2**-14} <= set((x.astype(float) + y).tolist())


def test_a_large_call_takes_no_shortcut_past_a_threshold(spec):
    rows = ['band: {x: "> 1234.5 < 1234.501", then: 0}', "rest: {x: any, then: x}"]
    write_op(spec, rows, value="")
    x = np.resize(np.array([1234.5, 1234.5005, 1234.502], np.float32), 1 << 17)
    assert (build(load_spec(spec)).new(x) == np.where(np.arange(len(x)) % 3 == 1, 0, x)).all()


def test_thresholds_are_exact_in_the_widest_dtypes(spec):
    rows = [
        'huge: {x: "> 9223372036854775806", then: 2}',
        'some: {x: ">= 0.1", then: 1}',
        "rest: {x: any, then: 0}",
    ]
    write_op(spec, rows, "{x: [int64, float64]}", value="")
    kernels = build(load_spec(spec))
    assert kernels.new(np.array([2**63 - 1, 2**63 - 2, 0])).tolist() == [2, 1, 0]
    assert kernels.new(np.array([0.1, np.nextafter(0.1, 0), 2.0**63, np.inf, np.nan])).tolist() == [
        1,
        0,
        2,
        2,
        0,
    ]


def test_a_step_and_its_rows_may_have_thresholds(spec):
    write_op(spec, ['high: {x: "> 6", then: 6}', "rest: {x: any, then: x}"], value="", name="cap")
    write(
        spec / "ops/new.yaml",
        """
        format: 1
        op: new
        inputs: [x]
        tables:
          t:
            dtypes: {x: float32}
            steps: {capped: {op: cap, inputs: [x]}}
            rows:
              middle: {capped: "> 4.25 < 4.5", then: 0}
              rest: {capped: any, then: capped}
        """,
    )
    assert validate(spec) == []
    rule = rule_of(spec, "float32")
    assert [evaluate(rule, [x]).allowed.first for x in bits(4.25, 4.3, 7)] == bits(4.25, 0, 6)
    assert set(bits(4.25, 4.5, 6, 6 + 2**-21)) <= {x for (x,) in full_inputs(rule)}


def test_the_commands_show_thresholds(spec, tmp_path):
    write_op(spec, [SPECIALS, 'high: {x: ["> 88", "< -88"], then: 1}', "rest: {then: 0}"], value="")
    assert "t.high" in run_cli("explain", "new", "89", "--from", "float32", "--spec", spec).output
    assert run_cli("generate", "--spec", spec, "--op", "new", "--out", tmp_path / "out").exit_code == 0
    assert "`< -88`" in next((tmp_path / "out/docs").rglob("new.md")).read_text()
    header = "".join(path.read_text() for path in (tmp_path / "out/cpp").rglob("new.hpp"))
    assert "0x42b00000" in header and "0x42b00001" in header


def random_test(chance):
    """A condition as text, and as a function."""
    word = chance.choice(["", "", *CLASSES])
    low, high = sorted(chance.sample(NUMBERS, 2), key=float)
    sides = [(chance.choice([">", ">="]), low), (chance.choice(["<", "<="]), high)]
    sides = chance.sample(sides, chance.choice([1, 1, 2]))
    text = " ".join([word, *(f"{sign} {number}" for sign, number in sides)]).strip()
    return text, lambda x: CLASSES[word](x) and all(OPERATORS[sign](x, Fraction(at)) for sign, at in sides)


def random_rows(chance):
    rows, tests = [], []
    for place in range(chance.randint(2, 4)):
        text, test = random_test(chance)
        on_value = text[0] in "<>" and chance.random() < 0.4
        rows.append(f'r{place}: {{{"value" if on_value else "x"}: "{text}", then: {place}}}')
        tests.append((lambda x, t=test: math.isfinite(x) and t(Fraction(x) / 10)) if on_value else test)
    return rows, tests


def number_of(dtype, code):
    datum = dtype.decode(code)
    return (
        math.nan
        if datum.is_nan
        else float(datum.value)
        if datum.kind == "finite"
        else (math.inf, -math.inf)[datum.negative]
    )


def first_match(tests, x):
    return next((place for place, test in enumerate(tests) if test(x)), None)


@pytest.mark.parametrize("seed", range(12))
def test_the_proof_agrees_with_trying_every_input(spec, seed):
    chance = random.Random(seed)
    name = chance.choice(["int8", "uint8", "float8_e5m2", "float8_e4m3fnuz"])
    dtype, (rows, tests) = load_spec(spec).dtype(name), random_rows(chance)
    text, test = random_test(chance)
    rows.append(f'last: {{x: ["{text}", nan, "{chance.choice("<>")} 2"], then: 0}}')
    side = OPERATORS[rows[-1].split('"')[-2][0]]
    tests.append(lambda x: test(x) or math.isnan(x) or side(x, 2))
    reached = {first_match(tests, number_of(dtype, code)) for code in dtype.all_bits()}
    found = problems(spec, rows, f"{{x: {name}}}", "x / 10")
    assert any("decides" in one for one in found) == (None in reached), rows
    assert sum("no input reaches" in one for one in found) == len(set(range(len(rows))) - reached), rows


def test_kernels_the_sweep_and_diff_agree_with_trying_every_input(spec):
    chance, tables = random.Random(0), {}
    names = ["int8", "float8_e5m2"]
    for index in range(4):
        rows, tables[f"op{index}"] = random_rows(chance)
        write_op(
            spec,
            [*rows, "rest: {x: any, then: 7}"],
            f"{{x: [{', '.join(names)}]}}",
            "x / 10",
            name=f"op{index}",
        )
    loaded = load_spec(spec)
    kernels, semantics, codes = build(loaded), Semantics(loaded), np.arange(256, dtype=np.uint8)
    for dtype in map(loaded.dtype, names):
        results = {}
        for op, tests in tables.items():
            rule = lower(semantics, op, [dtype])
            places = (first_match(tests, number_of(dtype, code)) for code in range(256))
            results[rule] = expected = [dtype.bits_of(7 if place is None else place) for place in places]
            assert [evaluate(rule, [code]).allowed.first for code in range(256)] == expected
            assert call(kernels, rule, [codes]).tolist() == expected
            assert Evaluator(0).sets(rule, [codes]).names(np.array(expected, np.uint8)).all()
        for a, b in product(results, repeat=2):
            cells = differing_cells(a, b)
            assert all(cell.kind == "conflict" for cell in cells)
            differing = [code for code in range(256) if results[a][code] != results[b][code]]
            assert [code for code in range(256) if any(cell.holds((code,)) for cell in cells)] == differing
