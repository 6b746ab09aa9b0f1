"""How a call that fails is narrowed to its inputs."""

import numpy as np

from commands.sweep.sweep_support import rule_of
from dtypespec.commands.check.worker import Hung
from dtypespec.commands.sweep.judge import ShardJudge
from dtypespec.commands.sweep.region import Region
from dtypespec.commands.sweep.shard import PATIENCE, Shard
from dtypespec.commands.sweep.tally import MAX_RANGES, RowFault
from dtypespec.runtimes.base import Crashed, Output, Refused, Unsupported


def swept(rule, kernel, inputs=range(256), block=256):
    def call(job):
        result = kernel(*job.arrays)
        return Output(rule.out.name, result) if isinstance(result, np.ndarray) else result

    return Shard(ShardJudge(rule, 4), call).run(Region.of(rule.inputs), inputs, block)


def counts(tally):
    return {name: count for name, count in tally.counts.items() if count}


def test_each_refusal_that_is_demanded_is_seen_alone():
    rule, inputs = rule_of("remainder", "uint8", profile="torch"), range(5 << 8, 8 << 8)
    strict = swept(rule, lambda x, y: x % y if y.all() else Refused("zero"), inputs, 768)
    assert counts(strict) == {"passed": 768}

    def lax(x, y):
        return Refused("zero") if ((y == 0) & (x != 6)).any() else x % np.maximum(y, 1)

    (fault,) = swept(rule, lax, inputs, 768).faults
    assert (fault.row, fault.kind, fault.ranges) == ("integers.by_zero", "mismatch", [[6 << 8, 6 << 8]])


def test_a_small_signature_leaves_no_refusal_unjudged():
    rule = rule_of("pow", "int8", profile="numpy")
    tally = swept(rule, lambda x, y: Refused("negative") if (y > 127).any() else x**y, range(2560), 2560)
    assert counts(tally) == {"passed": 2560}


def test_a_crash_is_excused_only_in_an_undefined_cell():
    rule = rule_of("cast", "float8_e5m2", "uint8", profile="onnx")

    def kernel(limit):
        def run(x):
            values = (x.astype(np.uint16) << 8).view(np.float16)
            return Crashed("died") if (values >= limit).any() else values.astype(np.uint8)

        return run

    inputs = range(0x58, 0x60)  # 128, 160, 192, 224, and four that are too high
    assert counts(swept(rule, kernel(256), inputs)) == {"passed": 4, "open": 4}
    tally = swept(rule, kernel(224), inputs)
    assert counts(tally) == {"passed": 3, "failed": 1, "open": 4}
    assert [(fault.kind, fault.first, fault.got) for fault in tally.faults] == [("crash", 0x5B, "died")]


def test_what_is_given_up_on_is_counted():
    rule = rule_of("abs", "uint8")
    tally = swept(rule, lambda x: Refused("no") if (x >= 128).any() else x)
    assert counts(tally) == {
        "passed": 128,
        "failed": PATIENCE["refusal"],
        "unjudged": 128 - PATIENCE["refusal"],
    }
    tally = swept(rule, lambda x: Hung("late") if (x == 70).any() else x, block=64)
    assert counts(tally) == {"passed": 127, "failed": 1, "unjudged": 128}


def test_a_result_of_the_wrong_length_or_dtype_fails():
    for kernel in (lambda x: x[:, 1:], lambda x: Output("int8", x)):
        assert [fault.kind for fault in swept(rule_of("abs", "uint8"), kernel).faults] == ["malformed"]


def test_a_crash_that_no_part_repeats_is_not_lost():
    tally = swept(rule_of("abs", "uint8"), lambda x: Crashed("too long") if x.size > 200 else x)
    assert (counts(tally), tally.stray_crash, tally.stray_length) == ({"passed": 256}, "too long", 256)


def test_rejected_dtypes_must_be_refused():
    rule = rule_of("relu", "bool", profile="executorch")
    assert rule.rejected
    assert counts(swept(rule, lambda x: Refused("bool"), range(2))) == {"passed": 2}
    assert counts(swept(rule, lambda x: x, range(2))) == {"failed": 2}
    assert counts(swept(rule, lambda x: Unsupported("no relu"), range(2))) == {"unsupported": 2}


def test_ranges_join_whatever_the_order():
    inputs = [index for index in range(600) if index % 7]
    wanted = [[first, first + 5] for first in range(1, 7 * MAX_RANGES, 7)]
    for order in (inputs, inputs[::-1]):
        total, *rest = (RowFault("row", "mismatch", 1, index, index, [[index, index]]) for index in order)
        for fault in rest:
            total.add(fault)
        assert total == RowFault("row", "mismatch", len(inputs), 599, 1, wanted, cut=7 * MAX_RANGES + 1)
