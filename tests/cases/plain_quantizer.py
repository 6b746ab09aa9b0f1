"""Block quantisers as one would write them from their descriptions. The tests edit faults into this text."""

import ml_dtypes
import numpy as np

f32, e4m3, e2m1 = np.float32, ml_dtypes.float8_e4m3fn, ml_dtypes.float4_e2m1fn
SHAPES = {"mxfp4": (1, 32), "nvfp4": (1, 16), "q8_0": (1, 32), "q4_0": (1, 32), "uint4_g128": (1, 128)}
SHAPES |= {"nf4": (1, 64), "fp8_1x128": (1, 128), "fp8_128x128": (128, 128)}

LEVELS = f32([])  # NF4's, which the tests supply


def in_blocks(x, format):
    high, wide = SHAPES[format]
    x = np.pad(x, [(0, -len(x) % high), (0, -x.shape[1] % wide)])
    return x.reshape(len(x) // high, high, -1, wide).swapaxes(1, 2).reshape(len(x) // high, -1, high * wide)


def in_tensor(blocks, format, shape):
    high, wide = SHAPES[format]
    x = blocks.reshape(len(blocks), -1, high, wide).swapaxes(1, 2).reshape(len(blocks) * high, -1)
    return x[: shape[0], : shape[1]]


def largest(x):
    return np.abs(x).max(-1, keepdims=True)


def over(x, scale):
    return np.where(scale == 0, np.copysign(0, x), x / scale)


def narrow(x, dtype):
    """From float64 through float32 by rounding to odd, so that it is rounded only once."""
    x = np.clip(x, -float(ml_dtypes.finfo(dtype).max), float(ml_dtypes.finfo(dtype).max))
    single = x.astype(f32)
    bits = single.view(np.uint32) - (np.abs(single) > np.abs(x)) | (single != x)
    return bits.view(f32).astype(dtype)


def mxfp4(x):
    top = largest(x)
    exponent = np.clip(np.frexp(top)[1] - 3, -127, 127)
    exponent[top == 0] = -127
    scales = np.where(np.isfinite(top), exponent + 127, 255).astype(np.uint8)
    return narrow(np.ldexp(x.astype(float), -exponent), e2m1), scales


def nvfp4(x):
    whole = np.abs(x).max() / f32(2688)
    whole = whole if np.isfinite(whole) else f32(np.nan)
    scales = narrow(over(largest(x), 6 * np.float64(whole)), e4m3)
    quotient = over(x, scales.astype(float) * whole)
    return narrow(quotient, e2m1), scales, whole


def q8_0(x):
    step = largest(x) / 127
    product = (x * over(f32(1), step)).astype(float)
    return np.trunc(product + np.copysign(0.5, product)).astype(np.int8), step.astype(np.float16)


def q4_0(x):
    step = np.take_along_axis(x, np.abs(x).argmax(-1)[..., None], -1) / -8
    codes = np.minimum(x * over(f32(1), step) + f32(8.5), 15)
    return codes.astype(np.uint8) & 15, step.astype(np.float16)


def nf4(x):
    middles = (LEVELS[1:] + LEVELS[:-1]) / 2
    return np.searchsorted(middles, over(x, largest(x)), "left").astype(np.uint8), largest(x)


def uint4_g128(x):
    low, high = np.minimum(x.min(-1, keepdims=True), 0), np.maximum(x.max(-1, keepdims=True), 0)
    scales = np.maximum((high - low) / 15, f32(2**-126))
    zeros = np.clip(-np.rint(low / scales), 0, 15)
    codes = np.clip(np.rint(x * (1 / scales)) + zeros, 0, 15)
    return codes.astype(np.uint8), scales, zeros.astype(np.uint8)


def fp8(x):
    scales = largest(x) / 448
    return np.clip(over(x, scales), -448, 448).astype(e4m3), scales


def quantize_blocks(x, format, axis=-1):
    if format not in SHAPES:
        raise NotImplementedError
    x = x.T if axis == 0 else x
    elements, *shared = globals().get(format, fp8)(in_blocks(x.astype(f32), format))
    parts = [in_tensor(elements, format, x.shape), *(each[..., 0] if each.ndim else each for each in shared)]
    return [part.T if axis == 0 else part for part in parts]


def dequantize_blocks(quantized, format, dtype="float32"):
    if format not in SHAPES:
        raise NotImplementedError
    numbers = in_blocks(LEVELS[quantized.elements] if format == "nf4" else f32(quantized.elements), format)
    if format in ("q4_0", "uint4_g128"):
        numbers -= 8 if format == "q4_0" else quantized.zero_points.astype(f32)[..., None]
    numbers = numbers * quantized.scales.astype(f32)[..., None]
    if format == "nvfp4":
        numbers *= quantized.tensor_scale
    return in_tensor(numbers, format, quantized.elements.shape).astype(dtype)
