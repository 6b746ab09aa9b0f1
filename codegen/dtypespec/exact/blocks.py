"""Quantises and dequantises blocks exactly, by the ops that blocks.yaml names."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from dtypespec.errors import UsageError
from dtypespec.exact.block_ways import Value, Way, given, verdict_of, ways_of
from dtypespec.exact.evaluate import Verdict
from dtypespec.ir.block_steps import LoweredStep, lower_steps
from dtypespec.ir.lower import conversion
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.allowed import Allowed, Span, union
from dtypespec.numerics.dtype import Datum, DType, Rational
from dtypespec.numerics.literals import show_number
from dtypespec.spec.block_steps import (
    ELEMENT,
    EPSILON,
    RULE,
    SCALE,
    TENSOR_SCALE,
    VALUE,
    ZERO_POINT,
    BlockStep,
    X,
)
from dtypespec.spec.blocks import BlockFormat, Blocks, blocks_of
from dtypespec.spec.model import Spec
from dtypespec.spec.problems import Problem, SpecError
from dtypespec.spec.promotion import holds

# No name in a spec has a space.
_UNIT, _LIMIT, _TENSOR_LIMIT = "the unit", "the limit", "the tensor limit"


class Quantized(NamedTuple):
    """All bits."""

    elements: list[int]
    scales: list[int]
    tensor_scale: int | None = None
    zero_points: list[int] | None = None


class Stored(NamedTuple):
    """One way in which a block may be quantised."""

    way: Way

    def verdict(self, part: str, bits: int | None = None) -> Verdict:
        """For the scale, the zero point, or the element that some bits of the block become."""
        verdict = verdict_of(self.way.shared[part] if bits is None else self.way.at(bits)[part])
        (allowed, row), (scale, _) = verdict, self.way.shared[SCALE]
        if part == SCALE or self.way.only_preferred or allowed.open or allowed.first is None:
            return verdict
        # Whatever else it holds, such a block reads back as no finite number, or as zeros.
        dtype, datum = allowed.dtype, scale.dtype.decode(scale.first or 0)
        if datum.kind != "finite":
            return Verdict(Allowed(dtype, open="unspecified"), row)
        if not datum.value and not (scale.open or scale.spans):
            finite = Span(allowed.first, dtype.bits_of(dtype.min), dtype.bits_of(dtype.max))
            is_finite = dtype.decode(allowed.first).kind == "finite"
            return Verdict(allowed._replace(values=(), spans=(finite,)), row) if is_finite else verdict
        return verdict


class BlockRules:
    """One format in one profile."""

    def __init__(self, semantics: Semantics, name: str, rule: str | None = None) -> None:
        blocks = blocks_of(semantics.spec)
        if blocks is None:
            raise UsageError("this spec has no blocks.yaml")
        self.semantics, self.blocks, self.format = semantics, blocks, blocks.format(name)
        if rule and not self.format.rule:
            raise NotTaken(f"{name} has no choice of {RULE}")
        self.rule = rule or self.format.rule
        self.forward, self.backward = cache(self._forward), cache(self._backward)
        self._numbers = cache(self._constants)

    def tensor_scale(
        self, dtype: DType, values: Sequence[int], only_preferred: bool = False
    ) -> list[Verdict]:
        """Each that is allowed, for a format that has one. `values` need not repeat."""
        steps = self.forward(dtype, True)
        ways = ways_of(Way((), X, dtype, self._numbers(), only_preferred), steps, values or [0])
        return [verdict_of(way.shared[TENSOR_SCALE]) for way in ways]

    def stored(
        self, dtype: DType, block: Sequence[int], tensor_scale: int | None, only_preferred: bool = False
    ) -> list[Stored]:
        start = Way((), X, dtype, self._given(tensor_scale), only_preferred)
        return [*map(Stored, ways_of(start, self.forward(dtype), [bits for bits, _ in groupby(block)]))]

    def values(
        self, shared: Sequence[int], tensor_scale: int | None, out: DType, only_preferred: bool = False
    ) -> "Values":
        """`shared` is a block's scale, and then its zero point if it has one."""
        form, values = self.format, dict(self._given(tensor_scale))
        values |= zip(form.shared, map(given, form.shared.values(), shared), strict=True)
        return Values(ways_of(Way((), ELEMENT, form.element, values, only_preferred), self.backward(out), ()))

    def quantize(self, dtype: DType, values: Sequence[int]) -> Quantized:
        """What the kernels give for a tensor of one row. The last block may be short."""
        form, width = self.format, self.format.shape[-1]
        whole = _only(self.tensor_scale(dtype, values, True)[0]) if form.tensor_rule else None
        elements, shared = [], {name: list[int]() for name in form.shared}
        for block in (values[start : start + width] for start in range(0, len(values), width)):
            (stored,) = self.stored(dtype, block, whole, True)
            elements += [_only(stored.verdict(ELEMENT, bits)) for bits in block]
            for name, found in shared.items():
                found.append(_only(stored.verdict(name)))
        return Quantized(elements, shared[SCALE], whole, shared.get(ZERO_POINT))

    def dequantize(self, quantized: Quantized, out: DType) -> list[int]:
        elements, scales, tensor_scale, zero_points = quantized
        shared = zip(scales, *filter(None, [zero_points]), strict=True)
        blocks = [self.values(each, tensor_scale, out, True) for each in shared]
        return [_only(blocks[at // self.format.shape[-1]].verdict(bits)) for at, bits in enumerate(elements)]

    def _given(self, tensor_scale: int | None) -> Mapping[str, Value]:
        whole = {} if tensor_scale is None else {TENSOR_SCALE: given(self.blocks.factor, tensor_scale)}
        return self._numbers() | whole

    def _constants(self) -> dict[str, Value]:
        form, dtype = self.format, self.blocks.factor
        numbers: dict[str, Rational] = {_UNIT: form.unit} | (
            {} if form.quantize else {_LIMIT: form.element.max}
        )
        numbers |= {_TENSOR_LIMIT: form.element.max * form.scale.max} if form.tensor_rule else {}
        for value in (value for value in numbers.values() if dtype.encode(Datum.of(value)) is None):
            raise UsageError(f"{dtype.name} cannot hold {show_number(value)} exactly")
        return {name: given(dtype, dtype.bits_of(value)) for name, value in numbers.items()}

    def _scale_steps(self, name: str, limit: str, factor: str, out: DType, rule: str) -> list[BlockStep]:
        ops, settings = self.blocks.ops, {RULE: rule}
        if EPSILON in self.semantics.spec.op(ops.scale).attributes:
            settings[EPSILON] = repr(self.format.epsilon)
        return [
            BlockStep("magnitude", ops.magnitude, (X,)),
            BlockStep("largest", ops.largest, ("magnitude",)),
            BlockStep(name, ops.scale, ("largest", limit, factor), out.name, tuple(settings.items())),
        ]

    def _lowered(self, steps: Sequence[BlockStep], first: Mapping[str, DType]) -> list[LoweredStep]:
        dtypes = {**first, **dict.fromkeys((_UNIT, _LIMIT, _TENSOR_LIMIT, TENSOR_SCALE), self.blocks.factor)}
        return lower_steps(self.semantics, steps, dtypes, list(first)[:1], self.rule)

    def _converting(self, name: str, dtype: DType, out: DType) -> LoweredStep:
        return LoweredStep(name, conversion(self.semantics, dtype, out), (name,), None, out, False)

    def _forward(self, dtype: DType, to_tensor_scale: bool = False) -> list[LoweredStep]:
        """Raises `NotTaken`."""
        form, steps = self.format, list(self.format.quantize)
        wide = next((wide for wide in self.blocks.inputs if holds(wide, dtype)), None)
        if wide is None:
            raise NotTaken(f"no input dtype of {form.name} holds every {dtype.name}")
        wide, factor = form.works_in or wide, TENSOR_SCALE if form.tensor_rule else _UNIT
        if to_tensor_scale:
            steps = self._scale_steps(
                TENSOR_SCALE, _TENSOR_LIMIT, _UNIT, self.blocks.factor, str(form.tensor_rule)
            )
        elif not steps:
            steps = self._scale_steps(SCALE, _LIMIT, factor, form.scale, str(self.rule))
            steps.append(BlockStep(ELEMENT, self.blocks.ops.element, (X, SCALE, factor), form.element.name))
        lowered = self._lowered(steps, {X: wide})
        for step in () if to_tensor_scale else lowered:
            wanted = {ELEMENT: form.element, **form.shared}.get(step.name)
            if wanted and (step.dtype, step.is_shared) != (wanted, step.name != ELEMENT):
                each = "element" if step.name == ELEMENT else "block"
                raise UsageError(f"the step {step.name} must give one {wanted.name} for each {each}")
        return lowered if wide is dtype else [self._converting(X, dtype, wide), *lowered]

    def _backward(self, out: DType) -> list[LoweredStep]:
        """Raises `NotTaken`."""
        form, factor = self.format, TENSOR_SCALE if self.format.tensor_rule else _UNIT
        steps = form.dequantize or [
            BlockStep(VALUE, self.blocks.ops.value, (ELEMENT, SCALE, factor), out.name)
        ]
        lowered = self._lowered(steps, {ELEMENT: form.element, **form.shared})
        if (
            (last := lowered[-1]).name != VALUE
            or last.is_shared
            or any(x.rule.op.is_reduction for x in lowered)
        ):
            raise UsageError(f"`dequantize` has no reduction, and ends with a {VALUE} for each element")
        return lowered if last.dtype is out else [*lowered, self._converting(VALUE, last.dtype, out)]


class Values(NamedTuple):
    """What the elements of one block may read back as."""

    ways: list[Way]

    def verdict(self, element: int) -> Verdict:
        return joined([verdict_of(way.at(element)[VALUE]) for way in self.ways])


def joined(verdicts: Sequence[Verdict]) -> Verdict:
    allowed = union(verdict.allowed for verdict in verdicts)
    return Verdict(allowed, next(each.row for each in verdicts if each.allowed.open == allowed.open))


def _only(verdict: Verdict) -> int:
    return verdict.allowed.values[0]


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
    semantics = Semantics(spec)
    return [x for form in formats_in(semantics, blocks) if (x := _format_problem(semantics, blocks, form))]


def formats_in(semantics: Semantics, blocks: Blocks) -> list[BlockFormat]:
    """Those whose ops are loaded. An overlay's own `cast`, say, need not serve every shipped format."""
    spec = semantics.spec
    return [
        form
        for form in blocks.formats.values()
        if spec.ops.keys() >= {*blocks.ops_of(form)}
        if form.at.file.path.resolve().is_relative_to(spec.root.resolve())
        or not _format_problem(semantics, blocks, form)
    ]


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
