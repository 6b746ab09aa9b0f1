"""A block as a case, and the tensors that blocks are laid out in."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dtypespec.numerics.dtype import DType
from dtypespec.numerics.runs import Repeats

Shape: TypeAlias = tuple[int, int]  # a block that is no tile has one row


class Block(NamedTuple):
    runs: Repeats  # its numbers or its elements, in C order
    shape: Shape
    shared: tuple[int, ...] = ()  # beside elements: the scale, and the zero point if there is one
    tensor: int | None = None  # with a tensor scale: that scale, or beside numbers the tensor's largest

    @property
    def values(self) -> list[int]:
        return [bits for bits, _ in self.runs]

    def spread(self, values: Sequence[int], dtype: Any) -> NDArray[Any]:
        """An array with one of `values` for each run."""
        return np.array(values, dtype).repeat([count for _, count in self.runs]).reshape(self.shape)


Grid: TypeAlias = Sequence[Sequence[Block]]


def unsigned(dtype: DType) -> str:
    return f"uint{dtype.storage_bits}"


def bits_of(grid: Grid, dtype: DType) -> NDArray[Any]:
    return np.block([[block.spread(block.values, unsigned(dtype)) for block in row] for row in grid])


def places(grid: Grid) -> Iterator[tuple[Block, Shape, tuple[slice, slice]]]:
    """Each block, with the index of its scale and that of its elements."""
    high, wide = grid[0][0].shape
    for row, blocks in enumerate(grid):
        for column, block in enumerate(blocks):
            span = slice(row * high, (row + 1) * high), slice(column * wide, (column + 1) * wide)
            yield block, (row, column), span


def runs_in(array: NDArray[Any]) -> Repeats:
    flat = array.ravel()
    starts = np.flatnonzero(np.append(True, flat[1:] != flat[:-1]))
    return tuple(zip(flat[starts].tolist(), np.diff(starts, append=flat.size).tolist(), strict=True))
