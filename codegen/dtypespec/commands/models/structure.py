"""A node as calls of our ops: which tensor is which operand, and where each result goes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import prod
from typing import NamedTuple

import numpy as np

from dtypespec.commands.models.layouts import Arrays, Layout, Piece
from dtypespec.commands.models.nodes import Meaning
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import Array, numpy_type
from dtypespec.runtimes.base import bits_type

UNREAD = "unread "  # starts the name of an operand whose value does not matter


class Step(NamedTuple):
    name: str
    meaning: Meaning
    inputs: tuple[str, ...]  # operands and earlier steps, one for each of the op's inputs
    out: DType


def bits_in(array: object, dtype: DType) -> Array:
    values = np.asarray(array)
    bits: Array = values.view(f"u{values.itemsize}")
    return bits & ((1 << dtype.bits) - 1) if dtype.bits < 8 else bits


@dataclass(frozen=True, eq=False)
class Structure:
    """At most one step runs along lists. The last step gives one output of the node."""

    steps: tuple[Step, ...]
    operands: Mapping[str, DType]
    sources: Mapping[str, int]  # the operands that are inputs of the node, with their places
    numbers: Mapping[str, int]  # the bits of those that are attributes. The rest are left out.
    summaries: Mapping[str, Callable[[Array], Array]]  # the sources that are one number for a whole input
    arrange: Callable[[Arrays, Sequence[Array | None]], Layout]  # it also gets the inputs, for their axes
    gives: str | None = None  # as `Lists.gives`, or None if there are no lists
    rows: tuple[str, ...] = ()  # the operands and steps that run along a list
    columns: tuple[str, ...] = ()  # in a matrix product, those that run along a column
    unsettled: tuple[str, ...] = ()  # ONNX does not settle what a NaN or an infinity in these gives
    is_aligned: bool = False  # whether the operands broadcast to the result as they are
    is_padded: bool = False  # whether a list may hold padding as well as the input's elements
    may_work_narrow: bool = False  # whether ONNX lets this node's sum work in half precision, unlike its op's

    @property
    def out(self) -> DType:
        return self.steps[-1].out

    @cached_property
    def dtypes(self) -> Mapping[str, DType]:
        return {**self.operands, **{step.name: step.out for step in self.steps}}

    def lay_out(self, inputs: Sequence[Array | None]) -> Layout:
        """The bits of the operands. Raises ValueError if the inputs do not suit the node."""
        arrays = {name: self._bits(name, inputs[at]) for name, at in self.sources.items()}
        numbers = {
            name: np.full((1, 1, 1), bits, bits_type(self.operands[name]))
            for name, bits in self.numbers.items()
        }
        shape, pieces = self.arrange(arrays, inputs)
        return Layout(shape, (piece._replace(arrays={**piece.arrays, **numbers}) for piece in pieces))

    def _bits(self, name: str, given: Array | None) -> Array:
        dtype = self.operands[name]
        assert given is not None
        given = np.asarray(self.summaries[name](given)) if name in self.summaries else given
        converted = given.astype(numpy_type(dtype), copy=False)
        if converted is not given and ((converted.astype(given.dtype) != given) & (given == given)).any():
            raise ValueError(f"{dtype.name} does not hold its {given.dtype} input")
        return bits_in(converted, dtype)

    def touched(self, inputs: Sequence[Array | None], marked: Mapping[int, Array]) -> Array:
        """Which results have a marked element among their operands. `marked` has masks for some inputs."""
        masks = {
            name: np.broadcast_to(marked.get(at, False), np.shape(inputs[at]))  # type: ignore[arg-type]
            for name, at in self.sources.items()
        }
        masks |= {name: np.asarray(masks[name].any()) for name in self.summaries}
        shape, pieces = self.arrange(masks, inputs)
        found = np.zeros(prod(shape), bool)
        for piece in pieces:
            found[piece.place] = self.touches(piece, piece.arrays).ravel()
        return found.reshape(shape)

    def touches(self, piece: Piece, masks: Arrays) -> Array:
        """The same for one piece."""
        found = np.zeros(piece.shape, bool)
        for name, mask in masks.items():
            if name in self.columns:
                found |= np.asarray(mask.any(-1))[:, None, :]
            elif name not in self.rows:
                found |= mask
            elif self.gives == "running":
                found |= np.logical_or.accumulate(mask, -1)
            else:
                found |= mask.any(-1, keepdims=True)
        return found

    def needed(self, inputs: Sequence[Array | None], results: Array) -> dict[int, Array]:
        """The other way: by input, which elements are among the operands of the marked results."""
        shapes = {at: np.shape(inputs[at]) for at in self.sources.values()}  # type: ignore[arg-type]
        if self.summaries:
            return {at: np.full(shape, results.any()) for at, shape in shapes.items()}
        # All the inputs are numbered in one run. Padding is 0.
        starts = dict(zip(shapes, accumulate(map(prod, shapes.values()), initial=1), strict=False))
        found, flat = np.zeros(1 + sum(map(prod, shapes.values())), bool), results.ravel()
        spans = {at: slice(starts[at], starts[at] + prod(shape)) for at, shape in shapes.items()}
        places = {at: np.arange(span.start, span.stop).reshape(shapes[at]) for at, span in spans.items()}
        for piece in self.arrange({name: places[at] for name, at in self.sources.items()}, inputs).pieces:
            marked = flat[piece.place].reshape(piece.shape)
            for name, own in piece.arrays.items() if marked.any() else ():
                if name in self.columns:
                    wanted = np.asarray(marked.any(1))[:, :, None]
                elif name not in self.rows:
                    wanted = marked
                elif self.gives == "running":
                    wanted = np.logical_or.accumulate(marked[..., ::-1], -1)[..., ::-1]
                else:
                    wanted = np.asarray(marked.any(-1, keepdims=True))
                own, wanted = np.broadcast_arrays(own, wanted)
                found[own[wanted]] = True
        return {at: found[span].reshape(shapes[at]) for at, span in spans.items()}

    def single(self, piece: Piece, at: int) -> tuple[Piece, int]:
        """The part of a piece that gives one result, and that result's place in it."""
        batch, row, column = map(int, np.unravel_index(at, piece.shape))
        is_whole = self.gives in ("each", "running")

        def cut(name: str, x: Array) -> Array:
            is_list = is_whole or name in self.rows or name in self.columns
            index = batch, column if name in self.columns else row, None if is_list else column
            ends = zip(index, x.shape, strict=True)
            return x[tuple(slice(None) if i is None or size == 1 else slice(i, i + 1) for i, size in ends)]

        size, first = (piece.shape[2], at - column) if is_whole else (1, at)
        arrays = {name: cut(name, x) for name, x in piece.arrays.items()}
        return Piece(arrays, (1, 1, size), piece.places()[first : first + size]), at - first

    def locate(self, inputs: Sequence[Array | None], place: int) -> tuple[Piece, int]:
        """As `single`, for a place in the node's flattened result."""
        found: Iterator[tuple[Piece, int]] = (
            self.single(piece, int(at))
            for piece in self.lay_out(inputs).pieces
            for at in np.flatnonzero(piece.places() == place)
        )
        return next(found)
