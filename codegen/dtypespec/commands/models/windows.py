"""The elements that go into each result of a convolution or a pool."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from dtypespec.commands.models.layouts import FACTORS, Arrays, Layout, Piece, tiles
from dtypespec.runtimes.arrays import Array

_PADDING, _NO_TERM = -1, -2


class _Axis(NamedTuple):
    size: int
    taps: int
    stride: int
    dilation: int
    before: int
    after: int

    @property
    def reach(self) -> int:
        return (self.taps - 1) * self.dilation + 1

    def padded_by(self, total: int, auto_pad: str) -> "_Axis":
        less, more = max(total, 0) // 2, -(-max(total, 0) // 2)
        before, after = (less, more) if auto_pad == "SAME_UPPER" else (more, less)
        return self._replace(before=before, after=after)


def _axes(sizes: Sequence[int], kernel: Sequence[int], attrs: Mapping[str, Any]) -> list[_Axis]:
    count = len(sizes)
    strides, dilations = (attrs.get(name) or [1] * count for name in ("strides", "dilations"))
    pads = (attrs.get("auto_pad", "NOTSET") in ("NOTSET", "") and attrs.get("pads")) or [0] * 2 * count
    each = zip(sizes, kernel, strides, dilations, pads[:count], pads[count:], strict=True)
    axes = [_Axis(*own) for own in each]
    if any(min(axis.taps, axis.stride, axis.dilation) < 1 for axis in axes):
        raise ValueError("a kernel's size, stride or dilation is below 1")
    return axes


def _sliding(axis: _Axis, attrs: Mapping[str, Any], padding: int) -> Array:
    """For each result and tap along one axis, the index that it reads."""
    auto_pad = attrs.get("auto_pad", "")
    if auto_pad.startswith("SAME"):
        total = (-(-axis.size // axis.stride) - 1) * axis.stride + axis.reach - axis.size
        axis = axis.padded_by(total, auto_pad)
    count, rest = divmod(axis.before + axis.size + axis.after - axis.reach + axis.stride, axis.stride)
    if rest and attrs.get("ceil_mode") and count * axis.stride < axis.before + axis.size:
        count += 1
    at = np.arange(count)[:, None] * axis.stride + np.arange(axis.taps) * axis.dilation - axis.before
    outside = np.where(at < axis.size + axis.after, padding, _NO_TERM)
    return np.where((at >= 0) & (at < axis.size), at, outside)


def _spreading(axis: _Axis, attrs: Mapping[str, Any], extra: int, wanted: int | None) -> Array:
    """The same for a transposed convolution."""
    whole, auto_pad = axis.stride * (axis.size - 1) + extra + axis.reach, attrs.get("auto_pad", "")
    if wanted is None and auto_pad.startswith("SAME"):
        wanted = axis.size * axis.stride
    if wanted is None:
        wanted = whole - axis.before - axis.after
    else:
        axis = axis.padded_by(whole - wanted, auto_pad)
    offsets = np.arange(wanted)[:, None] + axis.before - np.arange(axis.taps) * axis.dilation
    at, rest = np.divmod(offsets, axis.stride)
    return np.where((rest == 0) & (at >= 0) & (at < axis.size), at, _NO_TERM)


def _windows(
    tables: Sequence[Array], sizes: Sequence[int], depth: int
) -> Iterator[tuple[Array, Array, Array]]:
    """Some results that have the same taps: their places, those taps, and the place that each tap reads.

    Places are flat, and padding is at -1. Each place stands for `depth` elements.
    """
    groups = []
    for table in tables:
        patterns, which = np.unique(table != _NO_TERM, axis=0, return_inverse=True)
        groups.append(
            [(np.flatnonzero(which == at), np.flatnonzero(taps)) for at, taps in enumerate(patterns)]
        )
    for group in product(*groups):
        places, taps, reads = np.zeros(1, np.intp), np.zeros(1, np.intp), np.zeros((1, 1), np.intp)
        for table, size, (own, used) in zip(tables, sizes, group, strict=True):
            places = (places[:, None] * table.shape[0] + own).ravel()
            taps = (taps[:, None] * table.shape[1] + used).ravel()
            outer, inner = reads[:, None, :, None], table[np.ix_(own, used)][None, :, None, :]
            reads = np.where((outer < 0) | (inner < 0), _PADDING, outer * size + inner)
            reads = reads.reshape(len(places), len(taps))
        step = max(FACTORS // max(depth * len(taps), 1), 1)
        for start in range(0, len(places), step):
            yield places[start : start + step], taps, reads[start : start + step]


def _with_padding(x: Array, padding: Array | int) -> Array:
    """With the padding at the end of each channel."""
    return np.concatenate([x, np.broadcast_to(np.asarray(padding, x.dtype), (*x.shape[:-1], 1))], axis=-1)


def pool(arrays: Arrays, attrs: Mapping[str, Any]) -> Layout:
    """Padding is no term, unless the node counts it."""
    x = arrays["x"]
    sizes, padding = x.shape[2:], _PADDING if attrs.get("count_include_pad") else _NO_TERM
    tables = [_sliding(axis, attrs, padding) for axis in _axes(sizes, attrs["kernel_shape"], attrs)]
    shape, channels = (*x.shape[:2], *map(len, tables)), x.shape[1]

    def pieces() -> Iterator[Piece]:
        rows, area = _with_padding(x.reshape(*x.shape[:2], prod(sizes)), 0), prod(shape[2:])
        for places, taps, reads in _windows(tables, sizes, channels) if channels else ():
            for at, image in enumerate(rows):
                place = ((at * channels + np.arange(channels))[:, None] * area + places).ravel()
                yield Piece(
                    {"x": image[:, reads].reshape(len(place), 1, len(taps))}, (len(place), 1, 1), place
                )

    return Layout(shape, pieces())


def convolution(
    arrays: Arrays, attrs: Mapping[str, Any], rows: Sequence[str], columns: Sequence[str], transposed: bool
) -> Layout:
    """A product for each group, of windows by filters. Other operands have one value, or one for each filter.

    Padding holds the input's zero point, which is what `rows` names second.
    """
    x, weights, groups = arrays[rows[0]], arrays[columns[0]], attrs.get("group", 1)
    sizes, kernel, depth = x.shape[2:], weights.shape[2:], x.shape[1] // max(groups, 1)
    if groups < 1 or x.shape[1] != (weights.shape[0] if transposed else weights.shape[1] * groups):
        raise ValueError(
            f"weights of shape {list(weights.shape)} do not fit an input of shape {list(x.shape)}"
        )
    axes = _axes(sizes, kernel, attrs)
    if transposed:
        extra = attrs.get("output_padding") or [0] * len(axes)
        wanted = (attrs.get("output_shape") or [None] * len(axes))[-len(axes) :]
        tables = [_spreading(axis, attrs, *own) for axis, *own in zip(axes, extra, wanted, strict=True)]
        filters = weights.reshape(groups, depth, -1, prod(kernel)).swapaxes(1, 2)
    else:
        tables = [_sliding(axis, attrs, _PADDING) for axis in axes]
        filters = weights.reshape(groups, -1, depth, prod(kernel))
    count = groups * filters.shape[1]
    shape = (len(x), count, *map(len, tables))
    others = {
        name: one.reshape(
            (1, 1, 1) if one.size == 1 else (groups, -1, 1) if name in columns else (groups, 1, -1)
        )
        for name, one in arrays.items()
        if name not in (rows[0], columns[0])
    }

    def pieces() -> Iterator[Piece]:
        padding = next((others[name] for name in rows[1:] if name in others), 0)
        images, area = _with_padding(x.reshape(len(x), groups, depth, prod(sizes)), padding), prod(shape[2:])
        for places, taps, reads in _windows(tables, sizes, x.shape[1]):
            used = filters if len(taps) == prod(kernel) else filters[..., taps]
            lists = {columns[0]: used.reshape(*used.shape[:2], depth * len(taps))}
            for at, image in enumerate(images):
                lists[rows[0]] = (
                    image[..., reads].swapaxes(1, 2).reshape(groups, len(places), depth * len(taps))
                )
                first = (at * count + np.arange(count).reshape(groups, 1, -1)) * area
                yield from tiles(others | lists, rows, columns, first + places[:, None])

    return Layout(shape, pieces())
