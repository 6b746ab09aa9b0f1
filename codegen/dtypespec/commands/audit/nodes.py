"""What an ONNX node means: one of our ops, a mover of values, or something that we do not model."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import onnx
from onnx import AttributeProto, NodeProto

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.onnx_ops import NODES, from_node
from dtypespec.spec.model import AttrValue

# Ops that only move elements, with the inputs that they take them from.
MOVERS: Mapping[str, slice] = {
    **dict.fromkeys(
        (
            *("Identity", "Reshape", "Transpose", "Flatten", "Squeeze", "Unsqueeze", "Expand", "Tile"),
            *("Slice", "Split", "Gather", "GatherElements", "GatherND", "Compress", "ReverseSequence"),
            *("DepthToSpace", "SpaceToDepth", "Trilu"),
        ),
        slice(1),
    ),
    **dict.fromkeys(("Scatter", "ScatterElements", "ScatterND", "Pad"), slice(0, 3, 2)),
    "Concat": slice(None),
}
FILL_WITH_ZERO = ("Trilu", "Pad")
COUNTERS = ("Shape", "Size", "NonZero")  # their results are never negative
VARIADIC = ("Max", "Min")

_SYNONYMS = {"CastLike": "Cast"}
_PLAIN = (AttributeProto.INT, AttributeProto.FLOAT, AttributeProto.STRING, AttributeProto.INTS)


class Meaning(NamedTuple):
    op: str
    attrs: tuple[tuple[str, AttrValue], ...]


def our_ops(op_types: set[str]) -> list[str]:
    """The ops that some node may turn out to be."""
    wanted = {_SYNONYMS.get(name, name) for name in op_types}
    return [op for op, node in NODES.items() if node.op_type in wanted]


def attributes(node: NodeProto, opset: int) -> dict[str, Any]:
    """With ONNX's defaults filled in: they are what the model asks for, whichever profile is to run it."""
    return _defaults(node.op_type, opset) | _plain({one.name: one for one in node.attribute})


@cache
def _defaults(op_type: str, opset: int) -> dict[str, Any]:
    if not onnx.defs.has(op_type, opset):
        return {}
    known = onnx.defs.get_schema(op_type, opset).attributes
    return _plain({name: attribute.default_value for name, attribute in known.items()})


def _plain(given: Mapping[str, AttributeProto]) -> dict[str, Any]:
    values = {name: onnx.helper.get_attribute_value(one) for name, one in given.items() if one.type in _PLAIN}
    return {
        name: one.decode(errors="replace") if isinstance(one, bytes) else one for name, one in values.items()
    }


def meaning(op_type: str, attrs: Mapping[str, Any], first: DType, out: DType) -> Meaning | None:
    given = dict(attrs)
    if not (out.is_float and out.bits == 8):
        given.pop("saturate", None)
    if out.has_zero:
        given.pop("round_mode", None)
    found = None if given.get("precision") else from_node(_SYNONYMS.get(op_type, op_type), given, first)
    return found and Meaning(found[0], tuple(found[1].items()))


def missing_bounds(node: NodeProto) -> list[bool]:
    """For each bound that a Clip leaves out, whether it is the lower."""
    given = {name for name, value in zip(("min", "max"), node.input[1:], strict=False) if value}
    given.update(one.name for one in node.attribute)
    return [name == "min" for name in ("min", "max") if node.op_type == "Clip" and name not in given]


def reduced_axes(attrs: Mapping[str, Any], inputs: Sequence[Any]) -> list[int]:
    """The axes that a reduction folds, given the arrays that it ran on."""
    if "axis" in attrs:
        return [attrs["axis"]]
    given = inputs[1].tolist() if len(inputs) > 1 and inputs[1] is not None else attrs.get("axes")
    return list(given or ([] if attrs.get("noop_with_empty_axes") else range(inputs[0].ndim)))
