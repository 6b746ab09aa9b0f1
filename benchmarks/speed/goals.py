"""The core's goals, its use of threads, and what bounds a table's speed."""

import os
import time
from collections.abc import Iterator
from functools import partial

import numpy as np

import dtypespec_kernels as k

from . import blocks, products
from .page import at_least, figure, head, row
from .races import SIZE, Race, cast, data, least, op

_PASSES = 3  # a shared host has slow spells that outlast one race


def _goals() -> Iterator[tuple[Race, float]]:
    import torch
    from scipy.special import erf

    torch.set_num_threads(1)
    x = data("float32")
    tensor, rows = torch.from_numpy(x), x.reshape(-1, 1024)
    for race, theirs, goal in (
        (cast("float32", "float8_e4m3fn"), partial(tensor.to, torch.float8_e4m3fn), 1.3),
        (cast("float32", "bfloat16"), tensor.bfloat16, 0.8),
        (op("exp", "bfloat16"), tensor.bfloat16().exp, 2),
    ):
        yield race._replace(peer="torch", theirs=theirs), goal
    yield op("add", "float8_e4m3fn"), 16
    yield cast("float32", "int32", special=True)._replace(case="float32 to int32, half of them special"), 0.6
    yield Race("float32 gelu", "SciPy's float64 erf", partial(k.gelu, x), partial(erf, x.astype(float))), 0.5
    yield Race("float32 reduce_max", "NumPy", partial(k.reduce_max, rows, 1), partial(rows.max, 1)), 0.5
    yield cast("float32", "float8_e4m3fn", size=1)._replace(case="a cast of one element"), 0.125
    yield products.as_hopper("mmaemu"), 4
    yield products.as_hopper("mmasim"), 100
    yield products.correctly_rounded(), 0.25
    yield from blocks.goals()


def table() -> Iterator[str]:
    yield head("Case", "Ours, ns", "Peer", "Its ns", "Speed ratio", "Goal")
    goals = list(_goals())
    earlier = [[race.run() for race, _ in goals] for _ in range(_PASSES - 1)]
    for (race, goal), *times in zip(goals, *earlier, strict=True):
        ours, theirs = map(min, race.run(), *times)
        yield row(
            race.case, figure(ours), race.peer, figure(theirs), at_least(theirs / ours, goal), f"{goal:g}"
        )


def look_up() -> Iterator[str]:
    """The parts of the time of bfloat16 `exp`."""
    x, piece = data("bfloat16"), 1 << 16
    out = np.empty(piece, x.dtype)
    k.exp(x)
    engine = k._default._engine
    plan = engine.plan(engine.op("exp"), (engine.spec.dtypes["bfloat16"],), None, (), False)
    bits, result = x[:piece].view(np.uint16), out.view(np.uint16)
    program = engine.router.path(plan, [bits], SIZE).program
    parts = {
        "the whole call": partial(k.exp, x),
        "its look-ups alone, on data in the cache": lambda: [
            program.run(result, bits) for _ in range(SIZE // piece)
        ],
        "a copy of the input": x.copy,
    }
    yield head("bfloat16 exp", "ns")
    yield from map(row, parts, map(figure, least(list(parts.values()), SIZE)))


def threads() -> Iterator[str]:
    """By the clock on the wall."""
    x, cores = data("float32", size=4 * SIZE), len(os.sched_getaffinity(0))
    jobs = {
        "float32 to float8_e4m3fn, 16 Mi elements": partial(k.cast, x, "float8_e4m3fn"),
        "float32 gelu, 16 Mi elements": partial(k.gelu, x),
        "float32 to nvfp4, 16 Mi elements": partial(k.quantize_blocks, x.reshape(4096, -1), "nvfp4"),
        **{race.case: race.ours for race in (products.as_hopper("mmaemu"), products.correctly_rounded())},
    }
    yield head("Case", f"Speed on {cores} threads over that on one")
    for case, job in jobs.items():
        best = {cores: np.inf, 1: np.inf}
        for count in [*best] * 9:
            os.environ["DTYPESPEC_THREADS"], start = str(count), time.perf_counter()
            job()
            best[count] = min(best[count], time.perf_counter() - start)
        yield row(case, figure(best[1] / best[cores]))
