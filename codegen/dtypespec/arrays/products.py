"""Sums of products by the compiled core, a tile of results at a time.

The core gives each total, exact or as a unit adds it. It also rounds the ordinary ones, if the rows say
just that for all of them. The rows decide the rest, such as zeros, overflows and NaN.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, product
from math import prod

import numpy as np

from dtypespec.arrays.arrays import Array, Bits, Floats, Mask
from dtypespec.arrays.blocks import Refusal
from dtypespec.arrays.core import CORE
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.reduction import slabs
from dtypespec.arrays.sources import is_readable, source, within_float32
from dtypespec.arrays.sum_rows import Totals, sum_results
from dtypespec.arrays.threads import in_parts, limit
from dtypespec.arrays.unit_programs import LONGEST, is_programmable, unit_totals
from dtypespec.ir.rule import Sum
from dtypespec.ir.sums import unit_factors
from dtypespec.numerics.classes import FINITE, INPUT_CLASSES, NONZERO, SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.expression import Name
from dtypespec.numerics.lists import lone_sum
from dtypespec.numerics.rounding import EXACT, INEXACT
from dtypespec.spec.outcomes import Rounded, names_used

_LANES = 32  # lists that the core works on at once
_SIDE = 512  # rows or columns of a tile
_RESULTS = _SIDE * _SIDE
_ELEMENTS = 1 << 22  # of one input in a tile, unless its lists are very long
_THREAD_WORK = 1 << 24  # products of a matrix that pay for a thread; reading an element costs as much as 8
_MOST_BOXES = 15
_NO_KEY = 1 << _MOST_BOXES  # a key is a set of boxes, or the leading bits of a unit's total
_KNOWN = 1 << 32  # marks the bits of a result in a memo
# What the core tells apart in a factor.
_CLASSES = [
    sign & INPUT_CLASSES[name]
    for sign in (SIGN_CLEAR, SIGN_SET)
    for name in ("zero", "nonzero", "inf", "nan")
]


@dataclass(frozen=True)
class _Way:
    target: tuple[float, ...] | None  # as in core/products.h; None if the formula does more than sum
    boxes: Mapping[str, tuple[tuple[int, ...], ...]]  # for each list, those that each class fits

    @cached_property
    def memo(self) -> dict[bool, Array]:
        """With and without `strict`, the result that each key has had."""
        return {strict: np.zeros(_NO_KEY + 1, np.uint64) for strict in (False, True)}


def fill_products(
    rule: Sum, arrays: Mapping[str, Bits], defaults: Mapping[str, Bits], strict: bool, bits: Bits
) -> bool:
    """Fills `bits` and returns True, unless the core cannot do the call or a row refuses a result.

    Each array has the batch's axes, or some that broadcast to them, and then two more, as for `sum_results`.
    """
    length = arrays[rule.op.inputs[0]].shape[-1]
    if not (CORE and bits.size and length) or (rule.unit and length > LONGEST) or not (way := _way(rule)):
        return False
    rows, columns = bits.shape[-2:]
    work = bits.size * length * (1 + 8 / rows + 8 / columns) * (4 if rule.unit else 1)
    threads = min(int(work) // _THREAD_WORK, limit()) or 1
    tiles = list(_tiles(bits.shape, length, threads))

    def fill(start: int, stop: int) -> None:
        for where in tiles[start:stop]:
            part = bits[where]
            named = {name: _piece(rule, name, x, bits.shape[:-2], where) for name, x in arrays.items()}
            shape = (prod(part.shape[:-2]), *part.shape[-2:])
            part[...] = _results(rule, way, named, defaults, shape, strict).reshape(part.shape)

    try:
        in_parts(fill, len(tiles), max(len(tiles) // threads, 1))
    except Refusal:  # the plain way names the first such result
        return False
    return True


def _tiles(shape: tuple[int, ...], length: int, threads: int) -> Iterator[tuple[slice, ...]]:
    """There are enough for the threads, if the shape allows."""
    batch, (rows, columns) = shape[:-2], shape[-2:]
    lists = max(_ELEMENTS // length // _LANES, 1) * _LANES
    high = min(rows, lists, _RESULTS // min(columns, _SIDE))
    wide = min(columns, lists, _RESULTS // high)
    while prod(batch) * -(-rows // high) * -(-columns // wide) < threads and max(high, wide) > _LANES:
        half = -(-max(high, wide) // (2 * _LANES)) * _LANES
        high, wide = (half, wide) if high > wide else (high, half)
    count = max(min(_RESULTS // (high * wide), lists // max(high, wide), prod(batch) // threads), 1)
    for slab, row, column in product(slabs(batch, count), range(0, rows, high), range(0, columns, wide)):
        yield *slab, slice(row, row + high), slice(column, column + wide)


def _piece(rule: Sum, name: str, x: Bits, batch: tuple[int, ...], where: tuple[slice, ...]) -> Bits:
    """An input's part of a tile, with three axes. It is a view if it can be."""
    *slab, rows, columns = where
    if name in rule.lists.names:
        is_column = rule.lists.gives == "matrix" and name not in rule.lists.first_side
        rows, columns = columns if is_column else rows, slice(None)
    inner = (
        own if size > 1 else slice(None) for own, size in zip((rows, columns), x.shape[-2:], strict=True)
    )
    x = np.broadcast_to(x, (*batch, *x.shape[-2:]))[(*slab, *inner)]
    return x.reshape(-1, *x.shape[-2:]).astype(x.dtype.newbyteorder("="), copy=False)


def _results(
    rule: Sum,
    way: _Way,
    named: dict[str, Bits],
    defaults: Mapping[str, Bits],
    shape: tuple[int, ...],
    strict: bool,
) -> Bits:
    addend, boxes = _addend(rule), None
    if rule.unit:
        length = named[rule.op.inputs[0]].shape[-1]
        for name in named.keys() & rule.lists.per_block:
            if rule.table.block and 1 < named[name].shape[-1] < length:
                named[name] = named[name].repeat(rule.table.block, axis=-1)[..., :length]
        scales = {name: defaults[name] for name in rule.lists.per_block if name not in named}
        totals = unit_totals(rule, named | scales, addend if addend in named else None, shape)
    else:
        totals, boxes = _exact_totals(rule, way, {**defaults, **named}, shape)
    if way.target is None:
        return sum_results(rule, named, defaults, shape, strict, Totals(totals))
    rounded: tuple[Bits, Mask, int] = CORE.round_totals(totals, way.target)
    bits, left, count = rounded
    if count:
        bits[left] = _by_rows(rule, way, named, defaults, strict, totals, boxes, np.flatnonzero(left))
    return bits


def _by_rows(
    rule: Sum,
    way: _Way,
    named: Mapping[str, Bits],
    defaults: Mapping[str, Bits],
    strict: bool,
    totals: Floats,
    boxes: Array | None,
    places: Array,
) -> Bits:
    """The results at some flat places."""

    def decided(chosen: Array) -> Bits:
        def picked(x: Array) -> Array:
            return np.broadcast_to(x, totals.shape).ravel()[chosen].reshape(-1, 1, 1)

        # With the totals known, the rows need nothing of the lists.
        own = {name: x[:1, :1, :1] if name in rule.lists.names else picked(x) for name, x in named.items()}
        present = None if boxes is None else _kinds_of_boxes(rule.lists.boxes)[picked(boxes)]
        known = Totals(picked(totals), present)
        return sum_results(rule, own, defaults, (len(chosen), 1, 1), strict, known).ravel()

    if named.keys() - {*rule.lists.names, _addend(rule) if rule.unit else None}:
        return decided(places)
    # The result of a total that is zero or not finite depends on its key alone, so it is worked out once.
    values, memo = totals.ravel()[places], way.memo[strict]
    keys = (values.view(np.uint64) >> 51 if boxes is None else boxes.ravel()[places]).astype(np.intp)
    keys[np.isfinite(values) & (values != 0)] = _NO_KEY
    if not (found := memo.take(keys)).all():
        new = np.flatnonzero(found == 0)
        found[new] = decided(places[new]) | np.uint64(_KNOWN)
        has_key = new[keys[new] != _NO_KEY]
        memo[keys[has_key]] = found[has_key]
    return found.astype(np.uint32)


def _exact_totals(
    rule: Sum, way: _Way, named: Mapping[str, Bits], shape: tuple[int, ...]
) -> tuple[Floats, Array]:
    """The totals, and the boxes that occur in each that the core does not round."""
    x, y = ((source(rule.dtypes[name], named[name]), *way.boxes[name]) for name in rule.lists.inputs)
    batches, rows, columns = shape
    name, length = _addend(rule), named[rule.op.inputs[0]].shape[-1]
    addend, values = (
        source(rule.dtypes[name], named[name]) if name else (np.zeros((1, 1, 1), np.uint32), None)
    )
    if columns >= min(rows, _LANES):
        return CORE.exact_totals((*shape, length), x, y, (addend, values), way.target)  # type: ignore[no-any-return]
    # The core works on many columns at once, so the rows take their part.
    found = CORE.exact_totals((batches, columns, rows, length), y, x, (addend.mT, values), way.target)
    totals, boxes = (np.ascontiguousarray(each.mT) for each in found)
    return totals, boxes


@lru_cache(maxsize=256)
def _addend(rule: Sum) -> str | None:
    total = lone_sum(rule.formula)
    return next((arg.name for arg in total.args[1:] if isinstance(arg, Name)), None) if total else None


@lru_cache(maxsize=256)
def _way(rule: Sum) -> _Way | None:
    lists, factors, total = rule.lists, unit_factors(rule), lone_sum(rule.formula)
    if not (factors and total and all(name in rule.op.inputs for names in factors for name in names)):
        return None
    addend = _addend(rule)
    if len(total.args) > 2 or (addend and (addend in rule.constants or not is_readable(rule.dtypes[addend]))):
        return None
    reads_signs = any(name in names_used(row.then) for row, _ in rule.rows for name in lists.names)
    is_bare = total is rule.formula and within_float32(rule.out) and rule.out.signed
    is_bare = is_bare and not (reads_signs or rule.band_axes)
    if rule.unit:
        cells = [(frozenset([rule.kind_of_total("normal", negative)]), FINITE) for negative in (False, True)]
        return _Way(_target(rule, cells) if is_bare else None, {}) if is_programmable(rule) else None
    is_pair = len(lists.names) == 2 and sorted(factors[0]) == sorted(lists.names) and not lists.skips
    if not (is_bare and is_pair and all(is_readable(rule.dtypes[name]) for name in lists.names)):
        return None
    return _exact_way(rule)


def _exact_way(rule: Sum) -> _Way | None:
    """None unless a term's kind follows from the core's classes, and is special just if it is not finite."""
    lists = rule.lists
    masks = [mask for _, box in lists.boxes for mask in box]
    if len(lists.boxes) > _MOST_BOXES or any(
        mask & own not in (0, own) for mask in masks for own in _CLASSES
    ):
        return None
    finite, nonzero = set[str](), set[str]()
    for x, y in product(_CLASSES, repeat=2):
        kind = next((kind for kind, box in lists.boxes if box[0] & x and box[1] & y), None)
        if kind and (kind in lists.special) == bool(x & FINITE and y & FINITE):
            return None
        if kind and kind not in lists.special:
            finite.add(kind)
            nonzero |= {kind} if x & NONZERO and y & NONZERO else set()
    # If every term is zero, an ordinary total needs an addend that is not.
    cells = [
        (frozenset(cell), FINITE if nonzero.intersection(cell) else NONZERO)
        for count in range(len(finite))
        for cell in combinations(finite, count + 1)
    ]
    boxes = {}
    for side, name in enumerate(lists.names):
        fits = [
            sum(1 << at for at, (_, box) in enumerate(lists.boxes) if box[side] & own) for own in _CLASSES
        ]
        boxes[name] = tuple(fits[:4]), tuple(fits[4:])
    return _Way(_target(rule, cells), boxes)


@lru_cache(maxsize=8)
def _kinds_of_boxes(boxes: tuple[tuple[str, tuple[int, ...]], ...]) -> Array:
    """For each set of boxes, the first box of each of their kinds."""
    kinds, table = [kind for kind, _ in boxes], np.zeros(1, np.uint32)
    for kind in kinds:
        table = np.concatenate([table, table | 1 << kinds.index(kind)])
    return table


def _target(rule: Sum, cells: list[tuple[frozenset[str], int]]) -> tuple[float, ...]:
    """The core rounds normal results if no other row can meet one. A cell is kinds and an addend's atoms."""
    f, addend, operands = format_of(rule.out), _addend(rule), rule.table.operands
    only_rounds = rule.rounding == "nearest_even" and all(
        row.then == Rounded("rounded")
        for kinds, atoms in cells
        for row, boxes in rule.with_terms(kinds).rows
        for box in boxes
        if box[-1] & (EXACT | INEXACT) and (addend not in operands or box[operands.index(addend)] & atoms)
    )
    sizes = (float(f.smallest_normal), float(f.max)) if only_rounds else (1, 0)
    return f.mantissa_bits, f.bias, f.padding, f.sign_bit, *sizes
