"""What is wrong with a spec."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import yaml

from dtypespec.errors import UsageError
from dtypespec.spec.location import Location, SourceFile


@lru_cache(maxsize=16)
def lines_of(file: SourceFile) -> list[str]:
    """Empty for a file that is not text."""
    try:
        text: str = yaml.reader.Reader(file.content).buffer
    except yaml.YAMLError:
        return []
    return text.lstrip("\ufeff").rstrip("\0").splitlines()


def excerpt(at: Location) -> str:
    """The line itself, with a caret under the column."""
    if at.line > len(lines := lines_of(at.file)):
        return ""
    start = max(0, at.column - 120)
    line = lines[at.line - 1][start : start + 200].replace("\t", " ")
    return f"{at.line:>5} | {line}\n      | {' ' * (at.column - 1 - start)}^"


@dataclass(frozen=True)
class Problem:
    at: Location
    message: str
    example: str = ""

    def __str__(self) -> str:
        example = self.example and f"      = for example: {self.example}"
        return "\n".join(filter(None, [f"{self.at}: error: {self.message}", excerpt(self.at), example]))


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda p: (p.at.file.label, p.at.line, p.at.column))


class SpecError(UsageError):
    """A file is invalid. Holds every problem found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_file_order(problems)
        super().__init__("\n\n".join(map(str, self.problems)))

    def __reduce__(self) -> tuple[type["SpecError"], tuple[list[Problem]]]:
        return SpecError, (self.problems,)
