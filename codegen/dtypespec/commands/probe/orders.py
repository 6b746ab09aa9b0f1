"""Learns the order of a sum, after FPRev (Xie et al.).

A list of small equal terms gets a huge term at one place and its negative at another. The small terms that
meet either before the two cancel are lost. So the result counts the terms below the addition that joins them.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from dtypespec.arrays.formats import format_of
from dtypespec.arrays.terms import as_floats
from dtypespec.cases.sums.drafts import Place, Writer, precision
from dtypespec.commands.probe.black_box import BlackBox
from dtypespec.exact.sums import default_bits
from dtypespec.ir.order import in_order
from dtypespec.numerics.dtype import Rational, floor_log2, power_of_two
from dtypespec.runtimes.base import bits_type
from dtypespec.spec.accumulators import MAX_STAGES
from dtypespec.spec.units import Adder, Order, Rounder, Stage

Written: TypeAlias = dict[str, Any]  # the keys of one stage, as in accumulators.yaml

_LENGTHS = (1024, 256, 64)
_GAPS = (36, 66)  # bits from a small term to a huge one: enough for float32, and for float64
_HIDDEN = 25  # bits that a huge term hides at least, in float32 and in a tensor core
_COUNTS = 2048  # a rounding away from a huge term leaves a multiple of this many small ones


class _NoTree(Exception):
    """The results fit no order that the language has."""


def learn_order(box: BlackBox) -> list[Written] | None:
    """The splits and orders of the stages, outermost first."""
    choices = [*product(_LENGTHS, _masks(box))]
    # Where a huge term is too small to hide all the small ones, a wrong order may seem to fit.
    choices.sort(key=lambda choice: choice[1].gap < _HIDDEN + choice[0].bit_length())
    for length, masks in choices:
        if length <= 1 << precision(box.rule.out):
            with suppress(_NoTree):
                return _Tree(box, length, masks.small, masks.places).stages(range(length))
    return None


class _Masks(NamedTuple):
    small: Rational
    gap: int
    places: Sequence[Place]  # of the small term, the huge one and its negative


def _masks(box: BlackBox) -> Iterator[_Masks]:
    """Subnormals come last, as some units flush them."""
    writer, out, seen = Writer(box.rule), box.rule.out, set[object]()
    highest = min(sum(floor_log2(dtype.max) for dtype in writer.dtypes), floor_log2(out.max))
    for least, gap in product(("smallest_normal", "smallest"), _GAPS):
        lowest = max(
            sum(floor_log2(getattr(x, least)) for x in writer.dtypes), floor_log2(getattr(out, least))
        )
        high = min(highest, max(lowest, 0) + gap)
        low = max(lowest, high - gap)
        terms = power_of_two(low), power_of_two(high), -power_of_two(high)
        places = [place for value in terms if (place := writer.term(value) or _uneven(writer, value))]
        if len(places) == len(terms) and (low, high) not in seen:
            seen.add((low, high))
            yield _Masks(terms[0], high - low, places)


def _uneven(writer: Writer, value: Rational) -> Place | None:
    """For two dtypes of different range."""
    first = writer.dtypes[0]
    sizes = (power_of_two(floor_log2(end)) for end in (first.max, first.smallest_normal, first.smallest))
    return next(filter(None, (writer.pair(size, value / size) for size in sizes)), None)


class _Tree:
    def __init__(self, box: BlackBox, length: int, small: Rational, places: Sequence[Place]) -> None:
        self._box, self._length, self._small, self._places = box, length, float(small), places
        self._known: dict[tuple[int, int], int] = {}
        ends = [*range(1, 4), length // 2, *range(length - 4, length)]
        if max(self._sizes(0, ends)) != length:
            raise _NoTree

    def _sizes(self, pivot: int, others: Sequence[int]) -> list[int]:
        """For each other place, how many terms lie below the addition that joins it to the pivot."""
        rule, length = self._box.rule, self._length
        if new := [at for at in others if (pivot, at) not in self._known]:
            columns = []
            for dtype, (small, huge, opposite) in zip(
                rule.inputs, zip(*self._places, strict=True), strict=False
            ):
                columns.append(column := np.full((len(new), length), small, bits_type(dtype)))
                column[:, pivot], column[range(len(new)), new] = huge, opposite
            for name in rule.lists.per_block:
                shape = len(new), length // (rule.table.block or length)
                columns.append(np.full(shape, default_bits(rule, name), bits_type(rule.dtypes[name])))
            if (bits := self._box.ask(columns)) is None:
                raise _NoTree
            with np.errstate(all="ignore"):
                left = as_floats(format_of(rule.out), bits) / self._small % _COUNTS
            if not ((left == np.rint(left)) & (left <= length - 2)).all():
                raise _NoTree
            self._known |= {(pivot, at): length - int(x) for at, x in zip(new, left, strict=True)}
        return [self._known[pivot, at] for at in others]

    def _spine(self, pivot: int, parts: Sequence[range]) -> list[set[int]] | None:
        """The parts that each addition joins to the pivot's part, in turn. None if these are not parts."""
        others = [at for at in range(len(parts)) if at != pivot]
        sizes = iter(self._sizes(parts[pivot][0], [place for at in others for place in parts[at]]))
        groups: dict[int, set[int]] = {}
        for at in others:
            size, *rest = {next(sizes) for _ in parts[at]}
            if rest:
                return None
            groups.setdefault(size, set()).add(at)
        count = len(parts[pivot])
        for size, group in sorted(groups.items()):
            if size != (count := count + sum(len(parts[at]) for at in group)):
                return None
        return [group for _, group in sorted(groups.items())]

    def stages(self, places: range, depth: int = 1) -> list[Written]:
        for split, parts in self._splits(places) if depth <= MAX_STAGES else ():
            pivots = dict.fromkeys((0, len(parts) - 1, len(parts) // 2, 1))
            spines: dict[int, list[set[int]]] = {}
            for pivot in pivots:
                if (spine := self._spine(pivot, parts)) is None:
                    break
                spines[pivot] = spine
            else:
                if (order := _order(spines, len(parts))) is not None:
                    return [split | order, *(self.stages(parts[0], depth + 1) if split else [])]
        raise _NoTree

    def _splits(self, places: range) -> Iterator[tuple[Written, list[range]]]:
        """Smallest parts first. The first part must be all that lies below some addition."""
        count, sizes = len(places), np.array([0, *self._sizes(places[0], places[1:])])
        yield {}, [places[at : at + 1] for at in range(count)]
        for size in sorted(set(sizes.tolist()) - {0, count}):
            below = np.flatnonzero(sizes <= size).tolist()
            if below == list(range(size)):
                yield {"every": size}, [places[at : at + size] for at in range(0, count, size)]
            elif len(below) == size and below == list(range(0, count, lanes := below[1])):
                yield {"lanes": lanes}, [places[at::lanes] for at in range(lanes)]


def _order(spines: dict[int, list[set[int]]], count: int) -> Written | None:
    longest = max(spines.values(), key=len)
    fuses = [count] if len(longest) == 1 and count > 2 else dict.fromkeys(map(len, longest[::-1]))
    choices: list[tuple[Order, int]] = [*product(("forward", "backward"), fuses), ("pairs", 1), ("folded", 1)]
    slots = [at for group in longest for at in sorted(group)]
    slots[:0] = set(range(count)).difference(slots)
    for period in (period for period in range(2, min(count, 64) + 1) if count % period == 0):
        choices += product([tuple(at % period for at in slots[-period:])], fuses)
    for order, fuse in choices:
        if all(_Spine(pivot).of(order, fuse, count) == spine for pivot, spine in spines.items()):
            written = {"order": list(order) if isinstance(order, tuple) else order, "fuse": fuse}
            return {key: value for key, value in written.items() if value not in ("forward", 1)}
    return None


class _Spine:
    """A machine whose numbers are sets of parts, held as bits."""

    def __init__(self, pivot: int) -> None:
        self._pivot, self._groups = 1 << pivot, list[set[int]]()

    def of(self, order: Order, fuse: int, count: int) -> list[set[int]]:
        if isinstance(order, str) or sorted(order) == list(range(len(order))):
            in_order(Stage(Adder(Rounder(None)), fuse, order), range(count), None, self)
        return self._groups

    def zero(self) -> int:
        return 0

    def term(self, place: int) -> int:
        return 1 << place

    def add(self, stage: Stage, total: int, parts: Sequence[int]) -> int:
        joined = total + sum(parts)
        if joined & self._pivot and (new := joined - next(x for x in (total, *parts) if x & self._pivot)):
            self._groups.append({at for at, bit in enumerate(bin(new)[::-1]) if bit == "1"})
        return joined
