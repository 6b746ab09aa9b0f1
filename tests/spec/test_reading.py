"""Specs as people really save and type them, and specs that must be refused."""

import codecs
import json
import re

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from dtypespec import explain, validate
from dtypespec.spec.schema import validator
from support import ROOT, copy_spec, edit, run_cli, write

OP = """\
format: 1
op: gate
inputs: [x]
attributes:
  strong: {values: [false, true], default: true}
tables:
  all:
    dtypes: {x: [float32, float16]}
    rows:
      nan: {x: nan, then: nan, why: déjà vu}
      low: {x: -inf, strong: true, then: -inf}
      rest: {x: [finite, inf], then: 1000}
"""


@pytest.fixture
def spec(tmp_path):
    folder = copy_spec(tmp_path / "a folder", ["isnan"])
    write(folder / "ops/gate.yaml", OP)
    return folder


def behaviour(spec):
    found = (explain("gate", value, spec=spec) for value in ("nan", "-inf", "1"))
    return [(one.allowed.describe(), one.row.why) for one in found]


CLEAN = [("any NaN", "déjà vu"), ("-inf (0xff800000)", ""), ("1000 (0x447a0000)", "")]
SAVED = {
    "crlf": OP.replace("\n", "\r\n").encode(),
    "bom": codecs.BOM_UTF8 + OP.encode(),
    "utf-16": OP.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": codecs.BOM_UTF16_BE + OP.encode("utf-16-be"),
    "markers": f"%YAML 1.1\n---\n{OP}...\n".encode(),
    "no last newline": OP.rstrip().encode(),
    "anchors": OP.replace("x: nan, then: nan", "x: &n nan, then: *n").encode(),
    "merge key": OP.replace(
        "{x: -inf, strong: true,", "{<<: {x: -inf, strong: false}, strong: true,"
    ).encode(),
    "NaN": OP.replace("x: nan, then: nan", "x: NaN, then: .nan").encode(),
    "Inf": OP.replace("x: -inf", "x: -Inf").replace("then: -inf", "then: -.inf").encode(),
    "1e3": OP.replace("1000", "1e3").encode(),
    "hex float": OP.replace("1000", "0x1.F4p+9").encode(),
    "True": OP.replace("true", "True").replace("false", "FALSE").encode(),
    "quoted": OP.replace("1000", "'1000'").replace("format: 1", 'format: "1"').encode(),
    "aliases of dtypes": OP.replace("[float32, float16]", "[FLOAT, f16]").encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it(spec, form):
    (spec / "ops/gate.yaml").write_bytes(SAVED[form])
    assert validate(spec, ops="gate") == []
    assert behaviour(spec) == CLEAN


def test_the_short_suffix(spec):
    (spec / "ops/gate.yaml").rename(spec / "ops/gate.yml")
    (spec / "dtypes.yaml").rename(spec / "dtypes.yml")
    assert behaviour(spec) == CLEAN


def test_the_current_folder_is_an_overlay_with_either_suffix(tmp_path, monkeypatch):
    write(tmp_path / "dtypespec.yml", "format: 1\nextends: shipped\n")
    write(tmp_path / "ops/gate.yml", OP)
    monkeypatch.chdir(tmp_path)
    assert behaviour(None) == CLEAN


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}*a{n}]\n" for n in range(12))
STEP = "      s{}: {{op: isnan, inputs: [x]}}\n"
REFUSED = {
    "duplicate key": (OP + "      low: {then: 0}\n", 13, "duplicate key 'low'; it is also on line 11"),
    "tab": (OP.replace("      low", "\tlow"), 11, "tab"),
    "no-break space": (OP.replace("format: ", "format:\xa0"), 2, "line 1 has a no-break space"),
    "unknown key": (OP.replace("inputs", "about_: x\ninputs"), 3, "did you mean 'about'"),
    "unknown condition": (OP.replace("strong: true, then", "stong: true, then"), 11, "did you mean 'strong'"),
    "unknown dtype": (OP.replace("float16]", "float61]"), 8, "did you mean 'float"),
    "unknown source": (
        OP.replace("then: 1000", "then: 1000, source: onnx-cats"),
        12,
        "did you mean 'onnx-cast'",
    ),
    "literal not held": (OP.replace("1000", "100000"), 12, "cannot hold"),
    "empty": ("", 1, "empty"),
    "comments alone": ("# soon\n", 1, "empty"),
    "newer format": (OP.replace("format: 1", "format: 2"), 1, "upgrade"),
    "no format": (OP.replace("format: 1\n", ""), 1, "missing key 'format'"),
    "two documents": (OP + "---\nop: b\n", 13, "one YAML document"),
    "a list": ("- a\n", 1, "map"),
    "wrong file name": (OP.replace("op: gate", "op: gat"), 2, "file of that name"),
    "a path as a name": (OP.replace("  all:", "  ../all:"), 7, "is not a name"),
    "a keyword as a name": (OP.replace("[x]", "[lambda]"), 3, "reserved"),
    "too deep": ("a: " + "[" * 100 + "]" * 100, 1, "limit of 32 levels"),
    "too large": (OP + "#" * (1 << 20), 1, "limit of 1 MiB"),
    "alias expansion": (LAUGHS, 6, "limit of 100,000 nodes"),
    "expanded text": (f"a: &a {'x' * 500_000}\nb: [*a, *a, *a, *a]", 2, "limit of 2,000,000 characters"),
    "too many inputs": (OP.replace("[x]", "[x, a, b, c, d]"), 3, "over the limit of 4"),
    "a constant out of reach": (
        OP.replace("1000", "{nearest: sin(exp(1e6))}"),
        12,
        "cannot round `sin(exp(1e6))`",
    ),
    "too many settings": (
        OP.replace(
            "  strong:", "".join(f"  a{n}: {{values: [a, b], default: a}}\n" for n in range(8)) + "  strong:"
        ),
        4,
        "limit of 256 combinations",
    ),
    "too many steps": (
        OP.replace("    rows:", "    steps:\n" + "".join(map(STEP.format, range(65))) + "    rows:"),
        2,
        "limit of 64 steps",
    ),
    "alias cycle": ("a: &a [*a]\n", 1, "no finished anchor"),
    "step cycle": (
        OP.replace("    rows:", "    steps: {s: {op: gate, inputs: [x]}}\n    rows:"),
        9,
        "gate -> gate",
    ),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_file_gets_its_line_and_cause(spec, tmp_path, fault):
    text, line, cause = REFUSED[fault]
    (spec / "ops/gate.yaml").write_text(text, encoding="utf-8")
    result = run_cli("generate", "--spec", spec, "--out", tmp_path / "out")
    assert result.exit_code == 1
    assert re.search(rf"gate.yaml:{line}:\d+: error: .*{re.escape(cause)}", result.output), result.output
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("line", ["about: again\n", "key{}: new\n"])
def test_a_flood_of_faults_is_cut_short(spec, line):
    write(spec / "ops/gate.yaml", OP + "".join(map(line.format, range(300))))
    result = run_cli("validate", "--spec", spec, "--op", "gate")
    assert result.output.count(": error: ") == 50 and "100 errors" in result.output


def test_too_many_dtypes(spec):
    entries = "".join(f"  new{n}: {{kind: int, bits: 8}}\n" for n in range(256))
    edit(spec / "dtypes.yaml", "\ndtypes:\n", f"\ndtypes:\n{entries}")
    (problem,) = validate(spec)
    assert "over the limit of 256" in problem.message


def test_another_encoding_is_named(spec):
    (spec / "ops/gate.yaml").write_bytes(OP.encode("cp1252"))
    (problem,) = validate(spec, ops="gate")
    assert (problem.at.line, "not UTF-8" in problem.message) == (10, True)


@pytest.mark.parametrize(("levels", "errors"), [(32, []), (33, ["limit of 32 levels"])])
def test_includes_that_double_at_each_level(spec, levels, errors):
    lists = "".join(f"  list{n}: {{include: [list{n + 1}, list{n + 1}]}}\n" for n in range(1, levels))
    rest = "{x: [finite, inf], then: 1000}"
    edit(spec / "common.yaml", "\nrows:\n", f"\nrows:\n{lists}  list{levels}: {{rest: {rest}}}\n")
    edit(spec / "ops/gate.yaml", "rest: .*", "include: list1")
    assert [problem.message[-18:] for problem in validate(spec, ops="gate")] == errors


@pytest.mark.parametrize("asked", [[], ["p33"]])
def test_the_limit_on_ancestors_holds_in_any_order_of_loading(spec, asked):
    for n in range(1, 34):
        parent = f"p{n - 1:02}" if n > 1 else "default"
        write(spec / f"profiles/p{n:02}.yaml", f"format: 1\nprofile: p{n:02}\nextends: {parent}\n")
    (problem,) = validate(spec, ops="gate", profiles=asked)
    assert "at most 32 ancestors" in problem.message


def test_a_cycle_of_profiles(spec):
    for name, parent in ("ab", "ba"):
        write(spec / f"profiles/{name}.yaml", f"format: 1\nprofile: {name}\nextends: {parent}\n")
    assert [problem.message for problem in validate(spec)] == ["profiles extend each other: a -> b -> a"]


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ("bits: 999999999, exponent: 5, bias: 15, nan: ieee", "from 2 to 64 bits"),
        ("bits: 64, exponent: 40, bias: 15, nan: ieee", "from 1 to 11 bits"),
        ("bits: 8, exponent: 5, bias: 9999, nan: ieee", "within float64's range"),
        ("bits: 4, exponent: 5, bias: 1, nan: none", "leaves -2 bits"),
        ("bits: 8, exponent: 4, bias: 7, nan: none, inf: true", "needs a NaN"),
        ("bits: 8, exponent: 4, nan: none", "missing key 'bias'"),
    ],
)
def test_an_impossible_format(spec, parameters, cause):
    edit(spec / "dtypes.yaml", "\ndtypes:\n", f"\ndtypes:\n  odd: {{kind: float, {parameters}}}\n")
    (problem,) = validate(spec)
    assert cause in problem.message


PROFILE = """\
format: 1
profile: p
extends: default
versions: 1-3
flush_subnormals: [float32]
ops:
  gate:
    dtypes: [{x: float, versions: 2-}]
    attributes: {strong: [{out: float16, status: ignored, default: true}]}
    rows:
      all.rest: [{x: negative, then: {one_of: [0, {then: 1, sign: x}]}}]
      all.new: {before: rest, x: +zero, then: error}
"""
PIECES = [
    "",
    "x",
    "[]",
    "{}",
    "[x]",
    "{x: x}",
    "-",
    "not",
    "*a",
    "0",
    "out",
    "value",
    "any",
    "[[x]]",
    "'' ",
    "\n",
]


@pytest.fixture(scope="module")
def shared_spec(tmp_path_factory):
    return copy_spec(tmp_path_factory.mktemp("damaged"), ["isnan"])


@pytest.mark.slow
@settings(max_examples=40)
@given(st.data())
def test_a_damaged_spec_gives_a_located_error_or_none(shared_spec, data):
    texts = {"ops/gate.yaml": OP, "profiles/p.yaml": PROFILE}
    name = data.draw(st.sampled_from(sorted(texts)))
    spans = [
        match.span() for match in re.finditer(r"(?=(\{[^{}]*\}|\[[^][]*\]|[-+.\w]+))[^ ]\w*", texts[name])
    ]
    start, end = data.draw(st.sampled_from(spans))
    texts[name] = texts[name][:start] + data.draw(st.sampled_from(PIECES)) + texts[name][end:]
    for path, text in texts.items():
        write(shared_spec / path, text)
    for problem in validate(shared_spec, ops="gate"):
        assert problem.at.file.path.is_file() and str(problem.at.line) in str(problem)


@pytest.mark.parametrize("path", sorted((ROOT / "schema").glob("*.json")), ids=lambda path: path.name)
def test_each_schema_is_valid(path):
    jsonschema.Draft202012Validator.check_schema(json.loads(path.read_text()))


def test_an_editor_accepts_the_shipped_files():
    """An editor applies YAML's own typing, which the tool does not."""
    for path in (ROOT / "spec").rglob("*.yaml"):
        text = path.read_text(encoding="utf-8")
        hint = re.match(r"# yaml-language-server: \$schema=(\S+/([\w-]+)\.schema\.json)\n", text)
        assert hint and (path.parent / hint[1]).is_file(), path
        validator(hint[2]).validate(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
