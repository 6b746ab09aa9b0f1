"""`vectors --format onnx`: what the folders hold, what is left out, and what a second run does."""

import json
import re
import sys

import numpy as np
import onnx
import pytest

import dtypespec
from dtypespec.commands.vectors.data_sets import one_result
from dtypespec.emit import writer
from dtypespec.numerics.allowed import Allowed, Span
from dtypespec.spec import load_spec
from support import copy_spec, run_cli, write

ONE, MINUS_ZERO, NAN = 0x3F800000, 0x80000000, 0x7FC00000


def export(folder, *options):
    return run_cli("vectors", "--format", "onnx", "--out", folder, *options)


def tensors(folder):
    return [onnx.numpy_helper.to_array(onnx.load_tensor(path)) for path in sorted(folder.glob("*.pb"))]


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_case_is_kept_if_the_runners_see_one_result():
    float32 = load_spec(ops=[], profiles=[]).dtype("float32")
    for fields, expected in [
        ({"values": (ONE,)}, ONE),
        ({"values": (MINUS_ZERO, 0)}, MINUS_ZERO),
        ({"nan": "any"}, NAN),
        ({"values": (NAN + 1,), "nan": "-"}, NAN + 1),
        ({"spans": (Span(ONE, ONE, ONE),)}, ONE),
        ({"spans": (Span(ONE, ONE, ONE + 1),)}, None),
        ({"spans": (Span(ONE),)}, None),
        ({"values": (0,), "nan": "any"}, None),
        ({"values": (0x7F800000, 0xFF800000)}, None),
        ({"values": (0x7F800000, 0x7F7FFFFF)}, None),
        ({"values": (ONE,), "refusal": True}, None),
        ({"open": "unspecified"}, None),
    ]:
        assert one_result(Allowed(float32, **fields)) == expected, fields


@pytest.mark.slow
def test_the_tensors_hold_just_the_cases_that_have_one_result(tmp_path):
    selection = ["--op", "cast", "--from", "float32", "--to", "int8", "--profile", "onnx@13"]
    run_cli("vectors", "--out", tmp_path / "json", *selection)
    [group] = json.loads((tmp_path / "json/onnx@13/cast.json").read_text())["groups"]
    single = [case for case in group["cases"] if len(case["allow"].get("bits", ())) == 1]
    assert export(tmp_path / "onnx", *selection).output.splitlines() == [
        f"{tmp_path / 'onnx'} has {len(single)} cases for 1 op.",
        f"Left out {len(group['cases']) - len(single)} cases with several allowed results.",
    ]
    [test] = (tmp_path / "onnx").glob("test_*")
    assert test.name == "test_onnx_13_cast_float32_to_int8_float_to_int_in_range"
    onnx.checker.check_model(test / "model.onnx", full_check=True)
    x, y = tensors(test / "test_data_set_0")
    assert {hex(bits) for bits in x.view(np.uint32)} == {hex(int(case["inputs"][0], 16)) for case in single}
    assert y.dtype == np.int8 and np.array_equal(y, np.trunc(x))
    assert json.loads((test / "data.json").read_text()) == {"rtol": 0, "atol": 0}
    assert re.findall(r"(\w+): 0\n", (test / "config.txt").read_text()) == [
        "per_sample_tolerance",
        "relative_per_sample_tolerance",
    ]


@pytest.mark.parametrize(
    ("profile", "op", "stem", "opset"),
    [
        (None, "relu", "onnx", 14),
        ("onnx@21", "relu", "onnx_21", 21),
        ("default", "logical_not", "default", 7),
    ],
)
def test_the_opset_is_the_one_asked_for_or_that_of_the_last_change(tmp_path, profile, op, stem, opset):
    dtypespec.vectors(tmp_path, format="onnx", ops=op, profile=profile, depth="core")
    models = [onnx.load(path) for path in tmp_path.glob(f"test_{stem}_{op}_*/model.onnx")]
    assert {model.opset_import[0].version for model in models} == {opset}


@pytest.mark.slow
def test_a_second_run_adds_tests_and_leaves_none_that_is_out_of_date(tmp_path):
    def run(folder, dtype, depth, profile="onnx"):
        dtypespec.vectors(folder, format="onnx", ops="clip", from_=dtype, depth=depth, profile=profile)

    other = write(
        tmp_path / "onnx_clip.yaml", "format: 1\nprofile: onnx_clip\nextends: default\nkind: runtime\n"
    )
    for folder, depths in ((tmp_path / "again", ["full", "core"]), (tmp_path / "once", ["core"])):
        run(folder, "int8", "core", other)
        run(folder, "uint8", "core")
        for depth in depths:
            run(folder, "int8", depth)
    assert contents(tmp_path / "again") == contents(tmp_path / "once")
    for start in ("onnx_clip_clip_int8", "onnx_clip_uint8", "onnx_clip_int8"):
        assert list((tmp_path / "again").glob(f"test_{start}_*/model.onnx"))


def test_a_tensor_is_not_compared_as_text(tmp_path):
    """In text, CR stands for LF. In a tensor, 13 is not 10."""
    dtypespec.vectors(tmp_path, format="onnx", ops="abs", from_="uint8", depth="core")
    before, path = contents(tmp_path), next(tmp_path.glob("*/*/output_0.pb"))
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r"))
    (model := path.parents[1] / "model.onnx").write_bytes(model.read_bytes().replace(b"\n", b"\r"))
    assert contents(tmp_path) != before
    dtypespec.vectors(tmp_path, format="onnx", ops="abs", from_="uint8", depth="core")
    assert contents(tmp_path) == before


def test_ops_and_dtypes_that_onnx_lacks_are_counted(tmp_path):
    ops = "{relu: {dtypes: {x: [float32, uint8]}}, cbrt: {}}"
    profile = (
        f"format: 1\nprofile: chip\nextends: default\nkind: runtime\nonly_listed_ops: true\nops: {ops}\n"
    )
    spec = copy_spec(tmp_path, ["relu", "cbrt"])
    write(spec / "profiles/chip.yaml", profile)
    printed = export(tmp_path / "out", "--spec", spec, "--profile", "chip", "--depth", "core").output
    assert re.search(r"Left out \d+ cases? with dtypes or attributes that ONNX's node lacks", printed)
    assert "Left out 1 op with no ONNX node: cbrt." in printed
    assert "Relu-14 does not take these dtypes" in (tmp_path / "out/chip_relu.txt").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--op relu,cbrt --profile default", "ONNX has no node for cbrt"),
        ("--op relu --from tf32 --profile default --depth core", "can hold none of these cases"),
        ("--op quantize_blocks", "come only as json"),
    ],
)
def test_a_request_that_the_format_cannot_meet_writes_nothing(tmp_path, options, message):
    result = export(tmp_path / "out", *options.split())
    assert result.exit_code == 2 and message in result.output
    assert not (tmp_path / "out").exists()


def test_no_manifest_is_written_that_could_not_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "MAX_BYTES", 1000)
    result = export(tmp_path / "out", "--op", "relu", "--depth", "core")
    assert result.exit_code == 2 and "use more folders" in result.output
    assert not (tmp_path / "out").exists()


def test_without_onnx_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    monkeypatch.delitem(sys.modules, "dtypespec.commands.vectors.onnx_tests", raising=False)
    result = export(tmp_path, "--op", "relu")
    assert result.exit_code == 2 and "pip install onnx" in result.output
