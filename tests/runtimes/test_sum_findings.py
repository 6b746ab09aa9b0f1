"""Bugs in the sums of real systems, which `check` must find."""

import platform
import subprocess
import sys

import pytest

import dtypespec
from support import require_module, require_program, write

pytestmark = pytest.mark.runtime


def wrong_lists(report):
    """For each failing list, as runs of bits, the forms and results."""
    return {key[0]: seen for each in report.findings for key, seen in each.record.failures.items()}


@pytest.mark.parametrize(("dtype", "one", "got"), [("float16", 0x3C00, 0x6800), ("bfloat16", 0x3F80, 0x4380)])
def test_numpy_adds_along_an_outer_axis_in_the_inputs_dtype(dtype, one, got):
    report = dtypespec.check(
        "numpy", ops="reduce_sum", from_=dtype, to=dtype, forms=["long", "outer"], scripts=True
    )
    assert ("outer", got) in wrong_lists(report)[(one, 5000),]
    finding = report.findings[0]
    done = subprocess.run([sys.executable, "-c", finding.script], capture_output=True, text=True, check=True)
    assert hex(finding.example.results[finding.position]) in done.stdout.splitlines()[-1].split()


def test_torch_normalises_a_constant_row_to_other_than_zero():
    require_module("torch")
    report = dtypespec.check("torch", ops="layer_norm", from_="float16", attrs={"epsilon": 1e-5}, forms=())
    results = {
        bits for runs, seen in wrong_lists(report).items() if runs == ((0x7B53, 64),) for _, bits in seen
    }
    assert results and all(0x3B00 < bits & 0x7FFF <= 0x3C00 for bits in results)  # 60000 gives nearly 1


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it needs an x86 build of ONNX Runtime")
def test_onnx_runtime_saturates_pairs_of_products_without_vnni(tmp_path):
    """QEMU stands for a processor with AVX2 alone, and runs ONNX Runtime as a runner."""
    require_module("onnxruntime")
    source = """
    import sys
    import numpy as np
    import onnxruntime

    session = onnxruntime.InferenceSession(sys.argv[1])
    print("dtypespec-runner 1", flush=True)
    for line in sys.stdin:
        head, *inputs = (part.split() for part in line.split("|"))
        if len(inputs) > 2:
            print(head[0], "unsupported", flush=True)
            continue
        x, y = (
            np.uint8([int(word, 16) for word in words]).view(dtype).reshape([*map(int, shape.split("x"))])
            for dtype, shape, *words in inputs
        )
        result = session.run(None, {"x": x, "y": y})[0] if x.size else np.int32(x @ y)
        print(head[0], "ok int32", *(f"{bits:x}" for bits in result.view(np.uint32).ravel()), flush=True)
    """
    import onnx

    text = "g (uint8[m,k] x, int8[k,n] y) => (int32[m,n] z) { z = MatMulInteger(x, y) }"
    onnx.save(
        onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["" : 17]> {text}'), tmp_path / "model.onnx"
    )
    qemu, runner = require_program("qemu-x86_64"), write(tmp_path / "runner.py", source)
    command = f"{qemu} -cpu Haswell-v4 {sys.executable} {runner} {tmp_path / 'model.onnx'}"
    target = dtypespec.Target.runner(command, startup="300")
    report = dtypespec.check(target, profile="onnx", ops="matmul", from_="uint8,int8", forms=(), timeout=60)
    failures = {key: seen for each in report.findings for key, seen in each.record.failures.items()}
    assert failures[((255, 2),), ((127, 2),)] == {("body", 32767)}
    assert {each.breach for each in report.findings} == {"standard"}
