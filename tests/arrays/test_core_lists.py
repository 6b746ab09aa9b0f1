"""A sum over one list gives the same bits in the core as it does the plain way."""

from fractions import Fraction
from functools import cache
from itertools import accumulate

import gmpy2
import ml_dtypes
import numpy as np
import pytest
from kernel_support import edited_spec, shipped_spec
from lane_support import by_lane, each_level, layouts

from dtypespec.arrays import list_stages, sum_kernel
from dtypespec.arrays.core import CORE
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.program import Graph

REDUCTIONS = [
    f"reduce_{x}" for x in ("sum", "mean", "prod", "l1", "l2", "sum_square", "log_sum", "logsumexp")
]
OPS = [*REDUCTIONS, "cumulative_sum", "softmax", "log_softmax", "layer_norm", "rms_norm"]
SPECIALS = [np.nan, -np.nan, np.inf, -np.inf, -0.0, 0.0, 1e-40, -1e-45, 3e38, -3e38]


@pytest.fixture(autouse=True)
def redone(monkeypatch):
    """Small arrays then take the core, in several slabs and tiles. It counts the lanes that it finishes."""
    counts, fill = {"done": 0, "left": 0}, list_stages._Slab.fill

    def counted(slab, out):
        unsure = fill(slab, out)
        counts["done"] += (~unsure).sum()
        counts["left"] += unsure.sum()
        return unsure

    monkeypatch.setattr(list_stages._Slab, "fill", counted)
    monkeypatch.setattr(sum_kernel, "_COMPILE_COST", 0)
    for name, size in {"_TILE": 900, "_SLAB": 2000, "_LANES": 30, "_WIDE": 20}.items():
        monkeypatch.setattr(list_stages, name, size)
    return counts


@cache
def engines(spec, profile):
    return Engine(spec, profile), Engine(spec, profile, shortcuts=False)


def call(engine, op, x, axis, strict=False, dtype=None):
    given = [None] * len(engine.op(op).attributes)
    keeps = engine.op(op).lists.gives == "one"
    return sum_kernel.summed(engine, op, [x], given, None, None, strict, dtype, axis, keeps)


def lanes_of(length, dtype=np.float32, seed=3):
    """Ordinary lanes, ones that tie, cancel, overflow or have one peak, and ones with special values."""
    random = np.random.default_rng(seed)
    x = random.standard_normal((12, length))
    place = np.arange(length)
    lanes = [
        *x[:6],
        *(x[6] * 40, x[7] * 1e-20, x[8] + 1000, np.rint(x[9] * 3), np.maximum(x[10], 0), 1 + x[11] / 8),
        *(np.where(place == 1, peak, x[0]) for peak in (30, 2000, 2.0**24)),
        *(np.where(x[1] > 0, masked, x[2]) for masked in (-np.inf, -1e9)),
        *(np.full(length, each) for each in (0.1, -3, *SPECIALS)),
        *(np.where(place == random.integers(length), each, x[3]) for each in SPECIALS),
        *(
            random.choice(pair, length)
            for pair in ([0.0, -0.0], [np.inf, -np.inf], [0, np.inf], [-np.inf, 1])
        ),
        np.where(place == 0, 2.0**24, place == 1),
    ]
    with np.errstate(over="ignore"):
        return np.array(lanes).astype(np.float32).astype(dtype)


def assert_same(spec, op, x, profile="default", every_way=False, **options):
    fast, plain = engines(spec, profile)
    expected = by_lane(call(plain, op, x, 1, **options), 1)
    for level in each_level() if every_way else ["in use"]:
        for view, axis in layouts(x) if every_way else [(x, 1)]:
            got = by_lane(call(fast, op, view, axis, **options), axis)
            assert not np.argwhere(got != expected).tolist(), (op, level, view.strides)


def assert_mostly_done(counts):
    assert counts["done"] > 9 * counts["left"] if CORE else not counts["done"]


@pytest.mark.parametrize("op", OPS)
def test_short_lanes(op, redone):
    assert_same(shipped_spec(), op, lanes_of(6))
    assert_mostly_done(redone)


@pytest.mark.slow
@pytest.mark.parametrize("op", OPS)
def test_every_layout_and_level(op, redone):
    assert_same(shipped_spec(), op, lanes_of(102), every_way=True)
    assert_same(shipped_spec(), op, lanes_of(2001)[:12])
    assert_mostly_done(redone)


@pytest.mark.slow
@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fnuz])
def test_narrow_floats(dtype, redone):
    for op in OPS:
        assert_same(shipped_spec(), op, lanes_of(10, dtype))
    assert_same(shipped_spec(), "reduce_sum", lanes_of(10, dtype), dtype="float32")
    assert_mostly_done(redone)


@pytest.mark.slow
@pytest.mark.parametrize("profile", ["onnx", "torch", "array-api"])
def test_other_profiles(profile, redone):
    semantics = engines(shipped_spec(), profile)[0].semantics
    for op in (op for op in OPS if semantics.signatures(op)):
        assert_same(shipped_spec(), op, lanes_of(6), profile)
    assert_mostly_done(redone)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("op", "old", "new"),
    [
        ("reduce_l1", "sum(abs(x))", "sum(max(x, 0) / 3) - lowest(x)"),
        ("reduce_l1", "{has: inf, then: infinite}", "{has: inf, then: 7}"),
        ("cumulative_sum", "value: sum(x)", "value: sum(x * x) - sum(x)"),
        ("softmax", "{x: -inf, then: zero}", "{x: -inf, then: -1}"),
    ],
)
def test_an_edit_is_followed(tmp_path, op, old, new, redone):
    spec, x = edited_spec(tmp_path, {f"ops/{op}.yaml": (old, new)}, [op]), lanes_of(6)
    assert_same(spec, op, x)
    assert_mostly_done(redone)
    results = [call(engines(each, "default")[0], op, x, 1).tobytes() for each in (spec, shipped_spec())]
    assert results[0] != results[1]


@pytest.mark.slow
def test_a_long_running_sum_that_keeps_crossing_zero_leaves_no_doubt(redone):
    random = np.random.default_rng(8)
    steps = (random.standard_normal(5000) * 10.0 ** random.integers(-6, 6, 5000)).astype(np.float32)
    assert_same(
        shipped_spec(), "cumulative_sum", np.concatenate([steps, [1e-3], -steps[::-1]], dtype="f4")[None]
    )
    assert not redone["left"]


@pytest.mark.slow
def test_more_doubts_than_one_run_of_a_program_reports(monkeypatch, redone):
    monkeypatch.setattr(list_stages, "_TILE", 1 << 16)
    monkeypatch.setattr(list_stages, "_SLAB", 1 << 16)
    x = np.ones((24, 1000), np.float32)
    x[:20, :5] = 2.0**120, 2.0**60, 1, -(2.0**120), -(2.0**60)  # two float64 lose the 1
    expected = np.float32([list(map(float, accumulate(map(int, lane)))) for lane in x.tolist()])
    assert (call(engines(shipped_spec(), "default")[0], "cumulative_sum", x, 1) == expected).all()
    assert (redone["left"], redone["done"]) == ((20, 4) if CORE else (0, 0))


@pytest.mark.slow
def test_a_refusal_names_its_element_and_leaves_out_alone(tmp_path):
    edit = {"ops/reduce_l1.yaml": ("{has: inf, then: infinite}", "{has: inf, then: error}")}
    x, out = np.ones((50, 4), np.float32), np.zeros(50, np.float32)
    x[41, 2] = np.inf
    engine = Engine(edited_spec(tmp_path, edit, ["reduce_l1"]), "default")
    with pytest.raises(ValueError, match=r"element \[41\] of the result is an error"):
        sum_kernel.summed(
            engine,
            "reduce_l1",
            [x],
            [None] * len(engine.op("reduce_l1").attributes),
            out,
            None,
            False,
            axis=1,
        )
    assert not out.any()


def is_bounded(low, exact, high):
    return Fraction(low) == exact == Fraction(high) or Fraction(low) < exact < Fraction(high)


if CORE:

    def test_two_ends_are_equal_or_strictly_around_the_exact_aggregate():
        random = np.random.default_rng(5)
        for length in (3, 70):
            x = np.ldexp(
                random.integers(-9, 9, (40, length)), random.choice([-40, 0, 0, 0, 31], (40, length))
            )
            x, rows = x.astype(np.float32), [list(map(Fraction, lane)) for lane in x.tolist()]
            for _ in each_level():
                for view in (x, np.asfortranarray(x)):
                    low, high, ones = CORE.sum_of_bounds(*[view.astype(float)] * 2)
                    running = np.stack(CORE.running_sum(*[view.astype(float)] * 2, np.zeros(4))[:2], -1)
                    found = np.array([CORE.sum(view), CORE.sum_of_squares(view)]).T
                    for at, lane in enumerate(rows):
                        assert is_bounded(low[at], sum(lane) - int(ones[at]), high[at])
                        assert is_bounded(found[at, 0, 0], sum(lane), found[at, 1, 0])
                        assert is_bounded(found[at, 0, 1], sum(each**2 for each in lane), found[at, 1, 1])
                        assert all(map(is_bounded, running[at, :, 0], accumulate(lane), running[at, :, 1]))

    def test_the_exponential_keeps_within_half_the_margin_that_sums_give_it():
        x, graph = np.random.default_rng(6).uniform(-1, 1, 3000) * np.repeat([1, 20, 590], 1000), Graph([8])
        program, found = graph.assemble(graph.inputs[0].apply("exp")), np.empty_like(x)
        with gmpy2.context(precision=90):
            exact = [gmpy2.exp(each) for each in x.tolist()]
            for _ in each_level():
                program.run(found, x)
                assert max(abs(a / b - 1) for a, b in zip(found.tolist(), exact, strict=True)) < 2.0**-50
