"""An op's results on special values, profile by profile."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from dtypespec.analysis.cells import regions
from dtypespec.analysis.solve import Inputs
from dtypespec.analysis.witness import cell_of, is_inside
from dtypespec.cases.callable import callable_inputs
from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import code
from dtypespec.emit.docs.result_tables import Result, Results
from dtypespec.emit.docs.signatures import (
    Shown,
    alone,
    counterpart,
    held,
    relatives,
    rules_by_profile,
    strangeness,
)
from dtypespec.exact.evaluate import evaluate
from dtypespec.exact.known_bugs import known_bugs
from dtypespec.ir.boxes import Box
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics, Signature
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import show_short
from dtypespec.spec.model import DEFAULT, OUT, Guard, Op, Row

_SINGLES = ("nan", "inf", "-inf", "0", "-0", "smallest", "max", "min", "-1", "2.5")
_PAIRS = (
    *(("nan", "1"), ("1", "nan"), ("inf", "inf"), ("0", "-0"), ("-0", "0")),
    *(("smallest", "0"), ("max", "max"), ("min", "-1")),
)
# Rows that the lists above miss get the first tuple of these that reaches them.
_POOL = ("1", "0", "-1", "nan", "inf", "-inf", "-0", "max", "min", "smallest", "2", "0.5", "-2.5", "snan")
_POOL_SIZE = 400  # tuples


class SpecialCases(NamedTuple):
    shown: Shown
    rules: dict[str, Rule]  # by profile
    cases: list[Inputs]
    is_relative: bool = False


def special_cases(profiles: Sequence[Semantics], op: Op) -> Iterator[SpecialCases]:
    """The default profile is first. A signature's relatives get its inputs, so that their tables compare."""
    default = profiles[0]
    known, firsts = set(default.signatures(op.name)), list(dict.fromkeys(_signatures(default, op)))
    rules = {signature: rules_by_profile(profiles, op, *signature) for signature in firsts}
    # One family for each table and kind of input is enough.
    heads: dict[object, Signature] = {}
    for signature in sorted(firsts, key=strangeness):
        heads.setdefault((rules[signature][DEFAULT].table, alone(op, signature).dtype.kind), signature)
    seen = set(firsts)
    for signature in firsts:
        first, cases = alone(op, signature), _cases(list(rules[signature].values()))
        yield SpecialCases(first, rules[signature], cases)
        for other in relatives(default.spec, first, known) if signature in heads.values() else ():
            is_copy = op.chooses_out and other.inputs == (other.out,)
            if other[:2] not in seen and not is_copy:
                seen.add(other[:2])
                own = rules_by_profile(profiles, op, other.inputs, other.out)
                carried = _carried_over(rules[signature][DEFAULT], cases, own[DEFAULT])
                yield SpecialCases(other, own, carried, is_relative=True)


def _carried_over(source: Rule, cases: Iterable[Inputs], rule: Rule) -> list[Inputs]:
    found = (
        [*map(counterpart, source.element_dtypes(len(inputs)), inputs, rule.element_dtypes(len(inputs)))]
        for inputs in cases
    )
    return list(callable_inputs(rule, _whole(found)))


def special_values(profiles: Sequence[Semantics], op: Op) -> Iterator[Results]:
    # What a conversion saturates to is the point of it, so there a short limit is written out.
    spell = wording.number_or_limit if op.chooses_out else wording.limit_or_number
    for shown, rules, cases, _ in special_cases(profiles, op):
        columns = [code(case_words(rules[DEFAULT], inputs, wording.limit_or_number)) for inputs in cases]
        found = {name: [_result(rule, inputs) for inputs in cases] for name, rule in rules.items()}
        if cases:
            yield Results.of(shown.dtype, shown.caption(op), columns, found, spell)


def _result(rule: Rule, inputs: Inputs) -> Result:
    allowed, row = evaluate(rule, inputs)
    return Result(allowed, known_bugs(rule, inputs, row))


def _signatures(default: Semantics, op: Op) -> Iterator[Signature]:
    """Each table's most familiar floats and integers; if it has several dtypes to choose, the examples'."""
    examples = (
        lower(default, op.name, example.dtypes, example.out, example.attrs) for example in op.examples
    )
    shown = [(rule.inputs, rule.out) for rule in examples]
    known = sorted(default.signatures(op.name), key=strangeness)
    leader = op.inputs.index(op.tied_inputs[0])
    for guard in (printed.guard for printed in op.tables):
        several = op.chooses_out or sum(len(allowed.members) > 1 for allowed in guard.dtypes.values()) > 1
        yield from (own := list(_claimed(op, guard, shown * several)))
        if not own:
            by_kind: dict[str, Signature] = {}
            for signature in _claimed(op, guard, known):
                by_kind.setdefault(signature[0][leader].kind, signature)
            yield from [by_kind[kind] for kind in ("float", "int") if kind in by_kind] or by_kind.values()


def _claimed(op: Op, guard: Guard, signatures: list[Signature]) -> Iterator[Signature]:
    for inputs, out in signatures:
        if guard.admits_dtypes({**dict(zip(op.inputs, inputs, strict=True)), OUT: out}, None):
            yield inputs, out


def _tuples(dtypes: Sequence[DType], names: Iterable[Sequence[str]]) -> list[Inputs]:
    return _whole([held(*pair) for pair in zip(dtypes, own, strict=True)] for own in names)


def _whole(found: Iterable[Sequence[int | None]]) -> list[Inputs]:
    return list(dict.fromkeys(tuple(b for b in bits if b is not None) for bits in found if None not in bits))


def _usual_cases(rule: Rule) -> list[Inputs]:
    dtypes = rule.element_dtypes(2)
    if len(dtypes) == 1:
        return _tuples(dtypes, zip(_SINGLES))
    # A pair goes to the inputs that share a dtype, and any other input is one.
    tied = [rule.op.inputs.index(name) for name in rule.op.tied_inputs]
    filled = (dict(zip(tied if len(tied) > 1 else (0, 1), pair, strict=False)) for pair in _PAIRS)
    return _tuples(dtypes, ([own.get(place, "1") for place in range(len(dtypes))] for own in filled))


def _cases(rules: list[Rule]) -> list[Inputs]:
    """The usual inputs, and one for each row that they miss. An edit to an outcome moves no column."""
    default = rules[0]
    cases, dtypes = list(callable_inputs(default, _usual_cases(default))), default.element_dtypes(2)
    names = _POOL[: int(_POOL_SIZE ** (1 / len(dtypes)))]
    pool = [*cases, *[()] * default.op.is_reduction, *_tuples(dtypes, product(names, repeat=len(dtypes)))]
    pool = list(callable_inputs(default, pool))
    cell = cache(cell_of)
    served: set[Row] = set()
    for rule in (rule for rule in rules if rule.rows and rule.table.operands == default.table.operands):
        boxes: dict[Row, list[Box]] = {}
        for row, box in regions(rule):
            if row and row not in served:
                boxes.setdefault(row, []).append(box)
        alike = default if rule.thresholds == default.thresholds else rule
        for own in boxes.values():
            cases += islice(
                (inputs for inputs in pool if any(is_inside(cell(alike, inputs), box) for box in own)), 1
            )
        served.update(boxes)
    return list(dict.fromkeys(cases))


def case_words(rule: Rule, inputs: Inputs, spell: wording.Spelling = show_short) -> str:
    values = ", ".join(map(spell, rule.element_dtypes(len(inputs)), inputs))
    return f"[{values}]" if rule.op.is_reduction else values
