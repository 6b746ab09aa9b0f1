"""Sweeps of every float32 through a cast. They go on where an earlier run stopped."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import dtypespec

from .page import head, row

OUTS = ("float16", "bfloat16", "float8_e4m3fn", "float8_e5m2")
# Each system's profile, and the attributes of its plain cast. ONNX's saturates, but only to float8.
SYSTEMS = {
    "numpy": ("default", {"saturate": False, "rounding": "nearest_even"}),
    "torch": ("torch", {}),
    "onnxruntime": ("onnx", {"saturate": True}),
}


def _report(system: str, out: str, changes: dict[str, bool], folder: Path) -> Any:
    """A finished sweep leaves its report, and is not run again."""
    stem = "-".join([system, out, *changes])
    report, resume = (folder / f"{stem}{suffix}.json" for suffix in ("", ".resume"))
    if not report.exists():
        profile, attrs = SYSTEMS[system]
        request = {"ops": "cast", "from_": "float32", "to": out, "attrs": attrs | changes}
        found = dtypespec.sweep(system, profile=profile, resume=resume, **request)
        report.write_text(json.dumps(found.to_json(), indent=2), "utf-8")
        resume.unlink()
    return json.loads(report.read_text("utf-8"))


def table(folder: Path) -> Iterator[str]:
    folder.mkdir(parents=True, exist_ok=True)
    yield head("System", "Profile", "To", "Passed", "Failed", "Open", "Failures")
    unsaturated = (("onnxruntime", out, {"saturate": False}) for out in OUTS[2:])
    for system, out, changes in (*product(SYSTEMS, OUTS, [{}]), *unsaturated):
        report = _report(system, out, changes, folder)
        (swept,) = report["signatures"]
        counts = [swept[name] for name in ("passed", "failed", "open")]
        assert sum(counts) == 2**32, (system, out)
        failures = (
            f"`{each['row']}`: {each['count']:,} from {each['inputs'][0]}, which gives {each['got']}, "
            f"not {each['expected']}"
            for each in swept["findings"]
        )
        to = out + ", not saturating" * bool(changes)
        figures = (f"{count:,}" for count in counts)
        yield row(f"{system} {report['version']}", report["profile"], to, *figures, "; ".join(failures))
