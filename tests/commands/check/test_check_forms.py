"""Kernels that are wrong by length, position, neighbour, layout or state fail, and their twins pass."""

import subprocess
import sys

import pytest
from benchmarks.strength.loop_faults import LOOP_FAULTS

from dtypespec import check
from support import run_cli, write

FAULTS = {fault.name: fault for fault in LOOP_FAULTS}
QUICK = ("past 256 elements", "a write to the input")


@pytest.mark.parametrize(
    "name", [x if x in QUICK else pytest.param(x, marks=pytest.mark.slow) for x in FAULTS]
)
def test_a_wrong_kernel_fails_and_its_twin_passes(name, tmp_path):
    assert FAULTS[name].report(tmp_path).findings
    twin = FAULTS[name].report(tmp_path, wrong=False)
    assert twin.ok and twin.tally.passed


@pytest.mark.parametrize(
    ("name", "length", "index"),
    [
        ("past 256 elements", 257, 256),
        pytest.param("the 8- and 4-wide steps", 4, 0, marks=pytest.mark.slow),
        pytest.param("one remainder of a loop of 64", 109, 108, marks=pytest.mark.slow),
    ],
)
def test_a_finding_names_the_shortest_length_and_the_position(name, length, index, tmp_path):
    assert min((x.length, x.index) for x in FAULTS[name].report(tmp_path).findings) == (length, index)


@pytest.mark.slow
def test_the_script_of_a_long_call_shows_the_wrong_result(tmp_path):
    FAULTS["a 16-bit index"].report(tmp_path)
    report = check(tmp_path / "kernels.py", ops="relu", from_="float32", scripts=True)
    finding = report.findings[0]
    shown = subprocess.check_output([sys.executable], input=finding.script, text=True).splitlines()[-1]
    assert finding.length > 1 << 16 and not finding.example.allowed.admits(
        int(shown.split()[finding.index], 16)
    )
    assert len(finding.script) < 1 << 16


@pytest.mark.slow
def test_an_op_that_was_asked_for_and_not_judged_exits_with_2(tmp_path):
    path = write(tmp_path / "k.py", "import numpy as np\nisnan, maximun = np.isnan, np.maximum")
    result = run_cli("check", path, "--op", "isnan,maximum", "--from", "float16")
    assert result.exit_code == 2 and "defines no maximum, only maximun" in result.stderr


def test_an_option_that_is_given_twice_is_refused():
    result = run_cli("check", "numpy", "--from", "float16", "--from", "float32")
    assert result.exit_code == 2 and "--from" in result.stderr
