"""Block formats: a scale for each run of elements along an axis, worked out by the recipe's ops."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from dtypespec.arrays.arguments import Input, as_array, as_bits, find_format, format_of_array, holds
from dtypespec.arrays.arrays import Array, Bits
from dtypespec.arrays.blocks import Refusal, run
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.environment import in_usual_state
from dtypespec.arrays.formats import Format
from dtypespec.arrays.plan import Gap, Plan, refuse
from dtypespec.arrays.reduction import Lanes, slabs
from dtypespec.arrays.scalars import convert
from dtypespec.arrays.scaling_lookup import MIN_CALL, Lookup, element_table, finite_largest

_SLAB = 1 << 16
_RUN = 16  # elements side by side that make a loop of NumPy's worth calling


class BlockLayout(NamedTuple):
    size: int
    element: Format
    scale: Format
    rule: str
    limit: float  # the largest element
    unit: float = 1
    tensor_rule: str | None = None
    tensor_limit: float = 0  # the largest element times the largest scale


@dataclass(frozen=True)
class Recipe:
    inputs: dict[Format, Format]  # each dtype that can be quantised, with the one that it is widened to
    factor: Format
    magnitude: str
    largest: str
    scale: str
    element: str
    value: str
    formats: dict[str, BlockLayout]


def _find(recipe: Recipe, name: str) -> BlockLayout:
    if name not in recipe.formats:
        raise ValueError(f"unknown block format {name!r}; there are {', '.join(recipe.formats)}")
    return recipe.formats[name]


def _plan(
    engine: Engine, name: str, inputs: Sequence[Format], out: Format | None, rule: str | None = None
) -> Plan:
    op = engine.op(name)
    given = tuple(rule if attribute == "rule" else None for attribute in op.attributes)
    return engine.plan(op, tuple(inputs), out, given)


def _apply(plan: Plan, *inputs: Bits) -> Bits:
    result = np.empty(np.broadcast_shapes(*(x.shape for x in inputs)), plan.out.unsigned)
    run(plan.router.path(plan, inputs, result.size), result, inputs)
    return result


@contextmanager
def _explained(engine: Engine) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValueError(f"in the profile {engine.name}, a block is an error: {refusal.row}") from None


def _constant(recipe: Recipe, number: float) -> Bits:
    return as_bits(np.array(number, recipe.factor.dtype), recipe.factor)


def _scales_shape(shape: tuple[int, ...], axis: int, size: int) -> tuple[int, ...]:
    return (*shape[:axis], -(-shape[axis] // size), *shape[axis + 1 :])


def _in_slabs(axis: int, size: int, scales: Bits, *arrays: Bits) -> Iterator[list[Bits]]:
    """Views of some scales and of the arrays, with a last axis that runs along each block."""
    before, length = (slice(None),) * axis, arrays[0].shape[axis]
    whole, rest = divmod(length, size)
    for first, count, width in ((0, whole, size), (whole, 1, rest)):
        own = scales[(*before, slice(first, first + count))]
        if own.size and width:
            span = (*before, slice(first * size, first * size + count * width))
            shape = (*own.shape[: axis + 1], width, *own.shape[axis + 1 :])
            views = [own[..., None], *(np.moveaxis(x[span].reshape(shape), axis + 1, -1) for x in arrays)]
            for slab in slabs(own.shape, max(_SLAB // width, 1)):
                yield [view[slab] for view in views]


class _Quantizer:
    """The plain way. A block is a row of an array in the recipe's input dtype."""

    def __init__(self, engine: Engine, recipe: Recipe, form: BlockLayout, wide: Format, rule: str) -> None:
        self.engine, self.recipe, self.form, self.wide, self.size = engine, recipe, form, wide, form.size
        self.magnitude = _plan(engine, recipe.magnitude, [wide], None)
        self.fold = _plan(engine, recipe.largest, [wide], None)
        self.scale = self._scale_plan(form.scale, rule)
        self.element = _plan(engine, recipe.element, [wide, form.scale, recipe.factor], form.element)
        self.limit, self.unit = _constant(recipe, form.limit), _constant(recipe, form.unit)
        self.factor = self.unit

    def _scale_plan(self, out: Format, rule: str) -> Plan:
        return _plan(self.engine, self.recipe.scale, [self.wide, *[self.recipe.factor] * 2], out, rule)

    def widened(self, f: Format, part: Bits) -> Bits:
        """Blocks that run across the array's rows stay in that order, which saves transposing them twice."""
        width = part.shape[-1]
        across = abs(part.strides[-1]) >= _RUN * part.itemsize and part.size >= _RUN * width
        lines = np.ascontiguousarray(np.moveaxis(part, -1, 0) if across else part, f.unsigned)
        wide = convert(self.engine, Input(f, lines), self.wide).bits
        return wide.reshape(width, -1).T if across else wide.reshape(-1, width)

    def _folded(self, rows: Bits) -> Bits:
        gaps: list[Gap] = []
        largest = Lanes(self.fold, rows, 1, gaps).reduce()
        refuse(gaps)
        return largest

    def largest(self, blocks: Bits) -> Bits:
        return self._folded(_apply(self.magnitude, blocks))

    def scales(self, largest: Bits) -> Bits:
        return _apply(self.scale, largest, self.limit, self.factor)

    def elements(self, x: Bits, scales: Bits, factor: Bits) -> Bits:
        return _apply(self.element, x, scales, factor)

    def scale_tensor(self, f: Format, x: Bits, rule: str, has_shortcut: bool) -> None:
        def largest_of(part: Bits) -> Bits:
            quick = finite_largest(part) if has_shortcut else None
            return self.largest(part) if quick is None else quick

        parts = (self.widened(f, x[slab].reshape(1, -1)) for slab in slabs(x.shape, _SLAB) if x.size)
        found = list(map(largest_of, parts)) or [np.zeros(1, self.wide.unsigned)]
        largest = self._folded(np.concatenate(found)[None]).reshape(())
        limit = _constant(self.recipe, self.form.tensor_limit)
        self.factor = _apply(self._scale_plan(self.recipe.factor, rule), largest, limit, self.factor)

    def quantize(self, blocks: Bits, lookup: Lookup | None) -> tuple[Bits, Bits]:
        if lookup is None:
            scales = self.scales(self.largest(blocks))
            return self.elements(blocks, scales[:, None], self.factor), scales
        elements, scales, left = lookup.quantize(blocks)
        if len(left):
            elements[left], scales[left] = self.quantize(blocks[left], None)
        return elements, scales


@in_usual_state
def quantize(
    engine: Engine, recipe: Recipe, x: Any, name: str, axis: int, rule: str | None, tensor_scale: Any
) -> tuple[Array, Array, Array | None]:
    form = _find(recipe, name)
    array = as_array("x", x)
    f, axis = format_of_array(engine.spec, array), normalize_axis_index(axis, array.ndim)
    if f not in recipe.inputs:
        raise TypeError(f"{name} cannot be made from {f} without rounding it first; convert x to a float")
    bits, plain = as_bits(array, f), _Quantizer(engine, recipe, form, recipe.inputs[f], rule or form.rule)
    elements = np.empty(array.shape, form.element.unsigned)
    scales = np.empty(_scales_shape(array.shape, axis, form.size), form.scale.unsigned)
    with _explained(engine):
        table = element_table(plain, array.size)
        if tensor_scale is not None:
            plain.factor = _factor(engine, recipe, name, tensor_scale)
        elif form.tensor_rule:
            plain.scale_tensor(f, bits, form.tensor_rule, has_shortcut=table is not None)
        lookup = Lookup(plain, table) if table is not None and array.size >= MIN_CALL else None
        for own, part, target in _in_slabs(axis, form.size, scales, bits, elements):
            found, shared = plain.quantize(plain.widened(f, part), lookup)
            target[...], own[...] = found.reshape(target.shape), shared.reshape(own.shape)
    whole = plain.factor.view(recipe.factor.dtype) if form.tensor_rule else None
    return elements.view(form.element.dtype), scales.view(form.scale.dtype), whole


def _factor(engine: Engine, recipe: Recipe, name: str, tensor_scale: Any) -> Bits:
    form = recipe.formats[name]
    if (tensor_scale is None) != (form.tensor_rule is None):
        raise TypeError(f"{name} {'needs a' if form.tensor_rule else 'has no'} tensor_scale")
    if tensor_scale is None:
        return _constant(recipe, form.unit)
    array = np.array(tensor_scale)
    if array.size != 1:
        raise ValueError(f"tensor_scale must be one number, not of the shape {array.shape}")
    f = format_of_array(engine.spec, array)
    return convert(engine, Input(f, as_bits(array, f).reshape(())), recipe.factor).bits.astype(
        recipe.factor.unsigned
    )


@in_usual_state
def dequantize(
    engine: Engine, recipe: Recipe, quantized: Sequence[Any], name: str, axis: int, dtype: Any
) -> Array:
    form = _find(recipe, name)
    if not isinstance(quantized, tuple | list) or len(quantized) not in (2, 3):
        raise TypeError("expected (elements, scales) or (elements, scales, tensor_scale)")
    elements, scales = map(as_array, ("elements", "scales"), quantized[:2])
    for what, array, f in (("elements", elements, form.element), ("scales", scales, form.scale)):
        if not holds(array, f):
            raise TypeError(f"the {what} of {name} must have the dtype {f.dtype}, not {array.dtype}")
    axis, out = normalize_axis_index(axis, elements.ndim), find_format(engine.spec, dtype)
    if scales.shape != (wanted := _scales_shape(elements.shape, axis, form.size)):
        raise ValueError(
            f"along axis {axis}, the scales of {name} must have the shape {wanted}, not {scales.shape}"
        )
    plan = _plan(engine, recipe.value, [form.element, form.scale, recipe.factor], out)
    result = np.empty(elements.shape, out.unsigned)
    with _explained(engine):
        factor = _factor(engine, recipe, name, (*quantized, None)[2])
        slabs_of = _in_slabs(
            axis, form.size, as_bits(scales, form.scale), as_bits(elements, form.element), result
        )
        for own, part, target in slabs_of:
            inputs = [part, np.broadcast_to(own, part.shape), factor]
            run(engine.router.path(plan, inputs, result.size), target, inputs)
    return result.view(out.dtype)
