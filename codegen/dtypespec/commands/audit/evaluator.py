"""Runs a model on ONNX's reference evaluator, and shows the inputs of chosen nodes."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpRun

from dtypespec.commands.models.loading import Model, subgraphs
from dtypespec.commands.models.reference import older_ops
from dtypespec.errors import UsageError
from dtypespec.runtimes.arrays import Array

_DOMAIN = "dtypespec"


def run(model: Model, feeds: Mapping[str, Array], watch: Callable[[str, Sequence[Any]], None]) -> None:
    """Calls `watch` with each node's number and inputs before it runs, inside subgraphs too."""
    proto = onnx.ModelProto()
    proto.CopyFrom(model.proto)
    onnx.external_data_helper.load_external_data_for_model(proto, str(model.path.parent))
    proto.opset_import.append(onnx.helper.make_opsetid(_DOMAIN, 1))
    _add_watchers(proto.graph)
    weights = {name: model.array(tensor) for name, tensor in model.weights.items()}
    ours: list[Exception] = []  # the evaluator would reword them
    running = ["loading"]

    class Watch(OpRun):
        op_domain = _DOMAIN

        def run(self, *inputs: Any, **_: Any) -> tuple[()]:
            running[0] = f"at node {self.onnx_node.name!r}"
            try:
                watch(self.onnx_node.doc_string, inputs)
            except Exception as error:
                ours.append(error)
            return ()

        _run = run

    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        try:
            evaluator = ReferenceEvaluator(proto, new_ops=[Watch, *older_ops(model.opset)])
            evaluator.run(None, {**weights, **feeds})
        except Exception as error:
            said = str(error).strip().splitlines() or [type(error).__name__]
            raise UsageError(
                f"ONNX's reference evaluator cannot run {model.path} ({running[0]}): {said[0][:300]}"
            ) from None
    if ours:
        raise ours[0]


def _add_watchers(graph: onnx.GraphProto) -> None:
    """Puts before each node one of our own, with the same inputs and no output."""
    nodes = list(graph.node)
    del graph.node[:]
    for node in nodes:
        for _, inner in subgraphs(node):
            _add_watchers(inner)
        watcher = onnx.helper.make_node("Watch", node.input, [], node.name, node.doc_string, _DOMAIN)
        graph.node.extend([watcher, node])
