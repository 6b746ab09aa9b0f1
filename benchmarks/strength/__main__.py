"""Measures how strong the vectors are. Exit status 1 means that something escaped.

python -m benchmarks.strength kernels
python -m benchmarks.strength loops
python -m benchmarks.strength sums [OP ...]
python -m benchmarks.strength mutants [OP ...] [--scale N]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from dtypespec.commands.check.report_data import describe

from . import catalogue, mutation, sum_faults
from .loop_faults import LOOP_FAULTS


def mutants(ops: Sequence[str], scale: int) -> bool:
    semantics = catalogue.semantics("default")
    different, caught, probes = Counter[str](), Counter[str](), 0
    for op in ops or [op for op in semantics.ops() if not semantics.spec.op(op).lists]:
        score = mutation.score(semantics, op, scale=scale)
        different.update(mutant.kind for mutant in score.different)
        caught.update(mutant.kind for mutant in score.caught)
        probes += score.probes
        print(f"{op}: {len(score.caught)} of {len(score.different)}", flush=True)
        for mutant, example in score.escaped.items():
            print(f"  escaped: {mutant.text}, at {example}")
    print(f"\n| Mutants | Behave differently ({probes:,} probes) | Caught |\n|---|---|---|")
    for kind in mutation.KINDS:
        print(f"| {kind} | {different[kind]:,} | {caught[kind]:,} |")
    print(f"| all | {different.total():,} | {caught.total():,} |")
    return caught == different


def kernels() -> bool:
    from . import onnx_nodes  # takes seconds to import

    columns = ("Kernels", "Full vectors", "`onnx` vectors", "Have a node test", "Node tests")
    counts: dict[str, Counter[str]] = {}
    is_sound = True
    for fault in catalogue.FAULTS.values():
        vectors, tests = catalogue.vectors_for(fault), onnx_nodes.tests_for(fault)
        standard = catalogue.vectors_for(fault, fault.profile if fault.profile != "default" else "onnx")
        alarms = [
            *catalogue.failures(fault.right, vectors + standard),
            *onnx_nodes.failures(fault.right, tests),
        ]
        marks = (
            True,
            catalogue.is_caught(fault.wrong, vectors),
            catalogue.is_caught(fault.wrong, standard),
            bool(tests),
            any(onnx_nodes.failures(fault.wrong, tests)),
        )
        print(*("x" if mark else "." for mark in marks[1:]), fault.name, flush=True)
        for alarm in alarms[:3]:
            print(f"  the right twin fails {alarm}")
        is_sound &= marks[1] and not alarms
        counts.setdefault(fault.kind, Counter()).update(dict(zip(columns, map(int, marks), strict=True)))
    print(f"\n| Fault | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for kind, count in (*counts.items(), ("all", sum(counts.values(), Counter[str]()))):
        print(f"| {kind} | {' | '.join(str(count[column]) for column in columns)} |")
    return is_sound


def loops() -> bool:
    caught = alarms = 0
    with TemporaryDirectory() as folder:
        for fault in LOOP_FAULTS:
            wrong, twin = (fault.report(Path(folder), each) for each in (True, False))
            caught, alarms = caught + bool(wrong.findings), alarms + (not twin.ok)
            print("x" if wrong.findings else ".", fault.name, flush=True)
    print(f"\n{caught} of {len(LOOP_FAULTS)} are caught, and {alarms} right twins fail.")
    return caught == len(LOOP_FAULTS) and not alarms


def sums(ops: Sequence[str]) -> bool:
    counts = Counter[tuple[bool, bool]]()
    with TemporaryDirectory() as folder:
        for call in (call for call in sum_faults.CALLS if call[0] in ops or not ops):
            for kernel, report in sum_faults.reports(*call, Path(folder)):
                counts[kernel.is_honest, report.ok] += 1
                print("." if report.ok else "x", kernel.id, "(honest)" * kernel.is_honest, flush=True)
                for finding in report.findings[: 3 * kernel.is_honest]:
                    print(describe(finding))
    wrong, honest = (counts[each, True] + counts[each, False] for each in (False, True))
    caught, passed = counts[False, False], counts[True, True]
    print(f"\n{caught} of {wrong} are caught, and {passed} of {honest} honest ones pass.")
    return not (counts[False, True] or counts[True, False])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=("kernels", "loops", "sums", "mutants"))
    parser.add_argument("ops", nargs="*")
    parser.add_argument("--scale", type=int, default=1, help="multiplies the number of random probes")
    args = parser.parse_args()
    parts = {"kernels": kernels, "loops": loops, "mutants": lambda: mutants(args.ops, args.scale)}
    parts["sums"] = lambda: sums(args.ops)
    return int(not parts[args.part]())


if __name__ == "__main__":
    sys.exit(main())
