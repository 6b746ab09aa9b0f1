"""Which inputs a range holds, against NumPy's own comparisons."""

import ml_dtypes  # noqa: F401 (gives NumPy the narrow dtypes)
import numpy as np
import pytest

from commands.sweep.sweep_support import rule_of
from dtypespec.commands.sweep.region import Region, parse_interval
from dtypespec.errors import UsageError


def indices(op, dtype, *texts):
    region = Region.of(rule_of(op, dtype).inputs, [parse_interval(text) for text in texts])
    return region.indices(range(region.size)).tolist() if region.size else []


@pytest.mark.parametrize(
    "name", ["float16", "bfloat16", "float8_e4m3fn", "float8_e5m2fnuz", "int8", "uint16"]
)
@pytest.mark.parametrize(
    "text", ["-1:1", "0:0", "-inf:inf", "-inf:-2", "3:inf", "inf:inf", "-inf:-inf", "-96:-3", "-1e99:1e99"]
)
def test_a_range_holds_the_values_between_its_ends(name, text):
    size, (low, high) = np.dtype(name).itemsize, map(float, text.split(":"))
    with np.errstate(invalid="ignore"):
        values = np.arange(256**size).astype(f"u{size}").view(name).astype(float)
    assert indices("abs", name, text) == np.flatnonzero((values >= low) & (values <= high)).tolist()


def test_the_ends_are_rounded_for_a_float_and_not_for_an_integer():
    assert indices("abs", "float32", "0.1:0.1") == [0x3DCCCCCD]
    assert indices("abs", "float32", "0.7:0.7") == [0x3F333333]
    assert indices("abs", "int8", "0.1:2.9") == [1, 2]


def test_each_input_has_a_range_of_its_own():
    assert indices("add", "int8", "-1:0", "2:3") == [0x0002, 0x0003, 0xFF02, 0xFF03]
    assert indices("add", "int8", "1:2") == [0x0101, 0x0102, 0x0201, 0x0202]


@pytest.mark.parametrize("text", ["1", "1:", "a:b", "nan:1", "2:1", "1:2:3"])
def test_a_bad_range_is_refused(text):
    with pytest.raises(UsageError, match="range"):
        parse_interval(text)
