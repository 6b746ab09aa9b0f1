"""Float64 bounds on a formula. They settle the rounding of nearly every result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dtypespec.arrays.arrays import Floats, Mask
from dtypespec.arrays.real import two_product, two_sum

_STEP = 2.0**-52
_LIBRARY_STEPS = 8  # NumPy's functions keep within 4 ULPs
_TINY, _LEAST = 2.0**-960, 2.0**-1074
_RISING: dict[str, Callable[[Floats], Floats]] = {
    name: getattr(np, name) for name in ("sqrt", "exp", "expm1", "log", "log2", "log1p", "tanh")
}


class Enclosure(NamedTuple):
    """A NaN at either end says nothing of the value."""

    low: Floats
    high: Floats

    @staticmethod
    def exactly(x: Floats) -> "Enclosure":
        return Enclosure(x, x)

    @staticmethod
    def around(x: Floats, error: Floats) -> "Enclosure":
        if not error.any():
            return Enclosure(x, x)
        margin = np.where(error == 0, 0, error + np.abs(x) * _STEP)
        return Enclosure(x - margin, x + margin)

    @property
    def is_exact(self) -> bool:
        return self.low is self.high

    def where(self, kept: Mask | None, other: float) -> "Enclosure":
        if kept is None:
            return self
        return _of_ends(lambda end: np.where(kept, end, other), self)


UNKNOWN = Enclosure(np.full(1, np.nan), np.full(1, np.nan))


def _of_ends(function: Callable[[Floats], Floats], x: Enclosure) -> Enclosure:
    low = function(x.low)
    return Enclosure(low, low if x.is_exact else function(x.high))


def _widened(low: Floats, high: Floats, inexact: Mask, steps: int = 1) -> Enclosure:
    """An end that has underflowed keeps its sign, and only its order of magnitude is a bound."""
    if not inexact.any():
        return Enclosure(low, high)
    ends = []
    for side, end in ((-1, low), (1, high)):
        size = np.abs(end)
        moved = end + size * (side * steps * _STEP)
        if (is_tiny := size < _TINY).any():
            outer = np.signbit(end) == (side < 0)
            moved = np.where(is_tiny, np.copysign(np.where(outer, _TINY, _LEAST), end), moved)
        ends.append(np.where(inexact, moved, end))
    return Enclosure(*ends)


def add(x: Enclosure, y: Enclosure) -> Enclosure:
    low, lost = two_sum(x.low, y.low)
    if x.is_exact and y.is_exact:
        return Enclosure.around(low, np.abs(lost))
    high, gained = two_sum(x.high, y.high)
    return Enclosure(low - np.abs(low) * _STEP * (lost < 0), high + np.abs(high) * _STEP * (gained > 0))


def negate(x: Enclosure) -> Enclosure:
    return Enclosure(*_of_ends(np.negative, x)[::-1])


def _corners(function: np.ufunc, x: Enclosure, y: Enclosure) -> tuple[Floats, Floats]:
    found = [function(a, b) for a in x[x.is_exact :] for b in y[y.is_exact :]]
    return np.minimum.reduce(found), np.maximum.reduce(found)


def _is_zero(x: Enclosure) -> Mask:
    zero: Mask = (x.low == 0) & (x.high == 0)
    return zero


def multiply(x: Enclosure, y: Enclosure) -> Enclosure:
    nonzero = ~(_is_zero(x) | _is_zero(y))
    if x.is_exact and y.is_exact:
        product, lost = two_product(x.low, y.low)
        return _widened(product, product, nonzero & ((lost != 0) | (np.abs(product) < _TINY)))
    return _unless_ends_vanish(_widened(*_corners(np.multiply, x, y), nonzero), x, y)


def _unless_ends_vanish(found: Enclosure, *operands: Enclosure) -> Enclosure:
    """Where an operand may be zero or not, so may the result. A zero at an end has no sign to go by."""
    for x in operands:
        if not x.is_exact and (touches := (x.low == 0) != (x.high == 0)).any():
            found = Enclosure(
                np.where(touches, np.minimum(found.low, -_TINY), found.low),
                np.where(touches, np.maximum(found.high, _TINY), found.high),
            )
    return found


def divide(x: Enclosure, y: Enclosure) -> Enclosure:
    y = y.where((y.low > 0) | (y.high < 0), np.nan)
    if x.is_exact and y.is_exact:
        quotient = x.low / y.low
        back, lost = two_product(quotient, y.low)
        is_small = np.minimum(np.abs(quotient), np.abs(back)) < _TINY
        return _widened(quotient, quotient, (x.low != 0) & ((back != x.low) | (lost != 0) | is_small))
    return _unless_ends_vanish(_widened(*_corners(np.divide, x, y), ~_is_zero(x)), x)


def absolute(x: Enclosure) -> Enclosure:
    if x.is_exact:
        return Enclosure.exactly(np.abs(x.low))
    return Enclosure(np.maximum(np.maximum(x.low, -x.high), 0), np.maximum(-x.low, x.high))


def square(x: Enclosure) -> Enclosure:
    found = multiply(size := absolute(x), size)
    return found if found.is_exact else Enclosure(np.maximum(found.low, 0), found.high)


def _rising(name: str, x: Enclosure) -> Enclosure:
    low, high = _of_ends(_RISING[name], x)
    is_fixed = (x.low == x.high) & (x.low == name.startswith("log") * (name != "log1p"))  # such as exp(0)
    found = _widened(low, high, ~is_fixed, _LIBRARY_STEPS)
    return found if name == "exp" else _unless_ends_vanish(found, x, Enclosure(low, high))


def apply(name: str, args: Sequence[Enclosure]) -> Enclosure:
    """Any other primitive is left to the slow way."""
    x, y = (*args, UNKNOWN, UNKNOWN)[:2]
    match name:
        case "+" | "-":
            return add(x, y if name == "+" else negate(y))
        case "*":
            return square(x) if x is y else multiply(x, y)
        case "/":
            return divide(x, y)
        case "neg" | "abs":
            return negate(x) if name == "neg" else absolute(x)
        case "pow" if y.is_exact and (y.low == 2).all():
            return square(x)
        case "min" | "max":
            choose = np.minimum if name == "min" else np.maximum
            low = choose(x.low, y.low)
            return Enclosure(low, low if x.is_exact and y.is_exact else choose(x.high, y.high))
    return _rising(name, x) if name in _RISING else UNKNOWN


def _halved(x: Floats) -> Floats:
    """The sum along the last axis, by a tree whose depth is known."""
    while (length := x.shape[-1]) > 1:
        half = length // 2
        x = np.concatenate([x[..., :half] + x[..., half : 2 * half], x[..., 2 * half :]], axis=-1)
    return x


def total(x: Enclosure, running: bool) -> Enclosure:
    length = x.low.shape[-1]
    depth, summed = (length, lambda x: x.cumsum(-1)) if running else (length.bit_length(), _halved)
    error = summed(np.maximum(-x.low, x.high)) * (depth * _STEP)
    return Enclosure(summed(x.low) - error, summed(x.high) + error)


def extreme(x: Enclosure, choose: np.ufunc, running: bool) -> Enclosure:
    return _of_ends(
        lambda end: choose.accumulate(end, -1) if running else choose.reduce(end, -1, keepdims=True), x
    )


def log_of_total(x: Enclosure) -> Enclosure:
    """With the largest term apart, so that a sum of 1 and little else keeps that little."""
    top = x.low.argmax(-1)[..., None]
    largest = _of_ends(lambda end: np.take_along_axis(end, top, -1), x)
    rest = total(x.where(np.arange(x.low.shape[-1]) != top, 0), False)
    return add(_rising("log", largest), _rising("log1p", divide(rest, largest)))


def product(x: Enclosure, reach: int) -> Enclosure:
    """Along the last axis. Past 2 to the power of `reach`, or its inverse, only the side is kept."""
    if not x.is_exact:
        return UNKNOWN
    fraction, exponents = np.frexp(x.low)
    exponent, roundings = exponents.sum(-1, np.int64, keepdims=True), np.zeros(1)
    while (length := fraction.shape[-1]) > 1:
        half = length // 2
        paired, lost = two_product(fraction[..., :half], fraction[..., half : 2 * half])
        fraction, exponents = np.frexp(np.concatenate([paired, fraction[..., 2 * half :]], axis=-1))
        exponent += exponents.sum(-1, np.int64, keepdims=True)
        roundings = roundings + np.count_nonzero(lost, axis=-1, keepdims=True)
    exponent = np.clip(exponent, -reach, reach)
    value = np.where((np.abs(exponent) < 950) | (fraction == 0), np.ldexp(fraction, exponent), np.nan)
    return Enclosure.around(value, np.abs(value) * roundings * _STEP)
