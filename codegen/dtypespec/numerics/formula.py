"""A table's `value`: its text, its tree, and what its primitives say of it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from dtypespec.errors import unknown
from dtypespec.numerics.expression import WIDTH, Apply, ExpressionError, Node, UnknownWord, names, parse, walk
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
        return frozenset(node.primitive for node in walk(self.root) if isinstance(node, Apply))

    @cached_property
    def is_rational(self) -> bool:
        return all(PRIMITIVES[name].is_rational for name in self.primitives)

    @cached_property
    def is_partial(self) -> bool:
        return any(PRIMITIVES[name].domain for name in self.primitives)


def parse_expression(text: str, operands: Collection[str]) -> Expression:
    try:
        return Expression(" ".join(text.split()), parse(text, [*operands, WIDTH], _ARITIES))
    except UnknownWord as error:
        raise ExpressionError(unknown(error.kind, error.word, error.known)) from None
