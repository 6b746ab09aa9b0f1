"""Look-up tables, filled by the row code itself when a call is large enough to pay for one."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from .arrays import Bits
from .blocks import Path, Refusal, run
from .plan import Plan

MAX_INDEX_BITS = 16
MAX_BYTES = 8 << 20  # of all tables together
_BLOCK = 1 << 16
_OVERHEAD = 1 << 10  # charged for each entry, so that the number of entries is bounded too


class _Tables:
    """Drops the least recently used. None records that there can be no table."""

    def __init__(self) -> None:
        self._tables: OrderedDict[Hashable, Bits | None] = OrderedDict()
        self._lock = threading.Lock()
        self.size = 0

    @staticmethod
    def _cost(table: Bits | None) -> int:
        return _OVERHEAD + (0 if table is None else table.nbytes)

    def get(self, key: Hashable, build: Callable[[], Bits | None], worth_building: bool) -> Bits | None:
        with self._lock:
            if key in self._tables:
                self._tables.move_to_end(key)
                return self._tables[key]
        if not worth_building:
            return None
        # Two threads may both build the same table. That is harmless, and neither blocks other calls.
        try:
            table = build()
        except Refusal:
            table = None
        with self._lock:
            if key not in self._tables:
                self._tables[key] = table
                self.size += self._cost(table)
            while self.size > MAX_BYTES:
                self.size -= self._cost(self._tables.popitem(last=False)[1])
        return table


TABLES = _Tables()


def _evaluate(plan: Plan, inputs: Sequence[Bits]) -> Bits:
    table = np.empty(max(map(len, inputs)), plan.out.unsigned)
    run(plan.plain, table, inputs)
    return table


def _by_byte_pairs(plan: Plan, table: Bits, size: int) -> Path | None:
    """For one input of one byte: looks two elements up at once."""

    def build() -> Bits:
        pairs = table[np.arange(1 << 16, dtype=np.uint16).view(np.uint8)]
        return pairs.view(f"u{2 * table.itemsize}")

    pairs = TABLES.get((plan, "pairs"), build, True) if size >= 1 << 19 else None
    if pairs is None:
        return None
    index = np.empty(min(size, _BLOCK), np.intp)

    def fill(out: Bits, x: Bits) -> None:
        half = len(out) // 2
        index[:half] = x[: 2 * half].view(np.uint16)
        pairs.take(index[:half], out=out[: 2 * half].view(pairs.dtype), mode="clip")
        out[-1] = table[x[-1]]

    return Path(fill, 2 * _BLOCK)


def by_codes(plan: Plan, inputs: Sequence[Bits], size: int) -> Path | None:
    """For inputs with few bits in all. A wide input with only one element is built into the table."""
    few = sum(8 * x.itemsize for x in inputs) <= MAX_INDEX_BITS
    varying = [at for at, x in enumerate(inputs) if few or x.size > 1]
    bits = sum(8 * inputs[at].itemsize for at in varying)
    if not 0 < bits <= MAX_INDEX_BITS or any(plan.inputs[at].padding for at in varying):
        return None
    fixed = tuple(None if at in varying else x.item() for at, x in enumerate(inputs))

    def build() -> Bits:
        columns = [np.array([x or 0], f.unsigned) for x, f in zip(fixed, plan.inputs, strict=True)]
        for place, at in enumerate(reversed(varying)):
            columns[at] = (np.arange(1 << bits) >> 8 * place).astype(columns[at].dtype)
        return _evaluate(plan, columns)

    table = TABLES.get((plan, fixed), build, size >= 1 << bits)
    if table is None:
        return None
    if len(inputs) == 1 and bits == 8 and table.itemsize <= 4 and (path := _by_byte_pairs(plan, table, size)):
        return path
    index = np.empty(min(size, _BLOCK), np.intp)

    def fill(out: Bits, *pieces: Bits) -> None:
        code = pieces[varying[0]]
        if len(varying) == 2:
            code = code.astype(np.uint16) * 256 | pieces[varying[1]].astype(np.uint16)
        index[: len(out)] = code
        table.take(index[: len(out)], out=out, mode="clip")

    return Path(fill, _BLOCK)


def by_folding(plan: Plan, size: int) -> Path | None:
    """For a conversion from 32 bits to a few: the low 17 bits matter only as "zero or not".

    An even index stands for one input, and an odd one for the run of inputs up to the next. A table is kept
    only if both ends and the middle of every run give the same result.
    """
    source = plan.inputs[0]
    if len(plan.inputs) > 1 or plan.table.form not in ("", "a"):
        return None
    if (source.is_float, source.bits, plan.out.unsigned.itemsize) != (True, 32, 1):
        return None

    def build() -> Bits | None:
        middles = np.arange(1 << 16, dtype=np.uint32) << 16
        table = _evaluate(plan, [middles])
        ends = (_evaluate(plan, [end]) for end in (middles[1::2] - 0xFFFF, middles[1::2] + 0xFFFF))
        return table if all(np.array_equal(end, table[1::2]) for end in ends) else None

    table = TABLES.get((plan, "folded"), build, size >= 1 << 17)
    if table is None:
        return None
    work, index = np.empty(min(size, _BLOCK), np.uint32), np.empty(min(size, _BLOCK), np.intp)

    def fill(out: Bits, x: Bits) -> None:
        folded = np.bitwise_and(x, 0xFFFF, out=work[: len(out)])
        folded += 0xFFFF  # carries into bit 16 unless the low half is zero
        folded |= x
        folded >>= 16
        index[: len(out)] = folded
        table.take(index[: len(out)], out=out, mode="clip")

    return Path(fill, _BLOCK)
