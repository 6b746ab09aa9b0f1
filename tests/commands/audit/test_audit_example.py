import subprocess
import sys

import pytest

from support import ROOT, require_module

pytestmark = pytest.mark.runtime


def test_the_audit_names_the_node_on_which_real_torch_and_real_tvm_part():
    require_module("torch")
    require_module("tvm")
    script = ROOT / "examples/audit/nan_through_relu.py"
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Relu, 1 node: /activation/Relu" in done.stdout
    assert "torch gives [True, False, True, True]" in done.stdout
    assert "TVM gives   [True, False, False, True]" in done.stdout
