"""Shortcuts between dtypes: NumPy's casts, mended where they round or overflow another way."""

import numpy as np

from dtypespec.arrays.arrays import Array, Mask
from dtypespec.arrays.formats import Format
from dtypespec.arrays.loops import Shortcut, bits_of, nans, require


def _copy(out: Array, x: Array) -> None:
    np.copyto(out, x, casting="no")


def _convert(out: Array, x: Array) -> None:
    require(x.dtype.kind != "f" or out.dtype.kind not in "iu")
    np.copyto(out, x, casting="unsafe")


def _truncate(out: Array, x: Array) -> Mask | None:
    """C leaves the result open outside the range."""
    require(out.dtype.kind in "iu")
    np.copyto(out, x, casting="unsafe")
    span = 2.0 ** (8 * out.itemsize - (out.dtype.kind == "i"))
    if out.dtype.kind == "u" and np.maximum.reduce(bits_of(x)) < bits_of(np.array(span, x.dtype)):
        return None  # one pass has shown that no sign bit is set either
    low = -span - 1 if out.dtype.kind == "i" else -1.0
    if low < float(np.minimum.reduce(x)) and float(np.maximum.reduce(x)) < span:
        return None
    outside: Mask = ~((np.float64(low) < x) & (x < np.float64(span)))
    return outside


def _range(dtype: np.dtype[np.generic]) -> tuple[int, int]:
    limits = np.finfo(dtype.str) if dtype.kind == "f" else np.iinfo(dtype.str)
    return int(limits.min), int(limits.max)


def _clamped(out: Array, x: Array) -> None:
    require(out.dtype.kind == "f" or (out.dtype.kind != "b" and x.dtype.kind != "f"))
    if out.itemsize > x.itemsize and x.dtype.kind == "f":  # an infinity goes to the wider limit
        x = x.astype(out.dtype)
    lows, highs = zip(_range(x.dtype), _range(out.dtype), strict=True)
    np.copyto(out, x.clip(x.dtype.type(max(lows)), x.dtype.type(min(highs))), casting="unsafe")


NATIVE = (
    Shortcut(_copy, 1, knows_nans=True, is_one_loop=True),
    Shortcut(_truncate, 1, "f", block_bytes=1 << 19),
    Shortcut(_convert, 1, is_one_loop=True),
    Shortcut(_clamped, 1, "iuf"),
)


def is_upper_half(f: Format) -> bool:
    """Whether its bits are the upper half of a float32's."""
    return (f.bits, f.signed, f.exponent_bits, f.bias, f.nan, f.padding) == (16, True, 8, 127, "ieee", 0)


def _narrow(out: Array, x: Array) -> Mask | None:
    """Rounds a float32 to its upper half, ties to even."""
    bits, room = bits_of(x), np.empty(len(x) + 1, np.uint32)
    work = np.right_shift(bits, 16, out=room[:-1])
    work &= 1
    work += bits
    work += 0x7FFF
    # On a little-endian machine, reading two bytes further on saves a shift.
    np.copyto(bits_of(out), room.view(np.uint16)[1:-1].view(np.uint32), casting="unsafe")
    return nans(x)


TO_UPPER_HALF = Shortcut(_narrow, 1, block_bytes=1 << 19)
