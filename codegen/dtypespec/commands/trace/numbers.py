"""Whole tensors as numbers: their ranges, and how far apart two of them are."""

from dataclasses import replace

import ml_dtypes
import numpy as np

from dtypespec.commands.trace.findings import Range
from dtypespec.runtimes.arrays import Array

_SAMPLE = 1 << 12


def is_float(x: Array) -> bool:
    return "float" in x.dtype.name


def is_number(x: Array) -> bool:
    return is_float(x) or "int" in x.dtype.name or x.dtype.kind == "b"


def numbers(x: Array) -> Array:
    """In a dtype on which NumPy is quick."""
    return x if x.dtype.isbuiltin == 1 and x.dtype != np.float16 else x.astype(np.float32)


def nans(x: Array) -> Array:
    return np.asarray(np.isnan(x) if is_float(x) else np.broadcast_to(False, x.shape))


def infinities(x: Array) -> Array:
    return np.asarray(np.isinf(x) if is_float(x) else np.broadcast_to(False, x.shape))


def classes(x: Array) -> Array:
    """0 for a finite number, then 1 to 3 for NaN and the two infinities."""
    if not is_float(x):
        return np.zeros(x.shape, np.uint8)
    return np.asarray(np.isnan(x) + np.isinf(x) * (np.uint8(2) + np.signbit(x)), np.uint8)


def is_same(first: Array | None, second: Array | None) -> bool:
    """Bit for bit."""
    if first is second or first is None or second is None:
        return first is second
    if first.shape != second.shape or first.dtype != second.dtype:
        return False
    kind = f"u{first.itemsize}" if is_number(first) else first.dtype
    return np.array_equal(first.view(kind), second.view(kind))


def range_of(x: Array | None) -> Range:
    if x is None or not x.size or not is_number(x):
        return Range()
    low, high = float((x := numbers(x)).min()), float(x.max())
    if np.isfinite(low) and np.isfinite(high):
        return Range(low, high)
    finite, count = x[np.isfinite(x)], int(np.count_nonzero(np.isnan(x)))
    return replace(range_of(finite), nans=count, infinities=x.size - finite.size - count)


def half_precision(dtype: np.dtype[np.generic]) -> float:
    """The relative error at which half of a float's bits are wrong."""
    return float(2 ** (-(ml_dtypes.finfo(dtype).nmant + 1) / 2))


def typical(sizes: Array) -> float:
    """The median of a sample of those that are finite and not 0."""
    some = sizes.ravel()[:: sizes.size // _SAMPLE + 1 | 1]
    some = some[np.isfinite(some) & (some > 0)]
    return float(np.sort(some)[(len(some) - 1) // 2]) if len(some) else 0.0


@np.errstate(all="ignore")
def gaps(first: Array, second: Array) -> Array:
    """Each difference, over the size of its element plus that of a typical one.

    It is infinite where just one side is a NaN, or one infinity.
    """
    a, b = (
        np.asarray(numbers(x), np.float64 if x.itemsize > 4 or not is_float(x) else None)
        for x in (first, second)
    )
    size = np.maximum(np.abs(a), np.abs(b))
    found = np.asarray(np.abs(a / 2 - b / 2) / (size / 2 + typical(size) / 2))
    if (is_odd := np.isnan(found)).any():
        found[is_odd] = np.where(classes(a[is_odd]) == classes(b[is_odd]), 0, np.inf)
    return found


def largest_gap(first: Array | None, second: Array | None) -> float | None:
    if first is None or second is None or not (is_number(first) and is_number(second)):
        return None
    if first.shape != second.shape:
        return np.inf
    return 0.0 if is_same(first, second) else float(gaps(first, second).max(initial=0))


def far_apart(first: Array, second: Array, tolerance: float = 0.0) -> Array:
    """Integers that differ, and floats with half their bits apart. A flushed subnormal is not far off."""
    if not is_float(first):
        return np.asarray(first != second)
    found = np.asarray(gaps(first, second) > max(tolerance, half_precision(first.dtype)))
    if found.any():
        info = ml_dtypes.finfo(first.dtype)
        least = float(info.smallest_normal if info.nexp >= 8 else 0)
        found = found & ~(np.abs(numbers(first) - numbers(second)) <= least)
    return np.asarray(found)
