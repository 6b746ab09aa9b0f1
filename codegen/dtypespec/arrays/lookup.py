"""Look-up tables, filled by the row code itself when a call is large enough to pay for one."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from dtypespec.arrays.arrays import Bits, Mask
from dtypespec.arrays.blocks import Refusal, Route, run
from dtypespec.arrays.compiled import route_of
from dtypespec.arrays.core import CORE
from dtypespec.arrays.formats import Format
from dtypespec.arrays.forms import form_of
from dtypespec.arrays.plan import Plan
from dtypespec.arrays.program import Graph, Node

MAX_INDEX_BITS = 16
_MAX_FOLDED_BITS = 19
MAX_BYTES = 8 << 20  # of all tables together
_BLOCK = 1 << 16
_OVERHEAD = 1 << 10  # charged for each entry, so that the number of entries is bounded too


class _Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


_T = TypeVar("_T", bound=_Sized)


class Kept(NamedTuple):
    """A program of the core, and the memory that it holds."""

    route: Route
    nbytes: int


def _gather(plan: Plan, table: Bits, index_of: Callable[[Sequence[Node]], Node]) -> Kept:
    graph = Graph([f.unsigned.itemsize for f in plan.inputs])
    index = index_of(graph.inputs)
    kind, entries = ("look_up", 1 << 8) if index.width == 1 else ("look_up_short", 1 << 16)
    found = index.apply(f"{kind}{table.itemsize}", table=np.resize(table, entries).tobytes())
    return Kept(route_of(graph.assemble(found), plan.plain), len(found.table))


class _Tables:
    """Drops the least recently used. None records that there can be no table."""

    def __init__(self) -> None:
        self._tables: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()
        self.size = 0

    @staticmethod
    def _cost(table: _Sized | None) -> int:
        return _OVERHEAD + (0 if table is None else table.nbytes)

    def get(self, key: Hashable, build: Callable[[], _T | None], worth_building: bool) -> _T | None:
        with self._lock:
            if key in self._tables:
                self._tables.move_to_end(key)
                kept: _T | None = self._tables[key]
                return kept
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


def _by_byte_pairs(plan: Plan, table: Bits, size: int) -> Route | None:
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
        pairs.take(index[:half], out=out[: 2 * half].view(pairs.dtype), mode="wrap")
        out[-1] = table[x[-1]]

    return Route(fill, 2 * _BLOCK)


def by_codes(plan: Plan, inputs: Sequence[Bits], size: int) -> Route | None:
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

    def index_of(nodes: Sequence[Node]) -> Node:
        first, *second = (nodes[at] for at in varying)
        return first.apply("byte_pair", *second) if second else first

    if CORE:
        gather = TABLES.get((plan, fixed), lambda: _gather(plan, build(), index_of), size >= 1 << bits)
        return gather.route if gather else None
    table = TABLES.get((plan, fixed), build, size >= 1 << bits)
    if table is None:
        return None
    if len(inputs) == 1 and bits == 8 and table.itemsize <= 4 and (path := _by_byte_pairs(plan, table, size)):
        return path
    index, work = np.empty(min(size, _BLOCK), np.intp), np.empty((2, min(size, _BLOCK)), np.uint16)

    def fill(out: Bits, *pieces: Bits) -> None:
        code = pieces[varying[0]]
        if len(varying) == 2:
            code, low = work[:, : len(out)]
            code[:], low[:] = pieces[varying[0]], pieces[varying[1]]
            code *= 256
            code |= low
        index[: len(out)] = code
        table.take(index[: len(out)], out=out, mode="wrap")

    return Route(fill, _BLOCK)


def fold(bits: Bits, shift: int, out: Bits | None = None) -> Bits:
    """An even index stands for one float, and an odd one for the run of them up to the next."""
    low = (1 << shift) - 1
    index: Bits = np.bitwise_and(bits, low, out=out)
    index += low  # carries unless the low bits are zero
    index |= bits
    index >>= shift
    return index


def tabulate(
    function: Callable[[Bits], Bits], unsigned: np.dtype[Any], shift: int, count: int
) -> tuple[Bits, Mask]:
    """The result for each folded index, and whether it is the same at both ends of the run."""
    middles, low = np.arange(count, dtype=unsigned) << shift, (1 << shift) - 1
    table, sure = function(middles), np.ones(count, np.bool_)
    for ends in (middles[1::2] - low, middles[1::2] + low):
        sure[1::2] &= function(ends) == table[1::2]
    return table, sure


def shift_for(source: Format, out: Format) -> int:
    """Folding keeps the result's fraction, a bit for the tie, and one for all that lies below."""
    return source.mantissa_bits - max(out.mantissa_bits - (not out.is_float), 1) - 2


def by_folding(plan: Plan, size: int) -> Route | None:
    """For a conversion from a wide float to a few bits, in which low bits matter only as "zero or not".

    A table is kept only if both ends and the middle of every run give the same result.
    """
    source = plan.inputs[0]
    if len(plan.inputs) > 1 or plan.out.bits > 16 or plan.out.values or form_of(plan) not in ("", "a"):
        return None
    shift = shift_for(source, plan.out)
    count = 1 << max(source.bits - shift, 0)
    if not source.is_float or source.bits not in (32, 64) or shift < 1 or count > 1 << _MAX_FOLDED_BITS:
        return None

    def build() -> Bits | None:
        table, sure = tabulate(lambda x: _evaluate(plan, [x]), source.unsigned, shift, count)
        return table if sure.all() else None

    def build_gather() -> Kept | None:
        table, low = build(), (1 << shift) - 1
        return None if table is None else _gather(plan, table, lambda x: x[0].on_word("fold", shift, low))

    if CORE:
        is_small = count <= 1 << MAX_INDEX_BITS  # else it is quicker to compute the result
        gather = TABLES.get((plan, "folded"), build_gather, size >= 2 * count) if is_small else None
        return gather.route if gather else None
    table = TABLES.get((plan, "folded"), build, size >= 2 * count)
    if table is None:
        return None
    block = min(size, _BLOCK)
    work, index = np.empty(block, source.unsigned), np.empty(block, np.intp)

    def fill(out: Bits, x: Bits) -> None:
        index[: len(out)] = fold(x, shift, work[: len(out)])
        table.take(index[: len(out)], out=out, mode="wrap")

    return Route(fill, block)
