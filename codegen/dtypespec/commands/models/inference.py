"""ONNX's shape inference, carried on past an op that it does not know."""

from collections.abc import Iterator
from functools import cache

import onnx
from onnx import GraphProto, ModelProto, NodeProto

_PASSES = 8


def with_dtypes(model: ModelProto, opset: int) -> ModelProto:
    """The result of an unknown op has no dtype, but the next node often ties it to a tensor that has one."""
    model = onnx.shape_inference.infer_shapes(model)
    for _ in range(_PASSES):
        if not (found := _tied_dtypes(model.graph, opset)):
            break
        kept = [one for one in model.graph.value_info if one.name not in found]
        added = [onnx.helper.make_tensor_value_info(name, code, None) for name, code in found.items()]
        model.graph.ClearField("value_info")
        model.graph.value_info.extend([*kept, *added])
        model = onnx.shape_inference.infer_shapes(model)
    return model


def _tied_dtypes(graph: GraphProto, opset: int) -> dict[str, int]:
    declared = (*graph.input, *graph.output, *graph.value_info)
    others = {one.name for one in declared if one.type.WhichOneof("value") not in (None, "tensor_type")}
    codes = {one.name: code for one in declared if (code := one.type.tensor_type.elem_type)}
    codes |= {tensor.name: tensor.data_type for tensor in graph.initializer}
    untyped = {name for node in graph.node for name in node.output if name} - codes.keys() - others
    ties = [tie for node in graph.node if untyped for tie in _ties(node, opset)]
    for tie in (*ties, *reversed(ties)):
        if code := next(filter(None, map(codes.get, tie)), None):
            codes |= dict.fromkeys(untyped.intersection(tie) - codes.keys(), code)
    return {name: code for name, code in codes.items() if name in untyped}


def _ties(node: NodeProto, opset: int) -> Iterator[list[str]]:
    """The tensors that the node's schema gives one type."""
    groups: dict[str, list[str]] = {}
    letters = _type_letters(node.op_type, opset) if not node.domain else ([], [])
    for names, own in zip((node.input, node.output), letters, strict=True):
        for at, name in enumerate(names if own else ()):
            groups.setdefault(own[min(at, len(own) - 1)], []).append(name)
    return (names for letter, names in groups.items() if letter)


@cache
def _type_letters(op_type: str, opset: int) -> tuple[list[str], list[str]]:
    if not onnx.defs.has(op_type, opset):
        return [], []
    schema = onnx.defs.get_schema(op_type, opset)
    inputs, outputs = (
        [one.type_str * one.is_homogeneous for one in side] for side in (schema.inputs, schema.outputs)
    )
    return inputs, outputs
