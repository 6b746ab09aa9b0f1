"""The numbers that rows compare an operand with, and the bands into which they cut the number line."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from dtypespec.numerics.dtype import ONE, Datum, Rational


class Cut(NamedTuple):
    """A place on the number line: just after `number` if `strict`, else just before it. Cuts sort so."""

    number: Fraction
    strict: bool

    @property
    def rational(self) -> Rational:
        return ONE * self.number.numerator / self.number.denominator

    def is_passed_by(self, number: Any) -> bool:
        return bool(number > self.number if self.strict else number >= self.number)


class Band(NamedTuple):
    """The numbers that pass `low` and do not pass `high`. A missing end reaches infinity."""

    low: Cut | None = None
    high: Cut | None = None

    @property
    def cuts(self) -> tuple[Cut, ...]:
        return tuple(cut for cut in self if cut)

    def holds(self, datum: Datum) -> bool:
        """A NaN counts as the lowest of all. It is a row's classes that keep it from passing `< 1`."""
        if datum.kind != "finite":
            return not (self.high if datum.kind == "inf" and not datum.negative else self.low)
        low, high = self
        return (not low or low.is_passed_by(datum.value)) and not (high and high.is_passed_by(datum.value))


WHOLE_LINE = Band()


class Thresholds(NamedTuple):
    """Every cut that a rule's rows make in one operand, or in `value`. Band i passes just the first i."""

    name: str
    cuts: tuple[Cut, ...]  # in order

    @property
    def everything(self) -> int:
        return (2 << len(self.cuts)) - 1

    def mask(self, band: Band) -> int:
        """The bands that make up a wider one."""
        first = self.cuts.index(band.low) + 1 if band.low else 0
        last = self.cuts.index(band.high) if band.high else len(self.cuts)
        return (2 << last) - (1 << first)

    def bands(self, mask: int = -1) -> Iterator[tuple[int, Band]]:
        """Each band in a mask, with its bit."""
        ends = (None, *self.cuts, None)
        return ((1 << at, Band(*ends[at : at + 2])) for at in range(len(ends) - 1) if mask >> at & 1)

    def classify(self, datum: Datum) -> int:
        """The bit of the band that holds a datum."""
        return next(bit for bit, band in self.bands() if band.holds(datum))
