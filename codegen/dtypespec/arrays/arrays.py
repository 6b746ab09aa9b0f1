"""Names for the arrays that the other modules pass around.

All of them have one dimension. One of length 1 stands for the same value in every element.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Bits: TypeAlias = NDArray[Any]  # unsigned, as wide as the array element that holds the value
Mask: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[Any]  # float64
Exponents: TypeAlias = NDArray[Any]  # int32

ALWAYS: Mask = np.ones(1, np.bool_)
NEVER: Mask = np.zeros(1, np.bool_)


def clamp(values: Array, low: float, high: float) -> Array:
    """`np.clip` without its cost for each call."""
    clamped: Array = np.minimum(np.maximum(values, low), high)
    return clamped


def on_arrays(function: Callable[..., Array], *inputs: Array) -> Array:
    """Spreads out each operand of length 1, for which NumPy may take a way that rounds differently."""
    size = max(map(len, inputs))
    return function(*(x if len(x) > 1 else x.repeat(max(size, 2)) for x in inputs))[:size]
