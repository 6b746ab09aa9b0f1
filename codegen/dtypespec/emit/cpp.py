"""The C++ output: headers, a CMake target, and tests for the kernels that a profile binds."""

from collections.abc import Iterable, Iterator, Mapping

from dtypespec.cases import AnyBatch
from dtypespec.emit.cpp_executorch import executorch_files
from dtypespec.emit.cpp_headers import library_files, op_files, op_stem
from dtypespec.emit.output import File, Generation
from dtypespec.ir.semantics import Semantics


def files(job: Generation) -> Iterator[File]:
    spec = job.spec
    made = [*library_files(spec), *executorch_files(job)]
    for profile in spec.project.vector_profiles:
        for op in job.ops:
            split = spec.ops[op].chooses_out and not spec.ops[op].lists
            made += op_files(spec, profile, op, job.core(profile, op), split=split)
    return (file._replace(path=f"cpp/{file.path}") for file in made)


def vector_files(semantics: Semantics, cases: Mapping[str, Iterable[AnyBatch]]) -> Iterator[File]:
    """What `dtypespec vectors` writes for these ops. It can stand in for the committed folder."""
    yield from library_files(semantics.spec)
    for op, batches in cases.items():
        yield from op_files(semantics.spec, _profile(semantics), op, batches, split=True)


def vector_path(semantics: Semantics, op: str) -> str:
    return f"{op_stem(semantics.spec, _profile(semantics), op)}.hpp"


def _profile(semantics: Semantics) -> str:
    versions = semantics.profile.versions
    is_newest = not versions or semantics.version == versions[-1]
    return semantics.profile.name if is_newest else semantics.name
