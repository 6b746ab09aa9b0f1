"""Measures speed and memory, prints the tables, and writes them into docs/speed.md.

    python -m benchmarks.speed                  # all parts, in some minutes on an idle machine
    python -m benchmarks.speed kernels numpy    # these parts
    python -m benchmarks.speed casts            # the sweeps of all 2^32 inputs, for docs/sweep.md

It needs Linux and the extra `runtimes`. Exit status 1 means that a goal was missed.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

import dtypespec

from . import casts, edit_loop, floors, footprint, kernels, numpy_dtypes, page, sweeps

PARTS = {
    "kernels": kernels.with_goals,
    "numpy": numpy_dtypes.table,
    "others": kernels.without_goals,
    "profile": floors.table,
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
        print(f"\n{name}", flush=True)
        if name == "casts":
            document, lines = "sweep.md", page.printed(casts.table(options.state))
        else:
            machine = page.machine()
            document, lines = "speed.md", [*page.printed(PARTS[name]()), "", machine]
        missed |= any(page.MISSED in line for line in lines)
        if not options.print_only:
            page.publish(document, name, lines)
    return missed


try:
    sys.exit(main())
except dtypespec.UsageError as error:
    print(f"error: {error}", file=sys.stderr)
    sys.exit(2)
