"""ONNX Runtime with a fault put in, for a trace to find."""

import os
import signal
import time

import numpy as np
import onnx

from dtypespec.runtimes.onnxruntime_ import OnnxRuntime


class Spoiling(OnnxRuntime):
    """The largest element of each output whose name starts with `y` is off by a factor, or an integer by 2.

    With `beside`, that happens only in a model that has a node of that type.
    """

    def __init__(self, beside="", factor="1.01"):
        super().__init__()
        self._beside, self._factor = beside, float(factor)

    def load_file(self, path, interface):
        function = super().load_file(path, interface)
        kinds = {"", *(node.op_type for node in onnx.load(path, load_external_data=False).graph.node)}

        def run(*inputs):
            results = list(map(np.array, function(*inputs)))
            for output, y in zip(interface.graph.output, results, strict=True):
                if output.name.startswith("y") and self._beside in kinds:
                    at = np.abs(y).argmax()
                    y.flat[at] = y.flat[at] * self._factor if y.dtype.kind == "f" else y.flat[at] ^ 2
            return results

        return run


class Shortening(OnnxRuntime):
    """Each output loses its last element."""

    def load_file(self, path, interface):
        function = super().load_file(path, interface)
        return lambda *inputs: [y[:-1] for y in function(*inputs)]


class Failing(OnnxRuntime):
    """It dies, or hangs, on a model with a Sin."""

    def __init__(self, how):
        super().__init__()
        self._how = how

    def load_file(self, path, interface):
        if any(node.op_type == "Sin" for node in onnx.load(path, load_external_data=False).graph.node):
            time.sleep(60) if self._how == "hang" else os.kill(os.getpid(), signal.SIGSEGV)
        return super().load_file(path, interface)
