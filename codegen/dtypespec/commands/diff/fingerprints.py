"""A cheap test that an op means the same on two sides, before any rule is built."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import lru_cache

from dtypespec.commands.diff.normal_forms import shared
from dtypespec.ir.resolve import ResolvedOp
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import ClassSet, DTypeSet, Op

# Where a thing was written and why has no bearing on results. Nor has a profile's ancestry, once folded in.
_IGNORED = {"at", "why", "about", "source", "profile", "parent", "agreed", "replaces", "shared", "examples"}


def fingerprint(semantics: Semantics, op: str) -> object:
    """Equal fingerprints mean equal results. Unequal ones mean nothing."""
    needed, pending = {}, [op]
    while pending:
        resolved = semantics.resolved(pending.pop())
        needed[resolved.op.name] = _of_op(resolved, semantics.version)
        uses = [step.op for table in resolved.tables for step in table.steps]
        uses += filter(None, [resolved.op.fold, semantics.spec.conversion if resolved.through else None])
        pending += [name for name in uses if name not in needed]
    return tuple(needed.items())


@lru_cache(maxsize=1 << 12)
def _of_op(resolved: ResolvedOp, version: int | None) -> object:
    def plain(node: object) -> object:
        match node:
            case DType():
                return shared(node)
            case range():
                return version in node
            case DTypeSet():
                return plain(node.members)
            case ClassSet():
                return node.mask, node.band
            case Op():
                return plain((node.inputs, node.attributes, node.fold, node.tied_inputs, node.chooses_out))
            case frozenset():
                return frozenset(map(plain, node))
            case tuple():
                return tuple(map(plain, node))
            case Mapping():
                return tuple((key, plain(value)) for key, value in node.items())
        if is_dataclass(node):
            return type(node), *(plain(getattr(node, f.name)) for f in fields(node) if f.name not in _IGNORED)
        return node

    return plain(resolved)
