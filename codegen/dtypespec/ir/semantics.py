"""One version of one profile: which dtypes and attributes each op takes, and the rule for each choice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from typing import TypeAlias

from gmpy2 import mpq

from dtypespec.errors import UsageError, unknown
from dtypespec.ir.resolve import ResolvedOp, resolve
from dtypespec.ir.rule import BoundStep, Rule, bind_rows
from dtypespec.numerics.classes import ANY, EMPTY
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import Name
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.spec.conditions import attribute_value
from dtypespec.spec.loader import profile_path, split_version
from dtypespec.spec.model import (
    DEFAULT,
    OUT,
    ROUNDING,
    AttributeClause,
    AttrValue,
    ClassSet,
    Guard,
    Match,
    Op,
    Profile,
    Row,
    Spec,
    Table,
    show_attr,
)
from dtypespec.spec.outcomes import NoResult, Rounded, Within, alternatives

Signature: TypeAlias = tuple[tuple[DType, ...], DType]  # the inputs' dtypes, and the result's
Attrs: TypeAlias = Mapping[str, AttrValue]
Settings: TypeAlias = Mapping[str, AttrValue | None]


class NotTaken(UsageError):
    """The profile does not have this op, or not with these dtypes or attributes."""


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
        self._inner_rules: dict[object, Rule] = {}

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
        return [signature for signature, dtypes in claimed if self._takes(resolved, dtypes)]

    def rejected_signatures(self, op: str) -> list[Signature]:
        resolved = self.resolved(op)
        guards = resolved.rejects if resolved.listed else ()
        found = {sig for guard in guards for sig in self._expand_rejected(resolved.op, guard)}
        return _in_order(found, self.spec.dtypes.values())

    def rules(self, op: str) -> Iterator[Rule]:
        """A rule for every signature, rejected ones last, and every choice of the attributes that matter."""
        for inputs, out in self.signatures(op):
            yield from self.rules_for(op, inputs, out)
        for inputs, out in self.rejected_signatures(op):
            yield self.rule(op, inputs, out)

    def rules_for(self, op: str, inputs: tuple[DType, ...], out: DType) -> Iterator[Rule]:
        resolved = self.resolved(op)
        dtypes = _named(resolved.op, inputs, out)
        choices = self.attribute_choices(op, inputs, out)
        varied = {name: values for name, values in choices.items() if self._matters(resolved, dtypes, name)}
        for values in product(*varied.values()):
            yield self.rule(op, inputs, out, dict(zip(varied, values, strict=True)))

    def attribute_choices(
        self, op: str, inputs: tuple[DType, ...], out: DType
    ) -> dict[str, tuple[AttrValue, ...]]:
        """The attributes that exist for a signature, with their values."""
        resolved = self.resolved(op)
        clauses = self._attribute_clauses(resolved, _named(resolved.op, inputs, out))
        return {
            name: clause.values or resolved.op.attributes[name].values
            for name, clause in clauses.items()
            if clause.status != "absent"
        }

    def rule(
        self, op: str, inputs: Sequence[DType], out: DType | None = None, attrs: Attrs | None = None
    ) -> Rule:
        """The rule for a call. Raises `NotTaken`."""
        resolved, inputs, attrs = self.resolved(op), tuple(inputs), dict(attrs or {})
        if len(inputs) != len(resolved.op.inputs):
            raise UsageError(f"{op} takes {len(resolved.op.inputs)} input(s), not {len(inputs)}")
        out = out or self._result_dtype(resolved, inputs)
        dtypes = _named(resolved.op, inputs, out)
        if resolved.listed:
            for guard in resolved.rejects:
                if guard.admits_dtypes(dtypes, self.version):
                    return self._rejection(resolved, guard, inputs, out, attrs)
        if not self._takes(resolved, dtypes):
            raise self._not_taken(resolved.op, inputs, out)
        return self._bind(resolved, inputs, out, attrs, self._settings(resolved, dtypes, attrs))

    def inner_rule(
        self,
        resolved: ResolvedOp,
        inputs: tuple[DType, ...],
        out: DType | None,
        settings: Settings,
        visited: frozenset[DType] = frozenset(),
    ) -> Rule:
        """The rule for a step. The profile's limits on dtypes and attributes bind callers, not steps."""
        key = resolved, inputs, out, tuple(settings.items()), visited
        if key not in self._inner_rules:
            defaults = {name: attribute.default for name, attribute in resolved.op.attributes.items()}
            out = out or self._result_dtype(resolved, inputs)
            self._inner_rules[key] = self._bind(resolved, inputs, out, {}, {**defaults, **settings}, visited)
        return self._inner_rules[key]

    def _expand_rejected(self, op: Op, guard: Guard) -> Iterator[Signature]:
        """What the guard does not name is as in the op's tables, which need not take these dtypes."""
        for table in op.tables:
            leaders = {table.guard.same.get(name, name): allowed for name, allowed in guard.dtypes.items()}
            shape = replace(table.guard, dtypes={**table.guard.dtypes, **leaders})
            only = self.resolved(op.name).only_dtypes
            is_current = shape.versions is None or self.version in shape.versions
            for inputs, out in _expand(op, shape, None) if is_current else ():
                named = _named(op, inputs, out)
                others = {
                    dtype for name, dtype in named.items() if table.guard.same.get(name, name) not in leaders
                }
                if guard.admits_dtypes(named, self.version) and (only is None or others <= only):
                    yield inputs, out

    def _takes(self, resolved: ResolvedOp, dtypes: Mapping[str, DType]) -> bool:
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

    def _not_taken(self, op: Op, inputs: tuple[DType, ...], out: DType | None) -> NotTaken:
        if not self.resolved(op.name).listed:
            return NotTaken(f"{self.name} has no op {op.name}")
        result = f" to {out.name}" if out else ""
        return NotTaken(
            f"in {self.name}, {op.name} does not take {', '.join(d.name for d in inputs)}{result}"
        )

    def _result_dtype(self, resolved: ResolvedOp, inputs: tuple[DType, ...]) -> DType:
        op = resolved.op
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
            for guard in (table.guard for table in resolved.tables)
        ]
        for guard, out in outs:
            if any(
                test.admits_dtypes({**given, OUT: out}, self.version) for test in (guard, *resolved.rejects)
            ):
                return out
        raise self._not_taken(op, inputs, None)

    def _attribute_clauses(
        self, resolved: ResolvedOp, dtypes: Mapping[str, DType]
    ) -> dict[str, AttributeClause]:
        found = {}
        for name, clauses in resolved.attribute_clauses.items():
            for clause in clauses:
                if clause.guard.admits_dtypes(dtypes, self.version):
                    found[name] = clause
                    break
        return found

    def _settings(self, resolved: ResolvedOp, dtypes: Mapping[str, DType], attrs: Attrs) -> Settings:
        op, settings = resolved.op, {}
        for name in attrs:
            if name not in op.attributes:
                raise UsageError(unknown(f"attribute of {op.name}", name, op.attributes))
        for name, clause in self._attribute_clauses(resolved, dtypes).items():
            attribute = op.attributes[name]
            settings[name] = attribute.default if clause.default is None else clause.default
            if name not in attrs:
                continue
            if clause.status == "absent" or not (
                attribute.dtype or attrs[name] in (clause.values or attribute.values)
            ):
                setting = name if clause.status == "absent" else f"{name}={show_attr(attrs[name])}"
                raise NotTaken(f"in {self.name}, {op.name} to {dtypes[OUT].name} does not take {setting}")
            if clause.status == "present":
                settings[name] = attrs[name]
        return settings

    def _matters(self, resolved: ResolvedOp, dtypes: Mapping[str, DType], attribute: str) -> bool:
        """Whether an attribute could change any result. If not, varying it would only repeat cases."""

        def fits(guard: Guard) -> bool:
            return guard.admits_dtypes(dtypes, self.version)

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

    def _bind(
        self,
        resolved: ResolvedOp,
        inputs: tuple[DType, ...],
        out: DType,
        attrs: Attrs,
        settings: Settings,
        visited: frozenset[DType] = frozenset(),
    ) -> Rule:
        op, version = resolved.op, self.version
        dtypes = _named(op, inputs, out)
        table = next(
            (table for table in resolved.tables if table.guard.admits(dtypes, version, settings)), None
        )
        if table is None:
            raise self._not_taken(op, inputs, out)
        modes = (
            clause.mode for clause in resolved.rounding if clause.guard.admits(dtypes, version, settings)
        )
        rounding = str(settings.get(ROUNDING) or next(modes, table.rounding))
        tested = {**settings, ROUNDING: rounding}
        rule = partial(Rule, self, resolved, inputs, out, attrs, settings, table, rounding)

        middle = next((c.dtype for c in resolved.through if c.guard.admits(dtypes, version, tested)), None)
        ends = {dtypes[op.tied_inputs[0]], *([out] if op.chooses_out else [])}
        if middle and middle not in ends | visited and not op.fold:
            return rule((), self._through(rule(()), middle, visited | ends))

        flush = next((c for c in resolved.flush if c.guard.admits_dtypes(dtypes, version)), None)
        rows, thresholds = bind_rows(table, dtypes, version, tested)
        return rule(
            rows=rows,
            thresholds=thresholds,
            steps=self._steps(rule(())) if table.steps else (),
            constants={
                name: _number_bits(float(settings[name] or 0), attribute.dtype)
                for name, attribute in op.attributes.items()
                if attribute.dtype
            },
            fold=self.inner_rule(self.resolved(op.fold), inputs * 2, None, {}) if op.fold else None,
            flush_inputs=flush.inputs if flush else frozenset(),
            flush_result=flush is not None and out in flush.result and out.has_zero,
        )

    def _steps(self, rule: Rule) -> tuple[BoundStep, ...]:
        dtypes, steps = dict(rule.dtypes), []
        for step in rule.table.steps:
            resolved = self.resolved(step.op)
            settings = {
                name: rule.settings[text]
                if text in rule.settings
                else attribute_value(resolved.op.attributes[name], text)
                for name, text in step.attrs.items()
            }
            out = dtypes[step.dtype] if isinstance(step.dtype, str) else step.dtype
            inner = self.inner_rule(resolved, tuple(dtypes[name] for name in step.inputs), out, settings)
            steps.append(BoundStep(step.name, inner, step.inputs))
            dtypes[step.name] = inner.out
        return tuple(steps)

    def _through(self, rule: Rule, middle: DType, visited: frozenset[DType]) -> tuple[BoundStep, ...]:
        """Convert the inputs, run the op there with the call's settings, and convert back if need be."""
        op, conversion = rule.op, self.resolved(self.spec.conversion)
        seen = visited if op.name == self.spec.conversion else frozenset()
        steps, names, inputs = [], list(op.inputs), list(rule.inputs)
        for index, name in enumerate(op.inputs):
            if name in op.tied_inputs:
                inner = self.inner_rule(conversion, (inputs[index],), middle, {}, seen | {middle})
                names[index], inputs[index] = f"{name} as {middle.name}", middle
                steps.append(BoundStep(names[index], inner, (name,)))
        out = rule.out if op.chooses_out else None
        inner = self.inner_rule(rule.resolved, tuple(inputs), out, rule.settings, visited | {middle})
        steps.append(BoundStep(f"{op.name} in {middle.name}", inner, tuple(names)))
        if inner.out is not rule.out:
            back = self.inner_rule(conversion, (inner.out,), rule.out, {})
            steps.append(BoundStep(f"result as {rule.out.name}", back, (steps[-1].name,)))
        return tuple(steps)

    def _rejection(
        self, resolved: ResolvedOp, guard: Guard, inputs: tuple[DType, ...], out: DType, attrs: Attrs
    ) -> Rule:
        op, own = resolved.op, resolved.own
        anything = Match(Guard(guard.at), dict.fromkeys(op.inputs, ClassSet("any", ANY | EMPTY)))
        why, source = "The profile rejects these dtypes.", own.source if own else None
        row = Row(
            op.name,
            "dtypes",
            "rejected",
            (anything,),
            NoResult("error"),
            guard.at,
            why,
            source,
            resolved.profile.name,
        )
        table = Table(row.table, guard, op.inputs, (row,), guard.at)
        rows, _ = bind_rows(table, {}, None, {})
        return Rule(self, resolved, inputs, out, attrs, {}, table, table.rounding, rows, rejected=True)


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
    return [(signature, _named(op, *signature)) for signature in _in_order(found, dtypes)]


def _named(op: Op, inputs: tuple[DType, ...], out: DType) -> dict[str, DType]:
    return dict(zip((*op.inputs, OUT), (*inputs, out), strict=True))


def _number_bits(number: float, dtype: DType) -> int:
    return nearest_bits(mpq(number), dtype)


def _find_profile(spec: Spec, name: str) -> Profile:
    if path := profile_path(name):
        for profile in spec.profiles.values():
            if profile.at.file.path.resolve() == path.resolve():
                return profile
    if name not in spec.profiles:
        raise UsageError(unknown("profile", name, spec.profiles))
    return spec.profiles[name]
