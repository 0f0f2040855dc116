"""Every change to a table: draft it, let the quick bots answer, save it, and only then show it.

Memory is only a cache of the store, where another server may have saved a later version. Saves use
optimistic locking: one succeeds only over the version that it was drafted from, so a stale copy
costs a retry, not a move.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tienlen.bots import SLOW_BOTS
from tienlen.errors import IllegalMove
from tienlen.notices import TableEvent
from tienlen.wording.language import tr
from tienlen_service.bots import choose, move_in
from tienlen_service.callers import SERVER, current_caller
from tienlen_service.fairness import Quota, current_quota
from tienlen_service.logs import log_fault
from tienlen_service.refusals import Refusal, bad_request, check_sequence
from tienlen_service.settings import Club, Limits
from tienlen_service.stores.errors import DamageError
from tienlen_service.stores.schema import Row
from tienlen_service.stores.store import Store
from tienlen_service.tables import actions, clock, deals, flow, leases, standings
from tienlen_service.tables.damage import checked_table, reading
from tienlen_service.tables.people import UNKNOWN_DEAL
from tienlen_service.tables.profile_rows import profile_writes
from tienlen_service.tables.room import Room
from tienlen_service.tables.rows import to_change
from tienlen_service.tables.state import TableState
from tienlen_service.tables.tokens import TABLE_ID
from tienlen_service.wire.events import unpack
from tienlen_service.workers import Workers

_ATTEMPTS = 20
_BOTS_SECONDS_AT_ONCE = 0.001  # before other calls get a turn on the event loop
_PAUSE_AFTER_FAULT = 10
_GRACE_SECONDS = 15  # after an outage, for people to come back and move before a clock runs out
_SUSPENSION_SECONDS = 1  # a process that has not run for this long has had an outage

Action = Callable[[TableState], None]


class Hub:
    """`clock` gives the time by which all tables run, in seconds since the epoch."""

    def __init__(
        self,
        store: Store,
        workers: Workers,
        limits: Limits,
        club: Club,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.clock, self.club = clock, club
        self.rooms: dict[str, Room] = {}
        self._store, self._workers, self._limits = store, workers, limits
        self._own_quota = Quota("server", limits)  # for the work that no call has caused
        self._advancing: dict[str, asyncio.Task[None]] = {}
        self._stopping = False
        self._last_awake = self._awake_since = clock()

    def seconds_up(self) -> float:
        """The time since the last outage: a restart, a failure of the store, or a suspension.

        It must be called several times a second, since that is how it notices a suspension.
        """
        now = self.clock()  # the monotonic clock stands still while the machine sleeps
        if not 0 <= now - self._last_awake <= _SUSPENSION_SECONDS:
            self._awake_since = now
        self._last_awake = now
        return min(now - self._awake_since, time.monotonic() - self._store.healthy_since)

    async def room(self, table_id: str) -> Room:
        """The table's room, from memory if it is there, so it may be out of date."""
        room = self.rooms.get(table_id)
        # An old or a waiting table may have been deleted. Saving the copy in memory would bring
        # its row back without its deals and events, so those tables are always read again.
        expiry = self.clock() - self._limits.expire_seconds
        if room is None or room.table.now < expiry or not room.table.started:
            return await self.fresh_room(table_id)
        return _entered(room)

    async def fresh_room(self, table_id: str) -> Room:
        """The table's room, with every change that any server had acknowledged before this call."""
        if not table_id:
            raise bad_request("table_id", tr("is missing"))
        known = self.rooms[table_id].table if table_id in self.rooms else None
        with self._store.logging_damage(table_id):
            row = await self._store.load(table_id) if TABLE_ID.fullmatch(table_id) else None
            loaded = await self._first_load(row) if row and table_id not in self.rooms else None
            room = self.rooms.get(table_id)
            if row is None:
                if room and room.table is known:
                    self.rooms.pop(table_id).close(_no_such_table())
                raise _no_such_table()
            if room is None:
                room = self._add(loaded or checked_table(row))
            elif row.version != room.table.version:
                table = checked_table(row)
                # An earlier version is believed too, since a backup may have been restored.
                if table.version > room.table.version or room.table is known:
                    room.show(table)
        return _entered(room)

    async def latest(self, table_id: str) -> TableState:
        return (await self.fresh_room(table_id)).table

    def listed_table(self, row: Row) -> TableState | None:
        """The table of a row in a listing, without giving it a room. None if it is damaged."""
        room = self.rooms.get(row.id)
        if room and room.table.version == row.version:
            return room.table
        with suppress(DamageError), self._store.logging_damage(row.id):
            return checked_table(row)
        return None

    async def create(self, table: TableState) -> bool:
        """False if a table with its id exists."""
        return await self._save(None, table)

    async def change(
        self, table_id: str, action: Action, *, is_call: bool = True
    ) -> tuple[TableState, TableState]:
        """Returns the table before and after the action: the same one twice if nothing changed.

        `is_call` is False for the server's own changes, which busy workers never refuse.
        """
        room = await self.room(table_id)
        async with room.lock:
            for _ in range(_ATTEMPTS):
                before, table = room.table, room.table.draft(self.clock())
                try:
                    action(table)
                except (Refusal, IllegalMove):
                    # A stale copy may refuse wrongly, so check that this one is the latest.
                    if (room := await self.fresh_room(table_id)).table is before:
                        raise
                    continue
                flow.settle(table)
                changed = table.differs_from(before)
                if changed and await self._save(before, table, is_call):
                    return before, table
                if (room := await self.fresh_room(table_id)).table is before and not changed:
                    return before, before
        raise Refusal("try_again", tr("the table is changing too fast: try again"), 0.1)

    async def events(self, table: TableState, after: int) -> list[TableEvent]:
        """The next page of events, with all hands shown. It is empty only if none follows."""
        check_sequence(after, table.sequence)
        if after >= table.log_after:
            return table.log[after - table.log_after :]
        with self._store.logging_damage(table.id):
            page = await self._store.event_page(table.id, after)
            if page is not None:
                with reading("a page of its events"):
                    events = unpack(page.events)
                if page.last_sequence - len(events) <= after:
                    return events[after - page.last_sequence :]
            await self.fresh_room(table.id)  # which refuses if the table has expired
            raise DamageError(f"the events after number {after} are missing")

    @property
    def advancing(self) -> int:
        """How many tables `advance` is busy with."""
        return len(self._advancing)

    def advance(self, table_id: str, quota: Quota | None = None) -> None:
        """Makes, in the background, the moves of slow bots and of clocks that have run out."""
        if table_id not in self._advancing and not self._stopping:
            work = self._advance(table_id, quota or self._own_quota)
            self._advancing[table_id] = asyncio.create_task(work)

    def forget_idle(self, seconds: float) -> None:
        since = time.monotonic() - seconds
        for table_id, room in list(self.rooms.items()):
            if room.used < since and not (room.watchers or room.lock.locked()):
                del self.rooms[table_id]

    def stop(self) -> None:
        """Ends the streams and the background work. Calls in progress may still finish."""
        self._stopping = True
        for task in self._advancing.values():
            task.cancel()
        for room in self.rooms.values():
            room.close(_stopping())

    async def _first_load(self, row: Row) -> TableState:
        """Fills in `last_deal` from the record, for a row of a release that did not store it."""
        table = checked_table(row)
        people = [one for one in table.people + table.departed if one.last_deal == UNKNOWN_DEAL]
        if people:
            script, played = await self._store.deal(table.id, 0), {}
            # A damaged record costs only the review, and is logged when someone asks for it.
            with suppress(DamageError), reading("its last finished deal"):
                deal = standings.recorded_deal(
                    deals.record_header(table.match.rules) + (script or "")
                )
                played = {one.person: deal.number for one in standings.line_up_in(table, deal)}
            for person in people:
                person.last_deal = played.get(person.id, 0)
        return table

    async def _save(
        self, before: TableState | None, table: TableState, is_call: bool = True
    ) -> bool:
        began = time.perf_counter()
        while (bot := table.bot_to_move) and bot not in SLOW_BOTS:
            if time.perf_counter() - began > _BOTS_SECONDS_AT_ONCE:
                await asyncio.sleep(0)
                began = time.perf_counter()
            deals.move_for_bot(table, move_in(table.match.deal, bot))
        if bot and is_call and table.has_only_bots:
            self._workers.admit()  # only a table of bots alone is refused for busy workers
        clock.wind(table)
        on_saved = partial(self._saved, table, current_quota.get(self._own_quota) if bot else None)
        change = to_change(table, profile_writes(before, table, self.club))
        with self._store.logging_damage(table.id):
            return await self._store.save(change, on_saved)

    def _saved(self, table: TableState, payer_of_slow_bot: Quota | None) -> None:
        table.new_deals, table.new_page, table.newly_played = (), None, ()
        room = self.rooms.get(table.id) or self._add(table)
        if table.version > room.table.version:
            room.show(table)
        if payer_of_slow_bot:
            self.advance(table.id, payer_of_slow_bot)

    def _add(self, table: TableState) -> Room:
        room = self.rooms[table.id] = Room(table)
        if self._stopping:
            room.close(_stopping())
        return room

    async def _advance(self, table_id: str, quota: Quota) -> None:
        """After a failure the table is still due in the store, so it is tried again."""
        current_quota.set(quota)
        current_caller.set(SERVER)
        try:
            await quota.other_work.run(self._make_due_moves(table_id))
        except DamageError:
            await asyncio.sleep(_PAUSE_AFTER_FAULT)
        except Refusal:
            await asyncio.sleep(0.5)
        except Exception as error:
            log_fault(error, table=table_id)
            await asyncio.sleep(_PAUSE_AFTER_FAULT)
        finally:
            del self._advancing[table_id]

    async def _make_due_moves(self, table_id: str) -> None:
        while action := await self._due_action(await self.latest(table_id)):
            await self.change(table_id, action, is_call=False)

    async def _due_action(self, table: TableState) -> Action | None:
        if (expiry := leases.next_expiry(table)) and expiry <= self.clock():
            after_outage = self.seconds_up() < min(leases.ABSENCE_SECONDS, _GRACE_SECONDS)
            return partial(leases.expire, after_outage=after_outage)
        if (bot := table.bot_to_move) and bot in SLOW_BOTS:
            run = self._workers.run_move if table.seated else self._workers.run
            move = await run(choose, bot, table.match.deal.view(table.match.deal.turn))
            return partial(actions.answer_for_bot, turn_id=table.turn_id, move=move)
        is_late = table.deadline is not None and table.deadline <= self.clock()
        if is_late and self.seconds_up() >= min(table.options.turn_seconds or 0, _GRACE_SECONDS):
            return actions.time_out
        return None


def _entered(room: Room) -> Room:
    """Every use of a table passes through here, so no call can show a daily one to a stranger."""
    table = room.table
    if table.policy.is_daily and not current_caller.get().may_act_for(table.dealt_to[0], table.id):
        raise _no_such_table()
    room.used = time.monotonic()
    return room


def _no_such_table() -> Refusal:
    return Refusal("no_such_table", tr("there is no such table: it may have expired"))


def _stopping() -> Refusal:
    return Refusal("server_stopping", tr("the server is stopping: reconnect"), 0.2)
