"""The evaluator on formulas as papers write them, against mpmath and against values known by hand."""

import random

import numpy as np
import pytest
from gmpy2 import mpq

from dtypespec.errors import UsageError
from dtypespec.numerics.exact import exact_value
from dtypespec.numerics.formula import parse_expression
from numerics.formulas import OutOfReach, random_formula, reference

HAIR = mpq(1, 2**70)


def value(text, x, **options):
    return exact_value(parse_expression(text, ["x"]), {"x": mpq(x)}, **options)


@pytest.mark.parametrize(
    ("text", "x", "roughly"),
    [
        ("log(x + sqrt(x * x + 1))", -1e19, -44.44),
        ("log(exp(x) - 1)", 1e-40, -92.10),
        ("x / (exp(x) - 1)", 1e-40, 1),
        ("x * (1 + erf(x / sqrt(2))) / 2", -12.0, -2.1318e-32),
        ("x - sin(x)", 1e-30, 1.6667e-91),
    ],
)
def test_a_formula_that_cancels(text, x, roughly):
    x = float(np.float32(x))
    assert float(value(text, x)) == pytest.approx(roughly, rel=1e-4)
    assert abs(value(text, x) / reference(text, x) - 1) < HAIR


@pytest.mark.parametrize(
    ("text", "x", "exactly"),
    [
        ("mod(pow(3, abs(x)), 7)", 100001, pow(3, 100001, 7)),
        ("pow(abs(x), 1 / 3)", -27, 3),
        ("sin(pi * x)", 3e38, 0),
        ("sin(pi * x)", -2.5, -1),
        ("cos(x * pi / 180)", 60, 0.5),
        ("log(x) / log(10)", 1000, 3),
        ("floor(log(x) / log(3))", 243, 5),
        ("sqrt(x) * sqrt(x)", 2, 2),
        ("exp(3 * log(x))", 1.5, 3.375),
        ("atan2(x, 1) * 180 / pi", -1, -45),
        ("sin(x) * sin(x) + cos(x) * cos(x)", 7, 1),
        ("sin(pi * x) / cos(pi * x)", 0.25, 1),
        ("sin(pi * x) / cos(pi * x)", 0.5, None),
        ("log(sin(x)) - log(sin(x))", 4, None),
    ],
)
def test_an_exact_value_is_exact(text, x, exactly):
    assert value(text, x) == exactly


@pytest.mark.parametrize(
    ("text", "x", "limit", "side"),
    [
        ("exp(x) / (1 + exp(x))", 2**100, 1, -1),
        ("(exp(x) - exp(-x)) / (exp(x) + exp(-x))", -(2**100), -1, 1),
        ("log(1 + exp(x))", 2**100, 2**100, 1),
        ("x * (1 + erf(x / sqrt(2))) / 2", 2**100, 2**100, -1),
        ("x * (1 + erf(x / sqrt(2))) / 2", -(2**100), 0, -1),
        ("x * tanh(log(1 + exp(x)))", 2**100, 2**100, -1),
        ("x - log(1 + exp(x))", 2**100, 0, -1),
        ("1 - tanh(x) * tanh(x)", 2**100, 0, 1),
        ("exp(x * x) * erfc(x) * x * sqrt(pi)", 2**100, 1, -1),
    ],
)
def test_a_limit_is_met_from_the_right_side(text, x, limit, side):
    assert 0 < (value(text, x) - limit) * side < HAIR * max(limit, 1)


def test_the_low_bits_of_a_large_irrational_value():
    assert int(value("exp(x)", 100, wraps=True)) == int(reference("exp(x)", 100))


def test_what_cannot_be_settled_is_refused_by_name():
    with pytest.raises(UsageError, match=r"cannot round `sin\(exp\(x\)\)` at x = 1000000"):
        value("sin(exp(x))", 10**6)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 6))])
def test_random_formulas_against_mpmath(seed):
    chance, compared = random.Random(seed), 0
    for text in (random_formula(chance, chance.choice((2, 3, 4))) for _ in range(60)):
        for x in (1.0, -2.0, chance.gauss(0, 3), chance.uniform(-1, 1) * 2.0 ** chance.randint(-140, 127)):
            try:
                wanted = reference(text, x)
            except OutOfReach:
                continue
            got, compared = value(text, x), compared + 1
            assert got is wanted if None in (got, wanted) else abs(got / wanted - 1) < HAIR, (text, x)
    assert compared > 150
