"""The exact evaluator: one input at a time, slow and plainly right. Every expected value comes from here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, islice, product
from operator import and_
from typing import NamedTuple

from gmpy2 import mpq

from dtypespec.errors import UsageError
from dtypespec.exact.allow import NotHeld, Point, allowed_by, first_match
from dtypespec.exact.ranges import MAX_SPAN, Range, Value, decide_over, ends, merged, passed_on, pieces
from dtypespec.ir.lower import inherited
from dtypespec.ir.rule import Reduce, Rule
from dtypespec.numerics.allowed import Allowed, union
from dtypespec.numerics.classes import EMPTY, INPUT_CLASSES, classify
from dtypespec.numerics.dtype import ONE, ZERO, Datum, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.exact import exact_value
from dtypespec.numerics.expression import Apply, Constant
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.literals import show
from dtypespec.numerics.rationals import as_fraction
from dtypespec.numerics.rounding import ALL_FITS, NO_VALUE, encode_signed, round_to
from dtypespec.numerics.runs import Repeats
from dtypespec.numerics.thresholds import Cut
from dtypespec.spec.model import VALUE, Row
from dtypespec.spec.outcomes import Folded, NoResult, Rounded, alternatives, describe

_SUBNORMAL = INPUT_CLASSES["subnormal"]
_MAX_UNORDERED = 9


class Verdict(NamedTuple):
    allowed: Allowed
    row: Row  # the row that decided; a step's row where the table has none of its own


def evaluate(rule: Rule, inputs: Sequence[int]) -> Verdict:
    """What the rule allows for some bits: one for each input, or all the elements of a reduction."""
    if rule.rejected:
        return Verdict(Allowed(rule.out, refusal=True), rule.rows[0].row)
    if isinstance(rule, Reduce):
        return _reduce(rule, inputs, range(len(inputs)))
    if not rule.steps:
        return decide(rule, locate_inputs(rule, tuple(inputs)))
    return _gathered(_follow_steps(rule, _named(rule, inputs), 0))


def preferred(rule: Rule, inputs: Sequence[int]) -> int | None:
    """The one result that the generated kernel gives, up to a NaN's free bits. None is a refusal.

    It is the nearest ancestor profile's result if the row allows that, else the row's first.
    """
    if rule.steps:
        named = step_results(rule, inputs)
        if named is None or not rule.rows:
            return None if named is None else named[rule.steps[-1].name]
        allowed = decide(rule, locate(rule, named)).allowed
    else:
        allowed = evaluate(rule, inputs).allowed
    choices = len(allowed.values) + len(allowed.spans) + bool(allowed.nan)
    if (allowed.open or choices > 1) and (parent := inherited(rule)):
        bits = preferred(parent, inputs)
        if bits is not None and allowed.admits(bits):
            return bits
    return allowed.first


# Steps, folds and chains meet the same few operands again and again, from one call to the next.
evaluate_inner = lru_cache(maxsize=1 << 16)(evaluate)
_preferred_inner = lru_cache(maxsize=1 << 16)(preferred)


def step_results(rule: Rule, inputs: Sequence[int]) -> dict[str, int] | None:
    """The inputs and the preferred result of each step, or None if a step refuses."""
    named = _named(rule, inputs)
    for step in rule.steps:
        result = _preferred_inner(step.rule, tuple([named[name] for name in step.inputs]))
        if result is None:
            return None
        named[step.name] = result
    return named


def locate(rule: Rule, named: Mapping[str, int]) -> Point:
    """The cell that some operands fall in, with their exact value."""
    dtypes, table, expression = rule.dtypes, rule.table, rule.value
    atoms, data, operands = [], {}, {}
    for name in table.operands:
        data[name], atom = classify(dtypes[name], named[name])
        atoms.append(atom)
        if data[name].kind == "finite":
            operands[name] = data[name].value
    if rule.thresholds:
        atoms += [one.classify(data[one.name]) for one in rule.thresholds if one.name != VALUE]
    cuts = rule.band_axes[VALUE][1].cuts if VALUE in rule.band_axes else ()
    if expression and all(map(operands.__contains__, expression.operands)) and not _is_refused(rule, atoms):
        value = exact_value(expression, operands)
        if value is not None:
            if not rule.out.is_float and abs(value) > 1 << 64 and _wraps(rule, atoms, value):
                value = exact_value(expression, operands, wraps=True) or ZERO
            if cuts:
                atoms.append(1 << sum(_passes(cut, value, expression, operands) for cut in cuts))
            random = mpq(named[table.random], 1 << dtypes[table.random].bits) if table.random else ZERO
            fit, rounded = round_to(value, rule.out, rule.rounding, flush=rule.flush_result, random=random)
            return Point(named, (*atoms, fit), value, rounded)
    return Point(named, (*atoms, *[1] * bool(cuts), NO_VALUE))


def _is_refused(rule: Rule, atoms: Sequence[int]) -> bool:
    """Whether a threshold on the inputs leaves no result, in which case `value` may be past working out."""
    if not rule.thresholds or VALUE in rule.band_axes:
        return False
    for row, boxes in rule.rows:
        if fits := [box[-1] for box in boxes if all(map(and_, box, atoms))]:
            return ALL_FITS in fits and isinstance(row.then, NoResult)
    return False


def _wraps(rule: Rule, atoms: Sequence[int], value: Rational) -> bool:
    """Whether a row may take the low bits of a value that is out of range."""
    cell = *atoms, *[-1] * (VALUE in rule.band_axes), round_to(value, rule.out)[0]
    rows = (row for row, boxes in rule.rows if any(all(map(and_, box, cell)) for box in boxes))
    return any(
        Rounded("wrapped") in alternatives(row.then)
        for row in islice(rows, None if VALUE in rule.band_axes else 1)
    )


def _passes(cut: Cut, value: Rational, expression: Expression, operands: Mapping[str, Rational]) -> bool:
    """`value` may only stand in for the true one, which can lie on the other side of a cut such as 0.1."""
    limit = cut.rational
    step = power_of_two(
        floor_log2(abs(limit) or ONE) - 64
    )  # a stand-in is on the right side of each multiple
    if not expression.is_rational and limit % step and abs(value - limit) < step:
        root = Apply("-", (expression.root, Constant(as_fraction(limit))))
        gap = Expression(f"({expression.text}) - {limit}", root, numbers=expression.numbers)
        value = limit + (exact_value(gap, operands) or ZERO)
    return cut.is_passed_by(value)


@lru_cache(maxsize=1 << 12)
def locate_inputs(rule: Rule, inputs: tuple[int, ...]) -> Point:
    """For a rule with no steps. An input is located once when it is chosen, and again when it is judged."""
    return locate(rule, _named(rule, inputs))


def possible_results(allowed: Allowed) -> list[int] | None:
    """Bits that stand for everything allowed, for a later op to take as input. None if they are too many."""
    dtype, found = allowed.dtype, list(allowed.values)
    if allowed.open:
        return None
    for best, low, high in allowed.spans:
        if low is None or high is None or dtype.rank(high) - dtype.rank(low) > MAX_SPAN:
            return None
        found += [best, low, high, *map(dtype.unrank, range(dtype.rank(low) + 1, dtype.rank(high)))]
    return list(dict.fromkeys(found + allowed.quiet_nans))


def describe_call(rule: Rule, inputs: Sequence[int]) -> str:
    dtypes = rule.element_dtypes(len(inputs))
    values = [show(dtype, bits) for dtype, bits in zip(dtypes, inputs, strict=True)]
    if rule.op.is_reduction:
        return f"{rule.op.inputs[0]} = [{', '.join(values)}] in {rule}"
    return f"{', '.join(map(' = '.join, zip(rule.op.inputs, values, strict=True)))} in {rule}"


def _flushed(rule: Rule, dtype: DType, bits: int) -> int:
    if dtype in rule.flush_inputs:
        datum, atom = classify(dtype, bits)
        if atom & _SUBNORMAL:
            return encode_signed(Datum("finite", datum.negative), dtype) or 0
    return bits


def _named(rule: Rule, inputs: Sequence[int]) -> dict[str, int]:
    if rule.flush_inputs:
        inputs = [_flushed(rule, dtype, bits) for dtype, bits in zip(rule.inputs, inputs, strict=True)]
    named = dict(zip(rule.resolved.op.inputs, inputs, strict=True))
    named.update(rule.constants)
    return named


def deciding_index(rule: Rule, cell: tuple[int, ...]) -> int:
    if (index := first_match(rule, cell)) is None:
        raise UsageError(f"{rule.table.at}: no row decides this input of {rule}; run `dtypespec validate`")
    return index


def decide(rule: Rule, point: Point) -> Verdict:
    row = rule.rows[deciding_index(rule, point.cell)].row
    try:
        return Verdict(allowed_by(row.then, rule, point), row)
    except NotHeld:
        raise _not_held(rule, row) from None


def _not_held(rule: Rule, row: Row) -> UsageError:
    return UsageError(f"{row.at}: {rule} cannot give `{describe(row.then)}`; run `dtypespec validate`")


def _follow_steps(rule: Rule, named: Mapping[str, Value], index: int) -> Iterator[tuple[Verdict, bool]]:
    """A verdict for each way that the remaining steps may go, and whether it came through a range."""
    if index == len(rule.steps):
        yield from _decide_any(rule, named)
        return
    step = rule.steps[index]
    inputs = tuple([named[name] for name in step.inputs])
    is_wide = Range in map(type, inputs)
    allowed, row = verdict = (_evaluate_over if is_wide else evaluate_inner)(step.rule, inputs)
    if allowed.open or (index == len(rule.steps) - 1 and not rule.rows):
        yield Verdict(Allowed(rule.out, open=allowed.open), row) if allowed.open else verdict, is_wide
        return
    if allowed.refusal:
        yield Verdict(Allowed(rule.out, refusal=True), row), is_wide
    for value in passed_on(allowed):
        for later, is_too in _follow_steps(rule, {**named, step.name: value}, index + 1):
            yield later, is_wide or is_too


def _decide_any(rule: Rule, named: Mapping[str, Value]) -> Iterator[tuple[Verdict, bool]]:
    points = {name: value for name, value in named.items() if not isinstance(value, Range)}
    if all(name in points for name in rule.table.operands):
        yield decide(rule, locate(rule, points)), False
        return
    names = rule.table.operands
    for chosen in product(*(pieces(rule, name, named[name]) for name in names)):
        yield from (
            (Verdict(*x), True) for x in decide_over(rule, points | dict(zip(names, chosen, strict=True)))
        )


def _gathered(ways: Iterable[tuple[Verdict, bool]]) -> Verdict:
    verdicts, wide = zip(*ways, strict=True)
    allowed = union(verdict.allowed for verdict in verdicts)
    if any(wide) and not allowed.open:
        allowed = merged(allowed, verdicts[0].allowed.first)
    return Verdict(allowed, next(v.row for v in verdicts if v.allowed.open == allowed.open))


def _evaluate_over(rule: Rule, inputs: Sequence[Value]) -> Verdict:
    """As `evaluate`, where some inputs are ranges."""

    def flushed(dtype: DType, value: Value) -> Value:
        low = ends(value)[0]
        return value if (zero := _flushed(rule, dtype, low)) == low else zero

    cut = (pieces(rule, name, value) for name, value in zip(rule.op.inputs, inputs, strict=True))
    named = (
        dict(zip(rule.op.inputs, map(flushed, rule.inputs, each), strict=True)) for each in product(*cut)
    )
    return _gathered(way for each in named for way in _follow_steps(rule, {**each, **rule.constants}, 0))


def reduction_cell(rule: Rule, elements: Sequence[int]) -> tuple[int, int]:
    """A reduction's input is in a class if any of its elements is."""
    (dtype,) = rule.inputs
    atoms = {classify(dtype, _flushed(rule, dtype, bits))[1] for bits in elements}
    return sum(atoms) or EMPTY, NO_VALUE


def evaluate_runs(rule: Rule, runs: Repeats) -> Verdict:
    """For a long reduction. A fold picks one of its operands, so only the ends of a run can matter."""
    assert isinstance(rule, Reduce)
    ends, start = dict[int, int](), 0
    for bits, count in runs:
        ends[start] = ends[start + count - 1] = bits
        start += count
    return _reduce(rule, list(ends.values()), list(ends))


def _reduce(rule: Reduce, elements: Sequence[int], places: Sequence[int]) -> Verdict:
    (dtype,) = rule.inputs
    point = Point({}, reduction_cell(rule, elements))
    row = rule.rows[deciding_index(rule, point.cell)].row
    elements = [_flushed(rule, dtype, bits) for bits in elements]
    distinct = tuple(dict.fromkeys(elements))  # the fold picks among its operands, so a repeat adds nothing
    choices = []
    for outcome in alternatives(row.then):
        try:
            if not isinstance(outcome, Folded):
                choices.append(allowed_by(outcome, rule, point))
            elif outcome.what == "folded":
                choices.append(_fold_in_any_order(rule.pair, distinct))
            else:
                placed = dict(zip(places, elements, strict=True))
                choices.append(_index(rule, _fold_in_any_order(rule.pair, distinct), placed, outcome))
        except NotHeld:
            raise _not_held(rule, row) from None
    return Verdict(union(choices), row)


def _index(rule: Rule, winner: Allowed, elements: Mapping[int, int], outcome: Folded) -> Allowed:
    """Zeros tie whatever their signs, and so do NaNs."""

    def tie_key(bits: int) -> object:
        return "nan" if classify(winner.dtype, bits)[0].is_nan else winner.dtype.rank(bits)

    results = possible_results(winner)
    keys = {place: tie_key(bits) for place, bits in elements.items()}
    if results is None or any(tie_key(bits) not in keys.values() for bits in results):
        return Allowed(rule.out, open=winner.open or "unspecified")
    choose = min if outcome.what == "first_index" else max
    places = (choose(place for place, key in keys.items() if key == tie_key(bits)) for bits in results)
    return Allowed(rule.out, tuple(dict.fromkeys(map(rule.out.bits_of, places))), refusal=winner.refusal)


@lru_cache(maxsize=1 << 10)
def _fold_in_any_order(fold: Rule, distinct: tuple[int, ...]) -> Allowed:
    if not distinct:
        raise NotHeld
    # An element that has met no other may still be folded with itself, or with the fold's start.
    alone = [evaluate_inner(fold, (bits, bits)).allowed for bits in distinct]
    pairs = (
        [evaluate_inner(fold, pair).allowed for pair in (both, both[::-1])]
        for both in combinations(distinct, 2)
    )
    if all(one == other and len(one.values) + bool(one.nan) == 1 for one, other in pairs):
        total = alone[0]
        for other in alone[1:]:
            total = _combine(fold, total, other)
        return total
    if len(distinct) > _MAX_UNORDERED:
        raise UsageError(
            f"the order of folding matters here, so give at most {_MAX_UNORDERED} different values"
        )
    subsets = {1 << place: allowed for place, allowed in enumerate(alone)}
    for subset in range(1, 1 << len(distinct)):
        if subset not in subsets:
            parts = (part for part in range(1, subset) if part & subset == part)
            splits = dict.fromkeys((subsets[part], subsets[subset ^ part]) for part in parts)
            subsets[subset] = union(_combine(fold, *split) for split in splits)
    return subsets[(1 << len(distinct)) - 1]


def _combine(fold: Rule, left: Allowed, right: Allowed) -> Allowed:
    lefts, rights = possible_results(left), possible_results(right)
    if lefts is None or rights is None:
        return union([left, right, Allowed(fold.out, open="unspecified")])
    refusal = Allowed(fold.out, refusal=left.refusal or right.refusal)
    return union([refusal, *(evaluate_inner(fold, pair).allowed for pair in product(lefts, rights))])
