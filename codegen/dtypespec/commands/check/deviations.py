"""Holds a run against its known deviations: which findings they excuse, and which of them are out of date."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from dtypespec.commands.check.findings import Finding, Report, Signature, Stale
from dtypespec.commands.check.forms import ARRANGED
from dtypespec.commands.check.pinning import objection, pin_of
from dtypespec.spec.deviations import Deviation, Deviations, Pair
from dtypespec.spec.pins import Call


def _entries(known: Deviations, finding: Finding) -> list[Deviation]:
    """Where there is a pin, it alone decides."""
    call = finding.signature.call
    found = [
        x for x in known.covering(finding.signature.op, call, finding.cause.row) if x.kind == finding.kind
    ]
    return [entry for entry in found if entry.pin_for(call)] or found


def _verdict(known: Deviations, finding: Finding, report: Report) -> Finding:
    for entry in _entries(known, finding):
        pin = entry.pin_for(finding.signature.call)
        others = [
            form for form in finding.forms if entry.forms and form in entry.tried and form not in entry.forms
        ]
        # Where a case sits in these depends on the other cases, so only a digest can compare them.
        others = [form for form in others if not (pin and form in ARRANGED)]
        changed = f"it did not fail in the form {others[0]}" if others else None
        if pin and not changed and not entry.flaky:
            changed = objection(pin, finding.record, entry.tried, report.tried)
        if not changed:
            return replace(finding, reason=entry.reason, pinned=bool(pin), changed=None)
        finding = replace(finding, changed=f"{entry.at}: {changed}")
    return finding


def excuse(findings: Iterable[Finding], known: Deviations, report: Report) -> list[Finding]:
    """Give each finding of a signature its verdict, and move those with a `reason` to the report's known."""
    verdicts = [_verdict(known, finding, report) for finding in findings]
    excused = [each for each in verdicts if each.reason is not None]
    report.known += excused
    for cell in {(each.signature, each.cause.row) for each in excused}:
        left = (x for x in verdicts if x.reason is None and (x.signature, x.cause.row) == cell)
        tally, failed = report.rows[cell], len({key for each in left for key in each.record.failures})
        tally.known, tally.failed = tally.known + tally.failed - failed, failed
    return verdicts


class Coverage:
    """What a run can say of each entry. It fixed the `narrowed` attributes."""

    def __init__(self, report: Report, narrowed: Collection[str] = ()) -> None:
        self._report, self._narrowed = report, narrowed
        self._ran: dict[tuple[str, Pair], dict[Call, Signature]] = {}
        for signature in dict.fromkeys(each for each, _ in report.rows):
            self._ran.setdefault((signature.op, signature.call.pair), {})[signature.call] = signature
        findings = report.known + report.findings
        self._failing = {(each.signature, each.cause.row, each.kind) for each in findings}
        self._beyond_body = {each.signature.op for each in findings if "body" not in each.forms}

    def _is_judged(self, entry: Deviation, signature: Signature) -> bool:
        """Whether the run would have met the deviation in this call."""
        report, tally = self._report, self._report.rows.get((signature, entry.row))
        # A step that fails in any form takes cases out of its chains, so other forms may see more.
        hidden = "+" in entry.op and not self._beyond_body.isdisjoint(entry.op.split("+"))
        unseen = any(form not in report.tried or (signature, form) in report.declined for form in entry.forms)
        unfinished = (signature in report.unsupported and not (tally and tally.judged)) or (
            tally and tally.unjudged
        )
        return not (entry.flaky or report.shallow or hidden or unseen or unfinished)

    def fails(self, entry: Deviation, signature: Signature) -> bool:
        return (signature, entry.row, entry.kind) in self._failing

    def whole_pairs(self, entry: Deviation) -> Iterator[tuple[Pair, list[Signature]]]:
        """Each pair with no pin of which every call was judged, with those calls."""
        fixed = {name for name, _ in entry.attrs}
        for pair in entry.pairs:
            own = [each for call, each in self._ran.get((entry.op, pair), {}).items() if entry.covers(call)]
            is_narrowed = any((dict(each.attrs).keys() & self._narrowed) - fixed for each in own)
            # A system may lack some settings of the attributes for good, while the entry is about the others.
            judged = [each for each in own if self._is_judged(entry, each)]
            lacking = [each for each in own if each in self._report.unsupported]
            is_alive = any(self.fails(entry, each) for each in judged)
            if judged and not is_narrowed and len(judged) + len(lacking) * is_alive == len(own):
                yield pair, judged

    def gone_pins(self, entry: Deviation) -> list[Call]:
        ran = ((call, self._ran.get((entry.op, call.pair), {}).get(call)) for call in entry.pins)
        return [
            call for call, own in ran if own and self._is_judged(entry, own) and not self.fails(entry, own)
        ]


def stale(known: Deviations, report: Report, narrowed: Collection[str] = ()) -> list[Stale]:
    """The entries that the run covered, and did not reproduce."""
    coverage, found = Coverage(report, narrowed), []
    for entry in known.entries:
        gone = [
            pair
            for pair, own in coverage.whole_pairs(entry)
            if not any(coverage.fails(entry, x) for x in own)
        ]
        if pairs := dict.fromkeys([*gone, *(call.pair for call in coverage.gone_pins(entry))]):
            found.append(
                Stale(entry.at, entry.op, entry.row, tuple(f"{inputs} -> {out}" for inputs, out in pairs))
            )
    return found


def updated(known: Deviations, report: Report, narrowed: Collection[str] = ()) -> Deviations:
    """The list with a pin for each finding, and without what is stale. What the run left out stays."""
    coverage, fresh, reasons = Coverage(report, narrowed), [], dict[object, str]()
    replaced: set[tuple[int, Call]] = set()
    for finding in report.known + report.findings:
        signature, entries = finding.signature, _entries(known, finding)
        verdict = _verdict(known, replace(finding, reason=None), report)
        old = next(
            (entry for entry in entries if entry.reason == verdict.reason), entries[0] if entries else None
        )
        is_wide = (
            not report.shallow and not report.sample and (not old or set(old.tried) <= set(report.tried))
        )
        if old and verdict.reason is not None and (old.flaky or (verdict.pinned and not is_wide)):
            continue
        replaced |= {(id(entry), signature.call) for entry in entries}
        cause = signature.op, finding.cause.row, finding.kind
        reason = old.reason if old else reasons.setdefault(cause, _reason(finding))
        forms = () if finding.record.first_form in finding.forms else finding.forms
        pin = pin_of(finding.record, signature.dtypes, signature.out, report.tried)
        fresh.append(
            Deviation(
                *cause[:2], (), reason, cause[2], forms=forms, tried=report.tried, pins={signature.call: pin}
            )
        )
    kept = []
    for entry in known.entries:
        whole, gone = dict(coverage.whole_pairs(entry)), coverage.gone_pins(entry)
        pins = {
            call: x
            for call, x in entry.pins.items()
            if call not in gone and (id(entry), call) not in replaced
        }
        kept.append(replace(entry, pairs=tuple(pair for pair in entry.pairs if pair not in whole), pins=pins))
    return Deviations(tuple(each for each in kept + fresh if each.pairs or each.pins), report.profile)


def _reason(finding: Finding) -> str:
    example, got = finding.example, finding.example.show_result(finding.position)
    inputs, expected = finding.shown()
    return f"For {example.signature}, {inputs} gives {got}, not {expected}."
