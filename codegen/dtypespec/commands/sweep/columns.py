"""Places in value order, for a whole array of bits."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dtypespec.arrays.formats import format_of
from dtypespec.arrays.operand import Operand
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Bits, bits_type

Array: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]

ZERO_PLACE = 1 << 63  # the place of +0, in every dtype but an unsigned integer


def operand(dtype: DType, bits: Bits) -> Operand:
    return Operand(format_of(dtype), bits)


def is_valid(dtype: DType, bits: Bits) -> Mask:
    valid: Mask = bits & format_of(dtype).bit_mask == bits
    return valid


def place(dtype: DType, bits: Bits) -> Array:
    """Keys in value order, in which neighbours differ by one and -0 is just below +0."""
    if dtype.values:
        places = np.array([ZERO_PLACE + dtype.rank(code) for code in dtype.all_bits()], np.uint64)
        return np.asarray(places[bits & format_of(dtype).bit_mask])
    x = operand(dtype, bits)
    if not dtype.is_float and not dtype.signed:
        return bits.astype(np.uint64)
    code = x.code.astype(np.uint64)
    return np.where(x.sign_set, ZERO_PLACE - dtype.has_negative_zero - code, ZERO_PLACE + code)


def unplace(dtype: DType, places: Array) -> Bits:
    if dtype.values:
        return np.asarray(np.argsort(dtype.values)[places - (ZERO_PLACE + dtype.ranks[0])], bits_type(dtype))
    if dtype.is_float:
        negative = (ZERO_PLACE - dtype.has_negative_zero - places) << dtype.padding | dtype.sign_bit
        places = np.where(places < ZERO_PLACE, negative, (places - ZERO_PLACE) << dtype.padding)
    elif dtype.signed:
        places = places - ZERO_PLACE
    return (places & format_of(dtype).bit_mask).astype(bits_type(dtype))


def ulps(dtype: DType, first: Array, second: Array) -> Array:
    """The steps between two places. The two zeros count as one value."""
    low, high = np.minimum(first, second), np.maximum(first, second)
    steps: Array = high - low - (dtype.has_negative_zero & (low < ZERO_PLACE) & (high >= ZERO_PLACE))
    return steps
