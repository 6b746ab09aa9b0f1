"""PyTorch in eager mode."""

from typing import Any

import ml_dtypes
import numpy as np
import torch

from dtypespec.errors import UsageError
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import numpy_type
from dtypespec.runtimes.base import Job, Unsupported
from dtypespec.runtimes.expressions import ExpressionAdapter, calls_in

FUNCTIONS = """
    isnan isinf isfinite signbit relu add subtract multiply divide floor_divide remainder fmod pow copysign
    maximum minimum fmax fmin atan2 equal:eq not_equal less less_equal greater greater_equal negative abs
    sign reciprocal square sqrt rsqrt clip:clamp where floor ceil trunc round bitwise_and bitwise_or
    bitwise_xor bitwise_invert:bitwise_not bitwise_left_shift bitwise_right_shift logical_and logical_or
    logical_xor logical_not exp expm1 log log1p log2 sin cos tanh erf sigmoid
"""
TEMPLATES = calls_in("torch", FUNCTIONS) | calls_in("torch.nn.functional", "softplus gelu leaky_relu")
TEMPLATES |= {
    "cast": "{0}.to({out})",
    "isinf detect_negative=False": "torch.isposinf({0})",
    "isinf detect_positive=False": "torch.isneginf({0})",
    "trunc_divide": 'torch.div({args}, rounding_mode="trunc")',
    "gelu approximate=none": 'torch.nn.functional.gelu({0}, approximate="none")',
    "gelu approximate=tanh": 'torch.nn.functional.gelu({0}, approximate="tanh")',
    "leaky_relu alpha": "torch.nn.functional.leaky_relu({0}, {alpha})",
    "reduce_max": "torch.amax({0}, -1)",
    "reduce_min": "torch.amin({0}, -1)",
    "argmax": "torch.argmax({0}, -1)",
    "argmin": "torch.argmin({0}, -1)",
}
_QUANTIZE = (
    "torch.quantize_per_channel({0}, {1}.double(), {2}.long(), 0, "
    "{{torch.int8: torch.qint8, torch.uint8: torch.quint8, torch.int32: torch.qint32}}[{out}]).int_repr()"
)
_DEQUANTIZE = "torch._make_per_channel_quantized_tensor({0}, {1}.double(), {2}.long(), 0).dequantize()"


def put(array: Any, device: str = "cpu") -> Any:
    bits = torch.from_numpy(array.view(f"i{array.itemsize}").copy())
    return bits.view(getattr(torch, array.dtype.name)).to(device)


def load(kernel: Any, examples: Any) -> Any:
    def get(y: Any) -> Any:
        if y.dtype.itemsize > 2 or y.dtype == torch.float16 or not y.dtype.is_floating_point:
            return y.cpu().numpy()
        bits = y.view(torch.int16 if y.dtype.itemsize == 2 else torch.int8).cpu().numpy()
        return bits.view(np.dtype(getattr(ml_dtypes, str(y.dtype).removeprefix("torch."))))

    return lambda *inputs: [get(y) for y in kernel(*inputs)]


def torch_type(dtype: DType) -> str:
    # torch names its sub-byte types, but they are packed or have no ops.
    if not hasattr(torch, numpy_type(dtype).name) or (dtype.bits < 8 and dtype.kind != "bool"):
        raise Unsupported(f"torch has no {dtype.name}")
    return f"torch.{dtype.name}"


class Torch(ExpressionAdapter):
    name = "torch"
    forms = frozenset({"array", "scalar", "number", "strided", "transposed", "offset", "in_place"})
    imports = ("import torch",)
    templates = TEMPLATES | {
        "quantize": _QUANTIZE,
        "quantize saturate=True": _QUANTIZE,
        "dequantize": _DEQUANTIZE,
    }
    put = staticmethod(put)
    load = staticmethod(load)

    def __init__(self, device: str = "cpu") -> None:
        super().__init__(**({} if device == "cpu" else {"device": device}))
        torch.set_num_threads(1)
        try:
            self.device = torch.zeros(1, device=device).device
            torch.zeros(1, device=device).cpu()
        except (RuntimeError, AssertionError) as error:
            raise UsageError(
                f"torch cannot use the device {device!r}: {str(error).splitlines()[0]}"
            ) from error

    def type_source(self, dtype: DType) -> str:
        return torch_type(dtype)

    def admit(self, job: Job) -> None:
        super().admit(job)
        if any(
            step.op.endswith("quantize") and job.inputs_of(step)[1].name != "float32" for step in job.steps
        ):
            raise Unsupported("torch quantises only in float32")

    def version(self) -> str:
        cpu = f"cpu, {torch.backends.cpu.get_cpu_capability()}"
        return f"{torch.__version__} ({cpu if self.device.type == 'cpu' else self.device})"
