"""Runs the stages of a sum over one list in the core. The lanes that they leave in doubt go the plain way.

Every array here has three axes in the order of memory: outer lanes, the places of a list, and inner lanes.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import prod
from typing import Any

import numpy as np

from dtypespec.arrays.arrays import Array, Bits, Floats, Mask
from dtypespec.arrays.blocks import Refusal
from dtypespec.arrays.core import CORE
from dtypespec.arrays.formats import Format
from dtypespec.arrays.list_programs import Code, ListPrograms, Stage, programs_for
from dtypespec.arrays.plan import Plan
from dtypespec.arrays.program import Unsupported
from dtypespec.arrays.sum_rows import sum_results
from dtypespec.arrays.terms import as_floats
from dtypespec.arrays.threads import in_parts
from dtypespec.numerics.expression import LENGTH

_TILE = 1 << 15  # elements that a program takes at once
_SLAB, _LANES = 1 << 20, 1 << 15  # the most elements, unless a lane is long, and the most lanes
_WIDE = 1 << 9  # lanes side by side that make a row worth fetching

_Index = tuple[slice, slice, slice]


def _pieces(shape: tuple[int, ...], sizes: tuple[int, int, int]) -> Iterator[_Index]:
    """The places of some lanes follow each other."""
    outer, places, inner = (
        [slice(at, at + size) for at in range(0, whole, size)]
        for whole, size in zip(shape, sizes, strict=True)
    )
    return ((first, middle, last) for first, last, middle in product(outer, inner, places))


def _slabs(shape: tuple[int, ...], is_copied: bool) -> list[_Index]:
    """A narrow dtype is copied to float32 a slab at a time, so its slabs stay small."""
    _, length, inner = shape
    wide = min(inner, _LANES, max(_SLAB // length, 1 if is_copied else 2 * _WIDE))
    return list(_pieces(shape, (max(min(_LANES // wide, _SLAB // (length * wide)), 1), length, wide)))


def _tiles(shape: tuple[int, ...]) -> list[_Index]:
    _, length, inner = shape
    wide = min(inner, max(_TILE // length, _WIDE))
    long = min(length, _TILE // wide)
    return list(_pieces(shape, (max(_TILE // (long * wide), 1), long, wide)))


def _lanes_of(tile: _Index) -> _Index:
    return tile[0], slice(None), tile[2]


@cache
def _singles(f: Format) -> Array:
    return as_floats(f, np.arange(1 << f.bits, dtype=f.unsigned)).astype(np.float32)


def _along(loop: str, *lists: Array) -> list[Floats]:
    return [each[:, None] for each in getattr(CORE, loop)(*(x.swapaxes(1, 2) for x in lists))]


class _Scratch:
    """Memory for one thread's tiles. Fresh arrays would cost more than the work does."""

    def __init__(self) -> None:
        self._buffers: dict[object, Array] = {}

    def array(self, key: object, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
        if key not in self._buffers or len(self._buffers[key]) < prod(shape):
            self._buffers[key] = np.empty(prod(shape), dtype)
        return self._buffers[key][: prod(shape)].reshape(shape)

    def spread(self, key: object, x: Array, shape: tuple[int, ...]) -> Array:
        """As a program takes it: one element, or all of them side by side."""
        if x.size == 1 or (x.shape == shape and x.flags.c_contiguous):
            return x
        np.copyto(found := self.array(key, shape, x.dtype), x)
        return found


class _Slab:
    """Some whole lanes."""

    def __init__(self, programs: ListPrograms, bits: Bits, scratch: _Scratch) -> None:
        self._programs, self._bits, self._scratch, f = programs, bits, scratch, programs.source
        self._numbers = bits.view(np.float32) if f.bits == 32 else _singles(f).take(bits)
        self._shape = bits.shape[0], 1, bits.shape[2]
        self._held: dict[str, list[Floats]] = {LENGTH: [np.full((1, 1, 1), float(bits.shape[1]))]}
        self._spread: dict[object, tuple[object, Array]] = {}
        self._kinds = self._kinds_of(bits.swapaxes(1, 2))[:, None]
        self._unsure = np.zeros(self._shape, np.bool_)

    def _kinds_of(self, lists: Bits) -> Array:
        found: Array = CORE.kinds(lists, self._programs.cuts, self._programs.flags)
        return found

    def _run(self, code: Code, out: Array, inputs: list[Array], tile: _Index) -> None:
        """Notes the lanes that have a doubt."""
        inputs = [*inputs, *(self._for_tile(key, self._held[key[0]][key[1]], tile, out) for key in code.ends)]
        done, doubts = code.program.run(out, *inputs)
        while True:
            if len(doubts):
                outer, _, inner = np.unravel_index(doubts, out.shape)
                self._unsure[_lanes_of(tile)][outer, 0, inner] = True
            if (start := done) == out.size:
                return
            done, doubts = code.program.run(*(x.ravel()[start * (x.size > 1) :] for x in (out, *inputs)))
            done, doubts = start + done, start + doubts

    def _for_tile(self, key: object, x: Array, tile: _Index, out: Array) -> Array:
        """What has a value for each lane is spread once, for all the tiles of those lanes."""
        if x.size == 1 or self._programs.rule.lists.gives == "running":
            return x
        place = _lanes_of(tile), out.shape
        if key not in self._spread or self._spread[key][0] != place:
            self._spread[key] = place, self._scratch.spread(key, x[_lanes_of(tile)], out.shape)
        return self._spread[key][1]

    def _tile_bits(self, tile: _Index) -> Bits:
        return self._scratch.spread("bits", part := self._bits[tile], part.shape)

    def _terms(self, stage: Stage, bits: Bits, tile: _Index) -> tuple[Floats, Floats]:
        ends = [self._scratch.array(at, bits.shape, np.dtype(float)) for at in range(len(stage.ends))]
        for code, end in zip(stage.ends, ends, strict=True):
            self._run(code, end, [bits], tile)
        return ends[0], ends[-1]

    def _sum_of_bounds(self, stage: Stage) -> list[Floats]:
        tiles = _tiles(self._bits.shape)
        long = tiles[0][1].stop
        parts = np.empty((3, self._shape[0], -(-self._bits.shape[1] // long), self._shape[2]))
        for tile in tiles:
            low, high = self._terms(stage, self._tile_bits(tile), tile)
            own = parts[:, tile[0], tile[1].start // long, tile[2]]
            CORE.sum_of_bounds(low.swapaxes(1, 2), high.swapaxes(1, 2), *own)
        low, high, ones = parts
        if low.shape[1] > 1:
            low, high, more = _along("sum_of_bounds", low, high)
            ones = ones.sum(1, keepdims=True) + more
        start = np.zeros((*ones.shape, 4))
        start[..., 0], start[..., 1] = stage.less - ones, ones - stage.less
        return [end[..., 0] for end in CORE.running_sum(low[..., None], high[..., None], start)[:2]]

    def _worked_out(self, stage: Stage) -> list[Floats]:
        if stage.loop == "sum_of_bounds":
            return self._sum_of_bounds(stage)
        if stage.loop:
            found = _along(stage.loop, self._numbers)
            return found if stage.pick is None else [found[stage.pick]]
        ends = [np.empty(self._shape) for _ in stage.ends]
        for code, end in zip(stage.ends, ends, strict=True):
            self._run(code, end, [], (slice(None),) * 3)
        return ends

    def _signs(self) -> Bits:
        """Unless each element has a result, a list stands for 1 with the product of its signs."""
        f = self._programs.source
        one = np.full((1, 1, 1), self._programs.one, f.unsigned)
        if not self._programs.reads_sign:
            return one
        signs: Bits = np.bitwise_xor.reduce(self._numbers.view(np.uint32), 1, keepdims=True) >> 31
        signed: Bits = one | signs.astype(f.unsigned) * f.unsigned.type(f.sign_bit)
        return signed

    def _write(self, code: Code, out: Bits, inputs: list[Array], tile: _Index) -> None:
        part = out[tile]
        direct = part if part.flags.c_contiguous else self._scratch.array("out", part.shape, out.dtype)
        self._run(code, direct, inputs, tile)
        if direct is not part:
            part[...] = direct

    def fill(self, out: Bits) -> Mask:
        """Returns the lanes whose results mean nothing."""
        programs, gives = self._programs, self._programs.rule.lists.gives
        code, groups = programs.finish(int(np.bitwise_or.reduce(self._kinds, None)))
        if gives == "running":
            self._fill_running(code, groups, out)
            return self._unsure
        for name, stage in programs.stages.items():
            self._held[name] = self._worked_out(stage)
        if self._unsure.any():
            self._unsure &= programs.has_value[self._kinds]
        group = np.zeros(1, np.uint8) if groups is None else groups.take(self._kinds)
        signs = self._signs() if gives == "one" else None
        for tile in _tiles(out.shape):
            part = out[tile]
            x = self._tile_bits(tile) if signs is None else self._for_tile("signs", signs, tile, part)
            self._write(code, out, [x, self._for_tile("group", group, tile, part)], tile)
        return self._unsure

    def _fill_running(self, code: Code, groups: Array | None, out: Bits) -> None:
        stages, signs, group = self._programs.stages, self._signs(), np.zeros(1, np.uint8)
        sums, kinds = {name: np.zeros((*self._shape, 4)) for name in stages}, np.zeros(self._shape, np.uint8)
        for tile in _tiles(out.shape):
            bits, lanes = self._tile_bits(tile), _lanes_of(tile)
            for name, stage in stages.items():
                so_far = sums[name][lanes][:, 0]
                ends = self._scratch.array(name, (2, *bits.shape), np.dtype(float))
                terms = (each.swapaxes(1, 2) for each in self._terms(stage, bits, tile))
                so_far[...] = CORE.running_sum(*terms, so_far, out=(*ends.swapaxes(2, 3), None))[2]
                self._held[name] = list(ends)
            if groups is not None:
                present = self._kinds_of(bits[..., None])
                present[:, :1] |= kinds[lanes]
                np.bitwise_or.accumulate(present, 1, out=present)
                kinds[lanes], group = present[:, -1:], groups.take(present)
            x = signs if signs.size == 1 else self._scratch.spread("signs", signs[lanes], bits.shape)
            self._write(code, out, [x, group], tile)


def _redo(plan: Plan, programs: ListPrograms, x: Bits, out: Bits, unsure: Mask) -> None:
    outer, _, inner = np.nonzero(unsure)
    count = max(2 * _TILE // x.shape[1], 1)
    for start in range(0, len(outer), count):
        lanes = outer[start : start + count], slice(None), inner[start : start + count]
        lists = np.ascontiguousarray(x[lanes])[:, None]
        shape = len(lists), 1, out.shape[1]
        out[lanes] = sum_results(programs.rule, {programs.name: lists}, {}, shape, plan.strict)[:, 0]


def results_along(plan: Plan, lists: Bits) -> Bits | None:
    """Along the last axis. None if the core cannot run the rule, or if some result is refused."""
    if (programs := programs_for(plan)) is None:
        return None
    # An axis that is 1 long has a stride of no meaning.
    order = sorted(range(lists.ndim), key=lambda at: (lists.shape[at] > 1, -abs(lists.strides[at])))
    moved, axis = lists.transpose(order), order.index(lists.ndim - 1)
    x = moved.reshape(prod(moved.shape[:axis]), lists.shape[-1], -1)
    x = np.require(x, programs.source.unsigned, "A")
    length = 1 if programs.rule.lists.gives == "one" else x.shape[1]
    out = np.empty((x.shape[0], length, x.shape[2]), plan.out.unsigned)
    slabs = _slabs(x.shape, is_copied=x.itemsize < 4)

    def fill(start: int, stop: int) -> None:
        scratch = _Scratch()
        for slab in slabs[start:stop]:
            if (unsure := _Slab(programs, x[slab], scratch).fill(out[slab])).any():
                _redo(plan, programs, x[slab], out[slab], unsure)

    try:
        in_parts(fill, len(slabs), max(_SLAB * len(slabs) // x.size, 1))
    except (Refusal, Unsupported):  # the plain way names the element
        return None
    return out.reshape(*moved.shape[:axis], length, *moved.shape[axis + 1 :]).transpose(np.argsort(order))
