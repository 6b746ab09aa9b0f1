"""Finds real inputs: one inside a given set of cells, and those on both sides of a given value."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product

from ..numerics import rounding as fits
from ..numerics.classes import ANY, EMPTY, members
from ..numerics.dtype import ONE, DType, Rational
from .cells import feasible
from .evaluate import locate, reduction_cell, step_results
from .rule import Box, Rule

_MAX_PARTS = 200
_MAX_TRIES = 2000
_MAX_SOLVES = 12

Inputs = tuple[int, ...]


def cell_of(rule: Rule, inputs: Sequence[int]) -> tuple[int, ...] | None:
    """None if a step refuses the inputs."""
    if rule.op.fold:
        return reduction_cell(rule, inputs)
    named = step_results(rule, inputs)
    return None if named is None else locate(rule, named).cell


def find_witness(rule: Rule, box: Box) -> Inputs | None:
    """A simple input in the box. None means that none was found, not that none exists."""
    for inputs in _candidates(rule, box):
        cell = cell_of(rule, inputs)
        if cell and all(map(int.__and__, box, cell)):
            return inputs
    return None


def samples(dtype: DType, mask: int = ANY) -> list[int]:
    """Some values from each of the atoms, the simplest of each first."""
    groups = [found.samples for atom, found in members(dtype).items() if atom & mask]
    return [
        group[place] for place in range(max(map(len, groups), default=0)) for group in groups if group[place:]
    ]


def crossing(rule: Rule, inputs: Inputs, index: int, ends: tuple[int, int], target: Rational) -> list[Inputs]:
    """Vary one input between two bit patterns, and bisect to where the value passes the target.

    Returns the inputs just before, at or just after it, or nothing if it is not between the ends' values.
    """
    dtype = rule.inputs[index]

    def at(rank: int) -> Inputs:
        return (*inputs[:index], dtype.unrank(rank), *inputs[index + 1 :])

    def is_above(rank: int) -> bool | None:
        named = step_results(rule, at(rank))
        value = None if named is None else locate(rule, named).value
        return None if value is None else bool(value >= target)

    low, high = sorted(map(dtype.rank, ends))
    start = is_above(low)
    if start is None or is_above(high) in (None, start):
        return []
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if is_above(middle) == start else (low, middle)
    return [at(rank) for rank in range(low - 1, high + 2) if rank in dtype.ranks]


def _candidates(rule: Rule, box: Box) -> Iterator[Inputs]:
    if rule.op.fold:
        yield from [()] if box[0] & EMPTY else []
        yield from ((bits,) for bits in samples(rule.inputs[0], box[0]))
        return
    # The plainest input usually does, and saves working out bounds.
    yield from islice(product(*(choices[:1] for choices in _choices(rule, box))), 1)
    if rule.steps:
        parts: Iterable[Box] = [box] if next(feasible(rule, box), None) else []
    else:
        parts = islice(feasible(rule, box), _MAX_PARTS)
    tried = []
    for part in parts:
        tried.append(part)
        yield from islice(_diagonal(_choices(rule, part)), _MAX_TRIES if rule.steps else 30)
    if rule.value and box[-1] != fits.NO_VALUE:
        searches = (found for part in tried for found in _solutions(rule, part))
        yield from chain.from_iterable(islice(filter(None, searches), _MAX_SOLVES))


def _choices(rule: Rule, box: Box) -> list[list[int]]:
    masks = dict(zip(rule.table.operands, box, strict=False))
    return [samples(rule.dtypes[name], masks.get(name, ANY)) for name in rule.op.inputs]


def _diagonal(choices: list[list[int]]) -> Iterator[Inputs]:
    """The product, with early choices of every input ahead of late choices of any."""
    for size in range(max(map(len, choices))):
        for places in product(*(range(min(size + 1, len(own))) for own in choices)):
            if size in places:
                yield tuple(own[place] for own, place in zip(choices, places, strict=True))


def _solutions(rule: Rule, box: Box) -> Iterator[list[Inputs]]:
    """Aim the value at the narrow classes that samples miss."""
    out = rule.out
    beyond = fits.spacing(out.max, out) / 4
    aims = {
        fits.ZERO_VALUE: ONE * 0,
        fits.FRINGE & fits.POSITIVE: out.max + beyond,
        fits.FRINGE & fits.NEGATIVE: out.min - beyond,
        fits.UNDERFLOW & fits.POSITIVE: out.smallest,
        fits.UNDERFLOW & fits.NEGATIVE: -out.smallest,
    }
    choices = _choices(rule, box)
    for fit, target in aims.items():
        for index, dtype in enumerate(rule.inputs if fit & box[-1] else ()):
            finite = sorted(
                (bits for bits in choices[index] if dtype.decode(bits).kind == "finite"), key=dtype.rank
            )
            for inputs in islice(_diagonal([*choices[:index], finite[:1], *choices[index + 1 :]]), 6):
                yield crossing(rule, inputs, index, (finite[0], finite[-1]), target)
