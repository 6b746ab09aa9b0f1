"""Finds the cells of a table that no row decides, or whose result the output dtype cannot hold."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from dtypespec.analysis.cells import regions
from dtypespec.exact.allow import NotHeld, fixed_result, operand_result
from dtypespec.ir.boxes import Box
from dtypespec.ir.rule import Rule
from dtypespec.numerics import rounding as fits
from dtypespec.numerics.classes import EMPTY, INPUT_CLASSES, NONZERO, SIGN_CLEAR, SIGN_SET, members
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.rounding import NO_VALUE
from dtypespec.numerics.thresholds import WHOLE_LINE, Band
from dtypespec.spec.model import OUT, VALUE, Row
from dtypespec.spec.outcomes import (
    Fixed,
    Folded,
    Outcome,
    Rounded,
    SameAs,
    Within,
    alternatives,
    describe,
    names_used,
    sign_of,
)


class Doubt(NamedTuple):
    """Cells that are faulty if they can occur."""

    row: Row | None
    box: Box
    complaint: str


def doubts(rule: Rule, limits: Box, alike: Sequence[Mapping[str, DType]]) -> Iterator[Doubt]:
    """The doubts for all the dtypes in `alike`, which bind the rows of `rule` and lie within `limits`."""
    operands = rule.table.operands
    pairs = {
        name: tuple({(dtypes[name], dtypes[OUT]): None for dtypes in alike}) for name in (*operands, OUT)
    }
    for row, box in regions(rule, limits):
        if row is None:
            is_partial = rule.value and rule.value.is_partial and box[-1] == NO_VALUE
            which = " for which `value` is `none`" if is_partial else ""
            yield Doubt(None, box, f"no row of {rule.op.name}.{rule.table.name} decides some inputs{which}")
            continue
        for place, source in enumerate(_sources(row, operands)):
            if source not in rule.band_axes:
                yield from _row_doubts(row, place, operands, box, pairs[source], WHOLE_LINE)
                continue
            axis, thresholds = rule.band_axes[source]
            for bit, band in thresholds.bands(box[axis]):
                part = (*box[:axis], bit, *box[axis + 1 :])
                yield from _row_doubts(row, place, operands, part, pairs[source], band)


@lru_cache(maxsize=1 << 13)
def _sources(row: Row, operands: tuple[str, ...]) -> list[str]:
    """For each of a row's alternatives, the operand whose value it gives, or else `out`."""
    return [
        outcome.name if isinstance(outcome, SameAs) else operands[0] if isinstance(outcome, Folded) else OUT
        for outcome in alternatives(row.then)
    ]


@lru_cache(maxsize=1 << 16)
def _row_doubts(
    row: Row,
    place: int,
    operands: tuple[str, ...],
    box: Box,
    pairs: tuple[tuple[DType, DType], ...],
    band: Band,
) -> list[Doubt]:
    return [doubt for source, out in pairs for doubt in _unheld(row, place, operands, box, source, out, band)]


@lru_cache(maxsize=1 << 13)
def _alternative(row: Row, place: int) -> tuple[Outcome, bool, str]:
    """The outcome, whether it needs `value`, and what to say if a dtype cannot hold it."""
    outcome = list(alternatives(row.then))[place]
    cannot = f"gives `{describe(outcome)}`, which the output dtype cannot hold"
    return outcome, VALUE in names_used(outcome), cannot


@lru_cache(maxsize=1 << 16)
def _unheld(
    row: Row, place: int, operands: tuple[str, ...], box: Box, source: DType, out: DType, band: Band
) -> list[Doubt]:
    (outcome, needs_value, cannot), found = _alternative(row, place), []

    def doubt(outer: Box, axis: int, mask: int, complaint: str) -> None:
        if outer[axis] & mask:
            narrowed = list(outer)
            narrowed[axis] &= mask
            found.append(Doubt(row, tuple(narrowed), f"row {row.id} {complaint}"))

    if needs_value:
        doubt(box, -1, fits.NO_VALUE, "needs `value` where there is none")
    if isinstance(outcome, Rounded) and outcome.how == "wrapped":
        doubt(box, -1, fits.ALL_FITS * (not out.is_whole), "wraps, but only an integer can")
    elif isinstance(outcome, Rounded | Within):
        doubt(
            box,
            -1,
            fits.OVERFLOW | (0 if out.has_zero or out.values else fits.ZERO_VALUE | fits.UNDERFLOW),
            cannot,
        )
        if out.has_negative_zero and outcome.sign is None:
            doubt(box, -1, fits.ZERO_VALUE, "can give an exact zero, which needs a `sign`")
    elif isinstance(outcome, Folded):
        doubt(box, 0, EMPTY, "folds no elements")
        fits_out = source is out if outcome.what == "folded" else out.kind == "int" and out.bits >= 32
        doubt(box, 0, 0 if fits_out else box[0], cannot)
    elif isinstance(outcome, Fixed | SameAs):
        for part, negative in _by_sign(outcome, operands, box):
            if isinstance(outcome, SameAs):
                doubt(part, operands.index(outcome.name), _lost_atoms(source, out, negative, band), cannot)
            elif fixed_result(outcome, out, negative) is None:
                hint = "narrow the row with `out`, or list fallbacks in `first_held`"
                doubt(part, 0, part[0], f"{cannot}; {hint}")
    return found


def _by_sign(outcome: Outcome, operands: tuple[str, ...], box: Box) -> Iterator[tuple[Box, bool | None]]:
    """Split a box by the sign that the outcome takes."""
    sign = sign_of(outcome)
    if sign is None:
        yield box, None
        return
    for signs in product((False, True), repeat=len(sign.factors)):
        part = list(box)
        for name, negative in zip(sign.factors, signs, strict=True):
            if name == VALUE:
                part[-1] &= fits.NEGATIVE if negative else ~fits.NEGATIVE
            else:
                part[operands.index(name)] &= SIGN_SET if negative else SIGN_CLEAR
        if all(part):
            yield tuple(part), sum(signs, sign.negated) % 2 == 1


@lru_cache(maxsize=1 << 12)
def _lost_atoms(source: DType, out: DType, negative: bool | None, band: Band) -> int:
    """The atoms of which `out` may not hold every value."""
    lost = 0
    for atom, found in members(source, band).items():
        try:
            for bits in found.samples:
                operand_result(source, bits, out, negative)
        except NotHeld:
            lost |= atom
        # Holding both ends says nothing of the values between them, unless the grid is as fine.
        is_finer = out.smallest <= source.smallest or not source.is_float
        is_finer &= not out.is_float or source.mantissa_bits + source.is_float <= out.mantissa_bits + 1
        if atom & INPUT_CLASSES["whole"]:
            is_finer |= not out.is_float or max(-found.low, found.high) <= 2 << out.mantissa_bits
        if source.values or out.values:
            is_finer = out.includes(source) and negative is None
        if atom & NONZERO and found.low != found.high and not is_finer:
            lost |= atom
    return lost
