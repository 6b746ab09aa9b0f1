"""Goes through the nodes that the sides have run, and gathers what is to be reported."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import get_args

import numpy as np
from onnx import GraphProto, NodeProto

from dtypespec.commands.models.loading import subgraphs
from dtypespec.commands.trace.absorbing import absorbing_nodes
from dtypespec.commands.trace.breaches import wrong_events
from dtypespec.commands.trace.calls import computes, is_random, kind_of, moved_inputs, reads
from dtypespec.commands.trace.evidence import described
from dtypespec.commands.trace.findings import Finding, Kind, Note, NotJudged, SideReport, Tensor
from dtypespec.commands.trace.fusion import Fusions
from dtypespec.commands.trace.judge import OPEN, OVERFLOWED, SLIGHT, UNEXAMINED, WRONG, Judge
from dtypespec.commands.trace.leaks import leak_events
from dtypespec.commands.trace.numbers import is_number, largest_gap, range_of
from dtypespec.commands.trace.partings import Partings
from dtypespec.commands.trace.reach import Reach
from dtypespec.commands.trace.seen import Event, Seen, judged
from dtypespec.commands.trace.sides import Progress, Runtime, Side, SideFailed
from dtypespec.commands.trace.specials import special_events
from dtypespec.runtimes.arrays import Array

_KINDS: tuple[Kind, ...] = get_args(Kind)
_NOTED = {OPEN: "open", SLIGHT: "inexact", UNEXAMINED: "unexamined"}


def _why_not(seen: Seen) -> str:
    """Empty if some element of the result was judged."""
    if seen.states is None or not seen.states.size or not seen.states.all():
        return seen.why_not
    return "each element is open or unexamined" if seen.is_in(OPEN, UNEXAMINED).all() else ""


def _repeated(found: Sequence[tuple[Finding, Event]], new: Finding, event: Event) -> int | None:
    """The place of a finding that says the same: for the other side, or for another output of the node.

    Each side has its own roundings behind it, so their inputs may differ a little.
    """
    for at in reversed(range(len(found))):
        old, first = found[at]
        if first.seen.node.doc_string != event.seen.node.doc_string:
            break
        if (old.kind, old.cause, old.message) != (new.kind, new.cause, new.message) or event.other:
            continue
        if event.seen.side.name in (one.side for one in old.results):
            if new.kind == "vanishes":
                return at
        elif (old.tensor, old.index, old.count) == (new.tensor, new.index, new.count):
            return at
    return None


class Walk:
    def __init__(self, sides: Sequence[Side], feeds: Mapping[str, Array], progress: Progress) -> None:
        self.sides, self._feeds, self._progress = sides, feeds, progress
        self._calls, self._judge = sides[0].calls, Judge()
        graph = self._calls.model.proto.graph
        self.nodes, self._outputs = list(graph.node), [one.name for one in graph.output]
        self.tensors: list[Tensor] = []
        self.notes: list[Note] = []
        self.computing = 0
        self._events: list[Event] = []
        self._judged = Counter[Side]()
        self._skipped: dict[tuple[Side, str, str], list[str]] = {}
        self._fusions: dict[Side, Fusions] = {}
        # Weights, as they are, moved or widened, each with its name in the file.
        self._stored = {name: name for name in sides[0].values if name not in feeds}
        self._unusual: dict[Side, set[str]] = {side: set() for side in sides}  # with a NaN or an infinity
        self._blamed: set[str] = set()  # the tensors that a side got wrong
        self._random: set[str] = set()
        self._partings = Partings(self._judge, self._outputs)
        self._absorbing: dict[Side, set[str]] = {side: set() for side in sides}  # nodes with meant infinities
        self._reaches: dict[tuple[Side, bool], Reach] = {}

    def run(self) -> None:
        for name, x in self.sides[0].values.items():
            if (found := range_of(x)).nans or found.infinities:
                for own in self._unusual.values():
                    own.add(name)
            if name in self._feeds:
                self.tensors.append(
                    Tensor(name, None, self._feeds[name].size, (found,) * len(self.sides), None)
                )
        for side in self.sides:
            side.start(self.nodes, self._feeds, self._progress)
        for number, node in enumerate(self.nodes):
            self._progress("judging", number, len(self.nodes))
            self._node(node, [side for side in self.sides if number < side.ran])
        for side in self.sides:
            self._add_leaks(side)
            if isinstance(side, Runtime) and not side.errors:
                self._run_untouched(side)

    def _node(self, node: NodeProto, sides: Sequence[Side]) -> None:
        names, is_computed = reads(node), computes(node, self._calls.model.opset)
        if is_random(node) or not self._random.isdisjoint(names):
            self._random.update(filter(None, node.output))
        moved = moved_inputs(node, self._calls.model.opset)
        sources = names if is_computed else [names[at] for at in moved or ()]
        why_not = {
            side: "it gives no tensor" if side in sides else "the side did not run it" for side in self.sides
        }
        for output, name in enumerate(node.output):
            results = {side: y for side in sides if (y := side.tensor(name)) is not None}
            seen = [
                judged(self._judge, side, node, output, side.inputs(node), y) for side, y in results.items()
            ]
            self._measure(node, name, results)
            for one in seen if is_computed else ():
                why_not[one.side] = why_not[one.side] and _why_not(one)
                self._examine(one)
            if len(seen) == 2 and name not in self._random and all(is_number(one.result) for one in seen):
                event = self._partings.compare(seen[0], seen[1], name in self._blamed)
                self._events += [event] if event else []
            else:
                self._partings.pass_on(node, name)
            keeps = not is_computed or all(one.call and one.call.selects for one in seen)
            if keeps and all(x in self._stored for x in sources if x):
                unusual = (x for x in sources if any(x in own for own in self._unusual.values()))
                self._stored[name] = self._stored.get(next(unusual, ""), name)
        self.computing += is_computed
        for side, why in why_not.items() if is_computed else ():
            self._judged[side] += not why
            if why:
                self._skipped.setdefault((side, kind_of(node), why), []).append(node.name)
        for inner in (each for _, graph in subgraphs(node) for each in self._computing(graph)):
            self.computing += 1
            for side in self.sides:
                self._skipped.setdefault((side, kind_of(inner), "in a subgraph"), []).append(inner.name)

    def _computing(self, graph: GraphProto) -> Iterator[NodeProto]:
        for node in graph.node:
            yield from [node] * computes(node, self._calls.model.opset)
            yield from (each for _, inner in subgraphs(node) for each in self._computing(inner))

    def _measure(self, node: NodeProto, name: str, results: Mapping[Side, Array]) -> None:
        ranges = tuple(range_of(results.get(side)) for side in self.sides)
        for side, found in zip(self.sides, ranges, strict=True):
            if found.nans or found.infinities:
                self._unusual[side].add(name)
        if results and (kind_of(node) != "Constant" or name in self._outputs):
            gap = largest_gap(*results.values()) if len(results) == 2 else None
            self.tensors.append(Tensor(name, node.name, max(y.size for y in results.values()), ranges, gap))

    def _examine(self, seen: Seen) -> None:
        side, wrong = seen.side, np.array(False)
        if seen.states is not None and seen.states.any():
            counts = np.bincount(seen.states.ravel(), minlength=WRONG + 1).tolist()
            noted = {kind: counts[state] for state, kind in _NOTED.items()}
            if counts[WRONG]:
                events = list(wrong_events(self._judge, seen))
                noted["merged"] = counts[WRONG] * (not events)
                wrong = events[0].elements if events else wrong
                self._blamed.update(event.seen.tensor for event in events)
                self._events += events
            if counts[OVERFLOWED]:
                message = "A step within the node overflows, and its finite results are far off."
                self._events.append(Event("infinity", "open", message, seen.is_in(OVERFLOWED), seen))
            self.notes += [Note(kind, side.name, seen.node.name, n) for kind, n in noted.items() if n]
        if (
            seen.call
            and not side.is_real
            and side.rules(seen.call)[seen.call.main].semantics is not side.semantics
        ):
            self.notes.append(Note("borrowed", side.name, seen.node.name, seen.result.size))
        for event in special_events(seen, self._stored, self._unusual[side]):
            if (event.elements & ~wrong).any():
                self._events.append(event)

    def _add_leaks(self, side: Side) -> None:
        known = {(x.seen.tensor, x.kind, x.message) for x in self._events if x.seen.side is side}
        events = leak_events(self._judge, side, self.nodes, self._stored, self._unusual[side])
        self._events += [x for x in events if (x.seen.tensor, x.kind, x.message) not in known]

    def _run_untouched(self, side: Runtime) -> None:
        self._progress(f"running the untouched model on {side.name}", 0, len(self.nodes))
        outputs = set(self._outputs) - self._random
        try:
            self._fusions[side] = Fusions(side, self.nodes, self._feeds, outputs, self._progress)
            for event in self._fusions[side].events(self._judge):
                self._events.append(event)
        except SideFailed as failure:
            what = "with some tensors hidden" if side in self._fusions else "on the untouched model"
            side.errors.append(f"{failure} (this was {what})")

    @cached_property
    def _readers(self) -> Mapping[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, node in enumerate(self.nodes):
            for name in reads(node):
                found.setdefault(name, []).append(number)
        return found

    def _reach(self, side: Side, by_value: bool) -> Reach:
        if (side, by_value) not in self._reaches:
            sources = {event.seen.tensor for event in self._events}
            self._reaches[side, by_value] = Reach(side, self.nodes, sources, by_value)
        return self._reaches[side, by_value]

    def _excuse(self, event: Event, reaches: bool) -> str | None:
        """The kind of note that an event is, if it is no finding. Events come in the model's order."""
        side, name = event.seen.side, event.seen.tensor
        if event.leaks:
            return None
        if event.kind == "infinity" and not event.cause:
            passed = absorbing_nodes(event, self.nodes, self._readers, self._reach(side, True))
            self._absorbing[side] |= passed
            return "meant" if passed else None
        if event.cause == "extra_precision" and event.seen.node.doc_string in self._absorbing[side]:
            return "meant"
        if reaches:
            return None
        if event.kind == "nan":  # the model may ask whether it is a NaN, and use it no further
            return "meant" if np.any(event.elements & self._reach(side, False).of(name)) else None
        is_of_context = event.kind in ("wrong", "fusion") and event.other
        return "discarded" if is_of_context or (event.kind == "parts" and event.cause != "bug") else None

    def findings(self) -> list[tuple[Finding, Event]]:
        """In the model's order. Where both sides do the same, that is one finding."""
        found: list[tuple[Finding, Event]] = []
        events = sorted(self._events, key=lambda x: (int(x.seen.node.doc_string), _KINDS.index(x.kind)))
        for done, event in enumerate(events):
            self._progress("following the findings", done, len(events))
            seen = event.seen
            reaching = event.elements & self._reach(seen.side, event.kind in ("nan", "infinity")).of(
                seen.tensor
            )
            if kind := self._excuse(event, reaches := bool(reaching.any())):
                self.notes.append(Note(kind, seen.side.name, seen.node.name, int(event.elements.sum())))
                continue
            new = described(event, reaching if reaches else event.elements, reaches)
            if (at := _repeated(found, new, event)) is None:
                found.append((new, event))
            elif seen.side.name not in (one.side for one in found[at][0].results):
                old, first = found[at]
                reaches |= old.reaches_output
                found[at] = replace(old, results=old.results + new.results, reaches_output=reaches), first
            elif reaches and not found[at][0].reaches_output:
                found[at] = new, event
        return found

    def side_report(self, side: Side) -> SideReport:
        skipped = [
            NotJudged(kind, why, tuple(names))
            for (own, kind, why), names in self._skipped.items()
            if own is side
        ]
        fusions = self._fusions.get(side)
        return SideReport(
            side.name,
            side.version,
            not side.is_real,
            self._judged[side],
            tuple(sorted(skipped, key=lambda one: -len(one.nodes))),
            fusions.gap if fusions else None,
            fusions.rounding if fusions else (),
            tuple(side.errors),
        )

    def drift(self, findings: Sequence[Finding]) -> str | None:
        """An event that turned out to be no finding explains no difference between the sides."""
        blamed = [x.tensor for x in findings if x.kind in ("wrong", "parts", "fusion") and x.reaches_output]
        return self._partings.drift(self.nodes, blamed)
