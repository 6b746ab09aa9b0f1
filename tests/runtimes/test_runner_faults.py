"""The runner adapter against real child processes that misbehave."""

import shlex
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from dtypespec.errors import UsageError
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes import runner_protocol
from dtypespec.runtimes.base import Crashed, Job, Malformed, Refused, Rejected, Step, Unsupported
from dtypespec.runtimes.runner import RunnerAdapter

FLOAT32 = DType("float32", "float", 32, True, 8, 127, "ieee", True)
ONE, NAN = 0x3F800000, 0x7FC00000


def command(fault):
    return shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("faulty_runner.py")), fault])


def runner(fault, **options):
    return closing(RunnerAdapter(command(fault), **options))


def job(*calls):
    return Job((Step("relu", (0,), FLOAT32),), (FLOAT32,), (np.array(calls, np.uint32),))


def test_a_request_is_one_line_of_words():
    step = Step("clip", (0, 1, 2), FLOAT32, {"saturate": True, "alpha": 0.5})
    arrays = (np.array([[ONE, NAN]], np.uint32), np.array([0], np.uint32), np.zeros((1, 2, 0), np.uint32))
    assert runner_protocol.request(7, Job((step,), (FLOAT32,) * 3, arrays, version=21), 0) == (
        "7 clip float32 alpha=0.5 saturate=true profile.version=21"
        " | float32 2 3f800000 7fc00000 | float32 scalar 0 | float32 2x0"
    )


@pytest.mark.parametrize("fault", ["none", "windows", "chatter"])
def test_values_come_back_whole(fault):
    values = [ONE, NAN] * 20_000  # more than a pipe holds
    with runner(fault) as adapter:
        assert (adapter.name, adapter.version(), adapter.forms) == ("echo", "2.0", {"array", "scalar"})
        output = adapter.run(job(values, values[::-1]))
    assert (output.dtype, output.bits.dtype) == ("float32", np.uint32)
    assert output.bits.tolist() == [values, values[::-1]]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("crash", "killed by SIGKILL"),
        ("exit", r"exited with status 1: \?\[31mno NaN here"),
        ("hang", "no whole line in 0.5 s"),
        ("flood", "wrote more than"),
        ("rubbish", "replied 'Loading model...'"),
        ("binary", "a reply starts with"),
        ("decimal", "'1.5' for a value"),
        ("wide", "too wide for float32"),
    ],
)
def test_a_broken_runner_is_a_crash_and_is_started_again(fault, message):
    with runner(fault, timeout=0.5 if fault == "hang" else 10) as adapter:
        with pytest.raises(Crashed, match=message):
            adapter.run(job([NAN]))
        assert adapter.run(job([ONE])).bits.tolist() == [[ONE]]


def test_a_runner_that_never_reads_cannot_block_the_request():
    with runner("deaf", timeout=0.2) as adapter, pytest.raises(Crashed, match="no whole line"):
        adapter.run(job([ONE] * 100_000))


def test_a_second_reply_is_not_taken_for_the_next_result():
    with runner("twice") as adapter, pytest.raises(Crashed, match="a reply starts with '2'"):
        adapter.run(job([NAN], [ONE]))


def test_a_wrong_length_or_dtype_reaches_the_checker():
    with runner("short") as adapter:
        assert adapter.run(job([ONE, NAN])).bits.shape == (1, 1)
        with pytest.raises(Malformed, match="1 of float32 and 2 of float32"):
            adapter.run(job([ONE, NAN], [ONE, ONE]))
    with runner("dtype") as adapter:
        assert adapter.run(job([NAN])).dtype == "float64"


@pytest.mark.parametrize("kind", [Refused, Rejected, Unsupported])
def test_declining(kind):
    with runner(kind.__name__.lower()) as adapter:
        assert type(adapter.run_many([job([NAN])])[0]) is kind


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the command is empty"),
        ("'open", "No closing quotation"),
        ("./no-such-runner", "No such file"),
        ("true", "exited with status 0"),
        ("echo hello", "began with 'hello'"),
        (r"printf 'd\0t\0\n'", "as UTF-16 has"),
        ("echo dtypespec-runner 2", "speaks protocol 2"),
        ("echo dtypespec-runner 1 forms=tiled", "choose from array, scalar"),
        ("echo dtypespec-runner 1 name=../x", "gave a name"),
    ],
)
def test_a_runner_that_cannot_start_is_a_usage_error(text, message):
    with pytest.raises(UsageError, match=message):
        RunnerAdapter(text)
