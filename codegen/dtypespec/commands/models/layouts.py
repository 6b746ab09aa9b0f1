"""Lays out a node's tensors as the lists and elements that its ops take, a piece at a time.

A layout only moves elements, so it serves bits and masks alike.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from dtypespec.arrays.reduction import slabs
from dtypespec.runtimes.arrays import Array

Arrays: TypeAlias = Mapping[str, Array]

FACTORS = 1 << 20  # elements of one factor in a piece of a product, unless a single list is longer
RESULTS = 1 << 17
_ELEMENTS = 1 << 16


class Piece(NamedTuple):
    """Each array has three axes. A list lies along the last, and any other operand broadcasts to `shape`."""

    arrays: Arrays
    shape: tuple[int, int, int]  # of the results
    place: slice | Array  # where they go in the node's flattened result

    def places(self) -> Array:
        return np.arange(self.place.start, self.place.stop) if isinstance(self.place, slice) else self.place


class Layout(NamedTuple):
    shape: tuple[int, ...]  # of the node's result
    pieces: Iterator[Piece]


def elements(arrays: Arrays) -> Layout:
    shape = np.broadcast_shapes(*(x.shape for x in arrays.values()))

    def pieces() -> Iterator[Piece]:
        start = 0
        for slab in slabs(shape, _ELEMENTS) if prod(shape) else ():
            own = {
                name: (x if x.size == 1 else np.broadcast_to(x, shape)[slab]).reshape(1, 1, -1)
                for name, x in arrays.items()
            }
            size = max(x.size for x in own.values())
            yield Piece(own, (1, 1, size), slice(start, start := start + size))

    return Layout(shape, pieces())


def along_axis(x: Array, shape: tuple[int, ...], axis: int, block: int = 0) -> Array:
    """An operand with a value for the tensor, for each index of an axis, or for each block of those."""
    if x.size == 1:
        return x.reshape(())
    axis %= len(shape)
    if block:
        return np.asarray(np.take(x, np.arange(shape[axis]) // block, axis))
    return x.reshape(-1, *[1] * (len(shape) - axis - 1))


def lists(arrays: Arrays, axes: Sequence[int], gives_one: bool, keepdims: bool = False) -> Layout:
    full = np.broadcast_shapes(*(x.shape for x in arrays.values()))
    folded = sorted(normalize_axis_tuple(tuple(axes), len(full)))
    kept = [at for at in range(len(full)) if at not in folded]
    batch, length = tuple(full[at] for at in kept), prod(full[at] for at in folded)
    reduced = tuple(1 if at in folded else size for at, size in enumerate(full)) if keepdims else batch
    shape = reduced if gives_one else full

    def pieces() -> Iterator[Piece]:
        moved = {name: np.broadcast_to(x, full).transpose(*kept, *folded) for name, x in arrays.items()}
        places: Array = np.arange(prod(shape))
        places = places.reshape(batch) if gives_one else places.reshape(full).transpose(*kept, *folded)
        for slab in slabs(batch, max(_ELEMENTS // max(length, 1), 1)) if places.size else ():
            place, each = places[(*slab, ...)].ravel(), 1 if gives_one else length
            count = len(place) // each
            own = {name: x[(*slab, ...)].reshape(count, 1, length) for name, x in moved.items()}
            yield Piece(own, (count, 1, each), place)

    return Layout(shape, pieces())


def matrices(arrays: Arrays, rows: Sequence[str], columns: Sequence[str]) -> Layout:
    """With NumPy's shapes. `rows` and `columns` each name a factor, and then what goes with its lists."""
    x, y = arrays[rows[0]], arrays[columns[0]]
    if not (x.ndim and y.ndim) or x.shape[-1] != y.shape[-min(y.ndim, 2)]:
        raise ValueError(f"a matrix of shape {list(x.shape)} does not fit one of shape {list(y.shape)}")
    sizes = [*x.shape[-2:-1], *y.shape[-1:] * (y.ndim > 1)]
    own = {name: np.atleast_2d(one) for name, one in arrays.items()}
    own[columns[0]] = y if y.ndim > 1 else y[:, None]
    own |= {name: own[name].swapaxes(-1, -2) for name in columns if name in own}
    batch = np.broadcast_shapes(*(one.shape[:-2] for one in own.values()))
    inner = own[rows[0]].shape[-2], own[columns[0]].shape[-2]
    places = np.arange(prod((*batch, *inner))).reshape(*batch, *inner)
    return Layout((*batch, *sizes), tiles(own, rows, columns, places))


def tiles(arrays: Arrays, rows: Collection[str], columns: Collection[str], places: Array) -> Iterator[Piece]:
    """Of a batch of products whose lists lie along the last axis. `places` has the shape of the results."""
    *batch, height, width = places.shape
    if not places.size:
        return
    most = max(FACTORS // max(1, *(arrays[name].shape[-1] for name in rows if name in arrays)), 1)
    wide = min(width, most, max(RESULTS // min(height, most), int(RESULTS**0.5)))
    high = min(height, most, max(RESULTS // wide, 1))
    count = max(min(RESULTS // (wide * high), most // max(wide, high)), 1)
    whole = {name: np.broadcast_to(x, (*batch, *x.shape[-2:])) for name, x in arrays.items()}

    def cut(x: Array, slab: tuple[slice, ...], *ends: slice) -> Array:
        x = x[
            (
                *slab,
                *(end if size != 1 else slice(None) for end, size in zip(ends, x.shape[-2:], strict=True)),
            )
        ]
        return x.reshape(prod(x.shape[:-2]), *x.shape[-2:])

    for slab in slabs(tuple(batch), count):
        for top in range(0, height, high):
            for left in range(0, width, wide):
                down, across = slice(top, top + high), slice(left, left + wide)
                ends = dict.fromkeys(rows, (down, slice(None))) | dict.fromkeys(
                    columns, (across, slice(None))
                )
                place = cut(places, slab, down, across)
                own = {name: cut(x, slab, *ends.get(name, (down, across))) for name, x in whole.items()}
                yield Piece(own, place.shape, place.ravel())
