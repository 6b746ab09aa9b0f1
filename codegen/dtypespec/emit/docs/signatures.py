"""The dtypes for which an op's page shows results."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import code, series, text
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken, Semantics, Signature
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_value
from dtypespec.spec.model import Op, Spec

# Shown beside the most familiar dtype of their kind, wherever the spec has them and the op takes them.
_ALSO = {
    "float": ("float16", "bfloat16", "float8_e4m3fn", "float8_e5m2"),
    "int": ("int64", "int8", "uint8"),
}


class Shown(NamedTuple):
    inputs: tuple[DType, ...]
    out: DType
    dtype: DType  # the one that changes from one signature of a family to the next

    def caption(self, op: Op, count: int | None = None) -> str:
        """With {} for the dtype that changes. The first `count` inputs are enough to tell the signature."""
        if self.dtype not in self.inputs:
            return f"{_inputs_words(self.inputs)} to {{}}"
        named = zip(op.inputs, self.inputs[:count], strict=False)
        others = series(
            f"{code(dtype.name)} {text(name)}" for name, dtype in named if dtype is not self.dtype
        )
        out = "itself" * (not op.lists) if self.out is self.dtype else code(self.out.name)
        return "{}" + f" to {out}" * bool(op.chooses_out and out) + f", with {others}" * bool(others)


def signature_words(op: Op, inputs: Sequence[DType], out: DType) -> str:
    return _inputs_words(inputs) + f" to {code(out.name)}" * op.chooses_out


def _inputs_words(inputs: Sequence[DType]) -> str:
    return series(code(dtype.name) for dtype in (inputs if len(set(inputs)) > 1 else inputs[:1]))


def strangeness(signature: Signature) -> list[int]:
    inputs, out = signature
    return [dtype.unfamiliarity + (not dtype.signed) for dtype in (*inputs, out)]


def alone(op: Op, signature: Signature) -> Shown:
    """In a conversion to a float it is the result's dtype that changes. Elsewhere it is an input's."""
    inputs, out = signature
    if op.chooses_out and not op.lists and out.is_float and out not in inputs:
        return Shown(inputs, out, out)
    leader = inputs[0 if op.lists else op.inputs.index(op.tied_inputs[0])]
    return Shown(inputs, out, next((dtype for dtype in (leader, *inputs) if dtype.is_float), leader))


def relatives(spec: Spec, first: Shown, known: Collection[Signature]) -> Iterator[Shown]:
    """The known signatures that have another usual dtype in place of the one that changes."""
    if any(dtype.values for dtype in (*first.inputs, first.out)):  # such a format is no usual partner
        return
    for other in (spec.dtypes[name] for name in _ALSO.get(first.dtype.kind, ()) if name in spec.dtypes):
        *inputs, out = (other if dtype is first.dtype else dtype for dtype in (*first.inputs, first.out))
        # An index keeps its dtype, although it may happen to be the input's.
        fitting = (x for x in (out, first.out) if (tuple(inputs), x) in known)
        if other is not first.dtype and (result := next(fitting, None)):
            yield Shown(tuple(inputs), result, other)


def rules_by_profile(
    profiles: Sequence[Semantics], op: Op, inputs: tuple[DType, ...], out: DType
) -> dict[str, Rule]:
    rules = {}
    for semantics in profiles:
        with suppress(NotTaken):
            rules[semantics.profile.name] = lower(semantics, op.name, inputs, out)
    return rules


@cache
def held(dtype: DType, name: str) -> int | None:
    try:
        bits = parse_value(name, dtype)
    except ValueError:
        return None
    return None if name == "-0" and not dtype.has_negative_zero else bits


def counterpart(source: DType, bits: int, dtype: DType) -> int | None:
    """The same value in another dtype, or the same limit. None if that dtype lacks it."""
    if dtype is source:
        return bits
    return held(dtype, wording.limit_or_number(source, bits))
