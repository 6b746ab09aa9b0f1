"""Kernels with one planted convention give a profile that says just that."""

import pytest
import yaml
from click.testing import CliRunner

from dtypespec import explain
from dtypespec.cli import main
from dtypespec.commands.probe.api import probe
from dtypespec.pipeline import validate
from support import ROOT, run_cli, write

SPEC = ROOT / "spec"

FLUSHING = """
def flushed(x):
    return np.where(np.abs(x) < np.finfo(x.dtype).tiny, np.copysign(0, x), x).astype(x.dtype)

def square(x):
    return flushed(flushed(x) * flushed(x))

def reciprocal(x):
    return flushed(1 / flushed(x))
"""
WRONG_ON_A_RANGE = """
def abs(x):
    return np.where((x > 5) & (x < 900), x * 3, np.abs(x))
"""
# the kernels; the op, its dtypes; and the op's entry in the profile
HABITS = {
    "none": ("def negative(x): return -x", ("negative", "float32", None), "{}"),
    "NaN gives 0": (
        "def relu(x): return np.where(x > 0, x, 0).astype(x.dtype)",
        ("relu", "float32", None),
        "rows: {all.nan: {then: 0}}",
    ),
    "rounds through float32": (
        "def cast(x, dtype): return x.astype('float32').astype(dtype)",
        ("cast", "float64", "float16"),
        "through: float32",
    ),
    "ties away": (
        """
def cast(x, dtype):
    wide = np.clip(np.nan_to_num(x.astype('float64')), -128, 127)
    return np.trunc(wide + np.copysign(0.5, wide)).astype(dtype)
""",
        ("cast", "float32", "int8"),
        "rounding: nearest_away",
    ),
}
SLOW = ("none", "ties away")


def read(text):
    return yaml.load(text, yaml.BaseLoader)


def kernels(folder, source):
    path = folder / "kernels.py"
    path.write_text(f"import numpy as np\nnp.seterr(all='ignore')\n{source}\n", encoding="utf-8")
    return path


def learned(folder, source, ops, from_, to=None):
    found = probe(kernels(folder, source), ops=ops, from_=from_, to=to, forms=["body"], spec=SPEC)
    (folder / "learned.yaml").write_text(found.text, encoding="utf-8")
    assert not validate(SPEC, ops=ops, profiles=[str(folder / "learned.yaml")])
    assert found.confirmed_on > 0
    assert not found.unconfirmed
    assert not found.bugs
    return found


@pytest.mark.parametrize(
    "convention", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in HABITS]
)
def test_a_planted_convention_is_all_that_the_profile_says(tmp_path, convention):
    source, (op, from_, to), expected = HABITS[convention]
    found = learned(tmp_path, source, [op], from_, to)
    entry = read(found.text)["ops"][op]
    assert {key: entry[key] for key in entry.keys() - {"dtypes", "attributes"}} == read(expected)
    assert not found.unexplained


@pytest.mark.slow
def test_a_flush_is_one_line(tmp_path):
    profile = read(learned(tmp_path, FLUSHING, ["square", "reciprocal"], "float32").text)
    assert profile["flush_subnormals"] == "float32"
    assert profile["ops"] == {"reciprocal": {}, "square": {}}


def test_a_wrong_range_is_reported_and_not_memorised(tmp_path):
    found = learned(tmp_path, WRONG_ON_A_RANGE, ["abs"], "float32")
    [line] = found.unexplained
    [(row, clause)] = read(found.text)["ops"]["abs"]["rows"].items()
    assert line.startswith(f"abs {row}: ")
    assert clause == {"x": "normal", "then": "unspecified", "why": "No rule fits."}


# C's fmax as IEEE 754-2008 has it: a quiet NaN loses, and a signalling one gives NaN.
MAX_NUM = """
def maximum(x, y):
    def signals(z):
        return np.isnan(z) & (z.view(np.uint32) & 0x400000 == 0)
    larger = np.where(np.isnan(x) | (y > x), y, x)
    return np.where(signals(x) | signals(y), np.float32("nan"), larger)
"""


@pytest.mark.slow
def test_a_signalling_nan_may_have_a_rule_of_its_own(tmp_path):
    found = learned(tmp_path, MAX_NUM, ["maximum"], "float32")
    assert found.unexplained == found.unconfirmed == []
    write(
        path := tmp_path / "mine/learned.yaml",
        found.text.replace(read(found.text)["profile"] + "\n", "learned\n", 1),
    )
    calls = [("nan", 1.5), (1.5, "nan"), ("snan", 1.5), (1.5, "snan"), ("nan", "-inf")]
    results = [explain("maximum", *x, profile=path, spec=SPEC).to_json()["result"] for x in calls]
    assert results == ["1.5", "1.5", "nan", "nan", "-inf"]


@pytest.mark.slow
def test_a_regular_looking_result_comes_with_one_that_conflicts(tmp_path):
    source = "def maximum(x, y): return np.where(np.abs(y) == 1.5, np.fmax(x, y), np.maximum(x, y))"
    [line] = learned(tmp_path, source, ["maximum"], "float32").unexplained
    results = [example.rpartition(": ")[2] for example in line.split("; but ")]
    assert len(results) == 2 and "1.5" in results[0] and "nan" in results[1]


@pytest.mark.slow
def test_the_command_exits_1_on_what_it_cannot_explain_and_keeps_a_file(tmp_path):
    out = tmp_path / "chip.yaml"
    target = kernels(tmp_path, WRONG_ON_A_RANGE)
    arguments = f"--op abs --from float32 --form body --spec {SPEC} --out {out}".split()
    first = CliRunner().invoke(main, ["probe", str(target), *arguments])
    assert first.exit_code == 1
    assert "No rule explains" in first.output
    assert read(out.read_text(encoding="utf-8"))["profile"] == "chip"
    out.write_text("mine", encoding="utf-8")
    assert CliRunner().invoke(main, ["probe", str(target), *arguments]).exit_code == 2
    assert out.read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize("default", ["", '="none"'])
@pytest.mark.slow
def test_a_kernel_that_lacks_the_default_value_of_an_attribute(tmp_path, default):
    source = f"""
        import numpy as np
        def gelu(x, approximate{default}):
            if approximate != "tanh" or x.dtype != np.float32:
                raise NotImplementedError
            d = x.astype(float)
            y = d / (1 + np.exp(-2 * np.sqrt(2 / np.pi) * (d + 0.044715 * d**3)))
            return np.where(d == -np.inf, -0.0, y).astype(x.dtype)
    """
    result = run_cli("probe", write(tmp_path / "k.py", source), "--op", "gelu", "--out", tmp_path / "p.yaml")
    assert result.exit_code == 0 and "values: [tanh]" in (tmp_path / "p.yaml").read_text()
