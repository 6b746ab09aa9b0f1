"""Probes each runtime profile's generated kernels as a black box, and diffs what it learned with the profile.

    python benchmarks/probe_round_trip.py [PROFILE ...] [--op OP,OP] [--from DTYPE] [--keep DIR]

It covers every dtype and every op but the sums, unless told otherwise. It exits with 1 if there is a
conflict, or if `probe` could not confirm what it wrote.
"""

import argparse
import gc
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import dtypespec
from dtypespec.commands.diff.api import Diff
from dtypespec.commands.probe.api import Probed
from dtypespec.emit import kernels
from dtypespec.emit.output import Generation
from dtypespec.request import names
from dtypespec.spec import load_spec

SPEC = Path(__file__).parents[1] / "spec"


class Trip(NamedTuple):
    probed: Probed
    difference: Diff
    faults: list[str]


def runtime_profiles() -> list[str]:
    profiles = load_spec(SPEC, ops=()).profiles
    return sorted(name for name, profile in profiles.items() if profile.kind == "runtime")


def write_kernels(folder: Path, profiles: Sequence[str], ops: Sequence[str] | None = None) -> None:
    """Fresh kernels, and for each profile a `.py` target that offers them and nothing else."""
    spec = load_spec(SPEC, ops=ops, profiles=profiles)
    for file in kernels.files(Generation(spec)):
        (folder / file.path).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.path).write_text(file.text, encoding="utf-8")
    for name in profiles:
        (folder / f"{name}_kernels.py").write_text(
            f"import sys\nsys.path.insert(0, {str(folder / 'python')!r})\n"
            f"import {spec.project.package} as k\n__getattr__ = k.profile({name!r}).__getattribute__\n",
            encoding="utf-8",
        )


def round_trip(folder: Path, name: str, **scope: Any) -> Trip:
    """The kernels give the same bits in every form, so one form is enough."""
    probed = dtypespec.probe(folder / f"{name}_kernels.py", forms=["body"], spec=SPEC, **scope)
    learned = folder / f"learned-{name}.yaml"
    learned.write_text(probed.text, encoding="utf-8")
    problems = dtypespec.validate(SPEC, ops=scope.get("ops"), profiles=[str(learned)])
    difference = dtypespec.diff(name, learned, spec=SPEC, **scope)
    conflicts = Diff(name, learned.name, difference.conflicts, (), difference.ops_compared)
    faults = [*map(str, problems), *probed.unconfirmed, *probed.bugs, *[str(conflicts)] * bool(conflicts)]
    return Trip(probed, difference, faults)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("profiles", nargs="*", default=runtime_profiles())
    parser.add_argument("--op", dest="ops")
    parser.add_argument("--from", dest="from_")
    parser.add_argument("--keep", type=Path, help="leave the learned profiles in this folder")
    options = parser.parse_args()
    gc.set_threshold(100_000)  # as the command line does
    but_sums = [name for name, op in load_spec(SPEC, profiles=[]).ops.items() if not op.lists]
    ops, failed = names(options.ops) or but_sums, False
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        write_kernels(folder, options.profiles, ops)
        print("| Profile | Ops | Learned from | Tested on | Rows left open | Conflicts |")
        print("|---" * 6 + "|")
        for name in options.profiles:
            probed, difference, faults = round_trip(folder, name, ops=ops, from_=options.from_)
            counts = (difference.ops_compared, probed.learned_from, probed.confirmed_on)
            counts += (len(probed.unexplained), len(difference.conflicts))
            print(f"| {name} | {' | '.join(f'{count:,}' for count in counts)} |", flush=True)
            print(*faults, sep="\n", end="\n" * bool(faults), file=sys.stderr)
            failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
