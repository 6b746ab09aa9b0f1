"""The one lowering: from an op, a profile, dtypes and attributes to a `Rule`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

from dtypespec.errors import UsageError
from dtypespec.ir.boxes import bind_rows
from dtypespec.ir.numbers import attribute_bits, with_attributes
from dtypespec.ir.promotion import check_widening
from dtypespec.ir.resolve import ResolvedOp
from dtypespec.ir.rule import BoundStep, Reduce, Rule, Sum
from dtypespec.ir.semantics import Attrs, NotTaken, Semantics, Settings, named_dtypes
from dtypespec.ir.sums import accumulation
from dtypespec.numerics.classes import ANY, EMPTY
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_value
from dtypespec.spec.model import (
    OUT,
    ROUNDING,
    ClassSet,
    Guard,
    Match,
    Op,
    Row,
    Table,
    TableStep,
    attribute_value,
)
from dtypespec.spec.outcomes import NoResult

_STEPS_KEPT = 1 << 15  # a number attribute has no end of values


def lower(
    semantics: Semantics,
    op: str,
    inputs: Sequence[DType],
    out: DType | None = None,
    attrs: Attrs | None = None,
) -> Rule:
    """The rule for a call. Raises `NotTaken`."""
    resolved, inputs, attrs = semantics.resolved(op), tuple(inputs), dict(attrs or {})
    if len(inputs) != len(resolved.op.inputs):
        raise UsageError(f"{op} takes {len(resolved.op.inputs)} input(s), not {len(inputs)}")
    if out and (wide := _widened(resolved.op, inputs, out)):
        return promoted(lower(semantics, op, wide, out, attrs), inputs, widens=True)
    out = out or semantics.result_dtype(resolved, inputs, attrs)
    dtypes = named_dtypes(resolved.op, inputs, out)
    for guard in resolved.rejects if resolved.listed else ():
        if guard.admits_dtypes(dtypes, semantics.version):
            return _rejection(semantics, resolved, guard, inputs, out, attrs)
    if not semantics.takes(resolved, dtypes):
        raise semantics.not_taken(resolved.op, inputs, out)
    return _bind(semantics, resolved, inputs, out, attrs, semantics.settings(resolved, dtypes, attrs))


def _widened(op: Op, inputs: tuple[DType, ...], out: DType) -> tuple[DType, ...] | None:
    """The dtypes in which a call runs, if it asks for a result that is wider than its inputs."""
    named = dict(zip(op.inputs, inputs, strict=True))
    if not op.can_widen or out is named[op.tied_inputs[0]]:
        return None
    for name in op.tied_inputs:
        check_widening(op, named[name], out)
    return tuple((named | dict.fromkeys(op.tied_inputs, out)).values())


def rules_of(semantics: Semantics, op: str) -> Iterator[Rule]:
    """A rule for every signature, rejected ones last, and every choice of the attributes that matter."""
    for inputs, out in semantics.signatures(op):
        yield from rules_for(semantics, op, inputs, out)
    for inputs, out in semantics.rejected_signatures(op):
        yield lower(semantics, op, inputs, out)


def rules_for(semantics: Semantics, op: str, inputs: tuple[DType, ...], out: DType) -> Iterator[Rule]:
    resolved = semantics.resolved(op)
    dtypes, choices = named_dtypes(resolved.op, inputs, out), semantics.attribute_choices(op, inputs, out)
    varied = {name: values for name, values in choices.items() if semantics.matters(resolved, dtypes, name)}
    for values in product(*varied.values()):
        yield lower(semantics, op, inputs, out, dict(zip(varied, values, strict=True)))


def lower_step(
    semantics: Semantics,
    resolved: ResolvedOp,
    inputs: tuple[DType, ...],
    out: DType | None,
    settings: Settings,
    visited: frozenset[DType] = frozenset(),
) -> Rule:
    """The profile's limits on dtypes and attributes bind callers, not steps."""
    settings = {name: settings.get(name, each.default) for name, each in resolved.op.attributes.items()}
    key, memo = (resolved, inputs, out, *settings.values(), visited), semantics.lowered
    rule: Rule | None = memo.get(key)
    if rule is None:
        if len(memo) >= _STEPS_KEPT:
            memo.clear()
        out = out or semantics.result_dtype(resolved, inputs, settings)
        rule = memo[key] = _bind(semantics, resolved, inputs, out, {}, settings, visited)
    return rule


def conversion(
    semantics: Semantics, source: DType, out: DType, visited: frozenset[DType] = frozenset()
) -> Rule:
    """The profile's own way from one dtype to another. The spec must have that op loaded."""
    return lower_step(semantics, semantics.resolved(semantics.spec.conversion), (source,), out, {}, visited)


def inherited(rule: Rule) -> Rule | None:
    """The same call in the nearest ancestor profile that differs, if that has a table for it."""
    if rule.resolved.parent is None:
        return None
    try:
        return lower_step(rule.semantics, rule.resolved.parent, rule.inputs, rule.out, rule.settings)
    except NotTaken:
        return None


@lru_cache(maxsize=1 << 10)
def promoted(rule: Rule, given: tuple[DType, ...], widens: bool = False) -> Rule:
    """For inputs of other dtypes, which steps convert first."""
    if given == rule.inputs:
        return rule
    steps, names = [], list(rule.op.inputs)
    for index, (name, source, wanted) in enumerate(zip(rule.op.inputs, given, rule.inputs, strict=True)):
        if source is not wanted:
            names[index] = f"{name} as {wanted.name}"
            steps.append(BoundStep(names[index], conversion(rule.semantics, source, wanted), (name,)))
    steps.append(BoundStep("result", rule, tuple(names)))
    emptied = replace(rule, rows=(), thresholds=(), flush_inputs=frozenset(), flush_result=False)
    return replace(emptied, inputs=given, steps=tuple(steps), widens=widens)


def _bind(
    semantics: Semantics,
    resolved: ResolvedOp,
    inputs: tuple[DType, ...],
    out: DType,
    attrs: Attrs,
    settings: Settings,
    visited: frozenset[DType] = frozenset(),
) -> Rule:
    op, version = resolved.op, semantics.version
    dtypes = named_dtypes(op, inputs, out)
    table = next((table for table in resolved.tables if table.guard.admits(dtypes, version, settings)), None)
    if table is None:
        raise semantics.not_taken(op, inputs, out)
    modes = (clause.mode for clause in resolved.rounding if clause.guard.admits(dtypes, version, settings))
    rounding = str(settings.get(ROUNDING) or next(modes, table.rounding))
    tested, call = (
        {**settings, ROUNDING: rounding},
        (semantics, resolved, inputs, out, attrs, settings, table, rounding),
    )

    middle = next((c.dtype for c in resolved.through if c.guard.admits(dtypes, version, tested)), None)
    ends = {dtypes[op.tied_inputs[0]], *([out] if op.chooses_out else [])}
    if middle and middle not in ends | visited and not op.is_reduction:
        return Rule(*call, (), _through(Rule(*call, ()), middle, visited | ends))

    flush = next((c for c in resolved.flush if c.guard.admits_dtypes(dtypes, version)), None)
    rows, thresholds = bind_rows(table, dtypes, version, tested)
    constants = attribute_bits(op, settings)
    parts: dict[str, Any] = {
        "rows": with_attributes(rows, op, constants, out),
        "thresholds": thresholds,
        "constants": constants,
        "flush_inputs": flush.inputs if flush else frozenset(),
        "flush_result": flush is not None and out in flush.result and out.has_zero,
    }
    if op.lists:
        parts |= accumulation(Rule(*call, ()))
        return Sum(*call, **parts, lists=op.lists)
    if op.fold:
        return Reduce(
            *call, **parts, pair=lower_step(semantics, semantics.resolved(op.fold), inputs * 2, None, {})
        )
    return _with_steps(Rule(*call, **parts), visited) if table.steps else Rule(*call, **parts)


def _with_steps(rule: Rule, visited: frozenset[DType]) -> Rule:
    for step in rule.table.steps:
        resolved = rule.semantics.resolved(step.op)
        settings = {
            name: rule.settings[text]
            if text in rule.settings
            else attribute_value(resolved.op.attributes[name], text)
            for name, text in step.attrs.items()
        }
        rule, names = _with_numbers_of(step, resolved.op, rule)
        dtypes = rule.dtypes
        out = dtypes[step.dtype] if isinstance(step.dtype, str) else step.dtype
        inputs = tuple(dtypes[name] for name in names)
        seen = visited | {rule.inputs[0]} if step.op == rule.op.name else frozenset()
        if inputs[0] in seen:
            raise NotTaken(f"the step {step.name} leads back to {step.op} in {inputs[0].name}")
        inner = lower_step(rule.semantics, resolved, inputs, out, settings, seen)
        rule = replace(rule, steps=(*rule.steps, BoundStep(step.name, inner, names)))
    return rule


def _with_numbers_of(step: TableStep, op: Op, rule: Rule) -> tuple[Rule, tuple[str, ...]]:
    """Adds a step's constants to the rule. They and attributes take the dtype of the input beside them."""
    known = {name: dtype for name, dtype in rule.dtypes.items() if name != OUT}
    arrays = {
        own: known[x]
        for own, x in zip(op.inputs, step.inputs, strict=True)
        if x in known.keys() - rule.constants.keys()
    }
    names = []
    for own, text in zip(op.inputs, step.inputs, strict=True):
        peers = (arrays[peer] for peer in op.tied_inputs if peer in arrays and own in op.tied_inputs)
        fixed = {
            x for table in op.tables if own in table.guard.dtypes for x in table.guard.dtypes[own].members
        }
        otherwise = known.get(text) or (
            fixed.pop() if len(fixed) == 1 else next(iter(arrays.values()), rule.inputs[0])
        )
        dtype = arrays.get(own) or next(peers, otherwise)
        names.append(name := text if known.get(text) is dtype else f"{text} as {dtype.name}")
        if name in rule.dtypes:
            continue
        if text in known:
            converted = BoundStep(name, conversion(rule.semantics, known[text], dtype), (text,))
            rule = replace(rule, steps=(*rule.steps, converted))
            continue
        try:
            bits = parse_value(text, dtype)
        except ValueError as error:
            raise NotTaken(f"in the step {step.name}, {error}") from None
        rule = replace(
            rule, constants={**rule.constants, name: bits}, literals={**rule.literals, name: dtype}
        )
    return rule, tuple(names)


def _through(rule: Rule, middle: DType, visited: frozenset[DType]) -> tuple[BoundStep, ...]:
    """Convert the inputs, run the op there with the call's settings, and convert back if need be."""
    op, semantics = rule.op, rule.semantics
    seen = visited if op.name == semantics.spec.conversion else frozenset()
    steps, names, inputs = [], list(op.inputs), list(rule.inputs)
    for index, name in enumerate(op.inputs):
        if name in op.tied_inputs:
            inner = conversion(semantics, inputs[index], middle, seen | {middle})
            names[index], inputs[index] = f"{name} as {middle.name}", middle
            steps.append(BoundStep(names[index], inner, (name,)))
    out = rule.out if op.chooses_out else None
    inner = lower_step(semantics, rule.resolved, tuple(inputs), out, rule.settings, visited | {middle})
    steps.append(BoundStep(f"{op.name} in {middle.name}", inner, tuple(names)))
    if inner.out is not rule.out:
        back = conversion(semantics, inner.out, rule.out)
        steps.append(BoundStep(f"result as {rule.out.name}", back, (steps[-1].name,)))
    return tuple(steps)


def _rejection(
    semantics: Semantics,
    resolved: ResolvedOp,
    guard: Guard,
    inputs: tuple[DType, ...],
    out: DType,
    attrs: Attrs,
) -> Rule:
    op, own, at = resolved.op, resolved.own, guard.at
    anything = Match(Guard(at), dict.fromkeys(op.inputs, ClassSet("any", ANY | EMPTY)))
    cited = "The profile rejects these dtypes.", own.source if own else None, resolved.profile.name
    row = Row(op.name, "dtypes", "rejected", (anything,), NoResult("error"), at, *cited)
    table = Table(row.table, guard, op.inputs, (row,), at)
    rows, _ = bind_rows(table, {}, None, {})
    return Rule(semantics, resolved, inputs, out, attrs, {}, table, table.rounding, rows, rejected=True)
