"""Exact sums of products, at the speed of a few float64 ones.

Each factor is cut into slices of small integers, each times a power of two that its whole list shares. The
slices are so narrow that a sum of their products is exact in float64, in whatever order it is taken.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import chain
from typing import NamedTuple

import numpy as np

from dtypespec.arrays.arrays import Array, Exponents, Floats
from dtypespec.arrays.real import two_product, two_sum
from dtypespec.numerics.expression import Apply, Constant, Name, Node

_SAFE = 2.0**450  # no product of two numbers within this factor of 1 leaves the range of float64

Parts = list[Floats]  # arrays that add up to a number exactly


def parts_of(node: Node, read: Callable[[str], Parts]) -> Parts | None:
    """None unless the node only adds, subtracts and multiplies, well inside the range of float64."""
    if isinstance(node, Name):
        return read(node.name)
    if isinstance(node, Constant):
        is_held = abs(node.value) < _SAFE and Fraction(float(node.value)) == node.value
        return [np.full(1, float(node.value))] if is_held else None
    if node.primitive not in ("+", "-", "*", "neg", "abs"):
        return None
    args = [parts_of(arg, read) for arg in node.args]
    first, second = args[0], args[-1]
    if first is None or second is None:
        return None
    if node.primitive in ("neg", "abs"):
        is_plain = node.primitive == "neg" or len(first) == 1
        return [-part if node.primitive == "neg" else np.abs(part) for part in first] if is_plain else None
    if not all(map(_is_safe, (*first, *second))):
        return None
    if node.primitive == "*":
        found = [part for a in first for b in second for part in two_product(a, b)]
    else:
        second = second if node.primitive == "+" else [-part for part in second]
        found = [*two_sum(first[0], second[0]), *first[1:], *second[1:]]
    return [found[0], *(part for part in found[1:] if part.any())]


def _is_safe(x: Floats) -> bool:
    size = np.abs(x)
    return bool(size.max(initial=0) < _SAFE and size.min(initial=1, where=size > 0) > 1 / _SAFE)


def product_of(nodes: Sequence[Node]) -> Node:
    return reduce(lambda a, b: Apply("*", (a, b)), nodes)


def _slices(parts: Parts, bits: int) -> Iterator[tuple[Floats, Exponents]]:
    for rest in parts:
        while (top := np.abs(rest).max(-1, keepdims=True)).any():
            unit = np.frexp(top)[1] - bits
            whole = np.trunc(np.ldexp(rest, -unit))
            yield whole, unit
            rest = rest - np.ldexp(whole, unit)


class Total(NamedTuple):
    """It is within `error` of hi + lo."""

    hi: Floats
    lo: Floats
    error: Floats


class ExactSum:
    """Along the last axis, of one factor or of the product of two. Each has three axes.

    For a matrix, each list of the first meets each list of the second.
    """

    def __init__(self, first: Parts, second: Parts | None, gives: str) -> None:
        self._first, self._second, self._gives = first, second, gives

    def _components(self) -> Iterator[tuple[Floats, Exponents]]:
        """Integers, and the powers of two that they count."""
        room = 53 - self._first[0].shape[-1].bit_length()
        if self._second is None:
            yield from ((self._summed(x), unit) for x, unit in _slices(self._first, room))
            return
        others = list(_slices(self._second, room // 2))
        for x, unit in _slices(self._first, room - room // 2):
            for y, other in others:
                if self._gives == "matrix":
                    yield x @ y.swapaxes(1, 2), unit + other.swapaxes(1, 2)
                else:
                    yield self._summed(x * y), unit + other

    def _summed(self, x: Floats) -> Floats:
        summed: Floats = x.cumsum(-1) if self._gives == "running" else x.sum(-1, keepdims=True)
        return summed

    def total(self, addends: Parts) -> Total:
        hi = lo = error = np.zeros((1, 1, 1))
        for whole, unit in chain(((each, np.zeros(1, np.int32)) for each in addends), self._components()):
            part = np.ldexp(whole, unit)
            if (unit < -1074).any():
                error = np.where((unit < -1074) & (whole != 0), np.nan, error)
            hi, lost = two_sum(hi, part)
            lo, lost = two_sum(lo, lost)
            error = error + 2 * np.abs(lost)
        return Total(hi, lo, error)

    def fractions(self, shape: tuple[int, ...], where: tuple[Array, ...]) -> list[Fraction]:
        """The exact sums at some places of the result."""
        least = -2 * (1074 + 53)  # below every unit
        totals = np.zeros(len(where[0]), object)
        for whole, unit in self._components():
            counts, units = (np.broadcast_to(each, shape)[where].astype(np.int64) for each in (whole, unit))
            totals += counts.astype(object) << (units - least).astype(object)
        zeros = [(total & -total).bit_length() - 1 if total else -least for total in totals]
        return [
            (total >> low) * Fraction(2) ** (low + least) for total, low in zip(totals, zeros, strict=True)
        ]
