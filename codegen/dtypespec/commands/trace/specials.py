"""Finds where a NaN or an infinity is made, and where a NaN vanishes."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

import ml_dtypes
import numpy as np

from dtypespec.commands.models.loading import subgraphs
from dtypespec.commands.trace.calls import reads
from dtypespec.commands.trace.numbers import infinities, nans
from dtypespec.commands.trace.seen import Event, Seen
from dtypespec.commands.trace.sides import SideFailed
from dtypespec.runtimes.arrays import Array


def holds(tensor: str, what: str) -> str:
    return f"The model's own tensor {tensor} holds {what}."


def special_events(seen: Seen, stored: Mapping[str, str], unusual: Collection[str]) -> Iterator[Event]:
    """`stored` are the tensors that come from the model's file, each with its name there.

    `unusual` are those with a NaN or an infinity.
    """
    node, call, names = seen.node, seen.call, reads(seen.node)
    given = {at: x for at, x in enumerate(seen.inputs) if x is not None and names[at] in unusual}
    is_hidden = any(name and x is None for name, x in zip(names, seen.inputs, strict=True))  # in a sequence
    if is_hidden or (not given and seen.tensor not in unusual):
        return
    has_nan, has_infinity = ({at: test(x) for at, x in given.items()} for test in (nans, infinities))
    is_nan = nans(seen.result)
    # Arithmetic on a NaN in a weight is where the trouble starts. So is a product with an infinite one.
    weights = [at for at in given if names[at] in stored and not (call and call.selects)]
    lost = [at for at in weights if has_nan[at].any()]
    huge = [at for at in weights if has_infinity[at].any() and call and call.structure.gives == "matrix"]
    from_nan = seen.touched(has_nan)
    if (made := is_nan & ~from_nan).any():
        yield Event("nan", None, "It makes a NaN from inputs with no NaN.", made, seen)
    if lost and (made := is_nan & from_nan & ~seen.touched(_without(has_nan, lost))).any():
        yield Event("nan", None, holds(stored[names[lost[0]]], "a NaN"), made, seen)
    if (made := infinities(seen.result) & ~from_nan).any():
        from_infinity = seen.touched(has_infinity)
        if (made & ~from_infinity).any():
            message = "It makes an infinity from finite inputs."
            yield Event("infinity", None, message, made & ~from_infinity, seen)
        if huge and (made := made & from_infinity & ~seen.touched(_without(has_infinity, huge))).any():
            yield Event("infinity", None, holds(stored[names[huge[0]]], "an infinity"), made, seen)
    if call:
        drops = not (call.chooses or call.detects(node))
    else:  # all that can be told is that no NaN is left
        drops = not (seen.output or any(subgraphs(node)) or any(name in unusual for name in node.output))
    if drops and np.any(gone := from_nan & ~is_nan) and np.any(gone := gone if call else _uses_nans(seen)):
        yield Event("vanishes", None, "A NaN goes in, and none comes out.", gone, seen)


def _uses_nans(seen: Seen) -> Array:
    """The results of a node that is not modelled which change with the number put in place of each NaN."""

    def result_with(share: float) -> Array | None:
        inputs = [
            np.where(nans(x), np.array(share * float(ml_dtypes.finfo(x.dtype).max)).astype(x.dtype), x)
            if x is not None and nans(x).any()
            else x
            for x in seen.inputs
        ]
        return seen.side.alone(seen.node, inputs)[seen.output]

    with suppress(SideFailed):
        tried = map(result_with, (-1, 0, 1))
        found = [y for y in tried if isinstance(y, np.ndarray) and y.shape == seen.result.shape]
        if len(found) == 3:
            return np.asarray((found[0] != found[1]) | (found[1] != found[2]))
    return np.ones(seen.result.shape, bool)


def _without(masks: dict[int, Array], places: Collection[int]) -> dict[int, Array]:
    return {at: mask for at, mask in masks.items() if at not in places}
