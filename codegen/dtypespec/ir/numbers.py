"""Puts the numbers of one call where the outcomes of a table name them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from dtypespec.ir.boxes import BoundRow
from dtypespec.numerics.dtype import DType, Rational
from dtypespec.numerics.formula import limits_of
from dtypespec.numerics.rationals import as_fraction
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.spec.model import AttrValue, Op, Row
from dtypespec.spec.outcomes import Nearest, Outcome, alternatives, with_numbers


def attribute_bits(op: Op, settings: Mapping[str, AttrValue | None]) -> dict[str, int]:
    """Of each attribute that is a number."""
    return {
        name: nearest_bits(Rational(float(settings[name] or 0)), attribute.dtype)
        for name, attribute in op.attributes.items()
        if attribute.dtype
    }


def with_attributes(
    rows: tuple[BoundRow, ...], op: Op, constants: Mapping[str, int], out: DType
) -> tuple[BoundRow, ...]:
    """No later stage meets an outcome that names an attribute."""
    if not any(_varies(row) for row, _ in rows):
        return rows
    numbers = dict(limits_of(out))
    for name, attribute in op.attributes.items():
        if attribute.dtype:
            numbers[name] = as_fraction(attribute.dtype.decode(constants[name]).value)
    return tuple(
        BoundRow(_with_outcome(row, with_numbers(row.then, numbers)) if _varies(row) else row, boxes)
        for row, boxes in rows
    )


@lru_cache(maxsize=1 << 14)
def _varies(row: Row) -> bool:
    return any(isinstance(each, Nearest) and each.varies for each in alternatives(row.then))


@lru_cache(maxsize=1 << 12)
def _with_outcome(row: Row, then: Outcome) -> Row:
    return replace(row, then=then, written=row)
