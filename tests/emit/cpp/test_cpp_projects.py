"""The example and the generated CMake projects, built as a user builds them."""

import importlib.util
import platform
import re
import shutil

import pytest

from dtypespec.cases import Selection, batches
from dtypespec.emit import cpp
from dtypespec.emit.cpp_executorch import executorch_files
from dtypespec.emit.cpp_headers import library_files
from dtypespec.emit.output import Generation
from dtypespec.errors import UsageError
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from emit.cpp.cpp_support import STRICT, build, cmake_build, run, write
from support import ROOT, require_module, require_program

EXAMPLE = ROOT / "examples/cpp"
COMMITTED = ROOT / "generated/cpp"
BOUND = ["cast", "isinf", "isnan", "relu"]


@pytest.fixture(scope="module")
def full_casts(tmp_path_factory):
    spec = load_spec(ops=["cast"], profiles=[])
    semantics, float32 = Semantics(spec), (spec.dtype("float32"),)
    chosen = [Selection(float32, spec.dtype(name)) for name in ("bool", "int32")]
    cases = [batch for selection in chosen for batch in batches(semantics, "cast", "full", selection)]
    return write(tmp_path_factory.mktemp("cpp"), cpp.vector_files(semantics, {"cast": cases}))


def edited_spec(folder, file, old, new):
    shutil.copytree(ROOT / "spec", folder / "spec")
    text = (folder / "spec" / file).read_text()
    assert old in text
    (folder / "spec" / file).write_text(text.replace(old, new, 1))
    return folder / "spec"


def test_an_edit_to_a_row_changes_only_its_cases(tmp_path):
    def lines(folder):
        files = cpp.files(Generation(load_spec(folder, ops=["isnan"], profiles=["onnx"]), ["isnan"]))
        return [line for file in files if "/default/" in file.path for line in file.text.splitlines()]

    edited = edited_spec(tmp_path, "ops/isnan.yaml", "then: true", "then: false")
    changed = [(old, new) for old, new in zip(lines(ROOT / "spec"), lines(edited), strict=True) if old != new]
    assert changed
    for old, new in changed:
        assert '.nan"' in old and old.replace("{0x01}},", "{0x00}},").replace("-> true", "-> false") == new


def test_a_binding_holds_names_and_no_code(tmp_path):
    edited = edited_spec(tmp_path, "profiles/executorch.yaml", "relu_out", '"f(); int g"')
    with pytest.raises(UsageError, match=r"executorch\.yaml:\d+.* names no C\+\+ function"):
        list(executorch_files(Generation(load_spec(edited, ops=["relu"], profiles=["executorch"]), ["relu"])))


@pytest.mark.slow
def test_the_example_builds_with_cmake_and_googletest(tmp_path):
    cmake_build(EXAMPLE, tmp_path, CMAKE_REQUIRE_FIND_PACKAGE_GTest="ON")
    printed = run(require_program("ctest"), "--test-dir", tmp_path)
    assert re.findall(r"(\S+) \.+ +Passed", printed) == [
        "Plain.float32_to_bool",
        "Saturating.float32_to_int32",
    ]


@pytest.mark.slow
def test_googletest_reports_a_wrong_kernel_and_an_empty_selection(full_casts):
    source = full_casts / "wrong.cpp"
    source.write_text(
        "#include <dtypespec/default/cast.hpp>\n#include <dtypespec/gtest.hpp>\nusing namespace dtypespec;\n"
        "DTYPESPEC_TEST(Wrong, default_::cast::suites, [](const Call& call) -> Result {\n"
        '  if (call.suite.to.name != "bool") return unsupported;\n  return call.inputs[0] != 0;\n});\n'
        'DTYPESPEC_TEST(Typo, select(default_::cast::suites).to("boool"), [](Bits x) { return x; });\n'
    )
    printed = run(build(full_casts, source, "-lgtest_main", "-lgtest", "-pthread"), status=1)
    assert "wrong.cpp:" in printed
    assert "on -0 (0x80000000): expected false (0x00), got true (0x01)" in printed
    for line in ("FAILED  ] Wrong.float32_to_bool", "SKIPPED ] Wrong.float32_to_int32", "FAILED  ] Typo."):
        assert line in printed


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64", reason="compares the host, as x86-64, with AArch64")
def test_float_to_integer_differs_between_x86_and_aarch64(full_casts):
    source = EXAMPLE / "plain_casts.cpp"
    x86 = run(build(full_casts, source), status=1)
    assert "ok float32 to bool" in x86 and "FAIL float32 to int32" in x86
    assert "expected 0 (0x00000000), got -2147483648 (0x80000000)" in x86
    program = build(full_casts, source, "-static", compiler="aarch64-linux-gnu-g++")
    assert "ok float32 to int32" in run(require_program("qemu-aarch64"), program)


@pytest.mark.slow
def test_the_committed_headers_compile_together_and_stay_small(tmp_path):
    sizes = [path.stat().st_size for path in COMMITTED.rglob("*") if path.is_file()]
    assert sum(sizes) <= 5_000_000 and max(sizes) <= 1_000_000
    headers = sorted(COMMITTED.glob("include/dtypespec/*/*.hpp"))
    assert len(headers) > 60
    (tmp_path / "all.cpp").write_text("".join(f'#include "{path}"\n' for path in headers))
    run(require_program("g++"), *STRICT, "-fsyntax-only", tmp_path / "all.cpp")


@pytest.mark.runtime
def test_executorch_kernels_pass_and_a_changed_rule_fails(tmp_path):
    require_module("executorch")
    wheel = importlib.util.find_spec("executorch").submodule_search_locations[0]

    def build_tests(spec_folder):
        spec = load_spec(spec_folder, ops=BOUND, profiles=["executorch"])
        write(tmp_path, [*library_files(spec), *executorch_files(Generation(spec))])
        cmake_build(tmp_path / "executorch", tmp_path / "build", EXECUTORCH_WHEEL=wheel)
        return tmp_path / "build/executorch_tests"

    printed = run(build_tests(ROOT / "spec"))
    assert "SKIPPED" not in printed
    for test in (
        *("relu.float32_to_float32", "relu.int8_to_int8", "relu_resized.bfloat16_to_bfloat16"),
        *(
            "relu_rejected.bool_to_bool",
            "isnan.float16_to_bool",
            "isinf.float64_to_bool",
            "cast.float32_to_bool",
        ),
    ):
        assert f"OK ] {test} " in printed

    wrong = edited_spec(
        tmp_path,
        "profiles/executorch.yaml",
        *(f"relu_out}}\n    rejects: {{x: {dtype}}}" for dtype in ("bool", "int8")),
    )
    printed = run(build_tests(wrong), "--gtest_filter=relu*", status=1)
    assert "FAILED  ] relu_rejected.int8_to_int8" in printed
    assert "FAILED  ] relu.bool_to_bool" in printed
