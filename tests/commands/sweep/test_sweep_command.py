"""`sweep` from end to end, on real processes."""

import json
import shlex
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import dtypespec
from dtypespec.commands.sweep.resume import State
from dtypespec.spec.schema import validator
from support import copy_spec, edit, require_module, run_cli, write

# It is right but for -0, which it leaves negative.
ABS = """
    import os, signal, time
    from pathlib import Path
    import numpy as np

    here = Path(__file__).parent

    def abs(x):
        bits = x.view(f"u{x.itemsize}")
        sign = 1 << 8 * x.itemsize - 1
        %s
        return np.where(bits == sign, bits, bits & sign - 1).view(x.dtype)
"""
# It misses the NaNs whose payloads lie in the low 16 bits, and logs each shard that it starts.
ISNAN = """
    import os, time
    from pathlib import Path
    import numpy as np

    here = Path(__file__).parent

    def isnan(x):
        bits = x.view(np.uint32)
        if bits[0] % 2**24 == 0:
            with (here / "shards").open("a") as log:
                print(bits[0] >> 24, file=log)
            while bits[0] >> 24 > 127 and (here / "hold").exists():
                (here / f"held-{os.environ.get('WORKER')}").touch()
                time.sleep(0.05)
        return bits & 0x7FFF0000 > 0x7F800000
"""
ISNAN_REQUEST = {
    "ops": "isnan",
    "from_": "float32",
    "part": (16, 16),
    "forms": ["body"],
}  # 16 shards, two of which hold the NaNs
ISNAN_OPTIONS = [
    "--op",
    "isnan",
    "--from",
    "float32",
    "--part",
    "16/16",
    "--timeout",
    "100",
    "--json",
    "--form",
    "body",
]


def assert_isnan_report(data):
    assert (data["passed"], data["failed"], data["unjudged"]) == (2**28 - 2 * 65535, 2 * 65535, 0)
    (finding,) = data["signatures"][0]["findings"]
    assert finding["ranges"] == [
        {"first": ["0x7f800001"], "last": ["0x7f80ffff"]},
        {"first": ["0xff800001"], "last": ["0xff80ffff"]},
    ]


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A sweep with one finding: its folder, its command and what that printed."""
    folder = tmp_path_factory.mktemp("finished")
    target, spec = write(folder / "k.py", ABS % "pass"), copy_spec(folder, ["cast", "abs"])
    command = [
        "sweep",
        target,
        "--spec",
        spec,
        "--op",
        "abs",
        "--from",
        "float16",
        "--resume",
        folder / "state.json",
    ]
    return folder, command, run_cli(*command, "--json")


def test_a_finding_and_the_files_that_hold_it(finished):
    folder, _, result = finished
    data = json.loads(result.stdout)
    assert (result.exit_code, data["passed"], data["failed"]) == (1, 65535, 1)
    (finding,) = data["signatures"][0]["findings"]
    assert (finding["inputs"], finding["expected"], finding["got"]) == (
        ["0x8000"],
        "0 (0x0000)",
        "-0 (0x8000)",
    )
    validator("sweep-report").validate(data)
    validator("sweep-resume").validate(json.loads((folder / "state.json").read_text()))


@pytest.mark.slow
def test_a_resume_file_serves_only_its_own_sweep(finished):
    folder, command, _ = finished
    state = folder / "state.json"

    def assert_refused(words, *options):
        before, result = state.read_bytes(), run_cli(*command, *options)
        assert (result.exit_code, state.read_bytes()) == (2, before)
        assert words in result.stderr

    assert "65,535 passed, 1 failed" in run_cli(*command).stdout
    assert_refused("differs in: selection, tolerance.", "--range", "0:1", "--tolerance", "1")
    edit(state, '"passed": 65535', '"passed": 65536')
    assert_refused("do not add up")
    edit(folder / "spec/common.yaml", "ulps: 4", "ulps: 5")
    edit(folder / "k.py", "pass", "x = x.copy()")
    assert_refused("differs in: version, spec.")


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "is not a resume file"), ("[]", "is not a resume file"), ('{"format": 2}', "has format 2")],
)
def test_another_file_is_no_resume_file(tmp_path, text, words):
    with pytest.raises(dtypespec.UsageError, match=words):
        State.read(write(tmp_path / "state.json", text))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--part 3/2", "no part 3 of 2"),
        ("--part half", "write K/N"),
        ("--workers 0", "at least 1 worker"),
        ("--workers 2 --scheduler tcp://127.0.0.1:1", "either --workers or --scheduler"),
        ("--resume no/such/folder.json", "there is no folder"),
        pytest.param("--op add --from float32", "two of up to 16", marks=pytest.mark.slow),
        pytest.param("--op erf --from float16 --profile default", "judged no input", marks=pytest.mark.slow),
    ],
)
def test_requests_that_cannot_run(options, words):
    result = run_cli("sweep", "numpy", *options.split())
    assert result.exit_code == 2
    assert words in result.stderr


@pytest.mark.slow
def test_a_target_that_dies_or_hangs(tmp_path):
    trouble = (
        "(bits == 5).any() and os.kill(os.getpid(), signal.SIGSEGV); (bits == 200).any() and time.sleep(600)"
    )
    report = dtypespec.sweep(
        write(tmp_path / "k.py", ABS % trouble), ops="abs", from_="float8_e5m2", timeout=1
    )
    findings = report.to_json()["signatures"][0]["findings"]
    assert [(f["kind"], f["inputs"]) for f in findings] == [
        ("crash", ["0x05"]),
        ("mismatch", ["0x80"]),
        ("hang", ["0xc8"]),
    ]
    assert report.counts["passed"] == 253
    assert "SIGSEGV" in str(report)


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_an_interrupted_sweep_goes_on(tmp_path, how):
    target, state, hold = (
        write(tmp_path / "k.py", ISNAN),
        tmp_path / "state.json",
        write(tmp_path / "hold", ""),
    )
    # One shard is slow, so that a save falls due before the sweep is held.
    edit(target, r"( +)while bits", r"\1time.sleep(2.1 * (bits[0] >> 24 == 127))\n\1while bits")
    command = [
        sys.executable,
        "-m",
        "dtypespec",
        "sweep",
        target,
        *ISNAN_OPTIONS,
        "--resume",
        state,
        "--workers",
        "1",
    ]

    def saved():
        return [each["shards"] for each in json.loads(state.read_text())["signatures"].values()]

    with subprocess.Popen(command) as first:
        try:
            wait_until(lambda: (tmp_path / "held-None").exists() and state.exists() and saved() == [8])
        finally:
            first.send_signal(how)
            hold.unlink()
    assert first.returncode == (2 if how == signal.SIGINT else -how)
    (tmp_path / "shards").unlink()
    seen = []
    report = dtypespec.sweep(
        target, **ISNAN_REQUEST, resume=state, workers=2, progress=lambda *step: seen.append(step[1:])
    )
    assert_isnan_report(report.to_json())
    assert sorted(map(int, (tmp_path / "shards").read_text().split())) == list(range(143, 256, 16))
    assert seen == [(shards << 24, 2**28) for shards in range(8, 17)]


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker(tmp_path, monkeypatch):
    require_module("distributed")
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    target, hold, contact = (
        write(tmp_path / "k.py", ISNAN),
        write(tmp_path / "hold", ""),
        tmp_path / "scheduler.json",
    )
    with ExitStack() as stack:

        def start(module, *arguments, **options):
            process = stack.enter_context(
                subprocess.Popen([sys.executable, "-m", module, *arguments], **options)
            )
            stack.callback(process.kill)
            return process

        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        start("distributed.cli.dask_scheduler", *local, "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address, workers = json.loads(contact.read_text())["address"], {}
        for name in "ab":
            monkeypatch.setenv("WORKER", name)
            options = ["--no-nanny", "--nthreads", "1", "--local-directory", tmp_path / name]
            workers[name] = start("distributed.cli.dask_worker", address, *local, *options)
        # The target's path is relative, and the workers stand elsewhere.
        sweep = start(
            "dtypespec",
            "sweep",
            target.name,
            *ISNAN_OPTIONS,
            "--scheduler",
            address,
            stdout=subprocess.PIPE,
            cwd=tmp_path,
        )
        wait_until(lambda: sweep.poll() is not None or any(tmp_path.glob("held-*")))
        workers[next(tmp_path.glob("held-*")).name[-1]].kill()
        hold.unlink()
        output = sweep.communicate(timeout=180)[0]
    assert sweep.returncode == 1
    assert_isnan_report(json.loads(output))
    started = (tmp_path / "shards").read_text().split()
    assert len(started) > len(set(started)) == 16  # the shard of the lost worker ran twice


@pytest.mark.slow
def test_a_runner(tmp_path):
    echo = """
        import sys
        print("dtypespec-runner 1 name=echo version=1", flush=True)
        for line in sys.stdin:
            dtype, _, *values = line.split("|")[1].split()
            print(line.split()[0], "ok", dtype, *values, flush=True)
    """
    runner = shlex.join([sys.executable, str(write(tmp_path / "echo.py", echo))])
    result = run_cli("sweep", "--runner", runner, "--op", "abs", "--from", "int16")
    assert result.exit_code == 1
    assert "-32767 (0x8001)" in result.stdout
    assert "32,769 passed, 32,767 failed" in result.stdout


@pytest.mark.runtime
@pytest.mark.parametrize("target", ["torch", "onnxruntime"])
def test_a_real_system_around_the_smallest_normal_float16(target):
    require_module(target)
    report = dtypespec.sweep(target, ops="cast", from_="float32", to="float16", part=(57, 256))
    assert (report.ok, report.counts["passed"]) == (True, 2**24)
