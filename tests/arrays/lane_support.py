"""Arrays and layouts for holding the loops along lists against the plain way."""

import numpy as np

from dtypespec.arrays.core import CORE


def each_level():
    """Goes through the core's levels, or once through none."""
    if not CORE:
        yield "off"
        return
    before = CORE.level()
    try:
        for level in ("baseline", "avx2", "avx512"):
            CORE.limit_level(level)
            yield level
    finally:
        CORE.limit_level(before)


def layouts(x):
    """Views of a matrix whose rows are the lanes, each with its axis. Rows and columns are even in number."""
    rows, columns = x.shape
    yield x, 1
    yield np.ascontiguousarray(x.T), 0
    yield np.repeat(x, 2, axis=1)[:, ::2], 1
    yield np.repeat(x.T, 2, axis=1)[:, ::2], 0
    yield x[::-1, ::-1].copy()[::-1, ::-1], 1
    yield np.ascontiguousarray(x.reshape(2, rows // 2, columns).swapaxes(1, 2)), 1


def by_lane(result, axis):
    """The bits of a result that kept its axes, with a row for each lane."""
    lanes = np.moveaxis(result, axis, -1)
    return lanes.reshape(-1, lanes.shape[-1]).view(f"u{result.itemsize}")
