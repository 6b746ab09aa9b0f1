"""The outcome of a sweep, as data and as text. Each example is worked out again by the exact evaluator."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from dtypespec.commands.check.findings import BREACHES, Breach, mildness
from dtypespec.commands.check.forms import FORMS
from dtypespec.commands.check.junit import TestCase, as_xml, outcome_of
from dtypespec.commands.sweep.space import LIMITS, Space
from dtypespec.commands.sweep.tally import BIN_TOPS, COUNTS, ShardCounts
from dtypespec.commands.sweep.verdicts import FaultClass, Swept
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.rule import Rule
from dtypespec.numerics.literals import show_bits
from dtypespec.words import counted, one_line

FORMAT = 1
_SHOWN_RANGES = 6
_BAR = 30


@dataclass(frozen=True)
class SweepReport:
    target: str
    version: str
    profile: str
    tolerance: int
    part: tuple[int, int]
    signatures: tuple[Swept, ...]
    too_wide: int  # signatures that were asked for, and have too many inputs
    ranges: tuple[str, ...] = ()
    fail_on: Breach = "profile"
    seconds: float = 0
    other_release: str | None = None  # a warning that the profile describes another

    @property
    def counts(self) -> dict[str, int]:
        total = Counter(dict.fromkeys(COUNTS, 0))
        for each in self.signatures:
            total.update(each.counts)
        return dict(total)

    @property
    def forms(self) -> list[str]:
        ran = {form for each in self.signatures for form in each.formed.forms}
        return [form for form in FORMS if form in ran or form == "body"]

    @property
    def breaches(self) -> list[Breach]:
        return sorted((breach for each in self.signatures for breach in each.breaches), key=mildness)

    @property
    def ok(self) -> bool:
        return all(mildness(breach) > mildness(self.fail_on) for breach in self.breaches)

    def to_json(self) -> dict[str, Any]:
        """As in schema/sweep-report.schema.json."""
        return {
            "format": FORMAT,
            "target": self.target,
            "version": self.version,
            "profile": self.profile,
            "other_release": self.other_release,
            "tolerance": self.tolerance,
            "part": list(self.part),
            "range": list(self.ranges),
            "forms": self.forms,
            "ok": self.ok,
            "known": 0,
            **self.counts,
            "too_wide": self.too_wide,
            "signatures": [_data(each) for each in self.signatures],
        }

    def to_junit(self) -> str:
        """A test for each signature, and one more for each finding."""
        entries = (entry for each in self.signatures for entry in _entries(each, self.fail_on))
        return as_xml(self.target, self.profile, entries, self.seconds)

    def __str__(self) -> str:
        lines = [f"{self.target} {self.version}".strip() + f" against {self.profile}"]
        lines += [*filter(None, [self.other_release]), ""]
        for each in self.signatures:
            if each.tally.counts["unsupported"] < sum(each.tally.counts.values()):
                lines += _lines(each)
        lines += [""] * bool(lines[-1]) + [_counted(self.counts, keep=4) + "."]
        for breach, count in Counter(self.breaches).items():
            lines.append(f"{counted(count, 'finding')} of class {breach}. {BREACHES[breach]}")
        if self.ranges:
            lines.append(f"Only the inputs in {' and '.join(self.ranges)} ran.")
        if self.part[1] > 1:
            lines.append(f"This is part {self.part[0]} of {self.part[1]}.")
        if self.too_wide:
            lines.append(f"Signatures left out: {self.too_wide:,}. A sweep takes {LIMITS}.")
        return "\n".join(lines)


def _counted(counts: dict[str, int], keep: int) -> str:
    return ", ".join(
        f"{count:,} {name}" for at, (name, count) in enumerate(counts.items()) if at < keep or count
    )


def _bins(tally: ShardCounts) -> list[tuple[int, int, int]]:
    """The lowest and highest error of each bin that is used, and its count."""
    lows = (0, *(top + 1 for top in BIN_TOPS))
    return [each for each in zip(lows, BIN_TOPS, tally.histogram, strict=False) if each[2]]


def _bits(rule: Rule, index: int) -> list[str]:
    return [d.hex(b) for d, b in zip(rule.inputs, Space(rule.inputs).input(index), strict=True)]


def _show(rule: Rule, index: int) -> str:
    return ", ".join(map(show_bits, rule.inputs, Space(rule.inputs).input(index)))


def _example(rule: Rule, index: int, got: int | str) -> dict[str, Any]:
    allowed, row = evaluate(rule, Space(rule.inputs).input(index))
    return {
        "row": rule.row_label(row),
        "at": row.at.file_and_line,
        "inputs": _bits(rule, index),
        "expected": allowed.describe(),
        "got": show_bits(rule.out, got) if isinstance(got, int) else got,
    }


def _finding(rule: Rule, verdict: FaultClass) -> dict[str, Any]:
    fault, optional = verdict.fault, {"reason": verdict.reason, "changed": verdict.changed}
    return {
        **_example(rule, fault.first, fault.got),
        "kind": fault.kind,
        "class": verdict.breach,
        "count": fault.count,
        "ranges": [{"first": _bits(rule, first), "last": _bits(rule, last)} for first, last in fault.ranges],
        "all_ranges": fault.cut is None,
        "last": _bits(rule, fault.last),
        **{key: value for key, value in optional.items() if value is not None},
    }


def _data(swept: Swept) -> dict[str, Any]:
    rule, tally, worst = swept.rule, swept.tally, swept.tally.worst
    return {
        "op": rule.op.name,
        "from": [dtype.name for dtype in rule.inputs],
        "to": rule.out.name,
        "attrs": dict(rule.attrs),
        "known": 0,
        **swept.counts,
        "findings": [_finding(rule, each) for each in swept.failing],
        "form_findings": [dict(each.data) for each in swept.form_findings],
        "known_findings": [_finding(rule, each) for each in swept.verdicts if each.reason is not None],
        "ulps": [{"from": low, "to": high, "count": count} for low, high, count in _bins(tally)],
        "worst": worst and {"ulps": worst.ulps, **_example(rule, worst.index, worst.got)},
        "unsupported_because": tally.unsupported or None,
        "stray_crash": _stray(tally)
        if tally.stray_crash and tally.stray_kind != "crash"
        else tally.stray_crash or None,
        **({"stray_length": tally.stray_length} if tally.stray_length else {}),
    }


def _stray(tally: ShardCounts) -> str:
    return f"{tally.stray_kind}: {tally.stray_crash}"


def _details(rule: Rule, verdict: FaultClass) -> Iterator[str]:
    fault, kind = verdict.fault, verdict.fault.kind
    example = _example(rule, fault.first, fault.got)
    yield f"input    {_show(rule, fault.first)}"
    yield f"expected {example['expected']}"
    yield f"got      {'' if kind == 'mismatch' else f'{kind}: '}{example['got']}"
    yield f"class    {verdict.breach}"
    yield f"row      {example['at']}"
    if verdict.changed:
        yield f"changed  {verdict.changed}"
    for at, ends in enumerate(fault.ranges[:_SHOWN_RANGES] if fault.count > 1 else ()):
        yield f"{'' if at else 'ranges':8} {' to '.join(_show(rule, end) for end in dict.fromkeys(ends))}"
    if len(fault.ranges) > _SHOWN_RANGES or fault.cut is not None:
        yield f"         and more, up to {_show(rule, fault.last)}"


def _failures(swept: Swept) -> Iterator[tuple[str, str, Breach, str, str]]:
    """For each finding, its row, kind and class, a heading and the details."""
    for each in swept.failing:
        fault, details = each.fault, "\n".join(_details(swept.rule, each))
        yield fault.row, fault.kind, each.breach, f"{fault.row}: {counted(fault.count, 'input')}", details
    for found in swept.form_findings:
        heading = f"{found.row}: {counted(found.data['count'], 'case')} in the forms of `check`"
        yield found.row, found.kind, found.breach, heading, found.text.partition("\n")[2]
    if (tally := swept.tally).stray_crash:
        heading = (
            f"a call of {counted(tally.stray_length, 'element')} failed, but its parts did not"
            if tally.stray_length
            else "a call failed, but no one input is to blame"
        )
        details = f"got      {_stray(tally)}\nclass    {swept.stray_breach}"
        yield "a whole call", tally.stray_kind, swept.stray_breach, heading, details


def _entries(swept: Swept, fail_on: Breach) -> Iterator[TestCase]:
    op, name, counts = swept.rule.op.name, str(swept.rule), swept.counts
    for row, kind, breach, heading, details in _failures(swept):
        message = f"{heading}, of class {breach}"
        yield TestCase(op, f"{row} {kind} [{name}]", outcome_of(breach, fail_on), message, kind, details)
    for each in swept.verdicts:
        if each.reason is not None:
            yield TestCase(
                op, f"{each.fault.row} known {each.fault.kind} [{name}]", "skipped", "a known deviation"
            )
    if not swept.breaches:
        reason = swept.tally.unsupported or _counted(counts, keep=0)
        yield TestCase(op, name) if counts["passed"] else TestCase(op, name, "skipped", reason)


def _lines(swept: Swept) -> Iterator[str]:
    rule, tally = swept.rule, swept.tally
    yield f"{rule}: {_counted(swept.counts, keep=1)}"
    for *_, heading, details in _failures(swept):
        yield f"  FAIL {heading}"
        yield indent(details, "    ")
    for each in swept.verdicts:
        if each.reason is not None:
            yield f"  known {each.fault.row}: {counted(each.fault.count, 'input')}. {one_line(each.reason)}"
    if worst := tally.worst:
        yield "  error in ULPs"
        bins = {str(high) if low == high else f"{low}-{high}": count for low, high, count in _bins(tally)}
        width = max(12, *map(len, bins))
        for label, count in bins.items():
            bar = "#" * -(-_BAR * count // max(tally.histogram))
            yield f"    {label:>{width}} {count:>13,} {bar}"
        example = _example(rule, worst.index, worst.got)
        yield f"    worst    {worst.ulps:,} at {_show(rule, worst.index)}"
        yield f"    expected {example['expected']}"
        yield f"    got      {example['got']}"
