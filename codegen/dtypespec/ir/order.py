"""The order in which a unit adds its terms. The caller says what a number is, and how it is rounded."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

from dtypespec.spec.units import Stage, Unit

T = TypeVar("T")
Places = Sequence[int]


class Machine(Protocol[T]):
    def zero(self) -> T:
        """What a sum starts from."""

    def term(self, place: int) -> T: ...

    def add(self, stage: Stage, total: T, parts: Sequence[T]) -> T: ...


def accumulate(unit: Unit, length: int, addend: T | None, machine: Machine[T]) -> T:
    """For at least one term."""
    is_first = unit.addend == "first" and unit.sum.order not in ("pairs", "folded")
    if is_first:
        return in_order(unit.sum, range(length), addend, machine)
    total = in_order(unit.sum, range(length), None, machine)
    return machine.add(unit.sum, total, [machine.zero() if addend is None else addend])


def _split(stage: Stage, places: Places) -> tuple[list[Places], Places]:
    """The parts, and the places that do not fill the lanes."""
    size, count = stage.size, len(places)
    if stage.split == "lanes":
        whole = count if stage.rest == "spread" else count - count % size
        return [places[lane:whole:size] for lane in range(min(size, whole))], places[whole:]
    if stage.split == "halve":
        middle = count // 2 - count // 2 % stage.multiple
        return [places[:middle], places[middle:]] if middle else [
            places[: stage.multiple],
            places[stage.multiple :],
        ], ()
    return [places[start : start + size] for start in range(0, count, size)], ()


def in_order(stage: Stage, places: Places, start: T | None, machine: Machine[T]) -> T:
    if stage.split == "halve" and stage.each and len(places) <= stage.size:
        inner = in_order(stage.each, places, None, machine)
        return inner if start is None else machine.add(stage, start, [inner])
    parts, rest = _split(stage, places)
    each = stage if stage.split == "halve" else stage.each

    def singly(total: T) -> T:
        for place in rest:
            total = machine.add(stage, total, [machine.term(place)])
        return total

    def part(at: int) -> T:
        value = in_order(each, parts[at], None, machine) if each else machine.term(parts[at][0])
        return singly(value) if stage.rest == "first" and at == 0 else value

    total = machine.zero() if start is None else start
    if not parts:
        return singly(total)
    if stage.order in ("pairs", "folded"):

        def tree(ats: range, width: int) -> T:
            """As if there were `width` parts, a power of two."""
            if len(ats) == 1:
                return part(ats[0])
            left, right = (
                (ats[::2], ats[1::2]) if stage.order == "folded" else (ats[: width // 2], ats[width // 2 :])
            )
            first = tree(left, width // 2)
            return machine.add(stage, first, [tree(right, width // 2)]) if right else first

        joined = tree(range(len(parts)), 1 << (len(parts) - 1).bit_length())
        total = machine.add(stage, singly(total), [joined]) if stage.rest == "before" and rest else joined
    else:
        total = singly(total) if stage.rest == "before" else total
        for group in _groups(stage, len(parts)):
            total = machine.add(stage, total, [part(at) for at in group])
    return singly(total) if stage.rest == "after" else total


def _groups(stage: Stage, count: int) -> Iterator[list[int]]:
    """The parts of each addition in turn. A short last block keeps the places that a whole one has."""
    slots: Sequence[int] = range(count)[:: -1 if stage.order == "backward" else 1]
    if isinstance(stage.order, tuple):
        slots = [start + at for start in range(0, count, len(stage.order)) for at in stage.order]
    for start in range(0, len(slots), stage.fuse):
        if group := [at for at in slots[start : start + stage.fuse] if at < count]:
            yield group
