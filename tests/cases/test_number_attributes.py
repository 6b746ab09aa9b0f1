"""A user's op whose formula holds a number attribute, or the result's width."""

import mpmath
import numpy as np
import pytest

import dtypespec
from dtypespec.cases import batches
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from support import write

OP = """
    format: 1
    op: f
    inputs: [x]
    attributes:
      alpha: {dtype: float32, values: [0.25, 3], default: 3}
    tables:
      t:
        dtypes: {x: float32}
        %s
        rows:
          special: {%s, then: nan}
          zero: {value: zero, then: 0}
          include: float_result
"""


def overlay(folder, formula, special):
    write(folder / "dtypespec.yaml", "format: 1\nextends: shipped")
    write(folder / "ops/f.yaml", OP % (formula, special))
    return folder


@pytest.mark.parametrize(
    ("value", "reference"),
    [
        ("alpha * expm1(x)", lambda x, alpha: alpha * mpmath.expm1(x)),
        ("x / (1 + exp(-alpha * x))", lambda x, alpha: x / (1 + mpmath.exp(-alpha * x))),
    ],
)
def test_it_gets_cases_with_the_right_values(tmp_path, value, reference):
    spec = load_spec(overlay(tmp_path, f"value: {value}", "x: [nan, inf]"), ops=["f"], profiles=[])
    compared = 0
    for batch in batches(Semantics(spec, "default"), "f", "core"):
        for case in batch.cases:
            x = float(np.uint32(case.inputs[0]).view(np.float32))
            if 0.01 < abs(x) < 10:
                with mpmath.workprec(200):
                    right = np.float32(float(reference(mpmath.mpf(x), batch.rule.settings["alpha"])))
                assert case.allowed.admits(int(right.view(np.uint32)))
                compared += 1
    assert compared


def test_a_gap_between_an_input_and_a_step_names_its_cell(tmp_path):
    formula = "steps: {s: {op: abs, inputs: [x]}}\n        value: abs(s) + alpha - 3"
    problems = dtypespec.validate(
        spec=overlay(tmp_path, formula, "x: any, s: [nan, inf]"), ops="f", profiles="default"
    )
    assert any("a step's result counts as any value" in each.example for each in problems)
