"""`check` from end to end, on the example runners and on one that misbehaves."""

import json
import os
import select
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT, require_module, require_program, run_cli

RUNNERS = ROOT / "examples/runners"


def check(*arguments, status):
    result = run_cli("check", *arguments, "--json")
    assert result.exit_code == status, result.output[-4000:]
    return json.loads(result.stdout)


def check_faulty(fault, status=1):
    """The runner echoes its input, which is right for this cast."""
    command = shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("faulty_runner.py")), fault])
    cast = ("--op", "cast", "--from", "float32", "--to", "float32", "--attr", "saturate=false")
    return check("--runner", command, *cast, "--form", "alone", "--timeout", "1", status=status)


@pytest.fixture(scope="module")
def rten():
    manifest = RUNNERS / "rten/Cargo.toml"
    command = [require_program("cargo"), "build", "--release", "--message-format=json"]
    messages = subprocess.check_output([*command, "--manifest-path", manifest], text=True).splitlines()
    [program] = filter(None, (json.loads(message).get("executable") for message in messages))
    return shlex.quote(program)


@pytest.mark.slow
def test_a_runner_that_behaves_passes():
    assert check_faulty("none", status=0)["passed"] > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("crash", "crash"),
        ("rubbish", "crash"),
        ("hang", "hang"),
        ("short", "malformed"),
        ("dtype", "malformed"),
    ],
)
def test_a_fault_is_narrowed_to_its_input_and_the_run_goes_on(fault, kind):
    report = check_faulty(fault)
    assert [(each["kind"], each["inputs"]) for each in report["findings"]] == [(kind, ["0x7fc00000"])]
    assert report["passed"] > 10


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_hung_runner_does_not_outlive_the_checker(stop, tmp_path):
    """The runner holds a pipe open, which ends when its last process does."""
    os.mkfifo(pipe := tmp_path / "alive")
    script = 'echo dtypespec-runner 1; read line; exec 3>"$0"; sleep 60; true'
    command = ["check", "--runner", shlex.join(["sh", "-c", script, str(pipe)]), "--op", "relu"]
    with subprocess.Popen([sys.executable, "-m", "dtypespec", *command]) as checker, pipe.open() as alive:
        checker.send_signal(stop)
        assert select.select([alive], [], [], 30)[0]


@pytest.mark.slow
def test_the_cpp_runner_adds_correctly_and_std_max_is_caught(tmp_path):
    flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-o", tmp_path / "runner"]
    subprocess.run([require_program("g++"), *flags, RUNNERS / "cpp/runner.cpp"], check=True)
    command = shlex.quote(str(tmp_path / "runner"))
    report = check("--runner", command, "--op", "add,maximum", "--from", "float32", status=1)
    assert report["ops"]["add"]["passed"] > 0
    found = {(each["op"], each["row"]) for each in report["findings"]}
    assert found == {("maximum", "all.nan"), ("maximum", "all.mixed_zeros")}


@pytest.mark.runtime
def test_rten_breaks_onnx_in_a_cast_to_bool(rten):
    cast = ("--op", "cast", "--from", "float32", "--to", "bool")
    report = check("--runner", rten, "--profile", "onnx", *cast, status=1)
    assert {(each["row"], each["got"]) for each in report["findings"]} == {
        ("to_bool.nan", "0x00"),
        ("to_bool.other", "0x00"),
    }


@pytest.mark.runtime
def test_rten_meets_its_profile(rten):
    short = "--form", "alone,tail", "--sample", "8"  # benchmarks/results.py runs every form
    report = check("--runner", rten, *short, "--deviations", ROOT / "spec/deviations/rten.yaml", status=0)
    assert (report["profile"], report["unsupported"]) == ("rten", 0)


@pytest.mark.runtime
def test_wasmtime_meets_the_whole_wasm_profile():
    require_module("wasmtime")
    report = check("wasmtime", status=0)
    assert (report["profile"], report["unsupported"]) == ("wasm", 0)
