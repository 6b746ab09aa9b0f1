"""Runs a normal form on sets of inputs. Each path is a cell, with its result as a formula.

The paths cover every input that the facts admit. They may overlap, and some may hold no input at all.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple, TypeAlias

from dtypespec.commands.diff.normal_forms import NormalForm, NormalTable, Part, Pipeline
from dtypespec.commands.diff.terms import (
    Exact,
    Facts,
    InputTerm,
    Known,
    Near,
    Negated,
    Real,
    Round,
    Term,
    Wrap,
)
from dtypespec.commands.diff.values import INF, NAN, SUBNORMAL, ZEROS, Values, closed, samples, stretches
from dtypespec.exact.allow import NotHeld, Point, allowed_by, fixed_result, no_result
from dtypespec.exact.evaluate import evaluate
from dtypespec.exact.ranges import ends, passed_on
from dtypespec.numerics import rounding as fits
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, Allowed
from dtypespec.numerics.classes import ANY, FINITE, NONZERO, SIGN_CLEAR, SIGN_SET, atoms_of
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import Name
from dtypespec.numerics.thresholds import WHOLE_LINE, Band
from dtypespec.spec.model import DEFAULT, VALUE, Row
from dtypespec.spec.outcomes import (
    Fixed,
    Nan,
    NoResult,
    Outcome,
    Rounded,
    SameAs,
    Sign,
    Within,
    alternatives,
    names_used,
    sign_of,
)

Choice: TypeAlias = Term | Allowed
Operands: TypeAlias = Mapping[str, tuple[Term, DType]]

_SIDES = (NONZERO & SIGN_CLEAR, NONZERO & SIGN_SET, ZEROS)


class CellPath(NamedTuple):
    facts: Facts
    choices: tuple[Choice, ...]  # any of these is allowed
    row: Row
    flushed: bool = False  # whether a subnormal became zero on the way


def follow(form: NormalForm, facts: Facts, args: Sequence[Term] | None = None) -> Iterator[CellPath]:
    terms = tuple(map(InputTerm, range(len(form.dtypes)))) if args is None else tuple(args)
    for known, kept in _flush(form, facts, terms):
        paths = _links(form, known, kept) if isinstance(form, Pipeline) else _look_up(form, known, kept)
        yield from paths if kept == terms else (path._replace(flushed=True) for path in paths)


@lru_cache(maxsize=1 << 12)
def image(form: NormalForm, inputs: tuple[Values, ...]) -> Values:
    """Covers every result that the form allows for the inputs."""
    if isinstance(form, Pipeline):
        return link_values(form, inputs)[-1]
    found = Values(form.out, 0)
    for path in follow(form, Facts.of(inputs)):
        for choice in path.choices:
            found = found.join(values_of(choice, path.facts, form.out))
    return found


def link_values(chain: Pipeline, inputs: Sequence[Values]) -> list[Values]:
    """The inputs as the links see them, then what each link may give."""
    found = [
        flushed(values) if flush else values for values, flush in zip(inputs, chain.flushed, strict=True)
    ]
    for link in chain.links:
        given = tuple(found[place] for place in link.args)
        found.append(image(link.form, given))
    # A step that is open leaves the whole result open, whatever the later ones do.
    is_open = any(
        _may_be_open(link.form, tuple(found[place] for place in link.args)) for link in chain.links[:-1]
    )
    return [*found[:-1], Values.of(chain.out)] if is_open else found


def flushed(values: Values) -> Values:
    signs = sum(side for side in (SIGN_CLEAR, SIGN_SET) if values.mask & SUBNORMAL & side)
    zeros = Values.of(values.dtype, ZEROS & (signs if values.dtype.has_negative_zero else ANY * bool(signs)))
    return values.within(~SUBNORMAL).join(zeros)


@lru_cache(maxsize=1 << 12)
def _may_be_open(form: NormalForm, inputs: tuple[Values, ...]) -> bool:
    choices = (choice for path in follow(form, Facts.of(inputs)) for choice in path.choices)
    return any(
        isinstance(one, Allowed) and one.open for each in choices for one in _passed_on(each, form.out)
    )


def values_of(choice: Choice, facts: Facts, out: DType) -> Values:
    if not isinstance(choice, Allowed):
        return facts.values(choice).seen_as(out)
    if choice.open:
        return Values.of(out)
    found = Values.of(out, {None: 0, "any": NAN, "+": NAN & SIGN_CLEAR, "-": NAN & SIGN_SET}[choice.nan])
    for bits in choice.values:
        found = found.join(Values.just(out, bits))
    for span in choice.spans:
        ends = (out.decode(end).value for end in span.ends(out, DEFAULT_TOLERANCE))
        found = found.join(Values.of(out, FINITE, *ends))
    return found


def _flush(form: NormalForm, facts: Facts, terms: tuple[Term, ...]) -> list[tuple[Facts, tuple[Term, ...]]]:
    ways = [(facts, terms)]
    for place, dtype in enumerate(form.dtypes):
        if form.flushed[place]:
            minus = Known(dtype, dtype.sign_bit * dtype.has_negative_zero)
            cases = (
                (~SUBNORMAL, terms[place]),
                (SUBNORMAL & SIGN_CLEAR, Known(dtype, 0)),
                (SUBNORMAL & SIGN_SET, minus),
            )
            ways = [
                (inside, (*now[:place], term, *now[place + 1 :]))
                for known, now in ways
                for mask, term in cases
                if (inside := known.narrowed(terms[place], dtype, mask))
            ]
    return ways


def _links(chain: Pipeline, facts: Facts, terms: tuple[Term, ...]) -> Iterator[CellPath]:
    place = len(terms) - len(chain.dtypes)
    form, args = chain.links[place].form, [terms[arg] for arg in chain.links[place].args]
    if place == len(chain.links) - 1:
        yield from follow(form, facts, args)
        return
    # A widening cast need not split the cell row by row.
    if len(args) == 1 and (copied := _copied_atoms(form)):
        if inside := facts.narrowed(args[0], form.dtypes[0], copied):
            yield from _links(chain, inside, (*terms, args[0]))
        rest = facts.narrowed(args[0], form.dtypes[0], ~copied)
        if rest is None:
            return
        facts = rest
    for path in follow(form, facts, args):
        for passed in (one for choice in path.choices for one in _passed_on(choice, form.out)):
            if isinstance(passed, Allowed):
                yield path._replace(choices=(passed._replace(dtype=chain.out),))
                continue
            for later in _links(chain, path.facts, (*terms, passed)):
                row = path.row if _says_more(path.row, later.row, chain) else later.row
                yield later._replace(row=row, flushed=later.flushed or path.flushed)


def _says_more(row: Row, later: Row, chain: Pipeline) -> bool:
    """A reader wants the row that a profile changed, or else the op's own, not the conversion after it."""
    return later.profile == DEFAULT and (row.profile != DEFAULT or row.op == chain.rule.op.name != later.op)


def _passed_on(choice: Choice, dtype: DType) -> Iterator[Choice]:
    """A step's result as the evaluator hands it to the next. An `Allowed` ends the chain."""
    if not isinstance(choice, Allowed) or choice.open:
        yield choice
        return
    if choice.refusal:
        yield Allowed(dtype, refusal=True)
    yield from (Known(dtype, bits) for value in passed_on(choice) for bits in dict.fromkeys(ends(value)))


@lru_cache(maxsize=1 << 10)
def _copied_atoms(form: NormalForm) -> int:
    """The atoms whose values a form with one input hands on unchanged."""
    (dtype,) = form.dtypes
    if not form.out.includes(dtype):
        return 0
    copied = atoms_of(dtype) & ~NAN
    for path in follow(form, Facts.of([Values.of(dtype)])):
        (given,) = path.facts.inputs()
        same = None if given.only is None else form.out.encode(dtype.decode(given.only))
        if path.choices != (InputTerm(0),) and (
            same is None or path.choices != (Allowed(form.out, (same,)),)
        ):
            copied &= ~given.mask
    return copied


def _look_up(table: NormalTable, facts: Facts, terms: Sequence[Term]) -> Iterator[CellPath]:
    named: dict[str, tuple[Term, DType]] = dict(
        zip(table.names, zip(terms, table.dtypes, strict=True), strict=True)
    )
    named |= {name: (Known(dtype, bits), dtype) for name, dtype, bits in table.constants}
    masks = [facts.values(named[name][0]).seen_as(named[name][1]).mask for name in table.operands]
    for part in table.parts:
        if not all(map(int.__and__, masks, part.box)):
            continue
        inside: Facts | None = facts
        for name, now, mask in zip(table.operands, masks, part.box, strict=False):
            if now & ~mask:
                inside = inside and inside.narrowed(*named[name], mask)
        for known, real, fit in _by_band(table, part, inside, named) if inside else ():
            row = part.row
            if row is None:
                _complain(table, known, named)
                continue
            ways: list[tuple[Facts, tuple[Choice, ...]]] = [(known, ())]
            for outcome in alternatives(row.then):
                ways = [
                    (after, (*choices, choice))
                    for before, choices in ways
                    for after, choice in _results(table, outcome, before, named, real, fit)
                ]
            if not ways:
                _complain(table, known, named)
            was_flushed = table.flush_result and bool(fit & fits.UNDERFLOW)
            yield from (CellPath(after, choices, row, was_flushed) for after, choices in ways)


def _complain(table: NormalTable, facts: Facts, named: Operands) -> None:
    """The proof shows that no input gets to a cell with no result. If one does, the evaluator says so."""
    if not table.rule.inner:
        given = (facts.values(named[name][0]).seen_as(named[name][1]) for name in table.names)
        for inputs in islice(product(*map(samples, given)), 4):
            evaluate(table.rule, inputs)


def _split(cells: Iterable[Facts], term: Term, dtype: DType, masks: Sequence[int]) -> list[Facts]:
    return [inside for facts in cells for mask in masks if (inside := facts.narrowed(term, dtype, mask))]


def _by_band(
    table: NormalTable, part: Part, facts: Facts, named: Operands
) -> Iterator[tuple[Facts, Real | None, int]]:
    """Split a cell at the thresholds that bound it, then by the class of `value`."""
    cells, value_bands = [facts], list[Band]()
    for one, mask in zip(table.thresholds, part.box[len(table.operands) :], strict=False):
        bands = [] if mask == one.everything else [band for _, band in one.bands(mask)]
        if one.name == VALUE:
            value_bands = bands
        elif bands:
            term, dtype = named[one.name]
            cells = [
                inside
                for cell, band in product(cells, bands)
                if (held := cell.narrowed(term, dtype, atoms_of(dtype, band)))
                and (inside := held.bounded(term, *closed(band)))
            ]
    for cell in cells:
        for known, real, fit in _by_value(table, part, cell, named, bool(value_bands)):
            for band in value_bands or [WHOLE_LINE]:
                if real is None or not band.cuts:
                    yield from [] if band.low else [(known, real, fit)]
                elif inside := known.bounded(real, *closed(band)):
                    yield inside, real, fit


def _by_value(
    table: NormalTable, part: Part, facts: Facts, named: Operands, is_compared: bool
) -> Iterator[tuple[Facts, Real | None, int]]:
    """Split a cell by the class of `value`, where that matters."""
    value, wanted = table.value, part.box[-1]
    is_read = is_compared or part.then is None or VALUE in names_used(part.then)
    if not value or not wanted & fits.SOME_VALUE or (not is_read and not fits.SOME_VALUE & ~wanted):
        if value and not wanted & fits.SOME_VALUE and _has_value(table, facts, named):
            return
        yield facts, None, fits.NO_VALUE
        return
    real = _value(table, named)
    cells = [facts]
    for name in value.operands if isinstance(real, Exact) else ():
        cells = _split(cells, *named[name], _SIDES)
    for cell in cells:
        low, high = cell.range(real)
        if wanted & fits.NO_VALUE and isinstance(real, Exact) and cell.enclosure(real) is None:
            yield cell, None, fits.NO_VALUE
        for fit, start, end in stretches(table.out, table.rounding, table.flush_result):
            if not fit & wanted or start > high or end < low:
                continue
            inside = cell.bounded(real, start, end)
            if inside and fit & ~wanted:
                inside = inside.holding(real, table.out, bool(fit & wanted & fits.EXACT))
            if inside:
                yield inside, real, fit


def _value(table: NormalTable, named: Operands) -> Real:
    assert table.value
    root = table.value.root
    if isinstance(root, Name) and root.name in named:
        return named[root.name][0]
    return Exact(table.value, tuple(named[name][0] for name in table.value.operands))


def _has_value(table: NormalTable, facts: Facts, named: Operands) -> bool:
    assert table.value
    if any(facts.values(named[name][0]).mask & (NAN | INF) for name in table.value.operands):
        return False
    real, cells = _value(table, named), [facts]
    for name in table.value.operands:
        cells = _split(cells, *named[name], _SIDES)
    return not isinstance(real, Exact) or all(cell.enclosure(real) for cell in cells)


def _by_sign(
    sign: Sign | None, facts: Facts, named: Operands, fit: int
) -> Iterator[tuple[Facts, bool | None]]:
    if sign is None:
        yield facts, None
        return
    names = [name for name in sign.factors if name != VALUE]
    start = sign.negated + sign.factors.count(VALUE) * bool(fit & fits.NEGATIVE)
    for signs in product((False, True), repeat=len(names)):
        inside: Facts | None = facts
        for name, negative in zip(names, signs, strict=True):
            inside = inside and inside.narrowed(*named[name], SIGN_SET if negative else SIGN_CLEAR)
        if inside:
            yield inside, sum(signs, start) % 2 == 1


def _results(
    table: NormalTable, outcome: Outcome, facts: Facts, named: Operands, real: Real | None, fit: int
) -> Iterator[tuple[Facts, Choice]]:
    """A result that the dtype cannot hold ends the path: the proof shows that no input gets there."""
    out = table.out
    if isinstance(outcome, NoResult):
        yield facts, no_result(outcome, out)
    elif isinstance(outcome, Rounded | Within):
        if real is not None:
            yield from _roundings(table, outcome, facts, named, real, fit)
    else:
        for known, negative in _by_sign(sign_of(outcome), facts, named, fit):
            if isinstance(outcome, SameAs):
                yield from _copies(known, *named[outcome.name], out, negative)
            elif isinstance(outcome, Fixed) and (held := fixed_result(outcome, out, negative)):
                yield known, held


def _copies(
    facts: Facts, term: Term, dtype: DType, out: DType, negative: bool | None
) -> Iterator[tuple[Facts, Choice]]:
    rest = ANY
    if dtype is not out:
        rest &= ~NAN
        if (nans := facts.narrowed(term, dtype, NAN)) and (held := fixed_result(Nan(), out, negative)):
            yield nans, held
    if not (out.has_negative_zero and dtype.has_negative_zero) and (dtype is not out or negative is not None):
        rest &= ~ZEROS
        if zeros := facts.narrowed(term, dtype, ZEROS):
            yield zeros, Allowed(out, (out.sign_bit * bool(negative and out.has_negative_zero),))
    kept = ANY if negative is None else SIGN_SET if negative else SIGN_CLEAR
    kept |= 0 if out.has_signed_nan else NAN
    for mask, result in ((rest & kept, term), (rest & ~kept, Negated(term, out))):
        if inside := facts.narrowed(term, dtype, mask):
            yield inside, result


def _roundings(
    table: NormalTable, outcome: Rounded | Within, facts: Facts, named: Operands, real: Real, fit: int
) -> Iterator[tuple[Facts, Choice]]:
    out, how = table.out, outcome.how if isinstance(outcome, Rounded) else "within"
    was_flushed = table.flush_result and bool(fit & fits.UNDERFLOW)
    if fit == fits.ZERO_VALUE or (was_flushed and how != "neighbour"):
        value = facts.range(real)[0]
        for known, negative in _by_sign(None if value else outcome.sign, facts, named, fit):
            settled = replace(outcome, sign=Sign(bool(negative)))
            try:
                yield known, allowed_by(settled, table.rule, Point({}, (), value))._replace(dtype=out)
            except NotHeld:
                continue
        return
    rounded = Round(real, out, table.rounding, named[table.random][0] if table.random else None)
    if fit & fits.OVERFLOW:
        if how == "wrapped":
            yield facts, Wrap(rounded)
    elif isinstance(outcome, Within):
        yield facts, Near(rounded, replace(outcome, sign=None))
    elif fit & fits.EXACT and not isinstance(real, Exact) and facts.is_held(real, out):
        yield facts, real
    else:
        yield facts, Near(rounded, None, was_flushed) if how == "neighbour" else rounded
