"""Inputs beside the values that an op's file calls typical, such as a real multiplier and shift."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from dtypespec.analysis.solve import Inputs, as_expression, curve_of, replaced, solve, stages
from dtypespec.cases import landmarks
from dtypespec.cases.effort import Effort
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import DType, Rational
from dtypespec.numerics.literals import parse_value

_WHOLE_RESULTS = (1, 0, 2, -1, -2, 3, 38, -37, 101)


def typical_inputs(rule: Rule, effort: Effort) -> Iterator[Inputs]:
    """For each combination, the first input goes to both sides of where the result steps or ends."""
    if not rule.op.typical:
        return
    first, out, last = rule.inputs[0], rule.out, stages(rule)[-1:]
    others = [
        _held(rule.op.typical.get(name, ()), x)
        for name, x in zip(rule.op.inputs[1:], rule.inputs[1:], strict=True)
    ]
    tiny = [out.smallest_normal, *(out.smallest * halves / 2 for halves in (2, 3, 5))] if out.is_float else []
    targets = tiny or list(map(Rational, _WHOLE_RESULTS))
    stride = {Effort.RICH: 1, Effort.USUAL: 5 if others[1:] else 1, Effort.BRIEF: 11}[effort]
    for rest in [*product(*others)][::stride]:
        start = (landmarks.plain(first), *rest)
        yield from (
            replaced(start, 0, bits) for bits in (*landmarks.edges(first), *landmarks.dense(first, 4, 0))
        )
        for expression in (as_expression(stage.value) for stage in last):
            if rule.op.inputs[0] in expression.operands:
                for target in (out.max, out.min, *targets):
                    for solution in solve(curve_of(rule, expression, start, 0), target):
                        yield from (replaced(start, 0, bits) for bits in solution.sides)


def _held(texts: tuple[str, ...], dtype: DType) -> list[int]:
    found = []
    for text in texts:
        with suppress(ValueError):
            found.append(parse_value(text, dtype))
    return found or [landmarks.plain(dtype)]
