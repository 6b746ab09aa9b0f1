"""Matrix products: as a tensor core adds them, against emulators, and correctly rounded, against NumPy."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import ml_dtypes  # noqa: F401  (it names the narrow dtypes)
import numpy as np

import dtypespec_kernels as k

from .races import Job, Race, data

LENGTH = 1024


def _matrices(dtype: str, rows: int, columns: int, special: bool = False) -> tuple[Any, Any]:
    x = data(dtype, 0, rows * LENGTH, special).reshape(rows, LENGTH)
    return x, data(dtype, 1, LENGTH * columns, special).reshape(LENGTH, columns)


def _tensor(array: Any) -> Any:
    import torch

    torch.set_num_threads(1)
    return torch.from_numpy(np.ascontiguousarray(array).view(np.uint8)).view(getattr(torch, array.dtype.name))


def _mmaemu(x: Any, y: Any) -> Job:
    import mmaemu

    return partial(
        mmaemu.accumulate, _tensor(x), _tensor(y.T), use_fast_accum=True, profile="hopper", splitk=1
    )


def _mmasim(x: Any, y: Any) -> Job:
    """It does one instruction, so a loop passes each result on as the next addend."""
    import torch
    from mmasim.nv_ptx.sim import WGMMA

    unit = WGMMA("Hopper", f"m{len(x)}n{y.shape[1]}k32.f32.e4m3.e4m3")
    pieces = list(zip(_tensor(x).split(32, 1), _tensor(y).split(32), strict=True))

    def product() -> Any:
        total = torch.zeros(len(x), y.shape[1])
        for a, b in pieces:
            total = unit(a, b, total)
        return total

    return product


def as_hopper(peer: str) -> Race:
    """The peer is `mmaemu` or `mmasim`. Raises unless both sides give the same bits."""
    x, y = _matrices("float8_e4m3fn", 64, 256)
    ours = partial(k.matmul, x, y, dtype="float32", accumulator="hopper")
    theirs = {"mmaemu": _mmaemu, "mmasim": _mmasim}[peer](x, y)
    np.testing.assert_array_equal(ours().view(np.uint32), np.asarray(theirs()).view(np.uint32))
    return Race("float8_e4m3fn matmul as hopper, 64 x 1024 x 256", peer, ours, theirs, 64 * LENGTH * 256)


def correctly_rounded() -> Race:
    x, y = _matrices("bfloat16", 512, 512)
    ours, theirs = (
        partial(k.matmul, x, y, dtype="float32"),
        partial(np.matmul, x.astype(float), y.astype(float)),
    )
    return Race(
        "bfloat16 matmul into float32, 512 x 1024 x 512", "NumPy's float64", ours, theirs, x.size * 512
    )


def of_float32() -> Iterator[Race]:
    """Correctly rounded, on inputs that take different ways."""

    def race(op: str, case: str, x: Any, y: Any) -> Race:
        size = x.size * (y.shape[-1] if op == "matmul" and x.ndim == y.ndim else 1)
        ours, theirs = (partial(getattr(each, op), x, y) for each in (k, np))
        return Race(f"float32 {op}, {case}", "NumPy", ours, theirs, max(size, y.size))

    for op, count in [("matmul", 512), ("vecdot", 4096)]:
        x, y = _matrices("float32", count, count)
        halves = np.rint(x[:, : LENGTH // 2]), np.rint(y[: LENGTH // 2])
        inputs = {
            "ordinary": (x, y),
            "half of them special": _matrices("float32", count, count, special=True),
            "small integers": (np.rint(x), np.rint(y)),
            "small integers that cancel": (np.hstack([halves[0]] * 2), np.vstack([halves[1], -halves[1]])),
        }
        for case, (first, second) in inputs.items():
            yield race(op, case, first, second if op == "matmul" else second.T.copy())
        yield race(op, "transposed", np.asfortranarray(x), np.asfortranarray(y) if op == "matmul" else y.T)
    yield race("matmul", "matrix by vector", x, x[0])
    yield race("matmul", "vector by matrix", x[0], y)
