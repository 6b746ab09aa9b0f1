"""Shortcuts between dtypes: NumPy's casts, mended where they round or overflow another way."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from dtypespec.arrays.arrays import Array, Mask
from dtypespec.arrays.formats import Format
from dtypespec.arrays.loops import Shortcut, bits_of, estimate, nans, require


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


def _saturating(rounded: Callable[[Array], Array]) -> Shortcut:
    """A float to an integer."""

    def fill(out: Array, x: Array) -> None:
        if (outside := _truncate(out, x := rounded(x))) is not None:
            limits = np.iinfo(out.dtype)
            out *= ~outside
            for side, limit in ((x > 0, limits.max), (x < 0, limits.min)):
                out |= (outside & side) * out.dtype.type(limit)

    return Shortcut(fill, 1, "f", block_bytes=1 << 19)


def _ties_away(x: Array) -> Array:
    """Once truncated. A whole half would carry the float just below 0.5 up to 1."""
    moved: Array = x + np.copysign(np.nextafter(x.dtype.type(0.5), x.dtype.type(0)), x)
    return moved


def _range(dtype: np.dtype[np.generic]) -> tuple[int, int]:
    limits = np.finfo(dtype.str) if dtype.kind == "f" else np.iinfo(dtype.str)
    return int(limits.min), int(limits.max)


def _clamped(out: Array, x: Array) -> None:
    require(out.dtype.kind == "f" or (out.dtype.kind != "b" and x.dtype.kind != "f"))
    if out.itemsize > x.itemsize and x.dtype.kind == "f":  # an infinity goes to the wider limit
        x = x.astype(out.dtype)
    lows, highs = zip(_range(x.dtype), _range(out.dtype), strict=True)
    np.copyto(out, x.clip(x.dtype.type(max(lows)), x.dtype.type(min(highs))), casting="unsafe")


def _directed(up: bool, down: bool) -> Shortcut:
    """A float to a shorter one, whose magnitude may grow if it is positive, or negative, or never."""

    def fill(out: Array, x: Array) -> None:
        require(out.dtype.kind == "f" and out.itemsize < x.itemsize)
        np.copyto(out, x, casting="unsafe")
        size, nearest, bits = np.abs(x), np.abs(out.astype(x.dtype)), bits_of(out)
        outward = x > 0 if up else x < 0 if down else np.False_
        bits += (nearest < size) & outward
        bits -= (nearest > size) & ~outward

    return Shortcut(fill, 1, "f", block_bytes=1 << 17)


NATIVE = (
    Shortcut(_copy, 1, knows_nans=True, is_one_loop=True),
    _saturating(np.asarray),
    *map(_saturating, (np.rint, np.floor, np.ceil)),
    _saturating(_ties_away),
    Shortcut(_truncate, 1, "f"),
    Shortcut(_convert, 1, is_one_loop=True),
    Shortcut(_clamped, 1, "iuf"),
    *(_directed(up, down) for up, down in ((False, False), (True, False), (False, True))),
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


def _narrow_twice(out: Array, x: Array) -> Mask | None:
    """Through float32, which does harm only where that is a tie."""
    middle = x.astype(np.float32)
    nan, tie = _narrow(out, middle), bits_of(middle) & 0xFFFF == 0x8000
    doubt: Mask = tie if nan is None else tie | nan
    return doubt


def to_upper_half(source: Format) -> Shortcut:
    if source.dtype == np.float32:
        return Shortcut(_narrow, 1, block_bytes=1 << 19)
    return estimate(_narrow_twice, 1)


def _widen(x: Array) -> Array:
    wide = bits_of(x).astype(np.uint32)
    wide <<= 16
    return wide.view(np.float32)


def in_float32(shortcut: Shortcut, inputs: Sequence[Format], out: Format) -> Shortcut:
    """A float32 has more than twice the bits of its upper half, so rounding twice does no harm here."""
    widened, narrowed = [is_upper_half(f) for f in inputs], is_upper_half(out)

    def fill(result: Array, *operands: Array) -> Mask | None:
        wide = (_widen(x) if widen else x for x, widen in zip(operands, widened, strict=True))
        if not narrowed:
            return shortcut.fill(result, *wide)
        middle = np.empty(len(result), np.float32)
        shortcut.fill(middle, *wide)
        return _narrow(result, middle)

    return replace(shortcut, fill=fill, is_one_loop=False, picks=None, block_bytes=1 << 17)
