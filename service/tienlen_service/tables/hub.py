"""The way of every change: draft it, let the quick bots answer, save it, and only then show it.

The store is the truth, and memory is a cache that another server may have outrun. A save succeeds
only over the version that it was drafted from, so a stale copy costs a retry and never a move.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from functools import partial

from tienlen.bots import SLOW_BOTS
from tienlen.errors import IllegalMove
from tienlen.events import Event
from tienlen_service.bots import choose, move_in
from tienlen_service.logs import log_fault
from tienlen_service.refusals import Refusal, bad_request, check_sequence
from tienlen_service.stores.store import Store
from tienlen_service.tables import actions
from tienlen_service.tables.room import Room
from tienlen_service.tables.rows import from_row, to_change
from tienlen_service.tables.table import Table
from tienlen_service.tables.tokens import TABLE_ID
from tienlen_service.wire.events import unpack
from tienlen_service.workers import Workers

_ATTEMPTS = 20
_BOT_MOVES_AT_ONCE = 6  # before other tables get a turn on the loop
_PAUSE_AFTER_FAULT = 10
_GRACE_SECONDS = 15  # after an outage, for people to come back and move before a clock runs out


class Hub:
    def __init__(self, store: Store, workers: Workers, lifetime: float) -> None:
        self.rooms: dict[str, Room] = {}
        self.lifetime = lifetime  # of a table that nobody changes, in seconds
        self._store, self._workers = store, workers
        self._tending: dict[str, asyncio.Task[None]] = {}
        self._stopping = False

    async def room(self, table_id: str) -> Room:
        """From memory if it is there, so perhaps out of date."""
        room = self.rooms.get(table_id)
        # An old one may have expired, and a save would bring it back without its record.
        if room is None or room.table.touched < time.time() - self.lifetime:
            return await self.fresh_room(table_id)
        room.used = time.monotonic()
        return room

    async def fresh_room(self, table_id: str) -> Room:
        """With every change that any server had acknowledged before this call."""
        if not table_id:
            raise bad_request("table_id", "is missing")
        known = self.rooms[table_id].table if table_id in self.rooms else None
        row = await self._store.load(table_id) if TABLE_ID.fullmatch(table_id) else None
        room = self.rooms.get(table_id)
        if row is None:
            gone = Refusal("no_such_table", "there is no such table: it may have expired")
            if room and room.table is known:
                self.rooms.pop(table_id).close(gone)
            raise gone
        if room is None:
            room = self._add(from_row(row))
        elif row.version > room.table.version or (
            row.version < room.table.version and room.table is known  # a backup was restored
        ):
            room.show(from_row(row))
        room.used = time.monotonic()
        return room

    async def create(self, table: Table) -> bool:
        """False if a table with its id exists."""
        return await self._save(table)

    async def change(
        self, table_id: str, action: Callable[[Table], None], *, is_call: bool = True
    ) -> tuple[Table, Table]:
        """The table before and after the action: the same one twice if it changed nothing."""
        room = await self.room(table_id)
        async with room.lock:
            for _ in range(_ATTEMPTS):
                before, table = room.table, room.table.draft()
                try:
                    action(table)
                except (Refusal, IllegalMove):
                    # Only the latest version can say no, or that there is nothing to do.
                    if (room := await self.fresh_room(table_id)).table is before:
                        raise
                    continue
                changed = table.sequence != before.sequence
                if changed and await self._save(table, is_call):
                    return before, table
                if (room := await self.fresh_room(table_id)).table is before and not changed:
                    return before, before
        raise Refusal("try_again", "the table is changing too fast: try again", 0.1)

    async def events(self, table: Table, after: int) -> list[Event]:
        """Some of the events after that one, with all hands shown; none only if there are none."""
        check_sequence(after, table.sequence)
        if after >= table.log_after:
            return table.log[after - table.log_after :]
        page = await self._store.event_page(table.id, after)
        if page is None:
            raise Refusal("no_such_table", "the table has expired")
        return unpack(page.events)[after - page.last_sequence :]

    def tend(self, table_id: str) -> None:
        """Makes, in the background, the moves that no call is waiting for."""
        if table_id not in self._tending and not self._stopping:
            self._tending[table_id] = asyncio.create_task(self._tend(table_id))

    def forget_idle(self, seconds: float) -> None:
        since = time.monotonic() - seconds
        for table_id, room in list(self.rooms.items()):
            if room.used < since and not (room.watchers or room.lock.locked()):
                del self.rooms[table_id]

    def stop(self) -> None:
        """Ends the streams and the background work. Calls in progress may still finish."""
        self._stopping = True
        for task in self._tending.values():
            task.cancel()
        for room in self.rooms.values():
            room.close(_stopping())

    async def _save(self, table: Table, is_call: bool = True) -> bool:
        moves = 0
        while (bot := table.bot_to_move) and bot not in SLOW_BOTS:
            table.move_for_bot(move_in(table.match.deal, bot))
            if (moves := moves + 1) % _BOT_MOVES_AT_ONCE == 0:
                await asyncio.sleep(0)
        if bot and is_call and table.id not in self._tending:
            self._workers.admit()
        table.wind_clock(time.time())
        return await self._store.save(to_change(table), partial(self._saved, table, bool(bot)))

    def _saved(self, table: Table, awaits_expert: bool) -> None:
        table.new_deals, table.new_page = (), None
        room = self.rooms.get(table.id) or self._add(table)
        if table.version > room.table.version:
            room.show(table)
        if awaits_expert:
            self.tend(table.id)

    def _add(self, table: Table) -> Room:
        room = self.rooms[table.id] = Room(table)
        if self._stopping:
            room.close(_stopping())
        return room

    async def _tend(self, table_id: str) -> None:
        try:
            while action := await self._overdue((await self.fresh_room(table_id)).table):
                await self.change(table_id, action, is_call=False)
        except Refusal:
            await asyncio.sleep(0.5)  # the table stays due in the store, so it gets another turn
        except Exception as error:
            log_fault(error, table=table_id)
            await asyncio.sleep(_PAUSE_AFTER_FAULT)
        finally:
            del self._tending[table_id]

    async def _overdue(self, table: Table) -> Callable[[Table], None] | None:
        if (bot := table.bot_to_move) and bot in SLOW_BOTS:
            deal = table.match.deal
            move = await self._workers.run(choose, bot, deal.view(deal.turn))
            return partial(actions.answer_for_bot, turn_id=table.turn_id, move=move)
        if table.deadline is not None and table.deadline <= (now := time.time()):
            grace = min(table.turn_seconds or 0, _GRACE_SECONDS)
            if time.monotonic() >= self._store.healthy_since + grace:
                return partial(actions.time_out, now=now)
        return None


def _stopping() -> Refusal:
    return Refusal("server_stopping", "the server is stopping: reconnect", 0.2)
