"""Intersects the cells of two rules, and keeps those that the tables do not prove equal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import chain, islice

from dtypespec.analysis.solve import Inputs
from dtypespec.commands.diff.examples import at_edges, at_random, by_aiming, from_step, plain_inputs
from dtypespec.commands.diff.inclusion import Relation, Results, relation
from dtypespec.commands.diff.normal_forms import NormalForm, NormalTable, Pipeline, normal_form
from dtypespec.commands.diff.paths import CellPath, follow, link_values
from dtypespec.commands.diff.terms import Facts
from dtypespec.commands.diff.values import Values
from dtypespec.exact.evaluate import step_results
from dtypespec.ir.boxes import intersect
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed
from dtypespec.spec.model import Row
from dtypespec.spec.outcomes import NoResult, Outcome, alternatives


@dataclass(frozen=True, eq=False)
class Candidate:
    """Inputs on which two rules may differ."""

    rows: tuple[Row, Row]
    flushed: tuple[bool, bool]
    inputs: tuple[Values, ...]  # bounds on each input, or on all the elements of a reduction
    a_in_b: bool  # proven: B allows all that A does
    b_in_a: bool
    is_open: bool  # one side leaves the result unspecified or undefined
    admits: Callable[[Inputs], bool] = field(repr=False)
    likely: Callable[[], Iterator[Inputs]] = field(repr=False)  # a few simple inputs
    unlikely: Callable[[], Iterator[Inputs]] = field(repr=False)  # those that take work to find
    relation: Relation | None = None  # set where it is the same for every input
    facts: Facts | None = None  # all that `admits` tests, where that is known
    needs: tuple[int, ...] = ()  # a reduction has an element in each of these masks


def candidates(a: Rule, b: Rule, inputs: tuple[Values, ...], with_open: bool = False) -> Sequence[Candidate]:
    """Every input on which the rules differ is in one of these. `with_open` adds those open in both."""
    return list(between(normal_form(a), normal_form(b), inputs, with_open))


def between(a: NormalForm, b: NormalForm, inputs: tuple[Values, ...], with_open: bool) -> Iterator[Candidate]:
    if not with_open and a == b:
        return
    if isinstance(a, Pipeline) and isinstance(b, Pipeline) and a.shape == b.shape and a.rule.table.steps:
        yield from _step_by_step(a, b, inputs, with_open)
        return
    if (
        isinstance(a, NormalTable)
        and isinstance(b, NormalTable)
        and replace(a, parts=()) == replace(b, parts=())
    ):
        a = _where_rows_differ(a, b, with_open)
    for first in follow(a, Facts.of(inputs)):
        for second in follow(b, first.facts):
            if found := _candidate(a, first, second, with_open):
                yield found


def leaves_open(outcome: Outcome | None) -> bool:
    options = alternatives(outcome) if outcome else ()
    return any(isinstance(one, NoResult) and one.kind != "error" for one in options)


def _where_rows_differ(a: NormalTable, b: NormalTable, with_open: bool) -> NormalTable:
    parts = [
        replace(own, box=common)
        for own in a.parts
        for other in b.parts
        if (common := intersect(own.box, other.box))
        and (own.then != other.then or (with_open and leaves_open(own.then)))
    ]
    return replace(a, parts=tuple(parts))


def _candidate(form: NormalForm, first: CellPath, second: CellPath, with_open: bool) -> Candidate | None:
    facts = second.facts
    is_open = any(isinstance(one, Allowed) and one.open for one in (*first.choices, *second.choices))
    is_wanted = with_open and is_open
    if first.choices == second.choices and not is_wanted:
        return None
    if not facts.is_possible():
        return None
    a, b = (Results.of(path.choices, facts, form.out) for path in (first, second))
    a_in_b, b_in_a = a.is_inside(b, facts), b.is_inside(a, facts)
    if a_in_b and b_in_a and not is_wanted:
        return None
    choices = (*first.choices, *second.choices)
    return Candidate(
        (first.row, second.row),
        (first.flushed, second.flushed),
        facts.inputs(),
        a_in_b,
        b_in_a,
        is_open,
        facts.admits,
        partial(plain_inputs, facts.inputs()),
        partial(by_aiming, facts, choices),
        None if a.formulas or b.formulas else relation(a.fixed, b.fixed),
        facts,
    )


def _step_by_step(
    a: Pipeline, b: Pipeline, inputs: tuple[Values, ...], with_open: bool
) -> Iterator[Candidate]:
    """Chains of one shape can differ only where a step does. If no step allows more, nor does the whole."""
    reaching = list(map(Values.join, link_values(a, inputs), link_values(b, inputs)))
    for own, other in zip(a.links, b.links, strict=True):
        given = tuple(reaching[place] for place in own.args)
        for inner in _in_step(own.form, other.form, (own.form.rule, other.form.rule), given, with_open):
            yield replace(
                inner,
                inputs=inputs,
                admits=partial(_reaches, (a.rule, b.rule), own.args, inner, inputs),
                likely=partial(from_step, inputs, given, inner.likely),
                unlikely=partial(_hard_to_reach, a.rule, inputs, given, inner),
                relation=None,
                facts=None,
            )


def _hard_to_reach(
    rule: Rule, inputs: Sequence[Values], given: Sequence[Values], inner: Candidate
) -> Iterator[Inputs]:
    if inner.relation is None:
        yield from chain.from_iterable(zip(at_random(inputs), at_edges(rule, inputs), strict=False))
        yield from islice(at_random(inputs), 20)
    yield from from_step(inputs, given, inner.unlikely)


@lru_cache(maxsize=1 << 10)
def _in_step(
    a: NormalForm, b: NormalForm, _rules: tuple[Rule, Rule], inputs: tuple[Values, ...], with_open: bool
) -> list[Candidate]:
    """Equal forms may come from different rows, so the rules are part of the key."""
    return list(between(a, b, inputs, with_open))


def _reaches(
    rules: tuple[Rule, Rule],
    places: Sequence[int],
    inner: Candidate,
    bounds: Sequence[Values],
    inputs: Inputs,
) -> bool:
    if not all(map(Values.holds, bounds, inputs)):
        return False
    for rule in rules:
        named = step_results(rule, inputs)
        if named is None:  # a step refuses, and nothing tells which
            return True
        results = [named[name] for name in (*rule.op.inputs, *(step.name for step in rule.steps))]
        if inner.admits(tuple(results[place] for place in places)):
            return True
    return False
