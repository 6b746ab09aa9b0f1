"""Whether a profile belongs in a comparison of what systems give for an op."""

from collections.abc import Collection

from dtypespec.spec.deviations import Deviations
from dtypespec.spec.model import Profile, Spec


def repeats_parent(spec: Spec, profile: Profile, op: str, shown: Collection[str]) -> bool:
    """It describes no standard or runtime, and adds nothing about the op to a parent that is shown."""
    parent = profile.parent
    if profile.kind != "custom" or parent is None or parent.name not in shown:
        return False
    if profile.flush or profile.only_listed_ops:
        return False
    if profile.dtypes not in (None, parent.dtypes) or profile.versions != parent.versions:
        return False
    is_changed = not _ops_used(spec, profile, op).isdisjoint(profile.ops)
    return not (is_changed or Deviations.of_profile(spec, profile.name).has_op(op))


def _ops_used(spec: Spec, profile: Profile, op: str) -> set[str]:
    """The op, the conversion, and all that either may run."""
    found, waiting = set[str](), {op, spec.conversion}
    while waiting:
        found.add(name := waiting.pop())
        if own := spec.ops.get(name):
            changes = (each.ops[name] for each in profile.lineage if name in each.ops)
            tables = [*own.tables, *(table for change in changes for table in change.tables)]
            steps = (step.op for table in tables for step in table.steps)
            waiting |= {*steps, *own.reduced.values(), own.fold or name} - found
    return found
