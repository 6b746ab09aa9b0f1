"""The promotion files: what they say, and how their faults are reported."""

import itertools
import shutil

import ml_dtypes
import numpy as np
import pytest

import dtypespec
from dtypespec.ir.promotion import promoted_inputs
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.spec import load_spec
from dtypespec.spec.promotion import promotion_of, promotion_problems
from support import ROOT


def edited(folder, name, old, new):
    root = shutil.copytree(ROOT / "spec", folder / "spec")
    text = (root / name).read_text(encoding="utf-8")
    assert old in text
    (root / name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return root


def foundations(root=ROOT / "spec"):
    return load_spec(root, ops=[], profiles=[])


def samples(dtype):
    """Every value of a narrow dtype, and the hardest of a wide one, as Python numbers."""
    held = np.dtype(getattr(ml_dtypes, dtype.name, dtype.carrier or dtype.name))
    top = 1 << dtype.bits
    codes = range(top) if dtype.bits <= 8 else [0, 1, top // 2 - 1, top // 2, top - 1, dtype.max_code]
    return np.array([code << dtype.padding for code in codes], f"u{held.itemsize}").view(held)


@np.errstate(all="ignore")
@pytest.mark.newest
def test_default_promotion_changes_no_value():
    spec = foundations()
    table = promotion_of(spec, spec.profiles["default"])
    joined = 0
    for first, second in itertools.product((x for x in spec.dtypes.values() if not x.values), repeat=2):
        if (wide := table.join(first, second)) is None:
            assert {first.name, second.name} & {"int64", "uint64"}
            continue
        before = samples(first)
        exact = before.astype(np.float64) if first.is_float else before.astype(f"{'ui'[first.signed]}8")
        after = exact.astype(samples(wide).dtype).astype(exact.dtype)
        assert list(map(repr, after.tolist())) == list(map(repr, exact.tolist())), (first, second)
        joined += 1
    assert joined > 800


def test_default_agrees_with_numpy_wherever_it_promotes_numpys_own_dtypes():
    spec = foundations()
    table = promotion_of(spec, spec.profiles["default"])
    own = [dtype for dtype in spec.dtypes.values() if hasattr(np, dtype.name)]
    assert len(own) == 12
    for first, second in itertools.product(own, repeat=2):
        if wide := table.join(first, second):
            assert wide.name == np.result_type(first.name, second.name).name


@pytest.mark.parametrize(
    ("old", "new", "message", "line"),
    [
        (
            "int8:   [int8,   int8,  int16,",
            "int8:   [int8,   int8,  int32,",
            "not symmetric",
            "int16:  [int16",
        ),
        (
            "int8:   [int8,   int8,  int16,",
            "int8:   [int8,   int8,",
            "8 cells for 9 columns",
            "int8:   [int8",
        ),
        ("int8:   [int8,   int8,", "int8:   [int8,   int16,", "int8 with itself is int8", "int8:   [int8"),
        (
            "[float16, bfloat16, float32, float64]\n    rows",
            "[flaot16]\n    rows",
            "mean 'float16'",
            "flaot16",
        ),
        ("[row,         int64,", "[column,      int64,", "python_bool is not a dtype", "bool:  "),
        (
            "      int64:                        [row,         row,        error]\n",
            "",
            "int64 with python_",
            "",
        ),
        ("narrow: float32", "narrow: int32", "int32 is not a float", "narrow: int32"),
        ("  - to: {narrow", "  - ops: [sine]\n    to: {narrow", "mean 'sin'", "sine"),
        ("out_of_range: error", "out_of_range: wrap", "unknown choice 'wrap'", "wrap"),
    ],
)
def test_a_fault_is_located(tmp_path, old, new, message, line):
    root = edited(tmp_path, "promotion/default.yaml", old, new)
    problem = promotion_problems(foundations(root))[0]
    assert message in problem.message
    assert problem.at.file.label == "spec/promotion/default.yaml"
    assert line in str(problem)


def test_a_missing_row_is_reported_though_the_profile_is_absent(tmp_path):
    root = edited(
        tmp_path, "promotion/torch.yaml", "      integer:  [float16, bfloat16, float32, float64]\n", ""
    )
    (root / "profiles/torch.yaml").unlink(missing_ok=True)
    messages = [problem.message for problem in promotion_problems(foundations(root))]
    assert "no cell says what int8 with float16 gives" in messages


def test_a_new_dtype_needs_no_edit(tmp_path):
    entries = "  float8_e2m5: {kind: float, bits: 8, exponent: 2, bias: 1, nan: none}\n"
    entries += "  int3: {kind: int, bits: 3}\n"
    spec = foundations(edited(tmp_path, "dtypes.yaml", "dtypes:\n", f"dtypes:\n{entries}"))
    assert promotion_problems(spec) == []
    table = promotion_of(spec, spec.profiles["default"])
    assert table.join(spec.dtype("float8_e2m5"), spec.dtype("float16")).name == "float16"
    assert table.join(spec.dtype("int3"), spec.dtype("uint8")).name == "int16"
    assert table.join(spec.dtype("int3"), "python_int").name == "int3"


def test_a_profile_inherits_its_table_unless_it_is_a_standard(tmp_path):
    for parent in ("default", "onnx"):
        path = tmp_path / f"on_{parent}.yaml"
        path.write_text(f"format: 1\nprofile: on_{parent}\nextends: {parent}\n")
        spec = load_spec(ROOT / "spec", ops=["add"], profiles=[str(path)])
        semantics, int8, float32 = Semantics(spec, str(path)), spec.dtype("int8"), spec.dtype("float32")
        assert promoted_inputs(semantics, "add", [float32, "python_int"]) == (float32, float32)
        if parent == "default":
            assert promoted_inputs(semantics, "add", [int8, float32]) == (float32, float32)
            continue
        for other in (float32, "python_float"):
            with pytest.raises(NotTaken, match="does not promote int8 with"):
                promoted_inputs(semantics, "add", [int8, other])


def test_explain_promotes():
    found = dtypespec.explain("add", -128, 0.5, from_="int8,float32", spec=ROOT / "spec")
    assert (found.to_json()["to"], found.to_json()["result"]) == ("float32", "-127.5")
    assert "x = -128, from int8 to float32" in str(found)
    assert dtypespec.explain("divide", 1, 4, from_="int32", spec=ROOT / "spec").to_json()["result"] == "0.25"
    with pytest.raises(dtypespec.UsageError, match="uint8 cannot hold"):
        dtypespec.explain("add", 1, 300, from_="uint8,python_int", spec=ROOT / "spec")


@pytest.mark.slow
def test_only_a_mixed_call_reads_a_table(tmp_path):
    root = edited(tmp_path, "promotion/default.yaml", "grids:", "grid:")
    assert dtypespec.explain("add", 1, 2, from_="int8", spec=root).to_json()["result"] == "3"
    with pytest.raises(dtypespec.SpecError, match="did you mean 'grids'"):
        dtypespec.explain("add", 1, 2, from_="int8,int16", spec=root)
