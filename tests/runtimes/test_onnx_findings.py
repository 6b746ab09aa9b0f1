"""Real systems break the ONNX standard in known ways. `check` must find each, and its script show it."""

import subprocess
import sys

import pytest

import dtypespec
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.literals import parse_value, show
from dtypespec.spec import load_spec
from support import require_module

pytestmark = pytest.mark.runtime

# The system, the profile, the cast, `saturate`, and what it wrongly gives for some inputs of the row.
FAULTS = [
    ("openvino", "onnx", "float32", "bool", None, "nan", "false"),
    ("tvm", "onnx", "float8_e4m3fn", "float32", None, "0", "0.0078125"),
    ("tvm", "onnx", "float32", "float8_e4m3fn", True, "1000", None),
    ("onnxruntime", "onnx", "float8_e4m3fn", "bool", None, "-0", "true"),
    ("onnxruntime", "onnx", "float32", "float8_e5m2", False, "61440", "nan"),
    ("onnxruntime", "onnx", "float32", "float8_e4m3fn", False, "480", "448"),
    ("onnxruntime", "onnx@19", "float32", "float8_e4m3fnuz", True, "inf", "240"),
    ("onnxruntime", "onnx@23", "float32", "float8_e4m3fnuz", True, "inf", "240"),
    ("onnx-reference", "onnx@23", "float32", "float8_e4m3fnuz", True, "inf", "240"),
]


@pytest.mark.parametrize(("target", "profile", "source", "to", "saturate", "value", "wrong"), FAULTS)
def test_check_finds_the_fault(target, profile, source, to, saturate, value, wrong, tmp_path):
    require_module("onnx" if target == "onnx-reference" else target)
    attrs = {} if saturate is None else {"saturate": saturate}
    report = dtypespec.check(
        target, profile=profile, ops=["cast"], from_=source, to=to, attrs=attrs, scripts=True
    )

    # The known input only names the row. `check` chooses its own inputs.
    spec = load_spec(ops=["cast"], profiles=[profile])
    rule = lower(Semantics(spec, profile), "cast", [spec.dtype(source)], spec.dtype(to), attrs)
    _, row = evaluate(rule, [parse_value(value, spec.dtype(source))])
    finding, *_ = [each for each in report.findings if each.cause.row == row.id]  # one for each setting
    got = finding.example.results[finding.position]
    assert wrong is None or show(rule.out, got).lstrip("-") == wrong

    script = tmp_path / "reproduce.py"
    script.write_text("import sys; sys.modules['dtypespec'] = None\n" + finding.script)
    printed = subprocess.check_output([sys.executable, script], text=True).splitlines()[-1].split()
    assert int(printed[finding.index], 16) == got


def test_an_attribute_that_the_standard_ignores_is_still_passed():
    require_module("onnxruntime")
    keywords = {"ops": "cast", "from_": "float32", "to": "float16", "attrs": {"saturate": True}}
    report = dtypespec.check("onnxruntime", profile="onnx", **keywords)
    assert report.ok and report.tally.passed > 0 and report.tally.unsupported == 0
