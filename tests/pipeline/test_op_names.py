"""An op by ONNX's or torch's name, and one value under every profile."""

import json
import sys

import numpy as np
import pytest

import dtypespec
from dtypespec import UsageError
from dtypespec.runtimes.targets import BUILT_IN
from dtypespec.spec import load_spec
from dtypespec.spec.op_names import OpNames, spellings
from support import ROOT, require_module, run_cli, write

SPEC = ROOT / "spec"


@pytest.fixture(scope="module")
def resolve():
    known, dtype = OpNames(SPEC), load_spec(SPEC, ops=(), profiles=()).dtype
    return lambda name, *dtypes: known.resolve(name, [*map(dtype, dtypes)])


@pytest.mark.parametrize(
    ("op", "names"),
    [
        ("relu", "relu Relu onnx::Relu torch.relu aten.relu aten::relu aten.relu_ F.relu torch.nn.ReLU"),
        ("relu", "torch.ops.aten.relu.default torch.nn.functional.relu torch.Tensor.relu jax.nn.relu"),
        ("silu", "Swish torch.nn.functional.silu aten.silu"),
        ("divide", "torch.div aten.div.Tensor torch.true_divide np.divide jnp.divide"),
        ("cast", "Cast aten._to_copy"),
        ("cast_like", "CastLike"),
        ("matmul", "MatMul Gemm aten.mm aten.addmm"),
        ("matmul_integer", "MatMulInteger"),
        ("sum", "sum Sum"),
        ("max", "Max onnx::Max"),
        ("min", "Min"),
        ("reduce_sum", "ReduceSum torch.sum aten.sum.dim_IntList"),
    ],
)
def test_a_name_finds_its_op(resolve, op, names):
    assert {name: resolve(name).op for name in names.split()} == dict.fromkeys(names.split(), op)


def test_the_dtype_decides(resolve):
    found = [resolve("Div", dtype).op for dtype in ("float16", "int32", "uint8")]
    assert found == ["divide", "trunc_divide", "trunc_divide"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Div", ["with --from", "  divide: It is Div on float.", "trunc_divide: It is Div on int or uint."]),
        ("Div bool", ["no op on bool", "divide: It is Div on float."]),
        ("jax.lax.div float32", ["no op on float32"]),
        ("Mod int32", ["fmod: It is Mod with fmod=1.", "remainder: It is Mod with fmod=0."]),
        ("torch.max", ["  maximum", "  reduce_max"]),
        ("aten.div.Tensor_mode", ["  floor_divide", "  trunc_divide"]),
        ("torch.reul", ["did you mean 'torch.relu'"]),
        ("LeakyReLU", ["did you mean 'LeakyRelu'"]),
        ("reul", ["did you mean 'relu'"]),
        ("torch.equal", ["unknown op"]),  # it compares whole tensors
        ("torch.fft.relu", ["unknown op"]),
    ],
)
def test_a_doubtful_name_is_refused_with_the_choices(resolve, typed, said):
    with pytest.raises(UsageError) as error:
        resolve(*typed.split())
    assert [words for words in said if words not in str(error.value)] == []


@pytest.mark.parametrize(("name", "results"), [("Mod", {"-1", "1"}), ("torch.max", {"2"})])
def test_each_offer_can_be_typed(name, results):
    with pytest.raises(UsageError) as error:
        dtypespec.explain(name, -7, 2, from_="int32", spec=SPEC)
    offers = [line.partition(":")[0].strip() for line in str(error.value).splitlines()[1:]]
    found = [dtypespec.explain(op, -7, 2, from_="int32", spec=SPEC).to_json()["result"] for op in offers]
    assert len(found) == 2 and set(found) == results


@pytest.mark.parametrize(
    ("typed", "op", "result"),
    [
        ("Mod -7 2 --from int32 --attr fmod=1", "fmod", "-1"),
        ("Mod -7 2 --from int32 --attr fmod=0", "remainder", "1"),
        ("torch.max 1 2 --attr dim=-1", "reduce_max", "2"),
        ("torch.div -7 2 --attr rounding_mode=trunc", "trunc_divide", "-3"),
        ("Max nan 1", "max", "nan"),
        ("Min 3,1,2", "min", "1"),
        ("ReduceMax 1,nan,2", "reduce_max", "nan"),
        ("ArgMax [1, 5, 2]", "argmax", "1"),
        ("ReduceSum 1, 5 2", "reduce_sum", "8"),
    ],
)
def test_a_call_as_users_type_it(typed, op, result):
    found = json.loads(run_cli("explain", *typed.split(), "--json", "--spec", SPEC).output)
    assert (found["op"], found["result"]) == (op, result)


def test_a_list_with_a_gap_is_refused():
    with pytest.raises(UsageError, match="an element is missing"):
        dtypespec.explain("reduce_max", "1,,2", spec=SPEC)


def test_a_name_brings_the_attributes_that_it_stands_for():
    # torch's slope is 1/6 and ONNX's is 0.2.
    assert dtypespec.explain("aten.hardsigmoid", 1.5, spec=SPEC).to_json()["result"] == "0.75"
    with pytest.raises(UsageError, match="has detect_negative=false"):
        dtypespec.explain("torch.isposinf", "-inf", attrs={"detect_negative": True}, spec=SPEC)


def test_an_overlay_names_its_own_op_and_may_have_a_profile_called_all(tmp_path):
    spec = tmp_path / "spec"
    dtypespec.init(spec)
    write(spec / "profiles/all.yaml", "format: 1\nprofile: all\nextends: default")
    bound = "{relu6: {call: torch.nn.functional.relu6, aliases: aten.hardtanh}}"
    write(spec / "bindings/torch.yaml", f"format: 1\nsystem: torch\nops: {bound}")
    found = dtypespec.explain("aten::hardtanh", 7, profile="all", spec=spec).to_json()
    assert (found["op"], found["profile"], found["result"]) == ("relu6", "all", "6")


@pytest.fixture(scope="module")
def by_zero():
    return dtypespec.explain("Div", 1, 0, from_="int32", profile="all", spec=SPEC)


@pytest.mark.slow
def test_every_profile_stands_once_beside_its_result(by_zero):
    found = json.loads(json.dumps(by_zero.to_json()))
    results = {name: group["allowed"] for group in found["groups"] for name in group["profiles"]}
    assert sorted([*results, *found["not_taken"]]) == sorted(
        set(load_spec(SPEC, ops=()).profiles) - {"rounded-reciprocal"}
    )
    assert len(set(results.values())) == len(found["groups"])
    assert [results[name] for name in ("torch", "wasm", "onnx", "jax")] == [
        "an error",
        "an error",
        "unspecified",
        "-1 (0xffffffff)",
    ]


@pytest.mark.slow
def test_a_custom_profile_is_shown_only_for_the_ops_that_it_changes(tmp_path):
    write(
        tmp_path / "spec/dtypespec.yaml",
        "format: 1\nextends: shipped\ngenerate: {outputs: [docs], profiles: [default, mine]}",
    )
    changed = "{maximum: {rows: {all.nan: {then: x}}}}"
    write(tmp_path / "spec/profiles/mine.yaml", f"format: 1\nprofile: mine\nextends: default\nops: {changed}")
    shown = {"maximum": True, "reduce_max": True, "less": False}  # the second folds the first
    run_cli("generate", "--op", ",".join(shown), "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    for op, is_shown in shown.items():
        assert ("mine" in str(dtypespec.explain(op, 1, 2, profile="all", spec=tmp_path / "spec"))) == is_shown
        assert ("[mine]" in (tmp_path / f"out/docs/ops/{op}.md").read_text("utf-8")) == is_shown


def test_no_shipped_profile_keeps_the_reason_that_probe_writes():
    assert [x.name for x in SPEC.glob("profiles/*.yaml") if "No rule fits" in x.read_text("utf-8")] == []


@pytest.mark.slow
def test_the_table_marks_known_bugs(by_zero):
    lines = [" ".join(line.split()) for line in str(by_zero).splitlines()]
    assert "unspecified onnx, tvm*" in lines and "tvm: A zero divisor kills the process with SIGFPE." in lines
    printed = run_cli("explain", "Where", 1, "-0", 1.5, "--profile", "all", "--spec", SPEC).output
    assert "onnxruntime*" in printed and "On this input it gave 0." in " ".join(printed.split())


@pytest.mark.slow
def test_each_profile_promotes_in_its_own_way():
    found = dtypespec.explain("Add", 1, 2, from_="int32,float32", profile="all", spec=SPEC)
    (numpy,), (torch,) = (
        [line for line in str(found).splitlines() if name in line.replace(",", " ").split()]
        for name in ("numpy", "torch")
    )
    assert "in float64" in numpy and "in float32" in torch
    with pytest.raises(UsageError, match="int8 cannot hold 300"):
        dtypespec.explain("Add", 1, 300, from_="int8", profile="all", spec=SPEC)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("validate --op Neg", "is valid"),
        ("generate --op aten.neg --out OUT --check", "negative"),
        ("vectors --op Div --from int8 --depth core --out OUT", "for 1 op"),
        ("diff onnx torch --op Div --from int8", "trunc_divide"),
        ("check numpy --op Neg,aten.neg --from int8 --form body --json", '"negative"'),
        ("sweep numpy --op Neg --from int8 --workers 1", "negative"),
        ("probe numpy --op Div,Neg --from float16 --form body --out OUT.yaml", "Wrote"),
    ],
)
def test_every_command_takes_the_names(tmp_path, command, said):
    spec = tmp_path / "spec"
    write(
        spec / "dtypespec.yaml",
        "format: 1\nextends: shipped\ngenerate: {outputs: [vectors], profiles: [default]}",
    )
    done = run_cli(*command.replace("OUT", str(tmp_path / "out")).split(), "--spec", spec)
    assert done.exit_code in (0, 1) and said in done.output, done.output


@pytest.mark.runtime
def test_torch_has_each_name_and_an_alias_gives_what_its_call_gives():
    require_module("torch")
    import torch

    def found(name):
        first, *rest = name.replace("aten.", "torch.ops.aten.").split(".")
        one = sys.modules[first]
        for part in rest:
            one = getattr(one, part)
        return one

    x, compared = torch.tensor([-2.5, -0.0, 0.3, 7.0, float("inf"), float("nan")]), 0
    ops = load_spec(SPEC, profiles=()).ops
    for op, own in OpNames(SPEC).bindings("torch").items():
        for binding in own:
            call, *others = map(found, spellings(binding))
            is_plain = not (
                binding.args or binding.constants or ops[op].lists or op in ("floor_divide", "prelu")
            )
            for other in others if is_plain and binding.aliases else ():
                inputs = [x, x.flip(0), x * 2][: len(ops[op].inputs)]
                torch.testing.assert_close(other(*inputs), call(*inputs), rtol=0, atol=0, equal_nan=True)
                compared += 1
    assert compared > 50


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["check numpy --form body", "sweep numpy --workers 1", "vectors --out OUT"]
)
def test_a_command_says_that_a_name_selects_the_whole_op(tmp_path, command):
    words = command.replace("OUT", str(tmp_path)).split()
    done = run_cli(*words, "--op", "np.isposinf", "--from", "float8_e5m2", "--spec", SPEC)
    assert done.exit_code == 0 and "note: --op np.isposinf selects all of isinf." in done.stderr


def test_the_options_in_the_note_keep_to_what_numpy_gives(tmp_path):
    def vectors(name, *more):
        return run_cli("vectors", "--out", tmp_path / name, "--op", name, "--from", "float16", *more)

    assert vectors("np.isinf").stderr == ""
    flags = vectors("torch.isposinf").stderr.partition("give ")[2].split()
    assert vectors("np.isposinf", *flags).stderr == ""
    attrs = dict(flag.split("=") for flag in flags[1::2])
    for x in (np.inf, -np.inf):
        assert dtypespec.explain("isinf", x, attrs=attrs).result == np.isposinf(x)


def test_the_help_lists_every_target():
    assert set(BUILT_IN) <= set(run_cli("check", "--help").output.replace(",", " ").split())
