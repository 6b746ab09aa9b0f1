"""What rows test, for a whole array of bits: atoms, the class of `value`, and places in value order.

The arithmetic is that of the kernels' row code, which uses no cast of NumPy's to round.
"""

import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dtypespec.arrays import number as n
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.value import Value
from dtypespec.ir.rule import Rule
from dtypespec.numerics.classes import ATOMS
from dtypespec.numerics.dtype import DType, Rational
from dtypespec.numerics.expression import Constant, Name, Node
from dtypespec.numerics.rounding import ALL_FITS, Fit
from dtypespec.numerics.thresholds import Thresholds
from dtypespec.runtimes.arrays import format_of as format_of
from dtypespec.runtimes.base import Bits, bits_type
from dtypespec.spec.model import VALUE
from dtypespec.spec.outcomes import names_used

Array: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]

ZERO_PLACE = 1 << 63  # the place of +0, in every dtype but an unsigned integer

_OPERATORS: Mapping[str, Callable[..., n.Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "pi": lambda: n.pi,
    "and": n.and_,
    "or": n.or_,
    "not": n.not_,
}
# An atom's traits. Each word is also a class of `Operand`, and the first of a kind holds where no other does.
_TRAITS = {
    "kind": ("normal", "subnormal", "zero", "inf", "qnan", "snan"),
    "size": ("", "below_one", "one", "above_one", "past_width"),
    "parity": ("", "fractional", "odd", "even"),
    "limit": ("", "min", "max"),
}
_FITS = ("underflow", "exact", "inexact", "fringe", "out_of_range")  # in the order of `Fit`


def operand(dtype: DType, bits: Bits) -> Operand:
    return Operand(format_of(dtype), bits)


def constant(value: Rational) -> n.Number:
    return n.constant(str(value))


def number(node: Node, names: Mapping[str, n.Number]) -> n.Number:
    if isinstance(node, Name):
        return names[node.name]
    if isinstance(node, Constant):
        return constant(node.value)
    function: Callable[..., n.Number] = _OPERATORS.get(node.primitive) or getattr(n, node.primitive)
    return function(*(number(arg, names) for arg in node.args))


def uses_value(rule: Rule) -> bool:
    return rule.value is not None and any(
        VALUE in names_used(row.then) or any(box[-1] != ALL_FITS for box in boxes) for row, boxes in rule.rows
    )


@cache
def _atom_table() -> Array:
    table = np.zeros([2, *map(len, _TRAITS.values())], np.uint8)
    for index, atom in enumerate(ATOMS):
        if atom.kind != "empty":
            table[int(atom.negative), *(words.index(getattr(atom, t)) for t, words in _TRAITS.items())] = (
                index
            )
    return table.ravel()


def _classify(x: Operand) -> Array:
    key = np.zeros(len(x.bits), np.uint16) + x.sign_set
    for words in _TRAITS.values():
        trait = np.zeros(len(key), np.uint8)
        for place, word in enumerate(words[1:], start=1):
            np.maximum(trait, getattr(x, word) * np.uint8(place), out=trait)
        key = key * np.uint16(len(words)) + trait
    return _atom_table().take(key)


@cache
def _atom_of_each_code(dtype: DType) -> Array:
    return _classify(operand(dtype, np.arange(1 << dtype.bits, dtype=bits_type(dtype))))


def atoms(dtype: DType, x: Operand) -> Array:
    """Each element's atom, as the position of its bit."""
    return _atom_of_each_code(dtype).take(x.bits) if dtype.storage_bits <= 16 else _classify(x)


def fits(value: Value, size: int) -> Array:
    """Each element's `Fit`, as the position of its bit."""
    found = np.zeros(size, np.uint8) + value.zero + value.negative * value.nonzero * np.uint8(len(_FITS))
    for place, word in enumerate(_FITS, start=Fit.POS_UNDERFLOW.bit_length() - 1):
        found += (getattr(value, word) & value.nonzero) * np.uint8(place)
    return found


def bands(thresholds: Thresholds, x: Operand | Value, size: int) -> Array:
    """Each element's band, as the position of its bit."""
    found = np.zeros(size, np.min_scalar_type(len(thresholds.cuts)))
    for cut in thresholds.cuts:
        found += (x.above if cut.strict else x.at_least)(str(cut.number))
    return found


def is_valid(dtype: DType, bits: Bits) -> Mask:
    valid: Mask = bits & format_of(dtype).all_bits == bits
    return valid


def place(dtype: DType, bits: Bits) -> Array:
    """Keys in value order, in which neighbours differ by one and -0 is just below +0."""
    x = operand(dtype, bits)
    if not dtype.is_float and not dtype.signed:
        return bits.astype(np.uint64)
    code = x.code.astype(np.uint64)
    return np.where(x.sign_set, ZERO_PLACE - dtype.has_negative_zero - code, ZERO_PLACE + code)


def unplace(dtype: DType, places: Array) -> Bits:
    if dtype.is_float:
        negative = (ZERO_PLACE - dtype.has_negative_zero - places) << dtype.padding | dtype.sign_bit
        places = np.where(places < ZERO_PLACE, negative, (places - ZERO_PLACE) << dtype.padding)
    elif dtype.signed:
        places = places - ZERO_PLACE
    return (places & format_of(dtype).all_bits).astype(bits_type(dtype))


def ulps(dtype: DType, first: Array, second: Array) -> Array:
    """The steps between two places. The two zeros count as one value."""
    low, high = np.minimum(first, second), np.maximum(first, second)
    steps: Array = high - low - (dtype.has_negative_zero & (low < ZERO_PLACE) & (high >= ZERO_PLACE))
    return steps
