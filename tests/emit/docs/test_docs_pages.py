import difflib
import json
import re
import xml.etree.ElementTree as ET

import ml_dtypes
import numpy as np
import pytest

from emit.docs.docs_support import commonmark, heat_map_cells, pages_of, small_spec, tables_under, tree, words
from support import require_module

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = [
    "a | b `c` ``d {e} {{ f }} {% g %} <b>h</b> <script>i</script> &amp; --> ]]> \\| \\",
    "# one\n\n- two\n    three\r\n===\n```",
    "1. *a* **b** _c_ __d__ ~~e~~ [f](g) ![h](i) [^j] $k$ x * y",
    "* a",
    "- a",
    "---",
    "> a",
    "+ é ∞",
]


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    return small_spec(tmp_path_factory.mktemp("spec"))


@pytest.fixture(scope="module")
def pages(spec):
    return pages_of(spec)


def column(table, name):
    return [line[name] for line in table]


def test_an_included_row_is_printed_only_where_an_input_reaches_it(pages):
    (halve,) = tables_under(pages["ops/halve.md"], "Table floats")
    (convert,) = tables_under(pages["ops/convert.md"], "Table to_float")
    assert column(halve, "Row") == ["nan", "inf", "vanishes", "fits"]
    assert column(convert, "Row") == ["nan", "inf", "too_large", "vanishes", "fits"]


def test_examples_are_worked_out(pages):
    (examples,) = tables_under(pages["ops/halve.md"], "Worked examples")
    # 0.25 is a tie between 0 and 0.5 in float4, and goes to the even one.
    assert [(line["Result"], line["Bits"], line["Row"]) for line in examples] == [
        ("1.5", "0x3fc00000", "floats.fits"),
        ("0", "0x00", "floats.fits"),
    ]


def test_special_values_mark_conflicts_and_overlaps(pages):
    (table,) = tables_under(pages["ops/halve.md"], "On float32")
    shown = {line["Profiles"]: [line[name] for name in ("nan", "inf", "-inf", "2.5")] for line in table}
    assert shown == {
        "default": ["NaN", "inf", "-inf", "1.25"],
        "chip, board": ["0\xa0◆", "inf", "unspecified\xa0†", "1.25"],
    }
    (table,) = tables_under(pages["ops/convert.md"], "On float32 to itself")
    assert {line["Profiles"]: line["smallest"] for line in table} == {
        "default, chip": "smallest",
        "board": "0\xa0◆",
    }


def test_an_op_page_opens_with_the_results_in_each_usual_dtype(pages):
    headings = [words(each) for each in tree(pages["ops/halve.md"]) if each.tag in ("h2", "h3")]
    assert headings[:3] == ["What each system gives", "On float32", "On float8_e5m2"]
    (table,) = tables_under(pages["ops/halve.md"], "On float8_e5m2")
    # The largest float8_e5m2 is 57344.
    assert [(line["Profiles"], line["nan"], line["max"]) for line in table] == [
        ("default", "NaN", "28672"),
        ("chip, board", "0\xa0◆", "28672"),
    ]


def test_a_narrow_dtype_keeps_the_column_of_a_signalling_nan(tmp_path):
    rows = "{loud: {x: snan, then: 1}, rest: {x: any, then: x}}"
    op = f"op: same\ninputs: [x]\ntables: {{all: {{dtypes: {{x: float}}, rows: {rows}}}}}"
    edit = ("ops:\n  halve:", "ops:\n  same: {through: float32}\n  halve:")
    page = pages_of(small_spec(tmp_path, [edit], {"ops/same.yaml": op}), ["same"])["ops/same.md"]
    (table,) = (each for each in tables_under(page, "On float8_e5m2") if "snan" in each[0])
    assert column(table, "snan") == ["1", "NaN\xa0◆"]


def test_dtypes_share_a_table_only_where_no_profile_tells_them_apart(tmp_path):
    rows = "{nan: {x: nan, then: nan}, rest: {x: any, then: x}}"
    op = f"op: same\ninputs: [x]\ntables: {{all: {{dtypes: {{x: float}}, rows: {rows}}}}}"
    bindings = "system: torch\nops: {same: {call: torch.clone}}"
    half = "  float16: {kind: float, bits: 16, exponent: 5, bias: 15, nan: ieee}\n  bool:"
    edits = [
        ("  bool:", half),
        ("ops:\n  halve:", "ops:\n  same: {dtypes: {x: [float32, float16]}}\n  halve:"),
    ]
    extra = {"ops/same.yaml": op, "bindings/torch.yaml": bindings}
    page = pages_of(small_spec(tmp_path, edits, extra), ["same"])["ops/same.md"]
    # The board flushes float32 alone, and only the default profile has float8.
    assert re.findall("### On (.*)", page) == ["`float32`", "`float16`", "`float8_e5m2`"]
    assert "In torch it is `torch.clone`, `aten.clone`." in page
    edits = [*edits[:1], ("flush_subnormals: [float32]", "ops: {same: {dtypes: {x: float32}}}")]
    page = pages_of(small_spec(tmp_path, edits, extra), ["same"])["ops/same.md"]
    assert re.findall("### On (.*)", page) == ["`float32`, `float16`, `float8_e5m2`"]
    assert "No `float16` or `float8_e5m2` in board." in page


def test_a_profile_page_holds_only_its_own_changes(pages):
    (overrides,) = tables_under(pages["profiles/chip.md"], "halve")
    assert [[line[key] for key in ("Row", "Where", "Result", "In place of")] for line in overrides] == [
        ["floats.nan", "whole row", "0", "NaN"],
        ["floats.inf", "x is -inf", "unspecified", "x"],
    ]
    board = words(tree(pages["profiles/board.md"]))
    assert "chip, version 2" in board
    assert "Flushes subnormal inputs and results of float32" in board
    assert "floats.nan" not in board


def test_a_dtype_page_says_who_takes_it_and_in_which_versions(pages):
    (users,) = tables_under(pages["dtypes/float8_e5m2.md"], "Ops that take it")
    assert {line["Profile"]: line["Ops"] for line in users} == {
        "default": "convert, halve",
        "chip": "convert" + "In version 2 and later: halve",
        "board": "convert, halve",
    }


@pytest.mark.parametrize("name", ["float8_e5m2", "float4_e2m1fn"])
def test_codes_and_limits_agree_with_ml_dtypes(pages, name):
    dtype, page = getattr(ml_dtypes, name), pages[f"dtypes/{name}.md"]
    info = ml_dtypes.finfo(dtype)
    (codes,) = tables_under(page, "All codes")
    printed = [float(cell.replace("snan", "nan")) for line in codes for cell in list(line.values())[1:]]
    read_back = np.array(printed).astype(dtype).astype(float)
    np.testing.assert_array_equal(read_back, np.arange(1 << info.bits, dtype="u1").view(dtype).astype(float))
    (limits,) = tables_under(page, "Limits")
    expected = [info.max, info.min, info.smallest_normal, info.smallest_subnormal]
    assert list(map(float, column(limits, "Value"))) == list(map(float, expected))


def test_special_codes_of_float32(pages):
    (codes,) = tables_under(pages["dtypes/float32.md"], "Special codes")
    found = {line["Value"]: line["Bits"] for line in codes}
    assert found["-inf"] == "0xff800000"
    assert found["signalling NaN"] == "0x7f800001 to 0x7fbfffff"
    assert found["quiet NaN, sign bit set"] == "0xffc00000 to 0xffffffff"


def test_a_number_line_has_a_tick_at_each_value(pages):
    axis = ET.fromstring(pages["pictures/dtypes/float4_e2m1fn.svg"]).find(f"{SVG}g")
    tall, short = ([int(x) for x in re.findall(r"M(\d+) 0v-", path.get("d"))] for path in axis[1:3])

    def values(columns):
        return [round((x - tall[0]) / (tall[-1] - tall[0]) * 12 - 6, 1) for x in columns]

    assert values(tall) == [-6, -4, -3, -2, -1.5, -1, 0, 1, 1.5, 2, 3, 4, 6]
    assert values(short) == [-0.5, 0.5]


def test_a_heat_map_spells_out_each_conversion_and_marks_changes(pages):
    default, chip = (heat_map_cells(pages[f"pictures/profiles/{name}.svg"]) for name in ("default", "chip"))
    expected = {
        ("int8", "float32"): "=",
        ("int8", "float8_e5m2"): "R",
        ("float32", "float8_e5m2"): "∞",
        ("int8", "float4_e2m1fn"): "S",
        ("uint8", "int8"): "W",
    }
    assert {pair: default[pair] for pair in expected} == expected
    assert ("int8", "bool") not in default
    assert {pair: glyph for pair, glyph in chip.items() if glyph != default[pair]} == {
        ("uint8", "int8"): "S*",
        ("float32", "int8"): "O*",  # max for the lowest value too
        ("float8_e5m2", "int8"): "O*",
    }


def test_a_new_outcome_changes_only_the_lines_that_show_it(pages, tmp_path):
    edits = [("inf: {x: inf, then: x}", "inf: {x: inf, then: max}"), ("op: halve", "\n\n# moved\nop: halve")]
    edited = pages_of(small_spec(tmp_path, edits))
    assert edited.keys() == pages.keys()
    changed = {
        path: [
            line[2:] for line in difflib.ndiff(pages[path].split("\n"), text.split("\n")) if line[0] == "+"
        ]
        for path, text in edited.items()
        if text != pages[path]
    }
    override = "| `floats.inf` | `x` is `-inf` | *unspecified* | largest finite value |  |"
    default, others, _, _, row, repeated = changed.pop("ops/halve.md")  # in two dtypes
    assert row == "| `inf` | `inf` |  | largest finite value |"
    assert "| NaN | max | max |" in default
    assert "| max | *unspecified*\xa0† |" in others
    assert repeated == override
    assert changed == {"profiles/chip.md": [override]}


def test_a_new_dtype_and_op_carry_through(tmp_path):
    dtype = "  tiny: {kind: float, bits: 5, exponent: 2, bias: 1, nan: none}\n  bool:"
    op = "op: same\ninputs: [x]\ntables: {all: {dtypes: {x: any}, rows: {all: {x: any, then: x}}}}"
    pages = pages_of(small_spec(tmp_path, [("  bool:", dtype)], {"ops/same.yaml": op}))
    assert "(dtypes/tiny.md)" in pages["index.md"] and "(ops/same.md)" in pages["index.md"]
    assert tables_under(pages["dtypes/tiny.md"], "Ops that take it")[0][0]["Ops"] == "convert, halve, same"
    assert heat_map_cells(pages["pictures/profiles/default.svg"])["float4_e2m1fn", "tiny"] == "="
    assert "pictures/dtypes/tiny.svg" in pages and "ops/same.md" in pages


def test_only_the_chosen_profiles_appear(tmp_path):
    pages = pages_of(small_spec(tmp_path, extra={"dtypespec.yaml": "generate: {profiles: [chip]}"}))
    assert "profiles/chip.md" in pages
    assert not any("board" in path or "board" in text for path, text in pages.items())


def test_a_run_for_one_op_gives_the_same_bytes_for_all_that_it_can_affect(spec, pages):
    some = pages_of(spec, ["halve"])
    assert some.items() <= pages.items()
    assert {path for path in pages.keys() - some.keys() if not path.endswith(".svg")} == {"ops/convert.md"}


def test_promotion_is_printed_where_a_profile_has_its_own(pages):
    integers, floats, numbers = tables_under(pages["profiles/chip.md"], "Type promotion")
    assert [list(line.values()) for line in integers] == [
        ["int8", "int8", "error"],
        ["uint8", "error", "uint8"],
    ]
    assert {line["With"]: line["float32"] for line in floats} == dict.fromkeys(
        ["int8", "uint8", "float32"], "float32"
    )
    assert "No other dtype mixes with bool, float8_e5m2 or float4_e2m1fn" in words(
        tree(pages["profiles/chip.md"])
    )
    assert ["An array of int8 or uint8", "error", "the array's", "float32"] in [
        list(n.values()) for n in numbers
    ]
    assert "Type promotion" not in pages["profiles/board.md"]


def python_markdown(text):
    require_module("markdown")
    import markdown

    return markdown.markdown(text, extensions=["tables", "fenced_code", "attr_list"], output_format="xhtml")


@pytest.mark.parametrize("convert", [commonmark, pytest.param(python_markdown, marks=pytest.mark.slow)])
@pytest.mark.parametrize("prose", AWKWARD)
def test_prose_stays_text(pages, tmp_path, prose, convert):
    awkward = pages_of(small_spec(tmp_path, [("PROSE", json.dumps(prose))]))
    for path in (path for path, text in pages.items() if "PROSE" in text):
        plain, found = tree(pages[path], convert), tree(awkward[path], convert)
        assert [(e.tag, e.attrib) for e in found.iter()] == [(e.tag, e.attrib) for e in plain.iter()]
        assert words(found) == words(plain).replace("PROSE", " ".join(prose.split()))
        assert "{{" not in awkward[path] and "{%" not in awkward[path]


def test_an_address_stays_one_link(pages):
    links = {link.get("href") for link in tree(pages["ops/halve.md"]).iter("a") if words(link) == "PROSE"}
    assert links == {"https://example.org/a_%28b%29%7Cc%60d"}
