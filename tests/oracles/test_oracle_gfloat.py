"""Every rounding of `cast`, and `cast_stochastic`, against gfloat."""

import gfloat
import numpy as np
import pytest
from gfloat import RoundMode, formats

from oracles.oracle_support import Ledger, around, grid, listed, numpy_type, ties

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

FORMATS = {
    "float16": formats.format_info_binary16,
    "bfloat16": formats.format_info_bfloat16,
    "float8_e4m3fn": formats.format_info_ocp_e4m3,
    "float8_e5m2": formats.format_info_ocp_e5m2,
    "float8_e8m0fnu": formats.format_info_ocp_e8m0,
    "float6_e2m3fn": formats.format_info_ocp_e2m3,
    "float6_e3m2fn": formats.format_info_ocp_e3m2,
    "float4_e2m1fn": formats.format_info_ocp_e2m1,
}
MODES = {
    "nearest_even": RoundMode.TiesToEven,
    "nearest_away": RoundMode.TiesToAway,
    "toward_zero": RoundMode.TowardZero,
    "up": RoundMode.TowardPositive,
    "down": RoundMode.TowardNegative,
}


def is_just_below_half_the_smallest(case):
    return abs(case.inputs[0]) == np.nextafter(FORMATS[case.out].smallest / 2, 0)


CAUSES = {
    "e8m0-ties": lambda case: (
        (case.out, case.attrs["rounding"]) == ("float8_e8m0fnu", "nearest_even")
        and case.inputs[0] == 1.5 * float(case.theirs)
    ),
    "below-half": lambda case: (
        case.attrs["rounding"] == "nearest_away" and is_just_below_half_the_smallest(case)
    ),
}


def inputs(name, limit):
    """gfloat refuses NaN for a format with none, and has no rule below the range of an unsigned one."""
    info = FORMATS[name]
    x = around(np.concatenate([ties(name, limit), [np.inf, -np.inf, 1e300, -1e300]]))
    x = x if info.is_signed else x[x >= info.smallest]
    return np.append(x, np.nan) if info.num_nans else x


def saturations(name):
    """With no NaN to give, gfloat refuses to overflow."""
    return (False, True) if FORMATS[name].num_nans else (True,)


def as_array(name, values):
    codes = [gfloat.encode_float(FORMATS[name], float(value)) for value in values]
    return np.array(codes, f"u{numpy_type(name).itemsize}").view(numpy_type(name))


def roundings(ledger, name, limit):
    x = inputs(name, limit)
    for saturate in saturations(name):
        for rounding, mode in MODES.items():
            theirs = [gfloat.round_float(FORMATS[name], value, mode, saturate) for value in x.tolist()]
            ledger.compare("cast", [x], as_array(name, theirs), {"rounding": rounding, "saturate": saturate})


def test_roundings_disagree_only_as_listed():
    ledger = Ledger(CAUSES)
    for name in FORMATS:
        roundings(ledger, name, 8)
    assert ledger.seen == listed("gfloat")


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_more_ties_disagree_only_as_listed(name):
    roundings(Ledger(CAUSES), name, 128)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("random_type", [np.uint8, np.uint32])
def test_stochastic_rounding_agrees(name, random_type):
    width = np.iinfo(random_type).bits
    half = 1 << width - 1
    x, random = grid(inputs(name, 2), np.array([0, half - 1, half, 2 * half - 1], random_type))
    # gfloat adds the random bits in float64, which a float32 input keeps exact enough.
    x = x.astype(np.float32)
    x, random = (column[~(x < FORMATS[name].smallest) | FORMATS[name].is_signed] for column in (x, random))
    saturate = saturations(name)[0]
    theirs = [
        gfloat.round_float(FORMATS[name], value, RoundMode.StochasticFastest, saturate, bits, width)
        for value, bits in zip(x.tolist(), random.tolist(), strict=True)
    ]
    Ledger({}).compare("cast_stochastic", [x, random], as_array(name, theirs), {"saturate": saturate})
