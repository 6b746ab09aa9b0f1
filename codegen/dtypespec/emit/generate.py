"""Runs every emitter that a spec asks for."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from dtypespec.cases import Batch
from dtypespec.emit import cpp, docs, kernels, vectors
from dtypespec.emit.output import File, Job
from dtypespec.ir.semantics import Semantics

EMITTERS: Mapping[str, Callable[[Job], Iterator[File]]] = {
    "python": kernels.files,
    "cpp": cpp.files,
    "vectors": vectors.files,
    "docs": docs.files,
}
# For each format of `dtypespec vectors`.
VECTOR_EMITTERS: Mapping[str, Callable[[Semantics, Mapping[str, Sequence[Batch]]], Iterator[File]]] = {
    "json": vectors.vector_files,
    "cpp": cpp.vector_files,
}


def generated_files(job: Job) -> Iterator[File]:
    for output, files in EMITTERS.items():
        if output in job.spec.project.outputs:
            yield from files(job)
