"""Holds each fast way of some casts against the rows, on all 2^32 inputs."""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np

from .page import MISSED, head, row

_OUTS = ("float8_e4m3fn", "bfloat16", "int32")
_LEVELS = ("baseline", "avx2", "avx512")
_STEP = 1 << 20


def _differences(out: str, starts: range) -> list[int]:
    """For the core's way on a large call and on a short one, each at all levels, and for NumPy's way."""
    from dtypespec.arrays.core import CORE
    from dtypespec.arrays.engine import Engine
    from dtypespec.arrays.kernel import elementwise
    from dtypespec.spec import load_spec

    # The generated kernels have a copy of the engine, which has yet to look for the core.
    os.environ["DTYPESPEC_CORE"] = "off"
    import dtypespec_kernels as k

    engine, rows, counts = (
        Engine(load_spec(ops=["cast"], profiles=[]), "default"),
        k.Kernels(shortcuts=False),
        [0] * 3,
    )
    for start in starts:
        x = (np.arange(_STEP, dtype=np.uint32) + start).view(np.float32)
        wanted = rows.cast(x, out)
        found = [(2, k.cast(x, out))]
        for level in _LEVELS:
            CORE.limit_level(level)
            call = partial(
                elementwise, engine, "cast", given=(None, None), out=None, in_dtype=None, strict=False
            )
            found.append((0, call((x,), dtype=out)))
            found.append((1, np.concatenate([call((part,), dtype=out) for part in x.reshape(64, -1)])))
        bits = f"u{wanted.itemsize}"
        for way, result in found:
            counts[way] += int(np.count_nonzero(result.view(bits) != wanted.view(bits)))
    del os.environ["DTYPESPEC_CORE"]
    return counts


def table() -> Iterator[str]:
    yield head("From float32 to", "Inputs", "Core, large calls", "Core, short calls", "NumPy alone")
    cores = len(os.sched_getaffinity(0))
    shares = [range(at * _STEP, 1 << 32, cores * _STEP) for at in range(cores)]
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        for out in _OUTS:
            counts = np.sum(list(pool.map(partial(_differences, out), shares)), axis=0)
            tried = sum(map(len, shares)) * _STEP
            yield row(
                out, f"{tried:,}", *(f"{count:,} differ" + f" {MISSED}" * bool(count) for count in counts)
            )
