"""The steps of a block format. The kernels carry a copy of this module."""

from typing import NamedTuple

# What the steps are given, and what they must define.
X, ELEMENT, VALUE = "x", "element", "value"
SCALE, ZERO_POINT, TENSOR_SCALE = "scale", "zero_point", "tensor_scale"
# Attributes of the scale op, which a format sets.
RULE, EPSILON = "rule", "epsilon"


class BlockStep(NamedTuple):
    """An op on each element, or on what a block shares. A reduction runs over the block."""

    name: str
    op: str
    inputs: tuple[str | float, ...]
    dtype: str | None = None
    attrs: tuple[tuple[str, str], ...] = ()  # as typed
    pick: str | None = None  # the result is this one's element, at the index that a reduction gives
