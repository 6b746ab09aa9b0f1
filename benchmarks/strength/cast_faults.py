"""Wrong conversions. Neither they nor their twins use any of the project's arithmetic."""

from functools import partial
from typing import Any

import ml_dtypes
import numpy as np

from .fault import Array, Fault, Kernel


def narrow(x: Array, to: Any, *, mode: str = "even", saturate: bool = False) -> Array:
    """Round to a signed float of at most 16 bits by searching a table of its values."""
    x, info = x.astype(np.float64), ml_dtypes.finfo(to)
    codes = np.arange(1 << info.bits - 1, dtype=f"u{np.dtype(to).itemsize}")
    table = codes.view(to).astype(np.float64)
    table = table[np.isfinite(table)]
    table = np.append(table, 2 * table[-1] - table[-2])  # the first value past the range
    size = np.abs(x)
    low = np.minimum(np.searchsorted(table, size, "right") - 1, len(table) - 2)
    middle = (table[low] + table[low + 1]) / 2
    grows = {
        "even": (size > middle) | (size == middle) & (low % 2 == 1),
        "away": size >= middle,
        "outward": size > table[low],
        "up": (size > table[low]) & (x > 0) | np.isinf(x),
    }[mode]
    result = table[low + grows]
    result = np.where(result > table[-2], table[-2] if saturate else np.inf, result)
    if info.bits < 8:  # such a format has no NaN
        return np.where(np.isnan(x), table[-2], np.copysign(result, x)).astype(to)
    return np.where(np.isnan(x), np.nan, np.copysign(result, x)).astype(to)


def astype(x: Array, to: Any) -> Array:
    return x.astype(to)


def through(middle: Any, last: Kernel = narrow) -> Kernel:
    return lambda x, to: last(x.astype(middle), to)


def flushed(x: Array) -> Array:
    return np.where(np.abs(x) < ml_dtypes.finfo(x.dtype).smallest_normal, np.copysign(0, x), x).astype(
        x.dtype
    )


def in_body_and_tail(body: Kernel, tail: Kernel, lanes: int = 8) -> Kernel:
    """A vector loop, and a scalar loop for the elements that are left over."""

    def kernel(*args: Any) -> Array:
        result = body(*args)
        in_tail = np.arange(result.size).reshape(result.shape) >= result.size // lanes * lanes
        return np.where(in_tail, tail(*args), result)

    return kernel


def _high_half(x: Array, to: Any, *, add: int, to_even: bool = False, guard: bool = True) -> Array:
    bits = x.view(np.uint32)
    half = (bits + np.uint32(add) + (bits >> 16 & 1) * np.uint32(to_even)) >> 16
    return np.where(np.isnan(x) & guard, 0x7FC0, half).astype(np.uint16).view(to)


def _to_integer(x: Array, to: Any, whole: Kernel = np.trunc) -> Array:
    x, info = whole(np.nan_to_num(x.astype(np.float64))), np.iinfo(to)
    return np.clip(x, info.min, info.max).astype(to)


def _wrapping(x: Array, to: Any) -> Array:
    return _to_integer(x, np.int32).astype(to)


def _sentinel(x: Array, to: Any) -> Array:
    """x86 converts what int32 cannot hold to its minimum, and a saturating pack follows."""
    return _to_integer(np.where(np.abs(x) < 2.0**31, x, -(2.0**31)), to)


def _clamp_in_float32(x: Array, to: Any) -> Array:
    clamped = np.clip(np.nan_to_num(x), np.float32(np.iinfo(to).min), np.float32(np.iinfo(to).max))
    return clamped.astype(np.int64).astype(to)


def _decode(x: Array, to: Any, *, mantissa: int, bias: int, signed: bool, top: str) -> Array:
    """An 8-bit float with no infinity. `top` says what becomes of its highest codes."""
    code = x.view(np.uint8).astype(np.int32)
    size = code & (0x7F if signed else 0xFF)
    exponent, fraction = size >> mantissa, size % (1 << mantissa)
    value = np.ldexp(fraction + (exponent > 0) * 2.0**mantissa, np.maximum(exponent, 1) - bias - mantissa)
    last = 0x7F if signed else 0xFF
    if top == "ieee":
        value = np.where(exponent == last >> mantissa, np.inf, value)
    if top != "number":
        value = np.where(size == last, np.nan, value)
    return np.where(code != size, -value, value).astype(to)


def _exponent_only(x: Array, to: Any, *, low: bool = True, high: bool = True) -> Array:
    code = x.view(np.uint8).astype(np.uint32)
    return (code << 23 | ((code == 0) & low | (code == 255) & high).astype(np.uint32) << 22).view(to)


def _sign_then_size(x: Array, to: Any) -> Array:
    size = narrow(np.abs(x), to).view(np.uint8)
    return (size | np.signbit(x).astype(np.uint8) << 7).view(to)


def _stochastic(x: Array, random: Array, to: Any, *, reaches: Kernel = np.greater_equal) -> Array:
    size = np.abs(np.nan_to_num(x.astype(np.float64)))
    whole = np.floor(size)
    away = reaches(size - whole, 1 - random / 256)
    return _to_integer(np.copysign(whole + away, x), to)


def _inf_to_nan(x: Array, to: Any) -> Array:
    return _saturating(np.where(np.isinf(x), np.nan, x), to)


_saturating = partial(narrow, saturate=True)
_to_bfloat16 = partial(_high_half, add=0x7FFF, to_even=True)
_e4m3 = partial(_decode, mantissa=3, bias=7, signed=True)
_e5m3 = partial(_decode, mantissa=3, bias=15, signed=False)

_PLAIN = {"saturate": False, "rounding": "nearest_even"}
_SATURATE = {**_PLAIN, "saturate": True}
_TRUNCATE = {"rounding": "toward_zero"}
_BF16, _F16, _E4M3 = "float32>bfloat16", "float32>float16", "float32>float8_e4m3fn"
_FNUZ = "float32>float8_e4m3fnuz float32>float8_e5m2fnuz"
_E8M0 = "float8_e8m0fnu>float32"


def _cast(name: str, kind: str, signatures: str, right: Kernel, wrong: Kernel, settings: Any = None) -> Fault:
    return Fault(name, kind, "cast", signatures, right, wrong, _PLAIN if settings is None else settings)


CAST_FAULTS = [
    _cast("bfloat16 is truncated", "rounding", _BF16, _to_bfloat16, partial(_high_half, add=0)),
    _cast(
        "bfloat16 ties go away from zero", "rounding", _BF16, _to_bfloat16, partial(_high_half, add=0x8000)
    ),
    _cast(
        "float8 ties go away from zero",
        "rounding",
        _E4M3,
        _saturating,
        partial(_saturating, mode="away"),
        _SATURATE,
    ),
    _cast(
        "float4 ties go away from zero",
        "rounding",
        "float32>float4_e2m1fn",
        _saturating,
        partial(_saturating, mode="away"),
        {"rounding": "nearest_even"},
    ),
    _cast(
        "rounding up grows the magnitude",
        "rounding",
        _F16,
        partial(narrow, mode="up"),
        partial(narrow, mode="outward"),
        {**_PLAIN, "rounding": "up"},
    ),
    _cast(
        "float to integer rounds to nearest",
        "rounding",
        "float32>int32",
        _to_integer,
        partial(_to_integer, whole=np.rint),
        _TRUNCATE,
    ),
    Fault(
        "stochastic rounding must pass its threshold",
        "rounding",
        "cast_stochastic",
        "float32,uint8>int8",
        _stochastic,
        partial(_stochastic, reaches=np.greater),
    ),
    _cast(
        "float64 to float16 through float32",
        "double rounding",
        "float64>float16",
        narrow,
        through(np.float32),
    ),
    _cast(
        "float64 to bfloat16 through float32",
        "double rounding",
        "float64>bfloat16",
        narrow,
        through(np.float32),
    ),
    _cast(
        "float8 through float16",
        "double rounding",
        _E4M3,
        _saturating,
        through(np.float16, _saturating),
        _SATURATE,
    ),
    _cast(
        "int64 to float32 through float64",
        "double rounding",
        "int64>float32",
        astype,
        through(np.float64, astype),
    ),
    _cast(
        "int32 to bfloat16 through float32", "double rounding", "int32>bfloat16", narrow, through(np.float32)
    ),
    _cast("float16 results are flushed", "flushing", _F16, narrow, lambda x, to: flushed(narrow(x, to))),
    _cast(
        "float16 inputs are flushed",
        "flushing",
        "float16>float32",
        astype,
        lambda x, to: flushed(x).astype(to),
    ),
    _cast(
        "a subnormal is false", "flushing", "float32>bool", lambda x, _: x != 0, lambda x, _: flushed(x) != 0
    ),
    _cast(
        "a cast drops the sign of zero",
        "signed zero",
        _E4M3,
        _saturating,
        lambda x, to: _saturating(x + np.float32(0), to),
        _SATURATE,
    ),
    _cast("fnuz gets a negative zero, which is NaN", "signed zero", _FNUZ, narrow, _sign_then_size),
    _cast(
        "rounding carries out of a NaN's payload",
        "NaN",
        _BF16,
        _to_bfloat16,
        partial(_to_bfloat16, guard=False),
    ),
    _cast(
        "the saturating clamp swallows NaN",
        "NaN",
        _E4M3,
        _saturating,
        lambda x, to: narrow(np.fmax(np.fmin(x, 448), -448), to),
        _SATURATE,
    ),
    _cast("NaN is false", "NaN", "float32>bool", lambda x, _: x != 0, lambda x, _: (x < 0) | (x > 0)),
    _cast(
        "e4m3fn's NaN decodes as 480",
        "encoding",
        "float8_e4m3fn>bfloat16",
        partial(_e4m3, top="nan"),
        partial(_e4m3, top="number"),
    ),
    _cast(
        "e4m3fn's top binade decodes as infinity",
        "encoding",
        "float8_e4m3fn>float32",
        partial(_e4m3, top="nan"),
        partial(_e4m3, top="ieee"),
    ),
    _cast(
        "e5m3fnu's top binade decodes as infinity",
        "encoding",
        "float8_e5m3fnu>float32",
        partial(_e5m3, top="nan"),
        partial(_e5m3, top="ieee"),
    ),
    _cast(
        "e8m0's NaN decodes as infinity",
        "encoding",
        _E8M0,
        _exponent_only,
        partial(_exponent_only, high=False),
    ),
    _cast(
        "e8m0's least value decodes as zero",
        "encoding",
        _E8M0,
        _exponent_only,
        partial(_exponent_only, low=False),
    ),
    _cast("saturate is ignored", "overflow", _E4M3, _saturating, astype, _SATURATE),
    _cast(
        "float16 overflow stays finite",
        "overflow",
        _F16,
        narrow,
        lambda x, to: np.where(np.isinf(x), narrow(x, to), _saturating(x, to)),
    ),
    _cast(
        "overflow is tested before rounding",
        "overflow",
        _F16,
        narrow,
        lambda x, to: narrow(np.where(np.abs(x) > 65504, x * np.inf, x), to),
    ),
    Fault(
        "opset 21 saturates infinity into fnuz",
        "overflow",
        "cast",
        _FNUZ,
        _inf_to_nan,
        _saturating,
        _SATURATE,
        "onnx@21",
    ),
    _cast("float to int8 wraps", "overflow", "float32>int8", _to_integer, _wrapping, _TRUNCATE),
    _cast(
        "float to int8 gives x86's sentinel", "overflow", "float32>int8", _to_integer, _sentinel, _TRUNCATE
    ),
    _cast(
        "int32's limit is clamped in float32",
        "overflow",
        "float32>int32",
        _to_integer,
        _clamp_in_float32,
        _TRUNCATE,
    ),
    _cast(
        "float to uint16 wraps in the tail",
        "position",
        "float32>uint16",
        _to_integer,
        in_body_and_tail(_to_integer, _wrapping),
        _TRUNCATE,
    ),
    _cast("true is sign-extended", "integer", "bool>int32", astype, lambda x, to: -x.astype(to), {}),
    _cast("only the low byte makes a bool", "integer", "int32>bool", astype, through(np.uint8, astype), {}),
    _cast("uint64 converts as signed", "integer", "uint64>float64", astype, through(np.int64, astype)),
]
