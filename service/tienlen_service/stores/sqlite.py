"""SQLite: one file, with nothing to set up."""

from __future__ import annotations

import json
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from tienlen_service.settings import StartError
from tienlen_service.stores.database import Database
from tienlen_service.stores.errors import DamageError, StorageError
from tienlen_service.stores.schema import Row

_OLDEST = (3, 24)  # for ON CONFLICT DO UPDATE
_BUSY_SECONDS = 3
_PRAGMAS = (
    "synchronous = FULL",  # in WAL mode, NORMAL may lose the last commits to a power cut
    "fullfsync = ON",  # on macOS, a plain fsync leaves the data in the drive's cache
    "foreign_keys = ON",
)
# How SQLite fails when the disk has no room for the write-ahead log's index.
_NO_ROOM = ("SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE", "SQLITE_CANTOPEN", "SQLITE_FULL")
_VFS_WITHOUT_LOCKS = "win32-none" if os.name == "nt" else "unix-none"


class Sqlite(Database):
    blob = "BLOB"
    begin_write = "BEGIN IMMEDIATE"  # a plain BEGIN fails at once if it cannot become a write
    begin_read = "BEGIN"
    errors = (sqlite3.Error, OSError)
    pushes_changes = False

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        super().__init__(read_only)
        self.name = str(path)
        self.path = path.resolve()
        self._file: os.stat_result | None = None  # as it was when first opened
        self._data_version: tuple[sqlite3.Connection, int] | None = None

    def migrate(self) -> int:
        if sqlite3.sqlite_version_info < _OLDEST:
            raise StartError(f"SQLite {sqlite3.sqlite_version} is too old: 3.24 is needed")
        with self._opening():
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)  # it holds hands and seeds
            with closing(self._connect()) as connection:
                check_owner(connection)
                _use_write_ahead_log(connection)
        return super().migrate()

    def copy_to(self, target: sqlite3.Connection) -> None:
        """Copies every page in one read transaction, which does not hold up a server's writes."""
        self.check_exists()
        self._connection().backup(target)

    def file_faults(self) -> list[str]:
        return [fault for (fault,) in self.read("PRAGMA integrity_check(10)") if fault != "ok"]

    def close(self) -> None:
        """Leaves one whole file, with no write-ahead log beside it."""
        was_open = bool(self._connections)
        super().close()
        if was_open and not self.read_only:
            # A connection that has been interrupted skips the checkpoint when it closes.
            with suppress(*self.errors), closing(self._connect()) as last:
                last.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()

    def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        sql = "SELECT id, version FROM tienlen_tables WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self.read(sql, json.dumps(table_ids)))

    def changed_elsewhere(self) -> dict[str, int] | None:
        # The number changes when any other connection commits, so only the writer's can tell.
        [(number,)] = self.read("PRAGMA data_version")
        before, self._data_version = self._data_version, (self._connection(), number)
        return {} if before == self._data_version else None

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except self.errors as error:
            cause = self._explain(error).cause
            raise StartError(f"cannot open the database {self.name}: {cause}") from None

    def _connect(self) -> sqlite3.Connection:
        self._check_file()
        try:
            return self._open(self._access())
        except sqlite3.Error as error:
            if not (self.read_only and _code(error) in _NO_ROOM):
                raise
        # A running server would have made the index, so none is running and no lock is needed.
        log = Path(f"{self.path}-wal")
        if log.exists() and log.stat().st_size:
            # In exclusive mode, SQLite keeps the index in memory.
            return self._open(f"mode=ro&vfs={_VFS_WITHOUT_LOCKS}", "locking_mode = EXCLUSIVE")
        return self._open("mode=ro&immutable=1")

    def _open(self, access: str, *first_pragmas: str) -> sqlite3.Connection:
        with ExitStack() as on_failure:
            connection = sqlite3.connect(
                f"{self.path.as_uri()}?{access}",
                uri=True,
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,  # only for `interrupt`, and `close` after the threads end
            )
            on_failure.callback(connection.close)
            connection.text_factory = _text
            for pragma in (*first_pragmas, *_PRAGMAS, f"query_only = {self.read_only}"):
                connection.execute(f"PRAGMA {pragma}")
            on_failure.pop_all()
        return connection

    def _access(self) -> str:
        """No mode here creates the file, so an empty database never stands in for a lost one."""
        if self.read_only and os.path.exists(f"{self.path}-wal"):
            return "mode=ro"  # leaves the log as a server, or a crash, left it
        if self.read_only and not os.access(self.path.parent, os.W_OK):
            return "mode=ro&immutable=1"  # even a reader would have to create the log
        return "mode=rw"  # for a reader too, since only this mode deletes the log that it creates

    def _interrupt(self, connection: sqlite3.Connection) -> None:
        connection.interrupt()

    def _explain(self, error: Exception) -> StorageError | DamageError:
        cause = getattr(error, "strerror", None) or str(error)
        if isinstance(error, sqlite3.IntegrityError) or _code(error).startswith("SQLITE_CORRUPT"):
            return DamageError(cause)
        return StorageError(cause, full=_code(error) == "SQLITE_FULL")

    def _has_schema(self) -> bool:
        sql = "SELECT 1 FROM sqlite_master WHERE name = 'tienlen_meta'"
        return bool(self._execute(sql).fetchall())

    def _before_migrating(self) -> None:
        pass  # BEGIN IMMEDIATE has shut the other servers out

    def _lock_profiles(self) -> None:
        pass  # BEGIN IMMEDIATE has shut the other servers out

    def _before_commit(self, rows: Sequence[Row]) -> None:
        self._check_file()

    def _check_file(self) -> None:
        """SQLite would write on to a deleted file, and apply its log to one put in its place."""
        found = self.path.stat()
        if self._file is None:
            if self.path.is_dir():
                raise OSError("this is a folder")
            self._file = found
        if not os.path.samestat(found, self._file):
            raise OSError("the file has been replaced: restart the server")


def check_owner(connection: sqlite3.Connection) -> None:
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if names and "tienlen_meta" not in names:
        raise OSError("it belongs to another program")


def is_corrupt(error: sqlite3.Error) -> bool:
    return _code(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _code(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


def _text(stored: bytes) -> str | bytes:
    """Damaged text stays bytes, so that it spoils its own row and not the whole query."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            return connection.execute("PRAGMA journal_mode = WAL").close()
        except sqlite3.OperationalError as error:
            # When two servers start together, SQLite does not wait for this lock by itself.
            if _code(error) != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
