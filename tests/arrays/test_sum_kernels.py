"""The kernels of the sums: against the evaluator, against plain fractions, and as NumPy functions."""

import tracemalloc
from fractions import Fraction

import ml_dtypes
import mpmath
import numpy as np
import pytest

from arrays.kernel_support import shipped_kernels, shipped_spec
from dtypespec.cases import Selection
from dtypespec.cases.sums.batches import core_batches, sum_cases
from dtypespec.cases.sums.inputs import SumInputs
from dtypespec.commands.check.sum_jobs import columns_of
from dtypespec.exact.sums import Lane
from dtypespec.ir.semantics import Semantics
from oracles.oracle_support import bits_of, numpy_type

SPEC, k = shipped_spec(), shipped_kernels()
SUMS = [name for name, op in SPEC.ops.items() if op.lists]
BF16, E4M3 = ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn


def assert_agrees(rule, cases):
    """The kernel gives the very bits that the evaluator prefers."""
    for case in cases:
        columns = zip(columns_of(rule, [case.inputs]), rule.inputs, strict=False)
        arrays = [x[0, ...].view(numpy_type(dtype.carrier or dtype.name)) for x, dtype in columns]
        options = {"dtype": rule.out.name} if rule.op.chooses_out else {}
        options["in_dtype"] = tuple(dtype.name for dtype in rule.inputs[: len(arrays)])
        if rule.op.is_variadic:
            arrays, options["in_dtype"] = list(arrays[0][:, None]), rule.inputs[0].name
        kernel = getattr(k.profile(rule.semantics.name), rule.op.name)
        if (wanted := Lane(rule, case.inputs).judgement(case.at or 0).first) is None:
            with pytest.raises(ValueError, match="an error"):
                kernel(*arrays, **options, **rule.attrs)
        else:
            got = int(bits_of(kernel(*arrays, **options, **rule.attrs)).ravel()[case.at or 0])
            assert got == wanted, (str(rule), case)


@pytest.mark.parametrize("op", SUMS)
def test_the_committed_vectors(op):
    for batch in core_batches(list(Selection().rules(Semantics(SPEC), op))):
        assert_agrees(batch.rule, batch.cases[:-1] or batch.cases)


@pytest.mark.slow
@pytest.mark.parametrize("profile", [name for name in SPEC.profiles if name != "rounded-reciprocal"])
def test_the_hard_lists_of_each_profile(profile):
    semantics = Semantics(SPEC, profile)
    for op in SUMS:
        rules = list(Selection().rules(semantics, op))
        for rule in rules[:: 1 + len(rules) // (12 if profile == "default" else 2)]:
            inputs = SumInputs(rule)
            assert_agrees(rule, sum_cases(rule, [*inputs.short()[::3], *inputs.sample()]))


def nearest(value, dtype):
    """Of a fraction or an mpmath number, by comparing distances."""
    guess = np.array(float(value)).astype(dtype)
    near = (bits_of(guess).astype(np.int64) + np.arange(-1, 2)).astype(bits_of(guess).dtype).view(dtype)
    return min(
        near[np.isfinite(near)], key=lambda x: (abs(type(value)(float(x)) - value), bits_of(np.array(x)) % 2)
    )


@pytest.mark.parametrize("dtype", [np.float16, BF16, np.float32, np.float64])
def test_results_are_rounded_once(dtype):
    random = np.random.default_rng(1)
    x, y = (random.standard_normal((2, 6, 40)) * 2.0 ** random.integers(-6, 4, (2, 6, 40))).astype(dtype)
    x[:, 1], y[:, 1] = -x[:, 0], y[:, 0]
    for at, (a, b) in enumerate(zip(x.astype(float).tolist(), y.astype(float).tolist(), strict=True)):
        total, dot = sum(map(Fraction, a)), sum(Fraction(p) * Fraction(q) for p, q in zip(a, b, strict=True))
        assert k.reduce_sum(x, axis=1)[at] == k.cumulative_sum(x, axis=1)[at, -1] == nearest(total, dtype)
        assert k.reduce_mean(x, axis=1)[at] == nearest(total / 40, dtype)
        assert k.vecdot(x, y)[at] == k.matmul(x, y.T)[at, at] == nearest(dot, dtype)
        with mpmath.workprec(300):
            exps, centred = mpmath.fsum(map(mpmath.exp, a)), [p - mpmath.fsum(a) / 40 for p in a]
            assert k.softmax(x)[at, 5] == nearest(mpmath.exp(a[5]) / exps, dtype)
            assert k.log_softmax(x)[at, 5] == nearest(a[5] - mpmath.log(exps), dtype)
            assert k.reduce_logsumexp(x, axis=1)[at] == nearest(mpmath.log(exps), dtype)
            for kernel, own in ((k.layer_norm, centred), (k.rms_norm, a)):
                size = mpmath.sqrt(mpmath.fsum(own, squared=True) / 40 + 1e-5)
                assert kernel(x)[at, 5] == nearest(own[5] / size, dtype)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((3,), (3,)),
        ((2, 3), (3,)),
        ((3,), (4, 3, 2)),
        ((5, 1, 2, 3), (4, 3, 2)),
        ((2, 0), (0, 3)),
        ((0, 3), (3, 2)),
    ],
)
def test_a_product_has_numpys_shapes(first, second):
    x, y = (np.arange(np.prod(shape), dtype=np.float32).reshape(shape) for shape in (first, second))
    np.testing.assert_array_equal(k.matmul(x, y), x @ y, strict=True)
    np.testing.assert_array_equal(k.matmul(x, y, np.ones_like(x @ y)), x @ y + 1, strict=True)


@pytest.mark.parametrize("axis", [None, 0, -1, (0, 2), ()])
@pytest.mark.parametrize("keepdims", [False, True])
def test_a_sum_has_numpys_axes(axis, keepdims):
    x = np.arange(48, dtype=np.int32).reshape(2, 4, 6)[:, ::-1, ::2]
    wanted = x.sum(axis, np.int32, keepdims=keepdims)
    np.testing.assert_array_equal(k.reduce_sum(x, axis=axis, keepdims=keepdims), wanted, strict=True)


def test_errors_name_the_shapes_and_the_dtypes():
    x = np.ones((2, 3), np.float32)
    with pytest.raises(ValueError, match=r"\(2, 3\) and y has the shape \(2, 3\)"):
        k.matmul(x, x)
    with pytest.raises(ValueError, match=r"addend has the shape \(3,\)"):
        k.matmul(x, x.T, x[0])
    with pytest.raises(ValueError, match="volta has no entry for bfloat16 to float32"):
        k.vecdot(x.astype(BF16), x.astype(BF16), dtype="float32", accumulator="volta")
    with pytest.raises(ValueError, match="did you mean 'hopper'"):
        k.vecdot(x, x, accumulator="hoper")


@pytest.mark.slow
def test_a_large_product_takes_memory_for_its_inputs_and_result_alone():
    x = np.random.default_rng(0).standard_normal((2048, 2048), np.float32).astype(BF16)
    tracemalloc.start()
    result = k.matmul(x, x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400e6
    assert result[7, 9] == nearest(sum(map(Fraction, x[7].astype(float) * x[:, 9].astype(float))), BF16)
