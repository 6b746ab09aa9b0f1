"""A table's `value`: its text, its tree, and what its primitives say of it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property, lru_cache

from dtypespec.errors import unknown
from dtypespec.numerics.dtype import DType, power_of_two
from dtypespec.numerics.expression import (
    AGGREGATES,
    LENGTH,
    LIMITS,
    Apply,
    Constant,
    ExpressionError,
    Node,
    UnknownWord,
    names,
    parse,
    substitute,
    walk,
)
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.numerics.rationals import as_fraction
from dtypespec.numerics.rewrite import rewrite

_ARITIES = {name: primitive.arity for name, primitive in PRIMITIVES.items() if not primitive.is_internal}


@dataclass(frozen=True)
class Expression:
    text: str
    root: Node = field(compare=False)  # as it is written
    limits: frozenset[str] = frozenset()  # the names in it that stand for limits of the output dtype
    numbers: tuple[tuple[str, Fraction], ...] = ()  # the names in the text that `given` has replaced

    def given(self, numbers: Mapping[str, Fraction]) -> "Expression":
        """With these numbers in place of their names."""
        used = tuple((name, numbers[name]) for name in names(self.root) if name in numbers)
        return _given(self, used) if used else self

    @cached_property
    def to_compute(self) -> Node:
        """The same function, in a form that does not cancel without end."""
        return self.root if self.is_rational else rewrite(self.root)

    @cached_property
    def operands(self) -> tuple[str, ...]:
        return tuple(name for name in names(self.root) if name not in self.limits)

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


@lru_cache(maxsize=1 << 12)
def _given(written: Expression, numbers: tuple[tuple[str, Fraction], ...]) -> Expression:
    root = substitute(written.root, {name: Constant(number) for name, number in numbers})
    return Expression(written.text, root, numbers=numbers)


@cache
def limits_of(dtype: DType) -> Mapping[str, Fraction]:
    epsilon = power_of_two(-dtype.mantissa_bits * dtype.is_float)
    return dict(zip(LIMITS, map(as_fraction, (dtype.bits, epsilon, dtype.smallest, dtype.max)), strict=True))


def parse_expression(text: str, operands: Collection[str], over_lists: bool = False) -> Expression:
    known = [*operands, *([LENGTH] if over_lists else LIMITS)]
    arities = _ARITIES | dict.fromkeys(AGGREGATES if over_lists else (), 1)
    try:
        root = parse(text, known, arities)
    except UnknownWord as error:
        hint = "; it runs along a list, so the op needs `lists`" * (error.word in AGGREGATES)
        raise ExpressionError(unknown(error.kind, error.word, () if hint else error.known) + hint) from None
    limits = frozenset(LIMITS).intersection(names(root)).difference(operands)
    return Expression(" ".join(text.split()), root, limits)
