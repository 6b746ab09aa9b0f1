"""The lengths, starts and orders in which cases are passed to a kernel. They follow from how kernels loop.

A kernel runs an unrolled loop of wide vectors, then narrower steps, then single elements. It may first peel
elements up to an aligned address, split a large array among threads, or count in too narrow a type.
"""

import random
from collections.abc import Iterable, Sequence
from itertools import cycle, islice

from dtypespec.numerics.dtype import DType

ALIGNMENT = 64  # bytes in the widest vector
_UNROLL = 4
STEPS = (4, 8, 16, 32, 64, 128)  # an array of one of these lengths goes through the step of that width alone

# Past the usual tiles and thresholds for threads, and past what bfloat16 (2^8), float16 (2^11), int16 and
# uint16 count to. Each is a prime, so no number of threads divides it.
LARGE = (1031, 4111, 33023, 131357)
HUGE = (1049599,)


def block(dtypes: Iterable[DType]) -> int:
    """The elements in one turn of the widest unrolled loop over these inputs."""
    return max(ALIGNMENT * _UNROLL * 8 // max(dtype.storage_bits for dtype in dtypes), 64)


def lengths(block: int, every: bool = True) -> list[int]:
    """Every remainder, both with a turn of the loop and without, and then the lengths around more turns.

    Without `every`, only the remainders of 32 elements are all there.
    """
    turns = (size + step for size in (64, 128, 256, 512) for step in (-1, 0, 1))
    return sorted({*range(1, 2 * block if every else 33), 48, 3 * block + block // 2 + 5, *turns})


def offsets(dtype: DType) -> range:
    """Each start, in elements past an aligned address, that is not aligned itself."""
    return range(1, ALIGNMENT * 8 // dtype.storage_bits)


def alternating(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """All of two kinds of case, shuffled, taking turns. Repeat the list to fill an array.

    Two starts that are one apart put each kind at every position. No power of two is a multiple of the
    list's length, so an index that wraps around meets another case.
    """
    seeded, count = random.Random(0), max(len(first), len(second), 3) | 1
    kinds = [sorted(kind, key=lambda _: seeded.random()) for kind in (first or second, second or first)]
    return [case for pair in islice(zip(*map(cycle, kinds), strict=False), count) for case in pair]


def odd_places(length: int) -> list[int]:
    """Where to put the one element that decides a reduction. An odd index shows one that was rounded."""
    return sorted({0, min(length // 2 | 1, length - 1), max(length - 2, 0), length - 1})
