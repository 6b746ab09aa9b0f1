"""Covers the borders between an op's rows, which derived inputs leave to chance.

Each class of each operand is tried wherever it alone keeps a row from deciding, and wherever a row hides a
later one. So are the inputs one step across a border. A border is the same in most dtypes, so it is covered
just twice: with plain values in the most familiar wide dtype that has it, and with others in a narrow one.
Two rows may happen to agree on one input, but seldom on both.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from dtypespec.analysis.cells import feasible, regions
from dtypespec.analysis.solve import Inputs, replaced
from dtypespec.analysis.witness import cell_of, find_witness, is_inside
from dtypespec.cases import landmarks
from dtypespec.cases.boundaries import boundary_inputs
from dtypespec.cases.effort import Effort, familiarity
from dtypespec.cases.inputs import derived_inputs, total_bits
from dtypespec.ir.boxes import BoundRow, Box
from dtypespec.ir.lower import rules_of
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.classes import INPUT_CLASSES, SIGN_SET, classify, each_atom, members
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.rounding import ALL_FITS, FRINGE, ZERO_VALUE
from dtypespec.spec.model import Row

_MAX_CORNERS = 1000


def missing_witnesses(rule: Rule, found: list[Inputs]) -> list[Inputs]:
    """An input for each region of a row that has none."""
    missed = [box for _, box in regions(rule)]
    if rule.steps:  # their cells are slow to find, so it pays to stop as soon as none can be missing
        missed = [box for box in missed if next(feasible(rule, box), None)]
    for cell in (cell_of(rule, inputs) for inputs in found if missed):
        missed = [box for box in missed if not is_inside(cell, box)]
    return [inputs for box in missed if (inputs := find_witness(rule, box)) is not None]


def border_inputs(rule: Rule) -> list[Inputs]:
    return _survey(rule.semantics, rule.op.name).inputs_for(_call(rule))


def _call(rule: Rule) -> object:
    return rule.inputs, rule.out, rule.rounding, *rule.settings.values()


def _is_narrow(rule: Rule) -> bool:
    return max(dtype.bits for dtype in rule.inputs) <= 8


def _is_tiny(rule: Rule) -> bool:
    """Few enough inputs to go through them all. An irrational value cannot be solved for by algebra."""
    limit = 6 if rule.value and not rule.value.is_rational else 4
    return max(dtype.bits for dtype in rule.inputs) <= limit and total_bits(rule) <= 12


def _kind(rule: Rule) -> object:
    """Calls of one kind have the same borders. Only a finer input can reach the fringe of a long product."""
    is_finer = len(rule.inputs) > 2 and not rule.steps and rule.inputs[-1].bits > rule.out.bits
    return rule.rows, rule.thresholds, _is_narrow(rule), is_finer, *map(_traits, (*rule.inputs, rule.out))


def _traits(dtype: DType) -> object:
    return (
        dtype.kind,
        dtype.signed,
        dtype.has_inf,
        dtype.nan,
        dtype.has_zero,
        dtype.bits <= 6,
        dtype.bits == 4,
    )


class _Survey:
    """Goes through one call of each kind, in a fixed order, and only as far as it is asked to."""

    def __init__(self, semantics: Semantics, op: str) -> None:
        kinds: dict[object, Rule] = {}
        for rule in sorted(rules_of(semantics, op), key=familiarity):
            # As with `through`, a call that runs its own op in another dtype has that call's borders.
            if rule.rows and not rule.rejected and all(step.op != op for step in rule.table.steps):
                kinds.setdefault(_kind(rule), rule)
        self._waiting = {_call(rule): rule for rule in kinds.values()}
        self._chosen: dict[object, list[Inputs]] = {}
        self._covered: dict[bool, set[object]] = {False: set(), True: set()}

    def inputs_for(self, call: object) -> list[Inputs]:
        while call in self._waiting:
            first = next(iter(self._waiting))
            rule = self._waiting.pop(first)
            self._chosen[first] = list(_new_borders(rule, self._covered[_is_narrow(rule)]))
        return self._chosen.get(call, [])


_survey = lru_cache(maxsize=8)(_Survey)


def _new_borders(rule: Rule, covered: set[object]) -> Iterator[Inputs]:
    visits: dict[Box, int] = {}
    seeds = 16 if _is_tiny(rule) else 2  # how many inputs of a cell to take a step from
    kinds = rule.rows, *(dtype.kind for dtype in rule.inputs)
    corners = _around_zero(rule) if rule.steps and kinds not in covered else ()
    covered.add(kinds)
    for inputs in dict.fromkeys((*_candidates(rule), *corners)):
        if (cell := cell_of(rule, inputs)) is None:
            continue
        visits[cell] = visits.get(cell, 0) + 1
        if visits[cell] == 1:
            # What a row gives may depend on the signs, and on which special values the result can be.
            spelling = _deciders(rule.rows, cell)[:1], _signs(rule, cell), rule.out.has_inf, rule.out.has_nan
            if not covered.issuperset(borders := [spelling, *_borders(rule.rows, cell, _signs(rule, cell))]):
                covered.update(borders)
                yield inputs
        for way, beside in _neighbours(rule, inputs) if visits[cell] <= seeds or inputs in corners else ():
            other = cell_of(rule, beside) or cell
            rows = _deciders(rule.rows, cell)[:1], _deciders(rule.rows, other)[:1]
            if (
                rows[0] != rows[1]
                and (step := (rows, way, cell[-1], other[-1], _signs(rule, cell), _tiny(rule, cell)))
                not in covered
            ):
                covered.add(step)
                yield from (inputs, beside)


def _around_zero(rule: Rule) -> dict[Inputs, None]:
    """Here the least change to an input can flip or blow up a step's result, which is all a cell shows."""
    return dict.fromkeys(product(*map(landmarks.least, rule.inputs)))


def _signs(rule: Rule, cell: Box) -> tuple[bool, ...]:
    return tuple(bool(atom & SIGN_SET) for atom in cell[: len(rule.table.operands)])


def _tiny(rule: Rule, cell: Box) -> tuple[bool, ...]:
    return tuple(bool(atom & INPUT_CLASSES["subnormal"]) for atom in cell[: len(rule.table.operands)])


def _candidates(rule: Rule) -> Iterator[Inputs]:
    if rule.op.is_reduction:
        # Ties, without which the first and the last index are the same.
        for bits in landmarks.representatives(rule.inputs[0]):
            yield bits, bits
            yield from ((nan, bits, nan) for nan in landmarks.quiet_nan(rule.inputs[0]))
        return
    yield from derived_inputs(rule, Effort.USUAL)
    if len(rule.inputs) > 1 and not rule.steps:
        yield from boundary_inputs(rule, Effort.RICH)
    if _is_tiny(rule):
        yield from product(*(dtype.all_bits() for dtype in rule.inputs))
        return
    place = -1 if _is_narrow(rule) else 0
    classes = [[found.samples[place] for found in members(dtype).values()] for dtype in rule.inputs]
    if len(classes) <= 2:
        yield from product(*classes)
    else:
        few = [(landmarks.plain(dtype), *landmarks.specials(dtype)) for dtype in rule.inputs]
        for at, name in enumerate(rule.op.inputs):
            if name in rule.table.operands or at == 0:
                yield from product(*few[:at], classes[at], *few[at + 1 :])
    yield from islice(product(*map(landmarks.extremes, rule.inputs)), _MAX_CORNERS)
    if rule.value and not rule.steps and rule.out.bits <= 8 and rule.out.kind != "bool":
        # In a narrow format a class of the value may hold just a few inputs.
        rare = ALL_FITS if rule.out.bits <= 6 else FRINGE
        boxes = ((*box[:-1], fit) for _, box in regions(rule) for fit in each_atom(box[-1] & rare))
        yield from (inputs for box in boxes if (inputs := find_witness(rule, box)) is not None)


@lru_cache(maxsize=1 << 14)
def _deciders(rows: tuple[BoundRow, ...], cell: Box) -> tuple[Row, ...]:
    """The row that decides a cell, and then those that it hides."""
    return tuple(row for row, boxes in rows if any(is_inside(cell, box) for box in boxes))


@lru_cache(maxsize=1 << 14)
def _borders(rows: tuple[BoundRow, ...], cell: Box, signs: tuple[bool, ...]) -> list[object]:
    deciders = _deciders(rows, cell)[:2]
    zero_sign = cell[-1] == ZERO_VALUE and sum(signs) % 2  # rows may differ in that alone
    found: list[object] = [
        (deciders, zero_sign, axis, atom) for axis, mask in enumerate(cell) for atom in each_atom(mask)
    ]
    for row, boxes in rows:
        if row in deciders:
            break
        for box in boxes:
            misses = [axis for axis, mask in enumerate(box) if not mask & cell[axis]]
            if len(misses) == 1:
                found.append((row, deciders[:1], misses[0], cell[misses[0]]))
    return found


def _neighbours(rule: Rule, inputs: Inputs) -> Iterator[tuple[tuple[int, int], Inputs]]:
    if len(rule.inputs) == 1:
        return  # both ends of every class are derived already
    for at, (dtype, bits) in enumerate(zip(rule.inputs, inputs, strict=True)):
        if classify(dtype, bits)[0].kind == "finite":
            for step in (-1, 1):
                if (rank := dtype.rank(bits) + step) in dtype.ranks:
                    yield (at, step), replaced(inputs, at, dtype.unrank(rank))
