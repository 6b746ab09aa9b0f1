"""Cuts models out of the one that is traced: some of its nodes, with any tensors as outputs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
from onnx import ModelProto, NodeProto, TensorProto

from dtypespec.commands.models.loading import Model
from dtypespec.commands.trace.calls import kind_of, reads
from dtypespec.runtimes.arrays import Array

_WEIGHTS = "weights.bin"
_INLINE = 1 << 10  # bytes of a tensor that stays in the model, since it may be a shape
_ALIGNMENT = 1 << 12


def declared(name: str, x: Array) -> onnx.ValueInfoProto:
    return onnx.helper.make_tensor_value_info(name, onnx.helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)


def _literal(model: Model, node: NodeProto) -> Array | None:
    model.check(node)
    kinds = {"value_float": np.float32, "value_int": np.int64, "value_string": object}
    for attribute in node.attribute:
        if attribute.name == "value":
            return model.array(attribute.t)
        if kind := kinds.get(attribute.name.removesuffix("s")):
            return np.array(onnx.helper.get_attribute_value(attribute), kind)
    return None


class Submodels:
    """The weights are written once, to a file in `folder` that every process maps."""

    def __init__(self, model: Model, folder: Path) -> None:
        self.folder, graph = folder, model.proto.graph
        onnx.external_data_helper.load_external_data_for_model(model.proto, str(model.path.parent))
        self._tensors = {tensor.name: tensor for tensor in graph.initializer}
        self.constants = {name: model.array(tensor) for name, tensor in self._tensors.items()}
        mapped = {}
        with (folder / _WEIGHTS).open("wb") as file:
            for name, tensor in model.weights.items():
                array = self.constants[name] = model.array(tensor)
                if array.nbytes <= _INLINE or array.dtype.kind == "O":
                    self._tensors[name] = onnx.numpy_helper.from_array(array, name)
                    continue
                start, is_packed = file.seek(-file.tell() % _ALIGNMENT, 1), array.itemsize == 1
                file.write(
                    onnx.numpy_helper.from_array(array).raw_data if is_packed else array.view(np.uint8).data
                )
                own = self._tensors[name] = TensorProto(
                    name=name, data_type=tensor.data_type, dims=tensor.dims
                )
                own.data_location, length = TensorProto.EXTERNAL, file.tell() - start
                for key, value in {"location": _WEIGHTS, "offset": start, "length": length}.items():
                    own.external_data.add(key=key, value=str(value))
                if length == array.nbytes:
                    mapped[name] = start, length, self.constants.pop(name).dtype, array.shape
        whole = np.asarray(np.memmap(folder / _WEIGHTS, mode="r")) if mapped else np.empty(0)
        for name, (start, length, dtype, shape) in mapped.items():
            self.constants[name] = whole[start : start + length].view(dtype).reshape(shape)
        for node in graph.node:
            if kind_of(node) == "Constant" and (value := _literal(model, node)) is not None:
                self.constants[node.output[0]] = value
        self.model = replace(model, weights={})
        self._inputs = {one.name: one.type for one in graph.input if one.type.tensor_type.HasField("shape")}
        self._types = {one.name: one.type for one in (*graph.value_info, *graph.output, *graph.input)}

    def is_tensor(self, name: str) -> bool:
        """Unless it is known to be a sequence or the like."""
        return name not in self._types or self._types[name].WhichOneof("value") in (None, "tensor_type")

    def interface(self, feeds: Mapping[str, Array], outputs: Iterable[str]) -> ModelProto:
        """A model with no nodes."""
        proto = self.model.proto
        found = ModelProto(ir_version=proto.ir_version, opset_import=proto.opset_import)
        found.graph.name = "main"
        found.graph.input.extend(declared(name, x) for name, x in feeds.items())
        for name in outputs:
            output, known = found.graph.output.add(name=name), self._types.get(name, onnx.TypeProto())
            if code := known.tensor_type.elem_type:
                output.type.tensor_type.elem_type = code
        return found

    def cut(
        self,
        nodes: Sequence[NodeProto],
        feeds: Mapping[str, Array],
        outputs: Iterable[str],
        inline: bool = False,
    ) -> ModelProto:
        """Its inputs are those of `feeds` that it reads. With `inline` it holds its own weights."""
        used = dict.fromkeys(name for node in nodes for name in reads(node) if name)
        found = self.interface({name: x for name, x in feeds.items() if name in used}, outputs)
        made, graph = {name for node in nodes for name in node.output}, found.graph
        for one in graph.input:  # a runtime may fuse in another way when it knows every size
            if one.name in self._inputs:
                one.type.CopyFrom(self._inputs[one.name])
        for name in (name for name in used if name not in feeds and name not in made):
            if name in self._tensors and not inline:
                graph.initializer.append(self._tensors[name])
            elif name in self.constants:
                graph.initializer.append(onnx.numpy_helper.from_array(self.constants[name], name))
        sparse = self.model.proto.graph.sparse_initializer
        graph.sparse_initializer.extend(one for one in sparse if one.values.name in used)
        graph.node.extend(nodes)
        counts = Counter(node.name for node in nodes)
        for node in graph.node:  # runtimes want each name once
            node.name += f" #{node.doc_string}" * (counts[node.name] > 1)
            node.ClearField("doc_string")
        return found

    def variables(self, values: Mapping[str, Array | None]) -> dict[str, Array]:
        """Those that are not the model's own constants."""
        return {name: x for name, x in values.items() if x is not None and x is not self.constants.get(name)}
