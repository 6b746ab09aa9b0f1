"""Runs a target's jobs in another process, so that a crash or a hang is a result like any other."""

import contextlib
import fcntl
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from itertools import accumulate
from multiprocessing.connection import Connection
from typing import Any, Self, TypeVar

from dtypespec.commands.check.channel import Channel
from dtypespec.commands.check.placements import Series
from dtypespec.commands.check.serve import System, stop_signal
from dtypespec.errors import UsageError
from dtypespec.runtimes.base import Adapter, Crashed, Job, Misbound, Result
from dtypespec.runtimes.targets import Target

DEFAULT_TIMEOUT = 10.0
MAX_TIMEOUT = 86400.0
_STARTUP_SECONDS = 300.0
_COMPILE_FACTOR = 12  # a compiler gets this many times as long
_SECONDS_A_CALL = 0.002
_BUSY, _MOMENT = 4, 0.002  # the batches in hand, or the seconds gone, that show a target to be busy
_REQUEST_BYTES = 4 << 20  # long arrays go a few at a time, so that both sides reuse their memory

_T = TypeVar("_T")


class Hung(Crashed):
    """There was no answer within the time limit."""


class Worker:
    """A context manager. `system` describes the target, and `seconds` is the time spent in its adapter.

    While it waits, it calls `meanwhile` for as long as that returns true.
    """

    def __init__(self, target: Target, timeout: float = DEFAULT_TIMEOUT, under: Sequence[str] = ()) -> None:
        """`under` is a command that starts the target's Python, such as an emulator."""
        if not 0 < timeout <= MAX_TIMEOUT:
            raise UsageError(f"the timeout must be above 0 and at most {MAX_TIMEOUT:g} seconds")
        if target.is_runner:
            target = Target(target.label, target.factory, {"timeout": str(timeout), **target.options})
        self.target, self.timeout, self.seconds = target, timeout, 0.0
        self.meanwhile: Callable[[], bool] = lambda: False
        self.times: list[float] = []  # the seconds of each result of the last `run_until_hang`
        self._child: tuple[int, Channel] | None = None
        self._system: System | None = None
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (closed with the worker)
        fcntl.fcntl(self._log, fcntl.F_SETFL, os.O_APPEND)
        self._sockets, theirs = socket.socketpair()
        self._control = Connection(os.dup(self._sockets.fileno()))
        with theirs:
            program = "from dtypespec.commands.check.serve import main; main()"
            self._server = subprocess.Popen(
                [*under, sys.executable, "-P", "-c", program, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=self._log,
                pass_fds=[theirs.fileno()],
                process_group=0,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            )
        self._control.send(target)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def system(self) -> System:
        """Waits for the target to start. Raises UsageError if it cannot."""
        if self._system is None:
            self._connect()
        assert self._system
        return self._system

    @property
    def patience(self) -> float:
        """The seconds that a job of few calls may take."""
        return self.timeout * (_COMPILE_FACTOR if self.system.compiles else 1)

    def run(self, jobs: Sequence[Job | Series]) -> list[Result]:
        """A result for each job."""
        results: list[Result] = []
        while len(results) < len(jobs):
            results += self.run_until_hang(jobs[len(results) :])
        return results

    def run_until_hang(self, jobs: Sequence[Job | Series]) -> list[Result]:
        """As `run`, but it may stop early after a job that hung, so that the caller can cut its losses."""
        size = self.system.batch
        pending = [list(jobs[at : at + size]) for at in range(0, len(jobs), size)]
        results: list[Result] = []
        self.times = []
        while pending:
            sizes = accumulate(sum(map(_bytes, batch)) for batch in pending)
            count = max(1, sum(size <= _REQUEST_BYTES for size in sizes))
            self._send((pending[:count], self.timeout))
            try:
                for left in range(count, 0, -1):
                    answers, seconds, hung = self._receive(self._limit(pending[0]), left >= _BUSY)
                    for misbound in (each for each in answers if isinstance(each, Misbound)):
                        raise UsageError(str(misbound))
                    self.seconds += seconds
                    self.times += [seconds / len(answers)] * len(answers)
                    if hung:
                        return results + [Hung(*a.args) if isinstance(a, Crashed) else a for a in answers]
                    results += answers
                    del pending[0]
            except Crashed as crash:
                batch = pending.pop(0)
                if len(batch) > 1:
                    pending[:0] = [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
                    continue
                results.append(crash)
                self.times.append(0)
                if isinstance(crash, Hung):
                    break
        return results

    def run_beside(self, task: Callable[[Adapter], _T], limit: float) -> _T:
        """Calls a function with the adapter, in the target's process. Raises `Crashed`."""
        self._send(task)
        result: _T = self._receive(limit)
        if isinstance(result, UsageError):
            raise result
        return result

    def script(self, job: Job) -> str | None:
        """The adapter's stand-alone program for a job of one call."""
        self._send(job)
        script: str | None = self._receive(self.timeout + 60)
        return script

    def close(self) -> None:
        if self._child:
            with contextlib.suppress(OSError):
                self._child[1].send(None)
            self._reap(grace=2)
        self._control.close()
        self._sockets.close()
        self._server.kill()
        self._server.wait()
        self._log.close()

    def _limit(self, jobs: Sequence[Job | Series]) -> float:
        if self.target.is_runner:
            return MAX_TIMEOUT  # its adapter limits each call
        calls = sum(job.calls if isinstance(job, Job) else len(job.pieces) for job in jobs)
        return self.patience + _SECONDS_A_CALL * calls

    def _connect(self) -> Channel:
        if self._child:
            return self._child[1]
        ours, theirs = socket.socketpair()
        for end in (ours, theirs):  # so that the target need not wait while we make cases
            end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _REQUEST_BYTES)
        try:
            with ours, theirs:
                socket.send_fds(self._sockets, [b"!"], [theirs.fileno()])
                if not self._wait([self._control], _STARTUP_SECONDS):
                    raise Hung(f"no answer in {_STARTUP_SECONDS:g} s")
                self._child = self._control.recv(), Channel(ours.dup())
            greeting = self._receive(_STARTUP_SECONDS)
        except (Crashed, EOFError, OSError) as error:
            raise UsageError(
                f"cannot start {self.target.label}: {str(error) or self._last_words()}"
            ) from None
        if isinstance(greeting, str):
            raise UsageError(greeting)
        self._system = greeting
        return self._child[1]

    def _send(self, request: object) -> None:
        connection = self._connect()
        self._log.truncate(0)
        with contextlib.suppress(OSError):  # a death shows when the answer is read
            connection.send(request)

    def _receive(self, limit: float, is_busy: bool = False) -> Any:
        assert self._child
        connection = self._child[1]
        if not self._wait([connection, self._control], limit, is_busy):
            self._reap(grace=0)
            raise Hung(f"no answer in {limit:.3g} s")
        with contextlib.suppress(EOFError, OSError):
            if _is_ready([connection], 0):
                return connection.recv()
        status = self._reap(grace=5)
        cause = f"killed by {signal.Signals(-status).name}" if status < 0 else f"exited with status {status}"
        raise Crashed(": ".join(filter(None, [cause, self._last_words()])))

    def _wait(self, connections: list[Connection | Channel], limit: float, is_busy: bool = False) -> bool:
        """Other work is saved for when the target has enough to do that it will not wait for us."""
        while not _is_ready(connections, 0 if is_busy else _MOMENT):
            if not self.meanwhile():
                return _is_ready(connections, limit)
        return True

    def _reap(self, grace: float) -> int:
        assert self._child
        (pid, connection), self._child = self._child, None
        if not self._control.poll(grace):
            with contextlib.suppress(ProcessLookupError):
                os.killpg(pid, stop_signal(self.target))
        connection.close()
        try:
            return int(self._control.recv())
        except (EOFError, OSError):
            return -signal.SIGKILL

    def _last_words(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 300))
        return "".join(self._log.read().decode(errors="replace").strip().splitlines()[-1:])


def _bytes(work: Job | Series) -> int:
    return sum(array.nbytes for array in (work if isinstance(work, Job) else work.job).arrays)


def _is_ready(connections: list[Connection | Channel], seconds: float) -> bool:
    """Several times cheaper than `Connection.poll`, and it runs for every job."""
    poller = select.poll()
    for connection in connections:
        poller.register(connection, select.POLLIN)
    return bool(poller.poll(1000 * seconds))
