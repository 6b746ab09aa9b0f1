"""Gives each fault of a sweep its class, and holds it against the known deviations."""

from collections.abc import Iterator
from dataclasses import dataclass

from dtypespec.commands.check.breaches import breach_of, ulps_off
from dtypespec.commands.check.findings import Breach, mildness
from dtypespec.commands.check.pinning import is_far_off
from dtypespec.commands.check.suites import breach_in, cause_of
from dtypespec.commands.sweep.forms import Formed, FormFinding
from dtypespec.commands.sweep.space import Space
from dtypespec.commands.sweep.tally import COUNTS, RowFault, ShardCounts
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed
from dtypespec.spec.deviations import Deviations
from dtypespec.spec.model import Row
from dtypespec.spec.pins import Call, Pin


@dataclass(frozen=True)
class FaultClass:
    fault: RowFault
    breach: Breach
    reason: str | None = None  # set when a known deviation excuses it
    changed: str | None = None  # how it differs from a pin, which therefore does not excuse it


@dataclass(frozen=True)
class Swept:
    """All that is known of one signature."""

    rule: Rule
    tally: ShardCounts
    verdicts: tuple[FaultClass, ...]
    formed: Formed

    @staticmethod
    def of(rule: Rule, tally: ShardCounts, formed: Formed, known: Deviations, is_whole: bool) -> "Swept":
        faults = sorted(tally.faults, key=lambda fault: fault.first)
        return Swept(rule, tally, tuple(_verdict(rule, x, formed, known, is_whole) for x in faults), formed)

    @property
    def counts(self) -> dict[str, int]:
        counts = {name: self.tally.counts[name] for name in COUNTS}
        known = sum(each.fault.count for each in self.verdicts if each.reason is not None)
        return counts | {"failed": counts["failed"] - known, "known": known} if known else counts

    @property
    def failing(self) -> list[FaultClass]:
        return sorted((x for x in self.verdicts if x.reason is None), key=lambda x: mildness(x.breach))

    @property
    def form_findings(self) -> list[FormFinding]:
        """Those that the sweep's own faults do not tell of."""
        told = {(each.fault.row, each.fault.kind) for each in self.failing}
        return [x for x in self.formed.findings if x.reason is None and (x.row, x.kind) not in told]

    @property
    def stray_breach(self) -> Breach:
        return breach_in(self.rule, None)

    @property
    def breaches(self) -> list[Breach]:
        found = [each.breach for each in self.failing] + [each.breach for each in self.form_findings]
        return found + [self.stray_breach] * bool(self.tally.stray_crash)


def _extremes(rule: Rule, fault: RowFault) -> Iterator[tuple[Allowed, Row, int | str]]:
    others = ((each.index, each.got) for each in (fault.worst, fault.unsized) if each)
    for index, got in ((fault.first, fault.got), *others):
        allowed, row = evaluate(rule, Space(rule.inputs).input(index))
        yield allowed, row, got


def _objection(
    rule: Rule, pin: Pin, fault: RowFault, sampled: FormFinding | None, is_whole: bool
) -> str | None:
    """A pin describes the cases of `check`, so it is held against the run of those in the forms."""
    if sampled is None and is_whole:
        return "the pinned cases pass now, and other inputs fail"
    errors = (ulps_off(allowed, got) for allowed, _, got in _extremes(rule, fault))
    if any(is_far_off(pin, ulps) for ulps in errors):
        return f"the worst error was {pin.ulps} in ULPs, and a result is now far off"
    return None


def _verdict(rule: Rule, fault: RowFault, formed: Formed, known: Deviations, is_whole: bool) -> FaultClass:
    sampled = next((x for x in formed.findings if (x.row, x.kind) == (fault.row, fault.kind)), None)
    breaches = (breach_of(cause_of(rule, row), allowed, got) for allowed, row, got in _extremes(rule, fault))
    breach = min([*breaches, *([sampled.breach] if sampled else [])], key=mildness)
    call, changed = Call.of(rule.inputs, rule.out, rule.attrs), sampled.changed if sampled else None
    entries = [
        entry
        for entry in known.covering(rule.op.name, call, fault.row)
        if entry.kind == fault.kind and (not entry.forms or "body" in entry.forms)
    ]
    for entry in () if changed else [each for each in entries if each.pin_for(call)] or entries:
        pin = None if entry.flaky else entry.pin_for(call)
        if not (objection := pin and _objection(rule, pin, fault, sampled, is_whole)):
            return FaultClass(fault, breach, entry.reason)
        changed = f"{entry.at}: {objection}"
    return FaultClass(fault, breach, changed=changed)
