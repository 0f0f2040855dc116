"""PostgreSQL: several servers share it, and tell each other of changes with NOTIFY."""

from __future__ import annotations

import os
import secrets
import socket
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tienlen_service.settings import StartError
from tienlen_service.stores.database import POSTGRES_SCHEMES, Database
from tienlen_service.stores.errors import DamageError, StorageError
from tienlen_service.stores.schema import Row

_SCHEMA_LOCK = int.from_bytes(b"tienlen")
_PROFILES_LOCK = _SCHEMA_LOCK + 1
_WAIT_SECONDS = 0.2
_DAMAGE = (psycopg.IntegrityError, psycopg.DataError, psycopg.errors.DataCorrupted)

# By default libpq waits for ever to connect, and for hours on a peer that has vanished.
_UNLESS_GIVEN = {
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "8000",
    "application_name": "tienlen",
}
_READING_SESSION = "SET default_transaction_read_only = on"
_SERVING_SESSION = """
    SET statement_timeout = '5s';
    SET idle_in_transaction_session_timeout = '5s';  -- a frozen server must not keep its locks
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'"""


class Postgres(Database):
    blob = "BYTEA"
    begin_write = "BEGIN"
    begin_read = "BEGIN ISOLATION LEVEL REPEATABLE READ"
    errors = (psycopg.Error,)
    pushes_changes = True

    def __init__(self, where: str, *, read_only: bool = False) -> None:
        super().__init__(read_only)
        given = _parse(where)
        if "PGCONNECT_TIMEOUT" in os.environ:
            given.setdefault("connect_timeout", os.environ["PGCONNECT_TIMEOUT"])
        self._params: dict[str, Any] = _UNLESS_GIVEN | given | {"client_encoding": "utf8"}
        self.name = f"{given.get('dbname', 'postgres')} on {given.get('host', 'this machine')}"
        self._sender = secrets.token_hex(4)
        self._listener: Any = None

    def changed_elsewhere(self) -> dict[str, int] | None:
        return self._attempt(self._listen)

    def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        sql = "SELECT id, version FROM tienlen_tables WHERE id = ANY (?)"
        return dict(self.read(sql, list(table_ids)))

    def broadcast(self, table_id: str, message: bytes) -> None:
        payload = f"{self._sender} {table_id} {message.hex()}"
        self.read("SELECT pg_notify('tienlen_talk', ?)", payload)

    def _listen(self) -> dict[str, int] | None:
        connection = self._connection()
        if connection is not self._listener:
            connection.execute("LISTEN tienlen; LISTEN tienlen_talk")
            self._listener = connection
            return None  # notifications sent before now are lost
        versions = {}
        for notice in connection.notifies(timeout=_WAIT_SECONDS, stop_after=1):
            sender, *changes = notice.payload.split(" ")
            if sender == self._sender:
                continue
            if notice.channel == "tienlen_talk":
                self.received.append((changes[0], bytes.fromhex(changes[1])))
                continue
            for change in changes:
                table_id, _, version = change.partition(":")
                versions[table_id] = int(version)
        return versions

    def _connect(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(autocommit=True, **self._params)
        connection.execute(_READING_SESSION if self.read_only else _SERVING_SESSION)
        return connection

    def _interrupt(self, connection: psycopg.Connection[Any]) -> None:
        # A request to cancel would wait on the very server that does not answer.
        with socket.socket(fileno=socket.dup(connection.fileno())) as link:
            link.shutdown(socket.SHUT_RDWR)

    def _in_dialect(self, sql: str) -> str:
        return sql.replace("?", "%s")

    def _explain(self, error: Exception) -> StorageError | DamageError:
        # Only the first line: the detail of a failed statement may quote a row.
        cause = str(error).strip().partition("\n")[0]
        if isinstance(error, psycopg.errors.InsufficientPrivilege):
            cause += " (a role that owns the schema can run `tienlen db migrate`, and grant rights)"
        if isinstance(error, _DAMAGE):
            return DamageError(cause)
        return StorageError(cause, full=isinstance(error, psycopg.errors.DiskFull))

    def _has_schema(self) -> bool:
        # A query sees what was committed while it waited for the lock; `to_regclass` may not.
        sql = """SELECT 1 FROM pg_tables
            WHERE tablename = 'tienlen_meta' AND schemaname = ANY (current_schemas(false))"""
        return bool(self._execute(sql).fetchall())

    def _before_migrating(self) -> None:
        self._execute("SET LOCAL statement_timeout = 0")  # an index may take long to build
        self._execute("SELECT pg_advisory_xact_lock(?)", [_SCHEMA_LOCK])
        if self._execute("SHOW server_encoding").fetchone()[0] not in ("UTF8", "SQL_ASCII"):
            raise StartError(f"the database {self.name} must have the encoding UTF8")

    def _lock_profiles(self) -> None:
        self._execute("SELECT pg_advisory_xact_lock(?)", [_PROFILES_LOCK])

    def _before_commit(self, rows: Sequence[Row]) -> None:
        if rows:
            payload = " ".join([self._sender, *(f"{row.id}:{row.version}" for row in rows)])
            self._execute("SELECT pg_notify('tienlen', ?)", [payload])


def _parse(where: str) -> dict[str, Any]:
    """Reads a URL or `keyword=value` pairs. No message may quote them, as they hold a password."""
    if where.startswith(POSTGRES_SCHEMES):
        user, at, rest = where.partition("://")[2].partition("?")[0].partition("@")
        # libpq would take part of such a password for a host or a database, and its errors say so.
        if at and ("/" in user or "@" in rest):
            raise StartError("in the URL of --db, write a password's @ as %40 and its / as %2F")
    try:
        return conninfo_to_dict(where)
    except (psycopg.Error, UnicodeError):
        raise StartError(
            "--db is not a URL like postgresql://USER@HOST/DATABASE,"
            " nor settings like 'host=HOST dbname=DATABASE'"
        ) from None
