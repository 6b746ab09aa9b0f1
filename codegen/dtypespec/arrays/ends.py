"""Cuts each lane of a reduction down to its ends: the elements of each sign with the least and greatest bits.

Four elements then stand for a lane of any length, but only for rules that cannot tell the difference.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from dtypespec.arrays.arrays import Bits
from dtypespec.arrays.blocks import Refusal, run
from dtypespec.arrays.core import CORE
from dtypespec.arrays.formats import Format
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.plan import Plan, plan_for
from dtypespec.ir.rule import Reduce, Rule
from dtypespec.numerics.classes import ATOMS, members
from dtypespec.numerics.expression import Apply, Name


class Run(NamedTuple):
    """The values of one sign and kind, such as the negative subnormals. Their bits lie side by side."""

    first: int
    last: int
    atoms: int


@cache
def runs_of(f: Format) -> list[Run]:
    """In the order of their bits."""
    grouped: dict[tuple[bool, str], list[int]] = {}
    for atom, mask in ATOMS.items():
        if mask in members(f):
            grouped.setdefault((atom.negative, atom.kind), []).append(mask)
    starts = {key: min(min(members(f)[mask].samples) for mask in masks) for key, masks in grouped.items()}
    for (negative, kind), start in starts.items():
        if kind == "snan":  # its sample need not be the first
            starts[negative, kind] = start & f.sign_bit | f.max_code + 2
    order = sorted(starts, key=starts.__getitem__)
    stops = [*(starts[key] for key in order[1:]), f.bit_mask + 1]
    return [Run(starts[key], stop - 1, sum(grouped[key])) for key, stop in zip(order, stops, strict=True)]


def splits_a_run(masks: Iterable[int], f: Format) -> bool:
    return any(mask & run.atoms not in (0, run.atoms) for mask in masks for run in runs_of(f))


def _rows_see_ends(rule: Rule, f: Format) -> bool:
    """Whether each row that some element matches is matched by an end, given that no earlier row is."""
    left = runs_of(f)
    for mask in (box[0] for _, boxes in rule.rows for box in boxes):
        if splits_a_run([mask], f):
            return False
        for _, half in groupby(left, lambda run: run.first >> f.bits - 1):
            inside = "".join("x" if mask & run.atoms else "." for run in half)
            if "x" in inside.strip("x"):
                return False
        left = [run for run in left if not mask & run.atoms]
    return not (rule.thresholds or rule.constants)


def _only_compares(pair: Rule, f: Format) -> bool:
    """Whether the runs of two elements and their order settle which is picked."""
    root = pair.value.root if pair.value else None
    is_order = root is None or (
        isinstance(root, Apply)
        and root.primitive == "compare"
        and all(isinstance(x, Name) for x in root.args)
    )
    masks = [mask for _, boxes in pair.rows for box in boxes for mask in box[:-1]]
    return is_order and not (pair.steps or pair.thresholds or pair.constants or splits_a_run(masks, f))


def _fold_sees_ends(pair: Plan, f: Format) -> bool:
    """Whether neither the order of folding matters, nor an element between two others of its sign."""
    ancestor: Plan | None = pair
    while ancestor:
        if not _only_compares(ancestor.rule, f):
            return False
        ancestor = ancestor.parent
    # Three values of each run meet in every way that three elements can.
    chosen = {bits for low, high, _ in runs_of(f) for bits in (low, (low + high) // 2, high)}
    samples = np.array(sorted(chosen), f.unsigned)
    picked = np.empty((len(samples), len(samples)), f.unsigned)
    try:
        run(pair.plain, picked, np.broadcast_arrays(samples[:, None], samples))
    except Refusal:
        return False
    if not np.isin(picked, samples).all():
        return False
    fold, sign = np.searchsorted(samples, picked), samples >> f.bits - 1
    a, b, c = np.ogrid[: len(samples), : len(samples), : len(samples)]
    whole, is_between = fold[fold[a, c], b], (a <= b) & (b <= c) & (sign[a] == sign[c])
    is_orderless = (fold == fold.T).all() and (whole == fold[a, fold[c, b]]).all()
    return bool(is_orderless and ((whole == fold[a, c]) | ~is_between).all())


@lru_cache(maxsize=256)
def ends_suffice(plan: Plan) -> bool:
    rule, (f,) = plan.rule, plan.inputs
    assert isinstance(rule, Reduce)
    has_spare_bits = f.bits != f.storage_bits and f.kind != "bool"
    if f.values or has_spare_bits or (rule.flush_inputs and f.nan == "negative_zero"):
        return False
    pair = plan_for(rule.pair, plan.strict, plan.router)
    return _rows_see_ends(rule, f) and _fold_sees_ends(pair, f)


def merged(array: Bits, kept: int) -> Bits:
    """A view in which the axes from `kept` on are as few as their strides allow, and at least one."""
    shape, stride = [1], 0
    for size, own in zip(array.shape[kept:], array.strides[kept:], strict=True):
        if size > 1:
            shape[-1:] = [shape[-1] * size] if shape[-1] == 1 or stride == size * own else [shape[-1], size]
            stride = own
    return array.reshape(*array.shape[:kept], *shape)


def in_memory_order(array: Bits, kept: int) -> Bits:
    """As `merged`, for lists whose order does not matter."""
    axes = sorted(range(kept, array.ndim), key=lambda at: -abs(array.strides[at]))
    return merged(array.transpose(*range(kept), *axes), kept)


def ends_of(array: Bits, kept: int) -> Bits:
    """Along the axes from `kept` on. The result has a new first axis in their place."""
    x = in_memory_order(array, kept)
    x = x.swapaxes(-1, kept + int(np.argmax(x.shape[kept:])))
    ends = np.empty((4, *x.shape[:-1]), x.dtype)
    if CORE:
        CORE.ends(x, *(ends[at, ...] for at in range(4)))
    else:
        for at, kind in ((0, "u"), (2, "i")):
            typed = x.view(f"{kind}{x.itemsize}")
            ends[at], ends[at + 1] = typed.min(-1).view(x.dtype), typed.max(-1).view(x.dtype)
    if x.ndim == kept + 1:
        return ends
    return ends_of(np.moveaxis(ends, 0, -1).reshape(*x.shape[:kept], -1), kept)


def place_of(winner: Operand, lists: Bits, last: bool) -> Bits:
    """Along the last axis, by the core. Zeros tie whatever their signs, and so do NaNs."""
    f, low = winner.format, winner.bits
    mask, span = np.full(1, f.bit_mask, f.unsigned), np.zeros(1, f.unsigned)
    if f.is_float and f.nan != "negative_zero" and (tied := winner.zero | winner.nan).any():
        first_nan, magnitude = f.max_code + 1 + f.has_inf, f.bit_mask ^ f.sign_bit
        mask = np.where(tied, magnitude, mask)
        low = np.where(winner.nan, first_nan & magnitude, low & mask)
        span = np.where(winner.nan, max(magnitude - first_nan, 0), span)
    bounds = (each.reshape(lists.shape[:-1] if len(each) > 1 else ()) for each in (mask, low, span))
    places: Bits = CORE.place_of(lists, *bounds, last).reshape(-1)
    return places
