"""Reductions: a tree of another op's kernel, taken a slab at a time."""

from collections.abc import Iterator
from math import prod
from typing import Any

import numpy as np

from .arrays import ALWAYS, NEVER, Bits, Mask
from .blocks import Refusal, run
from .formats import Format
from .lazy import cached_property
from .model import Row
from .operand import Operand
from .plan import Call, Gap, Plan
from .then import Given

SLAB = 1 << 17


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


class Lanes:
    """An array whose axes from `kept` on are to be reduced."""

    def __init__(self, plan: Plan, array: Bits, kept: int, gaps: list[Gap]) -> None:
        self._plan, self._array, self._kept, self._gaps = plan, array, kept, gaps
        self._count = prod(array.shape[:kept])

    def _parts(self) -> Iterator[Bits]:
        """Runs of elements in order, with a column for each lane."""
        plan = self._plan
        for slab in slabs(self._array.shape[self._kept :], SLAB):
            part = self._array[(..., *slab)].reshape(self._count, -1).T
            flat = np.ascontiguousarray(part, plan.inputs[0].unsigned).reshape(-1)
            yield plan.operands([flat])[0].bits.reshape(part.shape)

    def _by_lane(self, mask: Mask) -> Mask:
        return mask if len(mask) == 1 else np.atleast_1d(mask.reshape(-1, self._count).any(axis=0))

    def _fold(self, x: Bits, y: Bits) -> Bits:
        plan, engine = self._plan, self._plan.engine
        fold = engine.plan(engine.op(str(plan.op.fold)), plan.inputs * 2, None, {}, plan.strict)
        result = np.zeros(x.shape, x.dtype)
        try:
            run(engine.router.path(fold, [x, y], x.size, fold.history.work), result, [x, y])
        except Refusal as refusal:
            lane = np.arange(self._count) == refusal.index % self._count
            self._gaps.append(Gap(refusal.row, refusal.kind, lane))
        return result

    @cached_property
    def folded(self) -> Bits:
        total = None
        for part in self._parts():
            while len(part) > 1:  # the op picks among its operands, so the middle one may count twice
                half = (len(part) + 1) // 2
                part = self._fold(part[:half], part[-half:])
            total = self._fold(part if total is None else total, part)
        assert total is not None
        return total.reshape(-1)

    def index(self, out: Format, last: bool) -> Bits:
        """Zeros tie whatever their signs, and so do NaNs."""

        def key(bits: Bits) -> Bits:
            x = Operand(self._plan.inputs[0], bits.reshape(-1))
            if not x.format.is_float:
                return bits
            return np.where(x.nan, x.format.quiet_nan or 0, x.bits * ~x.zero).reshape(bits.shape)

        winner, found, start = key(self.folded), np.full(self._count, -1), 0
        for part in self._parts():
            ties = key(part) == winner
            place = len(part) - 1 - ties[::-1].argmax(axis=0) if last else ties.argmax(axis=0)
            found = np.where(ties.any(axis=0) & (last | (found < 0)), start + place, found)
            start += len(part)
        places: Bits = np.maximum(found, 0).astype(out.unsigned)
        return places

    def reduce(self) -> Bits:
        plan, (source,) = self._plan, self._plan.inputs
        call = Call(plan, self._gaps)
        if self._array.size:
            parts: Iterator[Elements] = (Elements(source, part.reshape(-1), self) for part in self._parts())
        else:
            parts = iter([_NoElements(source, np.zeros(1, source.unsigned), self)])
        rows: list[Row] = []
        for part in parts:
            found = list(plan.table.rows(call, part, *plan.constants))
            earlier = [row.where for row in rows] or [NEVER] * len(found)
            rows = [
                row._replace(where=self._by_lane(row.where) | hit)
                for row, hit in zip(found, earlier, strict=True)
            ]

        def inherited(parent: Plan, refusals: list[Gap]) -> Bits:
            return Lanes(parent, self._array, self._kept, refusals).reduce()

        return plan.decide(iter(rows), self._count, self._gaps, inherited)
