"""Running tasks on every core."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from fahras.errors import FahrasError

Item = TypeVar("Item")
BATCH_CHARACTERS = 100_000

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like the built-in `map`, lazy and in order, but perhaps on other processes or machines."""
Meter = Callable[[str, int], Callable[[int], None]]
"""Told of each step's title and size, it gives the function to call with each advance."""
_between_tasks = threading.Lock()


def unmetered(title: str, total: int) -> Callable[[int], None]:
    return lambda amount: None


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int], most: int = BATCH_CHARACTERS
) -> Iterator[list[Item]]:
    """Runs of items that are closed once their sizes add up to `most`."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        if (size := size + size_of(item) + 1) >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(workers: int) -> Iterator[Mapper]:
    """A mapper that reads only a little ahead of its workers."""
    if workers == 1:
        yield map
        return
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (lifeline,))

    def mapper(task: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        running: deque[Future[Any]] = deque()
        for item in items:
            with _interrupts_held():
                running.append(pool.submit(_run, task, item))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    try:
        yield mapper
        pool.shutdown(cancel_futures=True)
    except BrokenProcessPool:
        raise FahrasError("A worker process was killed, perhaps for want of memory. Try fewer --workers.") from None
    finally:
        held.close()  # after a fault or Ctrl-C, no task is waited for
        pool.shutdown(cancel_futures=True)
        lifeline.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started meanwhile inherits this, so Ctrl-C cannot reach it while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Any) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers already fill the cores
    gc.set_threshold(200_000)  # tasks make many containers and few cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    _between_tasks.acquire()
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _run(task: Callable[[Any], Any], item: Any) -> Any:
    _between_tasks.release()
    try:
        return task(item)
    finally:
        _between_tasks.acquire()


def _end_with(lifeline: Any) -> None:
    """It breaks when the parent dies or lets go of it."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    _between_tasks.acquire(timeout=2)  # the pool would wait for ever for the rest of a result that is half sent
    os._exit(1)
