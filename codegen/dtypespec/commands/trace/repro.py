"""Writes the node of a finding as a model of its own, with the inputs that it got."""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from dtypespec.commands.trace.calls import reads
from dtypespec.commands.trace.seen import Event
from dtypespec.commands.trace.submodels import Submodels, declared
from dtypespec.runtimes.arrays import Array
from dtypespec.saving import replace_file


def write_repro(parent: Path, number: int, event: Event, cuts: Submodels) -> Path:
    """A fusion needs all its nodes."""
    seen, side = event.seen, event.seen.side
    label = re.sub(r"[^A-Za-z0-9]+", "_", seen.node.name).strip("_")[-60:]
    folder = parent / f"{number:03}-{event.kind}-{label}".rstrip("-")
    nodes = list(event.fused or [seen.node])
    made, used = (
        [name for node in nodes for name in node.output if name],
        [x for y in nodes for x in reads(y)],
    )
    feeds = cuts.variables({name: side.tensor(name) for name in used if name not in made})
    results = {name: y for name in made if (y := side.tensor(name)) is not None}
    outputs = [name for name in results if name == seen.tensor or name not in used]
    model = cuts.cut(nodes, feeds, [], inline=True)
    model.graph.output.extend(declared(name, results[name]) for name in outputs)
    folder.mkdir(parents=True, exist_ok=True)
    replace_file(folder / "model.onnx", model.SerializeToString(), sync=False)
    replace_file(folder / "inputs.npz", _archive(feeds), sync=False)
    return folder


def _archive(arrays: Mapping[str, Array]) -> bytes:
    """`numpy.savez` takes the names as keywords, and so not every name."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, x in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                own = (
                    x.astype(str)
                    if x.dtype.kind in "OU"
                    else x
                    if x.dtype.isbuiltin == 1
                    else x.view(f"V{x.itemsize}")
                )
                np.save(file, own)
    return stream.getvalue()
