"""PyTorch in eager mode."""

from typing import Any

import ml_dtypes
import numpy as np
import torch

from dtypespec.errors import UsageError
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import numpy_type
from dtypespec.runtimes.base import Unsupported
from dtypespec.runtimes.expressions import ExpressionAdapter


def put(array: Any, device: str = "cpu") -> Any:
    bits = torch.from_numpy(array.view(f"i{array.itemsize}").copy())
    return bits.view(getattr(torch, array.dtype.name)).to(device)


def get(y: Any) -> Any:
    if y.dtype.itemsize > 2 or y.dtype == torch.float16 or not y.dtype.is_floating_point:
        return y.cpu().numpy()
    bits = y.view(torch.int16 if y.dtype.itemsize == 2 else torch.int8).cpu().numpy()
    return bits.view(np.dtype(getattr(ml_dtypes, str(y.dtype).removeprefix("torch."))))


def load(kernel: Any, examples: Any) -> Any:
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
    bindings = "torch"
    put = staticmethod(put)
    load = staticmethod(load)
    helpers = (get,)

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

    def version(self) -> str:
        cpu = f"cpu, {torch.backends.cpu.get_cpu_capability()}"
        return f"{torch.__version__} ({cpu if self.device.type == 'cpu' else self.device})"
