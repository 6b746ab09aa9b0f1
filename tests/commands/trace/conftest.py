from contextlib import ExitStack, nullcontext
from functools import cache

import onnx
import pytest

from dtypespec import trace
from dtypespec.commands.check.worker import Worker
from dtypespec.commands.trace import api, calls
from dtypespec.spec import load_spec

NAMES = """abs add argmax cast divide equal exp greater isnan layer_norm less log matmul multiply negative
    reciprocal reduce_mean reduce_sum relu softmax sqrt subtract tanh trunc_divide where"""
OPS = NAMES.split()


@cache
def _spec(profiles):
    return load_spec(ops=OPS, profiles=profiles)


@pytest.fixture(scope="session")
def workers():
    with ExitStack() as stack:
        started = {}

        def worker(target, timeout):
            key = target.factory, *target.options.items(), timeout
            if key not in started:
                started[key] = stack.enter_context(Worker(target, timeout))
            return nullcontext(started[key])

        yield worker


@pytest.fixture
def save(tmp_path, monkeypatch, workers):
    """Traces in one test run share the spec and the runtimes' processes."""

    def shared(folder, ops, profiles, promotes):
        common = ("onnx", "torch", "openvino")
        if {*ops, *profiles} <= {*OPS, *common}:
            return _spec(common)
        return load_spec(folder, ops=ops, profiles=profiles, promotes=promotes)

    monkeypatch.setattr(api, "Worker", workers)
    monkeypatch.setattr(calls, "load_spec", shared)

    def write(model, opset=21, **options):
        if isinstance(model, str):
            model = onnx.parser.parse_model(
                f'<ir_version: 10, opset_import: ["" : {opset}, "own" : 1]>{model}'
            )
        onnx.save(model, tmp_path / "model.onnx", **options)
        return tmp_path / "model.onnx"

    return write


@pytest.fixture
def run(save):
    return lambda model, *sides, opset=21, **inputs: trace(
        save(model, opset), *sides or ["onnx"], inputs=inputs
    )
