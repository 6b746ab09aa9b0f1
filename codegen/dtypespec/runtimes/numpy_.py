"""NumPy, with ml_dtypes for the narrow formats."""

import warnings
from typing import Any

import ml_dtypes
import numpy as np

from dtypespec.runtimes.expressions import ExpressionAdapter, calls_in

FUNCTIONS = """
    isnan isinf isfinite signbit add subtract multiply divide floor_divide remainder fmod pow copysign
    maximum minimum fmax fmin atan2 equal not_equal less less_equal greater greater_equal negative abs sign
    reciprocal square sqrt clip where floor ceil trunc round bitwise_and bitwise_or bitwise_xor
    bitwise_invert bitwise_left_shift bitwise_right_shift logical_and logical_or logical_xor logical_not
    exp expm1 log log1p log2 sin cos tanh
"""


def templates_for(module: str) -> dict[str, str]:
    """The ops of any module that follows NumPy's names."""
    return calls_in(module, FUNCTIONS) | {
        "cast": "{0}.astype({out})",
        "isinf detect_negative=False": f"{module}.isposinf({{0}})",
        "isinf detect_positive=False": f"{module}.isneginf({{0}})",
        "reduce_max": f"{module}.max({{0}}, axis=-1)",
        "reduce_min": f"{module}.min({{0}}, axis=-1)",
        "argmax": f"{module}.argmax({{0}}, axis=-1)",
        "argmin": f"{module}.argmin({{0}}, axis=-1)",
    }


def put(array: Any) -> Any:
    return array


def load(kernel: Any, examples: Any) -> Any:
    return kernel


class NumPy(ExpressionAdapter):
    name = "numpy"
    forms = frozenset(
        {"array", "scalar", "number", "strided", "reversed", "transposed", "offset", "in_place"}
    )
    templates = templates_for("np")
    put = staticmethod(put)
    load = staticmethod(load)

    def __init__(self) -> None:
        super().__init__()
        np.seterr(all="ignore")
        warnings.simplefilter("ignore")

    def version(self) -> str:
        return f"{np.__version__} (ml_dtypes {ml_dtypes.__version__})"
