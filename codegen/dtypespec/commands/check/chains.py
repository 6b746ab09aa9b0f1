"""Cases for short chains of ops, which an optimiser may merge wrongly."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from dtypespec.cases.depths import full_inputs
from dtypespec.commands.check.findings import Cause, Report, Signature
from dtypespec.commands.check.judge import Expected
from dtypespec.commands.check.placements import Inputs
from dtypespec.commands.check.suites import Suite, cause_of, step_of
from dtypespec.exact.compose import chain_rules, compose
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.classes import bits_around
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import bits_type
from dtypespec.spec import SpecError
from dtypespec.spec.chains import Chain, read_chains
from dtypespec.spec.model import Row

Broken = Collection[tuple[str, object, object, str]]  # op, input dtypes, output dtype, row


class _Composed(NamedTuple):
    chain: Chain
    rules: Sequence[Rule]
    results: dict[int, tuple[Allowed, list[set[Row]]]]  # by input: what is allowed, and each step's rows


class Chains:
    """The cases of a suite's chains. They can be worked out ahead, while single ops are still running."""

    def __init__(self, suite: Suite) -> None:
        chains, problems = read_chains(suite.semantics.spec)
        if problems:
            raise SpecError(problems)
        self._ready: list[_Composed] = []
        self._rest = (
            _Composed(chain, rules, {bits: compose(rules, bits) for bits in _inputs(rules)})
            for chain in chains
            if set(chain.ops) <= set(suite.ops) and not suite.selection.attrs
            for rules in chain_rules(suite.semantics, chain)
            if suite.selection.keeps(rules[0].inputs, rules[-1].out, rules[0].op)
        )

    def make_one(self) -> bool:
        made = list(islice(self._rest, 1))
        self._ready += made
        return bool(made)

    def cases(self, so_far: Report) -> Iterator[Expected]:
        """A case is left out if one of its rows has failed alone: that is not the optimiser's fault."""
        broken = {(*each.signature[:3], each.cause.row) for each in so_far.findings + so_far.known}
        for composed in (*self._ready, *self._rest):
            yield from _expected(composed, broken)


def _expected(composed: _Composed, broken: Broken) -> Iterator[Expected]:
    chain, rules, results = composed
    (source,), out = rules[0].inputs, rules[-1].out
    inputs, allowed, deciding = [], [], list[Row]()

    @cache
    def is_broken(rule: Rule, row: Row) -> bool:
        return (rule.op.name, rule.inputs, rule.out, rule.row_label(row)) in broken

    for bits, (result, rows) in results.items():
        if not any(is_broken(rule, row) for rule, own in zip(rules, rows, strict=False) for row in own):
            inputs.append(bits)
            allowed.append(result)
            deciding.append(min(rows[0], key=lambda row: row.id))  # it says what a merge would skip
    middles = [rule.out.name for rule in rules[:-1] if rule.op.chooses_out]
    numbers = {row: number for number, row in enumerate(dict.fromkeys(deciding))}
    steps = tuple(step_of(rule, (place,)) for place, rule in enumerate(rules))
    label = "-".join(dtype.name for dtype in (source, *(rule.out for rule in rules)))
    if inputs:
        yield Expected(
            Signature(chain.name, (source,), out, (("via", "-".join(middles)),) if middles else ()),
            Inputs(steps, (source,), (np.array(inputs, bits_type(source)),), rules[0].semantics.version),
            allowed,
            [numbers[row] for row in deciding],
            [_cause(rules[0], row, chain) for row in numbers],
            lambda case: f"{chain.name}/{label}/{inputs[case]:x}",
        )


def _cause(rule: Rule, row: Row, chain: Chain) -> Cause:
    """No standard says that an optimiser must keep each rounding, so that is our reading."""
    cause = cause_of(rule, row)
    return cause._replace(
        why=chain.why, breach="profile" if cause.breach == "profile" else "reading", then=None
    )


def _inputs(rules: Sequence[Rule]) -> list[int]:
    """The first step's own inputs, and the values next to those of the later steps."""
    (source,) = rules[0].inputs
    later = (bits for rule in rules[1:] for bits in _beside_inputs_of(rule, source))
    return list(dict.fromkeys([*_own_inputs(rules[0]), *later]))


@lru_cache(maxsize=256)
def _own_inputs(rule: Rule) -> list[int]:
    return [bits for (bits,) in full_inputs(rule)]


def _beside_inputs_of(rule: Rule, source: DType) -> Iterator[int]:
    (dtype,) = rule.inputs
    return (near for bits in _own_inputs(rule) for near in _beside(dtype, bits, source))


@lru_cache(maxsize=1 << 14)
def _beside(dtype: DType, bits: int, source: DType) -> list[int]:
    return bits_around(dtype.decode(bits).value, source, reach=source is not dtype)
