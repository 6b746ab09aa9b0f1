"""The parts of an op's page that only a sum has."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from dtypespec.cases.sums.batches import SumCase, sum_cases, tried
from dtypespec.cases.sums.inputs import SumInputs, list_length
from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import bands, blocks, bullets, code, page_link, sentences, series, table, text
from dtypespec.emit.docs.specials import marked, signature_words, strangeness
from dtypespec.exact.evaluate import Verdict
from dtypespec.exact.explain_sums import explain_lists
from dtypespec.exact.known_bugs import in_words, known_bugs
from dtypespec.exact.sums import Lane
from dtypespec.exact.typed_lists import show_inputs, typed_call
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Sum
from dtypespec.ir.semantics import NotTaken, Semantics, named_dtypes
from dtypespec.spec.model import DEFAULT, Example, Lists, Op, Row, Spec, show_attr

_COLUMNS = 6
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


def special_lists(profiles: Sequence[Semantics], op: Op) -> Iterator[tuple[str, str]]:
    """For each table's most familiar dtypes, a caption and the shortest list that reaches each row."""
    known = sorted(tried(op, profiles[0].signatures(op.name), False, False), key=strangeness)
    for printed in op.tables:
        claimed = (one for one in known if printed.guard.admits_dtypes(named_dtypes(op, *one), None))
        if (signature := next(claimed, None)) is None:
            continue
        rules = {}
        for semantics in profiles:
            with suppress(NotTaken):
                if isinstance(rule := lower(semantics, op.name, *signature), Sum):
                    rules[semantics.profile.name] = rule
        default, shortest = rules[DEFAULT], dict[Row, SumCase]()
        for case in sum_cases(default, sorted(SumInputs(default).short(), key=list_length)):
            shortest.setdefault(case.row, case)
        cases = list(shortest.values())
        parts = (_table(rules, part) for part in bands(cases, len(cases), _COLUMNS))
        caption = signature_words(op, default.inputs[: default.told_by], default.out)
        yield caption, blocks(*parts, bullets(_bugs(rules, cases)))


def _verdict(rule: Sum, case: SumCase) -> Verdict | None:
    """None where the profile's accumulator is not known for such a list."""
    with suppress(NotTaken):
        return Lane(rule, case.inputs).judgement(case.at or 0).verdict
    return None


def _heading(rule: Sum, case: SumCase) -> str:
    place = f" at {case.at}" if case.at is not None and list_length(case.inputs) > 1 else ""
    return code(", ".join(show_inputs(rule, case.inputs, wording.number_or_limit))) + place


def _table(rules: Mapping[str, Sum], cases: Sequence[SumCase]) -> str:
    def cell(rule: Sum, case: SumCase) -> str:
        verdict = _verdict(rule, case)
        return marked(verdict.allowed, case.allowed, known_bugs(rule, (), verdict.row)) if verdict else ""

    lines: dict[tuple[str, ...], list[str]] = {}
    for name, rule in rules.items():
        lines.setdefault(tuple(cell(rule, case) for case in cases), []).append(page_link("profiles", name))
    header = (_heading(rules[DEFAULT], case) for case in cases)
    return table(["Profiles", *header], ([", ".join(names), *cells] for cells, names in lines.items()))


def _bugs(rules: Mapping[str, Sum], cases: Sequence[SumCase]) -> Iterator[str]:
    for name, rule in rules.items():
        rows = (verdict.row for case in cases if (verdict := _verdict(rule, case)))
        reasons = dict.fromkeys(in_words(bug) for row in rows for bug in known_bugs(rule, (), row))
        yield from (f"‡ {page_link('profiles', name)}, on some lists: {text(why)}" for why in reasons)
