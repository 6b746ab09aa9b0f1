"""JAX: every job is compiled by XLA, with 64-bit types enabled."""

from typing import Any

import jax
import numpy as np

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Job, Unsupported
from dtypespec.runtimes.expressions import ExpressionAdapter, calls_in
from dtypespec.runtimes.numpy_ import put, templates_for


def load(kernel: Any, examples: Any) -> Any:
    compiled = jax.jit(kernel).lower(*examples).compile()
    return lambda *inputs: [np.asarray(y) for y in compiled(*inputs)]


class Jax(ExpressionAdapter):
    name = "jax"
    forms = frozenset({"array", "scalar", "number", "constant"})
    compiles = True
    batch = 32
    imports = ("import jax", "import jax.numpy as jnp", 'jax.config.update("jax_enable_x64", True)')
    templates = (
        templates_for("jnp")
        | calls_in("jax.nn", "relu sigmoid softplus gelu leaky_relu")
        | calls_in("jax.lax", "rsqrt erf")
        | {
            "cast": "jnp.astype({0}, {out})",
            "trunc_divide": "jax.lax.div({args})",
            "gelu approximate=none": "jax.nn.gelu({0}, approximate=False)",
            "gelu approximate=tanh": "jax.nn.gelu({0}, approximate=True)",
            "leaky_relu alpha": "jax.nn.leaky_relu({0}, {alpha})",
        }
    )
    put = staticmethod(put)
    load = staticmethod(load)

    def __init__(self) -> None:
        super().__init__()

    def admit(self, job: Job) -> None:
        super().admit(job)
        if any(step.op == "trunc_divide" and step.out.is_float for step in job.steps):
            raise Unsupported("jax has no truncating division of floats")

    def type_source(self, dtype: DType) -> str:
        if dtype.is_float and dtype.bits == 6:
            raise Unsupported("jax has no float6")
        return super().type_source(dtype)

    def version(self) -> str:
        return f"{jax.__version__} ({jax.default_backend()})"
