"""Solves an expression for one input: which bits put it just below, at and just above a target?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dtypespec.errors import UsageError
from dtypespec.ir.rule import Rule
from dtypespec.numerics.classes import classify
from dtypespec.numerics.dtype import ONE, DType, Rational
from dtypespec.numerics.exact import exact_value
from dtypespec.numerics.expression import Apply, Constant, Name, Node, substitute, unparse, walk
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.rationals import as_fraction
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.spec.model import VALUE

Inputs: TypeAlias = tuple[int, ...]

TO_WHOLE = ("floor", "ceil", "trunc", "round")
QUOTIENTS = ("floor_div", "trunc_div")


class Stage(NamedTuple):
    """A rule that rounds, with its value written in the inputs of the whole call."""

    rule: Rule
    value: Node


@lru_cache(maxsize=256)
def stages(rule: Rule) -> tuple[Stage, ...]:
    """Each step that has a value, then the rule itself. Earlier steps count as exact."""
    found: list[Stage] = []
    _inline(rule, [Name(name) for name in rule.op.inputs], found, [])
    return tuple(found)


@lru_cache(maxsize=256)
def crossings(rule: Rule) -> tuple[tuple[Expression, Rational], ...]:
    """Each threshold of the rule and of its steps, with what it is compared to in the inputs of the call."""
    found: list[tuple[Node, Rational]] = []
    if rule.thresholds or rule.steps:
        _inline(rule, [Name(name) for name in rule.op.inputs], [], found)
    return tuple((as_expression(node), limit) for node, limit in dict.fromkeys(found))


def _inline(
    rule: Rule, inputs: list[Node], found: list[Stage], compared: list[tuple[Node, Rational]]
) -> Node:
    named = dict(zip(rule.op.inputs, inputs, strict=True))
    named |= {
        name: Constant(as_fraction(number(rule.dtypes[name], bits))) for name, bits in rule.constants.items()
    }
    result = inputs[-1 if rule.inputs[0].kind == "bool" else 0]  # a condition only chooses
    for step in rule.steps:
        result = named[step.name] = _inline(step.rule, [named[name] for name in step.inputs], found, compared)
    if rule.value:
        value = named[VALUE] = substitute(rule.value.root, named)
        found.append(Stage(rule, value))
        result = value.args[0] if isinstance(value, Apply) and value.primitive == "compare" else value
    compared += [(named[one.name], cut.rational) for one in rule.thresholds for cut in one.cuts]
    return result


def number(dtype: DType, bits: int) -> Rational:
    return classify(dtype, bits)[0].value


@lru_cache(maxsize=1 << 15)
def near(dtype: DType, value: Rational, mode: str = "nearest_even") -> int:
    """The bits of the closest finite value."""
    return nearest_bits(value, dtype, mode)


@lru_cache(maxsize=1 << 12)
def as_expression(node: Node) -> Expression:
    return Expression(unparse(node), node)


class Solution(NamedTuple):
    sides: tuple[int, ...]  # bits of the free input, in order: both sides, and between them any exact hit
    exact: int | None


@dataclass(frozen=True)
class Curve:
    """An expression as a function of one input, with the others held still."""

    expression: Expression
    free: str
    dtype: DType
    held: tuple[tuple[str, Rational], ...]

    def at(self, rank: int) -> Rational | None:
        return _at(self, rank)


@lru_cache(maxsize=1 << 14)
def _at(curve: Curve, rank: int) -> Rational | None:
    value = number(curve.dtype, curve.dtype.unrank(rank))
    return value_if_settled(curve.expression, {**dict(curve.held), curve.free: value})


@lru_cache(maxsize=1 << 16)
def solve(curve: Curve, target: Rational) -> tuple[Solution, ...]:
    """Each place found where the curve meets the target. Algebra serves where it can, else bisection."""
    dtype = curve.dtype
    if not is_invertible(curve.expression, curve.free):
        return tuple(_bisect(curve, target))
    wanted = _invert(curve.expression.root, curve, target)
    if wanted is None or not dtype.min <= wanted <= dtype.max:
        return ()
    below = near(dtype, wanted, "down")
    return (_solution(dtype, dtype.rank(below), number(dtype, below) == wanted),)


def _solution(dtype: DType, rank: int, is_exact: bool) -> Solution:
    sides = (dtype.unrank(each) for each in range(rank - is_exact, rank + 2) if each in dtype.ranks)
    return Solution(tuple(sides), dtype.unrank(rank) if is_exact else None)


@lru_cache(maxsize=1 << 12)
def is_invertible(expression: Expression, free: str) -> bool:
    uses = sum(node == Name(free) for node in walk(expression.root))
    return uses == 1 and expression.primitives <= {"+", "-", "*", "/", "neg", *TO_WHOLE, *QUOTIENTS}


def _invert(node: Node, curve: Curve, target: Rational) -> Rational | None:
    """Rounding to a whole number counts as doing nothing, which puts a tie of the result on its jump."""
    if not isinstance(node, Apply):
        return target
    if len(node.args) == 1:
        return _invert(node.args[0], curve, -target if node.primitive == "neg" else target)
    on_left = curve.free in as_expression(node.args[0]).operands
    inner, rest = node.args if on_left else node.args[::-1]
    other = value_if_settled(as_expression(rest), dict(curve.held))
    if other is None:
        return None
    if node.primitive == "+":
        return _invert(inner, curve, target - other)
    if node.primitive == "-":
        return _invert(inner, curve, target + other if on_left else other - target)
    if not other:
        return None
    if node.primitive == "*":
        return _invert(inner, curve, target / other)
    if on_left:
        return _invert(inner, curve, target * other)
    return _invert(inner, curve, other / target) if target else None


def _bisect(curve: Curve, target: Rational) -> Iterator[Solution]:
    for low, high in _stretches(curve.dtype):
        first, last = curve.at(low), curve.at(high)
        if first is None or last is None or (first >= target) == (last >= target):
            continue
        while high - low > 1:
            middle = (low + high) // 2
            value = curve.at(middle)
            same_side = value is not None and (value >= target) == (first >= target)
            low, high = (middle, high) if same_side else (low, middle)
        hit = next((rank for rank in (low, high) if curve.at(rank) == target), None)
        yield _solution(curve.dtype, low if hit is None else hit, hit is not None)


@lru_cache(maxsize=256)
def _stretches(dtype: DType) -> list[tuple[int, int]]:
    """Runs of ranks on which most functions are defined and monotone: they turn or end at 0 and ±1."""
    one, ranks = dtype.rank(near(dtype, ONE)), dtype.ranks
    runs = [(one, ranks[-1]), (int(dtype.has_zero), one), (1 - one, -1), (ranks[0], -one)]
    return [(low, high) for low, high in runs if ranks[0] <= low < high]


def curve_of(rule: Rule, expression: Expression, inputs: Inputs, index: int) -> Curve:
    """The expression along one input, through some finite inputs."""
    names = rule.op.inputs
    held = tuple(
        (name, number(dtype, bits))
        for name, dtype, bits in zip(names, rule.inputs, inputs, strict=True)
        if name != names[index] and name in expression.operands
    )
    return Curve(expression, names[index], rule.inputs[index], held)


def across_thresholds(rule: Rule, inputs: Inputs) -> Iterator[Inputs]:
    """The inputs with one of them moved to just below, onto and just above each threshold."""
    for expression, limit in crossings(rule):
        for index, name in enumerate(rule.op.inputs):
            if name in expression.operands:
                for solution in solve(curve_of(rule, expression, inputs, index), limit):
                    yield from (replaced(inputs, index, bits) for bits in solution.sides)


def replaced(inputs: Inputs, index: int, bits: int) -> Inputs:
    return (*inputs[:index], bits, *inputs[index + 1 :])


def value_if_settled(expression: Expression, operands: Mapping[str, Rational]) -> Rational | None:
    """A search passes through inputs that the rows may refuse, such as a shift by 2^31."""
    try:
        return exact_value(expression, operands)
    except UsageError:
        return None
