"""The gguf package's quantisers, as a target of `dtypespec check`."""

import numpy as np
from gguf import GGMLQuantizationType, quants

TYPES = {"q8_0": GGMLQuantizationType.Q8_0, "q4_0": GGMLQuantizationType.Q4_0}


def _type(format, x):
    if format not in TYPES or x.shape[-1] % 32:
        raise NotImplementedError("only q8_0 and q4_0, in whole blocks")
    return TYPES[format]


def quantize_blocks(x, format):
    # A block is two bytes of scale and then its elements. In Q4_0, byte i holds the elements i and i + 16.
    data = quants.quantize(x, _type(format, x)).reshape(len(x), x.shape[1] // 32, -1)
    scales, codes = data[..., :2].copy().view(np.float16)[..., 0], data[..., 2:]
    if format == "q4_0":
        codes = np.concatenate([codes & 15, codes >> 4], -1)
    return codes.reshape(x.shape), scales


def dequantize_blocks(quantized, format):
    kind, scales = _type(format, quantized.elements), quantized.scales.copy()[..., None]
    codes = quantized.elements.view(np.uint8).reshape(*scales.shape[:2], 32)
    if format == "q4_0":
        codes = codes[..., :16] | codes[..., 16:] << 4
    data = np.concatenate([scales.view(np.uint8), codes], -1)
    return quants.dequantize(data.reshape(len(data), -1), kind)
