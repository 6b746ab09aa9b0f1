"""Runs the twelve full sweeps of casts from float32, measures what a sweep costs, and updates docs/sweep.md.

    python benchmarks/sweep.py                             # all of it; run it again to go on after a break
    python benchmarks/sweep.py casts --only torch:bfloat16 # one sweep, or one system's or dtype's
    python benchmarks/sweep.py costs                       # the ratios and the memory, on an idle machine

It needs the extra `runtimes`, and Linux.
"""

import argparse
import json
import os
import platform
import re
import sys
import threading
import time
from itertools import product
from pathlib import Path

import numpy as np

import dtypespec
from dtypespec.conform.suites import Suite, step_of
from dtypespec.conform.sweep.hosts import BLOCK
from dtypespec.conform.sweep.plan import shards
from dtypespec.conform.sweep.shortcuts import Kernels
from dtypespec.conform.sweep.space import Space
from dtypespec.runtimes.base import Job
from dtypespec.runtimes.targets import Target

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/sweep.md"
PROFILES = {"numpy": "default", "torch": "torch", "onnxruntime": "onnx"}
OUTS = ("float16", "bfloat16", "float8_e4m3fn", "float8_e5m2")
PLAIN = {"saturate": False, "rounding": "nearest_even"}
# Each system's plain cast. ONNX's saturates, which matters only for float8.
ATTRS = {"numpy": PLAIN, "torch": {}, "onnxruntime": {"saturate": True}}
WARM = 8  # shards that pay for starting up and for tables, and are not timed
# For the costs, against NumPy: the op, its dtypes and attributes, and one shard in how many is run.
COSTS = (
    ("cast", "float32", "float8_e4m3fn", PLAIN, 1),
    ("cast", "float32", "bfloat16", PLAIN, 1),
    ("sqrt", "float32", "float32", {}, 3),
    ("multiply", "float16", "float16", {}, 7),
    ("exp", "float32", "float32", {}, 7),
)


def sweep_cast(target, out, folder, workers):
    """A finished sweep leaves its report, and is not run again."""
    report, resume = (folder / f"{target}-{out}{suffix}.json" for suffix in ("", ".resume"))
    if report.exists():
        return
    print(f"{target}: float32 to {out}", file=sys.stderr)
    request = {"ops": "cast", "from_": "float32", "to": out, "attrs": ATTRS[target]}
    found = dtypespec.sweep(target, profile=PROFILES[target], workers=workers, resume=resume, **request)
    report.write_text(json.dumps(found.as_data(), indent=2), "utf-8")
    resume.unlink()
    print(found.as_text())


def casts_table(folder):
    lines = ["| System | Profile | To | Passed | Failed | Open | Failures |", "|---|---|---|--:|--:|--:|---|"]
    for target, out in product(PROFILES, OUTS):
        if not (path := folder / f"{target}-{out}.json").exists():
            continue
        report = json.loads(path.read_text("utf-8"))
        (swept,) = report["signatures"]
        assert swept["passed"] + swept["failed"] + swept["open"] == 2**32, path
        counts = [f"{swept[name]:,}" for name in ("passed", "failed", "open")]
        failures = [
            f"`{each['row']}`: {each['count']:,} from {each['inputs'][0]}, which gives {each['got']}, "
            f"not {each['expected']}"
            for each in swept["findings"]
        ]
        cells = [f"{target} {report['version']}", report["profile"], out, *counts, "; ".join(failures)]
        lines.append(f"| {' | '.join(cells)} |")
    return lines


def kernel_and_target(rule, parts):
    """The seconds that each takes on the inputs of part 1, in calls of the sweep's own size."""
    kernels, adapter, space = Kernels(rule.semantics.spec), Target.find("numpy").start(), Space(rule.inputs)
    steps, seconds = (step_of(rule, tuple(range(len(rule.inputs)))),), np.zeros(2)
    for number, shard in enumerate(shards(rule)[::parts]):
        for start in shard[::BLOCK]:
            inputs = space.inputs(np.arange(start, start + BLOCK, dtype=np.uint32))
            job = Job(steps, rule.inputs, tuple(column[None] for column in inputs))
            before = time.perf_counter()
            kernels.run(rule, inputs)
            between = time.perf_counter()
            adapter.run(job)
            seconds += np.array([between - before, time.perf_counter() - between]) * (number >= WARM)
    return seconds


def peak_of_descendants(pid):
    """The highest peak of resident memory, in MB, of any process below this one."""
    peak = 0
    try:
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                own = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child}/status").read_text())
                peak = max(peak, int(own[1]) // 1024 if own else 0, peak_of_descendants(child))
    except OSError:  # it has just ended
        pass
    return peak


def timed_sweep(request, workers):
    """The seconds for an input after the first shards, the seconds in all, and the peak."""
    marks, peaks, ended = [], [0], threading.Event()

    def watch():
        while not ended.wait(0.25):
            peaks.append(peak_of_descendants(os.getpid()))

    watcher, start = threading.Thread(target=watch), time.perf_counter()
    watcher.start()
    try:
        dtypespec.sweep(
            "numpy",
            workers=workers,
            progress=lambda _, done, __: marks.append((time.perf_counter(), done)),
            **request,
        )
    finally:
        ended.set()
        watcher.join()
    (began, before), (end, done) = marks[WARM], marks[-1]
    return (end - began) / (done - before), time.perf_counter() - start, max(peaks)


def costs_table():
    load = os.getloadavg()[0]
    lines = [
        "| Sweep | Part | Kernel | Target | Sweep | Sweep / (kernel + target) "
        "| Two workers / one | The same, with start-up | Peak |",
        "|---|---|--:|--:|--:|--:|--:|--:|--:|",
    ]
    for op, source, out, attrs, parts in COSTS:
        (rule,) = (suite := Suite.select(None, "default", op, source, out, attrs)).selection.rules(
            suite.semantics, op
        )
        kernel, target = kernel_and_target(rule, parts) / sum(map(len, shards(rule)[::parts][WARM:]))
        request = {
            "profile": "default",
            "ops": op,
            "from_": source,
            "to": out,
            "attrs": attrs,
            "part": (1, parts),
        }
        (one, whole_one, peak), (two, whole_two, other_peak) = (
            timed_sweep(request, count) for count in (1, 2)
        )
        cells = [f"{op}, {source}" + f" to {out}" * (out != source), f"1/{parts}"]
        cells += [f"{each * 1e9:.1f} ns" for each in (kernel, target, one)]
        cells += [f"{each:.2f}" for each in (one / (kernel + target), one / two, whole_one / whole_two)]
        lines.append(f"| {' | '.join(cells)} | {max(peak, other_peak)} MB |")
        print(lines[-1], file=sys.stderr)
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = f"{model[1] if model else platform.machine()} with {len(os.sched_getaffinity(0))} cores"
    versions = f"Python {platform.python_version()} and NumPy {np.__version__}"
    return [*lines, "", f"Measured on {machine}, {versions}, at a load average of {load:.1f} beforehand."]


def publish(name, lines):
    head, tail = f"<!-- {name} -->\n", f"<!-- end of {name} -->\n"
    before, _, rest = PAGE.read_text("utf-8").partition(head)
    body = "\n".join(lines)
    PAGE.write_text(f"{before}{head}\n{body}\n\n{rest[rest.index(tail) :]}", "utf-8")
    print(body)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", nargs="?", choices=("all", "casts", "costs"), default="all")
    pairs = [f"{target}:{out}" for target, out in product(PROFILES, OUTS)]
    parser.add_argument("--only", choices=[*PROFILES, *OUTS, *pairs], metavar="SYSTEM[:DTYPE]")
    parser.add_argument(
        "--state", type=Path, default=ROOT / "build/sweeps", help="where progress and reports go"
    )
    parser.add_argument("--workers", type=int, help="for the casts; the default is one for each core")
    args = parser.parse_args()
    if args.what != "casts":
        publish("costs", costs_table())
    if args.what != "costs":
        args.state.mkdir(parents=True, exist_ok=True)
        for target, out in product(PROFILES, OUTS):
            if args.only in (None, target, out, f"{target}:{out}"):
                sweep_cast(target, out, args.state, args.workers)
        # A table of some sweeps must not take the place of one that has more.
        table = casts_table(args.state)
        listed = (
            PAGE.read_text("utf-8").partition("<!-- casts -->")[2].partition("<!-- end of")[0].count("\n|")
        )
        if len(table) >= listed:
            publish("casts", table)


if __name__ == "__main__":
    try:
        main()
    except dtypespec.UsageError as error:
        sys.exit(f"error: {error}")
