"""Explains a call whose inputs are promoted first."""

from collections.abc import Sequence
from dataclasses import replace
from math import copysign, inf, nan

from dtypespec.errors import UsageError
from dtypespec.exact.explain import Explanation, explain_bits
from dtypespec.exact.promote import converted, number_bits
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_number, parse_value, show
from dtypespec.spec.model import Operand


def explain_promoted(rule: Rule, operands: Sequence[Operand], texts: Sequence[str]) -> Explanation:
    """`rule` is for the promoted dtypes, and `operands` are those of the values as typed."""
    semantics, op = rule.semantics, rule.op
    if len(texts) != len(operands):
        raise UsageError(
            f"{op.name} takes {len(operands)} value(s) ({', '.join(op.inputs)}), not {len(texts)}"
        )
    inputs, notes = [], []
    try:
        for name, text, operand, dtype in zip(op.inputs, texts, operands, rule.inputs, strict=True):
            if isinstance(operand, DType):
                bits = parse_value(text, operand)
                text, bits = show(operand, bits), converted(semantics, bits, operand, dtype)
            else:
                bits = number_bits(semantics, op.name, _number(text, operand), dtype)
            inputs.append(bits)
            if operand is not dtype:
                notes.append(f"{name} = {text}, from {operand} to {dtype}")
    except (ValueError, OverflowError) as error:
        raise UsageError(str(error)) from None
    return replace(explain_bits(rule, inputs), promoted=tuple(notes))


def _number(text: str, kind: str) -> float:
    datum = parse_number(text)
    if datum and kind == "python_float":
        size = int(abs(datum.value.numerator)) / int(datum.value.denominator)  # rounds correctly
        return copysign({"finite": size, "inf": inf}.get(datum.kind, nan), -1 if datum.negative else 1)
    whole = datum and datum.kind == "finite" and datum.value.denominator == 1
    if datum and whole and (kind == "python_int" or datum.value in (0, 1)):
        return int(datum.value)
    raise ValueError(f"{text[:80]!r} is not a {kind}")
