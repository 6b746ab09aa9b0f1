"""Reductions: a tree of another op's kernel, taken a slab at a time."""

from collections.abc import Iterator
from math import prod
from typing import Any, Literal

import numpy as np

from dtypespec.arrays.arrays import ALWAYS, NEVER, Bits, Mask
from dtypespec.arrays.blocks import Refusal, Route, run
from dtypespec.arrays.core import CORE
from dtypespec.arrays.ends import ends_of, ends_suffice, merged, place_of
from dtypespec.arrays.formats import Format
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.plan import Gap, Plan, plan_for
from dtypespec.arrays.router import PLAIN
from dtypespec.arrays.rows import Rows
from dtypespec.arrays.then import Given
from dtypespec.ir.rule import Reduce
from dtypespec.spec.model import Row

SLAB = 1 << 17
_LONG = 32  # elements that make a loop of NumPy's worth calling
_WORTH_ENDS = 1 << 16  # elements that pay for asking whether the ends of a lane can stand for it


def slabs(shape: tuple[int, ...], limit: int) -> Iterator[tuple[Any, ...]]:
    """Indices that cover a shape in C order, each with at most `limit` elements."""
    inner = prod(shape[1:])
    if prod(shape) <= limit:
        yield (slice(None),) * len(shape)
    elif inner <= limit:
        for start in range(0, shape[0], limit // inner):
            yield slice(start, start + limit // inner), *[slice(None)] * (len(shape) - 1)
    else:
        for at in range(shape[0]):
            yield from ((slice(at, at + 1), *rest) for rest in slabs(shape[1:], limit))


def _laid_out_as(part: Bits, mask: Mask) -> Mask:
    """A mask of `part.ravel("K")`, in the shape of the part."""
    return mask.reshape(part.shape, order="C" if part.flags.c_contiguous else "F")


def _by_lane(mask: Mask, part: Bits) -> Mask:
    if not mask.any() or mask.all():
        return mask[:1]
    return np.atleast_1d(_laid_out_as(part, mask).any(axis=0))


class Elements(Operand):
    """Some elements of each lane. A row matches a lane if it matches any element."""

    def __init__(self, format: Format, bits: Bits, lanes: "Lanes") -> None:
        super().__init__(format, bits)
        self.folded = Given(lambda _: lanes.folded)
        self.first_index = Given(lambda out: lanes.index(out, last=False))
        self.last_index = Given(lambda out: lanes.index(out, last=True))


class _NoElements(Elements):
    def __getattribute__(self, name: str) -> Any:
        if name.startswith("_") or name in ("format", "bits", "folded", "first_index", "last_index"):
            return super().__getattribute__(name)
        return ALWAYS if name == "empty" else NEVER


def _takes_ends(plan: Plan, array: Bits, kept: int) -> bool:
    is_large = array.size >= _WORTH_ENDS and prod(array.shape[kept:]) > 4
    is_plain = array.dtype.isnative and array.flags.aligned
    return is_large and is_plain and plan.router is not PLAIN and ends_suffice(plan)


def lanes_at_once(plan: Plan, array: Bits, kept: int) -> int:
    return SLAB // 4 if _takes_ends(plan, array, kept) else max(SLAB // max(prod(array.shape[kept:]), 1), 1)


class Lanes:
    """An array whose axes from `kept` on are to be reduced."""

    def __init__(self, plan: Plan, array: Bits, kept: int, gaps: list[Gap]) -> None:
        self._plan, self._array, self._kept, self._gaps = plan, array, kept, gaps
        self._count = prod(array.shape[:kept])
        self._ends = ends_of(array, kept).reshape(4, -1) if _takes_ends(plan, array, kept) else None

    def _parts(self) -> Iterator[Bits]:
        """Runs of elements in order, with a column for each lane. Long ones stay side by side in memory."""
        plan = self._plan
        for slab in slabs(self._array.shape[self._kept :], SLAB):
            part = self._array[(..., *slab)].reshape(self._count, -1).T
            is_long = len(part) >= _LONG and (
                self._count < _LONG or abs(part.strides[0]) < abs(part.strides[1])
            )
            order: Literal["C", "F"] = "F" if is_long else "C"
            flat = np.require(part, plan.inputs[0].unsigned, (order, "A")).ravel(order)
            yield plan.operands([flat])[plan.names[0]].bits.reshape(part.shape, order=order)

    def _deciding(self) -> Iterator[Bits]:
        """As `_parts`, but only the elements that can change the result."""
        if self._ends is None:
            return self._parts()
        return iter([self._plan.operands([self._ends.ravel()])[self._plan.names[0]].bits.reshape(4, -1)])

    @cached_property
    def _pair(self) -> Plan:
        plan = self._plan
        assert isinstance(plan.rule, Reduce)
        return plan_for(plan.rule.pair, plan.strict, plan.router)

    def _path(self, x: Bits, y: Bits) -> Route:
        return self._plan.router.path(self._pair, [x, y], x.size, self._pair.history.work)

    def _fold(self, x: Bits, y: Bits) -> Bits:
        result = np.zeros(x.shape, x.dtype)
        try:
            run(self._path(x, y), result, [x, y])
        except Refusal as refusal:
            lane = np.arange(self._count) == refusal.index % self._count
            self._gaps.append(Gap(refusal.row, refusal.kind, lane))
        return result

    @cached_property
    def folded(self) -> Bits:
        total = None
        if self._ends is not None:  # so large a call pays for a quick way to fold
            self._pair.history.work += _WORTH_ENDS
        for part in map(np.ascontiguousarray, self._deciding()):
            while len(part) > 1:  # the op picks among its operands, so the middle one may count twice
                half = (len(part) + 1) // 2
                part = self._fold(part[:half], part[-half:])
            total = part if self._ends is not None else self._fold(part if total is None else total, part)
        assert total is not None
        return total.reshape(-1)

    def _ties(self, part: Bits) -> Mask:
        """Zeros tie whatever their signs, and so do NaNs."""
        winner, x = (Operand(self._plan.inputs[0], bits) for bits in (self.folded, part.ravel("K")))
        ties: Mask = part == winner.bits
        for kind in ("zero", "nan") if x.format.is_float else ():
            if (lanes := getattr(winner, kind)).any():
                ties |= _laid_out_as(part, getattr(x, kind)) & lanes
        return ties

    def index(self, out: Format, last: bool) -> Bits:
        (source,), is_flushed = self._plan.inputs, bool(self._plan.rule.flush_inputs)
        if CORE and self._ends is not None and source.kind != "bool" and not is_flushed:
            lists = merged(self._array, self._kept)
            if lists.ndim == self._kept + 1:
                return place_of(Operand(source, self.folded), lists, last).astype(out.unsigned)
        found, start = np.full(self._count, -1), 0
        for part in self._parts():
            ties = self._ties(part)
            place = len(part) - 1 - ties[::-1].argmax(axis=0) if last else ties.argmax(axis=0)
            found = np.where(ties.any(axis=0) & (last | (found < 0)), start + place, found)
            start += len(part)
        places: Bits = np.maximum(found, 0).astype(out.unsigned)
        return places

    def _by_program(self) -> Bits | None:
        """For a large call whose lanes are as short as their ends, unless some element is in doubt."""
        is_short = self._ends is not None or self._array.size <= 4 * self._count
        if not (CORE and is_short and self._array.size >= _WORTH_ENDS and self._plan.router is not PLAIN):
            return None
        from dtypespec.arrays.fold_programs import INDICES, fold_programs  # a short script never needs it

        plan, (source,) = self._plan, self._plan.inputs
        part = self._array.reshape(self._count, -1).T if self._ends is None else self._ends
        if (programs := fold_programs(plan, len(part))) is None:
            return None
        elements = [np.require(x, source.unsigned, ("C", "A")) for x in part]
        result, unused = np.empty(self._count, plan.out.unsigned), np.zeros(1, plan.out.unsigned)
        if programs.indices:
            if len(programs.folded.run(folded := np.empty(self._count, source.unsigned), *elements)[1]):
                return None
            self.folded = folded
        indices = (
            self.index(plan.out, x == "last_index") if x in programs.indices else unused for x in INDICES
        )
        return None if len(programs.rows.run(result, *elements, *indices)[1]) else result

    def reduce(self) -> Bits:
        plan, (source,) = self._plan, self._plan.inputs
        if (found := self._by_program()) is not None:
            return found
        kind, matches = Elements if self._array.size else _NoElements, dict[Row, Mask]()
        for part in self._deciding() if self._array.size else [np.zeros((1, 1), source.unsigned)]:
            rows = Rows(plan.rule, {plan.names[0]: kind(source, part.ravel("K"), self), **plan.constants})
            matches = {row: _by_lane(where, part) | matches.get(row, NEVER) for row, where in rows.matches()}

        def ask(parent: Plan, refusals: list[Gap]) -> Bits:
            return Lanes(parent, self._array, self._kept, refusals).reduce()

        return plan.decide(rows, matches.items(), self._count, self._gaps, ask)
