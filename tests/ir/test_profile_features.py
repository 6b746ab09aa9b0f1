"""What a profile can say, each with values worked out by hand from IEEE 754."""

import json

import pytest

from dtypespec import UsageError, explain, validate
from support import run_cli, write


@pytest.fixture
def profile(tmp_path):
    def make(ops, head="", extends="default"):
        path = write(tmp_path / "p.yaml", f"format: 1\nprofile: p\nextends: {extends}\n{head}\nops: {ops}\n")
        return str(path)

    return make


def test_through_rounds_twice(profile):
    chip = profile("{cast: {through: {dtypes: {x: float64}, out: float16, dtype: float32}}}")
    call = {"from_": "float64", "to": "float16"}
    assert validate(ops="cast", profiles=[chip]) == []
    assert explain("cast", "65519.99999999999", **call).result == 0x7BFF
    assert explain("cast", "65519.99999999999", **call, profile=chip).result == 0x7C00


def test_through_converts_back(profile):
    chip = profile("{fma: {through: {out: bfloat16, dtype: float32}}}")
    # 17/16 squared is a tie in bfloat16, and float32 cannot see the addend that breaks it.
    inputs = (1.0625, 1.0625, 2.0**-40)
    assert explain("fma", *inputs, from_="bfloat16").result == 0x3F91
    assert explain("fma", *inputs, from_="bfloat16", profile=chip).result == 0x3F90


def test_flushing(profile):
    chip = profile("{abs: {flush_subnormals: []}}", "flush_subnormals: [float32]")
    assert explain("cast", "smallest", to="bool", profile=chip).result == 0
    assert explain("multiply", -(2.0**-126), 0.5, profile=chip).result == 0x80000000
    assert explain("multiply", 2.0**-14, 0.5, from_="float16", profile=chip).result == 0x0200
    assert explain("abs", "0x80000001", profile=chip).result == 1


def test_a_clause_replaces_only_its_part(profile):
    chip = profile(
        "{cast: {rows: {float_to_int.nan: {x: -nan, out: int32, versions: 2-, then: min}}}}", "versions: 1-3"
    )
    calls = [("-nan", "int32", ""), ("-nan", "int32", "@1"), ("nan", "int32", ""), ("-nan", "int8", "")]
    assert [explain("cast", x, to=to, profile=chip + at).result for x, to, at in calls] == [1 << 31, 0, 0, 0]


def test_a_new_row_goes_ahead_of_the_one_it_names(profile):
    chip = profile("{relu: {rows: {all.tiny: {before: other, x: subnormal, then: 1}}}}")
    assert [explain("relu", x, profile=chip).result for x in ("0x00000001", "0x80000001")] == [0x3F800000, 0]


@pytest.mark.parametrize(
    ("then", "result"), [("{one_of: [min, max]}", 0x7F), ("{one_of: [1, 2]}", 1), ("undefined", 0x7F)]
)
def test_the_kernel_prefers_the_ancestors_result(profile, then, result):
    chip = profile(f"{{cast: {{rows: {{float_to_int.too_high: {{then: {then}}}}}}}}}")
    assert explain("cast", 300, to="int8", profile=chip).result == result


def test_attributes_may_be_ignored_absent_or_default_otherwise(profile):
    chip = profile(
        "{cast: {attributes: {rounding: absent, saturate: [{out: float8, default: true}, ignored]}}}"
    )
    assert explain("cast", 1e6, to="float8_e4m3fn", profile=chip).result == 0x7E
    assert explain("cast", 1e6, to="float16", attrs={"saturate": True}, profile=chip).result == 0x7C00
    with pytest.raises(UsageError, match="does not take rounding"):
        explain("cast", 1, to="int8", attrs={"rounding": "up"}, profile=chip)


def test_dtypes_left_out_or_rejected(profile):
    chip = profile("{relu: {dtypes: {x: float}, rejects: {x: bool}}}")
    assert explain("relu", "true", from_="bool", profile=chip).allowed.refusal
    with pytest.raises(UsageError, match="does not take int8"):
        explain("relu", 1, from_="int8", profile=chip)


def test_a_reduction_allows_every_order_of_folding(profile):
    second_wins = profile("{maximum: {rows: {all.nan: {then: y}}}}")
    allowed = explain("reduce_max", 1, "nan", 3, profile=second_wins).allowed
    assert set(allowed.values) == {0x3F800000, 0x7FC00000, 0x40400000}
    assert set(explain("argmax", 1, "nan", 3, profile=second_wins).allowed.values) == {0, 1, 2}
    assert explain("argmax", "-0", 0, 0).allowed.values == (0,)
    assert explain("reduce_max").allowed.values == (0xFF800000,)


def test_steps_round_on_the_way():
    assert explain("quantize", 0.35, 0.1, 0, from_="float32,float32,int8").result == 4
    assert explain("quantize", 0.35, 0.1, 0, from_="float32,float64,int8").result == 3


@pytest.mark.parametrize(
    ("value", "bits"), [("-inf", "0xfc00"), ("-1e5", "0xfc00"), ("-0", "0x8000"), ("0xbf800000", "0xbc00")]
)
def test_explain_takes_values_as_they_are_typed(value, bits):
    assert (
        json.loads(run_cli("explain", "cast", value, "--from", "f32", "--to", "float16", "--json").output)[
            "bits"
        ]
        == bits
    )


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (["add", "smallest", 1], ["the input"]),
        (["reduce_max", "smallest", -1, "smallest"], ["the input"]),
        (["multiply", "0x1p-100", "0x1p-30"], ["the value"]),
        (["multiply", "0x1p-100", "0x1p-26"], []),
        (["add", 0, 0], []),
    ],
)
def test_explain_says_what_was_flushed(profile, call, said):
    lines = str(explain(*call, profile=profile("{}", "flush_subnormals: float32"))).splitlines()
    assert [" ".join(words[1:3]) for words in map(str.split, lines) if words[0] == "flushed"] == said
    assert "flushed" not in str(explain(*call))


def test_explain_prints_the_row_and_its_reason():
    output = run_cli("explain", "cast", "nan", "--from", "float32", "--to", "bool").output
    for part in ("true (0x01)", "to_bool.nan", "cast.yaml:", "Only zeros are false.", "ONNX"):
        assert part in output


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("cats 1", "did you mean 'cast'"),
        ("cast 1", "give --to"),
        ("add 1", "takes 2 value"),
        ("relu 300 --from int8", "int8 cannot hold 300"),
        ("relu 1 --from flaot32", "did you mean 'float32'"),
        ("relu 1 --form int8", "--from"),
        ("isinf 1 --attr detect_negative=maybe", "choose from false, true"),
        ("relu 1 --profile default@3", "has no versions"),
        ("relu 1 --profile missing.yaml", "no file missing.yaml"),
    ],
)
def test_explain_says_what_is_wrong(args, message):
    result = run_cli("explain", *args.split())
    assert (result.exit_code, message in result.output) == (2, True), result.output


def by_way_of(dtype, takes):
    steps = f"wide: {{op: cast, inputs: [x], dtype: {dtype}}}, root: {{op: sqrt, inputs: [wide]}}"
    steps += ", back: {op: cast, inputs: [root], dtype: x}"
    return f"in_{dtype}: {{dtypes: {{x: {takes}}}, steps: {{{steps}}}}}"


def test_a_step_may_run_its_own_op_in_another_dtype(profile):
    chip = profile(f"{{sqrt: {{tables: {{{by_way_of('float16', 'float32')}}}}}}}")
    assert validate(ops="sqrt", profiles=[chip]) == []
    assert explain("sqrt", 2, profile=chip).result == 0x3FB50000  # 1.4140625


@pytest.mark.parametrize(
    "tables",
    [
        by_way_of("float32", "float32"),
        f"{by_way_of('float16', 'float32')}, {by_way_of('float32', 'float16')}",
    ],
)
def test_steps_that_lead_back_to_their_call_are_refused(profile, tables):
    problems = validate(ops="sqrt", profiles=[profile(f"{{sqrt: {{tables: {{{tables}}}}}}}")])
    assert "leads back to sqrt in" in str(problems[0])
