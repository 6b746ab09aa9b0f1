"""Quantises and dequantises blocks exactly, by the ops that blocks.yaml names."""

from collections.abc import Sequence
from typing import NamedTuple

from dtypespec.errors import UsageError, unknown
from dtypespec.exact.evaluate import describe_call, preferred
from dtypespec.exact.promote import converted
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.dtype import Datum, DType, Rational
from dtypespec.numerics.literals import show_number
from dtypespec.spec.blocks import RULE, BlockFormat, Blocks, blocks_of
from dtypespec.spec.model import Spec
from dtypespec.spec.problems import Problem, SpecError
from dtypespec.spec.promotion import holds

_GROUP = 4


class Quantized(NamedTuple):
    """All bits."""

    elements: list[int]
    scales: list[int]
    tensor_scale: int | None = None


class BlockRules:
    """One format in one profile, for one row of a tensor. The last block may be short."""

    def __init__(self, semantics: Semantics, name: str, rule: str | None = None) -> None:
        blocks = blocks_of(semantics.spec)
        if blocks is None:
            raise UsageError("this spec has no blocks.yaml")
        self.semantics, self.blocks, self.format = semantics, blocks, blocks.format(name)
        self.rule = rule or self.format.rule

    def quantize(self, dtype: DType, values: Sequence[int]) -> Quantized:
        form, ops, factor_dtype = self.format, self.blocks.ops, self.blocks.factor
        wide = next((wide for wide in self.blocks.inputs if holds(wide, dtype)), None)
        if wide is None:
            raise NotTaken(f"no input dtype of {form.name} holds every {dtype.name}")
        values = [converted(self.semantics, bits, dtype, wide) for bits in values]
        factor = self._constant(form.unit)
        if form.tensor_rule:
            limit = form.element.max * form.scale.max
            factor = self._scale(wide, values, limit, factor, factor_dtype, form.tensor_rule)
        element = lower(self.semantics, ops.element, (wide, form.scale, factor_dtype), form.element)
        elements, scales = [], []
        for start in range(0, len(values), form.size):
            block = values[start : start + form.size]
            scales.append(self._scale(wide, block, form.element.max, factor, form.scale, self.rule))
            elements += [_result(element, bits, scales[-1], factor) for bits in block]
        return Quantized(elements, scales, factor if form.tensor_rule else None)

    def dequantize(self, quantized: Quantized, out: DType) -> list[int]:
        form, (elements, scales, tensor_scale) = self.format, quantized
        rule = lower(
            self.semantics, self.blocks.ops.value, (form.element, form.scale, self.blocks.factor), out
        )
        factor = self._constant(form.unit) if tensor_scale is None else tensor_scale
        return [_result(rule, bits, scales[at // form.size], factor) for at, bits in enumerate(elements)]

    def _scale(
        self, dtype: DType, values: Sequence[int], limit: Rational, factor: int, out: DType, rule: str
    ) -> int:
        semantics, ops, factor_dtype = self.semantics, self.blocks.ops, self.blocks.factor
        choices = semantics.spec.op(ops.scale).attributes.get(RULE)
        if choices and rule not in choices.values:
            raise UsageError(unknown(RULE, rule, map(str, choices.values)))
        magnitude = lower(semantics, ops.magnitude, (dtype,))
        magnitudes = [_result(magnitude, bits) for bits in values or [0]]
        largest = _folded(lower(semantics, ops.largest, (dtype,)), magnitudes)
        scale = lower(semantics, ops.scale, (dtype, factor_dtype, factor_dtype), out, {RULE: rule})
        return _result(scale, largest, self._constant(limit), factor)

    def _constant(self, value: Rational) -> int:
        bits = self.blocks.factor.encode(Datum.of(value))
        if bits is None:
            raise UsageError(f"{self.blocks.factor.name} cannot hold {show_number(value)} exactly")
        return bits


def _folded(rule: Rule, values: Sequence[int]) -> int:
    """A few at a time, since the evaluator tries every pair of a reduction's elements."""
    parts = [_result(rule, *values[start : start + _GROUP]) for start in range(0, len(values), _GROUP)]
    return parts[0] if len(parts) == 1 else _folded(rule, parts)


def _result(rule: Rule, *inputs: int) -> int:
    bits = preferred(rule, inputs)
    if bits is None:
        raise NotTaken(f"{rule.semantics.name} refuses {describe_call(rule, inputs)}")
    return bits


def block_problems(spec: Spec) -> list[Problem]:
    """The ops are proven with the rest, so what is left to show is that they take each format's dtypes."""
    try:
        blocks = blocks_of(spec)
    except SpecError as error:
        return error.problems
    if blocks is None or not spec.ops.keys() >= {*blocks.ops, spec.conversion}:
        return []
    for part, name in blocks.ops._asdict().items():
        op = spec.ops[name]
        count = 1 if part in ("magnitude", "largest") else 3
        if (len(op.inputs), op.is_reduction, op.chooses_out) != (count, part == "largest", count == 3):
            return [Problem(blocks.at, f"{name} does not have the inputs and result that `{part}` needs")]
    found = (_format_problem(Semantics(spec), blocks, form) for form in blocks.formats.values())
    return [problem for problem in found if problem]


def _format_problem(semantics: Semantics, blocks: Blocks, form: BlockFormat) -> Problem | None:
    rules = BlockRules(semantics, form.name)
    try:
        for dtype in blocks.inputs:
            rules.dequantize(rules.quantize(dtype, [dtype.bits_of(1)]), dtype)
    except NotTaken as error:
        return Problem(form.at, f"{error}; add these dtypes to that op's table")
    except UsageError as error:
        return Problem(form.at, str(error))
    return None
