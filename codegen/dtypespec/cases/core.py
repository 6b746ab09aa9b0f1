"""The few cases that are committed: they reach every row and every dtype."""

from collections.abc import Iterator, Sequence

from ..rules import Rule
from ..rules.cells import regions
from ..rules.witness import Inputs, find_witness
from ..spec.model import Row
from .inputs import row_witnesses, special_inputs


def core_inputs(rules: Sequence[Rule]) -> Iterator[tuple[Rule, list[Inputs]]]:
    chosen: dict[Rule, list[Inputs]] = {}
    dtypes_seen: set[object] = set()
    rows_seen: set[Row | None] = set()
    for rule in sorted(rules, key=lambda rule: [abs(dtype.bits - 32) for dtype in (*rule.inputs, rule.out)]):
        places = set(enumerate((*rule.inputs, rule.out)))
        if rule.rejected or not places <= dtypes_seen:
            dtypes_seen |= places
            chosen[rule] = [*row_witnesses(rule), *special_inputs(rule)]
        for row, box in regions(rule) if rule.rows else ():
            if row not in rows_seen and (inputs := find_witness(rule, box)) is not None:
                rows_seen.add(row)
                chosen.setdefault(rule, []).append(inputs)
    return ((rule, chosen[rule]) for rule in rules if rule in chosen)
