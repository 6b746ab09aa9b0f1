"""Any program, in any language, that speaks the line protocol of docs/runners.md."""

import shlex

import numpy as np

from dtypespec.errors import UsageError
from dtypespec.runtimes import runner_protocol as protocol
from dtypespec.runtimes.base import Adapter, Crashed, Failure, Job, Malformed, Output, bits_type
from dtypespec.runtimes.runner_process import LineProcess


class RunnerAdapter(Adapter):
    """`timeout` is the seconds allowed for one reply, and `startup` those for the greeting."""

    def __init__(self, command: str, timeout: float | str = 10, startup: float | str = 30) -> None:
        self._process: LineProcess | None = None
        self._requests = 0
        try:
            self._timeout, self._startup = float(timeout), float(startup)
            self._arguments = shlex.split(command)
            if not self._arguments:
                raise ValueError("the command is empty")
            greeting = self._start()
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot start the runner {command!r}: {error}") from None
        except protocol.ProtocolError as error:
            self._stop()
            raise UsageError(f"the runner {command!r} {error}") from None
        self.name, self.forms, self._version = greeting.name, greeting.forms, greeting.version

    def version(self) -> str:
        return self._version

    def run(self, job: Job) -> Output:
        try:
            replies = [self._call(job, call) for call in range(job.calls)]
            return _output(job, replies)
        except protocol.ProtocolError as error:
            self._stop()
            raise Crashed(f"the runner {error}") from None

    def close(self) -> None:
        self._stop(grace=1)

    def _start(self) -> protocol.Greeting:
        self._process = LineProcess(self._arguments)
        return protocol.parse_greeting(self._process.exchange(b"", protocol.MAX_GREETING, self._startup))

    def _stop(self, grace: float = 0) -> None:
        if self._process:
            self._process.stop(grace)
            self._process = None

    def _call(self, job: Job, call: int) -> protocol.Column:
        self._requests += 1
        request = protocol.request(self._requests, job, call) + "\n"
        if not self._process:
            self._start()
        assert self._process
        line = self._process.exchange(request.encode(), protocol.reply_limit(job.shape[1]), self._timeout)
        reply = protocol.parse_reply(self._requests, line)
        if isinstance(reply, Failure):
            raise reply
        return reply


def _output(job: Job, replies: list[protocol.Column]) -> Output:
    """A dtype or a length that is wrong throughout is passed on, for the checker to report."""
    kinds = {(reply.dtype, len(reply.bits)) for reply in replies}
    if len(kinds) > 1:
        seen = " and ".join(f"{count} of {dtype}" for dtype, count in sorted(kinds)[:2])
        raise Malformed(f"{seen} for requests of the same dtypes and shape")
    bits = np.array([reply.bits for reply in replies], np.uint64)
    if replies[0].dtype != job.out.name:
        return Output(replies[0].dtype, bits)
    if (widest := int(bits.max(initial=0))) >> job.out.storage_bits:
        raise protocol.ProtocolError(
            f"returned {widest:#x}, too wide for {job.out.name}; do not extend the sign"
        )
    return Output(job.out.name, bits.astype(bits_type(job.out)))
