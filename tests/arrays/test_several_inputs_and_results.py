"""Kernels and checks of ops with several results, any number of inputs, or a wider result."""

import ml_dtypes
import numpy as np
import pytest

from arrays.kernel_support import shipped_kernels
from dtypespec import check
from support import write


def test_frexp_is_numpys():
    x = np.float32([[-6, 1e-45, 3e38], [0.5, -0.0, 1]])
    for ours, theirs in zip(shipped_kernels().frexp(x), np.frexp(x), strict=True):
        assert ours.dtype == theirs.dtype and ours.tobytes() == theirs.tobytes()


def test_any_number_of_inputs_broadcast():
    k, x = shipped_kernels(), np.float16([[1], [2048]])
    assert k.sum(x, np.float16([1, 0]), np.float16(1)).tolist() == [[3, 2], [2050, 2048]]
    assert k.min(x).tolist() == x.tolist()
    with pytest.raises(TypeError, match="one array or more"):
        k.mean()


def test_cast_like_keeps_the_shape_of_x():
    y = shipped_kernels().cast_like(np.float32([1.5, 300, 3]), np.int8([]))
    assert (y.dtype, y.tolist()) == (np.int8, [1, 127, 3])


def test_dynamic_quantize_linear():
    y, scale, zero_point = shipped_kernels().dynamic_quantize_linear(np.float32([[-1, 0], [4, 0.49]]))
    assert (y.tolist(), scale.shape, zero_point.tolist()) == ([[0, 51], [255, 76]], (), 51)
    assert scale == np.float32(5) / np.float32(255)


@pytest.mark.parametrize("op", ["multiply", "add", "divide"])
def test_every_float8_pair_into_float32(op):
    codes = np.arange(256, dtype=np.uint8).view(ml_dtypes.float8_e5m2)
    with np.errstate(all="ignore"):
        expected = getattr(np, op)(codes[:, None].astype(np.float32), codes.astype(np.float32))
    got = getattr(shipped_kernels(), op)(codes[:, None], codes, dtype="float32")
    is_number = ~np.isnan(expected)
    assert np.isnan(got[~is_number]).all() and got[is_number].tobytes() == expected[is_number].tobytes()


DYNAMIC = """
def dynamic_quantize_linear(x):
    low, high = np.minimum({seen}.min(), 0), np.maximum({seen}.max(), 0)
    scale = np.float32(1) if high == low else (high - low) / np.float32(255)
    zero_point = np.rint(np.nan_to_num(np.clip(-low / scale, 0, 255)))
    y = np.clip(np.rint(x / scale) + zero_point, 0, 255)
    return np.nan_to_num(y).astype(np.uint8), scale, zero_point.astype(np.uint8)
"""
CUT_OFF = (
    "    return np.where(abs(x - y) > 20, np.maximum(x, y), np.logaddexp(x, y, dtype=float)).astype(x.dtype)"
)
KERNELS = [
    ("frexp", "def frexp(x):\n    m, e = np.frexp(x)\n    return m, np.where(np.isfinite(x), e, 0)", True),
    ("frexp", "def frexp(x):\n    m, e = np.frexp(x)\n    return m, np.maximum(e, -125)", False),
    ("frexp", "def frexp(x):\n    return np.frexp(x)[0]", False),
    ("sum", "def sum(*xs):\n    return functools.reduce(np.add, xs)", True),
    ("sum", "def sum(*xs):\n    return functools.reduce(np.add, xs[:8])", False),
    ("sum", "def sum(*xs):\n    return functools.reduce(np.add, np.stack(xs))", False),
    (
        "sum",
        "def sum(*xs):\n    y = functools.reduce(np.add, xs) * 1\n    y[5000:][-1:] = 0\n    return y",
        False,
    ),
    ("min", "def min(*xs):\n    return functools.reduce(np.fmin, xs)", False),
    ("dynamic_quantize_linear", DYNAMIC.format(seen="x"), True),
    ("dynamic_quantize_linear", DYNAMIC.format(seen="x[:-1]"), False),
    ("dynamic_quantize_linear", DYNAMIC.format(seen="x[:300]"), False),
    ("reduce_any", "def reduce_any(x, axis):\n    return x.sum(axis) != 0", False),
    ("reduce_all", "def reduce_all(x, axis):\n    return (x == 0).sum(axis, np.uint8) == 0", False),
    ("logaddexp", "def logaddexp(x, y):\n" + CUT_OFF, False),
]


@pytest.mark.slow
@pytest.mark.parametrize(("op", "source", "is_right"), KERNELS)
def test_check_tells_right_from_wrong(tmp_path, op, source, is_right):
    path = write(tmp_path / "kernels.py", f"import functools\nimport numpy as np\n{source}\n")
    report = check(path, ops=op, from_="float32")
    assert report.ok == is_right and report.tally.passed + report.tally.failed > 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("product", "is_right"), [("x.astype(dtype) * y.astype(dtype)", True), ("(x * y).astype(dtype)", False)]
)
def test_check_of_a_wider_result(tmp_path, product, is_right):
    path = write(tmp_path / "kernels.py", f"def multiply(x, y, dtype):\n    return {product}\n")
    assert check(path, ops="multiply", from_="float8_e4m3fn", to="float32").ok == is_right
