"""What `check` makes of block quantisers. The faults that its blocks catch are in test_block_strength.py."""

import json
import subprocess
import sys

import jsonschema
import pytest

import dtypespec
from arrays.block_support import plain_quantizer
from dtypespec.spec.blocks import FUNCTIONS, QUANTIZE
from support import ROOT, run_cli, write

pytestmark = pytest.mark.slow


def target(folder, *changes):
    return str(write(folder / "quantizer.py", plain_quantizer(*changes)))


def check(target, ops=FUNCTIONS, **attrs):
    return dtypespec.check(target, spec=ROOT / "spec", ops=ops, attrs=attrs, depth="core")


def test_each_fault_is_blamed_on_its_format_part_and_form_alone(tmp_path):
    changes = [
        ("(x).max() /", "(x[0, 0]).max() /"),
        ("np.rint(low", "np.floor(low"),
        ("-= 8 if", "-= 7 if"),
        ("% wide)])", "% wide)], 'wrap' if format == 'mxfp4' else 'constant')"),
        (
            "    x = x.T if axis == 0 else x",
            "    x = (x.T[::-1] if format == 'q8_0' else x.T) if axis == 0 else x",
        ),
    ]
    found = {}
    for finding in check(target(tmp_path, *changes)).findings:
        key = dict(finding.example.signature.attrs)["format"], finding.cause.row.partition(".")[0]
        found.setdefault(key, set()).update(finding.forms)
    assert found.pop(("mxfp4", "scale")) == {"tail"}
    assert found.pop(("q8_0", "scale")) == {"outer"}
    assert found.keys() == {("nvfp4", "tensor_scale"), ("uint4_g128", "zero_point"), ("q4_0", "value")}


def test_a_finding_has_a_report_a_script_and_a_known_deviation(tmp_path):
    wrong, known = target(tmp_path, ("f32(8.5), 15)", "f32(8.5), 16)")), tmp_path / "known.yaml"
    call = (
        "check",
        wrong,
        "--spec",
        ROOT / "spec",
        "--op",
        QUANTIZE,
        "--attr",
        "format=q4_0",
        "--depth",
        "core",
    )
    done = run_cli(*call, "--json", "--scripts", tmp_path / "scripts", "--write-deviations", known)
    report = json.loads(done.stdout)
    jsonschema.validate(report, json.loads((ROOT / "schema/check-report.schema.json").read_text()))
    (finding,), (script,) = report["findings"], (tmp_path / "scripts").iterdir()
    assert finding["got"] == "0x00" and "15" in finding["expected"]
    printed = subprocess.check_output([sys.executable, script], text=True).splitlines()[-1].split()
    assert [int(x, 16) for x in printed].index(0, 1) == finding["index"]
    assert run_cli(*call, "--deviations", known).exit_code == 0


def test_only_the_blocks_that_are_refused_fail(tmp_path):
    guard = "    if np.isnan(x).any():\n        raise ValueError('NaN')\n"
    report = check(target(tmp_path, ("    x = x.T if", f"{guard}    x = x.T if")), [QUANTIZE], format="mxfp4")
    assert {finding.cause.row for finding in report.findings} == {"scale.floor.nan"}
    assert report.tally.passed > 100
