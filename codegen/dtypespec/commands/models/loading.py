"""Reads a model: one graph with its functions inlined, its dtypes inferred, and its weights left unread."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

import onnx
from google.protobuf.message import DecodeError  # type: ignore[import-untyped,unused-ignore]
from onnx import AttributeProto, FunctionProto, GraphProto, ModelProto, NodeProto, TensorProto

from dtypespec.commands.models.inference import with_dtypes
from dtypespec.errors import UsageError
from dtypespec.runtimes.arrays import Array

STANDARD = ("", "ai.onnx")
MAX_NODES = 1_000_000  # once functions are inlined

_SMALL = 64  # shape inference reads the values of shapes and axes, never those of weights
_MAX_DEPTH = 100


@dataclass(frozen=True)
class Model:
    path: Path
    proto: ModelProto  # without `weights`. Each node has a name, and its number as its doc_string
    weights: Mapping[str, TensorProto]  # the main graph's larger initializers
    overridable: frozenset[str]  # initializers that a caller may replace
    opset: int
    nodes: int

    def array(self, tensor: TensorProto) -> Array:
        try:
            return onnx.numpy_helper.to_array(tensor, str(self.path.parent))
        except (ValueError, TypeError, KeyError, OSError, onnx.checker.ValidationError) as error:
            raise UsageError(f"{self.path}: the data of tensor {tensor.name!r} is damaged: {error}") from None

    def check(self, node: NodeProto) -> None:
        context = onnx.checker.C.CheckerContext()
        # The checker refuses the first GroupNormalization as deprecated, though runtimes run it.
        opset = max(self.opset, 21) if node.op_type == "GroupNormalization" else self.opset
        context.ir_version, context.opset_imports = self.proto.ir_version, {"": opset}
        try:
            onnx.checker.check_node(node, context)
        except onnx.checker.ValidationError as error:
            said = str(error).strip().splitlines()[0]
            raise UsageError(f"{self.path}: node {node.name!r} is not valid: {said}") from None


def load_model(path: Path) -> Model:
    if not path.is_file():
        raise UsageError(f"there is no file {path}")
    try:
        whole = onnx.load_model(path, format="protobuf", load_external_data=False)
    except DecodeError:
        raise UsageError(f"{path} is not an ONNX model, or it is corrupt or cut short") from None
    if not (whole.ir_version and whole.HasField("graph")):
        raise UsageError(f"{path} is not an ONNX model: it holds no graph")
    imports = {
        "" if one.domain in STANDARD else one.domain: one.version
        for owner in (*whole.functions, whole)
        for one in owner.opset_import
    }
    opset, newest = imports.get("", 0), onnx.defs.onnx_opset_version()
    if not 1 <= opset <= newest:
        found = f"opset {opset}" if "" in imports else "no opset of the standard ops"
        raise UsageError(f"{path} has {found}; onnx {onnx.__version__} knows opsets 1 to {newest}")

    graph, slim = whole.graph, ModelProto(ir_version=max(whole.ir_version, 4))
    slim.opset_import.extend(onnx.helper.make_opsetid(*pair) for pair in imports.items())
    given = {tensor.name for tensor in graph.initializer}
    # Before IR version 4 every initializer had to be listed as an input.
    slim.graph.input.extend(one for one in graph.input if whole.ir_version >= 4 or one.name not in given)
    overridable = frozenset(given.intersection(one.name for one in slim.graph.input))
    weights = {}
    for tensor in graph.initializer:
        if prod(tensor.dims) <= _SMALL and tensor.data_location != TensorProto.EXTERNAL:
            slim.graph.initializer.append(tensor)
            continue
        weights[tensor.name] = tensor
        if tensor.name not in overridable:
            slim.graph.input.append(
                onnx.helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims)
            )
    for name in ("node", "output", "value_info", "sparse_initializer"):
        getattr(slim.graph, name).extend(getattr(graph, name))
    inliner = _Inliner(path, {(one.domain, one.name, one.overload): one for one in whole.functions})
    inliner.flatten(slim.graph, "", 0)
    for tensor in (*weights.values(), *inliner.tensors):
        _check_external(path, tensor)
    try:
        inferred = with_dtypes(slim, opset)
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError, ValueError) as error:
        raise UsageError(f"{path} is not a valid model: {str(error).strip()}") from None
    return Model(path, inferred, weights, overridable, opset, inliner.count)


def subgraphs(node: NodeProto) -> Iterator[tuple[str, GraphProto]]:
    for attribute in node.attribute:
        if attribute.type == AttributeProto.GRAPH:
            yield attribute.name, attribute.g
        elif attribute.type == AttributeProto.GRAPHS:
            yield from ((attribute.name, graph) for graph in attribute.graphs)


def op_types(graph: GraphProto) -> Iterator[str]:
    for node in graph.node:
        yield "" if node.domain else node.op_type
        yield from (name for _, inner in subgraphs(node) for name in op_types(inner))


def _check_external(path: Path, tensor: TensorProto) -> None:
    if tensor.data_location != TensorProto.EXTERNAL:
        return
    entries = {entry.key: entry.value for entry in tensor.external_data}
    file = path.parent / entries.get("location", "")
    if not file.is_file():
        raise UsageError(
            f"{path} keeps tensor {tensor.name!r} in the external data file {file}, which is missing"
        )
    end = sum(int(text) for key in ("offset", "length") if (text := entries.get(key, "")).isdecimal())
    if file.stat().st_size < end:
        raise UsageError(
            f"the external data file {file} is cut short: tensor {tensor.name!r} ends at byte {end}"
        )


class _Inliner:
    """ONNX's own inliner drops the name of the call, which is how a user finds the node."""

    def __init__(self, path: Path, functions: Mapping[tuple[str, str, str], FunctionProto]) -> None:
        self.path, self.functions = path, functions
        self.count = self.calls = 0
        self.tensors: list[TensorProto] = []

    def flatten(self, graph: GraphProto, scope: str, depth: int) -> None:
        nodes = list(self.expand(graph.node, scope, depth))
        if self.functions:
            copies = GraphProto(node=nodes)
            del graph.node[:]
            graph.node.extend(copies.node)

    def expand(self, nodes: Sequence[NodeProto], scope: str, depth: int) -> Iterator[NodeProto]:
        if depth > _MAX_DEPTH:
            raise UsageError(
                f"{self.path}: a function calls itself, or calls nest more than {_MAX_DEPTH} deep"
            )
        for node in nodes:
            name = node.name or f"{node.op_type}({next(iter(node.output), '')})"
            node.name = f"{scope} > {name}" if scope else name
            if function := self.functions.get((node.domain, node.op_type, node.overload)):
                yield from self.expand(self.body(function, node), node.name, depth + 1)
                continue
            self.count += 1
            if self.count > MAX_NODES:
                raise UsageError(f"{self.path} has more than {MAX_NODES:,} nodes")
            node.doc_string = str(self.count)
            if node.domain == "ai.onnx":
                node.domain = ""
            self.tensors += [one.t for one in node.attribute if one.t.data_location == TensorProto.EXTERNAL]
            for label, graph in subgraphs(node):
                self.tensors += graph.initializer
                self.flatten(graph, f"{node.name} > {label}", depth + 1)
            yield node

    def body(self, function: FunctionProto, call: NodeProto) -> list[NodeProto]:
        self.calls += 1
        if self.calls > MAX_NODES:
            raise UsageError(f"{self.path} has more than {MAX_NODES:,} calls of functions")
        prefix = f"{function.name}#{self.calls}/"
        actual = (
            {"": ""} | dict.fromkeys(function.input, "") | dict(zip(function.input, call.input, strict=False))
        )
        attributes = {one.name: one for one in (*function.attribute_proto, *call.attribute)}

        def rename(names: Any) -> None:
            names[:] = [actual.get(name, prefix + name) for name in names]

        def bind(graph: GraphProto) -> None:
            for named in (*graph.input, *graph.output, *graph.value_info, *graph.initializer):
                named.name = actual.get(named.name, prefix + named.name)
            for node in graph.node:
                node.name = node.name or f"{node.op_type}({next(iter(node.output), '')})"
                rename(node.input)
                rename(node.output)
                for _, inner in subgraphs(node):
                    bind(inner)
                for attribute in [one for one in node.attribute if one.ref_attr_name]:
                    name, given = attribute.name, attributes.get(attribute.ref_attr_name)
                    if given is None:
                        node.attribute.remove(attribute)
                    else:
                        attribute.CopyFrom(given)
                        attribute.name = name

        copy = GraphProto(node=function.node)
        bind(copy)
        results = [
            onnx.helper.make_node("Identity", [actual.get(formal, prefix + formal)], [name], _RESULT)
            for formal, name in zip(function.output, call.output, strict=False)
            if name
        ]
        return [*copy.node, *results]


_RESULT = "result"
