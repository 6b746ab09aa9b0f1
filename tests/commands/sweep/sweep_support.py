"""What the tests of the sweep share."""

from functools import cache

import numpy as np

from dtypespec.commands.check.suites import Suite
from dtypespec.commands.sweep.judge import ShardJudge, exact_error
from dtypespec.commands.sweep.space import Space
from dtypespec.commands.sweep.tally import BIN_TOPS
from dtypespec.exact.evaluate import evaluate, preferred
from support import ROOT


@cache
def rule_of(op, inputs, out=None, profile="default", spec=ROOT / "spec", **attrs):
    suite = Suite.select(spec, profile, op, inputs, out, attrs)
    return next(suite.selection.rules(suite.semantics, op))


def judged(rule, indices, got, tolerance=4, **options):
    judge, indices = ShardJudge(rule, tolerance, **options), np.array(indices, np.uint32)
    judge.take(indices, judge.space.inputs(indices), np.array(got, f"uint{rule.out.storage_bits}"))
    return judge.finish()


def right_results(rule, indices):
    return [preferred(rule, Space(rule.inputs).input(index)) or 0 for index in indices]


def assert_as_the_evaluator(tally, rule, indices, got, tolerance=4):
    """Builds the tally again, an input at a time."""
    counts, failed, errors = dict.fromkeys(tally.counts, 0), {}, {}
    for index, bits in zip(indices, got, strict=True):
        allowed, row = evaluate(rule, Space(rule.inputs).input(index))
        verdict = "open" if allowed.open else "passed" if allowed.admits(bits, tolerance) else "failed"
        counts[verdict] += 1
        if verdict == "failed":
            failed.setdefault(rule.row_label(row), []).append(index)
        if not allowed.open and (error := exact_error(allowed, bits)) is not None:
            errors[index] = error
    assert tally.counts == counts, rule
    assert {fault.row: fault.count for fault in tally.faults} == {row: len(at) for row, at in failed.items()}
    for fault in tally.faults:
        listed = [index for first, last in fault.ranges for index in range(first, last + 1)]
        assert listed == [index for index in failed[fault.row] if fault.cut is None or index < fault.cut]
        assert fault.last == failed[fault.row][-1]
    bins = [next(place for place, top in enumerate(BIN_TOPS) if error <= top) for error in errors.values()]
    assert tally.histogram == np.bincount(np.array(bins, int)).tolist(), rule
    assert (tally.worst.ulps if tally.worst else 0) == max(errors.values(), default=0)
