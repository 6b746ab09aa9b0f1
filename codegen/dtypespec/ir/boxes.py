"""Turns the conditions of rows into boxes of cells, for one choice of dtypes and settings."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from dtypespec.numerics.classes import ANY, EMPTY, FINITE
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.rounding import ALL_FITS
from dtypespec.numerics.thresholds import Cut, Thresholds
from dtypespec.spec.model import VALUE, AttrValue, Guard, Match, Row, Table

# A set of cells: a mask of atoms for each of the table's operands, a mask of bands for each of the rule's
# `thresholds`, and last a mask of `Fit` for the value.
Box: TypeAlias = tuple[int, ...]


class BoundRow(NamedTuple):
    row: Row
    boxes: tuple[Box, ...]


class Terms(NamedTuple):
    """The kinds of term in a list, and those of its op that a row must name."""

    present: frozenset[str]
    special: frozenset[str]


def bind_rows(
    table: Table,
    dtypes: Mapping[str, DType],
    version: int | None,
    settings: Mapping[str, AttrValue | None],
    terms: Terms | None = None,
) -> tuple[tuple[BoundRow, ...], tuple[Thresholds, ...]]:
    guards, _ = _guards(table)
    return _bound_rows(table, tuple([guard.admits(dtypes, version, settings) for guard in guards]), terms)


@lru_cache(maxsize=1 << 12)
def _guards(table: Table) -> tuple[list[Guard], dict[Guard, int]]:
    """The distinct conditions of a table's rows, which are few, and the place of each guard among them."""
    alike: dict[object, list[Guard]] = {}
    for guard in (match.guard for row in table.rows for way in (row.when, *row.only) for match in way):
        if not guard.is_empty:
            tests = (tuple(each.items()) for each in (guard.dtypes, guard.same, guard.attrs))
            alike.setdefault((guard.versions, *tests), []).append(guard)
    places = {guard: place for place, same in enumerate(alike.values()) for guard in same}
    return [same[0] for same in alike.values()], places


@lru_cache(maxsize=1 << 13)
def _bound_rows(
    table: Table, holds: tuple[bool, ...], terms: Terms | None
) -> tuple[tuple[BoundRow, ...], tuple[Thresholds, ...]]:
    (_, places), left = _guards(table), []
    for row in table.rows:
        ways = tuple(
            tuple([match for match in way if match.guard not in places or holds[places[match.guard]]])
            for way in (row.when, *row.only)
        )
        if terms:  # an override does not narrow by a special kind that it does not name
            ways = tuple(
                tuple(m for m in way if m.terms.holds(terms.present, frozenset() if at else terms.special))
                for at, way in enumerate(ways)
            )
        if all(ways):
            left.append((row, ways))
    thresholds = thresholds_of((match for _, ways in left for way in ways for match in way), table.operands)
    return tuple([_bound_row(row, table.operands, thresholds, ways) for row, ways in left]), thresholds


def thresholds_of(matches: Iterable[Match], operands: tuple[str, ...]) -> tuple[Thresholds, ...]:
    cuts: dict[str, set[Cut]] = {name: set() for name in (*operands, VALUE)}
    for match in matches:
        for name, classes in match.classes.items():
            if any(classes.band):
                cuts[name].update(classes.band.cuts)
    return tuple([Thresholds(name, tuple(sorted(own))) for name, own in cuts.items() if own])


@lru_cache(maxsize=1 << 15)
def _bound_row(
    row: Row,
    operands: tuple[str, ...],
    thresholds: tuple[Thresholds, ...],
    ways: tuple[tuple[Match, ...], ...],
) -> BoundRow:
    boxes = []
    for own, *narrowing in product(*ways):
        box: Box | None = match_box(own, operands, thresholds, FINITE)
        for match in narrowing:
            box = box and intersect(box, match_box(match, operands, thresholds))
        if box and all(box):
            boxes.append(box)
    return BoundRow(row, tuple(boxes))


def match_box(
    match: Match, operands: tuple[str, ...], thresholds: tuple[Thresholds, ...], unnamed: int = ANY | EMPTY
) -> Box:
    classes = match.classes
    masks = (classes[name].mask if name in classes else unnamed for name in operands)
    bands = (
        one.mask(classes[one.name].band) if one.name in classes else one.everything for one in thresholds
    )
    return (*masks, *bands, classes[VALUE].mask if VALUE in classes else ALL_FITS)


def intersect(first: Box, second: Box) -> Box | None:
    common = tuple([a & b for a, b in zip(first, second, strict=True)])
    return common if all(common) else None
