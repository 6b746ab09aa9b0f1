"""A cheap test that an op means the same on two sides, before any rule is built."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import lru_cache

from dtypespec.commands.diff.normal_forms import shared
from dtypespec.ir.resolve import ResolvedOp
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import ACCUMULATOR, Attribute, ClassSet, DTypeSet, Op
from dtypespec.spec.units import Accumulator, Unit

# Where a thing was written and why has no bearing on results. Nor has a profile's ancestry, once folded in.
_IGNORED = {"at", "why", "about", "source", "profile", "parent", "agreed", "replaces", "shared", "examples"}
_IGNORED |= {"tried", "evidence", "sources"}
_OF_A_UNIT = _IGNORED | {"dtypes", "lengths"}


def fingerprint(semantics: Semantics, op: str) -> object:
    """Equal fingerprints mean equal results. Unequal ones mean nothing."""
    needed, pending = {}, [op]
    while pending:
        resolved = semantics.resolved(pending.pop())
        needed[resolved.op.name] = _of_op(resolved, semantics.version)
        uses = [step.op for table in resolved.tables for step in table.steps]
        uses += filter(None, [resolved.op.fold, semantics.spec.conversion if resolved.through else None])
        pending += [name for name in uses if name not in needed]
    # An accumulator's units count wherever a caller can name it.
    units = semantics.spec.accumulators.items() if semantics.spec.op(op).lists else ()
    return tuple(needed.items()), [(name, units_of(one)) for name, one in units]


def units_of(accumulator: Accumulator) -> object:
    return [(plain(unit.dtypes), plain(unit)) for unit in accumulator.units]


@lru_cache(maxsize=1 << 12)
def _of_op(resolved: ResolvedOp, version: int | None) -> object:
    return plain(resolved, version)


def plain(node: object, version: int | None = None) -> object:
    """What bears on results, in a form that compares equal between two specs."""

    def of(part: object) -> object:
        return plain(part, version)

    match node:
        case DType():
            return shared(node)
        case range():
            return node if version is None else version in node
        case DTypeSet():
            return of(node.members)
        case ClassSet():
            return node.mask, node.band
        case Op():
            shape = (
                node.fold,
                node.lists,
                node.optional,
                node.tied_inputs,
                node.chooses_out,
                node.reduced,
                node.dtype_only,
            )
            return of((node.inputs, node.attributes, shape))
        case Attribute(name) if name == ACCUMULATOR:  # a new one changes no result
            return name, node.default
        case Unit():
            return *(
                of(getattr(node, f.name)) for f in fields(node) if f.name not in _OF_A_UNIT
            ), node.lengths
        case frozenset():
            return frozenset(map(of, node))
        case tuple():
            return tuple(map(of, node))
        case Mapping():
            return tuple((key, of(value)) for key, value in node.items())
    if is_dataclass(node):
        return type(node), *(of(getattr(node, f.name)) for f in fields(node) if f.name not in _IGNORED)
    return node
