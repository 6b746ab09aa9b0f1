"""Orders cases so that special values meet ordinary ones, and so that they stay apart.

A kernel may test a whole vector, or a whole array, and choose a path from what it finds.
"""

from functools import cache, cached_property

import numpy as np

from dtypespec.cases.effort import Effort
from dtypespec.commands.check.placements import Indices, Inputs, in_rows, repeated
from dtypespec.numerics.dtype import ONE, DType
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.runtimes.base import Bits

_ORDINARY = 3  # of the sizes below
_LONE_PLACES = (0, 37, 255, 256, 333, -6, -1)


@cache
def _edges(dtype: DType) -> Bits:
    """The magnitudes, as bits, that part zero, subnormal, small, ordinary, large, infinite and NaN."""
    sizes = (dtype.smallest, dtype.smallest_normal, max(ONE / 16, dtype.smallest_normal), 16 * ONE)
    edges = [nearest_bits(size, dtype) for size in sizes]
    beyond = [dtype.max_code + step << dtype.padding for step in (1, 2)]
    return np.array([*edges[:3], edges[3] + 1, *beyond[: 2 * dtype.is_float]], np.uint64)


def _kinds(dtype: DType, column: Bits) -> Indices:
    """Twice each value's size, plus its sign."""
    bits = column.astype(np.uint64)
    negative = bits & np.uint64(dtype.sign_bit) != 0
    rest = bits if dtype.is_float else np.where(negative, ~bits, bits)
    magnitude = rest & np.uint64(dtype.sign_bit - 1) if dtype.signed else rest
    sizes: Indices = np.searchsorted(_edges(dtype), magnitude, side="right")
    return np.where(negative, 2 * sizes + 1, 2 * sizes)


def _scrambled(cases: Indices) -> Indices:
    """An order that is the same with any NumPy."""
    return cases[np.argsort(cases * 2654435761 % (1 << 32), kind="stable")]


class Mixer:
    def __init__(self, inputs: Inputs, cases: Indices, rows: Indices | None) -> None:
        kinds = np.array(
            [_kinds(dtype, x[cases]) for dtype, x in zip(inputs.dtypes, inputs.columns, strict=True)]
        )
        is_ordinary = (kinds // 2 == _ORDINARY).all(axis=0)
        self.ordinary = cases[is_ordinary] if is_ordinary.any() else cases[:1]
        self._special = cases[~is_ordinary] if not is_ordinary.all() else cases[:1]
        self._cases, self._rows = cases, np.zeros_like(cases) if rows is None else rows[cases]
        self._kinds = 16 ** np.arange(len(kinds)) @ kinds
        # What a fast path may ask of a whole array: small, positive, normal, finite, or no NaN.
        tests = (
            kinds == 2 * _ORDINARY,
            kinds // 2 == _ORDINARY,
            kinds % 2 == 0,
            kinds >= 4,
            kinds < 10,
            kinds < 12,
        )
        self._groups = [cases[test.all(axis=0)] for test in tests]

    @cached_property
    def shuffled(self) -> Indices:
        """Every case, with special and ordinary ones taking turns.

        The length is odd, so in repeats each case meets every lane, and a wrapped index meets another case.
        """
        count = max(len(self.ordinary), len(self._special))
        kinds = [repeated(_scrambled(kind), count) for kind in (self._special, self.ordinary)]
        return np.append(np.stack(kinds, axis=1).ravel(), kinds[0][count // 2])

    def mixtures(self, length: int, effort: Effort) -> Indices:
        """Calls that alternate, calls of like cases only, and ordinary ones with a single special case."""
        alike = [*self._groups, *(self._cases[self._rows == row] for row in np.unique(self._rows))]
        found = [in_rows(cases, length) for cases in (self.shuffled, *alike) if len(cases)]
        # One case of each kind and of each row, with NaN and infinity first.
        firsts = [np.unique(key, return_index=True)[1][::-1] for key in (self._kinds, self._rows)]
        count = (6, 12, 24)[effort]
        lone = self._cases[np.concatenate([own[:: len(own) // count + 1] for own in firsts])]
        places = (1, 2, len(_LONE_PLACES))[effort]
        calls = np.arange(len(lone) * places)
        grid = np.tile(repeated(_scrambled(self.ordinary), length), (len(calls), 1))
        grid[calls, np.take(_LONE_PLACES, calls, mode="wrap")] = lone.repeat(places)
        return np.concatenate([*found, grid])
