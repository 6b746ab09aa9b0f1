"""The sums of a sweep of one signature. An input is known by its index: see `Space`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

MAX_RANGES = 64
COUNTS = ("passed", "failed", "open", "unsupported", "unjudged")
_SINGLE_ULPS = 4  # up to here each error has a bin of its own; from here each bin is twice as wide
BIN_TOPS = (*range(_SINGLE_ULPS), *(1 << power for power in range(2, 64)), 2**64 - 1)


@dataclass(frozen=True)
class Worst:
    ulps: int
    index: int
    got: int


def _worse(*errors: Worst | None) -> Worst | None:
    return max(filter(None, errors), key=lambda each: (each.ulps, -each.index), default=None)


@dataclass
class RowFault:
    """The inputs of one row that fail in one way."""

    row: str
    kind: str  # mismatch, refusal, malformed, crash or hang
    count: int
    last: int
    got: int | str  # for the first input: bits, or words
    ranges: list[list[int]]  # the lowest ones, each with its first and last input
    cut: int | None = None  # where the first range that is not listed begins
    worst: Worst | None = None  # of the wrong results whose error has a size
    unsized: Worst | None = None  # the first of the others, such as a NaN

    @property
    def first(self) -> int:
        return self.ranges[0][0]

    def add(self, other: "RowFault") -> None:
        self.count, self.last = self.count + other.count, max(self.last, other.last)
        self.got = self.got if self.first < other.first else other.got
        self.worst, self.unsized = _worse(self.worst, other.worst), _worse(self.unsized, other.unsized)
        joined: list[list[int]] = []
        for first, last in sorted(self.ranges + other.ranges):
            if joined and joined[-1][1] + 1 == first:
                joined[-1][1] = last
            else:
                joined.append([first, last])
        cuts = [self.cut, other.cut, *(first for first, _ in joined[MAX_RANGES:])]
        self.cut = min((cut for cut in cuts if cut is not None), default=None)
        self.ranges = [each for each in joined if self.cut is None or each[0] < self.cut]


@dataclass
class ShardCounts:
    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(COUNTS, 0))
    histogram: list[int] = field(default_factory=list)  # for each of BIN_TOPS, as far as any is used
    worst: Worst | None = None
    faults: list[RowFault] = field(default_factory=list)
    unsupported: str = ""  # the target's reason
    stray_crash: str = ""  # the words of a call that failed, though no part of its inputs does
    stray_kind: str = "crash"
    stray_length: int = 0  # of that call, if it is known

    def add(self, other: "ShardCounts") -> None:
        for name, count in other.counts.items():
            self.counts[name] += count
        self.add_errors(other.histogram, other.worst)
        for fault in other.faults:
            self.add_fault(fault)
        self.unsupported = self.unsupported or other.unsupported
        if not self.stray_crash:
            self.stray_crash, self.stray_kind = other.stray_crash, other.stray_kind
            self.stray_length = other.stray_length

    def add_errors(self, histogram: Iterable[int], worst: Worst | None = None) -> None:
        for place, count in enumerate(histogram):
            if count:
                self.histogram += [0] * (place + 1 - len(self.histogram))
                self.histogram[place] += count
        self.worst = _worse(self.worst, worst)

    def add_fault(self, fault: RowFault) -> None:
        for known in self.faults:
            if (known.row, known.kind) == (fault.row, fault.kind):
                return known.add(fault)
        self.faults.append(fault)

    @staticmethod
    def from_data(data: dict[str, Any]) -> "ShardCounts":
        """The inverse of `dataclasses.asdict`."""
        faults = [RowFault(**_with_errors(each)) for each in data["faults"]]
        return ShardCounts(**{**_with_errors(data), "faults": faults})


def _with_errors(data: dict[str, Any]) -> dict[str, Any]:
    return data | {name: Worst(**data[name]) for name in ("worst", "unsized") if data.get(name)}
