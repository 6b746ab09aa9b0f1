"""Runs one-input rules in a row, as an unoptimised graph would."""

from collections.abc import Iterator, Sequence

from dtypespec.exact.evaluate import evaluate_inner, possible_results
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.allowed import Allowed, union
from dtypespec.spec.chains import Chain
from dtypespec.spec.model import Row


def chain_rules(semantics: Semantics, chain: Chain) -> Iterator[tuple[Rule, ...]]:
    """Each way to type the chain that the profile takes. A conversion to the same dtype is no step."""
    found: list[tuple[Rule, ...]] = [()]
    for op in chain.ops:
        rules = [
            lower(semantics, op, inputs, out)
            for inputs, out in semantics.signatures(op)
            if {*inputs, out} <= chain.dtypes and not (op == semantics.spec.conversion and inputs == (out,))
        ]
        found = [
            (*before, rule)
            for before in found
            for rule in rules
            if not before or rule.inputs == (before[-1].out,)
        ]
    return iter(found)


def compose(rules: Sequence[Rule], bits: int) -> tuple[Allowed, list[set[Row]]]:
    """What the chain allows, and the rows that each of its steps may use."""
    allowed = Allowed(rules[0].inputs[0], (bits,))
    rows: list[set[Row]] = []
    for rule in rules:
        results = possible_results(allowed)
        if results is None:
            return Allowed(rules[-1].out, open=allowed.open or "unspecified"), rows
        verdicts = [evaluate_inner(rule, (result,)) for result in results]
        allowed = union(
            [Allowed(rule.out, refusal=allowed.refusal), *(verdict.allowed for verdict in verdicts)]
        )
        rows.append({verdict.row for verdict in verdicts})
    return allowed, rows
