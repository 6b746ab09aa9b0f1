"""Where two sums may differ: in a pair of rows for some kinds of term, or in their arithmetic."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

from dtypespec.analysis.cells import regions
from dtypespec.analysis.sums import cell_limits, places_by_kind, possible, term_sets
from dtypespec.cases.sums.batches import judged_places
from dtypespec.cases.sums.inputs import SumInputs, list_length
from dtypespec.commands.diff.causes import Origin, cause_of_sums
from dtypespec.commands.diff.fingerprints import plain
from dtypespec.commands.diff.inclusion import is_among, settled
from dtypespec.commands.diff.normal_forms import shared
from dtypespec.commands.diff.values import Values
from dtypespec.exact.evaluate import Verdict
from dtypespec.exact.sums import Lane
from dtypespec.ir.boxes import Box, intersect
from dtypespec.ir.rule import Sum
from dtypespec.ir.semantics import ValueNotTaken
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.classes import EMPTY, atoms_of
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.runs import Key, pattern_of
from dtypespec.spec.model import NOTHING, Row
from dtypespec.spec.outcomes import Outcome, alternatives


class Listed(NamedTuple):
    """The inputs of one result of a sum."""

    lists: Key
    at: int = 0


@dataclass(frozen=True)
class SumPart:
    rows: tuple[Row, Row] | None  # None stands for all the lists that have a number
    a_in_b: bool
    b_in_a: bool
    cause: Origin | None = None

    def holds(self, first: Verdict, second: Verdict) -> bool:
        return self.rows in (None, (first.row, second.row))


def verdicts(a: Sum, b: Sum, lists: Key) -> Iterator[tuple[Listed, Verdict, Verdict]]:
    """For each distinct result. There is none where an accumulator is not known for this length."""
    with suppress(ValueNotTaken):
        lanes = Lane(a, lists), Lane(b, lists)
        places = judged_places(lanes[0], few=True)
        for at, first, second in zip(places, *(lane.judgements(places) for lane in lanes), strict=True):
            yield Listed(lists, at), first.verdict, second.verdict


def sum_parts(a: Sum, b: Sum, inputs: Sequence[Values], with_open: bool) -> list[SumPart]:
    """Every list on which the rules differ is in one of these. `inputs[0].mask` has `EMPTY` if it may be."""
    found = list(dict.fromkeys(_row_parts(a, b, inputs, with_open))) if _is_alike(a, b) else []
    a_in_b, b_in_a = _adds_within(a, b), _adds_within(b, a)
    if not (a_in_b and b_in_a):
        found.append(SumPart(None, a_in_b, b_in_a, cause_of_sums(a, b)))
    return found


def _is_alike(a: Sum, b: Sum) -> bool:
    """Whether the rows of both speak of the same things."""
    facts = [
        (x.lists.boxes, x.lists.gives, x.lists.skips, x.table.operands, x.formula, x.table.block, x.rounding)
        for x in (a, b)
    ]
    defaults = [(x.constants, plain(x.op.optional)) for x in (a, b)]
    return facts[0] == facts[1] and defaults[0] == defaults[1]


def _adds_within(inner: Sum, outer: Sum) -> bool:
    """Whether the outer's arithmetic allows all that the inner's can give."""
    if not _is_alike(inner, outer):
        return False
    if (inner.unit or outer.unit) and plain(inner.unit) != plain(outer.unit):
        return False
    if inner.works_in is None:
        return True
    used = {shared(dtype) for dtype in (*inner.inputs, inner.works_in)}
    flushed, allowed = (used.intersection(map(shared, x.flush_inputs)) for x in (inner, outer))
    return (
        outer.works_in is not None
        and inner.works_in.includes(outer.works_in)
        and set(inner.formulas) <= set(outer.formulas)
        and flushed <= allowed
        and inner.flush_result <= outer.flush_result
    )


def _cells(rule: Sum, inputs: Sequence[Values]) -> Iterator[tuple[frozenset[str], Box]]:
    """Each set of kinds that such lists can hold, with the limits of its cell."""
    atoms = {name: atoms_of(dtype) for name, dtype in rule.dtypes.items()}
    atoms |= {name: values.mask & ~EMPTY for name, values in zip(rule.op.inputs, inputs, strict=False)}
    places = places_by_kind(rule.lists, tuple(atoms[name] for name in rule.lists.names))
    for present in term_sets(rule, places):
        if NOTHING not in present or inputs[0].mask & EMPTY:
            yield present, cell_limits(rule, places, present, atoms)


def reachable_rows(rule: Sum, inputs: Sequence[Values]) -> set[Row]:
    return {
        row
        for present, limits in _cells(rule, inputs)
        for row, box in regions(rule.with_terms(present), limits)
        if row and possible(rule, present, box)
    }


def _row_parts(a: Sum, b: Sum, inputs: Sequence[Values], with_open: bool) -> Iterator[SumPart]:
    seen = set[object]()
    for present, limits in _cells(a, inputs):
        cells = a.with_terms(present), b.with_terms(present)
        if (key := (*(cell.rows for cell in cells), cells[0].table.value, limits)) in seen:
            continue
        seen.add(key)
        for (first, own), (second, other) in product(*(regions(cell, limits) for cell in cells)):
            if first and second and (box := intersect(own, other)) and possible(a, present, box):
                options = _options(first.then, shared(a.out)), _options(second.then, shared(a.out))
                a_in_b, b_in_a = is_among(*options), is_among(*options[::-1])
                is_open = any(isinstance(one, Allowed) and one.open for one in chain(*options))
                if not (a_in_b and b_in_a) or (with_open and is_open):
                    yield SumPart((first, second), a_in_b, b_in_a)


def _options(outcome: Outcome, out: DType) -> list[Outcome | Allowed]:
    return [settled(option, out) for option in alternatives(outcome)]


class Trials:
    """Lists to try on two rules, shortest first, each judged once."""

    def __init__(self, a: Sum, b: Sum, inputs: Sequence[Values]) -> None:
        self._rules, self._inputs = (a, b), inputs
        self._done = list[tuple[Listed, Verdict, Verdict]]()

    @cached_property
    def _waiting(self) -> Iterator[tuple[Listed, Verdict, Verdict]]:
        sources = [SumInputs(rule) for rule in self._rules if rule.unit] or [SumInputs(self._rules[0])]
        for make in (sources[0].short, *(source.sample for source in sources)):
            for key in filter(self._fits, sorted(make(), key=list_length)):
                yield from verdicts(*self._rules, key)

    def _fits(self, key: Key) -> bool:
        elements = ([x] if isinstance(x, int) else [b for run in x for b in pattern_of(run)] for x in key)
        return bool(list_length(key) or self._inputs[0].mask & EMPTY) and all(
            all(map(values.holds, own)) for values, own in zip(self._inputs, elements, strict=False)
        )

    def __iter__(self) -> Iterator[tuple[Listed, Verdict, Verdict]]:
        yield from list(self._done)
        for found in self._waiting:
            self._done.append(found)
            yield found
