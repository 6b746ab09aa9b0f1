"""An edit to the YAML alone reaches every output."""

import json
import os
import signal
import subprocess
import sys

import pytest

from dtypespec import generate
from support import copy_spec, edit, run_python, write

SIX_OPS = ["cast", "isnan", "isinf", "relu", "maximum", "add"]


def texts(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}


def test_a_changed_row_changes_kernel_vectors_header_and_docs(tmp_path):
    spec, out = copy_spec(tmp_path, ["cast"]), tmp_path / "generated"
    call = "import numpy, dtypespec_kernels as k; print(k.cast(numpy.float32('nan'), 'bool'))"
    generate(out, spec=spec)
    before = texts(out)
    assert run_python(call, out / "python") == "True"

    edit(spec / "ops/cast.yaml", "x: nan, then: true", "x: nan, then: false")
    generate(out, spec=spec)
    after = texts(out)
    assert run_python(call, out / "python") == "False"
    groups = json.loads(after["vectors/default/cast.json"])["groups"]
    nans = [case["allow"] for group in groups for case in group["cases"] if case["row"] == "to_bool.nan"]
    assert nans and all(allow == {"bits": ["0x00"]} for allow in nans)

    assert before.keys() == after.keys()
    changed = {path for path in after if after[path] != before[path]} - {"dtypespec-manifest.json"}
    assert {path.split("/")[0] for path in changed} == {"python", "vectors", "cpp", "docs"}
    for path in changed:
        pairs = zip(before[path].splitlines(), after[path].splitlines(), strict=True)
        # The table of special values has NaN as a column, in the line for the profile.
        assert all("nan" in new.lower() or "| [default]" in new for old, new in pairs if old != new), path


@pytest.mark.slow
def test_a_new_dtype_reaches_every_op(tmp_path):
    spec, out = copy_spec(tmp_path, SIX_OPS), tmp_path / "generated"
    entry = "float7_new: {kind: float, bits: 7, exponent: 3, bias: 3, nan: ieee}"
    edit(spec / "dtypes.yaml", "\ndtypes:\n", f"\ndtypes:\n  {entry}\n")
    generate(out, spec=spec)
    files = texts(out)
    for op in SIX_OPS:
        assert ["float7_new"] in [
            g["from"][:1] for g in json.loads(files[f"vectors/default/{op}.json"])["groups"]
        ]
        assert op in files["docs/dtypes/float7_new.md"]
    # 0x18 is 1, 0x20 is 2, 0x38 is infinity, 0x3c is NaN, and 0x40 is the sign.
    program = """
        import numpy as np, dtypespec_kernels as k
        x, new = np.uint8([0x18, 0x78, 0x3C]), {"in_dtype": "float7_new"}
        print(k.cast(np.float32([1, -100]), "float7_new").tolist(), k.isnan(x, **new).tolist())
        print(k.isinf(x, **new).tolist(), k.relu(x[:2], **new).tolist())
        print(k.maximum(x[:2], x[1::-1], **new).tolist(), k.add(x[:2], x[:2], **new).tolist())
    """
    assert run_python(program, out / "python").splitlines() == [
        "[24, 120] [False, False, True]",
        "[False, True, False] [24, 0]",
        "[24, 24] [32, 120]",
    ]


@pytest.mark.slow
def test_the_bytes_depend_on_neither_folder_nor_hash_seed_nor_locale(tmp_path):
    outputs = []
    for seed, locale in (("1", "C"), ("2", "C.UTF-8")):
        folder = tmp_path / f"run {seed}"
        copy_spec(folder, ["relu", "isinf", "maximum"])
        environment = {**os.environ, "PYTHONHASHSEED": seed, "LC_ALL": locale, "PYTHONCOERCECLOCALE": "0"}
        subprocess.run(
            [sys.executable, "-m", "dtypespec", "generate"], cwd=folder, env=environment, check=True
        )
        outputs.append(texts(folder / "generated"))
    assert outputs[0] == outputs[1]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_watch_regenerates_on_save_and_survives_an_invalid_edit(tmp_path):
    spec = copy_spec(tmp_path, ["isnan"])
    write(spec / "dtypespec.yaml", "format: 1\ngenerate: {outputs: [vectors]}\n")
    vectors = tmp_path / "generated/vectors/default/isnan.json"
    command = [sys.executable, "-m", "dtypespec", "generate", "--watch"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as watcher:

        def until_idle():
            return "".join(
                iter(lambda: "" if "Watching" in (line := watcher.stdout.readline()) else line, "")
            )

        try:
            until_idle()
            first = vectors.read_text()
            edit(spec / "ops/isnan.yaml", "then: true", "then: ture")
            assert "did you mean 'true'" in until_idle() and vectors.read_text() == first
            edit(spec / "ops/isnan.yaml", "then: ture", "then: false")
            assert "isnan.json" in until_idle() and vectors.read_text() != first
        finally:
            watcher.send_signal(signal.SIGINT)
    assert watcher.returncode == 0
