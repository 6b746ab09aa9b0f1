"""Runs every emitter that a spec asks for."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ..cases import Batch
from ..rules import Semantics
from . import cpp, docs, kernels, vectors
from .output import File, Job

EMITTERS: Mapping[str, Callable[[Job], Iterator[File]]] = {
    "python": kernels.files,
    "cpp": cpp.files,
    "vectors": vectors.files,
    "docs": docs.files,
}


def generated_files(job: Job) -> Iterator[File]:
    for output, files in EMITTERS.items():
        if output in job.spec.project.outputs:
            yield from files(job)


def vector_files(semantics: Semantics, cases: Mapping[str, Sequence[Batch]], format: str) -> Iterator[File]:
    """The files of `dtypespec vectors`."""
    if format == "cpp":
        yield from cpp.vector_files(semantics, cases)
        return
    for op, batches in cases.items():
        yield File(f"{semantics.name}/{op}.json", vectors.vector_text(semantics, op, batches), op)
