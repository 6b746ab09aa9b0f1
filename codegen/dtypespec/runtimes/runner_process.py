"""A child process that is asked one line at a time, and trusted with nothing."""

import contextlib
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Sequence

from dtypespec.runtimes.runner_protocol import ProtocolError, printable

_CHUNK = 65536
_STDERR_KEPT = 280


class LineProcess:
    def __init__(self, arguments: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        # A group of its own, so that stopping `sh -c ...` or `cargo run` stops the real runner too.
        self._process = subprocess.Popen(arguments, stdin=pipe, stdout=pipe, stderr=pipe, process_group=0)
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._pipes = (self._process.stdin, self._process.stdout, self._process.stderr)
        self._stdin, self._stdout, self._stderr = (pipe.fileno() for pipe in self._pipes)
        os.set_blocking(self._stdin, False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._stdout, selectors.EVENT_READ)
        self._selector.register(self._stderr, selectors.EVENT_READ)
        self._received = bytearray()
        self._last_words = b""

    def exchange(self, request: bytes, limit: int, seconds: float) -> str:
        """Send the bytes and read one line, or raise ProtocolError."""
        deadline = time.monotonic() + seconds
        unsent = self._send(memoryview(request))
        if unsent:
            self._selector.register(self._stdin, selectors.EVENT_WRITE)
        while (end := self._received.find(b"\n", 0, limit)) < 0 or unsent:
            if len(self._received) >= limit:
                raise ProtocolError(f"wrote more than {limit} bytes for one line")
            if (left := deadline - time.monotonic()) <= 0:
                raise ProtocolError(f"wrote no whole line in {seconds:g} s: it hangs, or does not flush")
            for key, _ in self._selector.select(left):
                if key.fd == self._stderr:
                    self._read_stderr()
                elif key.fd == self._stdin:
                    if not (unsent := self._send(unsent)):
                        self._selector.unregister(self._stdin)
                elif chunk := os.read(self._stdout, _CHUNK):
                    self._received += chunk
                else:
                    raise ProtocolError(self._describe_exit())
        line = self._received[:end].decode("utf-8-sig", "replace")
        del self._received[: end + 1]
        return line

    def stop(self, grace: float = 0) -> None:
        self._pipes[0].close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._selector.close()
        for pipe in self._pipes:
            pipe.close()

    def _send(self, unsent: memoryview) -> memoryview:
        try:
            return unsent[os.write(self._stdin, unsent) :]
        except BlockingIOError:
            return unsent
        except BrokenPipeError:  # reading will say how it ended
            return unsent[:0]

    def _read_stderr(self) -> None:
        chunk = os.read(self._stderr, _CHUNK)
        self._last_words = (self._last_words + chunk)[-_STDERR_KEPT:]
        if not chunk:
            self._selector.unregister(self._stderr)

    def _describe_exit(self) -> str:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "closed its standard output"
        if any(key.fd == self._stderr for key, _ in self._selector.select(0)):
            self._read_stderr()
        names = {-number: number.name for number in signal.Signals}
        ending = f"was killed by {names[status]}" if status in names else f"exited with status {status}"
        said = printable(self._last_words.decode(errors="replace"))
        return f"{ending}: {said}" if said else ending
