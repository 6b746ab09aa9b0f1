"""An op that a user adds in YAML reaches real systems and the audit with no Python written."""

import itertools

import onnx
import pytest

import dtypespec
from dtypespec.commands.models.nodes import meaning
from dtypespec.runtimes.base import Job, Step
from dtypespec.runtimes.binding import Binder
from dtypespec.spec import load_spec
from dtypespec.spec.bindings import binding_problems, read_bindings
from support import ROOT, require_module, run_cli, write

SOFTSIGN = """
    format: 1
    op: my_softsign
    inputs: [x]
    value: x / (1 + abs(x))
    tables:
      floats:
        dtypes: {x: float32}
        rows:
          special: {x: [nan, inf], then: nan}
          zero: {x: zero, then: x}
          number: {then: {ulps: 2}}
"""


@pytest.fixture
def overlay(tmp_path):
    def bind(**bindings):
        write(tmp_path / "dtypespec.yaml", "format: 1\nextends: shipped")
        write(tmp_path / "ops/my_softsign.yaml", SOFTSIGN)
        for system, text in bindings.items():
            write(
                tmp_path / f"bindings/{system}.yaml",
                f"format: 1\nsystem: {system}\nops:\n  my_softsign: {text}",
            )
        return tmp_path

    return bind


@pytest.mark.runtime
@pytest.mark.parametrize("system", ["torch", "onnxruntime"])
def test_a_bound_op_is_checked_and_probed_beside_the_shipped_ones(overlay, system):
    require_module(system)
    spec = overlay(torch="{call: torch.nn.functional.softsign}", onnx="{node: Softsign}")
    request = {"spec": spec, "from_": "float32", "profile": "default"}
    report = dtypespec.check(system, ops="my_softsign,negative", sample=2, **request)
    assert report.ok and all(tally.passed for tally in report.by_op().values())
    assert "my_softsign" in dtypespec.probe(system, spec=spec, ops="my_softsign").text


def test_a_binding_to_another_function_is_found_out(overlay):
    spec = overlay(numpy="{call: numpy.tanh}")
    assert dtypespec.check("numpy", spec=spec, profile="default", ops="my_softsign", forms=()).findings


def test_the_audit_takes_a_bound_node(overlay):
    spec, head = overlay(onnx="{node: Softsign}"), '<ir_version: 9, opset_import: ["" : 21]>'
    chip = (
        "format: 1\nprofile: chip\nextends: default\nops: {my_softsign: {rows: {floats.special: {then: 0}}}}"
    )
    write(spec / "profiles/chip.yaml", chip)
    model = onnx.parser.parse_model(head + "g (float[2] x) => (float[2] y) { [soft] y = Softsign(x) }")
    onnx.save(model, spec / "m.onnx")
    found = dtypespec.audit(spec / "m.onnx", "default", "chip", spec=spec)
    assert [(each.severity, each.nodes) for each in found.findings] == [("conflict", ("soft",))]


@pytest.mark.parametrize(
    ("binding", "words"),
    [
        ("{call: numpy.tanhh}", "did you mean 'tanh'"),
        ("{call: os.system}", "outside the packages of numpy"),
        ("{call: numpy.ctypeslib.ctypes.CDLL}", "belongs to ctypes"),
        ("{call: numpy.tanh.__class__}", "dotted name"),
        ("{call: 'numpy.tanh(1)'}", "dotted name"),
        ("{call: numpy.tanh, args: [y]}", "unknown input 'y'"),
        ("{call: numpy.tanh, with: {'a=1, b': 2}}", "plain name"),
        ("{node: Tanh}", "needs `call`"),
        ("{call: numpy.tanh, per_axis: to}", "has no `per_axis`"),
        ("{call: numpy.tanh, dtypes: {x: float33}}", "unknown dtype or group 'float33'"),
        ("{call: numpy.linalg}", "is no function"),
    ],
)
@pytest.mark.slow
def test_a_bad_binding_is_an_error_with_its_line(overlay, binding, words):
    result = run_cli(
        "check", "numpy", "--spec", overlay(numpy=binding), "--profile", "default", "--op", "my_softsign"
    )
    assert result.exit_code == 2 and words in result.stderr and "bindings/numpy.yaml:4" in result.stderr


@pytest.mark.runtime
@pytest.mark.parametrize(
    ("binding", "words"),
    [
        ("{node: [Softsign, Nope]}", "unknown ONNX op 'Nope'"),
        ("{node: Softsign, args: [x, 4]}", "does not take 2 input"),
        ("{node: Softsign, args: [out]}", "an input or a number"),
    ],
)
def test_a_bad_node_is_an_error_with_its_line(overlay, binding, words):
    require_module("onnxruntime")
    spec = overlay(onnx=binding)
    result = run_cli("check", "onnxruntime", "--spec", spec, "--profile", "default", "--op", "my_softsign")
    assert result.exit_code == 2 and words in result.stderr and "bindings/onnx.yaml:4" in result.stderr


@pytest.mark.runtime
@pytest.mark.parametrize(
    ("target", "system", "binding", "dtypes"),
    [
        ("onnxruntime", "onnx", "node: Max", ["float16", "float32", "int32"]),
        ("wasmtime", "wasm", "instruction: max", ["float32"]),
    ],
)
def test_a_number_among_the_arguments_is_passed(overlay, target, system, binding, dtypes):
    require_module(target)
    spec = overlay()
    for dtype, floor in itertools.product(dtypes, (0, -3)):
        text = f"format: 1\nsystem: {system}\nops: {{relu: {{{binding}, args: [x, {floor}]}}}}"
        write(spec / f"bindings/{system}.yaml", text)
        report = dtypespec.check(target, spec=spec, profile="default", ops="relu", from_=dtype, forms="body")
        assert ("all.negative" in {each.cause.row for each in report.findings}) == bool(floor)


def test_a_binding_may_be_for_a_group_of_dtypes(overlay):
    spec = overlay(numpy="{call: numpy.tanh, dtypes: {x: float}}")
    assert dtypespec.check("numpy", spec=spec, profile="default", ops="my_softsign", forms=()).findings


def test_a_value_that_an_attribute_never_has_is_an_error(overlay):
    spec = overlay()
    ops = "\n  leaky_relu: {call: torch.abs, attributes: {alpha: abc}}"
    ops += "\n  gelu: {call: torch.abs, attributes: {approximate: tan}}"
    write(spec / "bindings/torch.yaml", f"format: 1\nsystem: torch\nops: {ops}")
    assert [each.message.split(";")[0] for each in binding_problems(spec)] == [
        "unknown value of alpha 'abc'",
        "unknown value of approximate 'tan'",
    ]


def test_the_audit_prefers_the_users_op_for_a_node(overlay):
    spec, head = overlay(onnx="{node: Relu}"), '<ir_version: 9, opset_import: ["" : 21]>'
    rows = "{my_softsign: {rows: {floats.special: {then: 0}}}}"
    write(spec / "profiles/chip.yaml", f"format: 1\nprofile: chip\nextends: default\nops: {rows}")
    onnx.save(
        onnx.parser.parse_model(head + "g (float[2] x) => (float[2] y) { y = Relu(x) }"), spec / "m.onnx"
    )
    assert dtypespec.audit(spec / "m.onnx", "default", "chip", spec=spec).findings
    # A profile that lists only the shipped ops still gets those.
    shipped, own = (
        dtypespec.audit(spec / "m.onnx", "torch", "onnx", spec=at) for at in (ROOT / "spec", spec)
    )
    assert [each.severity for each in own.findings] == [each.severity for each in shipped.findings]


@pytest.mark.slow
def test_validate_reads_the_bindings(overlay):
    (problem,) = dtypespec.validate(spec=overlay(torch="{call: numpy.tanh}"), profiles="default")
    assert "outside the packages of torch" in problem.message and problem.at.line == 4


def bound(step, dtype):
    return Binder("onnx").bind(Job((step,), (dtype,), ()), step)


@pytest.mark.newest
@pytest.mark.slow
def test_each_onnx_node_maps_back_to_its_op():
    dtypes, nodes = load_spec(ops=[], profiles=[]).dtypes, read_bindings(ROOT / "spec", "onnx")
    bound_first = {"cast_like": "cast", "max": "maximum", "min": "minimum"}  # to the same node
    for op, own in nodes.items():
        dtype = dtypes["float32" if "float" in own[0].kinds else "int32"]
        if op not in (
            "layer_norm",
            "rms_norm",
            "matmul_integer",
        ):  # these nodes have more than the op, or less
            binding, keywords = bound(Step(op, (0,), dtype), dtype)
            assert meaning(nodes, binding.name, 29, keywords, dtype, dtype).op == bound_first.get(op, op)
    scale, attrs = dtypes["float8_e8m0fnu"], {"saturate": False, "rounding": "nearest_even"}
    _, keywords = bound(Step("cast", (0,), scale, attrs), dtypes["float32"])
    assert keywords == {"saturate": 0, "round_mode": "nearest"}
    assert dict(meaning(nodes, "Cast", 29, keywords, dtypes["float32"], scale).attrs) == attrs
    assert meaning(nodes, "QuantizeLinear", 29, {"precision": 10}, dtypes["float32"], dtypes["int8"]) is None
