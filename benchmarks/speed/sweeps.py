"""What a sweep of NumPy costs, beside its kernel and its target alone. These are wall-clock times."""

import os
import re
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import dtypespec
from dtypespec.commands.check.suites import Suite, step_of
from dtypespec.commands.sweep.hosts import BLOCK
from dtypespec.commands.sweep.region import Region
from dtypespec.commands.sweep.shortcuts import kernel_results
from dtypespec.commands.sweep.space import Space
from dtypespec.commands.sweep.tasks import shards
from dtypespec.ir.rule import Rule
from dtypespec.runtimes.base import Job
from dtypespec.runtimes.targets import Target

from .casts import SYSTEMS
from .page import at_most, figure, head, row

_WARM = 6  # shards that pay for starting up and for tables, and are not timed
_PLAIN = SYSTEMS["numpy"][1]
# The op, its dtypes and attributes, and one shard in how many is run.
_SWEEPS = (
    ("cast", "float32", "float8_e4m3fn", _PLAIN, 1),
    ("cast", "float32", "bfloat16", _PLAIN, 1),
    ("sqrt", "float32", "float32", {}, 9),
    ("exp", "float32", "float32", {}, 9),
)


def _kernel_and_target(rule: Rule, parts: int) -> Any:
    """The seconds that each takes for an input, over every fourth call of the shards that are timed."""
    adapter, space = Target.find("numpy").start(), Space(rule.inputs)
    steps, times = (step_of(rule, tuple(range(len(rule.inputs)))),), []
    starts = [
        start for shard in shards(Region.of(rule.inputs))[::parts][_WARM:] for start in shard[:: 4 * BLOCK]
    ]
    for start in [starts[0], *starts]:
        inputs = space.inputs(np.arange(start, start + BLOCK, dtype=np.uint32))
        job = Job(steps, rule.inputs, tuple(column[None] for column in inputs))
        before = time.perf_counter()
        kernel_results(rule, inputs)
        between = time.perf_counter()
        adapter.run(job)
        times.append((between - before, time.perf_counter() - between))
    return np.mean(times[1:], axis=0) / BLOCK


def _peak_below(pid: int | str) -> int:
    """The highest peak of resident memory, in MB, of any process below this one."""
    peak = 0
    try:
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                own = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child}/status").read_text())
                peak = max(peak, int(own[1]) // 1024 if own else 0, _peak_below(child))
    except OSError:  # it has just ended
        pass
    return peak


def _timed(request: dict[str, Any], workers: int) -> tuple[float, float, int]:
    """The seconds in all, those for an input after the first shards, and the peak."""
    marks, peaks, ended = [], [0], threading.Event()

    def watch() -> None:
        while not ended.wait(0.25):
            peaks.append(_peak_below(os.getpid()))

    def mark(_: str, done: int, __: int) -> None:
        marks.append((time.perf_counter(), done))

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    try:
        dtypespec.sweep("numpy", profile="default", workers=workers, progress=mark, **request)
    finally:
        ended.set()
        watcher.join()
    (began, before), (end, done) = marks[_WARM], marks[-1]
    return time.perf_counter() - start, (end - began) / (done - before), max(peaks)


def costs() -> Iterator[str]:
    titles = "Seconds", "On two workers", "Time over that of kernel and target"
    yield head("Sweep", "Inputs", *titles, "Peak, MB")
    for op, source, out, attrs, parts in _SWEEPS:
        suite = Suite.select(None, "default", op, source, out, attrs)
        (rule,) = suite.selection.rules(suite.semantics, op)
        kernel, target = _kernel_and_target(rule, parts)
        request = {"ops": op, "from_": source, "to": out, "attrs": attrs, "part": (1, parts)}
        (one, each, peak), (two, _, other_peak) = (_timed(request, workers) for workers in (1, 2))
        yield row(
            f"{op}, {source}" + f" to {out}" * (out != source),
            "all 2^32" if parts == 1 else f"1/{parts} of 2^32",
            figure(one),
            figure(two),
            at_most(each / (kernel + target), 2),
            at_most(max(peak, other_peak), 1000),
        )
