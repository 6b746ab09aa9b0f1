"""Keeps to the inputs that a caller of the op can bring about."""

from collections.abc import Iterable
from functools import lru_cache

from dtypespec.analysis.solve import Inputs
from dtypespec.exact.evaluate import preferred
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.spec.model import MOST_TRIED_INPUTS


def callable_inputs(rule: Rule, chosen: Iterable[Inputs]) -> dict[Inputs, None]:
    """Each once, in order."""
    if rule.op.is_variadic:
        chosen = (inputs for inputs in chosen if 0 < len(inputs) <= MOST_TRIED_INPUTS)
    if rule.op.reduced:  # the values become a tensor, whose reductions then take their places
        chosen = ((inputs[0], *(preferred(by, inputs) or 0 for by in _reductions(rule))) for inputs in chosen)
    return dict.fromkeys(chosen)


@lru_cache(maxsize=1 << 6)
def _reductions(rule: Rule) -> list[Rule]:
    default = Semantics(rule.semantics.spec)
    return [lower(default, by, rule.inputs[:1]) for by in rule.op.reduced.values()]
