"""Turns a profile, and a user's choice of ops and dtypes, into cases to judge."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from dtypespec.cases import Batch, Case, Depth, Selection, batches, left_out, plain_batch
from dtypespec.commands.check.findings import Cause, Signature
from dtypespec.commands.check.forms import Inputs
from dtypespec.commands.check.judge import Expected
from dtypespec.commands.check.observe import Observer
from dtypespec.commands.check.serve import System
from dtypespec.commands.check.worker import Worker
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.ir.versions import unchanged_since
from dtypespec.request import Names, names, selection
from dtypespec.runtimes.base import Step, bits_type
from dtypespec.spec import find_spec, load_spec
from dtypespec.spec.document import read_document
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.loader import split_version
from dtypespec.spec.model import DEFAULT, ROUNDING, AttrValue, Row
from dtypespec.spec.problems import Location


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


@dataclass(frozen=True)
class Suite:
    semantics: Semantics
    ops: tuple[str, ...]
    selection: Selection
    depth: Depth = "full"
    declined: frozenset[str] = frozenset()  # the system does not take these calls, so one case will do

    @staticmethod
    def select(
        spec: Path | str | None,
        profile: str,
        ops: Names = None,
        from_: Names = None,
        to: str | None = None,
        attrs: Mapping[str, AttrValue] | None = None,
        depth: Depth = "full",
    ) -> "Suite":
        loaded = load_spec(spec, ops=names(ops) or None, profiles=[profile], promotes=True)
        chosen = tuple(dict.fromkeys(names(ops) or loaded.ops))
        return Suite(Semantics(loaded, profile), chosen, selection(loaded, chosen, from_, to, attrs), depth)

    def for_system(self, worker: Worker) -> "Suite":
        """Asks which calls the system takes, where asking costs less than making their cases."""
        rules = [
            rule
            for op in (self.ops if self.depth != "core" else ())
            for rule in self.selection.rules(self.semantics, op)
            if not rule.rejected and (len(rule.inputs) > 2 or not worker.system.compiles)
        ]
        trials = [next(expected_of(plain_batch(rule))).trial() for rule in rules]
        answers = zip(rules, Observer(worker, ()).observe(trials), strict=True)
        return replace(self, declined=frozenset(str(rule) for rule, seen in answers if seen.is_unsupported))

    def cases(self, *ops: str) -> Iterator[Expected]:
        for op in ops or self.ops:
            for batch in batches(self.semantics, op, self.depth, self.selection, self.declined):
                yield from expected_of(batch)


def step_of(rule: Rule, args: tuple[int, ...]) -> Step:
    defaults: Mapping[str, AttrValue | None] = {}
    if rule.attrs:
        try:
            plain = rule.semantics.rule(rule.op.name, rule.inputs, rule.out)
            defaults = {**plain.settings, ROUNDING: plain.rounding}
        except NotTaken:
            pass
    unchanged = frozenset(name for name, value in rule.attrs.items() if defaults.get(name) == value)
    ignored = frozenset(name for name, value in rule.attrs.items() if rule.settings.get(name) != value)
    return Step(
        rule.op.name,
        args,
        rule.out,
        dict(rule.attrs),
        unchanged,
        rule.op.chooses_out,
        ignored,
        since=unchanged_since(rule.semantics, rule.op.name),
        left_out={args[place]: bits for place, bits in left_out(rule).items()},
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
    columns = [table] if rule.op.fold else table.T
    arrays = tuple(
        column.astype(bits_type(dtype)) for column, dtype in zip(columns, rule.inputs, strict=True)
    )
    numbers = {row: number for number, row in enumerate(dict.fromkeys(deciding))}
    return Expected(
        Signature(rule.op.name, rule.inputs, rule.out, tuple(sorted(rule.attrs.items()))),
        Inputs((step_of(rule, tuple(range(len(arrays)))),), rule.inputs, arrays, rule.semantics.version),
        allowed,
        [numbers[row] for row in deciding],
        [cause_of(rule, row) for row in numbers],
        lambda case: batch.case_id(cases[case]),
    )


def cause_of(rule: Rule, row: Row) -> Cause:
    flushes = "The profile flushes subnormals in this call." * bool(rule.flush_inputs or rule.flush_result)
    return Cause(rule.row_label(row), _place(row.at), f"{row.why} {flushes}".strip(), rule.source_of(row))


@lru_cache(maxsize=4096)
def _place(at: Location) -> str:
    return at.file_and_line
