"""The results page is refreshed one system at a time."""

import pytest
from benchmarks.results import updated

import dtypespec


@pytest.mark.slow
def test_a_refresh_replaces_one_system_and_keeps_the_rest():
    sign = {"ops": "sign", "from_": "float32", "forms": ["body"], "promotion": False}
    clean = dtypespec.check("numpy", profile="numpy", **sign)
    failing = dtypespec.check("numpy", profile="default", **sign)

    page = updated(updated("", "onnxruntime", [clean, failing]), "numpy", [failing])
    assert page.count("| sign | 1 | 1 | `-0 [float32 -> float32]` | `-0` | `0` |") == 2
    assert page.index("## numpy") < page.index("## onnxruntime")

    refreshed = updated(page, "numpy", [clean])
    assert refreshed.count("| sign |") == 1
    assert refreshed.count("| [numpy]") == 1
    assert refreshed.count("| [onnxruntime]") == 2
    assert refreshed.partition("## onnxruntime")[2] == page.partition("## onnxruntime")[2]
    assert updated(refreshed, "numpy", [failing]) == page
