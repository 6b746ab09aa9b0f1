"""Block formats: a scale for each run or tile of elements, worked out by the recipe's ops or by steps."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from dtypespec.arrays.arguments import Input, as_array, as_bits, find_format, format_of_array, holds
from dtypespec.arrays.arrays import Array, Bits
from dtypespec.arrays.block_steps import apply, planned, reduce_rows, run_steps
from dtypespec.arrays.blocks import Refusal
from dtypespec.arrays.core import CORE
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.environment import in_usual_state
from dtypespec.arrays.formats import Format
from dtypespec.arrays.plan import Plan
from dtypespec.arrays.reduction import slabs
from dtypespec.arrays.scalars import convert
from dtypespec.arrays.scaling_lookup import MIN_CALL, element_table, finite_largest, lookup_for
from dtypespec.arrays.threads import in_parts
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

_Slab = TypeVar("_Slab")
_T = TypeVar("_T")
# NumPy's many passes need the cache. With the core, the cost of each call from Python matters more.
_SLAB = 1 << (18 if CORE else 16)
_SLABS_FOR_A_THREAD = 4
_RUN = 16  # elements side by side that make a loop of NumPy's worth calling


class BlockLayout(NamedTuple):
    shape: tuple[int, ...]
    element: Format
    scale: Format
    rule: str | None
    limit: float  # the largest element
    epsilon: float
    unit: float = 1
    tensor_rule: str | None = None
    tensor_limit: float = 0  # the largest element times the largest scale
    zero_point: Format | None = None
    works_in: Format | None = None
    quantize: tuple[BlockStep, ...] = ()  # with none, it follows the recipe
    dequantize: tuple[BlockStep, ...] = ()

    @property
    def stored(self) -> dict[str, Format]:
        zero_point = {ZERO_POINT: self.zero_point} if self.zero_point else {}
        return {ELEMENT: self.element, SCALE: self.scale, **zero_point}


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
    engine: Engine, name: str, inputs: Sequence[Format], out: Format | None, **attrs: str | float | None
) -> Plan:
    op = engine.op(name)
    return engine.plan(op, tuple(inputs), out, tuple(map(attrs.get, op.attributes)))


@contextmanager
def _explained(engine: Engine) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValueError(f"in the profile {engine.name}, a block is an error: {refusal.row}") from None


def _constant(recipe: Recipe, number: float) -> Bits:
    return as_bits(np.array(number, recipe.factor.dtype), recipe.factor)


def _axes(name: str, form: BlockLayout, axis: int, ndim: int) -> dict[int, int]:
    """A block's length along each of its axes. A tile takes the axis before as well."""
    first = normalize_axis_index(axis, ndim) + 1 - len(form.shape)
    if first < 0:
        raise ValueError(f"a tile of {name} needs an axis before axis {axis}, for its rows")
    return dict(enumerate(form.shape, first))


def _scales_shape(shape: tuple[int, ...], axes: Mapping[int, int]) -> tuple[int, ...]:
    return tuple(-(-length // axes.get(axis, 1)) for axis, length in enumerate(shape))


def _in_slabs(
    axes: Mapping[int, int], arrays: Sequence[Bits], shared: Sequence[Bits]
) -> Iterator[list[Bits]]:
    """Views of the arrays and then of what blocks share, with last axes that run along each block."""

    def parts(axis: int) -> list[tuple[int, int, int]]:
        """The whole blocks and the short one, each as its first block, their count and their length."""
        whole, rest = divmod(arrays[0].shape[axis], axes[axis])
        return [part for part in ((0, whole, axes[axis]), (whole, 1, rest)) if part[1] and part[2]]

    def split(x: Bits, axis: int, start: int, count: int, width: int) -> Bits:
        span = x[(*[slice(None)] * axis, slice(start, start + count * width))]
        return np.moveaxis(span.reshape(*x.shape[:axis], count, width, *x.shape[axis + 1 :]), axis + 1, -1)

    for region in product(*map(parts, axes)) if shared[0].size else ():
        views, own = arrays, shared
        for axis, (first, count, width) in zip(axes, region, strict=True):
            views = [split(x, axis, first * axes[axis], count, width) for x in views]
            own = [split(x, axis, first, count, 1) for x in own]
        size = prod(width for _, _, width in region)
        for slab in slabs(own[0].shape[: -len(axes)], max(_SLAB // size, 1)):
            yield [view[slab] for view in (*views, *own)]


def _for_each(work: Callable[[_Slab], _T], slabs: Iterable[_Slab]) -> list[_T]:
    """Without the core, threads would only wait for the GIL."""
    listed = list(slabs)
    least = _SLABS_FOR_A_THREAD if CORE else len(listed)
    parts = in_parts(lambda start, stop: [*map(work, listed[start:stop])], len(listed), least or 1)
    return [result for part in parts for result in part]


def _as_rows(part: Bits, block_axes: int) -> Bits:
    """A row for each block. Those that run across the array's rows stay so, which saves two transposes."""
    part = part.reshape(*part.shape[:-block_axes], -1)
    width = part.shape[-1]
    across = abs(part.strides[-1]) >= _RUN * part.itemsize and part.size >= _RUN * width
    lines = np.require(np.moveaxis(part, -1, 0) if across else part, part.dtype.newbyteorder("="), ("C", "A"))
    return lines.reshape(width, -1).T if across else lines.reshape(-1, width)


def _converted(engine: Engine, x: Input, to: Format) -> Bits:
    return x.bits if x.format is to else apply(engine.conversion(x.format, to), x.bits)


class _Scaler:
    """The recipe's way to a scale. A block is a row of an array in the dtype `wide`."""

    def __init__(self, engine: Engine, recipe: Recipe, form: BlockLayout, wide: Format) -> None:
        self.engine, self.recipe, self.form, self.wide = engine, recipe, form, wide
        self.magnitude = _plan(engine, recipe.magnitude, [wide], None)
        self.fold = _plan(engine, recipe.largest, [wide], None)
        self.unit = _constant(recipe, form.unit)

    def scale_plan(self, out: Format, rule: str | None) -> Plan:
        inputs, attrs = [self.wide, *[self.recipe.factor] * 2], {RULE: rule, EPSILON: self.form.epsilon}
        return _plan(self.engine, self.recipe.scale, inputs, out, **attrs)

    def largest(self, blocks: Bits) -> Bits:
        return reduce_rows(self.fold, apply(self.magnitude, blocks))

    def tensor_scale(self, f: Format, x: Bits, has_shortcut: bool = False) -> Bits:
        def largest_of(slab: tuple[Any, ...]) -> Bits:
            part = _converted(self.engine, Input(f, _as_rows(x[slab], x.ndim)), self.wide)
            quick = finite_largest(part) if has_shortcut else None
            return self.largest(part) if quick is None else quick

        found = _for_each(largest_of, slabs(x.shape, _SLAB)) if x.size else [np.zeros(1, self.wide.unsigned)]
        largest = reduce_rows(self.fold, np.concatenate(found)[None]).reshape(())
        limit = _constant(self.recipe, self.form.tensor_limit)
        return apply(self.scale_plan(self.recipe.factor, self.form.tensor_rule), largest, limit, self.unit)


class _Quantizer(_Scaler):
    """The whole recipe, in the parts that its shortcuts stand in for."""

    def __init__(
        self, engine: Engine, recipe: Recipe, form: BlockLayout, wide: Format, rule: str | None
    ) -> None:
        super().__init__(engine, recipe, form, wide)
        self.scale = self.scale_plan(form.scale, rule)
        self.element = _plan(engine, recipe.element, [wide, form.scale, recipe.factor], form.element)
        self.size, self.limit, self.factor = prod(form.shape), _constant(recipe, form.limit), self.unit

    def scales(self, largest: Bits) -> Bits:
        return apply(self.scale, largest, self.limit, self.factor)

    def elements(self, x: Bits, scales: Bits, factor: Bits) -> Bits:
        return apply(self.element, x, scales, factor)

    def quantize(self, blocks: Bits) -> tuple[Bits, Bits]:
        scales = self.scales(self.largest(blocks))
        return self.elements(blocks, scales[:, None], self.factor), scales


def _by_steps(
    engine: Engine, form: BlockLayout, wide: Format, rule: str | None, whole: Mapping[str, Input]
) -> Callable[[Bits], Sequence[Bits]]:
    steps = planned(
        engine, form.quantize, ((X, wide), *((name, x.format) for name, x in whole.items())), rule
    )

    def quantize(blocks: Bits) -> Sequence[Bits]:
        values = run_steps(steps, {X: Input(wide, blocks), **whole}, form.stored)
        shapes = {name: blocks.shape if name == ELEMENT else (len(blocks), 1) for name in form.stored}
        return [np.broadcast_to(values[name].bits, shape) for name, shape in shapes.items()]

    return quantize


@in_usual_state
def quantize(
    engine: Engine, recipe: Recipe, x: Any, name: str, axis: int, rule: str | None, tensor_scale: Any
) -> tuple[Any, ...]:
    """The elements, the scales, the tensor's scale or None, and the zero points if there are any."""
    form = _find(recipe, name)
    array = as_array("x", x)
    f, axes = format_of_array(engine.spec, array), _axes(name, form, axis, array.ndim)
    if f not in recipe.inputs:
        raise TypeError(f"{name} cannot be made from {f} without rounding it first; convert x to a float")
    if rule and not form.rule:
        raise ValueError(f"{name} has no choice of rule")
    bits, wide, rule = as_bits(array, f), form.works_in or recipe.inputs[f], rule or form.rule
    shapes = {
        part: array.shape if part == ELEMENT else _scales_shape(array.shape, axes) for part in form.stored
    }
    results = [np.empty(shapes[part], own.unsigned) for part, own in form.stored.items()]
    with _explained(engine):
        plain = None if form.quantize else _Quantizer(engine, recipe, form, wide, rule)
        table, whole = element_table(plain, array.size) if plain else None, None
        if tensor_scale is not None:
            whole = _factor(engine, recipe, name, tensor_scale)
        elif form.tensor_rule:
            whole = _Scaler(engine, recipe, form, wide).tensor_scale(f, bits, has_shortcut=table is not None)
        if plain:
            plain.factor = plain.unit if whole is None else whole
            lookup = lookup_for(plain, table) if table is not None and array.size >= MIN_CALL else None
            each: Callable[[Bits], Sequence[Bits]] = (lookup or plain).quantize
        else:
            given = {} if whole is None else {TENSOR_SCALE: Input(recipe.factor, whole)}
            each = _by_steps(engine, form, wide, rule, given)

        def fill(views: Sequence[Bits]) -> None:
            blocks = _converted(engine, Input(f, _as_rows(views[0], len(axes))), wide)
            for target, found in zip(views[1:], each(blocks), strict=True):
                target[...] = found.reshape(target.shape)

        _for_each(fill, _in_slabs(axes, [bits, results[0]], results[1:]))
    elements, scales, *rest = (
        x.view(own.dtype) for x, own in zip(results, form.stored.values(), strict=True)
    )
    return elements, scales, None if whole is None else whole.view(recipe.factor.dtype), *rest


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
    parts = [x for x in quantized if x is not None] if isinstance(quantized, tuple | list) else []
    if not 2 <= len(parts) <= 3 + bool(form.zero_point):
        raise TypeError(
            "expected (elements, scales), and then the tensor_scale or zero_points if it has them"
        )
    if form.zero_point and len(parts) != 3 + bool(form.tensor_rule):
        raise TypeError(f"{name} needs {'a tensor_scale and ' * bool(form.tensor_rule)}zero_points")
    given = [*parts[:2], *parts[-1:] * bool(form.zero_point)]
    arrays = [as_array(f"{part}s", x) for part, x in zip(form.stored, given, strict=True)]
    axes, out = _axes(name, form, axis, arrays[0].ndim), find_format(engine.spec, dtype)
    for (part, f), array in zip(form.stored.items(), arrays, strict=True):
        if not holds(array, f):
            raise TypeError(f"the {part}s of {name} must have the dtype {f.dtype}, not {array.dtype}")
        if part != ELEMENT and array.shape != (wanted := _scales_shape(arrays[0].shape, axes)):
            whose = f"along axis {max(axes)}, the {part}s of {name}"
            raise ValueError(f"{whose} must have the shape {wanted}, not {array.shape}")
    elements, *shared = map(as_bits, arrays, form.stored.values())
    result, formats = np.empty(elements.shape, out.unsigned), {**form.stored, TENSOR_SCALE: recipe.factor}
    with _explained(engine):
        factor = _factor(engine, recipe, name, parts[2] if len(parts) > len(given) else None)
        steps = planned(engine, form.dequantize, tuple(formats.items()), form.rule)
        plan = None if steps else _plan(engine, recipe.value, list(formats.values()), out)

        def fill(views: Sequence[Bits]) -> None:
            target, *stored = views
            inputs = [*(_as_rows(x, len(axes)) for x in stored), factor]
            if plan:
                found = apply(plan, *inputs)
            else:
                named = dict(zip(formats, map(Input, formats.values(), inputs), strict=True))
                found = _converted(engine, run_steps(steps, named, [VALUE])[VALUE], out)
            target[...] = np.broadcast_to(found, inputs[0].shape).reshape(target.shape)

        _for_each(fill, _in_slabs(axes, [result, elements], shared))
    return result.view(out.dtype)
