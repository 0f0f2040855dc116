"""The database as the event loop uses it: on other threads, with group commit for its writes."""

from __future__ import annotations

import asyncio
import math
import os
import re
import time
from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from tienlen_service.logs import log
from tienlen_service.refusals import Refusal
from tienlen_service.settings import StartError
from tienlen_service.stores.database import MAX_BATCH, POSTGRES_SCHEMES, Database
from tienlen_service.stores.errors import DamageError, StorageError
from tienlen_service.stores.schema import Change, EventPage, FinishedDeal, Row
from tienlen_service.stores.sqlite import Sqlite

P = ParamSpec("P")
T = TypeVar("T")

_READERS = 2
_POLL_SECONDS = 0.1
_PATIENCE_SECONDS = 10  # for a database that neither answers nor fails
# Group commit: a commit costs more than a move does, so a busy server waits for more changes
# before each one. It waits longer the more tables have changed in the last `_LATELY_SECONDS`.
_LATELY_SECONDS = 0.05
_GATHER_SECONDS_A_TABLE = 0.0003
_BUSY_TABLES = range(6, 33)
_DAMAGE_LOG_SECONDS = 3600
_DELETED_AT_ONCE = 50  # so that moves get their turn between the deletions


class _Waiting(NamedTuple):
    change: Change
    on_saved: Callable[[], None]
    outcome: asyncio.Future[bool]


def open_database(where: str, *, read_only: bool = False) -> Database:
    """`where` is a path, a PostgreSQL URL, or libpq's settings such as `host=db user=tienlen`."""
    has_settings = re.match(r"\s*\w+\s*=", where) and not os.path.exists(where)
    if where.startswith(POSTGRES_SCHEMES) or has_settings:
        try:
            from tienlen_service.stores.postgres import Postgres
        except ImportError:
            raise StartError('PostgreSQL needs an extra: pip install ".[postgres]"') from None
        return Postgres(where, read_only=read_only)
    if re.search(r"(?i)://|^\s*postgres(ql)?:", where) or where in ("", ":memory:"):
        raise StartError("--db takes the path of a SQLite file, or a postgresql:// URL")
    return Sqlite(Path(os.path.expanduser(where)), read_only=read_only)


class Store:
    """Any method may raise `StorageError`, or `DamageError`, which leaves the store healthy."""

    def __init__(self, database: Database) -> None:
        self.key = database.prepare()
        self.healthy, self.healthy_since = True, time.monotonic()
        self._database = database
        self._writer = ThreadPoolExecutor(1, "tienlen-writer")
        self._readers = ThreadPoolExecutor(_READERS, "tienlen-reader")
        self._listener = ThreadPoolExecutor(1, "tienlen-listener")
        self._waiting: list[_Waiting] = []
        self._committing: asyncio.Task[None] | None = None
        self._last_saves: deque[tuple[float, str]] = deque(maxlen=_BUSY_TABLES[-1])
        self._damage_logged: dict[str, float] = {}  # when, by table

    @contextmanager
    def logging_damage(self, table_id: str) -> Iterator[None]:
        """Logs a `DamageError` in the block with the table's id, at most once an hour for each."""
        try:
            yield
        except DamageError as error:
            now = time.monotonic()
            if self._damage_logged.get(table_id, -math.inf) + _DAMAGE_LOG_SECONDS < now:
                self._damage_logged[table_id] = now
                log("error", "table_damaged", table=table_id, cause=error.cause)
            raise

    def save(self, change: Change, on_saved: Callable[[], None]) -> asyncio.Future[bool]:
        """True once the change is on disk, and False if another version got there first.

        `on_saved` runs even if the caller has stopped waiting, as it does when a client hangs up.
        """
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(change, on_saved, outcome))
        self._last_saves.append((time.monotonic(), change.row.id))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_all())
        return outcome

    async def query(
        self, work: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """See `Database.query`. Its refusals are in the caller's language."""
        bound = partial(self._database.query, lambda database: work(database, *args, **kwargs))
        return await self._on(self._readers, copy_context().run, bound)

    async def transact(
        self, work: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """See `Database.transact`."""
        bound = partial(self._database.transact, lambda database: work(database, *args, **kwargs))
        return await self._write(copy_context().run, bound)

    async def load(self, table_id: str) -> Row | None:
        return await self._on(self._readers, self._database.row, table_id)

    async def listed(self, listing: int, since: float, after_id: str, limit: int) -> list[Row]:
        sql = """SELECT * FROM tienlen_tables
            WHERE listing > 0 AND listing >= ? AND touched > ? AND id > ? ORDER BY id LIMIT ?"""
        found = await self._read(sql, listing, since, after_id, limit)
        return list(map(Row._make, found))

    async def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        if not table_ids:
            return {}
        return await self._on(self._readers, self._database.versions, table_ids)

    async def due(self, now: float, limit: int) -> list[str]:
        sql = "SELECT id FROM tienlen_tables WHERE due <= ? ORDER BY due LIMIT ?"
        return [table_id for (table_id,) in await self._read(sql, now, limit)]

    async def count(self) -> int:
        return int((await self._read("SELECT count(*) FROM tienlen_tables"))[0][0])

    async def event_page(self, table_id: str, after: int) -> EventPage | None:
        """The page that holds the event after this one."""
        sql = """SELECT last_sequence, events FROM tienlen_events
            WHERE table_id = ? AND last_sequence > ? ORDER BY last_sequence LIMIT 1"""
        found = await self._read(sql, table_id, after)
        return EventPage(*found[0]) if found else None

    async def deals(self, table_id: str, after: int, limit: int) -> list[FinishedDeal]:
        sql = """SELECT ordinal, number, script FROM tienlen_deals
            WHERE table_id = ? AND ordinal > ? ORDER BY ordinal LIMIT ?"""
        found = await self._read(sql, table_id, after, limit)
        return list(map(FinishedDeal._make, found))

    async def deal(self, table_id: str, number: int) -> str | None:
        """The script of the last finished deal with that number, or with any if it is 0."""
        sql = """SELECT script FROM tienlen_deals
            WHERE table_id = ? AND ? IN (0, number) ORDER BY ordinal DESC LIMIT 1"""
        found = await self._read(sql, table_id, number)
        return found[0][0] if found else None

    async def rewrite(
        self, table_id: str, deals: Sequence[FinishedDeal] = (), pages: Sequence[EventPage] = ()
    ) -> None:
        """Replaces some of a table's archive, which only the deletion of a profile does."""
        if deals:
            sql = "UPDATE tienlen_deals SET script = ? WHERE table_id = ? AND ordinal = ?"
            await self.transact(
                Database.run_many, sql, [(d.script, table_id, d.ordinal) for d in deals]
            )
        for last_sequence, events in pages:
            sql = "UPDATE tienlen_events SET events = ? WHERE table_id = ? AND last_sequence = ?"
            await self.transact(Database.run, sql, events, table_id, last_sequence)

    async def expire(
        self, touched_before: float, *, waiting_only: bool = False, spare: Container[str] = ()
    ) -> int:
        """Deletes the tables that nobody has changed since then, and returns how many."""
        sql = "SELECT id FROM tienlen_tables WHERE touched < ?"
        if waiting_only:
            sql = "SELECT id FROM tienlen_tables WHERE touched < ? AND started = 0"
        found = await self._read(sql, touched_before)
        old = [(table_id, touched_before) for (table_id,) in found if table_id not in spare]
        return await self.delete_each(
            "DELETE FROM tienlen_tables WHERE id = ? AND touched < ?", old
        )

    async def delete_each(self, sql: str, rows: Sequence[Sequence[object]]) -> int:
        """Runs a DELETE for each row of parameters, and returns how many rows went."""
        deleted = 0
        for start in range(0, len(rows), _DELETED_AT_ONCE):
            some = rows[start : start + _DELETED_AT_ONCE]
            deleted += await self.transact(Database.run_many, sql, some)
        return deleted

    async def changed_elsewhere(self) -> dict[str, int] | None:
        """See `Database.changed_elsewhere`. It returns within a fraction of a second."""
        if self._database.pushes_changes:
            return await self._on(self._listener, self._database.changed_elsewhere)
        await asyncio.sleep(_POLL_SECONDS)
        return await self._on(self._writer, self._database.changed_elsewhere)

    async def broadcast(self, table_id: str, message: bytes) -> None:
        """Sends a short message to the other servers that are running now. It is not stored."""
        if self._database.pushes_changes:
            await self._on(self._readers, self._database.broadcast, table_id, message)

    def broadcasts(self) -> Iterator[tuple[str, bytes]]:
        """What other servers have sent, by table, as far as `changed_elsewhere` has seen."""
        while self._database.received:
            yield self._database.received.popleft()

    async def probe(self) -> None:
        """Writes something, to find out whether the store is healthy again."""
        sql = "UPDATE tienlen_meta SET value = ? WHERE name = 'probe'"
        await self._write(self._database.write, sql, str(time.time()))

    async def close(self) -> None:
        if self._committing:
            await self._committing
        pools = self._writer, self._readers, self._listener
        for threads in pools:
            threads.shutdown(wait=False, cancel_futures=True)
        self._database.interrupt()
        for threads in pools:
            threads.shutdown()
        self._database.close()

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                await self._gather()
                batch: dict[str, _Waiting] = {}
                later = []
                for one in self._waiting:
                    if len(batch) < MAX_BATCH and one.change.row.id not in batch:
                        batch[one.change.row.id] = one
                    else:
                        later.append(one)
                self._waiting = later
                await self._commit(list(batch.values()))
        finally:
            self._committing = None

    async def _gather(self) -> None:
        since = time.monotonic() - _LATELY_SECONDS
        busy = len({table_id for when, table_id in self._last_saves if when > since})
        if busy in _BUSY_TABLES and len(self._waiting) < busy / 2:
            await asyncio.sleep(busy * _GATHER_SECONDS_A_TABLE)

    async def _commit(self, batch: list[_Waiting]) -> None:
        try:
            outcomes = await self._write(self._database.save, [one.change for one in batch])
        except Exception as error:
            for one in batch:
                if not one.outcome.done():
                    one.outcome.set_exception(error)
            return
        for one, outcome in zip(batch, outcomes, strict=True):
            if outcome is True:
                one.on_saved()
            if one.outcome.done():
                continue
            if isinstance(outcome, Refusal):
                one.outcome.set_exception(outcome)
            else:
                one.outcome.set_result(outcome)

    async def _read(self, sql: str, *params: object) -> list[Any]:
        return await self._on(self._readers, self._database.read, sql, *params)

    async def _write(self, work: Callable[..., T], *arguments: object) -> T:
        result = await self._on(self._writer, work, *arguments)
        if not self.healthy:  # only a write proves it: a full disk can still be read
            self.healthy, self.healthy_since = True, time.monotonic()
            log("info", "storage_recovered")
        return result

    async def _on(self, threads: ThreadPoolExecutor, work: Callable[..., T], *args: object) -> T:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(threads, work, *args)
        except StorageError as raised:
            error = raised
        except TimeoutError:
            self._database.interrupt()  # otherwise a move that is refused now might be saved later
            error = StorageError("no answer")
        if self.healthy:
            self.healthy = False
            log("error", "storage_failed", cause=error.cause)
        raise error
