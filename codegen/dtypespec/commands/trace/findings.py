"""What a trace finds, as plain data."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

# At one node they are listed in this order.
Kind: TypeAlias = Literal["wrong", "parts", "fusion", "nan", "infinity", "vanishes"]
Cause: TypeAlias = Literal["bug", "open", "profile", "extra_precision", "unknown"]


@dataclass(frozen=True)
class Number:
    value: str
    bits: str


@dataclass(frozen=True)
class Operand:
    """One element of an input, or some of the `length` terms of a list, which lie at `places`."""

    name: str
    dtype: str
    numbers: tuple[Number, ...]
    places: tuple[int, ...] = ()
    length: int | None = None


@dataclass(frozen=True)
class Ruling:
    """The row of a profile that decides an element."""

    profile: str
    op: str
    row: str
    at: str  # file:line
    allowed: str


@dataclass(frozen=True)
class KnownDeviation:
    reason: str
    at: str


@dataclass(frozen=True)
class Outcome:
    """What one side gave for the element."""

    side: str
    result: Number
    how: Literal["traced", "alone", "fused"] = "traced"
    profile: Ruling | None = None
    deviations: tuple[KnownDeviation, ...] = ()


@dataclass(frozen=True)
class Finding:
    """`count` of the `size` elements of `tensor` are alike in this. The one at `index` is shown."""

    node: str
    op_type: str
    kind: Kind
    cause: Cause | None
    message: str
    tensor: str
    dtype: str
    index: tuple[int, ...]
    count: int
    size: int
    reaches_output: bool
    inputs: tuple[Operand, ...]
    results: tuple[Outcome, ...]
    standard: Ruling | None
    fused: tuple[str, ...] = ()  # the nodes whose fusion does it
    repro: str | None = None  # the folder that it was written to


@dataclass(frozen=True)
class Range:
    """`low` and `high` are of the finite elements, and None if there is none."""

    low: float | None = None
    high: float | None = None
    nans: int = 0
    infinities: int = 0


@dataclass(frozen=True)
class Tensor:
    name: str
    node: str | None  # None for an input of the model
    size: int
    ranges: tuple[Range, ...]  # one for each side
    gap: float | None


@dataclass(frozen=True)
class Note:
    """Elements of a node that are neither a pass nor a finding."""

    kind: str
    side: str
    node: str
    count: int


@dataclass(frozen=True)
class NotJudged:
    op_type: str
    why: str
    nodes: tuple[str, ...]


@dataclass(frozen=True)
class SideReport:
    name: str
    version: str
    simulated: bool
    judged: int
    not_judged: tuple[NotJudged, ...]
    untouched_gap: float | None  # 0 if the outputs agree, and None if the untouched model did not run
    fused_rounding: tuple[str, ...]  # the nodes behind that gap, if their fusion only changes a rounding
    errors: tuple[str, ...]
