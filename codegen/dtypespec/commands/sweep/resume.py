"""The resume file. Shards are added in order, so one number for each signature says which are counted."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dtypespec.commands.sweep.tally import ShardCounts
from dtypespec.errors import UsageError
from dtypespec.saving import replace_file
from dtypespec.spec.records import read_record
from dtypespec.spec.schema import FORMAT


@dataclass(frozen=True)
class Progress:
    shards: int = 0
    tally: ShardCounts = field(default_factory=ShardCounts)


@dataclass(frozen=True)
class State:
    request: Mapping[str, object]  # all that the tallies depend on
    signatures: dict[str, Progress] = field(default_factory=dict)

    def write(self, path: Path) -> None:
        replace_file(path, json.dumps({"format": FORMAT, **asdict(self)}) + "\n")

    @staticmethod
    def read(path: Path) -> "State":
        data = read_record(path, "sweep-resume", "is not a resume file")
        entries = data["signatures"].items()
        return State(
            data["request"],
            {name: Progress(e["shards"], ShardCounts.from_data(e["tally"])) for name, e in entries},
        )

    def resumed(self, path: Path, request: Mapping[str, object]) -> "State":
        if changed := [name for name, value in request.items() if self.request[name] != value]:
            raise UsageError(
                f"{path} belongs to another sweep, which differs in: {', '.join(changed)}. "
                "Repeat that sweep's request, or name another file."
            )
        return self
