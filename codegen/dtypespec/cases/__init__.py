"""Chooses inputs, and attaches what each allows.

No input is typed by hand, and no op is named here. `effort` says how many of these a call gets.

From a format:
- Zeros, infinities, and NaNs of both kinds and signs, with the lowest and the fullest payload.
- Both ends of every class, the ends of the subnormals, and the top binade.
- Integer limits, and 2^k +- 1 where narrower dtypes end, which show a detour through another dtype.
- Every code of 4 bits or fewer, and of 8 bits in a cast to float32.

From `value`:
- Both sides of its limit, of overflow, of underflow and of the smallest normal.
- Ties above an even and an odd value, and one source ULP to each side, which shows double rounding.
- In formats of 8 bits or fewer, ties that a logarithm or a power hits exactly.
- Whole quotients from 2^(p-4) to 2^(p+3), for p bits of precision, which show rounding before a floor.
- The jumps of `round`, `floor_div` and their like, and the threshold of stochastic rounding.
- Where a sum cancels or a part overflows, and a ladder of magnitudes.
- If it is irrational, up to 256 seeded ordinary inputs in each binade from 2^-4 to 2^7, and fewer outside.

These boundaries are solved for, by algebra where an input occurs once and by bisection elsewhere. Steps are
first written out into one expression, so `quantize` gets an x that puts x / scale on a tie.

From the rows:
- An input in every region of every row.
- Each class of each input at each border between two rows, and one step across it.
- In an op with steps, the zeros and the least values of all inputs together, for a divisor's zero.

For a reduction:
- NaN and each limit in every place of up to 35 elements, and in three places of 259.
- Ties, all -inf, and no elements. `check` and the C++ headers add longer lists.
"""

from dtypespec.cases.batches import (
    DEPTHS,
    AnyBatch,
    Batch,
    Case,
    Depth,
    Selection,
    batches,
    cases_for,
    left_out,
    plain_input,
)

__all__ = [
    "DEPTHS",
    "AnyBatch",
    "Batch",
    "Case",
    "Depth",
    "Selection",
    "batches",
    "cases_for",
    "left_out",
    "plain_input",
]
