"""Numbers all the inputs of a signature."""

from dataclasses import dataclass

import numpy as np

from dtypespec.commands.sweep.columns import Array
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Bits, bits_type

_WIDEST = {1: 32, 2: 16}  # for each number of inputs
LIMITS = "one input of up to 32 bits, or two of up to 16"


@dataclass(frozen=True)
class Space:
    """An index is the inputs' codes side by side, with the first input in the high bits."""

    dtypes: tuple[DType, ...]

    @property
    def can_be_swept(self) -> bool:
        return max(dtype.bits for dtype in self.dtypes) <= _WIDEST.get(len(self.dtypes), 0)

    def inputs(self, indices: Array) -> list[Bits]:
        codes = [indices]
        if len(self.dtypes) == 2:
            codes = [indices >> self.dtypes[1].bits, indices & (1 << self.dtypes[1].bits) - 1]
        columns = (code.astype(bits_type(d), copy=False) for code, d in zip(codes, self.dtypes, strict=True))
        return [c << d.padding if d.padding else c for c, d in zip(columns, self.dtypes, strict=True)]

    def input(self, index: int) -> tuple[int, ...]:
        return tuple(column.item() for column in self.inputs(np.array([index], np.uint32)))
