"""The parts of an op's page that only a sum has."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from dtypespec.cases.sums.batches import sum_cases, tried
from dtypespec.cases.sums.inputs import SumInputs, list_length
from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import blocks, bullets, code, sentences, series, table
from dtypespec.emit.docs.result_tables import Result, Results
from dtypespec.emit.docs.signatures import (
    Shown,
    alone,
    relatives,
    rules_by_profile,
    signature_words,
    strangeness,
)
from dtypespec.errors import UsageError
from dtypespec.exact.explain_sums import explain_lists
from dtypespec.exact.known_bugs import known_bugs
from dtypespec.exact.sums import Lane
from dtypespec.exact.typed_lists import show_inputs, typed_call, typed_inputs
from dtypespec.ir.rule import Sum
from dtypespec.ir.semantics import NotTaken, Semantics, named_dtypes
from dtypespec.numerics.runs import Key
from dtypespec.spec.model import DEFAULT, Example, Lists, Op, Row, Spec, show_attr

_Column: TypeAlias = tuple[Key, int | None]  # the inputs, and which result it is if they have several

_GIVES = {
    "one": "Each list gives one result.",
    "each": "Each element gives a result, which depends on its whole list.",
    "running": "Each element gives a result, whose list ends at that element.",
    "matrix": "The lists of a result are a row of the first matrix and a column of the second.",
}


def lists_section(spec: Spec, lists: Lists) -> str:
    kinds = (
        [code(kind.name), "; *or* ".join(wording.match_words(spec, match) for match in kind.when)]
        for kind in lists.kinds
    )
    skipped = (
        f"The value leaves out terms of the kind {series(map(code, lists.skips))}." if lists.skips else ""
    )
    return blocks(
        sentences(
            _GIVES[lists.gives],
            *(
                f"{code(name)} has a value for each block of {code(x)}."
                for name, x in lists.per_block.items()
            ),
            "Each place in a list is a term, of the first kind that it matches.",
            skipped,
        ),
        table(["Kind", "Where"], kinds),
        "Unless other dtypes are asked for, the vectors and `check` try the calls where:",
        bullets(wording.guard_words(spec, guard) or "any dtypes" for guard in lists.tried),
    )


def sum_examples(default: Semantics, op: Op) -> str:
    return table(
        ["Dtypes", "Input", "Exact", "Allowed", "Row"], (_example(default, op, x) for x in op.examples)
    )


def _example(default: Semantics, op: Op, example: Example) -> list[str]:
    rule, key = typed_call(default, op.name, example.inputs, example.dtypes, example.out, example.attrs)
    whole = explain_lists(rule, key)
    results, settings = whole.each or [whole], [code(f"{x}={show_attr(y)}") for x, y in example.attrs.items()]
    return [
        signature_words(op, rule.inputs[: rule.told_by], rule.out),
        sentences(code(", ".join(show_inputs(rule, key))), f"with {series(settings)}" if settings else ""),
        "; ".join(one.exact or "none" for one in results),
        "; ".join(wording.results(one.allowed) for one in results),
        ", ".join(dict.fromkeys(code(rule.row_label(one.row)) for one in results)),
    ]


def special_lists(profiles: Sequence[Semantics], op: Op) -> Iterator[Results]:
    """The shortest list that reaches each row, in each table's most familiar dtypes and their relatives."""
    known = sorted(tried(op, profiles[0].signatures(op.name), False, False), key=strangeness)
    for printed in op.tables:
        claimed = (one for one in known if printed.guard.admits_dtypes(named_dtypes(op, *one), None))
        if (signature := next(claimed, None)) is None:
            continue
        first, shortest = alone(op, signature), dict[Row, _Column]()
        default = _rules(profiles[:1], op, first)[DEFAULT]
        for case in sum_cases(default, sorted(SumInputs(default).short(), key=list_length)):
            shortest.setdefault(case.row, (case.inputs, case.at))
        for shown in (first, *relatives(profiles[0].spec, first, known)):
            rules = _rules(profiles, op, shown)
            carried = ((_carried_over(default, key, rules[DEFAULT]), at) for key, at in shortest.values())
            columns = list(dict.fromkeys((key, at) for key, at in carried if key))
            headings = [_heading(rules[DEFAULT], *column) for column in columns]
            found = {name: [_result(rule, *column) for column in columns] for name, rule in rules.items()}
            caption = shown.caption(op, default.told_by)
            if columns:
                yield Results.of(shown.dtype, caption, headings, found, wording.limit_or_number)


def _rules(profiles: Sequence[Semantics], op: Op, shown: Shown) -> dict[str, Sum]:
    return {name: x for name, x in rules_by_profile(profiles, op, *shown[:2]).items() if isinstance(x, Sum)}


def _carried_over(source: Sum, key: Key, rule: Sum) -> Key | None:
    """None if the rule's dtypes lack one of the values."""
    words = show_inputs(source, key, wording.limit_or_number)
    with suppress(UsageError):
        inputs = typed_inputs(rule, words)
        if show_inputs(rule, inputs, wording.limit_or_number) == words:
            return inputs
    return key if rule.inputs == source.inputs else None


def _result(rule: Sum, key: Key, at: int | None) -> Result | None:
    """None where the profile's accumulator is not known for such a list."""
    with suppress(NotTaken):
        allowed, row = Lane(rule, key).judgement(at or 0).verdict
        return Result(allowed, known_bugs(rule, (), row))
    return None


def _heading(rule: Sum, key: Key, at: int | None) -> str:
    place = f" at {at}" if at is not None and list_length(key) > 1 else ""
    return code(", ".join(show_inputs(rule, key, wording.limit_or_number))) + place
