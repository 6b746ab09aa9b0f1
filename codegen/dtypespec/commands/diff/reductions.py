"""The cells of two reductions. A cell is a pair of rows, with the elements that lead to both."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import islice, permutations

from dtypespec.analysis.solve import Inputs
from dtypespec.commands.diff.candidates import Candidate, between, leaves_open
from dtypespec.commands.diff.inclusion import is_among, settled
from dtypespec.commands.diff.normal_forms import NormalForm, NormalTable, Reduction, reduction_of
from dtypespec.commands.diff.paths import flushed, follow, image, values_of
from dtypespec.commands.diff.terms import Facts
from dtypespec.commands.diff.values import NAN, SUBNORMAL, ZEROS, Values, samples
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.classes import ANY, EMPTY, each_atom
from dtypespec.numerics.dtype import ZERO
from dtypespec.spec.model import Row
from dtypespec.spec.outcomes import Folded, Outcome, alternatives


def reduction_candidates(a: Rule, b: Rule, elements: Values, with_open: bool = False) -> Iterator[Candidate]:
    """`elements.mask` has `EMPTY` if there may be none."""
    own, other = reduction_of(a), reduction_of(b)
    if own == other and not with_open:
        return
    atoms = elements.mask
    for row_a, needed_a, later_a in _rows(own.table):
        for row_b, needed_b, later_b in _rows(other.table):
            mask = atoms & later_a & later_b & ~EMPTY
            needed = (needed_a & mask, needed_b & mask)
            if needed_a & needed_b & atoms & EMPTY:
                yield from _cell(own, other, (row_a, row_b), elements.within(0), (0, 0), with_open)
            if all(needed):
                yield from _cell(own, other, (row_a, row_b), elements.within(mask), needed, with_open)


def reduction_image(rule: Rule, elements: Values) -> Values:
    """Covers every result that the rule allows."""
    side = reduction_of(rule)
    out, found = side.table.out, Values(side.table.out, 0)
    for row, needed, _ in _rows(side.table):
        for option in (
            _settled(side, row.then, elements.within(0), elements) if needed & elements.mask else ()
        ):
            if isinstance(option, Allowed):
                found = found.join(values_of(option, Facts.of(()), out))
            elif option == Folded("folded"):
                found = found.join(folded_values(elements.within(ANY), [side.pair], side.table.flushed[0]))
            else:
                found = found.join(
                    Values.of(out, low=ZERO) if _is_index(side, option, elements) else Values.of(out)
                )
    return found


def _is_index(side: Reduction, option: Outcome, elements: Values) -> bool:
    """A fold that may give something other than an element leaves the index unspecified."""
    paths = follow(side.pair, Facts.of((elements.within(ANY),) * 2))
    choices = (one for path in paths for one in path.choices if isinstance(one, Allowed))
    return isinstance(option, Folded) and not any(one.open for one in choices)


def folded_values(elements: Values, folds: Sequence[NormalForm], is_flushed: bool = False) -> Values:
    """The elements, and all that folding them may give: one result is an operand of the next folding."""
    reach = elements.join(flushed(elements)) if is_flushed else elements
    for _ in range(3):
        wider = reduce(Values.join, (image(fold, (reach, reach)) for fold in folds), reach)
        if wider == reach:
            return reach
        reach = wider
    return Values.of(elements.dtype)


def _rows(table: NormalTable) -> Iterator[tuple[Row, int, int]]:
    """Each row, the atoms that select it, and the atoms that select no earlier one."""
    left = -1
    for part in table.parts:
        mask = part.box[0]
        if table.flushed[0]:
            subnormals = (Values.of(table.dtypes[0], atom) for atom in each_atom(SUBNORMAL))
            mask = mask & ~SUBNORMAL | sum(one.mask for one in subnormals if flushed(one).mask & mask)
        yield table.row_of(part), mask & left, left
        left &= ~mask


def _cell(
    a: Reduction,
    b: Reduction,
    rows: tuple[Row, Row],
    elements: Values,
    needed: tuple[int, int],
    with_open: bool,
) -> Iterator[Candidate]:
    sides = ((a, rows[0], needed[0]), (b, rows[1], needed[1]))
    own, other = (_settled(side, row.then, elements.within(mask), elements) for side, row, mask in sides)
    a_in_b, b_in_a = is_among(own, other), is_among(other, own)
    is_open = any(leaves_open(row.then) for row in rows)
    steps: list[Candidate] = []
    is_flushed = [side.table.flushed[0] and bool(elements.mask & SUBNORMAL) for side in (a, b)]
    folded = [one for one in (*own, *other) if isinstance(one, Folded)]
    if folded and not all(_nan_wins(side.pair, elements.within(mask), elements) for side, _, mask in sides):
        reach = folded_values(elements, [a.pair, b.pair], any(is_flushed))
        steps = list(between(a.pair, b.pair, (reach, reach), with_open))
        if all(one.what != "folded" for one in folded):
            steps = [step for step in steps if not _gives_zero(step, a.pair, b.pair)]
        is_alike = is_flushed[0] == is_flushed[1]
        a_in_b &= leaves_open(rows[1].then) or (is_alike and all(step.a_in_b for step in steps))
        b_in_a &= leaves_open(rows[0].then) or (is_alike and all(step.b_in_a for step in steps))
        is_open |= any(step.is_open for step in steps)
    else:
        is_flushed = [False, False]
    if a_in_b and b_in_a and not (with_open and is_open):
        return
    shown = steps[0].rows if steps and own == other else rows
    yield Candidate(
        shown,
        (is_flushed[0], is_flushed[1]),
        (elements,),
        a_in_b,
        b_in_a,
        is_open,
        partial(_admits, elements, needed),
        partial(_sequences, elements, needed, steps, 2),
        partial(_sequences, elements, needed, steps, 6),
        needs=needed,
    )


def _settled(side: Reduction, outcome: Outcome, needed: Values, elements: Values) -> list[Outcome | Allowed]:
    """Each option as a set of results, where it is the same for the whole cell."""
    out = side.table.out
    return [
        Allowed(out, nan="any")
        if option == Folded("folded") and _nan_wins(side.pair, needed, elements)
        else settled(option, out)
        for option in alternatives(outcome)
    ]


def _nan_wins(fold: NormalForm, needed: Values, elements: Values) -> bool:
    """Whether the cell holds a NaN that turns every result into any NaN."""
    if not needed.mask or needed.mask & ~NAN:
        return False
    nans, anything = Values.of(elements.dtype, NAN), Values.of(elements.dtype)
    for pair in ((nans, anything), (anything, nans)):
        if any(path.choices != (Allowed(fold.out, nan="any"),) for path in follow(fold, Facts.of(pair))):
            return False
    choices = (one for path in follow(fold, Facts.of((elements, elements))) for one in path.choices)
    return not any(isinstance(one, Allowed) and (one.open or one.refusal) for one in choices)


def _gives_zero(step: Candidate, *folds: NormalForm) -> bool:
    """An index does not depend on which zero wins."""
    paths = (path for fold in folds for path in follow(fold, Facts.of(step.inputs)))
    out = folds[0].out
    return all(not values_of(one, path.facts, out).mask & ~ZEROS for path in paths for one in path.choices)


def _admits(elements: Values, needed: tuple[int, int], inputs: Inputs) -> bool:
    if not elements.mask or not inputs:
        return not elements.mask and not inputs
    atoms = sum({Values.just(elements.dtype, bits).mask for bits in inputs})
    return all(map(elements.holds, inputs)) and all(atoms & mask for mask in needed)


def _sequences(
    elements: Values, needed: tuple[int, int], steps: Sequence[Candidate], count: int
) -> Iterator[Inputs]:
    if not elements.mask:
        yield ()
        return
    seeds = [found for step in steps for found in islice(step.likely(), count)]
    subnormals = samples(elements.within(SUBNORMAL))[:count]
    plain = samples(elements)[:count]
    seeds += [
        (),
        *((bits,) for bits in (*plain, *subnormals)),
        *((zero, s) for zero in plain[:1] for s in subnormals),
    ]
    for first in samples(elements.within(needed[0]))[: count // 2]:
        for second in (first, *samples(elements.within(needed[1]))[:1]):
            for seed in seeds:
                yield from [seed] if seed else [(first, first)]
                yield from permutations(dict.fromkeys((first, second, *seed)))
