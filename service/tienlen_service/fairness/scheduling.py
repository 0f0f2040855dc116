"""Shares the event loop between clients, by the processor time that their calls really take.

asyncio runs every task that is ready, in order. So a client with 200 calls in progress would get
200 turns for each turn of a client with one. A `CpuShare` gives all of its tasks one budget
instead, as in deficit round robin.
"""

from __future__ import annotations

import asyncio
import time
import types
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_TIME_SLICE_SECONDS = 0.0005
_REST_GRACE_SECONDS = 0.03  # a share rests only once this much rest is due, so rarely
_SHORTEST_REST_SECONDS = 0.001  # uvloop's timers count whole milliseconds


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Yields the items, and lets other tasks run after each time slice of a long loop."""
    began = time.perf_counter()
    for item in items:
        if time.perf_counter() - began > _TIME_SLICE_SECONDS:
            await asyncio.sleep(0)
            began = time.perf_counter()
        yield item


class Throttle:
    """Lets one call through every `gap` seconds, from a queue with a limited number of places."""

    def __init__(self, gap: float, places: float) -> None:
        self.held = 0
        self._gap, self._places = gap, places
        self._lock = asyncio.Lock()

    @contextmanager
    def place(self) -> Iterator[bool]:
        """Takes a place in the queue. Yields False if it is full, as each call takes memory."""
        self.held += 1
        try:
            yield self.held <= self._places
        finally:
            self.held -= 1

    async def turn(self) -> None:
        async with self._lock:
            await asyncio.sleep(self._gap)


class CpuShare:
    """Its tasks together get `budget` seconds of processor time in each pass of the event loop.

    An idle loop makes a pass in microseconds, so the budget slows them only when others have work.
    With a `duty_cycle` under 1, they also rest, and are busy for only that fraction of the time.
    That leaves the GIL to the threads of the database and of gRPC, which every move waits for.
    """

    def __init__(self, budget: float, duty_cycle: float, charge: Callable[[float], None]) -> None:
        self._budget, self._duty_cycle, self._charge = budget, duty_cycle, charge
        self._rested_at = 0.0  # when its work so far will average out to the duty cycle
        self._debt = 0.0  # seconds used, from which each later pass takes off one budget
        self._waiting: deque[asyncio.Future[None]] = deque()
        self.is_busy = False  # it is over its budget, so its tasks must wait for a turn

    @types.coroutine
    def run(self, work: Awaitable[T], paid: float = 0) -> Generator[Any, None, T]:
        """Awaits the work, and charges for the seconds that it takes beyond `paid`.

        It stands between the task and the work, and times each step from one `await` to the next.
        """
        steps = work.__await__()
        thrown: BaseException | None = None
        while True:
            if self.is_busy and thrown is None:
                try:
                    yield from self._turn()
                except BaseException as error:  # a cancellation, which the work must see
                    thrown = error
            began = time.thread_time()
            try:
                awaited = steps.send(None) if thrown is None else steps.throw(thrown)
            except StopIteration as finished:
                return finished.value  # type: ignore[no-any-return]
            finally:
                thrown = None
                paid = self._spend(time.thread_time() - began, paid)
            try:
                yield awaited
            except BaseException as error:
                thrown = error

    def _turn(self) -> asyncio.Future[None]:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        return turn

    def _spend(self, seconds: float, paid: float) -> float:
        """Returns what is left of `paid`."""
        self._debt += seconds
        if self._duty_cycle < 1:
            self._rested_at = max(self._rested_at, time.monotonic()) + seconds / self._duty_cycle
        if not self.is_busy and (self._debt > self._budget or self._rest_due() > 0):
            self.is_busy = True
            asyncio.get_running_loop().call_soon(self._repay)
        if seconds > paid:
            self._charge(seconds - paid)
        return max(paid - seconds, 0)

    def _rest_due(self) -> float:
        return self._rested_at - time.monotonic() - _REST_GRACE_SECONDS

    def _repay(self) -> None:
        """Runs once in each pass, and lets one task go on once the debt is paid off."""
        if (rest := self._rest_due()) > 0:
            asyncio.get_running_loop().call_later(max(rest, _SHORTEST_REST_SECONDS), self._repay)
            return
        self._debt = max(self._debt - self._budget, 0)
        while self._waiting and not self._debt:
            if not (turn := self._waiting.popleft()).cancelled():
                turn.set_result(None)
                break
        self.is_busy = bool(self._debt or self._waiting)
        if self.is_busy:
            asyncio.get_running_loop().call_soon(self._repay)
