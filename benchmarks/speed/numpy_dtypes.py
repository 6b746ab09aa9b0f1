"""Every cast, arithmetic op and comparison on each of NumPy's own dtypes, beside the bare NumPy call."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

import numpy as np

from .page import at_most, figure, head, row
from .races import Race, cast, op

GOAL = 3
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
FLOATS = ["float16", "float32", "float64"]
NUMBERS = [*INTEGERS, *FLOATS]
OPS = {
    "add subtract multiply square negative abs sign": NUMBERS,
    "divide reciprocal sqrt copysign": FLOATS,
    "floor_divide trunc_divide remainder fmod pow": NUMBERS,
    "floor ceil trunc round": FLOATS,
    "maximum minimum fmax fmin": NUMBERS,
    "equal not_equal less less_equal greater greater_equal": ["bool", *NUMBERS],
    "isnan isinf isfinite signbit": NUMBERS,
    "logical_and logical_or logical_xor logical_not": ["bool"],
    "bitwise_and bitwise_or bitwise_xor bitwise_invert bitwise_left_shift bitwise_right_shift": INTEGERS,
}
PEERS = {"round": np.rint, "trunc_divide": np.floor_divide}


def races() -> Iterator[tuple[str, Race]]:
    for dtype in ("bool", *NUMBERS):
        yield from ((f"casts from {dtype}", cast(dtype, to)) for to in ("bool", *NUMBERS))
        for group, dtypes in OPS.items():
            for name in group.split() if dtype in dtypes else ():
                yield group.replace(" ", ", "), op(name, dtype, PEERS.get(name))


def table() -> Iterator[str]:
    groups = defaultdict(dict)
    for group, race in races():
        ours, theirs = race.run(patience=0.05)
        groups[group][race.case] = ours / theirs
    yield head("Ops", "Cases", "Median time ratio", "Worst", "Worst case, and any other over the goal")
    for group, ratios in sorted(groups.items(), key=lambda each: not each[0].startswith("casts")):
        worst, *rest = sorted(ratios, key=ratios.get, reverse=True)
        named = [worst, *(f"{case} ({figure(ratios[case])})" for case in rest if ratios[case] > GOAL)]
        middle = figure(median(ratios.values()))
        yield row(group, len(ratios), middle, at_most(ratios[worst], GOAL), "; ".join(named))
