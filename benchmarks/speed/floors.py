"""The parts of a kernel's time, in the formats whose peers are quickest."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from .page import figure, head, row
from .races import SIZE, Job, Race, cast, data, least, op

_BLOCK = 1 << 16


def _repeated(job: Job, elements: int = _BLOCK) -> Job:
    """A job on one block that stays in the cache, as often as a whole array takes."""
    return lambda: [job() for _ in range(SIZE // elements)]


def _cases() -> Iterator[tuple[Race, dict[str, Job]]]:
    codes = data("float8_e4m3fnuz").view(np.uint8)
    index = codes[: 2 * _BLOCK].view(np.uint16).astype(np.intp)
    words, pairs = index.astype(np.uint32), index.astype(np.uint16)

    def take(dtype: str) -> Job:
        return partial(np.ones(1 << 16, dtype).take, index, out=np.empty(_BLOCK, dtype), mode="wrap")

    def one_pass(x: np.ndarray) -> Job:
        return _repeated(partial(np.bitwise_and, x, 127, out=np.empty_like(x)), len(x))

    encoding = {
        "reading the input": data("float32").view(np.uint32).max,
        "one of four passes over words": one_pass(words),
        "widening to an index": _repeated(partial(np.copyto, index, words)),
        "`take`": _repeated(take("uint8")),
    }
    yield cast("float32", "float8_e5m3fnu"), encoding
    decoding = {
        "widening pairs to an index": _repeated(partial(np.copyto, index, pairs), 2 * _BLOCK),
        "`take` of pairs": _repeated(take("uint64"), 2 * _BLOCK),
        "filling a new array with a constant": partial(np.full, SIZE, 1, np.float32),
    }
    yield cast("float8_e5m3fnu", "float32"), decoding
    comparing = {
        "one of nine passes over bytes": one_pass(codes[: 4 * _BLOCK]),
        "NumPy's `less` on the bytes alone": partial(np.less, codes, codes[::-1].copy()),
    }
    yield op("less", "float8_e4m3fnuz"), comparing


def table() -> Iterator[str]:
    yield head("Case", "ml_dtypes, ns", "Ours, ns", "Its parts, timed alone")
    for race, parts in _cases():
        theirs, ours, *times = map(figure, least([race.theirs, race.ours, *parts.values()], SIZE))
        yield row(
            race.case, theirs, ours, "; ".join(f"{name} {ns}" for name, ns in zip(parts, times, strict=True))
        )
