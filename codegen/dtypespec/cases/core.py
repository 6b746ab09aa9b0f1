"""The few cases that are committed: they reach every row and every dtype."""

from collections.abc import Iterator, Sequence

from dtypespec.analysis.cells import regions
from dtypespec.analysis.solve import Inputs, crossings
from dtypespec.analysis.witness import find_witness
from dtypespec.cases.effort import Effort, familiarity
from dtypespec.cases.inputs import derived_inputs, row_witnesses, special_inputs, threshold_inputs
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.rule import Rule
from dtypespec.numerics.literals import parse_value
from dtypespec.spec.model import Row


def core_inputs(rules: Sequence[Rule]) -> Iterator[tuple[Rule, list[Inputs]]]:
    ordered = sorted(rules, key=familiarity)
    chosen: dict[Rule, list[Inputs]] = {}
    dtypes_seen: set[object] = set()
    for rule in ordered:
        # Each dtype in each place, and each table with each kind of input, gets a whole set.
        places = {*enumerate((*rule.inputs, rule.out)), (rule.table, rule.inputs[0].kind)}
        if rule.rejected or not places <= dtypes_seen:
            dtypes_seen |= set() if rule.rejected else places
            chosen[rule] = [*row_witnesses(rule, quick=True), *special_inputs(rule)]
    for rule, inputs in (*_own_rows(ordered), *_rows_of_steps(ordered), *_thresholds(ordered)):
        chosen.setdefault(rule, []).append(inputs)
    return ((rule, chosen[rule]) for rule in rules if rule in chosen)


def _own_rows(rules: Sequence[Rule]) -> Iterator[tuple[Rule, Inputs]]:
    """A witness for each row, in the most familiar dtypes that have one."""
    reached: set[Row | None] = set()
    for rule in rules:
        if any((row.written or row) not in reached and boxes for row, boxes in rule.rows):
            for row, box in regions(rule):
                row = row and (row.written or row)
                if row not in reached and (inputs := find_witness(rule, box)) is not None:
                    reached.add(row)
                    yield rule, inputs
    # The search knows no exact result but those at powers of two. An example may, as log10(1000) does.
    for rule in rules:
        for example in rule.op.examples if rule.rows and not rule.op.is_reduction else ():
            if example.dtypes == rule.inputs:
                inputs = tuple(map(parse_value, example.inputs, example.dtypes))
                row = evaluate(rule, inputs).row
                if row.op == rule.op.name and (row.written or row) not in reached:
                    reached.add(row.written or row)
                    yield rule, inputs


def _thresholds(rules: Sequence[Rule]) -> Iterator[tuple[Rule, Inputs]]:
    """Each set of thresholds once for each dtype of the first input, whose neighbours differ."""
    seen: set[object] = set()
    for rule in rules:
        if (key := (crossings(rule), rule.inputs[0])) not in seen:
            seen.add(key)
            yield from ((rule, inputs) for inputs in threshold_inputs(rule))


def _rows_of_steps(rules: Sequence[Rule]) -> Iterator[tuple[Rule, Inputs]]:
    """Where a table has no rows, those of its last step are reported. Each set of them is searched once."""
    reached: set[Row] = set()
    searched: set[object] = set()
    for rule in (rule for rule in rules if not rule.rows):
        last = rule
        while not last.rows:
            last = last.steps[-1].rule
        shape = (last.rows, *((dtype.has_inf, dtype.has_nan) for dtype in (rule.inputs[0], rule.out)))
        if shape not in searched:
            searched.add(shape)
            for inputs in derived_inputs(rule, Effort.USUAL):
                if (row := evaluate(rule, inputs).row) not in reached:
                    reached.add(row)
                    yield rule, inputs
