"""Where shards run: on this machine, or on a Dask cluster. Either way, each thread drives a process."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from dtypespec.commands.sweep.hosts import release
from dtypespec.errors import UsageError

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")
_AHEAD = 4  # shards in hand for each worker, so that a slow one holds up no other
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120


@dataclass(frozen=True)
class Pool:
    executor: Executor
    width: Callable[[], int]  # how many shards it can run at once, just now

    def map(
        self, function: Callable[[_Item], _Answer], items: Iterable[_Item]
    ) -> Generator[_Answer, None, None]:
        """The answers in order, each once, however often its task was run."""
        pending: deque[Future[_Answer]] = deque()
        try:
            for item in items:
                pending.append(self.executor.submit(function, item))
                while len(pending) >= _AHEAD * max(self.width(), 1):
                    yield pending[0].result()
                    pending.popleft()
            while pending:
                yield pending[0].result()
                pending.popleft()
        finally:
            for future in pending:
                future.cancel()


@contextmanager
def local(workers: int | None, token: str) -> Iterator[Pool]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = workers or cores or 1
    executor = ThreadPoolExecutor(count)
    try:
        yield Pool(executor, lambda: count)
    finally:
        executor.shutdown(cancel_futures=True)
        release(token)


@contextmanager
def cluster(address: str, token: str) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError as error:
        raise UsageError(f'--scheduler needs the extra `dask`: pip install ".[dask]" ({error})') from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise UsageError(f"the Dask scheduler at {address} has no workers") from None
        yield Pool(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
    except (distributed.KilledWorker, distributed.CancelledError) as error:
        raise UsageError(f"the Dask cluster at {address} gave up on a shard: {error}") from None
    finally:
        if client.status == "running":
            with suppress(OSError):
                client.run(release, token, on_error="ignore")
        client.close()
