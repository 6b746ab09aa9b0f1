"""The core's programs give the bits of the rows, and its functions are as accurate as they claim."""

import random

import mpmath
import numpy as np
import pytest

from arrays.kernel_support import shipped_spec
from arrays.lane_support import each_level
from arrays.program_support import needs_core, settled_share
from arrays.test_kernel_formulas import PAPERS, spec_of
from dtypespec.arrays.core import CORE
from dtypespec.arrays.program import Graph
from dtypespec.ir.lower import lower, rules_of
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.rounding import ROUNDINGS
from dtypespec.spec import load_spec
from numerics.formulas import random_formula
from support import ops_but_sums

pytestmark = needs_core


def elementwise_rules(semantics, op):
    is_elementwise = not semantics.resolved(op).op.is_reduction
    return [rule for rule in rules_of(semantics, op) if not rule.rejected] if is_elementwise else []


def rule_of(op, inputs, out=None, profile="default", **attrs):
    spec = shipped_spec()
    return lower(
        Semantics(spec, profile), op, [*map(spec.dtype, inputs.split())], out and spec.dtype(out), attrs
    )


@pytest.mark.parametrize(
    ("op", "inputs", "profile"),
    [
        *((op, "float32", "default") for op in ("gelu", "tanh", "sin", "log", "cbrt", "rsqrt", "softplus")),
        *((op, "float32 float32", "default") for op in ("add", "divide", "pow", "atan2", "fmax")),
        ("fma", "float32 float32 float32", "default"),
        ("ldexp", "float32 int32", "default"),
        ("quantize", "float32 float32 int8", "default"),
        ("multiply", "tf32 tf32", "default"),  # a product that underflows keeps its sign
        ("multiply", "float32 float32", "jax"),  # and so does one that is flushed
    ],
)
def test_nearly_all_is_settled(op, inputs, profile):
    assert settled_share(rule_of(op, inputs, profile=profile)) > 0.9


@pytest.mark.parametrize("rounding", ROUNDINGS)
def test_conversions_leave_no_doubt(rounding):
    for out in ("bfloat16", "float16", "float8_e4m3fnuz", "float8_e8m0fnu", "nf4", "int32", "uint64"):
        assert settled_share(rule_of("cast", "float32", out, rounding=rounding)) == 1
    assert settled_share(rule_of("cast", "float64", "float32", rounding=rounding)) == 1


def test_an_open_row_takes_the_parents_result_unless_the_call_is_strict():
    rule = rule_of("cast", "float32", "int8", profile="onnx")
    assert settled_share(rule, strict=True) < 0.9 < settled_share(rule) == 1


@pytest.mark.slow
@pytest.mark.parametrize("profile", shipped_spec().profiles)
def test_a_sample_of_every_op(profile):
    semantics, seeded = Semantics(shipped_spec(), profile), random.Random(profile)
    shares = []
    for op in ops_but_sums(semantics):
        rules = elementwise_rules(semantics, op) if profile == "default" or semantics.resolved(op).own else []
        count = len(rules) // 60 + 3 if profile == "default" else 1
        for rule in seeded.sample(rules, min(len(rules), count)):
            shares.append(settled_share(rule, 500, fix_last=len(rule.inputs) > 1 and seeded.random() < 0.3))
    assert not shares or np.mean(shares) > 0.3


@pytest.mark.slow
def test_users_formulas(tmp_path):
    chance = random.Random(2)
    formulas = PAPERS | {
        f"f{n}": f"0 * x + {random_formula(chance, chance.choice((1, 2)))}" for n in range(60)
    }
    semantics = Semantics(load_spec(spec_of(tmp_path, formulas)))
    shares = [
        settled_share(lower(semantics, name, [semantics.spec.dtype("float32")]), 100) for name in formulas
    ]
    assert np.mean(shares) > 0.6


def spread(rng, low, high, signed=False):
    """Even in the logarithm."""
    x = np.exp(rng.uniform(np.log(low), np.log(high), 150))
    return x * rng.choice([-1, 1], len(x)) if signed else x


@pytest.mark.parametrize(
    ("name", "low", "high", "signed"),
    [
        *((name, 1e-3, 590, True) for name in ("exp", "expm1", "sinh", "cosh", "tanh")),
        *((name, 1e-300, 1e300, True) for name in ("cbrt", "asinh")),
        *((name, 1e-40, 1e-3, True) for name in ("expm1", "log1p", "tanh", "erf", "asinh", "atanh")),
        *((name, 0.05, 1, True) for name in ("log1p", "atanh", "erf", "erfc", "asinh", "tanh", "cbrt")),
        *((name, 0.5, 1e6, True) for name in ("sin", "tan")),
        *((name, 1, 3, False) for name in ("log", "log1p", "acosh", "erf")),
        ("log", 1e-320, 1e300, False),
        ("acosh", 1, 1e300, False),
        ("erfc", 1, 24.3, False),
        ("exp2", 0.01, 850, True),
        ("atan", 0.1, 10, True),
    ],
)
def test_a_function_is_right_to_48_bits(name, low, high, signed):
    x, graph = spread(np.random.default_rng(0), low, high, signed), Graph([8])
    (node,) = graph.inputs
    how = {"atan": ("atan2", graph.real(1.0)), "log": ("log", 1.0)}.get(name, (name,))
    truth = {"exp2": lambda a: 2**a, "cbrt": lambda a: mpmath.sign(a) * mpmath.cbrt(abs(a))}
    with mpmath.workprec(100):
        wanted = [(truth.get(name) or getattr(mpmath, name))(mpmath.mpf(a)) for a in x]
        for _ in each_level():
            found = graph.evaluate(node.apply(*how), node, x.view(np.uint64)).view(np.float64)
            errors = [abs(mpmath.mpf(a) / b - 1) for a, b in zip(found, wanted, strict=True)]
            assert all(error < 2.0 ** (-50 if name == "exp" else -48) for error in errors)


def test_an_angle_that_underflows_is_not_taken_for_zero():
    graph = Graph([8])
    (y,) = graph.inputs
    bits = graph.evaluate(
        y.apply("atan2", graph.real(1e300)), y, np.float64([1e-300, -5e-324, 0]).view(np.uint64)
    )
    assert np.sign(bits.view(np.float64)).tolist() == [1, -1, 0]


def test_a_program_cannot_reach_past_its_memory():
    kinds = {name: at for at, (name, _) in enumerate(CORE.INSTRUCTIONS)}

    def program(kind, registers, table=b""):
        return CORE.Program(
            ((kinds[kind], 0, (*registers, 0, 0, 0), (0,) * 4, table),), bytes([1, 4]), 1, -1, True
        )

    for malformed in [
        ("widen2", (1, 0)),
        ("widen1", (2, 0)),
        ("narrow1", (0, 1)),
        ("look_up4", (1, 0), bytes(1020)),
    ]:
        with pytest.raises(ValueError, match="malformed"):
            program(*malformed)
    widen, out, x = program("widen1", (1, 0)), np.zeros(70, np.uint32), np.arange(140, dtype=np.uint8)
    for misfit in (x, x[:69], x[::2], x.view(np.uint16), list(x)):
        with pytest.raises(TypeError, match="do not fit"):
            widen.run(out, misfit)
    assert widen.run(out, x[:70])[0] == 70 and out.tolist() == list(range(70))
