"""The library's `audit`: the nodes of an ONNX model on which two profiles may part."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec as find_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dtypespec.commands.audit.report import (
    Audit,
    First,
    Hazard,
    KnownBug,
    NotCompared,
    RunHits,
    Unrounded,
    severity,
)
from dtypespec.commands.diff.cells import CellPair
from dtypespec.commands.diff.differences import ease, reason
from dtypespec.errors import UsageError
from dtypespec.ir.semantics import Semantics
from dtypespec.request import Folder
from dtypespec.spec import Spec, find_spec, load_spec
from dtypespec.spec.bindings import read_bindings
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.references import profile_path, split_version

if TYPE_CHECKING:
    from dtypespec.commands.audit.running import Hits
    from dtypespec.commands.audit.walk import Site, Walk


_ONNX = ("onnx", "onnxruntime")  # the profiles whose versions are opsets


def audit(
    model: str | Path,
    a: str | Path,
    b: str | Path,
    *,
    inputs: str | Path | Mapping[str, Any] | None = None,
    spec: Folder = None,
) -> Audit:
    """The nodes that may sit on cells where profiles `a` and `b` differ or are open, worst first.

    `inputs`, an .npz file or arrays by name, runs the model and counts how often each cell is reached.
    """
    if find_module("onnx") is None:
        raise UsageError("audit needs the onnx package: pip install 'dtypespec[audit]'")
    walk = walked(Path(model), str(a), str(b), spec)
    tallies = None
    if inputs is not None:
        from dtypespec.commands.audit.running import count, read_inputs

        tallies = count(walk.model, walk.sites, read_inputs(walk.model, inputs))
    groups: dict[object, list[tuple[Site, CellPair]]] = {}
    for site in walk.sites:
        for cell in site.cells:
            groups.setdefault((site.node.op_type, severity(cell), reason(cell)), []).append((site, cell))
    findings = [_finding(group, tallies) for group in groups.values()]
    skipped: dict[tuple[str, str], list[str]] = {}
    for node, why in walk.skipped:
        op_type = f"{node.domain}.{node.op_type}" if node.domain else node.op_type
        skipped.setdefault((op_type, why), []).append(node.name)
    names = [
        str(given) if profile_path(str(given)) else side.name
        for given, side in zip((a, b), walk.sides, strict=True)
    ]
    return Audit(
        str(model),
        names[0],
        names[1],
        walk.model.opset,
        walk.model.nodes,
        len(walk.sites),
        sum(bool(site.cells or site.bugs or site.unrounded or site.is_unbounded) for site in walk.sites),
        tuple(sorted(findings, key=Hazard.rank)),
        _known_bugs(walk.sites, names),
        _unrounded(walk.sites, names),
        tuple(site.node.name for site in walk.sites if site.is_unbounded),
        tuple(
            NotCompared(*key, tuple(nodes))
            for key, nodes in sorted(skipped.items(), key=lambda p: -len(p[1]))
        ),
        ran=tallies is not None,
    )


def walked(path: Path, a: str, b: str, folder: Folder = None) -> "Walk":
    from dtypespec.commands.audit.walk import Walk
    from dtypespec.commands.models.loading import load_model, op_types
    from dtypespec.commands.models.nodes import our_ops

    model = load_model(path)
    root = find_spec(folder)
    bindings = read_bindings(root, "onnx", SpecFiles(root, []).named("ops"))
    ops = our_ops(bindings, set(op_types(model.proto.graph)))
    spec = load_spec(folder, ops=ops, profiles=[a, b])
    sides = _at_opset(spec, a, model.opset), _at_opset(spec, b, model.opset)
    # Where several ops are bound to one node, those that both profiles have come first.
    ops.sort(key=lambda op: not all(side.resolved(op).listed for side in sides))
    walk = Walk(model, sides, {op: bindings[op] for op in ops})
    walk.run()
    return walk


def _at_opset(spec: Spec, reference: str, opset: int) -> Semantics:
    """A profile that counts its versions in opsets takes the model's, unless one is pinned."""
    newest = Semantics(spec, reference)
    versions = newest.profile.versions or ()
    is_onnx = any(profile.name.partition(":")[0] in _ONNX for profile in newest.profile.lineage)
    if not is_onnx or len(versions) < 2 or split_version(reference)[1]:
        return newest
    nearest = min(versions, key=lambda version: abs(version - opset))
    if nearest != opset and newest.profile.kind != "runtime":
        raise UsageError(
            f"the model has opset {opset}, but {reference} covers {versions[0]} to {versions[-1]}; "
            f"convert the model, or write {reference}@{nearest} to judge it by the nearest"
        )
    return Semantics(spec, f"{reference}@{nearest}")


def _known_bugs(sites: Sequence["Site"], names: Sequence[str]) -> tuple[KnownBug, ...]:
    """A list has an entry for each row that a bug touches. One reason is one bug."""
    places: dict[tuple[str, str, str], str] = {}
    nodes: dict[tuple[str, str, str], dict[str, str]] = {}
    for site in sites:
        for side, bug in site.bugs:
            key = site.node.op_type, names[side], bug.reason
            places.setdefault(key, bug.at)
            nodes.setdefault(key, {})[site.node.doc_string] = site.node.name
    return tuple(KnownBug(*key, at, tuple(nodes[key].values())) for key, at in places.items())


def _unrounded(sites: Sequence["Site"], names: Sequence[str]) -> tuple[Unrounded, ...]:
    nodes: dict[tuple[str, str, str, str], list[str]] = {}
    for site in sites:
        for side, clause in site.unrounded:
            held_in = clause.held_in.name if clause.held_in else "exact"
            nodes.setdefault((site.node.op_type, names[side], held_in, clause.at.file_and_line), []).append(
                site.node.name
            )
    return tuple(Unrounded(*key, tuple(own)) for key, own in nodes.items())


def _finding(
    group: list[tuple["Site", CellPair]], tallies: "Mapping[tuple[str, CellPair], Hits] | None"
) -> Hazard:
    cell = min((cell for _, cell in group), key=ease)
    nodes = tuple({site.node.doc_string: site.node.name for site, _ in group}.values())
    reach = None
    if tallies is not None:
        own = [(site, tallies[site.node.doc_string, one]) for site, one in group]
        firsts = [tally.first for _, tally in own if tally.first]
        first = min(firsts, key=lambda one: one.order, default=None)
        reach = RunHits(
            sum(tally.reached for _, tally in own),
            sum(tally.unexamined for _, tally in own),
            tuple({site.node.doc_string: site.node.name for site, tally in own if tally.reached}.values()),
            first and First(*first[1:]),
        )
    return Hazard(group[0][0].node.op_type, severity(cell), cell, nodes, reach)
