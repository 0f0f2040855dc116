"""Other processes, for work that would hold up the event loop: `expert`, reviews, long scripts."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from tienlen_service.logs import is_logging, log
from tienlen_service.refusals import Refusal

T = TypeVar("T")

_SPAWN = multiprocessing.get_context("spawn")  # gRPC does not survive a fork


class Workers:
    """The processes start when they are first needed."""

    def __init__(self, count: int, max_queued: int) -> None:
        self._count, self._max_queued = count, max_queued
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline = _SPAWN.Pipe(duplex=False)
        self._free = asyncio.Semaphore(count)
        self._free_for_long = asyncio.Semaphore(max(count - 1, 1))
        self.queued = 0  # waiting or running

    def admit(self, share: float = 1) -> None:
        """Refuses a call that would add work when that share of the queue is taken."""
        if self.queued >= share * self._max_queued:
            message = "too much `expert` work is waiting: try again shortly"
            raise Refusal("workers_busy", message, 1, limit=self._max_queued)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        return await self._queue([self._free], work, arguments)

    async def run_long(self, work: Callable[..., T], *arguments: object) -> T:
        """Leaves a worker, and half of the queue, for the moves that people are waiting for."""
        self.admit(0.5)
        return await self._queue([self._free_for_long, self._free], work, arguments)

    def close(self) -> None:
        for end in self._lifeline:
            end.close()
        if self._pool:
            self._pool.shutdown()

    async def _queue(
        self, turns: list[asyncio.Semaphore], work: Callable[..., T], arguments: tuple[object, ...]
    ) -> T:
        with ExitStack() as place:
            self.queued += 1
            place.callback(self._leave_queue)
            for turn in turns:
                await turn.acquire()
                place.callback(turn.release)
            # Once begun, the work keeps its place even if the caller hangs up.
            task, kept = asyncio.create_task(self._run(work, arguments)), place.pop_all()
        task.add_done_callback(lambda _: kept.close())
        return await asyncio.shield(task)

    async def _run(self, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
        if self._pool is None:
            log("info", "workers_starting", message="`expert` may take a minute to compile, once")
            given = self._lifeline[0], is_logging()
            self._pool = ProcessPoolExecutor(self._count, _SPAWN, _settle_in, given)
        pool = self._pool
        try:
            job: Future[T] = await asyncio.to_thread(pool.submit, work, *arguments)  # may spawn
            return await asyncio.wrap_future(job)
        except BrokenProcessPool:
            if pool is self._pool:
                log("warning", "worker_died")
                self._pool = None
            raise Refusal("try_again", "the worker process ended: try again", 1) from None

    def _leave_queue(self) -> None:
        self.queued -= 1


def _settle_in(lifeline: Connection, silent: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(5)  # the event loop comes first
    if silent:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    threading.Thread(target=_end_with_server, args=[lifeline], daemon=True).start()


def _end_with_server(lifeline: Connection) -> None:
    """The pipe closes when the server stops, even by `kill -9`."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
