"""The commands of the edit loop. Each figure is the least CPU time of a fresh process."""

import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .page import ROOT, at_most, figure, head, row

SPEC = ROOT / "spec"
NODE_TESTS = [
    "-W",
    "ignore",
    "-c",
    "from onnx.backend.test.case.node import collect_testcases; collect_testcases(None)",
]
IMPORTS = ["-c", "import click, gmpy2, jinja2, jsonschema, ml_dtypes, numpy, rich, yaml"]
EXPLAIN = "explain cast nan --from float32 --to bool"


def _seconds(args: list[str], runs: int = 1) -> float:
    # An installed package has its bytecode, so let the first run write it.
    settings, times = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}, []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run(
                [sys.executable, *args], cwd=folder, env=settings, check=True, stdout=subprocess.DEVNULL
            )
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def _tool(command: str, spec: Path = SPEC, runs: int = 1) -> float:
    return _seconds(["-m", "dtypespec", *command.split(), "--spec", str(spec)], runs)


def commands() -> Iterator[str]:
    yield head("Command", "Seconds", "Yardstick", "Its seconds", "Time ratio", "Goal")
    imports = "importing our dependencies", _seconds(IMPORTS, 3)
    onnx = "building ONNX's node tests", _seconds(NODE_TESTS, 2)
    for command, runs, (yardstick, unit), goal in (
        (EXPLAIN, 3, imports, 1.5),
        ("generate --op relu", 2, onnx, 0.5),
        ("validate", 2, onnx, 0.5),
        ("generate", 1, onnx, 4),
    ):
        time = _tool(command, runs=runs)
        yield row(f"`{command}`", figure(time), yardstick, figure(unit), at_most(time / unit, goal), goal)


def _multiplied(folder: Path, kind: str, copies: int) -> Path:
    """The spec with renamed copies of each op or profile. No profile lists a copy of an op, so those go."""
    shutil.copytree(SPEC, folder)
    if kind == "op":
        for part in ("profiles", "promotion"):
            shutil.rmtree(folder / part)
        (folder / "dtypespec.yaml").unlink()
    for path in list((folder / f"{kind}s").glob("*.yaml")):
        for copy in range(1, copies):
            name = f"{path.stem}_{copy}"
            text = re.sub(rf"(?m)^{kind}: .*$", f"{kind}: {name}", path.read_text("utf-8"))
            path.with_stem(name).write_text(text, "utf-8")
    return folder


def growth() -> Iterator[str]:
    yield head("Command", "Copies of each", "Seconds with one", "With ten", "Time ratio")
    for kind in ("op", "profile"):
        with tempfile.TemporaryDirectory() as folder:
            specs = [_multiplied(Path(folder, str(copies)), kind, copies) for copies in (1, 10)]
            for command in ("validate", "generate"):
                once, tenfold = (_tool(command, spec) for spec in specs)
                yield row(f"`{command}`", kind, figure(once), figure(tenfold), at_most(tenfold / once, 12))
