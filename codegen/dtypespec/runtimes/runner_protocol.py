"""The lines that pass between the checker and a runner. docs/runners.md is their definition."""

import re
from dataclasses import dataclass
from typing import cast

from dtypespec.runtimes.base import Failure, Form, Job, Refused, Rejected, Unsupported

VERSION = 1
MAX_GREETING = 1024
_GREETING = "dtypespec-runner"
_FORMS = ("array", "scalar")
_DECLINES: dict[str, type[Failure]] = {"refused": Refused, "rejected": Rejected, "unsupported": Unsupported}
_HEX = re.compile(r"(0[xX])?[0-9a-fA-F]{1,16}")
_NAME = re.compile(r"[A-Za-z0-9][\w.+-]{0,63}", re.ASCII)


class ProtocolError(Exception):
    """A runner's line is not what the protocol allows."""


@dataclass(frozen=True)
class Greeting:
    name: str
    version: str
    forms: frozenset[Form]


@dataclass(frozen=True)
class Column:
    dtype: str
    bits: list[int]


def printable(text: str, limit: int = 300) -> str:
    """A runner's words on one short line, with nothing that a terminal would obey."""
    shown = "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text[:limit])
    return shown.strip() + ("..." if len(text) > limit else "")


def parse_greeting(line: str) -> Greeting:
    words = line.split()
    if "\0" in line:
        raise ProtocolError("wrote NUL bytes, as UTF-16 has; write ASCII or UTF-8")
    if len(words) < 2 or words[0] != _GREETING:
        raise ProtocolError(f"began with {printable(line, 80)!r}, not '{_GREETING} {VERSION}'")
    if words[1] != str(VERSION):
        raise ProtocolError(f"speaks protocol {printable(words[1], 20)}, and this dtypespec speaks {VERSION}")
    fields = {"name": "runner", "version": "unknown", "forms": "array"}
    fields.update(word.partition("=")[::2] for word in words[2:])
    if not _NAME.fullmatch(fields["name"]):
        raise ProtocolError("gave a name that is not 1 to 64 letters, digits and _.+-")
    forms = frozenset(fields["forms"].split(",")) | {"array"}
    if not forms.issubset(_FORMS):
        raise ProtocolError(f"gave forms={printable(fields['forms'], 80)}; choose from {', '.join(_FORMS)}")
    return Greeting(fields["name"], printable(fields["version"], 80), cast("frozenset[Form]", forms))


def request(number: int, job: Job, call: int) -> str:
    step = job.only_step()
    words = [str(number), step.op, step.out.name]
    for name, value in sorted(step.attrs.items()):
        words.append(f"{name}={str(value).lower() if isinstance(value, bool) else value}")
    if step.axis is not None:
        words.append(f"axis={abs(step.axis)}")
    if job.version is not None:
        words.append(f"profile.version={job.version}")
    for index in step.args:
        operand = job.arrays[index][call]
        words += ["|", job.dtypes[index].name, "x".join(map(str, operand.shape)) or "scalar"]
        words += [f"{bits:x}" for bits in operand.ravel().tolist()]
    return " ".join(words)


def reply_limit(count: int) -> int:
    """The most bytes in a reply of so many values."""
    return 65536 + 32 * count


def parse_reply(number: int, line: str) -> Column | Failure:
    words = line.split()
    if len(words) < 2 or words[0] != str(number) or words[1] not in ("ok", *_DECLINES):
        expected = f"'{number}' and one of ok, {', '.join(_DECLINES)}"
        raise ProtocolError(f"replied {printable(line, 80)!r}; a reply starts with {expected}")
    if words[1] != "ok":
        return _DECLINES[words[1]](printable(" ".join(words[2:])) or "the runner gave no reason")
    if len(words) < 3 or not _NAME.fullmatch(words[2]):
        raise ProtocolError(f"replied {printable(line, 80)!r}; a dtype must follow 'ok'")
    for word in words[3:]:
        if not _HEX.fullmatch(word):
            raise ProtocolError(
                f"replied with {printable(word, 40)!r} for a value; write at most 16 hex digits"
            )
    return Column(words[2], [int(word, 16) for word in words[3:]])
