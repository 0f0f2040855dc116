"""The database as the event loop uses it: on other threads, with writes committed together."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tienlen_service.logs import log
from tienlen_service.settings import StartError
from tienlen_service.stores.database import MAX_BATCH, MAX_PARAMETERS, Database, StorageError
from tienlen_service.stores.schema import Change, EventPage, FinishedDeal, Row
from tienlen_service.stores.sqlite import Sqlite

T = TypeVar("T")

_READERS = 2
_POLL_SECONDS = 0.1
_PATIENCE_SECONDS = 10  # for a database that neither answers nor fails
_EXPIRED_AT_ONCE = 50  # so that moves get their turn between the deletions


class _Waiting(NamedTuple):
    change: Change
    on_saved: Callable[[], None]
    outcome: asyncio.Future[bool]


def open_database(where: str) -> Database:
    if where.startswith(("postgresql://", "postgres://")):
        try:
            from tienlen_service.stores.postgres import Postgres
        except ImportError:
            raise StartError('PostgreSQL needs an extra: pip install ".[postgres]"') from None
        return Postgres(where)
    if "://" in where or where in ("", ":memory:"):
        raise StartError("--db takes the path of a SQLite file, or a postgresql:// URL")
    return Sqlite(Path(where).expanduser())


class Store:
    """Any method may raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self.key = database.prepare()
        self.healthy, self.healthy_since = True, time.monotonic()
        self._database = database
        self._writer = ThreadPoolExecutor(1, "tienlen-writer")
        self._readers = ThreadPoolExecutor(_READERS, "tienlen-reader")
        self._listener = ThreadPoolExecutor(1, "tienlen-listener")
        self._waiting: list[_Waiting] = []
        self._committing: asyncio.Task[None] | None = None

    def save(self, change: Change, on_saved: Callable[[], None]) -> asyncio.Future[bool]:
        """True once the change is on disk, and False if another version got there first.

        `on_saved` runs even if the caller has stopped waiting, as it does when a client hangs up.
        """
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(change, on_saved, outcome))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_all())
        return outcome

    async def load(self, table_id: str) -> Row | None:
        found = await self._read("SELECT * FROM tienlen_tables WHERE id = ?", table_id)
        return Row(*found[0]) if found else None

    async def listed(self, listing: int, since: float, after_id: str, limit: int) -> list[Row]:
        sql = "SELECT * FROM tienlen_tables WHERE listing > 0 AND listing >= ? AND touched > ?"
        sql += " AND id > ? ORDER BY id LIMIT ?"
        found = await self._read(sql, listing, since, after_id, limit)
        return list(map(Row._make, found))

    async def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        for start in range(0, len(table_ids), MAX_PARAMETERS):
            some = table_ids[start : start + MAX_PARAMETERS]
            sql = (
                f"SELECT id, version FROM tienlen_tables WHERE id IN ({','.join('?' * len(some))})"
            )
            found.update(await self._read(sql, *some))
        return found

    async def due(self, now: float) -> list[str]:
        sql = "SELECT id FROM tienlen_tables WHERE due <= ? ORDER BY due LIMIT 1000"
        return [table_id for (table_id,) in await self._read(sql, now)]

    async def count(self) -> int:
        return int((await self._read("SELECT count(*) FROM tienlen_tables"))[0][0])

    async def event_page(self, table_id: str, after: int) -> EventPage | None:
        """The page that holds the event after this one."""
        sql = "SELECT last_sequence, events FROM tienlen_events WHERE table_id = ?"
        sql += " AND last_sequence > ? ORDER BY last_sequence LIMIT 1"
        found = await self._read(sql, table_id, after)
        return EventPage(*found[0]) if found else None

    async def deals(self, table_id: str, after: int, limit: int) -> list[FinishedDeal]:
        sql = "SELECT ordinal, number, script FROM tienlen_deals WHERE table_id = ? AND ordinal > ?"
        found = await self._read(f"{sql} ORDER BY ordinal LIMIT ?", table_id, after, limit)
        return list(map(FinishedDeal._make, found))

    async def deal(self, table_id: str, number: int) -> str | None:
        """The script of the last finished deal with that number, or with any if it is 0."""
        sql = "SELECT script FROM tienlen_deals WHERE table_id = ? AND ? IN (0, number)"
        found = await self._read(f"{sql} ORDER BY ordinal DESC LIMIT 1", table_id, number)
        return found[0][0] if found else None

    async def expire(self, touched_before: float) -> int:
        """Deletes the tables that nobody has changed since then, and returns how many."""
        old = "SELECT id FROM tienlen_tables WHERE touched < ? LIMIT 900"
        deleted = 0
        while found := [table_id for (table_id,) in await self._read(old, touched_before)]:
            for start in range(0, len(found), _EXPIRED_AT_ONCE):
                some = found[start : start + _EXPIRED_AT_ONCE]
                sql = "DELETE FROM tienlen_tables WHERE touched < ?"
                sql += f" AND id IN ({','.join('?' * len(some))})"
                deleted += await self._write(self._database.write, sql, touched_before, *some)
        return deleted

    async def changed_elsewhere(self) -> dict[str, int] | None:
        """As the database's own, after a fraction of a second at most."""
        if self._database.pushes_changes:
            return await self._on(self._listener, self._database.changed_elsewhere)
        await asyncio.sleep(_POLL_SECONDS)
        return await self._on(self._writer, self._database.changed_elsewhere)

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

    async def _commit(self, batch: list[_Waiting]) -> None:
        try:
            outcomes = await self._write(self._database.save, [one.change for one in batch])
        except Exception as error:
            for one in batch:
                if not one.outcome.done():
                    one.outcome.set_exception(error)
            return
        for one, saved in zip(batch, outcomes, strict=True):
            if saved:
                one.on_saved()
            if not one.outcome.done():
                one.outcome.set_result(saved)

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
            self._database.interrupt()  # or a move refused now might be saved much later
            error = StorageError("no answer")
        if self.healthy:
            self.healthy = False
            log("error", "storage_failed", cause=error.cause)
        raise error
