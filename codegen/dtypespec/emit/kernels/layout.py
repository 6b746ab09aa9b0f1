"""Lays Python expressions out in lines, as a formatter would."""

import json
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

WIDTH = 110
INDENT = " " * 4


@dataclass(frozen=True)
class Bracket:
    """Items between brackets: on one line if they fit, else one on each."""

    start: str
    items: tuple["Code", ...]
    end: str = ")"
    is_tuple: bool = False


@dataclass(frozen=True)
class Infix:
    """Operands joined by one operator. The first has none."""

    links: tuple[tuple[str, "Code"], ...]


@dataclass(frozen=True)
class Prefixed:
    prefix: str
    code: "Code"


@dataclass(frozen=True)
class Commented:
    """An item of a list, with a comment above it."""

    text: str
    code: "Code"


@dataclass(frozen=True)
class Words:
    """A string that may be broken at its spaces."""

    text: str


Code: TypeAlias = str | Bracket | Infix | Prefixed | Commented | Words


def call(function: str, /, *args: Code, **keywords: Code | None) -> Bracket:
    """Keywords that are None are left out."""
    named = (Prefixed(f"{name}=", code) for name, code in keywords.items() if code is not None)
    return Bracket(f"{function}(", (*args, *named))


def tuple_of(items: Iterable[Code]) -> Bracket:
    return Bracket("(", tuple(items), is_tuple=True)


def list_of(items: Iterable[Code]) -> Bracket:
    return Bracket("[", tuple(items), "]")


def dict_of(pairs: Iterable[tuple[str, Code]]) -> Bracket:
    return Bracket("{", tuple(Prefixed(f"{literal(key)}: ", code) for key, code in pairs), "}")


def literal(value: bool | str | float | None) -> str:
    return json.dumps(value) if isinstance(value, str) else repr(value).replace("e+", "e")


def joined(operator: str, first: Code, *rest: Code) -> Code:
    return Infix((("", first), *((f"{operator} ", code) for code in rest))) if rest else first


def flat(code: Code) -> str:
    match code:
        case Bracket(start, items, end, is_tuple):
            return start + ", ".join(map(flat, items)) + "," * (is_tuple and len(items) == 1) + end
        case Infix(links):
            return " ".join(operator + flat(operand) for operator, operand in links)
        case Prefixed(prefix, inner):
            return prefix + flat(inner)
        case Commented():
            return " " * WIDTH  # so that no bracket around it fits on a line
        case Words(text):
            return literal(text)
    return code


def lines(code: Code, depth: int = 0, before: str = "", after: str = "") -> str:
    """An `Infix` may be broken only inside brackets."""
    margin = INDENT * depth
    line = margin + before + flat(code) + after
    if len(line) <= WIDTH or isinstance(code, str):
        return line
    match code:
        case Prefixed(prefix, inner):
            return lines(inner, depth, before + prefix, after)
        case Infix(links):
            ends = [""] * (len(links) - 1) + [after]
            parts = [
                lines(part, depth, sign or before, end) for (sign, part), end in zip(links, ends, strict=True)
            ]
        case Bracket(start, items, end):
            parts = [margin + before + start, *(lines(item, depth + 1, after=",") for item in items)]
            parts.append(margin + end + after)
        case Commented(text, inner):
            parts = [*comment(text, depth), lines(inner, depth, before, after)]
        case Words(text):
            pieces = textwrap.wrap(
                text, WIDTH - len(margin) - 6, drop_whitespace=False, break_on_hyphens=False
            )
            parts = [
                f"{margin}{before}(",
                *(margin + INDENT + literal(x) for x in pieces),
                f"{margin}){after}",
            ]
    return "\n".join(parts)


def _printable(text: str) -> str:
    """One line, in which nothing can end a comment or a string."""
    line = " ".join(text.split())
    return "".join(c if c.isprintable() and c not in '\\"' else json.dumps(c)[1:-1] for c in line)


def comment(text: str, depth: int = 0) -> list[str]:
    """A leading dash keeps tools from reading the text as a directive."""
    wrapped = textwrap.wrap(_printable(text).replace("#", "\\x23"), WIDTH - 4 - 4 * depth)
    return [
        f"{INDENT * depth}# {'- ' * (':' in line.split()[0] or 'noqa' in line)}{line}" for line in wrapped
    ]


def docstring(paragraphs: Iterable[str], depth: int = 0) -> str:
    margin = INDENT * depth
    width = WIDTH - len(margin) - 6
    blocks = [textwrap.wrap(_printable(text), width, break_long_words=False) for text in paragraphs if text]
    body = "\n\n".join("\n".join(margin + line for line in block) for block in blocks).lstrip()
    return f'{margin}"""{body}' + (f'\n{margin}"""' if "\n" in body else '"""')
