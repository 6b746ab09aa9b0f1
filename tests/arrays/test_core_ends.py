"""A reduction of the ends of each lane gives the bits of a reduction of every element."""

from itertools import product

import numpy as np
import pytest
from kernel_support import array_of, build, edited_spec, shipped_kernels, shipped_spec
from lane_support import by_lane, each_level, layouts

from dtypespec.arrays.ends import ends_suffice, runs_of
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.formats import format_of
from dtypespec.numerics.classes import classify

OPS = ("reduce_max", "reduce_min", "argmax", "argmin", "reduce_any", "reduce_all")
OTHER_DTYPES = ("float64", "bfloat16", "float8_e4m3fnuz", "int8", "uint32", "bool")


def lanes_of(name, shape=(218, 302)):
    """Each lane draws from a few runs of the dtype, with many ties. Some runs are rare in it."""
    f, random = format_of(shipped_spec().dtype(name)), np.random.default_rng(7)
    runs, bits = runs_of(f), np.empty(shape, f.unsigned)
    for lane in bits:
        chosen = [runs[at] for at in random.integers(len(runs), size=random.integers(1, 4))]
        pool = [random.integers(run.first, run.last, 6, np.uint64, endpoint=True) for run in chosen]
        lane[:] = random.choice(pool[0], len(lane))
        lane[random.integers(len(lane), size=3)] = random.choice(np.concatenate(pool), 3)
    return array_of(f, bits)


@np.errstate(all="ignore")
def suffice(spec, op, dtype="float32", profile="default"):
    engine = Engine(spec, profile)
    settings = (None,) * len(spec.op(op).attributes)
    return ends_suffice(engine.plan(spec.op(op), (format_of(spec.dtype(dtype)),), None, settings))


def test_the_runs_of_a_dtype_hold_each_code_with_its_kind():
    for dtype in shipped_spec().dtypes.values():
        if dtype.values or dtype.padding:
            continue
        for first, last, atoms in runs_of(format_of(dtype)):
            codes = range(first, last + 1) if dtype.bits <= 8 else (first, last)
            assert all(classify(dtype, bits)[1] & atoms for bits in codes), dtype.name


@pytest.mark.parametrize(
    "dtype",
    ["float32", *(pytest.param(name, marks=pytest.mark.slow) for name in OTHER_DTYPES)],
)
def test_every_layout_and_level_gives_the_bits_of_the_rows(dtype):
    k, x = shipped_kernels(), lanes_of(dtype)
    calls = [(op, {}) for op in (OPS if dtype == "float32" else OPS[::2])]
    for op, options in [*calls, ("argmin", {"select_last_index": True})]:
        assert suffice(shipped_spec(), op, dtype)
        plain = getattr(k.Kernels(shortcuts=False), op)(x, axis=1, keepdims=True, **options)
        for level in each_level():
            for view, axis in layouts(x):
                got = getattr(k, op)(view, axis=axis, keepdims=True, **options)
                assert (by_lane(got, axis) == by_lane(plain, 1)).all(), (op, level, view.strides)


@pytest.mark.slow
@pytest.mark.parametrize("profile", ["default", "onnx", "torch", "array-api"])
def test_lanes_as_short_as_their_ends_give_the_bits_of_the_rows(profile):
    k, x = shipped_kernels(), np.random.default_rng(2).permuted(lanes_of("float32").ravel())
    for op, length in product(OPS[:4:2] if profile == "onnx" else OPS[::2], (1, 3, 4, 6)):
        lanes = x[: len(x) // length * length].reshape(length, -1)
        got, plain = (getattr(k.Kernels(profile, shortcuts=s), op)(lanes, axis=0) for s in (True, False))
        assert got.tobytes() == plain.tobytes(), (op, length)


def test_several_axes_in_any_order_agree_with_numpy():
    k, x = shipped_kernels(), np.random.default_rng(1).standard_normal((40, 50, 70), np.float32)
    for view in (x, x.T, x[:, 1:, :-3], x.swapaxes(0, 1)):
        assert k.argmax(view, axis=None) == view.argmax()
        for axis in (None, (0, 2), (1, 2)):
            assert (k.reduce_max(view, axis=axis) == view.max(axis)).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "follows_ends", "expected"),
    [
        ({"ops/maximum.yaml": ("{some: nan, then: nan}", "{some: nan, then: +inf}")}, True, np.inf),
        ({"ops/reduce_max.yaml": ("fold: maximum", "fold: fmax")}, False, 9),
        ({"ops/reduce_max.yaml": ("      nan: ", "      odd: {x: odd, then: -1}\n      nan: ")}, False, -1),
        (
            {"ops/reduce_max.yaml": ("      nan: ", "      some: {x: normal, then: -2}\n      nan: ")},
            False,
            -2,
        ),
    ],
)
def test_an_edit_is_followed_where_it_turns_on_an_element_between_the_ends(
    tmp_path, edits, follows_ends, expected
):
    spec, x = edited_spec(tmp_path, edits, ["reduce_max"]), np.zeros(1 << 16, np.float32)
    x[[5, 9000]] = 9, np.nan
    assert suffice(spec, "reduce_max") == follows_ends
    assert build(spec).reduce_max(x) == expected
