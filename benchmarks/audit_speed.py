"""Times `audit` on a real transformer against ONNX's own load and shape inference.

    python benchmarks/audit_speed.py [A B] [--model FILE.onnx] [--runs N]

Each run is a fresh process, so no cache is warm, and the audit pays for reading the spec. The figure is CPU
time after the imports. The two alternate, and the medians are compared.
"""

import argparse
import subprocess
import sys
from statistics import median

LIMIT = 3

TIMED = """
import sys, time
import onnx
{imports}
model, a, b = sys.argv[1:]
start = time.process_time()
{work}
print(time.process_time() - start)
"""
PEER = TIMED.format(imports="", work="onnx.shape_inference.infer_shapes(onnx.load(model))")
OURS = TIMED.format(
    imports="from dtypespec import audit\nimport dtypespec.compare.model.walk", work="str(audit(model, a, b))"
)


def seconds(script: str, *args: str) -> float:
    return float(
        subprocess.run([sys.executable, "-c", script, *args], check=True, stdout=subprocess.PIPE).stdout
    )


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
    peer, ours = map(median, zip(*runs, strict=True))
    print(f"ONNX's load and shape inference  {peer:.2f} s")
    print(f"audit {options.a} {options.b:{25 - len(options.a)}}  {ours:.2f} s")
    print(f"ratio {ours / peer:.2f} (limit {LIMIT})")
    return int(ours > LIMIT * peer)


if __name__ == "__main__":
    sys.exit(main())
