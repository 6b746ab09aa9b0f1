"""Finds the first node of each path at which two sides part, and says why."""

from collections.abc import Collection, Sequence

import numpy as np
from onnx import NodeProto

from dtypespec.commands.trace.breaches import keeps_extra_precision
from dtypespec.commands.trace.calls import reads
from dtypespec.commands.trace.evidence import first_of, follows_its_profile
from dtypespec.commands.trace.findings import Cause
from dtypespec.commands.trace.judge import OPEN, OVERFLOWED, RIGHT, SLIGHT, WRONG, Judge
from dtypespec.commands.trace.numbers import classes, far_apart, is_float, is_same, numbers
from dtypespec.commands.trace.seen import Event, Seen, run_alone
from dtypespec.runtimes.arrays import Array


class Partings:
    """It is shown the results in the model's order. Only the first node of a path is blamed."""

    def __init__(self, judge: Judge, outputs: Collection[str]) -> None:
        self._judge, self._outputs = judge, outputs
        self.parted: set[str] = set()  # the tensors that differ because of a finding
        self._apart: dict[str, str] = {}  # all that are far apart, with their nodes
        self._zeros: dict[str, tuple[Array, Event]] = {}  # zeros that differ in sign, and where that began

    def pass_on(self, node: NodeProto, name: str) -> None:
        """For a result that cannot be compared."""
        if not self.parted.isdisjoint(reads(node)):
            self.parted.add(name)

    def compare(self, a: Seen, b: Seen, is_blamed: bool) -> Event | None:
        """`is_blamed` says that a side's result is a finding already."""
        apart = far_apart(a.result, b.result) if a.result.shape == b.result.shape else np.array(True)
        if not apart.any():
            self._note_zeros(a, b)
            return None
        # A runtime may keep a shape or a slice's end in fewer bits, and so show it.
        is_shape = not a.call and a.tensor in a.side.calls.foldable and a.result.dtype == np.int64
        if is_shape and a.tensor not in self._outputs:
            return None
        self._apart[a.tensor] = a.node.name
        is_after = not self.parted.isdisjoint(reads(a.node))
        event = None if is_after else _parting(self._judge, a, b) or self._by_a_zero(a, apart)
        if is_after or is_blamed or event:
            self.parted.add(a.tensor)
        return event

    def drift(self, nodes: Sequence[NodeProto], blamed: Collection[str]) -> str | None:
        """If an output differs and follows from no `blamed` tensor, the first node on its way that does."""
        explained = set(blamed)
        for node in nodes:
            if not explained.isdisjoint(reads(node)):
                explained.update(name for name in node.output if name in self.parted)
        before = {name for name in self._outputs if name in self._apart and name not in explained}
        for node in reversed(nodes):
            if not before.isdisjoint(node.output):
                before.update(filter(None, reads(node)))
        return next((node for name, node in self._apart.items() if name in before), None)

    def _note_zeros(self, a: Seen, b: Seen) -> None:
        """The sign of a zero matters only if a later node makes something of it."""
        if not is_float(a.result):
            return
        x, y = numbers(a.result), numbers(b.result)
        if not (turned := np.asarray((x == 0) & (y == 0) & (np.signbit(x) != np.signbit(y)))).any():
            return
        earlier = next((self._zeros[name][1] for name in reads(a.node) if name in self._zeros), None)
        if earlier:
            self._zeros[a.tensor] = turned, earlier
        elif a.call and all(map(is_same, a.inputs, b.inputs)):
            self._zeros[a.tensor] = turned, Event("parts", None, "", turned, a, b)

    def _by_a_zero(self, a: Seen, apart: Array) -> Event | None:
        for at, name in enumerate(reads(a.node)):
            if name in self._zeros and np.any(a.touched({at: self._zeros[name][0]}) & apart):
                event = self._zeros.pop(name)[1]
                assert event.other
                cause, message = _cause(event.seen, event.other, first_of(event.elements))
                return event._replace(cause=cause, message=f"{message} The sign matters at {a.node.name}.")
        return None


def _unexplained(a: Seen, b: Seen) -> Array:
    """Where two results are further apart than rounding and order account for."""
    apart = far_apart(a.result, b.result)
    if not (a.call and b.call and apart.any()):
        return apart
    is_allowed = a.is_in(RIGHT, SLIGHT) & b.is_in(RIGHT, SLIGHT)
    return np.asarray(apart & ~(is_allowed & (classes(a.result) == classes(b.result))))


def _parting(judge: Judge, a: Seen, b: Seen) -> Event | None:
    """Each side has its own roundings behind it, so they are compared on the first side's inputs."""
    if a.result.shape == b.result.shape and not _may_part(a, b):
        return None
    if not all(map(is_same, a.inputs, b.inputs)):
        if not (again := run_alone(judge, b.side, a)):
            return None
        b = again
    if a.result.shape != b.result.shape:
        shapes = " and ".join(f"{list(x.result.shape)} on {x.side.name}" for x in (a, b))
        larger = max(a, b, key=lambda one: one.result.size)
        message, elements = f"Its result has the shape {shapes}.", np.ones(larger.result.shape, bool)
        return Event("parts", "unknown", message, elements, larger) if larger.result.size else None
    a, b = (_alone_if_unrounded(judge, one) for one in (a, b))
    apart = _unexplained(a, b)
    if a.call and not is_float(a.result) and a.call.selects:
        apart = far_apart(a.result, b.result)  # a choice between integers is no rounding
    if not apart.any():
        return None
    wrong = apart & (a.is_in(WRONG) | b.is_in(WRONG))
    apart = wrong if wrong.any() else apart
    return Event("parts", *_cause(a, b, first_of(apart)), apart, a, b)


def _alone_if_unrounded(judge: Judge, seen: Seen) -> Seen:
    alone = run_alone(judge, seen.side, seen) if seen.side.is_real and keeps_extra_precision(seen) else None
    return alone if alone and alone.result.shape == seen.result.shape else seen


def _may_part(a: Seen, b: Seen) -> bool:
    if is_same(a.result, b.result):
        return False
    if a.call and a.call.selects and all(map(is_same, a.inputs, b.inputs)):
        return bool(np.any(numbers(a.result) != numbers(b.result)))
    return bool(_unexplained(a, b).any())


def _cause(a: Seen, b: Seen, place: int) -> tuple[Cause, str]:
    standard, head = a.side.calls.standard.name, f"{a.side.name} and {b.side.name} part here"
    if not (a.call and b.call):
        return "unknown", f"{head}, and no table says which is right."
    wrong = [one.side for one in (a, b) if one.is_in(WRONG).flat[place]]
    if real := [side.name for side in wrong if side.is_real]:
        return "bug", f"{head}, through a bug in {' and '.join(real)}."
    is_meant = not (a.side.is_real or b.side.is_real) and all(follows_its_profile(x, place) for x in (a, b))
    if wrong or is_meant:
        return "profile", f"{head}, because their profiles differ on purpose."
    if any(one.is_in(OPEN, OVERFLOWED, RIGHT, SLIGHT).flat[place] for one in (a, b)):
        return "open", f"{head}, in a cell that {standard} leaves open."
    return "unknown", f"{head}, at an element that was not examined."
