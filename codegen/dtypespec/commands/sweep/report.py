"""The outcome of a sweep, as data and as text. Each example is worked out again by the exact evaluator."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from dtypespec.commands.sweep.space import LIMITS, Space
from dtypespec.commands.sweep.tally import BIN_TOPS, COUNTS, Fault, Tally
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.rule import Rule
from dtypespec.numerics.literals import show_bits
from dtypespec.words import counted

FORMAT = 1
_SHOWN_RANGES = 6
_BAR = 30


@dataclass(frozen=True)
class Swept:
    rule: Rule
    tally: Tally

    @property
    def faults(self) -> list[Fault]:
        return sorted(self.tally.faults, key=lambda fault: fault.first)

    @property
    def bins(self) -> list[tuple[int, int, int]]:
        """The lowest and highest error of each bin that is used, and its count."""
        lows = (0, *(top + 1 for top in BIN_TOPS))
        return [each for each in zip(lows, BIN_TOPS, self.tally.histogram, strict=False) if each[2]]

    def bits(self, index: int) -> list[str]:
        return [d.hex(b) for d, b in zip(self.rule.inputs, Space(self.rule.inputs).input(index), strict=True)]

    def show(self, index: int) -> str:
        return ", ".join(map(show_bits, self.rule.inputs, Space(self.rule.inputs).input(index)))

    def example(self, index: int, got: int | str) -> dict[str, Any]:
        rule = self.rule
        allowed, row = evaluate(rule, Space(rule.inputs).input(index))
        return {
            "row": rule.row_label(row),
            "at": row.at.file_and_line,
            "inputs": self.bits(index),
            "expected": allowed.describe(),
            "got": show_bits(rule.out, got) if isinstance(got, int) else got,
        }


@dataclass(frozen=True)
class Report:
    target: str
    version: str
    profile: str
    tolerance: int
    part: tuple[int, int]
    signatures: tuple[Swept, ...]
    too_wide: int  # signatures that were asked for, and have too many inputs

    @property
    def counts(self) -> dict[str, int]:
        return {name: sum(each.tally.counts[name] for each in self.signatures) for name in COUNTS}

    @property
    def ok(self) -> bool:
        return not any(each.tally.faults or each.tally.stray_crash for each in self.signatures)

    def to_json(self) -> dict[str, Any]:
        """As in schema/sweep-report.schema.json."""
        return {
            "format": FORMAT,
            "target": self.target,
            "version": self.version,
            "profile": self.profile,
            "tolerance": self.tolerance,
            "part": list(self.part),
            "ok": self.ok,
            **self.counts,
            "too_wide": self.too_wide,
            "signatures": [_data(each) for each in self.signatures],
        }

    def __str__(self) -> str:
        lines = [f"{self.target} {self.version}".strip() + f" against {self.profile}", ""]
        for each in self.signatures:
            if each.tally.counts["unsupported"] < sum(each.tally.counts.values()):
                lines += _lines(each)
        lines += [""] * bool(lines[-1]) + [_counted(self.counts, keep=4) + "."]
        if self.part[1] > 1:
            lines.append(f"This is part {self.part[0]} of {self.part[1]}.")
        if self.too_wide:
            lines.append(f"Signatures left out: {self.too_wide:,}. A sweep takes {LIMITS}.")
        return "\n".join(lines)


def _counted(counts: dict[str, int], keep: int) -> str:
    return ", ".join(
        f"{counts[name]:,} {name}" for at, name in enumerate(COUNTS) if at < keep or counts[name]
    )


def _data(swept: Swept) -> dict[str, Any]:
    rule, tally = swept.rule, swept.tally
    findings = [
        {
            **swept.example(fault.first, fault.got),
            "kind": fault.kind,
            "count": fault.count,
            "ranges": [
                {"first": swept.bits(first), "last": swept.bits(last)} for first, last in fault.ranges
            ],
            "all_ranges": fault.cut is None,
            "last": swept.bits(fault.last),
        }
        for fault in swept.faults
    ]
    return {
        "op": rule.op.name,
        "from": [dtype.name for dtype in rule.inputs],
        "to": rule.out.name,
        "attrs": dict(rule.attrs),
        **tally.counts,
        "findings": findings,
        "ulps": [{"from": low, "to": high, "count": count} for low, high, count in swept.bins],
        "worst": tally.worst
        and {"ulps": tally.worst.ulps, **swept.example(tally.worst.index, tally.worst.got)},
        "unsupported_because": tally.unsupported or None,
        "stray_crash": tally.stray_crash or None,
    }


def _lines(swept: Swept) -> Iterator[str]:
    tally = swept.tally
    yield f"{swept.rule}: {_counted(tally.counts, keep=1)}"
    for fault in swept.faults:
        example, kind = swept.example(fault.first, fault.got), fault.kind
        yield f"  FAIL {fault.row}: {counted(fault.count, 'input')}"
        yield f"    input    {swept.show(fault.first)}"
        yield f"    expected {example['expected']}"
        yield f"    got      {'' if kind == 'mismatch' else f'{kind}: '}{example['got']}"
        yield f"    row      {example['at']}"
        for at, ends in enumerate(fault.ranges[:_SHOWN_RANGES] if fault.count > 1 else ()):
            yield f"    {'' if at else 'ranges':8} {' to '.join(map(swept.show, dict.fromkeys(ends)))}"
        if len(fault.ranges) > _SHOWN_RANGES or fault.cut is not None:
            yield f"             and more, up to {swept.show(fault.last)}"
    if tally.stray_crash:
        yield f"  FAIL a crash that did not repeat: {tally.stray_crash}"
    if worst := tally.worst:
        yield "  error in ULPs"
        for low, high, count in swept.bins:
            bar = "#" * -(-_BAR * count // max(tally.histogram))
            yield f"    {high if low == high else f'{low}-{high}':>12} {count:>13,} {bar}"
        example = swept.example(worst.index, worst.got)
        yield f"    worst    {worst.ulps:,} at {swept.show(worst.index)}"
        yield f"    expected {example['expected']}"
        yield f"    got      {example['got']}"
