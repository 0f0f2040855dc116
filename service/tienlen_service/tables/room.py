"""A table in this server's memory, and those who are waiting for its news."""

from __future__ import annotations

import asyncio
import time
from collections import Counter, deque
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from copy import copy

from tienlen.v1.game_service_pb2 import Talk
from tienlen.wording.language import tr
from tienlen_service.callers import Caller, Login, current_caller
from tienlen_service.refusals import Refusal
from tienlen_service.tables.state import TableState

# A person may speak TALK_LINES times in any TALK_SECONDS.
TALK_LINES = 5
TALK_SECONDS = 10
_UNREAD_TALK = 50  # lines that are kept for a stream whose client is slow to read


class Room:
    def __init__(self, table: TableState) -> None:
        self.table = table  # the latest saved version that this server knows of
        self.lock = asyncio.Lock()  # held from drafting a change to saving it
        self.used = time.monotonic()
        self.watchers: Counter[str | None] = Counter()  # by token
        self._watching: set[Caller] = set()
        self._listeners: dict[int, deque[Talk]] = {}
        self._spoke_at: dict[str, deque[float]] = {}  # the last few times, by display name
        self._news = asyncio.Event()
        self._closed: Refusal | None = None

    def show(self, table: TableState) -> None:
        self.table = table
        self.wake()

    def close(self, why: Refusal) -> None:
        self._closed = why
        self.wake()

    @contextmanager
    def watched(self, token: str | None, limit: int) -> Iterator[None]:
        """Each seat has an allowance of its own, so that spectators cannot shut a player out."""
        if self.watchers[token] >= limit:
            message = tr(
                "a table has at most {limit} streams for its spectators, and for each seat",
                limit=limit,
            )
            raise Refusal("too_many_streams", message, limit=limit)
        self.watchers[token] += 1
        self._watching.add(caller := current_caller.get())
        try:
            yield
        finally:
            self.watchers -= Counter([token])
            self._watching.discard(caller)
            self.used = time.monotonic()

    def has_other_device(self, seat: Login) -> bool:
        """Whether another of the profile's devices has a stream open here for the same seat."""
        return seat.table_id == self.table.id and any(
            other.profile_id == seat.profile_id and other.device_id != seat.device_id
            for other in filter(None, (caller.seat for caller in self._watching))
        )

    @contextmanager
    def listening(self, wants_talk: bool) -> Iterator[deque[Talk]]:
        """Yields a queue that gets what is said during the block. Talk is kept nowhere else."""
        heard: deque[Talk] = deque(maxlen=_UNREAD_TALK)
        if wants_talk:
            self._listeners[id(heard)] = heard
        try:
            yield heard
        finally:
            self._listeners.pop(id(heard), None)

    def check_talk_rate(self, name: str) -> None:
        times = self._spoke_at.get(name, ())
        if len(times) == TALK_LINES and (wait := min(times) + TALK_SECONDS - time.monotonic()) > 0:
            message = tr("you are talking too fast: wait a moment")
            raise Refusal("talking_too_fast", message, wait, limit=TALK_LINES)

    def say(self, talk: Talk) -> None:
        self._spoke_at.setdefault(talk.name, deque(maxlen=TALK_LINES)).append(time.monotonic())
        for heard in self._listeners.values():
            heard.append(talk)
        self.wake()

    async def wait_for_news(self, after: int, heard: Sized = ()) -> None:
        """Returns once the table's sequence number is not `after`, or `heard` has talk in it."""
        caller = current_caller.get()
        while not (self._closed or caller.ended or len(heard)) and self.table.sequence == after:
            await self._news.wait()
        if why := self._closed or caller.ended:
            raise copy(why)  # one shared exception would gather every stream's frames

    def wake(self) -> None:
        self._news.set()
        self._news.clear()
