"""Runs one stretch of inputs through a target, and narrows each failed call to the inputs to blame.

A refusal passes only for an input that was refused alone, unless the profile rejects the dtypes. Once
`PATIENCE` is spent, a call that fails in the same way is left unjudged. After a hang, so are all later calls.
"""

import time
from collections.abc import Callable

import numpy as np

from dtypespec.commands.check.judge import kind_of
from dtypespec.commands.check.suites import step_of
from dtypespec.commands.sweep.columns import Array
from dtypespec.commands.sweep.judge import CHUNK, ShardJudge
from dtypespec.commands.sweep.region import Region
from dtypespec.commands.sweep.sets import UNDEFINED, UNSPECIFIED
from dtypespec.commands.sweep.tally import ShardCounts
from dtypespec.runtimes.base import (
    Crashed,
    Failure,
    Job,
    Malformed,
    Output,
    Refused,
    Rejected,
    Result,
    Unsupported,
)
from dtypespec.words import one_line

# How many inputs of a shard are isolated, for each way of failing. `allowed` is an allowed refusal.
PATIENCE = {"allowed": 1024, "refusal": 16, "malformed": 16, "crash": 8, "hang": 1}
_SMALL = 1 << 16  # in a shard of this size, every allowed refusal is isolated
_PLAIN = 256  # a target that takes a signature takes this length
_MAY_REFUSE = 3  # beside 0, UNSPECIFIED and UNDEFINED
_FAST = 0.25  # parts that take this share of the whole's timeout show that the whole was not just slow


def words(failure: Failure) -> str:
    return one_line(str(failure))[:240] or "no message"


def _kind(failure: Failure) -> str:
    """A target that takes the dtypes, and then calls some of their values unsupported, refuses those."""
    return kind_of(failure) or "refusal"


def _may_fail(leeway: int, kind: str) -> bool:
    return leeway == UNDEFINED or (leeway != 0 and kind == "refusal")


class Shard:
    def __init__(self, judge: ShardJudge, call: Callable[[Job], Result]) -> None:
        self._judge, self._call, self._patience = judge, call, dict(PATIENCE)
        self._step = step_of(judge.rule, tuple(range(len(judge.rule.inputs))))
        self._counts, self.crashes = judge.tally.counts, 0
        self._hung_after = 0.0  # seconds

    def run(self, region: Region, places: range, block: int) -> ShardCounts:
        """Each call takes `block` inputs."""
        if len(places) <= _SMALL:
            self._patience["allowed"] = _SMALL
        for start in places[::block]:
            indices = region.indices(range(start, min(start + block, places.stop)))
            if not self._patience["hang"]:  # one more may cost as much as the whole shard
                self._counts["unjudged"] += len(indices)
            elif (failure := self._try(indices)) is None:
                continue
            elif (verdict := self._verdict_on_dtypes(failure, indices)) is not None:
                self._counts[verdict] += places.stop - start
                break
            else:
                self._narrow(indices, failure)
        return self._judge.finish()

    def _job(self, indices: Array) -> Job:
        rule, columns = self._judge.rule, self._judge.space.inputs(indices)
        return Job(
            (self._step,), rule.inputs, tuple(c[None] for c in columns), version=rule.semantics.version
        )

    def _try(self, indices: Array) -> Failure | None:
        """Make one call, and judge what it returns."""
        job, began = self._job(indices), time.monotonic()
        result = self._call(job)
        if not isinstance(result, Output):
            self.crashes += isinstance(result, Crashed)
            if _kind(result) == "hang":
                self._hung_after = time.monotonic() - began
            return result
        if (result.dtype, result.bits.shape) != (job.out.name, job.shape):
            return Malformed(f"{result.bits.size} of {result.dtype}, not {len(indices)} of {job.out.name}")
        got = result.bits[0]
        for repeat in result.repeats.values():
            got = self._judge.worse(indices, got, repeat[0])
        self._judge.take(indices, [each[0] for each in job.arrays], got)
        return None

    def _verdict_on_dtypes(self, failure: Failure, indices: Array) -> str | None:
        """What becomes of all inputs, if the failure has nothing to do with their values."""
        if self._judge.rule.rejected and isinstance(failure, Refused | Rejected):
            return (
                "passed"
                if isinstance(self._call(self._job(indices).with_ones()), Refused | Rejected)
                else None
            )
        if isinstance(failure, Unsupported) and isinstance(
            self._call(self._job(indices[:_PLAIN]).with_ones()), Unsupported
        ):
            if not self._judge.rule.rejected:
                self._judge.tally.unsupported = words(failure)
            return "unsupported"
        return None

    def _narrow(self, indices: Array, failure: Failure) -> None:
        """Inputs that may fail are set apart first, so that they cost the others no search."""
        if not self._patience[_kind(failure)]:
            return self._settle(indices, 0, failure)
        chunks = (self._judge.sets(indices[at : at + CHUNK]) for at in range(0, len(indices), CHUNK))
        leeway = np.concatenate([np.where(s.open, s.open, s.refusal * _MAY_REFUSE) for s in chunks])
        groups = {int(each): indices[leeway == each] for each in np.unique(leeway)}
        if len(groups) == 1:
            return self._settle(indices, int(leeway[0]), failure)
        self._search(list(groups.items()), failure)

    def _search(self, parts: list[tuple[int, Array]], failure: Failure) -> None:
        """If no part fails, the whole failed by its length, its mix of values or the target's state."""
        kind, repeated, began = _kind(failure), False, time.monotonic()
        for leeway, part in parts:
            if (again := self._try(part)) is not None:
                repeated = True
                self._settle(part, leeway, again)
        slow = kind == "hang" and time.monotonic() - began > _FAST * self._hung_after
        if not (repeated or slow or any(_may_fail(leeway, kind) for leeway, _ in parts)):
            tally = self._judge.tally
            tally.stray_crash, tally.stray_kind = words(failure), kind
            tally.stray_length = sum(len(part) for _, part in parts)
            self._patience[kind] = max(0, self._patience[kind] - 1)

    def _settle(self, indices: Array, leeway: int, failure: Failure) -> None:
        """For inputs that failed together, and that the profile gives the same leeway."""
        kind = _kind(failure)
        cause = "allowed" if (leeway, kind) == (_MAY_REFUSE, "refusal") else kind
        if leeway == UNDEFINED or (leeway, kind) == (UNSPECIFIED, "refusal"):
            self._counts["open"] += len(indices)
        elif not self._patience[cause]:
            self._counts["unjudged"] += len(indices)
        elif len(indices) > 1:
            # Where refusals are expected, halves would only double the calls.
            singly = cause == "allowed" and len(indices) <= self._patience[cause]
            parts = indices[:, None] if singly else np.array_split(indices, 2)
            self._search([(leeway, part) for part in parts], failure)
        else:
            self._patience[cause] -= 1
            if cause == "allowed":
                self._counts["passed"] += 1
            else:
                self._judge.blame(int(indices[0]), kind, words(failure))
