"""A user's own sum and accumulator, through each command."""

import json
import subprocess

import jsonschema
import numpy as np
import onnx
import pytest

import dtypespec
from support import ROOT, edit, require_program, run_cli, run_python, write

L2_NORM = """
format: 1
op: l2_norm
inputs: [x]
lists: x
terms: magnitudes
value: sqrt(sum(x * x))
tables:
  floats:
    dtypes: {x: [float16, float32]}
    works_in: float32
    rows:
      empty:    {has: nothing, then: 0}
      nan:      {has: nan, beside: any, then: invalid}
      inf:      {has: inf, then: infinite}
      no_value: {value: none, then: invalid}
      include: float_result
"""
PROMOTED = """
format: 1
accumulators:
  promoted:
    units:
      - {dtypes: {x: float8_e4m3fn, out: float32}, sum: {every: 128, each: hopper}}
"""
CHIP = """
format: 1
profile: chip
extends: default
ops:
  matmul: {accumulator: promoted}
  reduce_sum:
    works_in: {dtypes: {x: float16}, dtype: float16}
  softmax:
    rows:
      floats.all_masked: {then: 0}
"""


@pytest.fixture
def spec(tmp_path):
    write(
        tmp_path / "spec/dtypespec.yaml",
        "format: 1\nextends: shipped\ngenerate: {profiles: [chip], outputs: [python, docs]}",
    )
    for name, text in {"ops/l2_norm": L2_NORM, "accumulators": PROMOTED, "profiles/chip": CHIP}.items():
        write(tmp_path / f"spec/{name}.yaml", text)
    return tmp_path / "spec"


@pytest.mark.parametrize(("row", "example"), [("empty", "x = []"), ("inf", "x = [inf]"), ("nan", "nan]")])
def test_the_proof_finds_a_missing_row(spec, row, example):
    edit(spec / "ops/l2_norm.yaml", rf"(?m)^ +{row}: .*\n", "")
    assert any(example in problem.example for problem in dtypespec.validate(spec, ops="l2_norm"))


@pytest.mark.slow
def test_the_kernels_and_the_pages(spec, tmp_path):
    dtypespec.generate(tmp_path / "out", spec=spec, ops=["l2_norm", "matmul"])
    program = """
    import ml_dtypes, numpy as np, dtypespec_kernels as k
    x, y = (np.array([big] + [small] * 255, ml_dtypes.float8_e4m3fn) for big, small in ((256, 1), (64, 0.5)))
    print(k.l2_norm(np.float16([300, 400])), k.profile("chip").matmul(x, y, dtype="float32"))
    """
    assert run_python(program, tmp_path / "out/python") == "500.0 16448.0"  # the first 127 halves are lost
    assert "runs of 128" in (tmp_path / "out/docs/accumulators/promoted.md").read_text()
    assert "| `nan` | `nan`, and any other term |" in (tmp_path / "out/docs/ops/l2_norm.md").read_text()


@pytest.mark.slow
def test_check(spec, tmp_path):
    source = "import numpy as np\ndef l2_norm(x): return np.sqrt((x.astype('{}') ** 2).sum()).astype(x.dtype)"
    for dtype in ("float32", "float16"):
        target = write(tmp_path / f"in_{dtype}.py", source.format(dtype))
        report = dtypespec.check(target, spec=spec, ops="l2_norm", from_="float16", forms=())
        assert report.ok == (dtype == "float32")


def test_explain_shows_each_block(spec):
    lists = "256,1*255", "64,0.5*255", "--from", "float8_e4m3fn", "--to", "float32"
    found = json.loads(
        run_cli("explain", "matmul", *lists, "--profile", "chip", "--spec", spec, "--json").stdout
    )
    assert (found["exact"], found["result"]) == ("16511.5", "16448")
    assert {"first": 128, "last": 255, "value": "64"} in found["partials"]
    refused = run_cli("explain", "matmul", "1", "1", "--attr", "accumulator=promoted", "--spec", spec)
    assert refused.exit_code == 2 and "no entry for float32 to float32" in refused.stderr


def test_json_vectors_read_as_the_manual_says(tmp_path):
    dtypespec.vectors(tmp_path, ops="cumulative_sum", from_="int8", to="int8")
    file = json.loads((tmp_path / "default/cumulative_sum.json").read_text())
    cases, file["groups"][0]["cases"] = file["groups"][0]["cases"], file["groups"][0]["cases"][::500]
    jsonschema.validate(file, json.loads((ROOT / "schema/vectors.schema.json").read_text()))
    assert len({case["id"] for case in cases}) == len(cases) > 1000
    for case in cases[::7]:
        runs = (run.partition("*") for run in case["inputs"][0])
        x = np.concatenate(
            [np.resize([int(x, 16) for x in one.split(":")], int(n or 1)) for one, _, n in runs]
        )
        assert case["allow"] == {"bits": [f"{x[: case['at'] + 1].sum() % 256:#04x}"]}


@pytest.mark.slow
def test_cpp_headers(tmp_path):
    dtypespec.vectors(tmp_path, ops=["softmax", "vecdot"], from_="float32", to="float32", format="cpp")
    source = """
    #include <cmath>
    #include <iostream>
    #include <dtypespec/check.hpp>
    #include <dtypespec/default/softmax.hpp>
    #include <dtypespec/default/vecdot.hpp>
    namespace ds = dtypespec;
    int main() {
      for (const bool is_right : {true, false}) {
        std::cout << ds::check(ds::default_::softmax::suites, [=](const ds::Lists& call) {
          std::vector<float> x = call.input<float>();
          float top = is_right ? -INFINITY : 0, total = 0;
          for (const float one : x) top = std::max(top, one);
          for (float& one : x) total += one = std::exp(one - top);
          for (float& one : x) one /= total;
          return x;
        }).ok();
        std::cout << ds::check(ds::default_::vecdot::suites, [=](const ds::Lists& call) -> ds::Result {
          if (call.inputs.size() > 2) return ds::unsupported;
          const std::vector<float> x = call.input<float>(0), y = call.input<float>(1);
          float total = 0;
          for (std::size_t i = 0; i < x.size() && (is_right || i < 65536); ++i) total += x[i] * y[i];
          return total;
        }).ok();
      }
      std::cout << ds::check(ds::default_::softmax::suites, [](ds::Bits x) { return x; });
    }
    """
    flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-Iinclude", write(tmp_path / "main.cpp", source)]
    subprocess.run([require_program("g++"), *flags], cwd=tmp_path, check=True)
    assert (
        subprocess.check_output([tmp_path / "a.out"], text=True) == "1100a kernel for softmax must take Lists"
    )


@pytest.mark.slow
def test_diff(spec):
    found = dtypespec.diff("default", "chip", spec=spec, ops=["matmul", "reduce_sum", "softmax", "vecdot"])
    kinds = {(one.op, one.kind) for one in found.differences}
    assert kinds == {("matmul", "conflict"), ("reduce_sum", "a_stricter"), ("softmax", "conflict")}
    assert "softmax(float32 [-inf])[0]" in str(found) and "the accumulator is any in default" in str(found)
    schema = json.loads((ROOT / "schema/diff-report.schema.json").read_text())
    jsonschema.validate(found.to_json(), schema)


@pytest.mark.slow
def test_diff_sees_an_edit_to_an_accumulator(spec, tmp_path):
    for name in ("dtypespec", "accumulators", "ops/l2_norm", "profiles/chip"):
        write(tmp_path / f"other/{name}.yaml", (spec / f"{name}.yaml").read_text().replace("128", "64"))
    found = dtypespec.diff(spec, tmp_path / "other", ops="vecdot", profile="default")
    assert [one.kind for one in found.differences] == ["conflict"] and "promoted differs" in str(found)


def test_audit(spec, tmp_path):
    text = """<ir_version: 10, opset_import: ["" : 21]> g (float[3,2] x, float[2,2] w) => (float[3,2] y) {
        [attend] a = Softmax(x)  [project] y = MatMul(a, w) }"""
    onnx.save(onnx.parser.parse_model(text), tmp_path / "model.onnx")
    inputs = {"x": np.float32([[0, 1], [-np.inf, -np.inf], [0, -np.inf]]), "w": np.ones((2, 2), np.float32)}
    found = dtypespec.audit(tmp_path / "model.onnx", "default", "chip", spec=spec, inputs=inputs)
    (finding,) = found.to_json()["findings"]
    assert (found.compared, finding["severity"], finding["nodes"]) == (2, "conflict", ["attend"])
    assert (finding["reached"]["elements"], finding["reached"]["first"]["index"]) == (1, [1, 0])
    jsonschema.validate(found.to_json(), json.loads((ROOT / "schema/audit-report.schema.json").read_text()))
