"""Profiles that change nothing but their promotion table, with their kernels."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

from arrays.kernel_support import build
from dtypespec.spec import load_spec
from support import ROOT

LIBRARIES = ("numpy", "torch", "jax")
OPS = ("add", "atan2", "cast", "clip", "divide", "less", "maximum", "sin", "where")
_FOLDER = tempfile.TemporaryDirectory(prefix="promotion")


@cache
def spec_folder():
    root = shutil.copytree(ROOT / "spec", Path(_FOLDER.name, "spec"))
    for name in LIBRARIES:
        shutil.copy(root / f"promotion/{name}.yaml", root / f"promotion/as_{name}.yaml")
        (root / f"profiles/as_{name}.yaml").write_text(f"format: 1\nprofile: as_{name}\nextends: default\n")
    return root


@cache
def spec():
    return load_spec(spec_folder(), ops=OPS, profiles=["onnx", *(f"as_{name}" for name in LIBRARIES)])


@cache
def kernels():
    return build(spec())
