"""Runs a call as a NumPy function would: broadcasting, `out=`, axes, and errors that name the element."""

import operator
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from math import prod
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from dtypespec.arrays.arguments import Input, apart, as_bits, find_format, read_arrays, result_array
from dtypespec.arrays.arrays import Array, Bits
from dtypespec.arrays.blocks import Refusal, run
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.environment import in_usual_state
from dtypespec.arrays.plan import Gap, Plan, refuse
from dtypespec.arrays.promotion import promote
from dtypespec.arrays.reduction import Lanes, lanes_at_once, slabs
from dtypespec.arrays.scalars import convert
from dtypespec.spec.model import AttrValue

_SHORT = 1 << 14  # elements, past which it pays to look for a table or a loop of NumPy's
_MOST_KNOWN = 1 << 10


def _prepare(
    engine: Engine,
    name: str,
    values: Sequence[Any],
    dtype: Any,
    given: Sequence[AttrValue | None],
    in_dtype: Any,
    strict: bool,
) -> tuple[Plan, list[Input]]:
    op = engine.op(name)
    out = find_format(engine.spec, dtype) if op.chooses_out or dtype is not None else None
    arrays = read_arrays(engine.spec, op.inputs, values, in_dtype)
    inputs, formats = promote(engine, op, values, arrays, None if op.chooses_out else out)
    if op.is_reduction:
        inputs = [convert(engine, inputs[0], formats[0])]
    return engine.plan(
        op, formats, out, tuple(given), bool(strict), tuple([x.format for x in inputs])
    ), inputs


def _explain(plan: Plan, refusal: Refusal, element: Sequence[Any], values: str = "") -> ValueError:
    verdict = "is an error" if refusal.kind == "error" else f"is {refusal.kind}"
    place = f"element [{', '.join(map(str, element))}]{values}"
    return ValueError(f"in the profile {plan.rule.semantics.name}, {place} {verdict}: {refusal.row}")


def _values(plan: Plan, inputs: Sequence[Bits], shape: tuple[int, ...], element: tuple[Any, ...]) -> str:
    shown = []
    for name, f, x in zip(plan.rule.op.inputs, plan.inputs, inputs, strict=True):
        bits = np.array(np.broadcast_to(x, shape)[element], f.unsigned)
        shown.append(f"{name} = {bits.view(f.dtype)[()]!s}")
    return f" ({', '.join(shown)})"


def _per_axis(name: str, x: Bits, shape: tuple[int, ...], axis: int) -> Bits:
    if x.size == 1 and x.ndim <= 1:
        return x.reshape(())
    if x.shape != (shape[axis],):
        raise ValueError(
            f"along axis {axis} of {shape}, {name} must have the shape ({shape[axis]},), not {x.shape}"
        )
    return x.reshape(-1, *[1] * (len(shape) - axis - 1))


def _in_blocks(
    plan: Plan, out: Bits, inputs: Sequence[Bits], axis: int, size: int
) -> Iterator[tuple[int, Bits, list[Bits]]]:
    """The whole blocks, then a shorter last one, as views in which the axis is split in two."""
    shape, (whole, rest) = out.shape, divmod(out.shape[axis], size)
    wanted = (*shape[:axis], whole + bool(rest), *shape[axis + 1 :])
    blocked = [name in plan.rule.op.along_axis for name in plan.rule.op.inputs]
    for name, x, is_blocked in zip(plan.rule.op.inputs, inputs, blocked, strict=True):
        if is_blocked and x.ndim and x.shape != wanted:
            raise ValueError(
                f"for blocks of {size} along axis {axis}, {name} must have the shape {wanted}, not {x.shape}"
            )

    def split(x: Bits, start: int, count: int, length: int) -> Bits:
        if not x.ndim:
            return x
        part = x[(*[slice(None)] * axis, slice(start, start + count * length))]
        return part.reshape(*shape[:axis], count, length, *shape[axis + 1 :])

    for first, count, length in ((0, whole, size), (whole, 1, rest)):
        if count * length:
            parts = [
                split(x, first, count, 1)
                if is_blocked
                else split(np.broadcast_to(x, shape), first * size, count, length)
                for x, is_blocked in zip(inputs, blocked, strict=True)
            ]
            yield first * size, split(out, first * size, count, length), parts


def _memory_order(inputs: Sequence[Bits], shape: tuple[int, ...]) -> tuple[int, ...] | None:
    """The axes from the longest stride to the shortest, if the large inputs agree, and not on C order."""
    if len(shape) < 2 or prod(shape) <= _SHORT:
        return None
    full = (x for x in inputs if x.shape == shape and all(x.strides))
    orders = {tuple(np.argsort(-np.abs(x.strides), kind="stable").tolist()) for x in full}
    order = orders.pop() if len(orders) == 1 else ()
    long = [axis for axis in order if shape[axis] > 1]
    return None if long == sorted(long) else order


def _in_order(plan: Plan, inputs: Sequence[Bits], shape: tuple[int, ...], order: Sequence[int]) -> Array:
    """As in NumPy, the result of transposed inputs is laid out like them."""
    result = np.empty([shape[axis] for axis in order], plan.out.dtype)
    turned = [x if x.size == 1 else np.broadcast_to(x, shape).transpose(order) for x in inputs]
    run(plan.router.path(plan, turned, result.size), as_bits(result, plan.out), turned)
    return result.transpose(np.argsort(order))


def elementwise(
    engine: Engine,
    name: str,
    values: Sequence[Any],
    given: Sequence[AttrValue | None],
    out: Any,
    in_dtype: Any,
    strict: bool,
    dtype: Any = None,
    axis: int | None = None,
    block_size: int | None = None,
) -> Array:
    """A short, plain call that has been made before goes straight to the core."""
    key = None
    if out is None and in_dtype is None and axis is None and block_size is None:
        try:
            dtypes = values[0].dtype.type if len(values) == 1 else tuple([x.dtype.type for x in values])
            key = name, given, strict, dtype, dtypes
            known = engine.known_calls.get(key)
        except (AttributeError, TypeError):  # an input is no array, or an argument has no hash
            key = known = None
        result: Array | None = known[0](values, known[1], _SHORT) if known else None
        if result is not None:
            return result
    return _elementwise(engine, name, values, given, out, in_dtype, strict, dtype, axis, block_size, key)


def _remember(engine: Engine, key: Hashable, plan: Plan, values: Sequence[Any]) -> None:
    if plan.history.compiled and not plan.rule.op.dtype_only and key not in engine.known_calls:
        is_plain = (isinstance(x, np.ndarray | np.generic) for x in values)
        if all(is_plain) and isinstance(values, tuple):
            if len(engine.known_calls) >= _MOST_KNOWN:
                engine.known_calls.clear()
            engine.known_calls[key] = plan.history.compiled.program.apply, plan.out.dtype


@in_usual_state
def _elementwise(
    engine: Engine,
    name: str,
    values: Sequence[Any],
    given: Sequence[AttrValue | None],
    out: Any,
    in_dtype: Any,
    strict: bool,
    dtype: Any,
    axis: int | None,
    block_size: int | None,
    key: Hashable,
) -> Array:
    plan, arguments = _prepare(engine, name, values, dtype, given, in_dtype, strict)
    if key:
        _remember(engine, key, plan, values)
    op = plan.rule.op
    inputs = [
        np.zeros((), x.bits.dtype) if own in op.dtype_only else x.bits
        for own, x in zip(op.inputs, arguments, strict=True)
    ]
    shape, split_axis = inputs[0].shape, None
    if block_size is not None:
        if operator.index(block_size) < 1:
            raise ValueError(f"block_size must be at least 1, not {block_size}")
        split_axis = normalize_axis_index(-1 if axis is None else axis, len(shape))
    else:
        if axis is not None:
            axis, along = normalize_axis_index(axis, len(shape)), plan.rule.op.along_axis
            inputs = [
                _per_axis(n, x, shape, axis) if n in along else x
                for n, x in zip(plan.rule.op.inputs, inputs, strict=True)
            ]
        if any(x.shape != shape for x in inputs):
            shape = np.broadcast_shapes(*(x.shape for x in inputs))
    if out is None and split_axis is None and (order := _memory_order(inputs, shape)):
        with suppress(Refusal):  # C order then finds the first element that has no result
            return _in_order(plan, inputs, shape, order)
    result = result_array(plan.out, shape, out, broadcasts=split_axis is None)
    target = as_bits(np.asarray(result), plan.out)
    if out is not None:
        inputs = [apart(x, target) for x in inputs]
        if target.shape != shape:
            inputs[0] = np.broadcast_to(inputs[0], target.shape)
    if not target.size:
        return result
    whole = [(0, target, inputs)]
    for start, part, operands in (
        whole if split_axis is None else _in_blocks(plan, target, inputs, split_axis, block_size or 1)
    ):
        try:
            run(engine.router.path(plan, operands, part.size), part, operands)
        except Refusal as refusal:
            element = np.unravel_index(refusal.index, part.shape)
            shown, place = _values(plan, operands, part.shape, element), list(map(int, element))
            if split_axis is not None:
                block, within = place[split_axis : split_axis + 2]
                place[split_axis : split_axis + 2] = [start + block * (block_size or 1) + within]
            raise _explain(plan, refusal, place, shown) from None
    return result


@in_usual_state
def reduce(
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
    plan, ((_, x),) = _prepare(engine, name, values, dtype, given, in_dtype, strict)
    axes = sorted(normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim))
    kept = [at for at in range(x.ndim) if at not in axes]
    shape = tuple(1 if at in axes else size for at, size in enumerate(x.shape) if keepdims or at in kept)
    result = result_array(plan.out, shape, out, broadcasts=False)
    target = as_bits(np.asarray(result), plan.out).squeeze(tuple(axes) if keepdims else ())
    lanes = (x.copy() if np.may_share_memory(x, target) else x).transpose(*kept, *axes)
    done = 0
    for slab in slabs(target.shape, lanes_at_once(plan, lanes, len(kept))) if target.size else ():
        gaps, part = list[Gap](), target[(*slab, ...)]
        bits = Lanes(plan, lanes[(*slab, ...)], len(kept), gaps).reduce()
        try:
            refuse(gaps)
        except Refusal as refusal:
            raise _explain(
                plan, refusal, np.unravel_index(done + refusal.index, shape), " of the result"
            ) from None
        part[...] = bits.reshape(part.shape)
        done += part.size
    return result
