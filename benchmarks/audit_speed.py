"""Times `audit` on a real transformer against ONNX's own load and shape inference.

    python benchmarks/audit_speed.py [A B] [--model FILE.onnx] [--runs N]

Each run is a fresh process, so no cache is warm, and the audit pays for reading the spec. The clocks start
after the imports. The two alternate, and the medians are compared. The limit is on wall time.
"""

import argparse
import subprocess
import sys
from statistics import median

LIMIT = 3

TIMED = """
import os, sys, time
import onnx
{imports}
model, a, b = sys.argv[1:]
start = time.perf_counter(), *os.times()[:2]
{work}
print(*(now - then for now, then in zip((time.perf_counter(), *os.times()[:2]), start)))
"""
PEER = TIMED.format(imports="", work="onnx.shape_inference.infer_shapes(onnx.load(model))")
OURS = TIMED.format(
    imports="from dtypespec import audit\nimport dtypespec.commands.audit.walk",
    work="str(audit(model, a, b))",
)


def seconds(script: str, *args: str) -> list[float]:
    """Wall, user and system."""
    return list(map(float, subprocess.check_output([sys.executable, "-c", script, *args]).split()))


def download() -> str:
    from huggingface_hub import hf_hub_download

    return hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("a", nargs="?", default="torch")
    parser.add_argument("b", nargs="?", default="onnx")
    parser.add_argument("--model", help="default: Xenova/all-MiniLM-L6-v2, from Hugging Face")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    args = options.model or download(), options.a, options.b
    runs = [(seconds(PEER, *args), seconds(OURS, *args)) for _ in range(options.runs)]
    peer, ours = ([median(clock) for clock in zip(*side, strict=True)] for side in zip(*runs, strict=True))
    lines = {
        "ONNX's load and shape inference, s": peer,
        f"audit {options.a} {options.b}, s": ours,
        f"ratio (limit {LIMIT} on wall time)": [ours[0] / peer[0], ours[1] / peer[1]],
    }
    print(f"{'':36}{'wall':>7}{'user':>7}{'system':>7}")
    for label, figures in lines.items():
        print(f"{label:36}" + "".join(f"{figure:7.2f}" for figure in figures))
    return int(ours[0] > LIMIT * peer[0])


if __name__ == "__main__":
    sys.exit(main())
