"""Walks arrays of any layout in blocks, so that the extra memory is bounded and the work stays in cache."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from dtypespec.arrays.arrays import Bits


class Route(NamedTuple):
    """One way to compute a result. `fill(out, *inputs)` takes up to `block` elements at a time."""

    fill: Callable[..., None]
    block: int
    is_one_loop: bool = False  # then it needs no memory, and contiguous arrays are best taken whole
    program: Any = None  # of the core, if that is what it runs


class Refusal(Exception):
    """A row gives no result for an element. `index` counts from the start of the arrays at hand."""

    def __init__(self, row: str, kind: str, index: int) -> None:
        super().__init__(row, kind, index)
        self.row, self.kind, self.index = row, kind, index


def _pieces(out: Bits, inputs: Sequence[Bits], block: int, whole: bool) -> Iterator[Sequence[Bits]]:
    """Flat pieces of the output and of each input, in C order and native byte order."""
    arrays = [out, *inputs]
    if all(
        x.size == out.size and x.flags.c_contiguous and x.flags.aligned and x.dtype.isnative for x in arrays
    ):
        flat, block = [x.reshape(-1) for x in arrays], max(block, out.size * whole)
        for start in range(0, out.size, block):
            yield [x[start : start + block] for x in flat]
        return
    access: Any = [["readonly" if at else "writeonly", "contig", "aligned"] for at in range(len(arrays))]
    native = [x.dtype.newbyteorder("=") for x in arrays]
    size = min(block, out.size)
    with np.nditer(arrays, ["external_loop", "buffered"], access, native, "C", buffersize=size) as pieces:
        for _ in pieces:
            yield [np.asarray(pieces[at]) for at in range(len(arrays))]


def is_same_view(first: Bits, second: Bits) -> bool:
    layouts = [(x.ctypes.data, x.shape, x.strides, x.itemsize) for x in (first, second)]
    return layouts[0] == layouts[1]


def run(path: Route, out: Bits, inputs: Sequence[Bits]) -> None:
    """Each input broadcasts to `out`, and is either the very same view or apart from it."""
    fixed = [x.astype(x.dtype.newbyteorder("=")).reshape(1) if x.size == 1 else None for x in inputs]
    varying = [at for at, x in enumerate(fixed) if x is None]
    in_place = [np.may_share_memory(out, inputs[at]) for at in varying]
    done, whole = 0, path.is_one_loop and not any(in_place)
    for target, *pieces in _pieces(out, [inputs[at] for at in varying], path.block, whole):
        for at, piece, shared in zip(varying, pieces, in_place, strict=True):
            fixed[at] = piece.copy() if shared else piece
        try:
            path.fill(target, *fixed)
        except Refusal as refusal:
            refusal.index += done
            raise
        done += len(target)
