"""Classes of values, for whole arrays at once."""

from functools import reduce
from typing import Any

import numpy as np

from dtypespec.commands.diff.values import FRACTIONAL, NAN, Values
from dtypespec.numerics.classes import FINITE, INPUT_CLASSES, NONZERO, SIGN_CLEAR, members
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import Array, numpy_type

_FEW = 32


def values_in(bits: Array, dtype: DType) -> Values:
    """Covers every element."""
    flat = bits.ravel()
    if flat.size <= _FEW or dtype.bits <= 8:
        return _join(dtype, (Values.just(dtype, one) for one in np.unique(flat).tolist()))
    # Within one sign the order of the bits is the order of the values, so four extremes bound them all.
    top, signed = 1 << (dtype.storage_bits - 1), flat.view(f"i{flat.itemsize}")
    ends = [(int(flat.min()), int(signed.max())), (int(signed.min()) % (2 * top), int(flat.max()))]
    sides = [
        pair for pair, is_there in zip(ends, (ends[0][0] < top, ends[1][1] >= top), strict=True) if is_there
    ]
    pairs = [[Values.just(dtype, end) for end in pair] for pair in sides]
    if all(end.mask & NONZERO for pair in pairs for end in pair):
        spans = (Values.of(dtype, FINITE, *sorted((first.low, last.low))) for first, last in pairs)
        return _join(dtype, spans)
    size = flat & (top - 1) if dtype.is_float else flat
    is_special = (size == 0) | (size > dtype.max_code << dtype.padding) if dtype.is_float else flat == 0
    specials = np.unique(flat[is_special]).tolist()
    found = _join(dtype, (Values.just(dtype, one) for one in specials[:_FEW] + specials[-_FEW:]))
    found = found if len(specials) <= 2 * _FEW else found.join(Values.of(dtype, ~NONZERO))
    return found.join(values_in(flat[~is_special], dtype))


def _join(dtype: DType, parts: Any) -> Values:
    return reduce(Values.join, parts, Values(dtype, 0))


class NodeOperand:
    """One operand of a node, as it ran."""

    def __init__(self, bits: Array, dtype: DType) -> None:
        self.bits, self.dtype = bits, dtype
        self._atoms: dict[int, Array] = {}
        self._among: dict[Values, Array] = {}
        self.present = values_in(bits, dtype)

    def among(self, values: Values) -> Array:
        """Exactly `values.holds`, for each element."""
        common = self.present.meet(values)
        if common not in self._among:
            self._among[common] = self._test(common)
        return self._among[common]

    def _test(self, common: Values) -> Array:
        if common == self.present or not common.mask:
            return np.full(self.bits.shape, bool(common.mask))
        found = np.zeros(self.bits.shape, bool)
        for atom, part in members(self.dtype).items():
            if atom & common.mask & NONZERO:
                ends = max(part.low, common.low), min(part.high, common.high)
                first, last = sorted(map(self.dtype.bits_of, ends))
                found |= (self.bits >= first) & (self.bits <= last) & self._has_parity(atom)
            elif atom & common.mask & NAN:
                found |= self._is_nan(atom)
            elif atom & common.mask:
                found |= self.bits == part.samples[0]
        return found

    def _is_nan(self, atom: int) -> Array:
        dtype = self.dtype
        if dtype.nan == "negative_zero":
            return np.asarray(self.bits == dtype.sign_bit)
        code = (self.bits & ((1 << dtype.storage_bits) - 1 - dtype.sign_bit)) >> dtype.padding
        is_quiet = (code >> (dtype.mantissa_bits - 1)) & 1 == 1 if dtype.nan == "ieee" else np.True_
        is_negative = self.bits & dtype.sign_bit != 0
        kind = is_quiet == bool(atom & INPUT_CLASSES["qnan"])
        return np.asarray(
            (code > dtype.max_code + dtype.has_inf) & kind & (is_negative != bool(atom & SIGN_CLEAR))
        )

    def _has_parity(self, atom: int) -> Array:
        if not self._atoms:
            rest = self._remainders()
            even, odd = INPUT_CLASSES["even"], INPUT_CLASSES["odd"]
            self._atoms = {even: rest == 0, odd: rest == 1, FRACTIONAL: (rest != 0) & (rest != 1)}
        return next(found for mask, found in self._atoms.items() if atom & mask)

    def _remainders(self) -> Array:
        if not self.dtype.is_float:
            return self.bits & 1
        with np.errstate(invalid="ignore"):
            return np.asarray(np.abs(self.bits.view(numpy_type(self.dtype)).astype(np.float64)) % 2)
