"""Turns a plan into a program of the core: its steps, its `value` and its rows, one after the other.

The program leaves in doubt each element that float64 cannot settle, or whose row gives no result.
"""

import operator
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import groupby, zip_longest
from typing import Any

from dtypespec.arrays import intervals, then
from dtypespec.arrays.intervals import Formula
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.plan import Plan
from dtypespec.arrays.program import EVERYWHERE, NOWHERE, Graph, Node, Test, Unsupported
from dtypespec.arrays.program_operand import Input, Runs, as_test
from dtypespec.arrays.program_value import Converted, Placed, limits_in
from dtypespec.arrays.rows import Rows
from dtypespec.ir.boxes import Box
from dtypespec.numerics.expression import Name
from dtypespec.numerics.rounding import ALL_FITS, STOCHASTIC
from dtypespec.spec import outcomes as o
from dtypespec.spec.model import VALUE

_Where = Runs | Test


class ProgramRows(Rows):
    """The rows test the same classes as on arrays, and get instructions in place of masks."""

    def __init__(self, plan: Plan, graph: Graph, operands: Mapping[str, Input], bits: Sequence[Node]) -> None:
        self._plan, self._graph, self._bits, self._inputs = plan, graph, bits, dict(operands)
        root = plan.rule.value.to_compute if plan.rule.value else None
        self._converted = (
            root.name if isinstance(root, Name) and self._is_plain(operands[root.name]) else None
        )
        if self._converted:
            x = operands[self._converted]
            self._inputs[self._converted] = Input(x.format, x.bits, limits_in(x.format, plan.out))
        inputs: Any = self._inputs
        super().__init__(plan.rule, inputs)

    def _is_plain(self, x: Input) -> bool:
        rule, f = self._plan.rule, x.format
        is_wide = f.is_float and f.is_native and f.bits >= 32
        return is_wide and not (rule.flush_result or rule.rounding == STOCHASTIC or rule.out.values)

    @cached_property
    def value(self) -> Any:
        rule = self.rule
        assert rule.value
        if self._converted:
            return Converted(self._inputs[self._converted], self.out, rule.rounding)
        finite = (self._inputs[name].finite.test for name in rule.value.operands)
        formula = Formula(self._graph, ~reduce(operator.and_, finite, EVERYWHERE))
        number = formula.evaluate(rule.value.to_compute, lambda name: self._inputs[name].number)
        rounding: str | Node = rule.rounding
        if rule.rounding == STOCHASTIC:
            random = self._inputs[rule.table.random or ""]
            if random.format.bits > 32 or random.format.signed:
                raise Unsupported
            rounding = random.number.low.apply("product", self._graph.real(2.0**-random.format.bits))
        return Placed(formula, number, self.out, rounding, rule.flush_result)

    def result(self) -> tuple[Node, Test]:
        rows = [(row, boxes, *self._outcome(row.then)) for row, boxes in self.rule.rows if boxes]
        cases: list[tuple[_Where, Node]] = []
        doubt, left = NOWHERE, EVERYWHERE
        # A doubt about the value does not count where an earlier row decides. Only the cheap tests are asked.
        valued: _Where = EVERYWHERE
        is_asked = False
        for at, (row, boxes, bits, unsure) in enumerate(rows):
            # The proof has shown that some row takes each input. So the last rows, if alike, need no test.
            is_last = all(later[2:] == (bits, unsure) for later in rows[at:])
            where: _Where = EVERYWHERE if is_last else reduce(operator.or_, map(self._where, boxes))
            doubt |= unsure & as_test(where) & left
            left &= ~as_test(where)
            is_asked |= VALUE in (*o.names_used(row.then), *self.rule.band_axes)
            is_asked |= any(box[-1] != ALL_FITS for box in boxes)
            valued = valued & ~where if isinstance(where, Runs) and not is_asked else valued
            cases.append((where, bits))
            if is_last:
                break
        result = cases.pop()[1]
        last = rows[len(cases)][0].then
        is_rounded = isinstance(last, o.Rounded | o.Within) and getattr(last, "how", "") != "wrapped"
        implied = self.value.implied if is_rounded and result is self.value.rounded else []
        while cases and cases[-1] in implied:
            cases.pop()
        for bits, alike in groupby(reversed(cases), key=operator.itemgetter(1)):
            result = as_test(reduce(operator.or_, (where for where, _ in alike))).select(bits, result)
        if self._converted and len(self._inputs) == 1 and all(isinstance(where, Runs) for where, _ in cases):
            is_plain = all(
                isinstance(row.then, o.Fixed) or row.then == o.Rounded("rounded") for row, *_ in rows
            )
            result = self.value.simplified(result) if is_plain else result
        return result, doubt | (self.value.doubt & as_test(valued) if "value" in vars(self) else NOWHERE)

    def _where(self, box: Box) -> _Where:
        found: Any = self._inside(box)
        return found if isinstance(found, Runs | Test) else EVERYWHERE

    def _constant(self, bits: int) -> Node:
        return self._graph.fill(bits, self.out.unsigned.itemsize)

    def _outcome(self, outcome: o.Outcome) -> tuple[Node, Test]:
        """As `Plan.decide` chooses it."""
        options = [each for each in o.alternatives(outcome) if each != o.NoResult("error")]
        is_open = any(isinstance(each, o.NoResult) for each in options)
        if not options or (is_open and self._plan.strict):
            return self._constant(0), EVERYWHERE
        is_choice = is_open or isinstance(outcome, o.OneOf) or getattr(outcome, "how", "") == "neighbour"
        if not (is_choice and self._plan.parent):
            return self._constant(0) if is_open else self._first(min(options, key=self._vagueness)), NOWHERE
        if self._plan.after_steps:
            return self._constant(0), EVERYWHERE
        bits, doubt = self._inherited(self._plan.parent)
        if is_open:
            return bits, doubt
        named = (Test(bits.on_word("same", self._first(each))) for each in options)
        return bits, doubt | ~reduce(operator.or_, named)

    def _inherited(self, parent: Plan) -> tuple[Node, Test]:
        return result_of(parent, self._graph, self._bits)

    def _vagueness(self, outcome: o.Outcome) -> int:
        if isinstance(outcome, o.Fixed):
            return then.fixed(outcome).signed(False if o.sign_of(outcome) else None).vagueness(self.out)
        return isinstance(outcome, o.Within)

    def _first(self, outcome: o.Outcome) -> Node:
        sign = None
        if own := o.sign_of(outcome):
            factors = ((self.value if name == VALUE else self._inputs[name]).sign_set for name in own.factors)
            sign = as_test(reduce(operator.xor, factors, EVERYWHERE if own.negated else NOWHERE))
        if isinstance(outcome, o.Fixed):
            return self._fixed(then.fixed(outcome), sign)
        if isinstance(outcome, o.SameAs):
            return self._copy(self._inputs[outcome.name], sign)
        if not isinstance(outcome, o.Rounded | o.Within):
            raise Unsupported
        bits: Node = self.value.wrapped if getattr(outcome, "how", "") == "wrapped" else self.value.rounded
        if sign is None or bits is not self.value.rounded:
            return bits
        return as_test(self.value.zero).select(self._fixed(then.ZERO, sign), bits)

    def _fixed(self, outcome: then.Fixed, sign: Test | None) -> Node:
        def signed(negative: bool | None) -> Node:
            return self._constant(outcome.signed(negative).first(self.out).item())

        return signed(None) if sign is None else sign.select(signed(True), signed(False))

    def _copy(self, x: Input, sign: Test | None) -> Node:
        out = self.out
        if x.format is out and sign is None:
            return x.bits
        negative = x.sign_set.test if sign is None else sign
        if x.format is out and out.is_float:
            bits = negative.flip(x.bits.on_word("and_xor", out.bit_mask ^ out.sign_bit, 0), out.sign_bit)
            return bits if out.has_negative_zero else as_test(x.zero | x.nan).select(x.bits, bits)
        if not x.number.is_exact:
            raise Unsupported
        size = x.number.map(intervals.size_of)
        number = intervals.select(negative, -size, size)
        bits = Placed(Formula(self._graph), number, out, "nearest_even").rounded
        for where, outcome, its in (
            (x.zero, then.ZERO, negative),
            (x.inf, then.INF, negative),
            (x.nan, then.NAN, sign),
        ):
            bits = where.test.select(self._fixed(outcome, its), bits)
        return bits


def operands_of(plan: Plan, graph: Graph, bits: Sequence[Node]) -> dict[str, Input]:
    rule = plan.rule
    named = dict(zip(plan.names, map(Input.of_array, plan.inputs, bits), strict=True))
    for name in named if not plan.after_steps else ():
        named[name] = named[name].flushed() if rule.dtypes[name] in rule.flush_inputs else named[name]
    for name, x in plan.constants.items():
        named[name] = Input(x.format, graph.fill(x.bits.item(), x.bits.itemsize))
    return named


def result_of(plan: Plan, graph: Graph, bits: Sequence[Node]) -> tuple[Node, Test]:
    """And where that is in doubt."""
    rule, named, doubt = plan.rule, operands_of(plan, graph, bits), NOWHERE
    for step, inner in plan.steps:
        result, unsure = result_of(inner, graph, [named[name].bits for name in step.inputs])
        named[step.name], doubt = Input(inner.out, result), doubt | unsure
    if not rule.rows:
        return named[rule.steps[-1].name].bits, doubt
    result, unsure = ProgramRows(plan, graph, named, bits).result()
    return result, doubt | unsure


def compile_plan(plan: Plan, fixed: Sequence[int | None] = ()) -> Any:
    """None if the core cannot run it. `fixed` has the bits of the inputs that are to be built in."""
    graph = Graph([f.unsigned.itemsize for f in plan.inputs])
    inputs = [
        x if bits is None else graph.fill(bits, x.width) for x, bits in zip_longest(graph.inputs, fixed)
    ]
    try:
        result, doubt = result_of(plan, graph, inputs)
        # An interval of float64 settles no float64 but an exact one.
        return None if plan.out.is_float64 and doubt != NOWHERE else graph.assemble(result, doubt)
    except Unsupported:
        return None
