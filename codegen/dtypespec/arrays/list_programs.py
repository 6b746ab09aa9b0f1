"""Turns a sum over one list into stages for the core: its aggregates, innermost first, and then its rows.

A stage leaves bounds for each lane under a name, which later stages read as they read an input.
"""

import operator
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np

from dtypespec.arrays import intervals, program
from dtypespec.arrays.arrays import Array
from dtypespec.arrays.compiler import ProgramRows
from dtypespec.arrays.ends import runs_of, splits_a_run
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.intervals import Formula, Interval, estimate, exactly
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.plan import Plan, plan_for
from dtypespec.arrays.program import EVERYWHERE, NOWHERE, Graph, Test, Unsupported, holds
from dtypespec.arrays.program_operand import Input, as_test
from dtypespec.arrays.program_value import Placed
from dtypespec.ir.rule import Sum
from dtypespec.numerics.classes import FINITE
from dtypespec.numerics.expression import LENGTH, Apply, Constant, Name, Node, names
from dtypespec.numerics.lists import aggregates, factors, is_aggregate
from dtypespec.numerics.rounding import STOCHASTIC
from dtypespec.spec.outcomes import names_used

_CUTS = 8  # see core/reductions.h


class Code(NamedTuple):
    """A program. Its inputs are the list's bits, perhaps the number of each result's rows, and some ends."""

    program: Any
    ends: tuple[tuple[str, int], ...]  # the name of a stage, and 0 for its low end or -1 for its high end


class Stage(NamedTuple):
    """`loop` is one of the core's. It takes the list's own numbers, or else the terms that `ends` compute."""

    loop: str | None  # with none, `ends` compute the stage from earlier ones
    ends: tuple[Code, ...] = ()
    pick: int | None = None  # the one result of the loop that is wanted, which is exact
    less: int = 0  # what to take from a sum of bounds


class Finish(NamedTuple):
    code: Code
    groups: Array | None  # for each set of kinds, the number of its rows, unless all have the same


class _Formula(Formula):
    """A doubt costs a whole lane, so the margins are as narrow as core/elementary.h allows."""

    def apply(self, primitive: str, operands: list[Interval]) -> Interval:
        if primitive == "exp":
            (x,) = operands
            is_zero = ~holds(x.low, "below", 0.0) & ~holds(x.high, "above", 0.0)
            found = estimate(x.low.apply("exp"), x.high.apply("exp"), margin=2.0**-49)
            return intervals.select(is_zero, self.constant(1), found)
        return super().apply(primitive, operands)


class _Scope:
    """One program in the making, and the names that its expression reads."""

    def __init__(self, owner: "ListPrograms", node: Node, widths: Iterable[int]) -> None:
        self.owner, self.node, self._held = owner, node, dict[str, Interval]()
        held = {name: owner.exact[name] for name in names(node) if name in owner.exact}
        self.ends = tuple((name, end) for name, is_exact in held.items() for end in (0, -1)[: 2 - is_exact])
        self.graph = Graph([*widths, *[8] * len(self.ends)])
        registers = dict(zip(reversed(self.ends), reversed(self.graph.inputs), strict=False))
        for name, is_exact in held.items():
            low = registers[name, 0]
            self._held[name] = exactly(low) if is_exact else Interval(low, registers[name, -1])

    @cached_property
    def x(self) -> Input:
        return Input(self.owner.source, self.graph.inputs[0])

    def operand(self, rule: Sum, name: str) -> Input:
        if name not in rule.constants:
            return self.x
        f = format_of(rule.dtypes[name])
        return Input(f, self.graph.fill(rule.constants[name], f.unsigned.itemsize))

    def evaluate(self, none: Test = NOWHERE) -> tuple[Formula, Interval]:
        def named(name: str) -> Interval:
            return self._held.get(name) or self.operand(self.owner.rule, name).number

        formula = _Formula(self.graph, none)
        return formula, formula.evaluate(self.node, named)


class _Rows(ProgramRows):
    def __init__(self, plan: Plan, present: frozenset[str], scope: _Scope) -> None:
        rule = plan.rule
        assert isinstance(rule, Sum)
        self._sum, self._present, self._scope, owner = rule, present, scope, scope.owner
        operands = {name: scope.operand(rule, name) for name in rule.table.operands}
        if rule.lists.gives != "each" and not owner.rows_read_sign:
            one = scope.graph.fill(owner.one, owner.source.unsigned.itemsize)
            operands[owner.name] = Input(owner.source, one)
        super().__init__(
            plan_for(rule.with_terms(present), plan.strict, plan.router), scope.graph, operands, ()
        )

    @cached_property
    def value(self) -> Any:
        finite = reduce(operator.and_, (x.finite.test for x in self._inputs.values()), EVERYWHERE)
        if self._sum.lacks_value(self._present):
            return Placed(
                Formula(self._graph, EVERYWHERE), exactly(self._graph.real(0.0)), self.out, "nearest_even"
            )
        return Placed(*self._scope.evaluate(~finite), self.out, self.rule.rounding)

    def _inherited(self, parent: Plan) -> tuple[program.Node, Test]:
        rule, own = parent.rule, self._sum
        is_alike = isinstance(rule, Sum) and rule.table.value == own.table.value
        if not is_alike or (rule.constants, rule.rounding) != (own.constants, own.rounding):
            raise Unsupported
        return _Rows(parent, self._present, self._scope).result()


class ListPrograms:
    """Raises `Unsupported` for a rule that the core cannot run."""

    def __init__(self, plan: Plan) -> None:
        rule = plan.rule
        assert isinstance(rule, Sum)
        self._plan, self.rule, self.name, self.source = plan, rule, rule.op.inputs[0], plan.inputs[0]
        self.stages, self.exact, self._staged = dict[str, Stage](), {LENGTH: True}, dict[object, Name]()
        self._check()
        self.one, (self.cuts, self.flags) = self.source.bits_of(1), self._kinds()
        self.rows_read_sign = any(self.name in names_used(row.then) for row, _ in rule.rows)
        self._value = self._split(rule.formula, hoists=rule.lists.gives == "each")
        self.reads_sign = self.rows_read_sign or self.name in names(self._value)
        self.finish = cache(self._finish)

    def _check(self) -> None:
        rule, f, out = self.rule, self.source, self._plan.out
        is_short = f.bits <= 16 and f.max_exponent < 128 and f.min_exponent - f.mantissa_bits >= -149
        is_held = f.is_float and f.signed and f.bits == f.storage_bits and (is_short or f.dtype == np.float32)
        if not is_held or f.values or out.values or not out.is_float or out.is_float64:
            raise Unsupported
        if rule.rounding == STOCHASTIC or rule.lists.gives == "matrix":
            raise Unsupported

    def _kinds(self) -> tuple[Array, Array]:
        """The bits at which the kind changes, and how its flag does. No finite number may be skipped."""
        lists, f = self.rule.lists, self.source
        self._kind_names = list(dict.fromkeys(kind for kind, _ in lists.boxes))
        if len(self._kind_names) > 8 or splits_a_run([mask for _, (mask,) in lists.boxes], f):
            raise Unsupported
        changes, before = {}, 0
        for run in runs_of(f):
            kind = self.rule.kind_of([run.atoms])
            if kind in lists.skips and run.atoms & FINITE:
                raise Unsupported
            if (flag := 1 << self._kind_names.index(kind)) != before:
                changes[run.first], before = flag ^ before, flag
        if len(changes) > _CUTS:
            raise Unsupported
        spare = [0] * (_CUTS - len(changes))
        return np.array([*changes, *spare], np.uint32), np.array([*changes.values(), *spare], np.uint32)

    def _present(self, flags: int) -> frozenset[str]:
        return frozenset(kind for at, kind in enumerate(self._kind_names) if flags >> at & 1)

    @cached_property
    def has_value(self) -> Array:
        """For each set of kinds."""
        return np.array([not self.rule.lacks_value(self._present(flags)) for flags in range(256)])

    def _split(self, node: Node, hoists: bool) -> Node:
        """With a stage's name for each aggregate, and if it `hoists` for all that a lane's places share."""
        lists, x = self.rule.lists, Name(self.name)
        if node == Name(LENGTH) and (lists.skips or lists.gives == "running"):
            raise Unsupported
        if not isinstance(node, Apply):
            return node
        first = node.args[0] if node.args else x
        if node.primitive == "mean":
            return self._split(Apply("/", (Apply("sum", node.args), Name(LENGTH))), hoists)
        if is_aggregate(node):
            return self._aggregate(node)
        if hoists and aggregates(node) and not self._reads_list(node):
            inner = self._split(node, hoists=False)
            return self._stage(node, Stage(None, self._ends(inner, is_term=False)))
        if node.primitive == "pow" and node.args[1] == Constant(Fraction(2)):
            return self._split(Apply("*", (first, first)), hoists)
        # Terms that are shifted by an aggregate often come to 1 and little else, and that little counts.
        is_shifted = isinstance(first, Apply) and first.primitive == "sum" and aggregates(first.args[0])
        if node.primitive == "log" and isinstance(first, Apply) and is_shifted:
            return Apply("log1p", (self._aggregate(first, less=1),))
        return Apply(node.primitive, tuple(self._split(arg, hoists) for arg in node.args))

    def _reads_list(self, node: Node) -> bool:
        if isinstance(node, Apply):
            return not is_aggregate(node) and any(map(self._reads_list, node.args))
        return node == Name(self.name)

    def _stage(self, key: object, stage: Stage) -> Name:
        if key not in self._staged:
            self._staged[key] = Name(name := f"stage {len(self.stages)}")
            self.stages[name], self.exact[name] = stage, stage.pick is not None
        return self._staged[key]

    def _aggregate(self, node: Apply, less: int = 0) -> Node:
        (term,), x, rule = node.args, Name(self.name), self.rule
        if rule.lists.gives == "running":
            if node.primitive != "sum" or aggregates(term):
                raise Unsupported
            return self._stage(node, Stage("running_sum", self._ends(self._split(term, False), is_term=True)))
        if node.primitive == "sum":
            direct = {(x,): "sum", (Apply("abs", (x,)),): "sum_of_sizes", (x, x): "sum_of_squares"}
            if loop := direct.get(tuple(factors(term))):
                return self._stage(node, Stage(loop))
            ends = self._ends(self._split(term, hoists=True), is_term=True)
            return self._stage((node, less), Stage("sum_of_bounds", ends, less=less))
        if term != x:
            raise Unsupported
        if node.primitive != "product":
            return self._stage(node, Stage("extremes", pick=int(node.primitive == "highest")))
        # The loop keeps only the side of a product that is far out of range, so nothing may be made of it.
        if node is not rule.formula or rule.lists.gives != "one" or rule.lists.skips or rule.thresholds:
            raise Unsupported
        return Apply("*", (x, self._stage(node, Stage("product_of_sizes"))))  # x is the product of the signs

    def _ends(self, node: Node, is_term: bool) -> tuple[Code, ...]:
        """The programs for both ends. The term of an element that is not finite is 0."""
        scope = _Scope(self, node, [self.source.unsigned.itemsize] * is_term)
        counted = as_test(scope.x.finite) if is_term else EVERYWHERE
        formula, found = scope.evaluate()
        doubt = (formula.doubt | formula.none) & counted
        low, high = intervals.select(counted, found, formula.constant(0))[:2]
        first = Code(scope.graph.assemble(low, doubt), scope.ends)
        return (first,) if low is high else (first, Code(scope.graph.assemble(high), scope.ends))

    def _finish(self, seen: int) -> Finish:
        """For results whose kinds of term are among those `seen`."""
        scope = _Scope(self, self._value, [self.source.unsigned.itemsize, 1])
        outcomes, groups = dict[tuple[program.Node, Test], int](), np.zeros(256, np.uint8)
        for flags in (flags for flags in range(1, seen + 1) if not flags & ~seen):
            outcome = _Rows(self._plan, self._present(flags), scope).result()
            groups[flags] = outcomes.setdefault(outcome, len(outcomes))
        (result, doubt), *others = outcomes
        for at, (bits, unsure) in enumerate(others, start=1):
            is_own = holds(scope.graph.inputs[1], "within1", -1, at, 0)
            result = is_own.select(bits, result)
            doubt = doubt if unsure == doubt else is_own & unsure | ~is_own & doubt
        return Finish(Code(scope.graph.assemble(result, doubt), scope.ends), groups if others else None)


@lru_cache(maxsize=256)
def programs_for(plan: Plan) -> ListPrograms | None:
    try:
        return ListPrograms(plan)
    except Unsupported:
        return None
