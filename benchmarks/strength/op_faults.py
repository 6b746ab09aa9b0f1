"""Wrong arithmetic, reductions and quantisation, written with NumPy alone."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np

from .cast_faults import flushed, in_body_and_tail, narrow
from .fault import Array, Fault, Kernel


def _in(middle: Any, function: Kernel) -> Kernel:
    """Work in another dtype, and convert the result back."""
    return lambda *args: function(*(arg.astype(middle) for arg in args)).astype(args[0].dtype)


def _on_integers(function: Callable[..., int]) -> Kernel:
    """Work on Python's integers, and keep the low bits."""
    each = np.vectorize(lambda *args: function(*map(int, args)) % (1 << 64), otypes=[np.uint64])
    return lambda *args: each(*(arg.astype(object) for arg in args)).astype(args[0].dtype)


def _maximum(x: Array, y: Array) -> Array:
    return np.where(x == y, np.where(np.signbit(x), y, x), np.maximum(x, y))


def _minimum(x: Array, y: Array) -> Array:
    return np.where(x == y, np.where(np.signbit(x), x, y), np.minimum(x, y))


def _minimum_with_scalar_path(x: Array, y: Array) -> Array:
    return np.where(np.isnan(x), y, _minimum(x, y)) if y.size == 1 else _minimum(x, y)


def _relu(x: Array) -> Array:
    return np.where(x <= 0, np.zeros_like(x), x)


def _sign(x: Array) -> Array:
    return np.where(x == 0, x, np.sign(x))


def _is_nan16(x: Array, *, above: int) -> Array:
    return np.asarray(x.view(np.uint16) & 0x7FFF > above)


def _round_away(x: Array) -> Array:
    return np.where(np.abs(x - np.trunc(x)) == 0.5, np.trunc(x) + np.sign(x), np.rint(x))


def _round_by_magic(x: Array) -> Array:
    magic = np.float32(1 << 23)
    return np.asarray(np.copysign(np.abs(x) + magic - magic, x))


def _floor_by_int32(x: Array) -> Array:
    whole = np.clip(np.nan_to_num(x), -(2.0**31), 2.0**31).astype(np.int64).astype(x.dtype)
    return np.where(np.isfinite(x) & (x != 0), whole - (whole > x), x)


def _fused(x: Array, y: Array, z: Array) -> Array:
    """The product is exact in float64, and a sum rounded to odd is safe to round again."""
    product, addend = x.astype(np.float64) * y, z.astype(np.float64)
    total = product + addend
    part = total - product
    error = (product - (total - part)) + (addend - part)
    moves = np.isfinite(total) & (error != 0) & (total.view(np.int64) & 1 == 0)
    return np.where(moves, np.nextafter(total, error * np.inf), total).astype(np.float32)


def _trapping_floor_divide(x: Array, y: Array) -> Array:
    if np.any((x == np.iinfo(x.dtype).min) & (y == -1)):
        raise FloatingPointError("SIGFPE")
    return _floor_divide(x, y)


def _floored(x: Array, y: Array, *, large: Kernel | None = None) -> Array:
    """Exact. `large` takes over for the quotients between 2^20 and 2^27."""
    exact = np.vectorize(lambda x, y: _sticky(Fraction(x) // Fraction(y)), otypes=[float])
    quotient = x.astype(np.float64) / y
    ordinary = np.isfinite(quotient) & (quotient != 0)
    whole = exact(*(np.where(ordinary, each, 1).astype(np.float64) for each in (x, y)))
    result = np.where(ordinary, np.copysign(whole, quotient), quotient).astype(x.dtype)
    return np.where((abs(result) > 2**20) & (abs(result) < 2**27), large(x, y), result) if large else result


def _sticky(whole: int) -> float:
    """Rounded to odd, so that it is safe to round again."""
    shift = max(whole.bit_length() - 52, 0)
    return math.ldexp(whole >> shift | (whole % (1 << shift) != 0), shift)


def _truncated(x: int, y: int) -> int:
    return y and abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


def _gelu(x: Array, *, cancels: bool = False) -> Array:
    factor = np.vectorize(lambda u: 1 + math.erf(u) if cancels else math.erfc(-u), otypes=[float])
    return np.where(x == -np.inf, -0.0, x * factor(x / math.sqrt(2)) / 2)


def _sigmoid(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def _fold(pick: Kernel) -> Kernel:
    return lambda x: reduce(pick, np.moveaxis(x, -1, 0), np.full(x.shape[:-1], -np.inf, x.dtype))


def _fold_in_lanes(x: Array) -> Array:
    """Whole vectors of four go through an instruction that drops NaN."""
    cut = x.shape[-1] // 4 * 4
    body = _fold(lambda best, new: np.where(np.isnan(new), best, _maximum(best, new)))(x[..., :cut])
    return _maximum(body, _reduce_max(x[..., cut:]))


def _fold_from_first(x: Array) -> Array:
    """`new > best` is false for a NaN, so one survives only in first place."""
    skipping = _fold(lambda best, new: np.where(np.isnan(new), best, _maximum(best, new)))(x)
    return np.where(np.isnan(x[..., :1]).any(-1), np.float32(np.nan), skipping)


def _argmax_skipping_nan(x: Array) -> Array:
    skipping = np.argmax(np.where(np.isnan(x), -np.inf, x), axis=-1)
    return np.where(np.isnan(x[..., -1]), _argmax(x), skipping)


def _quantize(
    x: Array,
    scale: Array,
    zero: Array,
    *,
    divide: Kernel = np.divide,
    whole: Kernel = np.rint,
    early: bool = False,
) -> Array:
    quotient, info = np.nan_to_num(divide(x, scale).astype(np.float64)), np.iinfo(zero.dtype)
    shifted = whole(quotient + zero) if early else whole(quotient) + zero
    return np.asarray(np.clip(shifted, info.min, info.max)).astype(zero.dtype)


def _by_reciprocal(x: Array, y: Array) -> Array:
    """Only where the reciprocal is a normal number, so that the one fault is its rounding."""
    return np.where((np.abs(y) > 1e-30) & (np.abs(y) < 1e30), x * (1 / y), x / y)


def _dequantize(x: Array, scale: Array, zero: Array, *, middle: Any = np.int32) -> Array:
    return np.asarray((x.astype(middle) - zero.astype(middle)).astype(scale.dtype) * scale)


_wide = partial(_in, np.float64)
_floor_divide = _on_integers(lambda x, y: y and x // y)
_shift_left = _on_integers(lambda x, y: x << y if 0 <= y < 32 else 0)
_reduce_max = _fold(_maximum)
_argmax = partial(np.argmax, axis=-1)

_F32, _INTS = "float32", "int8 int16 int32 int64"
_QUANTIZE = "float32,float32,uint8 float32,float32,int8 float32,float32,int16 float32,float32,uint16"
_FIRST = {"select_last_index": False}

OP_FAULTS = [
    Fault(
        "relu turns NaN into zero", "NaN", "relu", _F32, _relu, lambda x: np.where(x > 0, x, np.zeros_like(x))
    ),
    Fault("relu multiplies by a mask", "NaN", "relu", _F32, _relu, lambda x: x * (x > 0) + np.float32(0)),
    Fault(
        "maximum drops NaN",
        "NaN",
        "maximum",
        "float16 float32 float64",
        _maximum,
        lambda x, y: np.where(np.isnan(x), y, _maximum(x, y)),
    ),
    Fault(
        "sign reads a NaN's sign bit",
        "NaN",
        "sign",
        _F32,
        _sign,
        lambda x: np.where(x == 0, x, np.copysign(np.float32(1), x)),
    ),
    Fault(
        "isnan never sees a bfloat16 NaN",
        "NaN",
        "isnan",
        "bfloat16",
        partial(_is_nan16, above=0x7F80),
        partial(_is_nan16, above=0x7FFF),
    ),
    Fault(
        "isnan sees only quiet NaNs",
        "NaN",
        "isnan",
        "float16",
        partial(_is_nan16, above=0x7C00),
        partial(_is_nan16, above=0x7DFF),
    ),
    Fault("greater_equal is not less", "NaN", "greater_equal", _F32, np.greater_equal, lambda x, y: ~(x < y)),
    Fault(
        "where blends by arithmetic",
        "NaN",
        "where",
        "bool,float32,float32",
        np.where,
        lambda c, x, y: np.where(np.isfinite(x) & np.isfinite(y), np.where(c, x, y), c * x + ~c * y),
    ),
    Fault(
        "clip drops NaN",
        "NaN",
        "clip",
        _F32,
        lambda x, low, high: _minimum(_maximum(x, low), high),
        lambda x, low, high: _minimum(_maximum(np.where(np.isnan(x), low, x), low), high),
    ),
    Fault(
        "minimum prefers +0",
        "signed zero",
        "minimum",
        "float16 float32 float64",
        _minimum,
        lambda x, y: np.where(x == y, _maximum(x, y), _minimum(x, y)),
    ),
    Fault("negative subtracts from zero", "signed zero", "negative", _F32, np.negative, lambda x: 0 - x),
    Fault("abs keeps -0", "signed zero", "abs", _F32, np.abs, lambda x: np.where(x < 0, -x, x)),
    Fault("ceil loses -0", "signed zero", "ceil", _F32, np.ceil, lambda x: np.ceil(x) + np.float32(0)),
    Fault(
        "equal compares bits",
        "signed zero",
        "equal",
        _F32,
        np.equal,
        lambda x, y: (x.view(np.uint32) == y.view(np.uint32)) & ~np.isnan(x),
    ),
    Fault("round sends ties away from zero", "rounding", "round", _F32, np.rint, _round_away),
    Fault("round adds 2^23 at any size", "rounding", "round", _F32, np.rint, _round_by_magic),
    Fault("divide multiplies by the reciprocal", "rounding", "divide", _F32, np.divide, _by_reciprocal),
    Fault(
        "floor_divide rounds a large quotient before it floors",
        "double rounding",
        "floor_divide",
        _F32,
        _floored,
        partial(_floored, large=lambda x, y: np.floor(x / y)),
    ),
    Fault(
        "floor_divide derives a large quotient from fmod",
        "double rounding",
        "floor_divide",
        _F32,
        _floored,
        partial(_floored, large=np.floor_divide),
    ),
    Fault(
        "bfloat16 sums tie away from zero",
        "rounding",
        "add",
        "bfloat16",
        lambda x, y: narrow(x.astype(np.float32) + y.astype(np.float32), x.dtype),
        lambda x, y: narrow(x.astype(np.float32) + y.astype(np.float32), x.dtype, mode="away"),
    ),
    Fault("fma is not fused", "double rounding", "fma", _F32, _fused, lambda x, y, z: x * y + z),
    Fault("fma works in float64", "double rounding", "fma", _F32, _fused, _wide(lambda x, y, z: x * y + z)),
    Fault("products are flushed", "flushing", "multiply", _F32, np.multiply, lambda x, y: flushed(x * y)),
    Fault("less flushes its inputs", "flushing", "less", _F32, np.less, lambda x, y: flushed(x) < flushed(y)),
    Fault(
        "exp flushes its result", "flushing", "exp", _F32, _wide(np.exp), lambda x: flushed(_wide(np.exp)(x))
    ),
    Fault(
        "8-bit sums saturate",
        "overflow",
        "add",
        "int8 uint8",
        np.add,
        lambda x, y: np.clip(x.astype(int) + y, np.iinfo(x.dtype).min, np.iinfo(x.dtype).max).astype(x.dtype),
    ),
    Fault("floor goes through int32", "overflow", "floor", _F32, np.floor, _floor_by_int32),
    Fault(
        "the lowest integer over -1 traps",
        "overflow",
        "floor_divide",
        "int32",
        _floor_divide,
        _trapping_floor_divide,
    ),
    Fault(
        "integer division floors", "integer", "trunc_divide", _INTS, _on_integers(_truncated), _floor_divide
    ),
    Fault(
        "remainder has the dividend's sign",
        "integer",
        "remainder",
        _INTS,
        _on_integers(lambda x, y: y and x % y),
        _on_integers(lambda x, y: y and x - y * _truncated(x, y)),
    ),
    Fault(
        "right shift fills with zeros",
        "integer",
        "bitwise_right_shift",
        "int32",
        _on_integers(lambda x, y: x >> (y if 0 <= y < 32 else 32)),
        _on_integers(lambda x, y: x % 2**32 >> y if 0 <= y < 32 else x >> 32),
    ),
    Fault(
        "int64 division works in float64",
        "integer in floats",
        "trunc_divide",
        "int64",
        _on_integers(_truncated),
        _on_integers(lambda x, y: y and int(float(x) / float(y))),
    ),
    Fault(
        "int64 is compared in float64",
        "integer in floats",
        "equal",
        "int64 uint64",
        np.equal,
        lambda x, y: x.astype(float) == y.astype(float),
    ),
    Fault(
        "int32 maximum works in float32",
        "integer in floats",
        "maximum",
        "int32",
        np.maximum,
        lambda x, y: np.where(x.astype(np.float32) >= y.astype(np.float32), x, y),
    ),
    Fault(
        "expm1 subtracts 1 from exp",
        "naive formula",
        "expm1",
        _F32,
        _wide(np.expm1),
        _wide(lambda x: np.copysign(np.exp(x).astype(np.float32) - 1.0, x)),
    ),
    Fault(
        "log1p adds 1 first",
        "naive formula",
        "log1p",
        _F32,
        _wide(np.log1p),
        lambda x: np.copysign(_wide(np.log)(1 + x), x),
    ),
    Fault(
        "softplus overflows in exp",
        "naive formula",
        "softplus",
        _F32,
        _wide(lambda x: np.logaddexp(x, 0)),
        lambda x: _wide(np.log1p)(_wide(np.exp)(x)),
    ),
    Fault(
        "sigmoid divides infinities",
        "naive formula",
        "sigmoid",
        _F32,
        _wide(_sigmoid),
        _wide(lambda x: np.where(x == np.inf, 1, np.exp(x) / (1 + np.exp(x)))),
    ),
    Fault(
        "tanh divides infinities",
        "naive formula",
        "tanh",
        _F32,
        _wide(np.tanh),
        _wide(lambda x: np.where(np.isinf(x), np.sign(x), np.sinh(x) / np.cosh(x))),
    ),
    Fault(
        "gelu cancels below zero",
        "naive formula",
        "gelu",
        _F32,
        _wide(_gelu),
        _wide(partial(_gelu, cancels=True)),
        {"approximate": "none"},
    ),
    Fault(
        "sin reduces by a rounded 2 pi",
        "naive formula",
        "sin",
        _F32,
        _wide(np.sin),
        _wide(lambda x: np.sin(np.fmod(x, 2 * np.pi))),
    ),
    Fault(
        "fmod multiplies back",
        "naive formula",
        "fmod",
        "float32 float64",
        np.fmod,
        lambda x, y: np.where(np.isinf(y), np.fmod(x, y), np.copysign(x - np.trunc(x / y) * y, x)),
    ),
    Fault(
        "a full-width shift is masked in the tail",
        "position",
        "bitwise_left_shift",
        "int32",
        _shift_left,
        in_body_and_tail(_shift_left, _on_integers(lambda x, y: x << y % 32), lanes=4),
    ),
    Fault(
        "round ties away in the tail",
        "position",
        "round",
        _F32,
        np.rint,
        in_body_and_tail(np.rint, _round_away),
    ),
    Fault(
        "minimum drops NaN beside a scalar", "position", "minimum", _F32, _minimum, _minimum_with_scalar_path
    ),
    Fault(
        "reduce_max drops NaN in whole vectors", "position", "reduce_max", _F32, _reduce_max, _fold_in_lanes
    ),
    Fault(
        "reduce_max keeps NaN only in first place",
        "position",
        "reduce_max",
        _F32,
        _reduce_max,
        _fold_from_first,
    ),
    Fault(
        "reduce_max starts from the lowest finite value",
        "reduction",
        "reduce_max",
        _F32,
        _reduce_max,
        lambda x: _maximum(_reduce_max(x), np.full(x.shape[:-1], np.finfo(x.dtype).min)),
    ),
    Fault(
        "argmax skips all but a last NaN", "reduction", "argmax", _F32, _argmax, _argmax_skipping_nan, _FIRST
    ),
    Fault(
        "argmax takes the last of a tie",
        "reduction",
        "argmax",
        _F32,
        _argmax,
        lambda x: x.shape[-1] - 1 - _argmax(x[..., ::-1]),
        _FIRST,
    ),
    Fault(
        "quantize sends ties away from zero",
        "rounding",
        "quantize",
        _QUANTIZE,
        _quantize,
        partial(_quantize, whole=_round_away),
    ),
    Fault(
        "quantize adds the zero point before rounding",
        "rounding",
        "quantize",
        _QUANTIZE,
        _quantize,
        partial(_quantize, early=True),
    ),
    Fault(
        "quantize multiplies by the reciprocal",
        "rounding",
        "quantize",
        _QUANTIZE,
        _quantize,
        partial(_quantize, divide=_by_reciprocal),
    ),
    Fault(
        "quantize divides in float64",
        "double rounding",
        "quantize",
        _QUANTIZE,
        _quantize,
        partial(_quantize, divide=lambda x, scale: x.astype(np.float64) / scale),
    ),
    Fault(
        "dequantize subtracts in 8 bits",
        "overflow",
        "dequantize",
        "uint8,float32,uint8",
        _dequantize,
        partial(_dequantize, middle=np.uint8),
    ),
]
