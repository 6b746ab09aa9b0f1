"""A profile's own table for mixed dtypes, and an attribute's value that another op serves."""

import numpy as np
import pytest

import dtypespec
from arrays.kernel_support import edited_spec
from dtypespec.errors import UsageError
from dtypespec.spec import SpecError
from oracles.oracle_support import kernels
from support import ROOT


@pytest.mark.parametrize(
    ("x", "y", "wanted"),
    [
        (np.float32(-1), np.int64(2**53 + 1), -1),  # no float holds this exponent, and a near one is even
        (np.float16(0), np.float64(1e-300), 0),  # as a float16, the exponent would be zero
        (np.int64(3), np.float32(39), 3**39),
        (np.int32(9), np.float64(0.5), 3),
        (np.int32(2), np.uint64(30), 2**30),
    ],
)
def test_onnx_does_not_convert_an_exponent(x, y, wanted):
    got = kernels("onnx").pow(x, y)
    assert (got.dtype, got.item()) == (x.dtype, wanted)
    with pytest.raises(TypeError, match="onnx@11"):
        kernels("onnx@11").pow(x, y)


def test_explain_does_not_convert_it_either():
    options = {"from_": "float32,int64", "profile": "onnx", "spec": ROOT / "spec"}
    assert dtypespec.explain("pow", "-inf", str(2**53 + 1), **options).allowed.values == (0xFF800000,)


def test_stochastic_rounding_is_pointed_to():
    with pytest.raises(ValueError, match="use the op cast_stochastic"):
        kernels().cast(np.float32([1]), "float16", rounding="stochastic")
    assert "cast_stochastic" in kernels().cast.__doc__
    with pytest.raises(UsageError, match="use the op cast_stochastic"):
        dtypespec.explain("cast", "1", from_="float32", to="float16", attrs={"rounding": "stochastic"})


def test_a_pointer_to_no_op_is_refused(tmp_path):
    with pytest.raises(SpecError, match="cast_stochastik"):
        edited_spec(tmp_path, {"ops/cast.yaml": ("cast_stochastic", "cast_stochastik")}, ["cast"])


def test_an_input_that_only_lends_its_dtype_need_not_shape_the_result(tmp_path):
    path = tmp_path / "kernels.py"
    path.write_text("def cast_like(x, like):\n    return x.astype(like.dtype)\n")
    report = dtypespec.check(path, spec=ROOT / "spec", ops="cast_like", from_="int16,int8", forms=["scalar"])
    assert report.ok and "scalar" in report.ran
