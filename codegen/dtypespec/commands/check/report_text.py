"""A report for a person: in a terminal, or as Markdown for a bug tracker."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from dtypespec.commands.check.findings import (
    BREACHES,
    Accuracy,
    Finding,
    Note,
    Report,
    Tally,
    by_cause,
    dtype_products,
    plainness,
)
from dtypespec.commands.check.forms import FORMS
from dtypespec.words import counted, in_markdown, one_line, wrapped

_LISTED = 6  # lines of dtypes for one cause, and of reasons for being unsupported
_NOTES = 12


def text(report: Report, verbose: bool = False) -> str:
    """`verbose` lifts the limits on how much is listed."""
    lines = [*map(one_line, filter(None, [_title(report), report.other_release])), ""]
    for group in by_cause(report.findings):
        lines.append(f"FAIL {_heading(group)}")
        for label, value in _details(group, verbose):
            lines += wrapped(value, f"  {label:<9}", 11)
        lines.append("")
    for title, items in _sections(report, verbose):
        lines += [title, *(f"  {one_line(item)}" for item in items), ""]
    return "\n".join([*lines, summary(report)]) + "\n"


def markdown(report: Report, verbose: bool = False) -> str:
    lines = [f"# {in_markdown(_title(report))}", "", in_markdown(summary(report)), ""]
    lines += [in_markdown(report.other_release), ""] if report.other_release else []
    for group in by_cause(report.findings):
        lines += [f"## {in_markdown(_heading(group))}", "", "| | |", "|---|---|"]
        lines += [f"| {label} | {in_markdown(value)} |" for label, value in _details(group, verbose)]
        if script := group[0].script:
            fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", script)))
            lines += [
                "",
                "<details><summary>Script</summary>",
                "",
                f"{fence}python",
                script + fence,
                "",
                "</details>",
            ]
        lines.append("")
    for title, items in _sections(report, verbose):
        lines += [f"## {title}", "", *(f"- {in_markdown(item)}" for item in items), ""]
    return "\n".join(lines)


def _title(report: Report) -> str:
    return " ".join(filter(None, [report.target, report.version, "against", report.profile]))


def counts(tally: Tally) -> str:
    always = ("passed", "failed", "open", "unsupported")
    return ", ".join(f"{count:,} {name}" for name, count in vars(tally).items() if count or name in always)


def summary(report: Report) -> str:
    parts = [f"{counts(report.tally)}."]
    if report.findings:
        causes = Counter(group[0].breach for group in by_cause(report.findings))
        classes = ", ".join(f"{count} of class {breach}" for breach, count in causes.items())
        parts.append(f"The failures have {counted(causes.total(), 'cause')}: {classes}.")
    if loose := sum(each.count for each in report.known if not each.pinned):
        parts.append(f"Entries with no pin excused {counted(loose, 'case')}.")
    if report.stale:
        parts.append(f"{counted(len(report.stale), 'known deviation')} did not reproduce.")
    sampled = f"; {report.sample} cases of each row in those that take a call a case" if report.sample else ""
    return " ".join([*parts, f"Forms: {', '.join(report.forms)}{sampled}."])


def _heading(group: Sequence[Finding]) -> str:
    first = group[0]
    kind = "" if first.kind == "mismatch" else f" ({first.kind})"
    return (
        f"{first.signature.op} {first.cause.row}{kind}: {counted(sum(each.count for each in group), 'case')}"
    )


def _limited(items: Sequence[str], limit: int, verbose: bool) -> list[str]:
    if verbose or len(items) <= limit + 1:
        return list(items)
    return [*items[:limit], f"and {len(items) - limit} more; see --verbose"]


def finding_details(finding: Finding) -> Iterator[tuple[str, str]]:
    example, cause = finding.example, finding.cause
    (inputs, expected), is_empty = finding.shown(), finding.position == "empty"
    yield "input", f"{inputs}  [{example.signature}]"
    yield "expected", expected
    yield "got", example.show_result("empty") if is_empty else example.show_results()
    if finding.depends_on_form:
        yield "form", f"The result depends on the form. Failures are {_forms(finding.forms)}."
    if finding.index is None:
        shape = f", in a result of shape {finding.shape}" if finding.position == "tiles" else ""
        yield "where", f"a list of {counted(finding.length, 'element')}{shape}"
    elif finding.length != 1 and not is_empty:
        yield "where", f"element {finding.index:,} of {finding.length:,}" if finding.length else "no elements"
    if finding.at_end:
        yield (
            "address",
            "This result came with each buffer at the end of a page, where its start may be unaligned.",
        )
    yield "class", f"{finding.breach}. {BREACHES[finding.breach]}"
    if finding.changed:
        yield "known", f"This is not the known deviation at {finding.changed}."
    yield "row", cause.at
    if why := why_of(finding):
        yield "why", one_line(why)
    if cause.source:
        yield "source", one_line(f"{cause.source.title} {cause.source.url}")


def why_of(finding: Finding) -> str:
    return f"{finding.cause.why} {'The profile flushes a subnormal here.' * finding.example.flushed}".strip()


def _forms(forms: Sequence[str]) -> str:
    return ", ".join(FORMS[form][1] for form in forms)


def _details(group: Sequence[Finding], verbose: bool) -> Iterator[tuple[str, str]]:
    yield from finding_details(group[0])
    pairs = [(each.signature.inputs, each.signature.out.name) for each in group]
    if all(inputs == out for inputs, out in pairs):
        lines = [" ".join(dict.fromkeys(out for _, out in pairs))]
    else:
        lines = [f"{' '.join(inputs)} -> {' '.join(outs)}" for inputs, outs in dtype_products(pairs)]
    if len(set(pairs)) > 1:
        for at, line in enumerate(_limited(lines, _LISTED, verbose)):
            yield "" if at else "dtypes", line


def _sections(report: Report, verbose: bool) -> Iterator[tuple[str, list[str]]]:
    stale = [f"{each.at}: {each.op} {each.row} on {'; '.join(each.dtypes)}" for each in report.stale]
    known = _known(report.known)
    sections = {
        "Known deviations that no longer reproduce": stale,
        "Known deviations": _limited(known, _LISTED, verbose),
        "Allowed, but the result depends on the form": _limited(
            _notes(report.form_dependent), _NOTES, verbose
        ),
        "Open cells, where any result passes": _limited(_notes(report.open_cells), _NOTES, verbose),
        f"Worst error in ULPs (* no stated bound, so the tolerance of {report.tolerance} applies)": _accuracy(
            report.accuracy
        ),
        "Forms that did not run, or not whole": _limited(_declined(report), _LISTED, verbose),
        "Unsupported": _limited(_unsupported(report, verbose), _LISTED, verbose),
    }
    return ((title, items) for title, items in sections.items() if items)


def _known(findings: Sequence[Finding]) -> list[str]:
    groups: dict[tuple[str | None, bool], list[Finding]] = {}
    for finding in sorted(findings, key=lambda each: each.pinned):
        groups.setdefault((finding.reason, finding.pinned), []).append(finding)
    lines = []
    for (reason, pinned), group in groups.items():
        rows = list(dict.fromkeys(f"{each.signature.op} {each.cause.row}" for each in group))
        where = rows[0] + f" and {counted(len(rows) - 1, 'more row')}" * (len(rows) > 1)
        count = counted(sum(each.count for each in group), "case")
        lines.append(f"{where}: {count}{', with no pin' * (not pinned)}: {reason}")
    return lines


def _declined(report: Report) -> list[str]:
    forms: dict[str, list[tuple[str, str]]] = {}
    for (signature, form), why in report.declined.items():
        forms.setdefault(form, []).append((f"{signature.op} [{signature}]", why))
    return [
        f"{form}, in {counted(len(own), 'call')}, such as {own[0][0]}: {own[0][1]}"
        for form, own in forms.items()
    ]


def _unsupported(report: Report, verbose: bool) -> list[str]:
    """The ops that are missing altogether, then the commonest reasons in the others."""
    tallied = Counter((signature.op, reason) for signature, reason in report.unsupported.items())
    reasons = [each for each, _ in tallied.most_common()]
    missing = [
        op for op, tally in report.by_op().items() if tally.unsupported and not tally.judged + tally.open
    ]
    lines = [f"{op}: {reason}" for op, reason in reasons if verbose or op not in missing]
    for why in [f"{op}: {reason}" for op, reason in reasons if op in missing][:1]:
        lines.insert(0, f"all of {', '.join(missing)} ({why})")
    return lines


def _notes(notes: Sequence[Note]) -> list[str]:
    groups: dict[str, list[Note]] = {}
    for note in notes:
        groups.setdefault(f"{note.example.signature.op} {note.cause.row}", []).append(note)
    examples = {name: min((each.example for each in group), key=plainness) for name, group in groups.items()}
    return [
        f"{name} [{example.signature}]: {example.show_inputs()} gave {example.show_results()}"
        for name, example in examples.items()
    ]


def _accuracy(errors: Sequence[Accuracy]) -> list[str]:
    worst: dict[str, dict[str, dict[bool, str]]] = {}
    for error in sorted(errors, key=lambda each: (each.absolute, each.ulps)):
        signature = error.example.signature
        size = (
            f"{error.absolute:.2g} absolute"
            if error.absolute
            else f"{error.ulps:,}{'*' * (not error.stated)}"
        )
        worst.setdefault(signature.op, {}).setdefault(signature.out.name, {})[bool(error.absolute)] = size
    return [
        f"{op}: "
        + ", ".join(f"{name} {' or '.join(sizes.values())}" for name, sizes in sorted(dtypes.items()))
        for op, dtypes in sorted(worst.items())
    ]
