"""Known deviations: findings that a project has accepted, kept in a file that must stay true."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product, takewhile
from pathlib import Path
from typing import Any

import yaml

from dtypespec.commands.check.findings import Finding, Report, Signature, Stale, dtype_products
from dtypespec.commands.check.forms import FORMS
from dtypespec.errors import UsageError, unknown
from dtypespec.saving import replace_file
from dtypespec.spec.document import Map, Text, listed, read_document
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.model import AttrValue, Spec, show_attr
from dtypespec.spec.problems import Problem, SourceFile, SpecError
from dtypespec.spec.schema import FORMAT, schema_problems

Pair = tuple[str, str]  # input dtypes as `--from` takes them, and the result's
Settings = frozenset[tuple[str, str]]


@dataclass(frozen=True)
class Deviation:
    op: str
    row: str
    pairs: tuple[Pair, ...]
    reason: str
    kind: str = "mismatch"
    attrs: Settings = frozenset()
    forms: tuple[str, ...] = ()  # none means any
    flaky: bool = False
    at: str = ""

    def covers(self, signature: Signature) -> bool:
        return (
            signature.op == self.op and _pair(signature) in self.pairs and self.attrs <= _settings(signature)
        )

    def excuses(self, finding: Finding) -> bool:
        if (finding.cause.row, finding.kind) != (self.row, self.kind) or not self.covers(finding.signature):
            return False
        return not self.forms or set(finding.forms) <= set(self.forms)


@dataclass(frozen=True)
class Deviations:
    entries: tuple[Deviation, ...] = ()
    profile: str | None = None

    @staticmethod
    def read(path: Path, spec: Spec) -> "Deviations":
        """Raises SpecError."""
        document = read_document(path, str(path))
        if problems := schema_problems(document, "deviations"):
            raise SpecError(problems)
        ops = SpecFiles(spec.root, []).named("ops")  # the spec may be loaded only in part
        entries = tuple(_entry(node, spec, ops) for node in document["deviations"])
        return Deviations(entries, str(document["profile"]) if "profile" in document else None)

    def reason_for(self, finding: Finding) -> str | None:
        return next((each.reason for each in self.entries if each.excuses(finding)), None)

    def stale(self, report: Report, narrowed: Collection[str] = ()) -> list[Stale]:
        """The entries that the run covered, and did not reproduce. It fixed the `narrowed` attributes."""
        found = self._gone(report, narrowed)
        return [
            Stale(entry.at, entry.op, entry.row, tuple(f"{inputs} -> {out}" for inputs, out in gone))
            for entry, gone in zip(self.entries, found, strict=True)
            if gone
        ]

    def _gone(self, report: Report, narrowed: Collection[str]) -> Iterator[list[Pair]]:
        ran: dict[tuple[str, Pair], set[Signature]] = {}
        for signature, _ in report.rows:
            ran.setdefault((signature.op, _pair(signature)), set()).add(signature)
        unfinished = {
            (each.op, row, _pair(each)) for (each, row), tally in report.rows.items() if tally.unjudged
        }
        failing: dict[tuple[str, str], list[Finding]] = {}
        for finding in report.known + report.findings:
            failing.setdefault((finding.signature.op, finding.cause.row), []).append(finding)
        beyond_body = {op for (op, _), found in failing.items() for each in found if "body" not in each.forms}
        for entry in self.entries:
            unseen = entry.forms and (report.sample or not set(entry.forms) <= set(report.forms))
            # A step that fails in any form takes cases out of its chains, so other forms may see more.
            hidden = "+" in entry.op and not beyond_body.isdisjoint(entry.op.split("+"))
            if entry.flaky or unseen or hidden or report.shallow:
                yield []
                continue
            fixed = {name for name, _ in entry.attrs}
            alive = {
                _pair(each.signature)
                for each in failing.get((entry.op, entry.row), ())
                if each.kind == entry.kind and entry.covers(each.signature)
            }
            yield [
                pair
                for pair in entry.pairs
                if pair not in alive
                and (entry.op, entry.row, pair) not in unfinished
                and any(
                    entry.covers(each) and not (dict(each.attrs).keys() & narrowed) - fixed
                    for each in ran.get((entry.op, pair), ())
                )
            ]

    def updated(self, report: Report, narrowed: Collection[str] = ()) -> "Deviations":
        """These entries less what is stale, and new ones for the findings that they do not excuse."""
        kept = [
            replace(entry, pairs=tuple(pair for pair in entry.pairs if pair not in gone))
            for entry, gone in zip(self.entries, self._gone(report, narrowed), strict=True)
        ]
        fresh = [each for each in report.known + report.findings if self.reason_for(each) is None]
        entries = [each for each in kept if each.pairs] + _new_entries(fresh, report, narrowed)
        return Deviations(tuple(sorted(entries, key=lambda each: each.op)), report.profile)

    def write(self, path: Path) -> None:
        entries = [node for entry in self.entries for node in _nodes(entry)]
        head = f"format: {FORMAT}\n" + (yaml.safe_dump({"profile": self.profile}) if self.profile else "")
        # Keep the comment at the top of a file, which is most often an editor's schema hint.
        old = SourceFile(path, path.name, path.read_bytes()).lines if path.is_file() else []
        top = takewhile(lambda line: line.strip() in ("", "---") or line.startswith(("#", "%")), old)
        head = "".join(f"{line}\n" for line in top if line.startswith("#")) + head
        blocks = [
            yaml.dump([node], None, _Dumper, sort_keys=False, width=110, allow_unicode=True)
            for node in entries
        ]
        try:
            replace_file(path, head + "deviations:" + ("\n" + "\n".join(blocks) if blocks else " []\n"))
        except OSError as error:
            raise UsageError(f"cannot write {path}: {error.strerror}") from error


def _pair(signature: Signature) -> Pair:
    return signature.inputs, signature.out.name


def _settings(signature: Signature) -> Settings:
    return frozenset((name, show_attr(value)) for name, value in signature.attrs)


def _entry(node: Map, spec: Spec, ops: Collection[str]) -> Deviation:
    def dtypes(text: Text) -> str:
        try:
            names = [spec.dtype(name.strip()).name for name in text.split(",")]
        except UsageError as error:
            raise SpecError([Problem(text.at, str(error))]) from None
        return names[0] if len(set(names)) == 1 else ",".join(names)

    for op in node["op"].split("+"):  # a chain joins its ops with +
        if op not in ops:
            raise SpecError([Problem(node["op"].at, unknown("op", op, ops))])
    sources, outs = ([*dict.fromkeys(map(dtypes, listed(node.get(key))))] for key in ("from", "to"))
    return Deviation(
        op=str(node["op"]),
        row=str(node["row"]),
        pairs=_pairs(sources, outs),
        reason=str(node["reason"]),
        kind=str(node.get("kind", "mismatch")),
        attrs=frozenset((str(name), _setting(value)) for name, value in node.get("attrs", {}).items()),
        forms=tuple(map(str, listed(node.get("forms")))),
        flaky=node.get("flaky", "").lower() == "true",
        at=node.at.file_and_line,
    )


def _setting(text: str) -> str:
    return show_attr(_typed(text))


def _typed(text: str) -> AttrValue:
    try:
        return float(text)
    except ValueError:
        return {"true": True, "false": False}.get(text.lower(), text.lower())


def _new_entries(findings: Sequence[Finding], report: Report, narrowed: Collection[str]) -> list[Deviation]:
    ran: dict[tuple[str, str, Pair], set[Settings]] = {}
    for signature, row in report.rows:
        ran.setdefault((signature.op, row, _pair(signature)), set()).add(_settings(signature))
    groups: dict[tuple[str, str, Pair, str], list[Finding]] = {}
    for each in findings:
        groups.setdefault((each.signature.op, each.cause.row, _pair(each.signature), each.kind), []).append(
            each
        )
    entries: dict[Deviation, list[Finding]] = {}
    for (op, row, pair, kind), group in groups.items():
        for attrs in _conditions({_settings(each.signature) for each in group}, ran[op, row, pair], narrowed):
            members = [each for each in group if attrs <= _settings(each.signature)]
            forms = tuple(form for form in FORMS if any(form in each.forms for each in members))
            entry = Deviation(op, row, (), "", kind, attrs, () if "body" in forms else forms)
            entries.setdefault(entry, []).extend(members)
    return [each for entry, group in entries.items() for each in _as_written(entry, group)]


def _as_written(entry: Deviation, findings: Sequence[Finding]) -> Iterator[Deviation]:
    """One entry for each that the file will hold, so that its reason quotes its own dtypes."""
    for sources, outs in _from_and_to([_pair(each.signature) for each in findings]):
        pairs = _pairs(sources, outs)
        first = next(each for each in findings if _pair(each.signature) in pairs)
        yield replace(entry, pairs=pairs, reason=_reason(first))


def _from_and_to(pairs: Sequence[Pair]) -> list[tuple[list[str], list[str]]]:
    if all(inputs.split(",")[0] == out for inputs, out in pairs):
        return [(list(dict.fromkeys(inputs for inputs, _ in pairs)), [])]
    return dtype_products(pairs)


def _pairs(sources: Sequence[str], outs: Sequence[str]) -> tuple[Pair, ...]:
    return tuple(product(sources, outs) if outs else ((each, each.split(",")[0]) for each in sources))


def _conditions(failing: set[Settings], ran: set[Settings], narrowed: Collection[str]) -> list[Settings]:
    """The fewest attributes that tell the failing settings from the rest."""
    shared = frozenset.intersection(*failing)
    fixed = frozenset(each for each in shared if each[0] in narrowed)
    for attrs in [fixed, *(fixed | {each} for each in sorted(shared))]:
        if {each for each in ran if attrs <= each} == failing:
            return [attrs]
    return sorted(failing, key=sorted)


def _reason(finding: Finding) -> str:
    example, got = finding.example, finding.example.show_result(finding.position)
    return f"For {example.signature}, {example.show_inputs()} gives {got}, not {example.allowed.describe()}."


def _nodes(entry: Deviation) -> Iterator[Mapping[str, Any]]:
    for sources, outs in _from_and_to(entry.pairs):
        attrs = {name: _typed(value) for name, value in sorted(entry.attrs)}
        optional = {"to": outs, "attrs": attrs, "forms": list(entry.forms), "flaky": entry.flaky}
        optional["kind"] = entry.kind != "mismatch" and entry.kind
        shown = {key: value for key, value in optional.items() if value}
        yield {"op": entry.op, "row": entry.row, "from": sources, **shown, "reason": entry.reason}


class _Dumper(yaml.SafeDumper):
    """An entry's keys go one a line, and its lists and attributes in brackets."""

    def serialize_node(self, node: yaml.Node, parent: yaml.Node | None, index: Any) -> None:
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = isinstance(parent, yaml.MappingNode)
        super().serialize_node(node, parent, index)
