import json
import os
from pathlib import Path

import jsonschema
import pytest

from dtypespec import UsageError, generate, vectors
from support import ROOT, copy_spec, edit, run_cli, write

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
    whole, cut, real, done = contents(out), tmp_path / "cut", Path.write_bytes, []

    def write_half_then_stop(path, content):
        done.append(path)
        if len(done) > writes:
            real(path, content[: len(content) // 2])
            raise KeyboardInterrupt
        real(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", write_half_then_stop)
        generate(cut, spec=spec)
    assert contents(cut).items() <= whole.items()
    edit(spec / "ops/isnan.yaml", "x: nan, then: true", "x: nan, then: false")
    generate(cut, spec=spec)
    assert generate(cut, spec=spec, check=True) == []


def test_one_op_leaves_the_others_alone(spec, out):
    DAMAGE["stale"](spec, out)
    (out / "vectors/default/isnan.json").unlink()
    assert [drift.path for drift in generate(out, spec=spec, ops="relu")] == [RELU]
    assert [drift.state for drift in generate(out, spec=spec, check=True)] == ["missing"]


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
