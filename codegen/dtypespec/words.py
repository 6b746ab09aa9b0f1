"""Text as several reports need it."""

import re
import textwrap

WIDTH = 110
_ADDRESS = re.compile(r"https?://[^<>|]+")
_MARKUP = re.compile(r"[\\`*|<\[\]&~$#]|(?<![^\W_])_|_(?![^\W_])")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def one_line(text: str) -> str:
    """With nothing that a terminal would obey."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def wrapped(text: str, first: str = "", indent: int = 0) -> list[str]:
    """Lines that break only at spaces. `first` starts the first, and the others are indented."""
    wrapper = textwrap.TextWrapper(WIDTH, first, " " * indent, break_long_words=False, break_on_hyphens=False)
    return wrapper.wrap(text)


def in_markdown(text: str) -> str:
    """For a bug tracker: text stays text, and an address becomes a link."""
    words = one_line(text).split()
    return " ".join(f"<{w}>" if _ADDRESS.fullmatch(w) else _MARKUP.sub(r"\\\g<0>", w) for w in words)
