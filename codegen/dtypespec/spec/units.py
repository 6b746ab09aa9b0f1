"""An accumulator as data: for each choice of dtypes, a unit that adds in one order with one rounding."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from dtypespec.numerics.dtype import DType
from dtypespec.spec.location import Location

MAX_LENGTH = 1 << 62
Order: TypeAlias = Literal["forward", "backward", "pairs", "folded"] | tuple[int, ...]


@dataclass(frozen=True)
class Rounder:
    """How a number is brought into a register. Past its range a float is infinite, whatever the rounding."""

    into: DType | None  # None keeps the aligned sum as it is
    rounding: str = "nearest_even"
    bits: int | None = None  # of the fraction, if it keeps fewer than the dtype has
    flush: bool = False
    zero: Literal["signed", "positive"] = "signed"
    saturate: bool = False  # else an integer wraps


@dataclass(frozen=True)
class Adder:
    """Adds some parts to a total. With `align`, each is first cut to that many bits below the largest."""

    result: Rounder
    align: int | None = None
    cut: str = "toward_zero"
    min_exponent: int | None = None
    align_total: int | None = None
    drop_total: int | None = None  # the total counts as zero if it lies more than this many bits down
    guard: int | None = None  # the sum is cut to this many fraction bits before it is rounded


@dataclass(frozen=True)
class Stage:
    """Splits its terms into parts, sums each part by the stage `each`, and joins the results."""

    adder: Adder
    fuse: int = 1  # parts in one addition
    order: Order = "forward"
    split: Literal["every", "lanes", "halve"] | None = None  # with none, each term is a part
    size: int = 1
    each: "Stage | None" = None
    multiple: int = 1  # `halve` cuts at a multiple of this
    rest: Literal["spread", "after", "before", "first"] = "spread"  # the terms that do not fill the lanes

    @property
    def stages(self) -> tuple["Stage", ...]:
        return (self, *(self.each.stages if self.each else ()))


@dataclass(frozen=True)
class Unit:
    dtypes: Mapping[str, frozenset[DType]]  # of `x`, `out`, and perhaps `y` and `scale`
    sum: Stage
    at: Location = field(compare=False)
    inputs: Rounder | None = None  # what the factors are converted to
    flush_inputs: Literal["signed", "positive"] | None = None
    products: Rounder | None = None  # None keeps them exact
    product_limit: int | None = None  # a product of 2 to this power is infinite
    exponent: Literal["factors", "product", "scales"] = "factors"  # by which a product is aligned
    addend: Literal["first", "last"] = "first"
    negative_start: bool = False  # a sum starts from -0
    nan: int | None = None  # the bits of its NaN
    lengths: range | None = None  # those for which it is known to hold
    evidence: str = field(default="", compare=False)
    about: str = field(default="", compare=False)

    def takes(self, factors: tuple[DType, ...], scales: tuple[DType, ...], out: DType) -> bool:
        """A sum of single terms counts as a product with ones."""
        x, y = factors[0], factors[-1]
        return (
            len(factors) <= 2
            and x in self.dtypes["x"]
            and (y in self.dtypes["y"] if "y" in self.dtypes else y is x)
            and out in self.dtypes["out"]
            and bool(scales) == ("scale" in self.dtypes)
            and all(scale in self.dtypes["scale"] for scale in scales)
        )

    def describe_dtypes(self) -> str:
        x, y, scale, out = (
            " or ".join(sorted(one.name for one in self.dtypes.get(key, ())))
            for key in ("x", "y", "scale", "out")
        )
        return f"{x}{f' by {y}' * bool(y and y != x)}{f' with {scale} scales' * bool(scale)} to {out}"

    def describe_lengths(self) -> str:
        assert self.lengths
        first, last, step = self.lengths[0], self.lengths[-1], self.lengths.step
        end = f" to {last}" * (self.lengths.stop <= MAX_LENGTH)
        return f"lengths from {first}{end}" + f" in steps of {step}" * (step > 1)


@dataclass(frozen=True)
class Accumulator:
    name: str
    units: tuple[Unit, ...]  # with none, it is exact
    at: Location
    about: str = ""
    sources: tuple[str, ...] = ()
