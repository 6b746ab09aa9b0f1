"""A rule's rows on a block of elements: where each one matches, and what it gives."""

import operator
from collections.abc import Iterator, Mapping
from functools import reduce

from dtypespec.arrays import number as n
from dtypespec.arrays.arrays import ALWAYS, Mask
from dtypespec.arrays.classes import among
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.operand import Operand
from dtypespec.arrays.rounding import Rounding, Stochastic
from dtypespec.arrays.then import Outcome, outcome_of
from dtypespec.arrays.value import Value
from dtypespec.ir.boxes import Box
from dtypespec.ir.rule import Reduce, Rule
from dtypespec.numerics.classes import ANY, EMPTY, FINITE
from dtypespec.numerics.rounding import ALL_FITS, NO_VALUE, STOCHASTIC
from dtypespec.spec import outcomes
from dtypespec.spec.model import VALUE, Row


class Rows:
    """Nothing is computed until a row asks for it."""

    def __init__(self, rule: Rule, operands: Mapping[str, Operand]) -> None:
        self.rule, self.operands, self.out = rule, operands, format_of(rule.out)

    @cached_property
    def number(self) -> n.Number:
        assert self.rule.value
        return n.evaluate(self.rule.value.to_compute, lambda name: self.operands[name].number)

    @cached_property
    def value(self) -> Value:
        return self.placed(self.number)

    def placed(self, number: n.Number) -> Value:
        rule = self.rule
        rounding: Rounding = rule.rounding
        if rule.table.random and rule.rounding == STOCHASTIC:
            random = self.operands[rule.table.random]
            rounding = Stochastic.of(random.bits, random.format.bits)
        return Value(number, self.out, rounding, rule.flush_result)

    def matches(self) -> Iterator[tuple[Row, Mask]]:
        """In order. The first that matches an element decides it."""
        for row, boxes in self.rule.rows:
            if boxes:
                yield row, reduce(operator.or_, map(self._inside, boxes))

    def outcome(self, then: outcomes.Outcome) -> Outcome:
        return outcome_of(then, self.operands, lambda: self.value)

    def _inside(self, box: Box) -> Mask:
        rule, fits, tests = self.rule, box[-1], []
        everything = ANY | EMPTY if isinstance(rule, Reduce) else ANY
        finite = rule.value.operands if rule.value and not fits & NO_VALUE else ()  # or there is no value
        for name, mask in zip(rule.table.operands, box, strict=False):
            if (FINITE if name in finite else everything) & ~mask:
                tests.append(among(self.operands[name], mask))
        if fits != ALL_FITS:
            tests.append(among(self.value, fits, is_value=True))
        for name, (axis, thresholds) in rule.band_axes.items():
            if box[axis] != thresholds.everything:
                x = self.value if name == VALUE else self.operands[name]
                bands = [band for _, band in thresholds.bands(box[axis])]
                tests += [x.passes(bands[0].low)] if bands[0].low else []
                tests += [~x.passes(bands[-1].high)] if bands[-1].high else []
        return reduce(operator.and_, tests) if tests else ALWAYS
