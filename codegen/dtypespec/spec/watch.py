"""Notices when a spec is saved."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dtypespec.spec.references import SUFFIXES

_INTERVAL = 0.2  # seconds


def saves(folder: Path) -> Iterator[None]:
    """Yield at once, then after each change that has settled, as an editor may save in several writes."""
    handled = previous = _snapshot(folder)
    yield
    while True:
        time.sleep(_INTERVAL)
        current = _snapshot(folder)
        if current == previous != handled:
            handled = current
            yield
        previous = current


def _snapshot(folder: Path) -> dict[Path, tuple[int, int]]:
    found = {}
    for path in (*folder.glob("*"), *folder.glob("*/*")):
        with suppress(FileNotFoundError):
            if path.suffix.lower() in SUFFIXES:
                status = path.stat()
                found[path] = status.st_mtime_ns, status.st_size
    return found
