"""Other processes, for work that would hold up the event loop: `expert`, reviews, long scripts."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import partial
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from tienlen.wording.language import current_language, tr, using_language
from tienlen_service.fairness import Quota, current_quota
from tienlen_service.logs import is_logging, log, log_fault
from tienlen_service.refusals import Refusal

T = TypeVar("T")

_SPAWN = multiprocessing.get_context("spawn")  # gRPC does not survive a fork
_QUIET_SECONDS = 0.1  # longer than the gap between two steps of a task


class _Kind(Enum):
    """Each value is the job's deadline, in seconds from when it is queued."""

    MOVE = 0.5
    REQUEST = 3
    LONG = 10
    HINT = 15
    IDLE = 60


@dataclass(eq=False)
class _Job:
    quota: Quota
    kind: _Kind
    due: float
    started: asyncio.Future[None]


class Workers:
    """The processes start when they are first needed. Each job is charged to the current quota.

    Jobs run earliest deadline first. A job's deadline comes after that of its client's last waiting
    job of the same kind, so a client with many jobs delays only itself, and no job waits for ever.
    """

    def __init__(self, count: int, max_queued: int) -> None:
        self._count, self._max_queued = count, max_queued
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline = _SPAWN.Pipe(duplex=False)
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._closed, self._quiet_from = False, 0.0

    @property
    def queued(self) -> int:
        return len(self._waiting) + len(self._running)

    def has_room(self, share: float) -> bool:
        return len(self._jobs(hints=False)) < share * self._max_queued

    def admit(self, share: float = 1) -> None:
        """Refuses if that fraction of the queue is taken and this client has a job in it."""
        self._admit_among(self._jobs(hints=False), share)

    async def run_move(self, work: Callable[..., T], *arguments: object) -> T:
        """For a bot's move that people are waiting for. It is never refused."""
        return await self._queue(_Kind.MOVE, work, arguments)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        """For anything else that takes about a second at most. Call `admit` first."""
        return await self._queue(_Kind.REQUEST, work, arguments)

    async def run_long(self, work: Callable[..., T], *arguments: object) -> T:
        """For a step of a long task, which leaves one worker to others. Call `admit(0.5)` first."""
        return await self._queue(_Kind.LONG, work, arguments)

    async def run_hint(self, work: Callable[..., T], *arguments: object) -> T:
        """For the search that a page starts at every turn, in case its player wants a hint.

        These can outnumber all other jobs, so they go behind those and have a limit of their own.
        """
        self._admit_among(self._jobs(hints=True), 1)
        return await self._queue(_Kind.HINT, work, arguments)

    async def run_idle(self, work: Callable[..., T], *arguments: object) -> T:
        """For a step that nobody waits for. It starts only once the workers have gone quiet."""
        while self.queued or time.monotonic() < self._quiet_from:
            await asyncio.sleep(_QUIET_SECONDS)
        return await self._queue(_Kind.IDLE, work, arguments)

    def close(self) -> None:
        self._closed = True
        for end in self._lifeline:
            end.close()
        if self._pool:
            self._pool.shutdown()

    def _jobs(self, *, hints: bool) -> list[_Job]:
        return [job for job in self._waiting + self._running if (job.kind is _Kind.HINT) == hints]

    def _admit_among(self, jobs: list[_Job], share: float) -> None:
        quota = current_quota.get()
        if len(jobs) >= share * self._max_queued and any(job.quota is quota for job in jobs):
            message = tr("too much `expert` work is waiting: try again shortly")
            raise Refusal("workers_busy", message, 1, limit=self._max_queued)

    async def _queue(self, kind: _Kind, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
        quota, loop = current_quota.get(), asyncio.get_running_loop()
        earlier = [job.due for job in self._waiting if (job.quota, job.kind) == (quota, kind)]
        job = _Job(quota, kind, max([loop.time(), *earlier]) + kind.value, loop.create_future())
        self._waiting.append(job)
        self._start_jobs()
        try:
            await job.started
        except asyncio.CancelledError:
            self._remove(job)
            raise
        # Once it has begun, the work keeps its worker even if the caller hangs up.
        task = asyncio.create_task(self._run(job, work, arguments))
        task.add_done_callback(lambda _: task.cancelled() or task.exception())  # marks it as seen
        return await asyncio.shield(task)

    def _start_jobs(self) -> None:
        while len(self._running) < self._count:
            long = sum(job.kind is _Kind.LONG for job in self._running)
            ready = [
                job
                for job in self._waiting
                if not job.started.cancelled()
                and (job.kind is not _Kind.LONG or long < max(self._count - 1, 1))
            ]
            if not ready:
                return
            job = min(ready, key=lambda job: job.due)
            self._waiting.remove(job)
            self._running.append(job)
            job.started.set_result(None)

    def _remove(self, job: _Job) -> None:
        (self._running if job in self._running else self._waiting).remove(job)
        if job.kind is not _Kind.IDLE:
            self._quiet_from = time.monotonic() + _QUIET_SECONDS
        self._start_jobs()

    async def _run(self, job: _Job, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
        began, pool = time.monotonic(), None
        try:
            pool = self._open_pool()
            call = partial(_in_language, current_language(), work, arguments)
            done: Future[T] = await asyncio.to_thread(pool.submit, call)  # may spawn
            return await asyncio.wrap_future(done)
        except BrokenProcessPool:
            if pool is self._pool and not self._closed:
                log("warning", "worker_died")
                self._pool = None
            raise Refusal("try_again", tr("the worker process ended: try again"), 1) from None
        finally:
            job.quota.charge_worker(time.monotonic() - began)
            self._remove(job)

    def _open_pool(self) -> ProcessPoolExecutor:
        if self._closed:
            raise BrokenProcessPool
        if self._pool is None:
            log("info", "workers_starting")
            given = self._lifeline[0], is_logging()
            self._pool = ProcessPoolExecutor(self._count, _SPAWN, _set_up_worker, given)
        return self._pool


class Background(Generic[T]):
    """Tasks that outlive the calls that start them, at most one for each key."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[T]] = {}

    def start(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> asyncio.Task[T]:
        async def run() -> T:
            try:
                return await work()
            finally:
                del self._tasks[key]

        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(run())
            self._tasks[key].add_done_callback(_log_fault_of)
        return self._tasks[key]

    async def join(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        return await asyncio.shield(self.start(key, work))


def _log_fault_of(task: asyncio.Task[object]) -> None:
    """A refusal is no fault: the next call that needs the work starts it again."""
    error = None if task.cancelled() else task.exception()
    if isinstance(error, Exception) and not isinstance(error, Refusal):
        log_fault(error)


def _in_language(language: str, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
    with using_language(language):
        return work(*arguments)


def _set_up_worker(lifeline: Connection, silent: bool) -> None:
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
