"""Every fast path against the plain one, and the limits on look-up tables."""

import importlib
import random
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from arrays.kernel_support import bits_of, build, call, edited_spec, shipped_kernels, shipped_spec
from arrays.program_support import column, needs_core
from dtypespec.analysis.witness import cell_of
from dtypespec.arrays.core import CORE
from dtypespec.ir.lower import lower, rules_of
from dtypespec.ir.semantics import Semantics
from support import ops_but_sums

LARGE = 1 << 17  # enough to pay for any table but those of byte pairs and of long folded indices


def support(package, module):
    return importlib.import_module(f"{package.__name__}._support.arrays.{module}")


def way(package, rule, columns):
    """The name of the function that makes the path which a call now takes."""
    engine = package.profile(rule.semantics.name)._engine
    formats = engine.spec.dtypes
    given = tuple(rule.attrs.get(name) for name in rule.op.attributes)
    out = formats[rule.out.name] if rule.op.chooses_out else None
    plan = engine.plan(
        engine.op(rule.op.name), tuple(formats[d.name] for d in rule.inputs), out, given, False
    )
    route = engine.router.path(plan, columns, len(columns[0]))
    if route.program:
        return "program" if route is plan.history.compiled else "table"
    return route.fill.__qualname__.split(".")[0]


def compare_paths(package, rule, size=LARGE, compared=1 << 12):
    """Returns the way that the large call took."""
    rng = np.random.default_rng(list(str(rule).encode()))
    columns = [np.resize(column(dtype, compared, rng), size) for dtype in rule.inputs]
    fast, plain = package.profile(rule.semantics.name), package.Kernels(rule.semantics.name, shortcuts=False)
    try:
        expected = call(plain, rule, [each[:compared] for each in columns])
    except ValueError:
        with pytest.raises(ValueError):
            call(fast, rule, columns)
        return "refused"
    wrong = np.flatnonzero(call(fast, rule, columns) != np.resize(expected, size))
    assert not len(wrong), f"{rule.semantics.name} {rule} at {[hex(each[wrong[0]]) for each in columns]}"
    return way(package, rule, columns)


def rule_of(spec, op, inputs, out=None, **attrs):
    dtypes = [spec.dtype(name) for name in inputs.split()]
    return lower(Semantics(spec), op, dtypes, out and spec.dtype(out), attrs)


@pytest.mark.parametrize(
    ("op", "inputs", "out", "attrs", "with_core", "without"),
    [
        ("cast", "float32", "float8_e4m3fn", {}, "table", "by_folding"),
        ("cast", "float32", "float8_e8m0fnu", {"rounding": "up", "saturate": True}, "table", "by_folding"),
        ("cast", "float32", "float4_e2m1fn", {"rounding": "nearest_away"}, "table", "by_folding"),
        ("cast", "float32", "int4", {"rounding": "nearest_even"}, "table", "by_folding"),
        ("cast", "float64", "float4_e2m1fn", {}, "table", "by_folding"),
        ("cast", "float32", "int8", {"rounding": "nearest_even"}, "program", "Plan"),
        ("cast", "float32", "float16", {"rounding": "nearest_away"}, "program", "Plan"),
        ("cast", "int32", "uint8", {"saturate": True}, "_mended", "_mended"),
        ("cast", "float64", "bfloat16", {}, "program", "Plan"),
        ("cast", "float32", "bfloat16", {}, "program", "_mended"),
        ("cast", "float64", "int64", None, "_mended", "_mended"),
        ("cast", "uint64", "float32", None, "_mended", "_mended"),
        ("cast", "int4", "float32", None, "table", "by_codes"),
        ("add", "float8_e5m2 float8_e5m2", None, None, "table", "by_codes"),
        ("add", "float32 float32", None, None, "_mended", "_mended"),
        ("divide", "bfloat16 bfloat16", None, None, "program", "Plan"),
        ("maximum", "float64 float64", None, None, "_mended", "_mended"),
        ("fmax", "float8_e4m3fnuz float8_e4m3fnuz", None, None, "table", "_mended"),
        ("less", "float16 float16", None, None, "_mended", "_mended"),
        ("floor_divide", "int32 int32", None, None, "_mended", "_mended"),
        ("relu", "float32", None, None, "program", "_mended"),
        ("pow", "float32 float32", None, None, "program", "Plan"),
        ("exp", "bfloat16", None, None, "table", "by_codes"),
        ("quantize", "float32 float32 float8_e4m3fn", None, None, "program", "by_steps"),
        ("pow", "float64 float64", None, None, "_mended", "_mended"),
        ("pow", "int32 int32", None, None, "_mended", "_mended"),
        ("floor_divide", "float64 float64", None, None, "_mended", "_mended"),
        ("sign", "float32", None, None, "program", "_mended"),
        ("copysign", "float8_e5m2 float8_e5m2", None, None, "table", "_mended"),
    ],
)
def test_each_way_is_taken_and_agrees_with_the_rows(op, inputs, out, attrs, with_core, without):
    rule = rule_of(shipped_spec(), op, inputs, out, **attrs or {})
    assert compare_paths(shipped_kernels(), rule) == (with_core if CORE else without)


def test_byte_pairs_with_an_odd_length():
    rule = rule_of(shipped_spec(), "cast", "float8_e4m3fn", "float32")
    assert compare_paths(shipped_kernels(), rule, size=(1 << 19) + 1) == (
        "table" if CORE else "_by_byte_pairs"
    )


def test_a_table_with_a_scalar_built_in_serves_only_that_scalar():
    k = shipped_kernels()
    x = np.arange(1 << 16, dtype=np.uint16).view("bfloat16")
    for y in np.array([3, 5], "bfloat16"):
        expected = k.Kernels(shortcuts=False).atan2(x[::16], y)
        assert np.array_equal(bits_of(k.atan2(x, y)[::16]), bits_of(expected))


@pytest.mark.parametrize(
    ("op", "inputs", "out", "row"),
    [
        ("add", "float32 float32", None, "{x: odd, y: fractional, value: inexact, then: 7}"),
        ("add", "float32 float32", None, "{x: negative, value: fringe, then: 7}"),
        ("multiply", "float64 float64", None, "{x: subnormal, y: fractional, value: underflow, then: 7}"),
        ("divide", "float32 float32", None, "{x: min, y: -one, then: 7}"),
        ("add", "float16 float16", None, "{x: -snan, y: +inf, then: 7}"),
        ("cast", "float32", "float8_e5m2", "{x: max, then: 7}"),
        ("cast", "float32", "float8_e5m2", "{x: odd, then: 7}"),
        ("cast", "float32", "bfloat16", "{value: fringe, then: 7}"),
    ],
)
def test_no_fast_path_bypasses_an_edit(tmp_path, op, inputs, out, row):
    table = "to_float" if op == "cast" else "floats"
    profile = f"format: 1\nprofile: edited\nextends: default\nops:\n  {op}:\n    rows:\n"
    profile += f"      {table}.new: {row[:-1]}, before: nan}}\n"
    spec = edited_spec(tmp_path, {"profiles/edited.yaml": profile}, [op], ["edited"])
    rule = lower(Semantics(spec, "edited"), op, [*map(spec.dtype, inputs.split())], out and spec.dtype(out))
    compare_paths(package := build(spec), rule)
    # Random inputs may miss so narrow a row, so see that no way is taken but those made from the rows.
    columns = [np.zeros(LARGE, f"uint{dtype.storage_bits}") for dtype in rule.inputs]
    if way(package, rule, columns) not in ("Plan", "program"):
        nan, inf = np.array([0xFC01, 0x7C00], np.uint16).view(np.float16)
        assert "snan" in row and package.profile("edited").add(np.full(LARGE, nan), inf)[-1] == 7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("op", "inputs", "out"),
    [
        ("add", "float32 float32", None),
        ("multiply", "bfloat16 bfloat16", None),
        ("divide", "float16 float16", None),
        ("multiply", "int32 int32", None),
        ("subtract", "uint64 uint64", None),
        ("cast", "float64", "float16"),
        ("cast", "float32", "int8"),
        ("cast", "int64", "float32"),
        ("exp", "float32", None),
    ],
)
def test_the_probes_reach_every_cell_that_a_search_finds(op, inputs, out):
    rule, package = rule_of(shipped_spec(), op, inputs, out), shipped_kernels()
    formats = package.profile("default")._engine.spec.dtypes
    with np.errstate(all="ignore"):
        probes = support(package, "probes").probes(
            [formats[d.name] for d in rule.inputs], formats[rule.out.name]
        )

    def cells(columns):
        return {cell_of(rule, case) for case in zip(*(each.tolist() for each in columns), strict=True)}

    rng = np.random.default_rng(0)
    assert cells([column(dtype, 20_000, rng) for dtype in rule.inputs]) <= cells(probes)


@pytest.fixture
def fresh():
    """Kernels with no table built yet."""
    return build(shipped_spec())


def test_tables_wait_for_a_large_call_are_safe_under_threads_and_stay_bounded(fresh, monkeypatch):
    x = np.arange(1 << 16, dtype=np.uint16).view("bfloat16")
    fresh.sqrt(x[:1000])
    fresh.cast(np.ones(1000, np.float32), "float8_e5m2")
    lookup = support(fresh, "lookup")
    assert lookup.TABLES.size == 0

    monkeypatch.setattr(lookup, "MAX_BYTES", 300_000)  # room for two
    ops = ["sqrt", "square", "floor"] * 2
    expected = {op: bits_of(getattr(fresh.Kernels(shortcuts=False), op)(x)) for op in set(ops)}
    agreed = []

    def work(op):
        agreed.append(np.array_equal(bits_of(getattr(fresh, op)(x)), expected[op]))

    threads = [threading.Thread(target=work, args=[op]) for op in ops]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert agreed == [True] * len(ops)
    assert 0 < lookup.TABLES.size <= 300_000


def test_importing_loads_no_table():
    package = shipped_kernels()
    code = f"import sys, {package.__name__}; print(*(m for m in sys.modules if m.startswith('kernels_')))"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], cwd=Path(package.__file__).parents[1], text=True
    )
    assert not [name for name in loaded.split() if "_support" in name or "_tables" in name]


# In float64, as docs/kernels.md says.
ROWS_ALONE = ("cbrt", "exp2", "log10", "hypot", "logaddexp", "ldexp", "frexp", "nan_to_num")


@pytest.mark.slow
@needs_core
def test_every_op_that_numpy_has_is_fast_and_right_on_all_its_dtypes():
    semantics = Semantics(shipped_spec())
    own = {"bool", "float16", "float32", "float64"} | {
        f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64)
    }
    for op in (op for op in ops_but_sums(semantics) if hasattr(np, op) or op in ("cast", "trunc_divide")):
        for rule in () if semantics.resolved(op).op.is_reduction else rules_of(semantics, op):
            if not (rule.rejected or rule.on_request) and {x.name for x in (*rule.inputs, rule.out)} <= own:
                taken = compare_paths(shipped_kernels(), rule, size=1 << 16)
                is_slow = rule.out.name == "float64" and (rule.rounding != "nearest_even" or op in ROWS_ALONE)
                assert taken != "Plan" or is_slow, str(rule)


@pytest.mark.slow
@pytest.mark.parametrize("profile", shipped_spec().profiles)
def test_every_op_on_every_way(profile):
    semantics, seeded = Semantics(shipped_spec(), profile), random.Random(profile)
    for op in ops_but_sums(semantics):
        resolved = semantics.resolved(op)
        if resolved.op.is_reduction or resolved.op.reduced or not (profile == "default" or resolved.own):
            continue
        rules = [rule for rule in rules_of(semantics, op) if not rule.rejected]
        count = len(rules) // 40 + 4 if profile == "default" else 1
        for rule in seeded.sample(rules, min(len(rules), count)):
            compare_paths(shipped_kernels(), rule)
