"""Works out a formula at one point, with as many bits and as much algebra as its rounding takes.

The true value is enclosed between two bounds, and bits are added until only one rounding is possible. Algebra
shows what bits cannot: that sin(pi * x) is exactly 0 at a whole x, or exp(x) / (1 + exp(x)) stays below 1.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial

from dtypespec.numerics.bounds import Bounds, Floats, Real
from dtypespec.numerics.expression import Constant, Name, Node, substitute
from dtypespec.numerics.identities import RoughValue, simplified
from dtypespec.numerics.primitives import apply
from dtypespec.numerics.rationals import REACH, Ratio, Unsure, as_fraction, floor_log2

GRID_BITS = 72  # every value and every tie of a 64-bit dtype lies on a grid of this many significant bits
_QUICK = (96, 512)
_SLOW = (1280, 3072, 8192, 32768)
MOST_BITS = _SLOW[-1]


def value_of(node: Node, operands: Mapping[str, Ratio], floats: Floats) -> Real:
    if isinstance(node, Name):
        return operands[node.name]
    if isinstance(node, Constant):
        return floats.ratio(*node.value.as_integer_ratio())
    return apply(node.primitive, [value_of(arg, operands, floats) for arg in node.args], floats)


def stand_in(floats: Floats, value: Real, wraps: bool = False) -> Ratio:
    """A rational that rounds as the value does, in every dtype and rounding: the middle of its grid cell.

    If it `wraps` to an integer's low bits, no cell is wider than a half. Raises `Unsure` if the bounds hold a
    grid point.
    """
    if not isinstance(value, Bounds):
        return value
    low, high = floats.clamped(value.low), floats.clamped(value.high)
    sign, near, far = (1, low, high) if low >= 0 else (-1, -high, -low)
    size = floor_log2(near) if near > 0 else -REACH
    if size >= REACH and (value.residue or not wraps):
        return sign * _power(floats, REACH) + (value.residue(1 << 64) if value.residue else 0)
    if size <= -REACH and near >= 0 and far <= _power(floats, -REACH):
        return sign * _power(floats, -REACH)
    if near > 0:
        size -= GRID_BITS
        step = _power(floats, min(size, -1) if wraps else size)
        if (not wraps or size < floats.bits) and far <= (start := near // step * step) + step:
            return sign * (start + step / 2)
    raise Unsure


@lru_cache(maxsize=1 << 12)
def _power(floats: Floats, exponent: int) -> Ratio:
    return floats.ratio(2) ** exponent


def _first(
    node: Node,
    operands: Mapping[str, Ratio],
    floats: Iterable[Floats],
    finish: Callable[[Floats, Real], Ratio],
) -> Ratio:
    for each in floats:
        with suppress(Unsure):
            return finish(each, value_of(node, operands, each))
    raise Unsure


def _roughly(floats: Floats, value: Real) -> RoughValue:
    if not isinstance(value, Bounds):
        return RoughValue(as_fraction(value), True)
    low, high = floats.clamped(value.low), floats.clamped(value.high)
    is_tiny = low * high >= 0 and max(-low, high) * (1 << REACH) <= 1
    if not is_tiny and (high - low) * (1 << 20) > abs(high):
        raise Unsure
    return RoughValue(as_fraction((low + high) / 2), False)


def settle(
    node: Node,
    operands: Mapping[str, Ratio],
    floats: Callable[[int], Floats],
    wraps: bool = False,
    finish: Callable[[Floats, Real, bool], Ratio] = stand_in,
) -> Ratio:
    """A `stand_in` for the value. Raises `Undefined`, or `Unsure` if nothing settles it.

    Once algebra has had its turn, `finish` takes the place of `stand_in`.
    """
    for bits in _QUICK:
        try:
            return stand_in(quick := floats(bits), value_of(node, operands, quick), wraps)
        except Unsure:
            continue
    # No number of bits shows that a value is exact, or on which side of a limit it lies. Algebra may.
    every = [floats(bits) for bits in (*_QUICK, *_SLOW)]

    def last(floats: Floats, value: Real) -> Ratio:
        return finish(floats, value, wraps)

    with suppress(Unsure):
        point = substitute(node, {name: Constant(as_fraction(x)) for name, x in operands.items()})
        estimate = partial(_first, operands={}, floats=every, finish=_roughly)
        return _first(simplified(point, estimate), {}, every, last)
    return _first(node, operands, every, last)
