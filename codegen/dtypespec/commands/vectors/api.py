"""The library's `vectors`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from dtypespec.analysis.proof import prove
from dtypespec.cases import AnyBatch, Depth, Selection, batches
from dtypespec.cases.blocks.calls import block_calls
from dtypespec.commands.vectors.export import Export, Plain, Written
from dtypespec.emit.generate import VECTOR_FORMATS
from dtypespec.emit.writer import Manifest, compare, locked
from dtypespec.errors import UsageError, unknown
from dtypespec.ir.semantics import Semantics
from dtypespec.pipeline import outside_package
from dtypespec.request import Folder, Names, load_for, op_names, selection
from dtypespec.spec import SpecError
from dtypespec.spec.blocks import FUNCTIONS, block_attributes
from dtypespec.spec.model import DEFAULT, AttrValue
from dtypespec.spec.references import split_version

ONNX = "onnx"
FORMATS = (*VECTOR_FORMATS, ONNX)


def vectors(
    out: Path | str,
    *,
    profile: str | Path | None = None,
    ops: Names = None,
    depth: Depth = "full",
    format: Literal["json", "cpp", "onnx"] = "json",
    from_: Names = None,
    to: str | None = None,
    attrs: Mapping[str, AttrValue] | None = None,
    spec: Folder = None,
) -> Written:
    """Add vectors to those that earlier calls left. Returns how many cases each op's files now have.

    The profile is `onnx` for ONNX's format, and `default` for the others.
    """
    if format not in FORMATS:
        raise UsageError(unknown("format", format, FORMATS))
    profile, folder = str(profile or (ONNX if format == ONNX else DEFAULT)), outside_package(out)
    ops = op_names(spec, ops, from_, to)
    loaded = load_for(spec, ops, profile, promotes=bool(to))
    wanted = ops or list(loaded.ops)
    if (functions := [op for op in wanted if op in FUNCTIONS]) and format != "json":
        raise UsageError(f"the vectors of {functions[0]} come only as json")
    if problems := prove(loaded, list(loaded.ops) if functions else wanted):
        raise SpecError(problems)
    semantics, chosen = Semantics(loaded, profile), selection(loaded, wanted, from_, to, attrs)
    chosen.require_unit(semantics, [op for op in wanted if op not in functions])
    export = _export(format, semantics, profile)
    wanted = export.holds(wanted, are_named=bool(ops))
    made = {op: found for op in wanted if (found := _batches(semantics, op, depth, chosen))}
    if not made:
        raise UsageError(f"{semantics.name} has no case for these ops, dtypes and attributes")
    with locked(folder):
        before, requests = Manifest.read(folder), {}
        for op in made:
            path = export.path(op)
            known = block_attributes(loaded) if op in functions else loaded.op(op).attributes
            request = {
                "depth": depth,
                "from": [dtype.name for dtype in chosen.inputs],
                "to": chosen.out and chosen.out.name,
                "attrs": {name: value for name, value in chosen.attrs.items() if name in known},
            }
            earlier = before.vectors.get(path, []) if (folder / path).exists() else []
            made[op], requests[path] = _with_earlier(semantics, op, made[op], request, earlier)
        files, outdated = export.files(made), export.outdated(before, made)
        update = compare(folder, before, files, lambda _: False, outdated)
        kept = {path: own for path, own in before.vectors.items() if path not in outdated}
        update.after = replace(
            update.after, vectors={**{export.record(file): [] for file in files}, **kept, **requests}
        )
        update.apply()
    return export.written


def _export(format: str, semantics: Semantics, profile: str) -> Export:
    if format != ONNX:
        return Plain(VECTOR_FORMATS[format], semantics)
    try:
        from dtypespec.commands.vectors.onnx_tests import NodeTests
    except ImportError as error:
        raise UsageError(f"--format onnx needs the package onnx: pip install onnx ({error})") from None
    return NodeTests(semantics, keeps_opset=split_version(profile)[1] is not None)


def _batches(semantics: Semantics, op: str, depth: Depth, chosen: Selection) -> list[Any]:
    """A call of a block function stands in for a batch."""
    return list((block_calls if op in FUNCTIONS else batches)(semantics, op, depth, chosen))


def _with_earlier(
    semantics: Semantics, op: str, new: list[AnyBatch], request: dict[str, Any], earlier: list[dict[str, Any]]
) -> tuple[list[AnyBatch], list[dict[str, Any]]]:
    """The batches and requests of a file. Earlier ones are made again, so that none outlives an edit."""
    found, kept = {batch.id: batch for batch in new}, [request]
    for old in reversed(earlier):  # for a call that several select, the latest decides the depth
        if {**old, "depth": request["depth"]} == request:
            continue
        try:
            chosen = selection(semantics.spec, [op], old["from"], old["to"], old["attrs"])
        except UsageError:  # the spec no longer has that dtype or attribute
            continue
        more = {b.id: b for b in _batches(semantics, op, old["depth"], chosen) if b.id not in found}
        found, kept = more | found, [old] * bool(more) + kept
    if op in FUNCTIONS:
        return list(found.values()), kept
    order = {signature: at for at, signature in enumerate(semantics.signatures(op))}
    ranked = sorted(found.values(), key=lambda b: order.get((b.rule.inputs, b.rule.out), len(order)))
    return ranked if len(kept) > 1 else new, kept
