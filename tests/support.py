"""Helpers that tests share."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from dtypespec.cli import main

ROOT = Path(__file__).resolve().parents[1]


def _missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must not skip")
    pytest.skip(f"{what} is not installed", allow_module_level=True)


def require_program(name):
    return shutil.which(name) or _missing(name)


def require_file(path):
    return path if path.exists() else _missing(path)


def require_module(name):
    if importlib.util.find_spec(name) is None:
        _missing(name)


def without_sums(spec):
    return [name for name, op in spec.ops.items() if not op.lists]


def ops_but_sums(semantics):
    return [op for op in semantics.ops() if not semantics.spec.op(op).lists]


def copy_spec(folder, ops=None, profiles=()):
    """A copy of the real spec to edit, with just some ops and profiles."""
    spec = Path(folder) / "spec"
    for name in ("dtypes.yaml", "sources.yaml", "common.yaml", *["accumulators.yaml"] * (not ops)):
        write(spec / name, (ROOT / "spec" / name).read_text())
    for op in ops or [path.stem for path in (ROOT / "spec/ops").glob("*.yaml")]:
        text = (ROOT / f"spec/ops/{op}.yaml").read_text()
        # `see` names another op, which may not be among the few.
        write(spec / f"ops/{op}.yaml", re.sub(r"(?m)^ +see: .*", "", text) if ops else text)
    for profile in profiles:
        write(spec / f"profiles/{profile}.yaml", (ROOT / f"spec/profiles/{profile}.yaml").read_text())
    return spec


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def edit(path, pattern, replacement):
    """Replace the first match of a regular expression, which must exist."""
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=1)
    assert count == 1, f"{pattern} is not in {path}"
    path.write_text(text, encoding="utf-8")


def run_cli(*args):
    """Run a command in this process. A traceback fails the test."""
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


def run_python(program, path):
    """What a program prints in a fresh interpreter that looks in `path` first."""
    command = [sys.executable, "-B", "-W", "error", "-c", textwrap.dedent(program)]
    done = subprocess.run(command, cwd=path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
