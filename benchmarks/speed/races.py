"""Times a kernel and its peer in turn: the least process CPU time of several runs, on one thread."""

import time
from collections.abc import Callable
from functools import lru_cache, partial
from math import inf
from typing import Any, NamedTuple

import numpy as np

import dtypespec_kernels as k

SIZE = 4 << 20
_RUNS = 15
Job = Callable[[], object]


class Race(NamedTuple):
    case: str
    peer: str
    ours: Job
    theirs: Job
    size: int = SIZE

    def run(self, patience: float = 0.5) -> list[float]:
        """Our nanoseconds an element, and the peer's."""
        return least([self.ours, self.theirs], self.size, patience)


def seconds(job: Job, calls: int = 1) -> float:
    start = time.process_time()
    for _ in range(calls):
        job()
    return (time.process_time() - start) / calls


def least(jobs: list[Job], size: int, patience: float = 0.5) -> list[float]:
    """The first run builds any table. After the third, the runs stop once `patience` seconds are spent."""
    best, start = [inf] * len(jobs), time.process_time()
    for run in range(1, _RUNS + 1):
        best = [
            min(old, seconds(job, 1 if size > 1000 else 200)) for old, job in zip(best, jobs, strict=True)
        ]
        if run >= 3 and time.process_time() - start > patience:
            break
    return [1e9 * each / size for each in best]


@lru_cache(maxsize=8)
def _normal(size: int, seed: int) -> Any:
    return np.random.default_rng(seed).standard_normal(size)


@lru_cache(maxsize=8)
def data(dtype: str, seed: int = 0, size: int = SIZE, special: bool = False, positive: bool = False) -> Any:
    """Normally distributed floats, integers from 1 to about 100, or even odds."""
    x, kind = _normal(size, seed), np.dtype(dtype).kind
    if kind in "biu":
        return x > 0 if kind == "b" else (1 + np.abs(x) * 20).astype(dtype)
    if special:
        random, values = np.random.default_rng(seed + 2), [np.nan, np.inf, -np.inf, -0.0, 1e-40, 3e38]
        x = np.where(random.random(size) < 0.5, random.choice(values, size), x)
    return (np.abs(x) if positive else x).astype(dtype)


def _peer(*dtypes: str) -> str:
    return "NumPy" if all(np.dtype(each).isbuiltin == 1 for each in dtypes) else "ml_dtypes"


def cast(source: str, to: str, **shape: Any) -> Race:
    unsigned = to.startswith("uint") or "fnu" in (source[-3:], to[-3:])
    x = data(source, positive=unsigned, **shape)
    return Race(f"{source} to {to}", _peer(source, to), partial(k.cast, x, to), partial(x.astype, to), x.size)


def op(name: str, dtype: str, theirs: Any = None, **shape: Any) -> Race:
    """The peer is the ufunc of the same name, unless one is given."""
    theirs, positive = theirs or getattr(np, name), name in ("sqrt", "log", "pow")
    inputs = [data(dtype, seed, positive=positive and not seed, **shape) for seed in range(theirs.nin)]
    ours = partial(getattr(k, name), *inputs)
    return Race(f"{dtype} {name}", _peer(dtype), ours, partial(theirs, *inputs), inputs[0].size)
