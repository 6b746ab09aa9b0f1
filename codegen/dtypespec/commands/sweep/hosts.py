"""The processes in which shards run.

Sending inputs and results between processes would cost more than most ops do, so a shard is judged inside the
target's own process. If that dies or hangs, the shard is run again from outside, a call at a time.

The judge has a floating-point state of its own, so a kernel that turns on flush-to-zero changes only its own
later results.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from dtypespec.arrays.environment import reset, restore, save
from dtypespec.commands.check.serve import System
from dtypespec.commands.check.worker import MAX_TIMEOUT, Hung, Worker
from dtypespec.commands.sweep.forms import Formed, run_forms
from dtypespec.commands.sweep.shard import Shard, words
from dtypespec.commands.sweep.tally import ShardCounts
from dtypespec.commands.sweep.tasks import JudgeCache, ShardTask, digest
from dtypespec.errors import UsageError
from dtypespec.runtimes.base import Adapter, Crashed, Failure, Job, Misbound, Result
from dtypespec.runtimes.targets import Target

BLOCK = 1 << 18  # inputs in a call: enough to hide an adapter's overhead, and few enough to stay in cache
_KEPT_BYTES = 1 << 24
_RUNNER_BLOCK = 1 << 12
_SHARD_TIMEOUTS = 12  # a whole shard gets this many times as long as a call


@dataclass(frozen=True)
class SweepTarget:
    """The target of one sweep."""

    target: Target
    timeout: float
    token: str  # tells this sweep's processes from those of another on the same cluster


_JUDGES = JudgeCache()  # in a target's process


def _judge_beside(task: ShardTask, adapter: Adapter) -> ShardCounts:
    """The judge runs in the usual floating-point state. The target finds its own as it left it."""
    state = save()

    def call(job: Job) -> Result:
        nonlocal state
        own = save()
        restore(state)
        (result,) = adapter.run_many([job])
        state = save()
        restore(own)
        if isinstance(result, Misbound):
            raise UsageError(str(result))
        return result

    np.empty(_KEPT_BYTES, np.uint8)  # once glibc has freed this much, it keeps smaller arrays' pages
    reset()
    try:
        return Shard(_JUDGES.judge(task), call).run(task.region, task.places, BLOCK)
    finally:
        restore(state)


class _Host:
    def __init__(self, swept: SweepTarget) -> None:
        self._target, self._judges = swept, JudgeCache()
        self._worker = Worker(swept.target, swept.timeout)
        self._troubled: object = None  # the signature that last brought the process down

    def identify(self) -> tuple[System, str]:
        system, target = self._worker.system, self._target.target
        return system, digest([Path(target.options["path"]).read_bytes()]) if target.is_file else ""

    def run(self, task: ShardTask) -> ShardCounts:
        signature = task.op, task.inputs, task.out, task.attrs
        if self._target.target.is_runner:  # it is in a process of its own already
            return self._from_outside(task, _RUNNER_BLOCK)
        crash = None
        if signature != self._troubled:
            limit = min(self._target.timeout * _SHARD_TIMEOUTS, MAX_TIMEOUT)
            try:
                return self._worker.run_beside(partial(_judge_beside, task), limit)
            except Crashed as failure:
                self._troubled, crash = signature, None if isinstance(failure, Hung) else failure
        return self._from_outside(task, BLOCK, crash)

    def run_forms(self, task: ShardTask) -> Formed:
        return run_forms(
            self._worker, self._judges.rule(task), task.region, self._judges.settings(task.request)
        )

    def _from_outside(self, task: ShardTask, block: int, crash: Failure | None = None) -> ShardCounts:
        """`crash` ended an earlier run of this shard."""
        shard = Shard(self._judges.judge(task), lambda job: self._worker.run([job])[0])
        tally = shard.run(task.region, task.places, block)
        if crash and not shard.crashes:
            tally.stray_crash, tally.stray_kind, tally.stray_length = words(crash), "crash", 0
        return tally

    def close(self) -> None:
        self._worker.close()


_IDLE: dict[str, list[_Host]] = {}  # for each sweep that this process is working for
_LOCK = threading.Lock()


@contextmanager
def _borrowed(swept: SweepTarget) -> Iterator[_Host]:
    with _LOCK:
        idle = _IDLE.setdefault(swept.token, [])
        spare = idle.pop() if idle else None
    host, keep = spare or _Host(swept), False
    try:
        yield host
        with _LOCK:
            if keep := swept.token in _IDLE:
                _IDLE[swept.token].append(host)
    finally:
        if not keep:
            host.close()


def identify(swept: SweepTarget) -> tuple[System, str]:
    """What the target says of itself, and the digest of its file if it is one."""
    with _borrowed(swept) as host:
        return host.identify()


@contextmanager
def _verified(swept: SweepTarget, identity: tuple[System, str]) -> Iterator[_Host]:
    with _borrowed(swept) as host:
        if (found := host.identify()) != identity:
            has = "file" if found[0] == identity[0] else f"version {found[0].version}"
            raise UsageError(
                f"a worker's {has} of {swept.target.label} is not the one that the sweep began with"
            )
        yield host


def run_shard(swept: SweepTarget, identity: tuple[System, str], task: ShardTask) -> ShardCounts:
    with _verified(swept, identity) as host:
        return host.run(task)


def run_in_forms(swept: SweepTarget, identity: tuple[System, str], task: ShardTask) -> Formed:
    with _verified(swept, identity) as host:
        return host.run_forms(task)


def release(token: str) -> None:
    with _LOCK:
        hosts = _IDLE.pop(token, [])
    for host in hosts:
        host.close()
