"""The page of one op."""

from collections.abc import Iterator

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.catalogue import Catalogue
from dtypespec.emit.docs.changes import agreements, flushes
from dtypespec.emit.docs.markup import (
    blocks,
    bullets,
    code,
    page_address,
    page_link,
    sentences,
    series,
    table,
    text,
)
from dtypespec.emit.docs.reach import unreached_rows
from dtypespec.emit.docs.result_tables import bug_list, profile_link, sections
from dtypespec.emit.docs.signatures import signature_words
from dtypespec.emit.docs.specials import case_words, special_values
from dtypespec.emit.docs.sums import lists_section, special_lists, sum_examples
from dtypespec.emit.docs.tables import table_section
from dtypespec.emit.output import render
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.relevance import repeats_parent
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.literals import parse_value
from dtypespec.spec.model import ACCUMULATOR, DEFAULT, Attribute, Example, Op, show_attr
from dtypespec.spec.op_names import Meaning, spellings

_SYSTEMS = {"onnx": "ONNX", "torch": "torch"}


def op_page(catalogue: Catalogue, op: Op) -> str:
    spec = catalogue.spec
    hidden = unreached_rows(spec, DEFAULT, op.name)
    attributes = map(_attribute, op.attributes.values())
    every = [profile.name for profile in catalogue.profiles]
    compared = [x for x in catalogue.semantics if not repeats_parent(spec, x.profile, op.name, every)]
    profiles = [semantics.profile.name for semantics in compared]
    lacking = [name for name in profiles if op.name not in catalogue.taken[name]]
    results = list((special_lists if op.lists else special_values)(compared, op))
    return render(
        "docs/op.md.j2",
        name=text(op.name),
        about=text(op.about),
        inputs=_inputs(op),
        attributes=op.attributes and table(["Attribute", "Values", "Default", "Meaning"], attributes),
        tables=[(code(printed.name), table_section(spec, op, printed, hidden)) for printed in op.tables],
        examples=op.examples and (sum_examples if op.lists else _examples)(catalogue.semantics[0], op),
        lists=op.lists and lists_section(spec, op.lists),
        operands=series(map(code, op.inputs)),
        results=list(sections(results, profiles)),
        bugs=bug_list(results, profiles),
        other_names=_other_names(catalogue, op),
        addresses=[(profile_link(name), page_address("profiles", name)) for name in profiles],
        changes=list(_changes(catalogue, op)),
        lacking=series(map(profile_link, lacking), "or"),
    )


def _other_names(catalogue: Catalogue, op: Op) -> str:
    """The site's search takes each piece of code in this paragraph as a name of the page."""
    said = []
    for system, title in _SYSTEMS.items():
        own = catalogue.names.bindings(system).get(op.name, ())
        by_condition: dict[str, list[str]] = {}
        for name in dict.fromkeys(name for binding in own for name in spellings(binding)):
            bearers = tuple(binding for binding in own if name in spellings(binding))
            by_condition.setdefault(text(Meaning(op.name, bearers).condition), []).append(code(name))
        listed = "; ".join(
            ", ".join(names) + f" ({when})" * bool(when) for when, names in by_condition.items()
        )
        said += [f"In {title} it is {listed}."] * bool(listed)
    return sentences(*said)


def _inputs(op: Op) -> str:
    given = series(code(name) for name in op.inputs if name not in op.reduced)
    given = f"one input or more, whose elements at each place make up {given}" if op.is_variadic else given
    first = code(op.inputs[0])
    return sentences(
        f"It takes {given}{', and the dtype of the result' * op.chooses_out}.",
        *(f"{code(name)} is {page_link('ops', by)} of all of {first}." for name, by in op.reduced.items()),
        f"Its results are {series(map(code, op.results))}." if op.results else "",
        *(f"Left out, {code(name)} is {wording.outcome(then)}." for name, then in op.optional.items()),
        f"{series(map(code, op.along_axis))} may be given per tensor, per axis or per block."
        if op.along_axis
        else "",
    )


def _attribute(attribute: Attribute) -> list[str]:
    values = ", ".join(code(show_attr(value)) for value in attribute.values)
    if attribute.name == ACCUMULATOR and attribute.default is None:
        values = "an [accumulator](../index.md#accumulators)"
    return [
        code(attribute.name),
        f"any finite {code(attribute.dtype.name)}" if attribute.dtype else values,
        "the table's" if attribute.default is None else code(show_attr(attribute.default)),
        sentences(
            text(attribute.about),
            *(f"For {code(value)}, use {page_link('ops', op)}." for value, op in attribute.see),
        ),
    ]


def _examples(default: Semantics, op: Op) -> str:
    return table(
        ["Dtypes", "Input", "Result", "Bits", "Row"], (_example(default, op, x) for x in op.examples)
    )


def _example(default: Semantics, op: Op, example: Example) -> list[str]:
    rule = lower(default, op.name, example.dtypes, example.out, example.attrs)
    inputs = tuple(map(parse_value, example.inputs, rule.element_dtypes(len(example.inputs))))
    allowed, row = evaluate(rule, inputs)
    settings = [code(f"{name}={show_attr(value)}") for name, value in example.attrs.items()]
    return [
        signature_words(op, rule.inputs, rule.out),
        sentences(code(case_words(rule, inputs)), f"with {series(settings)}" if settings else ""),
        wording.results(allowed),
        " or ".join(
            [code(rule.out.hex(bits)) for bits in allowed.values]
            + [f"around {code(rule.out.hex(span.best))}" for span in allowed.spans]
        ),
        code(rule.row_label(row)),
    ]


def _changes(catalogue: Catalogue, op: Op) -> Iterator[tuple[str, str]]:
    for profile in catalogue.profiles:
        own = profile.ops.get(op.name)
        everywhere = (
            flushes(catalogue.spec, profile.flush) if op.name in catalogue.taken[profile.name] else []
        )
        said = blocks(
            catalogue.changes[profile.name].get(op.name, ""),
            bullets(f"In every op that does not say otherwise: {words}" for words in everywhere),
            agreements(own) if own else "",
        )
        if said and profile.parent:
            links = [profile_link(name) for name in (profile.name, profile.parent.name)]
            yield text(profile.name), blocks(f"What {links[0]} changes in {links[1]}:", said)
