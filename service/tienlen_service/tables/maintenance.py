"""A server's chores: the clocks, other servers' changes, idle and old tables, and the count."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from tienlen_service.logs import log, log_fault
from tienlen_service.refusals import Refusal
from tienlen_service.settings import Limits
from tienlen_service.stores.store import Store
from tienlen_service.tables.hub import Hub

_CLOCK_SECONDS = 0.2


class Maintenance:
    def __init__(self, hub: Hub, store: Store, limits: Limits) -> None:
        self._hub, self._store, self._limits = hub, store, limits
        self._counted_at = time.monotonic()
        self._being_made = 0
        self.tables = 0  # as last counted, plus those made here since

    def chores(self) -> list[tuple[float, Callable[[], Awaitable[None]]]]:
        """Each with the pause between two runs."""
        return [
            (_CLOCK_SECONDS, self._run_clocks),
            (0, self._follow_other_servers),
            (5, self._catch_up),  # also covers a write that failed and yet reached the disk
            (min(self._limits.idle_seconds / 2, 10), self._forget_idle),
            (min(self._hub.lifetime / 2, 3600), self._expire),
            (10, partial(self.count, unless_within=50)),
        ]

    @asynccontextmanager
    async def new_table(self) -> AsyncIterator[None]:
        """Holds a place under the limit while a table is being saved."""
        limit = self._limits.max_tables
        if self.tables >= limit:
            await self.count(unless_within=1)
        if self.tables + self._being_made >= limit:
            message = f"this server has its limit of {limit} tables"
            raise Refusal("too_many_tables", message, limit=limit)
        self._being_made += 1
        try:
            yield
            self.tables += 1
        finally:
            self._being_made -= 1

    async def count(self, unless_within: float = 0) -> None:
        """Counting reads a whole index, so a count of the last few seconds may do."""
        if time.monotonic() - self._counted_at >= unless_within:
            self._counted_at = time.monotonic()
            self.tables = await self._store.count()

    async def _run_clocks(self) -> None:
        """The clocks live in the store, so they run on whichever servers are alive."""
        if not self._store.healthy:
            await self._store.probe()
        for table_id in await self._store.due(time.time()):
            self._hub.tend(table_id)

    async def _follow_other_servers(self) -> None:
        versions = await self._store.changed_elsewhere()
        if versions is None:
            return await self._catch_up()
        rooms = self._hub.rooms
        watched = (one for one in versions if one in rooms and rooms[one].watchers)
        await self._refresh([one for one in watched if rooms[one].table.version < versions[one]])

    async def _catch_up(self) -> None:
        watched = {one: room for one, room in self._hub.rooms.items() if room.watchers}
        stored = await self._store.versions(list(watched))
        await self._refresh(
            [one for one in watched if watched[one].table.version != stored.get(one)]
        )

    async def _refresh(self, table_ids: list[str]) -> None:
        async def refresh(table_id: str) -> None:
            with suppress(Refusal):
                await self._hub.fresh_room(table_id)

        await asyncio.gather(*map(refresh, table_ids))

    async def _forget_idle(self) -> None:
        self._hub.forget_idle(self._limits.idle_seconds)

    async def _expire(self) -> None:
        if deleted := await self._store.expire(time.time() - self._hub.lifetime):
            log("info", "tables_expired", count=deleted)
            await self.count()
            await self._catch_up()


async def repeat(pause: float, chore: Callable[[], Awaitable[None]]) -> None:
    """Whatever goes wrong, the chore is tried again."""
    while True:
        try:
            await chore()
            await asyncio.sleep(pause)
        except Refusal:  # the store has logged it
            await asyncio.sleep(0.5)
        except Exception as error:
            log_fault(error)
            await asyncio.sleep(max(pause, 1))
