"""Cases for short chains of ops, which an optimiser may merge wrongly."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from dtypespec.cases.depths import full_inputs
from dtypespec.conform.findings import Cause, Report, Signature
from dtypespec.conform.forms import Inputs
from dtypespec.conform.judge import Expected
from dtypespec.conform.suites import Suite, cause_of, step_of
from dtypespec.numerics.classes import bits_around
from dtypespec.rules import Rule
from dtypespec.rules.compose import chain_rules, compose
from dtypespec.runtimes.base import bits_type
from dtypespec.spec import SpecError
from dtypespec.spec.chains import Chain, read_chains

__all__ = ["chain_cases"]

Broken = Collection[tuple[str, object, object, str]]  # op, input dtypes, output dtype, row


def chain_cases(suite: Suite, so_far: Report) -> Iterator[Expected]:
    """A case is left out if one of its rows has already failed alone: that is not the optimiser's fault."""
    chains, problems = read_chains(suite.semantics.spec)
    if problems:
        raise SpecError(problems)
    broken = {(*each.signature[:3], each.cause.row) for each in so_far.findings + so_far.known}
    return (
        expected
        for chain in chains
        if set(chain.ops) <= set(suite.ops) and not suite.selection.attrs
        for rules in chain_rules(suite.semantics, chain)
        if suite.selection.keeps(rules[0].inputs, rules[-1].out)
        for expected in _expected(chain, rules, broken)
    )


def _expected(chain: Chain, rules: Sequence[Rule], broken: Broken) -> Iterator[Expected]:
    (source,), out = rules[0].inputs, rules[-1].out
    inputs, allowed, deciding = [], [], list[Cause]()
    for bits in _inputs(rules):
        result, rows = compose(rules, bits)
        used = [
            (rule, row)
            for rule, own in zip(rules, rows, strict=False)
            for row in sorted(own, key=lambda r: r.id)
        ]
        if not any(
            (rule.op.name, rule.inputs, rule.out, rule.row_label(row)) in broken for rule, row in used
        ):
            inputs.append(bits)
            allowed.append(result)
            # The first step's row says what a merge would skip.
            deciding.append(cause_of(*used[0])._replace(why=chain.why))
    middles = [rule.out.name for rule in rules[:-1] if rule.op.chooses_out]
    causes = list(dict.fromkeys(deciding))
    steps = tuple(step_of(rule, (place,)) for place, rule in enumerate(rules))
    label = "-".join(dtype.name for dtype in (source, *(rule.out for rule in rules)))
    if inputs:
        yield Expected(
            Signature(chain.name, (source,), out, (("via", "-".join(middles)),) if middles else ()),
            Inputs(steps, (source,), (np.array(inputs, bits_type(source)),), rules[0].semantics.version),
            allowed,
            [causes.index(cause) for cause in deciding],
            causes,
            lambda case: f"{chain.name}/{label}/{inputs[case]:x}",
        )


def _inputs(rules: Sequence[Rule]) -> list[int]:
    """The first step's own inputs, and the values next to those of the later steps."""
    (source,) = rules[0].inputs
    found = [bits for (bits,) in full_inputs(rules[0])]
    for rule in rules[1:]:
        values = (rule.inputs[0].decode(bits).value for (bits,) in full_inputs(rule))
        found += (
            bits
            for value in values
            for bits in bits_around(value, source, reach=source is not rule.inputs[0])
        )
    return list(dict.fromkeys(found))
