"""The closer bounds on a long list hold the true aggregate, and settle what float64 cannot."""

from fractions import Fraction

import gmpy2
import numpy as np
import pytest
from kernel_support import shipped_spec

from dtypespec.arrays import close_sums, sum_kernel, sum_values
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.real import Real
from dtypespec.numerics.expression import Apply, Constant, Name


@pytest.mark.parametrize("scale", [1e-9, 1, 300])
@np.errstate(all="ignore")
def test_the_bounds_on_one_exponential_hold_it_closely(scale):
    shift = Fraction(1, 3)
    term = Apply("exp", (Apply("-", (Name("x"), Constant(shift))),))
    with gmpy2.context(precision=200):
        for x in np.random.default_rng(2).uniform(-2 * scale, scale, 25):
            total, slack = close_sums._total(term, np.array([x]))
            exact = Fraction(*map(int, gmpy2.exp(gmpy2.mpq(Fraction(x) - shift)).as_integer_ratio()))
            assert abs(total - exact) < slack < exact / 2**59 + Fraction(1, 2**560)


@pytest.mark.parametrize("op", ["softmax", "log_softmax", "layer_norm", "reduce_logsumexp"])
def test_they_alone_give_the_bits_that_float64_does(op, monkeypatch):
    engine = Engine(shipped_spec(), "default", shortcuts=False)
    x = np.random.default_rng(3).standard_normal(70).astype(np.float32) * 3
    x[5] = 1e-30 if op == "layer_norm" else -np.inf

    def call():
        return sum_kernel.summed(engine, op, [x], [None] * len(engine.op(op).attributes), None, None, False)

    def no_bounds(value):
        unknown = Real.of(np.full(np.prod(value._shape), np.nan))
        return unknown, unknown, np.zeros(len(unknown.hi), np.bool_)

    expected = call()
    monkeypatch.setattr(sum_values.SumValue, "_bounds", no_bounds)
    monkeypatch.setattr(sum_values.SumValue, "_places", lambda *_: pytest.fail("it took each element"))
    assert call().tobytes() == expected.tobytes()
