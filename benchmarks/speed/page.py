"""Markdown tables, and their places in the docs."""

import os
import platform
import re
from collections.abc import Iterable
from pathlib import Path

import ml_dtypes
import numpy as np

from dtypespec.arrays.core import describe

ROOT = Path(__file__).resolve().parents[2]
MISSED = "**missed**"


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def head(*titles: str) -> str:
    return f"{row(*titles)}\n{'|---' * len(titles)}|"


def figure(number: float) -> str:
    """Two or three significant digits."""
    if number >= 10:
        return f"{number:,.0f}" if number >= 100 else f"{number:.1f}"
    return f"{number:.2f}" if number >= 0.1 else f"{number:.2g}"


def at_least(number: float, goal: float) -> str:
    return figure(number) + f" {MISSED}" * bool(number < goal)


def at_most(number: float, goal: float) -> str:
    return figure(number) + f" {MISSED}" * bool(number > goal)


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"load {os.getloadavg()[0]:.1f} beforehand; Python {platform.python_version()}, "
        f"NumPy {np.__version__}, ml_dtypes {ml_dtypes.__version__}; {describe()}."
    )


def printed(lines: Iterable[str]) -> list[str]:
    kept = []
    for line in lines:
        print(line, flush=True)
        kept.append(line)
    return kept


def publish(document: str, part: str, lines: Iterable[str]) -> None:
    path, first, last = ROOT / "docs" / document, f"<!-- {part} -->\n", f"<!-- end of {part} -->\n"
    before, rest = path.read_text("utf-8").split(first)
    path.write_text("\n".join([before + first, *lines, "", rest[rest.index(last) :]]), "utf-8")
