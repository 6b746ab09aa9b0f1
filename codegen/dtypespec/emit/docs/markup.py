"""Markdown and SVG syntax. Text from a spec passes through `text`, `code` or `xml` exactly once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import TypeVar
from urllib.parse import quote

from dtypespec.spec.model import Source

T = TypeVar("T")

# Character references mean the same to GitHub and to Python-Markdown, which backslash escapes do not.
_ACTIVE = re.compile(
    r"""[&<>|`\\{}\[\]~$\#]
    | (?<!\ )\* | \*(?!\ )
    | (?<![^\W_])_ | _(?![^\W_])
    | ^[-+=](?![^\W_])""",
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])(?= |$)")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def _one_line(raw: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", " ".join(raw.split()))


def text(raw: str) -> str:
    """Prose that shows as it was typed, in a paragraph, a list, a heading or a table's cell."""
    escaped = _ACTIVE.sub(lambda found: f"&#{ord(found[0])};", _one_line(raw))
    return _LIST_NUMBER.sub(lambda found: f"{found[1]}&#{ord(found[2])};", escaped)


def code(raw: str) -> str:
    line = _one_line(raw)
    return f"<code>{text(line)}</code>" if re.search(r"[`|\\]", line) else f"`{line}`"


def xml(raw: str) -> str:
    return escape(_one_line(raw))


def page_link(folder: str, name: str, section: str = "", *, root: str = "../") -> str:
    return f"[{text(name)}]({page_address(folder, name, root=root)}{'#' * bool(section)}{section})"


def page_address(folder: str, name: str, *, root: str = "../") -> str:
    return f"{root}{folder}/{quote(name)}.md"


def citation(source: Source, label: str = "") -> str:
    address, label = quote(source.url, safe=":/?#=&%+,;@!~"), label or text(source.title)
    return f"[{label}]({address})" if address else label


def table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    """Cells are not padded, so that an edit to one leaves the other lines as they were."""
    return "\n".join(f"| {' | '.join(line)} |" for line in (header, ["---"] * len(header), *lines))


def bands(items: Sequence[T], width: int, limit: int) -> Iterator[Sequence[T]]:
    """Split columns of some total width evenly, into as few tables as the limit allows."""
    count = min(-(-width // limit), len(items))
    return (items[len(items) * band // count : len(items) * (band + 1) // count] for band in range(count))


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def blocks(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def series(items: Iterable[str], word: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {word} {last}" if first else last
