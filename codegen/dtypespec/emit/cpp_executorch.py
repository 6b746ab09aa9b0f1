"""GoogleTest files that call ExecuTorch's own kernels, for the ops that a profile binds to one."""

import re
from collections.abc import Iterator

from dtypespec.cases import Batch, cases_for
from dtypespec.cases.inputs import row_witnesses, special_inputs
from dtypespec.emit.cpp_headers import fill, header, scope
from dtypespec.emit.cpp_syntax import quoted
from dtypespec.emit.output import File, Generation
from dtypespec.errors import UsageError
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.spec.model import Op, ProfileOp

_KERNEL, _PARAMETERS = "executorch_kernel", "executorch_parameters"
# A binding holds names only, so that no spec can put a statement into a test.
_NAME = r"[A-Za-z_]\w*"
_QUALIFIED = rf"{_NAME}(::{_NAME})*"
_TYPE = rf"{_QUALIFIED}(<{_QUALIFIED}>)?"
_SCALAR_TYPES = {
    "bool": "Bool",
    "int8": "Char",
    "int16": "Short",
    "int32": "Int",
    "int64": "Long",
    "uint8": "Byte",
    "uint16": "UInt16",
    "uint32": "UInt32",
    "uint64": "UInt64",
    "float16": "Half",
    "bfloat16": "BFloat16",
    "float32": "Float",
    "float64": "Double",
}


def executorch_files(job: Generation) -> Iterator[File]:
    """A CMake project for each profile that has bindings, beside the include folder."""
    spec = job.spec
    for name in job.profiles:
        bound = {op: entry for op, entry in spec.profiles[name].ops.items() if _KERNEL in entry.binding}
        if not bound:
            continue
        scalar_types = [(quoted(dtype), scalar_type) for dtype, scalar_type in _SCALAR_TYPES.items()]
        yield File(f"{name}/CMakeLists.txt", fill(spec, "executorch/CMakeLists.txt", ops=bound))
        yield File(f"{name}/harness.hpp", fill(spec, "executorch/harness.hpp", scalar_types=scalar_types))
        for op in job.ops:
            if op in bound:
                yield from _op_files(Semantics(spec, name), spec.ops[op], bound[op])


def _op_files(semantics: Semantics, op: Op, entry: ProfileOp) -> Iterator[File]:
    spec, profile = semantics.spec, semantics.profile.name
    kernel = entry.binding[_KERNEL]
    parameters = [text.strip() for text in entry.binding.get(_PARAMETERS, "").split(",") if text.strip()]
    for text, pattern, what in [(kernel, _NAME, "function"), *((each, _TYPE, "type") for each in parameters)]:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise UsageError(f"{entry.at}: {text[:80]!r}, in the binding of {op.name}, names no C++ {what}")
    batches = [] if op.is_reduction or op.lists else _batches(semantics, op.name)
    if not batches:
        raise UsageError(f"{entry.at}: a binding needs an elementwise op that takes some dtypes")
    yield File(
        f"{profile}/{op.name}_cases.hpp", header(profile, batches, f"{spec.project.namespace}/"), op.name
    )
    text = fill(
        spec,
        "executorch/test.cpp",
        op=op.name,
        scope=scope(profile, op.name),
        kernel=kernel,
        inputs=range(len(op.inputs)),
        parameters=parameters,
        accepts=any(not batch.rule.rejected for batch in batches),
        rejects=any(batch.rule.rejected for batch in batches),
    )
    yield File(f"{profile}/{op.name}_test.cpp", text, op.name)


def _batches(semantics: Semantics, op: str) -> list[Batch]:
    """Every row and special value of every tuple of dtypes, with the attributes left alone."""
    signatures = [*semantics.signatures(op), *semantics.rejected_signatures(op)]
    rules = (lower(semantics, op, inputs, out) for inputs, out in signatures)
    return [cases_for(rule, [*row_witnesses(rule), *special_inputs(rule)]) for rule in rules]
