"""Set arithmetic on cells: which row decides which, and which cells can occur at all."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gmpy2 import mpq

from dtypespec.ir.rule import BoundRow, Box, Rule, intersect
from dtypespec.numerics import rounding as fits
from dtypespec.numerics.classes import ANY, EMPTY, FINITE, INPUT_CLASSES, atoms_of, each_atom, members
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.exact import enclose
from dtypespec.numerics.expression import WIDTH, Constant, Name, Node
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.primitives import Interval, Undefined
from dtypespec.spec.model import Row

_SIDES = tuple(INPUT_CLASSES[name] for name in ("negative", "zero", "positive"))
# Primitives that give zero only if one of this many first arguments is zero.
_FACTORS = {"*": 2, "/": 1, "neg": 1, "abs": 1, "pow": 1, "sqrt": 1, "exp": 0}


class Region(NamedTuple):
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


def partition(rule: Rule) -> tuple[Region, ...]:
    """Split all cells, whether the rule's dtypes have them or not, by the row that decides them."""
    return _partition(rule.rows, rule.table.operands, rule.value, rule.op.fold is not None)


def regions(rule: Rule, limits: Box | None = None) -> tuple[Region, ...]:
    """The partition, cut down to some limits, or else to the atoms that the rule's dtypes have."""
    is_reduction = rule.op.fold is not None
    return _within(limits or operand_limits(rule), rule.rows, rule.table.operands, rule.value, is_reduction)


def operand_limits(rule: Rule) -> Box:
    masks = []
    for name in rule.table.operands:
        mask = atoms_of(rule.dtypes[name]) | EMPTY
        if name in rule.constants:
            mask &= FINITE
        elif name in rule.op.inputs and rule.dtypes[name] in rule.flush_inputs:
            mask &= ~INPUT_CLASSES["subnormal"]
        masks.append(mask)
    return (*masks, fits.ALL_FITS)


@lru_cache(maxsize=1 << 13)
def _within(limits: Box, *table: Hashable) -> tuple[Region, ...]:
    return tuple(
        [Region(row, inside) for row, box in _partition(*table) if (inside := intersect(box, limits))]
    )


@lru_cache(maxsize=1 << 13)
def _partition(
    rows: tuple[BoundRow, ...], operands: tuple[str, ...], value: Expression | None, is_reduction: bool
) -> tuple[Region, ...]:
    everything = (*(ANY | EMPTY * is_reduction for _ in operands), fits.NO_VALUE)
    left = [everything]
    if value:
        finite = [FINITE if name in value.operands else ANY for name in operands]
        left = [(*finite, fits.ALL_FITS if value.is_partial else fits.SOME_VALUE)]
        left += subtract(everything, (*finite, fits.NO_VALUE))
    found = []
    for row, boxes in rows:
        for hole in boxes:
            found += [Region(row, inside) for box in left if (inside := intersect(box, hole))]
            left = [piece for box in left for piece in subtract(box, hole)]
    return (*found, *(Region(None, box) for box in left))


def is_never_zero(rule: Rule, box: Box) -> bool:
    """Whether the form of `value` alone shows that it is not zero in this box, whatever the dtypes."""
    masks = dict(zip(rule.table.operands, box, strict=False))

    def holds(node: Node) -> bool:
        if isinstance(node, Name):
            return not masks.get(node.name, 0) & INPUT_CLASSES["zero"]
        if isinstance(node, Constant):
            return bool(node.value)
        factors = _FACTORS.get(node.primitive)
        return factors is not None and all(map(holds, node.args[:factors]))

    return rule.value is not None and holds(rule.value.root)


def feasible(rule: Rule, box: Box) -> Iterator[Box]:
    """The parts of a box that bounds on `value` cannot rule out. Nothing that can occur is lost.

    Each part holds one atom of each operand of `value`.
    """
    value, names = rule.value, rule.table.operands
    axes = [names.index(name) for name in value.operands] if value else []
    if not value or not all(box[axis] & FINITE for axis in axes):
        yield box
        return
    dtypes = tuple(rule.dtypes[name] for name in value.operands)

    def narrowed(outer: Box, parts: Sequence[Sequence[int]]) -> Iterator[Box]:
        for masks in product(*parts):
            possible = possible_fits(value, dtypes, masks, rule.out, rule.rounding, rule.flush_result)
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
) -> int:
    """A mask of `Fit` that covers the value over some finite atoms of each of its operands."""
    operands = {name: _hull(*pair) for name, *pair in zip(value.operands, dtypes, masks, strict=True)}
    try:
        low, high, only_integers = enclose(value.root, {**operands, WIDTH: Interval.point(mpq(out.bits))})
    except Undefined:
        return fits.NO_VALUE if all(bounds.is_point for bounds in operands.values()) else fits.ALL_FITS
    modes = ("down", "up") if rounding == fits.STOCHASTIC else (rounding,)
    ends = [fits.round_to(end, out, mode, flush=flush).fit for end in (low, high) for mode in modes]
    if low == high:
        return sum(set(ends))
    places = [place for place, fit in enumerate(_NUMBER_LINE) if any(end & fit for end in ends)]
    possible = sum(_NUMBER_LINE[places[0] : places[-1] + 1])
    if out.is_float and not out.signed:
        possible &= ~fits.NEGATIVE | fits.OVERFLOW
    is_copy = isinstance(value.root, Name) and dtypes and out.includes(dtypes[0]) and not flush
    if is_copy or (only_integers and not out.is_float):
        possible &= fits.ZERO_VALUE | fits.EXACT | fits.OVERFLOW
    return possible


_HALF_LINE = (fits.UNDERFLOW, fits.EXACT | fits.INEXACT, fits.FRINGE, fits.OVERFLOW)
_NUMBER_LINE = (
    *(fit & fits.NEGATIVE for fit in reversed(_HALF_LINE)),
    fits.ZERO_VALUE,
    *(fit & fits.POSITIVE for fit in _HALF_LINE),
)


@lru_cache(maxsize=1 << 13)
def _hull(dtype: DType, mask: int) -> Interval:
    parts = [members(dtype)[atom] for atom in each_atom(mask)]
    whole = not mask & INPUT_CLASSES["fractional"]
    return Interval(min(part.low for part in parts), max(part.high for part in parts), whole)
