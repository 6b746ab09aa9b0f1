"""Turns a profile, and a user's choice of ops and dtypes, into cases to judge."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from dtypespec.cases import Batch, Case, Depth, Selection, cases_for, left_out, plain_input
from dtypespec.cases.arrangements import LONG, PAST_FLOAT32, block
from dtypespec.cases.batches import check_depth, chosen_inputs
from dtypespec.cases.blocks.calls import block_calls
from dtypespec.cases.effort import Effort, effort_for
from dtypespec.cases.reductions import stretched_inputs
from dtypespec.cases.sums.batches import SumBatch, SumCase, body_keys, core_batches, sum_cases
from dtypespec.cases.sums.inputs import SumInputs
from dtypespec.commands.check.block_observe import BlockExpected
from dtypespec.commands.check.findings import Breach, Cause, Signature
from dtypespec.commands.check.judge import Expected
from dtypespec.commands.check.observe import Observer, is_dear
from dtypespec.commands.check.offers import offered_ops, within_offers
from dtypespec.commands.check.placements import Inputs
from dtypespec.commands.check.serve import System
from dtypespec.commands.check.sum_observe import SumExpected, SumObserver
from dtypespec.commands.check.worker import Worker
from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import evaluate, evaluate_runs
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule, Sum
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.ir.versions import unchanged_since
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.runs import Key, Repeats
from dtypespec.request import Names, load_for, op_names, selection
from dtypespec.runtimes.base import Bits, Offer, Step, bits_type
from dtypespec.spec import find_spec, load_spec
from dtypespec.spec.blocks import FUNCTIONS, QUANTIZE
from dtypespec.spec.deviations import Deviations
from dtypespec.spec.document import read_document
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.location import Location
from dtypespec.spec.model import ACCUMULATOR, DEFAULT, RESULT, ROUNDING, AttrValue, Profile, Row, Source
from dtypespec.spec.pins import Call
from dtypespec.spec.references import split_version

_CASES_A_PAUSE = 32


def profile_for(
    system: System,
    spec: Path | str | None,
    asked: Path | str | None = None,
    deviations: Path | str | None = None,
) -> str:
    """The profile that was asked for, else the system's own, else its standard's, else the default.

    A bare name gets the version that the deviations were listed at, else the system's newest opset.
    """
    known = SpecFiles(find_spec(spec), []).named("profiles")
    own = next((name for name in (system.name, system.standard) if name in known), DEFAULT)
    reference = str(asked or own)
    if split_version(reference)[1] or not (system.opset or deviations):
        return reference
    profile = Semantics(load_spec(spec, ops=(), profiles=[reference]), reference).profile
    listed = read_document(Path(deviations), str(deviations)).get("profile") if deviations else None
    for version in profile.versions or ():
        if listed == f"{profile.name}@{version}":
            return f"{reference}@{version}"
    return f"{reference}@{system.opset}" if system.opset in (profile.versions or ()) else reference


def other_release(system: System, profile: Profile) -> str | None:
    """A warning, if the system's own profile describes another release of it."""
    release = re.split(r"[\s+]", system.version)[0]
    for own in profile.lineage:
        if own.name == system.name and own.describes and release not in re.split(r"[\s,;]+", own.describes):
            return (
                f"The profile {own.name} describes {own.describes}, but this is {system.name} {release}. "
                "A finding may be a change between the two releases."
            )
    return None


@dataclass(frozen=True)
class Suite:
    semantics: Semantics
    ops: tuple[str, ...]
    selection: Selection
    depth: Depth = "full"
    declined: frozenset[str] = frozenset()  # the system does not take these calls, so one case will do
    deviations: Deviations = Deviations()  # noqa: RUF009 (frozen)
    narrowed: Callable[[Batch], Batch] = lambda batch: batch  # to the values that the system may be given
    functions: tuple[str, ...] = ()  # of whole blocks

    @property
    def names(self) -> tuple[str, ...]:
        return self.ops + self.functions

    @staticmethod
    def select(
        spec: Path | str | None,
        profile: str,
        ops: Names = None,
        from_: Names = None,
        to: str | None = None,
        attrs: Mapping[str, AttrValue] | None = None,
        depth: Depth = "full",
        system: System | None = None,
        offers: Sequence[Offer] = (),
    ) -> "Suite":
        """The block functions need a `system`. With no ops named, it gets those that it defines."""
        offers = system.offers if system else offers
        asked = op_names(spec, ops, from_, to) or offered_ops(offers)
        if system is None and (refused := set(asked) & set(FUNCTIONS)):
            raise UsageError(f"only `check` and `vectors` take {min(refused)}")
        loaded = load_for(spec, asked, profile, promotes=True)
        defined = system.block_functions if system else ()
        usual = [x for x in FUNCTIONS if x in defined and not (to if x == QUANTIZE else from_)]
        every = tuple(dict.fromkeys(asked or [*loaded.ops, *usual]))
        chosen, functions = (tuple(x for x in every if (x in FUNCTIONS) == side) for side in (False, True))
        kept = within_offers(selection(loaded, every, from_, to, attrs), offers, loaded, depth)
        suite = Suite(Semantics(loaded, profile), chosen, kept, depth, functions=functions)
        kept.require_unit(suite.semantics, chosen)
        return suite

    def for_system(self, worker: Worker) -> "Suite":
        """Asks which calls the system takes, where asking costs less than making their cases."""
        rules = [
            rule
            for op in (self.ops if self.depth != "core" else ())
            for rule in self.selection.rules(self.semantics, op)
            if not (rule.rejected or rule.op.lists)
            and (len(rule.inputs) > 2 or not is_dear(worker.system, effort_for(rule)))
        ]
        trials = [next(expected_of(cases_for(rule, [plain_input(rule)]))).trial() for rule in rules]
        answers = zip(rules, Observer(worker, ()).observe(trials), strict=True)
        declined = {str(rule) for rule, seen in answers if seen.is_unsupported}
        sums = [_plain_sum(rule) for op in self.ops for rule in self._sums(op) if self.depth != "core"]
        lacking = zip(sums, SumObserver(worker, ()).observe(sums), strict=True)
        return replace(
            self, declined=frozenset(declined | {str(x.rule) for x, seen in lacking if seen.is_unsupported})
        )

    def _sums(self, op: str) -> list[Sum]:
        rules = self.selection.rules(self.semantics, op) if self.semantics.spec.op(op).lists else ()
        return [rule for rule in rules if isinstance(rule, Sum)]

    def _cases_of_sums(self, op: str, observer: Observer) -> Iterator[Expected | None]:
        check_depth(self.depth)
        if self.depth == "core":
            yield from (sum_expected(batch.rule, batch.cases) for batch in core_batches(self._sums(op)))
            return
        for rule in self._sums(op):
            if str(rule) in self.declined:
                yield _plain_sum(rule)
                continue
            inputs, reach = SumInputs(rule), observer.reach(Effort.RICH, rule.inputs)
            is_thorough = not (reach.is_dear or observer.is_sampled)
            parts: dict[str | None, list[Key]] = {None: body_keys(rule, self.depth == "deep")}
            if "lengths" in observer.forms and is_thorough:
                parts["lengths"] = inputs.lengths()
            if "tiles" in observer.forms and is_thorough:
                parts["tiles"] = inputs.crossed()
            if "long" in observer.forms and not rule.op.is_variadic:
                parts["long"] = inputs.long() + (inputs.longest() if is_thorough else [])
            for form, keys in parts.items():
                cases: list[SumCase] = []
                for start in range(0, len(keys), _CASES_A_PAUSE):
                    yield None
                    cases += sum_cases(rule, keys[start : start + _CASES_A_PAUSE], few=form == "lengths")
                yield sum_expected(rule, cases, form) if cases else None

    def cases(self, observer: Observer, *ops: str) -> Iterator[Expected]:
        """The cases of one signature come together."""
        return filter(None, self.cases_with_pauses(observer, *ops))

    def cases_with_pauses(self, observer: Observer, *ops: str) -> Iterator[Expected | None]:
        """None comes every few milliseconds, so that the caller can keep its target busy."""
        for op in ops or self.names:
            if op in self.functions:
                calls = block_calls(self.semantics, op, self.depth, self.selection)
                yield from (BlockExpected.of(x, partial(cause_of, x.steps[-1].rule)) for x in calls)
                continue
            if self.semantics.spec.op(op).lists:
                yield from self._cases_of_sums(op, observer)
                continue
            for rule, inputs, ordinary in chosen_inputs(
                self.semantics, op, self.depth, self.selection, self.declined
            ):
                cases: list[Case] = []
                for start in range(0, len(inputs), _CASES_A_PAUSE):
                    yield None
                    cases += cases_for(rule, inputs[start : start + _CASES_A_PAUSE]).cases
                batch = Batch(rule, tuple(cases), ordinary)
                if rule.rejected or str(rule) in self.declined:
                    yield from expected_of(self.narrowed(batch))
                    continue
                yield from expected_of(self.narrowed(self._with_pinned(batch)))
                if rule.op.is_reduction and not rule.op.is_variadic and self.depth != "core":
                    yield from _stretched(rule, observer)

    def _with_pinned(self, batch: Batch) -> Batch:
        """A pin's examples run even if they are no longer among our cases."""
        rule = batch.rule
        pins = self.deviations.pins_for(rule.op.name, Call.of(rule.inputs, rule.out, rule.attrs))
        wanted = dict.fromkeys(
            one for pin in pins for one in pin.examples(len(rule.inputs), rule.op.is_reduction)
        )
        for case in batch.cases if wanted else ():
            wanted.pop(case.inputs, None)
        return replace(batch, cases=batch.cases + cases_for(rule, wanted).cases)


def _stretched(rule: Rule, observer: Observer) -> Iterator[Expected]:
    """A reduction at every length that the system has time for."""
    (dtype,), reach = rule.inputs, observer.reach(effort_for(rule), rule.inputs)
    short, long = reach.lengths(rule.inputs), (*reach.long(rule.inputs), *LONG[1:2], *reach.round())
    if LONG[-1] in long and rule.out is not dtype:
        long += (PAST_FLOAT32,)  # the result is an index, which may pass through a float
    every_step = 2 * block(rule.inputs) - 1
    for form, lengths in (("lengths", short), ("long", sorted(set(long)))):
        for length in lengths if form in observer.forms else ():
            if lists := stretched_inputs(rule, length, every_place=length == every_step):
                yield _of_runs(rule, lists, form)


def _of_runs(rule: Rule, lists: Sequence[Repeats], form: str) -> Expected:
    kind, start = bits_type(rule.inputs[0]), Batch(rule, ()).id
    elements, counts = zip(*(run for runs in lists for run in runs), strict=True)
    table = np.array(elements, kind).repeat(counts).reshape(len(lists), -1)
    allowed, deciding = zip(*(evaluate_runs(rule, runs) for runs in lists), strict=True)

    def case_id(case: int) -> str:
        return f"{start}/{'-'.join(f'{bits:x}' + f'*{count}' * (count > 1) for bits, count in lists[case])}"

    return replace(_of_columns(rule, (table,), allowed, deciding, case_id), only=form)


def _plain_sum(rule: Sum) -> SumExpected:
    return sum_expected(rule, list(sum_cases(rule, SumInputs(rule).plain())))


def sum_expected(rule: Sum, cases: Sequence[SumCase], only: str | None = None) -> SumExpected:
    numbers, batch = (
        {row: at for at, row in enumerate(dict.fromkeys(x.row for x in cases))},
        SumBatch(rule, ()),
    )
    return SumExpected(
        Signature(rule.op.name, rule.inputs, rule.out, tuple(sorted(rule.attrs.items())), rule.told_by),
        Inputs((step_of_sum(rule),), rule.inputs, (), rule.semantics.version),
        [case.allowed for case in cases],
        [numbers[case.row] for case in cases],
        [cause_of(rule, row) for row in numbers],
        lambda case: batch.case_id(cases[case]),
        only=only,
        rule=rule,
        cases=cases,
    )


def step_of_sum(rule: Sum) -> Step:
    """An accumulator says how to judge a system. It is not a setting that the system must have."""
    step = step_of(rule, tuple(range(len(rule.inputs))))
    attrs, asked = (
        {name: x for name, x in step.attrs.items() if name != ACCUMULATOR},
        rule.attrs.get(ACCUMULATOR),
    )
    return replace(
        step,
        attrs=attrs,
        defaults=step.defaults - {ACCUMULATOR},
        left_out={},
        accumulator=str(asked) if asked else None,
    )


def step_of(rule: Rule, args: tuple[int, ...]) -> Step:
    defaults: Mapping[str, AttrValue | None] = {}
    if rule.attrs:
        try:
            plain = lower(rule.semantics, rule.op.name, rule.inputs, rule.out)
            defaults = {**plain.settings, ROUNDING: plain.rounding}
        except NotTaken:
            pass
    op, attrs = rule.op, dict(rule.attrs)
    if op.results:
        attrs[RESULT], defaults = str(rule.settings[RESULT]), {**defaults, RESULT: None}
    unchanged = frozenset(name for name, value in attrs.items() if defaults.get(name) == value)
    ignored = frozenset(name for name, value in rule.attrs.items() if rule.settings.get(name) != value)
    return Step(
        rule.op.name,
        args,
        rule.out,
        attrs,
        unchanged,
        rule.op.chooses_out,
        ignored,
        spec=rule.semantics.spec.root,
        since=unchanged_since(rule.semantics, rule.op.name),
        left_out={args[place]: bits for place, bits in left_out(rule).items()},
        result=op.results.index(str(attrs[RESULT])) if op.results else None,
        results=len(op.results) or 1,
        widens=rule.widens,
        is_variadic=op.is_variadic,
        reduced=len(op.reduced),
        dtype_only=tuple(map(op.inputs.index, op.dtype_only)),
        gives_one=bool(op.results) and op.gives_one(str(attrs[RESULT])),
    )


def expected_of(batch: Batch) -> Iterator[Expected]:
    """A batch as arrays: one set of them, or for a reduction one for each length."""
    by_length: dict[int, list[Case]] = {}
    for case in batch.cases:
        by_length.setdefault(len(case.inputs), []).append(case)
    return (_expected(batch, cases) for cases in by_length.values())


def _expected(batch: Batch, cases: Sequence[Case]) -> Expected:
    rule = batch.rule
    values, allowed, deciding = zip(*cases, strict=True)
    table = np.array(values, np.uint64)
    columns = [table] if rule.op.is_reduction else table.T
    arrays = tuple(
        column.astype(bits_type(dtype)) for column, dtype in zip(columns, rule.inputs, strict=True)
    )
    expected = _of_columns(rule, arrays, allowed, deciding, lambda case: batch.case_id(cases[case]))
    return replace(expected, ordinary=batch.ordinary, is_flushed=lambda case: _is_flushed(rule, values[case]))


def _of_columns(
    rule: Rule,
    columns: tuple[Bits, ...],
    allowed: Sequence[Allowed],
    deciding: Sequence[Row],
    case_id: Callable[[int], str],
) -> Expected:
    numbers = {row: number for number, row in enumerate(dict.fromkeys(deciding))}
    return Expected(
        Signature(rule.op.name, rule.inputs, rule.out, tuple(sorted(rule.attrs.items()))),
        Inputs((step_of(rule, tuple(range(len(columns)))),), rule.inputs, columns, rule.semantics.version),
        allowed,
        [numbers[row] for row in deciding],
        [cause_of(rule, row) for row in numbers],
        case_id,
        effort=effort_for(rule),
    )


def _is_flushed(rule: Rule, inputs: tuple[int, ...]) -> bool:
    """Whether a flush is why the case allows what it does."""
    if not (rule.flush_inputs or rule.flush_result):
        return False
    kept = replace(rule, flush_inputs=frozenset(), flush_result=False)
    try:
        return evaluate(kept, inputs).allowed != evaluate(rule, inputs).allowed
    except UsageError:  # the rows need not decide what the profile flushes
        return True


def cause_of(rule: Rule, row: Row) -> Cause:
    source = rule.source_of(row)
    return Cause(rule.row_label(row), _place(row.at), row.why, source, breach_in(rule, source), row.then)


def breach_in(rule: Rule, source: Source | None) -> Breach:
    if rule.semantics.profile.kind != "standard":
        return "profile"
    return "reading" if source and source.reading else "standard"


@lru_cache(maxsize=4096)
def _place(at: Location) -> str:
    return at.file_and_line
