"""The processes in which shards run.

Sending inputs and results between processes would cost more than most ops do, so a shard is judged inside the
target's own process. If that dies or hangs, the shard is run again from outside, a call at a time.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from dtypespec.commands.check.serve import System
from dtypespec.commands.check.worker import MAX_TIMEOUT, Hung, Worker
from dtypespec.commands.sweep.fenv import TargetState
from dtypespec.commands.sweep.forms import Formed, run_forms
from dtypespec.commands.sweep.plan import Court, Order, digest
from dtypespec.commands.sweep.shard import Shard, words
from dtypespec.commands.sweep.tally import Tally
from dtypespec.errors import UsageError
from dtypespec.runtimes.base import Adapter, Failure, Job, Misbound, Output, Result
from dtypespec.runtimes.targets import Target

BLOCK = 1 << 18  # inputs in a call: enough to hide an adapter's overhead, and few enough to stay in cache
_KEPT_BYTES = 1 << 24
_RUNNER_BLOCK = 1 << 12
_SHARD_TIMEOUTS = 12  # a whole shard gets this many times as long as a call


@dataclass(frozen=True)
class Subject:
    """The target of one sweep."""

    target: Target
    timeout: float
    token: str  # tells this sweep's processes from those of another on the same cluster


@dataclass(frozen=True, eq=False)
class _ShardJob(Job):
    order: Order | None = None

    @property
    def calls(self) -> int:
        return 1


@dataclass(frozen=True, eq=False)
class _ShardOutput(Output):
    tally: Tally = field(default_factory=Tally)


class Judging(Adapter):
    """Stands in for a target's adapter in a `Worker`, and answers a whole shard with its tally."""

    def __init__(self, target: str) -> None:
        self._court, self._state = Court(), TargetState()
        with self._state.restored():
            self._inner = Target(*json.loads(target)).start()
        # Once glibc has freed an array this large, it keeps smaller ones' pages between calls.
        np.empty(_KEPT_BYTES, np.uint8)
        self.name, self.opset = self._inner.name, self._inner.opset
        self.standard = self._inner.standard  # type: ignore[misc]

    def version(self) -> str:
        with self._state.restored():
            return self._inner.version()

    def _call(self, job: Job) -> Result:
        with self._state.restored():
            (result,) = self._inner.run_many([job])
        if isinstance(result, Misbound):
            raise result
        return result

    def run(self, job: Job) -> Output:
        assert isinstance(job, _ShardJob)
        assert job.order
        shard = Shard(self._court.judge(job.order), self._call)
        return _ShardOutput("", np.empty(0, np.uint8), shard.run(job.order.region, job.order.places, BLOCK))

    def close(self) -> None:
        self._inner.close()


class _Host:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._court, target = subject, Court(), subject.target
        self._direct = target.is_runner  # a runner is in a process of its own already
        if self._direct:
            self._worker = Worker(target, subject.timeout)
        else:
            options = {"target": json.dumps([target.label, target.factory, dict(target.options)])}
            timeout = min(subject.timeout * _SHARD_TIMEOUTS, MAX_TIMEOUT)
            self._worker = Worker(Target(target.label, f"{__name__}:{Judging.__name__}", options), timeout)
        self._outside: Worker | None = None
        self._troubled: object = None  # the signature that last brought the process down

    def identify(self) -> tuple[System, str]:
        system, target = self._worker.system, self._subject.target
        return system, digest([Path(target.options["path"]).read_bytes()]) if target.is_file else ""

    def run(self, order: Order) -> Tally:
        signature = order.op, order.inputs, order.out, order.attrs
        if self._direct:
            return self._from_outside(self._worker, order, _RUNNER_BLOCK)
        crash = None
        if signature != self._troubled:
            (result,) = self._worker.run([_ShardJob((), (), (), order=order)])
            if isinstance(result, _ShardOutput):
                return result.tally
            self._troubled, crash = signature, None if isinstance(result, Hung | Output) else result
        return self._from_outside(self._plain_worker(), order, BLOCK, crash)

    def run_forms(self, order: Order) -> Formed:
        worker = self._worker if self._direct else self._plain_worker()
        return run_forms(worker, self._court.rule(order), order.region, self._court.settings(order.plan))

    def _plain_worker(self) -> Worker:
        self._outside = self._outside or Worker(self._subject.target, self._subject.timeout)
        return self._outside

    def _from_outside(self, worker: Worker, order: Order, block: int, crash: Failure | None = None) -> Tally:
        """`crash` ended an earlier run of this shard."""
        shard = Shard(self._court.judge(order), lambda job: worker.run([job])[0])
        tally = shard.run(order.region, order.places, block)
        if crash and not shard.crashes:
            tally.stray_crash = words(crash)
        return tally

    def close(self) -> None:
        for worker in filter(None, (self._worker, self._outside)):
            worker.close()


_IDLE: dict[str, list[_Host]] = {}  # for each sweep that this process is working for
_LOCK = threading.Lock()


@contextmanager
def _borrowed(subject: Subject) -> Iterator[_Host]:
    with _LOCK:
        idle = _IDLE.setdefault(subject.token, [])
        spare = idle.pop() if idle else None
    host, keep = spare or _Host(subject), False
    try:
        yield host
        with _LOCK:
            if keep := subject.token in _IDLE:
                _IDLE[subject.token].append(host)
    finally:
        if not keep:
            host.close()


def identify(subject: Subject) -> tuple[System, str]:
    """What the target says of itself, and the digest of its file if it is one."""
    with _borrowed(subject) as host:
        return host.identify()


@contextmanager
def _verified(subject: Subject, identity: tuple[System, str]) -> Iterator[_Host]:
    with _borrowed(subject) as host:
        if (found := host.identify()) != identity:
            has = "file" if found[0] == identity[0] else f"version {found[0].version}"
            raise UsageError(
                f"a worker's {has} of {subject.target.label} is not the one that the sweep began with"
            )
        yield host


def run_shard(subject: Subject, identity: tuple[System, str], order: Order) -> Tally:
    with _verified(subject, identity) as host:
        return host.run(order)


def run_in_forms(subject: Subject, identity: tuple[System, str], order: Order) -> Formed:
    with _verified(subject, identity) as host:
        return host.run_forms(order)


def release(token: str) -> None:
    with _LOCK:
        hosts = _IDLE.pop(token, [])
    for host in hosts:
        host.close()
