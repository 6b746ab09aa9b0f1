"""A dtype together with the NumPy dtype whose arrays hold it.

A "code" is a float's bits without sign and padding, so codes rise with the magnitude.
"""

from dataclasses import fields
from functools import cache, cached_property
from typing import Any

import ml_dtypes
import numpy as np

from dtypespec.numerics.dtype import DType


class Format(DType):
    @cached_property
    def unsigned(self) -> np.dtype[Any]:
        """The dtype of the bits."""
        return np.dtype(f"uint{self.storage_bits}")

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        """NumPy's or ml_dtypes' dtype of this name and layout, else the carrier's, else raw bits."""
        name = self.carrier or self.name
        scalar = getattr(ml_dtypes, name, None) or np.sctypeDict.get(name)
        if isinstance(scalar, type) and issubclass(scalar, np.generic):
            found: np.dtype[Any] = np.dtype(scalar)
            is_named = found.name == name and found.itemsize == self.unsigned.itemsize
            if is_named and (self.carrier or self._has_layout(found)):
                return found
        return self.unsigned

    def _has_layout(self, dtype: np.dtype[Any]) -> bool:
        if self.values:
            return False
        if self.kind == "bool" or dtype.kind == "b":
            return self.kind == "bool" and dtype.kind == "b"
        if self.is_float != ("float" in dtype.name):
            return False
        if not self.is_float:
            limits = ml_dtypes.iinfo(dtype)
            return (int(limits.min), int(limits.max)) == (self.min_integer, self.max_code)
        info = ml_dtypes.finfo(dtype)
        top = np.array(info.max, dtype).view(self.unsigned).item()
        return (info.nmant, info.minexp, top) == (self.mantissa_bits, self.min_exponent, self.max_code)

    @cached_property
    def is_native(self) -> bool:
        """Whether it is one of NumPy's own dtypes."""
        return self.dtype.isbuiltin == 1 and self.dtype.name == self.name

    @cached_property
    def is_float64(self) -> bool:
        return self.is_native and self.dtype == np.float64

    @cached_property
    def bit_mask(self) -> int:
        return (1 << self.bits) - 1 << self.padding

    @cached_property
    def quiet_nan(self) -> int | None:
        if self.nan in ("none", "negative_zero"):
            return self.sign_bit if self.nan == "negative_zero" else None
        step = 1 << self.mantissa_bits - 1 if self.nan == "ieee" else self.has_inf
        return self.max_code + 1 + step << self.padding

    @cached_property
    def infinity(self) -> int | None:
        return self.max_code + 1 << self.padding if self.has_inf else None

    @cached_property
    def max_exponent(self) -> int:
        return max((self.max_code >> self.mantissa_bits) - self.bias, self.min_exponent)

    @cached_property
    def min_integer(self) -> int:
        return -self.max_code - 1 if self.signed else 0


@cache
def format_of(dtype: DType) -> Format:
    return (
        dtype if isinstance(dtype, Format) else Format(*(getattr(dtype, each.name) for each in fields(DType)))
    )
