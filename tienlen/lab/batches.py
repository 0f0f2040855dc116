"""Cuts contests into batches of deals, and spreads those over threads, processes or a cluster."""

from __future__ import annotations

import heapq
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, ExitStack, contextmanager
from itertools import chain, islice
from queue import SimpleQueue

from tienlen.bots import COMPILED_BOTS, SLOW_BOTS
from tienlen.bots.children import Worker, WorkerDied
from tienlen.bots.lineup import EXEC, name_of
from tienlen.lab.duplicate import Batch, Contest, Pool, Task, play_in_kernel, play_in_python

# Deals in a batch. These never depend on the number of workers, so neither does the result.
_KERNEL_BATCH = 500
_PROGRAM_BATCH = 50
_PYTHON_BATCH = 10
_SLOW_DIVISOR = 10
_TIMED_DEALS = 20  # played through `choose` even when the kernel plays the rest
_WORTH_COMPILING = 200  # deals


def play_batches(
    contests: Sequence[Contest], deals: int, jobs: int, cluster: str | None
) -> Generator[tuple[int, Batch]]:
    """Each batch with its contest's position. The contests advance together, deal by deal.

    Raises `BotFault` for the first batch in which a bot fails. Closing this ends the workers.
    """
    plans = (_tasks(contest, deals, at) for at, contest in enumerate(contests))
    tasks: Iterator[Task] = heapq.merge(*plans, key=lambda task: task.numbers.start)
    first = list(islice(tasks, jobs))
    tasks = chain(first, tasks)
    if len(first) == 1 and cluster is None:
        yield from ((task.position, task.play()) for task in tasks)
        return
    with _workers(contests, deals, len(first), cluster) as workers:
        pending: deque[tuple[int, Future[Batch]]] = deque()
        while True:
            room = 4 * workers.size - len(pending)
            pending.extend((task.position, workers.submit(task)) for task in islice(tasks, room))
            if not pending:
                return
            position, future = pending.popleft()
            yield position, future.result()


def _fits_kernel(contest: Contest, deals: int) -> bool:
    is_compiled = all(spec in COMPILED_BOTS for spec in contest.table)
    return is_compiled and deals >= _WORTH_COMPILING and not contest.keeps_games


def _tasks(contest: Contest, deals: int, position: int) -> Iterator[Task]:
    names, start = list(map(name_of, contest.table)), 1
    size = _PROGRAM_BATCH if any(name.startswith(EXEC) for name in names) else _PYTHON_BATCH
    if any(name in SLOW_BOTS for name in names):
        size //= _SLOW_DIVISOR
    if in_kernel := _fits_kernel(contest, deals):
        yield Task(contest, range(1, _TIMED_DEALS + 1), False, position)
        size, start = _KERNEL_BATCH, _TIMED_DEALS + 1
    for first in range(start, deals + 1, size):
        yield Task(contest, range(first, min(first + size, deals + 1)), in_kernel, position)


def _workers(
    contests: Sequence[Contest], deals: int, jobs: int, cluster: str | None
) -> AbstractContextManager[Pool]:
    if cluster is not None:
        from tienlen.lab.cluster import ray_workers

        return ray_workers(cluster, contests)
    # Compile here, where Ctrl-C can interrupt it, and once for all the workers.
    for contest in contests:
        if _fits_kernel(contest, deals):
            play_in_kernel(contest, range(1, 2))
        play_in_python(contest, range(0))
    all_in_kernel = all(_fits_kernel(contest, deals) for contest in contests)
    return _threads(jobs) if all_in_kernel else _processes(jobs)


@contextmanager
def _threads(jobs: int) -> Iterator[Pool]:
    """Threads are enough for the kernel, which runs without the GIL."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield Pool(lambda task: pool.submit(task.play), jobs)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _processes(jobs: int) -> Iterator[Pool]:
    """Each thread hands its task to an idle worker process, and waits for the batch."""
    idle: SimpleQueue[Worker] = SimpleQueue()

    def play(task: Task) -> Batch:
        worker = idle.get()
        try:
            return worker.call(task.play)
        except WorkerDied:
            raise BrokenProcessPool("a worker process died") from None
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        threads = ThreadPoolExecutor(jobs)
        stack.callback(threads.shutdown, cancel_futures=True)
        for _ in range(jobs):
            idle.put(worker := Worker())
            stack.callback(worker.kill)  # before the shutdown, which would wait for a stalled bot
        yield Pool(lambda task: threads.submit(play, task), jobs)
