"""A reduction's list of elements, held as runs of equal ones."""

from typing import TypeAlias

Runs: TypeAlias = tuple[tuple[int, int], ...]  # bits, and how many times in a row


def length_of(runs: Runs) -> int:
    return sum(count for _, count in runs)


def elements_of(runs: Runs) -> tuple[int, ...]:
    return tuple(bits for bits, count in runs for _ in range(count))
