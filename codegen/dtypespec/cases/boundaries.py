"""Solves for the inputs on both sides of each critical point."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from gmpy2 import mpq

from dtypespec.analysis.solve import (
    Curve,
    Inputs,
    as_expression,
    is_invertible,
    near,
    number,
    replaced,
    solve,
    stages,
    value_if_settled,
)
from dtypespec.cases.critical_points import CriticalPoint, critical_points
from dtypespec.cases.effort import Effort
from dtypespec.cases.landmarks import PI, largest_subnormal, plain
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import ONE, ZERO, DType, Rational
from dtypespec.numerics.rounding import spacing

Partners = tuple[Rational, ...]  # a value for each operand but the one solved for
Operands = tuple[tuple[str, DType], ...]

_HUGE = mpq(1 << 1100)  # stands for the largest value of any dtype
_TENTH = ONE / 10
_ELEVEN = ONE * 11  # unlike 3, 5 and 7, it does not divide the largest float32


def boundary_inputs(rule: Rule, effort: Effort) -> Iterator[Inputs]:
    names, filler = rule.op.inputs, [plain(dtype) for dtype in rule.inputs]
    for critical in critical_points(rule, effort):
        operands = tuple((name, rule.dtypes[name]) for name in names if name in critical.expression.operands)
        for solved in _solve_critical(critical, operands, effort):
            if len(solved) < len(names):
                known = {name: bits for (name, _), bits in zip(operands, solved, strict=True)}
                solved = tuple(map(known.get, names, filler))
                if critical.everywhere:  # what is left of a cancellation may then be scaled to almost nothing
                    yield tuple(map(known.get, names, map(largest_subnormal, rule.inputs)))
            yield from _at_threshold(rule, solved) if rule.table.random else (solved,)


@lru_cache(maxsize=1 << 15)
def _solve_critical(critical: CriticalPoint, operands: Operands, effort: Effort) -> tuple[Inputs, ...]:
    found: list[Inputs] = []
    if len(operands) == 1:
        found += _best(critical, operands, 0, [()])
    elif operands:
        for index, choices in _partners(critical, operands, effort):
            found += _best(critical, operands, index, choices)
    return tuple(found)


def _partners(
    critical: CriticalPoint, operands: Operands, effort: Effort
) -> Iterator[tuple[int, list[Partners]]]:
    """For each solution wanted: the operand to solve for, and the values to try for the others."""
    target, rest = critical.targets[0], len(operands) - 2
    small = ONE * 3 / 2 if operands[1][1].is_float else ONE * 3
    if critical.partner is not None:
        yield 0, [(critical.partner,) * (rest + 1)]
    elif critical.everywhere:
        dtype = operands[1][1]
        sizes = [small, dtype.min, dtype.max * 2 / 11, dtype.smallest, _TENTH if dtype.is_float else -small]
        sizes += [-ONE * 7, -PI]
        for size in sizes[: (2, 5, 7)[effort]]:
            yield 0, [(size,) * (rest + 1)]
        if rest:  # the last operand cancels all but the rounding error of what the others make
            yield rest + 1, [(PI,) * (rest + 1)]
    elif not rest:
        # Beside a partner that is the target itself, a sum misses it by the least that can be.
        choices = [(each,) for each in (target, small, 2 * ONE, ONE / 2, -small, _HUGE, ONE)]
        yield 0, choices if is_invertible(critical.expression, operands[0][0]) else choices[1:4]
        if effort is Effort.RICH:
            yield 1, choices[1:]
    else:
        if effort > Effort.BRIEF:
            yield 0, [(each, *(ZERO,) * rest) for each in (small, 2 * ONE, ONE / 2)]
        yield 0, [(each, *(ONE,) * rest) for each in (2 * ONE, ONE / 2)] + [(ONE, *(target,) * rest)]
        if effort is Effort.RICH:
            yield 0, [(_TENTH, *(ZERO,) * rest)]
            yield 1, [(_ELEVEN, *(ZERO,) * rest)]
            yield rest + 1, [(ONE * 3, *(each,) * rest) for each in (small, _HUGE)]
            # The last operand makes half of a limit, so one step of it crosses.
            if len(critical.targets) == 1:
                yield rest + 1, [(target / 2, *(ONE,) * rest)]
                if abs(target) == operands[1][1].max > operands[0][1].max:  # only the second reaches it
                    yield 1, [(2 * ONE, *(ZERO,) * rest)]


def _best(
    critical: CriticalPoint, operands: Operands, index: int, choices: Sequence[Partners]
) -> list[Inputs]:
    """The first exact solution, else the first of any kind."""
    (free, dtype), others = operands[index], operands[:index] + operands[index + 1 :]
    fallback: list[Inputs] = []
    searches = is_invertible(critical.expression, free)
    for partners in choices:
        bits = [near(own, value, "toward_zero") for (_, own), value in zip(others, partners, strict=True)]
        held = tuple((name, number(own, each)) for (name, own), each in zip(others, bits, strict=True))
        curve, start = Curve(critical.expression, free, dtype, held), (*bits[:index], 0, *bits[index:])
        for target in critical.targets:
            solutions = solve(curve, target)
            found = [replaced(start, index, side) for solution in solutions for side in solution.sides]
            hits = [replaced(start, index, each.exact) for each in solutions if each.exact is not None]
            if hits:
                return found + _nudged(operands, hits[0])
            fallback = fallback or found
            if found and not (searches or critical.only_exact):
                return found
    return [] if critical.only_exact else fallback


def _nudged(operands: Operands, inputs: Inputs) -> list[Inputs]:
    """With a zero addend, the smallest addends break a tie by less than any wider format can see."""
    (_, dtype), bits = operands[-1], inputs[-1]
    if len(operands) < 3 or not dtype.is_float or dtype is not operands[0][1] or number(dtype, bits):
        return []
    return [(*inputs[:-1], near(dtype, sign * dtype.smallest)) for sign in (1, -1)]


def _at_threshold(rule: Rule, inputs: Inputs) -> Iterator[Inputs]:
    """The largest random bits that round toward zero, and the smallest that round away."""
    index = rule.op.inputs.index(rule.table.random or "")
    named = dict(zip(rule.op.inputs, map(number, rule.inputs, inputs), strict=True))
    size = abs(value_if_settled(as_expression(stages(rule)[-1].value), named) or ZERO)
    count = 1 << rule.inputs[index].bits
    fraction = size / spacing(size, rule.out) % 1 if size else ZERO
    threshold = count - int(fraction * count)
    return (replaced(inputs, index, bits) for bits in (threshold - 1, threshold) if bits < count)
