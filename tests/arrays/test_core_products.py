"""The core's sums of products give the bits of the plain way, at each level, and those of the evaluator."""

import random
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import yaml

from arrays.kernel_support import array_of, bits_of, edited_spec, shipped_spec
from arrays.lane_support import each_level
from dtypespec.arrays import products, sum_kernel
from dtypespec.arrays.core import CORE
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.sum_kernel import summed
from dtypespec.exact.sums import Lane
from dtypespec.ir.lower import lower
from dtypespec.numerics.classes import special_bits
from dtypespec.numerics.rounding import ROUNDINGS, nearest_bits
from dtypespec.numerics.runs import runs_of

SPEC = shipped_spec()
F32, E4M3 = "float32", "float8_e4m3fn"


@cache
def engines(profile="default"):
    return Engine(SPEC, profile), Engine(SPEC, profile, shortcuts=False)


@pytest.fixture
def served(monkeypatch):
    """For each call with shortcuts, whether the core did it."""
    found = []

    def spy(*args):
        found.append(products.fill_products(*args))
        return found[-1]

    monkeypatch.setattr(sum_kernel, "fill_products", spy)
    return found


def run(engine, op, arrays, names=None, out=None, accumulator=None, strict=False, **options):
    inputs = engine.op(op).inputs
    arrays = [*arrays, *[None] * (len(inputs) - len(arrays))]
    given = [accumulator if name == "accumulator" else None for name in engine.op(op).attributes]
    return bits_of(summed(engine, op, arrays, given, None, names, strict, out, **options))


def agreed(op, arrays, *args, pair=None, **options):
    fast, plain = pair or engines()
    wanted = run(plain, op, arrays, *args, **options)
    for level in each_level():
        np.testing.assert_array_equal(run(fast, op, arrays, *args, **options), wanted, level, strict=True)
    return wanted


def numbers(rng, name, shape, style, special=0.0):
    dtype = SPEC.dtype(name)
    kind = array_of(dtype, []).dtype
    if style == "codes":
        bits = rng.integers(1 << dtype.bits, size=shape) << dtype.padding
        x = array_of(dtype, bits)
        x = np.where(np.isfinite(x.astype(np.float32)), x, np.zeros((), kind))
    else:
        x = rng.standard_normal(shape)
        x = {"normal": x, "whole": np.rint(x), "tiny": x * 4 * float(dtype.smallest_normal) ** 0.5}[style]
        x = (np.abs(x) if not dtype.signed else x).astype(kind)
    bits = bits_of(x) >> dtype.padding << dtype.padding
    return array_of(
        dtype, np.where(rng.random(shape) < special, rng.choice(special_bits(dtype), shape), bits)
    )


def assert_is_exact(semantics, names, attrs, arrays, got, rng):
    """At a few results of a matrix product."""
    dtypes = [semantics.spec.dtype(name) for name in names]
    rule = lower(semantics, "matmul", dtypes, dtypes[-1], attrs)
    x, y, *addend = map(bits_of, arrays)
    for i, j in rng.integers(got.shape, size=(3, 2)):
        key = (runs_of(x[i].tolist()), runs_of(y[:, j].tolist()), *(int(each[i, j]) for each in addend))
        assert got[i, j] == Lane(rule, key).judgement().first, (i, j)


STYLES = [("normal", 0), ("whole", 0.002), ("codes", 0.002), ("tiny", 0)]
slow = lambda *values: pytest.param(*values, marks=pytest.mark.slow)  # noqa: E731


@pytest.mark.parametrize(
    "names",
    [
        (F32, F32, F32),
        ("bfloat16", "bfloat16", F32),
        slow(("float16", "float16", "float16")),
        slow((E4M3, "float8_e5m2", "bfloat16")),
        slow(("float8_e4m3fnuz", "float4_e2m1fn", "float8_e4m3fnuz")),
        slow(("tf32", "tf32", "tf32")),
    ],
    ids="-".join,
)
def test_exact_products(names, served):
    rng = np.random.default_rng(0)
    for (style, special), count in zip(STYLES * 2, [2, 3, 2, 3, 3, 2, 3, 2], strict=True):
        shapes = [(5, 70), (70, 35), (5, 35)][:count]
        arrays = [
            numbers(rng, name, shape, style, special) for name, shape in zip(names, shapes, strict=False)
        ]
        got = agreed("matmul", arrays, names, names[2])
        assert_is_exact(engines()[0].semantics, names, {}, arrays, got, rng)
    assert set(served) == {bool(CORE)}


def nearest(value):
    """The bits of a float32. `nearest_bits` stops at the largest, which infinity follows."""
    return nearest_bits(value, SPEC.dtype(F32)) + (abs(value) >= 2**128 - 2**103)


@pytest.mark.parametrize("cancels", [False, True])
def test_sums_that_float64_cannot_settle(cancels):
    """Large terms cancel, and leave a tie, a speck beside a tie, or nothing."""
    ends = [
        [1, 2.0**-24, 0],
        [1, 2.0**-24, 2.0**-140],
        [1, 3 * 2.0**-24, -(2.0**-140)],
        [0, 0, 0],
        [-0.0] * 3,
    ]
    ends += [
        [2.0**127, 2.0**127, -(2.0**103)],
        [2.0**127, 2.0**127, -(2.0**104)],
        [0, 0, 2.0**-149],
        [1, -1, 0],
    ]
    ends += [[1, 2.0**-24, 2.0**-53], [1, 3 * 2.0**-24, -(2.0**-53)]]
    large = numbers(np.random.default_rng(1), F32, (len(ends), 600), "codes") * cancels
    x = np.hstack([large, np.array(ends, np.float32), -large])
    scales = np.array([1, -1, 0.5, 3], np.float32)
    wanted = [[nearest(sum(map(Fraction, end)) * Fraction(float(by))) for by in scales] for end in ends]
    y = np.tile(scales, (x.shape[1], 1))
    for _ in each_level():
        assert run(engines()[0], "matmul", [x, y]).tolist() == wanted
        assert run(engines()[0], "vecdot", [x[:, None], y.T], axis=-1).tolist() == wanted


@pytest.mark.parametrize("accumulator", [None, slow("hopper")])
def test_shapes_and_strides(accumulator, served):
    rng = np.random.default_rng(2)
    shapes = [
        ((40, 9), (9, 3)),
        ((33,), (33, 40)),
        ((9, 300), (300,)),
        ((2, 1, 3, 5), (3, 5, 4)),
        ((1, 1), (1, 1)),
    ]
    for first, second in shapes:
        x, y = (numbers(rng, "float16", shape, "whole", 0.01) for shape in (first, second))
        addend = numbers(rng, F32, (np.zeros(first) @ np.zeros(second)).shape[-1:], "whole", 0.1)
        agreed("matmul", [x, y, addend], None, F32, accumulator)
        agreed("matmul", [np.asfortranarray(x).astype(">f2"), y[::-1]], None, F32, accumulator)
    x, y = numbers(rng, "float16", (2, 40, 7), "normal", 0.01), numbers(rng, "float16", (40, 7), "normal")
    for axis in (-1, -2):
        addend = numbers(rng, F32, x.shape[-3 - axis], "normal")
        agreed("vecdot", [x, y, addend], None, F32, accumulator, axis=axis)
    assert set(served) == {bool(CORE)}


@pytest.mark.parametrize("accumulator", [None, "hopper"])
def test_tiles_and_threads_change_nothing(accumulator, monkeypatch):
    rng = np.random.default_rng(3)
    x, y = (numbers(rng, "float16", shape, "normal", 0.001) for shape in [(2, 70, 20), (20, 100)])
    monkeypatch.setenv("DTYPESPEC_THREADS", "5")
    monkeypatch.setattr(products, "_THREAD_WORK", 1)
    agreed("matmul", [x, y, numbers(rng, F32, (70, 1), "normal")], None, F32, accumulator)


@pytest.mark.slow
def test_edited_rows_hold(tmp_path):
    rows = (
        "      seven: {value: inexact, addend: negative, then: 7}\n"
        "      refused: {value: zero, addend: +zero, then: error}\n"
    )
    edit = ("      include: float_result", f"{rows}      include: float_result")
    spec = edited_spec(tmp_path, {"ops/vecdot.yaml": edit}, ["matmul"])
    pair, rng = (Engine(spec, "default"), Engine(spec, "default", shortcuts=False)), np.random.default_rng(4)
    x, y, addend = (numbers(rng, F32, shape, "normal") for shape in [(40, 3), (3, 9), (40, 9)])
    got = agreed("matmul", [x, y, addend], pair=pair).view(np.float32)
    assert ((got == 7) == (addend < 0)).all()
    x[37], addend[37, 2:] = 0, 0
    with pytest.raises(ValueError, match=r"element \[37, 2\] of the result is an error"):
        run(pair[0], "matmul", [x, y, addend])


def assert_unit_agrees(pair, name, names, rng, styles, length):
    for at, (style, special) in enumerate(styles):
        shapes = [(3, length), (length, 33), (3, 33)][: 2 + at % 2]
        arrays = [numbers(rng, own, shape, style, special) for own, shape in zip(names, shapes, strict=False)]
        got = agreed("matmul", arrays, names, names[2], name, pair=pair)
    assert_is_exact(pair[0].semantics, names, {"accumulator": name}, arrays, got, rng)


UNITS = [name for name, each in SPEC.accumulators.items() if each.units and name != "pmaddubsw"]


@pytest.mark.parametrize("name", [name if name == "hopper" else slow(name) for name in UNITS])
def test_shipped_units(name, served):
    rng = np.random.default_rng(5)
    for unit in SPEC.accumulators[name].units:
        choices = {key: sorted(dtype.name for dtype in own) for key, own in unit.dtypes.items()}
        x, out = str(rng.choice(choices["x"])), choices["out"][0]
        y = str(rng.choice(choices.get("y", [x])))
        if "scale" not in choices:
            assert_unit_agrees(engines(), name, (x, y, out), rng, STYLES, 41)
        for scale in choices.get("scale", ()):
            blocks = 4 if scale == E4M3 else 2
            shapes = {(3, 64): x, (64, 33): y, (3, blocks): scale, (blocks, 33): scale}
            arrays = [numbers(rng, own, shape, "codes", 0.002) for shape, own in shapes.items()]
            agreed("matmul_scaled", arrays, None, out, name)
    assert set(served) == {bool(CORE)}


def test_a_unit_sums_one_list_too(served):
    x = numbers(np.random.default_rng(7), "float16", (35, 50), "normal", 0.01)
    for op in ("reduce_sum", "reduce_sum_square"):
        agreed(op, [x], None, F32, "hopper", axis=0)
    assert set(served) == {bool(CORE)}


def random_unit(draw):
    def some(**choices):
        return {key: draw.choice(own) for key, own in choices.items() if draw.random() < 0.4}

    def rounder():
        into = [F32, "float16", "bfloat16"]
        return some(into=into, rounding=ROUNDINGS, bits=[3, 7], flush=[True], zero=["positive"])

    def stage(depth):
        node = rounder() | some(order=["backward", "pairs", "folded", [1, 0, 2]])
        if draw.random() < 0.6:
            node |= {"align": draw.choice([4, 13, 25, 40])}
            node |= some(cut=ROUNDINGS, min_exponent=[-140, -20, 0], align_total=[6, 30], drop_total=[3, 25])
            node |= some(fuse=[2, 5, 16]) if node.get("order") not in ("pairs", "folded") else {}
            node |= some(guard=[9, 31])
            if depth and draw.random() < 0.3:
                dropped = ("rounding", "bits", "flush", "zero", "guard")
                node = {key: x for key, x in node.items() if key not in dropped} | {"into": "unrounded"}
        if depth < 2 and draw.random() < 0.5:
            node |= {draw.choice(["every", "lanes"]): draw.choice([2, 3, 8]), "each": stage(depth + 1)}
        return node

    unit = some(flush_inputs=["signed", "positive"], exponent=["product"], addend=["last"], start=["-0"])
    unit |= some(product_limit=[10, 128]) | {key: rounder() for key in some(inputs=[0], products=[0])}
    x, out = draw.choice([F32, "float16", "bfloat16", "float8_e5m2"]), draw.choice([F32, F32, "float16"])
    return unit | {"dtypes": {"x": x, "out": out}, "sum": stage(0)}


@pytest.mark.slow
def test_a_users_units_need_no_compiler(tmp_path, served, count=40):
    draw, rng = random.Random(6), np.random.default_rng(6)
    units = {f"chip_{at}": {"about": "A test.", "units": [random_unit(draw)]} for at in range(count)}
    text = "".join(f"  {line}\n" for line in yaml.safe_dump(units).splitlines())
    spec = edited_spec(
        tmp_path, {"accumulators.yaml": ("accumulators:\n", f"accumulators:\n{text}")}, ["matmul"]
    )
    pair = Engine(spec, "default"), Engine(spec, "default", shortcuts=False)
    for name, entry in units.items():
        x, out = entry["units"][0]["dtypes"].values()
        assert_unit_agrees(pair, name, (x, x, out), rng, STYLES, draw.choice([1, 7, 19]))
    assert set(served) == {bool(CORE)}
