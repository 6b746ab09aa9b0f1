"""Ways to compute a result with a few of NumPy's loops. `native` decides which, if any, a table may use."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array, Bits, Mask
from .formats import Format
from .operand import Operand


@dataclass(frozen=True)
class Shortcut:
    """`fill(out, *inputs)` takes typed arrays, and may return a mask of what it leaves to the rows."""

    fill: Callable[..., Mask | None]
    arity: int
    kinds: str = "biuf"  # of the last input, as NumPy spells them
    knows_nans: bool = False  # else a NaN's bits are the processor's choice, and are left to the rows
    is_estimate: bool = False  # then it may leave any element, whatever its classes
    block_bytes: int = 1 << 18  # of each array; less where there are many temporaries


def is_native(f: Format) -> bool:
    return f.dtype.isbuiltin == 1 and f.dtype.name == f.name


def _is_upper_half(f: Format) -> bool:
    """Whether its bits are the upper half of a float32's."""
    return (f.bits, f.signed, f.exponent_bits, f.bias, f.nan, f.padding) == (16, True, 8, 127, "ieee", 0)


def _bits(x: Array) -> Bits:
    return x.view(f"u{x.itemsize}")


def nans(x: Array) -> Mask | None:
    """None if there are none, which is quick to learn."""
    if x.itemsize == 2:  # NumPy has no fast loops for float16
        magnitude = _bits(x) & 0x7FFF
        return magnitude > 0x7C00 if magnitude.max() > 0x7C00 else None
    return np.isnan(x) if np.isnan(x.max()) else None


def overwrite(out: Array, where: Mask, value: int) -> None:
    """Without branches, so that it takes the same time however the mask falls."""
    out *= ~where
    out |= where * out.dtype.type(value)


def _ufunc(function: np.ufunc, kinds: str = "biuf", knows_nans: bool = False) -> Shortcut:
    def fill(out: Array, *inputs: Array) -> None:
        function(*inputs, out=out, casting="no")

    return Shortcut(fill, function.nin, kinds, knows_nans)


def _copy(out: Array, x: Array) -> None:
    np.copyto(out, x, casting="no")


def _convert(out: Array, x: Array) -> Mask | None:
    np.copyto(out, x, casting="unsafe")
    if x.dtype.kind != "f" or out.dtype.kind not in "iu":
        return None
    # C leaves the result open outside the range.
    span = 2.0 ** (8 * out.itemsize - (out.dtype.kind == "i"))
    low = -span - 1 if out.dtype.kind == "i" else -1.0
    if low < float(x.min()) and float(x.max()) < span:
        return None
    outside: Mask = ~((np.float64(low) < x) & (x < np.float64(span)))
    return outside


def _saturate(out: Array, x: Array) -> None:
    if out.dtype.kind not in "iu":
        raise TypeError
    if (outside := _convert(out, x)) is not None:
        limits = np.iinfo(out.dtype)
        out *= ~outside
        for side, limit in ((x > 0, limits.max), (x < 0, limits.min)):
            out |= (outside & side) * out.dtype.type(limit)


def _narrow(out: Array, x: Array) -> Mask | None:
    """Rounds a float32 to its upper half, ties to even."""
    bits, room = _bits(x), np.empty(len(x) + 1, np.uint32)
    work = np.right_shift(bits, 16, out=room[:-1])
    work &= 1
    work += bits
    work += 0x7FFF
    # On a little-endian machine, reading two bytes further on saves a shift.
    np.copyto(_bits(out), room.view(np.uint16)[1:-1].view(np.uint32), casting="unsafe")
    return nans(x)


def _widen(x: Array) -> Array:
    wide = _bits(x).astype(np.uint32)
    wide <<= 16
    return wide.view(np.float32)


def _in_float32(shortcut: Shortcut, inputs: Sequence[Format], out: Format) -> Shortcut:
    """A float32 has more than twice the bits of its upper half, so rounding twice does no harm here."""
    widened, narrowed = [_is_upper_half(f) for f in inputs], _is_upper_half(out)

    def fill(result: Array, *operands: Array) -> Mask | None:
        wide = (_widen(x) if widen else x for x, widen in zip(operands, widened, strict=True))
        if not narrowed:
            return shortcut.fill(result, *wide)
        middle = np.empty(len(result), np.float32)
        shortcut.fill(middle, *wide)
        return _narrow(result, middle)

    return replace(shortcut, fill=fill)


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


def _in_float64(function: Callable[..., Array], arity: int = 1) -> Shortcut:
    """Rounds a float64 estimate, and leaves to the rows whatever lies near a tie or a limit."""

    def fill(out: Array, *inputs: Array) -> Mask:
        if out.dtype.kind != "f" or out.itemsize == 8:
            raise TypeError
        estimate, limits = function(*(x.astype(np.float64) for x in inputs)), np.finfo(out.dtype)
        np.copyto(out, estimate, casting="unsafe")
        half, margin = 1 << 51 - limits.nmant, 64
        near_tie = (_bits(estimate) + margin - half) & (2 * half - 1) <= 2 * margin
        size, tiny, top = np.abs(estimate), float(limits.smallest_subnormal), float(limits.max)
        at_limit = (size > tiny / 4) & (size < float(limits.smallest_normal)) | (size > top) & (
            size < 2 * top
        )
        doubt: Mask = near_tie | at_limit
        for x in inputs if arity > 1 else ():  # whether a NaN may drop out depends on the C library
            doubt = doubt | np.isnan(x)
        return doubt

    return Shortcut(fill, arity, "f", is_estimate=True, block_bytes=1 << 16)


def _by_order(function: np.ufunc, f: Format) -> Shortcut:
    """Compares or chooses among floats of any signed format by their bits, as integers."""
    signed, magnitude = f"i{f.unsigned.itemsize}", f.sign_bit - 1

    def has_nan(x: Array) -> bool:
        if f.nan == "negative_zero":
            return bool(x.min() == -f.sign_bit)
        return bool((x & magnitude).max() > f.max_code + f.has_inf)

    def fill(out: Array, *inputs: Array) -> Mask | None:
        x, y = (each.view(signed) for each in inputs)
        flip = (x & y) >> f.bits - 1  # two negative floats are in the reverse order of their bits
        if function in _COMPARISONS:
            apart = ((x | y) & magnitude != 0).view(np.int8)  # the two zeros are equal
            function((x ^ flip) * apart, (y ^ flip) * apart, out=out, casting="no")
        else:
            np.bitwise_xor(function(x ^ flip, y ^ flip), flip, out=out.view(signed))
        return Operand(f, _bits(x)).nan | Operand(f, _bits(y)).nan if has_nan(x) or has_nan(y) else None

    return Shortcut(fill, 2, knows_nans=True, block_bytes=1 << 16)


_COMPARISONS = (np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal)

# These only test and choose, so the classes of the inputs and their order settle what they do.
_CHOICES = (
    Shortcut(_copy, 1, knows_nans=True),
    Shortcut(_saturate, 1, "f"),
    Shortcut(_convert, 1),
    Shortcut(_positive_part, 1),
    Shortcut(_choose, 3, knows_nans=True),
    _extreme(np.maximum, np.bitwise_and),
    _extreme(np.minimum, np.bitwise_or),
    *(_ufunc(function, knows_nans=True) for function in (np.negative, np.absolute, np.copysign)),
    *map(_ufunc, (np.isnan, np.isinf, np.isfinite, np.signbit, np.sign, *_COMPARISONS)),
    *map(_ufunc, (np.logical_and, np.logical_or, np.logical_xor, np.logical_not)),
)
_ORDER_FORMS = ("max(a, b)", "min(a, b)", "compare(a, b)")
_ESTIMATED = ("exp", "expm1", "log", "log1p", "log2", "sin", "cos", "tanh")

# By the form of `value`, whose operands are renamed a and b.
_BY_FORM: dict[str, Sequence[Shortcut]] = {
    **dict.fromkeys(("", "a", "-a", "abs(a)", "max(a, 0)", "compare(a, 0)", *_ORDER_FORMS), _CHOICES),
    "a + b": [_ufunc(np.add)],
    "a - b": [_ufunc(np.subtract)],
    "a * b": [_ufunc(np.multiply)],
    "a * a": [_ufunc(np.square)],
    "a / b": [_ufunc(np.divide, "f")],
    "1 / a": [_ufunc(np.reciprocal, "f")],
    "sqrt(a)": [_ufunc(np.sqrt, "f")],
    "floor(a)": [_ufunc(np.floor, "f")],
    "ceil(a)": [_ufunc(np.ceil, "f")],
    "trunc(a)": [_ufunc(np.trunc, "f")],
    "round(a)": [_ufunc(np.rint, "f")],
    "fmod(a, b)": [_ufunc(np.fmod)],
    "mod(a, b)": [_ufunc(np.remainder)],
    "floor_div(a, b)": [_ufunc(np.floor_divide, "iu"), _in_float64(lambda x, y: np.floor(x / y), 2)],
    "trunc_div(a, b)": [Shortcut(_truncated_quotient, 2, "iu"), _in_float64(lambda x, y: np.trunc(x / y), 2)],
    "and(a, b)": [_ufunc(np.bitwise_and)],
    "or(a, b)": [_ufunc(np.bitwise_or)],
    "xor(a, b)": [_ufunc(np.bitwise_xor)],
    "not(a)": [_ufunc(np.invert)],
    "shift_left(a, b)": [_ufunc(np.left_shift)],
    "shift_right(a, b)": [_ufunc(np.right_shift)],
    "pow(a, b)": [_in_float64(np.power, 2)],
    "atan2(a, b)": [_in_float64(np.arctan2, 2)],
    "1 / sqrt(a)": [_in_float64(lambda x: 1 / np.sqrt(x))],
    "1 / (1 + exp(-a))": [_in_float64(lambda x: 1 / (1 + np.exp(-x)))],
    **{f"{name}(a)": [_in_float64(getattr(np, name))] for name in _ESTIMATED},
}


def candidates(form: str, inputs: Sequence[Format], out: Format) -> Iterator[Shortcut]:
    """Those that compute this form, best first."""
    first, last = inputs[0], inputs[-1]
    fitting = [shortcut for shortcut in _BY_FORM.get(form, ()) if shortcut.arity == len(inputs)]
    halves = [f for f in (*inputs, out) if _is_upper_half(f)]
    has_order = first.is_float and first.signed and (first.bits == 8 or first.name == "float16" or halves)
    if form in _ORDER_FORMS and len(inputs) == 2 and has_order and first is last and first.bits <= 16:
        chosen = (np.maximum, np.minimum) if out is first else _COMPARISONS if out.kind == "bool" else ()
        yield from (_by_order(function, first) for function in chosen)
    if all(map(is_native, (*inputs, out))):
        # For one float16, a table is faster than anything that converts it.
        slow = len(inputs) == 1 and first.name == "float16"
        yield from (s for s in fitting if last.dtype.kind in s.kinds and (not slow or s.knows_nans))
    elif form == "a" and len(inputs) == 1 and first.name == "float32" and halves:
        yield Shortcut(_narrow, 1)
    elif len(inputs) > 1 and last in halves and all(is_native(f) or f is last for f in (*inputs, out)):
        yield from (_in_float32(s, inputs, out) for s in fitting if "f" in s.kinds and not s.is_estimate)
