import json
import os
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import jsonschema
import pytest

from dtypespec import UsageError, generate, vectors
from dtypespec.emit.writer import locked
from support import ROOT, copy_spec, edit, run_cli, run_python, write

RELU = "vectors/default/relu.json"


@pytest.fixture
def spec(tmp_path):
    folder = copy_spec(tmp_path, ["relu", "isnan"])
    write(folder / "dtypespec.yaml", "format: 1\ngenerate: {outputs: [vectors]}\n")
    return folder


@pytest.fixture
def out(spec, tmp_path):
    generate(tmp_path / "out", spec=spec)
    return tmp_path / "out"


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


DAMAGE = {
    "stale": lambda spec, out: edit(spec / "ops/relu.yaml", "x: nan, then: nan", "x: nan, then: 1"),
    "missing": lambda spec, out: (out / RELU).unlink(),
    "hand-edited": lambda spec, out: edit(out / RELU, "all.nan", "all.nun"),
    "orphaned": lambda spec, out: (spec / "ops/relu.yaml").unlink(),
}


@pytest.mark.parametrize("state", DAMAGE)
def test_check_names_the_file_and_its_command_repairs_it(spec, out, state):
    args = ["generate", "--spec", spec, "--out", out]
    assert run_cli(*args, "--check").exit_code == 0
    DAMAGE[state](spec, out)
    before = contents(out)
    result = run_cli(*args, "--check")
    assert result.exit_code == 1 and contents(out) == before
    assert result.output.splitlines()[0].split() == [state, str(out / RELU)]
    assert run_cli(*result.output.splitlines()[-1].split()[1:]).exit_code == 0
    assert run_cli(*args, "--check").exit_code == 0


def test_a_file_of_the_users_is_neither_overwritten_nor_deleted(spec, tmp_path):
    out = tmp_path / "mine"
    write(out / RELU, "mine")
    result = run_cli("generate", "--spec", spec, "--out", out)
    assert result.exit_code == 2 and RELU in result.output
    assert contents(out) == {RELU: b"mine"}
    (out / RELU).rename(out / "vectors/default/notes.txt")
    generate(out, spec=spec)
    assert (out / "vectors/default/notes.txt").read_text() == "mine"
    assert generate(out, spec=spec, check=True) == []


def test_an_orphan_that_the_user_changed_or_copied_is_reported_and_kept(spec, out):
    (out / "vectors/default/copy.json").write_bytes((out / RELU).read_bytes())
    edit(out / RELU, "all.nan", "all.nun")
    (spec / "ops/relu.yaml").unlink()
    generate(out, spec=spec)
    assert (out / RELU).exists()
    assert [drift.state for drift in generate(out, spec=spec, check=True)] == ["orphaned", "orphaned"]


@pytest.mark.parametrize("writes", range(4))
def test_an_interrupted_run_leaves_whole_files_and_the_next_one_finishes(
    spec, out, tmp_path, monkeypatch, writes
):
    whole, cut, real, done = contents(out), tmp_path / "cut", Path.replace, []

    def stop_before_renaming(path, target):
        done.append(path)
        if len(done) > writes:
            raise KeyboardInterrupt
        real(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", stop_before_renaming)
        generate(cut, spec=spec)
    assert all(whole[path] == text for path, text in contents(cut).items() if "manifest" not in path)
    write(cut / "vectors/default/.dtypespec-0123456789abcdef", "what a killed run leaves")
    edit(spec / "ops/isnan.yaml", "x: nan, then: true", "x: nan, then: false")
    generate(cut, spec=spec)
    assert generate(cut, spec=spec, check=True) == [] and contents(cut).keys() == whole.keys()


def test_one_op_leaves_the_others_alone(spec, out):
    DAMAGE["stale"](spec, out)
    (out / "vectors/default/isnan.json").unlink()
    assert [drift.path for drift in generate(out, spec=spec, ops="relu")] == [RELU]
    assert [drift.state for drift in generate(out, spec=spec, check=True)] == ["missing"]


def test_one_op_does_not_speak_for_the_others(spec, out):
    DAMAGE["stale"](spec, out)
    result = run_cli("generate", "--spec", spec, "--out", out, "--op", "isnan", "--check")
    assert result.exit_code == 0 and result.output.startswith("The files of isnan in")


@pytest.mark.parametrize("known", [True, False], ids=["today's manifest", "a manifest of 0.1.0"])
def test_an_edit_that_all_ops_share_widens_a_run_for_one(spec, out, known):
    if not known:
        edit(out / "dtypespec-manifest.json", r'"shared": "\w+", ', "")
        assert generate(out, spec=spec, check=True) == []
    entry = "float7_new: {kind: float, bits: 7, exponent: 3, bias: 3, nan: ieee}"
    edit(spec / "dtypes.yaml", "\ndtypes:\n", f"\ndtypes:\n  {entry}\n")
    assert RELU in [drift.path for drift in generate(out, spec=spec, ops="isnan", check=True)]
    generate(out, spec=spec, ops="isnan")
    assert generate(out, spec=spec, check=True) == []


@pytest.mark.slow
def test_one_op_brings_the_kernels_that_it_calls(tmp_path):
    spec = copy_spec(tmp_path, ["cast", "quantize", "divide", "add", "isnan", "relu"])
    write(spec / "dtypespec.yaml", "format: 1\ngenerate: {outputs: [python]}\n")
    generate(tmp_path / "out", spec=spec, ops="quantize")
    call = "k.quantize(np.float32([2.5, 900]), np.float32(0.5), np.int8(1)).tolist()"
    program = f"import numpy as np, dtypespec_kernels as k; print({call})"
    assert run_python(program, tmp_path / "out/python") == "[6, 127]"


@pytest.mark.skipif(os.name == "nt", reason="locks a folder")
def test_runs_on_one_folder_take_turns(spec, tmp_path):
    out = tmp_path / "new/out"
    with ThreadPoolExecutor() as pool:
        with locked(out):
            runs = [pool.submit(generate, out, spec=spec, ops=op) for op in ("relu", "isnan")]
            assert not wait(runs, timeout=0.5).done
            DAMAGE["stale"](spec, out)  # a run that waited reads the spec as it then is
        assert all(run.result() for run in runs)
    assert generate(out, spec=spec, check=True) == []


def test_a_run_that_fails_leaves_no_folder(spec, tmp_path):
    with pytest.raises(UsageError):
        generate(tmp_path / "new/out", spec=spec, ops="rleu")
    assert not (tmp_path / "new").exists()


@pytest.mark.slow
@pytest.mark.parametrize("format", ["json", "cpp"])
def test_a_second_run_of_vectors_adds_to_the_first(spec, tmp_path, format):
    def run(folder, *dtypes):
        for dtype in dtypes:
            count = vectors(tmp_path / folder, spec=spec, ops="relu", from_=dtype, format=format)["relu"]
        return count, {path: text for path, text in contents(tmp_path / folder).items() if "relu" in path}

    (wide, _), (narrow, _) = run("wide", "float32"), run("narrow", "float16")
    assert run("both", "float32", "float16", "float16")[0] == wide + narrow
    DAMAGE["stale"](spec, None)
    count, files = run("both", "float16")
    assert (count, files) == run("afresh", "float16", "float32")
    generate(tmp_path / "both", spec=spec)
    assert files.items() <= contents(tmp_path / "both").items()
    for path in files:
        (tmp_path / "both" / path).unlink()
    assert run("both", "float16")[0] == narrow


def test_a_manifest_cannot_lead_outside_its_folder(spec, out, tmp_path):
    outside = write(tmp_path / "outside.txt", "mine")
    edit(out / "dtypespec-manifest.json", RELU, "../outside.txt")
    assert run_cli("generate", "--spec", spec, "--out", out).exit_code == 2
    assert outside.read_text() == "mine"


def test_a_checkout_with_crlf_is_up_to_date_and_can_go_stale(spec, out):
    for name, content in contents(out).items():
        (out / name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert generate(out, spec=spec, check=True) == []
    DAMAGE["stale"](spec, out)
    assert [drift.state for drift in generate(out, spec=spec, check=True)] == ["stale"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "it is empty"),
        ("<<<<<<< HEAD", "line 1 column 1"),
        ('{"format": 2}', "upgrade dtypespec"),
        ('{"format": 1, "files": {}, "files": {}}', "duplicate key 'files'"),
        ('{"format": 1, "files": {"a": 1}}', r"at \$.files.a"),
        ("[" * 100_000, "nested too deeply"),
        (None, "limit of 64 MiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_manifest_is_refused_with_its_cause(spec, tmp_path, text, cause):
    manifest = write(tmp_path / "out/dtypespec-manifest.json", text or "")
    if text is None:
        os.truncate(manifest, 65 << 20)
    with pytest.raises(UsageError, match=cause):
        vectors(manifest.parent, spec=spec, ops="isnan", from_="float16")
    assert list(manifest.parent.iterdir()) == [manifest]


@pytest.mark.parametrize("keyword", ["depth", "format"])
def test_the_library_refuses_an_unknown_choice(spec, tmp_path, keyword):
    with pytest.raises(UsageError, match=f"unknown {keyword} 'c'"):
        vectors(tmp_path, spec=spec, ops="isnan", **{keyword: "c"})


def test_files_follow_their_schemas(out):
    for name, schema in ((RELU, "vectors"), ("dtypespec-manifest.json", "manifest")):
        schema_text = (ROOT / f"schema/{schema}.schema.json").read_text()
        jsonschema.validate(json.loads((out / name).read_text()), json.loads(schema_text))
    text = (out / RELU).read_text()
    ids = [case["id"] for group in json.loads(text)["groups"] for case in group["cases"]]
    assert (
        len(set(ids))
        == json.loads(text)["count"]
        == sum(line.startswith('{"id"') for line in text.splitlines())
    )
