"""Measures `trace` on three real models, and on a made-up one at two sizes.

    python benchmarks/trace_speed.py FOLDER [--sides "A [B]" ...] [--runs N]

FOLDER keeps the models, which real_models.py makes if they are missing. Each run is a fresh command, and
its memory is the peak of the sum over its processes. The peer is ONNX Runtime, which loads the model and
runs it once.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import psutil
from avx2 import hold_to_avx2
from real_models import MODELS, files

SECONDS, GIGABYTES, JUDGED = 30, 3, 0.95
LAYERS, GROWTH = 100, 10

PEER = """
import sys, numpy, onnxruntime
onnxruntime.InferenceSession(sys.argv[1]).run(None, dict(numpy.load(sys.argv[2])))
"""


class Run(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float
    printed: bytes


def measured(*arguments: object) -> Run:
    with tempfile.TemporaryFile() as printed:
        start, peak, cpu = time.perf_counter(), 0, {}
        process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=printed)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
            time.sleep(0.05)
        printed.seek(0)
        return Run(time.perf_counter() - start, sum(cpu.values()), peak / 1e9, printed.read())


def traced(model: Path, inputs: Path, sides: str, runs: int) -> tuple[Run, dict[str, Any]]:
    """The quickest run, and its report."""
    command = "-m", "dtypespec", "trace", model, *sides.split(), "--inputs", inputs, "--json"
    best = min(measured(*command) for _ in range(runs))
    return best, json.loads(best.printed)


def stack(folder: Path, layers: int) -> tuple[Path, Path]:
    """Five nodes to a layer, and each layer has weights of its own."""
    random, (model, inputs) = np.random.default_rng(0), files(folder, f"stack-{layers}")
    layer = (
        "n{0} = LayerNormalization(x{0}, one) p{0} = MatMul(n{0}, w{0}) r{0} = Tanh(p{0}) "
        "s{0} = Softmax(r{0}) x{1} = Add(s{0}, x{0})\n"
    )
    body = "".join(layer.format(at, at + 1) for at in range(layers))
    head = f'<ir_version: 10, opset_import: ["" : 21]> g (float[64,128] x0) => (float[64,128] x{layers})'
    proto = onnx.parser.parse_model(f"{head} {{ {body} }}")
    weights = {f"w{at}": random.normal(0, 0.1, (128, 128)) for at in range(layers)} | {"one": np.ones(128)}
    proto.graph.initializer.extend(onnx.numpy_helper.from_array(np.float32(x), k) for k, x in weights.items())
    onnx.save(proto, model)
    np.savez(inputs, x0=np.float32(random.normal(size=(64, 128))))
    return model, inputs


def row(name: str, sides: str, run: Run, peer: Run, report: dict[str, Any]) -> None:
    judged = f"{min(side['judged'] for side in report['sides'])} of {report['computing']}"
    figures = f"{run.wall:.1f} | {run.cpu:.1f} | {run.wall / peer.wall:.0f} | {run.gigabytes:.2f}"
    print(f"| {name} | `{sides}` | {judged} | {len(report['findings'])} | {figures} |", flush=True)


def finds_the_nan_pixel(folder: Path) -> bool:
    model, inputs = files(folder, "resnet18")
    image = np.load(inputs)["image"]
    image[0, 1, 100, 100] = np.nan
    np.savez(spoilt := folder / "nan-pixel.npz", image=image)
    run, report = traced(model, spoilt, "onnxruntime openvino", 1)
    relu = next(x.name for x in onnx.load(model, load_external_data=False).graph.node if x.op_type == "Relu")
    first = report["findings"][0]
    print(
        f"With one NaN pixel, in {run.wall:.1f} s: {first['node']} ({first['op_type']}). {first['message']}"
    )
    return bool(first["node"] == relu)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--sides", nargs="+", default=["onnxruntime", "onnxruntime openvino", "torch onnxruntime"]
    )
    parser.add_argument("--runs", type=int, default=1)
    options = parser.parse_args()
    hold_to_avx2()
    subprocess.run([sys.executable, Path(__file__).with_name("real_models.py"), options.folder], check=True)
    print(
        "| Model | Sides | Judged | Findings | Wall, s | CPU, s | Wall over the peer's | GB |\n"
        + "|---" * 8
        + "|"
    )
    held = []
    for name in MODELS:
        peer = measured("-c", PEER, *files(options.folder, name))
        for sides in options.sides:
            run, report = traced(*files(options.folder, name), sides, options.runs)
            row(name, sides, run, peer, report)
            held += [run.wall <= SECONDS, run.gigabytes <= GIGABYTES, not report["findings"]]
            held += [x["judged"] >= JUDGED * report["computing"] and not x["errors"] for x in report["sides"]]
    sizes = []
    for layers in (LAYERS, LAYERS * GROWTH):
        paths = stack(options.folder, layers)
        run, report = traced(*paths, options.sides[0], options.runs)
        row(f"{layers:,} layers", options.sides[0], run, measured("-c", PEER, *paths), report)
        sizes.append(run)
    growth = [sizes[1][at] / sizes[0][at] for at in range(3)]
    print(
        "\n{} times the nodes: {:.1f} times the wall time, {:.1f} the CPU time, {:.1f} the memory".format(
            GROWTH, *growth
        )
    )
    return int(not all([*held, max(growth) <= GROWTH, finds_the_nan_pixel(options.folder)]))


if __name__ == "__main__":
    sys.exit(main())
