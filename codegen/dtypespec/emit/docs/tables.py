"""One table of an op, as a standard would print it."""

from collections.abc import Collection, Iterator

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import blocks, bullets, code, page_link, sentences, series, table, text
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import OUT, ROUNDING, VALUE, Op, Row, Spec, Table, TableStep
from dtypespec.spec.outcomes import Rounded, Within, alternatives


def table_section(spec: Spec, op: Op, printed: Table, hidden: Collection[Row]) -> str:
    rows = [row for row in printed.rows if row not in hidden]
    steps = [f"{place}. {_step(step)}" for place, step in enumerate(printed.steps, 1)]
    notes = [f"{code(row.name)}: {note}" for row in rows if (note := wording.reason(row.why, row.source))]
    return blocks(
        sentences(text(printed.about), f"Applies{wording.where(spec, printed.guard)}."),
        "\n".join(steps),
        _value(op, printed, rows) if rows else "The last step gives the result.",
        _rows(spec, op, printed, rows) if rows else "",
        bullets(notes),
    )


def _step(step: TableStep) -> str:
    words = f"{code(step.name)} is {page_link('ops', step.op)} of {series(map(code, step.inputs))}"
    if isinstance(step.dtype, DType):
        words += f" to {page_link('dtypes', step.dtype.name)}"
    elif step.dtype:
        words += f" to the dtype of {'the result' if step.dtype == OUT else code(step.dtype)}"
    settings = [
        f"{code(name)} as in the call" if value == name else f"{code(name)} set to {code(value)}"
        for name, value in step.attrs.items()
    ]
    return f"{words}, with {series(settings)}." if settings else f"{words}."


def _value(op: Op, printed: Table, rows: list[Row]) -> str:
    if op.fold:
        return f"The fold is {page_link('ops', op.fold)}. A row matches if any element is in its class."
    if printed.value is None:
        return ""
    words = f"The value is {code(printed.value.text)}, exactly."
    if op.lists:
        return sentences(words, *_kernel_words(printed))
    if not any(isinstance(one, Rounded | Within) for row in rows for one in alternatives(row.then)):
        return words
    mode = wording.ROUNDINGS[printed.rounding]
    mode += f", by the bits of {code(printed.random)}" if printed.random else ""
    unless = f", unless {code(ROUNDING)} says otherwise" if ROUNDING in op.attributes else ""
    return f"{words} It is rounded {mode}{unless}."


def _kernel_words(printed: Table) -> Iterator[str]:
    if printed.block:
        yield f"A block has {printed.block} elements."
    if printed.works_in:
        yield f"A kernel may take the terms in any order, {wording.working(printed.works_in)}."
        yield from (f"It may also work the value out as {code(other.text)}." for other in printed.also)
        yield f"The result is rounded {wording.ROUNDINGS[printed.rounding]}."


def _rows(spec: Spec, op: Op, printed: Table, rows: list[Row]) -> str:
    matches = [match for row in rows for match in row.when]
    tests_value = any(VALUE in match.classes for match in matches)
    tests_more = any(wording.guard_words(spec, match.guard) for match in matches)
    operands = printed.operands
    if op.lists:  # the rows see a list's own element only if that has a result of its own
        operands = tuple(x for x in operands if any(x in match.classes for match in matches))

    def lines() -> Iterator[list[str]]:
        for row in rows:
            for place, match in enumerate(row.when):
                held = {name: wording.classes(classes.text) for name, classes in match.classes.items()}
                yield [
                    "*or*" if place else code(row.name),
                    *[wording.terms(match.terms)] * bool(op.lists),
                    *(held.get(name, "`finite`") for name in operands),
                    *[held.get(VALUE, "")] * tests_value,
                    *[wording.guard_words(spec, match.guard)] * tests_more,
                    wording.outcome(row.then),
                ]

    tested = [
        *["The list has"] * bool(op.lists),
        *map(code, operands),
        *["Value"] * tests_value,
        *["And"] * tests_more,
    ]
    return table(["Row", *tested, "Result"], lines())
