"""torchao's quantisers on a CPU, as a target of `dtypespec check`."""

import numpy as np
import torch
from torchao.prototype.mx_formats import constants, kernels, mx_tensor, nvfp4_tensor
from torchao.quantization import quant_primitives as primitives
from torchao.quantization.quantize_.workflows.nf4 import nf4_tensor

MX = {
    "mxfp8_e4m3": torch.float8_e4m3fn,
    "mxfp8_e5m2": torch.float8_e5m2,
    "mxfp6_e2m3": constants.DTYPE_FP6_E2M3,
    "mxfp6_e3m2": constants.DTYPE_FP6_E3M2,
    "mxfp4": torch.float4_e2m1fn_x2,
}
GROUPS = {"int4_g128": (-8, 7), "uint4_g128": (0, 15)}
BLOCKS = {
    **dict.fromkeys(MX, (1, 32)),
    **dict.fromkeys([*GROUPS, "fp8_1x128"], (1, 128)),
    "fp8_128x128": (128, 128),
    "nvfp4": (1, 16),
    "nf4": (1, 64),
}
NF4 = nf4_tensor.to_nf4(torch.ones(2), 2, 1).nf4


def _block(format, x):
    if format not in BLOCKS or any(np.mod(x.shape, BLOCKS[format])):
        raise NotImplementedError("not this format, or not whole blocks")
    return BLOCKS[format]


def _codes(tensor):
    return tensor.contiguous().view(torch.uint8).numpy()


def _int4(tensor):
    return tensor.to(torch.uint8).numpy() & 15


def quantize_blocks(x, format, rule=None, tensor_scale=None):
    if x.dtype != np.float32 or rule not in ((None, "ceil", "rceil", "even") if format in MX else (None,)):
        raise NotImplementedError("only float32, and only torchao's rules")
    block, x = _block(format, x), torch.from_numpy(x.copy())
    if format in MX:
        mode = mx_tensor.ScaleCalculationMode(rule or "floor")
        scales, elements = mx_tensor.to_mx(x, MX[format], 32, mode)
        return _codes(kernels.unpack_uint4(elements) if format == "mxfp4" else elements), _codes(scales)
    if format == "nvfp4":
        whole = nvfp4_tensor.per_tensor_amax_to_scale(x.abs().max())
        whole = whole if tensor_scale is None else torch.tensor(tensor_scale)
        scales, elements = nvfp4_tensor.nvfp4_quantize(x, 16, whole)
        return _codes(kernels.unpack_uint4(elements)), _codes(scales), whole.numpy()
    if format == "nf4":
        scales = nf4_tensor.get_block_absmax(x.flatten(), 64)
        pairs = nf4_tensor.NF4Tensor.convert_to_norm_float_weight(x, len(scales), 64, NF4)
        elements = torch.stack([pairs >> 4, pairs & 15], -1)
        return elements.reshape(x.shape).numpy(), scales.reshape(len(x), -1).numpy()
    if format in GROUPS:
        mapping, limits = primitives.MappingType.ASYMMETRIC, (torch.int8, *GROUPS[format])
        scales, zeros = primitives.choose_qparams_affine(x, mapping, block, *limits, keepdim=True)
        elements = primitives.quantize_affine(x, block, scales, zeros, *limits)
        return _int4(elements), scales.numpy(), _int4(zeros)
    scales = primitives._choose_scale_float8(x, block)
    return _codes(primitives._quantize_affine_float8(x, scales)), scales.numpy()


def dequantize_blocks(quantized, format):
    block, codes = _block(format, quantized.elements), torch.tensor(quantized.elements.view(np.uint8))
    if format == "nvfp4":
        raise NotImplementedError
    if format in MX:
        dtype, scales = MX[format], torch.tensor(quantized.scales.view(np.uint8))
        codes = codes.view(dtype) if "fp8" in format else codes
        codes = kernels.pack_uint4(codes.contiguous()) if format == "mxfp4" else codes.contiguous()
        return mx_tensor.to_dtype(codes, scales, dtype, 32, torch.float32).numpy()
    scales = torch.tensor(quantized.scales).contiguous()
    if format == "nf4":
        return (nf4_tensor.NF4Tensor.dequantize(codes.long(), NF4) * scales.repeat_interleave(64, 1)).numpy()
    if format in GROUPS:
        wide = (x.astype(np.int8, order="C") for x in (quantized.elements, quantized.zero_points))
        elements, zeros = map(torch.from_numpy, wide)
        return primitives.dequantize_affine(elements, block, scales, zeros, torch.int8).numpy()
    return primitives._dequantize_affine_float8(codes.view(torch.float8_e4m3fn), scales).numpy()
