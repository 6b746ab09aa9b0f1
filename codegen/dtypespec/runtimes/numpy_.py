"""NumPy, with ml_dtypes for the narrow formats."""

import warnings
from typing import Any

import ml_dtypes
import numpy as np

from dtypespec.runtimes.expressions import ExpressionAdapter


def put(array: Any) -> Any:
    return array


def load(kernel: Any, examples: Any) -> Any:
    return kernel


class NumPy(ExpressionAdapter):
    name = "numpy"
    forms = frozenset(
        {"array", "scalar", "number", "strided", "reversed", "transposed", "offset", "in_place"}
    )
    bindings = "numpy"
    put = staticmethod(put)
    load = staticmethod(load)

    def __init__(self) -> None:
        super().__init__()
        np.seterr(all="ignore")
        warnings.simplefilter("ignore")

    def version(self) -> str:
        return f"{np.__version__} (ml_dtypes {ml_dtypes.__version__})"
