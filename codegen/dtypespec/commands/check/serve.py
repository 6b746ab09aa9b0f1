"""The far side of a Worker.

This process imports the system once, and forks a child to run it. A crash then costs a fork, not an import.
"""

import contextlib
import gc
import os
import resource
import select
import signal
import socket
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection

import numpy as np

from dtypespec.commands.check.channel import Channel
from dtypespec.commands.check.placements import Series
from dtypespec.errors import UsageError
from dtypespec.runtimes.base import (
    Adapter,
    Crashed,
    Excluded,
    Failure,
    Form,
    Job,
    Malformed,
    Misbound,
    Offer,
    Output,
    Refused,
    Rejected,
    Result,
    Unsupported,
)
from dtypespec.runtimes.targets import Target
from dtypespec.runtimes.unpacking import run_jobs, script_of


@dataclass(frozen=True)
class System:
    """What an adapter says about itself."""

    name: str
    version: str
    forms: frozenset[Form]
    standard: str
    compiles: bool
    any_length: bool
    shares_loops: bool
    batch: int
    opset: int | None = None
    block_functions: frozenset[str] = frozenset()
    offers: tuple[Offer, ...] = ()
    hand_written: bool = False


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGFPE, signal.SIG_DFL)  # gmpy2's handler would blame a division on itself
    warnings.simplefilter("ignore")
    sockets = socket.socket(fileno=int(sys.argv[1]))
    control = Connection(os.dup(sockets.fileno()))
    target = control.recv()
    if sys.platform == "linux":  # elsewhere, system libraries do not survive a fork
        with contextlib.suppress(Exception):  # the child meets the same error, and reports it
            target.load()
    gc.freeze()  # or each child would walk, and so copy, all that was imported
    while descriptors := socket.recv_fds(sockets, 1, 1)[1]:
        alive, held = os.pipe()
        if not (child := os.fork()):
            try:
                sockets.close()
                control.close()
                os.setpgid(0, 0)
                os.set_inheritable(descriptors[0], False)
                _serve(target, Channel(socket.socket(fileno=descriptors[0])))
            finally:
                os._exit(0)
        os.close(held)
        os.close(descriptors[0])
        control.send(child)
        if alive not in select.select([alive, sockets.fileno()], [], [])[0]:
            os.kill(child, stop_signal(target))  # the checker has gone
            return
        os.close(alive)
        control.send(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def stop_signal(target: Target) -> signal.Signals:
    """A runner's adapter always answers a signal, and has a program of its own to stop."""
    return signal.SIGTERM if target.is_runner else signal.SIGKILL


def _serve(target: Target, checker: Channel) -> None:
    if target.is_runner:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        adapter = target.start()
        loops = adapter.compiles, adapter.any_length, adapter.shares_loops or adapter.compiles
        facts = adapter.forms, adapter.standard, *loops, adapter.batch, adapter.opset, adapter.block_functions
        checker.send(System(adapter.name, adapter.version(), *facts, adapter.offers, adapter.hand_written))
    except UsageError as error:
        return checker.send(str(error))
    except Exception as error:
        return checker.send(f"cannot start {target.label}: {type(error).__name__}: {error}")
    with contextlib.closing(adapter):
        while (request := checker.recv()) is not None:
            if isinstance(request, Job):
                checker.send(script_of(adapter, request))
            elif callable(request):
                checker.send(_result_of(request, adapter))
            else:
                _run(adapter, checker, *request)


def _result_of(task: Callable[[Adapter], object], adapter: Adapter) -> object:
    try:
        return task(adapter)
    except UsageError as error:
        return UsageError(str(error))


def _run(adapter: Adapter, checker: Channel, batches: list[list[Job | Series]], patience: float) -> None:
    for jobs in batches:
        start = time.perf_counter()
        whole = iter(run_jobs(adapter, [job for job in jobs if isinstance(job, Job)]))
        results = [_portable(next(whole) if isinstance(job, Job) else _joined(adapter, job)) for job in jobs]
        seconds = time.perf_counter() - start
        # A runner times its own program out.
        hung = seconds >= patience and any(isinstance(result, Crashed) for result in results)
        checker.send((results, seconds, hung))
        if hung:
            return


def _joined(adapter: Adapter, series: Series) -> Result:
    """The results of a series end to end, or its first failure."""
    parts = []
    for job in series.jobs():
        if not isinstance(result := well_formed(run_jobs(adapter, [job])[0], job), Output):
            return result
        parts.append(result)
    repeats = {
        repeat: np.concatenate([part.repeats.get(repeat, part.bits) for part in parts], axis=1)
        for repeat in sorted({repeat for part in parts for repeat in part.repeats})
    }
    return Output(series.job.out.name, np.concatenate([part.bits for part in parts], axis=1), repeats=repeats)


def well_formed(result: Result, job: Job) -> Result:
    if isinstance(result, Output) and result.dtype != job.out.name:
        return Malformed(f"a result of dtype {result.dtype}, not {job.out.name}")
    if isinstance(result, Output) and result.bits.shape != job.shape:
        return Malformed(f"a result of shape {result.bits.shape[1:]}, not {job.shape[1:]}")
    return result


def _portable(result: Result) -> Result:
    """The checker must not have to import a system in order to read its errors."""
    if not isinstance(result, Failure):
        return result
    kinds = Rejected, Excluded, Unsupported, Refused, Malformed, Misbound
    kind = next((each for each in kinds if isinstance(result, each)), Crashed)
    return kind(str(result)[:2000])
