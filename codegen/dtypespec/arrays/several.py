"""Calls with several results, with any number of inputs, or with inputs that follow from the first."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from dtypespec.arrays.arguments import read_arrays
from dtypespec.arrays.arrays import Array
from dtypespec.arrays.engine import Engine
from dtypespec.arrays.environment import in_usual_state
from dtypespec.arrays.formats import format_of
from dtypespec.arrays.kernel import elementwise, reduce
from dtypespec.arrays.promotion import NUMBER_KINDS, python_number
from dtypespec.arrays.scalars import convert
from dtypespec.ir.promotion import common_dtype
from dtypespec.ir.semantics import NotTaken
from dtypespec.spec.model import AttrValue


def with_reduced(engine: Engine, name: str, x: Any, in_dtype: Any, strict: bool) -> tuple[Any, ...]:
    """x, and the inputs that are reductions of all of it."""
    ops = [engine.op(by) for by in engine.op(name).reduced.values()]
    return x, *(
        reduce(engine, op.name, [x], [None] * len(op.attributes), None, in_dtype, strict) for op in ops
    )


def each_result(
    engine: Engine,
    name: str,
    values: Sequence[Any],
    given: Sequence[AttrValue | None],
    in_dtype: Any,
    strict: bool,
    **options: Any,
) -> tuple[Array, ...]:
    op, found = engine.op(name), []
    for result in op.results:
        first = values[1] if op.gives_one(result) else values[0]
        found.append(
            elementwise(
                engine, name, [first, *values[1:]], [result, *given], None, in_dtype, strict, **options
            )
        )
    return tuple(found)


@in_usual_state
def stacked(
    engine: Engine,
    along: Callable[..., Array],
    name: str,
    values: Sequence[Any],
    given: Sequence[AttrValue | None],
    out: Any,
    in_dtype: Any,
    strict: bool,
    **options: Any,
) -> Array:
    """The inputs are promoted and broadcast, and become the list of a reduction or a sum."""
    op, names = engine.op(name), [f"input {at + 1}" for at in range(len(values))]
    if not values or any(value is None for value in values):
        raise TypeError(f"{name} needs one array or more, and takes no None")
    arrays = read_arrays(engine.spec, names, values, in_dtype)
    operands = [
        engine.spec.dtypes[x.format.name] if x else NUMBER_KINDS[type(value)]
        for x, value in zip(arrays, values, strict=True)
    ]
    try:
        f = format_of(common_dtype(engine.semantics, op, operands))
    except NotTaken as error:
        raise TypeError(str(error)) from None
    inputs = (
        convert(engine, x, f) if x else python_number(engine, op, value, f, math.copysign(1, value) < 0)
        for x, value in zip(arrays, values, strict=True)
    )
    parts = [x.bits for x in inputs]
    # NumPy broadcasts no more than 32 dimensions.
    alike = parts if len({x.shape for x in parts}) == 1 else np.broadcast_arrays(*parts)
    lists = np.stack(alike, dtype=f.unsigned).view(f.dtype)
    return along(name, [lists], given, out, f.name, strict, axis=0, **options)
