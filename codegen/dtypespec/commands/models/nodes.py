"""What an ONNX node means: one of our ops, a mover of values, or something that we do not model."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import onnx
from onnx import AttributeProto, NodeProto

from dtypespec.numerics.dtype import DType
from dtypespec.spec.bindings import Binding, Constant, Passing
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
SHAPES = ("Shape", "Size")  # they read no element
COUNTERS = (*SHAPES, "NonZero")  # their results are never negative
VARIADIC = ("Max", "Min", "Sum", "Mean")

Bindings: TypeAlias = Mapping[str, Sequence[Binding]]
_OF_SHAPES = {"axis", "axes", "keepdims", "noop_with_empty_axes"}  # they change no element's value
_PLAIN = (AttributeProto.INT, AttributeProto.FLOAT, AttributeProto.STRING, AttributeProto.INTS)


class Meaning(NamedTuple):
    op: str
    attrs: tuple[tuple[str, AttrValue], ...]


def our_ops(bindings: Bindings, op_types: Collection[str]) -> list[str]:
    """The ops that some node may turn out to be."""
    return [
        op for op, own in bindings.items() if any(name in op_types for each in own for name in each.names)
    ]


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


def meaning(
    bindings: Bindings, op_type: str, opset: int, attrs: Mapping[str, Any], first: DType, out: DType
) -> Meaning | None:
    """By the first binding that accounts for every attribute of the node that is not at its default."""
    attrs = {**(defaults := _defaults(op_type, opset)), **attrs}
    changed = {name for name, value in attrs.items() if value != defaults.get(name)} - _OF_SHAPES
    for op, own in bindings.items():
        for binding in (each for each in own if op_type in each.names and not each.ignored):
            passed = {how.keyword: (name, how) for name, how in binding.attributes.items() if how.keyword}
            known = {*binding.constants, *binding.free, *passed, binding.out_as, binding.per_axis}
            is_same = all(_stored(value) == attrs.get(name) for name, value in binding.constants.items())
            if is_same and changed <= known and not binding.args and binding.takes([first], out):
                ours = [(name, _ours(how, attrs[x])) for x, (name, how) in passed.items() if x in attrs]
                if all(value is not None for _, value in ours):
                    return Meaning(op, tuple((name, value) for name, value in ours if value is not None))
    return None


def _stored(value: Constant) -> Constant:
    """A node holds a float in 32 bits."""
    return float(np.float32(value)) if isinstance(value, float) else value


def _ours(how: Passing, theirs: Constant) -> AttrValue | None:
    if how.values is None:
        return bool(theirs) if isinstance(theirs, int) and theirs in (0, 1) else theirs
    return next((ours for ours, value in how.values.items() if _stored(value) == theirs), None)


def missing_bounds(node: NodeProto) -> list[bool]:
    """For each bound that a Clip leaves out, whether it is the lower."""
    given = {name for name, value in zip(("min", "max"), node.input[1:], strict=False) if value}
    given.update(one.name for one in node.attribute)
    return [name == "min" for name in ("min", "max") if node.op_type == "Clip" and name not in given]


def reduced_axes(attrs: Mapping[str, Any], inputs: Sequence[Any]) -> list[int]:
    """The axes that a reduction folds, given the arrays that it ran on."""
    if "axis" in attrs:
        return [attrs["axis"]]
    given = np.ravel(inputs[1]).tolist() if len(inputs) > 1 and inputs[1] is not None else attrs.get("axes")
    return list(given or ([] if attrs.get("noop_with_empty_axes") else range(inputs[0].ndim)))
