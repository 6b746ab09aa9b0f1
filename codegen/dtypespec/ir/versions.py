"""When an op last changed, in a profile that has versions."""

from collections.abc import Iterator
from functools import lru_cache

from dtypespec.ir.semantics import Semantics
from dtypespec.spec.model import Guard


@lru_cache(maxsize=1 << 10)
def unchanged_since(semantics: Semantics, op: str) -> int | None:
    """The oldest version from which the profile says of the op just what it says at this one."""
    if semantics.version is None:
        return None
    first = min(one.versions.start for one in semantics.profile.lineage if one.versions)
    guards = (*semantics.resolved(op).guards, *_guards_of_parts(semantics, op, {op}))
    edges = {edge for g in guards if g.versions for edge in (g.versions.start, g.versions.stop)}
    return max([first, *(edge for edge in edges if edge <= semantics.version)])


def at_last_change(semantics: Semantics, op: str) -> Semantics:
    """The profile at that version. What is made from it stays the same when a version is added."""
    since, versions = unchanged_since(semantics, op), semantics.profile.versions
    if since is None or versions is None:
        return semantics
    return Semantics(semantics.spec, f"{semantics.profile.name}@{max(since, versions.start)}")


def _guards_of_parts(semantics: Semantics, op: str, seen: set[str]) -> Iterator[Guard]:
    resolved = semantics.resolved(op)
    parts = [step.op for table in resolved.tables for step in table.steps]
    parts += [semantics.spec.conversion] * bool(resolved.through)
    for part in (*parts, resolved.op.fold):
        if part and part not in seen:
            seen.add(part)
            yield from semantics.resolved(part).rule_guards
            yield from _guards_of_parts(semantics, part, seen)
