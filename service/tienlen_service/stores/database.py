"""The SQL that both databases run. Every method blocks, and each thread has its own connection."""

from __future__ import annotations

import secrets
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any, ClassVar, TypeVar

from tienlen_service.refusals import Refusal
from tienlen_service.settings import StartError
from tienlen_service.stores.errors import DamageError, StorageError
from tienlen_service.stores.migrations import MIGRATIONS, SCHEMA_VERSION
from tienlen_service.stores.schema import Change, EventPage, FinishedDeal, Row, StoredTable

T = TypeVar("T")

POSTGRES_SCHEMES = ("postgresql://", "postgres://")
MAX_BATCH = 111  # changes in a commit; PostgreSQL's notice of them must fit in 8,000 bytes
# A failure this quick means a dead connection, and is retried. A wait for a lock takes longer.
_AT_ONCE_SECONDS = 1

_SAVE_IF_NEXT_VERSION = """
    INSERT INTO tienlen_tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET
        version = excluded.version, listing = excluded.listing, due = excluded.due,
        touched = excluded.touched, state = excluded.state, script = excluded.script,
        events = excluded.events, started = excluded.started
    WHERE tienlen_tables.version = excluded.version - 1"""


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

    @abstractmethod
    def versions(self, table_ids: Sequence[str]) -> dict[str, int]: ...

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
    def _lock_profiles(self) -> None:
        """Runs first in a transaction that may touch profiles, and keeps any other such out."""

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
            deals = (
                "SELECT ordinal, number, script FROM tienlen_deals WHERE table_id = ? ORDER BY 1"
            )
            pages = "SELECT last_sequence, events FROM tienlen_events WHERE table_id = ? ORDER BY 1"
            return (row := self._row(table_id)) and StoredTable(
                row,
                list(map(FinishedDeal._make, self.rows(deals, table_id))),
                list(map(EventPage._make, self.rows(pages, table_id))),
            )

        return self._transaction(work, self.begin_read)

    def read(self, sql: str, *params: object) -> list[Any]:
        return self._attempt(lambda: self.rows(sql, *params))

    def write(self, sql: str, *params: object) -> int:
        """Returns how many rows it changed."""
        return self.transact(Database.run, sql, *params)

    def query(self, work: Callable[..., T], *arguments: object) -> T:
        """Calls `work(self, *arguments)`, which only reads."""
        return self._attempt(lambda: work(self, *arguments))

    def snapshot(self, work: Callable[..., T], *arguments: object) -> T:
        """As `query`, for reads that must all see the database at one moment."""
        return self._transaction(lambda: work(self, *arguments), self.begin_read)

    def transact(self, work: Callable[..., T], *arguments: object) -> T:
        """Calls `work(self, *arguments)` in a transaction, which is undone if it raises.

        These run one at a time across all servers, so what `work` has read stays true.
        """

        def serialised() -> T:
            self._lock_profiles()
            result = work(self, *arguments)
            self._before_commit(())
            return result

        return self._transaction(serialised)

    def rows(self, sql: str, *params: object) -> list[Any]:
        """For use within `query`, `snapshot` or `transact`, as are the next three."""
        return list(self._execute(sql, params).fetchall())

    def value(self, sql: str, *params: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(sql, *params)), None)

    def run(self, sql: str, *params: object) -> int:
        """Returns how many rows it changed."""
        return int(self._execute(sql, params).rowcount)

    def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> int:
        """Runs the statement once for each row of parameters."""
        if not rows:
            return 0
        # After an error, an open cursor would keep SQLite's lock while the traceback lives.
        with closing(self._connection().cursor()) as cursor:
            cursor.executemany(self._in_dialect(sql), rows)
            return int(cursor.rowcount)

    def save(self, changes: Sequence[Change]) -> list[bool | Refusal]:
        """Writes changes to different tables, and says of each whether it was the next version.

        If one change cannot be written, the batch is halved until that change fails alone.
        """
        try:
            self._transaction(lambda: self._save_all(changes))
        except StorageError:
            raise
        except (_Overtaken, Refusal) as error:
            if len(changes) == 1:
                return [error if isinstance(error, Refusal) else False]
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
            self.run_many("INSERT INTO tienlen_meta VALUES (?, ?)", list(meta.items()))
        for step in MIGRATIONS[found:]:
            for statement in step.statements:
                self._execute(statement.format(blob=self.blob))
        sql = "UPDATE tienlen_meta SET value = ? WHERE name = 'schema'"
        self._execute(sql, [str(SCHEMA_VERSION)])
        return found

    def _save_all(self, changes: Sequence[Change]) -> None:
        writes = [write for change in changes for write in change.writes]
        if writes:
            self._lock_profiles()
        # Always in the same order, so that two servers cannot deadlock.
        rows = sorted(change.row for change in changes)
        if self.run_many(_SAVE_IF_NEXT_VERSION, rows) != len(rows):
            raise _Overtaken
        deals = [(one.row.id, *deal) for one in changes for deal in one.deals]
        self.run_many("INSERT INTO tienlen_deals VALUES (?, ?, ?, ?)", deals)
        pages = [(one.row.id, *one.page) for one in changes if one.page]
        self.run_many("INSERT INTO tienlen_events VALUES (?, ?, ?)", pages)
        for write in writes:
            write(self)
        self._before_commit(rows)

    def _transaction(self, work: Callable[[], T], begin: str = "") -> T:
        interruptions = self._interruptions

        def committed() -> T:
            self._execute(begin or self.begin_write)
            try:
                result = work()
                if self._interruptions != interruptions:
                    raise StorageError("no answer")
            except self.errors:
                raise
            except Exception:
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
        return self._connection().execute(self._in_dialect(sql), params)

    def _in_dialect(self, sql: str) -> str:
        return sql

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
