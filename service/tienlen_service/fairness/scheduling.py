"""Shares the event loop between clients, by the processor time that their calls really take.

asyncio runs every task that is ready, in order. So a client with 200 calls in progress would get
200 turns for each turn of a client with one. A `CpuShare` gives all of its tasks one share instead.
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

_SECONDS_AT_ONCE = 0.0005
_REST_OWED = 0.03  # seconds that a lane may put off, so that ordinary calls never wait for a rest
_SHORTEST_REST = 0.001  # uvloop's timers count whole milliseconds


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """For a long loop: it lets other tasks run whenever the loop has held them up for a while."""
    began = time.perf_counter()
    for item in items:
        if time.perf_counter() - began > _SECONDS_AT_ONCE:
            await asyncio.sleep(0)
            began = time.perf_counter()
        yield item


class Throttle:
    """Spaces out answers that cannot be refused, which slows a client that waits for them."""

    def __init__(self, gap: float, places: float) -> None:
        self.held = 0
        self._gap, self._places = gap, places
        self._line = asyncio.Lock()

    @contextmanager
    def place(self) -> Iterator[bool]:
        """Yields False if there is none. Each call that is held takes memory."""
        self.held += 1
        try:
            yield self.held <= self._places
        finally:
            self.held -= 1

    async def turn(self) -> None:
        async with self._line:
            await asyncio.sleep(self._gap)


class CpuShare:
    """Its tasks together get `share` seconds in each pass of the loop, on average.

    An idle loop makes a pass in microseconds, so that slows a lane only in favour of other work.
    With a `duty` under 1, the lane also rests, so as to be busy for only that part of the time.
    That leaves the GIL to the threads of the database and of gRPC, which every move waits for.
    """

    def __init__(self, share: float, duty: float, charge: Callable[[float], None]) -> None:
        self._share, self._duty, self._charge = share, duty, charge
        self._rested_at = 0.0  # when it will have rested for all of its work so far
        self._debt = 0.0  # seconds that were used, and that later passes have yet to cover
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._repaying = False

    @types.coroutine
    def run(self, work: Awaitable[T], paid: float = 0) -> Generator[Any, None, T]:
        """Awaits the work in this lane, and charges for the seconds that it takes beyond `paid`.

        It stands between the task and the work, and times each step from one `await` to the next.
        """
        steps = work.__await__()
        thrown: BaseException | None = None
        while True:
            if self._repaying and thrown is None:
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
        if self._duty < 1:
            self._rested_at = max(self._rested_at, time.monotonic()) + seconds / self._duty
        if not self._repaying and (self._debt > self._share or self._rest_due() > 0):
            self._repaying = True
            asyncio.get_running_loop().call_soon(self._repay)
        if seconds > paid:
            self._charge(seconds - paid)
        return max(paid - seconds, 0)

    def _rest_due(self) -> float:
        return self._rested_at - time.monotonic() - _REST_OWED

    def _repay(self) -> None:
        """Runs once in each pass, and lets one task go on if the lane is out of debt."""
        if (rest := self._rest_due()) > 0:
            asyncio.get_running_loop().call_later(max(rest, _SHORTEST_REST), self._repay)
            return
        self._debt = max(self._debt - self._share, 0)
        while self._waiting and not self._debt:
            if not (turn := self._waiting.popleft()).cancelled():
                turn.set_result(None)
                break
        self._repaying = bool(self._debt or self._waiting)
        if self._repaying:
            asyncio.get_running_loop().call_soon(self._repay)
