"""Ways to compute a result with a few of NumPy's loops. `shortcuts` lists them by what they compute."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dtypespec.arrays.arrays import Array, Bits, Mask, on_arrays
from dtypespec.arrays.formats import Format

COMPARISONS = (np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal)
PERIODIC = (np.sin, np.cos, np.tan)
_PART = 1 << 15
_SLIVER = 2.0**-48


@dataclass(frozen=True)
class Shortcut:
    """`fill(out, *inputs)` takes typed arrays, and may return a mask of what it leaves to the rows.

    It raises TypeError for dtypes that it does not serve.
    """

    fill: Callable[..., Mask | None]
    arity: int
    kinds: str = "biuf"  # of the last input, as NumPy spells them
    knows_nans: bool = False  # else a NaN's bits are the processor's choice, and are left to the rows
    is_one_loop: bool = False  # it makes no array, and leaves nothing
    is_estimate: bool = False  # then it may leave any element, whatever its classes
    block_bytes: int = 1 << 18  # of each array; less where there are many temporaries


def require(condition: bool) -> None:
    if not condition:
        raise TypeError


def bits_of(x: Array) -> Bits:
    return x.view(f"u{x.itemsize}")


def nans(x: Array) -> Mask | None:
    """None if there are none, which is quick to learn."""
    if x.itemsize == 2:  # NumPy has no fast loops for float16
        bits = bits_of(x)
        some = np.maximum.reduce(bits) > 0xFC00 or np.maximum.reduce(x.view(np.int16)) > 0x7C00
        return bits & 0x7FFF > 0x7C00 if some else None
    largest = np.maximum.reduce(x)
    return np.isnan(x) if largest != largest else None


def _either(first: Mask | None, second: Mask | None) -> Mask | None:
    return second if first is None else first if second is None else first | second


def overwrite(out: Array, where: Mask, value: int) -> None:
    """Without branches, so that it takes the same time however the mask falls."""
    out *= ~where
    if value:
        out |= where * out.dtype.type(value)


def estimate(fill: Callable[..., Mask | None], arity: int, kinds: str = "f") -> Shortcut:
    """Works on parts that fit the cache, but takes large blocks, since each call of the rows is dear."""

    def fill_parts(out: Array, *inputs: Array) -> Mask | None:
        left = None
        for start in range(0, len(out), _PART):
            part = slice(start, start + _PART)
            if (doubt := fill(out[part], *(x[part] if len(x) > 1 else x for x in inputs))) is not None:
                left = np.zeros(len(out), np.bool_) if left is None else left
                left[part] = doubt
        return left

    return Shortcut(fill_parts, arity, kinds, is_estimate=True, block_bytes=1 << 20)


def ufunc(function: np.ufunc, kinds: str = "biuf", knows_nans: bool = False) -> Shortcut:
    def fill(out: Array, *inputs: Array) -> None:
        function(*inputs, out=out, casting="no")

    return Shortcut(fill, function.nin, kinds, knows_nans, is_one_loop=True)


def extreme(function: np.ufunc, join_zeros: np.ufunc) -> Shortcut:
    """Of floats."""

    def fill(out: Array, x: Array, y: Array) -> None:
        function(x, y, out=out, casting="no")
        # NumPy takes either of -0 and +0. Beside one number that is no zero, that cannot arise.
        may_tie = not any(len(each) == 1 and each[0] for each in (x, y))
        if may_tie and (equal := x == y).any():
            join_zeros(bits_of(x), bits_of(y), out=bits_of(out), where=equal)

    return Shortcut(fill, 2, "f")


def positive_part(out: Array, x: Array) -> None:
    zero = np.zeros(1, x.dtype)
    np.maximum(x, zero, out=out, casting="no")
    if out.dtype.kind == "f":
        out += zero  # turns -0 into +0


def below_zero(out: Array, x: Array) -> None:
    np.less(x, 0, out=out, casting="no")


def signed_unit(out: Array, x: Array) -> Mask | None:
    """1 or 0, with the sign bit of x."""
    require(out.dtype == x.dtype and x.itemsize > 2)
    np.copyto(out, x != 0)
    bits = bits_of(out)
    bits |= bits_of(x) & 1 << 8 * x.itemsize - 1
    return nans(x)


def choose(out: Array, condition: Array, x: Array, y: Array) -> None:
    np.copyto(out, np.where(condition, x, y), casting="no")


def truncated_quotient(out: Array, x: Array, y: Array) -> None:
    if x.dtype.kind == "i" and min(x.min(), y.min()) < 0:
        x = x - np.fmod(x, y)
    np.floor_divide(x, y, out=out, casting="no")


def whole_quotient(function: np.ufunc) -> Shortcut:
    """The floor or the truncation of a float64 quotient, unless rounding that quotient made it whole."""

    def fill(out: Array, x: Array, y: Array) -> Mask | None:
        require(out.itemsize == 8)
        quotient = x / y
        function(quotient, out=out, casting="no")
        doubt: Mask = out == quotient
        if not doubt.any():
            return None
        at = np.flatnonzero(doubt)
        x, y, quotient = (np.broadcast_to(each, out.shape)[at] for each in (x, y, quotient))
        doubt[at] = (np.fmod(x, y) != 0) | np.isinf(quotient)
        return doubt

    return estimate(fill, 2)


def whole_power(out: Array, x: Array, y: Array) -> Mask | None:
    require(out.itemsize > 1)  # else a table is faster
    negative = y < 0 if y.min() < 0 else None  # which NumPy refuses
    np.power(x, y if negative is None else y * ~negative, out=out, casting="no")
    return negative


def _nan_inputs(inputs: tuple[Array, ...]) -> Mask | None:
    """Whether a NaN may drop out of a function of two depends on the C library."""
    return _either(*map(nans, inputs)) if len(inputs) == 2 else None


def barely_reduced(angle: Array, size: Array) -> Mask | None:
    """Where a sine or tangent of this size comes from a large angle that is almost a multiple of pi / 2.

    glibc reduces such an angle to about 110 bits after the point, which leaves an error of up to 14 ULPs.
    """
    if not size.size or (np.fmin.reduce(size, None) > _SLIVER and np.fmax.reduce(size, None) < 1 / _SLIVER):
        return None
    return (np.abs(angle) > 2.0**20) & ((size <= _SLIVER) | (size >= 1 / _SLIVER))


def library(function: np.ufunc) -> Shortcut:
    """NumPy's function of float64, whose finite results the rows give too."""

    def fill(out: Array, *inputs: Array) -> Mask | None:
        require(all(each.dtype == np.float64 for each in (out, *inputs)))
        out[...] = on_arrays(function, *inputs)
        size, top = np.abs(out), 2.0**1023
        if function in PERIODIC:
            return barely_reduced(inputs[0], size)
        return _either(size >= top if np.fmax.reduce(size) >= top else None, _nan_inputs(inputs))

    return estimate(fill, function.nin)


def _nans_by_bits(f: Format, x: Array, magnitude: Array) -> Mask | None:
    """x is read as signed integers."""
    if f.nan == "negative_zero":
        return x == -f.sign_bit if np.minimum.reduce(x) == -f.sign_bit else None
    last = f.max_code + f.has_inf
    return magnitude > last if np.maximum.reduce(magnitude) > last else None


def by_order(function: np.ufunc, f: Format) -> Shortcut:
    """Compares or chooses among floats of any signed format by their bits, as integers."""
    signed = f"i{f.unsigned.itemsize}"

    def fill(out: Array, *inputs: Array) -> Mask | None:
        x, y = inputs[0].view(signed), inputs[1].view(signed)
        first, second = x & f.sign_bit - 1, y & f.sign_bit - 1
        left = _either(_nans_by_bits(f, x, first), _nans_by_bits(f, y, second))
        if function in COMPARISONS:
            first *= np.sign(x)
            second *= np.sign(y)
            function(first, second, out=out, casting="no")
        else:
            flip = x & y
            flip >>= f.bits - 1  # two negative floats are in the reverse order of their bits
            np.bitwise_xor(function(x ^ flip, y ^ flip, out=out.view(signed)), flip, out=out.view(signed))
        return left

    return Shortcut(fill, 2, knows_nans=True)


def with_sign_of(f: Format) -> Shortcut:
    """The first input with the sign bit of the second, in any signed format."""
    signed = f"i{f.unsigned.itemsize}"

    def fill(out: Array, *inputs: Array) -> Mask | None:
        x, y = inputs[0].view(signed), inputs[1].view(signed)
        magnitude = x & f.sign_bit - 1
        np.bitwise_or(magnitude, y & -f.sign_bit, out=out.view(signed))
        return _nans_by_bits(f, x, magnitude)

    return Shortcut(fill, 2, knows_nans=True)
