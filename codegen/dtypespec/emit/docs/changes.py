"""What one profile's own file changes in one op."""

from collections.abc import Iterable, Iterator

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import blocks, bullets, citation, code, page_link, sentences, series, table
from dtypespec.emit.docs.reach import unreached_rows
from dtypespec.emit.docs.tables import table_section
from dtypespec.ir.resolve import ResolvedOp, resolve
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import (
    AttributeClause,
    FlushClause,
    Guard,
    Override,
    Profile,
    ProfileOp,
    Spec,
    show_attr,
)


def changes(spec: Spec, profile: Profile, own: ProfileOp) -> str:
    op = spec.op(own.op)
    resolved = resolve(profile, op)
    hidden = unreached_rows(spec, profile.name, op.name) if own.tables else set()
    reasons = [wording.reason(o.why, o.source, cited=o.source == own.source) for o in own.overrides]
    overrides = (
        line
        for override, reason, previous in zip(own.overrides, reasons, ["", *reasons], strict=False)
        for line in _override(spec, resolved, override, "As above." if reason == previous != "" else reason)
    )
    return blocks(
        wording.reason(own.about, own.source),
        bullets(_clauses(spec, own)),
        *(blocks(f"**Table {code(new.name)}**", table_section(spec, op, new, hidden)) for new in own.tables),
        table(["Row", "Where", "Result", "In place of", "Reason"], overrides) if own.overrides else "",
    )


def agreements(own: ProfileOp) -> str:
    """The inherited rows that a standard says too."""
    sources = dict.fromkeys(agreement.source for agreement in own.agreed)
    return sentences(
        "Apart from these changes," if own.overrides and sources else "",
        *(
            f"{citation(source)} agrees with {series(code(a.row) for a in own.agreed if a.source == source)}."
            for source in sources
        ),
    )


def flushes(spec: Spec, clauses: Iterable[FlushClause]) -> list[str]:
    def names(dtypes: frozenset[DType]) -> str:
        return series(map(code, wording.cover(spec, dtypes)))

    def words(clause: FlushClause) -> str:
        sides = {"inputs": clause.inputs, "results": clause.result}
        if clause.inputs == clause.result:
            sides = {"inputs and results": clause.inputs}
        flushed = [f"{side} of {names(dtypes)}" for side, dtypes in sides.items() if dtypes]
        return f"Flushes subnormal {', and '.join(flushed)}" if flushed else "Keeps subnormals"

    return _in_turn(spec, [(words(clause), clause.guard) for clause in clauses])


def _in_turn(spec: Spec, clauses: list[tuple[str, Guard]]) -> list[str]:
    """Clauses of which the first that matches decides."""
    said = []
    for place, (words, guard) in enumerate(clauses):
        lead = f"Otherwise {words[0].lower()}{words[1:]}" if place else words
        said.append(f"{lead}{wording.where(spec, guard)}.")
    return [sentences(*said)] if said else []


def _clauses(spec: Spec, own: ProfileOp) -> Iterator[str]:
    for verb, guards in (("Takes", own.takes), ("Refuses", own.rejects)):
        if guards == ():
            yield f"{verb} no dtype."
        for guard, above in zip(guards or (), [None, *(guards or ())], strict=False):
            yield f"{verb} calls{wording.where(spec, guard, above) or ' of every dtype'}."
    for name, clauses in own.attributes.items():
        yield from _in_turn(spec, [(_attribute(name, clause), clause.guard) for clause in clauses])
    yield from _in_turn(spec, [(f"Rounds {wording.ROUNDINGS[c.mode]}", c.guard) for c in own.rounding])
    routes = [
        (f"Works through {page_link('dtypes', c.dtype.name)}" if c.dtype else "Works directly", c.guard)
        for c in own.through
    ]
    yield from _in_turn(spec, routes)
    yield from _in_turn(
        spec, [(f"May reorder terms, {wording.working(c.dtypes)}", c.guard) for c in own.works_in]
    )
    yield from flushes(spec, own.flush)


def _attribute(name: str, clause: AttributeClause) -> str:
    verb = {"present": "Has", "ignored": "Ignores", "absent": "Has no"}[clause.status]
    details = []
    if clause.values:
        details.append(series((code(show_attr(value)) for value in clause.values), "or"))
    if clause.default is not None:
        label = "by default" if clause.status == "present" else "acts as"
        details.append(f"{label} {code(show_attr(clause.default))}")
    return f"{verb} {code(name)}" + (f" ({'; '.join(details)})" if details else "")


def _override(spec: Spec, resolved: ResolvedOp, override: Override, reason: str) -> Iterator[list[str]]:
    home = next(found for found in resolved.tables if found.name == override.row.partition(".")[0])
    if override.before:
        finite, before = (
            () if resolved.op.lists else home.operands,
            f"a new row, ahead of {code(override.before)}",
        )
    else:
        replaced = (row.replaces for row in home.rows if row.at == override.at and row.id == override.row)
        finite, before = (), " / ".join(dict.fromkeys(wording.outcome(row.then) for row in replaced if row))
    for place, match in enumerate(override.when):
        yield [
            "*or*" if place else code(override.row),
            wording.match_words(spec, match, finite) or "whole row",
            wording.outcome(override.then),
            "" if place else "the same" if before == wording.outcome(override.then) else before,
            "" if place else reason,
        ]
