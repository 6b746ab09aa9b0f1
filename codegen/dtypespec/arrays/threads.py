"""Shares a large job among the machine's cores. The core and NumPy's loops release the GIL."""

import os
from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

from dtypespec.arrays.environment import in_usual_state
from dtypespec.errors import BadSetting

_T = TypeVar("_T")


def limit() -> int:
    """Read at each call, so that a program may change it."""
    if text := os.environ.get("DTYPESPEC_THREADS", "").strip():
        if not text.isdecimal() or not int(text):
            raise BadSetting(f"DTYPESPEC_THREADS must be a whole number from 1 up, not {text!r}")
        return int(text)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parts(work: Callable[[int, int], _T], count: int, least: int) -> list[_T]:
    """Calls `work(start, stop)` on runs that cover `range(count)`, each of `least` or more, in order.

    The threads end with the call, so that a process may fork. The first part's error is the one raised.
    """
    parts = min(count // max(least, 1), limit()) if count >= 2 * least else 1
    if parts <= 1:
        return [work(0, count)]
    from concurrent.futures import ThreadPoolExecutor

    first, *others = pairwise(count * at // parts for at in range(parts + 1))
    with ThreadPoolExecutor(parts - 1) as pool:
        futures = [pool.submit(in_usual_state(work), *part) for part in others]
        return [work(*first), *(future.result() for future in futures)]
