"""The errors that reach a user as a message rather than a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UsageError(Exception):
    """The request cannot be carried out. The command line exits with status 2."""


class BadSetting(UsageError, ValueError):
    """An environment variable has a value that means nothing."""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Word the complaint about a name, with the likeliest repair."""
    names = sorted(known)
    message = f"unknown {what} {name[:80]!r}"
    if close := get_close_matches(name[:80].lower(), names, n=1):
        return f"{message}; did you mean {close[0]!r}?"
    if 0 < len(names) <= 16:
        return f"{message}; choose from {', '.join(names)}"
    return message
