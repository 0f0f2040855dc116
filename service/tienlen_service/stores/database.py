"""The SQL that both databases run. Every method blocks, and each thread has its own connection."""

from __future__ import annotations

import secrets
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any, ClassVar, TypeVar

from tienlen_service.settings import StartError
from tienlen_service.stores.errors import DamageError, StorageError
from tienlen_service.stores.migrations import MIGRATIONS, SCHEMA_VERSION
from tienlen_service.stores.schema import Change, EventPage, FinishedDeal, Row, StoredTable

T = TypeVar("T")

POSTGRES_SCHEMES = ("postgresql://", "postgres://")
MAX_PARAMETERS = 999  # of a statement, in SQLite before 3.32
MAX_BATCH = MAX_PARAMETERS // len(Row._fields)
_AT_ONCE_SECONDS = 1  # a dead connection fails within this time, and a wait for a lock after it

_NEW_VALUES = ", ".join(f"{column} = excluded.{column}" for column in Row._fields[1:])
_IF_NEXT_VERSION = (
    f" ON CONFLICT (id) DO UPDATE SET {_NEW_VALUES}"
    " WHERE tienlen_tables.version = excluded.version - 1"
)


class _Overtaken(Exception):
    """Another version of some table in the batch was written first."""


class Database(ABC):
    name: str  # for messages; it holds no password
    blob: ClassVar[str]
    begin_write: ClassVar[str]
    begin_read: ClassVar[str]  # starts a transaction that sees the database at one moment
    errors: ClassVar[tuple[type[Exception], ...]]
    pushes_changes: ClassVar[bool]  # if so, `changed_elsewhere` waits for news, briefly

    def __init__(self, read_only: bool) -> None:
        self.read_only = read_only
        self._connections: dict[int, Any] = {}
        self._closing = threading.Lock()
        self._interruptions = 0
        self.received: deque[tuple[str, bytes]] = deque()  # other servers' broadcasts, by table

    @abstractmethod
    def changed_elsewhere(self) -> dict[str, int] | None:
        """The versions that other servers have written since the last call, by table.

        None means that any table may have changed.
        """

    def broadcast(self, table_id: str, message: bytes) -> None:
        """Only a database that `pushes_changes` can do this."""
        raise NotImplementedError

    @abstractmethod
    def _connect(self) -> Any:
        """A connection that commits each statement, outside a transaction."""

    @abstractmethod
    def _interrupt(self, connection: Any) -> None:
        """Makes whatever another thread is doing on the connection fail. It does not block."""

    @abstractmethod
    def _explain(self, error: Exception) -> StorageError | DamageError: ...

    @abstractmethod
    def _has_schema(self) -> bool:
        """Whether the table `tienlen_meta` exists."""

    @abstractmethod
    def _before_migrating(self) -> None:
        """Runs first in the migrations' transaction, and keeps other servers out of theirs."""

    @abstractmethod
    def _before_commit(self, rows: Sequence[Row]) -> None: ...

    def prepare(self) -> str:
        """Brings the schema up to date. Returns the key from which tokens are derived."""
        self.migrate()
        with self._starting("open"):
            return self._attempt(self._meta)["key"]

    def migrate(self) -> int:
        """Runs the migrations that are due, all or none. Returns the version that it found."""
        found = self.schema_version()
        if found == SCHEMA_VERSION:  # so a role that may not change the schema can still serve
            return found
        with self._starting("migrate" if found else "set up"):
            return self._transaction(self._migrate)

    def schema_version(self) -> int:
        """0 for an empty database. Raises `StartError` if this release cannot read it."""
        with self._starting("open"):
            return self._attempt(self._schema_version)

    def check_exists(self) -> int:
        """Returns the schema's version, however new. Raises `StartError` if it has none."""
        with self._starting("open"):
            if version := self._attempt(self._stored_version):
                return version
        raise StartError(f"{self.name} is not the database of a tienlen server")

    def file_faults(self) -> list[str]:
        """What the database's own check finds wrong with its files, if it has such a check."""
        return []

    def row(self, table_id: str) -> Row | None:
        return self._attempt(lambda: self._row(table_id))

    def whole_table(self, table_id: str) -> StoredTable | None:
        """Read in one transaction, so that its parts agree even while a server changes it."""

        def work() -> StoredTable | None:
            sql = "SELECT {} WHERE table_id = ? ORDER BY 1"
            deals = sql.format("ordinal, number, script FROM tienlen_deals")
            pages = sql.format("last_sequence, events FROM tienlen_events")
            return (row := self._row(table_id)) and StoredTable(
                row,
                list(map(FinishedDeal._make, self._execute(deals, [table_id]))),
                list(map(EventPage._make, self._execute(pages, [table_id]))),
            )

        return self._transaction(work, self.begin_read)

    def read(self, sql: str, *params: object) -> list[Any]:
        return self._attempt(lambda: list(self._execute(sql, params).fetchall()))

    def write(self, sql: str, *params: object) -> int:
        """Returns how many rows it changed."""

        def work() -> int:
            count: int = self._execute(sql, params).rowcount
            self._before_commit(())
            return count

        return self._transaction(work)

    def save(self, changes: Sequence[Change]) -> list[bool | DamageError]:
        """Writes changes to different tables, and says of each whether it was the next version.

        If one change cannot be written, the batch is halved until that change fails alone.
        """
        try:
            self._transaction(lambda: self._save_all(changes))
        except (_Overtaken, DamageError) as error:
            if len(changes) == 1:
                return [error if isinstance(error, DamageError) else False]
            half = len(changes) // 2
            return self.save(changes[:half]) + self.save(changes[half:])
        return [True] * len(changes)

    def interrupt(self) -> None:
        """Fails all the work in progress. Only a commit that has begun may still succeed."""
        self._interruptions += 1
        with self._closing:
            for connection in list(self._connections.values()):
                with suppress(OSError, *self.errors):
                    self._interrupt(connection)

    def close(self) -> None:
        while self._connections:
            with suppress(*self.errors):
                self._connections.popitem()[1].close()

    @contextmanager
    def _starting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (StorageError, DamageError) as error:
            raise StartError(f"cannot {verb} the database {self.name}: {error.cause}") from None
        finally:
            self._disconnect()  # this thread may never need it again

    def _meta(self) -> dict[str, str]:
        return dict(self._execute("SELECT name, value FROM tienlen_meta").fetchall())

    def _row(self, table_id: str) -> Row | None:
        found = self._execute("SELECT * FROM tienlen_tables WHERE id = ?", [table_id]).fetchall()
        return Row(*found[0][: len(Row._fields)]) if found else None

    def _stored_version(self) -> int:
        if not self._has_schema():
            return 0
        meta = self._meta()
        version = str(meta.get("schema"))
        if not (version.isdecimal() and int(version) and meta.get("key")):
            raise StartError(f"the database {self.name} is damaged: it has no version or no key")
        return int(version)

    def _schema_version(self) -> int:
        if (version := self._stored_version()) > SCHEMA_VERSION:
            raise StartError(
                f"the database {self.name} has schema version {version},"
                f" and this release knows only up to {SCHEMA_VERSION}: upgrade tienlen"
            )
        return version

    def _migrate(self) -> int:
        self._before_migrating()
        found = self._schema_version()  # another server may have migrated in the meantime
        if not found:
            self._execute("CREATE TABLE tienlen_meta (name TEXT PRIMARY KEY, value TEXT)")
            meta = {"schema": "0", "key": secrets.token_hex(32), "probe": ""}
            self._insert("tienlen_meta", list(meta.items()))
        for step in MIGRATIONS[found:]:
            for statement in step.statements:
                self._execute(statement.format(blob=self.blob))
        sql = "UPDATE tienlen_meta SET value = ? WHERE name = 'schema'"
        self._execute(sql, [str(SCHEMA_VERSION)])
        return found

    def _save_all(self, changes: Sequence[Change]) -> None:
        # Always in the same order, so that two servers cannot deadlock.
        rows = sorted(change.row for change in changes)
        if self._insert("tienlen_tables", rows, _IF_NEXT_VERSION) != len(rows):
            raise _Overtaken
        self._insert("tienlen_deals", [(c.row.id, *deal) for c in changes for deal in c.deals])
        self._insert("tienlen_events", [(c.row.id, *c.page) for c in changes if c.page])
        self._before_commit(rows)

    def _insert(self, table: str, rows: Sequence[tuple[Any, ...]], tail: str = "") -> int:
        """Uses few statements, since this thread must wait for the GIL after each one."""
        count = 0
        for start in range(0, len(rows), MAX_BATCH):
            some = rows[start : start + MAX_BATCH]
            marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            sql = f"INSERT INTO {table} VALUES {marks}{tail}"
            count += self._execute(sql, list(chain.from_iterable(some))).rowcount
        return count

    def _transaction(self, work: Callable[[], T], begin: str = "") -> T:
        interruptions = self._interruptions

        def committed() -> T:
            self._execute(begin or self.begin_write)
            try:
                result = work()
                if self._interruptions != interruptions:
                    raise StorageError("no answer")
            except (_Overtaken, StartError, StorageError):
                self._execute("ROLLBACK")
                raise
            self._execute("COMMIT")
            return result

        return self._attempt(committed)

    def _attempt(self, work: Callable[[], T]) -> T:
        """Tries again on a new connection if an old one fails at once, as it will after a restart.

        A save that did reach the disk the first time is not repeated, since its version is taken.
        """
        began, interruptions = time.monotonic(), self._interruptions
        while True:
            was_open = threading.get_ident() in self._connections
            try:
                return work()
            except self.errors as error:
                self._disconnect()  # which also ends its transaction
                at_once = time.monotonic() < began + _AT_ONCE_SECONDS
                if not (was_open and at_once and self._interruptions == interruptions):
                    raise self._explain(error) from None

    def _execute(self, sql: str, params: Sequence[object] = ()) -> Any:
        return self._connection().execute(sql, params)

    def _connection(self) -> Any:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = self._connect()
        return self._connections[thread]

    def _disconnect(self) -> None:
        with suppress(KeyError, *self.errors):
            with self._closing:  # so that `interrupt` never touches one that is being closed
                connection = self._connections.pop(threading.get_ident())
            connection.close()
