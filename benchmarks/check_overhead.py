"""How much longer `dtypespec check onnxruntime --profile onnx` takes than the runtime itself.

Usage: python benchmarks/check_overhead.py [PROFILE]

It times the whole command, from the start of Python. The aim is at most twice the time in the adapter, which
builds each model, loads it and calls it. The ratio to ONNX Runtime's own calls is given too. The checker
makes cases while the worker runs, so it needs two idle cores.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# At the top, as in the real adapter, or the worker would import them again after each crash.
import onnxruntime

from dtypespec.runtimes.onnxruntime_ import OnnxRuntime


def timed_adapter(log):
    """The real adapter, with a stopwatch on each call into onnxruntime. This runs in the worker."""
    seconds = 0.0

    def timed(method):
        def call(*args, **keywords):
            nonlocal seconds
            start = time.perf_counter()
            try:
                return method(*args, **keywords)
            finally:
                seconds += time.perf_counter() - start

        return call

    for name in ("__init__", "run", "run_with_ort_values"):
        setattr(onnxruntime.InferenceSession, name, timed(getattr(onnxruntime.InferenceSession, name)))
    stream = open(log, "a", buffering=1)  # noqa: SIM115 (it lasts as long as the worker)

    class Timed(OnnxRuntime):
        def run_many(self, jobs):
            nonlocal seconds
            results = super().run_many(jobs)
            print(seconds, file=stream)  # at once, since the next job may kill this process
            seconds = 0.0
            return results

    return Timed()


def register(folder):
    """Make the timed adapter a target, as a package would."""
    package = folder / "timed-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: timed\nVersion: 1\n")
    entry = f"timed = {Path(__file__).stem}:timed_adapter"
    (package / "entry_points.txt").write_text(f"[dtypespec.runtimes]\n{entry}\n")
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}


def main(profile="onnx"):
    with tempfile.TemporaryDirectory() as folder:
        log, environment = Path(folder, "seconds"), register(Path(folder))
        command = ["dtypespec", "check", "timed", "--option", f"log={log}", "--profile", profile, "--json"]
        start = time.perf_counter()
        run = subprocess.run([sys.executable, "-m", *command], env=environment, stdout=subprocess.PIPE)
        total, report = time.perf_counter() - start, json.loads(run.stdout)
        in_runtime = sum(map(float, log.read_text().split()))
    in_adapter = report["seconds_in_target"]
    print(f"onnxruntime {report['version']} against {report['profile']}, {os.cpu_count()} cores")
    print(f"whole command        {total:6.1f} s")
    print(f"in the adapter       {in_adapter:6.1f} s   ratio {total / in_adapter:.2f}")
    print(f"in onnxruntime alone {in_runtime:6.1f} s   ratio {total / in_runtime:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
