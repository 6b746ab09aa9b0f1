"""Reads back the JSON files in which dtypespec keeps its own state."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from jsonschema.exceptions import best_match

from dtypespec.errors import UsageError
from dtypespec.spec.schema import FORMAT, newer_format, validator

MAX_BYTES = 64 << 20


def read_record(path: Path, kind: str, complaint: str) -> dict[str, Any]:
    """The file, as schema/<kind>.schema.json describes it. `complaint` follows the path in each error."""
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(f"it is over the limit of {MAX_BYTES >> 20} MiB")
        if not content.strip():
            raise ValueError("it is empty")
        data: dict[str, Any] = json.loads(content, object_pairs_hook=_without_duplicates)
        version = data.get("format") if isinstance(data, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise UsageError(f"{path} {newer_format(str(version))}")
        if problem := best_match(validator(kind).iter_errors(data)):
            raise ValueError(f"at {problem.json_path}, {problem.message[:200]}")
    except RecursionError:
        raise UsageError(f"{path} {complaint}: it is nested too deeply") from None
    except ValueError as error:
        raise UsageError(f"{path} {complaint}: {error}") from None
    return data


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"duplicate key {key[:80]!r}")
    return found
