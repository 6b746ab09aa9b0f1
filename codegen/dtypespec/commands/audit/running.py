"""Runs a model on real inputs, and counts the elements that land on each cell."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from dtypespec.commands.audit.arguments import site_pieces
from dtypespec.commands.audit.evaluator import run
from dtypespec.commands.audit.sum_hits import sum_hits
from dtypespec.commands.audit.tensors import NodeOperand, values_in
from dtypespec.commands.audit.walk import Site
from dtypespec.commands.diff.candidates import Candidate
from dtypespec.commands.diff.cells import CellPair, Witness, judged
from dtypespec.commands.diff.normal_forms import shared
from dtypespec.commands.diff.terms import Facts, InputTerm, Term
from dtypespec.commands.diff.values import NAN, SUBNORMAL, Values
from dtypespec.commands.models import nodes
from dtypespec.commands.models.loading import Model
from dtypespec.commands.models.structure import bits_in
from dtypespec.ir.rule import Reduce
from dtypespec.runtimes.arrays import Array, numpy_type

# The most distinct inputs that are evaluated one by one, for each cell, each time that a node runs.
# Latitude in rounding covers most elements of most nodes, and matters least, so it gets little.
# The distinct elements that are evaluated one by one, each time that a node runs. Past that, a count is a
# range. A cell is mild if neither a conflict nor an open result is in question.
_BUDGET, _BUDGET_IF_MILD = 2048, 32
_SPLITS, _GLANCE = 64, 8


class FirstHit(NamedTuple):
    order: tuple[int, int]  # the node's turn, then the element's place
    node: str
    element: tuple[int, ...]
    cell: CellPair
    example: Witness


@dataclass
class Hits:
    reached: int = 0
    unexamined: int = 0  # elements that bounds did not rule out, and that were too many to evaluate
    first: FirstHit | None = None


def count(
    model: Model, sites: Sequence[Site], feeds: Mapping[str, Array]
) -> dict[tuple[str, CellPair], Hits]:
    """A tally for each node's number and cell."""
    by_number: dict[str, list[Site]] = {}
    for site in (site for site in sites if site.cells):
        by_number.setdefault(site.node.doc_string, []).append(site)
    tallies = {(site.node.doc_string, cell): Hits() for site in sites for cell in site.cells}
    turns = iter(range(1 << 62))

    def watch(number: str, given: Sequence[Any]) -> None:
        for site in by_number.get(number, ()):
            inputs = [None if one is None else np.asarray(one) for one in given]
            (count_lists if site.rules[0].op.lists else count_elements)(site, next(turns), inputs)

    def count_lists(site: Site, turn: int, inputs: Sequence[Array | None]) -> None:
        for cell, (reached, unexamined, first) in sum_hits(site, inputs):
            tally = tallies[site.node.doc_string, cell]
            tally.reached, tally.unexamined = tally.reached + reached, tally.unexamined + unexamined
            if first and tally.first is None:
                tally.first = FirstHit((turn, first[0]), site.node.name, first[1], cell, first[2])

    def count_elements(site: Site, turn: int, inputs: Sequence[Array | None]) -> None:
        earlier, search = dict[CellPair, Array](), _slices if isinstance(site.rules[0], Reduce) else _elements
        for shape, places, columns in _operands(site, inputs):
            for cell in site.cells:
                found, unexamined, inputs_at = search(cell, columns)
                tally, before = tallies[site.node.doc_string, cell], earlier.get(cell, found[:0])
                found = found[~np.isin(places[found], before)]  # several pairs or terms share an element
                hits = np.unique(places[found])
                earlier[cell] = np.concatenate([before, hits])
                tally.reached, tally.unexamined = tally.reached + len(hits), tally.unexamined + unexamined
                if len(hits) and (tally.first is None or (turn, hits[0]) < tally.first.order):
                    index = tuple(map(int, np.unravel_index(hits[0], shape)))
                    example = judged(*cell.rules, inputs_at(found[places[found].argmin()]), True)[1]
                    tally.first = FirstHit((turn, int(hits[0])), site.node.name, index, cell, example)

    run(model, feeds, watch)
    return tallies


def _operands(
    site: Site, inputs: Sequence[Array | None]
) -> Iterator[tuple[tuple[int, ...], Array, list[NodeOperand]]]:
    """The result's shape, some places in it, and their operands. A reduction has a row for each."""
    rule, calls = site.rules[0], [inputs]
    # However a Max of many is folded, each step meets two inputs.
    if site.node.op_type in nodes.VARIADIC and not site.structure.gives:
        calls = list(combinations(np.broadcast_arrays(*inputs), 2))  # type: ignore[arg-type]
    for call in calls:
        groups: dict[int, list[Sequence[Array]]] = {}
        shape, pieces = site_pieces(site, call)
        for piece, given in pieces:
            places, arrays = piece.places().reshape(piece.shape), list(given.values())
            if rule.op.is_reduction:
                groups.setdefault(arrays[0].shape[-1], []).append([places.ravel(), arrays[0][:, 0]])
            else:
                groups.setdefault(0, []).append([x.ravel() for x in np.broadcast_arrays(places, *arrays)])
        for group in groups.values():
            places, *columns = map(np.concatenate, zip(*group, strict=True))
            yield shape, places, list(map(NodeOperand, columns, map(shared, rule.inputs)))


def _is_hit(cell: CellPair, inputs: tuple[int, ...]) -> bool:
    """A conflict stands for all the differences of its cell. Other kinds count their own."""
    kind = judged(*cell.rules, inputs, True)[0]
    return kind is not None and (cell.kind in (kind, "conflict") or bool(cell.doubts)) and cell.holds(inputs)


def _is_plain(cell: CellPair, part: Candidate) -> bool:
    """Whether every input within the part's bounds is sure to be a hit."""
    facts = part.facts
    if facts is None or facts.ranges or len(facts.sets) > len(part.inputs):
        return False
    if any(dtype.is_float for _, dtype in facts.held) or cell.kind == "unproven":
        return False
    return part.relation == cell.kind or (
        part.is_open and (part.a_in_b or part.b_in_a) and not cell.rules[0].steps
    )


def _elements(
    cell: CellPair, columns: Sequence[NodeOperand]
) -> tuple[Array, int, Callable[[int], tuple[int, ...]]]:
    def inputs_at(place: int) -> tuple[int, ...]:
        return tuple(int(column.bits[place]) for column in columns)

    sure, maybe = np.zeros((2, len(columns[0].bits)), bool)
    parts = _possible(cell.parts, [column.present for column in columns])
    for part in parts:
        inside = np.logical_and.reduce(list(map(NodeOperand.among, columns, part.inputs)))
        (sure if _is_plain(cell, part) else maybe)[inside] = True
    places = np.flatnonzero(maybe & ~sure)
    is_mild = cell.kind != "conflict" and not any(part.is_open for part in parts)
    if len(places) > _BUDGET_IF_MILD and not is_mild and not _is_hit(cell, inputs_at(places[0])):
        places = _pruned(parts, columns, places)
    # Sorting a huge array to save a few evaluations would not pay.
    examined = places[: 1 << (12 if is_mild else 18)]
    rows = np.stack([column.bits[examined].astype(np.uint64) for column in columns], axis=1)
    _, firsts, kinds = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    verdicts = np.full(len(firsts), -1)
    for kind in np.argsort(firsts)[: _BUDGET_IF_MILD if is_mild else _BUDGET]:
        verdicts[kind] = _is_hit(cell, inputs_at(examined[firsts[kind]]))
    each = verdicts[kinds.ravel()]
    sure[examined[each == 1]] = True
    return np.flatnonzero(sure), len(places) - int(np.count_nonzero(each >= 0)), inputs_at


def _possible(parts: Sequence[Candidate], present: Sequence[Values]) -> list[Candidate]:
    kept = []
    for part in parts:
        common = list(map(Values.meet, part.inputs, present))
        narrowed: dict[Term, Values] = {InputTerm(at): values for at, values in enumerate(common)}
        if not all(values.mask for values in common):
            continue
        facts = part.facts or Facts({}, {}, {})
        if facts._replace(sets={**facts.sets, **narrowed}).is_possible():
            kept.append(part)
    return kept


def _pruned(parts: Sequence[Candidate], columns: Sequence[NodeOperand], places: Array) -> Array:
    """Halve the elements by one operand after another, and drop each half whose bounds miss the cell."""
    pending, kept = [(places, 0)], [places[:0]]
    for _ in range(_SPLITS):
        if not pending:
            break
        some, depth = pending.pop()
        if not _possible(parts, [values_in(column.bits[some], column.dtype) for column in columns]):
            continue
        if len(some) <= _BUDGET_IF_MILD:
            kept.append(some)
            continue
        ordered = some[np.argsort(columns[depth % len(columns)].bits[some], kind="stable")]
        pending += [(half, depth + 1) for half in np.array_split(ordered, 2)]
    return np.sort(np.concatenate([*kept, *(some for some, _ in pending)]))


def _slices(
    cell: CellPair, columns: Sequence[NodeOperand]
) -> tuple[Array, int, Callable[[int], tuple[int, ...]]]:
    (column,) = columns
    dtype = column.dtype
    is_nan, is_subnormal = (column.among(Values.of(dtype, mask)) for mask in (NAN, SUBNORMAL))

    def inputs_at(place: int) -> tuple[int, ...]:
        """The few elements that decide the row, in their order: the extremes, the zeros and the NaNs."""
        bits = column.bits[place]
        if len(bits) <= _GLANCE:
            return tuple(bits.tolist())
        numbers = bits[~is_nan[place]].view(numpy_type(dtype))
        ends = bits_in(numbers[[numbers.argmin(), numbers.argmax()]], dtype).tolist() if len(numbers) else []
        groups = [is_nan[place], is_subnormal[place], *(bits == one for one in (*ends, 0, dtype.sign_bit))]
        kept = {int(at) for group in groups if group.any() for at in np.flatnonzero(group)[[0, -1]]}
        return tuple(bits[sorted(kept)].tolist())

    maybe = np.zeros(len(column.bits), bool)
    for part in cell.parts:
        needs = [column.among(Values.of(dtype, mask)).any(axis=1) for mask in part.needs if mask]
        maybe |= np.logical_and.reduce([column.among(part.inputs[0]).all(axis=1), *needs])
    places = np.flatnonzero(maybe)
    hits = [place for place in places[:_BUDGET] if _is_hit(cell, inputs_at(place))]
    return np.array(hits, int), len(places[_BUDGET:]), inputs_at
