"""Names what a plan computes, so that a fast way is chosen by meaning and not by spelling."""

from collections.abc import Mapping
from functools import lru_cache
from string import ascii_lowercase

from dtypespec.arrays.plan import Plan
from dtypespec.numerics.expression import Name, Node, substitute, unparse, walk
from dtypespec.numerics.rewrite import rewrite


def form(node: Node, names: Mapping[str, str]) -> str:
    """One text for all spellings of an expression, with other names for its operands."""
    renamed = {x.name: Name(names.get(x.name, x.name.upper())) for x in walk(node) if isinstance(x, Name)}
    return unparse(rewrite(substitute(node, renamed)))


@lru_cache(maxsize=1 << 11)
def form_of(plan: Plan) -> str | None:
    """Its `value` in a, b and c, or "" if the rows use none. None if no fast way may stand in.

    A fast way is checked only at the edges of classes, so a table with thresholds gets none.
    """
    rule = plan.rule
    if plan.steps or rule.thresholds:
        return None
    names = dict(zip(plan.names, ascii_lowercase, strict=False))
    return form(rule.value.to_compute, names) if rule.value and rule.uses_value else ""
