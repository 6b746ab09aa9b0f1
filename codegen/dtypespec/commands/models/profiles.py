"""The spec, the profiles and the rules that go with a model."""

from collections.abc import Sequence
from importlib.util import find_spec as find_module
from math import isfinite

import numpy as np

from dtypespec.errors import UsageError
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.spec import Spec
from dtypespec.spec.model import AttrValue
from dtypespec.spec.references import split_version

_ONNX = ("onnx", "onnxruntime")  # the profiles whose versions are opsets


def require_onnx(command: str) -> None:
    if find_module("onnx") is None:
        raise UsageError(f"{command} needs the onnx package: pip install 'dtypespec[audit]'")


def at_opset(spec: Spec, reference: str, opset: int) -> Semantics:
    """A profile that counts its versions in opsets takes the model's, unless one is pinned."""
    newest = Semantics(spec, reference)
    versions = newest.profile.versions or ()
    is_onnx = any(profile.name.partition(":")[0] in _ONNX for profile in newest.profile.lineage)
    if not is_onnx or len(versions) < 2 or split_version(reference)[1]:
        return newest
    nearest = min(versions, key=lambda version: abs(version - opset))
    if nearest != opset and newest.profile.kind != "runtime":
        raise UsageError(
            f"the model has opset {opset}, but {reference} covers {versions[0]} to {versions[-1]}; "
            f"convert the model, or write {reference}@{nearest} to judge it by the nearest"
        )
    return Semantics(spec, f"{reference}@{nearest}")


def rule_for(
    side: Semantics, op: str, given: Sequence[tuple[str, AttrValue]], dtypes: Sequence[DType], out: DType
) -> Rule:
    """Raises NotTaken. A profile that lacks one of the node's choices does what it always does."""
    plain = lower(side, op, dtypes, out)
    offered = side.attribute_choices(op, tuple(dtypes), out)
    for name, value in given:
        is_fixed = name not in offered and plain.op.attributes[name].dtype
        if is_fixed and np.float32(value) != np.float32(plain.settings[name] or 0):
            raise NotTaken(f"{side.name} has {op} only with {name}={plain.settings[name]}")
    attrs = {
        name: value
        for name, value in given
        if name in offered and (value in offered[name] or plain.op.attributes[name].dtype)
        if value != plain.settings.get(name)
    }
    if not all(isfinite(value) for value in attrs.values() if isinstance(value, float)):
        raise NotTaken(f"an attribute of {op} is not finite")
    return lower(side, op, dtypes, out, attrs) if attrs else plain
