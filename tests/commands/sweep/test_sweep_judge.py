"""The vectorised judge, and its shortcuts, against the exact evaluator."""

import random

import numpy as np
import pytest

from commands.sweep.sweep_support import assert_as_the_evaluator, judged, right_results, rule_of
from dtypespec.arrays.classes import among
from dtypespec.cases.depths import full_inputs
from dtypespec.commands.sweep import columns
from dtypespec.commands.sweep.bounds import QuickPass
from dtypespec.commands.sweep.judge import exact_error
from dtypespec.commands.sweep.region import Region
from dtypespec.commands.sweep.sets import Evaluator
from dtypespec.commands.sweep.shortcuts import grain, kernel_results, nans_are_free
from dtypespec.commands.sweep.space import Space
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import rules_for
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.allowed import Allowed, Span
from dtypespec.numerics.classes import classify, members, special_bits
from dtypespec.spec import load_spec
from support import ROOT, copy_spec, ops_but_sums, write

CHIP = """
    format: 1
    profile: chip
    extends: default
    flush_subnormals: [bfloat16]
    ops:
      cast:
        through: {dtypes: {x: float32}, out: float8_e5m2, dtype: float16}
        rows:
          to_float.inexact: {out: [float16, float8_e4m3fnuz], then: neighbour}
          to_float.nan: {out: float16, then: nan, sign: x}
          float_to_int.nan: {then: {one_of: [0, min, error]}}
          float_to_int.too_high: {then: undefined}
          float_to_int.too_low: {then: unspecified}
          float_to_int.in_range: [{x: odd, out: int16, then: 1}, {out: uint8, then: {ulps: 2}}]
      reciprocal:
        through: {dtypes: {x: [float16, bfloat16]}, dtype: float32}
        rows:
          floats.nan: {out: float8_e5m2, then: x}
          floats.zero: {then: {one_of: [error, max, nan]}}
          floats.inexact:
            - {x: above_one, then: {ulps: 3}}
            - {x: +below_one, then: approximate}
            - {x: -below_one, then: {ulps: 40}}
      multiply:
        rows:
          floats.inexact: {then: {ulps: 1, absolute: 0.01}}
"""


@pytest.fixture(scope="module")
def chip(tmp_path_factory):
    spec = copy_spec(tmp_path_factory.mktemp("chip"), ["cast", "reciprocal", "multiply"])
    write(spec / "profiles/chip.yaml", CHIP)
    return lambda op, inputs, out=None, **attrs: rule_of(op, inputs, out, "chip", spec, **attrs)


def telling_results(allowed):
    """Results on both sides of every edge of what is allowed."""
    dtype = allowed.dtype
    edges = [*allowed.values, *(bits for span in allowed.spans for bits in (span.best, *span.ends(dtype, 3)))]
    near = [bits + (step << dtype.padding) for bits in edges for step in (0, -1, 1)]
    others = [*(bits ^ dtype.sign_bit for bits in edges), *special_bits(dtype), 1, 255]
    return [bits % (1 << dtype.storage_bits) for bits in near + others]


def assert_same_sets(rule, cases):
    inputs = [
        np.array(c, f"uint{d.storage_bits}")
        for c, d in zip(zip(*cases, strict=True), rule.inputs, strict=True)
    ]
    sets, exact = Evaluator(3).sets(rule, inputs), [evaluate(rule, case) for case in cases]
    # An estimate may land on a float that the value only hugs. It must then be in doubt.
    doubt = Evaluator(3).sets(rule, inputs, doubts=True).doubt
    is_other = np.array([sets.rows[at] != row for at, (_, row) in zip(sets.row, exact, strict=True)])
    assert not (is_other & ~doubt).any(), rule
    assert [(None, "unspecified", "undefined")[each] for each in sets.open] == [a.open for a, _ in exact], (
        rule
    )
    assert (sets.refusal & (sets.open == 0)).tolist() == [a.refusal for a, _ in exact], rule
    # Where a step has a wide range, the sets may allow too little; the judge then asks the evaluator.
    asks = doubt & (is_other | bool(rule.steps))
    results = [telling_results(allowed) for allowed, _ in exact]
    for turn in range(max(map(len, results))):
        got = np.array([each[turn % len(each)] for each in results], f"uint{rule.out.storage_bits}")
        admitted = sets.names(got) | sets.spans_hold(got) | (sets.open != 0)
        for at, ((allowed, _), bits) in enumerate(zip(exact, got.tolist(), strict=True)):
            is_asked = asks[at] and not admitted[at]
            assert is_asked or admitted[at] == allowed.admits(bits, 3), (str(rule), cases[at], hex(bits))


def some_cases(rule, count):
    chance = random.Random(str(rule))
    edges = list(dict.fromkeys(full_inputs(rule)))
    scattered = [
        Space(rule.inputs).input(chance.randrange(Region.of(rule.inputs).size)) for _ in range(count // 4)
    ]
    return chance.sample(edges, min(count, len(edges))) + scattered


@pytest.mark.parametrize(
    "call",
    [
        ("cast", "float32", "float16"),
        ("cast", "float32", "float8_e5m2"),
        ("cast", "float32", "bfloat16"),
        ("cast", "bfloat16", "float8_e4m3fnuz"),
        ("cast", "float16", "int16"),
        ("cast", "float16", "uint8"),
        ("cast", "float32", "uint64"),
        ("reciprocal", "float16"),
        ("reciprocal", "float32"),
        ("multiply", "float16"),
        ("multiply", "float8_e4m3fnuz"),
        ("multiply", "bfloat16"),
    ],
    ids="-".join,
)
def test_every_kind_of_outcome(chip, call):
    assert_same_sets(chip(*call), some_cases(chip(*call), 80))


@pytest.mark.slow
@pytest.mark.parametrize("profile", ["default", "onnx", "torch"])
def test_every_op_of_a_profile(profile):
    """One signature for each table that the profile does not inherit."""
    semantics, chance = (
        Semantics(load_spec(ROOT / "spec", profiles=[profile]), profile),
        random.Random(profile),
    )
    tables = {}
    for op in ops_but_sums(semantics):
        signatures = [] if semantics.spec.op(op).fold else semantics.signatures(op)
        signatures = [each for each in signatures if Space(each[0]).can_be_swept]
        for inputs, out in chance.sample(signatures, min(len(signatures), 12)):
            rule = chance.choice(list(rules_for(semantics, op, inputs, out)))
            if profile == "default" or rule.steps or any(row.profile == profile for row, _ in rule.rows):
                tables.setdefault((op, rule.table.name, bool(rule.steps)), rule)
    assert tables
    for rule in tables.values():
        assert_same_sets(rule, some_cases(rule, 24))


def test_atoms_and_places_in_every_dtype():
    for dtype in rule_of("cast", "float32", "bool").semantics.spec.dtypes.values():
        samples = [bits for each in members(dtype).values() for bits in each.samples]
        bits = np.array(samples, f"uint{dtype.storage_bits}")
        atoms = [classify(dtype, each)[1] for each in samples]
        for atom in set(atoms):
            with np.errstate(all="ignore"):
                found = np.broadcast_to(among(columns.operand(dtype, bits), atom), bits.shape)
            assert found.tolist() == [each == atom for each in atoms], dtype
        bits = bits[[not dtype.decode(each).is_nan for each in samples]]
        places = columns.place(dtype, bits)
        assert columns.unplace(dtype, places).tolist() == bits.tolist(), dtype
        ranks = [dtype.rank(each) for each in bits.tolist()]
        assert columns.ulps(dtype, places, places[:1]).tolist() == [abs(r - ranks[0]) for r in ranks], dtype


def test_the_error_is_the_distance_to_the_nearest_named_value():
    half = rule_of("cast", "float32", "float16").out
    assert exact_error(Allowed(half, (0x3C00, 0x3C01)), 0x3C04) == 3
    assert exact_error(Allowed(half, spans=(Span(0x0001),)), 0x8001) == 2
    assert exact_error(Allowed(half, nan="any"), 0xFE01) == 0
    for expected, got in ((0x0000, 0x8000), (0x7BFF, 0x7C00), (0x7C00, 0x7BFF)):
        assert exact_error(Allowed(half, (expected,)), got) is None


def spoiled(rule, indices, share):
    chance, top = random.Random(0), 1 << rule.out.storage_bits
    slips = (-1, 1, 2, 7, 300, rule.out.sign_bit)
    return [
        (bits + chance.choice(slips) * (chance.random() < share)) % top
        for bits in right_results(rule, indices)
    ]


def test_the_tally_with_and_without_the_kernel(chip):
    for rule, start in (
        (chip("multiply", "float16"), 0x2E667B00),
        (chip("cast", "float16", "int16"), 0x7700),
    ):
        indices = range(start, start + 400)
        got = spoiled(rule, indices, 0.7)
        tally = judged(rule, indices, got)
        assert_as_the_evaluator(tally, rule, indices, got)
        assert tally.counts["failed"]
        assert judged(rule, indices, got, shortcuts=True) == tally
    assert tally.counts["open"]


@pytest.mark.slow
@pytest.mark.parametrize("op", ["exp", "log", "tanh", "rsqrt"])
def test_the_kernel_hides_no_error_within_a_bound(op):
    """Such a row would let the kernel be off, but the histogram needs the correctly rounded value."""
    rule, indices = rule_of(op, "float32"), np.arange(0x3D000000, 0x42000000, 600, dtype=np.uint32)
    got = kernel_results(rule, [indices])
    assert judged(rule, indices, got).histogram == [len(indices)]
    some, got = indices[::500].tolist(), (got[::500] + np.arange(len(got[::500])) % 3).tolist()
    assert_as_the_evaluator(judged(rule, some, got, shortcuts=True), rule, some, got)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("op", "profile", "ulps"),
    [
        ("exp", "default", (1, 1)),
        ("log2", "default", (1, 0)),
        ("rsqrt", "default", (1, 0)),
        ("tanh", "onnx", (4, 4)),
    ],
)
def test_the_quick_pass_within_a_bound_changes_no_tally(op, profile, ulps):
    rule = rule_of(op, "float32", profile=profile)
    assert QuickPass.of(rule, 4).ulps == ulps
    # Powers of two have exact results, and the other two are where exp leaves the normal numbers.
    anchors = np.array([*range(0, 2**32, 2**23), 0x42B17218, 0xC2AEAC50], np.uint32)
    steps = np.array([0, 1, 2, 77777, 2**23 - 1, 2**32 - 1], np.uint32)
    indices = np.unique(anchors[:, None] + steps)
    known = kernel_results(rule, [indices])
    for slip in (1, 2**32 - 1, 4, 5):
        got = known + np.uint32(slip)
        quick, plain = judged(rule, indices, got, shortcuts=True), judged(rule, indices, got)
        for tally in (quick, plain):
            tally.faults.sort(key=lambda fault: fault.row)
        assert quick == plain
        assert QuickPass.of(rule, 4).passes(indices, known, got)[0].any() == (
            slip not in (4, 5) or slip <= ulps[0]
        )


def test_another_nan_than_the_kernels_passes_only_where_it_is_allowed(chip):
    indices, got = [0x7FC0, 0x7FC1, 0xFFC0], [0xFE01] * 3
    free, signed = rule_of("cast", "bfloat16", "float16"), chip("cast", "bfloat16", "float16")
    for rule, failed in ((free, 0), (signed, 2)):
        assert nans_are_free(rule) == (not failed)
        tally = judged(rule, indices, got, shortcuts=True)
        assert tally.counts["failed"] == failed
    assert not nans_are_free(chip("reciprocal", "float8_e5m2"))  # it must keep its input's bits


def test_the_tolerance_serves_only_where_no_bound_is_stated(chip):
    rule, indices = chip("reciprocal", "float32"), [0x3E99999A, 0x40400000]  # 0.3 and 3
    got = [bits + 5 for bits in right_results(rule, indices)]
    assert [judged(rule, indices, got, tolerance).counts["failed"] for tolerance in (4, 5)] == [2, 1]


def test_an_estimate_near_a_tie_raises_no_false_alarm(tmp_path):
    """The value is a hair above 1 + 2^-11, a tie in float16. An estimate falls on either side."""
    spec = copy_spec(tmp_path, ["cast"])
    text = """
        format: 1
        op: hair
        inputs: [x]
        value: (sin(x) * sin(x) + cos(x) * cos(x)) * 0x1.002p0 + 1e-21
        tables:
          all:
            dtypes: {x: float16}
            rows:
              other: {x: [nan, inf, zero, negative], then: nan}
              include: float_result
    """
    write(spec / "ops/hair.yaml", text)
    rule, indices = rule_of("hair", "float16", spec=spec), np.arange(0x4100, 0x4140, dtype=np.uint32)
    right = np.full(64, 0x3C01, np.uint16)
    assert judged(rule, indices, right).counts["passed"] == 64
    assert judged(rule, indices, right + 1).counts["failed"] == 64


def test_runs_are_used_only_where_low_bits_cannot_matter(chip):
    assert grain(rule_of("cast", "float32", "float16")) == 11
    assert grain(rule_of("isnan", "float32")) == 22
    assert grain(chip("cast", "float32", "float8_e5m2")) == 11
    assert not grain(chip("cast", "float32", "int16"))  # a row tests for odd inputs
    for call in (
        "negative float32",
        "sqrt float32",
        "cast float32 float64",
        "cast float32 float32",
        "cast int32 float16",
    ):
        assert not grain(rule_of(*call.split())), call


@pytest.mark.parametrize(
    ("out", "rounding"),
    [
        *((out, "nearest_even") for out in ("float16", "bfloat16", "float8_e5m2", "bool")),
        *((out, "up") for out in ("bfloat16", "float8_e4m3fnuz", "int8")),
    ],
)
def test_runs_change_no_verdict(chip, out, rounding):
    """One result is given for a whole stretch, so that only the judge can find where its verdict changes."""
    rule = chip("cast", "float32", out, rounding=rounding)
    source, target = rule.inputs[0], rule.out
    assert grain(rule)
    edges = [source.bits_of(each) for each in (target.smallest, target.smallest_normal, target.max)]
    half_step = 1 << 22 - target.mantissa_bits
    for edge in {*edges, edges[1] - half_step // 2, edges[2] + half_step, 0x7F800000, 0xFF800000}:
        indices = range(edge - 700, edge + 700)
        got = right_results(rule, [edge - 1]) * len(indices)
        assert judged(rule, indices, got, shortcuts=True) == judged(rule, indices, got), hex(edge)


def test_a_value_that_hugs_a_float_is_not_taken_for_exact():
    """celu of so tiny an x is almost x. A result may be 1 ULP off only if the value is inexact."""
    rule = rule_of("celu", "float32", alpha=0.3)
    indices = list(range(0x80A30000, 0x80A30040))
    got = [bits - 1 for bits in indices]
    assert judged(rule, indices, got).counts["passed"] == len(indices)
