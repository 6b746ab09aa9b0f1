"""The sentences that the text report and the page share."""

from collections.abc import Iterator, Sequence

from dtypespec.commands.trace.findings import Finding, Number, Operand, Ruling
from dtypespec.words import counted

NOTES = {
    "meant": "a NaN or an infinity that the model means, at {}",
    "discarded": "a difference that no output uses, at {}",
    "open": "the standard allows any result for {}",
    "inexact": "a little off where the standard states no accuracy or rounding, at {}",
    "merged": "right when the node runs alone, but rounded in another way within the model, at {}",
    "borrowed": "the profile lacks an op or its dtypes, so the standard's rules gave {}",
    "unexamined": "only a sample was judged, which leaves out {}",
}


def safe(text: str) -> str:
    """A name from a model must not reach the terminal as a control sequence."""
    return text if text.isprintable() else repr(text)


def listed(names: Sequence[str], most: int | None = None) -> str:
    names = list(dict.fromkeys(names))
    shown = names[:most]
    return ", ".join(map(safe, shown)) + f" and {len(names) - len(shown):,} more" * (len(shown) < len(names))


def _number(number: Number) -> str:
    return f"{number.value} ({number.bits})"


def _operand(one: Operand) -> str:
    head = f"{safe(one.name)} = {one.dtype}"
    if one.length is None:
        return f"{head} {_number(one.numbers[0])}"
    if len(one.numbers) == one.length:
        return f"{head} [{', '.join(map(_number, one.numbers))}]"
    some = ", ".join(f"[{at}] {_number(x)}" for at, x in zip(one.places, one.numbers, strict=True))
    return f"{head}, {one.length:,} elements, among them {some}"


def _row(ruling: Ruling) -> str:
    return f"{ruling.op} {ruling.row}, {ruling.at}"


def facts(one: Finding) -> Iterator[str]:
    yield safe(one.message)
    if len(one.fused) > 1:
        yield f"The nodes are {listed(one.fused)}."
    reach = "An output depends on it." if one.reaches_output else "No output depends on it."
    example = f"{'such as ' * (one.count > 1)}{safe(one.tensor)}{list(one.index)}"
    yield f"{one.count:,} of {counted(one.size, 'element')}, {example}. {reach}"
    yield from dict.fromkeys(map(_operand, one.inputs))
    for outcome in one.results:
        how = {"traced": "", "alone": " for the node alone", "fused": " when it is fused"}[outcome.how]
        own = outcome.profile
        says = f"; its profile says {own.allowed} ({_row(own)})" if own else ""
        yield f"{outcome.side} gives {one.dtype} {_number(outcome.result)}{how}{says}"
        yield from (f"known deviation: {safe(bug.reason)} ({bug.at})" for bug in outcome.deviations)
    if standard := one.standard:
        verb = "leaves it" if standard.allowed in ("unspecified", "undefined") else "allows"
        yield f"{standard.profile} {verb} {standard.allowed} ({_row(standard)})"
    if one.repro:
        yield f"written to {safe(one.repro)}"
