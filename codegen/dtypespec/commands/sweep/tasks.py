"""What was asked for, as plain values from which any process on any machine gets the same rules."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from dtypespec.commands.check.checking import Settings
from dtypespec.commands.sweep.judge import ShardJudge
from dtypespec.commands.sweep.region import Region
from dtypespec.errors import UsageError
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import Spec, load_spec
from dtypespec.spec.deviations import Deviations
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.model import DEFAULT, AttrValue

SHARD = 1 << 24


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:16]


def spec_digest(spec: Spec) -> str:
    """Of the files that the loaded ops and profiles are made of, wherever they lie."""
    files = SpecFiles(spec.root, [])
    paths = [files.listing(layer).get(stem) for layer in files.layers for stem in ("dtypes", "common")]
    paths += [op.at.file.path for op in spec.ops.values()]
    paths += [profile.at.file.path for name, profile in sorted(spec.profiles.items()) if name != DEFAULT]
    return digest(Path(path).read_bytes() for path in paths if path)


@dataclass(frozen=True)
class SweepRequest:
    spec: str
    digest: str
    profile: str
    ops: tuple[str, ...]
    tolerance: int
    shortcuts: bool
    forms: tuple[str, ...]
    deviations: str | None  # a path


@dataclass(frozen=True)
class ShardTask:
    """One shard of one signature."""

    request: SweepRequest
    op: str
    inputs: tuple[str, ...]
    out: str
    attrs: Mapping[str, AttrValue]
    region: Region
    places: range

    @staticmethod
    def of(request: SweepRequest, rule: Rule, region: Region, places: range) -> "ShardTask":
        return ShardTask(
            request,
            rule.op.name,
            tuple(d.name for d in rule.inputs),
            rule.out.name,
            rule.attrs,
            region,
            places,
        )


def shards(region: Region) -> list[range]:
    size = region.size
    return [range(start, min(start + SHARD, size)) for start in range(0, size, SHARD)]


class JudgeCache:
    """Gives a judge for each task, and keeps the spec between tasks of one request."""

    def __init__(self) -> None:
        self._loaded: tuple[SweepRequest, Semantics] | None = None
        self._settings: dict[SweepRequest, Settings] = {}

    def _load(self, request: SweepRequest) -> Semantics:
        if self._loaded is None or self._loaded[0] != request:
            spec = load_spec(request.spec, ops=request.ops, profiles=[request.profile], promotes=True)
            if spec_digest(spec) != request.digest:
                raise UsageError(
                    f"a worker's spec at {request.spec} is not the one that the sweep began with"
                )
            self._loaded = request, Semantics(spec, request.profile)
        return self._loaded[1]

    def rule(self, task: ShardTask) -> Rule:
        semantics = self._load(task.request)
        dtype = semantics.spec.dtype
        return lower(semantics, task.op, [dtype(name) for name in task.inputs], dtype(task.out), task.attrs)

    def judge(self, task: ShardTask) -> ShardJudge:
        return ShardJudge(self.rule(task), task.request.tolerance, task.request.shortcuts)

    def settings(self, request: SweepRequest) -> Settings:
        if request not in self._settings:
            spec = self._load(request).spec
            known = Deviations.read(Path(request.deviations), spec) if request.deviations else Deviations()
            self._settings = {request: Settings(request.forms, tolerance=request.tolerance, deviations=known)}
        return self._settings[request]
