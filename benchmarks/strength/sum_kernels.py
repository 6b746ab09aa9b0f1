"""Sums, products, softmaxes and norms as real kernels build them: the honest ways, and the wrong ones.

Each function takes lists along its last axis. `Kernel.function` adapts it to the op's own signature.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import ml_dtypes
import numpy as np

F16, F32, F64, BF16 = np.float16, np.float32, np.float64, ml_dtypes.bfloat16


class Kernel(NamedTuple):
    op: str
    dtypes: str  # the inputs', and after `>` the result's
    name: str
    is_honest: bool
    body: Callable

    @property
    def id(self) -> str:
        return f"{self.op} {self.dtypes}: {self.name}"

    @property
    def function(self) -> Callable:
        inputs, _, out = self.dtypes.partition(">")
        result, body = np.dtype(out or inputs), self.body

        def along(x, axis=-1, dtype=None):
            y = body(np.moveaxis(x, axis, -1)).astype(result)
            return np.moveaxis(y, -1, axis) if y.ndim == x.ndim else y

        def norm(x, axis=-1, epsilon=1e-5):
            return np.moveaxis(body(np.moveaxis(x, axis, -1), F32(epsilon)).astype(result), -1, axis)

        def vecdot(x, y, axis=-1, dtype=None):
            return body(np.moveaxis(x, axis, -1), np.moveaxis(y, axis, -1)).astype(result)

        def matmul(x, y, dtype=None):
            return body(*np.broadcast_arrays(x[:, None, :], y.T[None])).astype(result)

        def matmul_integer(x, y, x_zero_point, y_zero_point):
            zeros = x_zero_point.reshape(-1, 1, 1), y_zero_point.reshape(1, -1, 1)
            return body(*np.broadcast_arrays(x[:, None, :], y.T[None]), *zeros).astype(result)

        def matmul_scaled(x, y, x_scale, y_scale, dtype=None):
            return body(x[:, None, :], y.T[None], x_scale[:, None, :], y_scale.T[None]).astype(result)

        own = {each.__name__: each for each in (vecdot, matmul, matmul_integer, matmul_scaled)}
        return own.get(self.op, norm if self.op.endswith("_norm") else along)


def serial(x, dtype=F32):
    start = np.zeros((*x.shape[:-1], 1), dtype)
    return np.cumsum(np.concatenate([start, x.astype(dtype)], -1), -1, dtype)[..., -1]


def blocks(x, size, fill=0):
    """The list as rows of this size."""
    padding = np.full((*x.shape[:-1], -x.shape[-1] % size), fill, x.dtype)
    return np.concatenate([x, padding], -1).reshape(*x.shape[:-1], -(-x.shape[-1] // size), size)


def pairwise(x):
    x = x.astype(F32)
    while x.shape[-1] > 1:
        x = blocks(x, 2)
        x = x[..., 0] + x[..., 1]
    return serial(x)


def by_lanes(x, lanes=8, join=F32):
    return serial(serial(blocks(x, lanes).swapaxes(-1, -2)), join)


def by_threads(x, threads=4, partial_dtype=F32):
    return serial(serial(blocks(x, max(-(-x.shape[-1] // threads), 1))).astype(partial_dtype))


def by_tiles(x, size, carried):
    """The total is stored in the dtype `carried` between tiles."""
    total = np.zeros(x.shape[:-1], carried)
    for part in np.moveaxis(serial(blocks(x, size)), -1, 0):
        total = (total.astype(F32) + part).astype(carried)
    return total


def compensated(x):
    """Kahan's sum, by blocks to keep it quick. Its correction is NaN beside an infinity."""
    total, lost = np.zeros((2, *x.shape[:-1]), F32)
    for part in np.moveaxis(serial(blocks(x, max(x.shape[-1] // 8, 1))), -1, 0):
        new = total + (part - lost)
        total, lost = new, (new - total) - (part - lost)
    return total


def cut(x, bits):
    """A float32 with only so many bits of fraction."""
    return np.where(np.isnan(x), x, (x.astype(F32).view(np.uint32) >> 23 - bits << 23 - bits).view(F32))


def without(x, place, when):
    return np.delete(x, place, -1) if when(x.shape[-1]) else x


def products(x, y, dtype=F32):
    return (x.astype(F32) * y.astype(F32)).astype(dtype)


def fused(x, y):
    """In 64 lanes, each product joins its total unrounded."""
    total = np.zeros((*x.shape[:-1], 64), F32)
    for part in np.moveaxis(blocks(x.astype(F64) * y.astype(F64), 64), -2, 0):
        total = (total + part).astype(F32)
    return serial(total)


def wide(x, y, dtype=np.int64):
    return x.astype(dtype) * y.astype(dtype)


def saturating_pairs(terms):
    return blocks(terms, 2).sum(-1).clip(-32768, 32767).sum(-1)


def shifted(x, dtype=F32, start=-np.inf):
    x = x.astype(dtype)
    return x - x.max(-1, keepdims=True, initial=start)


def softmax(x, total=serial, stored=F32):
    e = np.exp(x)
    return e.astype(stored).astype(F32) / total(e)[..., None].astype(F32)


def online(x, rescales=True):
    """One pass, in 16 steps. Returns the highest element and the sum."""
    top, total = np.full(x.shape[:-1], -np.finfo(F32).max), np.zeros(x.shape[:-1], F32)
    for part in np.array_split(x.astype(F32), max(min(16, x.shape[-1]), 1), -1):
        new = np.maximum(top, part.max(-1, initial=-np.inf))
        total, top = (
            total * (np.exp(top - new) if rescales else 1) + serial(np.exp(part - new[..., None])),
            new,
        )
    return top[..., None], total[..., None]


def online_softmax(x, rescales=True):
    top, total = online(x, rescales)
    return np.exp(x.astype(F32) - top) * (1 / total)


def logsumexp(x):
    top = x.astype(F32).max(-1, initial=-np.inf)
    top = np.where(np.isfinite(top), top, 0)
    return top + np.log(serial(np.exp(x.astype(F32) - top[..., None])))


def mean(x, dtype=F32):
    return serial(x, dtype).astype(F32)[..., None] / F32(x.shape[-1])


def two_pass(x, epsilon, dtype=F32, count=0):
    d, n = x.astype(F32) - mean(x, dtype), x.shape[-1]
    return d / np.sqrt(mean(d * d) * F32(n / max(n - count, 1)) + epsilon)


def welford(x, epsilon):
    """Up to 64 steps, each of which merges a chunk as Chan and others do."""
    x, seen = x.astype(F32), 0
    centre, squares = np.zeros((2, *x.shape[:-1], 1), F32)
    for part in np.array_split(x, min(64, x.shape[-1]), -1):
        own, count = mean(part), part.shape[-1]
        gap, seen = own - centre, seen + count
        centre = centre + gap * F32(count / seen)
        squares = squares + serial((part - own) ** 2)[..., None] + gap * (own - centre) * F32(count)
    return (x - centre) * (1 / np.sqrt(squares / F32(seen) + epsilon))


def one_pass(x, epsilon, floor=-np.inf):
    x = x.astype(F32)
    return (x - mean(x)) / np.sqrt(np.maximum(mean(x * x) - mean(x) ** 2, floor) + epsilon)


def rms(x, epsilon, squares=F32, total=F32):
    return x.astype(F32) * (1 / np.sqrt(mean(products(x, x, squares), total) + epsilon))


def scaled(x, y, x_scale, y_scale, decode=lambda scale: scale.astype(F64), size=32):
    sums = blocks(x.astype(F64) * y.astype(F64), 32).sum(-1)
    chosen = np.arange(sums.shape[-1]) * 32 // size
    return (sums * decode(x_scale)[..., chosen] * y_scale.astype(F64)).sum(-1)


def _kernels(op: str, dtypes: str, honest: dict[str, Callable], wrong: dict[str, Callable]) -> list[Kernel]:
    groups = ((True, honest), (False, wrong))
    return [
        Kernel(op, dtypes, name, is_honest, body) for is_honest, own in groups for name, body in own.items()
    ]


_ORDERS = {
    "serial": serial,
    "pairwise": pairwise,
    "by lanes": by_lanes,
    "backwards": lambda x: serial(x[..., ::-1]),
    "split over threads": by_threads,
    "in float64": partial(serial, dtype=F64),
}
_DOTS = {name: lambda x, y, order=order: order(products(x, y)) for name, order in _ORDERS.items()}
_FEW_DOTS = {"serial": _DOTS["serial"], "fused": fused}

_ALL = [
    *_kernels(
        "reduce_sum",
        "float32",
        _ORDERS,
        {
            "inputs cut to 22 bits": lambda x: serial(cut(x, 22)),
            "the tail of a loop of 8 is dropped": lambda x: serial(x[..., : max(x.shape[-1] & ~7, 7)]),
            "a term dropped at one remainder of 64": lambda x: serial(
                without(x, -2, lambda n: n % 64 == 45 < n)
            ),
            "a term dropped past 4,096": lambda x: serial(without(x, 4096, lambda n: n > 4096)),
            "overlapping last vectors": lambda x: serial(x) + serial(x[..., 8 : 9 * (x.shape[-1] % 8 == 3)]),
            "a 16-bit count": lambda x: serial(x[..., : x.shape[-1] % 65536]),
            "NaN is skipped": lambda x: serial(np.where(np.isnan(x), 0, x)),
            "infinity is clamped": lambda x: serial(x).clip(-np.finfo(F32).max, np.finfo(F32).max),
            "Kahan's correction turns infinity into NaN": compensated,
            "subnormals are flushed": lambda x: serial(np.where(abs(x) < np.finfo(F32).tiny, 0, x)),
        },
    ),
    *_kernels(
        "reduce_sum",
        "float16",
        _ORDERS,
        {
            "a float16 accumulator": partial(serial, dtype=F16),
            "lanes joined in float16": partial(by_lanes, join=F16),
            "threads hand over float16": partial(by_threads, partial_dtype=F16),
            "a float16 total between tiles of 1,024": partial(by_tiles, size=1024, carried=F16),
            "the result is cut, not rounded": lambda x: cut(serial(x), 10),
        },
    ),
    *_kernels(
        "reduce_sum",
        "bfloat16",
        {"pairwise": pairwise},
        {
            "a bfloat16 total between tiles of 4,096": partial(by_tiles, size=4096, carried=BF16),
            "through float16": lambda x: serial(x.astype(F16)),
        },
    ),
    *_kernels(
        "reduce_sum",
        "int32",
        {"wrapping": partial(serial, dtype=np.int32)},
        {
            "through float32": lambda x: serial(x).astype(np.int64),
            "saturating": lambda x: serial(x, np.int64).clip(-(2**31), 2**31 - 1),
        },
    ),
    *_kernels("reduce_sum", "int64", {}, {"through float64": lambda x: serial(x.astype(np.int64), F64)}),
    *_kernels(
        "reduce_mean",
        "float16",
        {
            "sum, then divide": lambda x: mean(x)[..., 0],
            "times a reciprocal": lambda x: pairwise(x) * (1 / F32(x.shape[-1])),
        },
        {
            "a float16 count": lambda x: serial(x) / F32(F16(x.shape[-1])),
            "the sum is rounded to float16 first": lambda x: serial(x).astype(F16) / F32(x.shape[-1]),
            "over a padded length": lambda x: (
                serial(x) / F32(x.shape[-1] + (-x.shape[-1] % 8) * (x.shape[-1] > 64))
            ),
        },
    ),
    *_kernels(
        "reduce_prod",
        "float16",
        {
            "serial": lambda x: x.astype(F32).prod(-1),
            "by lanes": lambda x: blocks(x.astype(F32), 8, 1).prod(-2).prod(-1),
        },
        {"a float16 accumulator": lambda x: np.cumprod(np.insert(x, 0, 1, -1), -1)[..., -1]},
    ),
    *_kernels(
        "cumulative_sum",
        "bfloat16",
        {"serial": lambda x: np.cumsum(x.astype(F32), -1)},
        {
            "a bfloat16 total": lambda x: np.cumsum(x, -1),
            "the whole less what follows": lambda x: (
                serial(x)[..., None] - np.cumsum(x[..., ::-1].astype(F32), -1)[..., ::-1] + x.astype(F32)
            ),
        },
    ),
    *_kernels(
        "vecdot",
        "float32",
        _DOTS | {"fused": fused},
        {
            "tf32 inputs": lambda x, y: serial(products(cut(x, 10), cut(y, 10))),
            "the second input is cut to 16 bits": lambda x, y: serial(products(x, cut(y, 15))),
            "products cut to 20 bits": lambda x, y: serial(cut(products(x, y), 19)),
            "zeros are skipped": lambda x, y: serial(np.where(x == 0, 0, products(x, y))),
        },
    ),
    *_kernels(
        "matmul",
        "float16",
        _FEW_DOTS,
        {
            "float16 products": lambda x, y: serial(products(x, y, F16)),
            "a split along k, joined in float16": lambda x, y: by_threads(products(x, y), 2, F16),
            "a float16 result between tiles of 256": lambda x, y: by_tiles(products(x, y), 256, F16),
            "a tile's last row is missed": lambda x, y: (
                serial(products(x, y)) * (np.arange(len(x)) != 31)[:, None]
            ),
        },
    ),
    *_kernels(
        "matmul",
        "float8_e4m3fn>float32",
        _FEW_DOTS,
        {"an accumulator of 14 bits": lambda x, y: serial(cut(serial(blocks(products(x, y), 32)), 13))},
    ),
    *_kernels(
        "matmul",
        "uint8,int8>int32",
        {"exact": lambda x, y: wide(x, y).sum(-1)},
        {
            "pairs saturate to 16 bits": lambda x, y: saturating_pairs(wide(x, y)),
            "through float32": lambda x, y: serial(products(x, y)).astype(np.int64),
            "both taken as signed": lambda x, y: wide(x.view(np.int8), y).sum(-1),
        },
    ),
    *_kernels(
        "matmul_integer",
        "uint8,int8>int32",
        {"exact": lambda x, y, a, b: wide(x.astype(int) - a, y.astype(int) - b).sum(-1)},
        {
            "pairs saturate before the zero points count": lambda x, y, a, b: (
                saturating_pairs(wide(x, y)) + (wide(a, b) - wide(x, b) - wide(a, y)).sum(-1)
            ),
            "a zero point is taken away in 8 bits": lambda x, y, a, b: wide(x.astype(int) - a, y - b).sum(-1),
        },
    ),
    *_kernels(
        "matmul_scaled",
        "float4_e2m1fn,float4_e2m1fn,float8_e8m0fnu>float32",
        {"block by block": scaled},
        {
            "the scale's code in place of its value": partial(scaled, decode=lambda x: x.view(np.uint8)),
            "one scale for 64 elements": partial(scaled, size=64),
        },
    ),
    *_kernels(
        "softmax",
        "float32",
        {
            "shifted": lambda x: softmax(shifted(x)),
            "online": online_softmax,
            "in powers of two": lambda x: (
                (e := np.exp2(shifted(x) * F32(np.log2(np.e)))) / pairwise(e)[..., None]
            ),
        },
        {
            "no shift": softmax,
            "the highest starts from 0": lambda x: softmax(shifted(x, start=0)),
            "shifted by the first element": lambda x: softmax(x - x[..., :1]),
            "online, with no rescaling": partial(online_softmax, rescales=False),
            "an epsilon in the sum": lambda x: softmax(shifted(x), lambda e: serial(e) + F32(1e-5)),
            "log2(e) to five digits": lambda x: (
                (e := np.exp2(shifted(x) * F32(1.4427))) / serial(e)[..., None]
            ),
            "a mask of -inf is clamped": lambda x: softmax(shifted(x).clip(-80)),
        },
    ),
    *_kernels(
        "softmax",
        "float16",
        {"shifted": lambda x: softmax(shifted(x))},
        {
            "a float16 sum": lambda x: softmax(shifted(x), partial(serial, dtype=F16)),
            "a float16 shift": lambda x: softmax(shifted(x, F16).astype(F32)),
        },
    ),
    *_kernels(
        "log_softmax",
        "float32",
        {"shifted": lambda x: shifted(x) - np.log(serial(np.exp(shifted(x))))[..., None]},
        {
            "no shift": lambda x: x - np.log(serial(np.exp(x)))[..., None],
            "the logarithm of a softmax": lambda x: np.log(softmax(shifted(x))),
            "the shift is added back first": lambda x: x - logsumexp(x)[..., None],
        },
    ),
    *_kernels(
        "reduce_logsumexp",
        "float32",
        {"shifted": logsumexp},
        {
            "no shift": lambda x: np.log(serial(np.exp(x))),
            "a shift by infinity": lambda x: x.max(-1, initial=-np.inf) + np.log(serial(np.exp(shifted(x)))),
        },
    ),
    *_kernels(
        "layer_norm",
        "float32",
        {"two passes": two_pass, "Welford": welford},
        {
            "the mean square less the squared mean": one_pass,
            "the same, held above zero": partial(one_pass, floor=0),
            "over one less than the length": partial(two_pass, count=1),
            "epsilon outside the root": lambda x, e: (d := x - mean(x)) / (np.sqrt(mean(d * d)) + e),
            "an epsilon of its own": lambda x, e: two_pass(x, F32(1e-6)),
        },
    ),
    *_kernels(
        "layer_norm",
        "float16",
        {"two passes": two_pass, "Welford": welford},
        {"a float16 mean": partial(two_pass, dtype=F16), "the mean square less the squared mean": one_pass},
    ),
    *_kernels(
        "rms_norm",
        "float16",
        {"in float32": rms},
        {
            "float16 squares": partial(rms, squares=F16),
            "a float16 sum": partial(rms, total=F16),
            "no epsilon": lambda x, e: rms(x, F32(0)),
        },
    ),
]
KERNELS = {kernel.id: kernel for kernel in _ALL}
