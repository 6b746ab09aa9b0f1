"""Every elementwise function of the array API standard has a table, or a reason in the manual."""

import re

import numpy as np
import pytest

from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from support import ROOT, require_module

pytestmark = pytest.mark.runtime


@pytest.fixture
def xp():
    require_module("array_api_strict")
    import array_api_strict

    return array_api_strict


def reasons():
    manual = (ROOT / "docs/ops.md").read_text(encoding="utf-8")
    section = manual.split("## The Array API\n")[1].split("\n## ")[0]
    lines = re.findall(r"(?m)^\| (`.*?) \| (.*) \|$", section)
    return {name: reason for names, reason in lines for name in re.findall(r"`(\w+)`", names)}


def test_the_manual_names_exactly_the_functions_with_no_op(xp):
    assert xp.__array_api_version__ == "2025.12"
    homes = {name: getattr(getattr(xp, name), "__module__", "") for name in xp.__all__}
    functions = {name for name, home in homes.items() if home.endswith("_elementwise_functions")}
    assert len(functions) >= 67
    semantics = Semantics(load_spec(ROOT / "spec", profiles=["array-api"]), "array-api")
    assert functions - set(semantics.ops()) == set(reasons())


def test_the_reasons_are_true(xp):
    x = np.array([np.nan, -np.inf, -0.0, 0.0, 1e-45, -1.5], np.float32)
    for name, reason in reasons().items():
        if "gives back its input" in reason:
            assert np.from_dlpack(getattr(xp, name)(xp.asarray(x))).tobytes() == x.tobytes()
        else:
            with pytest.raises(TypeError, match="complex"):
                getattr(xp, name)(xp.asarray(x))
