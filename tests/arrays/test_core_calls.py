"""Short calls, threads and layouts, and how the core is found."""

import os
import subprocess
import sys

import numpy as np
import pytest

from arrays.kernel_support import bits_of, shipped_kernels
from arrays.program_support import needs_core
from support import run_cli

LARGE = 1 << 20


def warmed(call):
    """Calls it until its program has been made and remembered."""
    for _ in range(20):
        result = call()
    return result


@needs_core
def test_a_remembered_call_serves_only_its_like():
    k, x = shipped_kernels().Kernels(), np.float32([[1.5, -2.5], [300, np.nan]])
    assert warmed(lambda: k.cast(x, "int8")).tolist() == [[1, -2], [127, 0]]
    assert k._engine.known_calls
    assert k.cast(x.T, "int8").tolist() == [[1, 127], [-2, 0]]
    assert k.cast(x.astype(">f4"), "int8").tolist() == [[1, -2], [127, 0]]
    assert k.cast(x, "int8", rounding="up").tolist() == [[2, -2], [127, 0]]
    assert k.cast(np.int32([300]), "int8").tolist() == [44]
    assert k.cast(x[:0], "int8").shape == (0, 2)
    assert type(one := k.cast(np.float32(-7.9), "int8")) is np.ndarray and one.shape == () and one == -7
    with pytest.raises(TypeError, match="masked array"):
        k.cast(np.ma.array(x), "int8")
    warmed(lambda: k.add(x[0], x[0]))
    assert k.add(x[0], x[0, :, None]).tolist() == [[3, -1], [-1, -5]]
    assert k.add(x[0, 0], x[0]).tolist() == [3, -1]
    assert k.add(x[:1, :1], x[0, :1]).shape == (1, 1)


def test_a_remembered_call_still_raises():
    onnx = shipped_kernels().profile("onnx@21")
    assert warmed(lambda: onnx.cast(np.float32([1, 2]), "int8", strict=True)).tolist() == [1, 2]
    with pytest.raises(ValueError, match=r"element \[1\] \(x = 300.0\) is undefined"):
        onnx.cast(np.float32([1, 300]), "int8", strict=True)


@needs_core
@pytest.mark.parametrize("threads", ["1", "2"])
def test_the_first_element_with_no_result_is_named_on_any_thread(threads, monkeypatch):
    monkeypatch.setenv("DTYPESPEC_THREADS", threads)
    onnx, x = shipped_kernels().profile("onnx@21"), np.ones((2, LARGE // 2), np.float32)
    x[1, 7:] = 300
    with pytest.raises(ValueError, match=r"element \[1, 7\]"):
        onnx.cast(x, "int8", strict=True)
    x[0, 9] = 300
    for layout, first in ((x, "0, 9"), (x.T, "7, 1"), (np.asfortranarray(x), "0, 9")):
        with pytest.raises(ValueError, match=rf"element \[{first}\]"):
            onnx.cast(layout, "int8", strict=True)


@needs_core
def test_more_doubts_than_one_run_holds():
    """Half of an odd subnormal is a tie, which the rest of `x * sigmoid(x)` breaks upward."""
    x = (2 * np.arange(20_000, dtype=np.uint32) + 1).view(np.float32)
    assert np.array_equal(bits_of(shipped_kernels().silu(x)), np.arange(20_000) + 1)


def test_a_large_result_is_laid_out_like_its_transposed_inputs():
    k, x = shipped_kernels(), np.arange(1 << 15, dtype=np.float32).reshape(32, 16, 64).transpose(2, 0, 1)
    for other in (x, x[0, 0], np.float32(2)):
        total = k.add(x, other)
        assert np.array_equal(total, x + other) and total.strides == x.strides
    assert np.array_equal(mixed := k.add(x, x.copy()), 2 * x) and mixed.flags.c_contiguous


def test_a_bad_limit_on_threads_is_named(monkeypatch):
    from dtypespec.arrays.threads import limit

    monkeypatch.setenv("DTYPESPEC_THREADS", "0")
    with pytest.raises(ValueError, match="DTYPESPEC_THREADS must be a whole number from 1 up, not '0'"):
        limit()


@needs_core
def test_the_version_says_what_is_in_use():
    assert "kernels: compiled core, " in run_cli("--version").output
    for setting, words in (("off", "kernels: NumPy alone"), ("sse", "DTYPESPEC_CORE must be one of")):
        command = [sys.executable, "-m", "dtypespec", "--version"]
        done = subprocess.run(
            command, env=os.environ | {"DTYPESPEC_CORE": setting}, capture_output=True, text=True
        )
        assert words in done.stdout + done.stderr and "Traceback" not in done.stderr
