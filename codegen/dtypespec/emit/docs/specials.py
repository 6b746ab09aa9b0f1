"""An op's results on special values, profile by profile, with the disagreements marked."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from functools import cache
from itertools import islice, product

from dtypespec.analysis.cells import regions
from dtypespec.analysis.solve import Inputs
from dtypespec.analysis.witness import cell_of, is_inside
from dtypespec.cases.callable import callable_inputs
from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import bands, blocks, bullets, code, page_link, series, table, text
from dtypespec.exact.evaluate import evaluate
from dtypespec.exact.known_bugs import in_words, known_bugs
from dtypespec.ir.boxes import Box
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken, Semantics, Signature
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_value, show_short
from dtypespec.spec.model import DEFAULT, OUT, Guard, Op, Row

_VALUES_IN_A_HEADER = 20
_SINGLES = ("nan", "inf", "-inf", "0", "-0", "smallest", "max", "min", "-1", "2.5")
_PAIRS = (
    *(("nan", "1"), ("1", "nan"), ("inf", "inf"), ("0", "-0"), ("-0", "0")),
    *(("smallest", "0"), ("max", "max"), ("min", "-1")),
)
# Rows that the lists above miss get the first tuple of these that reaches them.
_POOL = ("1", "0", "-1", "nan", "inf", "-inf", "-0", "max", "min", "smallest", "2", "0.5", "-2.5", "snan")
_POOL_SIZE = 400  # tuples


def special_cases(profiles: Sequence[Semantics], op: Op) -> Iterator[tuple[dict[str, Rule], list[Inputs]]]:
    """For each of a few signatures, its rule by profile and its inputs. The default profile is first."""
    for inputs, out in dict.fromkeys(_signatures(profiles[0], op)):
        rules = {}
        for semantics in profiles:
            with suppress(NotTaken):
                rules[semantics.profile.name] = lower(semantics, op.name, inputs, out)
        yield rules, _cases(list(rules.values()))


def special_values(profiles: Sequence[Semantics], op: Op) -> Iterator[tuple[str, str]]:
    """A caption, and its tables with their known bugs, for each signature."""
    for rules, cases in special_cases(profiles, op):
        parts = bands(cases, sum(map(len, cases)), _VALUES_IN_A_HEADER)
        caption = signature_words(op, rules[DEFAULT].inputs, rules[DEFAULT].out)
        yield caption, blocks(*(_table(rules, part) for part in parts), bullets(_bugs(rules, cases)))


def _bugs(rules: Mapping[str, Rule], cases: Sequence[Inputs]) -> Iterator[str]:
    for name, rule in rules.items():
        places: dict[str, list[str]] = {}
        for inputs in cases:
            for bug in known_bugs(rule, inputs, evaluate(rule, inputs).row):
                places.setdefault(in_words(bug), []).append(
                    code(case_words(rule, inputs, wording.number_or_limit))
                )
        yield from (
            f"‡ {page_link('profiles', name)}, at {series(at)}: {text(why)}" for why, at in places.items()
        )


def signature_words(op: Op, inputs: Sequence[DType], out: DType) -> str:
    names = [dtype.name for dtype in (inputs if len(set(inputs)) > 1 else inputs[:1])]
    return series(map(code, names)) + (f" to {code(out.name)}" if op.chooses_out else "")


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


def strangeness(signature: Signature) -> list[int]:
    inputs, out = signature
    return [dtype.unfamiliarity + (not dtype.signed) for dtype in (*inputs, out)]


@cache
def _held(dtype: DType, name: str) -> int | None:
    try:
        bits = parse_value(name, dtype)
    except ValueError:
        return None
    return None if name == "-0" and not dtype.has_negative_zero else bits


def _tuples(dtypes: Sequence[DType], names: Iterable[Sequence[str]]) -> list[Inputs]:
    found = ([_held(*pair) for pair in zip(dtypes, own, strict=True)] for own in names)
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


def _table(rules: Mapping[str, Rule], cases: Sequence[Inputs]) -> str:
    """Profiles with the same results share a line."""
    default = rules[DEFAULT]
    expected = [evaluate(default, inputs).allowed for inputs in cases]
    lines: dict[tuple[str, ...], list[str]] = {}
    for name, rule in rules.items():
        cells = (_cell(rule, inputs, usual) for inputs, usual in zip(cases, expected, strict=True))
        lines.setdefault(tuple(cells), []).append(page_link("profiles", name))
    header = [code(case_words(default, inputs, wording.number_or_limit)) for inputs in cases]
    return table(["Profiles", *header], ([", ".join(names), *cells] for cells, names in lines.items()))


def case_words(rule: Rule, inputs: Inputs, spell: wording.Spelling = show_short) -> str:
    values = ", ".join(map(spell, rule.element_dtypes(len(inputs)), inputs))
    return f"[{values}]" if rule.op.is_reduction else values


def _cell(rule: Rule, inputs: Inputs, expected: Allowed) -> str:
    allowed, row = evaluate(rule, inputs)
    return marked(allowed, expected, known_bugs(rule, inputs, row))


def marked(allowed: Allowed, expected: Allowed, bugs: Sized) -> str:
    return _compared(allowed, expected) + "\N{NO-BREAK SPACE}‡" * bool(len(bugs))


def _compared(allowed: Allowed, expected: Allowed) -> str:
    words = wording.results(allowed, wording.number_or_limit)
    if same_results(allowed, expected):
        return words
    is_compatible = _overlap(allowed, expected) or _overlap(expected, allowed)
    return f"{words}\N{NO-BREAK SPACE}†" if is_compatible else f"**{words}\N{NO-BREAK SPACE}◆**"


def same_results(first: Allowed, second: Allowed) -> bool:
    return first == second or (
        set(first.values) == set(second.values) and first._replace(values=()) == second._replace(values=())
    )


def _overlap(first: Allowed, second: Allowed) -> bool:
    """Whether the second admits one of the results that bound the first."""
    dtype = first.dtype
    ends = [*first.values, *(end for span in first.spans for end in span.ends(dtype, DEFAULT_TOLERANCE))]
    ends += first.quiet_nans
    if first.refusal and (second.refusal or second.open == "undefined"):
        return True
    return bool(first.open and second.open) or any(map(second.admits, ends))
