"""C++ kernels are compiled against the headers, run and judged."""

from pathlib import Path

import pytest

from dtypespec.cases import Selection, batches
from dtypespec.emit.cpp import vector_files
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from emit.cpp.cpp_support import build, run, write

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    spec = load_spec(ops=["argmax", "cast", "maximum", "relu"], profiles=[])
    semantics, float32 = Semantics(spec), (spec.dtype("float32"),)
    cases = {op: batches(semantics, op, "full", Selection(float32)) for op in ("argmax", "maximum", "relu")}
    cases["cast"] = batches(semantics, "cast", "full", Selection(float32, spec.dtype("bool")))
    folder = write(tmp_path_factory.mktemp("cpp"), vector_files(semantics, cases))
    printed = run(build(folder, Path(__file__).with_name("kernels.cpp")))
    return dict(part.split(" ", 1) for part in printed.split("== ")[1:])


@pytest.mark.parametrize(
    "kernel",
    ["right_cast", "right_argmax", "right_batch", "right_divide", "right_buffers", "right_attribute"],
)
def test_a_right_kernel_passes(verdicts, kernel):
    assert verdicts[kernel].startswith("ok\n"), verdicts[kernel]


def test_a_cast_that_gives_false_for_nan_is_caught(verdicts):
    assert verdicts["nan_is_false"].splitlines()[:3] == [
        "failed",
        "cast float32 -> bool, row to_bool.nan of default",
        "  on nan (0x7fc00000): expected true (0x01), got false (0x00)",
    ]


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        ("misspelt", "no case was judged"),
        ("no_bool", "got 0xff, which is no bool"),
        ("std_max", "expected 0 (0x00000000), got -0 (0x80000000)"),
        ("std_max", "expected any NaN"),
        ("wrong_body", "alone it passes"),
        ("short_batch", "expected 1 results, got 0"),
        ("narrow_steps", "(at element 0 of 4; alone it passes)"),
        ("past_256", "at element 256 of "),
        ("past_threads", "at element 1049596 of 1049599"),
        ("nan_in_a_step", "expected any NaN, got 0"),
        ("overwrites", "a write to input 1"),
        ("overruns", "a write beside the output"),
        ("no_tail", "a write beside the output"),
        ("aligned_alike", "past an aligned address"),
        ("unaligned", "starts 1 past an aligned address"),
        ("not_in_place", "in place"),
        ("declines_nan", "got `unsupported`"),
        ("short_index", "expected 65679"),
        ("misspelt_name", "cast has no cases for rouding=up; it has "),
        ("misspelt_value", "cast has no cases for rounding=upp"),
        ("never_refuses", "on 1 (0x01), 0 (0x00): expected a refusal, got -3 (0xfd)"),
        ("always_refuses", "expected -3 (0xfd), got a refusal"),
    ],
)
def test_a_wrong_kernel_fails(verdicts, kernel, words):
    assert verdicts[kernel].startswith("failed\n")
    assert words in verdicts[kernel]


def test_an_undefined_case_is_not_run(verdicts):
    assert verdicts["right_divide"] == "ok\n2 passed, 0 failed, 1 open, 0 unsupported\n"
