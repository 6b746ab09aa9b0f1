"""Inputs that reach the cells of a table: each mix of input classes, and each class of a simple `value`."""

from collections.abc import Iterator, Sequence
from math import ldexp

import numpy as np

from dtypespec.arrays.arrays import Array, Bits
from dtypespec.arrays.formats import Format

_PLAIN = (0, 0.3, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 7, 100, 101)


def _limits(f: Format) -> list[float]:
    """Where a class of a value in this format begins or ends."""
    if not f.is_float:
        return [f.max_code, f.max_code + 1, f.min_integer, f.max_code - 2, f.bits, f.bits + 1]
    steps = 1 << f.mantissa_bits
    tiny, largest = ldexp(1, f.min_exponent - f.mantissa_bits), ldexp(2 - 1 / steps, f.max_exponent)
    half_step = ldexp(0.5 / steps, f.max_exponent)
    return [tiny, tiny * steps, largest, half_step, half_step / 2, half_step * 2.5, steps, 2 * steps]


def _ties(f: Format) -> Iterator[float]:
    tiny, normal, largest, half_step, *_ = _limits(f)
    if f.is_float:
        yield from (tiny / 2, tiny * 1.5, normal - tiny / 2, normal - tiny / 4, largest + half_step)
        for odd in (1, 3):
            tie = (2 << f.mantissa_bits) + odd
            yield from (ldexp(tie, -f.mantissa_bits - 1), tie, tie << max(61 - f.mantissa_bits, 0))
    else:
        yield from (f.max_code + 0.5, f.min_integer - 0.5, f.min_integer - 1)


def _neighbours(bits: Bits) -> Bits:
    return np.stack([bits - 1, bits, bits + 1])


def _values(f: Format, numbers: Sequence[float], neighbours: bool = True) -> Bits:
    """The numbers with both signs, and every kind of special value."""
    if f.is_float:
        inf, quiet = f.max_code + 1, 1 << f.mantissa_bits - 1
        specials = [1, 2, f.max_code, inf, inf + 1, inf + quiet, f.sign_bit - 1]
        bits = np.abs(np.array(numbers, np.float64)).astype(f.dtype).view(f.unsigned)
        bits = np.concatenate([bits, np.array(specials, f.unsigned)])
        bits = np.concatenate([bits, bits | f.sign_bit])
    else:
        held = [int(x) for x in numbers if abs(x) <= f.max_code + 1]
        bits = np.array([sign * x & f.bit_mask for x in held for sign in (1, -1)], f.unsigned)
    return np.unique(_neighbours(bits) & f.bit_mask if neighbours else bits)


def _partners(f: Format, x: Array, targets: Array) -> Array:
    """For each x, the y that bring a sum, difference, product or quotient to each target."""
    x = x[:, None]
    divide = np.divide if f.is_float else np.floor_divide
    return np.hstack([targets - x, x - targets, divide(targets, x), divide(x, targets)]).astype(x.dtype)


def probes(inputs: Sequence[Format], out: Format) -> list[Bits]:
    """A column for each input. There are at most three, and a float of over 8 bits is laid out as IEEE's."""
    if sum(f.bits for f in inputs) <= 16:
        every = (np.arange(1 << f.bits, dtype=f.unsigned) for f in inputs)
        return [column.ravel() for column in np.meshgrid(*every)]
    numbers = [*_PLAIN, *(limit for f in dict.fromkeys([*inputs, out]) for limit in _limits(f))]
    if len(inputs) == 1:
        numbers += _ties(out)
    axes = [_values(f, numbers, neighbours=len(inputs) < 3) for f in inputs]
    groups = [[column.ravel() for column in np.meshgrid(*axes)]]
    if len(inputs) == 2 and inputs[0] is inputs[1] is out and out.kind != "bool":
        x = _values(out, numbers, neighbours=False).view(out.dtype)
        targets = _values(out, _limits(out)[:3], neighbours=False).view(out.dtype)
        y = _neighbours(_partners(out, x, targets).view(out.unsigned))
        groups.append([np.broadcast_to(x.view(out.unsigned)[:, None], y.shape).ravel(), y.ravel()])
    # Scattered bits, by multiples of odd constants: numpy.random would be slow to import.
    counter = np.arange(1, 2049, dtype=np.uint64)
    factors = (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93)
    groups.append(
        [(counter * k >> 64 - f.bits).astype(f.unsigned) for f, k in zip(inputs, factors, strict=False)]
    )
    return [np.concatenate(column) for column in zip(*groups, strict=True)]
