"""Reads the arrays that a model is to run on, and holds them against what it declares."""

import zipfile
import zlib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from dtypespec.commands.models.loading import Model
from dtypespec.errors import UsageError, unknown
from dtypespec.runtimes.arrays import Array


def read_inputs(model: Model, given: Path | str | Mapping[str, Any]) -> dict[str, Array]:
    if not isinstance(given, str | PathLike | Mapping):
        raise UsageError(f"the inputs must be an .npz file or arrays by name, not {type(given).__name__}")
    source = "the inputs" if isinstance(given, Mapping) else str(given)
    arrays = (
        {name: np.asarray(one) for name, one in given.items()}
        if isinstance(given, Mapping)
        else _read_npz(Path(given))
    )
    declared = {
        one.name: one.type.tensor_type
        for one in model.proto.graph.input
        if one.name in model.overridable or one.name not in model.weights
    }
    for name in arrays.keys() - declared.keys():
        raise UsageError(f"{source}: {unknown('model input', name, declared)}")
    if missing := [name for name in declared if name not in arrays and name not in model.overridable]:
        raise UsageError(f"{source}: there is no array for the model's input {', '.join(missing)}")
    for name, array in arrays.items():
        if not declared[name].elem_type:
            raise UsageError(f"the model's input {name} is not a tensor, so no array can stand for it")
        wanted = onnx.helper.tensor_dtype_to_np_dtype(declared[name].elem_type)
        # NumPy saves the dtypes that it does not know as raw bytes.
        if array.dtype.kind == "V" and array.itemsize == wanted.itemsize and not array.dtype.isbuiltin:
            array = array.view(wanted)
        if array.dtype.newbyteorder("=") != wanted and wanted.kind != "O":
            raise UsageError(f"{source}: {name} is {array.dtype}, but the model takes {wanted}")
        dims = [dim.dim_value if dim.HasField("dim_value") else None for dim in declared[name].shape.dim]
        fits = len(dims) == array.ndim and all(
            d in (None, -1, n) for d, n in zip(dims, array.shape, strict=True)
        )
        if declared[name].HasField("shape") and not fits:
            shape = ", ".join("?" if size is None else str(size) for size in dims)
            raise UsageError(f"{source}: {name} has shape {list(array.shape)}, but the model takes [{shape}]")
        arrays[name] = array.astype(wanted, copy=False)
    return arrays


def _read_npz(path: Path) -> dict[str, Array]:
    if not path.is_file():
        raise UsageError(f"there is no file {path}")
    if not zipfile.is_zipfile(path):
        raise UsageError(f"{path} is not an .npz file; write one with numpy.savez(file, input_name=array)")
    try:
        with np.load(path) as archive:
            return {name: np.asarray(archive[name]) for name in archive}
    except (ValueError, zipfile.BadZipFile, EOFError, MemoryError, OverflowError, zlib.error) as error:
        raise UsageError(f"cannot read {path}: {error}") from None
