"""Fast paths that depend on how a large array lies in memory, against the rows, and the memory they take."""

import tracemalloc

import numpy as np
import pytest

from arrays.kernel_support import bits_of, build, edited_spec, shipped_kernels


def same(first, second):
    return first.dtype == second.dtype and np.array_equal(bits_of(first), bits_of(second))


def lanes(dtype):
    """Few values, so that there are ties. Some lanes of each axis end in a zero or a NaN."""
    x = np.random.default_rng(0).integers(-40, 40, (384, 96)).astype(np.float32)
    if np.dtype(dtype).kind not in "biu":
        x[:100] = np.minimum(x[:100], 0) * np.where(x[:100] % 7 == 0, 0.0, 1.0)
        x[300, 70] = x[350, 70] = np.nan
    return x.astype(dtype)


@pytest.mark.parametrize(
    "dtype",
    ["float32", *(pytest.param(x, marks=pytest.mark.slow) for x in ("float64", "bfloat16", "uint8", "bool"))],
)
def test_reductions(dtype):
    k, x = shipped_kernels(), lanes(dtype)
    plain = k.Kernels(shortcuts=False)
    k.maximum(np.resize(x, 1 << 16), x[0, 0])  # so that the loop is adopted, whichever test came first
    for part in (x[:100], x[100:280], x[280:, ::-1], np.asfortranarray(x[280:]), x[100:140, :5]):
        for axis in (0, 1, None):
            assert same(k.reduce_max(part, axis), plain.reduce_max(part, axis))
            assert same(k.argmax(part, axis), np.asarray(part.astype(np.float64).argmax(axis)))


def test_a_reduction_follows_an_edit_to_the_op_that_it_folds(tmp_path):
    edit = ("    rows:\n", "    rows:\n      odd: {x: odd, y: any, then: x}\n")
    k = build(edited_spec(tmp_path, {"ops/maximum.yaml": edit}, ["reduce_max"]))
    x = np.full((64, 2048), 2, np.int32)
    x[:, 0] = 1
    for _ in range(2):
        assert (k.reduce_max(x, 1) == 1).all()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mxfp4", "nvfp4"])
def test_blocks_across_rows_give_what_blocks_along_them_give(name):
    k, random = shipped_kernels(), np.random.default_rng(0)
    x = np.ldexp(random.integers(-64, 64, (3, 70, 2600)), random.integers(-9, 9, 2600)).astype(np.float32)
    x[1, 5, 7], x[2, 69, 9], x[0, :32, 3] = np.nan, np.inf, 0
    options = {"tensor_scale": 0.75} if name == "nvfp4" else {}
    along = k.Kernels(shortcuts=False).quantize_blocks(x.swapaxes(1, 2).copy(), name, **options)
    for each in (x, x.astype("bfloat16"), x.astype(">f4"), x[::-1, ::-1].copy()[::-1, ::-1]):
        across = k.quantize_blocks(each, name, axis=1, **options)
        assert all(same(a.swapaxes(1, 2), b) for a, b in zip(across[:2], along[:2], strict=True))


def test_steps_in_large_blocks_still_name_the_first_open_element():
    onnx, x = shipped_kernels().profile("onnx"), np.ones(70_000, np.float32)
    x[[69_000, 69_500]] = np.nan
    assert onnx.quantize(x, np.float32(0.5), np.int8(3))[68_999:69_001].tolist() == [5, 3]
    with pytest.raises(ValueError, match=r"element \[69000\]"):
        onnx.quantize(x, np.float32(0.5), np.int8(3), strict=True)


def test_a_float64_function_gives_the_same_bits_for_one_element_as_for_many():
    k, x = shipped_kernels(), np.random.default_rng(0).random(1 << 16)
    for y in (0.5, -1.0, 0.3):
        many = k.pow(x, np.full(len(x), y))
        assert same(k.pow(x, y), many) and same(k.Kernels(shortcuts=False).pow(x[:2000], y), many[:2000])
        assert same(k.pow(x[:1], y), many[:1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("op", "dtype", "values", "size"),
    [
        ("add", "bfloat16", (1, 2), 1 << 23),
        ("add", "int64", (1, 2), 1 << 22),
        ("clip", "float64", (1, 2, 3), 1 << 22),
        ("pow", "int16", (3, -1), 1 << 20),  # these two leave every element to the rows
        ("floor_divide", "float64", (1, 0.1), 1 << 19),
    ],
)
@pytest.mark.parametrize("layout", ["contiguous", "in place", "reversed"])
def test_extra_memory_is_bounded(op, dtype, values, size, layout):
    inputs = [np.full(size, value, dtype)[:: -1 if layout == "reversed" else 1] for value in values]
    function, out = (
        getattr(shipped_kernels(), op),
        inputs[0] if layout == "in place" else np.empty(size, dtype),
    )
    tracemalloc.start()
    function(*inputs, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 16e6
