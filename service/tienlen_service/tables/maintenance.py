"""A server's chores: the clocks, other servers' changes, idle and old tables, and the count."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from tienlen.v1.game_service_pb2 import Talk
from tienlen.wording.language import tr
from tienlen_service.fairness import current_quota
from tienlen_service.logs import log, log_fault
from tienlen_service.refusals import Refusal
from tienlen_service.settings import Limits
from tienlen_service.stores.store import Store
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.lease_keeper import CHECK_SECONDS, LeaseKeeper
from tienlen_service.tables.state import TableState

_CLOCK_SECONDS = 0.2
_DUE_AT_ONCE = 1000
# How long a table that has never started is kept without a change.
_WAITING_SECONDS = 86400
_WAITING_SECONDS_WHEN_FULL = 600


class Maintenance:
    def __init__(self, hub: Hub, store: Store, limits: Limits) -> None:
        self._hub, self._store, self._limits = hub, store, limits
        self._counted_at = time.monotonic()
        self._made_room_at = -math.inf
        self._being_made = 0
        self.lease_keeper = LeaseKeeper(hub)
        self.tables = 0  # as last counted, plus those made here since

    def chores(self) -> list[tuple[float, Callable[[], Awaitable[None]]]]:
        """Each chore, with the seconds to pause between two runs of it."""
        return [
            (_CLOCK_SECONDS, self._run_clocks),
            (_CLOCK_SECONDS, self._notice_suspension),
            (CHECK_SECONDS, self.lease_keeper.check),
            (0, self._follow_other_servers),
            (5, self._catch_up),  # also covers a write that failed and yet reached the disk
            (min(self._limits.idle_seconds / 2, 10), self._forget_idle),
            (min(self._limits.expire_seconds / 2, 3600), self._expire),
            (10, partial(self.count, unless_within=50)),
        ]

    @asynccontextmanager
    async def new_table(self, table: TableState) -> AsyncIterator[None]:
        """Holds a place under the limit while a table is being saved.

        Half of the places are kept for clients that have not yet made their share of tables.
        """
        self._check_size(table)
        limit, quota = self._limits.max_tables, current_quota.get()
        if self.tables >= limit:
            await self._make_room()
        if self.tables + self._being_made >= limit:
            message = tr("this server has its limit of {limit} tables", limit=limit)
            raise Refusal("too_many_tables", message, limit=limit)
        if self.tables + self._being_made >= limit / 2 and quota.tables.is_used_up:
            message = tr("this address has made its share of the server's tables")
            raise Refusal("too_many_tables", message, limit=limit)
        self._being_made += 1
        quota.tables.charge(1)
        try:
            yield
            self.tables += 1
        except Refusal:
            quota.tables.charge(-1)
            raise
        finally:
            self._being_made -= 1

    def _check_size(self, table: TableState) -> None:
        """A record spells out every hand, so it can be far longer than the script that made it."""
        limit = self._limits.max_script_bytes
        if sum(len(deal.script) for deal in table.new_deals) > 2 * limit:
            message = tr("the script has too many deals for a table to store")
            raise Refusal("script_too_large", message, limit=limit)

    async def count(self, unless_within: float = 0) -> None:
        """Counting reads a whole index, so it is skipped if the last count is that recent."""
        if time.monotonic() - self._counted_at >= unless_within:
            self._counted_at = time.monotonic()
            self.tables = await self._store.count()

    async def _run_clocks(self) -> None:
        """The clocks live in the store, so they run on whichever servers are alive."""
        if not self._store.healthy:
            await self._store.probe()
        # Tables that are stuck stay due, so they must not use up the limit.
        for table_id in await self._store.due(
            self._hub.clock(), self._hub.advancing + _DUE_AT_ONCE
        ):
            self._hub.advance(table_id)

    async def _notice_suspension(self) -> None:
        self._hub.seconds_up()

    async def _follow_other_servers(self) -> None:
        versions = await self._store.changed_elsewhere()
        for table_id, talk in self._store.broadcasts():
            if room := self._hub.rooms.get(table_id):
                room.say(Talk.FromString(talk))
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
        deleted = await self._store.expire(self._hub.clock() - self._limits.expire_seconds)
        deleted += await self._expire_waiting(_WAITING_SECONDS)
        if deleted:
            log("info", "tables_expired", count=deleted)
            await self.count()
            await self._catch_up()

    async def _make_room(self) -> None:
        """A full server gives up its tables that never started, before it refuses a new one."""
        if time.monotonic() - self._made_room_at >= 1:
            self._made_room_at = time.monotonic()
            if deleted := await self._expire_waiting(_WAITING_SECONDS_WHEN_FULL):
                log("info", "tables_expired", count=deleted)
            await self.count()

    async def _expire_waiting(self, seconds: float) -> int:
        watched = {table_id for table_id, room in self._hub.rooms.items() if room.watchers}
        return await self._store.expire(
            self._hub.clock() - seconds, waiting_only=True, spare=watched
        )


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
