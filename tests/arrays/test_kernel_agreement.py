"""The generated kernels against the exact evaluator, which shares no rounding code with them."""

import random
from functools import cache

import gmpy2
import numpy as np
import pytest

from arrays.kernel_inputs import alike, every_code, random_cases, values_of
from arrays.kernel_support import (
    array_of,
    build,
    call,
    disagreements,
    edited_spec,
    shipped_kernels,
    shipped_spec,
)
from dtypespec.cases import batches
from dtypespec.cases.depths import full_inputs
from dtypespec.cases.inputs import special_inputs
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower, rules_for, rules_of
from dtypespec.ir.semantics import Semantics
from dtypespec.spec.outcomes import NoResult, alternatives
from support import without_sums

SPEC = shipped_spec()
OPS = without_sums(SPEC)  # test_sum_kernels.py has the others
ELEMENTWISE = [op for op in SPEC.ops.values() if not (op.lists or op.is_reduction)]


@cache
def plain(profile):
    return shipped_kernels().Kernels(profile, shortcuts=False)


def check(rule, cases, kernels=None):
    assert not disagreements(kernels or plain(rule.semantics.name), rule, cases)[:5]


def sample(items, count, seed):
    return random.Random(seed).sample(items, min(count, len(items)))


def eras(profile, op):
    """The newest version of each run of versions in which the op does not change."""
    spans = Semantics(SPEC, profile).resolved(op).eras(SPEC.profiles[profile].versions)
    return [Semantics(SPEC, f"{profile}@{span[-1]}" if span else profile) for span in spans]


def some_rules(semantics, op, count):
    signatures = sample(semantics.signatures(op), count, op)
    rules = [
        sample(list(rules_for(semantics, op, *signature)), 1, str(signature))[0] for signature in signatures
    ]
    return rules + [lower(semantics, op, *each) for each in sample(semantics.rejected_signatures(op), 1, op)]


def behaviour(rule):
    """Rules that are equal in this run the same generated code in the same way."""
    rows = tuple(bound.row for bound in rule.rows)
    steps = tuple(behaviour(step.rule) for step in rule.steps)
    numbers = tuple(rule.constants.values())
    flush = rule.flush_inputs.intersection(rule.inputs), rule.flush_result
    return (
        rows,
        rule.inputs,
        rule.out,
        rule.rounding,
        steps,
        numbers,
        flush,
        tuple(map(behaviour, rule.inner)),
    )


@cache
def distinct_rules(op):
    found = {}
    for profile in SPEC.profiles:
        for semantics in eras(profile, op):
            for rule in rules_of(semantics, op):
                found.setdefault(behaviour(rule), rule)
    return [rule for rule in found.values() if not rule.rejected]


def check_in_groups(rule, among=None):
    """Every code: one of each group against the evaluator, and the rest against that one."""
    cases = every_code(rule)
    groups = list(alike(rule, among))
    check(rule, [cases[group[0]] for group in groups])
    if any(NoResult("error") in alternatives(bound.row.then) for bound in rule.rows):
        groups = [group for group in groups if evaluate(rule, cases[group[0]]).allowed.first is not None]
    places = np.array([at for group in groups for at in group])
    first = np.repeat([group[0] for group in groups], [len(group) for group in groups])
    results = np.zeros(len(cases), np.uint64)
    results[places] = call(plain(rule.semantics.name), rule, np.array(cases)[places].T)
    # A row of a profile may hand its cases on to the parent's rows, which tell more of them apart.
    check(rule, [cases[at] for at in places[results[places] != results[first]]])


@pytest.mark.parametrize("op", OPS)
def test_the_committed_vectors(op):
    for batch in batches(Semantics(SPEC), op, "core"):
        check(batch.rule, [case.inputs for case in batch.cases])


@pytest.mark.parametrize("profile", SPEC.profiles)
def test_a_few_calls_in_each_profile(profile):
    semantics, own = Semantics(SPEC, profile), [op for op in SPEC.profiles[profile].ops if op in OPS]
    for op in {"cast", *sample(own, 8, profile)} if own else OPS:
        for rule in some_rules(semantics, op, 6 if op == "cast" else 1):
            check(rule, [*special_inputs(rule), *random_cases(rule, 40)])


@pytest.mark.parametrize("profile", SPEC.profiles)
def test_a_profile_takes_just_its_own_dtypes(profile):
    default, versions = Semantics(SPEC), SPEC.profiles[profile].versions
    for reference in [f"{profile}@{version}" for version in versions[::7]] if versions else [profile]:
        semantics = Semantics(SPEC, reference)
        for op in sample(list(OPS), 10, reference):
            taken = set(semantics.signatures(op))
            for inputs, out in sample(default.signatures(op), 4, reference + op):
                rule, columns = lower(default, op, inputs, out), [np.zeros((0, 1), int)] * len(inputs)
                options = {"axis": 1} if rule.op.is_reduction else {}
                if (inputs, out) in taken:
                    assert call(plain(reference), rule, columns, **options).size == 0
                else:
                    with pytest.raises(TypeError, match=op):
                        call(plain(reference), rule, columns, **options)


ACCELERATOR = """
format: 1
profile: odd-chip
extends: default
flush_subnormals: [float16, binary8p3]
ops:
  add:
    rounding: toward_zero
    rows:
      floats.inexact: {x: negative, then: neighbour}
      floats.overflow: {then: {one_of: [nan, {then: max, sign: value}]}}
      floats.new: {before: nan, x: odd not one, y: "-inf", then: error, why: 'Say \"\"\" or \\ noqa: # here'}
  multiply:
    through: float16
    rows:
      floats.exact: {x: even above_one not max, then: unspecified}
      floats.inexact: {then: {one_of: [{ulps: 2}, 0x1]}}
"""
P3109 = "dtypes:\n  binary8p3: {kind: float, bits: 8, exponent: 5, bias: 16, nan: negative_zero, inf: true}\n"


@pytest.mark.slow
def test_a_format_and_a_profile_of_ones_own(tmp_path):
    edits = {"dtypes.yaml": ("dtypes:\n", P3109), "profiles/odd-chip.yaml": ACCELERATOR}
    spec = edited_spec(tmp_path, edits, ["cast", "add", "multiply", "reduce_max"], ["odd-chip"])
    kernels, semantics = build(spec).profile("odd-chip"), Semantics(spec, "odd-chip")
    for dtype in map(spec.dtype, ("binary8p3", "float16")):
        for op in ("add", "multiply", "reduce_max"):
            rule = lower(semantics, op, [dtype] * len(spec.ops[op].inputs))
            check(
                rule,
                [*special_inputs(rule), *random_cases(rule, 100 if op == "reduce_max" else 1000)],
                kernels,
            )
        for pair in ((dtype, spec.dtype("float32")), (spec.dtype("float32"), dtype)):
            rule = lower(semantics, "cast", pair[:1], pair[1])
            check(rule, full_inputs(rule), kernels)


def narrow_rules(op, arity):
    is_wanted = len(SPEC.ops[op].inputs) == arity and not SPEC.ops[op].fold
    return [rule for rule in distinct_rules(op) if is_wanted and all(d.bits <= 8 for d in rule.inputs)]


@pytest.mark.slow
@pytest.mark.parametrize("op", [op.name for op in ELEMENTWISE if len(op.inputs) == 1])
def test_every_narrow_code(op):
    for rule in narrow_rules(op, 1):
        check(rule, every_code(rule))


@pytest.mark.slow
@pytest.mark.parametrize("op", [op.name for op in ELEMENTWISE if len(op.inputs) == 2])
def test_every_narrow_pair(op):
    for rule in narrow_rules(op, 2):
        if rule.steps or rule.flush_inputs.intersection(rule.inputs):  # these cannot be grouped
            check(rule, random_cases(rule, 500))
        elif rule.constants or (rule.value and len(rule.value.primitives) > 2 and rule.inputs[0].bits == 8):
            check(rule, random_cases(rule, 1000))  # a long formula takes seconds for each dtype
        else:
            check_in_groups(rule)


@pytest.mark.slow
@pytest.mark.parametrize("op", OPS)
def test_full_vectors_and_random_inputs(op):
    for rule in sample(distinct_rules(op), 60 if SPEC.ops[op].chooses_out else 4, op):
        is_wide = any(dtype.bits > 8 for dtype in rule.inputs)
        check(rule, [*full_inputs(rule), *random_cases(rule, 100 * is_wide)])


UNARY = [op.name for op in ELEMENTWISE if len(op.inputs) == 1 and not op.chooses_out]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["float16", "bfloat16"])
@pytest.mark.parametrize("op", UNARY)
def test_every_16_bit_input_is_correctly_rounded(op, name):
    """MPFR itself rounds each nonzero value, and the evaluator speaks for the other inputs."""
    dtype, semantics = SPEC.dtype(name), Semantics(SPEC)
    precision = dtype.mantissa_bits + 1
    lowest = dtype.min_exponent - dtype.mantissa_bits + 1
    context = gmpy2.context(precision=precision, emin=lowest, emax=dtype.bias + 1, subnormalize=True)
    for inputs, out in (each for each in semantics.signatures(op) if each[0] == (dtype,)):
        for rule in rules_for(semantics, op, inputs, out):
            if rule.constants:
                check(rule, every_code(rule)[::31])
                continue
            values = values_of(rule)
            ordinary = np.array([out is dtype and bool(v) and gmpy2.is_finite(v) for v in values])
            expected = [float(gmpy2.mpfr(values[at], 0, context)) for at in np.flatnonzero(ordinary)]
            got = array_of(out, call(plain("default"), rule, [np.flatnonzero(ordinary)])).astype(np.float64)
            assert np.array_equal(got.view(np.uint64), np.array(expected).view(np.uint64))
            check_in_groups(rule, ~ordinary)
