"""Traces on the real ONNX Runtime, OpenVINO and TVM."""

import platform
from functools import partial

import numpy as np
import onnx
import pytest
from numpy import float16 as f16
from numpy import float32 as f32
from numpy import inf, nan

from dtypespec import Target, trace
from dtypespec.commands.check.worker import Worker
from dtypespec.commands.trace import api
from support import require_module, require_program

pytestmark = pytest.mark.runtime

RMS = """g (float16[4] x) => (float16[4] y) {
    [mul] s = Mul(x, x) [mean] m = ReduceMean <axes = [-1]> (s) [sqrt] r = Sqrt(m) [div] y = Div(x, r) }"""


@pytest.fixture(autouse=True)
def runtimes():
    require_module("onnxruntime")
    require_module("openvino")


def found(result):
    assert not result.errors
    return [(one.node, one.kind) for one in result.findings]


def faulty(name, **options):
    return Target("faulty", f"faulty_runtimes:{name}", options)


def graph(body, inputs, outputs, weights=None, opset=21):
    """The outputs' types are left to shape inference."""
    model = onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["" : {opset}]> g () => () {{ {body} }}')
    for name, x in inputs.items():
        code = onnx.helper.np_dtype_to_tensor_dtype(x.dtype)
        model.graph.input.append(onnx.helper.make_tensor_value_info(name, code, x.shape))
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(x, name) for name, x in (weights or {}).items()
    )
    inferred = {one.name: one for one in onnx.shape_inference.infer_shapes(model).graph.value_info}
    model.graph.output.extend(inferred[name] for name in outputs)
    return model


@pytest.mark.parametrize("side", ["onnxruntime", "openvino", "tvm", "onnx-reference"])
def test_an_exp_that_overflows(run, side):
    model = """g (float[2] x) => (float[2] y) <float k = {1}> {
        [exp] e = Exp(x) d = Add(e, k) [div] y = Div(e, d) }"""
    assert found(run(model, side, x=f32([100, 1]))) == [("exp", "infinity"), ("div", "nan")]
    assert not run(model, side, x=f32([10, 1]))


def test_a_float16_rms_norm(run):
    result = run(RMS, "torch", "onnxruntime", opset=17, x=f16([300, 2, 1, 1]))
    assert found(result) == [("mul", "infinity"), ("mean", "fusion")] and result.drift is None
    assert result.findings[1].cause == "extra_precision"
    assert not run(RMS, "torch", "onnxruntime", opset=17, x=f16([30, 2.1, 1.3, 1]))


def test_a_softmax_of_a_row_that_is_all_masked(run):
    model = "g (float[2,2] x) => (float[2,2] y) { [s] y = Softmax(x) }"
    result = run(model, "onnxruntime", "openvino", x=f32([[-inf, -inf], [0, -inf]]))
    assert found(result) == [("s", "nan")] and len(result.findings[0].results) == 2


@pytest.fixture
def without_vnni(save, monkeypatch):
    if platform.machine() != "x86_64":
        pytest.skip("the fault is in a kernel for x86")
    from numpy._core._multiarray_umath import __cpu_features__ as features

    if features["AVX512F"] or "vnni" in open("/proc/cpuinfo").read():  # noqa: SIM115
        monkeypatch.setattr(
            api, "Worker", partial(Worker, under=[require_program("qemu-x86_64"), "-cpu", "Haswell"])
        )


def test_a_fused_quantised_product_without_vnni(run, without_vnni):
    """The product is 16 * 2.5 * 1.27, which is 169 steps of 0.3."""
    weights = {"s": f32(0.01), "z": np.uint8(0), "w": np.full((16, 4), 127, np.int8), "wz": np.int8(0)}
    body = """d = DequantizeLinear(x, s, z) f = DequantizeLinear(w, s, wz) p = MatMul(d, f)
        [last] y = QuantizeLinear(p, step, z)"""
    inputs = {"x": np.full((2, 16), 250, np.uint8)}
    [finding] = run(
        graph(body, inputs, ["y"], weights | {"step": f32(0.3)}), "onnxruntime", **inputs
    ).findings
    assert (finding.node, finding.kind, finding.cause) == ("last", "fusion", "bug")
    assert finding.standard.allowed == "169"
    assert ["VNNI" in one.reason for one in finding.results[1].deviations] == [True]


def test_an_integer_product_without_vnni(run, without_vnni):
    model = "g (uint8[1,2] x, int8[2,1] w) => (int32[1,1] y) { [p] y = MatMulInteger(x, w) }"
    result = run(model, "onnxruntime", "onnx", x=np.uint8([[255, 255]]), w=np.int8([[127], [127]]))
    assert found(result) == [("p", "wrong"), ("p", "parts")] and result.findings[1].cause == "bug"
    [outcome] = result.findings[0].results
    assert (outcome.result.value, result.findings[0].standard.allowed) == ("32767", "64770")
    assert "VNNI" in outcome.deviations[0].reason


def resnet18(image):
    """Its layers, an eighth as wide, with seeded weights."""
    random, weights, lines = np.random.default_rng(0), {}, []

    def convolve(name, x, depth, width, taps, stride):
        weights[f"{name}w"] = f32(random.normal(0, (depth * taps**2) ** -0.5, (width, depth, taps, taps)))
        weights.update({name + key: f32(random.uniform(0.5, 1.5, width)) for key in "sbmv"})
        lines.append(f"{name}c = Conv <strides = {[stride] * 2}, pads = {[taps // 2] * 4}> ({x}, {name}w)")
        lines.append(f"{name} = BatchNormalization({name}c, {name}s, {name}b, {name}m, {name}v)")
        return name

    convolve("stem", "image", 3, 8, 7, 2)
    lines.append("[relu] r = Relu(stem) x0 = MaxPool <kernel_shape=[3,3], strides=[2,2], pads=[1,1,1,1]> (r)")
    depth = 8
    for at, width in enumerate([8, 8, 16, 16, 32, 32, 64, 64]):
        stride, x = width // depth, f"x{at}"
        lines.append(f"r{at} = Relu({convolve(f'a{at}', x, depth, width, 3, stride)})")
        skip = convolve(f"d{at}", x, depth, width, 1, 2) if stride > 1 else x
        lines.append(
            f"s{at} = Add({convolve(f'b{at}', f'r{at}', width, width, 3, 1)}, {skip}) x{at + 1} = Relu(s{at})"
        )
        depth = width
    weights |= {"w": f32(random.normal(size=(10, 64))), "b": f32(random.normal(size=10))}
    lines.append("p = GlobalAveragePool(x8) f = Flatten(p) y = Gemm <transB = 1> (f, w, b)")
    return graph("\n".join(lines), {"image": image}, ["y"], weights)


def test_a_resnet_with_one_nan_pixel(save):
    image = f32(np.random.default_rng(1).normal(size=(1, 3, 64, 64)))
    path = save(resnet18(image), save_as_external_data=True)
    healthy = trace(path, "onnxruntime", "openvino", inputs={"image": image})
    assert not healthy and [side.judged for side in healthy.sides] == [healthy.computing] * 2
    image[0, 1, 30, 30] = nan
    first, second, *_ = trace(path, "onnxruntime", "openvino", inputs={"image": image}).findings
    assert (first.node, first.kind, first.cause) == ("relu", "parts", "open")
    assert (second.node, second.kind, [one.side for one in second.results]) == (
        "relu",
        "vanishes",
        ["openvino"],
    )


NODES = """
    Gemm <alpha = 0.5, beta = 2.0, transA = 1> (a, a, row)
    Gemm <transB = 1> (a, a)
    MatMul(x, a)
    Conv <pads = [1, 0, 2, 1], strides = [2, 1], dilations = [1, 2]> (x, w, channel)
    Conv <group = 2, auto_pad = "SAME_LOWER"> (x, half)
    ConvTranspose <strides = [2, 2], pads = [1, 0, 0, 1], output_padding = [1, 0]> (x, w, channel)
    MaxPool <kernel_shape = [2, 3], strides = [2, 2], ceil_mode = 1> (x)
    AveragePool <kernel_shape = [3, 3], pads = [1, 1, 1, 1]> (x)
    AveragePool <kernel_shape = [3, 2], pads = [1, 1, 1, 0], count_include_pad = 1> (x)
    LpPool <kernel_shape = [2, 2]> (x)
    GlobalAveragePool(x)
    GlobalMaxPool(x)
    BatchNormalization(x, channel, channel, channel, positive)
    LayerNormalization(x, row, row)
    InstanceNormalization(x, channel, positive)
    Softmax <axis = 1> (x)
    LogSoftmax(x)
    ReduceSum(x, axes)
    CumSum(x, axis)
    ArgMax <axis = 2> (x)
    Add(x, row)
    Tanh(x)
    Gelu(x)
    Pow(positive, channel)
    Max(x, row)
    Min(x, row, a)
    Sum(x, row, a)
    Mean(x, row)
    ReduceL2(x, axes)
    PRelu(x, row)
    Elu <alpha = 0.5> (x)
    HardSigmoid <alpha = 0.3> (x)
    CastLike(x, positive)
    QuantizeLinear(x, scale, zero)
    DynamicQuantizeLinear(x)
    DequantizeLinear(q, scale, zero)
    MatMulInteger(q, qa, zero, zero)
    ConvInteger <pads = [1, 1, 1, 1]> (q, qw, zero)
    QLinearMatMul(q, scale, zero, qa, scale, zero, wide, zero)
    QLinearConv(q, scale, zero, qw, scale, zero, wide, zero, bias)
""".strip().splitlines()


def every_node():
    random = np.random.default_rng(2)
    shapes = {"x": (2, 4, 6, 6), "a": (6, 6), "row": 6, "channel": 4, "w": (4, 4, 3, 2), "half": (4, 2, 2, 3)}
    inputs = {name: f32(random.normal(size=shape)) for name, shape in shapes.items()}
    inputs |= {f"q{x}".removesuffix("x"): random.integers(0, 256, shapes[x], np.uint8) for x in "xaw"}
    constants = {"positive": f32([0.5, 1, 2, 3]), "scale": f32(0.03), "wide": f32(0.7), "zero": np.uint8(120)}
    constants |= {"axes": np.int64([1, 3]), "axis": np.int64(2), "bias": np.int32([900, -70, 0, 5000])}
    body = (f"[n{at}] y{at}{', s, z' * ('Dynamic' in node)} = {node}" for at, node in enumerate(NODES))
    return graph("\n".join(body), inputs, [f"y{at}" for at in range(len(NODES))], constants), inputs


def test_each_kind_of_node_passes_when_it_is_right_and_simulates_alike(run):
    model, inputs = every_node()
    result = run(model, "onnxruntime", "onnx", **inputs)
    assert not found(result) and [side.judged for side in result.sides] == [len(NODES)] * 2
    assert not [note for note in result.notes if note.kind != "inexact"]
    assert max(one.gap for one in result.tensors if one.node) < 0.01


def test_each_kind_of_node_is_found_when_one_element_is_wrong(run):
    model, inputs = every_node()
    result = run(model, faulty("Spoiling"), **inputs)
    assert [(one.node, one.kind, one.count) for one in result.findings] == [
        (f"n{at}", "wrong", 1) for at in range(len(NODES))
    ]


def test_a_wrong_node_is_not_blamed_on_the_next(run):
    model = "g (float[2] x) => (float[2] z) { [first] y = Exp(x) n = Neg(y) z = Tanh(x) }"
    assert found(run(model, "onnx", faulty("Spoiling"), x=f32([1, 2])))[0] == ("first", "wrong")


def test_a_result_of_the_wrong_shape(run):
    result = run(
        "g (float[n] x) => (float[n] y) { [neg] y = Neg(x) }", faulty("Shortening"), "onnx", x=f32([1, 2])
    )
    assert found(result) == [("neg", "parts")] and "its result has the shape [1], and not [2]" in str(result)


def test_a_node_that_is_wrong_only_within_the_model(run):
    model = "g (float[2] x) => (float[2] y) { n = Neg(x) [exp] y = Exp(n) }"
    [finding] = run(model, faulty("Spoiling", beside="Neg"), x=f32([1, 2])).findings
    assert (finding.node, finding.kind, [one.how for one in finding.results]) == (
        "exp",
        "wrong",
        ["traced", "alone"],
    )


def test_a_fusion_is_narrowed_to_its_nodes_and_can_be_run_again(save, tmp_path):
    """ONNX Runtime folds a norm into the weights, which then overflow."""
    chain = " ".join(f"t{at + 1} = Tanh(t{at})" for at in range(9))
    weights = {
        "w": f32([[[[1e30]]]]),
        "s": f32([1e30]),
        "zero": f32([0]),
        "one": f32([1]),
        "tiny": f32(1e-30),
    }
    inputs = {"t0": f32([[[[1, 2]]]])}
    body = """small = Mul(t9, tiny) [conv] c = Conv(small, w)
        [norm] n = BatchNormalization(c, s, zero, zero, one)
        a = Abs(n) y = Sqrt(a)"""
    path = save(graph(f"{chain} {body}", inputs, ["y"], weights))
    result = trace(path, "onnxruntime", inputs=inputs, repro=tmp_path)
    [finding] = result.findings
    assert (finding.node, finding.kind, finding.fused) == ("norm", "fusion", ("conv", "norm"))
    assert finding.results[1].result.value == "inf" and "untouched model gives other outputs" in str(result)
    again = trace(f"{finding.repro}/model.onnx", "onnxruntime", inputs=f"{finding.repro}/inputs.npz")
    assert (again.nodes, found(again)) == (2, [("norm", "fusion")])


def test_a_healthy_quantised_network(run):
    """A fused Conv rounds a few ties the other way, as does torch's quantising. Later layers spread that."""
    random = np.random.default_rng(0)
    weights = {f"w{at}": random.integers(0, 256, (16, 16, 3, 3), np.uint8) for at in range(4)}
    weights |= {"s": f32(0.03), "ws": f32(0.0012), "z": np.uint8(128)}
    layer = """f{0} = DequantizeLinear(w{0}, ws, z) [conv{0}] c{0} = Conv <pads = [1, 1, 1, 1]> (d{0}, f{0})
        q{1} = QuantizeLinear(c{0}, s, z) d{1} = DequantizeLinear(q{1}, s, z) """
    body = "q0 = QuantizeLinear(x, s, z) d0 = DequantizeLinear(q0, s, z) "
    inputs = {"x": f32(random.normal(size=(1, 16, 32, 32)))}
    model = graph(body + "".join(layer.format(at, at + 1) for at in range(4)), inputs, ["d4"], weights)
    result = run(model, "torch", "onnxruntime", **inputs)
    assert not found(result) and result.drift and result.sides[1].untouched_gap
    assert any(name.startswith("conv") for name in result.sides[1].fused_rounding)


def test_a_cast_that_an_optimiser_drops(run):
    model = "g (float[2] x) => (int8[2] y) { [half] h = Cast <to = 10> (x) [int] y = Cast <to = 3> (h) }"
    [finding] = run(model, "onnxruntime", x=f32([0.9999999, 5])).findings
    assert (finding.kind, finding.cause, finding.fused) == ("fusion", "bug", ("half", "int"))
    assert [one.result.value for one in finding.results] == ["1", "0"]
    assert "drops the cast" in finding.results[1].deviations[0].reason


def test_a_healthy_float16_block(run):
    random = np.random.default_rng(3)
    inputs = {"x": f16(random.normal(3, 2, (8, 32)))}
    weights = {name: f16(random.normal(0, 0.3, (32, 32))) for name in "qk"}
    weights |= {"mask": f16(np.triu(np.full((8, 8), -65504), 1)), "half": f16(0.5), "axes": np.int64([-1])}
    body = """m = ReduceMean(x, axes) c = Sub(x, m) s = Mul(c, c) v = ReduceMean(s, axes) r = Sqrt(v)
        n = Div(c, r) a = MatMul(n, q) b = MatMul(n, k) t = Transpose(b) p = MatMul(a, t)
        masked = Add(p, mask) w = Softmax(masked) o = MatMul(w, x) e = Erf(o) h = Mul(e, half)
        d = Sub(h, half) y = Add(d, o) f = Floor(y) z = ArgMax(y)"""
    model = graph(body, inputs, ["y", "f", "z"], weights)
    for sides in (["torch", "onnxruntime"], ["openvino", "onnxruntime"]):
        result = run(model, *sides, **inputs)
        assert not found(result) and "meant" in {note.kind for note in result.notes}


def test_an_overflow_that_a_tanh_absorbs_is_meant_with_extra_precision_too(run):
    """It is the cube in a float16 GELU."""
    body = "s = Mul(x, x) c = Mul(s, x) k = Mul(c, small) a = Add(k, x) t = Tanh(a) y = Mul(t, x)"
    inputs = {"x": f16([50, -60, 1])}
    model = graph(body, inputs, ["y"], {"small": f16(0.044715)})
    for sides in (["torch", "onnxruntime"], ["openvino"]):
        assert not run(model, *sides, **inputs)


@pytest.mark.parametrize(
    ("body", "x"),
    [
        ("[first] s = Mul(x, x) [last] y = ArgMin(s)", [900, 300, 500]),
        ("[first] s = Add(x, lowest) [last] y = Softmax(s)", [-20, -30, -40]),
    ],
)
def test_an_overflow_that_extra_precision_hides_parts_the_sides(run, body, x):
    inputs = {"x": f16(x)}
    result = run(graph(body, inputs, ["y"], {"lowest": f16(-65504)}), "torch", "onnxruntime", **inputs)
    assert found(result)[:2] == [("first", "infinity"), ("last", "fusion")]


def test_a_node_that_may_get_extra_precision_is_still_judged(run):
    model = "g (float16[2] x) => (float16[2] y) { n = Neg(x) [square] y = Mul(n, n) }"
    spoilt = Target("onnxruntime", "faulty_runtimes:Spoiling", {"beside": "Neg", "factor": "1.2"})
    assert found(run(model, spoilt, x=f16([1, 2]))) == [("square", "wrong")]


def test_an_overflow_within_a_norm(run):
    model = (
        "g (float[2,3] x) => (float[2,3] y) <float[3] w = {1, 2, 3}> { [norm] y = LayerNormalization(x, w) }"
    )
    [finding] = run(model, "onnxruntime", x=f32([[1, 2, 4], [1, 1e20, 3]])).findings
    assert (finding.kind, finding.cause, finding.index, finding.count) == ("infinity", "open", (1, 0), 3)


def test_an_instance_norm_may_round_but_not_overflow(run):
    model = """g (float[1,1,n] x) => (float[1,1,n] y) <float[1] w = {1}, float[1] b = {0}> {
        [norm] y = InstanceNormalization(x, w, b) }"""
    x = f32(np.random.default_rng(0).normal(100, 0.01, (1, 1, 4096)))
    assert not run(model, "onnxruntime", "torch", x=x)
    assert found(run(model, "onnxruntime", x=f32([[[3e19, 2, 1, 1]]]))) == [("norm", "infinity")]


def test_one_nan_is_one_finding(save):
    inputs = {"x": f32([1, 2, nan, 4])}
    path = save(graph("[it] y, s, z = DynamicQuantizeLinear(x)", inputs, ["y", "s", "z"]))
    result = trace(path, "onnxruntime", inputs=inputs, provider="CPUExecutionProvider")
    assert found(result) == [("it", "vanishes")]


def test_sides_with_other_roundings_behind_them_share_a_finding(run):
    inputs = {"x": f32([[1, 2**-24, 2**-24]])}
    model = graph("s = CumSum(x, axis) n = Neg(s) t = Gather <axis = 1> (n, last) [root] y = Sqrt(t)", inputs,
                  ["y"], {"axis": np.int64(1), "last": np.int64(2)})  # fmt: skip
    result = run(model, "onnxruntime", "torch", **inputs)
    assert found(result) == [("root", "nan")] and len(result.findings[0].results) == 2
    assert next(one.gap for one in result.tensors if one.name == "t") > 0


def test_random_nodes_may_differ(run):
    model = "g (float[50] x) => (float[50] y) { r = RandomUniformLike(x) y = Add(r, x) }"
    result = run(model, "onnxruntime", "onnx", x=np.zeros(50, f32))
    assert not result and result.drift is None


@pytest.mark.parametrize(
    ("side", "last", "message"),
    [
        (faulty("Failing", how="crash"), "Sin", "faulty crashed: killed by SIGSEGV"),
        ("onnxruntime", "own.Odd", "onnxruntime cannot load the model"),
    ],
)
def test_a_runtime_that_fails_keeps_what_was_found(run, side, last, message):
    model = f"g (float[1] x) => (float[1] y) {{ [exp] e = Exp(x) n = Neg(e) [bad] s = {last}(n) y = Neg(s) }}"
    result = run(model, side, x=f32([100]))
    [error] = result.errors
    assert error.startswith(message) and "fails with is 'bad'" in error
    assert [one.node for one in result.findings] == ["exp"] and result.sides[0].judged == 2


def test_a_runtime_that_hangs(save):
    path = save("g (float[1] x) => (float[1] y) { y = Sin(x) }")
    result = trace(path, faulty("Failing", how="hang"), inputs={"x": f32([1])}, timeout=0.3)
    assert result and result.errors == ("faulty hung: no answer in 0.3 s",)
