"""Measures one bot against a table of another, over threads, processes or a Ray cluster."""

from __future__ import annotations

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

from tienlen.bots import COMPILED_BOTS, SLOW_BOTS
from tienlen.intervals import interval
from tienlen.lab.duplicate import Contest, Play, Submit, Tally, play_in_kernel, play_in_python

# Deals in a batch. These never depend on the number of workers, so neither does the result.
_KERNEL_BATCH = 500
_PYTHON_BATCH = 10
_TIMED_DEALS = 20  # played through `choose` even when the kernel plays the rest
_WORTH_COMPILING = 200  # deals


def run_contest(
    contest: Contest,
    deals: int,
    *,
    jobs: int = 1,
    cluster: str | None = None,
    on_progress: Callable[[int], object] = lambda deals: None,
) -> Tally:
    """Raises `BotFault` for the first deal in which a bot fails."""
    names = (contest.bot, contest.opponent)
    compiled = deals >= _WORTH_COMPILING and all(name in COMPILED_BOTS for name in names)
    play: Play = play_in_kernel if compiled else play_in_python
    slow = any(name in SLOW_BOTS for name in names)
    size = _KERNEL_BATCH if compiled else 1 if slow else _PYTHON_BATCH
    tally = Tally()

    def count(batch: Tally) -> None:
        tally.add(batch)
        on_progress(len(batch.coins))

    if compiled:
        count(play_in_python(contest, range(1, _TIMED_DEALS + 1)))
    starts = range(len(tally.coins) + 1, deals + 1, size)
    batches = (range(first, min(first + size, deals + 1)) for first in starts)
    jobs = min(jobs, len(starts))
    if jobs == 1 and cluster is None:
        for numbers in batches:
            count(play(contest, numbers))
        return tally
    with _workers(contest, jobs, compiled, cluster) as (submit, workers):
        pending: deque[Future[Tally]] = deque()
        for numbers in batches:
            pending.append(submit(play, contest, numbers))
            if len(pending) > 4 * workers:
                count(pending.popleft().result())
        while pending:
            count(pending.popleft().result())
    return tally


def coins_per_deal(tally: Tally, seats: int) -> tuple[float, float]:
    """The mean and the half-width of its 95% interval. A deal's games count as one sample."""
    mean, half = interval(tally.coins)
    return mean / seats, half / seats


@contextmanager
def _workers(
    contest: Contest, jobs: int, compiled: bool, cluster: str | None
) -> Iterator[tuple[Submit, int]]:
    if cluster is not None:
        from tienlen.lab.cluster import ray_workers

        with ray_workers(cluster, contest) as workers:
            yield workers
        return
    pool: Executor
    if compiled:
        play_in_kernel(contest, range(1, 2))  # Ctrl-C can end a wait for the compiler only here
        pool = ThreadPoolExecutor(jobs)  # the kernel runs without the GIL
    else:
        play_in_python(contest, range(0))  # so that the workers do not all compile
        pool = ProcessPoolExecutor(
            jobs,
            multiprocessing.get_context("spawn"),
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_DFL),  # Ctrl-C ends a worker without a traceback
        )
    try:
        yield pool.submit, jobs
    finally:
        pool.shutdown(cancel_futures=True)
