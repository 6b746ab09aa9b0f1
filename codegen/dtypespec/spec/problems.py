"""Where something stands in a spec, and what is wrong there."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import yaml

from dtypespec.errors import UsageError


@dataclass(frozen=True)
class SourceFile:
    path: Path
    label: str  # the same on every host, such as spec/ops/cast.yaml
    content: bytes = b""

    def __hash__(self) -> int:
        return hash(self.label)

    @cached_property
    def lines(self) -> list[str]:
        """Empty for a file that is not text."""
        try:
            text: str = yaml.reader.Reader(self.content).buffer
        except yaml.YAMLError:
            return []
        return text.lstrip("\ufeff").rstrip("\0").splitlines()


@dataclass(frozen=True, slots=True)
class Location:
    file: SourceFile
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file_and_line}:{self.column}"

    @property
    def file_and_line(self) -> str:
        path, here = self.file.path.absolute(), Path.cwd()
        return f"{path.relative_to(here) if path.is_relative_to(here) else path}:{self.line}"

    def excerpt(self) -> str:
        """The line itself, with a caret under the column."""
        if self.line > len(self.file.lines):
            return ""
        start = max(0, self.column - 120)
        line = self.file.lines[self.line - 1][start : start + 200].replace("\t", " ")
        return f"{self.line:>5} | {line}\n      | {' ' * (self.column - 1 - start)}^"


@dataclass(frozen=True)
class Problem:
    at: Location
    message: str
    example: str = ""

    def __str__(self) -> str:
        example = self.example and f"      = for example: {self.example}"
        return "\n".join(filter(None, [f"{self.at}: error: {self.message}", self.at.excerpt(), example]))


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda p: (p.at.file.label, p.at.line, p.at.column))


class SpecError(UsageError):
    """A file is invalid. Holds every problem found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_file_order(problems)
        super().__init__("\n\n".join(map(str, self.problems)))

    def __reduce__(self) -> tuple[type["SpecError"], tuple[list[Problem]]]:
        return SpecError, (self.problems,)
