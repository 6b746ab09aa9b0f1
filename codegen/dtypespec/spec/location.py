"""Where something stands in a spec."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class SourceFile:
    path: Path
    label: str  # the same on every host, such as spec/ops/cast.yaml
    content: bytes = field(default=b"", repr=False)

    def __hash__(self) -> int:
        return hash(self.label)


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


class Text(str):
    at: Location


class Invalid(Exception):
    """Abandons one node. The builder records the problem and goes on with the next."""

    def __init__(self, at: Location, message: str) -> None:
        self.at, self.message = at, message
