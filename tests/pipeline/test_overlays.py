import math
import subprocess

import gfloat
import numpy as np
import pytest
from gfloat.formats import format_info_p3109

from dtypespec import UsageError, check, diff, explain, generate, init, validate, vectors
from dtypespec.commands.check import report_text
from support import ROOT, require_program, run_python, write


def test_init_writes_an_overlay_that_works_and_never_overwrites(tmp_path, monkeypatch):
    files = init(tmp_path / "spec")
    for path in files:
        hint = path.read_text().splitlines()[0].partition("$schema=")[2]
        assert (path.parent / hint).is_file()
    monkeypatch.chdir(tmp_path)
    assert validate(ops="cast,add,relu6", profiles=["mychip"]) == []
    # The largest chip_float8 is 112, and its smallest normal is 2^-8.
    assert [explain("cast", x, to="chip_float8", profile="mychip").result for x in (1e9, 2**-9)] == [0x7E, 0]
    write(files[0], "mine")
    with pytest.raises(UsageError, match="exists already"):
        init("spec")
    assert files[0].read_text() == "mine"


@pytest.mark.parametrize("package", ["numpy", "ml_dtypes", "dtypespec", "math"])
def test_a_package_may_not_take_the_name_of_a_module_beside_it(tmp_path, package):
    write(tmp_path / "dtypespec.yaml", f"format: 1\nextends: shipped\npackage: {package}\n")
    (problem,) = validate(spec=tmp_path, ops="isnan", profiles=["default"])
    assert problem.at.line == 3 and "reserved" in problem.message


@pytest.mark.parametrize(("name", "meant"), [("promotions/chip.yaml", "promotion"), ("dtype.yml", "dtypes")])
def test_a_misnamed_file_is_not_passed_over(tmp_path, name, meant):
    write(tmp_path / "dtypespec.yaml", "format: 1\nextends: shipped\n")
    write(tmp_path / "deploy/compose.yaml", "services: {}")
    write(tmp_path / name, "format: 1")
    (problem,) = validate(spec=tmp_path, ops="isnan", profiles=["default"])
    assert name in str(problem) and f"did you mean {meant!r}" in problem.message


@pytest.mark.slow
def test_a_finding_says_that_the_profile_flushes(tmp_path):
    profile = write(
        tmp_path / "f.yaml", "format: 1\nprofile: f\nextends: default\nflush_subnormals: float16\n"
    )
    report = check("numpy", profile=profile, ops="abs", from_="float16", forms=())
    (finding,) = report.findings
    assert finding.example.flushed and "flushes a subnormal" in " ".join(report_text.text(report).split())


@pytest.mark.slow
def test_p3109_formats_agree_with_gfloat_on_every_code(tmp_path):
    generate(tmp_path, spec=ROOT / "examples/p3109")
    for precision in (3, 4):
        name, info = f"binary8p{precision}", format_info_p3109(8, precision)
        values = np.array([gfloat.decode_float(info, code).fval for code in range(256)])
        finite = np.sort(values[np.isfinite(values)])
        ties = np.append((finite[1:] + finite[:-1]) / 2, finite[-1] * 1.5 - finite[-2] / 2)
        wide = np.concatenate([values, ties, np.nextafter(ties, math.inf), np.nextafter(ties, -math.inf)])
        np.save(tmp_path / "python/wide.npy", wide)
        program = f"""
            import numpy as np, p3109_kernels as k
            np.save("decoded.npy", k.cast(np.arange(256, dtype=np.uint8), "float64", in_dtype="{name}"))
            np.save("encoded.npy", k.cast(np.load("wide.npy"), "{name}"))
        """
        run_python(program, tmp_path / "python")
        np.testing.assert_array_equal(np.load(tmp_path / "python/decoded.npy"), values, strict=True)
        expected = [gfloat.encode_float(info, gfloat.round_float(info, value)) for value in wide.tolist()]
        assert np.load(tmp_path / "python/encoded.npy").tolist() == expected


P3109 = {"spec": ROOT / "examples/p3109", "ops": "cast", "from_": "binary8p3", "to": "float32"}
DECODED = np.float32([gfloat.decode_float(format_info_p3109(8, 3), code).fval for code in range(256)])


@pytest.mark.slow
def test_p3109_in_explain_diff_and_check(tmp_path):
    assert explain("cast", "-inf", to="binary8p3", spec=P3109["spec"]).result == 0xFF
    flush = write(
        tmp_path / "f.yaml", "format: 1\nprofile: f\nextends: default\nflush_subnormals: binary8p3\n"
    )
    assert {one.kind for one in diff("default", flush, **P3109).differences} == {"conflict"}
    wrong = DECODED.copy()
    wrong[0x80] = -0.0
    program = f"""
        import numpy as np
        def cast(x, dtype, in_dtype):
            return np.uint32({wrong.view(np.uint32).tolist()})[x].view(dtype)
    """
    report = check(write(tmp_path / "kernels.py", program), forms=["body"], **P3109)
    assert (report.tally.passed, [one.cause.row for one in report.findings]) == (255, ["to_float.nan"])


@pytest.mark.slow
def test_p3109_in_cpp(tmp_path):
    vectors(tmp_path, format="cpp", **P3109)
    program = f"""
        #include <iostream>
        #include <p3109/check.hpp>
        #include <p3109/default/cast.hpp>
        constexpr p3109::Bits decoded[] = {{{", ".join(map(hex, DECODED.view(np.uint32)))}}};
        int main() {{
          const auto suites = p3109::select(p3109::default_::cast::suites).with("saturate", "false");
          std::cout << p3109::check(suites, [](p3109::Bits x) {{ return decoded[x]; }}).ok() << ' '
                    << p3109::check(suites, [](p3109::Bits x) {{ return decoded[x == 0x80 ? 0 : x]; }});
        }}
    """
    source = write(tmp_path / "main.cpp", program)
    subprocess.run([require_program("g++"), "-std=c++17", "-Iinclude", source], cwd=tmp_path, check=True)
    printed = subprocess.run([tmp_path / "a.out"], capture_output=True, text=True, check=True).stdout
    assert printed.startswith("1 ") and "on nan (0x80): expected any NaN, got 0 (0x00000000)" in printed
