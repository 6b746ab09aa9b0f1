"""Runs `check` on each kernel of sum_kernels.py. The cases of one call are made once for all its kernels."""

from collections.abc import Iterator
from pathlib import Path

from dtypespec.commands.check.checking import Settings, run_cases
from dtypespec.commands.check.findings import Report
from dtypespec.commands.check.suites import Suite
from dtypespec.commands.check.worker import Worker
from dtypespec.runtimes.targets import Target

from .sum_kernels import KERNELS, Kernel

ROOT = Path(__file__).resolve().parents[2]
CALLS = list(dict.fromkeys((kernel.op, kernel.dtypes) for kernel in KERNELS.values()))


def reports(op: str, dtypes: str, folder: Path) -> Iterator[tuple[Kernel, Report]]:
    inputs, _, out = dtypes.partition(">")
    suite, cases = Suite.select(ROOT / "spec", "default", op, inputs, out or inputs), None
    for kernel in (each for each in KERNELS.values() if (each.op, each.dtypes) == (op, dtypes)):
        path = folder / "kernels.py"
        path.write_text(
            f"import sys\nsys.path.append({str(ROOT)!r})\n"
            f"from benchmarks.strength.sum_kernels import KERNELS\n{op} = KERNELS[{kernel.id!r}].function\n"
        )
        with Worker(Target.find(path), 60) as worker:
            cases = cases or list(suite.cases(Settings().observer(worker)))
            yield kernel, run_cases(worker, cases, "default")
