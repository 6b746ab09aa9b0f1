"""The exact value of an input after promotion."""

from math import isfinite, isnan

from gmpy2 import mpq

from dtypespec.exact.evaluate import preferred
from dtypespec.ir.lower import conversion
from dtypespec.ir.promotion import number_source
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_value
from dtypespec.numerics.rounding import OVERFLOW, nearest_bits, round_to


def converted(semantics: Semantics, bits: int, source: DType, target: DType) -> int:
    """One element after promotion, by the profile's conversion. The spec must have that op loaded."""
    if source is target:
        return bits
    result = preferred(conversion(semantics, source, target), [bits])
    if result is None:
        raise NotTaken(f"{semantics.name} refuses to convert this {source.name} to {target.name}")
    return result


def number_bits(semantics: Semantics, op: str, number: bool | int | float, dtype: DType) -> int:
    """A Python number in the dtype that promotion chose. Raises `OverflowError`."""
    source, converts = number_source(semantics, op, number, dtype)
    if source is None or not (converts or _in_range(number, dtype)):
        raise OverflowError(f"in {semantics.name}, {dtype.name} cannot hold this Python number")
    bits = (
        parse_value(number.hex(), source) if isinstance(number, float) else nearest_bits(mpq(number), source)
    )
    return converted(semantics, bits, source, dtype)


def _in_range(number: float, dtype: DType) -> bool:
    if isinstance(number, float) and not isfinite(number):
        return dtype.has_nan if isnan(number) else dtype.has_inf and (dtype.signed or number > 0)
    return not round_to(mpq(number), dtype).fit & OVERFLOW if number else dtype.has_zero
