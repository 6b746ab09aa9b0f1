"""The shipped spec's pages, and the site that MkDocs builds from them and the manual."""

import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest

from dtypespec.cases import batches
from dtypespec.emit.docs.reach import dtypes_taken, unreached_rows
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from emit.docs.docs_support import heat_map_cells, pages_of, tables_under
from support import ROOT, require_module

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def spec():
    return load_spec(ROOT / "spec")


@pytest.fixture(scope="module")
def pages(spec):
    return pages_of(spec)


def test_the_pages_stay_small(pages):
    sizes = [len(text.encode()) for text in pages.values()]
    assert sum(sizes) < 3_000_000 and max(sizes) < 1_000_000


def test_another_process_gives_the_same_bytes(pages):
    script = "from emit.docs.docs_support import *\n"
    script += "import json; print(json.dumps(pages_of(load_spec(), ['cast'])))"
    environment = {**os.environ, "PYTHONHASHSEED": "7", "LC_ALL": "C"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "tests", env=environment)
    assert json.loads(printed).items() <= pages.items()


def test_dtypes_taken_are_those_of_the_signatures(spec):
    for profile in spec.profiles.values():
        for op in spec.ops.values():
            for era in Semantics(spec, profile.name).resolved(op.name).eras(profile.versions):
                semantics = Semantics(spec, profile.name + (f"@{era[0]}" if era else ""))
                calls = semantics.signatures(op.name)
                expected = {dtype for inputs, out in calls for dtype in (*inputs, *[out] * op.chooses_out)}
                assert dtypes_taken(semantics.resolved(op.name), semantics.version) == expected


@pytest.mark.parametrize("op", ["exp", "sqrt", "sin", "square", "subtract"])
def test_no_vector_reaches_a_row_that_is_left_out(spec, op):
    hidden = unreached_rows(spec, "default", op)
    found = batches(Semantics(spec), op, "full")
    assert hidden and not hidden & {
        evaluate(batch.rule, case.inputs).row for batch in found for case in batch.cases
    }


def test_the_heat_map_says_kept_exactly_where_every_value_is_kept(spec, pages):
    for (source, target), glyph in heat_map_cells(pages["pictures/profiles/default.svg"]).items():
        source, target = spec.dtype(source), spec.dtype(target)
        if source.bits <= 8:
            data = (datum for datum in map(source.decode, source.all_bits()) if datum.kind == "finite")
            kept = all(target.encode(datum._replace(negative=datum.value < 0)) is not None for datum in data)
            assert (glyph == "=") == kept, (source, target)


def test_the_block_example_agrees_with_gfloat(pages):
    from gfloat import compute_scale_amax, quantize_block
    from gfloat.formats import format_info_mxfp4_e2m1, format_info_mxfp6_e3m2, format_info_mxint8

    (lines,) = tables_under(pages["block-formats.md"], "Worked example")
    printed = {line["Format"]: list(map(float, line["Back again"].split(", "))) for line in lines}
    oracles = {
        "mxfp4": format_info_mxfp4_e2m1,
        "mxfp6_e3m2": format_info_mxfp6_e3m2,
        "mxint8": format_info_mxint8,
    }
    for name, form in oracles.items():
        assert printed[name] == list(
            quantize_block(form, np.array([0.1, -1.3, 7.5, 100]), compute_scale_amax)
        )


def test_the_site_builds_strictly_is_searchable_and_asks_no_other_host(pages, tmp_path):
    require_module("material")
    for path, text in pages.items():
        (tmp_path / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "docs" / path).write_text(text, encoding="utf-8")
    site = tmp_path / "site"
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", site]
    environment = {**os.environ, "DTYPESPEC_GENERATED": str(tmp_path)}
    built = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr

    index = json.loads((site / "search/search_index.json").read_bytes())
    searchable = {entry["location"].partition("#")[0] for entry in index["docs"]}
    manual = {f"docs/{path.stem}.html" for path in (ROOT / "docs").glob("*.md")}
    assert (
        manual | {f"generated/docs/{path[:-3]}.html" for path in pages if path.endswith(".md")} <= searchable
    )
    tagged = {}
    for entry in index["docs"]:
        for tag in entry.get("tags", ()):
            tagged.setdefault(tag, set()).add(entry["location"].partition("#")[0].rpartition("/")[2])
    assert tagged["Div"] == {"divide.html", "trunc_divide.html"} and tagged["aten.relu"] == {"relu.html"}
    relu = (site / "generated/docs/ops/relu.html").read_text(encoding="utf-8")
    assert re.findall(r'<label for="__tabbed_1_\d+">(.*?)<', relu)[:3] == ["float32", "float16", "bfloat16"]
    for page in site.rglob("*.html"):
        assert not re.findall(
            r'<(?!a )\w+ [^>]*(?:src|href)="(?:https?:)?//', page.read_text(encoding="utf-8")
        )
