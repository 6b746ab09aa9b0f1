"""How much longer `dtypespec check onnxruntime --profile onnx` takes than the runtime itself.

Usage: python benchmarks/check_overhead.py [OP ...]

The target is a ratio of at most 2 against the time in the adapter, which builds each model, loads it and
calls it. The ratio against ONNX Runtime's own calls is given too. The checker makes cases while the worker
runs, so the figures mean most with two idle cores.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import dtypespec
from dtypespec.runtimes.targets import Target


def timed_adapter(log):
    """The real adapter, with a stopwatch on each call into onnxruntime. This runs in the worker."""
    import onnxruntime

    from dtypespec.runtimes.onnxruntime_ import OnnxRuntime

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


def main():
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "seconds")
        target = Target("onnxruntime", f"{Path(__file__).stem}:timed_adapter", {"log": str(log)})
        start, cpu = time.perf_counter(), time.process_time()
        report = dtypespec.check(target, profile="onnx", ops=sys.argv[1:])
        total, cpu = time.perf_counter() - start, time.process_time() - cpu
        in_runtime = sum(map(float, log.read_text().split()))
    in_adapter = report.seconds_in_target
    print(f"onnxruntime {report.version}, {sum(vars(report.tally).values()):,} cases")
    print(
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}; the checker's process used {cpu:.1f} CPU s"
    )
    print(f"whole check          {total:6.1f} s")
    print(f"in the adapter       {in_adapter:6.1f} s   ratio {total / in_adapter:.2f}")
    print(f"in onnxruntime alone {in_runtime:6.1f} s   ratio {total / in_runtime:.2f}")


if __name__ == "__main__":
    main()
