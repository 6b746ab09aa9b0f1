"""Each adapter against its real system, on ordinary numbers where all systems agree."""

import math
import subprocess
import sys

import numpy as np
import pytest

from dtypespec.commands.check.forms import FORMS, OF_SUMS, Placer, available
from dtypespec.commands.check.placements import Inputs
from dtypespec.commands.check.worker import Worker
from dtypespec.runtimes.base import Crashed, Output, Step, Unsupported
from dtypespec.runtimes.targets import Target
from dtypespec.spec import load_spec
from support import require_module

ONNX_SYSTEMS = ["onnxruntime", "onnx-reference", "tvm", "openvino"]
SYSTEMS = ["numpy", "torch", "jax", "executorch", *ONNX_SYSTEMS]
OPSET = 21
# ExecuTorch's integer remainder has the dividend's sign, and TVM ignores IsInf's attributes.
BUGS = {"executorch": {"remainder"}, "tvm": {"isinf"}}


@pytest.fixture(scope="module")
def dtypes():
    return load_spec(ops=[], profiles=[]).dtypes


@pytest.fixture(scope="module", params=[pytest.param(name, marks=pytest.mark.runtime) for name in SYSTEMS])
def worker(request):
    require_module("onnx" if request.param == "onnx-reference" else request.param)
    with Worker(Target.find(request.param), timeout=30) as started:
        yield started


def inputs_for(dtypes, steps, *arrays):
    columns = tuple(array.view(f"u{array.itemsize}") for array in arrays)
    return Inputs(tuple(steps), tuple(dtypes[array.dtype.name] for array in arrays), columns, OPSET)


def place(form, inputs, cases):
    return Placer(inputs, cases).place(form)


def floats(*values):
    return np.array(values, np.float32)


X, Y = floats(2.25, -7.5, 0.5), floats(2, 2, -3)
I, J = np.array([7, -7, 12], np.int32), np.array([2, 2, 5], np.int32)  # noqa: E741
P, Q = np.array([True, True, False]), np.array([True, False, False])
ROWS = np.array([[1, 5, 5], [4, -2, 0]], np.float32)
SMALL = floats(0.25, 1, 4)


def each(function):
    return floats(*map(function, SMALL.tolist()))


# An op, its inputs and its result, chosen so that no other op would give the same.
EXAMPLES = [
    ("cast", {}, [X], np.array([2, -7, 0], np.int32)),
    ("add", {}, [X, Y], floats(4.25, -5.5, -2.5)),
    ("subtract", {}, [X, Y], floats(0.25, -9.5, 3.5)),
    ("multiply", {}, [X, Y], floats(4.5, -15, -1.5)),
    ("divide", {}, [X, Y], floats(1.125, -3.75, -1 / 6)),
    ("floor_divide", {}, [I, J], np.array([3, -4, 2], np.int32)),
    ("trunc_divide", {}, [I, J], np.array([3, -3, 2], np.int32)),
    ("remainder", {}, [I, J], np.array([1, 1, 2], np.int32)),
    ("fmod", {}, [X, Y], floats(0.25, -1.5, 0.5)),
    ("minimum", {}, [X, Y], floats(2, -7.5, -3)),
    ("less_equal", {}, [floats(1, 2, 3), floats(2, 2, 2)], np.array([True, True, False])),
    ("equal", {}, [floats(1, 2, 3), floats(2, 2, 2)], np.array([False, True, False])),
    ("isinf", {"detect_negative": False}, [floats(np.inf, -np.inf, 1)], np.array([True, False, False])),
    ("isinf", {"detect_positive": False}, [floats(np.inf, -np.inf, 1)], np.array([False, True, False])),
    ("where", {}, [P, X, Y], floats(2.25, -7.5, -3)),
    ("logical_xor", {}, [P, Q], np.array([False, True, False])),
    ("bitwise_invert", {}, [I], np.array([-8, 6, -13], np.int32)),
    ("erf", {}, [SMALL], each(math.erf)),
    ("gelu", {"approximate": "none"}, [SMALL], each(lambda x: x / 2 * (1 + math.erf(x / math.sqrt(2))))),
    ("leaky_relu", {"alpha": 0.5}, [X], floats(2.25, -3.75, 0.5)),
    ("reduce_min", {}, [ROWS], floats(1, -2)),
    ("argmax", {"select_last_index": False}, [ROWS], np.array([1, 0])),
    ("argmax", {"select_last_index": True}, [ROWS], np.array([2, 0])),
    ("quantize", {}, [X, floats(0.25, 0.5, 0.5), np.int8([1, 2, 3])], np.int8([10, -13, 4])),
    ("dequantize", {}, [np.int8([10, -13, 4]), floats(0.25, 0.5, 0.5), np.int8([1, 2, 3])], X),
]


def test_ops_reach_the_right_kernel(worker, dtypes):
    placed = []
    for op, attrs, arrays, result in EXAMPLES:
        step = Step(op, tuple(range(len(arrays))), dtypes[result.dtype.name], attrs)
        placed += place("body", inputs_for(dtypes, [step], *arrays), np.arange(len(result)))
    outputs = worker.run([each.job for each in placed])
    right, wrong = [], set()
    for (op, *_, result), placement, output in zip(EXAMPLES, placed, outputs, strict=True):
        if not isinstance(output, Unsupported):
            assert isinstance(output, Output), (op, output)
            assert output.dtype == result.dtype.name, op
            if np.allclose(output.bits.view(result.dtype), result[placement.cases], rtol=1e-5, atol=0):
                right.append(op)
            else:
                wrong.add(op)
    assert len(right) >= 18 and wrong == BUGS.get(worker.system.name, set())


def test_a_chain_runs_in_every_form_and_as_a_script(worker, dtypes, tmp_path):
    steps = [Step("subtract", (0, 1), dtypes["float32"]), Step("abs", (2,), dtypes["float32"])]
    inputs, result = inputs_for(dtypes, steps, X, Y), floats(0.25, 9.5, 3.5)
    forms = available(
        FORMS.keys() - {"defaults", "lengths", "long", "in_place", "empty", *OF_SUMS}, worker.system.forms
    )
    placed = [each for form in forms for each in place(form, inputs, np.arange(3))]
    assert [*dict.fromkeys(each.form for each in placed)] == forms
    for placement, output in zip(placed, worker.run([each.work for each in placed]), strict=True):
        assert (output.bits.view(np.float32) == result[placement.cases]).all(), placement.form

    script = tmp_path / "reproduce.py"
    call, _ = placed[-1].call_at(0)
    script.write_text("import sys; sys.modules['dtypespec'] = None\n" + worker.script(call.job))
    printed = subprocess.check_output([sys.executable, script], text=True).splitlines()[-1].split()
    assert [int(word, 16) for word in printed] == result.view(np.uint32)[call.cases[0]].tolist()


@pytest.mark.runtime
def test_a_real_crash_is_a_result(dtypes):
    require_module("torch")
    step = Step("trunc_divide", (0, 1), dtypes["int32"])
    inputs = inputs_for(dtypes, [step], np.int32([-(2**31), 6]), np.int32([-1, 2]))
    with Worker(Target.find("torch")) as worker:
        crash, output = worker.run([place("alone", inputs, np.array([case]))[0].job for case in (0, 1)])
    assert isinstance(crash, Crashed) and "SIGFPE" in str(crash)
    assert output.bits.tolist() == [[3]]


@pytest.mark.runtime
def test_openvino_loads_no_telemetry():
    require_module("openvino")
    program = "import sys, dtypespec.runtimes.openvino_; print(*[n for n, m in sys.modules.items() if m])"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "openvino" in modules and not [name for name in modules if "telemetry" in name or ".ovc" in name]
