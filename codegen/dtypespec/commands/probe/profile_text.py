"""Prints a learned profile as a person would type it: one clause a line."""

from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from dtypespec.words import wrapped


def profile_text(profile: Mapping[str, Any]) -> str:
    head = {key: value for key, value in profile.items() if key != "ops"}
    lines = [*(line for key, value in head.items() for line in _lines(key, value, 0)), "", "ops:"]
    anchors: dict[str, str] = {}
    entries = [repr(entry) for entry in profile["ops"].values()]
    for (op, entry), text in zip(profile["ops"].items(), entries, strict=True):
        if text in anchors:
            lines.append(f"  {op}: *{anchors[text]}")
        elif len(text) > 60 and entries.count(text) > 1:
            anchors[text] = f"as_{op}"
            lines += [f"  {op}: &as_{op}", *(line for k, v in entry.items() for line in _lines(k, v, 4))]
        else:
            lines += _lines(op, entry, 2, block=len(text) > 60)
    return "\n".join(lines) + "\n"


def _lines(key: str, value: Any, indent: int, *, block: bool = False) -> Iterator[str]:
    margin, flow = " " * indent, _flow(value)
    if (
        isinstance(value, dict)
        and "then" not in value
        and (block or key in ("rows", "tables") or indent + len(flow) > 90)
    ):
        yield f"{margin}{key}:"
        for pair in value.items():
            yield from _lines(*pair, indent + 2)
    elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
        yield f"{margin}{key}:"
        for item in value:
            yield from wrapped(f"{margin}  - {_flow(item)}", indent=indent + 5)
    else:
        yield from wrapped(f"{margin}{key}: {flow}", indent=indent + 2)


class _Dumper(yaml.SafeDumper):
    """Every scalar of a spec is text, so none needs quotes to stay so."""

    yaml_implicit_resolvers: dict[str, Any] = {}  # noqa: RUF012


def _flow(value: Any) -> str:
    text = yaml.dump(
        [_as_text(value)], Dumper=_Dumper, default_flow_style=True, width=1 << 20, sort_keys=False
    )
    return text.strip()[1:-1]


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
