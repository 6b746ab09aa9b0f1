"""One HTML page with the findings, and plots along the model. It loads nothing, and has no script."""

from collections.abc import Iterator, Sequence
from math import asinh, copysign, inf, log10
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dtypespec.commands.trace.findings import Range, Tensor
from dtypespec.commands.trace.phrases import facts, safe
from dtypespec.commands.trace.report import Trace

_LEFT, _WIDTH, _TOP, _HEIGHT = 64, 1000, 22, 220
_LEAST_GAP = -9  # as a power of ten
_WIDEST = 24  # of one tensor's column


class _Column(NamedTuple):
    x: float
    bars: list[tuple[int, float, float]]  # a side, with the top and the bottom of its range
    marks: list[tuple[int, str]]  # a side, and whether it holds a NaN or an infinity
    gap: float | None
    finding: int | None  # the number of the first one here
    words: str


def _stretched(value: float) -> float:
    """Linear near 0, and a logarithm far from it. The second step keeps a mask from flattening the rest."""
    return asinh(asinh(value) / 2)


def _range_words(own: Range) -> str:
    finite = "no finite element" if own.low is None else f"{own.low:.6g} to {own.high:.6g}"
    return (
        finite
        + f", {own.nans:,} NaN" * bool(own.nans)
        + f", {own.infinities:,} infinite" * bool(own.infinities)
    )


class _Plot:
    def __init__(self, tensors: Sequence[Tensor]) -> None:
        ends = [end for x in tensors for own in x.ranges for end in (own.low, own.high) if end is not None]
        self._low, self._high = min([-1.0, *ends]), max([1.0, *ends])
        self.step = _WIDTH / max(len(tensors), 1)

    def y(self, value: float) -> float:
        low, high = _stretched(self._low), _stretched(self._high)
        return round(_TOP + _HEIGHT * (high - _stretched(value)) / (high - low), 1)

    def ticks(self) -> Iterator[tuple[float, str]]:
        sizes = (0, 1, 10, 1e3, 1e6, 1e12, 1e38, 1e300)
        values = sorted({copysign(size, sign) for size in sizes for sign in (1, -1)})
        return ((self.y(x), f"{x or 0:g}") for x in values if self._low <= x <= self._high)

    @staticmethod
    def gap_y(gap: float) -> float:
        power = 1 if gap == inf else max(log10(gap), _LEAST_GAP) if gap else _LEAST_GAP - 1
        return round(_TOP + _HEIGHT * (1 - power) / (2 - _LEAST_GAP), 1)

    def gap_ticks(self) -> list[tuple[float, str]]:
        return [(self.gap_y(gap), f"{gap:g}") for gap in (inf, *(10.0**-at for at in range(0, 10, 3)), 0)]


def page(trace: Trace) -> str:
    plot, columns = _Plot(trace.tensors), []
    numbers = {one.tensor: number for number, one in reversed(list(enumerate(trace.findings, 1)))}
    for at, tensor in enumerate(trace.tensors):
        ranges = list(enumerate(tensor.ranges))
        words = [
            f"{safe(tensor.name)}, " + ("an input" if tensor.node is None else f"from {safe(tensor.node)}")
        ]
        words += [f"{trace.sides[side].name}: {_range_words(own)}" for side, own in ranges]
        columns.append(
            _Column(
                round(_LEFT + (at + 0.5) * plot.step, 2),
                [
                    (side, plot.y(x.high), plot.y(x.low))
                    for side, x in ranges
                    if x.low is not None and x.high is not None
                ],
                [(side, "nan" if x.nans else "infinity") for side, x in ranges if x.nans or x.infinities],
                None if tensor.gap is None else plot.gap_y(tensor.gap),
                numbers.get(tensor.name),
                "\n".join(words + ([] if tensor.gap is None else [f"gap {tensor.gap:.2g}"])),
            )
        )
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html.j2").render(
        trace=trace,
        plot=plot,
        columns=columns,
        bar=round(min(plot.step, _WIDEST) / len(trace.sides), 3),
        box={"left": _LEFT, "width": _WIDTH, "top": _TOP, "height": _HEIGHT},
        facts=facts,
        printable=safe,
    )
