"""Which elements of each tensor the model's outputs are computed from."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from onnx import NodeProto

from dtypespec.commands.models.nodes import SHAPES
from dtypespec.commands.trace.calls import Call, Tensors, kind_of, moved_inputs, reads
from dtypespec.commands.trace.sides import Side, SideFailed, by_reference
from dtypespec.runtimes.arrays import Array

_ALL, _NONE = np.array(True), np.array(False)


class Reach:
    """One pass backwards, over just the nodes that follow from `sources`.

    With `by_value`, a test of an element's class is no use of it.
    """

    def __init__(self, side: Side, nodes: Sequence[NodeProto], sources: set[str], by_value: bool) -> None:
        self._side, self._by_value, self._wanted = side, by_value, set(sources)
        self._masks = {one.name: _ALL for one in side.calls.model.proto.graph.output}
        later = []
        for number, node in enumerate(nodes):
            if not self._wanted.isdisjoint(reads(node)) and kind_of(node) not in SHAPES:
                self._wanted.update(filter(None, node.output))
                later.append((node, number < side.ran))
        for node, has_run in reversed(later):
            for output, name in enumerate(node.output):
                if self.of(name).any():
                    self._mark(node, self.needed(node, output, self.of(name)) if has_run else None)

    def of(self, name: str) -> Array:
        """It broadcasts to the tensor."""
        return self._masks.get(name, _NONE)

    def _mark(self, node: NodeProto, masks: dict[int, Array] | None) -> None:
        for at, name in enumerate(reads(node)):
            if name in self._wanted and self.of(name) is not _ALL:
                joined = np.asarray(self.of(name) | (_ALL if masks is None else masks.get(at, _ALL)))
                self._masks[name] = _ALL if joined.all() else joined

    def needed(self, node: NodeProto, output: int, marked: Array) -> dict[int, Array] | None:
        """By input, what goes into the marked results. One that is left out may be needed in full."""
        side, inputs, name = self._side, self._side.inputs(node), node.output[output]
        if (result := side.tensor(name)) is None:
            return None
        marked = np.broadcast_to(marked, result.shape)
        with suppress(SideFailed, ValueError):
            if (places := moved_inputs(node, side.calls.model.opset)) is not None:
                return self._moved(node, output, inputs, places, marked)
            if isinstance(call := side.calls.of(node, inputs, output, result), Call):
                return self._computed(node, call, inputs, marked)
        return None

    def _moved(
        self, node: NodeProto, output: int, inputs: Tensors, places: range, marked: Array
    ) -> dict[int, Array]:
        """The node moves the numbers of the elements as it would the elements. What it fills in is 0."""
        numbered, spans, end = list(inputs), {}, 1
        for at in places:
            if (x := inputs[at]) is not None:
                spans[at] = slice(end, end := end + x.size), x.shape
                numbered[at] = np.arange(spans[at][0].start, end, dtype=np.float64).reshape(x.shape)
        # The evaluator takes inputs by name. An old Pad fills in an attribute, which has no number.
        if len({node.input[at] for at in spans}) < len(spans) or any(
            x.name == "value" for x in node.attribute
        ):
            return {}
        moved, found = by_reference(self._side.calls, node, numbered)[output], np.zeros(end, bool)
        if moved is None or moved.shape != marked.shape:
            return {}
        found[moved[marked].astype(np.intp)] = True
        return {at: found[span].reshape(shape) for at, (span, shape) in spans.items()}

    def _computed(self, node: NodeProto, call: Call, inputs: Tensors, marked: Array) -> dict[int, Array]:
        structure, unread = call.structure, dict.fromkeys(range(len(inputs)), _NONE)
        if self._by_value and call.detects(node):
            return unread
        if call.chooses:
            condition = np.asarray(inputs[0], bool)
            masks = marked, marked & condition, marked & ~condition
            return {at: structure.needed(inputs, np.asarray(mask))[at] for at, mask in enumerate(masks)}
        if marked.all() and not any(one.name == "strides" for one in node.attribute):
            return {}
        return structure.needed(inputs, marked)
