"""A table's `value`: its text, its tree, and what its primitives say of it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from dtypespec.errors import unknown
from dtypespec.numerics.expression import (
    AGGREGATES,
    LENGTH,
    WIDTH,
    Apply,
    ExpressionError,
    Node,
    UnknownWord,
    names,
    parse,
    walk,
)
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.numerics.rewrite import rewrite

_ARITIES = {name: primitive.arity for name, primitive in PRIMITIVES.items() if not primitive.is_internal}


@dataclass(frozen=True)
class Expression:
    text: str
    root: Node = field(compare=False)  # as it is written

    @cached_property
    def to_compute(self) -> Node:
        """The same function, in a form that does not cancel without end."""
        return self.root if self.is_rational else rewrite(self.root)

    @cached_property
    def operands(self) -> tuple[str, ...]:
        return tuple(name for name in names(self.root) if name != WIDTH)

    @cached_property
    def primitives(self) -> frozenset[str]:
        called = frozenset(node.primitive for node in walk(self.root) if isinstance(node, Apply))
        return called.difference(AGGREGATES)

    @cached_property
    def is_rational(self) -> bool:
        return all(PRIMITIVES[name].is_rational for name in self.primitives)

    @cached_property
    def is_partial(self) -> bool:
        return any(PRIMITIVES[name].domain for name in self.primitives)


def parse_expression(text: str, operands: Collection[str], over_lists: bool = False) -> Expression:
    known = [*operands, LENGTH if over_lists else WIDTH]
    arities = _ARITIES | dict.fromkeys(AGGREGATES if over_lists else (), 1)
    try:
        return Expression(" ".join(text.split()), parse(text, known, arities))
    except UnknownWord as error:
        hint = "; it runs along a list, so the op needs `lists`" * (error.word in AGGREGATES)
        raise ExpressionError(unknown(error.kind, error.word, () if hint else error.known) + hint) from None
