"""Runs a model's file. This is called in the runtime's own process."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from onnx import ModelProto

from dtypespec.errors import UsageError
from dtypespec.runtimes.arrays import Array


def run_file(
    path: str, interface: ModelProto, feeds: Mapping[str, Array], wanted: Collection[str] | None, adapter: Any
) -> dict[str, Array]:
    """`interface` declares the model's inputs and outputs. A result that is no array is left out."""
    if not hasattr(adapter, "load_file"):
        raise UsageError("takes no ONNX model")
    verb = "load"
    try:
        function, verb = adapter.load_file(path, interface), "run"
        found = function(*(np.array(feeds[one.name], order="C") for one in interface.graph.input))
    except Exception as error:
        raise UsageError(f"cannot {verb} the model: {str(error).strip() or type(error).__name__}") from None
    return {
        one.name: np.asarray(y)
        for one, y in zip(interface.graph.output, found, strict=True)
        if isinstance(y, np.ndarray | np.generic) and (wanted is None or one.name in wanted)
    }
