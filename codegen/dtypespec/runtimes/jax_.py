"""JAX: every job is compiled by XLA, with 64-bit types enabled."""

from typing import Any

import jax
import numpy as np

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Unsupported
from dtypespec.runtimes.expressions import ExpressionAdapter
from dtypespec.runtimes.numpy_ import put


def load(kernel: Any, examples: Any) -> Any:
    compiled = jax.jit(kernel).lower(*examples).compile()
    return lambda *inputs: [np.asarray(y) for y in compiled(*inputs)]


class Jax(ExpressionAdapter):
    name = "jax"
    forms = frozenset({"array", "scalar", "number", "constant"})
    compiles = True
    batch = 32
    imports = ("import jax", 'jax.config.update("jax_enable_x64", True)')
    bindings = "jax"
    put = staticmethod(put)
    load = staticmethod(load)

    def __init__(self) -> None:
        super().__init__()

    def type_source(self, dtype: DType) -> str:
        if dtype.is_float and dtype.bits == 6:
            raise Unsupported("jax has no float6")
        return super().type_source(dtype)

    def version(self) -> str:
        return f"{jax.__version__} ({jax.default_backend()})"
