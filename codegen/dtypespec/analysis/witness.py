"""Finds a real input inside a given set of cells."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from dtypespec.analysis.cells import band_of, by_band, feasible
from dtypespec.analysis.solve import (
    Inputs,
    across_thresholds,
    as_expression,
    curve_of,
    number,
    replaced,
    solve,
    stages,
)
from dtypespec.exact.evaluate import locate, locate_inputs, reduction_cell, step_results
from dtypespec.ir.boxes import Box
from dtypespec.ir.rule import Rule
from dtypespec.numerics import rounding as fits
from dtypespec.numerics.classes import ANY, EMPTY, FINITE, INPUT_CLASSES, members
from dtypespec.numerics.dtype import ZERO, DType, Rational
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.numerics.thresholds import WHOLE_LINE, Band

_MAX_PARTS = 40
_MAX_TRIES = 40
_MAX_CURVES = 6
_KINDS = ("positive", "zero", "negative", "inf", "nan", "snan", "subnormal")
# These are exact only at 0 or 1, which come early among the samples.
_TRANSCENDENTAL = {name for name, each in PRIMITIVES.items() if not each.is_algebraic} - {
    "pi",
    "pow",
    "exp2",
    "log2",
    "log10",
}


def cell_of(rule: Rule, inputs: Sequence[int]) -> tuple[int, ...] | None:
    """None if a step refuses the inputs."""
    if not (rule.steps or rule.op.is_reduction):
        return locate_inputs(rule, tuple(inputs)).cell
    return _cell_of(rule, tuple(inputs))


@lru_cache(maxsize=1 << 12)
def _cell_of(rule: Rule, inputs: Inputs) -> tuple[int, ...] | None:
    if rule.op.is_reduction:
        return reduction_cell(rule, inputs)
    named = step_results(rule, inputs)
    return None if named is None else locate(rule, named).cell


def is_inside(cell: Sequence[int] | None, box: Box) -> bool:
    return cell is not None and all(map(int.__and__, box, cell))


def find_witness(rule: Rule, box: Box, *, quick: bool = False) -> Inputs | None:
    """A simple input in the box. None means that none was found, not that none exists.

    `quick` tries only the plainest and the most extreme values.
    """
    return next(witnesses(rule, box, quick), None)


def witnesses(rule: Rule, box: Box, quick: bool = False) -> Iterator[Inputs]:
    candidates = (one for part in by_band(rule, box) for one in _candidates(rule, part, quick))
    return (one for one in candidates if is_inside(cell_of(rule, one), box))


@lru_cache(maxsize=1 << 12)
def samples(dtype: DType, mask: int = ANY, band: Band = WHOLE_LINE) -> tuple[int, ...]:
    """Some values from each of the atoms, the simplest of each first."""
    groups = [found.samples for atom, found in members(dtype, band).items() if atom & mask]
    longest = max(map(len, groups), default=0)
    return tuple(group[place] for place in range(longest) for group in groups if group[place:])


@lru_cache(maxsize=1 << 12)
def _extremes(dtype: DType, mask: int, band: Band) -> tuple[int, ...]:
    """The plainest value, then the largest and the smallest of each sign."""
    found = list(samples(dtype, mask, band)[:1])
    for side in ("positive", "negative"):
        ordered = sorted(
            samples(dtype, mask & INPUT_CLASSES[side], band), key=lambda bits: abs(number(dtype, bits))
        )
        found += ordered[-1:] + ordered[:1]
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=1 << 12)
def _kinds(dtype: DType, mask: int, band: Band) -> tuple[int, ...]:
    return tuple(bits for kind in _KINDS for bits in samples(dtype, mask & INPUT_CLASSES[kind], band)[:1])


def _candidates(rule: Rule, box: Box, quick: bool) -> Iterator[Inputs]:
    if rule.op.is_reduction:
        yield from [()] if box[0] & EMPTY else []
        yield from ((bits,) for bits in samples(rule.inputs[0], box[0]))
        return
    masks = _input_masks(rule, box)
    # The plainest input usually does, and saves working out bounds.
    yield from product(*(samples(*pair)[:1] for pair in masks))
    if quick:
        yield from islice(diagonal([_extremes(*pair)[:3] for pair in masks]), 9)
        return
    if next(feasible(rule, box), None) is None:
        return
    choices = [samples(*pair) for pair in masks]
    if rule.steps:
        # The box says nothing of the inputs that feed a step, so try every kind of each.
        yield from diagonal([_kinds(*own) for own in masks])
    else:
        yield from islice(diagonal(choices), _MAX_TRIES)
    if rule.thresholds:
        for inputs in islice(diagonal([_extremes(*own) for own in masks]), _MAX_TRIES):
            yield from across_thresholds(rule, inputs)
    if rule.value and rule.value.primitives & _TRANSCENDENTAL and not box[-1] & ~fits.EXACT:
        return
    yield from diagonal([_extremes(*pair) for pair in masks])
    if not rule.value or box[-1] == fits.NO_VALUE:
        return
    if rule.steps:
        is_operand = [name in rule.value.operands for name in rule.op.inputs]
        yield from diagonal(
            [(_extremes if own else _kinds)(*x) for own, x in zip(is_operand, masks, strict=True)]
        )
    yield from _solutions(rule, box)
    for part in () if rule.steps else islice(feasible(rule, box), _MAX_PARTS):
        yield from islice(diagonal([_extremes(*pair) for pair in _input_masks(rule, part)]), 4)


def _input_masks(rule: Rule, box: Box) -> list[tuple[DType, int, Band]]:
    masks = dict(zip(rule.table.operands, box, strict=False))
    return [(rule.dtypes[name], masks.get(name, ANY), band_of(rule, box, name)) for name in rule.op.inputs]


def diagonal(choices: Sequence[Sequence[int]]) -> Iterator[Inputs]:
    """The product, with early choices of every input ahead of late choices of any."""
    for size in range(max(map(len, choices))):
        for places in product(*(range(min(size + 1, len(own))) for own in choices)):
            if size in places:
                yield tuple(own[place] for own, place in zip(choices, places, strict=True))


def _solutions(rule: Rule, box: Box) -> Iterator[Inputs]:
    """Aim the value at the narrow classes that samples miss."""
    expression = as_expression(stages(rule)[-1].value)
    choices = [
        tuple(
            dict.fromkeys(
                (*_extremes(dtype, mask & FINITE, band), *samples(dtype, mask & FINITE or mask, band))
            )
        )
        for dtype, mask, band in _input_masks(rule, box)
    ]
    curves = _MAX_CURVES * (1 if box[-1] & ~fits.FRINGE else 3)  # a solution often steps over the fringe
    for target, (index, name) in product(_targets(rule.out, box[-1]), enumerate(rule.op.inputs)):
        if name in expression.operands:
            others = diagonal([*choices[:index], choices[index][:1], *choices[index + 1 :]])
            for inputs in islice(others, curves):
                for solution in solve(curve_of(rule, expression, inputs, index), target):
                    yield from (replaced(inputs, index, bits) for bits in solution.sides)


def _targets(out: DType, wanted: int) -> list[Rational]:
    beyond = fits.spacing(out.max, out) / 4
    aims = {
        fits.ZERO_VALUE: ZERO,
        fits.FRINGE & fits.POSITIVE: out.max + beyond,
        fits.FRINGE & fits.NEGATIVE: out.min - beyond,
        (fits.UNDERFLOW | fits.EXACT) & fits.POSITIVE: out.smallest,
        (fits.UNDERFLOW | fits.EXACT) & fits.NEGATIVE: -out.smallest,
    }
    return [target for fit, target in aims.items() if fit & wanted]
