"""Looks for an op, a rounding, a layout or a share of special values on which the kernels are slow."""

from collections.abc import Iterable, Iterator
from itertools import chain
from statistics import median

from . import blocks, elementwise, lists, products
from .page import at_most, figure, head, row
from .races import Race

_LIMIT = 10


def _ratio(race: Race) -> float:
    ours, theirs = race.run(0.1)
    if ours > _LIMIT * theirs:  # the first runs may have paid for a table
        ours, theirs = map(min, (ours, theirs), race.run(0.3))
    return ours / theirs


def table() -> Iterator[str]:
    groups: dict[str, Iterable[Race]] = {
        "elementwise ops": elementwise.ops(),
        "the same, half of the values special": elementwise.ops(special=True),
        "casts in each rounding": elementwise.casts(),
        "the same, half special": elementwise.casts(special=True),
        "strides and broadcasts": elementwise.layouts(),
        "reduce_max and its kin": lists.folds(),
        "sums, softmax and norms": lists.sums(),
        "matrix products": products.of_float32(),
        "block formats": chain.from_iterable(map(blocks.races_of, blocks.FORMATS)),
    }
    yield head("Group", "Cases", "Median time ratio", "Worst", f"Worst case, and any other over {_LIMIT}")
    for name, races in groups.items():
        (worst, case), *others = ratios = sorted(((_ratio(race), race.case) for race in races), reverse=True)
        over = (f"{case} ({figure(ratio)})" for ratio, case in others if ratio > _LIMIT)
        middle = figure(median(ratio for ratio, _ in ratios))
        yield row(name, len(ratios), middle, at_most(worst, _LIMIT), "; ".join([case, *over]))
