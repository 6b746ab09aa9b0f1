"""Maps our ops to ONNX nodes, and back. Needs no onnx package."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Attrs, Step, Unsupported, is_usual_rounding

NodeAttrs: TypeAlias = Mapping[str, int | float | str]


@dataclass(frozen=True)
class Node:
    """An ONNX op, with the attributes and the kinds of first input that make it one of ours."""

    op_type: str
    attrs: NodeAttrs = field(default_factory=dict)
    kinds: tuple[str, ...] = ("bool", "int", "float")


_SAME_NAME = "abs cast ceil clip cos equal erf exp expm1 floor gelu greater less log log1p pow"
_SAME_NAME += " reciprocal relu round sigmoid sign sin softplus sqrt tanh where"

NODES: Mapping[str, Node] = {op: Node(op.capitalize()) for op in _SAME_NAME.split()} | {
    "add": Node("Add"),
    "subtract": Node("Sub"),
    "multiply": Node("Mul"),
    "divide": Node("Div", kinds=("float",)),
    "trunc_divide": Node("Div", kinds=("int",)),
    "remainder": Node("Mod", {"fmod": 0}),
    "fmod": Node("Mod", {"fmod": 1}),
    "negative": Node("Neg"),
    "maximum": Node("Max"),
    "minimum": Node("Min"),
    "isnan": Node("IsNaN"),
    "isinf": Node("IsInf"),
    "less_equal": Node("LessOrEqual"),
    "greater_equal": Node("GreaterOrEqual"),
    "bitwise_and": Node("BitwiseAnd"),
    "bitwise_or": Node("BitwiseOr"),
    "bitwise_xor": Node("BitwiseXor"),
    "bitwise_invert": Node("BitwiseNot"),
    "bitwise_left_shift": Node("BitShift", {"direction": "LEFT"}),
    "bitwise_right_shift": Node("BitShift", {"direction": "RIGHT"}),
    "logical_and": Node("And"),
    "logical_or": Node("Or"),
    "logical_xor": Node("Xor"),
    "logical_not": Node("Not"),
    "leaky_relu": Node("LeakyRelu"),
    "reduce_max": Node("ReduceMax"),
    "reduce_min": Node("ReduceMin"),
    "argmax": Node("ArgMax"),
    "argmin": Node("ArgMin"),
    "quantize": Node("QuantizeLinear"),
    "dequantize": Node("DequantizeLinear"),
}

_FLAGS = ("saturate", "detect_positive", "detect_negative", "select_last_index")
_VERBATIM = ("alpha", "approximate")
_ROUND_MODES = {"up": "up", "down": "down", "nearest_even": "nearest"}


def to_node(step: Step, inputs: Sequence[DType]) -> Node:
    """The node for a step, without `to` and the attributes that name axes. Raises Unsupported."""
    node = NODES.get(step.op)
    if node is None or inputs[0].kind not in node.kinds:
        raise Unsupported(f"ONNX has no {step.op} on {inputs[0].name}")
    attrs, into_float8 = dict(node.attrs), step.out.is_float and step.out.bits == 8
    for name, value in step.attrs.items():
        if name == "rounding" and step.out.is_float and not step.out.has_zero and value in _ROUND_MODES:
            attrs["round_mode"] = _ROUND_MODES[str(value)]
        elif name == "saturate" and not (into_float8 or name in step.ignored):
            # Outside float8 ONNX has no choice: it saturates when it quantises or has no infinity.
            always = step.op == "quantize" or (step.out.is_float and not step.out.has_nan)
            if value and not always:
                raise Unsupported("ONNX saturates only into float8")
        elif name in _FLAGS:
            attrs[name] = int(value)
        elif name in _VERBATIM:
            attrs[name] = value
        elif not (name == "rounding" and is_usual_rounding(value, inputs[0], step.out)):
            raise Unsupported(f"ONNX has no {name}={value}")
    return Node(node.op_type, attrs)


def from_node(op_type: str, attrs: NodeAttrs, first_input: DType) -> tuple[str, Attrs] | None:
    """Our op and attributes for a node, or None. Attributes that the node leaves out stay out."""
    given = {"fmod": 0, **attrs}
    for op, node in NODES.items():
        if node.op_type != op_type or first_input.kind not in node.kinds:
            continue
        if all(given.get(name) == value for name, value in node.attrs.items()):
            ours: dict[str, bool | str | float] = {n: bool(attrs[n]) for n in _FLAGS if n in attrs}
            ours |= {name: attrs[name] for name in _VERBATIM if name in attrs}
            for rounding, mode in _ROUND_MODES.items():
                if attrs.get("round_mode") == mode:
                    ours["rounding"] = rounding
            return op, ours
    return None
