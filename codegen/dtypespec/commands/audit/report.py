"""The result of `audit`, as text and JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from dtypespec.commands.diff import wording
from dtypespec.commands.diff.cells import CellPair, Witness
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, ulps_between
from dtypespec.spec.outcomes import NoResult, alternatives
from dtypespec.words import WIDTH, counted, wrapped

FORMAT = 1

# Worst first. `slight` is a conflict in the last places or in a zero's or NaN's sign.
Severity: TypeAlias = Literal["conflict", "undefined", "unspecified", "slight", "latitude", "unproven"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)

UNTYPED = "shape inference gives no dtype that the spec has"

_MARGIN, _SCREEN = 13, 24


def severity(cell: CellPair) -> Severity:
    if cell.example is None:
        return "unproven"
    _, a, b = cell.example
    for kind in ("undefined", "unspecified"):
        if kind in (a.open, b.open):
            return kind
    if cell.kind != "conflict":
        return "latitude"
    return "slight" if _is_slight(cell) else "conflict"


def _is_slight(cell: CellPair) -> bool:
    """One example speaks for a cell only if the rows round alike, or the cell's results are constant."""
    assert cell.example
    _, a, b = cell.example
    dtype, first, second = a.dtype, a.first, b.first
    refuses = any(isinstance(one, NoResult) for row in cell.rows for one in alternatives(row.then))
    if (
        first is None
        or second is None
        or refuses
        or not dtype.is_float
        or cell.of_sum
        or any(p.flushed[0] != p.flushed[1] for p in cell.parts)
    ):
        return False
    one, other = dtype.decode(first), dtype.decode(second)
    if one.kind != "finite" or other.kind != "finite":
        return one.is_nan and other.is_nan
    is_zero_sign = (
        not one.value and not other.value and all(part.relation or part.needs for part in cell.parts)
    )
    is_rounding = (
        cell.rows[0].then == cell.rows[1].then and ulps_between(dtype, first, second) <= DEFAULT_TOLERANCE
    )
    return is_zero_sign or is_rounding


class First(NamedTuple):
    node: str
    element: tuple[int, ...]  # its index in the node's result
    cell: CellPair
    example: Witness


@dataclass(frozen=True)
class RunHits:
    """What a real run did."""

    elements: int
    unexamined: int  # up to this many more may have reached it
    nodes: tuple[str, ...]
    first: First | None


@dataclass(frozen=True)
class Hazard:
    op_type: str
    severity: Severity
    cell: CellPair  # the one with the plainest example
    nodes: tuple[str, ...]
    reach: RunHits | None = None

    def rank(self) -> tuple[bool, int, int]:
        is_idle = self.reach is not None and not (self.reach.elements or self.reach.unexamined)
        return is_idle, SEVERITIES.index(self.severity), -len(self.nodes)


@dataclass(frozen=True)
class KnownBug:
    """Nodes on which one system may break its own profile."""

    op_type: str
    profile: str
    reason: str
    at: str  # file:line
    nodes: tuple[str, ...]


@dataclass(frozen=True)
class Unrounded:
    """Nodes that one system may give an input that it has not rounded to its dtype."""

    op_type: str
    profile: str
    held_in: str  # a dtype, or "exact"
    at: str  # file:line
    nodes: tuple[str, ...]


@dataclass(frozen=True)
class NotCompared:
    """Nodes that were taken to give anything."""

    op_type: str
    why: str  # empty for an op that is not modelled
    nodes: tuple[str, ...]


@dataclass(frozen=True)
class Audit:
    """True if any node may give different results, for any of the reasons below."""

    model: str
    a: str
    b: str
    opset: int
    nodes: int
    compared: int
    flagged: int
    findings: tuple[Hazard, ...]
    known_bugs: tuple[KnownBug, ...]
    extra_precision: tuple[Unrounded, ...]
    unbounded: tuple[str, ...]  # the Clip nodes where an infinity may meet a missing bound
    not_compared: tuple[NotCompared, ...]
    ran: bool = False

    def __bool__(self) -> bool:
        return bool(self.findings or self.known_bugs or self.extra_precision or self.unbounded)

    def to_json(self) -> dict[str, Any]:
        findings = [
            {
                "op_type": one.op_type,
                "op": one.cell.rules[0].op.name,
                "severity": one.severity,
                **wording.cell_data(one.cell, (self.a, self.b)),
                "nodes": list(one.nodes),
                "reached": one.reach and _reach_data(one.reach),
            }
            for one in self.findings
        ]
        skipped = [
            {"op_type": one.op_type, "why": one.why or "not modelled", "nodes": list(one.nodes)}
            for one in self.not_compared
        ]
        head = {
            name: getattr(self, name) for name in ("model", "a", "b", "opset", "nodes", "compared", "flagged")
        }
        bugs = [vars(one) | {"nodes": list(one.nodes)} for one in self.known_bugs]
        unrounded = [vars(one) | {"nodes": list(one.nodes)} for one in self.extra_precision]
        rest = {
            "known_bugs": bugs,
            "extra_precision": unrounded,
            "unbounded": list(self.unbounded),
            "not_compared": skipped,
        }
        return {"format": FORMAT, **head, "findings": findings, **rest}

    def __str__(self) -> str:
        return self.text()

    def text(self, everything: bool = False) -> str:
        """Unless `everything` is wanted, the findings that do not fit on one screen are only counted."""
        size = f"{counted(self.nodes, 'node')} at opset {self.opset}"
        head = _wrapped(f"{_safe(self.model)}: {size}, {self.a} against {self.b}", indent=0)
        blocks = [list(self._finding(one, everything)) for one in self.findings]
        blocks += [_unrounded(one, everything) for one in self.extra_precision]
        blocks += [_bug(one, everything) for one in self.known_bugs]
        foot = list(self._foot(everything))
        shown = len(blocks)
        while True:
            body = [*(line for block in blocks[:shown] for line in block), *_rest(self.findings[shown:])]
            body += [" " * _MARGIN + "(--all lists every finding and node)"] * (shown < len(blocks))
            lines = [*head, "", *body, *[""] * bool(body), *foot]
            if everything or shown <= 1 or len(lines) <= _SCREEN:
                return "\n".join(lines)
            shown = min(shown - 1, _SCREEN)

    def _finding(self, one: Hazard, everything: bool) -> Iterator[str]:
        reach, cell = one.reach, one.cell
        nodes = reach.nodes if reach and reach.nodes and not everything else one.nodes
        yield from _heading(one.severity, one.op_type, nodes, everything)
        example = cell.example
        if reach and reach.first:
            cell, example = reach.first.cell, reach.first.example
        said = wording.sides(cell, example)
        results = ", ".join(f"{name} {side[0]}" for name, side in zip((self.a, self.b), said, strict=True))
        places = ", ".join(dict.fromkeys(side[2] for side in said))
        if everything or not cell.cause:
            note = "; ".join(filter(None, [places, wording.why(cell, (self.a, self.b))]))
        else:
            note = wording.why(cell, (self.a, self.b))
        text = f"{wording.call(cell.rules[0], example and example.inputs)}: {results}"
        for line in [f"{text}  {note}"] if _MARGIN + len(text + note) + 2 <= WIDTH else [text, note]:
            yield from _wrapped(line)
        if reach:
            yield from _wrapped(_reach_text(reach))

    def _foot(self, everything: bool) -> Iterator[str]:
        compared = f"{self.flagged} of {counted(self.compared, 'compared node')} may give different results."
        if self.ran:
            reached = sum(bool(one.reach and one.reach.elements) for one in self.findings)
            compared += f" These inputs reach {reached} of {counted(len(self.findings), 'finding')}."
        yield compared
        yield from self._bug_counts()
        if self.unbounded:
            yield from _heading("unbounded", "Clip", self.unbounded, everything)
            yield from _wrapped("ONNX stops an infinity at the extreme finite value; others let it pass.")
        groups = {
            "not modelled": [one for one in self.not_compared if not one.why],
            "outside a profile": [one for one in self.not_compared if one.why not in ("", UNTYPED)],
            "of unknown dtype": [one for one in self.not_compared if one.why == UNTYPED],
        }
        for label, group in groups.items():
            if total := sum(len(one.nodes) for one in group):
                counts = _counts(name for one in group for name in [one.op_type] * len(one.nodes))
                text = f"{counted(total, 'node')} {label}, and taken to give anything: {counts}"
                yield from _wrapped(text, indent=0) if everything else [_shortened(text)]
                for one in group if everything else ():
                    yield from _wrapped(
                        f"  {_safe(one.op_type)}{one.why and f' ({one.why})'}: {_names(one.nodes, None)}", 0
                    )

    def _bug_counts(self) -> Iterator[str]:
        lists: dict[str, Sequence[KnownBug | Unrounded]] = {
            "get extra precision in": self.extra_precision,
            "meet a known bug of": self.known_bugs,
        }
        for verb, listed in lists.items():
            for profile in dict.fromkeys(one.profile for one in listed):
                own = (one for one in listed if one.profile == profile)
                nodes = dict.fromkeys((one.op_type, name) for one in own for name in one.nodes)
                kinds = _counts(kind for kind, _ in nodes)
                yield _shortened(f"{counted(len(nodes), 'node')} may {verb} {profile}: {kinds}")


def _heading(label: str, op_type: str, nodes: Sequence[str], everything: bool) -> list[str]:
    start = f"{label:{_MARGIN}}{_safe(op_type)}, {counted(len(nodes), 'node')}: "
    return _wrapped(start + _names(nodes, None if everything else WIDTH - len(start)), indent=0)


def _bug(one: KnownBug, everything: bool) -> list[str]:
    text = f"{one.profile}: {_safe(one.reason)}  {one.at}"
    return [*_heading("known bug", one.op_type, one.nodes, everything), *_wrapped(text)]


def _unrounded(one: Unrounded, everything: bool) -> list[str]:
    kept = "exact" if one.held_in == "exact" else f"in {one.held_in}"
    text = f"{one.profile} may keep an input {kept}, without rounding it or letting it overflow  {one.at}"
    return [*_heading("unrounded", one.op_type, one.nodes, everything), *_wrapped(text)]


def _rest(findings: Sequence[Hazard]) -> list[str]:
    groups: dict[str, list[Hazard]] = {}
    for one in findings:
        groups.setdefault("not reached" if one.rank()[0] else one.severity, []).append(one)
    lines = []
    for label, group in groups.items():
        nodes = dict.fromkeys((one.op_type, name) for one in group for name in one.nodes)
        lines.append(
            _shortened(f"{label:{_MARGIN}}{len(group)} more, on {_counts(kind for kind, _ in nodes)}")
        )
    return lines


def _reach_text(reach: RunHits) -> str:
    candidates = counted(reach.elements + reach.unexamined, "element")
    if reach.first is None:
        return f"not seen, but {candidates} went unexamined" if reach.unexamined else "not reached"
    least = f"{reach.elements:,} to " * bool(reach.unexamined)
    return f"reached by {least}{candidates}, first at {_safe(reach.first.node)} {list(reach.first.element)}"


def _reach_data(reach: RunHits) -> dict[str, Any]:
    first = reach.first and {
        "node": reach.first.node,
        "index": list(reach.first.element),
        "example": wording.example_data(reach.first.cell, reach.first.example),
    }
    return {
        "elements": reach.elements,
        "unexamined": reach.unexamined,
        "nodes": list(reach.nodes),
        "first": first,
    }


def _counts(op_types: Iterable[str]) -> str:
    return ", ".join(f"{_safe(name)} {count}" for name, count in Counter(op_types).most_common())


def _names(names: Sequence[str], room: int | None) -> str:
    for count in range(len(names) if room is None else min(len(names), 8), 0, -1):
        text = ", ".join(map(_safe, names[:count])) + ", ..." * (count < len(names))
        if room is None or len(text) <= room:
            break
    return text


def _safe(text: str) -> str:
    """A name from a model must not reach the terminal as a control sequence."""
    return text if text.isprintable() else repr(text)


def _shortened(text: str) -> str:
    return text if len(text) <= WIDTH else text[: WIDTH - 5].rpartition(",")[0] + ", ..."


def _wrapped(text: str, indent: int = _MARGIN) -> list[str]:
    return wrapped(text, " " * indent, _MARGIN + 2)
