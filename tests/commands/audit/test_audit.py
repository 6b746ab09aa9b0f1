import json
import zipfile
from functools import cache
from pathlib import Path

import jsonschema
import ml_dtypes
import numpy as np
import onnx
import pytest
from click.testing import CliRunner

from dtypespec import UsageError, audit
from dtypespec.cli import main
from dtypespec.commands.audit import api as audit_api
from dtypespec.commands.audit.tensors import NodeOperand, values_in
from dtypespec.commands.check.deviations import Deviations
from dtypespec.commands.diff.values import Values
from dtypespec.commands.models.structure import bits_in
from dtypespec.numerics.classes import INPUT_CLASSES
from dtypespec.spec import load_spec
from support import ROOT, run_cli

OTHER = str(Path(__file__).parents[1] / "profiles/nan_is_zero.yaml")
RELU = "g (float[n] x) => (float[n] y) { [act] y = Relu(x) }"


@cache
def spec_for(profiles):
    ops = "cast relu maximum minimum multiply divide sqrt abs clip reduce_max quantize pow less where add"
    return load_spec(ops=f"{ops} max min trunc_divide matmul softmax reduce_sum".split(), profiles=profiles)


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setattr(audit_api, "load_spec", lambda _folder, ops, profiles: spec_for(tuple(profiles)))

    def write(text, opset=21, **options):
        head = f'<ir_version: 10, opset_import: ["" : {opset}, "local" : 1]>'
        onnx.save(onnx.parser.parse_model(head + text), tmp_path / "model.onnx", **options)
        return tmp_path / "model.onnx"

    return write


def flagged(path, a="default", b=OTHER):
    return {name: one.severity for one in reversed(audit(path, a, b).findings) for name in one.nodes}


def test_findings_name_nodes_worst_first(save):
    found = audit(
        save("""g (float[4] x) => (int32[4] i, bool[4] b, bool[4] c) {
            [narrow] i = Cast <to = 6> (x)
            [one] b = Cast <to = 9> (x)
            [two] c = Cast <to = 9> (x) }"""),
        "default",
        OTHER,
    )
    assert [(one.severity, one.nodes) for one in found.findings] == [
        ("conflict", ("one", "two")),
        ("undefined", ("narrow",)),
    ]
    assert "cast(float32 nan) to bool: default true" in str(found)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("f = Cast <to = 1> (flag)", {}),
        ("f = Constant <value = float[2] {1, -inf}> ()", {}),
        ("f = Constant <value = float[2] {1, nan}> ()", {"last": "conflict"}),
        ("a = Cast <to = 1> (byte)  b = Abs(a)  f = Sqrt(b)", {}),
        ("a = Cast <to = 1> (byte)  f = Sqrt(a)", {"last": "conflict"}),
        ("a = Cast <to = 1> (byte)  f = Div(a, a)", {"last": "conflict"}),
        ("a = Cast <to = 1> (byte)  b = Mul(a, a)  t = Transpose(b)  f = Concat <axis = 0> (t, a)", {}),
        ("a = Cast <to = 1> (byte)  f = Concat <axis = 0> (a, x)", {"last": "conflict"}),
        ("a = Cast <to = 1> (flag)  f = MatMul(a, a)", {"last": "conflict"}),
    ],
)
def test_it_is_quiet_only_where_nan_cannot_arise(save, body, expected):
    text = (
        f"g (bool[2] flag, int8[2] byte, float[2] x) => (bool y) {{ {body}  [last] y = Cast <to = 9> (f) }}"
    )
    assert flagged(save(text)) == expected


def test_bounds_rule_out_overflow(save):
    text = """g (uint8[2] x) => (uint8[2] y) {{
        a = Cast <to = 1> (x)  k = Constant <value = float {{{}}}> ()
        b = Mul(a, k)  [last] y = Cast <to = 2> (b) }}"""
    assert flagged(save(text.format(1.003))) == {}
    assert flagged(save(text.format(1.004))) == {"last": "undefined"}  # 255 * 1.004 is past 256


def test_an_initializer_that_is_also_an_input_may_be_anything(save):
    text = "g ({}) => (float y) <float w = {{1}}> {{ [act] y = Relu(w) }}"
    assert flagged(save(text.format(""))) == {}
    assert flagged(save(text.format("float w"))) == {"act": "conflict"}


def test_what_is_not_compared_is_counted(save):
    path = save("""g (float[2] x, int64[2] n) => (float y, float[2] z) {
        a = Hardmax(x)  [act] b = Relu(a)  y = local.Mystery(b)  z = Pow(x, n) }""")
    found = audit(path, "default", OTHER)
    assert [(one.op_type, bool(one.why)) for one in found.not_compared] == [
        ("Hardmax", False),
        ("local.Mystery", False),
        ("Pow", True),
    ]
    assert "2 nodes not modelled" in str(found) and "1 node outside a profile" in str(found)


def test_dtypes_are_found_past_an_op_that_onnx_does_not_know(save):
    path = save("""g (float[2] x) => (bool[2] y, bool[2] z) <float w = {1}> {
        a = local.Mystery(x)  [act] b = Relu(a)  c = Add(b, w)  [last] y = Cast <to = 9> (c)
        d = local.Mystery(x)  z = Cast <to = 9> (d) }""")
    found = audit(path, "default", OTHER)
    assert {name for one in found.findings for name in one.nodes} == {"act", "last"}
    assert "1 node of unknown dtype" in str(found)


def test_a_known_bug_is_told_where_a_node_can_meet_it(save, tmp_path, monkeypatch):
    listed = tmp_path / "default.yaml"
    listed.write_text("""format: 1
deviations:
- {op: relu, row: all.neg_inf, from: [float32], reason: It gives NaN.}
- {op: abs+sqrt, row: floats.inexact, from: [float32], reason: They are merged.}""")
    known = {"default": Deviations.read(listed, spec_for(("default", OTHER)))}
    monkeypatch.setattr(Deviations, "of_profile", lambda _, name: known.get(name, Deviations()))
    path = save("""g (float[2] x, int8[2] n) => (bool[2] y, bool[2] z, float[2] r, float[2] s) {
        k = Constant <value = float {-inf}> ()  [meets] a = Relu(k)  [after] y = Cast <to = 9> (a)
        f = Cast <to = 1> (n)  [finite] b = Relu(f)  z = Cast <to = 9> (b)
        c = Abs(x)  d = Identity(c)  [merged] r = Sqrt(d)  [alone] s = Sqrt(x) }""")
    found = audit(path, "default", OTHER)
    assert [(one.reason, one.nodes) for one in found.known_bugs] == [
        ("It gives NaN.", ("meets",)),
        ("They are merged.", ("merged",)),
    ]
    assert [one.nodes for one in found.findings] == [("after",)]
    assert "2 nodes may meet a known bug of default" in str(found) and "They are merged." in found.text(True)
    jsonschema.validate(found.to_json(), json.loads((ROOT / "schema/audit-report.schema.json").read_text()))


NESTED = """g (float[3] x, bool c, int64 n) => (bool[3] y, float[3] z) {
    [choice] v = If (c) <
        then_branch = t () => (float[3] p) { [act] p = Relu(x) },
        else_branch = e () => (float[3] q) { q = Identity(x) }>
    [call] y = local.Convert <into = 9> (v)
    [loop] z = Loop (n, c, x) <body = b (int64 i, bool go, float[3] s) => (bool on, float[3] r) {
        on = Identity(go)  [step] r = Max(s, x) }>
}
<domain: "local", opset_import: ["" : 21]>
Convert <into> (a) => (b) { [inner] b = Cast <to: int = @into> (a) }
"""


def test_it_follows_subgraphs_and_functions(save):
    names = {"choice > then_branch > act", "call > inner", "loop > body > step"}
    assert flagged(save(NESTED)).keys() == names


def test_a_run_counts_inside_subgraphs(save):
    feeds = {"x": np.array([1, np.nan, np.nan], np.float32), "c": np.array(True), "n": np.array(2)}
    found = audit(save(NESTED), "default", OTHER, inputs=feeds)
    reached = {one.nodes[0]: one.reach.elements for one in found.findings}
    assert reached == {"choice > then_branch > act": 2, "call > inner": 2, "loop > body > step": 0}


def test_a_run_finds_one_overflow_among_many_elements(save, tmp_path):
    x = np.random.default_rng(0).normal(size=(300, 400)).astype(np.float32)
    x[123, 45] = 1e30
    x[200:, 7] = np.nan
    np.savez(tmp_path / "in.npz", x=x)
    path = save("g (float[n, m] x) => (float[n, m] y) { [square] s = Mul(x, x)  [act] y = Relu(s) }")
    found = audit(path, "default", OTHER, inputs=tmp_path / "in.npz")
    seen = {
        one.op_type: (one.reach.elements, one.reach.unexamined, one.reach.first.element)
        for one in found.findings
    }
    assert seen == {"Mul": (1, 0, (123, 45)), "Relu": (100, 0, (200, 7))}
    jsonschema.validate(found.to_json(), json.loads((ROOT / "schema/audit-report.schema.json").read_text()))


def test_a_run_counts_each_element_of_a_max_of_many_once(save):
    path = save("g (float[2] x, float z, float[3, 2] w) => (float[3, 2] y) { y = Max(x, z, w) }")
    feeds = {"x": np.float32([1, np.nan]), "z": np.float32(1), "w": np.ones((3, 2), np.float32)}
    found = audit(path, "default", "onnx", inputs=feeds)
    (reach,) = (one.reach for one in found.findings if one.severity == "unspecified")
    assert (reach.elements, reach.first.element) == (3, (0, 1))


def test_a_run_counts_the_rows_of_a_reduction(save):
    x = np.arange(60, dtype=np.float32).reshape(3, 20)
    x[1, 4] = np.nan
    path = save(
        "g (float[3, 20] x) => (float[3] y) { y = ReduceMax <axes = [1], keepdims = 0> (x) }", opset=13
    )
    (finding,) = audit(path, "default", OTHER, inputs={"x": x}).findings
    assert (finding.reach.elements, finding.reach.first.element) == (1, (1,))


def test_onnx_takes_the_models_opset(save):
    """Until opset 24 a saturating cast of infinity to an FNUZ format gave NaN."""
    text = "g (float[2] x) => (float8e4m3fnuz[2] y) { [narrow] y = Cast <to = 18> (x) }"
    assert flagged(save(text, opset=23), "onnx", "onnx@24") == {"narrow": "conflict"}
    assert flagged(save(text, opset=24), "onnx", "onnx@24") == {}


def test_a_cell_that_both_leave_open_is_listed(save):
    path = save("g (float[2] x) => (int32[2] y) { [narrow] y = Cast <to = 6> (x) }")
    assert flagged(path, "onnx", "onnx@24") == {"narrow": "undefined"}


def test_clip_reads_its_bounds_from_attributes_in_old_opsets(save):
    text = """g (int32[2] x) => (int8[2] y) {{
        f = Cast <to = 1> (x)  c = Clip <min = 0.0, max = {}> (f)  [last] y = Cast <to = 3> (c) }}"""
    assert flagged(save(text.format(127.0), opset=9)) == {}
    assert flagged(save(text.format(128.0), opset=9)) == {"last": "undefined"}


def test_a_clip_without_a_bound_is_listed_if_that_infinity_can_reach_it(save):
    text = """g (float[2] x, bool[2] b) => (float[2] y, float[2] z, float[2] w) <float lo = {0}> {
        [open] y = Clip(x, lo)  [closed] z = Clip(x, lo, lo)
        f = Cast <to = 1> (b)  [safe] w = Clip(f, lo) }"""
    found = audit(save(text), "default", "onnx")
    assert found.to_json()["unbounded"] == ["open"] and "unbounded    Clip, 1 node: open" in str(found)


def test_bad_models_get_a_message(save, tmp_path):
    def complaint(path, a="default"):
        with pytest.raises(UsageError) as raised:
            audit(path, a, "onnx@24" if a == "onnx" else OTHER)
        return str(raised.value)

    path = save(RELU)
    path.write_bytes(path.read_bytes()[:-9])
    assert "corrupt or cut short" in complaint(path)
    path.write_bytes(b"")
    assert "holds no graph" in complaint(path)
    assert "there is no file" in complaint(tmp_path / "absent.onnx")
    assert "has opset 999" in complaint(save(RELU, opset=999))
    assert "write onnx@7" in complaint(save(RELU, opset=6), "onnx")
    assert "reads 'w'" in complaint(save("g (float x) => (float y) { y = Relu(w) }"))
    assert "is not valid" in complaint(save('g (float x) => (float y) { y = Relu <alpha = "a"> (x) }'))
    assert "input size 1" in complaint(save("g (float x) => (float y) { y = Mul(x) }"))
    looped = 'g (float x) => (float y) { y = local.F(x) } <domain: "local", opset_import: ["local" : 1]>'
    assert "calls itself" in complaint(save(looped + "F (a) => (b) { b = local.F(a) }"))


def test_external_data(save, tmp_path):
    path = save("g () => (float[100] y) { [act] y = Relu(w) }")
    for value, expected in ((1, {}), (np.nan, {"act": "conflict"})):
        model = onnx.load(path)
        del model.graph.initializer[:]
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.full(100, value, np.float32), "w"))
        (tmp_path / "w.bin").unlink(missing_ok=True)
        onnx.save(model, path, save_as_external_data=True, location="w.bin", size_threshold=0)
        assert flagged(path) == expected
    assert audit(path, "default", OTHER, inputs={}).findings[0].reach.elements == 100
    (tmp_path / "w.bin").write_bytes(b"1234")
    with pytest.raises(UsageError, match=r"w\.bin is cut short"):
        flagged(path)
    (tmp_path / "w.bin").unlink()
    with pytest.raises(UsageError, match=r"w\.bin, which is missing"):
        flagged(path)


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({}, "no array for the model's input x"),
        ({"arr_0": np.zeros(2, np.float32)}, "unknown model input 'arr_0'"),
        ({"x": np.zeros(2)}, "x is float64, but the model takes float32"),
        ({"x": np.zeros((2, 2), np.float32)}, r"shape \[2, 2\]"),
    ],
)
def test_bad_inputs_get_a_message(save, tmp_path, arrays, message):
    np.savez(tmp_path / "in.npz", **arrays)
    with pytest.raises(UsageError, match=message):
        audit(save(RELU), "default", OTHER, inputs=tmp_path / "in.npz")


def test_exit_status(save):
    def status(text):
        return (
            CliRunner()
            .invoke(main, ["audit", str(save(text)), "default", OTHER], catch_exceptions=False)
            .exit_code
        )

    assert [status(RELU.replace("Relu", op)) for op in ("Abs", "Relu", "Hardmax")] == [0, 1, 2]


@pytest.mark.parametrize("kind", [np.float16, ml_dtypes.float8_e4m3fnuz, ml_dtypes.int4, np.int16, np.uint16])
def test_arrays_are_classified_as_single_values_are(kind):
    dtype = spec_for(("default", OTHER)).dtype(np.dtype(kind).name)
    every = np.array(list(dtype.all_bits()), f"u{np.dtype(kind).itemsize}")
    seeded = np.random.default_rng(0)
    codes = np.concatenate([every[:: len(every) // 16], seeded.choice(every, 300)])
    column = NodeOperand(bits_in(codes.view(kind), dtype), dtype)
    for name in ("nan", "snan", "odd", "fractional", "subnormal", "negative", "zero", "inf"):
        values = Values.of(dtype, INPUT_CLASSES[name], dtype.min / 3, dtype.max / 2)
        inside = column.among(values)
        assert inside.tolist() == [values.holds(bits) for bits in codes.tolist()]
        assert all(map(values_in(codes[~inside], dtype).holds, codes[~inside].tolist()))


def test_a_system_that_keeps_float32_between_nodes(save):
    path = save("""g (float16[2] x) => (float16[2] y, float16[2] z) {
        [first] s = Mul(x, x)  t = Identity(s)  [second] y = Div(t, x)
        r = Abs(x)  [exact] z = Mul(r, x) }""")
    found = audit(path, "torch", "onnxruntime")
    assert [(x.profile, x.held_in, x.nodes) for x in found.extra_precision] == [
        ("onnxruntime@21", "float32", ("second",))
    ]
    assert found and "may keep an input in float32" in str(found)
    jsonschema.validate(found.to_json(), json.loads((ROOT / "schema/audit-report.schema.json").read_text()))


@pytest.mark.parametrize(("exponent", "meets"), [("2", False), ("0.5", True)])
def test_a_known_bug_needs_its_form_and_its_constant(save, exponent, meets):
    path = save(f"""g (float[8] x, float[8] w) => (float[8] y, float[8] z) {{
        e = Constant <value = float {{{exponent}}}> ()  [power] y = Pow(x, e)  [sum] z = Add(x, w) }}""")
    bugs = audit(path, "torch", "tvm").known_bugs
    assert {(x.profile, *x.nodes) for x in bugs} == ({("torch", "power")} if meets else set())


def test_inputs_run_through_an_old_dequantize(tmp_path):
    text = """<ir_version: 6, opset_import: ["" : 11]> g (int8[2] q, float s) => (int8[2] y) {
        x = DequantizeLinear(q, s)  y = Cast <to = 3> (x) }"""
    onnx.save(onnx.parser.parse_model(text), path := tmp_path / "m.onnx")
    found = audit(path, "default", "onnx", inputs={"q": np.int8([1, 100]), "s": np.float32(2)})
    assert [x.reach.elements for x in found.findings if x.op_type == "Cast" and x.reach.elements] == [1]


def test_an_npz_that_claims_too_many_elements(save, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "x.npz", "w") as archive, archive.open("x.npy", "w") as member:
        np.lib.format.write_array_header_1_0(
            member, {"descr": "<f4", "fortran_order": False, "shape": (10**13,)}
        )
    model = save("g (float[N] x) => (float[N] y) { y = Relu(x) }")
    result = run_cli("audit", model, "default", "onnx", "--inputs", path)
    assert result.exit_code == 2 and "cannot read" in result.stderr


@pytest.mark.slow
def test_nodes_of_several_steps_results_or_inputs(tmp_path):
    text = """<ir_version: 10, opset_import: ["" : 21]>
        g (float[1,1,2,2] x) => (float[1,1,1,1] y) <float[1,1,2,2] w = {1, 2, 3, 4}, float[1] k = {1}> {
            [conv] y = Conv(x, w)
            [pool] p = MaxPool <kernel_shape = [2, 2]> (x)
            [norm] n = BatchNormalization(x, k, k, k, k)
            [two] a = Max(x, w)
            [three] b = Max(x, w, k)
            [sum] c = Sum(x, w, k)
            [hard] h = HardSigmoid(x)
            [swish] i = HardSwish(x)
            [dynamic] q, s, z = DynamicQuantizeLinear(x) }"""
    onnx.save(onnx.parser.parse_model(text), tmp_path / "model.onnx")
    found = audit(
        tmp_path / "model.onnx", "onnx", "openvino", inputs={"x": np.float32([[[[np.nan, 1], [2, 3]]]])}
    )
    assert found.compared == 8 and [one.nodes for one in found.not_compared] == [("dynamic",)]
    reached = {name for one in found.findings if one.severity == "unspecified" for name in one.reach.nodes}
    assert reached == {"pool", "two", "three", "hard"}
