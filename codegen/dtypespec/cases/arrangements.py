"""The lengths, starts and orders in which cases are passed to a kernel. They follow from how kernels loop.

A kernel runs an unrolled loop of wide vectors, then narrower steps, then single elements. It may first peel
elements up to an aligned address, split a large array among threads, or count in too narrow a type.
"""

from collections.abc import Iterable

from dtypespec.numerics.dtype import DType

ALIGNMENT = 64  # bytes in the widest vector
UNROLL = 4
STEPS = (4, 8, 16, 32, 64, 128)  # an array of one of these lengths goes through the step of that width alone
EVERY_STEP = 383  # 256 + 64 + 32 + ... + 1

# Past the usual tiles and thresholds for threads, and past what float16 (2^11), int16 and uint16 count to.
# Each is a prime, so no number of threads divides it.
LONG = (1031, 4111, 33023, 131357, 1049599)
# Whole numbers of tiles, so that a loop over tiles ends with a full one. 768 and 1,000 divide 384,000.
ROUND = (1024, 4096, 65536, 384000, 1 << 20)
PAST_FLOAT32 = (1 << 24) + 43
LITERALS = (0, 1, -1, 2, 0.5)  # the operands for which optimisers have rewrites


def block(dtypes: Iterable[DType]) -> int:
    """The elements in one turn of the widest unrolled loop over these inputs."""
    return max(ALIGNMENT * UNROLL * 8 // min(dtype.storage_bits for dtype in dtypes), 64)


def lengths(block: int, every: bool = True) -> list[int]:
    """Every remainder, both with a turn of the loop and without, and then the lengths around more turns.

    Without `every`, only the remainders of 16 elements are all there.
    """
    turns = (size + step for size in (32, 64, 128, 256, 512) for step in (-1, 0, 1))
    return sorted({*range(1, 2 * block if every else 18), 24, 48, 3 * block + block // 2 + 5, *turns})


def offsets(dtype: DType) -> range:
    """Each start, in elements past an aligned address, that is not aligned itself."""
    return range(1, ALIGNMENT * 8 // dtype.storage_bits)


def odd_places(length: int) -> list[int]:
    """Where to put the one element that decides a reduction. An odd index shows one that was rounded."""
    return sorted({0, min(length // 2 | 1, length - 1), max(length - 2, 0), length - 1})
