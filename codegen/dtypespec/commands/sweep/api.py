"""`sweep` as a function."""

import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path

from dtypespec.commands.check.suites import Suite, profile_for
from dtypespec.commands.check.worker import DEFAULT_TIMEOUT, MAX_TIMEOUT
from dtypespec.commands.sweep import hosts, pools
from dtypespec.commands.sweep.plan import SHARD, Order, Plan, digest, shards, spec_digest
from dtypespec.commands.sweep.report import Report, Swept
from dtypespec.commands.sweep.resume import Progress, State
from dtypespec.commands.sweep.space import LIMITS, Space
from dtypespec.errors import UsageError
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.request import Names
from dtypespec.runtimes.targets import Target
from dtypespec.spec.loader import profile_path, split_version
from dtypespec.spec.model import AttrValue

_SAVE_SECONDS = 2.0


def sweep(
    target: str | Path | Target,
    *,
    profile: str | Path | None = None,
    spec: str | Path | None = None,
    ops: Names = None,
    from_: Names = None,
    to: str | None = None,
    attrs: Mapping[str, AttrValue] | None = None,
    tolerance: int = DEFAULT_TOLERANCE,
    timeout: float = DEFAULT_TIMEOUT,
    part: tuple[int, int] = (1, 1),
    shortcuts: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
    resume: str | Path | None = None,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Report:
    """Run every input on a system's name, a .py file or a `Target`. See docs/sweep.md for the keywords.

    `progress` gets the current signature, the number of inputs done and the number in all. Raises UsageError
    if no input was judged.
    """
    path = Path(resume) if resume else None
    _check_settings(tolerance, timeout, part, workers, scheduler, path)
    stored = State.read(path) if path and path.exists() else None
    given = target if isinstance(target, Target) else Target.find(target)
    subject = hosts.Subject(_anywhere(given), timeout, uuid.uuid4().hex)
    with (
        pools.cluster(scheduler, subject.token) if scheduler else pools.local(workers, subject.token) as pool
    ):
        identity = system, file_digest = pool.executor.submit(hosts.identify, subject).result()
        reference = _absolute(profile_for(system, spec, profile))
        suite = Suite.select(spec, reference, ops, from_, to, attrs)
        rules, too_wide = _choose(suite)
        loaded = suite.semantics.spec
        plan = Plan(str(loaded.root), spec_digest(loaded), reference, suite.ops, tolerance, shortcuts)
        request = {
            "target": given.factory,
            "options": {
                name: value for name, value in given.options.items() if name != "path" or not given.is_file
            },
            "version": f"{system.version} {file_digest}".strip(),
            "profile": suite.semantics.name,
            "spec": plan.digest,
            "selection": digest(str(rule).encode() for rule in rules),
            "tolerance": tolerance,
            "part": list(part),
            "shortcuts": shortcuts,
            "shard": SHARD,
        }
        state = stored.resumed(path, request) if path and stored else State(request)
        work = _share(rules, part)
        left = _left(work, state, path)
        total = sum(len(shard) for ranges in work.values() for shard in ranges)
        done, saved = total - sum(len(shard) for _, shard in left), time.monotonic()
        orders = (Order.of(plan, rule, shard) for rule, shard in left)
        try:
            progress("starting", done, total)
            with closing(pool.map(partial(hosts.run_shard, subject, identity), orders)) as tallies:
                for (rule, shard), tally in zip(left, tallies, strict=True):
                    before = deepcopy(state.signatures.get(str(rule), Progress()))
                    before.tally.add(tally)
                    # One assignment, so that an interrupt finds the shard either counted or not.
                    state.signatures[str(rule)] = Progress(before.shards + 1, before.tally)
                    if path and time.monotonic() - saved >= _SAVE_SECONDS:
                        state.write(path)
                        saved = time.monotonic()
                    progress(str(rule), done := done + len(shard), total)
        finally:
            if path and left:
                state.write(path)
    swept = tuple(Swept(rule, state.signatures[str(rule)].tally) for rule in work)
    name = given.label if given.is_file else system.name
    report = Report(name, system.version, suite.semantics.name, tolerance, part, swept, too_wide)
    if not report.counts["passed"] and report.ok:
        raise UsageError(f"the sweep judged no input: {_why_none(report)}")
    return report


def _check_settings(
    tolerance: int,
    timeout: float,
    part: tuple[int, int],
    workers: int | None,
    scheduler: str | None,
    path: Path | None,
) -> None:
    if tolerance < 0:
        raise UsageError("the tolerance must be at least 0")
    if not 0 < timeout <= MAX_TIMEOUT:
        raise UsageError(f"the timeout must be above 0 and at most {MAX_TIMEOUT:g} seconds")
    if not 1 <= part[0] <= part[1]:
        raise UsageError(f"there is no part {part[0]} of {part[1]}; parts count from 1")
    if workers is not None and scheduler:
        raise UsageError("give either --workers or --scheduler: a cluster has its own workers")
    if workers is not None and workers < 1:
        raise UsageError("there must be at least 1 worker")
    if path and not path.parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {path.parent}")


def _anywhere(target: Target) -> Target:
    """A cluster's workers stand in other folders."""
    if not target.is_file:
        return target
    return replace(target, options={**target.options, "path": str(Path(target.options["path"]).absolute())})


def _absolute(reference: str) -> str:
    path, version = profile_path(reference), split_version(reference)[1]
    return reference if path is None else f"{path}@{version}" if version else str(path)


def _choose(suite: Suite) -> tuple[list[Rule], int]:
    """The rules to sweep, and how many were asked for that are past the limits."""
    asked = [rule for op in suite.ops for rule in suite.selection.rules(suite.semantics, op)]
    rules = [rule for rule in asked if not rule.op.fold and Space(rule.inputs).can_be_swept]
    if not asked:
        raise UsageError(f"{suite.semantics.name} has nothing for these ops, dtypes and attributes")
    if not rules:
        raise UsageError(f"cannot sweep {asked[0]}: a sweep takes an elementwise op with {LIMITS}")
    return rules, len(asked) - len(rules)


def _share(rules: Sequence[Rule], part: tuple[int, int]) -> dict[Rule, list[range]]:
    """Shards are dealt out in turn, so that every part gets some of each stretch of a long sweep."""
    work, dealt = {}, 0
    for rule in rules:
        every = shards(rule)
        if mine := every[(part[0] - 1 - dealt) % part[1] :: part[1]]:
            work[rule] = mine
        dealt += len(every)
    return work


def _left(work: Mapping[Rule, list[range]], state: State, path: Path | None) -> list[tuple[Rule, range]]:
    left = []
    for rule, ranges in work.items():
        known = state.signatures.get(str(rule), Progress())
        if known.shards > len(ranges) or sum(known.tally.counts.values()) != sum(
            map(len, ranges[: known.shards])
        ):
            raise UsageError(f"{path} is damaged: its counts for {rule} do not add up")
        left += [(rule, shard) for shard in ranges[known.shards :]]
    return left


def _why_none(report: Report) -> str:
    if not report.signatures:
        return f"there are too few shards for a part {report.part[0]}"
    if report.counts["open"]:
        return f"{report.profile} leaves open all {report.counts['open']:,} that {report.target} supports"
    return next(
        filter(None, (each.tally.unsupported for each in report.signatures)), "each one failed to run"
    )
