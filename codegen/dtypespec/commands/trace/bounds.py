"""`exact.spread` for whole arrays: bounds on what a kernel can get for a formula, if it may round each step.

They are worked out in float64, and are a little wider than the exact ones. A NaN at an end means no bound.
"""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from dtypespec.exact.spread import _ARGUMENT_ULPS, _MEAN_STEPS, _RESCALING, _ROOT_ULPS
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import AGGREGATES, LENGTH, Apply, Constant, Name, Node
from dtypespec.numerics.lists import aggregates, sides
from dtypespec.runtimes.arrays import Array
from dtypespec.spec.model import Lists

_OWN_ERROR = 2.0**-52  # of float64, for each step here
_RISING: Mapping[str, Callable[[Array], Array]] = {
    name: getattr(np, name) for name in ("sqrt", "exp", "expm1", "log", "log2", "log1p", "tanh")
}


class NoBounds(Exception):
    """The formula has a primitive that is not known here."""


class Bounds(NamedTuple):
    low: Array
    high: Array

    @staticmethod
    def exactly(x: Array) -> "Bounds":
        return Bounds(x, x)

    @property
    def ends(self) -> tuple[Array, ...]:
        return self[self.low is self.high :]

    @property
    def size(self) -> Array:
        return np.abs(self.low) if self.low is self.high else np.asarray(np.maximum(-self.low, self.high))

    def widened(self, error: Array) -> "Bounds":
        return Bounds(self.low - error, self.high + error)

    def join(self, other: "Bounds") -> "Bounds":
        return Bounds(np.minimum(self.low, other.low), np.maximum(self.high, other.high))


def unit(dtype: DType) -> float:
    """The relative error of one rounding to the nearest."""
    return 2.0 ** (-1 - dtype.mantissa_bits) + _OWN_ERROR


def least(dtype: DType) -> float:
    """The error of an underflow. Processors are often set to flush the subnormals of their own formats."""
    return float(dtype.smallest_normal if dtype.exponent_bits >= 8 else dtype.smallest)


def rounded(x: Bounds, dtype: DType, ulps: int = 0) -> Bounds:
    """In either direction, but never to the other sign."""
    step, tiny = 2 * unit(dtype) * (1 + ulps), least(dtype) * (1 + ulps)
    low, high = x.low - (np.abs(x.low) * step + tiny), x.high + (np.abs(x.high) * step + tiny)
    np.maximum(low, 0, out=low, where=x.low >= 0)
    np.minimum(high, 0, out=high, where=x.high <= 0)
    return Bounds(low, high)


def _corners(function: np.ufunc, x: Bounds, y: Bounds) -> Bounds:
    found = [function(a, b) for a in x.ends for b in y.ends]
    return Bounds(reduce(np.minimum, found), reduce(np.maximum, found))


def _magnitude(x: Bounds) -> Bounds:
    return Bounds(np.maximum(np.maximum(x.low, -x.high), 0), x.size)


class Bounder:
    """For one formula, or several ways to one value. Lists lie along the last of three axes."""

    def __init__(
        self,
        dtype: DType,
        named: Mapping[str, Bounds],
        lists: Lists | None = None,
        counted: Array | None = None,
        is_monotone: bool = False,
    ) -> None:
        """`counted` marks the terms that aggregates take, if that is not all.

        With `is_monotone`, terms of 0 or more add up to at least the largest, which `spread` does not ask.
        """
        self._is_monotone = is_monotone
        self._dtype, self._named, self._lists, self._counted = dtype, named, lists, counted
        self._memo: dict[int, Bounds] = {}
        self.magnitudes: Array | None = None  # of the terms of the last sum, added up
        self._sums: list[Array] = []  # those of every sum

    def overflows(self) -> Array:
        """For each list, whether something that has been worked out may leave the finite range."""
        sizes = (*self._sums, *(x.size for x in self._memo.values()))
        return np.asarray(
            reduce(np.logical_or, ((x > float(self._dtype.max)).any(-1, keepdims=True) for x in sizes))
        )

    def of(self, node: Node) -> Bounds:
        if id(node) not in self._memo:
            self._memo[id(node)] = self._worked_out(node)
        return self._memo[id(node)]

    def _length(self) -> Array:
        assert self._lists
        count = self._named[self._lists.inputs[0]].low.shape[-1]
        if self._counted is not None:
            return self._along(np.add, self._counted.astype(np.float64))
        return np.arange(1.0, count + 1) if self._lists.gives == "running" else np.full(1, float(count))

    def _along(self, function: np.ufunc, x: Array) -> Array:
        is_running = self._lists and self._lists.gives == "running"
        return np.asarray(function.accumulate(x, -1) if is_running else function.reduce(x, -1, keepdims=True))

    def _worked_out(self, node: Node) -> Bounds:
        if isinstance(node, Constant):
            return rounded(Bounds.exactly(np.full(1, float(node.value))), self._dtype)
        if isinstance(node, Name):
            return (
                rounded(Bounds.exactly(self._length()), self._dtype)
                if node.name == LENGTH
                else self._named[node.name]
            )
        if node.primitive in AGGREGATES:
            return self._aggregate(node)
        x = self.of(node.args[0])
        is_square = node.args[0] is node.args[-1] if node.primitive == "*" else node.primitive == "pow"
        if is_square and (node.primitive == "*" or node.args[1] == Constant(2)):  # type: ignore[arg-type]
            return rounded(Bounds(*map(np.square, _magnitude(x))), self._dtype)
        return self._operation(node.primitive, x, self.of(node.args[-1]))

    def _operation(self, name: str, x: Bounds, y: Bounds) -> Bounds:
        dtype = self._dtype
        match name:
            case "+":
                return rounded(Bounds(x.low + y.low, x.high + y.high), dtype)
            case "-":
                return rounded(Bounds(x.low - y.high, x.high - y.low), dtype)
            case "*":
                return rounded(_corners(np.multiply, x, y), dtype)
            case "/":  # a kernel may multiply by a rounded reciprocal
                is_apart = (y.low > 0) | (y.high < 0)
                inverse = Bounds(*(np.where(is_apart, 1 / end, np.nan) for end in y[::-1]))
                return self._operation("*", x, rounded(inverse, dtype))
            case "neg":
                return Bounds(-x.high, -x.low)
            case "abs":
                return _magnitude(x)
            case "min" | "max":
                return Bounds(*map(np.minimum if name == "min" else np.maximum, x, y))
            case "pow":
                found = _corners(np.power, x._replace(low=np.where(x.low < 0, np.nan, x.low)), y)
                return rounded(found, dtype, DEFAULT_TOLERANCE)
        if name not in _RISING:
            raise NoBounds
        low, high = map(_RISING[name], rounded(x, dtype, _ARGUMENT_ULPS) if name.startswith("exp") else x)
        if name == "exp":  # vector libraries give up on subnormals
            normal = float(dtype.smallest_normal)
            low, high = np.where(low < normal, 0, low), np.maximum(high, normal)
        return rounded(Bounds(low, high), dtype, _ROOT_ULPS if name == "sqrt" else DEFAULT_TOLERANCE)

    def _aggregate(self, node: Apply) -> Bounds:
        assert self._lists
        name, count = node.primitive, self._length()
        if self._lists.gives == "matrix":
            total, size = self._products(node)
            return self._sum(node, total, size, count + 2)
        terms = self.of(node.args[0])
        if self._counted is not None:
            idle = {"highest": -np.inf, "lowest": np.inf, "product": 1.0}.get(name, 0.0)
            terms = Bounds(*(np.where(self._counted, end, idle) for end in terms))
        if name in ("highest", "lowest"):
            return Bounds(
                *(self._along(np.maximum if name == "highest" else np.minimum, end) for end in terms)
            )
        if name == "product":
            found = self._along(np.multiply, terms.low)
            spoilt = self._along(np.multiply, np.maximum(terms.size, 1)) * count * least(self._dtype)
            error = np.abs(found) * np.expm1(2 * count * unit(self._dtype)) + spoilt
            return Bounds.exactly(found).widened(error if terms.low is terms.high else error * np.nan)
        # A term that needs another aggregate may be summed in one pass, with a running value of that one.
        roundings = (
            count + _RESCALING * (count - 1) * bool(aggregates(node.args[0])) + _MEAN_STEPS * (name == "mean")
        )
        sums = [self._along(np.add, end) for end in terms.ends]
        total = self._sum(node, Bounds(sums[0], sums[-1]), self._along(np.add, terms.size), roundings)
        np.maximum(
            total.low,
            self._along(np.maximum, terms.low) if self._is_monotone else 0,
            out=total.low,
            where=self._along(np.minimum, terms.low) >= 0 if not node.args[1:] else False,
        )
        return Bounds(total.low / count, total.high / count) if name == "mean" else total

    def _products(self, node: Apply) -> tuple[Bounds, Array]:
        """The sums of a matrix's terms, and of their magnitudes."""
        assert self._lists
        split = sides(node.args[0], self._lists.first_side)
        if node.primitive != "sum" or not split or not all(isinstance(x, Name) for own in split for x in own):
            raise NoBounds
        rows, columns = (reduce(np.multiply, (self.of(x).low for x in own)) for own in split)
        columns = columns.swapaxes(-1, -2)
        return Bounds.exactly(rows @ columns), np.abs(rows) @ np.abs(columns)

    def _sum(self, node: Apply, total: Bounds, size: Array, roundings: Array) -> Bounds:
        """In any order, each addition is off by at most half an ULP of the sum of the magnitudes."""
        for start in map(self.of, node.args[1:]):
            total, size = Bounds(total.low + start.low, total.high + start.high), size + start.size
        self._sums.append(size)
        self.magnitudes, step = size, unit(self._dtype)
        return total.widened(roundings * (size * (step * (1 + 4 * step)) + least(self._dtype)))
