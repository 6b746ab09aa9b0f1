"""Runs the untouched model, and finds the nodes whose fusion changes its outputs.

A runtime seldom fuses across a tensor that it must hand back. So we hide tensors until the change shows.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from onnx import NodeProto

from dtypespec.commands.trace.breaches import keeps_extra_precision
from dtypespec.commands.trace.calls import reads
from dtypespec.commands.trace.evidence import chain_bugs, product_bugs, quantised_products
from dtypespec.commands.trace.judge import Judge
from dtypespec.commands.trace.numbers import (
    classes,
    far_apart,
    half_precision,
    is_float,
    is_number,
    largest_gap,
)
from dtypespec.commands.trace.seen import Event, judged
from dtypespec.commands.trace.sides import Progress, Runtime
from dtypespec.runtimes.arrays import Array

_ROUNDS = 4  # the most groups of nodes that are looked for
_SINGLY = 24  # the most tensors that are tried one by one
_ANY_FINITE_GAP = 2.0
_SHARE = 1 / 4  # of the gap at the outputs, that a group must account for


class Fusions:
    """`outputs` are those of the model's outputs that two runs should agree on. Methods raise SideFailed."""

    def __init__(
        self,
        side: Runtime,
        nodes: Sequence[NodeProto],
        feeds: Mapping[str, Array],
        outputs: Collection[str],
        progress: Progress,
    ) -> None:
        self._side, self._nodes, self._feeds, self._progress = side, nodes, feeds, progress
        self._tensors = side.exposed(nodes)
        self._outputs = [name for name in self._tensors if name in outputs]
        self._all_outputs = {one.name for one in side.calls.model.proto.graph.output}
        self.untouched = side.run_untouched(feeds)
        self.gap = self._gap(self.untouched)
        self.rounding: tuple[str, ...] = ()  # nodes whose fusion changes the outputs, though only by rounding

    def _gap(self, found: Mapping[str, Array]) -> float:
        """The largest, over the outputs that are far apart."""
        far = [name for name in self._outputs if self._far(name, found).any()]
        return max((largest_gap(self._side.tensor(name), found[name]) or 0 for name in far), default=0)

    def _far(self, name: str, found: Mapping[str, Array], tolerance: float = 0) -> Array:
        traced, fused = self._side.tensor(name), found.get(name)
        if traced is None or fused is None or not is_number(traced):
            return np.array(False)
        return (
            far_apart(traced, fused, tolerance)
            if traced.shape == fused.shape
            else np.ones(traced.shape, bool)
        )

    def _run(self, hidden: Collection[str], wanted: Collection[str]) -> dict[str, Array]:
        self._progress(f"narrowing a fusion in {self._side.name}", 0, len(self._nodes))
        hidden = set(hidden)
        shown = [name for name in self._tensors if name not in hidden]
        return self._side.run(self._nodes, self._feeds, shown, set(wanted))

    def events(self, judge: Judge) -> Iterator[Event]:
        hidden, gap = [name for name in self._tensors if name not in self._all_outputs], self.gap
        for turn in range(_ROUNDS if gap else 0):
            gap = self._gap(self._run(hidden, self._outputs))
            if not gap:
                yield from self._at_the_outputs(judge) if not turn else ()
                return
            group = self._fewest(hidden, gap * _SHARE)
            if not (event := self._event(judge, group)):
                return
            yield event
            hidden = [name for name in hidden if name not in group]

    def _fewest(self, hidden: list[str], gap: float) -> list[str]:
        def shows(some: Sequence[str]) -> bool:
            return self._gap(self._run(some, self._outputs)) >= gap

        end = bisect_left(range(len(hidden)), True, key=lambda count: shows(hidden[:count]))
        count = bisect_left(range(end), True, key=lambda count: shows(hidden[end - count : end]))
        group, size = hidden[end - count : end], count // _SINGLY + 1
        for start in range(1, count - 1, size):
            part = hidden[end - count + start : min(end - count + start + size, end - 1)]
            rest = [name for name in group if name not in part]
            group = rest if shows(rest) else group
        return group

    def _event(self, judge: Judge, hidden: Collection[str]) -> Event | None:
        """All else is as it was traced, so the first tensor past the group shows what its fusion does."""
        side, inner = self._side, [x for name in hidden if (x := self._side.tensor(name)) is not None]
        group = [node for node in self._nodes if not set(hidden).isdisjoint((*reads(node), *node.output))]
        ends = [name for name in side.exposed(group) if name not in hidden]
        found, floats = self._run(hidden, ends), [x for x in inner if is_float(x)]
        tolerance = max((half_precision(x.dtype) for x in floats), default=0)
        is_rounded = bool(floats) and not any(classes(x).any() for x in floats)
        for name in ends:
            if (traced := side.tensor(name)) is None or name not in found:
                continue
            if not (far := self._far(name, found, tolerance)).any():
                continue
            is_whole = not is_float(traced) and traced.shape == found[name].shape
            if is_rounded and is_whole and not chain_bugs(self._fused(judge, name, found[name], far, group)):
                far = np.abs(traced.astype(np.float64) - found[name]) > 1  # a tie may fall the other way
            if far.any():
                group = side.around(group, name, partial(_differs, traced, far))
                return self._fused(judge, name, found[name], far, group)
        self.rounding = tuple(node.name for node in group)
        return None

    def _at_the_outputs(self, judge: Judge) -> Iterator[Event]:
        """Our copy of the nodes gives the traced outputs, and yet the model's own file does not."""
        traced = [x for x in map(self._side.tensor, self._tensors) if x is not None]
        tolerance = max((half_precision(x.dtype) for x in traced if is_float(x)), default=0)
        if any("int" in x.dtype.name and x.itemsize == 1 for x in traced):
            tolerance = _ANY_FINITE_GAP  # quantising spreads one other rounding far
        for name in self._outputs:
            if (far := self._far(name, self.untouched, tolerance)).any():
                yield self._fused(judge, name, self.untouched[name], far, [])
                return

    def _fused(self, judge: Judge, name: str, fused: Array, far: Array, group: Sequence[NodeProto]) -> Event:
        side, node = self._side, self._side.calls.makers[name]
        seen = judged(judge, side, node, list(node.output).index(name), side.inputs(node), side.values[name])  # type: ignore[arg-type]
        other = replace(seen, result=fused, states=None) if fused.shape == seen.result.shape else None
        head = f"The untouched model gives other outputs on {side.name}"
        event = Event(
            "fusion", "unknown", f"{head}, which fuses these nodes.", far, seen, other, tuple(group)
        )
        if not group:
            return event._replace(message=f"{head}, and no group of nodes accounts for it.")
        # An integer product is exact, so it explains no more than a tie in a quantised result.
        is_inexact = quantised_products(event) and not is_float(seen.result)
        if chain_bugs(event) or product_bugs(event) or is_inexact:
            return event._replace(cause="bug")
        if keeps_extra_precision(seen):
            message = f"{head}, which may keep extra precision between these nodes."
            return event._replace(cause="extra_precision", message=message)
        return event


def _differs(traced: Array, where: Array, found: Array) -> bool:
    return bool(np.any(far_apart(traced, found) & where))
