"""Traces on simulated sides, which need no runtime."""

import json
from html.parser import HTMLParser

import jsonschema
import ml_dtypes
import numpy as np
import onnx
import pytest
from numpy import float16 as f16
from numpy import float32 as f32
from numpy import inf, nan
from onnx.reference import ReferenceEvaluator

from dtypespec import UsageError, trace
from dtypespec.commands.trace.sides import Simulation
from dtypespec.commands.trace.walk import Walk
from support import ROOT, run_cli, write

GATE = """g (float[n] x) => (float[n] y) <float one = {1}> {
    [exp] e = Exp(x) d = Add(e, one) [div] y = Div(e, d) }"""
LOWEST = "-3.4028234663852886e38"


def found(result):
    assert not result.errors
    return [(one.node, one.kind) for one in result.findings]


def test_an_overflow_is_blamed_before_the_nan_that_it_leads_to(run):
    result = run(GATE, x=f32([1, 100, 200]))
    assert found(result) == [("exp", "infinity"), ("div", "nan")]
    first = result.findings[0]
    assert (first.index, first.count, first.size, first.reaches_output) == ((1,), 2, 3, True)
    assert "x = float32 100 (0x42c80000)" in str(result) and "gives float32 inf (0x7f800000)" in str(result)
    assert (first.standard.op, first.standard.row) == ("exp", "floats.overflow")
    assert not run(GATE, x=f32([1, 80, -200]))


def test_a_profile_whose_op_has_another_constant_is_not_wrong(run):
    """torch's hard sigmoid has the slope 1/6, and ONNX's default is 0.2."""
    result = run("g (float[2] x) => (float[2] y) { y = HardSigmoid(x) }", "torch", x=f32([1, -2]))
    assert found(result) == [] and [note.kind for note in result.notes] == ["borrowed"]


def test_a_softmax_of_a_row_that_is_all_masked(run):
    result = run(
        "g (float[2,2] x) => (float[2,2] y) { [s] y = Softmax(x) }", x=f32([[0, -inf], [-inf, -inf]])
    )
    assert found(result) == [("s", "nan")]
    assert (result.findings[0].index, result.findings[0].standard.row) == ((1, 0), "floats.all_masked")


def test_a_new_nan_is_found_beside_an_old_one(run):
    result = run("g (float[2] x) => (float[2] y) { [root] r = Sqrt(x) y = Neg(r) }", x=f32([nan, -1]))
    assert [(one.node, one.index, one.count) for one in result.findings] == [("root", (1,), 1)]
    assert "The input x holds 1 NaN." in str(result)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("m = Constant <value = float[2] {-inf, 0}> () a = Add(x, m) y = Softmax(a)", []),
        ("[log] m = Log(x) a = Add(x, m) y = Softmax(a)", []),
        (f"m = Constant <value = float[2] {{{LOWEST}, 0}}> () t = Add(m, m) y = Softmax(t)", []),
        (f"m = Constant <value = float[2] {{{LOWEST}, 0}}> () k = Constant <value = float {{{LOWEST}}}> ()"
         "t = Add(m, k) y = Softmax(t)", []),
        ("[log] m = Log(x) c = Greater(x, zero) y = Where(c, m, zero)", []),
        ("[inverse] r = Reciprocal(x) y = Tanh(r)", []),
        ("[root] n = Sub(x, one) r = Sqrt(n) c = IsNaN(r) y = Where(c, zero, r)", []),
        ("[log] y = Log(x)", [("log", "infinity")]),
        ("[log] m = Log(x) y = Add(m, m)", [("log", "infinity")]),
        ("[log] m = Log(x) s = Mul(m, m) y = Div(one, s)", [("log", "infinity")]),
        ("[log] m = Log(x) y = Hardmax(m)", []),
        ("[log] m = Log(x) y = Div(one, m)", [("log", "infinity")]),
        ("z = Mul(x, zero) [log] m = Log(z) [s] y = Softmax(m)", [("log", "infinity"), ("s", "nan")]),
        # With a finite value in its place, the Tanh would not be at its limit.
        ("[inverse] r = Reciprocal(x) k = Constant <value = float {2e-38}> () t = Mul(r, k) y = Tanh(t)",
         [("inverse", "infinity")]),
    ],
)  # fmt: skip
def test_what_the_model_means_is_no_finding(run, body, expected):
    model = f"g (float[2] x) => (float[2] y) <float zero = {{0}}, float one = {{1}}> {{ {body} }}"
    assert found(run(model, x=f32([0, 2]))) == expected


SIGMOID = "[exp] e = Exp(x) d = Add(e, one) s = Div(one, d)"
LARGEST = "[exp] e = Exp(x) i = ArgMax(e) y = Cast <to = 1> (i)"


@pytest.mark.parametrize(
    ("body", "x", "blamed"),
    [
        (LARGEST, [1, 100, 200], ["exp"]),
        (LARGEST, [1, 1000, 2000], ["exp"]),  # these overflow float64 too
        (LARGEST, [1, 200, 2], []),
        (f"{SIGMOID} y = Identity(s)", [1, 100, 1000], []),
        (f"{SIGMOID} y = Mul(x, s)", [1, 89], []),
        (f"{SIGMOID} t = Mul(s, big) y = Mul(t, big)", [100], ["exp"]),
        ("[a] a = Exp(x) m = Sub(x, one) [b] b = Exp(m) g = Greater(a, b) y = Cast <to = 1> (g)",
         [100], ["a", "b"]),
    ],
)  # fmt: skip
def test_an_overflow_is_meant_only_if_its_exact_value_gives_the_same(run, body, x, blamed):
    model = f"g (float[n] x) => (float[m] y) <float one = {{1}}, float big = {{1e22}}> {{ {body} }}"
    assert found(run(model, x=f32(x))) == [(node, "infinity") for node in blamed]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opset", "body", "is_meant"),
    [
        (21, "p = AveragePool <kernel_shape = [1]> (m) y = Tanh(p)", True),
        (21, "p = AveragePool <kernel_shape = [1]> (m) s = Div(p, k) y = Tanh(s)", False),
        (11, "y = Softmax(m)", True),  # its one list has all four elements
        (21, "y = Softmax <axis = 1> (m)", False),  # one list has just the overflows
    ],
)
def test_an_overflow_is_followed_through_lists(run, opset, body, is_meant):
    model = f"g (float[1,2,2] x) => (float[1,2,2] y) <float k = {{3e38}}> {{ [it] m = Add(x, x) {body} }}"
    assert (("it", "infinity") not in found(run(model, opset=opset, x=f32([[[-2e38, 1]] * 2])))) == is_meant


@pytest.mark.parametrize(
    ("body", "reaches"),
    [
        ("y = Gather <axis = 1> (r, first)", False),
        ("t = Transpose(r) y = Gather(t, second)", True),
        ("s = ReduceSum(r, second) y = Gather(s, first)", False),
        ("s = ReduceSum(r, first) y = Gather <axis = 1> (s, second)", True),
        ("p = MatMul(r, x) y = Gather(p, first)", False),
        ("p = MatMul(x, r) y = Gather(p, first)", True),
        ("c = Less(x, zero) y = Where(c, x, r)", False),
        ("c = Less(x, zero) y = Where(c, r, x)", True),
        ("s = Shape(r) y = Reshape(x, s)", False),
    ],
)
def test_whether_an_element_reaches_an_output(run, body, reaches):
    constants = "<int64[1] first = {0}, int64[1] second = {1}, float zero = {0}>"
    model = f"g (float[2,2] x) => (float[a,b] y) {constants} {{ [root] r = Sqrt(x) {body} }}"
    [finding] = run(model, x=f32([[1, 4], [9, -1]])).findings
    assert (finding.node, finding.index, finding.reaches_output) == ("root", (1, 1), reaches)


def test_a_nan_in_a_weight_is_found_at_the_node_that_uses_it(run):
    model = """g (float[1,2] x) => (float[1,2] y) <float[2,2] w = {1, 2, nan, 4}> {
        t = Transpose(w) [p] y = MatMul(x, t) }"""
    [finding] = run(model, x=f32([[1, 1]])).findings
    assert (finding.node, finding.kind, finding.index) == ("p", "nan", (0, 1))


@pytest.mark.parametrize(
    ("held", "body", "kind"),
    [
        ("nan", "[it] a = Where(c, x, w) y = ReduceSum(a)", "nan"),
        ("nan", "[it] y = Concat <axis = 0> (x, w)", "nan"),
        ("nan", "[it] y = Gather(w, second)", "nan"),
        ("nan", "e = Gather(w, second) [it] y = Add(x, e)", "nan"),
        ("nan", "a = Where(c, w, x) y = ReduceSum(a)", None),
        ("inf", "[it] y = Mul(x, w)", "infinity"),
        ("inf", "[it] y = LayerNormalization(x, w)", "infinity"),
        ("inf", "[it] a = Add(x, w) y = Relu(a)", "infinity"),
        ("inf", "s = SequenceConstruct(x, w) [it] a = ConcatFromSequence <axis = 0> (s) y = Neg(a)",
         "infinity"),
        ("inf", "a = Add(x, w) y = Tanh(a)", None),
        ("-inf", "[it] y = Mul(x, w)", "infinity"),
        ("-inf", "[it] a = Where(c, x, w) y = ReduceSum(a)", "infinity"),
        ("-inf", "[it] a = Add(x, w) y = Neg(a)", "infinity"),
        ("-inf", "y = Where(c, x, w)", None),
        ("-inf", "a = Add(x, w) y = Mul(a, x)", None),
    ],
)  # fmt: skip
def test_a_special_constant_is_found_where_it_enters_unless_it_is_a_mask(run, held, body, kind):
    constants = f"<float[2] w = {{1, {held}}}, bool[2] c = {{1, 0}}, int64[1] second = {{1}}>"
    result = run(f"g (float[2] x) => (float[n] y) {constants} {{ {body} }}", x=f32([1, 2]))
    assert found(result) == [("it", kind)] * bool(kind)
    message = f"The model's own tensor w holds {'a NaN' if held == 'nan' else 'an infinity'}."
    assert all(one.message == message and one.reaches_output for one in result.findings)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("[it] y = Relu(x)", [("it", "vanishes")]),
        ("[it] c = Greater(x, zero) y = Where(c, x, zero)", [("it", "vanishes")]),
        ("c = Equal(x, x) y = Where(c, x, zero)", []),
        ("c = Constant <value = bool {1}> () w = Where(c, x, zero) y = Add(w, zero)", []),
    ],
)
def test_where_a_nan_vanishes(run, body, expected):
    model = f"g (float[2] x) => (float[2] y) <float zero = {{0}}> {{ {body} }}"
    assert found(run(model, "profile:openvino", x=f32([nan, 2]))) == expected


def test_two_profiles_part_once_on_each_path(run):
    model = """g (float[2] x) => (float[2] y, float[2] z) {
        [one] r = Relu(x) n = Neg(r) y = Relu(n) [two] z = Relu(x) }"""
    result = run(model, "torch", "profile:openvino", x=f32([nan, 2]))
    parts = [one for one in result.findings if one.kind == "parts"]
    assert [(one.node, one.cause) for one in parts] == [("one", "profile"), ("two", "profile")]
    assert [one.result.value for one in parts[0].results] == ["nan", "0"] and result.drift is None


def test_the_sign_of_a_zero_parts_the_sides_only_where_it_matters(run):
    model = "g (float[2] x) => (float[2] y) {{ [relu] r = Relu(x) n = Neg(r) [last] i = {}(n) y = Tanh(i) }}"
    sides, x = ("torch", "profile:openvino"), f32([-0.0, 1])
    assert not run(model.format("Exp"), *sides, x=x)
    result = run(model.format("Reciprocal"), *sides, x=x)
    assert found(result) == [("relu", "parts")] and result.findings[0].message.endswith("matters at last.")


def test_outputs_that_differ_drift_if_no_finding_accounts_for_it(run, monkeypatch):
    monkeypatch.setattr(Walk, "_excuse", lambda *_: "discarded")
    model = "g (float[1] x) => (float[1] y) { [relu] r = Relu(x) y = Neg(r) }"
    result = run(model, "torch", "profile:openvino", x=f32([nan]))
    assert not result and result.drift == "relu"


def chip(tmp_path, ops):
    return write(tmp_path / "chip.yaml", f"format: 1\nprofile: chip\nextends: onnx\nops:\n  {ops}\n")


@pytest.mark.slow
def test_a_chip_s_accumulator_is_simulated(run, tmp_path):
    own = chip(tmp_path, "matmul: {attributes: {accumulator: {default: pmaddubsw}}}")
    model = "g (uint8[1,2] x, int8[2,1] w) => (int32[1,1] y) { [p] y = MatMulInteger(x, w) }"
    result = run(model, "onnx", own, x=np.uint8([[255, 255]]), w=np.int8([[127], [127]]))
    assert [(one.kind, one.cause) for one in result.findings] == [("wrong", "profile"), ("parts", "profile")]
    assert [one.result.value for one in result.findings[1].results] == ["64770", "32767"]


@pytest.mark.slow
def test_a_chip_s_accumulator_serves_every_node_with_that_sum(run, tmp_path):
    """A float16 sum of ones stops at 2048."""
    unit = "{dtypes: {x: float16, out: float16}, sum: {}}"
    own = chip(tmp_path, f"matmul: {{accumulator: half}}\naccumulators: {{half: {{units: [{unit}]}}}}")
    model = """g (float16[1,4096] x, float16[4096,1] w, float16[1] c) => (float16[1,1] y) <int64[1] k = {2}> {
        y = Gemm <alpha = 0.5> (x, w) b = Gemm <beta = 2.0> (x, w, c) g = Gemm(x, w, c)
        u = Unsqueeze(x, k) v = Conv(u, u, c) t = Unsqueeze(w, k) z = ConvTranspose(u, t, c) }"""
    result = run(model, own, x=np.ones((1, 4096), f16), w=np.ones((4096, 1), f16), c=f16([0]))
    sums = {one.name: one.ranges[0].high for one in result.tensors if one.size == 1 and one.node}
    assert sums == {"y": 1024, "b": 2048, "g": 2048, "v": 2048, "z": 2048}


def test_what_is_not_judged_is_counted_and_named(run):
    result = run(
        """g (float[2,2] x, bool c) => (float y, int32[2,2] i) {
            [neg] n = Neg(x) [det] d = Det(n) [cast] i = Cast <to = 6> (x)
            [if] y = If (c) <then_branch = t () => (float a) { [inner] a = Neg(d) },
                             else_branch = e () => (float b) { b = Identity(d) }> }""",
        x=f32([[1, 2], [3, 1e20]]),
        c=np.array(True),
    )
    [side] = result.sides
    assert not result and (result.computing, side.judged) == (5, 2)
    assert [name for one in side.not_judged for name in one.nodes] == [
        "det",
        "if",
        "if > then_branch > inner",
    ]
    assert [(note.kind, note.node, note.count) for note in result.notes] == [("open", "cast", 1)]


def test_a_node_with_only_open_elements_is_not_judged(run):
    [side] = run("g (float[1] x) => (int32[1] y) { y = Cast <to = 6> (x) }", x=f32([1e20])).sides
    assert (side.judged, side.not_judged[0].why) == (0, "each element is open or unexamined")


@pytest.mark.slow
@pytest.mark.parametrize(("dtype", "length"), [(f16, 200), (ml_dtypes.bfloat16, 32)])
@pytest.mark.parametrize(
    ("side", "factor", "kinds", "is_open"),
    [
        ("torch", 1, [], False),
        ("torch", 1.5, ["wrong"], False),
        ("onnx", 1.5, [], True),  # its sum may have stalled
        ("onnx", -1, ["wrong"], False),
        ("onnx", 300, ["wrong"], False),
    ],
)
def test_a_long_softmax_in_half_precision(run, monkeypatch, dtype, length, side, factor, kinds, is_open):
    x = np.linspace(0, 1, length).astype(dtype)
    x[0] = -inf if side == "torch" else 0
    powers = np.exp(x.astype(np.float64))
    monkeypatch.setattr(Simulation, "alone", lambda *_: [(powers / powers.sum() * factor).astype(dtype)])
    result = run(f"g ({x.dtype}[n] x) => ({x.dtype}[n] y) {{ y = Softmax(x) }}", side, x=x)
    assert [one.kind for one in result.findings] == kinds and result.sides[0].judged == (not is_open)
    assert all("no order of its roundings" in one.message for one in result.findings)


@pytest.mark.parametrize(("opset", "weights"), [(18, [2, 3]), (21, [2, 3, 4, 5])])
def test_a_group_norm_has_a_weight_for_each_group_or_channel(run, monkeypatch, opset, weights):
    x, w = f32(np.random.default_rng(0).normal(size=(2, 4, 3))), f32(weights)
    lists, each = x.astype(np.float64).reshape(2, 2, 6), np.repeat(w, 4 // len(w))[:, None]
    normalised = (lists - lists.mean(-1, keepdims=True)) / np.sqrt(lists.var(-1, keepdims=True) + 1e-5)
    y = f32(normalised.reshape(x.shape) * each + each)
    y[1, 2, 0] += 0.01
    monkeypatch.setattr(Simulation, "alone", lambda *_: [y])
    model = """g (float[2,4,3] x, float[n] w) => (float[2,4,3] y) {
        y = GroupNormalization <num_groups = 2> (x, w, w) }"""
    [finding] = run(model, opset=opset, x=x, w=w).findings
    assert (finding.kind, finding.index, finding.count) == ("wrong", (1, 2, 0), 1)


@pytest.mark.parametrize(
    ("body", "expected"), [("Resize(x, , half)", []), ("Hardmax(x)", [("it", "vanishes")])]
)
def test_a_nan_that_a_node_does_not_read_does_not_vanish(run, body, expected):
    model = f"g (float[2] x) => (float[n] y) <float[1] half = {{0.5}}> {{ [it] y = {body} }}"
    assert found(run(model, x=f32([1, nan]))) == expected


def test_a_sequence_only_carries_an_infinity(run):
    model = """g (float[1] x) => (float[1] y) <int64 i = {0}> {
        [exp] e = Exp(x) s = SequenceConstruct(e) y = SequenceAt(s, i) }"""
    assert found(run(model, x=f32([100]))) == [("exp", "infinity")]


def test_a_node_that_the_profile_lacks_is_named(run):
    result = run("g (double[1] x) => (double[1] y) { [neg] y = Neg(x) }", "profile:openvino", x=np.ones(1))
    assert [(note.kind, note.node) for note in result.notes] == [("borrowed", "neg")]


def test_a_side_that_stops_keeps_what_was_found(save, tmp_path):
    model = save("g (float[1] x) => (float[1] y) { [exp] e = Exp(x) [odd] y = own.Odd(e) }")
    for x, status in ((100, 1), (1, 2)):
        np.savez(tmp_path / "x.npz", x=f32([x]))
        done = run_cli("trace", model, "torch", "--inputs", tmp_path / "x.npz")
        assert done.exit_code == status and "torch stops at node 'odd' (own.Odd)" in done.stderr
        assert ("infinity  exp (Exp)" in done.stdout) == (status == 1)


@pytest.mark.parametrize(
    ("side", "inputs", "message"),
    [
        ("onnx", {}, "there is no array for the model's input x"),
        ("onnx", None, "there is no array for the model's input x"),
        ("onnx", f32([1]), "must be an .npz file or arrays by name, not ndarray"),
        ("onnx", {"x": f32([[1]])}, r"x has shape \[1, 1\], but the model takes \[\?\]"),
        ("onnx", {"x": f16([1])}, "x is float16, but the model takes float32"),
        ("onnxrutime", {"x": f32([1])}, "runtime or profile.*onnxruntime"),
    ],
)
def test_a_bad_request_is_named(save, side, inputs, message):
    with pytest.raises(UsageError, match=message):
        trace(save(GATE), side, inputs=inputs)


def test_a_provider_needs_onnxruntime(save):
    with pytest.raises(UsageError, match="a provider needs onnxruntime"):
        trace(save(GATE), "torch", provider="CPUExecutionProvider")


def test_shapes_that_do_not_fit_are_named(run):
    model = "g (float[3] x, float[2] w) => (y) { y = Add(x, w) }"
    [error] = run(model, x=f32([1, 2, 3]), w=f32([1, 2])).errors
    assert "on float32 [3], float32 [2]: operands could not be broadcast" in error


def test_a_model_with_no_node_is_no_pass(save, tmp_path):
    np.savez(tmp_path / "x.npz", x=f32([1]))
    done = run_cli("trace", save("g (float[1] x) => (float[1] x) {}"), "onnx", "--inputs", tmp_path / "x.npz")
    assert done.exit_code == 2 and "no node could be judged" in done.stderr


def test_json_follows_its_schema(save, tmp_path):
    np.savez(tmp_path / "x.npz", x=f32([nan, 100]))
    model = save(
        "g (float[2] x) => (float y) { [exp] e = Exp(x) r = Relu(e) y = ReduceSum <keepdims = 0> (r) }"
    )
    done = run_cli("trace", model, "torch", "profile:openvino", "--inputs", tmp_path / "x.npz", "--json")
    report = json.loads(done.stdout, parse_constant=pytest.fail)
    jsonschema.validate(report, json.loads((ROOT / "schema/trace-report.schema.json").read_bytes()))
    assert done.exit_code == 1 and report["findings"][0]["node"] == "exp"


def test_a_repro_is_one_node_that_does_the_same_by_itself(save, tmp_path):
    model = onnx.parser.parse_model("""<ir_version: 10, opset_import: ["" : 21]>
        g (bfloat16[300] x) => (bfloat16[300] y) { file = Abs(x) ["../up"] y = Mul(file, w) }""")
    weights = np.arange(300).astype(ml_dtypes.bfloat16)
    model.graph.initializer.append(onnx.numpy_helper.from_array(weights, "w"))
    path = save(model, save_as_external_data=True, size_threshold=0)
    [finding] = trace(
        path, "onnx", inputs={"x": np.full(300, -2e36, weights.dtype)}, repro=tmp_path / "r"
    ).findings
    [folder] = (tmp_path / "r").iterdir()
    alone = onnx.load(folder / "model.onnx")
    onnx.checker.check_model(alone, full_check=True)
    with np.load(folder / "inputs.npz") as arrays, np.errstate(all="ignore"):
        [y] = ReferenceEvaluator(alone).run(None, {"file": arrays["file"].view(weights.dtype)})
    assert len(alone.graph.node) == 1 and np.isinf(y).sum() == finding.count > 100
    [again] = trace(folder / "model.onnx", "onnx", inputs=folder / "inputs.npz").findings
    assert (again.node, again.index, finding.repro) == ("../up", finding.index, str(folder))


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.words = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.words += data


def test_names_stay_text(save, tmp_path):
    model, name = onnx.load(save(GATE)), '</title><script>alert("{{ 1 }}")</script>'
    model.graph.node[0].name, model.graph.node[2].name = name, "\x1b[2J"
    result = trace(save(model), "onnx", "torch", inputs={"x": f32([100])}, html=tmp_path / "page.html")
    page = Page((tmp_path / "page.html").read_text("utf-8"))
    assert name in page.words and "script" not in page.tags and page.tags.count("svg") == 2
    assert set(page.links) == {"#finding-1", "#finding-2"} and "\x1b" not in page.words + str(result)
