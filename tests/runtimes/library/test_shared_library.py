"""Real C, compiled here, as a target."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import dtypespec
from dtypespec import Target, UsageError
from dtypespec.commands.check.report_text import finding_details
from dtypespec.spec.schema import validator
from dtypespec.testing import conformance
from support import require_program, run_cli, write

HERE = Path(__file__).parent
RELU = ("--op", "relu", "--from", "float32")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, flags = tmp_path_factory.mktemp("a library"), "-O1 -Wall -Wextra -Werror -ffp-contract=off"
    for name in ("right", "wrong", "loops"):
        command = [require_program("cc"), *flags.split(), "-shared", "-fPIC", "-pthread", HERE / f"{name}.c"]
        subprocess.run([*command, "-o", folder / f"lib{name}.so", "-lm"], check=True)
    return folder


def listed(built, name, **options):
    return Target.find(built / f"lib{name}.so", symbols=HERE / f"{name}.yaml", **options)


def test_one_symbol_by_a_bare_file_name(built, monkeypatch):
    monkeypatch.chdir(built)
    done = run_cli("check", "libwrong.so", *RELU, "--option", "symbol=drops_nan", "--json")
    report = json.loads(done.stdout)
    assert done.exit_code == 1 and [each["row"] for each in report["findings"]] == ["all.nan"]


@pytest.mark.slow
def test_right_kernels_pass_in_every_form(built):
    report = dtypespec.check(listed(built, "right"), depth="core")
    judged = {(x.op, x.dtypes[0].name) for (x, _), tally in report.rows.items() if tally.passed}
    symbols = yaml.safe_load((HERE / "right.yaml").read_text())["symbols"]
    entries = [one for each in symbols.values() for one in (each if isinstance(each, list) else [each])]
    assert report.findings == [] and report.tally.unjudged == 0
    entries = [x | {"op": x["op"].replace("torch.isposinf", "isinf")} for x in entries]
    assert judged == {(x["op"], x["from"][0] if isinstance(x["from"], list) else x["from"]) for x in entries}
    assert {"lengths", "long", "empty", "offset", "scalar", "in_place", "tiles"} <= set(report.forms)
    # An empty list is not given to a function that excludes it, nor to one that cannot report the error.
    left_out = {(x.op, row) for (x, row), tally in report.rows.items() if tally.unsupported}
    assert {op for op, _ in left_out} == {"reduce_min", "argmax"}
    assert all(row.endswith(".empty") for _, row in left_out)


@pytest.mark.slow
def test_each_value_of_an_attribute_is_tried_only_if_it_is_a_parameter(built):
    report = dtypespec.check(listed(built, "right"), ops="leaky_relu,thresholded_relu,cast", forms="tail")
    tried = {(x.op, dict(x.attrs).get("alpha")) for (x, _), tally in report.rows.items() if tally.passed}
    assert report.ok and report.tally.unsupported  # the other roundings of the casts
    assert {alpha for op, alpha in tried if op == "leaky_relu"} == {0.01, 0.25, 3, -0.5, 0}
    assert {alpha for op, alpha in tried if op == "thresholded_relu"} == {7}


@pytest.fixture(scope="module")
def found(built):
    """The findings of each wrong kernel."""
    report = dtypespec.check(listed(built, "wrong"), forms="alone,in_place", scripts=True)
    symbols = yaml.safe_load((HERE / "wrong.yaml").read_text())["symbols"]
    return {
        symbol: [
            x for x in report.findings if (x.signature.op, x.signature.inputs) == (own["op"], own["from"])
        ]
        for symbol, own in symbols.items()
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("symbol", "words"),
    [
        ("reads_after_x", "read past the end of the input x"),
        ("reads_after_y", "read past the end of the input y"),
        ("reads_after_out", "read past the end of the output"),
        ("reads_before_x", "read before the start of the input x"),
        ("reads_before_y", "read before the start of the input y"),
        ("reads_before_out", "read before the start of the output"),
        ("writes_after_out", "wrote past the end of the output"),
        ("writes_before_out", "wrote before the start of the output"),
        ("writes_after_y", "wrote past the end of the input y"),
        ("writes_before_x", "wrote before the start of the input x"),
        ("changes_y", "changed the input y"),
        ("reads_17_bytes_on", "read more than the allowed 16 bytes past the end of the input x"),
        ("writes_where_it_may_read", "wrote past the end of the input x"),
        ("reads_back_though_it_may_read_on", "read before the start of the input x"),
        ("writes_in_its_alignment", "wrote past the end of the output"),
        ("reads_on_in_a_thread", "read past the end of the input x"),
        ("reads_on_in_a_list", "read past the end of the input x"),
        ("skips_the_last", "left an element of the output unwritten"),
        ("skips_zeros", "left an element of the output unwritten"),
    ],
)
def test_a_finding_names_the_buffer_and_the_end(found, symbol, words):
    said = {(x.kind, x.example.show_result(x.position).partition(" (")[0]) for x in found[symbol]}
    assert said == {("malformed", f"{symbol} {words}")}


@pytest.mark.slow
def test_wrong_values_and_crashes(found):
    assert all(found.values())
    assert "far past the end of the output" in found["runs_away"][0].example.show_results()
    assert found["follows_null"][0].example.show_results() == "a crash: killed by SIGSEGV"
    assert {x.forms for x in found["reads_its_input_again"]} == {("in_place",)}
    assert {x.kind for x in found["uses_what_it_over_reads"]} == {"mismatch"}
    assert "invalid bits (0xff)" in found["gives_a_mask"][0].example.show_results()
    assert {dict(x.signature.attrs)["alpha"] for x in found["ignores_alpha"]} == {0.25, 3, -0.5, 0}


def run_script(finding):
    program = "import sys; sys.modules['dtypespec'] = None\n" + finding.script
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_scripts_need_no_dtypespec(found):
    assert run_script(found["drops_nan"][0]).stdout.splitlines()[-1] == "0x0"
    words = "reads_before_y read before the start of the input y"
    assert words in run_script(found["reads_before_y"][0]).stderr


def in_loops(built, symbol):
    return Target.find(built / "libloops.so", symbols=HERE / "loops.yaml", symbol=symbol)


@pytest.mark.slow
def test_every_case_sits_in_a_head(built):
    ops = "negative,abs,copysign,reduce_sum"
    report = dtypespec.check(listed(built, "loops"), ops=ops, forms="offset")
    assert {x.signature.op for x in report.findings} == set(ops.split(","))
    assert {x.kind for x in report.findings} == {"mismatch"}
    # These three are wrong for whatever is in the head.
    assert [tally.passed for op, tally in report.by_op().items() if op != "reduce_sum"] == [0, 0, 0]
    assert any("offset" in x.forms for x in report.findings if x.signature.op == "reduce_sum")


@pytest.mark.slow
def test_the_result_of_the_second_call_is_judged_and_its_script_shows_it(built):
    (finding,) = dtypespec.check(in_loops(built, "relu_head"), forms="alone", scripts=True).findings
    details = dict(finding_details(finding))
    assert details["got"] == "0 (0x00000000) alone; nan (0x7fc00000) in a vector's body"
    assert "end of a page" in details["address"]
    assert run_script(finding).stdout.splitlines()[-1] == "0x0"


@pytest.mark.slow
def test_a_list_of_one_element_fails_alike_in_each_form(built):
    report = dtypespec.check(in_loops(built, "largest_after_head"), forms="alone")
    singles = [x for x in report.findings if x.length == 1]
    assert singles and all(x.example.failing == {"body", "alone"} for x in singles)


@pytest.mark.slow
def test_a_head_may_give_another_allowed_result(built):
    target = in_loops(built, "sqrt_other_nan_in_head")
    report = dtypespec.sweep(target, ranges="-1.00001:-1", forms="alone,offset", workers=1)
    assert report.ok and report.counts["passed"] == 85 and report.forms == ["body", "alone", "offset"]


@pytest.mark.slow
def test_a_sweep_judges_the_second_call(built):
    # 85 floats that end at a page start 4 bytes before a multiple of 16.
    report = dtypespec.sweep(in_loops(built, "negate_head"), ranges="1:1.00001", forms="body", workers=1)
    assert (report.counts["passed"], report.counts["failed"]) == (84, 1)


@pytest.mark.slow
def test_a_last_tile_that_is_full(built):
    report = dtypespec.check(listed(built, "loops"), ops="bitwise_invert,reduce_min", forms="long")
    lengths = {(x.signature.op, x.length) for x in report.findings}
    assert lengths == {("bitwise_invert", 1024), ("reduce_min", 4096)}


@pytest.mark.slow
def test_a_sweep_names_the_length_that_fails(built):
    report = dtypespec.sweep(in_loops(built, "invert_by_tiles"), forms="body", workers=1)
    assert "FAIL a call of 1,024 elements failed, but its parts did not\n" in str(report)
    assert "got      malformed: invert_by_tiles left an element of the output unwritten" in str(report)
    validator("sweep-report").validate(report.to_json())


@pytest.mark.slow
def test_an_empty_array_is_shown_as_one(built):
    (finding,) = dtypespec.check(in_loops(built, "square_at_least_once"), forms="empty").findings
    details = dict(finding_details(finding))
    assert details["input"].startswith("an empty array ") and details["expected"] == "an empty result"
    assert "wrote past the end of the output" in details["got"] and "body" not in details["got"]


@pytest.mark.slow
def test_a_wide_label_keeps_the_histogram_aligned(built):
    report = dtypespec.sweep(
        in_loops(built, "floor_of_odd_bits"), ranges="1:1.00001", forms="body", workers=1
    )
    bars = [line for line in str(report).splitlines() if line.endswith("#")]
    assert max(len(line.split()[0]) for line in bars) > 12 and len(bars) > 1
    assert len({line.index("#") for line in bars}) == 1


@pytest.mark.slow
def test_sweep(built):
    report = dtypespec.sweep(listed(built, "wrong", symbol="flushes_half"), forms="body", workers=1)
    # float16 has 1,023 subnormals of each sign, and -0 becomes +0 as it should.
    assert (report.counts["passed"], report.counts["failed"]) == (2**16 - 2046, 2046)


@pytest.mark.slow
def test_probe_learns_a_row_and_reports_a_stray_write(built):
    found = dtypespec.probe(listed(built, "wrong"), ops="relu,bitwise_or", forms="alone")
    assert yaml.safe_load(found.text)["ops"]["relu"]["rows"] == {"all.nan": {"then": 0}}
    assert any("writes_after_y wrote past the end of the input y" in line for line in found.bugs)


@pytest.mark.slow
def test_conformance(built):
    target = Target.find(built / "libwrong.so", symbol="drops_nan", in_place=True)
    test = conformance(target, ops="relu", from_="float32", forms="in_place")
    test("relu", "all.negative", "float32", "float32")
    with pytest.raises(pytest.fail.Exception, match="any NaN"):
        test("relu", "all.nan", "float32", "float32")


@pytest.mark.slow
def test_data_and_the_functions_of_other_libraries_are_missing_too(built, tmp_path):
    symbols = {"relu": "float32", "my_relu": "float16", "a_table": "float64", "frexpf": "int8"}
    entries = {symbol: {"op": "relu", "from": dtype} for symbol, dtype in symbols.items()}
    file = write(tmp_path / "symbols.yaml", yaml.dump({"format": 1, "symbols": entries}))
    done = run_cli("check", built / "libright.so", "--option", f"symbols={file}")
    assert done.exit_code == 2 and "exports no function a_table, frexpf, my_relu." in done.output


@pytest.mark.slow
def test_a_file_that_is_no_library(tmp_path):
    done = run_cli("check", write(tmp_path / "lib.so", "text " * 99), *RELU, "--option", "symbol=f")
    assert done.exit_code == 2 and "lib.so as a shared library" in done.output


@pytest.mark.parametrize(
    ("request_", "options", "words"),
    [
        ({}, {"symbol": ""}, "--option symbol=NAME"),
        ({"ops": None}, {}, "name its one op and its dtypes"),
        ({"from_": None}, {}, "name its one op and its dtypes"),
        ({"ops": "cast"}, {}, "name it with --to"),
        ({"ops": "ldexp"}, {}, "--from float32,int32"),
        ({"ops": "sqrt", "from_": "int8"}, {}, "default has no sqrt from int8"),
        ({"ops": "sum"}, {}, "no form as a C function"),
        ({}, {"overread": "16"}, "did you mean 'over_read'"),
        ({}, {"over_read": "-1"}, "a number of bytes"),
        ({}, {"align": 24}, "a power of two"),
        ({}, {"in_place": "maybe"}, "true or false"),
        ({}, {"args": "x,y,n"}, "relu has only x, out, n"),
        ({"ops": "clip"}, {"args": "?"}, "clip has only x, min, max, out, n, bytes, null"),
        ({}, {"args": "x,out"}, "args must name n"),
        ({}, {"args": "out,n"}, "the input x once"),
        ({}, {"args": "double x"}, "by value as float"),
        ({}, {"args": "x,out,short n"}, "unknown C type 'short'"),
        ({"ops": "isnan"}, {"args": "x,n"}, "args must name out"),
        ({"ops": "gelu"}, {"args": "x,out,n,approximate"}, "no number or flag"),
        ({"ops": "reduce_max"}, {"args": "x,n", "status": True}, "both a status and its result"),
    ],
)
def test_a_call_that_is_not_fully_described_is_refused(request_, options, words):
    target = Target.find(HERE / "right.c", **{"symbol": "f", **options})
    with pytest.raises(UsageError, match=words):
        dtypespec.check(target, **{"ops": "relu", "from_": "float32", **request_})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format: 2\nsymbols: {}", "upgrade dtypespec"),
        ("format: 1\nsymbols:\n  f: {op: rellu, from: float32}", ":3:11: error: unknown op 'rellu'"),
        ("format: 1\nsymbols:\n  f: {op: relu, from: float32, inplace: true}", "did you mean 'in_place'"),
        ("format: 1\nsymbols:\n  f: {op: relu, from: flaot32}", ":3:23: error: unknown dtype"),
        ("format: 1\nsymbols:\n  f: {op: Neg, from: flaot32}", ":3:22: error: unknown dtype"),
        ("format: 1\nsymbols:\n  f: {op: Add, from: [int8, itn8]}", ":3:29: error: unknown dtype"),
        ("format: 1\nsymbols:\n  f: {op: Cast, from: int8, to: itn8}", ":3:33: error: unknown dtype"),
        ("format: 1\nsymbols:\n  f: {op: relu, from: ''}", ":3:6: error: "),
        ("format: 1\nsymbols:\n  f: &a {op: relu, from: float32}\n  g: *a", "f and g serve the same call"),
    ],
)
def test_a_fault_in_a_file_of_symbols_has_its_place(tmp_path, text, words):
    with pytest.raises(UsageError, match=words):
        dtypespec.check(Target.find(HERE / "right.c", symbols=write(tmp_path / "symbols.yaml", text)))


def test_an_editor_accepts_a_file_of_symbols():
    validator("symbols").validate(yaml.safe_load((HERE / "right.yaml").read_text()))
