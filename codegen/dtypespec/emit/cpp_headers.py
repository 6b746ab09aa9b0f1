"""The C++ headers: fixed ones that compare and report, and the cases of each op as constexpr data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from textwrap import shorten

from dtypespec.cases import AnyBatch, arrangements
from dtypespec.cases.reductions import stretched_inputs
from dtypespec.cases.sums.batches import SumBatch, SumCase
from dtypespec.emit.cpp_syntax import (
    allowances,
    braces,
    dtype_definition,
    identifier,
    quoted,
    values_definition,
)
from dtypespec.emit.output import File, render
from dtypespec.exact.evaluate import evaluate_runs
from dtypespec.exact.typed_lists import show_inputs
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, Allowed
from dtypespec.numerics.literals import show_short
from dtypespec.numerics.runs import pattern_of
from dtypespec.spec.model import AttrValue, Op, Spec, show_attr

_LIBRARY = ("dtype.hpp", "cases.hpp", "verdict.hpp", "kernel.hpp", "placements.hpp", "check.hpp", "gtest.hpp")
_LONGEST_COMMENT = 120


def fill(spec: Spec, template: str, /, **values: object) -> str:
    stem = spec.project.namespace
    return render(f"cpp/{template}.j2", stem=stem, namespace=identifier(stem), macro=stem.upper(), **values)


def library_files(spec: Spec) -> Iterator[File]:
    """All that does not depend on an op. Paths start at the folder that CMake adds."""
    release = re.split(r"\.?[^\d.]", version("dtypespec"))[0]  # CMake takes only numbers
    yield File("CMakeLists.txt", fill(spec, "CMakeLists.txt", release=release))
    dtypes = [f"double {values_definition(dtype)}" for dtype in spec.dtypes.values() if dtype.values]
    dtypes += [f"DType {dtype_definition(dtype)}" for dtype in spec.dtypes.values()]
    for name in _LIBRARY:
        text = fill(spec, name, dtypes=dtypes, tolerance=DEFAULT_TOLERANCE, arrangements=arrangements)
        yield File(f"include/{spec.project.namespace}/{name}", text)


def op_files(
    spec: Spec, profile: str, op: str, batches: Iterable[AnyBatch], *, split: bool
) -> Iterator[File]:
    """The headers of one op. `split` gives each dtype of the first input a header of its own."""
    stem = op_stem(spec, profile, op)
    parts: dict[str, list[AnyBatch]] = {}
    for batch in batches:
        parts.setdefault(batch.rule.inputs[0].name if split else "", []).append(batch)
    if not split:
        yield from (File(f"{stem}.hpp", header(profile, part, "../"), op) for part in parts.values())
    elif parts:
        for dtype, part in parts.items():
            yield File(f"{stem}/{dtype}.hpp", header(profile, part, "../../", f"from_{dtype}"), op)
        lists = {f"{op}/{dtype}.hpp": f"from_{dtype}" for dtype in parts}
        yield File(f"{stem}.hpp", fill(spec, "parts.hpp", scope=scope(profile, op), parts=lists), op)


def op_stem(spec: Spec, profile: str, op: str) -> str:
    return f"include/{spec.project.namespace}/{profile.replace('@', '_')}/{op}"


def scope(profile: str, op: str) -> str:
    return f"{identifier(profile)}::{identifier(op)}"


def header(profile: str, batches: Sequence[AnyBatch], library: str, name: str = "suites") -> str:
    """One list of suites. `library` is the way from this header to the fixed ones."""
    semantics, op = batches[0].rule.semantics, batches[0].rule.op
    return fill(
        semantics.spec,
        "op.hpp",
        library=library,
        scope=scope(profile, op.name),
        list=name,
        is_sum=bool(op.lists),
        op=braces(
            [
                quoted(semantics.name),
                quoted(op.name),
                "true" if op.is_reduction else "false",
                _settings(op, batches),
                *([quoted(op.lists.gives)] if op.lists else []),
            ]
        ),
        lines=[line for batch in batches for line in _suite(batch, f"{name}_op")],
    )


def _suite(batch: AnyBatch, op: str) -> Iterator[str]:
    rule = batch.rule
    inputs = braces(f"&dtypes::{identifier(dtype.name)}" for dtype in rule.inputs)
    attrs = _attributes(sorted(rule.attrs.items()))
    yield f"{{{op}, {inputs}, dtypes::{identifier(rule.out.name)}, {attrs}, {{"
    if isinstance(batch, SumBatch):
        yield from (_sum_case(batch.rule, case) for case in batch.cases)
        yield f"}}, {{}}, {batch.rule.told_by}, {rule.table.block or 0}}},"
        return
    for case in batch.cases:
        dtypes = rule.element_dtypes(len(case.inputs))
        values = braces(dtype.hex(bits) for dtype, bits in zip(dtypes, case.inputs, strict=True))
        label, decimal = quoted(rule.row_label(case.row)), " ".join(map(show_short, dtypes, case.inputs))
        yield f"  {{{label}, {values}, {allowances(case.allowed)}}},  {_comment(decimal, case.allowed)}"
    if rule.op.is_reduction and not (rule.rejected or rule.op.is_variadic):
        yield "}, {"
        yield from _stretched(rule)
    yield "}},"


def _sum_case(rule: Rule, case: SumCase) -> str:
    given = list(zip(rule.inputs, case.inputs, strict=False))
    scalars = braces(dtype.hex(each) for dtype, each in given if isinstance(each, int))
    lists = braces(
        braces(braces([braces(map(dtype.hex, pattern_of(run))), str(run[1])]) for run in each)
        for dtype, each in given
        if not isinstance(each, int)
    )
    fields = [quoted(rule.row_label(case.row)), scalars, allowances(case.allowed), "{}", lists]
    decimal = shorten(" ".join(show_inputs(rule, case.inputs)), _LONGEST_COMMENT, placeholder=" ...")
    return f"  {braces(fields + [str(case.at)] * bool(case.at))},  {_comment(decimal, case.allowed)}"


def _stretched(rule: Rule) -> Iterator[str]:
    (dtype,), lengths = rule.inputs, [arrangements.EVERY_STEP, arrangements.LONG[3]]
    if dtype.name == "float32" and rule.out is not dtype:
        lengths.append(arrangements.PAST_FLOAT32)  # the result is an index, which may pass through a float
    for runs in (runs for length in lengths for runs in stretched_inputs(rule, length)):
        allowed, row = evaluate_runs(rule, runs)
        values, repeats = braces(dtype.hex(bits) for bits, _ in runs), braces(str(count) for _, count in runs)
        label = quoted(rule.row_label(row))
        decimal = " ".join(f"{show_short(dtype, bits)} (x{count})" for bits, count in runs)
        yield f"  {{{label}, {values}, {allowances(allowed)}, {repeats}}},  {_comment(decimal, allowed)}"


def _comment(inputs: str, allowed: Allowed) -> str:
    """The case in decimal. What the code already says in words is left out."""
    results = [show_short(allowed.dtype, bits) for bits in allowed.values]
    results += [f"about {show_short(allowed.dtype, span.best)}" for span in allowed.spans]
    results += ["nan"] if allowed.nan else []
    return f"// {inputs or 'no elements'}" + (f" -> {' or '.join(results)}" if results else "")


def _attributes(pairs: Iterable[tuple[str, AttrValue]]) -> str:
    return braces(braces([quoted(name), quoted(show_attr(value))]) for name, value in pairs)


def _settings(op: Op, batches: Iterable[AnyBatch]) -> str:
    """Every setting of the op, also those that make no difference to these suites."""
    declared = ((each.name, value) for each in op.attributes.values() for value in each.values)
    used = (pair for batch in batches for pair in batch.rule.attrs.items())
    return _attributes(dict.fromkeys([*declared, *used]))
