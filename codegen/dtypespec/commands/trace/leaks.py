"""Finds where a NaN or an infinity that the model's file holds enters on its way to an output.

Only a mask may get there: a -inf that is picked or added, and that no node then folds with other elements.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np
from onnx import NodeProto

from dtypespec.commands.models.nodes import VARIADIC
from dtypespec.commands.trace.calls import Call, computes, kind_of, reads
from dtypespec.commands.trace.judge import Judge
from dtypespec.commands.trace.numbers import classes, nans
from dtypespec.commands.trace.reach import Reach
from dtypespec.commands.trace.seen import Event, judged
from dtypespec.commands.trace.sides import Side
from dtypespec.commands.trace.specials import holds
from dtypespec.runtimes.arrays import Array

_MASKING = ("Add", "Sub", "Sum", "Cast", "CastLike")  # as well as the nodes that pick or move elements
_MASK = 3  # the class of -inf


def leak_events(
    judge: Judge,
    side: Side,
    nodes: Sequence[NodeProto],
    stored: Mapping[str, str],
    unusual: Collection[str],
) -> Iterator[Event]:
    """`stored` and `unusual` are as for `special_events`. One pass backwards, along the special elements."""
    outputs = [one.name for one in side.calls.model.proto.graph.output]
    if not any(name in unusual for name in outputs) or not any(name in stored for name in unusual):
        return
    reach = Reach(side, (), set(), by_value=True)
    stored = {**stored, **_listed(side, nodes, stored, unusual)}
    # By tensor: 1 for an element that reaches an output as a mask may, and 2 for one that spoils it.
    marks = {name: _marks(x) for name in outputs if (x := side.tensor(name)) is not None}
    for node in reversed(nodes[: side.ran]):
        for output, name in enumerate(node.output):
            if name not in marks or not (own := marks.pop(name)).any():
                continue
            result, entering = side.tensor(name), dict[int, Array]()
            call = side.calls.of(node, side.inputs(node), output, result)
            if result is not None and _folds(side, node, call):
                own = np.where(own, 2, 0)
            own = own if result is None else own * (classes(result) != 0)
            harmful = own > _masks(side, node, call)
            if name in stored:
                entering = {0: harmful}
            for at, source in enumerate(reads(node)) if name not in stored else ():
                if not source or (side.tensor(source) is not None and source not in unusual):
                    continue
                if source not in stored:
                    found = sum(_carriers(side, reach, node, output, own > level, at) for level in (0, 1))
                    marks[source] = np.maximum(marks.get(source, 0), np.asarray(found, np.uint8))
                elif (carriers := _carriers(side, reach, node, output, harmful, at)).any():
                    entering[at] = carriers
            if result is not None and entering and harmful.any():
                seen = judged(judge, side, node, output, side.inputs(node), result)
                origin = stored[name if name in stored else reads(node)[min(entering)]]
                elements = harmful if name in stored else harmful & seen.touched(entering)
                is_nan = nans(result)
                if (elements & is_nan).any():
                    yield Event("nan", None, holds(origin, "a NaN"), elements & is_nan, seen, leaks=True)
                if (elements := elements & ~is_nan).any():
                    yield Event("infinity", None, holds(origin, "an infinity"), elements, seen, leaks=True)


def _listed(
    side: Side, nodes: Sequence[NodeProto], stored: Mapping[str, str], unusual: Collection[str]
) -> dict[str, str]:
    """The sequences that hold such a tensor. The node that takes it out again is where it enters."""
    found = dict[str, str]()
    for node in nodes[: side.ran]:
        origins = [stored[x] if x in stored and x in unusual else found.get(x) for x in reads(node)]
        if origin := next(filter(None, origins), None):
            found |= {name: origin for name in node.output if name and side.tensor(name) is None}
    return found


def _marks(x: Array) -> Array:
    kinds = classes(x)
    return np.asarray(np.where(kinds == _MASK, 1, 2 * (kinds != 0)), np.uint8)


def _masks(side: Side, node: NodeProto, call: Call | str) -> bool:
    """Whether the node may put a mask in."""
    is_picked = not computes(node, side.calls.model.opset) or (isinstance(call, Call) and call.selects)
    return is_picked or kind_of(node) in _MASKING


def _folds(side: Side, node: NodeProto, call: Call | str) -> bool:
    if not computes(node, side.calls.model.opset) or kind_of(node) in (*VARIADIC, "TopK"):
        return False
    return not isinstance(call, Call) or call.structure.gives not in (None, "each")


def _carriers(side: Side, reach: Reach, node: NodeProto, output: int, marked: Array, at: int) -> Array:
    """The special elements of an input behind marked results. A NaN made of infinities is its own finding."""
    x, result = side.tensor(reads(node)[at]), side.tensor(node.output[output])
    if x is None or not marked.any():
        return np.asarray(marked.any())
    if result is None:
        return np.asarray(classes(x) != 0)
    found = np.zeros(x.shape, bool)
    for some, special in ((marked & nans(result), nans(x)), (marked & ~nans(result), classes(x) != 0)):
        if some.any() and special.any():
            found |= special & (reach.needed(node, output, some) or {}).get(at, True)
    return found
