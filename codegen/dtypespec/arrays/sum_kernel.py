"""Runs a sum as a NumPy function would: dtypes, shapes and axes, a slab of results at a time."""

from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from dtypespec.arrays.arguments import Input, as_bits, find_format, read_arrays, result_array
from dtypespec.arrays.arrays import Array, Bits
from dtypespec.arrays.blocks import Refusal
from dtypespec.arrays.core import CORE
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.environment import in_usual_state
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.plan import plan_for
from dtypespec.arrays.products import fill_products
from dtypespec.arrays.reduction import slabs
from dtypespec.arrays.router import FAST
from dtypespec.arrays.scalars import left_out, number_in
from dtypespec.arrays.sum_rows import sum_results
from dtypespec.ir.lower import lower, lower_step
from dtypespec.ir.rule import Sum
from dtypespec.ir.semantics import NotTaken, ValueNotTaken
from dtypespec.ir.sums import NoUnit, signature_of
from dtypespec.spec.model import OUT, AttrValue

_ELEMENTS = 1 << 20  # of one input in a slab of a matrix, unless a single list is longer
_RESULTS = 1 << 18
_FEW = 1 << 15  # elements or results, where each is worked on dozens of times and so must stay in cache
_CALL_COST, _COMPILE_COST = 1 << 10, 1 << 14  # in elements that go the plain way


class _Layout(NamedTuple):
    """Each array has the batch's axes, and then two more."""

    arrays: dict[str, Bits]
    batch: tuple[int, ...]
    inner: tuple[int, int]  # the last two axes of the results
    length: int
    shape: tuple[int, ...]  # of the result, with its axes in `order`
    order: tuple[int, ...]


@in_usual_state
def summed(
    engine: Engine,
    name: str,
    values: Sequence[Any],
    given: Sequence[AttrValue | None],
    out: Any,
    in_dtype: Any,
    strict: bool,
    dtype: Any = None,
    axis: int | Sequence[int] | None = None,
    keepdims: bool = False,
) -> Array:
    rule, inputs = _prepared(engine, name, values, given, in_dtype, dtype)
    layout = (
        _as_matrices(rule, inputs)
        if rule.lists.gives == "matrix"
        else _as_lists(rule, inputs, axis, keepdims)
    )
    try:
        rule.check_length(layout.length)
    except ValueNotTaken as error:
        raise ValueError(str(error)) from None
    f, back = format_of(rule.out), np.argsort(layout.order)
    if (found := _by_core(engine, rule, layout, bool(strict))) is not None:
        found = found.reshape(layout.shape).transpose(back)
        if out is None and found.flags.c_contiguous:
            return found.view(f.dtype)
        result = result_array(f, found.shape, out, broadcasts=False)
        _copy(as_bits(np.asarray(result), f), found)
        return result
    defaults = {
        x: left_out(rule.op, x, format_of(rule.dtypes[x])).bits.reshape(1, 1, 1) for x in rule.op.optional
    }
    result = result_array(f, tuple(layout.shape[at] for at in back), out, broadcasts=False)
    bits = np.empty((*layout.batch, *layout.inner), f.unsigned)
    is_done = engine.router is FAST and fill_products(rule, layout.arrays, defaults, bool(strict), bits)
    for where in _slabs(rule, layout) if bits.size and not is_done else ():
        part = bits[where]
        shape = (prod(part.shape[:-2]), *part.shape[-2:])
        arrays = {name: _piece(rule, layout, name, where) for name in layout.arrays}
        try:
            part[...] = sum_results(rule, arrays, defaults, shape, bool(strict)).reshape(part.shape)
        except Refusal as refusal:
            index = np.arange(bits.size).reshape(bits.shape)[where].flat[refusal.index]
            place = ", ".join(str(np.unravel_index(index, layout.shape)[at]) for at in back)
            verdict = "an error" if refusal.kind == "error" else refusal.kind
            raise ValueError(
                f"in the profile {engine.name}, element [{place}] of the result is {verdict}: {refusal.row}"
            ) from None
    as_bits(np.asarray(result), f)[...] = bits.reshape(layout.shape).transpose(back)
    return result


def _by_core(engine: Engine, rule: Sum, layout: _Layout, strict: bool) -> Bits | None:
    """The results of a sum over one list, once enough work has paid for compiling it."""
    if not CORE or engine.router is not FAST or len(rule.op.inputs) > 1 or rule.unit:
        return None
    plan, (x,) = plan_for(rule, strict, FAST), layout.arrays.values()
    plan.history.work += x.size + _CALL_COST
    if not x.size or plan.history.work < _COMPILE_COST:
        return None
    from dtypespec.arrays.list_stages import results_along  # a short script never needs it

    return results_along(plan, x[..., 0, :])


def _copy(target: Bits, source: Bits) -> None:
    """In the order of the source's memory, a slab at a time, so that a transposition stays in cache."""
    order = np.argsort([-stride for stride in source.strides])
    target, source = target.transpose(order), source.transpose(order)
    for slab in slabs(source.shape, _FEW):
        target[slab] = source[slab]


def _prepared(
    engine: Engine,
    name: str,
    values: Sequence[Any],
    given: Sequence[AttrValue | None],
    in_dtype: Any,
    dtype: Any,
) -> tuple[Sum, dict[str, Bits]]:
    op, spec, semantics = engine.op(name), engine.spec, engine.semantics
    assert op.lists
    values = [
        np.asarray(x) if type(x) in (bool, int, float) and at < len(op.lists.inputs) else x
        for at, x in enumerate(values)
    ]
    named: list[Any] = [in_dtype] * 2
    count = len(op.lists.names)
    if isinstance(in_dtype, tuple | list):
        is_short = len(op.inputs) - len(op.optional) <= len(in_dtype) < len(op.inputs)
        each = [*in_dtype, *[None] * (len(op.inputs) - len(in_dtype)) * is_short]
        named = [each[:count], each[count:]]
    elif in_dtype is not None:  # one name is for the lists, and for an addend only if the result has it too
        is_given = dtype is not None or not find_format(spec, in_dtype).carrier
        is_shared = is_given and find_format(spec, dtype or in_dtype) is find_format(spec, in_dtype)
        named[1] = [in_dtype if is_shared else None] * (len(op.inputs) - count)
    found = read_arrays(spec, op.inputs[:count], values[:count], named[0])
    found += read_arrays(spec, op.inputs[count:], values[count:], named[1])
    arrays = dict(zip(op.inputs, found, strict=True))
    for key, value in zip(op.inputs, values, strict=True):
        if value is None and key not in op.optional:
            raise TypeError(f"{name} needs an array for {key}")
    known = {key: spec.dtypes[x.format.name] for key, x in arrays.items() if x}
    if dtype is not None:
        known[OUT] = spec.dtypes[find_format(spec, dtype).name]
    attrs = {key: value for key, value in zip(op.attributes, given, strict=True) if value is not None}
    try:
        rule = lower(semantics, name, *signature_of(semantics, name, known), attrs)
        assert isinstance(rule, Sum)
        # Equal calls then share a rule, and so what has been worked out for it.
        rule = lower_step(semantics, rule.resolved, rule.inputs, rule.out, rule.settings)
        assert isinstance(rule, Sum)
    except (ValueNotTaken, NoUnit) as error:
        raise ValueError(str(error)) from None
    except NotTaken as error:
        raise TypeError(str(error)) from None
    inputs: dict[str, Input] = {
        key: arrays[key] or number_in(engine, value, format_of(rule.dtypes[key]))
        for key, value in zip(op.inputs, values, strict=True)
        if value is not None
    }
    return rule, {key: x.bits for key, x in inputs.items()}


def _fitted(rule: Sum, name: str, x: Bits, shape: tuple[int, ...], why: str) -> Bits:
    """With as many axes as the shape, to which it broadcasts."""
    ends = zip(reversed(x.shape), reversed(shape), strict=False)
    if x.ndim > len(shape) or any(own not in (1, wanted) for own, wanted in ends):
        raise ValueError(f"{rule.op.name}: {name} has the shape {x.shape}, which does not fit {shape}, {why}")
    return x.reshape((1,) * (len(shape) - x.ndim) + x.shape)


def _per_block(rule: Sum, inputs: Mapping[str, Bits], owner: str, axis: int) -> dict[str, Bits]:
    """A list, and the inputs that go with it."""
    shape, block = list(inputs[owner].shape), rule.table.block
    shape[axis] = -(-shape[axis] // block) if block else 1
    each = f"each block of {block} elements" if block else "each list"
    names = (name for name, own in rule.lists.per_block.items() if own == owner and name in inputs)
    fitted = {
        name: _fitted(rule, name, inputs[name], tuple(shape), f"one for {each} of {owner}") for name in names
    }
    return {owner: inputs[owner], **fitted}


def _shapes(rule: Sum, inputs: Mapping[str, Bits]) -> str:
    return f"{rule.op.name}: " + " and ".join(
        f"{name} has the shape {inputs[name].shape}" for name in rule.lists.inputs
    )


def _as_matrices(rule: Sum, inputs: Mapping[str, Bits]) -> _Layout:
    first, second = rule.lists.inputs
    x, y = inputs[first], inputs[second]
    if not (x.ndim and y.ndim):
        raise ValueError(f"{_shapes(rule, inputs)}, but each needs an axis")
    if x.shape[-1] != y.shape[-min(y.ndim, 2)]:
        raise ValueError(
            f"{_shapes(rule, inputs)}, but a row of the first must be as long as a column of the second"
        )
    try:
        batch = np.broadcast_shapes(x.shape[:-2], y.shape[:-2])
    except ValueError:
        raise ValueError(
            f"{_shapes(rule, inputs)}, but the axes before the last two do not broadcast"
        ) from None
    for name in rule.lists.first_side[1:] if x.ndim > 1 and not rule.table.block else ():
        if name in inputs and inputs[name].ndim == 1:  # a value for each row, as in ONNX
            inputs = {**inputs, name: inputs[name][:, None]}
    arrays = {name: np.atleast_2d(own) for name, own in _per_block(rule, inputs, first, -1).items()}
    for name, own in _per_block(rule, inputs, second, -min(y.ndim, 2)).items():
        arrays[name] = own.swapaxes(-1, -2) if y.ndim > 1 else own[None]
    inner = arrays[first].shape[-2], arrays[second].shape[-2]
    shape = (*batch, *(size for size, own in zip(inner, (x, y), strict=True) if own.ndim > 1))
    for name in (name for name in rule.per_result if name in inputs):
        own = _fitted(rule, name, inputs[name], shape, "the result's")
        own = own if y.ndim > 1 else own[..., None]
        arrays[name] = own if x.ndim > 1 else own[..., None, :]
    return _Layout(arrays, batch, inner, x.shape[-1], shape, tuple(range(len(shape))))


def _as_lists(
    rule: Sum, inputs: Mapping[str, Bits], axis: int | Sequence[int] | None, keepdims: bool
) -> _Layout:
    lists, gives = rule.lists, rule.lists.gives
    ndim = max(inputs[name].ndim for name in lists.inputs)
    if (
        isinstance(axis, int)
        and axis >= 0
        and any(inputs[x].ndim < ndim for x in lists.inputs)
        and not keepdims
    ):
        # As in NumPy's vecdot, each input counts the axis for itself.
        moved_last = {x: np.moveaxis(inputs[x], axis, -1) for x in lists.names if x in inputs}
        return _as_lists(rule, {**inputs, **moved_last}, -1, keepdims)
    if axis is None and gives == "running" and ndim > 1:
        raise ValueError(f"{_shapes(rule, inputs)}, so give an axis")
    axes = sorted(normalize_axis_tuple(range(ndim) if axis is None else axis, ndim))
    if len(axes) != 1 and ndim and (gives == "running" or lists.per_block):
        raise ValueError(f"{rule.op.name} takes one axis, not {len(axes)}")
    whole = {
        name: inputs[name].reshape((1,) * (ndim - inputs[name].ndim) + inputs[name].shape)
        for name in lists.inputs
    }
    if len({tuple(x.shape[at] for at in axes) for x in whole.values()}) > 1:
        raise ValueError(f"{_shapes(rule, inputs)}, but they must be equally long along the axis {axis}")
    try:
        full = np.broadcast_shapes(*(x.shape for x in whole.values()))
    except ValueError:
        raise ValueError(f"{_shapes(rule, inputs)}, which do not broadcast") from None
    kept = [at for at in range(ndim) if at not in axes]
    if gives == "one" and not rule.unit:  # the order of a list makes no difference, so take that of memory
        axes.sort(key=lambda at: -abs(whole[lists.inputs[0]].strides[at]))
    order, length, batch = (*kept, *axes), prod(full[at] for at in axes), tuple(full[at] for at in kept)

    def moved(x: Bits) -> Bits:
        return x.transpose(order).reshape(*(x.shape[at] for at in kept), 1, prod(x.shape[at] for at in axes))

    arrays = {name: moved(x) for name, x in whole.items()}
    for owner in lists.inputs if lists.per_block else ():
        arrays |= {
            name: moved(x) for name, x in _per_block(rule, {**inputs, **whole}, owner, axes[0]).items()
        }
    given = [name for name in rule.per_result if name in inputs]
    if gives != "one":
        arrays |= {
            name: moved(np.broadcast_to(_fitted(rule, name, inputs[name], full, "the result's"), full))
            for name in given
        }
        return _Layout(arrays, batch, (1, length), length, tuple(full[at] for at in order), order)
    shape = tuple(1 if at in axes else size for at, size in enumerate(full)) if keepdims else batch
    for name in given:
        own = _fitted(rule, name, inputs[name], shape, "the result's")
        arrays[name] = (own.squeeze(tuple(axes)) if keepdims else own)[..., None, None]
    return _Layout(arrays, batch, (1, 1), length, shape, tuple(range(len(shape))))


def _slabs(rule: Sum, layout: _Layout) -> Iterator[tuple[slice, ...]]:
    length, (rows, columns) = max(layout.length, 1), layout.inner
    if rule.lists.gives != "matrix":
        count = max((_ELEMENTS if rule.unit else _FEW * 2) // length, 1)
        yield from ((*slab, slice(None), slice(None)) for slab in slabs(layout.batch, min(count, _FEW)))
        return
    results, lists = _FEW // 4 if rule.unit else _RESULTS, max(_ELEMENTS // length, 1)
    wide = min(columns, lists, max(results // min(rows, lists), int(results**0.5)))
    high = min(rows, lists, max(results // wide, 1))
    count = max(min(results // (wide * high), lists // max(wide, high)), 1)
    for slab in slabs(layout.batch, count):
        for row in range(0, rows, high):
            yield from (
                (*slab, slice(row, row + high), slice(at, at + wide)) for at in range(0, columns, wide)
            )


def _piece(rule: Sum, layout: _Layout, name: str, where: tuple[slice, ...]) -> Bits:
    """An input's part of a slab, with three axes."""
    lists, x = rule.lists, layout.arrays[name]
    *batch, rows, columns = where
    if name in lists.names:
        is_column = lists.gives == "matrix" and name not in lists.first_side
        rows, columns = columns if is_column else rows, slice(None)
    x = np.broadcast_to(x, (*layout.batch, *x.shape[-2:]))
    x = x[
        (
            *batch,
            *(
                own if size > 1 else slice(None)
                for own, size in zip((rows, columns), x.shape[-2:], strict=True)
            ),
        )
    ]
    x = np.ascontiguousarray(x, x.dtype.newbyteorder("=")).reshape(prod(x.shape[:-2]), *x.shape[-2:])
    if name in lists.per_block and rule.table.block and x.shape[-1] > 1:
        return x.repeat(rule.table.block, axis=-1)[..., : layout.length]
    return x
