"""Lists the points at which an expression of a rule changes its behaviour. `boundaries` solves for them."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from dtypespec.analysis.solve import QUOTIENTS, TO_WHOLE, Stage, as_expression, number, stages
from dtypespec.cases.effort import Effort
from dtypespec.cases.landmarks import PI
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import ONE, ZERO, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.expression import Apply, Name, Node, walk
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.rounding import STOCHASTIC, spacing

_TIES_TO_TRY = 3  # of each parity; one in three is a multiple of 3, and so a product


class CriticalPoint(NamedTuple):
    """Make the expression equal any one of the targets, exactly if that can be done."""

    expression: Expression
    targets: tuple[Rational, ...]
    only_exact: bool = False
    everywhere: bool = False  # solve at several magnitudes of the other inputs, not at just one
    partner: Rational | None = None  # the value of the other inputs, if it matters


def critical_points(rule: Rule, effort: Effort) -> Iterator[CriticalPoint]:
    found = [stage for stage in stages(rule) if not _is_lossless(stage) or stage.rule is rule]
    for stage in found:
        yield from _inner_critical_points(rule, stage, effort)
        if isinstance(stage.value, Apply) and stage.value.primitive == "compare":
            continue
        if stage is found[-1]:
            yield from _rounding_critical_points(rule, stage, effort)
        elif effort is Effort.RICH:
            yield from _rounding_critical_points(rule, stage, Effort.BRIEF)


def _is_lossless(stage: Stage) -> bool:
    rule = stage.rule
    root = rule.value and rule.value.root
    return isinstance(root, Name) and rule.out.includes(rule.dtypes[root.name]) and not rule.flush_result


def _rounding_critical_points(rule: Rule, stage: Stage, effort: Effort) -> Iterator[CriticalPoint]:
    expression, out, mode = as_expression(stage.value), stage.rule.out, stage.rule.rounding
    if out.kind == "bool":
        return
    if out.values:  # no two gaps need be alike, so each is tried
        middles = [(below + above) / 2 for below, above in pairwise(out.ordered)]
        yield from (
            CriticalPoint(expression, (x,)) for x in (middles if mode.startswith("nearest") else out.ordered)
        )
        yield from (CriticalPoint(expression, (end,)) for end in (out.min, out.max))
        return
    for target in _limits(out, mode, effort, stage.rule.flush_result):
        yield CriticalPoint(expression, (target,))
    if not expression.is_rational:
        yield from (CriticalPoint(expression, targets, only_exact=True) for targets in _whole_ties(out))
    elif not _is_lossless(stage):
        sources = [rule.dtypes[name] for name in expression.operands]
        if out.is_float or any(dtype.is_float for dtype in sources):
            finest = max(sources, key=lambda dtype: dtype.mantissa_bits, default=out)
            for targets in _ties(out, finest, mode, effort):
                yield CriticalPoint(expression, targets, only_exact=isinstance(stage.value, Name))


@lru_cache(maxsize=1 << 12)
def _limits(out: DType, mode: str, effort: Effort, flush: bool) -> tuple[Rational, ...]:
    """Where the value becomes fringe, overflows, underflows, and stops being normal."""
    step, usual, nearest = spacing(out.max, out), effort > Effort.BRIEF, mode.startswith("nearest")
    found = []
    for sign, limit in ((1, out.max), (-1, out.min)):
        if sign < 0 and out.is_float and not out.signed:
            continue
        outward = mode == ("up" if sign > 0 else "down")
        overflow = step / 2 if nearest else ZERO if outward else step / 4 if mode == STOCHASTIC else step
        found += [limit + sign * beyond for beyond in ((ZERO, step / 2, step) if usual else (overflow,))]
        if out.is_float:
            tiny = (out.smallest / 2, out.smallest) if usual else (out.smallest / (1 + nearest),)
            found += [sign * each for each in tiny]
            # The first is the tie that decides a flush, and the second the one that rounds up to a normal.
            below = (out.smallest / 4,) * flush + (out.smallest / 2,) * (usual and sign > 0)
            found += [sign * (out.smallest_normal - gap) for gap in below]
    return tuple(dict.fromkeys(found))


def _whole_ties(out: DType) -> Iterator[tuple[Rational, ...]]:
    """An irrational function can still be exact at a whole number, which in a narrow format may be a tie."""
    if out.is_float and out.bits <= 8:
        first = power_of_two(out.mantissa_bits + 1)
        yield from (_midpoints(out, first, odd, sign) for odd in (0, 1) for sign in (1, -1))


def _midpoints(
    out: DType, start: Rational, odd: int, sign: int, fraction: Rational = ONE / 2
) -> tuple[Rational, ...]:
    step = spacing(start or out.smallest, out)
    if not out.mantissa_bits:  # each step is a binade
        return (sign * start * (1 + odd) * (1 + fraction),)
    return tuple(sign * (start + (2 * k + odd + fraction) * step) for k in range(_TIES_TO_TRY))


@lru_cache(maxsize=1 << 13)
def _ties(out: DType, source: DType, mode: str, effort: Effort) -> tuple[tuple[Rational, ...], ...]:
    """Groups of midpoints, of which any one will do. A directed rounding turns on the grid itself."""
    midpoints = partial(_midpoints, out)
    if not out.is_float:
        low, high = ZERO, power_of_two(min(source.mantissa_bits - 1, floor_log2(out.max)))
    else:
        low = ONE if source.is_float else power_of_two(out.mantissa_bits + 1)
        high = power_of_two(floor_log2(min(out.max, source.max)) - 1)
    negative = -1 if out.signed else 1
    if effort is Effort.BRIEF:
        if mode.startswith("nearest"):
            return midpoints(low, 0, 1), midpoints(low, 1, negative)
        fraction = ONE / 4 if mode == STOCHASTIC else ZERO
        return midpoints(low, 1, 1, fraction), midpoints(low, 1, negative, fraction)
    found = [midpoints(low, odd, sign) for odd in (0, 1) for sign in (1, negative)]
    found += [midpoints(high, 0, 1), midpoints(high, 1, negative)]
    found += [midpoints(ZERO, 1, 1)] * (out.is_float and out.has_zero)
    if not mode.startswith("nearest"):
        found += [midpoints(low, 1, sign, ZERO) for sign in (1, negative)]
    if effort is Effort.RICH:
        found += [midpoints(high, 1, 1), midpoints(high, 0, negative)]
        found += [(sign * (2 * low - spacing(low, out) / 2),) for sign in (1, -1) if low]  # a carry
        if out.bits <= 6:  # such a format is often converted by a table of thresholds
            values = [number(out, out.unrank(rank)) for rank in out.ranks if rank >= 0]
            found += [((values[at] + values[at + 1]) / 2,) for at in range(len(values) - 1)]
    return tuple(found)


def _inner_critical_points(rule: Rule, stage: Stage, effort: Effort) -> Iterator[CriticalPoint]:
    """Jumps of the primitives, sums that cancel, and parts of the formula that overflow before the whole."""
    last = stages(rule)[-1].value
    for node in walk(stage.value):
        if not isinstance(node, Apply) or not (expression := as_expression(node)).operands:
            continue
        source = rule.dtypes[expression.operands[0]]
        if node.primitive in ("compare", "+", "-") and expression.is_rational:
            zero_at = Apply("-", node.args) if node.primitive == "compare" else node
            if (effort > Effort.BRIEF and not (rule.steps and node == last)) or node.primitive == "compare":
                yield CriticalPoint(as_expression(zero_at), (ZERO,), everywhere=True)
        elif node.primitive in TO_WHOLE:
            yield from _whole_critical_points(node.args[0], source, effort)
        elif node.primitive in (*QUOTIENTS, "mod", "fmod"):
            quotient = as_expression(Apply("/", node.args))
            yield from (CriticalPoint(quotient, (ONE * target,), everywhere=True) for target in (5, -3))
            if node.primitive in QUOTIENTS and source.is_float and source.bits > 8:
                yield from _large_quotient_critical_points(quotient, source, effort)
        grows = node is not stage.value and node.primitive in ("*", "/", "exp", "exp2", "pow")
        if grows and not rule.steps and rule.out.is_float and rule.out.bits > 8:
            yield from (
                CriticalPoint(expression, (limit,)) for limit in (rule.out.max, rule.out.smallest_normal)
            )


def _large_quotient_critical_points(
    quotient: Expression, source: DType, effort: Effort
) -> Iterator[CriticalPoint]:
    """Where the dtype runs out of bits for a fraction, and then for a unit, any inner rounding shows."""
    precision = source.mantissa_bits + 1
    for exponent in range(precision - 4, precision + 3, 1 if effort is Effort.RICH else 2):
        for size, divisor in ((PI / 2, PI), (-4 / PI, 6 / PI)):
            yield CriticalPoint(quotient, (ONE * int(size * power_of_two(exponent)),), partner=divisor)


def _whole_critical_points(node: Node, source: DType, effort: Effort) -> Iterator[CriticalPoint]:
    targets = [ONE / 2, -ONE * 3 / 2]
    if effort > Effort.BRIEF:
        last = power_of_two(source.mantissa_bits) - ONE / 2  # the largest value with a fraction
        targets += [-ONE / 2, ONE * 3 / 2, ONE * 5 / 2, -ONE * 5 / 2, ONE * 2, -ONE * 2, last, -last]
    return (CriticalPoint(as_expression(node), (target,)) for target in targets)
