"""A sweep finds what `check` finds, and reports it in the same terms."""

import json
import platform
from xml.etree import ElementTree

import pytest
from benchmarks.strength.loop_faults import LOOP_FAULTS

from dtypespec import check, sweep
from dtypespec.spec.schema import validator
from support import run_cli, write

FAULTS = {fault.name: fault for fault in LOOP_FAULTS if fault.op == "relu"}
# It is right but for -0, and for the values that `%s` picks.
ABS = """
    import numpy as np
    def abs(x):
        return np.where(np.signbit(x) & ((x == 0) | (%s)), x, np.abs(x))
"""
REQUEST = {"ops": "abs", "from_": "float16", "workers": 1, "forms": ["body"]}


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_wrong_loop_fails_and_its_twin_passes(name, tmp_path):
    fault = FAULTS[name]
    # A long array of 16-bit values is past what some of these get wrong.
    request = {"ops": "relu", "from_": "float32", "part": (129, 256), "workers": 1, "timeout": fault.timeout}
    report = sweep(fault.write(tmp_path), **request)
    assert not report.ok and "FAIL" in str(report)
    validator("sweep-report").validate(report.to_json())
    assert sweep(fault.write(tmp_path, wrong=False), **request).ok


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64", reason="it sets a bit of MXCSR")
def test_a_kernel_that_turns_on_flush_to_zero_does_not_blind_the_judge(tmp_path):
    source = """
        import ctypes, numpy as np
        libm, state = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
        def sqrt(x):
            y = np.sqrt(x)
            libm.fegetenv(state)
            state[7] |= 0x8040
            libm.fesetenv(state)
            return y
    """
    request = {"ops": "sqrt", "from_": "float32", "ranges": "0:0x1p-129", "forms": ["body"], "workers": 1}
    counts = sweep(write(tmp_path / "k.py", source), **request).counts
    assert (counts["passed"], counts["failed"]) == (2**18 + 1, 2**20 + 1 - 2**18)  # the first call, and -0


@pytest.mark.slow
def test_a_range_keeps_other_values_from_the_kernel(tmp_path):
    source = "import numpy as np\ndef abs(x):\n    assert (np.abs(x) <= 2).all()\n    return np.abs(x)"
    report = sweep(write(tmp_path / "k.py", source), ops="abs", from_="float16", ranges="-2:2", workers=1)
    assert report.ok and report.counts["passed"] == 2 * (0x4000 + 1) and "lengths" in report.forms


@pytest.mark.slow
def test_a_pin_excuses_the_fault_that_it_records_and_no_other(tmp_path):
    path, known = write(tmp_path / "k.py", ABS % "x < -100"), tmp_path / "known.yaml"
    check(path, ops="abs", from_="float16", forms=["body"], write_deviations=known)
    report = sweep(path, deviations=known, **REQUEST)
    assert report.ok and (report.counts["failed"], report.counts["known"]) == (0, 0x7C00 - 0x5640 + 1)
    validator("sweep-report").validate(report.to_json())
    report = sweep(write(path, ABS % "x < -1"), deviations=known, **REQUEST)
    assert not report.ok and "changed" in str(report)


@pytest.mark.slow
def test_a_pin_of_a_finite_error_excuses_no_nan(tmp_path):
    source = """
        import numpy as np
        def tanh(x):
            y = np.where(np.abs(x) > 7, np.sign(x), np.tanh(x.astype(float))).astype(x.dtype)
            return np.where((x > 0.3) & (x < %s), np.nan, y).astype(x.dtype)
    """
    request, known = {"ops": "tanh", "from_": "float32", "forms": ["body"]}, tmp_path / "known.yaml"
    check(write(tmp_path / "k.py", source % 0), write_deviations=known, **request)
    report = sweep(
        write(tmp_path / "k.py", source % 0.30001), deviations=known, ranges="0.29:0.31", **request
    )
    assert report.counts["failed"] == 0x3E999AE9 - 0x3E99999A - 1  # the bits of 0.30001 and of 0.3


@pytest.mark.slow
def test_the_class_decides_the_exit_status_and_the_junit_report(tmp_path):
    source = """
        import numpy as np
        def exp(x):
            y = np.exp(x.astype(float)).astype(x.dtype)
            return np.where((x > 1) & (x < 2), (y.view(np.uint16) + 6).view(x.dtype), y)
    """
    junit, path = tmp_path / "junit.xml", write(tmp_path / "k.py", source)
    options = [
        "--op",
        "exp",
        "--from",
        "float16",
        "--profile",
        "onnx",
        "--form",
        "body",
        "--junit",
        junit,
    ]
    for fail_on, status, tag in (("tolerance", 1, "failure"), ("standard", 0, "skipped")):
        result = run_cli("sweep", path, *options, "--workers", "1", "--json", "--fail-on", fail_on)
        (finding,) = json.loads(result.stdout)["signatures"][0]["findings"]
        assert (result.exit_code, finding["class"], finding["count"]) == (status, "tolerance", 1023)
        assert [each.tag for each in ElementTree.parse(junit).iterfind(".//testcase/*")] == [tag]


@pytest.mark.slow
def test_an_op_that_was_asked_for_and_not_judged_exits_with_2(tmp_path):
    path = write(tmp_path / "k.py", "import numpy as np\nisnan, isinff = np.isnan, np.isinf")
    result = run_cli("sweep", path, "--op", "isnan,isinf", "--from", "float16", "--form", "body")
    assert result.exit_code == 2 and "judged no input of isinf" in result.stderr
