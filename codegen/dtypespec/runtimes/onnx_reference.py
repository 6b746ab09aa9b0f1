"""The reference evaluator in the onnx package."""

import warnings
from typing import Any

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

from dtypespec.runtimes.onnx_model import OnnxAdapter


def load(model: Any) -> Any:
    evaluator: Any = ReferenceEvaluator(model)
    names = [each.name for each in model.graph.input]
    return lambda *inputs: [np.asarray(y) for y in evaluator.run(None, dict(zip(names, inputs, strict=True)))]


class OnnxReference(OnnxAdapter):
    name = "onnx-reference"
    forms = frozenset({"array", "scalar"})
    compiles = False
    any_length = True
    imports = ("from onnx.reference import ReferenceEvaluator",)
    load = staticmethod(load)

    def __init__(self) -> None:
        super().__init__()
        np.seterr(all="ignore")
        warnings.simplefilter("ignore")

    def load_file(self, path: str, interface: Any) -> Any:
        evaluator: Any = ReferenceEvaluator(onnx.load(path))
        names = [each.name for each in interface.graph.input]
        return lambda *inputs: evaluator.run(None, dict(zip(names, inputs, strict=True)))

    def version(self) -> str:
        return onnx.__version__
