"""The kernels on mixed inputs and Python numbers, and `check` on the result's dtype."""

import itertools
import tracemalloc

import ml_dtypes
import numpy as np
import pytest

import dtypespec
from arrays.kernel_support import array_of, bits_of
from arrays.promotion_support import LIBRARIES, kernels, spec, spec_folder
from dtypespec.exact.promote import number_bits
from dtypespec.ir.lower import lower
from dtypespec.ir.promotion import promoted_inputs
from dtypespec.ir.semantics import NotTaken, Semantics

NUMBERS = {"python_bool": True, "python_int": 1, "python_float": 1.0}
PROFILES = ["default", "onnx", *(f"as_{name}" for name in LIBRARIES)]
SLOW = [pytest.param(op, 1, marks=pytest.mark.slow) for op in ("maximum", "atan2", "divide")]


def hold_against_the_model(profile, op, keep):
    semantics, k = Semantics(spec(), profile), kernels().profile(profile)
    typed = (dtype for dtype in spec().dtypes.values() if array_of(dtype, []).dtype.name == dtype.name)
    operands = [*typed, *NUMBERS]
    for pair in itertools.islice(itertools.product(operands, repeat=2), 0, None, keep):
        values = [NUMBERS.get(x) or array_of(x, []) for x in pair]
        try:
            rule = lower(semantics, op, promoted_inputs(semantics, op, pair))
        except NotTaken:
            rule = None
        if rule is None or rule.rejected:
            with pytest.raises(TypeError):
                getattr(k, op)(*values)
        else:
            assert getattr(k, op)(*values).dtype.name == rule.out.name, pair


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize(("op", "keep"), [("maximum", 7), ("atan2", 11), ("divide", 13), *SLOW])
def test_kernels_choose_the_models_dtype(profile, op, keep):
    hold_against_the_model(profile, op, keep)


@pytest.mark.parametrize("profile", PROFILES)
def test_kernels_convert_python_numbers_as_the_model_does(profile):
    semantics, k = Semantics(spec(), profile), kernels().profile(profile)
    whole = [0, -1, 7, 200, 300, 465, 2**60 + 2**36 + 1, 2**63, -(2**63) - 1, 10**30, 10**400]
    floats = [0.0, -0.0, 0.1, 464.0, 465.0, -1e10, np.inf, np.nan]
    names = ["uint8", "int8", "int64", "uint64", "float32", "float16"]
    names += [] if profile == "onnx" else ["float8_e4m3fn", "float8_e8m0fnu", "float4_e2m1fn"]
    for dtype in map(spec().dtype, names):
        for number in whole + floats * dtype.is_float:
            call = np.array([False]), array_of(dtype, [0]), number
            try:
                wanted = number_bits(semantics, "where", number, dtype)
            except OverflowError:
                with pytest.raises(OverflowError, match=dtype.name):
                    k.where(*call)
            else:
                (got,) = bits_of(k.where(*call)).tolist()
                assert got == wanted or dtype.decode(got).is_nan & dtype.decode(wanted).is_nan, (
                    dtype,
                    number,
                )


def test_values_that_users_meet():
    k, byte = kernels(), np.array([250], np.uint8)
    assert k.add(byte, np.array([-128], np.int8)).tolist() == [122]
    assert k.add(byte, 10).tolist() == [4]
    assert k.add(byte, 0.5).tolist() == [250.5]
    assert k.profile("as_torch").add(byte, 300).tolist() == [38]
    with pytest.raises(OverflowError, match="uint8 cannot hold the Python number 300"):
        k.add(byte, 300)
    assert k.divide(np.array([1], np.int32), np.array([3], np.int32)).tolist() == [1 / 3]
    assert k.divide(1, 4) == 0.25
    assert k.profile("as_numpy").divide(byte, 1000).tolist() == [0.25]
    assert not k.less(np.array([2**24 + 1], np.int32), np.array([2**24], np.float32))[0]
    assert k.clip(np.array([1], np.int8), 200.5).tolist() == [200.5]
    assert k.clip(np.ones(1, np.int8), byte, np.full(1, 300, np.float16)).dtype == np.float16
    assert k.profile("as_torch").cast(0.1, "float64") == 0.1
    assert np.signbit(k.add(np.array([-0.0, -0.0]), -0.0)).all()
    assert not np.signbit(k.add(np.array([-0.0, -0.0]), 0.0)).any()
    with pytest.raises(OverflowError):  # and not NaN
        k.maximum(np.ones(1, ml_dtypes.float8_e4m3fn), -1000)
    with pytest.raises(TypeError, match="does not promote int64 with float32"):
        k.add(np.arange(3), np.ones(3, np.float32))
    with pytest.raises(TypeError, match="does not take int8"):
        k.profile("onnx").sin(np.ones(1, np.int8))


@pytest.mark.slow
def test_a_large_mixed_call_copies_no_input():
    x = np.arange(1 << 21).astype(np.int8)
    y = np.full(x.shape, 0.5)
    wanted = x + y
    tracemalloc.start()
    kernels().add(x, y, out=y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(y, wanted)
    assert peak < y.nbytes / 2


@pytest.mark.slow
def test_check_reports_a_wrong_dtype(tmp_path):
    target = tmp_path / "mine.py"
    target.write_text("import numpy as np\ndef maximum(x, y): return np.maximum(x, y)\n")
    options = {"spec": spec_folder(), "ops": "maximum", "from_": "int32,float32"}
    report = dtypespec.check(target, profile="as_numpy", **options)
    assert (report.ok, report.tally.passed) == (True, 1)
    (finding,) = dtypespec.check(target, profile="as_torch", **options).findings
    assert (finding.cause.row, finding.kind) == ("promotion", "malformed")
    assert finding.example.results == {"body": "a result of dtype float64, not float32"}
