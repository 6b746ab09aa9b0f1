"""Writes a list of known deviations, grouped by cause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from dtypespec.commands.check.findings import dtype_products
from dtypespec.errors import UsageError
from dtypespec.saving import replace_file
from dtypespec.spec.deviations import FIRST_FORMS, Deviation, Deviations, Pair, typed
from dtypespec.spec.document import MAX_BYTES, parse_document
from dtypespec.spec.location import SourceFile
from dtypespec.spec.problems import SpecError, lines_of
from dtypespec.spec.schema import FORMAT
from dtypespec.words import WIDTH

_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def write_deviations(known: Deviations, path: Path) -> None:
    # Keep the comment at the top of a file, which is most often an editor's schema hint.
    old = lines_of(SourceFile(path, path.name, path.read_bytes())) if path.is_file() else []
    top = takewhile(lambda line: line.strip() in ("", "---") or line.startswith(("#", "%")), old)
    head = "".join(f"{line}\n" for line in top if line.startswith("#"))
    for examples in (True, False):  # a digest can do without them, until the cases change
        if _is_readable(text := head + _text(known, examples), path):
            break
    else:
        raise UsageError(
            f"{path} would be over the limits of a YAML file; record fewer ops or dtypes in each"
        )
    try:
        replace_file(path, text)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error


def _is_readable(text: str, path: Path) -> bool:
    try:
        return len(text.encode()) <= MAX_BYTES and bool(parse_document(SourceFile(path, "", text.encode())))
    except SpecError:
        return False


def _text(known: Deviations, examples: bool) -> str:
    causes: dict[str, dict[Deviation, Deviation]] = {}
    for entry in sorted(known.entries, key=lambda each: (each.op, each.row)):
        alike, key = causes.setdefault(entry.reason, {}), replace(entry, pairs=(), at="")
        first = alike.get(key, entry)
        pairs = tuple(dict.fromkeys(first.pairs + entry.pairs))
        alike[key] = replace(first, pairs=pairs, pins={**first.pins, **entry.pins})
    usual = Counter(entry.tried for entry in known.entries).most_common(1)
    tried = usual[0][0] if usual else FIRST_FORMS
    blocks = []
    for reason, alike in causes.items():
        entries = [text for entry in alike.values() for text in _entries(entry, tried, examples)]
        body = entries[0] if len(entries) == 1 else "entries:\n" + "".join(map(_item, entries))
        blocks.append(_item(_dump({"reason": reason}, WIDTH - 2, flow=False) + body))
    head = {"format": FORMAT, "profile": known.profile, "tried": tried != FIRST_FORMS and list(tried)}
    return _keys(head) + "deviations:" + ("\n" + "\n".join(blocks) if blocks else " []\n")


def _entries(entry: Deviation, tried: Sequence[str], examples: bool) -> Iterator[str]:
    head = {"op": entry.op, "row": entry.row, "kind": entry.kind != "mismatch" and entry.kind}
    matters = entry.forms or entry.pins
    rest: dict[str, object] = {
        "forms": list(entry.forms),
        "tried": matters and entry.tried != tried and list(entry.tried),
    }
    rest["flaky"] = entry.flaky
    for sources, outs in _from_and_to(entry.pairs) if entry.pairs else ():
        attrs = {name: typed(value) for name, value in sorted(entry.attrs)}
        yield _keys(head | {"from": sources, "to": outs, "attrs": attrs} | rest)
    if entry.pins:
        pins = {
            str(call): (
                pin if examples or not pin.digest else replace(pin, wrong={}, right=(), only={})
            ).as_node()
            for call, pin in entry.pins.items()
        }
        lines = (f"  {call}: {_dump(node, 1 << 16, flow=True)}" for call, node in sorted(pins.items()))
        yield _keys(head | rest) + "pins:\n" + "".join(lines)


def _from_and_to(pairs: Sequence[Pair]) -> list[tuple[list[str], list[str]]]:
    if all(inputs.split(",")[0] == out for inputs, out in pairs):
        return [(list(dict.fromkeys(inputs for inputs, _ in pairs)), [])]
    return dtype_products(pairs)


def _dump(node: dict[str, Any], width: int, flow: bool | None) -> str:
    text: str = yaml.dump(
        node, None, _Dumper, default_flow_style=flow, sort_keys=False, width=width, allow_unicode=True
    )
    return text


def _keys(node: dict[str, Any]) -> str:
    """One to a line, with lists and attributes in brackets. Those with no value are left out."""
    given = {key: value for key, value in node.items() if value}
    return "".join(
        _dump({key: x}, WIDTH - 6, None if isinstance(x, list | dict) else False) for key, x in given.items()
    )


def _item(text: str) -> str:
    return "- " + indent(text, "  ")[2:]
