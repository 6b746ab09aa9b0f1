"""Kernels that are right on most calls, and wrong by length, position, neighbour, layout or state.

They go through `check` itself. Each is a Python file, and its twin is that file with `WRONG = False`.
"""

import textwrap
from pathlib import Path
from typing import NamedTuple

from dtypespec import check
from dtypespec.commands.check.findings import Report


class LoopFault(NamedTuple):
    name: str
    source: str
    op: str = "relu"
    dtype: str = "float32"
    to: str | None = None

    @property
    def timeout(self) -> float:
        return 1 if "hang" in self.name else 10

    def write(self, folder: Path, wrong: bool = True) -> Path:
        path = folder / "kernels.py"
        path.write_text(f"import time\nimport numpy as np\nWRONG = {wrong}\n{textwrap.dedent(self.source)}")
        return path

    def report(self, folder: Path, wrong: bool = True) -> Report:
        path = self.write(folder, wrong)
        return check(path, ops=self.op, from_=self.dtype, to=self.to, timeout=self.timeout)


def _relu(name: str, fault: str) -> LoopFault:
    """`fault` may change `y`, which is the right result for the `n` elements of `x`, flattened."""
    source = f"""
calls, kept = 0, {{}}
def relu(given):
    global calls
    x, calls = given.reshape(-1), calls + 1
    y, n = np.where(x <= 0, x.dtype.type(0), x), x.size
    if WRONG:
{textwrap.indent(fault, " " * 8)}
    return y.reshape(given.shape)
"""
    return LoopFault(name, source)


_ARGMIN = """
def argmin(x, axis=-1, select_last_index=False):
    if select_last_index:
        raise NotImplementedError
    index = np.argmin(x, axis)
    return index.astype(np.{}).astype(np.int64) if WRONG else index
"""

LOOP_FAULTS = (
    _relu("the 8- and 4-wide steps", "y[n & ~15 : (n & ~15) + (n & 12)] = 42"),
    _relu("the body, when there is a tail", "y[: (n & ~15) * (n % 16 > 0)] = 42"),
    _relu("one remainder of a loop of 64", "y[-1:] = 42 if n > 64 and n % 64 == 45 else y[-1:]"),
    _relu("past 256 elements", "y[256:] = 42"),
    _relu("a 16-bit index", "y = y[np.arange(n).astype(np.uint16)]"),
    _relu("the remainder of a split among threads", "y[n // 4 * 4 if n > 1 << 20 else n :] = 42"),
    _relu("NaN in the 8-wide step", "step = y[n & ~15 :][: n & 8]\nstep[step != step] = 0"),
    _relu("a hang on NaN beside a negative", "time.sleep(60 * (np.isnan(x).any() and (x < 0).any()))"),
    _relu("a fast path for arrays with no NaN", "y = y if np.isnan(x).any() or n < 16 else x * (x > 0)"),
    _relu("a refusal of NaN, and 1 elsewhere", "if np.isnan(x).any(): raise NotImplementedError\ny[:] = 1"),
    _relu("answers at two lengths only", "if n not in (1, 256): raise NotImplementedError"),
    _relu("a write to the input", "given[...] = y.reshape(given.shape)"),
    _relu("the elements before an aligned address", "y[: -given.ctypes.data % 64 // 4 * (n > 9)] = 42"),
    _relu("a negative stride", "y = y[::-1] if given.strides[-1] < 0 else y"),
    _relu("a matrix read in memory order", "y = y.reshape(given.shape).T.ravel() if given.ndim > 1 else y"),
    _relu("rows taken to be packed", "y = y * (given.ndim < 2 or given.strides[0] <= given[0].nbytes)"),
    _relu("a result kept by shape", "y = kept.setdefault(n, y) if n > 4000 else y"),
    _relu("a read of no elements", "x[0]"),
    LoopFault(
        "an input read after `out` is written",
        """
        def subtract(x, y, out=None):
            if out is None or not WRONG:
                return np.subtract(x, y, out=out)
            out[...] = x
            return np.subtract(out, y, out=out)
        """,
        "subtract",
        "float32",
    ),
    LoopFault(
        "a wrong default for an attribute",
        """
        def cast(x, dtype, saturate=WRONG, rounding="nearest_even"):
            if rounding != "nearest_even":
                raise NotImplementedError
            return (np.clip(x, -65504, 65504) if saturate else x).astype(dtype)
        """,
        "cast",
        to="float16",
    ),
    LoopFault(
        "tiling for broadcasting",
        """
        def subtract(x, y):
            shape = np.broadcast_shapes(x.shape, y.shape)
            return np.resize(x, shape) - np.resize(y, shape) if WRONG else x - y
        """,
        "subtract",
    ),
    LoopFault(
        "an `out` taken to be contiguous",
        """
        def negative(x, out=None):
            if out is None or not WRONG:
                return np.negative(x, out=out)
            out.ravel()[...] = -x.ravel()
            return out
        """,
        "negative",
    ),
    LoopFault(
        "the first long row for every row",
        """
        def argmin(x, axis=-1, select_last_index=False):
            if select_last_index:
                raise NotImplementedError
            return np.argmin(x[:1].repeat(len(x), 0) if WRONG and x.shape[1] > 4096 else x, axis)
        """,
        "argmin",
    ),
    LoopFault("an index through float16", _ARGMIN.format("float16"), "argmin", "float16"),
    LoopFault("an index through float32", _ARGMIN.format("float32"), "argmin"),
    LoopFault(
        "2 ULPs on 2% of two binades",
        """
        def exp(x):
            y = np.exp(x.astype(np.float64)).astype(np.float32)
            is_off = WRONG & (x >= 8) & (x < 32) & (x.view(np.uint32) % 53 == 17)
            return (y.view(np.uint32) + np.uint32(2) * is_off).view(np.float32)
        """,
        "exp",
    ),
)
