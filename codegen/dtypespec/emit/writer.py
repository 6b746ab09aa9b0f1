"""The one place that writes generated files. A manifest records what it made; it touches nothing else."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dtypespec.emit.output import BINARY, NOTICE, File
from dtypespec.errors import UsageError
from dtypespec.saving import replace_file
from dtypespec.spec.records import MAX_BYTES, read_record
from dtypespec.spec.schema import FORMAT

MANIFEST = "dtypespec-manifest.json"
_DRAFT = re.compile(r"\.dtypespec-([0-9a-f]{16}|staging)")  # what a run that was killed may leave


class Entry(NamedTuple):
    digest: str
    op: str | None


@dataclass(frozen=True)
class Manifest:
    """See schema/manifest.schema.json."""

    files: Mapping[str, Entry] = field(default_factory=dict)
    shared: str = ""  # a digest of what the files of all ops were made from
    vectors: Mapping[str, list[dict[str, Any]]] = field(default_factory=dict)  # path -> the requests in it

    @staticmethod
    def read(folder: Path) -> "Manifest":
        if not (path := folder / MANIFEST).exists():
            return Manifest()
        data = read_record(path, "manifest", "is damaged (restore it, or delete it with the generated files)")
        files = {name: Entry(*entry) for name, entry in data["files"].items()}
        return Manifest(files, data.get("shared", ""), data.get("vectors", {}))

    def is_of_vectors(self, path: str) -> bool:
        return path in self.vectors or path.partition("/")[0] in self.vectors

    def text(self) -> str:
        def listed(entries: Mapping[str, object]) -> str:
            lines = (f"  {json.dumps(path)}: {json.dumps(entries[path])}" for path in sorted(entries))
            return "{\n" + ",\n".join(lines) + "\n}"

        parts = [f'"format": {FORMAT}', f'"notice": "{NOTICE}"']
        parts += [f'"shared": {json.dumps(self.shared)}'] * bool(self.shared)
        parts += [f'"vectors": {listed(self.vectors)}'] * bool(self.vectors)
        return "{" + ", ".join([*parts, f'"files": {listed(self.files)}']) + "}\n"


class Drift(NamedTuple):
    """One way in which a folder differs from what the spec gives."""

    state: Literal["missing", "stale", "hand-edited", "orphaned", "not ours"]
    path: str
    repairable: bool = True  # if not, the file is the user's to move or delete


@contextmanager
def locked(folder: Path, *, writes: bool = True) -> Iterator[None]:
    """Waits until no other run writes to the folder. A folder made only to be locked is removed again."""
    if sys.platform == "win32" or not (writes or folder.is_dir()):
        yield
        return
    import fcntl

    while True:
        made = [each for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network file systems have no locks
                fcntl.flock(descriptor, fcntl.LOCK_EX if writes else fcntl.LOCK_SH)
            if folder.exists() and os.path.samestat(os.fstat(descriptor), folder.stat()):
                yield
                return
        finally:
            with suppress(OSError):
                for each in made:
                    each.rmdir()
            os.close(descriptor)


@dataclass
class Update:
    """What it takes to bring a folder up to date."""

    folder: Path
    before: Manifest
    after: Manifest
    drift: list[Drift]
    contents: dict[str, bytes]  # of the files to write

    def apply(self) -> None:
        if blocked := [path for state, path, _ in self.drift if state == "not ours"]:
            names = "".join(f"\n  {self.folder / path}" for path in blocked[:10])
            raise UsageError(f"nothing was written; move these, which dtypespec did not make:{names}")
        if not self.drift and self.after == self.before:
            return
        # Claim the new files first, so that after a run cut short none is taken for the user's.
        shared = self.after.shared if self.after.shared == self.before.shared else ""
        claimed = replace(self.after, files={**self.after.files, **self.before.files}, shared=shared)
        if len(record := claimed.text()) > MAX_BYTES:  # no later run could read it
            raise UsageError(f"nothing was written; {MANIFEST} cannot list so many files; use more folders")
        self._write(MANIFEST, record)
        for path, content in self.contents.items():
            self._write(path, content)
        for state, path, repairable in self.drift:
            if state == "orphaned" and repairable:
                self._remove(path)
        self._write(MANIFEST, self.after.text())

    def _write(self, path: str, content: str | bytes) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        replace_file(self.folder / path, content, sync=False)

    def _remove(self, path: str) -> None:
        (self.folder / path).unlink()
        for parent in Path(path).parents[:-1]:
            if not any((self.folder / parent).iterdir()):
                (self.folder / parent).rmdir()


def compare(
    folder: Path,
    before: Manifest,
    files: Iterable[File],
    replaces: Callable[[Entry], bool],
    outdated: Container[str] = (),
) -> Update:
    """Compare a folder with the files wanted.

    Orphans are the other files of `generate` that `replaces` picks, and the other `outdated` ones.
    """
    recorded = before.files
    after = {path: one for path, one in recorded.items() if before.is_of_vectors(path) or not replaces(one)}
    after = {path: one for path, one in after.items() if path not in outdated}
    drift, contents, wanted = [], {}, set()
    for path, text, op in files:
        if path in wanted:
            raise UsageError(f"two names in the spec would both be written to {path}; rename one")
        wanted.add(path)
        content = text.encode() if isinstance(text, str) else text
        after[path] = Entry(_digest(content), op)
        if found := _compare(folder, path, content, recorded.get(path)):
            drift.append(found)
            contents[path] = content
    for path in sorted(recorded.keys() - after.keys()):
        if (target := _inside(folder, path)).is_file():
            drift.append(Drift("orphaned", path, _digest_of(target) == recorded[path].digest))
    drift += _unrecorded(folder, {*recorded, *after, MANIFEST})
    if after != recorded and not any(each.repairable for each in drift):
        drift.append(Drift("stale" if recorded else "missing", MANIFEST))
    return Update(folder, before, replace(before, files=after), drift, contents)


def _compare(folder: Path, path: str, content: bytes, recorded: Entry | None) -> Drift | None:
    target = _inside(folder, path)
    if not target.exists():
        in_the_way = [parent for parent in Path(path).parents if (folder / parent).is_file()]
        return Drift("not ours", in_the_way[0].as_posix(), False) if in_the_way else Drift("missing", path)
    if not target.is_file() or (recorded is None and target.stat().st_size > 2 * len(content)):
        return Drift("not ours", path, False)
    if (present := _digest_of(target)) == _digest(content):
        return None
    if recorded is None:
        return Drift("not ours", path, False)
    return Drift("stale" if present == recorded.digest else "hand-edited", path)


def _unrecorded(folder: Path, known: set[str]) -> list[Drift]:
    """Files that say they are generated, beside ours, but that no run recorded."""
    found = []
    for parent in sorted({Path(path).parent for path in known}):
        for target in sorted((folder / parent).glob("*")):
            path = (parent / target.name).as_posix()
            if path in known or not target.is_file():
                continue
            is_draft = bool(_DRAFT.fullmatch(target.name))
            with target.open("rb") as stream:
                if is_draft or NOTICE.encode() in stream.read(1000):
                    found.append(Drift("orphaned", path, is_draft))
    return found


def _inside(folder: Path, path: str) -> Path:
    if not (folder / path).resolve().is_relative_to(folder.resolve()):
        raise UsageError(f"{path} leads outside {folder}")
    return folder / path


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _digest_of(path: Path) -> str:
    """Git may have checked the file out with CRLF, which is no edit. Latin-1 keeps every other byte."""
    if path.suffix in BINARY:
        return _digest(path.read_bytes())
    total = hashlib.sha256()
    with path.open(encoding="latin-1") as stream:
        while chunk := stream.read(1 << 20):
            total.update(chunk.encode("latin-1"))
    return total.hexdigest()[:16]
