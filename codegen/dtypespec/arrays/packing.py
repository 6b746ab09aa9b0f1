"""Packs elements of less than a byte as ONNX does: one stream of bits, filled from the lowest."""

import operator
from collections.abc import Sequence
from math import gcd, prod
from typing import Any

import numpy as np

from dtypespec.arrays.arguments import as_array, as_bits, find_format, format_of_array
from dtypespec.arrays.arrays import Array
from dtypespec.arrays.formats import Format
from dtypespec.spec.model import Spec

_CHUNK = 1 << 17  # elements; a multiple of 8, so that a chunk ends with a byte


def _group(f: Format) -> tuple[int, int]:
    """The fewest elements that fill whole bytes, and how many bytes."""
    if f.kind == "bool" or f.bits >= 8:
        raise TypeError(f"only numbers of fewer than 8 bits are packed, and {f} is not one")
    return 8 // gcd(8, f.bits), f.bits // gcd(8, f.bits)


def _bytes(f: Format, count: int) -> int:
    return -(-count * f.bits // 8)


def _regroup(fields: Array, width: int, count: int, new_width: int, new_count: int) -> Array:
    """Cuts each run of `count` fields into `new_count`. Zeros fill the last run."""
    runs = np.concatenate([fields, np.zeros(-len(fields) % count, np.uint8)]).reshape(-1, count)
    words = np.zeros(len(runs), np.min_scalar_type((1 << width * count) - 1))
    for at in range(count):
        words |= (runs[:, at] & (1 << width) - 1).astype(words.dtype) << at * width
    result = np.empty((len(runs), new_count), np.uint8)
    for at in range(new_count):
        result[:, at] = words >> at * new_width & (1 << new_width) - 1
    return result.reshape(-1)


def pack(spec: Spec, x: Any, in_dtype: Any = None) -> Array:
    array = as_array("x", x)
    f = format_of_array(spec, array) if in_dtype is None else find_format(spec, in_dtype)
    if array.dtype != f.dtype:
        raise TypeError(f"{f} travels in arrays of {f.dtype}, but x has {array.dtype}")
    count, size = _group(f)
    bits, packed = as_bits(array, f), np.empty(_bytes(f, array.size), np.uint8)
    flat = bits.reshape(-1) if bits.flags.c_contiguous else bits.flat
    for start in range(0, array.size, _CHUNK):
        part = packed[_bytes(f, start) : _bytes(f, start + _CHUNK)]
        part[:] = _regroup(flat[start : start + _CHUNK], f.bits, count, 8, size)[: len(part)]
    return packed


def unpack(spec: Spec, data: Any, dtype: Any, shape: int | Sequence[int]) -> Array:
    f = find_format(spec, dtype)
    count, size = _group(f)
    packed = np.frombuffer(data, np.uint8) if isinstance(data, bytes | bytearray) else as_array("data", data)
    if packed.dtype != np.uint8:
        raise TypeError(f"data must be bytes or an array of uint8, not of {packed.dtype}")
    lengths = tuple(map(operator.index, np.atleast_1d(shape).tolist()))
    if min(lengths, default=0) < 0:
        raise ValueError(f"the shape {lengths} has a negative length")
    if packed.size != (needed := _bytes(f, prod(lengths))):
        raise ValueError(f"{f} in the shape {lengths} takes {needed} byte(s), but data has {packed.size}")
    packed, bits = packed.reshape(-1), np.empty(prod(lengths), np.uint8)
    for start in range(0, len(bits), _CHUNK):
        part, source = bits[start : start + _CHUNK], packed[_bytes(f, start) : _bytes(f, start + _CHUNK)]
        part[:] = _regroup(source, 8, size, f.bits, count)[: len(part)]
    return bits.view(f.dtype).reshape(lengths)
