"""The sizes of a tensor's last axes, carried on where ONNX's shape inference has lost even the rank."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import TypeAlias

import onnx
from onnx import NodeProto

from dtypespec.commands.models.structure import Structure

Sizes: TypeAlias = tuple[int | None, ...]  # from the last axis backwards; None is not known

_SAME_SHAPE = ("Identity", "Trilu")


class Lengths:
    def __init__(self) -> None:
        self._sizes: dict[str, Sizes] = {}
        self._numbers: dict[str, Sizes] = {}  # the last elements of a tensor that may be a shape or axes

    def sizes(self, name: str, types: Mapping[str, onnx.TypeProto]) -> Sizes:
        dims = types[name].tensor_type.shape.dim if name in types else ()
        declared = (dim.dim_value if dim.dim_value > 0 else None for dim in reversed(dims))
        return tuple(one or other for one, other in zip_longest(declared, self._sizes.get(name, ())))

    def numbers(self, name: str) -> list[int] | None:
        """Of a short constant."""
        known = self._numbers.get(name, (None,))
        return None if None in known else [x for x in reversed(known) if x is not None]

    def note_constant(self, name: str, numbers: Sequence[int]) -> None:
        self._numbers[name] = tuple(reversed(numbers))

    def note_move(self, node: NodeProto, types: Mapping[str, onnx.TypeProto]) -> None:
        first, result = node.input[0], node.output[0]
        if node.op_type in _SAME_SHAPE:
            self._sizes[result] = self.sizes(first, types)
        elif node.op_type == "Reshape" and len(node.input) > 1:
            self._sizes[result] = tuple(
                x if x and x > 0 else None for x in self._numbers.get(node.input[1], ())
            )
        elif node.op_type == "Unsqueeze":
            self._numbers[result] = self._numbers.get(first, (None,))
        elif node.op_type == "Concat" and len(self.sizes(result, types)) == 1:
            known = [x for name in reversed(node.input) for x in self._numbers.get(name, (None,))]
            self._numbers[result] = tuple(known[: known.index(None) + 1] if None in known else known)

    def note_node(self, node: NodeProto, structure: Structure, types: Mapping[str, onnx.TypeProto]) -> None:
        """A size of 1 says nothing of a broadcast, since the other operand's may be 0."""
        given = [self.sizes(node.input[at], types) for at in structure.sources.values()]
        if node.op_type == "MatMul":
            self._sizes[node.output[0]] = given[1][:1] if len(given[1]) > 1 else ()
        elif structure.is_aligned and structure.gives is None:
            self._sizes[node.output[0]] = tuple(
                next((size for size in own if size and size > 1), None) for own in zip_longest(*given)
            )
        elif structure.gives in (None, "each", "running"):
            self._sizes[node.output[0]] = given[0]

    def may_be_empty(self, name: str, types: Mapping[str, onnx.TypeProto], axes: Sequence[int] = ()) -> bool:
        """Along these axes, or with none along any."""
        sizes = self.sizes(name, types)
        has_rank = name in types and types[name].tensor_type.HasField("shape")
        if not has_rank and not (axes and max(axes) < 0):
            return True
        backwards = [len(sizes) - 1 - at if at >= 0 else -1 - at for at in axes] or range(len(sizes))
        return not all(0 <= at < len(sizes) and sizes[at] for at in backwards)
