"""Lists of known deviations as people save them, and lists that must be refused."""

import re

import pytest

from dtypespec import SpecError, check
from dtypespec.commands.check.deviation_file import write_deviations
from dtypespec.commands.check.deviations import Deviations
from dtypespec.spec import load_spec

KNOWN = """\
# Déjà vu.
format: 1
deviations:
- {op: cast, row: a.b, from: [f32, float32], to: bool, attrs: {saturate: True, odd: "[*x"}, reason: café}
"""
SAVED = {
    "crlf and bom": KNOWN.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": KNOWN.encode("utf-16"),
    "marker": f"---\n{KNOWN}".encode(),
}
REFUSED = {
    "": "known.yaml:1:1: error: the file is empty",
    KNOWN.replace("format: 1", "format: 2"): "known.yaml:2:9: error: this file has format 2",
    KNOWN + "format: 1\n": "known.yaml:5:1: error: duplicate key 'format'",
    KNOWN.replace("f32", "f23"): "known.yaml:4:31: error: unknown dtype 'f23'",
}


@pytest.fixture(scope="module")
def spec():
    return load_spec(ops=(), profiles=())


@pytest.mark.parametrize("form", SAVED)
def test_a_list_is_read_and_rewritten_with_nothing_lost(spec, tmp_path, form):
    path = tmp_path / "known.yaml"
    path.write_bytes(SAVED[form])
    write_deviations(Deviations.read(path, spec), path)
    (entry,) = Deviations.read(path, spec).entries
    assert (entry.pairs, entry.reason) == ((("float32", "bool"),), "café")
    assert entry.attrs == {("saturate", "true"), ("odd", "[*x")}
    assert path.read_text("utf-8").startswith("# Déjà vu.\nformat: 1\n")


@pytest.mark.parametrize(("text", "message"), REFUSED.items(), ids=range(len(REFUSED)))
def test_a_bad_list_gets_its_line_and_cause(spec, tmp_path, text, message):
    (tmp_path / "known.yaml").write_text(text, "utf-8")
    with pytest.raises(SpecError, match=re.escape(message)):
        Deviations.read(tmp_path / "known.yaml", spec)


def test_an_outsized_list_is_refused_before_the_target_is_looked_for(tmp_path):
    (tmp_path / "known.yaml").write_text(KNOWN + "#" * (1 << 20), "utf-8")
    with pytest.raises(SpecError, match="limit of 1 MiB"):
        check("no-such-target", deviations=tmp_path / "known.yaml")
