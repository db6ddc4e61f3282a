"""Runs a function on many jobs, here or on a Dask cluster. Results come in the order of the jobs."""

import logging
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from multiprocessing import get_context, parent_process
from threading import Lock, Thread
from typing import Any, TypeVar

from searoom.config.boat import Helm
from searoom.errors import InputError
from searoom.inference.contract import KINDS
from searoom.inference.store import in_use
from searoom.kernel import compile_entries, source_hash
from searoom_hil.suites.real_coast import coast_folder

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_AHEAD = 4096  # jobs handed out and not yet taken back
CONNECT_S = 10.0

_ONE_AT_A_TIME = Lock()  # in a worker with several threads, none may sail while another compiles


def _serve_the_parent() -> None:
    """Ctrl-C reaches every process, and is for the parent to act on. If the parent is killed, so is this."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=follow, daemon=True).start()


def process_pool(size: int) -> Executor:
    return ProcessPoolExecutor(size, get_context("spawn"), _serve_the_parent)


def on_every_core(work: Callable[[Any], T], jobs: Sequence[Any]) -> Iterator[T]:
    compile_entries()  # once, into the cache, and not in every process at the same time
    if len(jobs) < 4:
        yield from map(work, jobs)
        return
    pool = process_pool(len(os.sched_getaffinity(0)))
    try:
        yield from _in_order(pool, work, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def on_a_cluster(address: str, models: Helm, work: Callable[[Any], T], jobs: Sequence[Any]) -> Iterator[T]:
    """A worker that would give other results than this computer is refused, whenever it joins."""
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install ".[cluster]"') from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # it logs a traceback for a lost scheduler
    try:
        get_address_host_port(address)
        client = Client(address, timeout=CONNECT_S, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"--scheduler: no Dask scheduler answers at {address}. Give it as tcp://HOST:PORT.") from None
    with closing(client):
        checked = partial(_if_alike, models, _installed(models), work)
        if not client.nthreads():
            log.warning("The cluster has no worker yet. Waiting for one.")
        try:
            yield from _in_order(client.get_executor(pure=False), checked, jobs)
        except CancelledError:
            raise InputError(f"--scheduler: {address} went away. Start it again.") from None


def _in_order(executor: Executor, work: Callable[[Any], T], jobs: Sequence[Any]) -> Iterator[T]:
    waiting: deque[Future[T]] = deque()
    for job in jobs:
        waiting.append(executor.submit(work, job))
        while waiting and (len(waiting) >= MOST_AHEAD or waiting[0].done()):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


@cache
def _installed(models: Helm) -> dict[str, object]:
    return {
        "version of Searoom": (source_hash("searoom"), source_hash("searoom_hil")),
        "models": [in_use(models.models, kind).manifest.sha256 for kind in KINDS.values()],
        "real coastline": coast_folder() is not None,
    }


def _if_alike(models: Helm, expected: dict[str, object], work: Callable[[Any], T], job: Any) -> T:
    for what, found in _installed(models).items():
        if found != expected[what]:
            raise InputError(
                f"--scheduler: the worker on {os.uname().nodename} differs from this computer in its {what}. "
                "Install the same on both, and start the worker again."
            )
    with _ONE_AT_A_TIME:
        return work(job)
