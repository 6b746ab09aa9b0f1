"""ONNX's own loader and runner take the exported tests to ONNX Runtime."""

import unittest
from functools import partial
from types import SimpleNamespace
from unittest import mock

import numpy as np
import onnx.backend.test
import pytest
from onnx.backend.test.loader import load_model_tests

import dtypespec
from dtypespec.cases import Selection
from dtypespec.cases.sums.batches import SumBatch, body_keys, sum_cases
from dtypespec.cases.sums.inputs import list_length
from dtypespec.commands.vectors.onnx_tests import NodeTests
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from dtypespec.spec.deviations import Deviations
from dtypespec.spec.pins import Call
from support import require_module

pytestmark = pytest.mark.runtime


class Backend:
    """`onnxruntime.backend` takes only NumPy's own dtypes. Our adapter's `load` takes the narrow ones too."""

    def __init__(self, change=lambda y: y):
        self.change = change

    def supports_device(self, device):
        return device == "CPU"

    def prepare(self, model, device):
        from dtypespec.runtimes.onnxruntime_ import load

        onnx.checker.check_model(model, full_check=True)
        function = load(model)
        return SimpleNamespace(run=lambda inputs: [*map(self.change, function(*inputs))])


def outcomes(folder, backend):
    """For each test by its name, the failure, or None if it passed."""
    require_module("onnxruntime")
    tests = load_model_tests(str(folder.parent), folder.name)
    with mock.patch("onnx.backend.test.runner.load_model_tests", lambda kind: tests * (kind == "node")):
        suite = onnx.backend.test.BackendTest(backend).test_suite
    result = suite.run(unittest.TestResult())
    assert not [test for test, _ in result.skipped if "_cpu" in test.id()]
    failed = {test.id().rpartition(".")[2]: text for test, text in result.failures + result.errors}
    return {test.name: failed.get(f"{test.name}_cpu") for test in tests}


def known_deviations(folder):
    """The tests whose call and row are in ONNX Runtime's list."""
    spec = load_spec(ops=[], profiles=[])
    known = Deviations.of_profile(spec, "onnxruntime")
    dtypes = {
        dtype.aliases["onnx"].upper(): dtype for dtype in spec.dtypes.values() if "onnx" in dtype.aliases
    }

    def dtypes_of(tensors):
        return [dtypes[onnx.TensorProto.DataType.Name(each.type.tensor_type.elem_type)] for each in tensors]

    for path in folder.glob("*/model.onnx"):
        model = onnx.load(path)
        notes = {each.key: each.value for each in model.metadata_props}
        op, _, *pairs = notes["call"].split("/")
        attrs = dict(pair.split("=") for pair in pairs)
        call = Call.of(dtypes_of(model.graph.input), *dtypes_of(model.graph.output), attrs)
        if any(list(known.covering(op, call, row)) for row in notes["rows"].split()):
            yield path.parent.name


def test_the_tests_that_fail_are_exactly_the_known_deviations(tmp_path):
    for ops, from_, to in [
        ("cast", "float32", "float8_e4m3fn"),
        ("cast", "float32", "int4"),
        ("cast", "float64", "float8_e5m2"),
        ("cast", "float8_e4m3fn", "bool"),
        ("cast", "int4", "bfloat16"),
        ("shrink", "float64", None),
        ("reduce_max,reduce_min", "bool", None),
        ("where,relu,max", "float32", None),
    ]:
        dtypespec.vectors(tmp_path, format="onnx", profile="onnxruntime@28", ops=ops, from_=from_, to=to)
    found, known = outcomes(tmp_path, Backend()), set(known_deviations(tmp_path))
    unseen = {"test_onnxruntime_28_where_bool_float32_float32_all_first"}  # +0 for -0, which no runner sees
    assert {name for name, failure in found.items() if failure} == known - unseen
    assert unseen < known


def test_each_shape_of_call_passes_under_the_default_profile(tmp_path):
    ops = ["add", "clip", "cast_like", "argmax", "dynamic_quantize_linear"]
    ops += ["sum", "reduce_sum", "matmul", "softmax", "layer_norm", "cumulative_sum"]
    export = partial(dtypespec.vectors, tmp_path, format="onnx", depth="core")
    assert list(export(ops=ops, from_="float32")) == ops
    for opset in (10, 21):  # before opset 13 a scale is a scalar
        export(profile=f"onnx@{opset}", ops="quantize", from_="float32,float32,int8")
    assert {name: failure for name, failure in outcomes(tmp_path, Backend()).items() if failure} == {}


def test_products_in_which_several_rows_meet_one_column(tmp_path):
    """The short lists of the full set."""
    spec = load_spec(ops=["matmul"], profiles=["onnx"])
    semantics = Semantics(spec, "onnx@21")
    [rule] = Selection((spec.dtype("float32"),)).rules(semantics, "matmul")
    cases = tuple(sum_cases(rule, (key for key in body_keys(rule, False) if list_length(key) <= 4)))
    export = NodeTests(semantics, keeps_opset=True)
    for path, content, _ in export.files({"matmul": [SumBatch(rule, cases)]}):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content.encode() if isinstance(content, str) else content)
    assert export.written["matmul"] + export.written.left_out.total() == len(cases)
    assert max(onnx.load_tensor(path).dims[0] for path in tmp_path.glob("*/*/output_0.pb")) > 1
    found = outcomes(tmp_path, Backend())
    assert any("with_addend" in name for name in found) and not any(found.values())


def test_a_result_that_is_one_ulp_off_fails(tmp_path):
    dtypespec.vectors(tmp_path, format="onnx", ops="sign", from_="float32")
    found = outcomes(tmp_path, Backend(lambda y: np.nextafter(y, np.float32(0))))
    failures = [failure for failure in found.values() if failure]
    assert len(failures) == 2 and all("rtol=0, atol=0" in failure for failure in failures)  # 1 and -1
