"""A profile's generated kernels, probed as a black box, give that profile back."""

from pathlib import Path

import pytest
import yaml

import dtypespec
from dtypespec.pipeline import validate
from dtypespec.spec import load_spec
from kernels.kernel_support import build
from support import ROOT

SPEC = ROOT / "spec"
RUNTIMES = [
    path.stem
    for path in sorted(SPEC.glob("profiles/*.yaml"))
    if yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader).get("kind") == "runtime"
]
# The ops on which runtimes differ most, each with the dtypes of its inputs. All ops would take too long.
SCOPES = [
    (["cast"], "float32"),
    (["relu", "sign", "maximum", "minimum", "multiply", "remainder"], "float32"),
    (["abs", "remainder", "trunc_divide", "bitwise_left_shift"], "int32"),
]
# JAX builds its remainder from steps, and flushes between them. Probe has no words for that.
MISSED = {("jax", "remainder", "float32")}


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNTIMES)
def test_probe_finds_a_runtime_profile_in_its_kernels(tmp_path, name):
    every_op = sorted({op for ops, _ in SCOPES for op in ops})
    package = build(load_spec(SPEC, ops=every_op, profiles=[name]))
    target, learned = tmp_path / "target.py", tmp_path / "learned.yaml"
    target.write_text(
        f"import sys; sys.path.append({str(Path(package.__file__).parents[1])!r})\n"
        f"import {package.__name__} as k; __getattr__ = k.profile({name!r}).__getattribute__\n",
        encoding="utf-8",
    )
    for ops, from_ in SCOPES:
        found = dtypespec.probe(target, ops=ops, from_=from_, forms=["body"], spec=SPEC)
        learned.write_text(found.text, encoding="utf-8")
        assert not found.unconfirmed
        assert not validate(SPEC, ops=ops, profiles=[str(learned)])
        difference = dtypespec.diff(name, learned, ops=ops, from_=from_, spec=SPEC)
        assert difference.ops_compared
        conflicts = {(name, one.op, from_) for one in difference.conflicts}
        assert conflicts == MISSED & {(name, op, from_) for op in ops}, str(difference)
