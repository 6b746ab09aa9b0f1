"""A written deviation excuses what was seen and nothing else, and each finding has a class."""

import json

import pytest

from dtypespec import check
from support import run_cli, write

CAST = """
import numpy as np
def cast(x, dtype):
    y = x.astype(np.float16)
    other = np.nextafter(y, np.copysign(np.inf, y))
    is_tie = np.isfinite(other) & (x.astype(np.float64) * 2 == y.astype(np.float64) + other)
    return {}
"""
TIES_AWAY = "np.where(is_tie, other, y)"
CALL = {"ops": "cast", "from_": "float32", "to": "float16", "forms": ()}
WHOLE_ROW = (
    "format: 1\ndeviations:\n- {op: cast, row: to_float.inexact, from: float32, to: float16, reason: Ours.}\n"
)


@pytest.fixture
def run(tmp_path):
    def run(result, **options):
        return check(write(tmp_path / "k.py", CAST.format(result)), **CALL | options)

    return run


@pytest.mark.parametrize(
    "other",
    [
        "np.where((y != x) & np.isfinite(y) & (y != 0), np.float16(42), y)",
        pytest.param("np.where(is_tie, -other, y)", marks=pytest.mark.slow),
        pytest.param("np.where(is_tie | (y != x) & (x > 9) & (x < 10), other, y)", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_a_pin_excuses_only_what_was_seen(run, tmp_path, other):
    known = tmp_path / "known.yaml"
    run(TIES_AWAY, write_deviations=known)
    assert run(TIES_AWAY, deviations=known).ok
    assert any(finding.changed for finding in run(other, deviations=known).findings)


@pytest.mark.slow
def test_a_pin_survives_more_cases_and_more_forms(run, tmp_path):
    known = tmp_path / "known.yaml"
    run(TIES_AWAY, write_deviations=known)
    assert run(TIES_AWAY, deviations=known, depth="deep", forms=("tail", "lengths")).ok


@pytest.mark.slow
def test_an_entry_with_no_pin_means_its_row_until_it_is_written_again(run, tmp_path):
    known, wrong = write(tmp_path / "known.yaml", WHOLE_ROW), "np.where(is_tie & (y != 0), np.float16(42), y)"
    report = run(wrong, deviations=known)
    assert report.ok and [finding.pinned for finding in report.known] == [False]
    run(wrong, write_deviations=known)
    assert "reason: Ours." in known.read_text()
    assert not run(wrong.replace("42", "43"), deviations=known).ok


@pytest.mark.slow
def test_writing_keeps_an_entry_whose_op_is_unsupported(tmp_path):
    known = write(tmp_path / "known.yaml", WHOLE_ROW)
    path = write(tmp_path / "k.py", "import numpy as np\nisnan = np.isnan")
    with pytest.raises(Exception, match="judged no case of cast"):
        check(path, ops="isnan,cast", from_="float32", forms=(), depth="full", write_deviations=known)
    assert "to_float.inexact" in known.read_text() and "Ours." in known.read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "profile", "breach"),
    [
        ("exp = lambda x: np.where(x == 0, x, np.exp(x))", "array-api", "standard"),
        ("exp = lambda x: np.where(x == x, np.exp(x), np.float32(0))", "onnx", "reading"),
        ("exp = lambda x: np.where(x == 1, np.float32(2.718284), np.exp(x))", "onnx", "tolerance"),
        (
            "exp = lambda x: np.where(x == 0, x, np.exp(x.astype(float)).astype(x.dtype))",
            "default",
            "profile",
        ),
    ],
)
def test_a_finding_has_a_class_that_fail_on_goes_by(tmp_path, source, profile, breach):
    path = write(tmp_path / "k.py", f"import numpy as np\n{source}")
    words = "check", path, "--op", "exp", "--from", "float32", "--profile", profile, "--form", "body"
    result = run_cli(*words, "--json")
    assert result.exit_code == 1 and {x["class"] for x in json.loads(result.stdout)["findings"]} == {breach}
    assert run_cli(*words, "--fail-on", "standard").exit_code == (breach == "standard")
