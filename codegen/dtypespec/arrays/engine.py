"""One version of one profile: which calls it takes, and the plan for each."""

import importlib
import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from .formats import Format
from .model import AttributeClause, Catalogue, Changes, Op, Setting, Table
from .operand import Operand
from .plan import Call, Plan
from .router import PlainRouter, Router


@cache
def _resolve(catalogue: Catalogue, name: str, op: str) -> Op:
    profile = catalogue.profiles[name]
    module = f"{catalogue.package}.{profile.folder}.{op}"
    if profile.parent is None:
        base: Op = importlib.import_module(module).OP
        return base
    parent = _resolve(catalogue, profile.parent, op)
    if not (op in profile.ops or profile.only_listed_ops or profile.dtypes or profile.flush):
        return parent
    own: Changes = importlib.import_module(module).CHANGES if op in profile.ops else Changes()
    old, tables = parent.clauses, {table.name: table for table in parent.tables}
    return replace(
        parent,
        tables=tuple(tables[each] if isinstance(each, str) else each for each in own.tables or tables),
        parent=parent,
        listed=op in profile.ops or (parent.listed and not profile.only_listed_ops),
        clauses=Changes(
            takes=old.takes if own.takes is None else own.takes,
            rejects=old.rejects if own.rejects is None else own.rejects,
            attributes={a: own.attributes.get(a, ()) + old.attributes.get(a, ()) for a in parent.attributes},
            rounding=own.rounding + old.rounding,
            through=own.through + old.through,
            flush=own.flush + profile.flush + old.flush,
        ),
    )


class Engine:
    def __init__(self, catalogue: Catalogue, reference: str, shortcuts: bool = True) -> None:
        """Without `shortcuts`, every element goes through the row code."""
        name, at, version = reference.partition("@")
        if name not in catalogue.profiles:
            raise ValueError(f"unknown profile {name!r}; there are {', '.join(catalogue.profiles)}")
        versions = catalogue.profiles[name].versions
        if at and version not in map(str, versions or ()):
            has = f"versions {versions[0]} to {versions[-1]}" if versions else "no versions"
            raise ValueError(f"there is no {reference}: {name} has {has}")
        self.catalogue, self.profile = catalogue, name
        self.router = Router() if shortcuts else PlainRouter()
        self.version = int(version) if at else versions[-1] if versions else None
        self.name = f"{name}@{self.version}" if versions and len(versions) > 1 else name
        self.checked_plan = lru_cache(maxsize=1 << 10)(self._checked_plan)
        self._plans = lru_cache(maxsize=1 << 10)(self._plan)

    def op(self, name: str) -> Op:
        return _resolve(self.catalogue, self.profile, name)

    def _only_dtypes(self) -> Container[Format]:
        name: str | None = self.profile
        while name is not None:
            profile = self.catalogue.profiles[name]
            if profile.dtypes is not None:
                return profile.dtypes
            name = profile.parent
        return self.catalogue.formats

    def _facts(self, op: Op, inputs: Sequence[Format], out: Format) -> dict[str, object]:
        return dict(zip(op.inputs, inputs, strict=True), out=out, versions=self.version)

    def _not_taken(self, op: Op, inputs: Sequence[Format], out: Format | None) -> TypeError:
        if not op.listed:
            return TypeError(f"the profile {self.name} has no op {op.name}")
        given = ", ".join(f.name for f in inputs) + (f" to {out}" if op.chooses_out else "")
        if len(inputs) > len(op.tied):
            given += f" for {', '.join(op.inputs)}; give a Python number its dtype, as in numpy.int8(0)"
        return TypeError(f"in the profile {self.name}, {op.name} does not take {given}")

    def _result(self, op: Op, inputs: Sequence[Format]) -> Format:
        for table in op.tables:
            wanted = table.when.tests["out"]
            outs = [inputs[op.inputs.index(wanted)]] if isinstance(wanted, str) else self.catalogue.formats
            for out in outs:
                if table.when.holds(self._facts(op, inputs, out)):
                    return out
        raise self._not_taken(op, inputs, None)

    def _checked_plan(
        self, op: Op, inputs: tuple[Format, ...], out: Format | None, given: tuple[Setting, ...], strict: bool
    ) -> Plan:
        """For a user's call, which the profile's limits bind. An attribute that was left out is None."""
        out = out or self._result(op, inputs)
        facts, only, clauses = self._facts(op, inputs, out), self._only_dtypes(), op.clauses
        if (
            not (op.listed and all(f in only for f in (*inputs, out)))
            or not (clauses.takes is None or any(when.holds(facts) for when in clauses.takes))
            or any(when.holds(facts) for when in clauses.rejects or ())
        ):
            raise self._not_taken(op, inputs, out)
        settings = {}
        for (name, attribute), value in zip(op.attributes.items(), given, strict=True):
            clause = next(
                (c for c in clauses.attributes.get(name, ()) if c.when.holds(facts)), AttributeClause()
            )
            settings[name] = attribute.default if clause.default is None else clause.default
            if value is None:
                continue
            place, choices = (
                f"in the profile {self.name}, {op.name} to {out}",
                clause.values or attribute.values,
            )
            if isinstance(value, str) and value in attribute.see:
                raise ValueError(f"for {name}={value!r}, call {attribute.see[value]} in place of {op.name}")
            if clause.status == "absent":
                raise TypeError(f"{place} takes no {name}")
            if attribute.dtype and not math.isfinite(value := float(value)):
                raise ValueError(f"{name} must be finite, not {value}")
            if not attribute.dtype and value not in choices:
                raise ValueError(f"{place} takes {name} = {' or '.join(map(repr, choices))}, not {value!r}")
            if clause.status == "present":
                settings[name] = value
        return self.plan(op, inputs, out, settings, strict)

    def plan(
        self,
        op: Op,
        inputs: tuple[Format, ...],
        out: Format | None,
        settings: Mapping[str, Setting],
        strict: bool = False,
        visited: frozenset[Format] = frozenset(),
    ) -> Plan:
        """For a step, which may use any table. `visited` has the dtypes that it has gone through."""
        values = tuple(settings.get(name, attribute.default) for name, attribute in op.attributes.items())
        return self._plans(op, inputs, out, values, strict, visited)

    def _plan(
        self,
        op: Op,
        inputs: tuple[Format, ...],
        out: Format | None,
        values: tuple[Setting, ...],
        strict: bool,
        visited: frozenset[Format],
    ) -> Plan:
        out = out or self._result(op, inputs)
        dtypes, settings = self._facts(op, inputs, out), dict(zip(op.attributes, values, strict=True))
        facts = {"rounding": None, **dtypes, **settings}
        table = next((table for table in op.tables if table.when.holds(facts)), None)
        if table is None:
            raise self._not_taken(op, inputs, out)
        modes = (mode for when, mode in op.clauses.rounding if when.holds(facts))
        facts["rounding"] = rounding = str(settings.get("rounding") or next(modes, table.rounding))
        plan = Plan(self, op, inputs, out, settings, strict, table, rounding, facts)

        middle = next((middle for when, middle in op.clauses.through if when.holds(facts)), None)
        ends = {inputs[op.inputs.index(op.tied[0])], *[out] * op.chooses_out}
        if middle and middle not in ends | visited and not op.fold:
            return replace(plan, table=self._through(plan, middle, visited | ends | {middle}))
        flush = next((flush for flush in op.clauses.flush if flush.when.holds(dtypes)), None)
        if flush is None:
            return plan
        return replace(plan, flush_inputs=flush.inputs, flush_result=out in flush.result and out.has_zero)

    def _through(self, plan: Plan, middle: Format, visited: frozenset[Format]) -> Table:
        """Converts the inputs, runs the op there with the call's settings, and converts back if need be."""
        op, strict, conversion = plan.op, plan.strict, self.op(self.catalogue.conversion)
        seen = visited if op.name == conversion.name else frozenset({middle})
        first = [
            self.plan(conversion, (f,), middle, {}, strict, seen) if name in op.tied else None
            for name, f in zip(op.inputs, plan.inputs, strict=True)
        ]
        formats = tuple(middle if step else f for step, f in zip(first, plan.inputs, strict=True))
        inner = self.plan(op, formats, plan.out if op.chooses_out else None, plan.settings, strict, visited)

        def result(c: Call, *inputs: Operand) -> Operand:
            converted = (c.follow(step, x) if step else x for step, x in zip(first, inputs, strict=False))
            found = c.follow(inner, *converted)
            return found if inner.out is plan.out else c.step(conversion.name, found, dtype=plan.out)

        return plan.table.in_steps("through", result)
