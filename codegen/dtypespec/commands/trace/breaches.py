"""Says why a side gave what the standard does not allow, and why two sides part."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import islice, product

import numpy as np
from onnx import NodeProto

from dtypespec.commands.trace.evidence import first_of, follows_its_profile
from dtypespec.commands.trace.findings import Cause
from dtypespec.commands.trace.judge import OPEN, OVERFLOWED, RIGHT, SLIGHT, WRONG, Judge
from dtypespec.commands.trace.numbers import classes, far_apart, is_float, is_same, numbers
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
    if not isinstance(side, Runtime):
        yield Event("wrong", "profile", f"{message}, as its profile says.", wrong, seen)
        return
    alone = run_alone(judge, side, seen)
    always = wrong & alone.is_in(WRONG) if alone and alone.call else wrong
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


def unexplained(a: Seen, b: Seen) -> Array:
    """Where two results are further apart than rounding and order account for."""
    apart = far_apart(a.result, b.result)
    if not (a.call and b.call and apart.any()):
        return apart
    is_allowed = a.is_in(RIGHT, SLIGHT) & b.is_in(RIGHT, SLIGHT)
    return np.asarray(apart & ~(is_allowed & (classes(a.result) == classes(b.result))))


def parting(judge: Judge, a: Seen, b: Seen) -> Event | None:
    """Each side has its own roundings behind it, so they are compared on the first side's inputs."""
    if a.result.shape != b.result.shape or not _may_part(a, b):
        return None
    if not all(map(is_same, a.inputs, b.inputs)):
        if not (again := run_alone(judge, b.side, a)):
            return None
        b = again
    if a.side.is_real and keeps_extra_precision(a):
        a = run_alone(judge, a.side, a) or a
    if b.side.is_real and keeps_extra_precision(b):
        b = run_alone(judge, b.side, a) or b
    apart = unexplained(a, b)
    if a.call and not is_float(a.result) and a.call.selects:
        apart = far_apart(a.result, b.result)  # a choice between integers is no rounding
    if not apart.any():
        return None
    wrong = apart & (a.is_in(WRONG) | b.is_in(WRONG))
    apart = wrong if wrong.any() else apart
    return Event("parts", *_cause(a, b, first_of(apart)), apart, a, b)


def _may_part(a: Seen, b: Seen) -> bool:
    if is_same(a.result, b.result):
        return False
    if a.call and a.call.selects and all(map(is_same, a.inputs, b.inputs)):
        return bool(np.any(numbers(a.result) != numbers(b.result)))
    return bool(unexplained(a, b).any())


def _cause(a: Seen, b: Seen, place: int) -> tuple[Cause, str]:
    standard, head = a.side.calls.standard.name, f"{a.side.name} and {b.side.name} part here"
    if not (a.call and b.call):
        return "unknown", f"{head}, and no table says which is right."
    wrong = [one.side for one in (a, b) if one.is_in(WRONG).flat[place]]
    if real := [side.name for side in wrong if side.is_real]:
        return "bug", f"{head}, through a bug in {' and '.join(real)}."
    is_meant = not (a.side.is_real or b.side.is_real) and all(follows_its_profile(x, place) for x in (a, b))
    if wrong or is_meant:
        return "profile", f"{head}, because their profiles differ on purpose."
    if any(one.is_in(OPEN, OVERFLOWED, RIGHT, SLIGHT).flat[place] for one in (a, b)):
        return "open", f"{head}, in a cell that {standard} leaves open."
    return "unknown", f"{head}, at an element that was not examined."
