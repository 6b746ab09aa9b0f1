"""Times the commands of the edit loop, as ratios to a yardstick measured in the same run.

    python benchmarks/edit_loop.py [--repeats N] [--no-scaling]

Each figure is the least CPU time of a fresh process. The last rows multiply the ops or the profiles by ten.
"""

import argparse
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SPEC = Path(__file__).resolve().parents[1] / "spec"
NODE_TESTS = ["-c", "from onnx.backend.test.case.node import collect_testcases; collect_testcases(None)"]
IMPORTS = ["-c", "import click, gmpy2, jinja2, jsonschema, ml_dtypes, numpy, rich, yaml"]


def seconds(args: list[str], repeats: int, scratch: Path) -> float:
    # An installed package has its bytecode, so let the first run write it.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    times = []
    for _ in range(repeats):
        shutil.rmtree(scratch / "generated", ignore_errors=True)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, *args], cwd=scratch, env=environment, check=True, capture_output=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def multiplied(folder: Path, kind: str, copies: int) -> Path:
    """The spec with renamed copies of each op or profile. Copies of ops are timed without profiles."""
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--no-scaling", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)

        def tool(command: str, spec: Path = SPEC, repeats: int = options.repeats) -> float:
            return seconds(["-m", "dtypespec", *command.split(), "--spec", str(spec)], repeats, scratch)

        def row(case: str, time: float, peer: str, peer_time: float, aim: float) -> None:
            ratio = time / peer_time
            met = "yes" if ratio <= aim else "no"
            print(f"| {case} | {time:.2f} s | {peer}, {peer_time:.2f} s | {ratio:.2f} | {aim} | {met} |")

        onnx, imports = seconds(NODE_TESTS, options.repeats, scratch), seconds(IMPORTS, 5, scratch)
        print("| Command | Time | Against | Ratio | Aim | Met |\n|---|---|---|---|---|---|")
        explain = "explain cast nan --from float32 --to bool"
        row("`explain`", tool(explain, repeats=5), "importing the dependencies", imports, 1.5)
        for command, aim in (("validate", 0.5), ("generate --op relu", 0.5), ("generate", 4)):
            row(f"`{command}`", tool(command), "ONNX's node tests", onnx, aim)
        for kind in () if options.no_scaling else ("op", "profile"):
            once, tenfold = (
                tool("validate", multiplied(scratch / f"{kind}{n}", kind, n), 1) for n in (1, 10)
            )
            row(f"`validate`, ten times the {kind}s", tenfold, "once", once, 12)


if __name__ == "__main__":
    main()
