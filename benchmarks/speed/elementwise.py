"""Every elementwise float32 op, rounding and layout beside its nearest peer in NumPy or SciPy."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import special

import dtypespec_kernels as k

from .races import SIZE, Race, data

_ROUNDINGS = ("nearest_even", "nearest_away", "toward_zero", "up", "down", "odd")
_WHOLE = {"nearest_even": np.rint, "toward_zero": np.trunc, "up": np.ceil, "down": np.floor}
_POSITIVE = ("sqrt", "rsqrt", "log", "log2", "log10", "log1p", "pow")
_LAYOUTS: dict[str, Callable[[Any], Any]] = {
    "every other element": lambda x: x[::2],
    "reversed": lambda x: x[::-1],
    "transposed": lambda x: x.reshape(1024, -1).T,
    "short rows": lambda x: x.reshape(-1, 8)[:, :4],
}


def _gelu(x: Any) -> Any:
    return x * special.ndtr(x)


def _elu(x: Any) -> Any:
    return np.where(x > 0, x, np.expm1(x))


# An op that is not here has a ufunc of its name.
_PEERS: dict[str, Callable[..., Any]] = {
    "celu": _elu,
    "clip": lambda x, low, high: np.clip(x, low, high),
    "elu": _elu,
    "fma": lambda x, y, z: x * y + z,
    "geglu": lambda x, y: _gelu(x) * y,
    "gelu": _gelu,
    "hard_sigmoid": lambda x: np.clip(x * 0.2 + 0.5, 0, 1),
    "hard_swish": lambda x: x * np.clip(x / 6 + 0.5, 0, 1),
    "leaky_relu": lambda x: np.where(x < 0, x * 0.01, x),
    "log_sigmoid": special.log_expit,
    "mish": lambda x: x * np.tanh(np.log1p(np.exp(x))),
    "nan_to_num": lambda x: np.nan_to_num(x),
    "prelu": lambda x, slope: np.where(x < 0, x * slope, x),
    "relu": lambda x: np.maximum(x, 0),
    "round": np.rint,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "selu": lambda x: _elu(x) * 1.05,
    "shrink": lambda x: np.where(np.abs(x) > 0.5, x, 0),
    "sigmoid": special.expit,
    "silu": lambda x: x * special.expit(x),
    "softplus": lambda x: np.logaddexp(x, 0),
    "softsign": lambda x: x / (1 + np.abs(x)),
    "swiglu": lambda x, y: x * special.expit(x) * y,
    "thresholded_relu": lambda x: np.where(x > 1, x, 0),
    "trunc_divide": lambda x, y: np.trunc(x / y),
    "erf": special.erf,
    "erfc": special.erfc,
}


def _inputs(name: str, count: int, special: bool) -> list[Any]:
    inputs = [
        data("float32", seed, SIZE, special, positive=name in _POSITIVE and not seed) for seed in range(count)
    ]
    if name in ("asin", "acos", "atanh", "acosh") and not special:
        return [1 + np.abs(inputs[0]) if name == "acosh" else np.tanh(inputs[0])]
    return inputs


def _race(case: str, ours: Callable[..., Any], theirs: Callable[..., Any], *inputs: Any) -> Race:
    return Race(case, "", partial(ours, *inputs), partial(theirs, *inputs), inputs[0].size)


def ops(special: bool = False) -> Iterator[Race]:
    for name in (name for name in k.__all__ if not name.startswith("logical")):
        peer: Any = _PEERS.get(name, getattr(np, name, None))
        if isinstance(peer, np.ufunc) and not peer.signature and "f" * peer.nin + "-" in str(peer.types):
            yield _race(name, getattr(k, name), peer, *_inputs(name, peer.nin, special))
        elif name in _PEERS:
            yield _race(name, getattr(k, name), peer, *_inputs(name, peer.__code__.co_argcount, special))
    x, y = _inputs("", 2, special)
    whole, scale, zero = data("int32") - 20, np.float32(0.05), np.int8(0)
    yield _race("where", k.where, np.where, data("bool"), x, y)
    yield _race("ldexp", k.ldexp, np.ldexp, x, whole)
    yield _race("clip to numbers", lambda x: k.clip(x, -1, 1), lambda x: np.clip(x, -1, 1), x)
    yield _race("max", k.max, np.maximum, x, y)
    yield _race("sum", k.sum, np.add, x, y)

    def quantize(x: Any) -> Any:
        return np.clip(np.rint(x / scale), -128, 127).astype(np.int8)

    def dequantize(x: Any) -> Any:
        return (x.astype(np.float32) - zero) * scale

    yield _race("quantize", lambda x: k.quantize(x, scale, zero), quantize, x)
    yield _race("dequantize", lambda x: k.dequantize(x, scale, zero), dequantize, whole.astype(np.int8))
    yield _race(
        "dynamic_quantize_linear", k.dynamic_quantize_linear, lambda x: quantize(x - x.min() + x.max()), x
    )


def casts(special: bool = False) -> Iterator[Race]:
    """NumPy has one rounding to a float. To an integer, the peer rounds first if NumPy can."""
    pairs = [("float32", to) for to in ("float16", "bfloat16", "float8_e4m3fn", "int8", "int32", "int64")]
    for source, to in [*pairs, *((source, "float32") for source in ("float64", "int32", "int64"))]:
        x = data(source, special=special)
        for rounding in _ROUNDINGS:
            first = _WHOLE.get(rounding, np.rint) if "int" in to and rounding != "toward_zero" else np.asarray
            ours = partial(k.cast, dtype=to, rounding=rounding)
            yield _race(f"{source} to {to}, {rounding}", ours, lambda x, f=first, to=to: f(x).astype(to), x)
    (x,), random = _inputs("", 1, special), data("uint16")
    for case, ours in {
        "float32 to tf32": partial(k.cast, dtype="tf32"),
        "float32 to bfloat16, stochastic": lambda x: k.cast_stochastic(x, random, "bfloat16"),
    }.items():
        yield _race(case, ours, lambda x: x.astype("bfloat16"), x)


def layouts() -> Iterator[Race]:
    x, y = _inputs("", 2, special=False)
    for note, view in _LAYOUTS.items():
        yield _race(f"add, {note}", k.add, np.add, view(x), view(y))
        yield _race(f"exp, {note}", k.exp, np.exp, view(x))
        yield _race(f"to int32, {note}", partial(k.cast, dtype="int32"), lambda x: x.astype("int32"), view(x))
    yield _race("add, broadcast along rows", k.add, np.add, x.reshape(1024, -1), y[:1024, None])
