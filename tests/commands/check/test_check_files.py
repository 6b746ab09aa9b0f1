"""`check` on small Python targets, each with one known fault."""

import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import dtypespec
from dtypespec.cli import main
from dtypespec.commands.check import report_data, report_text
from dtypespec.commands.check.api import NotJudged
from dtypespec.errors import UsageError
from dtypespec.spec.schema import validator

NAN_TO_FALSE = """
def cast(x, dtype):
    return (x > 0) | (x < 0)
"""


@pytest.fixture
def target(tmp_path):
    def write(source):
        path = tmp_path / "kernels.py"
        path.write_text("import os, time\nimport numpy as np\n" + source)
        return str(path)

    return write


def check_isnan(path, **keywords):
    return dtypespec.check(path, ops=["isnan"], from_="float32", **keywords)


def cli(*arguments):
    return CliRunner().invoke(main, ["check", *map(str, arguments)])


@pytest.mark.slow
def test_a_wrong_kernel_in_every_kind_of_report(target, tmp_path):
    files = {name: tmp_path / name for name in ("junit", "markdown", "scripts")}
    options = [word for name, path in files.items() for word in (f"--{name}", path)]
    result = cli(
        target(NAN_TO_FALSE), "--op", "cast", "--from", "float32", "--to", "bool", "--json", *options
    )
    assert result.exit_code == 1
    report = json.loads(result.stdout)
    validator("check-report").validate(report)
    [finding] = report["findings"]
    assert (finding["row"], finding["from"], finding["to"]) == ("to_bool.nan", ["float32"], "bool")
    assert (finding["got"], finding["expected"]) == ("0x00", "true (0x01)")
    assert int(finding["inputs"][0], 16) & 0x7FFFFFFF > 0x7F800000
    assert report["passed"] > 0 and report["failed"] == finding["count"]
    assert "cast.yaml:" in finding["at"] and not finding["depends_on_form"]

    [failed] = ElementTree.parse(files["junit"]).findall("*/*[failure]")
    assert failed.get("name").startswith("to_bool.nan")
    [script] = files["scripts"].iterdir()
    assert script.read_text() in files["markdown"].read_text()
    assert "import dtypespec" not in script.read_text()
    assert subprocess.check_output([sys.executable, script], text=True).splitlines()[-1] == "0x0"


def test_a_right_kernel_passes_and_a_missing_op_is_unsupported(target):
    with pytest.raises(NotJudged, match="no case of relu") as caught:
        dtypespec.check(target("isnan = np.isnan"), ops=["isnan", "relu"], from_="float32")
    report = caught.value.report
    counts = report.by_op()
    assert report.ok and counts["isnan"].passed > 0 == counts["isnan"].unsupported
    assert counts["relu"].unsupported > 0 == counts["relu"].judged
    assert re.search(r"all of relu \(relu: .* defines no relu\)", report_text.text(report))


@pytest.mark.slow
def test_a_call_that_is_declined_costs_one_case(target):
    source = "def isnan(x):\n    if x.itemsize != 4: raise NotImplementedError\n    return x != x"
    report = dtypespec.check(target(source), ops="isnan", forms=())
    counts = {signature.dtypes[0].name: x.unsupported for (signature, _), x in report.rows.items()}
    assert (counts["float16"], counts["float32"]) == (1, 0)


@pytest.mark.parametrize(
    ("condition", "form"),
    [
        ("(np.arange(x.size) >= 64) & (x.size % 16 > 0)", "tail"),
        pytest.param("x.size == 1", "alone", marks=pytest.mark.slow),
        pytest.param("not x.flags.contiguous", "strided", marks=pytest.mark.slow),
    ],
)
def test_a_fault_in_one_form_is_found_and_named(target, condition, form):
    report = check_isnan(target(f"def isnan(x): return np.where({condition}, False, x != x)"))
    [finding] = report.findings
    assert (finding.forms[0], finding.depends_on_form) == (form, True)
    assert finding.position in (form, "lengths")  # which tries strides too, in shorter arrays
    assert "depends on the form" in report_text.text(report)


@pytest.mark.slow
def test_a_fault_with_a_scalar_operand(target):
    source = "def less(x, y): return x <= y if y.ndim == 0 else x < y"
    report = dtypespec.check(target(source), ops=["less"], from_="int8")
    assert {finding.forms for finding in report.findings} == {("scalar", "lengths", "long")}
    assert all(finding.example.inputs[0] == finding.example.inputs[1] for finding in report.findings)


@pytest.mark.parametrize(
    ("action", "kind", "words"),
    [
        ("os.kill(os.getpid(), 11)", "crash", "SIGSEGV"),
        pytest.param("raise SystemExit", "crash", "exited", marks=pytest.mark.slow),
        pytest.param("raise KeyError('lost')", "crash", "KeyError", marks=pytest.mark.slow),
        pytest.param("raise ValueError('<no>\\x1b')", "refusal", "<no>", marks=pytest.mark.slow),
        pytest.param("time.sleep(60)", "hang", "no answer", marks=pytest.mark.slow),
    ],
)
def test_a_failure_is_narrowed_to_its_input_and_the_run_goes_on(target, action, kind, words):
    source = f"def isnan(x):\n    if (x == np.inf).any(): {action}\n    return x != x"
    report = check_isnan(target(source), timeout=1 if kind == "hang" else 10)
    [finding] = report.findings
    assert (finding.kind, finding.count, finding.example.inputs) == (kind, 1, (0x7F800000,))
    assert words in finding.example.show_results()
    assert sum(tally.passed for (_, row), tally in report.rows.items() if row != finding.cause.row) > 0
    assert kind == "hang" or report.tally.unjudged == 0
    ElementTree.fromstring(report_data.as_junit(report))
    assert kind != "refusal" or "\\<no>" in report_text.markdown(report)


@pytest.mark.slow
def test_a_crash_that_needs_two_inputs_is_still_reported(target):
    source = "def isnan(x):\n    if (x != x).any() and (x == 0).any(): os._exit(3)\n    return x != x"
    assert {finding.kind for finding in check_isnan(target(source)).findings} == {"crash"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("result", "words"),
    [("(x != x).astype('u1')", "dtype uint8"), ("np.append(x != x, False)", "shape"), ("None", "no result")],
)
def test_a_wrong_dtype_or_length_is_a_finding(target, result, words):
    report = check_isnan(target(f"def isnan(x): return {result}"))
    assert report.tally.passed == 0 < report.tally.failed
    assert all(each.kind == "malformed" and words in each.example.show_results() for each in report.findings)


@pytest.mark.slow
def test_a_kernel_may_print_but_not_write_to_its_input(target):
    source = "def isnan(x):\n    print('hello')\n    y = x != x\n    %s\n    return y"
    assert check_isnan(target(source % "pass")).ok
    assert {each.kind for each in check_isnan(target(source % "x[...] = 0")).findings} == {"malformed"}


@pytest.mark.slow
def test_an_open_cell_never_fails_and_its_result_is_reported(target):
    source = "def cast(x, dtype): return np.where(abs(x) < 2**31, x, 7).astype(dtype)"
    report = dtypespec.check(target(source), profile="onnx", ops=["cast"], from_="float16", to="int32")
    assert report.ok and report.tally.open > 0
    assert any(note.example.results["body"] == 7 for note in report.open_cells)


@pytest.mark.slow
def test_the_tolerance_applies_where_no_bound_is_stated(target):
    source = """
def tanh(x):
    y = np.tanh(x.astype('f8')).astype('f4')
    return np.where((x > 0.1) & (x < 2), (y.view('u4') + 6).view('f4'), y)
"""
    keywords = {"profile": "onnx", "ops": ["tanh"], "from_": "float32"}
    strict, loose = (dtypespec.check(target(source), tolerance=ulps, **keywords) for ulps in (5, 6))
    assert not strict.ok and loose.ok
    assert [(each.ulps, each.stated) for each in loose.accuracy] == [(6, False)]
    assert not dtypespec.check(target(source), ops=["tanh"], from_="float32", tolerance=100).ok


@pytest.mark.slow
def test_a_dtype_with_no_array_type_comes_with_its_name(target):
    source = "def isnan(x, in_dtype=None): return (x != x) == (in_dtype == 'tf32' and x.dtype == 'f4')"
    assert dtypespec.check(target(source), ops=["isnan"], from_="tf32").tally.passed > 0
    with pytest.raises(UsageError, match="no keyword in_dtype"):
        dtypespec.check(target("def isnan(x): return x != x"), ops=["isnan"], from_="tf32")


@pytest.mark.slow
def test_known_deviations_are_written_excused_and_go_stale(target, tmp_path):
    known = tmp_path / "known.yaml"
    arguments = [target(NAN_TO_FALSE), "--op", "cast", "--to", "bool", "--from"]
    assert cli(*arguments, "float32", "--write-deviations", known).exit_code == 0
    result = cli(*arguments, "float32", "--deviations", known, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["failed"], report["findings"]) == (0, 0, []) and report["known"] > 0

    target("def cast(x, dtype): return x != 0")
    result = cli(*arguments, "float32", "--deviations", known)
    assert result.exit_code == 1 and "no longer reproduce" in result.stdout
    assert f"known.yaml:{known.read_text().splitlines().index('deviations:') + 2}" in result.stdout


@pytest.mark.slow
def test_a_deviation_outside_the_run_is_neither_stale_nor_lost(target, tmp_path):
    known = tmp_path / "known.yaml"
    entry = "{op: cast, row: to_bool.nan, from: [FLOAT, float64], to: bool, reason: 'Ours: #1'}"
    known.write_text(f"\ufeffformat: 1\r\ndeviations:\r\n- {entry}\r\n")
    arguments = [target(NAN_TO_FALSE), "--op", "cast", "--to", "bool", "--from"]
    assert cli(*arguments, "float32", "--deviations", known).exit_code == 0
    assert cli(*arguments, "float16", "--deviations", known).exit_code == 1
    assert cli(*arguments, "float16", "--write-deviations", known).exit_code == 0
    assert "'Ours: #1'" in known.read_text() and "float64" in known.read_text()
    assert cli(*arguments, "float16", "--deviations", known).exit_code == 0

    target("def cast(x, dtype):\n    if (x != x).any(): raise KeyError\n    return x != 0")
    assert cli(*arguments, "float32", "--deviations", known).exit_code == 1  # a crash is another fault


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["onnxruntme"], "did you mean 'onnxruntime'"),
        (["missing.py"], "no file missing.py"),
        ([], "a target or --runner"),
        (["numpy", "--form", "tale"], "did you mean 'tail'"),
        (["numpy", "--timeout", "nan"], "timeout"),
        (["numpy", "--junit", "/no/such/folder/out.xml"], "cannot write"),
        pytest.param(["numpy", "--device", "cuda"], "wrong options", marks=pytest.mark.slow),
        pytest.param(
            ["numpy", "--op", "erf", "--profile", "default"], "judged no case", marks=pytest.mark.slow
        ),
    ],
)
def test_a_check_that_cannot_run_exits_with_2(arguments, words):
    result = cli(*arguments)
    assert result.exit_code == 2 and words in result.stderr


@pytest.mark.slow
def test_a_file_that_does_not_load_names_its_line(target):
    with pytest.raises(UsageError, match=r"kernels\.py:3: ZeroDivisionError"):
        check_isnan(target("1 / 0"))


@pytest.mark.slow
def test_a_missing_system_names_its_extra(tmp_path, monkeypatch):
    (tmp_path / "jax.py").write_text("raise ModuleNotFoundError('No module named jax')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(UsageError, match=r"pip install 'dtypespec\[jax\]'"):
        dtypespec.check("jax")


@pytest.mark.slow
def test_a_package_registers_an_adapter(tmp_path, monkeypatch):
    (tmp_path / "plug-1.dist-info").mkdir()
    (tmp_path / "plug-1.dist-info/METADATA").write_text("Name: plug\nVersion: 1\n")
    (tmp_path / "plug-1.dist-info/entry_points.txt").write_text("[dtypespec.runtimes]\nplug = plug:Plug\n")
    (tmp_path / "plug.py").write_text(
        "from dtypespec.runtimes.numpy_ import NumPy\nclass Plug(NumPy): name = 'plug'"
    )
    monkeypatch.syspath_prepend(tmp_path)
    report = check_isnan("plug")
    assert report.target == "plug" and report.ok and report.tally.passed > 0


@pytest.mark.slow
def test_the_pytest_helper_makes_a_test_for_each_row(target, tmp_path):
    call = f"conformance({target(NAN_TO_FALSE)!r}, ops=['cast'], from_='float32', to='bool')"
    (tmp_path / "test_mine.py").write_text(f"from dtypespec.testing import conformance\ntest_mine = {call}\n")
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:cacheprovider", "test_mine.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "test_mine[cast-to_bool.nan-float32-bool] FAILED" in output
    assert "test_mine[cast-to_bool.zero-float32-bool] PASSED" in output
    assert "expected true (0x01)" in output


def test_a_kernel_inside_a_package_keeps_its_relative_imports(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/__init__.py").write_text("from numpy import isnan")
    (tmp_path / "mine/kernels.py").write_text("from . import isnan")
    report = dtypespec.check(tmp_path / "mine/kernels.py", ops="isnan", from_="float32", depth="core")
    assert report.ok and report.tally.passed


@pytest.mark.slow
def test_a_plain_kernel_is_not_asked_for_a_dtype_that_numpy_lacks(target):
    with pytest.raises(UsageError, match="not asked for tf32"):
        dtypespec.check(
            target("def cast(x, dtype): return x.astype(dtype)"), ops="cast", from_="int8", to="tf32"
        )


def test_a_deviation_that_the_core_cases_miss_is_neither_stale_nor_lost(tmp_path):
    kernels, known = tmp_path / "rounds_twice.py", tmp_path / "known.yaml"
    kernels.write_text("def cast(x, dtype):\n    return x.astype('float32').astype(dtype)\n")
    known.write_text(
        "format: 1\ndeviations:\n"
        "- {op: cast, row: to_float.inexact, from: [float64], to: [float16], reason: It rounds twice.}\n"
    )
    call = {"ops": ["cast"], "from_": "float64", "to": "float16", "depth": "core", "forms": ()}
    report = dtypespec.check(kernels, deviations=known, write_deviations=known, **call)
    assert report.ok
    assert not report.known
    assert "It rounds twice." in known.read_text()
