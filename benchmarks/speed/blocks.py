"""Block formats, both ways, against the libraries that define them. What they pack is left packed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ml_dtypes  # noqa: F401  (it names bfloat16)
import numpy as np

import dtypespec_kernels as k

from .races import Job, Race, data

MX = ("mxfp8_e4m3", "mxfp8_e5m2", "mxfp6_e2m3", "mxfp6_e3m2", "mxfp4")
FORMATS = (
    *MX,
    "mxint8",
    "nvfp4",
    "q8_0",
    "q4_0",
    "nf4",
    "int4_g128",
    "uint4_g128",
    "fp8_1x128",
    "fp8_128x128",
)
Peer = tuple[str, Job, Callable[[Any], object]]  # its name, its quantiser, and what undoes that


def _numpy(x: Any) -> Peer:
    def quantize() -> Any:
        blocks = x.astype(np.float32, copy=False).reshape(-1, 32)
        steps = np.exp2(np.floor(np.log2(np.abs(blocks).max(1, keepdims=True))) - 6)
        return np.clip(np.rint(blocks / steps), -128, 127).astype(np.int8), steps

    return "NumPy", quantize, lambda q: q[0] * q[1]


def _gguf(name: str, x: Any) -> Peer:
    from gguf import GGMLQuantizationType, quants

    kind = GGMLQuantizationType[name.upper()]
    return "gguf", partial(quants.quantize, x, kind), lambda q: quants.dequantize(q, kind)


def _torchao(name: str, array: Any) -> Peer:
    import torch
    from torchao.prototype.mx_formats import constants, mx_tensor, nvfp4_tensor
    from torchao.quantization import quant_primitives as primitives
    from torchao.quantization.quantize_.workflows.nf4 import nf4_tensor

    torch.set_num_threads(1)
    x = torch.from_numpy(array.view(np.uint8)).view(getattr(torch, array.dtype.name))
    block = (128, 128) if name == "fp8_128x128" else (1, 128)
    if name in MX:
        sixes = constants.DTYPE_FP6_E2M3, constants.DTYPE_FP6_E3M2
        dtype = (torch.float8_e4m3fn, torch.float8_e5m2, *sixes, torch.float4_e2m1fn_x2)[MX.index(name)]
        there = partial(mx_tensor.to_mx, x, dtype, 32)
        return "torchao", there, lambda q: mx_tensor.to_dtype(q[1], q[0], dtype, 32, torch.float32)
    if name == "nvfp4":

        def to_nvfp4() -> Any:
            whole = nvfp4_tensor.per_tensor_amax_to_scale(x.abs().max())
            return nvfp4_tensor.NVFP4Tensor.to_nvfp4(x, 16, whole)

        return "torchao", to_nvfp4, lambda q: q.dequantize(torch.float32)
    if name == "nf4":
        return "torchao", partial(nf4_tensor.to_nf4, x, 64, 256), lambda q: q.get_original_weight()
    if name.startswith("fp8"):

        def to_float8() -> Any:
            scales = primitives._choose_scale_float8(x, block)
            return primitives._quantize_affine_float8(x, scales), scales

        return "torchao", to_float8, lambda q: primitives._dequantize_affine_float8(*q)

    def to_groups() -> Any:
        limits = torch.int8, *((0, 15) if name.startswith("u") else (-8, 7))
        shared = primitives.choose_qparams_affine(x, primitives.MappingType.ASYMMETRIC, block, *limits)
        return primitives.quantize_affine(x, block, *shared, *limits), block, *shared

    return "torchao", to_groups, lambda q: primitives.dequantize_affine(*q, torch.int8)


def _peer(name: str, x: Any) -> Peer:
    return _numpy(x) if name == "mxint8" else (_gguf if name.startswith("q") else _torchao)(name, x)


def _matrix(dtype: str, special: bool = False) -> Any:
    return data(dtype, special=special).reshape(2048, -1)


def _note(axis: int, special: bool) -> str:
    return ", along the first axis" * (axis == 0) + ", half special values" * special


def quantizing(name: str, dtype: str = "float32", axis: int = -1, special: bool = False) -> Race:
    """The peer always has ordinary numbers and the last axis, since not all of them take anything else."""
    peer, theirs, _ = _peer(name, _matrix(dtype))
    ours = partial(k.quantize_blocks, _matrix(dtype, special), name, axis)
    return Race(f"{dtype} to {name}{_note(axis, special)}", peer, ours, theirs)


def dequantizing(name: str, axis: int = -1, special: bool = False) -> Race:
    peer, there, back = _peer(name, _matrix("float32"))
    ours = partial(
        k.dequantize_blocks, k.quantize_blocks(_matrix("float32", special), name, axis), name, axis
    )
    return Race(f"{name} to float32{_note(axis, special)}", peer, ours, partial(back, there()))


def goals() -> Iterator[tuple[Race, float]]:
    yield from ((quantizing(name), 2) for name in ("mxfp4", "nvfp4"))


def races_of(name: str) -> Iterator[Race]:
    """None may be more than ten times slower than its peer."""
    yield from (quantizing(name), quantizing(name, "bfloat16"), quantizing(name, special=True))
    yield from (dequantizing(name), dequantizing(name, special=True))
    if name != "fp8_128x128":  # a tile has no one axis
        yield from (quantizing(name, axis=0), dequantizing(name, axis=0))
