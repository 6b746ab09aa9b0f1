"""Proves that every cell of every profile is decided, and that every row is needed.

Signatures whose dtypes share every trait that an op tests are decided together, as are versions between
which nothing changes. Only a doubt makes the proof look at single dtypes, and then at bounds on `value`.

Those bounds may be too wide but never too narrow. Cells are also split at every threshold of a row.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, partial, reduce
from itertools import islice, product
from operator import or_
from typing import TypeAlias

from dtypespec.analysis.cells import feasible, is_never_zero, operand_limits, regions
from dtypespec.analysis.faults import Doubt, doubts
from dtypespec.analysis.folds import result_of_neither
from dtypespec.analysis.overlaps import overlapping_clauses, overlapping_tables
from dtypespec.analysis.sums import sum_families, sum_problems
from dtypespec.analysis.witness import find_witness, samples, witnesses
from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import describe_call, evaluate
from dtypespec.exact.typed_lists import typed_call
from dtypespec.ir.boxes import Box, intersect
from dtypespec.ir.lower import lower
from dtypespec.ir.resolve import ResolvedOp, resolve
from dtypespec.ir.rule import Reduce, Rule
from dtypespec.ir.semantics import NotTaken, Semantics, Signature
from dtypespec.numerics.classes import EMPTY, FINITE, atoms_of
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_value, show
from dtypespec.numerics.rounding import NO_VALUE, ZERO_VALUE
from dtypespec.spec.location import Location
from dtypespec.spec.model import OUT, VALUE, Op, Profile, Row, Spec
from dtypespec.spec.problems import Problem, in_file_order

_MAX_SEARCHES = 400  # rules to search for one row's witness


def prove(spec: Spec, ops: Collection[str] | None = None) -> list[Problem]:
    """Every fault in the tables of the given ops, in every profile and version."""
    proof = _Proof(spec)
    for op in spec.ops.values():
        if ops is None or op.name in ops:
            for profile in spec.profiles.values():
                proof.check(profile, op)
    return in_file_order(proof.problems.values())


class _Family:
    """Signatures that bind the same rows under one choice of attributes."""

    def __init__(self, rule: Rule, signatures: tuple[Signature, ...]) -> None:
        self.rule, self.signatures = rule, signatures
        # Versions and attributes that change nothing give the same key. Steps may hide a change.
        settings = (
            rule.rounding,
            rule.flush_inputs,
            rule.flush_result,
            rule.thresholds,
            *rule.constants.values(),
        )
        self.key = rule if rule.inner else (rule.table, rule.rows, signatures, settings)

    @cached_property
    def dtypes(self) -> list[dict[str, DType]]:
        names = (*self.rule.op.inputs, OUT)
        own = (dict(zip(names, (*inputs, out), strict=True)) for inputs, out in self.signatures)
        return [{**self.rule.dtypes, **named} for named in own]

    @cached_property
    def limits(self) -> Box:
        if len(self.signatures) == 1:
            return operand_limits(self.rule)
        masks = []
        for name in self.rule.table.operands:
            atoms = reduce(or_, {atoms_of(dtypes[name]) for dtypes in self.dtypes})
            masks.append(atoms & FINITE if name in self.rule.constants else atoms | EMPTY)
        return self.rule.box(masks)

    def members(self) -> Iterator[Rule]:
        yield self.rule
        for inputs, out in self.signatures[1:]:
            yield lower(self.rule.semantics, self.rule.op.name, inputs, out, self.rule.attrs)


_Reached: TypeAlias = dict[Row | None, list[tuple[_Family, Box]]]


class _Proof:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.problems: dict[tuple[Location, str], Problem] = {}
        self.proven_steps: set[Rule] = set()
        self.checked: set[object] = set()  # what many profiles and versions share is checked once
        self.fruitless: set[object] = set()
        self.semantics = cache(partial(Semantics, spec))  # each keeps the rules of its steps

    def report(self, at: Location, message: str, example: str = "") -> None:
        """One problem for each place and cause, however many dtypes and profiles share it."""
        known = self.problems.get((at, message))
        if known is None or (example and not known.example):
            self.problems[at, message] = Problem(at, message, example)

    def check(self, profile: Profile, op: Op) -> None:
        resolved = resolve(profile, op)
        if resolved.profile is not profile or not resolved.listed:
            return
        if op.lists:
            return self.check_sum(resolved)
        reached: _Reached = defaultdict(list)
        seen: set[object] = set()
        has_rows = any(row.profile == profile.name for table in resolved.tables for row in table.rows)
        needs_witnesses = has_rows or profile.kind == "standard"
        for era in resolved.eras(profile.versions):
            semantics = self.semantics(profile.name + (f"@{era[-1]}" if era else ""))
            for family in self.families(semantics, resolved):
                if family.key in seen:
                    continue
                seen.add(family.key)
                self.check_family(family)
                if needs_witnesses and family.rule.rows:
                    for row, box in regions(family.rule, family.limits):
                        reached[row and (row.written or row)].append((family, box))
        for problem in (*overlapping_tables(resolved), *overlapping_clauses(resolved)):
            self.report(problem.at, problem.message, problem.example)
        self.check_witnesses(resolved, reached)
        if profile.kind == "standard":
            self.check_citations(resolved, {row: partial(self.witness, own) for row, own in reached.items()})
        if profile.parent is None:
            self.check_examples(resolved)

    def check_sum(self, resolved: ResolvedOp) -> None:
        profile, reached = resolved.profile, dict[Row | None, Callable[[], str]]()
        for era in resolved.eras(profile.versions):
            semantics = self.semantics(profile.name + (f"@{era[-1]}" if era else ""))
            for rule, alike in sum_families(semantics, resolved):
                for problem in sum_problems(rule, alike, reached):
                    self.report(problem.at, problem.message, problem.example + _in_profile(rule))
        for problem in (*overlapping_tables(resolved), *overlapping_clauses(resolved)):
            self.report(problem.at, problem.message, problem.example)
        places = {own.at for row in reached for own in (row, row and row.replaces) if own}
        for row in (row for table in resolved.tables for row in table.rows):
            is_own = row.profile == profile.name and not row.shared
            if is_own and row.at not in places and not _guards_domain(resolved, row):
                self.report(
                    row.at, f"no input reaches this row of {resolved.op.name}, in any dtype or version"
                )
        if profile.kind == "standard":
            self.check_citations(resolved, reached)
        if profile.parent is None:
            self.check_examples(resolved)

    def families(self, semantics: Semantics, resolved: ResolvedOp) -> Iterator[_Family]:
        tested = {allowed.members for guard in resolved.rule_guards for allowed in guard.dtypes.values()}
        keys = _kinds(tuple(self.spec.dtypes.values()), frozenset(tested))
        # A step brings in another op's traits, so such dtypes are not grouped.
        stepped = [clause.guard for clause in resolved.through]
        stepped += [table.guard for table in resolved.tables if table.steps or resolved.op.is_reduction]
        grouped: dict[object, list[Signature]] = defaultdict(list)
        for inputs, out in sorted(semantics.signatures(resolved.op.name), key=_familiarity):
            dtypes = (*inputs, out)
            named = dict(zip((*resolved.op.inputs, OUT), dtypes, strict=True)) if stepped else {}
            has_steps = any(guard.admits_dtypes(named, semantics.version) for guard in stepped)
            key = dtypes if has_steps else tuple([(keys[dtype], dtypes.index(dtype)) for dtype in dtypes])
            grouped[key].append((inputs, out))
        for signatures in map(tuple, grouped.values()):
            choices = semantics.attribute_choices(resolved.op.name, *signatures[0])
            for values in product(*choices.values()):
                attrs = dict(zip(choices, values, strict=True))
                try:
                    yield _Family(lower(semantics, resolved.op.name, *signatures[0], attrs), signatures)
                except NotTaken as error:
                    at = resolved.own.at if resolved.own else resolved.op.at
                    self.report(
                        at, "no table claims these attributes, or a step's dtypes", f"{error} {attrs or ''}"
                    )

    def check_family(self, family: _Family) -> None:
        rule = family.rule
        self.check_steps(rule)
        if rule.steps and not rule.rows:
            return
        if len(family.signatures) == 1:
            self.check_rule(rule)
            return
        doubted = {(doubt.row, doubt.complaint) for doubt in doubts(rule, family.limits, family.dtypes)}
        for member in family.members() if doubted else ():
            if all(self.has_example(_place(rule, row), complaint) for row, complaint in doubted):
                break
            self.check_rule(member)

    def has_example(self, at: Location, message: str) -> bool:
        return (at, message) in self.problems and bool(self.problems[at, message].example)

    def check_steps(self, rule: Rule) -> None:
        """A step may use dtypes that the profile does not offer to callers, so it is proven as it stands."""
        if rule.steps and not rule.rows and rule.steps[-1].rule.out is not rule.out:
            self.report(rule.table.at, "the last step does not give the table's output dtype", str(rule))
        if isinstance(rule, Reduce) and (example := result_of_neither(rule.pair)):
            message = f"a fold must pick one of its operands, and {rule.pair.op.name} does not"
            self.report(rule.op.at, message, example)
        for inner in rule.inner:
            if inner not in self.proven_steps and inner.resolved.parent:
                self.proven_steps.add(inner)
                self.check_steps(inner)
                if inner.rows or not inner.steps:
                    self.check_rule(inner)

    def check_rule(self, rule: Rule) -> None:
        dtypes = tuple([rule.dtypes[name] for name in (*rule.table.operands, OUT)])
        key = (
            rule.table,
            rule.rows,
            rule.thresholds,
            dtypes,
            rule.rounding,
            rule.flush_inputs,
            rule.flush_result,
        )
        if key in self.checked and not self.problems:
            return
        self.checked.add(key)
        for doubt in doubts(rule, operand_limits(rule), [rule.dtypes]):
            at = _place(rule, doubt.row)
            if not self.has_example(at, doubt.complaint) and next(feasible(rule, doubt.box), None):
                self.report(at, doubt.complaint, _example(rule, doubt))

    def check_witnesses(self, resolved: ResolvedOp, reached: _Reached) -> None:
        """A row that several ops include need not serve each of them."""
        written: dict[Location, list[Row]] = defaultdict(list)
        for row in (row for table in resolved.tables for row in table.rows):
            # A profile may override part of a table of its own, whose row then lives on in that part.
            for own in filter(None, (row, row.replaces)):
                if own.profile == resolved.profile.name and not own.shared:
                    written[own.at].append(row)
        for at, pieces in written.items():
            places = [place for piece in pieces for place in reached.get(piece, ())]
            # Bounds may fail to show that a formula always has a value, and then the proof needs the row.
            is_needed = (box[-1] == NO_VALUE and any(feasible(family.rule, box)) for family, box in places)
            if not (_guards_domain(resolved, pieces[0]) or self.witness(places) or any(is_needed)):
                self.report(at, f"no input reaches this row of {resolved.op.name}, in any dtype or version")

    def check_citations(self, resolved: ResolvedOp, reached: Mapping[Row | None, Callable[[], str]]) -> None:
        """`reached` has a search for an input of each row."""
        profile, own = resolved.profile, resolved.own
        agreed = {agreement.row for agreement in own.agreed} if own else set()
        for row, witness in reached.items():
            if row is None:
                continue
            if row.profile == profile.name:
                if row.source is None:
                    self.report(row.at, f"{profile.name} is a standard, so this row needs a `source`")
            elif row.id not in agreed and (example := witness()):
                message = f"{profile.name} inherits {row.id} unseen; override it or list it under `agreed`"
                self.report(own.at if own else profile.at, message, example)

    def witness(self, places: Iterable[tuple[_Family, Box]]) -> str:
        """An input in one of the boxes. Every family's first member is tried before any's second."""
        searches = [
            (family.members(), box)
            for family, box in places
            if box[-1] != ZERO_VALUE or not is_never_zero(family.rule, box)
        ]
        for _ in range(_MAX_SEARCHES):
            rules = [(rule, box) for members, box in searches for rule in islice(members, 1)]
            for rule, whole in rules:
                box = intersect(whole, operand_limits(rule))
                if not box or (key := (_cells_of(rule), box)) in self.fruitless:
                    continue
                if (inputs := find_witness(rule, box)) is not None:
                    return describe_call(rule, inputs) + _in_profile(rule)
                self.fruitless.add(key)
            if not rules:
                break
        return ""

    def check_examples(self, resolved: ResolvedOp) -> None:
        op, semantics = resolved.op, Semantics(self.spec)
        for example in op.examples:
            try:
                if op.lists:
                    typed_call(semantics, op.name, example.inputs, example.dtypes, example.out, example.attrs)
                    continue
                rule = lower(semantics, op.name, example.dtypes, example.out, example.attrs)
                dtypes = rule.element_dtypes(len(example.inputs))
                if len(dtypes) != len(example.inputs):
                    raise UsageError(f"{op.name} takes {len(dtypes)} input(s)")
                for text, dtype in zip(example.inputs, dtypes, strict=True):
                    parse_value(text, dtype)
            except (UsageError, ValueError) as error:
                self.report(example.at, str(error))


def _cells_of(rule: Rule) -> object:
    """The same for rules in which each input has the same cell."""
    if rule.inner:
        return rule
    settings = rule.rounding, rule.flush_inputs, rule.flush_result, *rule.constants.values()
    return rule.op, rule.value, rule.thresholds, rule.inputs, rule.out, settings


def _place(rule: Rule, row: Row | None) -> Location:
    return row.at if row else rule.table.at


def _example(rule: Rule, doubt: Doubt) -> str:
    """A class may be lost for the sake of a few of its values, so look for one of those."""
    found = list(islice(witnesses(rule, doubt.box), _MAX_SEARCHES))
    inputs = next((one for one in found if _is_undecided(rule, one)), found[0] if found else None)
    if inputs is None:
        return _steps_apart(rule, doubt) if rule.steps and doubt.row is None else ""
    return f"{describe_call(rule, inputs)}{_in_profile(rule)}"


def _steps_apart(rule: Rule, doubt: Doubt) -> str:
    """No input may reach such a cell, but the proof does not know how a step depends on its inputs."""
    values = (
        f"{name} = {show(rule.dtypes[name], bits)}"
        for name, mask in zip(rule.table.operands, doubt.box, strict=False)
        for bits in samples(rule.dtypes[name], mask)[:1]
    )
    return f"{', '.join(values)}; a step's result counts as any value, whatever its inputs are"


def _is_undecided(rule: Rule, inputs: tuple[int, ...]) -> bool:
    try:
        evaluate(rule, inputs)
    except UsageError:
        return True
    return False


def _in_profile(rule: Rule) -> str:
    return f", profile {rule.semantics.name}" if rule.resolved.parent else ""


@lru_cache(maxsize=1 << 8)
def _kinds(dtypes: tuple[DType, ...], tested: frozenset[frozenset[DType]]) -> dict[DType, int]:
    """The same number for dtypes that none of these groups tells apart."""
    traits = [(*(dtype in group for group in tested), dtype.kind, dtype.signed) for dtype in dtypes]
    return dict(zip(dtypes, map(traits.index, traits), strict=True))


@lru_cache(maxsize=1 << 12)
def _familiarity(signature: Signature) -> list[int]:
    return [dtype.unfamiliarity for dtype in (*signature[0], signature[1])]


def _guards_domain(resolved: ResolvedOp, row: Row) -> bool:
    """A row for `value: none` may stay though no input reaches it, so a sharper proof breaks no spec."""
    value = next((table.value for table in resolved.tables if table.name == row.table), None)
    tests = [match.classes.get(VALUE) for match in row.when]
    return bool(value and value.is_partial) and all(test and test.mask == NO_VALUE for test in tests)
