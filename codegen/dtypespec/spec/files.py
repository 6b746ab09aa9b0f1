"""Finds a spec's files, and reads the ones that a request needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from dtypespec.errors import UsageError
from dtypespec.resources import shipped
from dtypespec.spec.document import Map, read_document
from dtypespec.spec.location import Location, SourceFile
from dtypespec.spec.problems import Problem, SpecError
from dtypespec.spec.references import SUFFIXES
from dtypespec.spec.schema import schema_problems

PROJECT = "dtypespec"
_FILES = (PROJECT, "dtypes", "sources", "common", "blocks", "chains", "accumulators")
_FOLDERS = ("ops", "profiles", "promotion", "bindings")


def is_spec(folder: Path) -> bool:
    return _has(folder, PROJECT) or _has(folder, "dtypes")


def _has(folder: Path, stem: str) -> bool:
    return any((folder / (stem + suffix)).is_file() for suffix in SUFFIXES)


def find_spec(given: Path | str | None = None) -> Path:
    """The folder given, else ./spec or the overlay that we stand in, else the shipped spec."""
    if given is None:
        if is_spec(Path("spec")):
            return Path("spec").absolute()
        return Path.cwd() if _has(Path(), PROJECT) else shipped("spec")
    for folder in (Path(given), Path(given) / "spec"):
        if is_spec(folder):
            return folder.absolute()
    raise UsageError(f"{given} is not a spec: it has neither dtypes.yaml nor {PROJECT}.yaml")


@dataclass
class SpecFiles:
    """The files of a spec and of the one that it overlays. A file that cannot be used is reported once."""

    root: Path
    problems: list[Problem]
    layers: list[Path] = field(init=False)
    project: Map | None = field(init=False)
    unusable: set[Path] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.layers = [self.root]
        self.project = next(iter(self.top_level(PROJECT, "project")), None)
        if self.project and "extends" in self.project:
            self.layers.insert(0, shipped("spec"))

    def misnamed(self) -> Iterator[Problem]:
        """Files that are not read, though their name or their folder's is nearly one of ours."""
        for path in sorted([*self.root.glob("[!.]*.y*ml"), *self.root.glob("[!.]*/*.y*ml")]):
            name, known = (path.stem, _FILES) if path.parent == self.root else (path.parent.name, _FOLDERS)
            if name not in known and (close := get_close_matches(name.lower(), known, 1, 0.8)):
                at = Location(SourceFile(path, f"spec/{path.relative_to(self.root).as_posix()}"))
                yield Problem(at, f"this file is not read; did you mean {close[0]!r} for {name!r}?")

    def listing(self, folder: Path) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for path in sorted(folder.glob("[!.]*")):
            if path.suffix.lower() in SUFFIXES and found.setdefault(path.stem, path) != path:
                message = f"{found[path.stem].name} has the same name; keep one of them"
                self.problems.append(Problem(Location(SourceFile(path, path.name)), message))
        return found

    def named(self, subfolder: str) -> dict[str, Path]:
        """Name -> file. An overlay's file takes the place of a shipped one of the same name."""
        return {name: path for layer in self.layers for name, path in self.listing(layer / subfolder).items()}

    def top_level(self, stem: str, kind: str | None = None) -> list[Map]:
        """One document for each layer that has the file."""
        paths = (self.listing(layer).get(stem) for layer in self.layers)
        documents = ((path, self.read(path)) for path in paths if path)
        return [doc for path, doc in documents if doc is not None and self.conforms(doc, kind or stem)]

    def read(self, path: Path) -> Map | None:
        layer = next((layer for layer in reversed(self.layers) if path.is_relative_to(layer)), None)
        prefix = "spec" if layer == self.root else "dtypespec:spec"
        try:
            return read_document(path, f"{prefix}/{path.relative_to(layer).as_posix()}" if layer else None)
        except SpecError as error:
            self.problems += error.problems
            self.unusable.add(path)
            return None

    def conforms(self, document: Map, kind: str) -> bool:
        problems = schema_problems(document, kind)
        if problems:
            self.problems += problems
            self.unusable.add(document.at.file.path)
        return not problems


def walk_pairs(node: object) -> Iterator[tuple[str, object]]:
    """Every key of a document, at any depth, with its value."""
    if isinstance(node, dict):
        yield from node.items()
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from walk_pairs(child)
