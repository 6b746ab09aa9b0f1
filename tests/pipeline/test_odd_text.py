"""Whatever a spec's prose and names hold, they stay text in everything that is made from them."""

import json
import subprocess
from xml.etree import ElementTree

import pytest
import yaml
from click.testing import CliRunner

from dtypespec import generate
from dtypespec.cli import main
from support import copy_spec, edit, require_program, run_cli, run_python, write

pytestmark = pytest.mark.slow

PROSE = "a \"\"\" ''' */ /* | {{ 1 }} {% x %} {a} <b>&amp; ]]> `` "
PROSE += "\x00\x1b é\U000e0001 \r\nraise SystemExit(3) # \\"
QUOTED = yaml.dump(PROSE, default_style='"', width=1000).strip()


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    """Its names are keywords, built-ins or macros in Python or C++."""
    folder = copy_spec(tmp_path_factory.mktemp("odd"), ["isnan"])
    entry = f"double: {{kind: int, bits: 3, about: {QUOTED}}}"
    edit(folder / "dtypes.yaml", "\ndtypes:\n", lambda found: f"{found[0]}  {entry}\n")
    edit(folder / "sources.yaml", "\nsources:\n", lambda found: f"{found[0]}  odd: {{title: {QUOTED}}}\n")
    write(folder / "dtypespec.yaml", "format: 1\nnamespace: new\ngenerate: {vectors: [class]}\n")
    for op in ("bool", "float", "str"):
        text = f"""
            format: 1
            op: {op}
            about: {QUOTED}
            inputs: [self]
            attributes:
              range: {{values: [false, true], default: false, about: {QUOTED}}}
              int: {{values: [1], default: 1, dtype: float32}}
              np: {{values: [none, lambda], default: none}}
            tables:
              def:
                about: {QUOTED}
                dtypes: {{self: [int8, double]}}
                rows:
                  import: {{self: any, then: 1, why: {QUOTED}, source: odd}}
        """
        write(folder / f"ops/{op}.yaml", text)
    text = f"""
        format: 1
        profile: class
        extends: default
        about: {QUOTED}
        describes: {QUOTED}
        ops:
          str: {{about: {QUOTED}, rows: {{def.import: {{then: 2, why: {QUOTED}, source: odd}}}}}}
    """
    write(folder / "profiles/class.yaml", text)
    return folder


@pytest.fixture(scope="module")
def out(spec):
    generate(spec.parent / "out", spec=spec)
    return spec.parent / "out"


def test_python(out):
    program = """
        import numpy as np, dtypespec_kernels as k
        x = np.int8(5)
        print(k.bool(x), k.float(x), k.profile("class").str(x), "raise SystemExit(3) # \\\\" in k.str.__doc__)
    """
    assert run_python(program, out / "python") == "1 1 2 True"


def test_a_terminal_that_lacks_a_character(spec):
    command = ["explain", "str", "1", "--from", "int8", "--spec", str(spec)]
    assert "é\\U000e0001" in CliRunner(charset="cp1252").invoke(main, command).output


def test_vectors_and_pictures(out):
    vectors = json.loads((out / "vectors/class/str.json").read_bytes().decode("ascii"))
    assert {case["row"] for group in vectors["groups"] for case in group["cases"]} == {"def.import"}
    assert ElementTree.parse(out / "docs/pictures/dtypes/double.svg").getroot().tag.endswith("svg")


def test_cpp(out, tmp_path):
    program = "#include <new/class/bool.hpp>\n#include <new/class/str.hpp>\n"
    program += "auto& s = new_::class_::bool_::suites;\n"
    command = [require_program("g++"), "-std=c++17", "-fsyntax-only", "-Wall", "-Werror"]
    subprocess.run([*command, "-I", out / "cpp/include", write(tmp_path / "use.cpp", program)], check=True)


def test_reports_scripts_and_deviations(spec, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kernels = f"""
        __version__ = {PROSE!r}
        def str(x):
            if (x == 0).any():
                raise ValueError({PROSE!r})
            return x * 0
    """
    target = write(tmp_path / 'it\'s "odd".py', kernels)
    check = ["check", target, "--spec", spec, "--profile", "class", "--op", "str", "--from", "int8"]
    check += ["--form", "body"]
    result = run_cli(*check, "--junit", "r.xml", "--markdown", "r.md", "--scripts", "scripts", "--json")
    assert {finding["why"] for finding in json.loads(result.stdout)["findings"]} == {PROSE}
    assert all("<b>&amp; ]]>" in each.text for each in ElementTree.parse("r.xml").iter("failure"))
    markdown = (tmp_path / "r.md").read_text()
    assert "<b>" not in markdown.partition("```")[0].replace("\\<", "") and "\x1b" not in markdown
    scripts = [path.read_text() for path in sorted(tmp_path.glob("scripts/*.py"))]
    assert len(scripts) == 2 and all(compile(script, "script", "exec") for script in scripts)
    assert run_python(next(s for s in scripts if "an error" not in s), tmp_path).endswith("0x0")

    assert run_cli(*check, "--write-deviations", "known.yaml").exit_code == 0
    known = yaml.safe_load((tmp_path / "known.yaml").read_bytes())
    for number, entry in enumerate(known["deviations"]):
        entry["reason"] = f"{number} {PROSE}"  # entries with one reason would be grouped
    (tmp_path / "known.yaml").write_text(yaml.dump(known))
    assert run_cli(*check, "--write-deviations", "known.yaml").exit_code == 0
    assert yaml.safe_load((tmp_path / "known.yaml").read_bytes()) == known
