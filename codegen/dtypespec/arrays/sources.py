"""Arrays of bits as the core's sums of products read them: as float32, through a table if they are narrow."""

from functools import lru_cache

import numpy as np

from dtypespec.arrays.arrays import Array, Bits
from dtypespec.arrays.formats import Format, format_of
from dtypespec.arrays.terms import as_floats
from dtypespec.numerics.dtype import DType

Source = tuple[Bits, Array | None]
_FLOAT32 = DType("float32", "float", 32, True, exponent_bits=8, bias=127, nan="ieee", has_inf=True)


@lru_cache(maxsize=256)
def within_float32(dtype: DType) -> bool:
    return dtype.is_float and _FLOAT32.includes(dtype)


def is_readable(dtype: DType) -> bool:
    f = format_of(dtype)
    return f.dtype == np.float32 or (f.storage_bits <= 16 and within_float32(f))


@lru_cache(maxsize=64)
def _values(f: Format) -> Array:
    return as_floats(f, np.arange(1 << f.storage_bits).astype(f.unsigned)).astype(np.float32)


def source(dtype: DType, bits: Bits) -> Source:
    f = format_of(dtype)
    return bits.astype(f.unsigned, copy=False), _values(f) if f.storage_bits <= 16 else None
