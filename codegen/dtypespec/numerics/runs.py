"""A list of elements, held as runs, so that a long one is short to store and to show."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TypeAlias

# A run repeats some bits, or a pattern of them, until it has so many elements.
Run: TypeAlias = tuple[int | tuple[int, ...], int]
Runs: TypeAlias = tuple[Run, ...]
Repeats: TypeAlias = tuple[tuple[int, int], ...]  # runs with no pattern
Key: TypeAlias = tuple[int | Runs, ...]  # the inputs of a case: the bits of each, or its list

MAX_TYPED = 1 << 22  # elements in a list that is given as text


def length_of(runs: Runs) -> int:
    return sum(count for _, count in runs)


def pattern_of(run: Run) -> tuple[int, ...]:
    return (run[0],) if isinstance(run[0], int) else run[0]


def elements_of(runs: Runs) -> tuple[int, ...]:
    elements: list[int] = []
    for run in runs:
        pattern, count = pattern_of(run), run[1]
        elements += (pattern * -(-count // len(pattern)))[:count]
    return tuple(elements)


def runs_of(elements: Iterable[int]) -> Repeats:
    return tuple((bits, len(list(group))) for bits, group in groupby(elements))


def spell_runs(runs: Runs, spell: Callable[[int], str], times: str = "*") -> list[str]:
    """A word for each run: `2`, `2*100`, or `2:-3*100` for a pattern."""
    return [":".join(map(spell, pattern_of(run))) + f"{times}{run[1]}" * (run[1] > 1) for run in runs]


def read_run(word: str, read: Callable[[str], int]) -> Run:
    """The inverse of `spell_runs`, for one word."""
    match = re.fullmatch(r"(.+)\*([1-9]\d{0,17})", word)
    if "*" in word and not match:
        raise ValueError(f"in {word[:40]!r}, a count of at least 1 must follow the star")
    pattern = tuple(map(read, (match[1] if match else word).split(":")))
    return pattern if pattern[1:] else pattern[0], int(match[2]) if match else len(pattern)
