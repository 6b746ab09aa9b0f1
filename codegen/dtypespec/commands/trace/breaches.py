"""Says why a side gave what the standard does not allow."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import islice, product

import numpy as np
from onnx import NodeProto

from dtypespec.commands.trace.evidence import first_of, standard_row
from dtypespec.commands.trace.judge import WRONG, Judge
from dtypespec.commands.trace.numbers import classes, far_apart, is_float, numbers
from dtypespec.commands.trace.seen import Event, Seen, run_alone
from dtypespec.commands.trace.sides import Runtime, SideFailed, simulated
from dtypespec.runtimes.arrays import Array

_CORNERS = 8


def keeps_extra_precision(seen: Seen) -> bool:
    """Whether the side's profile says that the node may get an input that is not yet rounded."""
    dtypes = {x.dtype.name for x in seen.inputs if x is not None}
    op = seen.call and seen.call.rules[0].op.name
    return any(
        dtype.name in dtypes and (clause.readers is None or op in clause.readers)
        for clause in seen.side.semantics.profile.extra_precision
        for dtype in clause.dtypes
    )


def wrong_events(judge: Judge, seen: Seen) -> Iterator[Event]:
    """A runtime may merge nodes even though their tensors are outputs, so the node gets a run of its own."""
    side, wrong, standard = seen.side, seen.is_in(WRONG), seen.side.calls.standard.name
    message = f"{side.name} gives a result that {standard} does not allow"
    if (row := standard_row(seen, first_of(wrong))) and row.allowed == "unspecified":
        message = f"{side.name} gives a result that no order of its roundings can give"
    if not isinstance(side, Runtime):
        yield Event("wrong", "profile", f"{message}, as its profile says.", wrong, seen)
        return
    alone = run_alone(judge, side, seen)
    alone = alone if alone and alone.call else None
    always = wrong & alone.is_in(WRONG) if alone else wrong
    if always.any():
        yield Event("wrong", "bug", f"{message}.", always, seen)
    elif alone:

        def group(elements: Array) -> tuple[NodeProto, ...]:
            return tuple(
                side.around(
                    [seen.node], seen.tensor, lambda y: bool(np.any(far_apart(alone.result, y) & elements))
                )
            )

        wrong = wrong & far_apart(seen.result, alone.result)
        if keeps_extra_precision(seen):
            unusual = {at: classes(x) != 0 for at, x in enumerate(seen.inputs) if x is not None}
            special = wrong & (seen.touched(unusual) | (classes(alone.result) != 0))
            if special.any():
                words = f"{side.name} gives this node an input that it has not rounded to its dtype."
                yield Event("fusion", "extra_precision", words, special, alone, seen, group(special))
            wrong = wrong & ~special
            wrong = wrong & ~_suits_nearby_inputs(seen) if wrong.any() else wrong
        if wrong.any():
            yield Event(
                "wrong", "bug", f"{message}, but only within the model.", wrong, seen, alone, group(wrong)
            )


def _suits_nearby_inputs(seen: Seen) -> Array:
    """Whether a result lies among those for inputs up to an ULP away, where the unrounded ones are."""
    call, found = seen.call, list[Array]()
    assert call
    if call.structure.gives == "each":  # a norm's result need not be at an extreme when its inputs are
        return np.asarray(classes(seen.result) == 0)
    if call.structure.gives and not is_float(seen.result):  # nor need the index of a maximum
        return np.ones(seen.result.shape, bool)
    ways = [[x] if x is None or not is_float(x) else _neighbours(x) for x in seen.inputs]
    for inputs in [seen.inputs, *islice(product(*ways), _CORNERS)]:
        with suppress(SideFailed, ValueError):
            found.append(simulated(call, call.rules, inputs))
    if not found:
        return np.zeros(seen.result.shape, bool)
    result = numbers(seen.result)
    is_between = (result >= reduce(np.fmin, map(numbers, found))) & (
        result <= reduce(np.fmax, map(numbers, found))
    )
    return np.asarray(reduce(np.logical_or, (~far_apart(seen.result, y) for y in found), is_between))


def _neighbours(x: Array) -> list[Array]:
    return [np.asarray(np.nextafter(x, np.array(end).astype(x.dtype))) for end in (-np.inf, np.inf)]
