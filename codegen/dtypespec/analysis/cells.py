"""Set arithmetic on cells: which row decides which, and which cells can occur at all."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from gmpy2 import mpq

from dtypespec.analysis.poles import bounds_past_poles
from dtypespec.ir.boxes import BoundRow, Box, intersect
from dtypespec.ir.rule import Rule
from dtypespec.numerics import rounding as fits
from dtypespec.numerics.classes import ANY, EMPTY, FINITE, INPUT_CLASSES, atoms_of, each_atom, members
from dtypespec.numerics.dtype import DType, Rational
from dtypespec.numerics.exact import TINY, enclose
from dtypespec.numerics.expression import Name, fold
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.intervals import Interval
from dtypespec.numerics.rationals import Undefined
from dtypespec.numerics.thresholds import WHOLE_LINE, Band, Thresholds
from dtypespec.spec.model import VALUE, Row

_SIDES = tuple(INPUT_CLASSES[name] for name in ("negative", "zero", "positive"))
# Primitives that give zero only if one of this many first arguments is zero.
_FACTORS = {
    "*": 2,
    "/": 1,
    "neg": 1,
    "abs": 1,
    "pow": 1,
    "sqrt": 1,
    "cbrt": 1,
    "exp": 0,
    "exp2": 0,
    "cosh": 0,
}


class RowRegion(NamedTuple):
    row: Row | None  # None where no row decides
    box: Box


def subtract(box: Box, hole: Box) -> list[Box]:
    """Disjoint boxes that cover what is left."""
    if intersect(box, hole) is None:
        return [box]
    pieces, inside = [], list(box)
    for axis, mask in enumerate(hole):
        if box[axis] & ~mask:
            pieces.append((*inside[:axis], box[axis] & ~mask, *box[axis + 1 :]))
        inside[axis] &= mask
    return pieces


def partition(rule: Rule) -> tuple[RowRegion, ...]:
    """Split all cells, whether the rule's dtypes have them or not, by the row that decides them."""
    return _partition(*_table(rule))


def regions(rule: Rule, limits: Box | None = None) -> tuple[RowRegion, ...]:
    """The partition, cut down to some limits, or else to the atoms that the rule's dtypes have."""
    found = _within(limits or operand_limits(rule), *_table(rule))
    if rule.thresholds and not limits:
        return tuple([region for region in found if next(by_band(rule, region.box), None)])
    return found


def _table(rule: Rule) -> tuple[Hashable, ...]:
    return rule.rows, rule.table.operands, rule.thresholds, rule.value, rule.op.is_reduction


def by_band(rule: Rule, box: Box) -> Iterator[Box]:
    """A box split into single bands, each with just the atoms or fits that the rule's dtypes have there."""
    axes = rule.band_axes.values()
    for chosen in product(*(one.bands(box[axis]) for axis, one in axes)):
        part = list(box)
        for (axis, one), (bit, band) in zip(axes, chosen, strict=True):
            part[axis] = bit
            if one.name == VALUE:
                part[-1] &= band_fits(band, rule.out, rule.rounding, rule.flush_result)
            else:
                part[rule.table.operands.index(one.name)] &= atoms_of(rule.dtypes[one.name], band)
        if all(part):
            yield tuple(part)


def band_of(rule: Rule, box: Box, name: str) -> Band:
    """For a box that has been split by band."""
    if name not in rule.band_axes:
        return WHOLE_LINE
    axis, thresholds = rule.band_axes[name]
    return next(thresholds.bands(box[axis]))[1]


def operand_limits(rule: Rule) -> Box:
    masks = []
    for name in rule.table.operands:
        mask = atoms_of(rule.dtypes[name]) | EMPTY
        if name in rule.constants:
            mask &= FINITE
        elif name in rule.op.inputs and rule.dtypes[name] in rule.flush_inputs:
            mask &= ~INPUT_CLASSES["subnormal"]
        masks.append(mask)
    return rule.box(masks)


@lru_cache(maxsize=1 << 13)
def _within(limits: Box, *table: Hashable) -> tuple[RowRegion, ...]:
    return tuple(
        [RowRegion(row, inside) for row, box in _partition(*table) if (inside := intersect(box, limits))]
    )


@lru_cache(maxsize=1 << 13)
def _partition(
    rows: tuple[BoundRow, ...],
    operands: tuple[str, ...],
    thresholds: tuple[Thresholds, ...],
    value: Expression | None,
    is_reduction: bool,
) -> tuple[RowRegion, ...]:
    bands = [one.everything for one in thresholds]
    everything = (*(ANY | EMPTY * is_reduction for _ in operands), *bands, fits.NO_VALUE)
    left = [everything]
    if value:
        finite = [FINITE if name in value.operands else ANY for name in operands] + bands
        left = [(*finite, fits.ALL_FITS if value.is_partial else fits.SOME_VALUE)]
        left += subtract(everything, (*finite, fits.NO_VALUE))
    found = []
    for row, boxes in rows:
        for hole in boxes:
            found += [RowRegion(row, inside) for box in left if (inside := intersect(box, hole))]
            left = [piece for box in left for piece in subtract(box, hole)]
    return (*found, *(RowRegion(None, box) for box in left))


def is_never_zero(rule: Rule, box: Box) -> bool:
    """Whether the form of `value` alone shows that it is not zero in this box, whatever the dtypes."""
    masks = dict(zip(rule.table.operands, box, strict=False))

    def of_name(name: str) -> bool:
        return not masks.get(name, 0) & INPUT_CLASSES["zero"]

    def of_primitive(primitive: str, args: list[bool]) -> bool:
        return primitive in _FACTORS and all(args[: _FACTORS[primitive]])

    return rule.value is not None and fold(rule.value.root, of_name, bool, of_primitive)


def feasible(rule: Rule, box: Box) -> Iterator[Box]:
    """The parts of a box that bounds on `value` cannot rule out. Nothing that can occur is lost.

    Each part holds one atom of each operand of `value`, and one band of whatever has thresholds.
    """
    return (part for banded in by_band(rule, box) for part in _by_atom(rule, banded))


def _by_atom(rule: Rule, box: Box) -> Iterator[Box]:
    value, names = rule.value, rule.table.operands
    axes = [names.index(name) for name in value.operands] if value else []
    if not value or not all(box[axis] & FINITE for axis in axes):
        yield box
        return
    dtypes = tuple(rule.dtypes[name] for name in value.operands)
    bands = tuple([band_of(rule, box, name) for name in (*value.operands, VALUE)]) if rule.thresholds else ()

    def narrowed(outer: Box, parts: Sequence[Sequence[int]]) -> Iterator[Box]:
        for masks in product(*parts):
            possible = possible_fits(value, dtypes, masks, rule.out, rule.rounding, rule.flush_result, bands)
            if possible & outer[-1]:
                chosen = dict(zip(axes, masks, strict=True))
                yield (
                    *(chosen.get(axis, mask) for axis, mask in enumerate(outer[:-1])),
                    possible & outer[-1],
                )

    sides = [[part for side in _SIDES if (part := box[axis] & side)] for axis in axes]
    for coarse in narrowed(box, sides):
        yield from narrowed(coarse, [list(each_atom(coarse[axis])) for axis in axes])


@lru_cache(maxsize=1 << 17)
def possible_fits(
    value: Expression,
    dtypes: tuple[DType, ...],
    masks: tuple[int, ...],
    out: DType,
    rounding: str,
    flush: bool,
    bands: tuple[Band, ...] = (),
) -> int:
    """A mask of `Fit` that covers the value over some finite atoms of each of its operands.

    `bands`, if given, confines each operand and then the value.
    """
    *own, wanted = bands or (WHOLE_LINE,) * (len(masks) + 1)
    operands = {name: _hull(*rest) for name, *rest in zip(value.operands, dtypes, masks, own, strict=True)}
    try:
        bounds = _bounds(value, operands, dtypes)
    except Undefined:
        return fits.NO_VALUE if all(bounds.is_point for bounds in operands.values()) else fits.ALL_FITS
    low, high = _clipped(wanted, bounds.low, bounds.high)
    if bounds.only_integers and wanted.cuts:
        low, high = mpq(ceil(low)), mpq(floor(high))
    possible = _fits_between(low, high, out, rounding, flush)
    is_copy = isinstance(value.root, Name) and dtypes and out.includes(dtypes[0]) and not flush
    if low != high and (is_copy or (bounds.only_integers and out.is_whole)):
        possible &= fits.ZERO_VALUE | fits.EXACT | fits.OVERFLOW
    return possible


def _bounds(value: Expression, operands: Mapping[str, Interval], dtypes: Sequence[DType]) -> Interval:
    try:
        return enclose(value.root, operands)
    except Undefined:
        if value.primitives.isdisjoint(("/", "tan")):
            raise
        return bounds_past_poles(value.root, operands, dict(zip(value.operands, dtypes, strict=True)))


@lru_cache(maxsize=1 << 12)
def band_fits(band: Band, out: DType, rounding: str, flush: bool) -> int:
    """A mask of `Fit` that covers a band of values. The lowest band also stands for no value."""
    low, high = _clipped(band, -1 / TINY, 1 / TINY)
    return _fits_between(low, high, out, rounding, flush) | (0 if band.low else fits.NO_VALUE)


def _clipped(band: Band, low: Rational, high: Rational) -> tuple[Rational, Rational]:
    """An open end moves inward, by too little to pass the edge of a class or the other bound."""
    if not band.cuts:
        return low, high
    first, last = band
    if (first and not first.is_passed_by(high)) or (last and last.is_passed_by(low)):
        return mpq(1), mpq(0)
    if first:
        low = max(low, min(high, first.rational + first.strict * TINY / first.number.denominator))
    if last:
        high = min(high, max(low, last.rational - (not last.strict) * TINY / last.number.denominator))
    return low, high


def _fits_between(low: Rational, high: Rational, out: DType, rounding: str, flush: bool) -> int:
    if low > high:
        return 0
    modes = ("down", "up") if rounding == fits.STOCHASTIC else (rounding,)
    ends = [fits.round_to(end, out, mode, flush=flush).fit for end in (low, high) for mode in modes]
    if low == high:
        return sum(set(ends))
    places = [place for place, fit in enumerate(_NUMBER_LINE) if any(end & fit for end in ends)]
    possible = sum(_NUMBER_LINE[places[0] : places[-1] + 1])
    return possible & (~fits.NEGATIVE | fits.OVERFLOW) if out.is_float and not out.signed else possible


_HALF_LINE = (fits.UNDERFLOW, fits.EXACT | fits.INEXACT, fits.FRINGE, fits.OVERFLOW)
_NUMBER_LINE = (
    *(fit & fits.NEGATIVE for fit in reversed(_HALF_LINE)),
    fits.ZERO_VALUE,
    *(fit & fits.POSITIVE for fit in _HALF_LINE),
)


@lru_cache(maxsize=1 << 13)
def _hull(dtype: DType, mask: int, band: Band) -> Interval:
    parts = [members(dtype, band)[atom] for atom in each_atom(mask)]
    whole = not mask & INPUT_CLASSES["fractional"]
    return Interval(min(part.low for part in parts), max(part.high for part in parts), whole)
