"""What the reference pages and the reports say of real systems is what those systems do."""

import pytest

import dtypespec
from dtypespec.cases import cases_for
from dtypespec.commands.check import report_text
from dtypespec.commands.check.checking import Settings, run_cases
from dtypespec.commands.check.suites import expected_of
from dtypespec.commands.check.worker import Worker
from dtypespec.emit.docs.specials import special_cases
from dtypespec.exact.evaluate import evaluate
from dtypespec.exact.known_bugs import known_bugs
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.runs import elements_of
from dtypespec.runtimes.targets import Target
from dtypespec.spec import load_spec
from support import copy_spec, edit, require_module

COMPILERS = ["jax", "executorch", "tvm"]  # each call costs a compilation, so most dtypes are tried apart


@pytest.fixture(scope="module")
def tables():
    spec = load_spec()
    profiles = [Semantics(spec, name) for name in spec.profiles]
    return [table for op in spec.ops.values() if not op.lists for table in special_cases(profiles, op)]


@pytest.mark.runtime
@pytest.mark.parametrize(
    ("system", "relatives"),
    [
        *((system, "both") for system in ("numpy", "torch", "onnxruntime", "openvino")),
        *((system, False) for system in COMPILERS),
        *(pytest.param(system, True, marks=pytest.mark.longest) for system in COMPILERS),
    ],
)
def test_each_cell_of_the_pages_is_true_or_marked_as_a_bug(tables, system, relatives):
    require_module(system)
    wanted = (x for x in tables if system in x.rules and relatives in ("both", x.is_relative))
    shown = [(x.rules[system], x.cases) for x in wanted]
    expected = (each for rule, cases in shown for each in expected_of(cases_for(rule, cases)))
    with Worker(Target.find(system), 10) as worker:
        report = run_cases(worker, expected, system, Settings(forms=()))
    rules = {(rule.op.name, rule.inputs, rule.out): rule for rule, _ in shown}
    for finding in report.findings:
        rule = rules[finding.signature[:3]]
        for key in finding.record.failures:
            inputs = elements_of(key[0]) if rule.op.is_reduction else key
            assert known_bugs(rule, inputs, evaluate(rule, inputs).row), (str(rule), inputs)
    assert report.tally.passed > 500


@pytest.mark.parametrize(
    ("profile", "op", "values", "dtypes", "words"),
    [
        ("onnxruntime", "trunc_divide", ["min", "-1"], "int32", "kills the process"),
        ("onnxruntime", "where", ["true", "-0", "0"], "bool,float32,float32", "becomes +0"),
        ("openvino", "exp", ["nan"], "float32", "known bug"),
    ],
)
def test_explain_shows_a_known_bug(profile, op, values, dtypes, words):
    found = dtypespec.explain(op, *values, profile=profile, from_=dtypes)
    assert words in str(found) and found.to_json()["known_bugs"]
    assert not dtypespec.explain(op, *values, from_=dtypes).known_bugs


@pytest.mark.slow
def test_a_report_says_that_the_profile_describes_another_release(tmp_path):
    spec = copy_spec(tmp_path, profiles=["numpy"])
    edit(spec / "profiles/numpy.yaml", r"describes: numpy \S+", "describes: numpy 0.9")
    report = dtypespec.check("numpy", spec=spec, ops="isnan", from_="float32", forms=())
    assert "describes numpy 0.9" in report_text.text(report)


@pytest.mark.runtime
@pytest.mark.parametrize(("opset", "result"), [(21, 3), (23, 2)])
def test_onnx_runtime_quantises_float16_by_its_opset(opset, result):
    require_module("onnxruntime")
    request = {"profile": f"onnxruntime@{opset}", "from_": "float16,float16,int8"}
    assert dtypespec.explain("quantize", "0.25", "0x2e66", "0", **request).result == result
    assert dtypespec.check("onnxruntime", ops="quantize", sample=4, **request).ok


@pytest.mark.runtime
def test_float8_is_dequantised():
    require_module("onnxruntime")
    dtypes = "float8_e4m3fn,float32,float8_e4m3fn"
    assert dtypespec.check("onnxruntime", profile="onnx@21", ops="dequantize", from_=dtypes).tally.passed
