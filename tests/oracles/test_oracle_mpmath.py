"""The evaluator's values against mpmath, rounded once, at random inputs and where a formula is hard."""

import math
from fractions import Fraction

import mpmath as mp
import numpy as np
import pytest

from dtypespec.exact.evaluate import evaluate
from oracles.oracle_support import bits_of, compare, rule_for, spec

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def single(number):
    """Attributes are float32."""
    return mp.mpf(float(np.float32(number)))


def sigmoid(x):
    return 1 / (1 + mp.exp(-x))


def elu(x, alpha):
    return x if x > 0 else single(alpha) * mp.expm1(x)


def shrink(x):
    return x + 0.5 if x < -single(0.1) else x - 0.5 if x > single(0.1) else mp.mpf(0)


def gelu_by_tanh(x):
    with mp.extraprec(2400):  # 1 + tanh cancels
        return x / 2 * (1 + mp.tanh(mp.sqrt(2 / mp.pi) * (x + mp.mpf("0.044715") * x**3)))


def hard_places(op, info):
    """Inputs as numbers or pairs. Each is rounded to the dtype."""
    most, least, eps = float(info.max), float(info.smallest_subnormal), float(info.eps)
    top, bottom = math.log(most), math.log(least)
    poles = [math.pi / 2, 1.5 * math.pi, 14.5 * math.pi, 16367173 * 2.0**72, most]
    match op:
        case "tan" | "sin" | "cos":
            closest = 6381956970095103 * 2.0**797  # no float64 is nearer to a multiple of pi / 2
            return poles + ([closest, 2 * closest] if info.bits == 64 else [])
        case "asin" | "acos" | "atanh":
            return [1 - eps / 2, eps / 2 - 1, least, math.sqrt(eps)]
        case "acosh":
            return [1, 1 + eps, most]
        case "atan" | "asinh" | "cbrt" | "softsign":
            return [least, -27, 1 / eps, most, -most]
        case "sinh" | "cosh":
            return [least, top, -top - 0.69, top + 0.7]
        case "exp2":
            return [math.log2(least) - step for step in (-0.5, 0, 0.5, 1)] + [info.maxexp * (1 - eps / 2)]
        case "log10":
            return [least, 1 + eps, 1 - eps / 2, 1e10, most]
        case "erfc":
            return [math.sqrt(-bottom) - step for step in (0, 0.1, 0.2, 0.5, 1)] + [-6, least]
        case "hypot":
            return [(most, most), (most / 2, most / 2), (most, 1), (least, least), (3 * least, 4 * least)]
        case "logaddexp":
            sums_to_one = [(math.log(p), math.log1p(-p)) for p in (0.5, 0.3, 1e-3, 1e-20)]
            return [*sums_to_one, (1000, 1000), (-1000, -1001), (0, bottom + 1), (0, -40)]
        case "prelu":
            return [(-most, 2), (-least, 0.5), (-3 * least, 0.5)]
        case "swiglu":
            return [(-top - 5, most), (most / 2, 1.5), (least, most)]
        case "geglu":
            return [(-12, most), (-20, most), (least, most)]
        case "hard_sigmoid" | "hard_swish":
            return [-2.5 + 2 * eps, -3 + 2 * eps, 3 - 2 * eps, least, most]
    return [bottom - 8, bottom - 3, bottom + 1, -top - 1, top + 1, -bottom - 1, -eps, -least, 20]


SAME_NAME = "sin cos tan asin acos atan sinh cosh asinh acosh atanh log10 erfc hypot"
FUNCTIONS = [
    *((op, {}, getattr(mp, op)) for op in SAME_NAME.split()),
    ("cbrt", {}, lambda x: mp.sign(x) * mp.cbrt(abs(x))),
    ("exp2", {}, lambda x: mp.power(2, x)),
    ("logaddexp", {}, lambda x, y: max(x, y) + mp.log1p(mp.exp(-abs(x - y)))),
    ("silu", {"alpha": 1.702}, lambda x: x * sigmoid(single(1.702) * x)),
    ("elu", {"alpha": 0.3}, lambda x: elu(x, 0.3)),
    ("selu", {}, lambda x: single("1.05070102214813232421875") * elu(x, "1.67326319217681884765625")),
    ("celu", {"alpha": 0.3}, lambda x: x if x > 0 else elu(x / single(0.3), 0.3)),
    ("mish", {}, lambda x: x * mp.tanh(mp.log1p(mp.exp(x)))),
    ("prelu", {}, lambda x, slope: x if x >= 0 else x * slope),
    ("softsign", {}, lambda x: x / (1 + abs(x))),
    ("hard_sigmoid", {}, lambda x: min(max(single(0.2) * x + 0.5, mp.mpf(0)), mp.mpf(1))),
    ("hard_swish", {}, lambda x: x * min(max(x + 3, mp.mpf(2) ** -5000), 6) / 6),  # a zero keeps x's sign
    ("thresholded_relu", {"alpha": 0.1}, lambda x: x if x > single(0.1) else mp.mpf(0)),
    ("shrink", {"lambd": 0.1, "bias": 0.5}, shrink),
    ("log_sigmoid", {}, lambda x: -mp.log1p(mp.exp(-x))),
    ("swiglu", {}, lambda x, y: x * sigmoid(x) * y),
    ("geglu", {}, lambda x, y: x * mp.ncdf(x) * y),
    ("geglu", {"approximate": "tanh"}, lambda x, y: gelu_by_tanh(x) * y),
]


def nearest(value, info):
    if not isinstance(value, mp.mpf):  # complex, so outside the domain
        return math.nan
    step = max(mp.frexp(value)[1] - 1, info.minexp) - info.nmant
    mantissa, exponent = mp.ldexp(abs(value), -step).man_exp
    size = round(mantissa * Fraction(2) ** exponent) * Fraction(2) ** step
    return math.copysign(math.inf if size > float(info.max) else size, mp.sign(value))


@pytest.mark.parametrize("name", ["float32", "float64"])
@pytest.mark.parametrize(("op", "attrs", "function"), FUNCTIONS, ids=[each[0] for each in FUNCTIONS])
def test_the_value_is_mpmaths_rounded_once(op, attrs, function, name):
    chance, info, shape = np.random.default_rng(0), np.finfo(name), (12, len(spec().op(op).inputs))
    random = chance.choice([-1, 1], shape) * 2 ** chance.uniform(-5, 4, shape)
    cases = np.vstack([random, np.array(hard_places(op, info), float).reshape(-1, shape[1])]).astype(name)
    with mp.workprec(1300):  # enough to tell on which side of a tie a subnormal result lies
        expected = np.array([nearest(function(*map(mp.mpf, case)), info) for case in cases.tolist()], name)
    rule = rule_for(op, cases.T, name, attrs)
    ours = [evaluate(rule, case).allowed.first for case in bits_of(cases).tolist()]
    ours = np.array(ours, bits_of(expected).dtype).view(name)
    assert [(case, repr(y)) for case, y in zip(cases.tolist(), ours, strict=True)] == [
        (case, repr(y)) for case, y in zip(cases.tolist(), expected, strict=True)
    ]
    assert compare(op, list(cases.T.copy()), expected, attrs) == []
