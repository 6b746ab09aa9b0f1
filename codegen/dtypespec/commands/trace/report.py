"""The result of `trace`, as text and JSON."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import isinf
from typing import Any

from dtypespec.commands.trace.findings import Finding, Note, SideReport, Tensor
from dtypespec.commands.trace.phrases import NOTES, facts, listed, safe
from dtypespec.words import counted, wrapped

FORMAT = 1

_SHOWN, _NAMES, _MARGIN = 5, 4, 10


@dataclass(frozen=True)
class Trace:
    """True if there is a finding, or if a side failed."""

    model: str
    standard: str
    nodes: int
    computing: int  # the nodes that work out numbers
    sides: tuple[SideReport, ...]
    findings: tuple[Finding, ...]
    notes: tuple[Note, ...]
    drift: str | None  # if the outputs differ though no node parts, the first node that is far apart
    outputs: tuple[str, ...]
    tensors: tuple[Tensor, ...]

    @property
    def errors(self) -> tuple[str, ...]:
        return tuple(f"{side.name} {error}" for side in self.sides for error in side.errors)

    def __bool__(self) -> bool:
        return bool(self.findings or self.errors)

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self, dict_factory=_plain)}

    def __str__(self) -> str:
        return self.text()

    @property
    def title(self) -> str:
        sides = " against ".join(f"{side.name} {side.version}" for side in self.sides)
        return f"{safe(self.model)}: {counted(self.nodes, 'node')}, {sides}"

    def text(self, everything: bool = False) -> str:
        """Unless `everything` is wanted, the later findings are only counted."""
        lines, shown = [*wrapped(self.title, indent=2), ""], self.findings[: None if everything else _SHOWN]
        for one in shown:
            lines += wrapped(f"{safe(one.node)} ({safe(one.op_type)})", f"{one.kind:{_MARGIN}}", _MARGIN + 2)
            lines += [line for fact in facts(one) for line in wrapped(fact, " " * _MARGIN, _MARGIN + 2)]
            lines.append("")
        if rest := self.findings[len(shown) :]:
            nodes = listed([one.node for one in rest], _NAMES)
            lines += [*wrapped(f"{len(rest):,} more, which --all lists, at {nodes}", indent=2), ""]
        return "\n".join(
            lines + [line for each in self.summary(everything) for line in wrapped(each, indent=2)]
        )

    def summary(self, everything: bool) -> Iterator[str]:
        most = None if everything else _NAMES
        first = f"The first is at {safe(self.findings[0].node)}." if self.findings else ""
        yield f"{counted(len(self.findings), 'finding')}. {first}" if first else "No finding."
        for tensor in self.tensors:
            if tensor.node is None or tensor.name in self.outputs:
                yield from self._holdings(tensor)
        if self.drift:
            merged = [x.side for x in self.notes if (x.kind, x.node) == ("merged", self.drift)]
            why = f", which {merged[0]} merges with the nodes before it" if merged else ""
            yield (
                "The outputs differ, but no node parts by more than rounding and order allow. "
                f"The sides are first far apart at {safe(self.drift)}{why}."
            )
        for side in self.sides:
            yield from (f"{side.name}: {line}" for line in self._about(side, most))

    def _about(self, side: SideReport, most: int | None) -> Iterator[str]:
        yield f"judged {side.judged:,} of {counted(self.computing, 'computing node')}, by {self.standard}."
        for one in side.not_judged:
            kind = counted(len(one.nodes), f"{safe(one.op_type)} node")
            yield f"did not judge {kind} ({safe(one.why)}): {listed(one.nodes, most)}"
        for kind, words in NOTES.items():
            if own := [note for note in self.notes if (note.kind, note.side) == (kind, side.name)]:
                elements = counted(sum(note.count for note in own), "element")
                yield f"{words.format(elements)}, in {listed([note.node for note in own], most)}"
        if side.untouched_gap == 0:
            yield "the untouched model gives the same outputs, up to rounding."
        elif side.untouched_gap:
            yield f"the untouched model gives other outputs, by a gap of {side.untouched_gap:.2g}."
        if side.fused_rounding:
            yield f"that grows from rounding, where it fuses {listed(side.fused_rounding, most)}"

    def _holdings(self, tensor: Tensor) -> Iterator[str]:
        is_input = tensor.node is None
        for side, own in zip(self.sides[: 1 if is_input else None], tensor.ranges, strict=False):
            counts = {"NaN": own.nans, "infinite element": own.infinities}
            if held := " and ".join(counted(count, noun) for noun, count in counts.items() if count):
                name = safe(tensor.name)
                yield (
                    f"The input {name} holds {held}."
                    if is_input
                    else f"{side.name}: the output {name} holds {held}."
                )


def _plain(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON has no infinity."""
    return {
        key: list(x) if isinstance(x, tuple) else "inf" if isinstance(x, float) and isinf(x) else x
        for key, x in pairs
    }
