"""Measures speed and memory, prints the tables, and writes them into docs/speed.md.

    python -m benchmarks.speed                  # all parts, in some minutes on an idle machine
    python -m benchmarks.speed goals cliffs     # these parts
    python -m benchmarks.speed casts            # the sweeps of all 2^32 inputs, for docs/sweep.md

It needs Linux and the extras `runtimes` and `benchmark`. Exit status 1 means that a goal was missed.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

import dtypespec
from dtypespec.arrays.core import CORE

from . import casts, cliffs, edit_loop, every_input, footprint, goals, numpy_alone, numpy_dtypes, page, sweeps

PARTS = {
    "goals": goals.table,
    "look-up": goals.look_up,
    "cliffs": cliffs.table,
    "threads": goals.threads,
    "every-input": every_input.table,
    "numpy": numpy_dtypes.table,
    "numpy-alone": numpy_alone.table,
    "memory": footprint.memory,
    "import": footprint.importing,
    "edit-loop": edit_loop.commands,
    "growth": edit_loop.growth,
    "sweep": sweeps.costs,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.speed",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join([*PARTS, "casts"]))
    parser.add_argument("--print-only", action="store_true", help="leave the docs as they are")
    state = page.ROOT / "build/sweeps"
    parser.add_argument("--state", type=Path, default=state, help="where `casts` keeps progress and reports")
    options = parser.parse_args()
    if unknown := set(options.parts) - {*PARTS, "casts"}:
        parser.error(f"no part {', '.join(sorted(unknown))}")
    np.seterr(all="ignore")
    missed = False
    for name in options.parts or PARTS:
        if name == "numpy-alone" and CORE:
            again = [sys.executable, "-m", __package__, name, *["--print-only"] * options.print_only]
            missed |= bool(subprocess.run(again, env=os.environ | {"DTYPESPEC_CORE": "off"}).returncode)
            continue
        print(f"\n{name}", flush=True)
        if name == "casts":
            document, lines = "sweep.md", page.printed(casts.table(options.state))
        else:
            machine = page.machine()
            document = "sweep.md" if name == "sweep" else "speed.md"
            lines = [*page.printed(PARTS[name]()), "", machine]
        missed |= any(page.MISSED in line for line in lines)
        if not options.print_only:
            page.publish(document, name, lines)
    return missed


try:
    sys.exit(main())
except dtypespec.UsageError as error:
    print(f"error: {error}", file=sys.stderr)
    sys.exit(2)
