"""Runs every emitter that a spec asks for."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from typing import NamedTuple

from dtypespec.cases import AnyBatch
from dtypespec.emit import cpp, docs, kernels, vectors
from dtypespec.emit.output import File, Generation
from dtypespec.ir.semantics import Semantics
from dtypespec.spec.document import read_document
from dtypespec.spec.files import PROJECT, SpecFiles
from dtypespec.spec.model import DEFAULT, Spec


class VectorFormat(NamedTuple):
    files: Callable[[Semantics, Mapping[str, Sequence[AnyBatch]]], Iterator[File]]
    path: Callable[[Semantics, str], str]  # of the file that holds or lists all the cases of an op


EMITTERS: Mapping[str, Callable[[Generation], Iterator[File]]] = {
    "python": kernels.files,
    "cpp": cpp.files,
    "vectors": vectors.files,
    "docs": docs.files,
}
VECTOR_FORMATS = {
    "json": VectorFormat(vectors.vector_files, vectors.vector_path),
    "cpp": VectorFormat(cpp.vector_files, cpp.vector_path),
}


def generated_files(job: Generation, needed: Collection[str] | None = None) -> Iterator[File]:
    """`needed` holds the job's ops and those that they call, without whose kernels theirs cannot run."""
    for output, files in EMITTERS.items():
        if output in job.spec.project.outputs:
            yield from files(replace(job, only_ops=needed) if needed and output == "python" else job)


def shared_digest(spec: Spec) -> str:
    """Of all that may change the files of any op: our release, the dtypes, and a profile's own settings."""
    files = SpecFiles(spec.root, [])
    stems = (PROJECT, "dtypes", "sources", "common", "accumulators")
    paths = [path for layer in files.layers for stem in stems if (path := files.listing(layer).get(stem))]
    paths += [profile.at.file.path for name, profile in sorted(spec.profiles.items()) if name != DEFAULT]
    documents = [{key: node for key, node in read_document(path).items() if key != "ops"} for path in paths]
    return hashlib.sha256(json.dumps([version("dtypespec"), documents]).encode()).hexdigest()[:16]
