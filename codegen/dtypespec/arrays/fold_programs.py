"""Turns a reduction of a few elements into one program of the core, with an input for each element."""

import operator
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from dtypespec.arrays.compiler import ProgramRows, operands_of, result_of
from dtypespec.arrays.lazy import cached_property
from dtypespec.arrays.plan import Plan, plan_for
from dtypespec.arrays.program import NOWHERE, Graph, Node, Test, Unsupported
from dtypespec.arrays.program_operand import as_test
from dtypespec.ir.boxes import Box
from dtypespec.ir.rule import Reduce
from dtypespec.spec import outcomes as o

INDICES = ("first_index", "last_index")


class _Rows(ProgramRows):
    def __init__(self, plan: Plan, graph: Graph, bits: Sequence[Node], asked: set[str]) -> None:
        """Each index that a row gives is added to `asked`."""
        named = [operands_of(plan, graph, [each]) for each in bits]
        super().__init__(plan, graph, named[0], bits)
        self._asked, self._each = asked, [ProgramRows(plan, graph, own, bits) for own in named]
        self._elements, self.fold_doubt = [own[plan.names[0]].bits for own in named], NOWHERE

    def _where(self, box: Box) -> Test:
        return reduce(operator.or_, (as_test(each._where(box)) for each in self._each))

    def _fold(self, x: Node, y: Node) -> Node:
        assert isinstance(self.rule, Reduce)
        pair = plan_for(self.rule.pair, self._plan.strict, self._plan.router)
        picked, doubt = result_of(pair, self._graph, [x, y])
        self.fold_doubt |= doubt
        return picked

    @cached_property
    def folded(self) -> Node:
        """By the tree of `Lanes.folded`."""
        part = self._elements
        while len(part) > 1:
            half = (len(part) + 1) // 2
            part = list(map(self._fold, part[:half], part[-half:]))
        return self._fold(part[0], part[0])

    def _first(self, outcome: o.Outcome) -> Node:
        if not isinstance(outcome, o.Folded):
            return super()._first(outcome)
        if outcome.what != "folded":
            self._asked.add(outcome.what)
            return self._graph.inputs[INDICES.index(outcome.what) - len(INDICES)]
        if self.out is not self._plan.inputs[0]:
            raise Unsupported
        return self.folded

    def _inherited(self, parent: Plan) -> tuple[Node, Test]:
        return _Rows(parent, self._graph, self._bits, self._asked).result()

    def result(self) -> tuple[Node, Test]:
        bits, doubt = super().result()
        return bits, doubt | self.fold_doubt


class FoldPrograms(NamedTuple):
    rows: Any  # its inputs are the elements, and then the first and the last index of the winner
    folded: Any
    indices: frozenset[str]  # those that the rows read


@lru_cache(maxsize=256)
def fold_programs(plan: Plan, length: int) -> FoldPrograms | None:
    """None if the core cannot run them."""
    elements, asked = [plan.inputs[0].unsigned.itemsize] * length, set[str]()
    whole, alone = Graph([*elements, *[plan.out.unsigned.itemsize] * 2]), Graph(elements)
    try:
        rows = whole.assemble(*_Rows(plan, whole, whole.inputs[:length], asked).result())
        fold = _Rows(plan, alone, alone.inputs, asked)
        folded = alone.assemble(fold.folded, fold.fold_doubt) if asked else None
    except Unsupported:
        return None
    return FoldPrograms(rows, folded, frozenset(asked))
