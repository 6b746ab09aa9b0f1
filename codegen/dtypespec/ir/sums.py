"""What lowering settles for a sum alone: the dtypes that a call leaves out, and how its terms are added."""

from collections.abc import Mapping
from typing import Any

from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken, Semantics, Signature
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import Name
from dtypespec.numerics.lists import factors, lone_sum
from dtypespec.spec.model import ACCUMULATOR, OUT
from dtypespec.spec.units import Accumulator, Unit


class NoUnit(NotTaken):
    """The accumulator that the caller names cannot do this call."""


def signature_of(semantics: Semantics, op: str, known: Mapping[str, DType]) -> Signature:
    """The dtypes of a call that gives only some. The result has the first input's, or its carrier's."""
    resolved = semantics.resolved(op)
    inputs, first = resolved.op.inputs, known[resolved.op.inputs[0]]
    usual = semantics.spec.dtypes[first.carrier] if first.carrier else first
    needs_out = False
    for guard in (table.guard for table in resolved.tables):
        dtypes = {name: known[name] for name in guard.dtypes if name in known}
        dtypes |= {guard.same[name]: known[name] for name in guard.same if name in known and name != OUT}
        dtypes = {name: dtype for name, dtype in dtypes.items() if name != OUT} | dict(known)
        if any(dtypes[name] not in own.members for name, own in guard.dtypes.items() if name in dtypes):
            continue
        for name, own in guard.dtypes.items():
            if name not in dtypes and (usual in own.members or name != OUT or len(own.members) == 1):
                dtypes[name] = usual if usual in own.members else min(own.members, key=_familiarity)
        if OUT in guard.dtypes and OUT not in dtypes:
            needs_out = True
            continue
        dtypes = {name: dtypes[leader] for name, leader in guard.same.items()} | dtypes
        if guard.admits_dtypes(dtypes, semantics.version):
            return tuple(dtypes[name] for name in inputs), dtypes[OUT]
        for name in (name for name, leader in guard.same.items() if leader == OUT and name in known):
            raise NotTaken(
                f"{name} must have the result's dtype, {dtypes[OUT].name}, and it is {known[name].name}"
            )
    given = tuple(known[name] for name in inputs if name in known)
    if needs_out:
        raise NotTaken(f"{op} of {', '.join(dtype.name for dtype in given)} needs the dtype of its result")
    raise semantics.not_taken(resolved.op, given, known.get(OUT))


def _familiarity(dtype: DType) -> tuple[int, str]:
    return dtype.unfamiliarity, dtype.name


def accumulation(rule: Rule) -> dict[str, Any]:
    """The `works_in` and the `unit` of a call. Raises `NoUnit`."""
    assert rule.op.lists
    clauses = (
        c for c in rule.resolved.works_in if c.guard.admits_dtypes(rule.dtypes, rule.semantics.version)
    )
    choices = next((clause.dtypes for clause in clauses), rule.table.works_in) if rule.out.is_float else ()
    floats = [dtype for name in rule.op.lists.inputs if (dtype := rule.dtypes[name]).is_float]
    holding = (one for one in choices if all(map(one.includes, floats)))
    works_in = next(holding, choices[-1]) if choices else None
    if not (name := rule.settings.get(ACCUMULATOR)):
        return {"works_in": works_in, "unit": None}
    accumulator = rule.semantics.spec.accumulators[str(name)]
    if not accumulator.units:
        return {"works_in": None, "unit": None}
    try:
        return {"works_in": works_in, "unit": _unit(rule, accumulator)}
    except NoUnit:
        if ACCUMULATOR in rule.attrs:
            raise
        return {"works_in": works_in, "unit": None}  # a profile's own serves the dtypes that it has


def unit_factors(rule: Rule) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """The lists and the scales whose product is the term, if an accumulator can do the sum."""
    assert rule.op.lists and rule.table.value
    total = lone_sum(rule.table.value.root)
    if total is None or rule.op.lists.gives not in ("one", "matrix"):
        return None
    names = [each.name for each in factors(total.args[0]) if isinstance(each, Name)]
    lists, scales = (
        tuple(x for x in names if x in own) for own in (rule.op.lists.inputs, rule.op.lists.per_block)
    )
    return (lists, scales) if 1 <= len(lists) <= 2 and len(lists + scales) == len(names) else None


def _unit(rule: Rule, accumulator: Accumulator) -> Unit:
    if (named := unit_factors(rule)) is None:
        raise NoUnit(f"{accumulator.name} gives one sum of products, and {rule.op.name} is not that")
    lists, scales = (tuple(rule.dtypes[name] for name in names) for names in named)
    for unit in accumulator.units:
        if unit.takes(lists, scales, rule.out):
            return unit
    asked = " by ".join(dict.fromkeys(dtype.name for dtype in lists))
    asked += f" with {scales[0].name} scales" if scales else ""
    offered = "; ".join(dict.fromkeys(unit.describe_dtypes() for unit in accumulator.units))
    raise NoUnit(
        f"the accumulator {accumulator.name} has no entry for {asked} to {rule.out.name}. It has {offered}"
    )
