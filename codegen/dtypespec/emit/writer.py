"""The one place that writes generated files. A manifest records what it made; it touches nothing else."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from dtypespec.emit.output import NOTICE, File
from dtypespec.errors import UsageError
from dtypespec.spec.records import read_record
from dtypespec.spec.schema import FORMAT

MANIFEST = "dtypespec-manifest.json"
_STAGING = ".dtypespec-staging"


class Entry(NamedTuple):
    digest: str
    op: str | None


class Drift(NamedTuple):
    """One way in which a folder differs from what the spec gives."""

    state: Literal["missing", "stale", "hand-edited", "orphaned", "not ours"]
    path: str
    repairable: bool = True  # if not, the file is the user's to move or delete


@dataclass
class Plan:
    folder: Path
    before: Mapping[str, Entry]
    after: dict[str, Entry]
    drift: list[Drift] = field(default_factory=list)
    contents: dict[str, bytes] = field(default_factory=dict)  # of the files to write

    def apply(self) -> None:
        if blocked := [path for state, path, _ in self.drift if state == "not ours"]:
            names = "".join(f"\n  {self.folder / path}" for path in blocked[:10])
            raise UsageError(f"nothing was written; move these, which dtypespec did not make:{names}")
        if not self.drift:
            return
        # Claim the new files first, so that after a run cut short none is taken for the user's.
        self._write(MANIFEST, _manifest_text({**self.after, **self.before}))
        for path, content in self.contents.items():
            self._write(path, content)
        for state, path, repairable in self.drift:
            if state == "orphaned" and repairable:
                self._remove(path)
        self._write(MANIFEST, _manifest_text(self.after))

    def _write(self, path: str, content: bytes) -> None:
        target, staging = self.folder / path, self.folder / _STAGING
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            staging.write_bytes(content)
            staging.replace(target)
        finally:
            staging.unlink(missing_ok=True)

    def _remove(self, path: str) -> None:
        (self.folder / path).unlink()
        for parent in Path(path).parents[:-1]:
            if not any((self.folder / parent).iterdir()):
                (self.folder / parent).rmdir()


def plan(folder: Path, files: Iterable[File], replaces: Callable[[Entry], bool]) -> Plan:
    """Compare a folder with the files wanted. Of the other recorded files, `replaces` picks the orphans."""
    before = _read_manifest(folder)
    found = Plan(folder, before, {path: entry for path, entry in before.items() if not replaces(entry)})
    wanted = set()
    for path, text, op in files:
        if path in wanted:
            raise UsageError(f"two names in the spec would both be written to {path}; rename one")
        wanted.add(path)
        content = text.encode()
        found.after[path] = Entry(_digest(content), op)
        if drift := _compare(folder, path, content, before.get(path)):
            found.drift.append(drift)
            found.contents[path] = content
    for path in sorted(before.keys() - found.after.keys()):
        if (target := _inside(folder, path)).is_file():
            found.drift.append(Drift("orphaned", path, _digest_of(target) == before[path].digest))
    found.drift += _unrecorded(folder, {*before, *found.after})
    if found.after != before and not any(drift.repairable for drift in found.drift):
        found.drift.append(Drift("stale" if before else "missing", MANIFEST))
    return found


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
            if path not in known and path != MANIFEST and target.is_file():
                with target.open("rb") as stream:
                    if NOTICE.encode() in stream.read(1000):
                        found.append(Drift("orphaned", path, False))
    return found


def _inside(folder: Path, path: str) -> Path:
    if not (folder / path).resolve().is_relative_to(folder.resolve()):
        raise UsageError(f"{path} leads outside {folder}")
    return folder / path


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _digest_of(path: Path) -> str:
    """Git may have checked the file out with CRLF, which is no edit. Latin-1 keeps every other byte."""
    total = hashlib.sha256()
    with path.open(encoding="latin-1") as stream:
        while chunk := stream.read(1 << 20):
            total.update(chunk.encode("latin-1"))
    return total.hexdigest()[:16]


def _manifest_text(entries: Mapping[str, Entry]) -> bytes:
    lines = ",\n".join(f"  {json.dumps(path)}: {json.dumps(entries[path])}" for path in sorted(entries))
    return f'{{"format": {FORMAT}, "notice": "{NOTICE}", "files": {{\n{lines}\n}}}}\n'.encode()


def _read_manifest(folder: Path) -> dict[str, Entry]:
    path = folder / MANIFEST
    if not path.exists():
        return {}
    manifest = read_record(path, "manifest", "is damaged (restore it, or delete it with the generated files)")
    return {name: Entry(*entry) for name, entry in manifest["files"].items()}
