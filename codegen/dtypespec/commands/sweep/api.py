"""`sweep` as a function."""

import time
import uuid
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path

from dtypespec.commands.check.api import NotJudged, read_deviations
from dtypespec.commands.check.checking import Settings
from dtypespec.commands.check.findings import Breach
from dtypespec.commands.check.forms import FORMS, chosen_forms
from dtypespec.commands.check.suites import Suite, other_release, profile_for
from dtypespec.commands.check.worker import DEFAULT_TIMEOUT, MAX_TIMEOUT
from dtypespec.commands.sweep import hosts, pools
from dtypespec.commands.sweep.forms import Formed
from dtypespec.commands.sweep.region import Interval, Region, parse_interval
from dtypespec.commands.sweep.report import SweepReport
from dtypespec.commands.sweep.resume import Progress, State
from dtypespec.commands.sweep.space import LIMITS, Space
from dtypespec.commands.sweep.tally import ShardCounts
from dtypespec.commands.sweep.tasks import SHARD, ShardTask, SweepRequest, digest, shards, spec_digest
from dtypespec.commands.sweep.verdicts import Swept
from dtypespec.errors import UsageError
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.request import Names, op_names
from dtypespec.runtimes.library_kernels import with_kernels
from dtypespec.runtimes.targets import Target
from dtypespec.spec.deviations import Deviations
from dtypespec.spec.model import AttrValue
from dtypespec.spec.references import profile_path, split_version
from dtypespec.words import counted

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
    ranges: str | Sequence[str] = (),
    tolerance: int = DEFAULT_TOLERANCE,
    timeout: float = DEFAULT_TIMEOUT,
    forms: Names = tuple(FORMS),
    deviations: str | Path | None = None,
    fail_on: Breach = "profile",
    part: tuple[int, int] = (1, 1),
    shortcuts: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
    resume: str | Path | None = None,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> SweepReport:
    """Run every input on a system's name, a file or a `Target`. See docs/sweep.md for the keywords.

    `progress` gets the current signature, the number of inputs done and the number in all. Raises UsageError
    if no input was judged, or none of an op that `ops` names.
    """
    path = Path(resume) if resume else None
    _check_settings(tolerance, timeout, part, workers, scheduler, path)
    began, forms = time.monotonic(), tuple(Settings(chosen_forms(forms), fail_on=fail_on).forms)
    given = with_kernels(target, spec=spec, profile=profile, ops=ops, from_=from_, to=to, attrs=attrs)
    ops = op_names(spec, ops, from_, to)
    texts = (ranges,) if isinstance(ranges, str) else tuple(ranges)
    intervals = [parse_interval(text) for text in texts]
    stored = State.read(path) if path and path.exists() else None
    hosted = hosts.SweepTarget(_anywhere(given), timeout, uuid.uuid4().hex)
    with pools.cluster(scheduler, hosted.token) if scheduler else pools.local(workers, hosted.token) as pool:
        identity = system, file_digest = pool.executor.submit(hosts.identify, hosted).result()
        reference = _absolute(profile_for(system, spec, profile))
        suite = Suite.select(spec, reference, ops, from_, to, attrs, offers=system.offers)
        regions, too_wide = _choose(suite, intervals)
        loaded = suite.semantics.spec
        known = read_deviations(Path(deviations), suite) if deviations else Deviations()
        how = tolerance, shortcuts, forms, str(Path(deviations).absolute()) if deviations else None
        settled = SweepRequest(str(loaded.root), spec_digest(loaded), reference, suite.ops, *how)
        request = {
            "target": given.factory,
            "options": {
                name: value for name, value in given.options.items() if name != "path" or not given.is_file
            },
            "version": f"{system.version} {file_digest}".strip(),
            "profile": suite.semantics.name,
            "spec": settled.digest,
            "selection": digest(str(each).encode() for each in (*regions, *intervals)),
            "tolerance": tolerance,
            "part": list(part),
            "shortcuts": shortcuts,
            "shard": SHARD,
        }
        state = stored.resumed(path, request) if path and stored else State(request)
        work = _share(regions, part)
        run = partial(hosts.run_shard, hosted, identity)
        _run_shards(
            lambda left: pool.map(run, (ShardTask.of(settled, x, regions[x], at) for x, at in left)),
            work,
            state,
            path,
            progress,
        )
        tallies = {rule: state.signatures[str(rule)].tally for rule in work}
        taken = [rule for rule, tally in tallies.items() if _is_worth_forms(rule, tally, settled)]
        tasks = (ShardTask.of(settled, rule, regions[rule], range(0)) for rule in taken)
        with closing(pool.map(partial(hosts.run_in_forms, hosted, identity), tasks)) as answers:
            formed = dict(zip(taken, answers, strict=True))
    swept = tuple(
        Swept.of(rule, tally, formed.get(rule, Formed()), known, regions[rule].is_whole)
        for rule, tally in tallies.items()
    )
    name, seconds = given.label if given.is_file else system.name, time.monotonic() - began
    report = SweepReport(
        name,
        system.version,
        suite.semantics.name,
        tolerance,
        part,
        swept,
        too_wide,
        texts,
        fail_on,
        seconds,
        other_release(system, suite.semantics.profile),
    )
    if not any(map(_is_judged, swept)):
        raise UsageError(f"the sweep judged no input: {_why_none(report, swept)}")
    elsewhere = {rule.op.name for rule in regions} - {rule.op.name for rule in work}  # in other parts
    for op in ops:
        if op not in elsewhere and not any(
            map(_is_judged, own := [x for x in swept if x.rule.op.name == op])
        ):
            why = _why_none(report, own) if own else f"it has none to sweep; a sweep takes {LIMITS}"
            raise NotJudged(f"the sweep judged no input of {op}: {why}", report)
    return report


def _run_shards(
    run: Callable[[list[tuple[Rule, range]]], Generator[ShardCounts, None, None]],
    work: Mapping[Rule, list[range]],
    state: State,
    path: Path | None,
    progress: Callable[[str, int, int], None],
) -> None:
    """Adds to the state what it lacks, and keeps it in the file."""
    left = _left(work, state, path)
    total = sum(len(shard) for mine in work.values() for shard in mine)
    done, saved = total - sum(len(shard) for _, shard in left), time.monotonic()
    try:
        progress("starting", done, total)
        with closing(run(left)) as tallies:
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


def _is_worth_forms(rule: Rule, tally: ShardCounts, settled: SweepRequest) -> bool:
    """A pin is held against the cases of `check`, so those run for its sake too."""
    is_asked = bool(set(settled.forms) - {"body"} or settled.deviations)
    return is_asked and not rule.rejected and not tally.counts["unsupported"]


def _is_judged(swept: Swept) -> bool:
    return bool(swept.tally.counts["passed"] or swept.verdicts or swept.breaches)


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


def _choose(suite: Suite, intervals: Sequence[Interval]) -> tuple[dict[Rule, Region], int]:
    """The rules to sweep, and how many were asked for that are past the limits."""
    asked = [rule for op in suite.ops for rule in suite.selection.rules(suite.semantics, op)]
    rules = [
        rule
        for rule in asked
        if not (rule.op.is_reduction or rule.op.lists) and Space(rule.inputs).can_be_swept
    ]
    if not asked:
        raise UsageError(f"{suite.semantics.name} has nothing for these ops, dtypes and attributes")
    if not rules:
        raise UsageError(f"cannot sweep {asked[0]}: a sweep takes an elementwise op with {LIMITS}")
    if odd := [rule for rule in rules if len(intervals) not in (0, 1, len(rule.inputs))]:
        inputs = counted(len(odd[0].inputs), "input")
        raise UsageError(f"{odd[0].op.name} has {inputs}: give one range for all, or one for each")
    regions = {rule: region for rule in rules if (region := Region.of(rule.inputs, intervals)).size}
    if not regions:
        raise UsageError(f"the range holds no input of {rules[0]}")
    return regions, len(asked) - len(rules)


def _share(regions: Mapping[Rule, Region], part: tuple[int, int]) -> dict[Rule, list[range]]:
    """Shards are dealt out in turn, so that every part gets some of each stretch of a long sweep."""
    work, dealt = {}, 0
    for rule, region in regions.items():
        every = shards(region)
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


def _why_none(report: SweepReport, swept: Sequence[Swept]) -> str:
    if not swept:
        return f"there are too few shards for a part {report.part[0]}"
    if count := sum(each.counts["open"] for each in swept):
        return f"{report.profile} leaves open all {count:,} that {report.target} supports"
    return next(filter(None, (each.tally.unsupported for each in swept)), "each one failed to run")
