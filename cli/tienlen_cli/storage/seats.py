"""Seat tokens on disk, so that a player whose client crashed gets the seat back.

A running client keeps its token's file locked, so a second player on the same machine takes a new
seat and not the first one's.
"""

from __future__ import annotations

import glob
import hashlib
import json
import os
from contextlib import suppress

from filelock import FileLock

from tienlen.wording.language import tr
from tienlen_cli.storage import data_folder, forget_old, warn, write_private

VERSION = 1
_KEPT_SECONDS = 90 * 24 * 3600  # three times as long as a server keeps a table by default


class SeatKeeper:
    def __init__(self, server: str) -> None:
        self._server = server.strip().lower()
        self._path: str | None = None
        self._lock: FileLock | None = None

    def reclaim(self, table_id: str, name: str | None) -> str | None:
        """The token of a seat that no running client holds. With `name`, only that player's."""
        for path in sorted(glob.glob(glob.escape(self._stem(table_id)) + "-*.json")):
            with suppress(OSError, ValueError, LookupError, TypeError):  # locked, or damaged
                with open(path, "rb") as file:
                    seat = json.load(file)
                token = seat["token"]
                if name in (None, seat["name"]) and _is_token(token):
                    self._hold(path)
                    return str(token)
        return None

    def keep(self, table_id: str, name: str, token: str) -> None:
        seat = {"version": VERSION, "server": self._server, "table": table_id, "name": name}
        try:
            os.makedirs(data_folder("seats"), mode=0o700, exist_ok=True)
            path = self._path or f"{self._stem(table_id)}-{os.urandom(4).hex()}.json"
            if self._path is None:
                self._hold(path)
            write_private(path, json.dumps(seat | {"token": token}, indent=2) + "\n")
            forget_old(os.scandir(data_folder("seats")), _KEPT_SECONDS)
        except OSError as error:
            warn(tr("Warning: cannot keep your seat's key: {cause}", cause=error.strerror))

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _hold(self, path: str) -> None:
        lock = FileLock(path + ".lock", mode=0o600)
        lock.acquire(blocking=False)
        self._path, self._lock = path, lock

    def _stem(self, table_id: str) -> str:
        # The server is in the name, so a token goes only to the one that issued it.
        key = f"{self._server} {table_id.strip().lower()}".encode(errors="replace")
        return data_folder("seats", hashlib.sha256(key).hexdigest()[:16])


def _is_token(token: object) -> bool:
    return isinstance(token, str) and token.isascii() and token.isprintable()
