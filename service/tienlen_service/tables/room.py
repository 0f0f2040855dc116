"""A table in this server's memory, and those who are waiting for its news."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from tienlen_service.refusals import Refusal
from tienlen_service.tables.table import Table


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table  # the latest saved version that this server knows of
        self.lock = asyncio.Lock()  # held from drafting a change to saving it
        self.used = time.monotonic()
        self.watchers: Counter[str | None] = Counter()  # by token
        self._news = asyncio.Event()
        self._closed: Refusal | None = None

    def show(self, table: Table) -> None:
        self.table = table
        self._wake()

    def close(self, why: Refusal) -> None:
        self._closed = why
        self._wake()

    @contextmanager
    def watched(self, token: str | None, limit: int) -> Iterator[None]:
        """Each seat has an allowance of its own, so that spectators cannot shut a player out."""
        if self.watchers[token] >= limit:
            message = f"a table has at most {limit} streams for its spectators, and for each seat"
            raise Refusal("too_many_streams", message, limit=limit)
        self.watchers[token] += 1
        try:
            yield
        finally:
            self.watchers -= Counter([token])
            self.used = time.monotonic()

    async def news(self, after: int) -> None:
        """Returns when the table's last event is not that one. Nothing is queued for a watcher."""
        while self._closed is None and self.table.sequence == after:
            await self._news.wait()
        if self._closed is not None:
            raise copy(self._closed)  # one shared exception would gather every stream's frames

    def _wake(self) -> None:
        self._news.set()
        self._news.clear()
