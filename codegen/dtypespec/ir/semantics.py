"""One version of one profile: which dtypes and attributes each op takes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, TypeAlias

from dtypespec.errors import UsageError, unknown
from dtypespec.ir.resolve import ResolvedOp, resolve
from dtypespec.numerics.dtype import DType, Rational
from dtypespec.numerics.expression import Name
from dtypespec.numerics.rounding import OVERFLOW, round_to
from dtypespec.spec.model import (
    ACCUMULATOR,
    DEFAULT,
    OUT,
    RESULT,
    ROUNDING,
    AttributeClause,
    AttrValue,
    Guard,
    Op,
    Profile,
    Promotion,
    Spec,
    show_attr,
)
from dtypespec.spec.outcomes import Rounded, Within, alternatives
from dtypespec.spec.references import profile_path, split_version

Signature: TypeAlias = tuple[tuple[DType, ...], DType]  # the inputs' dtypes, and the result's
Attrs: TypeAlias = Mapping[str, AttrValue]
Settings: TypeAlias = Mapping[str, AttrValue | None]


class NotTaken(UsageError):
    """The profile does not have this op, or not with these dtypes or attributes."""


class ValueNotTaken(NotTaken):
    """The profile has this attribute, but not this value of it."""


class Semantics:
    def __init__(self, spec: Spec, reference: str = DEFAULT) -> None:
        """`reference` is a profile's name or the path of its file, with an optional @version."""
        name, version = split_version(reference)
        self.spec = spec
        self.profile = _find_profile(spec, name)
        versions = self.profile.versions
        if version is not None and version not in map(str, versions or ()):
            has = f"versions {versions[0]} to {versions[-1]}" if versions else "no versions"
            raise UsageError(f"there is no {reference}: {self.profile.name} has {has}")
        self.version = int(version) if version else versions[-1] if versions else None
        self.name = self.profile.name + (f"@{self.version}" if versions and len(versions) > 1 else "")
        self.lowered: dict[object, Any] = {}  # the memo of `lower_step`

    @cached_property
    def promotion(self) -> Promotion:
        return self.spec.promotion(self.spec, self.profile)

    def resolved(self, op: str) -> ResolvedOp:
        return resolve(self.profile, self.spec.op(op))

    def ops(self) -> list[str]:
        """The ops that take or reject some dtypes."""
        return [op for op in self.spec.ops if self.signatures(op) or self.rejected_signatures(op)]

    def signatures(self, op: str) -> list[Signature]:
        resolved = self.resolved(op)
        guards = (table.guard for table in resolved.tables)
        current = tuple(guard for guard in guards if guard.versions is None or self.version in guard.versions)
        claimed = _claimed(resolved.op, current, resolved.only_dtypes, tuple(self.spec.dtypes.values()))
        return [signature for signature, dtypes in claimed if self.takes(resolved, dtypes)]

    def rejected_signatures(self, op: str) -> list[Signature]:
        resolved = self.resolved(op)
        guards = resolved.rejects if resolved.listed else ()
        found = {sig for guard in guards for sig in self._expand_rejected(resolved.op, guard)}
        return _in_order(found, self.spec.dtypes.values())

    def attribute_choices(
        self, op: str, inputs: tuple[DType, ...], out: DType
    ) -> dict[str, tuple[AttrValue, ...]]:
        """The attributes that exist for a signature, with their values."""
        resolved = self.resolved(op)
        clauses = self._attribute_clauses(resolved, named_dtypes(resolved.op, inputs, out))
        return {
            name: clause.values or resolved.op.attributes[name].values
            for name, clause in clauses.items()
            if clause.status != "absent"
        }

    def _expand_rejected(self, op: Op, guard: Guard) -> Iterator[Signature]:
        """What the guard does not name is as in the op's tables, which need not take these dtypes."""
        for table in op.tables:
            leaders = {table.guard.same.get(name, name): allowed for name, allowed in guard.dtypes.items()}
            shape = replace(table.guard, dtypes={**table.guard.dtypes, **leaders})
            only = self.resolved(op.name).only_dtypes
            is_current = shape.versions is None or self.version in shape.versions
            for inputs, out in _expand(op, shape, None) if is_current else ():
                named = named_dtypes(op, inputs, out)
                others = {
                    dtype for name, dtype in named.items() if table.guard.same.get(name, name) not in leaders
                }
                if guard.admits_dtypes(named, self.version) and (only is None or others <= only):
                    yield inputs, out

    def takes(self, resolved: ResolvedOp, dtypes: Mapping[str, DType]) -> bool:
        only, version = resolved.only_dtypes, self.version
        return (
            resolved.listed
            and (only is None or only.issuperset(dtypes.values()))
            and (
                resolved.takes is None
                or any(guard.admits_dtypes(dtypes, version) for guard in resolved.takes)
            )
            and not any(guard.admits_dtypes(dtypes, version) for guard in resolved.rejects)
        )

    def not_taken(self, op: Op, inputs: tuple[DType, ...], out: DType | None) -> NotTaken:
        if not self.resolved(op.name).listed:
            return NotTaken(f"{self.name} has no op {op.name}")
        result = f" to {out.name}" if out else ""
        return NotTaken(
            f"in {self.name}, {op.name} does not take {', '.join(d.name for d in inputs)}{result}"
        )

    def result_dtype(
        self, resolved: ResolvedOp, inputs: tuple[DType, ...], attrs: Mapping[str, AttrValue | None] = {}
    ) -> DType:
        op, tables = resolved.op, resolved.tables
        if op.results:
            wanted = attrs.get(RESULT) or op.results[0]
            if wanted not in op.results:
                raise ValueNotTaken(unknown(f"result of {op.name}", str(wanted), op.results))
            tables = tuple(table for table in tables if wanted in table.guard.attrs[RESULT])
        if op.chooses_out:
            raise UsageError(f"{op.name} needs the dtype of its result")
        given = dict(zip(op.inputs, inputs, strict=True))
        outs = [
            (
                guard,
                given[guard.same[OUT]]
                if OUT in guard.same
                else next(iter(guard.dtypes[OUT].members), inputs[0]),
            )
            for guard in (table.guard for table in tables)
        ]
        for guard, out in outs:
            if any(
                test.admits_dtypes({**given, OUT: out}, self.version) for test in (guard, *resolved.rejects)
            ):
                return out
        raise self.not_taken(op, inputs, None)

    def _attribute_clauses(
        self, resolved: ResolvedOp, dtypes: Mapping[str, DType]
    ) -> dict[str, AttributeClause]:
        found = {}
        for name, clauses in resolved.attribute_clauses.items():
            for clause in clauses:
                if clause.guard.admits_dtypes(dtypes, self.version):
                    found[name] = clause
                    break
        if resolved.op.results:  # a signature has only the results of its dtype
            guards = [x.guard for x in resolved.tables if x.guard.admits_dtypes(dtypes, self.version)]
            own = tuple(x for x in resolved.op.results if any(x in guard.attrs[RESULT] for guard in guards))
            found[RESULT] = replace(found[RESULT], default=next(iter(own), None), values=own or None)
        return found

    def settings(self, resolved: ResolvedOp, dtypes: Mapping[str, DType], attrs: Attrs) -> Settings:
        op, settings = resolved.op, {}
        for name in attrs:
            if name not in op.attributes:
                raise UsageError(unknown(f"attribute of {op.name}", name, op.attributes))
        for name, clause in self._attribute_clauses(resolved, dtypes).items():
            attribute = op.attributes[name]
            settings[name] = attribute.default if clause.default is None else clause.default
            if name not in attrs:
                continue
            call, value = f"in {self.name}, {op.name} to {dtypes[OUT].name}", attrs[name]
            if other := dict(attribute.see).get(str(value)):
                raise ValueNotTaken(f"for {name}={value}, use the op {other}")
            if clause.status == "absent":
                raise NotTaken(f"{call} does not take {name}")
            if attribute.dtype and not math.isfinite(float(value)):
                raise ValueNotTaken(f"{name} must be finite, not {value}")
            if attribute.dtype and round_to(Rational(float(value)), attribute.dtype).fit & OVERFLOW:
                raise ValueNotTaken(f"{name} is a {attribute.dtype.name}, which cannot hold {value}")
            if not attribute.dtype and value not in (values := clause.values or attribute.values):
                choices = [show_attr(each) for each in values]
                if op.lists and name == ACCUMULATOR:
                    raise ValueNotTaken(unknown(ACCUMULATOR, str(value), choices))
                shown = f"the text {value!r}" if value in choices else show_attr(value)
                raise ValueNotTaken(f"{call} does not take {name}={shown}, only {' or '.join(choices)}")
            if clause.status == "present":
                settings[name] = attrs[name]
        return settings

    def matters(self, resolved: ResolvedOp, dtypes: Mapping[str, DType], attribute: str) -> bool:
        """Whether an attribute could change any result. If not, varying it would only repeat cases."""

        def fits(guard: Guard) -> bool:
            return guard.admits_dtypes(dtypes, self.version)

        if resolved.op.lists and attribute == ACCUMULATOR:  # a caller names one, or gets the profile's
            return False
        if resolved.op.attributes[attribute].dtype or any(fits(clause.guard) for clause in resolved.through):
            return True
        if any(attribute in clause.guard.attrs for clause in resolved.rounding):
            return True
        for table in (table for table in resolved.tables if fits(table.guard)):
            if attribute in table.guard.attrs or any(
                attribute in step.attrs.values() for step in table.steps
            ):
                return True
            rows = [
                row for row in table.rows if all(any(fits(m.guard) for m in w) for w in (row.when, *row.only))
            ]
            if attribute == ROUNDING:
                root = table.value and table.value.root
                if isinstance(root, Name) and root.name in dtypes and dtypes[OUT].includes(dtypes[root.name]):
                    continue
                if any(isinstance(one, Rounded | Within) for row in rows for one in alternatives(row.then)):
                    return True
            if any(attribute in m.guard.attrs for row in rows for way in (row.when, *row.only) for m in way):
                return True
        return False


def _in_order(signatures: set[Signature], dtypes: Iterable[DType]) -> list[Signature]:
    place = {dtype: index for index, dtype in enumerate(dtypes)}
    return sorted(signatures, key=lambda sig: [place[dtype] for dtype in (*sig[0], sig[1])])


def _expand(op: Op, guard: Guard, only: frozenset[DType] | None) -> Iterator[Signature]:
    places = [list(guard.dtypes).index(guard.same.get(name, name)) for name in (*op.inputs, OUT)]
    for choice in product(*(each.members & only if only else each.members for each in guard.dtypes.values())):
        yield tuple([choice[place] for place in places[:-1]]), choice[places[-1]]


@lru_cache(maxsize=1 << 8)
def _claimed(
    op: Op, guards: tuple[Guard, ...], only: frozenset[DType] | None, dtypes: tuple[DType, ...]
) -> list[tuple[Signature, Mapping[str, DType]]]:
    """The signatures of some tables, which most profiles and versions share."""
    found = {signature for guard in guards for signature in _expand(op, guard, only)}
    return [(signature, named_dtypes(op, *signature)) for signature in _in_order(found, dtypes)]


def named_dtypes(op: Op, inputs: tuple[DType, ...], out: DType) -> dict[str, DType]:
    return dict(zip((*op.inputs, OUT), (*inputs, out), strict=True))


def _find_profile(spec: Spec, name: str) -> Profile:
    if path := profile_path(name):
        for profile in spec.profiles.values():
            if profile.at.file.path.resolve() == path.resolve():
                return profile
    if name not in spec.profiles:
        raise UsageError(unknown("profile", name, spec.profiles))
    return spec.profiles[name]
