"""Shortcuts through NumPy's own loops, for NumPy's own dtypes.

A shortcut is never taken on trust. It must compute the same expression as the table, and then give the rows'
result on probes that reach the table's cells. After an edit that NumPy does not follow, no shortcut passes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array, Bits, Mask
from .blocks import Path, Refusal, run
from .formats import Format
from .plan import Plan
from .probes import probes

_BLOCK_BYTES = 1 << 18


@dataclass(frozen=True)
class Shortcut:
    """`fill(out, *inputs)` takes typed arrays, and may return a mask of what it leaves to the rows."""

    fill: Callable[..., Mask | None]
    arity: int
    kinds: str = "biuf"  # of the last input, as NumPy spells them
    moves_bits: bool = False  # so even a NaN comes out the same on every processor


def _ufunc(function: np.ufunc, kinds: str = "biuf", moves_bits: bool = False) -> Shortcut:
    def fill(out: Array, *inputs: Array) -> None:
        function(*inputs, out=out, casting="no")

    return Shortcut(fill, function.nin, kinds, moves_bits)


def _bits(x: Array) -> Bits:
    return x.view(f"u{x.itemsize}")


def _copy(out: Array, x: Array) -> None:
    np.copyto(out, x, casting="no")


def _convert(out: Array, x: Array) -> Mask | None:
    np.copyto(out, x, casting="unsafe")
    if x.dtype.kind != "f" or out.dtype.kind not in "iu":
        return None
    # C leaves the result open outside the range.
    low, high = np.float64(np.iinfo(out.dtype).min - 1), np.float64(np.iinfo(out.dtype).max + 1)
    return None if low < x.min() and x.max() < high else ~((low < x) & (x < high))


def _upper_half(out: Array, x: Array) -> Mask | None:
    """Rounds a float32 to its upper 16 bits, ties to even."""
    bits = _bits(x)
    work = bits >> 16
    work &= 1
    work += bits
    work += 0x7FFF
    work >>= 16
    np.copyto(_bits(out), work, casting="unsafe")
    return np.isnan(x) if np.isnan(x.max()) else None


def _extreme(function: np.ufunc, join_zeros: np.ufunc) -> Shortcut:
    def fill(out: Array, x: Array, y: Array) -> None:
        function(x, y, out=out, casting="no")
        if out.dtype.kind == "f" and (equal := x == y).any():  # NumPy takes either of -0 and +0
            join_zeros(_bits(x), _bits(y), out=_bits(out), where=equal)

    return Shortcut(fill, 2)


def _positive_part(out: Array, x: Array) -> None:
    zero = np.zeros(1, x.dtype)
    np.maximum(x, zero, out=out, casting="no")
    if out.dtype.kind == "f":
        out += zero  # turns -0 into +0


def _choose(out: Array, condition: Array, x: Array, y: Array) -> None:
    np.copyto(out, np.where(condition, x, y), casting="no")


def _truncated_quotient(out: Array, x: Array, y: Array) -> None:
    np.floor_divide(x - np.fmod(x, y), y, out=out, casting="no")


# These only compare, test and choose, so the classes of the inputs settle what they do.
_CHOICES = (
    Shortcut(_copy, 1, moves_bits=True),
    Shortcut(_convert, 1),
    Shortcut(_positive_part, 1),
    Shortcut(_choose, 3, moves_bits=True),
    _extreme(np.maximum, np.bitwise_and),
    _extreme(np.minimum, np.bitwise_or),
    *(_ufunc(function, moves_bits=True) for function in (np.negative, np.absolute, np.copysign)),
    *map(_ufunc, (np.isnan, np.isinf, np.isfinite, np.signbit, np.sign)),
    *map(_ufunc, (np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal)),
    *map(_ufunc, (np.logical_and, np.logical_or, np.logical_xor, np.logical_not)),
)

# By the form of `value`, whose operands are renamed a and b. Each of these is exact or correctly rounded.
_BY_FORM: dict[str, Sequence[Shortcut]] = {
    **dict.fromkeys(("", "a", "-a", "abs(a)", "max(a, 0)", "compare(a, 0)"), _CHOICES),
    **dict.fromkeys(("max(a, b)", "min(a, b)", "compare(a, b)"), _CHOICES),
    "a + b": [_ufunc(np.add)],
    "a - b": [_ufunc(np.subtract)],
    "a * b": [_ufunc(np.multiply)],
    "a * a": [_ufunc(np.square)],
    "a / b": [_ufunc(np.divide, "f"), Shortcut(_truncated_quotient, 2, "iu")],
    "1 / a": [_ufunc(np.reciprocal, "f")],
    "sqrt(a)": [_ufunc(np.sqrt, "f")],
    "floor(a)": [_ufunc(np.floor)],
    "ceil(a)": [_ufunc(np.ceil)],
    "trunc(a)": [_ufunc(np.trunc)],
    "round(a)": [_ufunc(np.rint)],
    "fmod(a, b)": [_ufunc(np.fmod)],
    "mod(a, b)": [_ufunc(np.remainder)],
    "floor_div(a, b)": [_ufunc(np.floor_divide, "iu")],
    "trunc_div(a, b)": [Shortcut(_truncated_quotient, 2, "iu")],
    "and(a, b)": [_ufunc(np.bitwise_and)],
    "or(a, b)": [_ufunc(np.bitwise_or)],
    "xor(a, b)": [_ufunc(np.bitwise_xor)],
    "not(a)": [_ufunc(np.invert)],
    "shift_left(a, b)": [_ufunc(np.left_shift)],
    "shift_right(a, b)": [_ufunc(np.right_shift)],
}


def _is_native(f: Format) -> bool:
    return f.dtype.isbuiltin == 1 and f.dtype.name == f.name


def _candidates(plan: Plan) -> Iterator[Shortcut]:
    if plan.table.form is None or not all(map(_is_native, plan.inputs)):
        return
    if _is_native(plan.out):
        for shortcut in _BY_FORM.get(plan.table.form, ()):
            if shortcut.arity == len(plan.inputs) and plan.inputs[-1].dtype.kind in shortcut.kinds:
                yield shortcut
    elif plan.table.form == "a" and [(f.bits, f.exponent_bits) for f in (*plan.inputs, plan.out)] == [
        (32, 8),
        (16, 8),
    ]:
        yield Shortcut(_upper_half, 1, moves_bits=True)


def _nans(out: Array) -> Mask | None:
    if out.itemsize == 2:  # NumPy has no fast loops for float16
        magnitude = _bits(out) & 0x7FFF
        return magnitude > 0x7C00 if magnitude.max() > 0x7C00 else None
    return np.isnan(out) if np.isnan(out.max()) else None


def _attempt(plan: Plan, shortcut: Shortcut, mind_nans: bool) -> Callable[..., Mask | None]:
    """The shortcut on bits. It returns the elements that are in doubt."""
    out_dtype, dtypes = plan.out.dtype, [f.dtype for f in plan.inputs]

    def attempt(out: Bits, *inputs: Bits) -> Mask | None:
        typed = out.view(out_dtype)
        doubt = shortcut.fill(typed, *map(np.ndarray.view, inputs, dtypes))
        return _nans(typed) if mind_nans else doubt

    return attempt


def _mended(plan: Plan, attempt: Callable[..., Mask | None], constant: Any) -> Path:
    def fill(out: Bits, *inputs: Bits) -> None:
        doubt = attempt(out, *inputs)
        if doubt is None:
            return
        places = np.flatnonzero(np.broadcast_to(doubt, out.shape))
        if constant is not None:
            out[places] = constant
            return
        mended = np.empty(len(places), out.dtype)
        try:
            run(plan.plain, mended, [x if len(x) == 1 else x[places] for x in inputs])
        except Refusal as refusal:
            refusal.index = int(places[refusal.index])
            raise
        out[places] = mended

    return Path(fill, _BLOCK_BYTES // max(f.unsigned.itemsize for f in (*plan.inputs, plan.out)))


def find(plan: Plan) -> Path | None:
    """The first shortcut that agrees with the rows, if there is one."""
    candidates = list(_candidates(plan))
    if not candidates:
        return None
    inputs = probes(plan.inputs, plan.out)
    expected, got = np.empty((2, len(inputs[0])), plan.out.unsigned)
    try:
        run(plan.plain, expected, inputs)
    except Refusal:
        return None
    for shortcut in candidates:
        # A NaN's sign and payload are the processor's choice, so they are left to the rows.
        for mind_nans in (False, True) if shortcut.moves_bits else (True,):
            attempt = _attempt(plan, shortcut, mind_nans and plan.out.is_float and _is_native(plan.out))
            try:
                doubt = attempt(got, *inputs)
            except TypeError:  # NumPy has no such loop
                break
            doubt = np.zeros(len(got), np.bool_) if doubt is None else doubt
            if ((got == expected) | doubt).all():
                results = np.unique(expected[doubt])
                return _mended(plan, attempt, results[0] if len(results) == 1 else None)
    return None
