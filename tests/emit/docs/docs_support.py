"""A small spec whose ops the shipped one lacks, and a reader for the pages that it gives."""

import xml.etree.ElementTree as ET

from markdown_it import MarkdownIt

from dtypespec.analysis.proof import prove
from dtypespec.emit import docs
from dtypespec.emit.output import Generation
from dtypespec.spec import load_spec

SPEC = {
    "dtypespec.yaml": "",
    "dtypes.yaml": """
dtypes:
  bool: {kind: bool}
  int8: {kind: int, bits: 8}
  uint8: {kind: int, bits: 8, signed: false}
  float32: {kind: float, bits: 32, exponent: 8, bias: 127, nan: ieee}
  float8_e5m2: {about: PROSE, kind: float, bits: 8, exponent: 5, bias: 15, nan: ieee}
  float4_e2m1fn: {kind: float, bits: 4, exponent: 2, bias: 1, nan: none, aliases: {onnx: FLOAT4E2M1}}
""",
    "sources.yaml": """
sources:
  paper: {title: PROSE, url: "https://example.org/a_(b)|c`d"}
""",
    "common.yaml": """
conversion: convert
results:
  infinite: {then: {first_held: [inf, max]}}
rows:
  round_once:
    too_large: {value: out_of_range, then: infinite, sign: value}
    vanishes: {value: zero, then: 0}
    fits: {value: nonzero, then: rounded}
""",
    "ops/convert.yaml": """
op: convert
inputs: [x]
value: x
tables:
  to_float:
    dtypes: {x: any, out: float}
    rows:
      nan: {x: nan, then: {first_held: [nan, max]}}
      inf: {x: inf, then: infinite, sign: x}
      include: round_once
  to_int:
    dtypes: {x: any, out: integer}
    rows:
      special: {x: [nan, inf], then: 0}
      outside: {value: out_of_range, then: wrapped}
      inside: {value: in_range, then: rounded}
""",
    "ops/halve.yaml": """
op: halve
about: PROSE
inputs: [x]
attributes:
  unused: {about: PROSE, values: [false, true], default: false}
value: x / 2
tables:
  floats:
    about: PROSE
    dtypes: {x: float}
    rows:
      nan: {x: nan, then: nan, why: PROSE, source: paper}
      inf: {x: inf, then: x}
      include: round_once
examples:
  - {inputs: [3], from: float32}
  - {inputs: [0.5], from: float4_e2m1fn}
""",
    "profiles/chip.yaml": """
profile: chip
extends: default
about: PROSE
describes: PROSE
versions: 1-3
ops:
  halve:
    about: PROSE
    dtypes: [{x: float32}, {x: float8_e5m2, versions: 2-}]
    rows:
      floats.nan: {then: 0, why: PROSE, source: paper}
      floats.inf: {x: -inf, then: unspecified}
  convert:
    rows:
      to_int.outside: {out: int8, then: max}
""",
    "promotion/chip.yaml": """
about: PROSE
grids:
  - columns: [float32]
    rows: {integer: [column]}
  - columns: [python_int, python_float]
    rows:
      integer: [row, float32]
      float32: [row, row]
      python_int: [int8, float32]
      python_float: [float32, float32]
""",
    "profiles/board.yaml": """
profile: board
extends: chip@2
flush_subnormals: [float32]
""",
}


def small_spec(folder, edits=(), extra=None):
    """Each edit replaces some text, which must occur, in every file."""
    texts = {**SPEC, **(extra or {})}
    for old, new in edits:
        assert any(old in text for text in texts.values())
        texts = {name: text.replace(old, new) for name, text in texts.items()}
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"format: 1\n{text}", encoding="utf-8")
    spec = load_spec(folder)
    assert prove(spec) == []
    return spec


def pages_of(spec, only_ops=None):
    return {file.path.removeprefix("docs/"): file.text for file in docs.files(Generation(spec, only_ops))}


def commonmark(text):
    """As GitHub reads it."""
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)


def tree(text, convert=commonmark):
    return ET.fromstring(f"<page>{convert(text).replace('<br>', '<br/>')}</page>")


def words(element):
    return "".join(element.itertext())


def tables_under(text, heading):
    """The tables from a heading to the next, each as a list of lines, each a map from column to cell."""
    found, inside = [], False
    for element in tree(text):
        if element.tag in ("h1", "h2", "h3"):
            inside = words(element) == heading
        elif inside and element.tag == "table":
            header, *lines = ([words(cell) for cell in line] for line in element.iter("tr"))
            found.append([dict(zip(header, line, strict=True)) for line in lines])
    assert found, f"no table under {heading}"
    return found


def heat_map_cells(picture):
    """(source, target) -> the glyph, with * if it is marked as changed."""
    root, svg = ET.fromstring(picture), "{http://www.w3.org/2000/svg}"
    glyphs = {shape.get("id"): words(shape) or "*" for shape in root.find(f"{svg}defs")}
    lines = root.find(f"{svg}g").findall(f"{svg}g")
    names, cells = [words(line) for line in lines], {}
    for source, line in zip(names, lines, strict=True):
        for use in line.findall(f"{svg}use"):
            pair = source, names[int(use.get("x")) // 20]
            cells[pair] = cells.get(pair, "") + glyphs[use.get("href")[1:]]
    return cells
