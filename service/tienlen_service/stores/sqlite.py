"""SQLite: one file, with nothing to set up."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from tienlen_service.settings import StartError
from tienlen_service.stores.database import Database, StorageError
from tienlen_service.stores.schema import Row

_OLDEST = (3, 24)  # for ON CONFLICT DO UPDATE
_BUSY_SECONDS = 3
_PRAGMAS = (
    "synchronous = FULL",  # in WAL mode, NORMAL may lose the last commits to a power cut
    "fullfsync = ON",  # on macOS, a plain fsync leaves the data in the drive's cache
    "foreign_keys = ON",
)


class Sqlite(Database):
    blob = "BLOB"
    begin = "BEGIN IMMEDIATE"  # a plain BEGIN may fail to become a write, and without waiting
    errors = (sqlite3.Error, OSError)
    pushes_changes = False

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.name = str(path)
        self._path = path.absolute()
        self._data_version: tuple[sqlite3.Connection, int] | None = None

    def migrate(self) -> int:
        if sqlite3.sqlite_version_info < _OLDEST:
            raise StartError(f"SQLite {sqlite3.sqlite_version} is too old: 3.24 is needed")
        try:
            self._create()
        except self.errors as error:
            cause = self._explain(error).cause
            raise StartError(f"cannot open the database {self.name}: {cause}") from None
        return super().migrate()

    def close(self) -> None:
        """Leaves one whole file, with no write-ahead log beside it."""
        was_open = bool(self._connections)
        super().close()
        if was_open:
            # A connection that has been interrupted skips the checkpoint when it closes.
            with suppress(*self.errors), closing(self._connect()) as last:
                last.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()

    def changed_elsewhere(self) -> dict[str, int] | None:
        # The number changes when any other connection commits, so only the writer's can tell.
        [(number,)] = self.read("PRAGMA data_version")
        before, self._data_version = self._data_version, (self._connection(), number)
        return {} if before == self._data_version else None

    def _create(self) -> None:
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)  # it holds hands and seeds
        if self._path.is_dir():
            raise OSError("this is a folder")
        self._file = self._path.stat()
        with closing(self._connect()) as connection:
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if names and "tienlen_meta" not in names:
                raise OSError("it belongs to another program")
            deadline = time.monotonic() + _BUSY_SECONDS
            while True:
                try:
                    connection.execute("PRAGMA journal_mode = WAL").close()
                    return
                except sqlite3.OperationalError as error:
                    # Two servers that start together: here SQLite does not wait by itself.
                    if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                        raise
                    time.sleep(0.05)

    def _connect(self) -> sqlite3.Connection:
        self._check_file()
        with ExitStack() as on_failure:
            connection = sqlite3.connect(
                f"{self._path.as_uri()}?mode=rw",  # never an empty database in place of a lost one
                uri=True,
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,  # only for `interrupt`, and `close` after the threads end
            )
            on_failure.callback(connection.close)
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            on_failure.pop_all()
        return connection

    def _interrupt(self, connection: sqlite3.Connection) -> None:
        connection.interrupt()

    def _explain(self, error: Exception) -> StorageError:
        full = getattr(error, "sqlite_errorname", "") == "SQLITE_FULL"
        return StorageError(getattr(error, "strerror", None) or str(error), full=full)

    def _has_schema(self) -> bool:
        sql = "SELECT 1 FROM sqlite_master WHERE name = 'tienlen_meta'"
        return bool(self._execute(sql).fetchall())

    def _before_migrating(self) -> None:
        pass  # BEGIN IMMEDIATE has shut the other servers out

    def _before_commit(self, rows: Sequence[Row]) -> None:
        self._check_file()

    def _check_file(self) -> None:
        """SQLite would write on to a deleted file, and apply its log to one put in its place."""
        if not os.path.samestat(self._path.stat(), self._file):
            raise OSError("the file has been replaced: restart the server")
