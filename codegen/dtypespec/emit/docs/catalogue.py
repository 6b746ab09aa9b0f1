"""What several pages share, worked out once for a run."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from dtypespec.emit.docs.changes import changes
from dtypespec.emit.docs.reach import dtypes_taken
from dtypespec.emit.output import Generation
from dtypespec.ir.resolve import resolve
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import Profile
from dtypespec.spec.op_names import OpNames


class Catalogue:
    def __init__(self, job: Generation) -> None:
        self.spec = job.spec
        self.semantics = [Semantics(job.spec, name) for name in job.profiles]  # each at its newest version
        self.names = OpNames(job.spec.root)
        self.profiles = [semantics.profile for semantics in self.semantics]

    @cached_property
    def changes(self) -> Mapping[str, Mapping[str, str]]:
        """For each profile, for each op that its file lists, what it changes."""
        return {
            profile.name: {op: changes(self.spec, profile, profile.ops[op]) for op in sorted(profile.ops)}
            for profile in self.profiles
        }

    @cached_property
    def taken(self) -> Mapping[str, Mapping[str, Mapping[DType, list[range | None]]]]:
        """For each profile and op, the dtypes that it takes, each with the runs of versions that do."""
        return {profile.name: dict(self._taken(profile)) for profile in self.profiles}

    def _taken(self, profile: Profile) -> Iterator[tuple[str, dict[DType, list[range | None]]]]:
        for op in self.spec.ops.values():
            resolved = resolve(profile, op)
            runs: dict[DType, list[range | None]] = {}
            for era in resolved.eras(profile.versions) if resolved.listed else ():
                for dtype in dtypes_taken(resolved, era[-1] if era else None):
                    own = runs.setdefault(dtype, [])
                    if era and own and own[-1] and own[-1].stop == era.start:
                        own[-1] = range(own[-1].start, era.stop)
                    else:
                        own.append(era)
            if runs:
                yield op.name, runs
