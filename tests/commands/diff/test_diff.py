import json
import shutil
from functools import cache
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from dtypespec import UsageError, diff
from dtypespec.cli import main
from dtypespec.commands.diff.candidates import _candidate
from dtypespec.commands.diff.cells import any_inputs
from dtypespec.commands.diff.differences import compare
from dtypespec.commands.diff.normal_forms import normal_form
from dtypespec.commands.diff.paths import follow
from dtypespec.commands.diff.terms import Facts
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.literals import parse_value
from dtypespec.spec import load_spec
from support import ROOT

OTHER = str(Path(__file__).parents[1] / "profiles/nan_is_zero.yaml")
SCHEMA = json.loads((ROOT / "schema/diff-report.schema.json").read_text())


@pytest.fixture
def profile(tmp_path):
    def write(body, name="chip"):
        (tmp_path / f"{name}.yaml").write_text(f"format: 1\nprofile: {name}\nextends: default\n{body}\n")
        return tmp_path / f"{name}.yaml"

    return write


@cache
def whole_spec():
    return load_spec()


def kinds(found):
    return [one.kind for one in found.differences]


@pytest.mark.slow
def test_no_profile_differs_from_itself():
    for name in whole_spec().profiles:
        found = compare(Semantics(whole_spec(), name), Semantics(whole_spec(), name))
        assert found.compared and not found.differences and not found.one_sided


def test_a_rule_is_proven_equal_to_itself_without_the_shortcuts():
    spec = load_spec(ops=["cast", "divide"], profiles=[])
    wide, half = spec.dtype("float32"), spec.dtype("float16")
    for rule in (
        lower(Semantics(spec), "cast", [wide], half),
        lower(Semantics(spec), "divide", [half, half]),
    ):
        form = normal_form(rule)
        paths = list(follow(form, Facts.of(any_inputs(rule))))
        assert len(paths) > 10
        assert not any(
            _candidate(form, one, other, False) for one in paths for other in follow(form, one.facts)
        )


def test_an_override_that_says_the_same_in_other_words_is_no_difference(profile):
    path = profile("""ops:
  relu: {rows: {all.pos_inf: {then: inf}}}
  abs: {through: {dtypes: {x: float16}, dtype: float32}}""")
    found = diff("default", path, ops=["relu", "abs"])
    assert not found and found.conforms


def test_a_line_has_an_example_both_results_and_both_places():
    found = diff("default", OTHER, ops="relu")
    (one,) = found.to_json()["differences"]
    assert (one["kind"], one["dtypes"], one["example"]["values"]) == ("conflict", "basic_float", ["nan"])
    assert (one["example"]["a"], one["example"]["b"]) == ("NaN", "0")
    for row, text in ((one["row_a"], "then: nan"), (one["row_b"], "all.nan: {out:")):
        assert text in Path(row["file"]).read_text().splitlines()[row["line"] - 1]
        assert all(f"{row['file']}:{row['line']}" in shown for shown in (str(found), found.to_markdown()))
    jsonschema.validate(found.to_json(), SCHEMA)


def test_the_stricter_side_conforms(profile):
    loose = profile("ops: {relu: {rows: {all.neg_zero: {then: {one_of: [0, -0]}}}}}")
    forward, backward = diff(loose, "default", ops="relu"), diff("default", loose, ops="relu")
    assert (kinds(forward), forward.conforms) == (["b_stricter"], True)
    assert (kinds(backward), backward.conforms) == (["a_stricter"], False)
    args = ["diff", str(loose), "default", "--op", "relu"]
    assert [CliRunner().invoke(main, args + more).exit_code for more in ([], ["--conforms"])] == [1, 0]


def test_what_only_one_side_has_is_no_conflict(profile):
    path = profile("ops: {isinf: {dtypes: {x: float8}, attributes: {detect_negative: absent}}}")
    found = diff("default", path, ops="isinf")
    assert found.conforms and not found.differences
    assert [(one.side, one.what) for one in found.one_sided] == [
        ("a", "dtype"),
        ("a", "signature"),
        ("a", "attribute"),
    ]


def test_a_narrowed_comparison_blames_the_dtype_and_not_the_op(profile):
    path = profile("ops: {relu: {dtypes: {x: float32}}, cast: {dtypes: {x: float32}}}")
    (one,) = diff(path, "default", ops="relu", from_="int8").one_sided
    assert (one.side, one.what, one.text, one.ops) == ("b", "dtype", "int8", ("relu",))
    (one,) = diff(path, "default", ops="cast", from_="int8", to="float16").one_sided
    assert (one.side, one.what, one.text) == ("b", "signature", "int8 to float16")


def test_double_rounding_is_found_where_it_matters_and_proven_harmless_elsewhere(profile):
    path = profile("""ops:
  cast: {through: {out: float16, dtype: float32}}
  add: {through: {dtypes: {x: float16}, dtype: float32}}""")
    (one,) = diff(
        "default",
        path,
        ops=["cast", "add"],
        to="float16",
        attrs={"rounding": "nearest_even", "saturate": False},
    ).differences
    assert (one.op, one.kind, one.dtypes) == ("cast", "conflict", "float64 to float16")


def test_flushing_rounding_and_defaults_are_named_as_causes(profile):
    path = profile("""ops:
  negative: {flush_subnormals: [float32]}
  sqrt: {rounding: toward_zero}
  isinf: {attributes: {detect_negative: {default: false}}}""")
    found = diff("default", path, ops=["negative", "sqrt", "isinf"], from_="float32")
    assert kinds(found) == ["conflict"] * 3
    for cause in (
        "flushes subnormals",
        "rounding is nearest_even in default",
        "with detect_negative left out",
    ):
        assert cause in " ".join(str(found).split())


def test_a_cell_with_neither_proof_nor_example_is_shown(profile):
    """No square root of a float32 is a tie, but the tables do not know that."""
    found = diff("default", profile("ops: {sqrt: {rounding: nearest_away}}"), ops="sqrt", from_="float32")
    assert (kinds(found), found.conforms) == (["unproven"], None)
    assert "no example found" in str(found)
    jsonschema.validate(found.to_json(), SCHEMA)


def test_a_profile_that_cannot_give_its_result_is_refused(profile):
    with pytest.raises(UsageError, match="cannot give `0`"):
        diff(
            "default",
            profile("ops: {relu: {rows: {all.nan: {then: 0}}}}"),
            ops="relu",
            from_="float8_e8m0fnu",
        )


def test_two_versions():
    """Opset 24 changed what a saturating cast of infinity gives in the FNUZ formats."""
    (one,) = diff("onnx@23", "onnx@24", ops="cast", from_="float32").to_json()["differences"]
    assert {call["to"] for call in one["calls"]} == {"float8_e4m3fnuz", "float8_e5m2fnuz"}
    assert (one["example"]["values"], one["example"]["a"], one["example"]["b"]) == (["inf"], "NaN", "240")


def test_two_folders(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name / "ops").mkdir(parents=True)
        (tmp_path / name / "profiles").mkdir()
        for file in ("dtypes", "common", "sources", "ops/relu", "ops/cast", "ops/cast_stochastic"):
            shutil.copy(ROOT / f"spec/{file}.yaml", tmp_path / name / f"{file}.yaml")
        versions = {"old": "2-3", "new": "3"}[name]
        (tmp_path / name / "profiles/chip.yaml").write_text(
            "format: 1\nprofile: chip\nextends: default\nversions: 1-4\n"
            f"ops: {{relu: {{rows: {{all.nan: {{versions: {versions}, then: max}}}}}}}}"
        )
    relu = tmp_path / "new/ops/relu.yaml"
    relu.write_text(
        "# A comment moves every line.\n"
        + relu.read_text().replace("{x: -inf, then: 0}", "{x: -inf, then: x}")
    )
    found = diff(tmp_path / "old", tmp_path / "new")
    told = {one.cells[0].rows[0].id: one.profiles for one in found.differences}
    assert told == {
        "all.neg_inf": ("default", "chip@1", "chip@2", "chip@3", "chip@4"),
        "all.nan": ("chip@2",),
    }
    assert not found.one_sided
    with pytest.raises(UsageError, match="two folders or two profiles"):
        diff(tmp_path / "old", "onnx")


@pytest.mark.slow
@pytest.mark.parametrize("pair", [("onnx", "torch"), ("default", "executorch")])
def test_every_printed_example_is_confirmed_by_the_evaluator(pair):
    """Read back from the JSON, as a user would hand it to `explain`."""
    spec = whole_spec()
    report = diff(*pair, ops="cast,relu,maximum,remainder,pow,clip,argmax,reduce_max").to_json()
    examples = [(one, one["example"]) for one in report["differences"] if one["kind"] != "unproven"]
    assert len(examples) > 3
    for one, example in examples:
        dtypes = [spec.dtype(name) for name in example["from"]]
        rules = [
            lower(Semantics(spec, side), one["op"], dtypes, spec.dtype(example["to"]), example["attrs"])
            for side in pair
        ]
        inputs = list(map(parse_value, example["inputs"], rules[0].element_dtypes(len(example["inputs"]))))
        a, b = (evaluate(rule, inputs).allowed for rule in rules)
        assert a != b
        if one["kind"] == "conflict":
            assert not any(
                own.first is not None and other.admits(own.first) for own, other in ((a, b), (b, a))
            )
        elif one["kind"] != "overlap":
            strict, loose = (a, b) if one["kind"] == "a_stricter" else (b, a)
            assert loose.open or loose.refusal if strict.first is None else loose.admits(strict.first)


def test_a_side_that_alone_mixes_dtypes_says_so():
    assert "only in onnx@28\n  pow: inputs of different dtypes\n" in str(
        diff("default", "onnx@28", ops="pow")
    )
