"""Compares two profiles op by op, and merges the cells into a few lines."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from dtypespec.cases import Selection
from dtypespec.commands.diff.calls import CallPair, Choice, Lineup
from dtypespec.commands.diff.candidates import leaves_open
from dtypespec.commands.diff.cells import EXHAUSTIVE, CellPair, Kind, SearchHistories, differing_cells
from dtypespec.commands.diff.examples import plainness
from dtypespec.commands.diff.fingerprints import fingerprint
from dtypespec.commands.diff.naming import Namer
from dtypespec.commands.diff.normal_forms import shared
from dtypespec.commands.diff.sums import Listed
from dtypespec.exact.typed_lists import show_inputs
from dtypespec.ir.semantics import Semantics, Signature
from dtypespec.numerics.dtype import DType

KINDS: tuple[Kind, ...] = ("conflict", "overlap", "a_stricter", "b_stricter", "open", "unproven")


@dataclass(frozen=True)
class Difference:
    """Cells of one op that differ in the same way, for the same reason."""

    op: str
    kind: Kind
    dtypes: str  # in words
    cells: tuple[CellPair, ...]  # the one with the plainest example first
    profiles: tuple[str, ...] = ()  # between two specs: the profiles that change in this way

    @property
    def other_rows(self) -> list[str]:
        """The rows that it covers besides those of the example."""
        first, *rest = ({c.rules[0].row_label(row): None for row in c.rows} for c in self.cells)
        return [label for label in dict.fromkeys(chain(*rest)) if label not in first]

    @property
    def is_proven(self) -> bool:
        """Whether the cells are known to differ in no other way."""
        return not any(cell.doubts for cell in self.cells)

    @property
    def b_in_a(self) -> bool:
        return all(cell.b_in_a for cell in self.cells)


@dataclass(frozen=True)
class OneSided:
    side: Literal["a", "b"]
    what: Literal["profile", "op", "dtype", "signature", "attribute"]
    text: str
    ops: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    differences: tuple[Difference, ...]
    one_sided: tuple[OneSided, ...]
    compared: int  # ops that both sides have, with some dtypes in common


def compare(
    a: Semantics,
    b: Semantics,
    ops: Sequence[str] | None = None,
    chosen: Selection | None = None,
    exhaustive: int = EXHAUSTIVE,
) -> Comparison:
    chosen = chosen or Selection()
    chosen = replace(chosen, inputs=tuple(map(shared, chosen.inputs)), out=chosen.out and shared(chosen.out))
    namer = Namer(a.spec, b.spec)
    lineups = [Lineup(op, (a, b), chosen) for op in ops or sorted({*a.spec.ops, *b.spec.ops})]
    differences = [
        difference
        for lineup in lineups
        if lineup.common and fingerprint(a, lineup.op) != fingerprint(b, lineup.op)
        for difference in _differences(lineup, namer, exhaustive)
    ]
    one_sided = [found for side in (0, 1) for found in _one_sided(lineups, side, namer)]
    return Comparison(tuple(differences), tuple(one_sided), sum(bool(lineup.common) for lineup in lineups))


def reason(cell: CellPair) -> object:
    """Cells merge if this is equal. Where a setting is the cause, or a side is open, rows are incidental."""
    if cell.kind == "unproven":
        return cell.kind
    if cell.cause and cell.cause.at:
        return cell.kind, cell.cause.text
    if cell.kind.endswith("stricter") and leaves_open((looser := cell.rows[cell.kind == "a_stricter"]).then):
        return cell.kind, looser.op, looser.table, looser.then
    rows = ((row.id, row.at.file.label, row.at.line) for row in cell.rows)
    return cell.kind, cell.cause and cell.cause.text, *rows


def ease(cell: CellPair) -> tuple[int, ...]:
    """Lowest for the example that is quickest to grasp: no attributes, everyday dtypes, a plain input."""
    rule = cell.rules[0]
    unusual = sum(abs(d.bits - 32) + 40 * bool(d.padding) + (not d.signed) for d in (*rule.inputs, rule.out))
    unusual += not rule.inputs[0].is_float
    inputs = cell.example.inputs if cell.example else ()
    if isinstance(inputs, Listed):
        return len(rule.attrs), unusual, len(str(show_inputs(rule, inputs.lists)))
    return len(rule.attrs), unusual, plainness(rule.element_dtypes(len(inputs)), inputs)


def _differences(lineup: Lineup, namer: Namer, exhaustive: int) -> Iterator[Difference]:
    universe: dict[Signature, list[Choice]] = {}
    groups: dict[object, list[tuple[CallPair, CellPair]]] = {}
    histories: SearchHistories = {}
    for call in lineup.calls():
        universe.setdefault(call.signature, []).append(call.choice)
        for cell in differing_cells(call.a, call.b, exhaustive=exhaustive, histories=histories):
            groups.setdefault(reason(cell), []).append((call, cell))
    for group in sorted(groups.values(), key=lambda group: KINDS.index(group[0][1].kind)):
        hit: dict[Signature, dict[Choice, None]] = {}
        for call, _ in group:
            hit.setdefault(call.signature, {})[call.choice] = None
        cells = sorted((cell for _, cell in group), key=ease)
        yield Difference(
            lineup.op, cells[0].kind, namer.calls(cells[0].rules[0].op, hit, universe), tuple(cells)
        )


def _dtypes_in(groups: Iterable[Iterable[Signature]]) -> set[DType]:
    return {dtype for inputs, out in chain(*groups) for dtype in (*inputs, out)}


def _one_sided(lineups: Sequence[Lineup], side: int, namer: Namer) -> Iterator[OneSided]:
    """Tells of the chosen calls. The other side lacks an op or a dtype only if none of its calls has it."""
    name: Literal["a", "b"] = "b" if side else "a"
    if alone := [one.op for one in lineups if one.signatures[side] and not one.taken[1 - side]]:
        yield OneSided(name, "op", ", ".join(alone), tuple(alone))
    both = [one for one in lineups if all(one.taken)]
    own, other = (_dtypes_in(one.taken[at] for one in both) for at in (side, 1 - side))
    if lone := _dtypes_in(one.signatures[side] for one in both) - other:
        redefined = sorted({dtype.name for dtype in lone} & {dtype.name for dtype in other})
        note = f" (the other side defines {', '.join(redefined)} differently)" if redefined else ""
        ops = (one.op for one in both if lone & _dtypes_in([one.signatures[side]]))
        yield OneSided(name, "dtype", namer.dtypes(lone, own) + note, tuple(ops))
    texts: dict[tuple[Literal["signature", "attribute"], str], list[str]] = {}
    for one in both:
        op = one.sides[side].spec.op(one.op)
        universe = [sig for sig in one.taken[side] if lone.isdisjoint((*sig[0], sig[1]))]
        if rest := set(one.only(side)).intersection(universe):
            texts.setdefault(("signature", namer.signatures(op, rest, universe)), []).append(one.op)
        for (owner, attribute), signatures in one.lone_attributes.items():
            if owner == side:
                text = f"{attribute} for {namer.signatures(op, signatures, one.common)}"
                texts.setdefault(("attribute", text), []).append(one.op)
    yield from (OneSided(name, what, text, tuple(ops)) for (what, text), ops in texts.items())
