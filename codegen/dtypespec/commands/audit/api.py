"""The library's `audit`: the nodes of an ONNX model on which two profiles may part."""

from collections.abc import Mapping, Sequence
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
from dtypespec.commands.models.profiles import at_opset, require_onnx
from dtypespec.request import Folder
from dtypespec.spec import find_spec, load_spec
from dtypespec.spec.bindings import read_bindings
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.references import profile_path

if TYPE_CHECKING:
    from dtypespec.commands.audit.running import Hits
    from dtypespec.commands.audit.walk import Site, Walk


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
    require_onnx("audit")
    walk = walked(Path(model), str(a), str(b), spec)
    tallies = None
    if inputs is not None:
        from dtypespec.commands.audit.running import count
        from dtypespec.commands.models.inputs import read_inputs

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
        len({site.node.doc_string for site in walk.sites}),
        len({x.node.doc_string for x in walk.sites if x.cells or x.bugs or x.unrounded or x.is_unbounded}),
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
    from dtypespec.commands.models.parts import ops_within

    model = load_model(path)
    root = find_spec(folder)
    bindings = read_bindings(root, "onnx", SpecFiles(root, []).named("ops"))
    kinds = set(op_types(model.proto.graph))
    ops = our_ops(bindings, kinds)
    spec = load_spec(folder, ops=list({*ops, *ops_within(kinds)}), profiles=[a, b])
    sides = at_opset(spec, a, model.opset), at_opset(spec, b, model.opset)
    # Where several ops are bound to one node, those that both profiles have come first.
    ops.sort(key=lambda op: not all(side.resolved(op).listed for side in sides))
    walk = Walk(model, sides, {op: bindings[op] for op in ops})
    walk.run()
    return walk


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
            key = site.node.op_type, names[side], held_in, clause.at.file_and_line
            nodes.setdefault(key, []).append(site.node.name)
    return tuple(Unrounded(*key, tuple(own)) for key, own in nodes.items())


def _finding(
    group: list[tuple["Site", CellPair]], tallies: "Mapping[tuple[str, CellPair], Hits] | None"
) -> Hazard:
    cell = min((cell for _, cell in group), key=ease)
    nodes = tuple({site.node.doc_string: site.node.name for site, _ in group}.values())
    reach = None
    if tallies is not None:
        own = list(
            {(x.node.doc_string, one): (x, tallies[x.node.doc_string, one]) for x, one in group}.values()
        )
        firsts = [tally.first for _, tally in own if tally.first]
        first = min(firsts, key=lambda one: one.order, default=None)
        reach = RunHits(
            sum(tally.reached for _, tally in own),
            sum(tally.unexamined for _, tally in own),
            tuple({site.node.doc_string: site.node.name for site, tally in own if tally.reached}.values()),
            first and First(*first[1:]),
        )
    return Hazard(group[0][0].node.op_type, severity(cell), cell, nodes, reach)
