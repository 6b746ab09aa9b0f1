"""Kernels behave as NumPy's functions do. Expected values are plain enough to write down, or are NumPy's."""

import pickle
import tracemalloc

import ml_dtypes
import numpy as np
import pytest

from arrays.kernel_support import bits_of, shipped_kernels

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module", params=["fast", "plain"])
def k(request):
    return shipped_kernels().Kernels(shortcuts=request.param == "fast")


def numbers(*shape, dtype=np.float32, seed=0):
    return np.random.default_rng(seed).integers(-50, 50, shape).astype(dtype)


def same(got, expected):
    expected = np.asarray(expected)
    assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
    assert got.tobytes() == expected.tobytes()


def unaligned(x):
    moved = np.empty(x.nbytes + 1, np.uint8)[1:].view(x.dtype).reshape(x.shape)
    moved[...] = x
    return moved


LAYOUTS = {
    "0-d": lambda x: x[0, 0, ...],
    "scalar": lambda x: x[0, 0],
    "empty": lambda x: x[:0],
    "transposed": lambda x: x.T,
    "reversed": lambda x: x[::-1, ::-3],
    "repeated": lambda x: np.broadcast_to(x[0], x.shape),
    "swapped": lambda x: bits_of(x).byteswap().view(x.dtype.newbyteorder()),
    "unaligned": unaligned,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "int8"])
def test_any_layout(k, layout, dtype):
    source = numbers(270, 250, dtype=dtype)
    x = LAYOUTS[layout](source)
    values = np.array(source if layout == "swapped" else x).astype(np.float64)
    before = x.tobytes()
    same(k.cast(x, "float64"), values)
    same(k.add(x, x), np.array(2 * values).astype(dtype))
    assert x.tobytes() == before


def test_broadcasting(k):
    x, y, z = numbers(70, 1, 30), numbers(40, 1, seed=1), np.float32(3)
    same(k.fma(x, y, z), x * y + z)
    same(k.less(y, x), y < x)
    same(k.add(x[:0], y), x[:0] + y)
    with pytest.raises(ValueError, match="broadcast"):
        k.add(numbers(2), numbers(3))


def test_out(k):
    x = numbers(200, 100)
    for out in (np.empty((100, 200), "f4").T, np.empty((200, 100), ">f4"), np.empty((2, 200, 100), "f4")):
        assert k.negative(x, out=out) is out
        assert np.array_equal(out, np.broadcast_to(-x, out.shape))
    assert (k.negative(np.float32(2), out=np.empty(5, "f4")) == -2).all()


@pytest.mark.parametrize(
    "views",
    [
        lambda a: (a, a, a),
        lambda a: (a[:-1], a[1:], a[1:]),
        lambda a: (a[1:], a[:-1], a[:-1]),
        lambda a: (a, a[::-1], a),
        lambda a: (a, a[:1], a),
    ],
)
def test_out_may_overlap_an_input(k, views):
    a = numbers(70_000)
    a[::7] = np.nan
    x, y, out = views(a)
    expected = np.fmax(x, y)
    assert np.array_equal(k.fmax(x, y, out=out), expected, equal_nan=True)


def test_a_cast_in_place(k):
    x = numbers(70_000)
    expected = x.astype(np.int32)
    same(k.cast(x, "int32", out=x.view(np.int32)), expected)
    narrow = expected.astype(np.int8)
    same(k.cast(expected, "int8", out=expected.view(np.int8)[-70_000:]), narrow)


def test_no_warning_whatever_numpy_is_told(k):
    x = np.array([np.nan, np.inf, 0, 3e38, 1e-45], np.float32).repeat(15_000)
    with np.errstate(all="raise"):
        k.divide(x, x[::-1])
        k.cast(x, "int8")
        k.argmax(x)


def test_names_of_dtypes(k):
    x = np.float32([1.5])
    for name in (
        "float8_e4m3fn",
        "FLOAT8E4M3FN",
        "f8E4M3FN",
        ml_dtypes.float8_e4m3fn,
        np.dtype("float8_e4m3fn"),
    ):
        same(k.cast(x, name), x.astype("float8_e4m3fn"))
    assert k.cast(x, "i8").dtype == np.int8  # MLIR's name, not NumPy's code
    assert k.cast(np.array([3], np.longlong), bool).tolist() == [True]


def test_tf32_travels_in_float32(k):
    x = k.cast(np.float32([1 + 2**-11 + 2**-20]), "tf32")
    same(x, np.float32([1 + 2**-10]))
    same(k.square(x, in_dtype="tf32"), np.float32([1 + 2**-9]))
    same(k.where([True], x, x, in_dtype="tf32"), x)
    same(k.where([True], x, x, in_dtype=(None, "tf32", "tf32")), x)
    with pytest.raises(ValueError, match="y is not tf32"):
        k.add(x, np.float32([[1, 1], [1, 0.1]]), in_dtype="tf32")


def test_spare_bits_are_ignored(k):
    assert k.cast(np.uint8([0xFE, 0x0E]).view("int4"), "int8").tolist() == [-2, -2]
    for size in (1, 70_000):
        assert k.cast(np.full(size, 2, np.uint8).view(bool), "int8").max() == 1
        assert k.bitwise_xor(np.full(size, 2, np.uint8).view(bool), True).max() == 0


X = np.ones((2, 3), np.float32)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda k: k.cast(X, "float8_e4m3nf"), TypeError, "did you mean 'float8_e4m3f"),
        (lambda k: k.cast(X, None), TypeError, "expected a dtype"),
        (lambda k: k.cast(X, "int8", rounding="even"), ValueError, "rounding=even, only nearest_even or"),
        (lambda k: k.cast(X, "int8", saturate="yes"), ValueError, "saturate=yes, only false or true"),
        (lambda k: k.cast(X, "int8", saturate="false"), ValueError, "the text 'false'"),
        (lambda k: k.relu(X.astype(complex)), TypeError, "no dtype complex128"),
        (lambda k: k.relu("text"), TypeError, "no dtype str"),
        (lambda k: k.relu(None), TypeError, "needs an array for x"),
        (lambda k: k.bitwise_and(X, X), TypeError, "bitwise_and does not take float32, float32"),
        (lambda k: k.relu(X, out=X.astype("f8")), TypeError, "out must have the dtype float32"),
        (lambda k: k.relu(X, out=X[0].copy()), ValueError, "out must have the shape"),
        (lambda k: k.relu(X, out=np.broadcast_to(X, X.shape)), ValueError, "read-only"),
        (lambda k: k.relu(X, out=[0]), TypeError, "must be a NumPy array"),
        (lambda k: k.relu(X.astype("f8"), in_dtype="tf32"), TypeError, "travels in arrays of float32"),
        (lambda k: k.add(X, X, in_dtype=("tf32",)), TypeError, "one for each of x, y"),
        (lambda k: k.leaky_relu(X, alpha=np.inf), ValueError, "alpha must be finite"),
        (lambda k: k.leaky_relu(X, alpha=1e40), ValueError, "float32, which cannot hold 1e"),
        (lambda k: k.argmax(X, axis=2), np.exceptions.AxisError, "axis 2"),
        (lambda k: k.argmax(X[:, :0], axis=1), ValueError, r"element \[0\] of the result is an error.*empty"),
        (lambda k: k.quantize(X, X[0], np.int8(0), axis=0), ValueError, r"scale must have the shape \(2,\)"),
        (lambda k: k.quantize(X, X, np.int8(0), block_size=2), ValueError, r"must have the shape \(2, 2\)"),
        (lambda k: k.quantize(X, X, np.int8(0), block_size=0), ValueError, "at least 1"),
    ],
)
def test_a_bad_call_is_explained(k, call, error, message):
    with pytest.raises(error, match=message):
        call(k)


def test_profiles():
    k = shipped_kernels()
    inf = np.float32([np.inf])
    assert np.isnan(k.profile("onnx@21").cast(inf, "float8_e4m3fnuz"))
    assert k.profile("onnx").cast(inf, "float8_e4m3fnuz") == 240
    assert pickle.loads(pickle.dumps(k.profile("onnx").cast))(inf, "float8_e4m3fnuz") == 240
    with pytest.raises(TypeError, match="in onnx@13, cast does not take float32 to int4"):
        k.profile("onnx@13").cast(inf, "int4")
    with pytest.raises(ValueError, match="onnx has versions"):
        k.profile("onnx@99")
    with pytest.raises(ValueError, match="unknown profile 'onx'"):
        k.profile("onx")


def test_strict_names_the_row_and_the_first_element():
    onnx = shipped_kernels().profile("onnx@21")
    x = np.zeros((300, 300), np.float32)
    assert not onnx.cast(x, "int8", strict=True).any()
    x[250, 7], x[250, 9] = 300, np.nan
    assert onnx.cast(x, "int8")[250, 7] == 127  # the default profile's result
    with pytest.raises(ValueError, match=r"\[250, 7\] \(x = 300.0\) is undefined.*float_to_int.too_high"):
        onnx.cast(x, "int8", strict=True)


def test_optional_inputs_and_number_attributes(k):
    x = np.float32([-np.inf, -4, 4, np.inf])
    same(k.clip(x), x)
    same(k.clip(x, max=1), np.float32([-np.inf, -4, 1, 1]))
    same(k.clip(np.int8([-128, 127]), 0), np.int8([0, 127]))
    same(k.leaky_relu(x, alpha=0.1), np.float32([-np.inf, -0.4, 4, np.inf]))
    same(k.dequantize(np.int8([3]), np.float32(0.5)), np.float32([1.5]))


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_parameters_along_an_axis(k, axis):
    x = numbers(5, 7, 6, dtype=np.int8)
    length = x.shape[axis]
    scale, zero = np.arange(1, length + 1, dtype=np.float32), numbers(length, dtype=np.int8, seed=1)
    moved = np.moveaxis(x, axis, -1).astype(np.float32)
    same(k.dequantize(x, scale, zero, axis=axis), np.moveaxis((moved - zero) * scale, -1, axis).copy())

    scales = np.abs(numbers(*x.shape, seed=2).take(range(-(-length // 3)), axis)) + 1
    spread = scales.repeat(3, axis).take(range(length), axis)
    same(k.dequantize(x, scales, axis=axis, block_size=3), x * spread)
    same(k.quantize(x * spread, scales, np.int8(0), axis=axis, block_size=3), x)


@pytest.mark.parametrize("axis", [None, 0, -1, (0, 2), ()])
@pytest.mark.parametrize("keepdims", [False, True])
def test_reductions_over_any_axes(k, axis, keepdims):
    x = numbers(6, 7, 9, dtype=">f4").transpose(2, 0, 1)
    x[3, 2, 1] = np.nan
    same(k.reduce_max(x, axis, keepdims=keepdims), x.astype("f4").max(axis, keepdims=keepdims))
    if not isinstance(axis, tuple):
        same(k.argmin(x, axis, keepdims=keepdims), x.argmin(axis, keepdims=keepdims))


def test_reductions_across_slabs():
    k = shipped_kernels()
    x = numbers(3, 140_000, dtype=np.int16)
    x[:, [5, 139_000]] = 99
    same(k.argmax(x, 1), np.int64([5, 5, 5]))
    same(k.argmax(x, select_last_index=True), np.int64(2 * 140_000 + 139_000))
    least = x.min(0)
    same(k.reduce_min(x, 0, out=x[2, ::-1]), least)
    same(k.reduce_max(np.ones((0, 2), np.float32), 0), np.float32([-np.inf] * 2))
    same(k.reduce_max(np.float32(2)), np.float32(2))


def test_work_is_done_in_blocks(k):
    x = np.broadcast_to(numbers(1000, dtype=np.float64), (1000, 1000))
    out = np.empty(x.shape, "float8_e5m2")
    tracemalloc.start()
    k.cast(x, "float8_e5m2", out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.size * x.itemsize / 2  # no whole copy of the input
